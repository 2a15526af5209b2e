"""One who cannot get at its target does not stand and be shot."""

import pytest
from skirmish import Skirmish, first_turn

import tiltyard

# The system, what a brawler has, and what an archer has.
GAMES = {
    "a user's": (Skirmish, {}, {"range": 8}),
    "legends": (
        "legends",
        {"weapons": ["Sword"]},
        {"weapons": [{"name": "Bow", "damage": "1d6", "range": 8}]},
    ),
    "rollunder": (
        "rollunder",
        {"strength": 12, "dexterity": 12, "weapons": ["Sword"]},
        {"strength": 12, "dexterity": 12, "weapons": ["Bow"]},
    ),
}
# The chasm is too wide to jump, and the wall hides the two cells behind it.
CHASM = ["....._____..", "....._____..", "...#._____..", "....._____..", "....._____.."]
DOORWAY = ["......#.....", "......#.....", "............", "......#.....", "......#....."]


@pytest.fixture(params=GAMES)
def after_a_turn(request):
    system, brawler, archer = GAMES[request.param]

    def played(rows, *others, fog=False, **orc):
        cast = [{"name": "Orc", "team": "a", "hp": 20, **brawler, **orc}]
        for number, (shoots, at, hp) in enumerate(others):
            sheet = archer if shoots else brawler
            cast.append({"name": f"Foe {'ABC'[number]}", "team": "b", "hp": hp, "at": at, **sheet})
        data = {"fighters": cast, "map": {"grid": "squares", "rows": rows, "fog": fog}}
        return first_turn(tiltyard.load(data, system=system))[0]

    return played


def test_it_goes_behind_a_wall_and_stays_there(after_a_turn):
    fight = after_a_turn(CHASM, (True, [10, 2], 20), at=[4, 2])
    orc, archer = fight.fighters
    assert not fight.in_range(archer, orc, 8)
    hidden_at = [fight.map.column(orc.at), fight.map.row(orc.at)]
    assert after_a_turn(CHASM, (True, [10, 2], 20), at=hidden_at).fighters[0].at == orc.at


@pytest.mark.parametrize("fog", [False, True])
def test_one_too_big_for_a_doorway_gets_out_of_its_line(after_a_turn, fog):
    fight = after_a_turn(DOORWAY, (True, [11, 2], 20), at=[4, 2], footprint=2, fog=fog)
    orc, archer = fight.fighters
    assert not fight.in_range(archer, orc, 20)


def test_it_goes_for_a_lesser_enemy_whom_it_can_get_at(after_a_turn):
    rows = ["." * 16 + "_____.."] * 3
    fight = after_a_turn(rows, (True, [21, 1], 1), (False, [0, 1], 90), at=[15, 1], tactics="weakest")
    assert fight.map.column(fight.fighters[0].at) <= 11
