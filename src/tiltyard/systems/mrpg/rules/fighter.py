"""A fighter, its weapons and its abilities, as the rules use them."""

from dataclasses import dataclass
from typing import Any, Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import (
    LASTING,
    Dialect,
    Dice,
    HitPointFighter,
    Option,
    each_fight,
    each_turn,
    option_id,
    parse,
)
from tiltyard.systems.mrpg.rules.tiers import CRITICAL_HIT, FULL_HIT, GLANCING, STRIKE, TIERS

DIALECT: Final = Dialect(percent_from_zero=True)  # M1
QUALITY: Final = {"poor": -1, "simple": 0, "fine": 3, "very_fine": 5}  # M10
# M8: by the face that matches, and at 0 for no match.
TIER_BY_FACE: Final = (GLANCING, GLANCING, GLANCING, GLANCING, STRIKE, FULL_HIT, CRITICAL_HIT)


@mypyc_attr(allow_interpreted_subclasses=True)
class Weapon(Option):
    """A weapon, or what a damaging spell attacks as. `number` is its place in its owner's `arms`."""

    def __init__(self, id: str, sheet: Any, number: int) -> None:
        super().__init__(id, sheet.name, number=number)
        self.base: int = sheet.base
        self.quality = QUALITY[sheet.quality]
        self.plus: int = sheet.plus
        self.extra: int = sheet.extra
        self.multiplier: int = sheet.multiplier


@mypyc_attr(allow_interpreted_subclasses=True)
class Ability(Option):
    """`number` is its place in its owner's `abilities`. A damaging spell has a `weapon` of its own."""

    def __init__(self, sheet: Any, number: int, weapon: Weapon | None) -> None:
        super().__init__(option_id(sheet.name), sheet.name, number=number)
        self.weapon = weapon
        self.is_attack: bool = sheet.is_attack()
        self.free: bool = sheet.free
        self.trigger: str = sheet.trigger or ""
        self.on_enemy: bool = sheet.aimed_at() == "enemy"
        self.on_ally: bool = sheet.aimed_at() == "ally"
        # A special attack that is also free can be used either way.
        self.stands_alone: bool = self.free or not self.is_attack
        self.stars: int | None = sheet.stars
        self.cooldown: int = sheet.cooldown
        self.attacks: int = sheet.attacks
        self.waives_roll: bool = sheet.waives_roll
        self.resistible: bool = sheet.resistible
        self.bonus_damage = _dice(sheet.bonus_damage)
        self.healing = _dice(sheet.healing)
        self.effect = option_id(sheet.effect or "")
        self.duration: int = sheet.duration or LASTING

    def summary(self) -> str:
        parts = [
            "free" if self.free else "",
            "" if self.weapon is None else f"base {self.weapon.base}",
            f"{self.attacks} attacks" if self.attacks > 1 else "",
            "no roll" if self.waives_roll else "resistible" if self.resistible else "",
            "" if self.bonus_damage is None else f"+{self.bonus_damage.text} damage",
            "" if self.healing is None else f"heals {self.healing.text}",
            self.effect.replace("_", " ") + ("" if self.duration == LASTING else f" for {self.duration}"),
            "" if self.stars is None else f"{self.stars}-star",
        ]
        return ", ".join([part for part in parts if part])


def _dice(text: str | None) -> Dice | None:
    return None if text is None else parse(text, DIALECT)


class Condition:
    """What an effect does to its bearer. `number` is its place among the encounter's effects."""

    def __init__(self, sheet: Any, number: int) -> None:
        self.number = number
        self.label: str = sheet.name
        self.attack: int = sheet.attack
        self.defense: int = sheet.defense
        self.dodge: int = sheet.dodge
        self.resistance: int = sheet.resistance
        self.bonus_damage: int = sheet.bonus_damage
        self.damage: int = sheet.damage
        self.loses_turn: bool = sheet.loses_turn


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(init=False, repr=False, eq=False)
class Character(HitPointFighter):
    """`cooldowns` pairs an ability's id with how many of this fighter's turns must still end."""

    may_act: bool = each_turn(False)
    cooldowns: tuple[tuple[str, int], ...] = each_fight(())

    def read(self, sheet: Any) -> None:
        super().read(sheet)
        self.attack: int = sheet.attack
        self.defense: int = sheet.defense
        self.can_dodge: bool = sheet.dodge is not None
        self.dodge: int = sheet.dodge or 0
        self.resistance: int = sheet.resistance
        self.stars: int = sheet.stars
        self.vorpal_resistant: bool = sheet.vorpal_resistant
        self.sneak_damage: int = sheet.sneak_damage
        self.tier_by_face: list[int] = list(TIER_BY_FACE)
        self.tier_damage: list[int] = [0] * len(TIERS)
        self.plus_on: list[bool] = [False] * len(TIERS)
        self.multiplier: int = 0
        for facet in sheet.facets:
            self.take_facet(facet)
        self.weapons: list[Weapon] = _weapons(sheet.weapons)
        self.arms: list[Weapon] = list(self.weapons)
        self.abilities: list[Ability] = []
        for ability in sheet.abilities:
            self.learn(ability)
        activated = [ability for ability in self.abilities if not ability.trigger]
        self.triggered: list[Ability] = [ability for ability in self.abilities if ability.trigger]
        self.attack_abilities: list[Ability] = [ability for ability in activated if ability.is_attack]
        self.other_abilities: list[Ability] = [ability for ability in activated if ability.stands_alone]

    def take_facet(self, facet: Any) -> None:
        """M16, M17: facets' bonuses add up, and of two that regrade one face the later holds."""
        self.attack += facet.attack
        self.defense += facet.defense
        self.dodge += facet.dodge
        self.resistance += facet.resistance
        self.multiplier += facet.multiplier
        for face, tier in facet.faces.items():
            self.tier_by_face[face] = TIERS.index(tier)
        if facet.no_match is not None:
            self.tier_by_face[0] = TIERS.index(facet.no_match)
        for tier, damage in facet.damage.items():
            self.tier_damage[TIERS.index(tier)] += damage
        for tier in facet.plus_on:
            self.plus_on[TIERS.index(tier)] = True

    def learn(self, sheet: Any) -> None:
        weapon: Weapon | None = None
        if sheet.base is not None:
            weapon = Weapon(option_id(sheet.name), sheet, len(self.arms))
            self.arms.append(weapon)
        self.abilities.append(Ability(sheet, len(self.abilities), weapon))

    def wait(self, ability: Ability) -> int:
        """How many of its turns must still end before the ability is ready."""
        for name, turns in self.cooldowns:
            if name == ability.id:
                return turns
        return 0


def _weapons(sheets: list[Any]) -> list[Weapon]:
    weapons: dict[str, Weapon] = {}
    for number, sheet in enumerate(sheets):
        name = option_id(sheet.name)
        while name in weapons:
            name = f"{name}_{number + 1}"
        weapons[name] = Weapon(name, sheet, number)
    return list(weapons.values())
