"""A fighter, as the rules use it."""

from dataclasses import dataclass
from typing import Any

from mypy_extensions import mypyc_attr

from tiltyard.kit import NOBODY, Effect, Fighter, Option, carried, each_fight, each_turn, option_id
from tiltyard.systems.crossroads.rules import conditions, terms
from tiltyard.systems.crossroads.rules.gear import UNARMED, Gear, Path, Stance, power_from, weapon_from
from tiltyard.systems.crossroads.rules.questions import NO_STANCE, PACKED, SHIELD, TRIGGER
from tiltyard.systems.crossroads.rules.terms import NO_BOXES, Boxes, count_of, plus


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(init=False, repr=False, eq=False)
class Character(Fighter):
    wounds: Boxes = carried(NO_BOXES)
    armor_marked: Boxes = carried(NO_BOXES)
    non_lethal: Boxes = carried(NO_BOXES)  # those of its wounds that wear off
    temporary: Boxes = carried(NO_BOXES)  # a potion's boxes that are still free
    eased: tuple[str, ...] = carried(())  # each wound or injury that magic has lightened
    leg_injuries: int = carried(0)
    arm_injuries: int = carried(0)
    out: str = carried("")  # how it is Out of Action
    woken: bool = carried(False)  # only a potion keeps it up
    treated: bool = carried(False)  # a kit has helped it today
    poison: str = carried("")
    fate: int = carried(lambda self: self.most_fate)
    spent: tuple[str, ...] = carried(())  # an entry for each use of a spell or an item
    damaged: tuple[str, ...] = carried(())
    broken: tuple[str, ...] = carried(())
    momentum: int = each_fight(lambda self: self.first_momentum)
    actions: int = each_turn(0)
    owed: int = each_fight(0)  # Actions of its next turn that Reactions took
    reaction: bool = each_fight(False)  # it has earned one
    readied: str = each_fight("")
    dodges: int = each_fight(0)
    parries: int = each_fight(0)
    blocks: int = each_fight(0)
    stance: str = each_fight("")
    unloaded: tuple[str, ...] = each_fight(())
    guarding: int = each_fight(NOBODY)  # the place that it stands in front of
    obstructs: int = each_fight(NOBODY)  # the ally whom it keeps from that place, if it was Repositioned
    wavering: bool = each_fight(False)  # its team's morale is breaking
    left: str = each_fight("")  # how it left the fight
    in_bed: bool = each_fight(False)

    def read(self, sheet: Any) -> None:
        self.statistics: list[int] = [getattr(sheet, name) for name in terms.STATISTICS]
        self.health: Boxes = tuple(sheet.health)
        self.armor: Boxes = tuple(sheet.armor) if any(sheet.armor) else NO_BOXES
        self.boxes: int = count_of(self.health)
        self.all_boxes: int = self.boxes + count_of(self.armor)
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
        _tell_apart([UNARMED, *self.gear])
        _tell_apart(self.stance_options)
        self.held: list[Gear] = [weapon for weapon in self.weapons if weapon.is_held]
        self.aids: list[Gear] = [gear for gear in self.gear if not gear.hostile]
        attacks = [gear for gear in self.gear if gear.hostile]
        self.attacks: list[Gear] = attacks if self.weapons else [*attacks, UNARMED]
        self.can_shoot: bool = any(gear.is_ranged() for gear in attacks)
        self.has_reach: bool = any(weapon.melee for weapon in self.weapons)
        self.as_place: Option = Option(option_id(self.name), self.name, self)
        self._borne: conditions.Borne = conditions.NOTHING_BORNE

    def stand_down(self) -> None:
        """Forget all that matters only to someone who is fighting."""
        self.owed = self.dodges = self.parries = self.blocks = 0
        self.reaction = self.wavering = False
        self.readied = self.stance = ""
        self.step_aside()

    def step_aside(self) -> None:
        self.guarding = self.obstructs = NOBODY

    def vigor(self) -> int:
        return self.boxes - count_of(self.wounds)

    def full_vigor(self) -> int:
        return self.boxes

    def is_down(self) -> bool:
        return self.out != ""

    def is_dead(self) -> bool:
        return self.out in (terms.DEAD, terms.DESTROYED)

    def is_standing(self) -> bool:
        return self.out == "" and self.left == ""

    def carries(self, effect: Effect) -> bool:
        """Where it stood, and who held or helped it, belong to the one fight."""
        return conditions.named(effect.name).ends_with == conditions.NEITHER

    def is_injured(self) -> bool:
        return self.leg_injuries > 0 or self.arm_injuries > 0

    def is_unseen(self) -> bool:
        return self.hidden or self.has(conditions.UNSEEN)

    def is_ready_for(self, action: Option) -> bool:
        return self.readied != "" and any(
            it.id == self.readied and action in it.thing for it in TRIGGER.options
        )

    def has_used_up(self, gear: Gear) -> bool:
        return 0 < gear.uses <= len(self.spent) and sum(it == gear.id for it in self.spent) >= gear.uses

    def use_up(self, gear: Gear) -> None:
        """Count one use of it, hit or miss."""
        if gear.uses > 0:
            self.spent = tuple(sorted([*self.spent, gear.id]))
        if gear.reloads and gear.id not in self.unloaded:
            self.unloaded = tuple(sorted([*self.unloaded, gear.id]))

    def unmark(self, kind: int) -> bool:
        """Clear a health box, a lethal one first. Returns whether it was non-lethal."""
        self.wounds = plus(self.wounds, kind, -1)
        was_non_lethal = self.non_lethal[kind] > self.wounds[kind]
        if was_non_lethal:
            self.non_lethal = plus(self.non_lethal, kind, -1)
        return was_non_lethal

    def present_stance(self) -> Stance | None:
        return next((stance for stance in self.stances if stance.id == self.stance), None)


def boxes_left(fighter: Character) -> int:
    """All that can still take a wound: health, armor and a potion's boxes."""
    marked = count_of(fighter.wounds) + count_of(fighter.armor_marked)
    return fighter.all_boxes - marked + count_of(fighter.temporary)


# Who causes something, if anyone does.
Source = Character | None


def _tell_apart(options: list[Option]) -> None:
    """Give each a number and an id of its own."""
    taken = {SHIELD.id, PACKED.id}
    for place, option in enumerate(options):
        option.number = place
        stem = option.id
        number = 1
        while option.id in taken:
            number += 1
            option.id = f"{stem}_{number}"
        taken.add(option.id)
