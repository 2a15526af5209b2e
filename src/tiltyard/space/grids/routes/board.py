"""Working space for searches, reused so that a search allocates nothing the size of the map."""

from typing import Final

from mypy_extensions import i64

from tiltyard.space.grids.geometry import Cell, stride

_NO_ENTRY: Final = -1


class Node:
    """One cell's notes. Each holds only while its stamp is the board's, so none is ever wiped."""

    def __init__(self, place: Cell) -> None:
        self.place: Final = place
        self.cell: Final = place.cell
        self.beside: list[Node] = []
        self.blocked: i64 = 0
        self.taken: i64 = 0
        self.seen: i64 = 0
        self.spent: i64 = 0
        self.previous: i64 = 0
        # For the search that runs backward from the goal, and needs the forward one's notes intact.
        self.seen_back: i64 = 0
        self.left: i64 = 0
        self.run: i64 = 0


class Entry:
    """A node waiting in the queue, with what it cost to get there."""

    def __init__(self, node: Node) -> None:
        self.node = node
        self.cost: i64 = 0
        self.run: i64 = 0
        self.below: i64 = _NO_ENTRY


class Bucket:
    def __init__(self) -> None:
        self.top: i64 = _NO_ENTRY


class Queue:
    """Lowest rank first, and the newest among equals. Ranks are small, and never fall once popping starts.

    Entries are linked by their numbers, since references would have to be counted.
    """

    def __init__(self) -> None:
        self._entries: Final[list[Entry]] = []
        self._buckets: Final[list[Bucket]] = []
        self._used: i64 = 0
        self._highest: i64 = -1
        self.size: i64 = 0
        self.rank: i64 = 0

    def clear(self) -> None:
        self._used = self.size = self.rank = 0
        self._highest = -1

    def push(self, rank: i64, node: Node, cost: i64, run: i64) -> None:
        if self._highest < rank or self._used == len(self._entries):
            self._make_room(rank, node)
        entry, bucket = self._entries[self._used], self._buckets[rank]
        entry.node = node
        entry.cost = cost
        entry.run = run
        entry.below = bucket.top
        bucket.top = self._used
        self._used += 1
        self.size += 1

    def _make_room(self, rank: i64, node: Node) -> None:
        if self._used == len(self._entries):
            self._entries.append(Entry(node))
        while self._highest < rank:
            self._highest += 1
            if self._highest == len(self._buckets):
                self._buckets.append(Bucket())
            self._buckets[self._highest].top = _NO_ENTRY

    def pop(self) -> Entry:
        while self._buckets[self.rank].top == _NO_ENTRY:
            self.rank += 1
        bucket = self._buckets[self.rank]
        entry = self._entries[bucket.top]
        bucket.top = entry.below
        self.size -= 1
        return entry


class Board:
    """The map as one mover finds it, for the length of one question. It counts in the cells' fineness."""

    def __init__(self, cells: list[Cell], neighbors: list[tuple[int, ...]], is_uneven: bool) -> None:
        self.is_uneven = is_uneven
        self.nodes: Final = [Node(place) for place in cells]
        for node in self.nodes:
            node.beside = [self.nodes[cell] for cell in neighbors[node.cell]]
        self.queue: Final = Queue()
        self.marking: i64 = 0
        self.search: i64 = 0
        self.start: i64 = 0
        self.points: i64 = 0

    def set_up(self, start: i64, points: i64, blocked: list[Cell], occupied: list[Cell]) -> None:
        self.marking += 1
        self.start = start
        marking = self.marking
        nodes = self.nodes
        self.points = ((points + 1) << nodes[start].place.fineness) - 1
        for place in blocked:
            node = nodes[place.cell]
            node.blocked = marking
            node.taken = marking
        for place in occupied:
            nodes[place.cell].taken = marking
        # Staying put is always allowed, whoever else is there.
        nodes[start].blocked = 0
        nodes[start].taken = 0

    def begin(self) -> i64:
        """Start a search, and return its stamp."""
        self.queue.clear()
        self.search += 1
        return self.search


def price(costs: bytes, origin: Node, entered: Node) -> i64:
    """What a step between squares costs, or 0. On an even board, searches save the call and read `costs`."""
    cost: i64 = costs[entered.cell]
    return cost * stride(origin.place, entered.place)
