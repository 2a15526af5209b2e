"""Where one mover can end a move."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64, mypyc_attr

from tiltyard.space.grids.geometry import Cell, steps
from tiltyard.space.grids.grid import GridMap
from tiltyard.space.grids.routes.approach import approach, queue_up
from tiltyard.space.grids.routes.board import Board, Node
from tiltyard.space.grids.routes.search import flood, route, straighten
from tiltyard.space.grids.terrain import GROUND, TERRAIN_NAMES, UNREACHABLE, WALL, WATER, Gait
from tiltyard.space.space import NOWHERE


@mypyc_attr(allow_interpreted_subclasses=True)
class Reach:
    """One move of up to `points` from `start`. Mark who is in the way, then ask."""

    def __init__(self, map: GridMap, gait: Gait, start: int, points: int) -> None:
        self.map: Final = map
        self.gait: Final = gait
        self.start: Final[i64] = start
        self.points: Final = min(max(points, 0), UNREACHABLE - 1)
        self._ways = map._ways
        # Those who cover several cells, by their first: how many across.
        self._footprints: dict[int, int] | None = None
        # In fog, the same move with the fighters and the doors that the mover cannot see.
        self._truth: Reach | None = None
        self._blocked: list[Cell] = []
        self._occupied: list[Cell] = []
        # The last end handed out, which is nearly always the next one asked about.
        self._chosen: i64 = start
        self._chosen_cost: i64 = 0
        # Whether `toward` last found no open way.
        self._is_held_up = False

    def block(self, cell: i64) -> None:
        """Nobody may enter this cell."""
        self._blocked.append(self.map._cell(cell))
        self._chosen, self._chosen_cost = self.start, 0

    def occupy(self, cell: i64) -> None:
        """A move may pass through this cell, but not end on it."""
        self._occupied.append(self.map._cell(cell))
        self._chosen, self._chosen_cost = self.start, 0

    def cells(self) -> list[int]:
        """Every legal end, the start included, ascending."""
        board = self._board()
        cells = sorted([node.cell for node in self._ends(board)])
        self._ways.give_back(board)
        return cells

    def allows(self, cell: int) -> bool:
        if not self._on_map(cell):
            return False
        if cell == self._chosen or cell == self.start:
            return True
        if self.map.distance(self.start, cell) > self.points:
            return False
        return not self._is_taken(cell) and self.cost(cell) <= self.points

    def cost(self, cell: int) -> int:
        """The points it takes to enter a cell, even if that is more than `points`, or UNREACHABLE."""
        if not self._on_map(cell):
            return UNREACHABLE
        if cell == self._chosen:
            return self._chosen_cost
        board = self._board()
        cost = route(board, self._ways.going(self.gait).costs, cell)
        self._ways.give_back(board)
        return cost if cost == UNREACHABLE else cost >> self.map._cell(cell).fineness

    def path(self, cell: int) -> list[int]:
        """The cells of a cheapest way there, without the start. Empty if there is none."""
        path: list[int] = []
        if self._on_map(cell):
            board = self._board()
            costs = self._ways.going(self.gait).costs
            if route(board, costs, cell) != UNREACHABLE:
                if self.map._cell(cell).diagonal > 0:
                    straighten(board, costs, cell)
                while cell != self.start:
                    path.append(cell)
                    cell = board.nodes[cell].previous
                path.reverse()
            self._ways.give_back(board)
        return path

    def why_not(self, cell: int) -> str:
        """Why the move cannot end on a cell, or "" if it can."""
        if not self._on_map(cell):
            return "off the map"
        if cell == self.start:
            return ""
        terrain = self.map.terrain(cell)
        if terrain == WALL:
            return "a wall"
        if self._is_taken(cell):
            return "occupied"
        if not self.map._fits(cell, self._ways.size):
            return "there is no room for it there"
        if self._ways.going(self.gait).costs[cell] == 0:
            return f"{self._terrain_in_words(cell)} cannot be entered this way"
        cost = self.cost(cell)
        if cost == UNREACHABLE:
            return "no way leads there"
        if cost > self.points:
            return f"{cost} {'point' if cost == 1 else 'points'} needed, {self.points} left"
        return ""

    def toward(self, goal: int, within: int = 1, firm: bool = False) -> int:
        """The cheapest end within `within` of `goal` that sees it, or else the one with least way to go.

        `firm` prefers cells that cost 1 to enter, both to strike from and to stop on along the way.
        """
        self._is_held_up = False
        within = max(within, 0)
        firm = firm and self._ways.going(self.gait).has_slow_cells
        in_place = self._covers(self.start, goal, within)
        if self.points == 0 or (in_place and (not firm or self._is_firm(self.start))):
            return self.start
        board = self._board()
        end = NOWHERE
        if firm:
            end = approach(board, self._ways.field(self.gait, goal, self._size_at(goal), within, True), True)
        if end == NOWHERE:
            if in_place:
                self._ways.give_back(board)
                return self.start
            field = self._ways.field(self.gait, goal, self._size_at(goal), within, False)
            end = approach(board, field, firm)
            if end == NOWHERE:
                self._is_held_up = True
                end = queue_up(board, field, firm)
        return self._choose(board, board.nodes[end])

    def away(self, threats: list[int], goal: int, within: int, firm: bool = False) -> int:
        """The cheapest of the ends farthest from the nearest threat, within `within` of `goal` and seeing it.

        With NOWHERE for a goal, any end will do. If no end covers the goal, this moves `toward` it.
        `firm` puts the ends that cost 1 to enter before all others.
        """
        dangers = [self.map._cell(threat) for threat in threats]
        board = self._board()
        best: Node | None = None
        best_score: i64 = -1
        for node in self._ends(board):
            bonus: i64 = UNREACHABLE if firm and self._is_firm(node.cell) else 0
            score = bonus + UNREACHABLE - 1
            for danger in dangers:
                score = min(score, bonus + steps(node.place, danger))
                if score <= best_score:
                    break
            if score > best_score and (goal == NOWHERE or self._covers(node.cell, goal, within)):
                best, best_score = node, score
        if best is not None:
            return self._choose(board, best)
        self._ways.give_back(board)
        return self.toward(goal, within, firm)

    def _ends(self, board: Board) -> list[Node]:
        """The legal ends, cheapest first, each with its cost in `spent`."""
        return flood(board, self._ways.going(self.gait).costs)

    def _board(self) -> Board:
        board = self._ways.borrow()
        board.set_up(self.map._cell(self.start).cell, self.points, self._blocked, self._occupied)
        return board

    def _choose(self, board: Board, end: Node) -> int:
        self._chosen, self._chosen_cost = end.cell, end.spent >> end.place.fineness
        self._ways.give_back(board)
        return self._chosen

    def _on_map(self, cell: int) -> bool:
        return 0 <= cell < self.map.size

    def _is_taken(self, cell: int) -> bool:
        place = self.map._cell(cell)
        return place in self._blocked or place in self._occupied

    def _is_firm(self, cell: int) -> bool:
        return self._ways.going(self.gait).costs[cell] == 1

    def _covers(self, cell: int, goal: int, within: int) -> bool:
        if self._footprints is not None:
            return self.map._in_range(cell, self._ways.size, goal, self._size_at(goal), within)
        return self.map.distance(cell, goal) <= within and self.map.sees(cell, goal)

    def _leads_to(self, goal: int, within: int, firm: bool = False) -> bool:
        """Whether enough moves would bring it within `within` of the goal, with nobody in the way."""
        if self._covers(self.start, goal, within):
            return True
        field = self._ways.field(self.gait, goal, self._size_at(goal), max(within, 0), firm)
        return field.left(self.map._cell(self.start)) != UNREACHABLE

    def _has_open_way(self, goal: int, within: int) -> bool:
        """The same, past those who are marked."""
        self.toward(goal, within)
        return not self._is_held_up

    def _terrain_in_words(self, first: int) -> str:
        """The terrain there that forbids the move."""
        costs = self.map._ways.going(self.gait).costs
        cell = min([cell for cell in self.map._body(first, self._ways.size) if costs[cell] == 0])
        own, terrain = self.map._own_terrain(cell), self.map.terrain(cell)
        if own is not None:
            return own.name
        return TERRAIN_NAMES[terrain] if terrain in (GROUND, WATER) else f"a {TERRAIN_NAMES[terrain]}"

    # Among those who cover several cells, and in fog

    def _size_at(self, cell: int) -> int:
        return 1 if self._footprints is None else self._footprints.get(cell, 1)

    def _widen(self, size: int) -> None:
        """Make it the move of one who is so many cells across. This comes before anybody is marked."""
        self._ways = self.map._ways_of(size)
        self._footprints = {}

    def _mark(self, first: int, size: int, blocks: bool) -> None:
        if self._footprints is not None and (blocks or first not in self._footprints):
            self._footprints[first] = size
        for place in self._overlapping(first, size):
            if blocks:
                self.block(place)
            else:
                self.occupy(place)

    def _overlapping(self, first: int, size: int) -> list[int]:
        """The places at which the mover would share a cell with one who stands there."""
        body = self.map._body(first, size)
        return (
            body if self._ways.size == 1 else [place for cell in body for place in self._ways.covering[cell]]
        )

    def _costs_to_start(self) -> list[int]:
        """From each cell that the mover could stand on, with nobody in the way. The rest are UNREACHABLE."""
        field = self._ways.field(self.gait, self.start, 1, 0, False)
        return [field.left(it) if field.costs[it.cell] > 0 else UNREACHABLE for it in self.map._cells]

    def _keep_to(self, known: int) -> None:
        """Go only over the cells that have a bit."""
        for place in self.map._around(self.map._cell(self.start), self.points + self._ways.size):
            if not known >> int(place.cell) & 1:
                self._mark(place.cell, 1, True)

    def _unmarked(self, points: int) -> Reach:
        reach = Reach(self.map, self.gait, self.start, points)
        reach._ways = self._ways
        reach._footprints = None if self._footprints is None else dict(self._footprints)
        return reach

    def _copy(self) -> Reach:
        reach = Reach(self.map, self.gait, self.start, self.points)
        reach._ways, reach._blocked, reach._occupied = self._ways, list(self._blocked), list(self._occupied)
        return reach

    def _cut_short(self, cell: int) -> int:
        """Where a move to a cell ends, if an enemy or a shut door that the mover did not know of stops it."""
        truth = self._truth
        if truth is None or not self.allows(cell):
            return cell
        end: int = self.start
        last = end
        for step in self.path(cell):
            if truth.map._cell(step) in truth._blocked and not self._is_taken(step):
                break
            if truth.map is not self.map and not truth._can_step(last, step):
                break
            if not truth._is_taken(step) and self.allows(step):
                end = step
            last = step
        return end

    def _can_step(self, start: int, end: int) -> bool:
        return end in self.map.neighbors(start) and self.map._fits(end, self._ways.size)
