from functools import cache
from itertools import product
from threading import Event

import pytest
from lab.brawls import brawl, sudden_death

from tiltyard import lab
from tiltyard.engine.tables.rolling import RollingTable
from tiltyard.errors import InputError, TooLarge
from tiltyard.files import load_encounter
from tiltyard.lab.exact import chain, duel_states
from tiltyard.lab.runs.stats import wilson
from tiltyard.systems.loading import builtin_systems, samples


def exactly(value):
    return pytest.approx(value, abs=1e-9)


def solve(encounter, **options):
    return lab.duel_odds(encounter, "Ann", "Bob", seconds=300, **options)


@pytest.mark.parametrize(("hp", "chance"), [(30, 0.5550477934), (100, 0.5298463902)])
def test_the_first_to_strike_wins_as_often_as_is_known(hp, chance):
    odds = solve(brawl(hp=hp), first="Bob")
    assert odds.win == {"Bob": exactly(chance), "Ann": exactly(1 - chance)}
    assert (odds.draw, odds.unresolved) == (0, exactly(0))


def test_sudden_death_has_a_geometric_length():
    odds = solve(brawl({"needs": 16}))
    assert odds.win["Ann"] == odds.dead["Bob"] == exactly(sudden_death(16, 8))
    assert odds.rounds == exactly(1 / (1 - 15 / 20 * 7 / 20))


def test_a_duel_that_cannot_end_is_a_draw():
    odds = solve(brawl({"needs": 21}, {"needs": 21}))
    assert (odds.win, odds.draw, odds.stalled, odds.rounds) == ({"Ann": 0, "Bob": 0}, 1, 1, None)


def test_what_is_not_followed_goes_to_neither():
    odds = solve(brawl(rulings={"cocked_dice": True}))
    hit, miss = 0.99 * 0.65, 0.99 * 0.35
    assert odds.win == {"Ann": exactly(hit / (1 - miss**2)), "Bob": exactly(miss * hit / (1 - miss**2))}
    assert odds.unresolved == exactly(0.01 / (1 - miss))


def test_endless_states_are_followed_until_the_rest_cannot_matter():
    odds = solve(brawl({"needs": 20}, {"needs": 20}, {"grudges": True}))
    assert odds.win["Ann"] == exactly(sudden_death(20, 20))
    assert odds.states >= duel_states.ALWAYS_FOLLOWED
    assert odds.unresolved < 1e-10


def test_rules_that_read_the_round_are_noticed():
    odds = solve(brawl(rulings={"truce_until": 6}))
    assert odds.win["Ann"] == exactly(sudden_death())
    assert odds.rounds == exactly(5 + 1 / (1 - 0.35**2))
    assert odds.round_limit is None


def test_rules_that_never_stop_reading_the_round_end_at_the_limit():
    odds = solve(brawl({"needs": 20}, {"needs": 20}, {"odd_rounds_only": True}))
    assert odds.draw == exactly(0.95**100)
    assert "after round 100" in str(odds)


@pytest.mark.parametrize("executioner", [False, True])
def test_two_blows_a_turn_match_a_plain_recursion(executioner):
    @cache
    def mover_wins(own, other):
        if own <= 0:
            return 0
        extra = executioner and other % 2 == 0
        return (
            sum(1 - mover_wins(other - a - b - 2 * extra, own) for a, b in product((1, 2, 3), repeat=2)) / 9
        )

    sheet = {"needs": 1, "damage": "1d3", "blows": 2}
    odds = solve(brawl(sheet, sheet, {"executioner": executioner}, hp=15))
    assert odds.win["Ann"] == exactly(mover_wins(15, 15))


@pytest.mark.parametrize("desperate", [False, True])
def test_rolls_that_are_promised_to_go_alike_give_the_true_odds_even_if_they_do_not(desperate):
    @cache
    def mover_wins(own, other):
        if own == 0:
            return 0
        p, q = (0.75 if desperate and hp == 1 else 0.5 for hp in (other, own))
        # It hits; or it misses and is hit; or both miss, and all is as it was.
        return (p * (1 - mover_wins(other - 1, own)) + (1 - p) * q * mover_wins(own - 1, other)) / (
            p + q - p * q
        )

    sheet = {"needs": 11, "damage": "1"}
    odds = solve(brawl(sheet, sheet, {"promises_alike": True, "desperate": desperate}, hp=4))
    assert odds.win["Ann"] == exactly(mover_wins(4, 4))


@pytest.mark.parametrize("most_rounds", [300, 2])
def test_large_loops_followed_round_by_round_give_the_same_odds(monkeypatch, most_rounds):
    monkeypatch.setattr(chain, "LARGEST_LOOP", 0)
    monkeypatch.setattr(chain, "MOST_ROUNDS", most_rounds)
    odds = solve(brawl({"needs": 11}, {"needs": 6}))
    assert odds.win["Ann"] == exactly(sudden_death(11, 6))
    assert odds.rounds == exactly(1 / (1 - 0.5 * 0.25))


@pytest.mark.parametrize("flat_footed", [False, True])
def test_an_even_chance_to_open_gives_the_mean_of_the_two_openings(flat_footed):
    encounter = brawl({"needs": 13}, {}, {"coin_toss": True, "flat_footed": flat_footed}, hp=9)
    either, ann, bob = (solve(encounter, first=first) for first in (None, "Ann", "Bob"))
    assert either.win["Ann"] == exactly((ann.win["Ann"] + bob.win["Ann"]) / 2)
    assert either.rounds == exactly((ann.rounds + bob.rounds) / 2)
    assert (either.states < 1.5 * ann.states) is not flat_footed


def test_a_saved_duel_goes_on_from_its_very_turn():
    encounter = brawl({"needs": 21})
    fight = encounter.start()
    table = RollingTable(fight)
    while fight.turn != 1:
        fight.step(table)
    saved = encounter.at(fight).changed({"Ann.needs": 8})
    assert solve(saved).win["Bob"] == exactly(sudden_death())
    assert solve(saved, first="Ann").win["Ann"] == exactly(sudden_death())


def test_the_rest_of_the_encounter_stays_out():
    odds = solve(brawl(more=[{"name": "Cy", "team": "blue", "hp": 50}]))
    assert odds.win["Ann"] == exactly(sudden_death())


def test_a_duel_too_large_offers_simulation():
    with pytest.raises(TooLarge, match="simulate"):
        lab.duel_odds(brawl(hp=100_000), "Ann", "Bob", seconds=0.2)


def test_a_cancelled_duel_accounts_for_everything():
    cancel = Event()
    cancel.set()
    odds = solve(brawl(hp=3000), cancel=cancel)
    assert odds.partial
    assert odds.unresolved == exactly(1)


def test_first_must_be_one_of_the_two():
    with pytest.raises(InputError, match="Valid: Ann, Bob"):
        solve(brawl(), first="Cy")


@pytest.mark.parametrize("system", builtin_systems())
def test_simulation_agrees_with_the_solver(system):
    shipped = [load_encounter(path) for path in samples().values() if path.parent.parent.name == system]
    duel = next(encounter for encounter in shipped if len(encounter.cast) == 2)
    smaller = {"hp": 6, "health": [1, 1, 0], "armor": [0, 0, 0], "fate": 0}
    duel = duel.changed(
        {
            path: smaller[field]
            for path, value in duel.values().items()
            if type(smaller.get(field := path.partition(".")[2], ...)) is type(value)
        }
    )
    duel = type(duel)(duel.system, duel.setting.model_copy(update={"ranges": []}), duel.rulings, duel.sheets)
    one, other = duel.cast
    exact = lab.duel_odds(duel, one.name, other.name, seconds=300).win[one.name]
    tally = lab.simulate(duel, fights=3000, seed=1, workers=1).tally
    rate = wilson(tally.wins(one.sheet.team), tally.fights, 4)
    assert rate.low < exact < rate.high
