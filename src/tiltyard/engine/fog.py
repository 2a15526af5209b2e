"""Fog of war: what each team sees of a map, and what it remembers."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tiltyard.engine.fighter import Fighter
from tiltyard.engine.knowledge import is_open_to_attack
from tiltyard.space.grids import NOWHERE, GridMap

if TYPE_CHECKING:
    from tiltyard.engine.fight import Fight


class Memory:
    """What fog has let one team learn. `known` and `lit` have a bit for each cell.

    It has seen or been shown what is `known`, and the GM keeps what is `lit` in its sight. `lead` is
    where it last saw an enemy, and `open_doors` are those that were open when it last saw them.
    """

    def __init__(self, known: int, lit: int, lead: int, open_doors: tuple[int, ...]) -> None:
        self.known = known
        self.lit = lit
        self.lead = lead
        self.open_doors = open_doors
        # Not state: what it last saw, and from where.
        self.seen = 0
        self.seen_on: GridMap | None = None
        self.seen_from: list[int] = []


class Fog:
    """A team sees what any of its living members sees. `state` is its memories as plain data."""

    def __init__(self, fight: Fight[Any]) -> None:
        self.fight = fight
        self.state: tuple[Any, ...] = tuple([])  # noqa: C409 - mypyc would type a bare () as empty for good
        self._memories: dict[str, Memory] = {}

    def restore(self, state: tuple[Any, ...]) -> None:
        self.state = state
        self._memories = {
            team: Memory(int(known, 16), int(lit, 16), lead, doors) for team, known, lit, lead, doors in state
        }

    def _store(self) -> None:
        # As text, since JSON's readers refuse numbers of thousands of digits.
        self.state = tuple(
            [
                (team, hex(it.known), hex(it.lit), it.lead, it.open_doors)
                for team, it in sorted(self._memories.items())
                if it.known != 0
            ]
        )

    def memory(self, team: str) -> Memory:
        if team not in self._memories:
            self._memories[team] = Memory(0, 0, NOWHERE, ())
        return self._memories[team]

    def _map(self) -> GridMap:
        assert self.fight.map is not None
        return self.fight.map

    def _eyes(self, team: str) -> list[int]:
        fight = self.fight
        members: list[Fighter] = fight.members[fight.teams.index(team)] if team in fight.teams else []
        return [cell for it in members if it.present and not it.is_dead() for cell in fight._space.cells(it)]

    def seen(self, team: str) -> int:
        """The cells that it sees now."""
        memory, map, eyes = self.memory(team), self._map(), self._eyes(team)
        if map is not memory.seen_on or eyes != memory.seen_from:
            memory.seen, memory.seen_on, memory.seen_from = 0, map, eyes
            for cell in eyes:
                memory.seen |= map._views.seen_from(cell)
        return memory.seen | memory.lit

    def known(self, team: str) -> int:
        return self.memory(team).known | self.seen(team)

    def open_doors(self, team: str) -> tuple[int, ...]:
        """Those that it takes to be open."""
        return self._doors_after(self.memory(team), self.seen(team))

    def map_of(self, team: str) -> GridMap:
        """The map with each door as the team last saw it, if it ever has."""
        map = self._map()
        if self.memory(team).open_doors == map.features.open_doors:
            return map
        known, faces = self.known(team), map._views.door_faces()
        unknown = [door for door in map.features.open_doors if not faces[door] & known]
        remembered = [door for door in self.open_doors(team) if faces[door] & known]
        return map._with_doors(tuple(sorted(remembered + unknown)))

    def _doors_after(self, memory: Memory, seen: int) -> tuple[int, ...]:
        map = self._map()
        faces = map._views.door_faces()
        as_before = [door for door in memory.open_doors if not faces[door] & seen]
        return tuple(sorted(as_before + [door for door in map.features.open_doors if faces[door] & seen]))

    def _stands_in(self, fighter: Fighter, cells: int) -> bool:
        return fighter.at == NOWHERE or any(cells >> cell & 1 for cell in self.fight._space.cells(fighter))

    def shows(self, team: str, fighter: Fighter) -> bool:
        return self._stands_in(fighter, self.seen(team))

    def shown(self, team: str, fighters: list[Any]) -> list[Any]:
        seen = self.seen(team)
        return [fighter for fighter in fighters if self._stands_in(fighter, seen)]

    def blind_to(self, fighter: Fighter) -> list[str]:
        """The other teams that do not see it."""
        return [
            team for team in self.fight.teams if team != fighter.sheet.team and not self.shows(team, fighter)
        ]

    def look(self) -> None:
        """Let every team remember what it sees."""
        has_learned = False
        for number, team in enumerate(self.fight.teams):
            memory, seen = self.memory(team), self.seen(team)
            known, lead, doors = (
                memory.known | seen,
                self._lead(number, memory),
                self._doors_after(memory, seen),
            )
            if known != memory.known or lead != memory.lead or doors != memory.open_doors:
                memory.known, memory.lead, memory.open_doors = known, lead, doors
                has_learned = True
        if has_learned:
            self._store()

    def _lead(self, team: int, memory: Memory) -> int:
        """A lead goes cold once somebody has been there."""
        rivals: list[Fighter] = self.fight.rivals[team]
        for rival in rivals:
            if is_open_to_attack(rival) and self._stands_in(rival, memory.seen | memory.lit):
                return rival.at
        map, lead = self._map(), memory.lead
        if lead != NOWHERE and any(cell == lead or lead in map.neighbors(cell) for cell in memory.seen_from):
            return NOWHERE
        return lead

    def lift(self, team: str, cells: int, with_fighters: bool) -> None:
        """Show a team these cells: the ground alone, or from now on whoever is there too."""
        memory = self.memory(team)
        memory.known |= cells
        memory.lit = memory.lit | cells if with_fighters else memory.lit & ~cells
        memory.open_doors = self._doors_after(memory, cells)
        self._store()

    def cover(self, team: str, cells: int) -> None:
        """Make a team forget these cells, as far as it does not see them."""
        memory = self.memory(team)
        memory.known &= ~cells
        memory.lit &= ~cells
        self._store()
