"""Range bands: who is where, and what a move does to that (C47 to C51)."""

from typing import Any

from mypy_extensions import mypyc_attr

from tiltyard.kit import ADJACENT, BAND_NAMES, CLOSE, NOBODY, VERY_FAR, Option, Table, option_id
from tiltyard.systems.crossroads.rules import terms
from tiltyard.systems.crossroads.rules.fighter import Character
from tiltyard.systems.crossroads.rules.recovery import RecoveryRules


def band_words(band: int) -> str:
    return BAND_NAMES[band].replace("_", " ")


@mypyc_attr(allow_interpreted_subclasses=True)
class DistanceRules(RecoveryRules):
    def recast(self, fighter: Character, member: Any) -> None:
        super().recast(fighter, member)
        fighter.as_place.number = self.place_of(fighter)

    def places(self, mover: Character) -> list[Option]:
        """C47: all that a fighter can move by. Each option's number is its place."""
        options: list[Option] = []
        for other in self.fighters:
            seen = not other.hidden or other.team == mover.team
            if other is not mover and other.present and seen and len(other.left) == 0 and not other.is_dead():
                options.append(other.as_place)
        for place in range(len(self.landmarks)):
            name = self.landmarks[place]
            if option_id(name) not in [option.id for option in options]:
                options.append(Option(option_id(name), name, None, place))
        return options

    def range_to(self, fighter: Character, place: int) -> int:
        return self.band(self.place_of(fighter), place)

    def nearest_band(self, fighter: Character) -> int:
        """The range to the nearest enemy that it knows of, or NOBODY."""
        nearest = NOBODY
        for other in self.rivals[fighter.team]:
            if not other.hidden and other.is_fighting():
                band = self.distance(fighter, other)
                if band == ADJACENT:
                    return band
                if nearest == NOBODY or band < nearest:
                    nearest = band
        return nearest

    def enemies_within(self, fighter: Character, band: int) -> list[Character]:
        enemies = self.enemies(fighter)
        if len(self.ranges) == 0 or band == VERY_FAR:
            return enemies
        return [enemy for enemy in enemies if self.distance(fighter, enemy) <= band]

    def bands_after(self, mover: Character, place: int, band: int, moved: int) -> list[int]:
        """C49: the mover's range to every place, once it is at this range from one of them."""
        bands: list[int] = []
        for other in range(self.place_count()):
            was = self.range_to(mover, other)
            bands.append(max(was - moved, min(was + moved, max(band, self.band(place, other)))))
        return bands

    def bands_between(self, mover: Character, one: int, other: int) -> list[int]:
        """C49, C50: each other range follows whichever of the two brings it nearer."""
        moved = max(abs(self.range_to(mover, one) - CLOSE), abs(self.range_to(mover, other) - CLOSE))
        by_one = self.bands_after(mover, one, CLOSE, moved)
        by_other = self.bands_after(mover, other, CLOSE, moved)
        return [min(by_one[place], by_other[place]) for place in range(len(by_one))]

    def blocker(self, mover: Character, place: int) -> Character | None:
        """C50: the enemy whom a fighter heading for this place meets instead."""
        for other in self.fighters:
            in_the_way = other.guarding == place and other.team != mover.team and self.can_act(other)
            if in_the_way and self.distance(mover, other) <= self.range_to(mover, place):
                return other
        return None

    def relocate(self, table: Table, mover: Character, bands: list[int]) -> None:
        """Whoever moves, or is moved, no longer blocks, is shielded, holds or is held."""
        self.set_bands(self.place_of(mover), bands)
        mover.guarding = NOBODY
        for other in self.fighters:
            if other.guarding == self.place_of(mover):
                other.guarding = NOBODY
        self.let_go(table, mover)
        self.remove_effect(mover, terms.GRAPPLED)

    def shift(self, table: Table, actor: Character, target: Character, change: int) -> None:
        """C25, C49: a Push or a Pull."""
        band = max(ADJACENT, min(VERY_FAR, self.distance(actor, target) + change))
        if band != self.distance(actor, target):
            self.relocate(table, target, self.bands_after(target, self.place_of(actor), band, 1))
            table.tell(
                "C25", "The range from {target} to {actor} is now {band}", target, actor, band_words(band)
            )
