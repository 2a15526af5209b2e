"""Checking an encounter as a whole, changing it by path, and staging it."""

import pytest
from toy import ADA, ORCS, encounter

from tiltyard.errors import InputError

MAP = {"width": 9, "height": 5}


@pytest.mark.parametrize(
    ("fighters", "top", "message"),
    [
        ([ADA, ORCS, ADA | {"name": "orc 2"}], {}, "Two fighters are named 'orc 2'"),
        ([ADA, ORCS | {"team": "RED"}], {}, "one team"),
        ([ADA, ORCS | {"count": 1000}], {}, "1,000"),
        ([ADA | {"at": [1, 1]}, ORCS | {"at": [1, 1]}], {"map": MAP}, "Ada already stands"),
        ([ADA | {"at": [1, 1]}, ORCS], {}, "no map"),
        ([ADA | {"at": [9, 0]}, ORCS], {"map": MAP}, "9,0"),
        ([ADA | {"at": [0, 0]}, ORCS], {"map": {"rows": "#..."}}, "wall"),
        ([ADA, ORCS], {"map": {"rows": ".#."}}, "too few free hexes"),
        ([ADA | {"tactics": "weekest"}, ORCS], {}, "Did you mean 'weakest'"),
        ([ADA | {"modifiers": {"hti": 1}}, ORCS], {}, "Did you mean 'hit'"),
        ([ADA | {"state": {"hp": -2}}, ORCS], {}, "below 0"),
        ([ADA | {"state": {"turn": 5}}, ORCS], {}, "Valid: hp, effects"),
        ([ADA, ORCS], {"choose": {"style": "tame"}}, "plain, daze, wild"),
        ([ADA, ORCS], {"objectives": [{"team": "rde", "hold_out": 2}]}, "Did you mean 'red'"),
        ([ADA, ORCS], {"objectives": [{"team": "red", "fell": "Elf"}]}, "Unknown fighter 'Elf'"),
        ([ADA, ORCS], {"objectives": [{"team": "red"}]}, "either hold_out or fell"),
        ([ADA, ORCS], {"landmarks": ["Door"]}, "no range bands"),
    ],
)
def test_a_fault_names_its_cause(fighters, top, message):
    with pytest.raises(InputError, match=message):
        encounter(*fighters, **top)


def test_all_faults_are_listed_at_once():
    with pytest.raises(InputError) as refusal:
        encounter(ADA | {"skil": 1}, ORCS | {"hp": 0}, rulings={"gaol": 1})
    assert len(refusal.value.faults) == 3


@pytest.mark.parametrize(
    ("values", "hit_points"),
    [
        ({"orc.HP": "+7"}, [10, 7, 7]),
        ({"Orc 2.hp": 7}, [10, 5, 7]),
        ({"red.hp": 7}, [7, 5, 5]),
        ({"Orc.count": "3", "Orc 3.hp": 1}, [10, 5, 5, 1]),
        ({"Ada.state.hp": 2}, [2, 5, 5]),
    ],
)
def test_a_path_names_a_fighter_its_copies_or_its_team(values, hit_points):
    assert [fighter.hp for fighter in encounter().changed(values).start().fighters] == hit_points


def test_a_name_may_hold_a_dot_and_a_ruling_is_a_path():
    changed = encounter(ADA | {"name": "St. Ada"}, ORCS).changed({"St. Ada.hp": 3, "goal": 5})
    assert (changed.sheets[0].hp, changed.rulings.goal) == (3, 5)


def test_a_wrong_path_lists_the_valid_ones():
    with pytest.raises(InputError, match=r"Did you mean 'Orc\.armor'.*Orc\.count.*Orc\.hp"):
        encounter().changed({"Orc.armr": 1})


def test_teams_without_hexes_start_on_opposite_sides_and_copies_gather():
    fight = encounter(ADA, ORCS | {"count": 4}, map=MAP).start()
    ada, first, *rest = fight.fighters
    assert (fight.map.column(ada.at), fight.map.column(first.at)) == (0, 8)
    assert len({fighter.at for fighter in fight.fighters}) == 5
    assert all(fight.distance(first, other) == 1 for other in rest)
