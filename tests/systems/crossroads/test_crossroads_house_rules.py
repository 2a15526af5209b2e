"""A house rule reaches play, odds and the tactics alike."""

import pytest
from scripted import Script, start

import tiltyard
from tiltyard.systems.crossroads import Crossroads

ANN = {"name": "Ann", "team": "a", "player": True, "weapons": ["Sword"]}
BOB = {"name": "Bob", "team": "b", "weapons": ["Sword"]}


class Truce(Crossroads):
    def attack(self, table, attacker, target):
        pass


@pytest.mark.parametrize(("action", "left"), [("attack", 0), ("quick_attack", 1)])
def test_an_attack_that_does_nothing_still_costs_its_actions(action, left):
    fight = start(Truce, [ANN, BOB])
    with Script(fight, ("action", action)) as table:
        fight.step(table)
    assert (fight.fighters[0].actions, table.told) == (left, [])


def test_charges_spells_and_parting_blows_all_go_through_attack():
    mage = {"name": "Cal", "team": "a", "spells": ["Firebolt"]}
    data = {"fighters": [ANN, BOB, mage], "ranges": [{"between": ["a", "b"], "band": "close"}]}
    result = tiltyard.simulate(tiltyard.load(data, system=Truce), fights=1, seed=1, workers=1).json()
    assert result["attack_rolls"] == 0


class WildSwings(Crossroads):
    """Disadvantage does not count in an opposed roll."""

    def contest(self, table, actor, opponent, is_resisted):
        actor.edge = max(0, actor.edge)
        return super().contest(table, actor, opponent, is_resisted)


@pytest.mark.parametrize(("system", "left"), [(Crossroads, 0), (WildSwings, 1)])
def test_the_tactics_choose_their_attack_by_the_house_rule(system, left):
    fight = start(system, [ANN, BOB], rulings={"quick_disadvantage": 3})
    with Script(fight, ("avoid", "dodge"), ("attack", 3), ("dodge", 8), tactics=True) as table:
        fight.step(table)
    assert fight.fighters[0].actions == left


class ClumsyDodges(Crossroads):
    def make(self, table, throw, is_static):
        throw.bonus -= 3 * (throw.roll.key == "dodge")
        super().make(table, throw, is_static)


@pytest.mark.parametrize(
    ("system", "modifiers", "kind"),
    [(Crossroads, {}, "dodge"), (ClumsyDodges, {}, "parry"), (Crossroads, {"parry": 2}, "parry")],
)
def test_the_tactics_choose_their_avoidance_by_the_real_roll(system, modifiers, kind):
    fight = start(system, [ANN, BOB | {"agility": 1, "modifiers": modifiers}])
    with Script(fight, ("action", "attack"), ("attack", 3), (kind, 9), tactics=True) as table:
        fight.attack(table, *fight.fighters)


class FreeSharing(Crossroads):
    def most_to_give(self, donor, ally):
        return 0 if donor is ally else donor.momentum


@pytest.mark.parametrize(("system", "shares"), [(Crossroads, False), (FreeSharing, True)])
def test_whether_one_can_share_is_for_the_rule_on_giving_alone(system, shares):
    fight = start(system, [ANN | {"momentum": 1}, BOB, ANN | {"name": "Cal", "momentum": 1}])
    with Script(fight, ("action", "end")) as table:
        fight.step(table)
    assert ("share" in table.offered["action"], "share" in table.offered.get("interject", ())) == (
        shares,
        shares,
    )
