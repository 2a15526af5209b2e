"""Where one mover can end a move."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from tiltyard.space.grids.approach import approach, queue_up
from tiltyard.space.grids.board import Board, Node
from tiltyard.space.grids.geometry import Hex, steps
from tiltyard.space.grids.grid import HexMap
from tiltyard.space.grids.search import flood, route
from tiltyard.space.grids.terrain import GROUND, TERRAIN_NAMES, UNREACHABLE, WALL, WATER, Gait
from tiltyard.space.space import NOWHERE


@mypyc_attr(allow_interpreted_subclasses=True)
class Reach:
    """One move of up to `points` from `start`. Mark who is in the way, then ask."""

    def __init__(self, map: HexMap, gait: Gait, start: int, points: int) -> None:
        self.map: Final = map
        self.gait: Final = gait
        self.start: Final[i64] = start
        self.points: Final = min(max(points, 0), UNREACHABLE - 1)
        self._blocked: list[Hex] = []
        self._occupied: list[Hex] = []
        # The last end handed out, which is nearly always the next one asked about.
        self._chosen: i64 = start
        self._chosen_cost: i64 = 0

    def block(self, cell: i64) -> None:
        """Nobody may enter this cell."""
        self._blocked.append(self.map._hex(cell))
        self._chosen, self._chosen_cost = self.start, 0

    def occupy(self, cell: i64) -> None:
        """A move may pass through this cell, but not end on it."""
        self._occupied.append(self.map._hex(cell))
        self._chosen, self._chosen_cost = self.start, 0

    def cells(self) -> list[int]:
        """Every legal end, the start included, ascending."""
        board = self._board()
        cells = sorted([node.cell for node in self._ends(board)])
        self.map._give_back(board)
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
        cost = route(board, self.map._going(self.gait).costs, cell)
        self.map._give_back(board)
        return cost

    def path(self, cell: int) -> list[int]:
        """The cells of a cheapest way there, without the start. Empty if there is none."""
        path: list[int] = []
        if self._on_map(cell):
            board = self._board()
            if route(board, self.map._going(self.gait).costs, cell) != UNREACHABLE:
                while cell != self.start:
                    path.append(cell)
                    cell = board.nodes[cell].previous
                path.reverse()
            self.map._give_back(board)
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
        if self.gait.cost(terrain) == 0:
            article = "" if terrain in (GROUND, WATER) else "a "
            return f"{article}{TERRAIN_NAMES[terrain]} cannot be entered this way"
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
        within = max(within, 0)
        firm = firm and self.map._going(self.gait).has_slow_cells
        in_place = self._covers(self.start, goal, within)
        if self.points == 0 or (in_place and (not firm or self._is_firm(self.start))):
            return self.start
        board = self._board()
        end = NOWHERE
        if firm:
            end = approach(board, self.map._field(self.gait, goal, within, True), True)
        if end == NOWHERE:
            if in_place:
                self.map._give_back(board)
                return self.start
            field = self.map._field(self.gait, goal, within, False)
            end = approach(board, field, firm)
            if end == NOWHERE:
                end = queue_up(board, field, firm)
        return self._choose(board, board.nodes[end])

    def away(self, threats: list[int], goal: int, within: int, firm: bool = False) -> int:
        """The cheapest of the ends farthest from the nearest threat, within `within` of `goal` and seeing it.

        With NOWHERE for a goal, any end will do. If no end covers the goal, this moves `toward` it.
        `firm` puts the ends that cost 1 to enter before all others.
        """
        dangers = [self.map._hex(threat) for threat in threats]
        board = self._board()
        best: Node | None = None
        best_score = -1
        for node in self._ends(board):
            bonus = UNREACHABLE if firm and self._is_firm(node.cell) else 0
            score = bonus + UNREACHABLE - 1
            for danger in dangers:
                score = min(score, bonus + steps(node.place, danger))
                if score <= best_score:
                    break
            if score > best_score and (goal == NOWHERE or self._covers(node.cell, goal, within)):
                best, best_score = node, score
        if best is not None:
            return self._choose(board, best)
        self.map._give_back(board)
        return self.toward(goal, within, firm)

    def _ends(self, board: Board) -> list[Node]:
        """The legal ends, cheapest first, each with its cost in `spent`."""
        return flood(board, self.map._going(self.gait).costs)

    def _board(self) -> Board:
        board = self.map._borrow()
        board.set_up(self.map._hex(self.start).cell, self.points, self._blocked, self._occupied)
        return board

    def _choose(self, board: Board, end: Node) -> int:
        self._chosen, self._chosen_cost = end.cell, end.spent
        self.map._give_back(board)
        return self._chosen

    def _on_map(self, cell: int) -> bool:
        return 0 <= cell < self.map.size

    def _is_taken(self, cell: int) -> bool:
        place = self.map._hex(cell)
        return place in self._blocked or place in self._occupied

    def _is_firm(self, cell: int) -> bool:
        return self.gait.cost(self.map.terrain(cell)) == 1

    def _covers(self, cell: int, goal: int, within: int) -> bool:
        return self.map.distance(cell, goal) <= within and self.map.sees(cell, goal)
