from fractions import Fraction

import pytest
from skirmish import Skirmish, first_turn, one, skirmish

import tiltyard
from tiltyard.encounter.party import with_party
from tiltyard.files import write_encounter

FIELD = {"width": 24, "height": 12}
ANN, BOB = one("Ann", "a", slots=1, potions=1, salves=1, stamina=3), one("Bob", "a")
ORCS = one("Orc", "b", 30, count=2)


def planned(orders, *cast, **setting):
    return skirmish(*(cast or (ANN, BOB, ORCS)), plans=[{"who": "Ann", "orders": orders}], **setting)


def answers(orders, *cast, **setting):
    return dict(first_turn(planned(orders, *cast, **setting))[1])


@pytest.mark.parametrize(
    ("when", "applies"),
    [
        ({"round_until": 1}, True),
        ({"round_from": 2}, False),
        ({"health_below": "51%"}, True),
        ({"health_below": 50}, False),
        ({"health_above": "49%"}, True),
        ({"ally_health_below": "30%"}, True),
        ({"ally_health_below": "25%"}, False),
        ({"at_least": {"stamina": 3}}, True),
        ({"at_least": {"stamina": 4}}, False),
        ({"at_most": {"HP": 9}}, False),
        ({"has": "blessed"}, False),
        ({"lacks": "blessed"}, True),
        ({"enemies_near": 2}, True),
        ({"enemies_in_area": 3}, False),
        ({"target_health_below": "50%"}, False),
        ({"target_lacks": "blessed", "round_from": 1}, True),
    ],
)
def test_an_order_is_followed_when_all_its_conditions_hold(when, applies):
    cast = ANN | {"state": {"hp": 10}}, BOB | {"state": {"hp": 5}}, ORCS
    orders = [{"when": when, "action": "dance"}, {"action": "end"}]
    assert answers(orders, *cast)["action"] == ("dance" if applies else "end")


def test_an_order_holds_to_the_end_of_its_action_though_that_spends_what_it_asked_for():
    orders = [{"when": {"at_least": {"slots": 1}}, "action": "cast", "spell": "spark", "target": "Orc 2"}]
    assert answers(orders) == {"action": "cast", "spell": "spark", "target": "Orc 2"}


def test_an_order_that_cannot_be_carried_out_gives_way_to_the_next():
    cast = ANN | {"at": [0, 0]}, one("Orc", "b", at=[1, 0]), one("Imp", "b", at=[20, 0])
    orders = [{"action": "cast", "spell": "spark", "target": "Imp"}, {"action": "dance"}]
    assert answers(orders, *cast, map=FIELD)["action"] == "dance"


def test_an_area_is_aimed_where_most_enemies_stand():
    spots = {"Lone": [2, 5], "Left": [5, 2], "Middle": [6, 2], "Right": [7, 2]}
    cast = ANN | {"at": [3, 5]}, *(one(name, "b", at=at) for name, at in spots.items())
    orders = [{"when": {"enemies_in_area": 2}, "action": "cast", "spell": "blast"}]
    assert answers(orders, *cast, map=FIELD)["target"] == "Middle"


def test_never_takes_an_option_away_and_an_action_that_leaves_no_other():
    crowd = ANN, one("Orc", "b", count=4)
    assert answers([{"never": {"action": "dance"}}], *crowd)["spell"] == "blast"
    assert answers([{"never": {"spell": ["blast", "spark", "bless"]}}], *crowd)["action"] == "attack"


def test_the_tactics_walk_to_the_plans_target():
    cast = one("Ann", "a", at=[10, 5]), one("Near", "b", at=[7, 5]), one("Far", "b", at=[20, 5])
    fight, _ = first_turn(planned([{"target": "far"}], *cast, map=FIELD))
    assert fight.distance(*fight.fighters[::2]) == 6


@pytest.mark.parametrize(("move", "apart"), [("hold", 5), ("close", 1), ("keep_away", 8)])
def test_movement(move, apart):
    cast = one("Ann", "a", range=8, at=[10, 5]), one("Orc", "b", 99, at=[15, 5])
    fight, said = first_turn(planned([{"move": move}], *cast, map=FIELD))
    assert fight.distance(*fight.fighters) == apart
    assert ("action", "attack") in said


def test_a_guard_goes_to_its_ward_and_not_to_the_enemy():
    cast = one("Ann", "a", at=[10, 5]), one("Bob", "a", at=[6, 5]), one("Orc", "b", at=[16, 5])
    fight, _ = first_turn(planned([{"move": "guard", "ward": "Bob"}], *cast, map=FIELD))
    assert fight.distance(*fight.fighters[:2]) == 1


def test_a_fast_archer_who_keeps_away_is_never_touched():
    cast = (
        one("Ann", "a", 6, speed=7, range=8, at=[8, 5]),
        one("Brute", "b", 40, speed=3, damage="9", at=[16, 5]),
    )
    result = tiltyard.simulate(
        planned([{"move": "keep_away"}], *cast, map=FIELD), fights=5, seed=1, workers=1
    )
    assert (result.teams["a"].share, result.fighters["Ann"]["taken"]) == (1, 0)


@pytest.mark.parametrize(("effort", "bonus"), [("least", 0), (2, 2), (9, 3)])
def test_exact_odds_follow_the_plan(effort, bonus):
    odds = tiltyard.attack_odds(planned([{"effort": effort}]), "Ann", "Orc")
    assert odds.mean("damage") == Fraction(3, 4) * (Fraction(7, 2) + bonus)


@pytest.mark.parametrize(
    ("order", "says"),
    [
        ({"action": "cats"}, "Did you mean 'cast'.*dance"),
        ({"spell": "fireball"}, "Valid: spark, blast, bless"),
        ({"spel": "spark"}, "Unknown choice 'spel'. Did you mean 'spell'"),
        ({"target": "Ork"}, "Did you mean 'Orc'"),
        ({"move": "run"}, "hold, close, keep_away"),
        ({"when": {"at_least": {"mana": 1}}, "move": "hold"}, "Valid: hp, potions"),
        ({"when": {"has": "cursed"}, "move": "hold"}, "Valid: blessed"),
        ({"when": {"helth_below": 5}, "move": "hold"}, "health_below"),
        ({"when": {"health_below": 0.3}, "move": "hold"}, "30%"),
        ({"when": {"round_from": 2}}, "says nothing to do"),
    ],
)
def test_a_wrong_name_lists_the_valid_ones(order, says):
    with pytest.raises(tiltyard.InputError, match=says):
        planned([order])


def test_a_plan_survives_a_file_a_change_and_a_save(tmp_path):
    encounter = planned([{"when": {"health_above": "90%"}, "Action": "Dance"}])
    wanted = [{"who": "Ann", "orders": [{"when": {"health_above": 90}, "choose": {"action": "dance"}}]}]
    (tmp_path / "e.toml").write_text(write_encounter(encounter.data()), encoding="utf-8")
    assert (
        tiltyard.load(tmp_path / "e.toml", system=Skirmish).changed({"Bob.hp": 9}).data()["plans"] == wanted
    )
    tiltyard.begin(encounter, tmp_path / "f.fight", seed=1).close()
    with tiltyard.resume(tmp_path / "f.fight", system=Skirmish) as fight:
        assert fight.encounter().data()["plans"] == wanted


def test_a_new_party_drops_only_the_plans_that_no_longer_fit():
    plans = [{"who": who, "orders": [{"target": "weakest"}]} for who in ("Ann", "Orc")]
    encounter = skirmish(ANN | {"player": True}, ORCS, plans=plans)
    assert [plan.who for plan in with_party(encounter, [one("Zed", "a", player=True)]).plans] == ["Orc"]
