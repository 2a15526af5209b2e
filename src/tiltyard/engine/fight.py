"""A fight's state: who is in it, where they stand and what is on them."""

from __future__ import annotations

from typing import Any, ClassVar, Generic, TypeVar

from mypy_extensions import mypyc_attr

from tiltyard.engine.fighter import LASTING, NOBODY, Effect, Fighter, effect_of
from tiltyard.engine.fog import Fog
from tiltyard.engine.knowledge import is_open_to_attack, knows
from tiltyard.engine.state import Layout, Snapshot, Values, layout_of
from tiltyard.engine.tables.table import Table
from tiltyard.errors import InputError
from tiltyard.space.bands import Bands, Ranges
from tiltyard.space.grids import NOWHERE, Gait, GridMap, Leap, Reach
from tiltyard.space.grids.routes.ways import MAX_FOOTPRINT
from tiltyard.space.grids.space import Grid, GridWithLarge
from tiltyard.space.space import ALL_IN_REACH, Space

F = TypeVar("F", bound=Fighter)


@mypyc_attr(allow_interpreted_subclasses=True)
class Fight(Generic[F]):
    """Fighters are never taken out of `fighters`, so an index is good for the whole fight."""

    STATE: ClassVar[tuple[str, ...]] = (
        "round",
        "turn",
        "order",
        "queue",
        "ranges",
        "over",
        "winner",
        "ending",
    )

    def __init__(self) -> None:
        self.fighters: list[F] = []
        self.teams: list[str] = []
        # By team: who is in it, and who is in any other.
        self.members: list[list[F]] = []
        self.rivals: list[list[F]] = []
        self.map: GridMap | None = None
        self.landmarks: list[str] = []
        self._bands = Bands(0)
        self._space: Space = ALL_IN_REACH
        self._has_large = False
        self._fog: Fog | None = None
        self.layout = layout_of(type(self))

        self.round = 0
        self.turn = NOBODY
        self.order: tuple[int, ...] = ()
        self.queue: tuple[tuple[Any, ...], ...] = ()
        self.over = False
        self.winner = ""
        self.ending = ""

    def snapshot(self) -> Snapshot:
        parts = [self.layout.read(self)]
        for fighter in self.fighters:
            parts.append(fighter.layout.read(fighter))
        return tuple(parts)

    def restore(self, snapshot: Snapshot, current: Snapshot | None = None) -> None:
        """Only what differs is written. A caller who has the `current` snapshot saves reading it again."""
        if current is None:
            current = self.snapshot()
        self.restore_own(snapshot[0], current[0])
        for fighter in self.fighters:
            fighter.layout.write(fighter, snapshot[fighter.index + 1], current[fighter.index + 1])

    def restore_own(self, values: Values, current: Values) -> None:
        """Restore the fight's own fields, and not its fighters'."""
        self.layout.write(self, values, current)

    # Who

    def actor(self) -> F | None:
        """The fighter whose turn it is."""
        return None if self.turn == NOBODY else self.fighters[self.turn]

    def enemies(self, fighter: Fighter) -> list[F]:
        """The standing enemies that a fighter knows of."""
        enemies = [other for other in self.rivals[fighter.team] if is_open_to_attack(other)]
        return enemies if self._fog is None else self._fog.shown(self.teams[fighter.team], enemies)

    def allies(self, fighter: Fighter) -> list[F]:
        """The rest of a fighter's team that is present, standing or not."""
        return [other for other in self.members[fighter.team] if other.present and other is not fighter]

    def reveal(self, table: Table, fighter: Fighter) -> None:
        if fighter.hidden:
            fighter.hidden = False
            table.tell("", "{fighter} is revealed", fighter)

    # Where

    @property
    def ranges(self) -> Ranges:
        return self._bands.ranges

    @ranges.setter
    def ranges(self, ranges: Ranges) -> None:
        self._bands.ranges = ranges
        if self.map is None:
            self._space = self._bands if len(ranges) else ALL_IN_REACH

    @property
    def _open_doors(self) -> tuple[int, ...]:
        """It is state only on a map that has doors."""
        return () if self.map is None else self.map.features.open_doors

    @_open_doors.setter
    def _open_doors(self, doors: tuple[int, ...]) -> None:
        assert self.map is not None
        _use_map(self, self.map._with_doors(doors))

    @property
    def _memories(self) -> tuple[Any, ...]:
        """It is state only in fog."""
        return () if self._fog is None else self._fog.state

    @_memories.setter
    def _memories(self, memories: tuple[Any, ...]) -> None:
        assert self._fog is not None
        self._fog.restore(memories)

    def distance(self, one: Fighter, other: Fighter) -> int:
        """In cells on a map, else in range bands. With neither it is 0: all are in reach."""
        return self._space.distance(one, other)

    def in_range(self, attacker: Fighter, target: Fighter, hexes: int) -> bool:
        """Whether the target is within so many cells and in sight. With no map it always is."""
        return self._space.in_range(attacker, target, hexes)

    def targets(self, table: Table, attacker: Fighter, hexes: int) -> list[F]:
        """The enemies in range, for the next choice. A live table learns why others are left out."""
        enemies = self.enemies(attacker)
        if self.map is not None:
            enemies = [enemy for enemy in enemies if self.in_range(attacker, enemy, hexes)]
        if table.live:
            for other in self.fighters:
                if other.present and other is not attacker and other not in enemies:
                    table.bar(other, self.why_no_target(attacker, other, hexes))
        return enemies

    def has_target(self, attacker: Fighter, hexes: int) -> bool:
        for other in self.rivals[attacker.team]:
            if is_open_to_attack(other) and self.in_range(attacker, other, hexes):
                return True
        return False

    def why_no_target(self, attacker: Fighter, other: Fighter, hexes: int) -> str:
        if other.team == attacker.team:
            return "an ally"
        if not other.is_standing():
            return "already down"
        if not knows(attacker, other):
            return "hidden" if other.hidden else "out of sight"
        return self._space.why_out_of_range(attacker, other, hexes)

    def reach(self, mover: Fighter, gait: Gait, points: int) -> Reach:
        """Where a fighter can go on the map. Standing enemies bar the way; nobody shares a cell."""
        assert self.map is not None
        return self._among_fighters(Reach(self.map, gait, mover.at, points), mover)

    def leap(self, mover: Fighter, hexes: int) -> Reach:
        """Where a fighter can jump to on the map."""
        assert self.map is not None
        return self._among_fighters(Leap(self.map, mover.at, hexes), mover)

    def _among_fighters(self, reach: Reach, mover: Fighter) -> Reach:
        if self._has_large or self._fog is not None:
            return _among_known(self, reach, mover)
        for other in self.fighters:
            if other is not mover and other.present and other.at != NOWHERE and not other.is_dead():
                if other.team != mover.team and is_open_to_attack(other):
                    reach.block(other.at)
                else:
                    reach.occupy(other.at)
        return reach

    def fighters_in(self, cells: list[int]) -> list[F]:
        if self._has_large:
            inside = set(cells)
            here = [other for other in self.fighters if other.present and not other.is_dead()]
            return [other for other in here if not inside.isdisjoint(self._space.cells(other))]
        return [
            other for other in self.fighters if other.present and other.at in cells and not other.is_dead()
        ]

    def place_of(self, fighter: Fighter) -> int:
        """A fighter's number among the places of the range bands. Landmarks come first."""
        return len(self.landmarks) + fighter.index

    def place_count(self) -> int:
        return len(self.landmarks) + len(self.fighters)

    def band(self, place: int, other: int) -> int:
        return self._bands.between(place, other)

    def set_bands(self, place: int, bands: list[int]) -> None:
        """Set one place's band to every place."""
        self.ranges = self._bands.with_bands(place, bands)

    def set_band(self, place: int, other: int, band: int) -> None:
        self.set_bands(
            place, [band if n == other else self.band(place, n) for n in range(self.place_count())]
        )

    # Effects

    def add_effect(
        self,
        fighter: Fighter,
        name: str,
        turns: int = LASTING,
        amount: int = 0,
        anchor: Fighter | None = None,
        through: bool = True,
        source: Fighter | None = None,
        secret: bool = False,
    ) -> None:
        """Put an effect on a fighter, in place of any of that name.

        It lasts through the next `turns` turns of `anchor` (the fighter itself, unless given), or
        without `through` until the last of them starts. An anchor's turns count even when it is down.
        """
        clock = fighter if anchor is None else anchor
        if turns != LASTING:
            clock.anchors = True
        self.remove_effect(fighter, name)
        giver = NOBODY if source is None else source.index
        # Kept in order of name, so that equal states are equal however they came about.
        effects = [effect for effect in fighter.effects if effect.name < name]
        earlier = len(effects)
        effects.append(effect_of((name, amount, turns, through, clock.index, giver, secret)))
        fighter.effects = tuple(effects) + fighter.effects[earlier:]

    def remove_effect(self, fighter: Fighter, name: str) -> None:
        if fighter.has(name):
            fighter.effects = tuple([effect for effect in fighter.effects if effect.name != name])

    def age_effects(self, table: Table, anchor: Fighter, turn_ends: bool) -> None:
        """Count one start or end of the anchor's turn against the effects that run on its turns."""
        anchor.anchors = False
        for fighter in self.fighters:
            if not _has_effect_timed_by(fighter, anchor):
                continue
            kept: list[Effect] = []
            ended: list[Effect] = []
            for effect in fighter.effects:
                name, amount, turns, through, clock, source, secret = effect
                if clock != anchor.index or turns == LASTING:
                    kept.append(effect)
                    continue
                left = turns if turn_ends else max(0, turns - 1)
                if left == 0 and (turn_ends or not through):
                    ended.append(effect)
                else:
                    anchor.anchors = True
                    kept.append(
                        effect
                        if turn_ends
                        else effect_of((name, amount, left, through, clock, source, secret))
                    )
            if len(ended) > 0 or not turn_ends:
                fighter.effects = tuple(kept)
            for effect in ended:
                self.effect_ends(table, fighter, effect)

    def effect_ends(self, table: Table, fighter: F, effect: Effect) -> None:
        """An effect has run out. Override it for effects that do something as they end."""
        if effect.secret:
            table.tell("", "[gm:Over for {fighter}: {effect}]", fighter, effect.name.replace("_", " "))
        elif not fighter.is_dead():
            table.tell("", "Over for {fighter}: {effect}", fighter, effect.name.replace("_", " "))


# These are functions, since a game's own subclass may already have a method of any such name.


def _has_effect_timed_by(fighter: Fighter, anchor: Fighter) -> bool:
    for effect in fighter.effects:  # noqa: SIM110 - a generator costs an allocation
        if effect.anchor == anchor.index:
            return True
    return False


def lay_out(fight: Fight[Any], map: GridMap | None, landmarks: list[str], has_fog: bool = False) -> None:
    fight.landmarks = landmarks
    fight._bands.landmarks = len(landmarks)
    if map is not None:
        _use_map(fight, map)
        fight._fog = Fog(fight) if has_fog else None
        more = ["_open_doors"] * (len(map.features.doors) > 0) + ["_memories"] * has_fog
        if len(more) > 0:
            fight.layout = Layout(type(fight), tuple(more))


def _use_map(fight: Fight[Any], map: GridMap) -> None:
    fight.map = map
    fight._space = GridWithLarge(map) if fight._has_large else Grid(map)


def set_footprint(fight: Fight[Any], fighter: Fighter, across: int) -> None:
    if not 1 <= across <= MAX_FOOTPRINT:
        raise InputError(f"{fighter.name} must be from 1 to {MAX_FOOTPRINT} cells across, and not {across}.")
    fighter._footprint = across
    if across > 1 and not fight._has_large and fight.map is not None:
        fight._has_large = True
        _use_map(fight, fight.map)


def _among_known(fight: Fight[Any], reach: Reach, mover: Fighter) -> Reach:
    """In fog a move is planned by who is in sight and the doors as last seen. The truth may cut it short."""
    fighters: list[Fighter] = fight.fighters
    others = [
        it for it in fighters if it is not mover and it.present and it.at != NOWHERE and not it.is_dead()
    ]
    fog, team, map = fight._fog, fight.teams[mover.team], reach.map
    seen: list[Fighter] = others if fog is None else fog.shown(team, others)
    if fog is not None and not isinstance(reach, Leap) and fog.map_of(team) is not map:
        reach = Reach(fog.map_of(team), reach.gait, reach.start, reach.points)
    if len(seen) < len(others) or reach.map is not map:
        reach._truth = _marked(fight, Reach(map, reach.gait, reach.start, reach.points), mover, others)
    return _marked(fight, reach, mover, seen)


def _marked(fight: Fight[Any], reach: Reach, mover: Fighter, others: list[Fighter]) -> Reach:
    if fight._has_large:
        reach._widen(mover._footprint)
    for other in others:
        reach._mark(other.at, other._footprint, other.team != mover.team and is_open_to_attack(other))
    return reach
