"""A fighter, as the rules use it."""

from typing import Any, ClassVar

from tiltyard.kit import ADJACENT, NOBODY, Effect, Fighter, Option, option_id
from tiltyard.systems.crossroads.rules.gear import UNARMED, Gear, Path, Stance, power_from, weapon_from
from tiltyard.systems.crossroads.rules.questions import NO_STANCE, PACKED, SHIELD
from tiltyard.systems.crossroads.rules.terms import (
    DEAD,
    DESTROYED,
    NO_BOXES,
    OF_THE_MOMENT,
    STATISTICS,
    UNSEEN,
    Boxes,
    count_of,
)


class Character(Fighter):
    """`wounds` and `armor_marked` count marked boxes, and `non_lethal` those wounds that wear off.

    `eased` lists what magic has lightened. `spent` has an entry for each use of a spell or an item.
    """

    CARRIED: ClassVar[tuple[str, ...]] = (
        "wounds", "armor_marked", "non_lethal", "temporary", "eased", "leg_injuries", "arm_injuries", "out",
        "woken", "treated", "poison", "fate", "spent", "damaged", "broken",
    )  # fmt: skip
    TURN_STATE: ClassVar[tuple[str, ...]] = ("actions",)
    STATE: ClassVar[tuple[str, ...]] = (
        "wounds", "armor_marked", "non_lethal", "temporary", "eased", "leg_injuries", "arm_injuries", "out",
        "woken", "treated", "poison", "fate", "spent", "damaged", "broken",
        "momentum", "actions", "owed", "reaction", "readied", "dodges", "parries", "blocks", "stance",
        "unloaded", "guarding", "wavering", "left", "in_bed",
    )  # fmt: skip

    def read(self, sheet: Any) -> None:
        self.statistics: list[int] = [getattr(sheet, name) for name in STATISTICS]
        self.health: Boxes = tuple(sheet.health)
        self.armor: Boxes = tuple(sheet.armor) if any(sheet.armor) else NO_BOXES
        self.boxes: int = count_of(self.health)
        self.most_fate: int = sheet.fate
        self.first_momentum: int = sheet.momentum
        self.shield: bool = sheet.shield
        self.static: bool = sheet.static and not sheet.player
        self.leader: bool = sheet.leader
        self.threat: int = sheet.threat
        self.resistances: list[str] = [kind.casefold() for kind in sheet.resistances]
        self.weaknesses: list[str] = [kind.casefold() for kind in sheet.weaknesses]
        self.undead: bool = "undead" in sheet.traits
        self.construct: bool = "construct" in sheet.traits
        self.important: bool = "important" in sheet.traits
        self.unkillable: bool = "unkillable" in sheet.traits
        self.paths: list[Path] = [Path(path) for path in sheet.paths]
        self.stances: list[Stance] = [Stance(stance) for stance in sheet.stances]
        self.stance_options: list[Option] = [NO_STANCE, *self.stances]
        self.weapons: list[Gear] = [weapon_from(weapon) for weapon in sheet.weapons]
        self.spells: list[Gear] = [power_from(spell, True) for spell in sheet.spells]
        self.items: list[Gear] = [power_from(item, False) for item in sheet.items]
        self.gear: list[Gear] = self.weapons + self.spells + self.items
        _number_repeats([UNARMED, *self.gear])
        _number_repeats(self.stance_options)
        self.held: list[Gear] = [weapon for weapon in self.weapons if weapon.is_held]
        self.aids: list[Gear] = [gear for gear in self.gear if not gear.hostile]
        attacks = [gear for gear in self.gear if gear.hostile]
        self.attacks: list[Gear] = attacks if self.weapons else [*attacks, UNARMED]
        self.runs_out: bool = any(gear.uses > 0 for gear in attacks)
        self.keeps_away: bool = self.attacks[0].range != ADJACENT
        self.as_place: Option = Option(option_id(self.name), self.name, self)

    def reset(self) -> None:
        self.wounds: Boxes = NO_BOXES
        self.armor_marked: Boxes = NO_BOXES
        self.non_lethal: Boxes = NO_BOXES
        self.temporary: Boxes = NO_BOXES
        self.eased: tuple[str, ...] = ()
        self.leg_injuries = 0
        self.arm_injuries = 0
        self.out = ""
        self.woken = False
        self.treated = False
        self.poison = ""
        self.fate: int = self.most_fate
        self.spent: tuple[str, ...] = ()
        self.damaged: tuple[str, ...] = ()
        self.broken: tuple[str, ...] = ()
        self.momentum: int = self.first_momentum
        self.unloaded: tuple[str, ...] = ()
        self.left = ""
        self.in_bed = False
        self.actions = 0
        self.stand_down()

    def stand_down(self) -> None:
        """Forget all that matters only to someone who is fighting."""
        self.owed = 0
        self.reaction = False
        self.readied = ""
        self.dodges = 0
        self.parries = 0
        self.blocks = 0
        self.stance = ""
        self.guarding = NOBODY
        self.wavering = False

    def vigor(self) -> int:
        return self.boxes - count_of(self.wounds)

    def full_vigor(self) -> int:
        return self.boxes

    def is_down(self) -> bool:
        return len(self.out) > 0

    def is_dead(self) -> bool:
        return self.out == DEAD or self.out == DESTROYED

    def is_standing(self) -> bool:
        return len(self.out) == 0 and len(self.left) == 0

    def carries(self, effect: Effect) -> bool:
        """Where it stood, and who held or helped it, belong to the one fight."""
        return not (effect.name in OF_THE_MOMENT or effect.name.startswith("position_"))

    def is_injured(self) -> bool:
        return self.leg_injuries > 0 or self.arm_injuries > 0

    def is_unseen(self) -> bool:
        return self.hidden or self.has(UNSEEN)

    def has_used_up(self, gear: Gear) -> bool:
        return gear.uses > 0 and len([use for use in self.spent if use == gear.id]) >= gear.uses

    def present_stance(self) -> Stance | None:
        if len(self.stance):
            for stance in self.stances:
                if stance.id == self.stance:
                    return stance
        return None


def _number_repeats(options: list[Option]) -> None:
    taken = {SHIELD.id, PACKED.id}
    for option in options:
        stem = option.id
        number = 1
        while option.id in taken:
            number += 1
            option.id = f"{stem}_{number}"
        taken.add(option.id)
