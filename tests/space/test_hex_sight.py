"""Distance, sight and shapes, against plain floating-point geometry."""

import math
import random
from itertools import product

import pytest

from tiltyard.space.grids import NOWHERE, WALL, HexMap, parse_map

TINY = 1e-7
EDGE_NORMALS = [(math.cos(k * math.pi / 3), math.sin(k * math.pi / 3)) for k in range(6)]


def center(grid, cell):
    row, column = divmod(cell, grid.width)
    return column + row % 2 / 2, row * math.sqrt(3) / 2


def overlap(a, b, middle, grown):
    """The stretch of the segment a-b, from 0 to 1, inside the hexagon at `middle` when grown a little."""
    low, high = 0.0, 1.0
    for nx, ny in EDGE_NORMALS:
        room = 0.5 + grown - (a[0] - middle[0]) * nx - (a[1] - middle[1]) * ny
        rate = (b[0] - a[0]) * nx + (b[1] - a[1]) * ny
        if abs(rate) < 1e-12:
            if room < 0:
                return 0.0, 0.0
        elif rate > 0:
            high = min(high, room / rate)
        else:
            low = max(low, room / rate)
    return low, high


def clear_between(grid, a, b):
    """Sight is clear when open hexes, edges included, cover the whole segment."""
    ends = center(grid, a), center(grid, b)
    open_cells = [cell for cell in range(grid.size) if grid.terrain(cell) != WALL]
    covered = 0.0
    for low, high in sorted(overlap(*ends, center(grid, cell), TINY) for cell in open_cells):
        if low <= covered:
            covered = max(covered, high)
    return covered >= 1


def walled(seed, width=7, height=7):
    chance = random.Random(seed)
    return parse_map(["".join(chance.choices(".#~", [7, 2, 1], k=width)) for _ in range(height)])


@pytest.mark.parametrize("size", [(1, 1), (1, 6), (6, 1), (7, 6)])
def test_neighbors_touch_and_distance_counts_steps(size):
    grid = HexMap(*size)
    cells = range(grid.size)
    for a in cells:
        touching = {b for b in cells if abs(math.dist(center(grid, a), center(grid, b)) - 1) < TINY}
        assert sorted(grid.neighbors(a)) == sorted(touching)
        seen, ring, steps = {a}, {a}, 0
        while ring:
            assert {grid.distance(a, b) for b in ring} == {steps}
            ring = {c for b in ring for c in grid.neighbors(b)} - seen
            seen |= ring
            steps += 1


@pytest.mark.parametrize("seed", range(5))
def test_sight_is_geometric_and_symmetric(seed):
    grid = walled(seed)
    for a in range(grid.size):
        for b in range(a, grid.size):
            assert grid.sees(a, b) == grid.sees(b, a) == clear_between(grid, a, b), (a, b)


@pytest.mark.parametrize(("middle", "seen"), [("#..", True), (".#.", True), ("##.", False)])
def test_an_edge_needs_a_wall_on_each_side(middle, seen):
    grid = parse_map(["...", middle, "..."])
    assert grid.sees(grid.cell(1, 0), grid.cell(1, 2)) is seen


def test_sight_does_not_slip_round_the_maps_border():
    grid = parse_map(["..", "##", ".."])
    assert not grid.sees(grid.cell(0, 0), grid.cell(0, 2))


@pytest.mark.parametrize("seed", range(3))
def test_lines_are_unbroken_straight_and_reach_what_is_seen(seed):
    grid = walled(seed)
    for a, b in product(range(grid.size), repeat=2):
        line = grid.line(a, b, 20)
        assert (b in line) == (a != b and grid.sees(a, b))
        assert grid.line(a, b, 2) == line[:2]
        (ax, ay), (bx, by) = center(grid, a), center(grid, b)
        for steps, (before, cell) in enumerate(zip([a, *line], line, strict=False), 1):
            assert grid.distance(a, cell) == steps
            assert cell in grid.neighbors(before) and grid.terrain(cell) != WALL
            low, high = overlap((ax, ay), (20 * bx - 19 * ax, 20 * by - 19 * ay), center(grid, cell), TINY)
            assert low < high


def test_a_line_runs_past_its_target_until_a_wall():
    assert parse_map("..~.#.").line(0, 1, 9) == [1, 2, 3]


@pytest.mark.parametrize("seed", range(2))
def test_cones_and_bursts(seed):
    grid = walled(seed)

    def bearing(a, b):
        (ax, ay), (bx, by) = center(grid, a), center(grid, b)
        return math.degrees(math.atan2(by - ay, bx - ax))

    for a in range(grid.size):
        burst = [c for c in range(grid.size) if grid.distance(a, c) <= 3 and grid.sees(a, c)]
        assert grid.burst(a, 3) == burst
        for b in range(grid.size):
            off = {
                c: abs((bearing(a, c) - bearing(a, b) + 180) % 360 - 180) for c in burst if a != b and a != c
            }
            assert grid.cone(a, b, 3) == [c for c in off if off[c] <= 30 + TINY]


def test_shapes_on_open_ground():
    grid = HexMap(11, 11)
    middle = grid.cell(5, 5)
    assert [len(grid.burst(middle, radius)) for radius in (-1, 0, 1, 2, 10**30)] == [0, 1, 7, 19, 121]
    assert [len(grid.cone(middle, middle + 1, length)) for length in range(5)] == [0, 1, 4, 7, 12]


def test_nowhere_is_not_mistaken_for_the_last_cell():
    with pytest.raises(IndexError):
        HexMap(3, 3).distance(0, NOWHERE)


@pytest.mark.parametrize("width", [199, 200])
def test_distance_holds_to_the_last_row_of_the_largest_maps(width):
    grid = HexMap(width, 200)
    assert [grid.distance(0, row * width) for row in range(200)] == list(range(200))
    assert {grid.distance(row * width, (row + 1) * width - 1) for row in range(200)} == {width - 1}


def test_what_a_large_map_remembers_of_sight_is_what_it_would_find_anew():
    """Far more pairs are asked about than it keeps."""
    dice = random.Random(5)
    rows = ["".join(dice.choices(".#", [12, 1], k=18)) for _ in range(14)]
    forward, backward = HexMap(18, 14, rows), HexMap(18, 14, rows)
    pairs = list(product(range(forward.size), repeat=2))
    seen = [forward.sees(*pair) for pair in pairs]
    assert seen == [backward.sees(*pair) for pair in reversed(pairs)][::-1]
    for place in dice.sample(range(len(pairs)), 40):
        a, b = pairs[place]
        if WALL not in (forward.terrain(a), forward.terrain(b)):
            assert forward.sees(a, b) == seen[place] == clear_between(forward, a, b)
