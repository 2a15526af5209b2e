"""Stock gear, further statistics, and what a sheet refuses."""

import pytest
from scripted import Script, start

from tiltyard.errors import InputError
from tiltyard.systems.rollunder import RollUnder


@pytest.mark.parametrize(
    ("name", "damage", "stat", "weight", "piercing", "reach"),
    [
        ("dagger", "1d6", "dexterity", "light", False, 1),
        ("foil", "1d6", "dexterity", "light", True, 1),
        ("bow", "2d6", "dexterity", "heavy", False, 10),
        ("gun", "3d6", "dexterity", "heavy", True, 10),
        ("crossbow", "4d6", "dexterity", "heavy", True, 10),
        ("sword", "2d6", "strength", "medium", False, 1),
        ("spear", "2d6", "strength", "medium", True, 1),
        ("longsword", "3d6", "strength", "medium", False, 1),
        ("axe", "3d6", "strength", "medium", False, 1),
        ("huge axe", "4d6", "strength", "heavy", False, 1),
    ],
)
def test_stock_weapons(duel, name, damage, stat, weight, piercing, reach):
    [got] = duel({"weapons": [name]})[1].sheet.weapons
    assert (got.damage, got.stat, got.weight) == (damage, stat, weight)
    assert (got.piercing, got.range) == (piercing, reach)


@pytest.mark.parametrize(
    ("sheet", "armor", "heavy"),
    [
        ({"armor": "leather"}, 1, False),
        ({"Armour": " Plate"}, 5, True),
        ({"armor": 5}, 5, False),
        # As when plate is set on a sheet that had other armor.
        ({"armor": "plate", "heavy_armor": False}, 5, True),
    ],
)
def test_stock_armor(duel, sheet, armor, heavy):
    ann = duel(sheet)[1]
    assert (ann.armor, ann.heavy_armor) == (armor, heavy)


def test_a_spells_statistic_can_stand_beside_the_others(duel):
    spell = {"name": "Hex", "damage": "1d6", "stat": "Will"}
    assert duel({"will": 17, "weapons": [spell]})[1].weapons[0].statistic == 17
    assert duel({"will": 17, "weapons": ["Hex"]}, weapons=[spell])[1].weapons[0].statistic == 17


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ({"armor": "chain"}, "leather, plate"),
        ({"weapons": ["Swrod"]}, "Sword"),
        ({"weapons": [{"name": "Hex", "damage": "1d6", "stat": "will"}]}, "'will', which Ann lacks"),
        ({"sheild": 2}, "shield"),
    ],
)
def test_faults_name_the_way_out(duel, sheet, message):
    with pytest.raises(InputError, match=message):
        duel(sheet)


def test_a_fighter_needs_no_weapons():
    dummy = {"name": "Dummy", "team": "a", "hp": 9, "strength": 9, "dexterity": 9}
    fight = start(RollUnder, [dummy, {**dummy, "name": "Post", "team": "b"}])
    assert [action.id for action in fight.actions(Script(fight), fight.fighters[0])] == ["move", "end"]
