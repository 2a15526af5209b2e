"""What travel costs on the empty map. This never changes, so it is worth keeping."""

from typing import Final

from mypy_extensions import i64

from tiltyard.space.grids.board import Board
from tiltyard.space.grids.geometry import Hex, steps
from tiltyard.space.grids.terrain import UNREACHABLE, Gait

_NO_WAY: Final = 255


class Going:
    """One gait on one map: the cost to enter each cell."""

    def __init__(self, hexes: list[Hex], gait: Gait) -> None:
        self.gait_key = gait.key
        self.fields: dict[int, Field] = {}
        self.costs = bytes([gait.cost(place.terrain) for place in hexes])
        self.has_slow_cells = max(self.costs) > 1
        self.is_plain = self.costs.count(1) == len(hexes)


class Field:
    """The cheapest way from every cell to the nearest of some `spots` around a goal."""

    def __init__(self, going: Going, goal: Hex, within: int, spots: list[Hex], board: Board) -> None:
        self.costs = going.costs
        self.spots = spots
        self._goal = goal
        self._within: i64 = within
        # Plain going needs no table, and a byte a cell does for all but the longest ways.
        self._is_plain = going.is_plain
        self._short = b""
        self._long: list[int] = []
        if not going.is_plain:
            table = _spread(board, going.costs, spots)
            self._short = _pack(table)
            if not self._short:
                self._long = table
        self.bytes_used = 300 + 8 * len(spots) + len(self._short) + 40 * len(self._long)

    def left(self, place: Hex) -> i64:
        if self._is_plain:
            apart = steps(place, self._goal)
            if apart < self._within:
                return 0
            return apart - self._within
        if len(self._long) > 0:
            return self._long[place.cell]
        left = self._short[place.cell]
        return UNREACHABLE if left == _NO_WAY else left


def _pack(table: list[int]) -> bytes:
    """The table at a byte a cell, or nothing if it does not fit."""
    for left in table:
        if _NO_WAY <= left < UNREACHABLE:
            return b""
    return bytes([left if left < _NO_WAY else _NO_WAY for left in table])


def _spread(board: Board, costs: bytes, spots: list[Hex]) -> list[int]:
    table = [UNREACHABLE] * len(costs)
    queue = board.queue
    queue.clear()
    for spot in spots:
        table[spot.cell] = 0
        queue.push(0, board.nodes[spot.cell], 0, 0)
    while queue.size > 0:
        entry = queue.pop()
        left = entry.cost + costs[entry.node.cell]
        for node in entry.node.beside:
            cell = node.cell
            if left < table[cell]:
                table[cell] = left
                # A forbidden cell gets a value too: whoever was put there may still leave.
                if costs[cell] > 0:
                    queue.push(left, node, left, 0)
    return table
