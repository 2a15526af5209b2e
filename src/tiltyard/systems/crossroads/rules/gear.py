"""Weapons, spells, items, stances, paths and poisons, as the rules use them."""

import re
from typing import Any, Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import ADJACENT, BAND_NAMES, VERY_FAR, InputError, Option, option_id
from tiltyard.systems.crossroads.rules.questions import POWER, PRECISION, PROWESS, SKILL, SPEED, STRENGTH
from tiltyard.systems.crossroads.rules.terms import NO_BOXES, ONE_MINOR, STATISTICS, WOUND_NAMES, Boxes, plus

_WOUNDS: Final = re.compile(r"(\d{1,3})?\s*(minor|major|mortal)s?(?:\s+wounds?)?")


def read_damage(text: str) -> Boxes:
    damage = NO_BOXES
    if text.strip().casefold() in ("", "none", "0"):
        return damage
    for part in re.split(r"[+,&]|\band\b", text.casefold()):
        found = _WOUNDS.fullmatch(part.strip())
        if found is None:
            advice = "Count minor, major and mortal wounds: 2 minor + 1 major."
            raise InputError(f"Cannot read the damage '{text}'. {advice}")
        damage = plus(damage, WOUND_NAMES.index(found[2].capitalize()), int(found[1] or 1))
    return damage


class Poison(Option):
    def __init__(self, sheet: Any) -> None:
        super().__init__(option_id(sheet.name), sheet.name)
        self.damage = read_damage(sheet.damage)
        self.non_lethal: bool = sheet.non_lethal
        self.disadvantage: int = sheet.disadvantage
        self.lowers: list[int] = [STATISTICS.index(name) for name in sheet.lowers]
        self.inflicts: list[str] = list(sheet.inflicts)


@mypyc_attr(allow_interpreted_subclasses=True)
class Gear(Option):
    """A weapon, a spell or an item. As it is made, it is a pair of fists."""

    def __init__(self, name: str) -> None:
        super().__init__(option_id(name), name)
        self.is_spell = False
        self.is_item = False
        self.is_held = False
        self.hostile = True
        self.self_only = False
        self.range = ADJACENT
        self.melee = False
        self.damage = ONE_MINOR
        self.damage_type = ""
        self.non_lethal = True
        self.reloads = False
        self.uses = 0
        self.inflicts: list[str] = []
        self.turns = 0
        self.lasting = False
        self.poison: Poison | None = None
        self.removes: list[str] = []
        self.heals = 0
        self.healing_kit = False
        self.repairs = 0
        self.temporary = NO_BOXES
        self.wakes = False
        self.allow([STRENGTH, SPEED, SKILL])

    def is_ranged(self) -> bool:
        return self.range != ADJACENT and not self.melee

    def reach(self) -> int:
        """C52: a ranged weapon works past its range, and a melee weapon does not."""
        return VERY_FAR if self.is_ranged() else self.range

    def allow(self, styles: list[Option]) -> None:
        """`best_first` has the styles once for each, with that one in front."""
        self.styles = styles
        self.best_first = [[first, *[style for style in styles if style is not first]] for first in styles]

    def read_harm(self, sheet: Any) -> None:
        self.range = BAND_NAMES.index(sheet.range)
        self.damage = read_damage(sheet.damage)
        self.damage_type = sheet.damage_type.casefold()
        self.non_lethal = sheet.non_lethal
        self.inflicts = list(sheet.inflicts)
        self.turns = sheet.turns
        self.lasting = sheet.lasting
        self.poison = None if sheet.poison is None else Poison(sheet.poison)
        if self.is_ranged():
            self.allow([PRECISION, PROWESS])


def weapon_from(sheet: Any) -> Gear:
    weapon = Gear(sheet.name)
    weapon.melee = sheet.melee
    weapon.read_harm(sheet)
    weapon.is_held = not sheet.natural
    weapon.reloads = sheet.reload
    if sheet.power and weapon.is_ranged():
        weapon.allow([PRECISION, PROWESS, POWER])
    return weapon


def power_from(sheet: Any, is_spell: bool) -> Gear:
    power = Gear(sheet.name)
    power.read_harm(sheet)
    power.is_spell = is_spell
    power.is_item = not is_spell
    power.hostile = sheet.target == "enemy"
    power.self_only = sheet.target == "self"
    power.uses = sheet.uses
    power.removes = list(sheet.removes)
    power.heals = sheet.heals
    power.healing_kit = sheet.healing_kit
    power.repairs = sheet.repairs
    power.temporary = tuple(sheet.temporary)
    power.wakes = sheet.wakes
    if sheet.statistic is not None:
        power.allow([Option(sheet.statistic, number=STATISTICS.index(sheet.statistic))])
    return power


UNARMED: Final = Gear("Bare hands")


class Stance(Option):
    def __init__(self, sheet: Any) -> None:
        super().__init__(option_id(sheet.name), sheet.name)
        self.attack: int = sheet.attack
        self.avoidance: int = sheet.avoidance
        self.damage = read_damage(sheet.damage)


class Path:
    def __init__(self, sheet: Any) -> None:
        self.name: str = sheet.name
        self.when: str = sheet.when
        self.momentum: int = sheet.momentum
        self.inflicts: list[str] = list(sheet.inflicts)
        self.damage = read_damage(sheet.damage)
