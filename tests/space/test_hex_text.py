"""Reading and drawing maps."""

import pickle

import pytest

from tiltyard.errors import InputError
from tiltyard.space.grids import CLIFF, GAP, GROUND, ROOF, WALL, WATER, Gait, HexMap, draw, parse_map


@pytest.mark.parametrize(
    "drawn",
    [
        ".#~\n^_=",
        "\n\n  . # ~\n   ^ _ =  \n \n",
        "\ufeff.\t#\u00a0~\r\n ^ _ =\r\n",
        [". # ~", " ^ _ ="],
        ("", ".#~", "^_=", ""),
    ],
)
def test_ways_to_draw_one_map(drawn):
    grid = parse_map(drawn)
    assert [grid.terrain(cell) for cell in range(6)] == [GROUND, WALL, WATER, CLIFF, GAP, ROOF]
    assert grid.rows() == (".#~", "^_=")
    assert grid is parse_map(grid.rows(), 3, 2)


def test_a_size_alone_is_open_ground():
    assert parse_map("", 3, 2) is parse_map("...\n...")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("...\n. . x",), "'x' at row 1, column 2.*~ water"),
        (("..\x1b",), r"'\\x1b' at row 0, column 2"),
        (("...\n..",), "row 1 .*column 2"),
        (("...\n....",), "row 1 .*column 3"),
        (("...\n\n...",), "row 1 .*column 0"),
        (("...", 4, 1), "width is 4.*row 0"),
        (("...", 3, 2), "height is 2.*number 1"),
        (("." * 201,), "200×200"),
        ((".\n" * 201,), "200×200"),
        (("", 10**5000, 1), "200×200"),
        (("", 3, 0), "height.*from 1"),
        (("", 3), "both a width and a height"),
        ((" \n",), "needs rows"),
        ((["...", 7],), "Row 1 .*text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_maps(arguments, message):
    with pytest.raises(InputError, match=message):
        parse_map(*arguments)


def test_cells_and_their_names():
    grid = HexMap(12, 10)
    assert (grid.cell(3, 4), grid.column(51), grid.row(51), grid.name(51)) == (51, 3, 4, "3,4")
    for column, row in [(12, 0), (0, 10), (-1, 1)]:
        with pytest.raises(InputError, match="off the map: columns run from 0 to 11"):
            grid.cell(column, row)


def test_maps_and_gaits_pickle():
    for value in (parse_map(".#\n~."), Gait(1, 2, 3, 4, 5)):
        assert pickle.loads(pickle.dumps(value)) == value


def test_drawing():
    assert draw(parse_map(".#~\n^_="), {0: "Mira", 4: "W"}) == [
        "  0  1  2",
        "0 Mi #  ~",
        "1   ^  W  =",
    ]


def test_marks_keep_the_columns_and_stay_text():
    assert draw(HexMap(4, 1), {0: "\x1b[", 1: "狼狼", 2: "e\u0301x"})[1] == "0 ?[ 狼 ex ."


def test_wide_maps_number_their_columns_on_two_lines():
    hundreds, rest, row = draw(HexMap(120, 1), {107: "X"})
    at = row.index("X")
    assert hundreds[at] + rest[at : at + 2] == "107"
