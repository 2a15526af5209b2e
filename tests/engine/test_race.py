"""What the tactics that a game gets for nothing take harm, vigor and supplies to be worth."""

import pytest
from bouts import answers, bouts
from skirmish import first_turn, one, skirmish

import tiltyard
from tiltyard import kit
from tiltyard.engine.tactics.expert import ExpertTable
from tiltyard.engine.tactics.race import Race
from tiltyard.engine.tactics.sparring.deeds import Spread


@pytest.mark.parametrize(
    ("vigor", "dealt", "fells"), [(7, 2, 0), (6, 2, 0.25), (4, 1.5, 0.25), (1, 0.5, 0.5)]
)
def test_overkill_and_felling_go_by_each_amount_that_a_blow_can_do(vigor, dealt, fells):
    assert Spread({2: 0.25, 6: 0.25}).against(vigor, 2.0) == pytest.approx((dealt, fells))


@pytest.mark.parametrize(("hp", "action"), [(1, "cast"), (40, "attack")])
def test_a_sure_spell_finishes_one_whom_a_heavier_blow_could_miss(hp, action):
    _, said = first_turn(
        skirmish(one("Ann", "a", damage="3d6", slots=9), one("Orc", "b", 40, state={"hp": hp}))
    )
    assert said[0] == ("action", action)


@pytest.mark.parametrize(("bearer", "effect"), [(0, "raging"), (0, "dodge"), (1, "hexed"), (1, "open")])
def test_between_equals_a_point_of_vigor_is_worth_a_point_of_harm_whatever_passes(bearer, effect):
    fight = bouts(one("Ann", "a", 40), one("Orc", "b", 40)).start()
    fight.add_effect(fight.fighters[bearer], effect, 1)
    assert Race(fight.tactics, *fight.fighters).rate == pytest.approx(1)


def test_one_who_would_fall_just_short_of_winning_dodges_until_the_time_is_up():
    """She would fall to the fourth blow, and needs to strike five. Dodging, she loses 5 of her 16."""
    cast = one("Ann", "a", 16, knows=["dodge"]), one("Orc", "b", 20)
    assert answers(bouts(*cast, objectives=[{"team": "a", "hold_out": 5}]), "action") == ["dodge"]


def test_danger_is_what_an_enemy_could_do_whatever_is_pinned_for_it():
    """A rash blow deals 7, and a plain one 4."""
    orc = one("Orc", "b", knows=["rash"], choose={"style": "plain"})
    fight = bouts(one("Ann", "a", 99), orc).start()
    assert fight.tactics.danger(*reversed(fight.fighters)) == pytest.approx(7)


@pytest.mark.parametrize(("damage", "danger"), [(4, 2), (20, 20)])
def test_an_enemy_is_taken_to_keep_to_a_style_only_if_that_clearly_pays(damage, danger):
    """A wary blow deals 2 less, and spares 3."""
    fight = bouts(one("Ann", "a", 99), one("Orc", "b", 99, damage=damage, knows=["wary"])).start()
    assert fight.tactics.danger(*reversed(fight.fighters)) == pytest.approx(danger)


def test_a_mark_that_wounds_its_attackers_is_no_slower_to_fell():
    """Each blow on the chief costs her 10 of 99, and two win the fight."""
    foes = one("Chief", "b", 8), one("Orc", "b", 40)
    fight = bouts(one("Ann", "a", 99), *foes, objectives=[{"team": "a", "fell": "Chief"}]).start()
    ann, *enemies = fight.fighters
    fight.add_effect(enemies[0], "brace")
    assert fight.tactics.target(ExpertTable(fight), ann, enemies).name == "Chief"


@pytest.mark.parametrize(("hp", "first"), [(60, "Brute"), (4, "Sprinter")])
def test_a_supply_makes_an_enemy_urgent_only_if_it_can_be_felled_before_that_is_spent(hp, first):
    """The sprinter adds 8 to one blow, and the brute 1 to each."""
    foes = one("Sprinter", "b", hp, stamina=8), one("Brute", "b", hp, damage="1d6+1")
    fight = skirmish(one("Ann", "a", 99), *foes).start()
    ann, *enemies = fight.fighters
    assert fight.tactics.target(ExpertTable(fight), ann, enemies).name == first


def test_one_whose_parry_is_spent_no_longer_counts_on_it():
    """A wild blow adds 2, and 4 to the blow that she takes, unless she parries that."""
    cast = one("Ann", "a", 60, knows=["wild"], parries=1), one("Orc", "b", 60)
    assert answers(bouts(*cast), "style", 3) == ["wild", "plain", "plain"]


@pytest.mark.parametrize(("knows", "answer"), [([], "parry"), (["patch"], "pass")])
def test_a_supply_is_kept_for_a_cure_that_is_worth_more(knows, answer):
    """A parry spares 4. A patch heals 20, for an attack of 4."""
    assert answers(bouts(one("Ann", "a", 40, knows=knows, parries=1), one("Orc", "b", 40)), "parry") == [
        answer
    ]


def test_a_blow_that_will_be_parried_is_still_worth_striking():
    """A hex only halves what the orc does while she wears down none of its parries."""
    cast = one("Ann", "a", 60, damage=9, knows=["hex"]), one("Orc", "b", 30, parries=9)
    assert answers(bouts(*cast), "action") == ["attack"]


@pytest.mark.parametrize(
    ("curse", "knows", "action"),
    [("hex", [], "hex"), ("hex", ["cast"], "attack"), ("hold", ["cast"], "hold")],
)
def test_an_enemy_is_hampered_less_readily_if_it_can_turn_to_something_else(curse, knows, action):
    """A hex halves its blows, but not its bolt. One who is held does nothing."""
    team = one("Ann", "a", 40, knows=[curse]), one("Bob", "a", 40, damage=5)
    assert answers(bouts(*team, one("Orc", "b", 80, damage=10, knows=knows)), "action") == [action]


@pytest.mark.parametrize("actions", [1, 2, 3])
@pytest.mark.parametrize("bullets", [1, 2, 5])
def test_an_action_costs_its_share_of_a_cycle_of_shots_and_a_reload(bullets, actions):
    """To aim adds 4 to a shot of 6."""
    ann = one("Ann", "a", damage=6, actions=actions, bullets=bullets, knows=["aim"])
    fight = bouts(ann, one("Orc", "b", 200)).start()
    ann, orc = fight.fighters
    repertoire = Race(fight.tactics, ann, orc).repertoire
    (aim,) = repertoire.actions(ann, orc)
    gain = sum(repertoire.sequel(aim, orc).own) - aim.forgone
    assert gain == pytest.approx(4 - 6 * bullets / (bullets + 1))


@pytest.mark.parametrize("style", ["wild", "hot"])
def test_a_blow_at_one_on_guard_is_still_worth_its_share_when_time_is_short(style):
    """A quarter of her blow gets through, and the orc cannot fell her before the deadline."""
    ann = one("Ann", "a", 200, knows=[style, "dodge"]), one("Bob", "a", 200, damage=0)
    orc = one("Orc", "b", 8, state={"effects": [{"name": "dodge"}]})
    assert answers(bouts(*ann, orc, objectives=[{"team": "b", "hold_out": 3}]), "action") == ["attack"]


BEATS = {"high": "middle", "middle": "low", "low": "high"}
GUARD = kit.Question("guard", "Which guard?", options=[kit.Option(id) for id in BEATS])


class Fencer(kit.HitPointFighter):
    guard: str = kit.each_fight("high")


class Fencing(kit.HitPointSystem):
    game = kit.Game(id="fencing", title="Fencing", sheet=kit.HitPointSheet, fighter=Fencer)

    def act(self, table, fighter):
        fighter.guard = table.choose(fighter, GUARD, GUARD.options).id
        super().act(table, fighter)

    def attack(self, table, attacker, target):
        self.hurt(table, attacker, target, 5 if BEATS[attacker.guard] == target.guard else 2)


class Warding(Fencing):
    """A guard adds nothing to one's own blow, but stops a blow from the guard that it beats."""

    def attack(self, table, attacker, target):
        self.hurt(table, attacker, target, 0 if BEATS[target.guard] == attacker.guard else 4)


@pytest.mark.parametrize("system", [Fencing, Warding])
@pytest.mark.parametrize(("ours", "theirs"), BEATS.items())
def test_a_stance_is_chosen_against_the_one_that_the_enemy_is_in(system, ours, theirs):
    fighters = [one("Ann", "a", 30), one("Orc", "b", 30, state={"guard": theirs})]
    assert answers(tiltyard.load({"fighters": fighters}, system=system), "guard") == [ours]


@pytest.mark.parametrize(("ours", "danger"), [("middle", 5), ("low", 2)])
def test_danger_goes_by_the_stances_that_the_two_are_in(ours, danger):
    fighters = [one("Ann", "a", 99, state={"guard": ours}), one("Orc", "b", 99, state={"guard": "high"})]
    fight = tiltyard.load({"fighters": fighters}, system=Fencing).start()
    ann, orc = fight.fighters
    assert fight.tactics.danger(orc, ann) == pytest.approx(danger)


@pytest.mark.parametrize(("effect", "first"), [("aiming", "Brute"), ("raging", "Orc")])
def test_an_effect_that_one_blow_uses_up_does_not_turn_a_team_to_its_bearer(effect, first):
    """Either adds 4 to the orc's 4, against the brute's 6. Each takes ten blows to fell."""
    cast = one("Ann", "a", 99), one("Brute", "b", 40, damage=6), one("Orc", "b", 40)
    fight = bouts(*cast).start()
    ann, *enemies = fight.fighters
    fight.add_effect(enemies[1], effect)
    assert fight.tactics.target(ExpertTable(fight), ann, enemies).name == first
