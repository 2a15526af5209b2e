"""What an encounter says about its fighters and rulings."""

from functools import cache
from typing import Literal, Self

from pydantic import Field, model_validator

from tiltyard.kit import HitPointSheet, Record, Setting, option_id
from tiltyard.systems.mrpg.gear import (
    EffectSheet,
    StockedAbility,
    StockedEffect,
    StockedFacet,
    StockedWeapon,
)
from tiltyard.systems.mrpg.stock import EFFECTS


class CharacterSheet(HitPointSheet):
    attack: int = 0
    """Added to its attack rolls."""
    defense: int = 0
    """Added to its defense rolls."""
    dodge: int | None = None
    """Added to its dodge rolls. Left out, it is not proficient and never dodges."""
    resistance: int = 0
    """Added to its Resistance rolls."""
    stars: int = Field(default=1, ge=0)
    """Abilities with fewer stars fail on it."""
    vorpal_resistant: bool = False
    """A Vorpal hit deals massive damage instead of killing it."""
    sneak_damage: int = 0
    """Bonus damage on its sneak attacks."""
    weapons: list[StockedWeapon] = Field(default_factory=list, max_length=40)
    """It attacks with one at a time. At the table the first is the usual one."""
    facets: list[StockedFacet] = Field(default_factory=list, max_length=40)
    """Lasting traits, such as weapon_finesse."""
    abilities: list[StockedAbility] = Field(default_factory=list, max_length=40)
    """Abilities and spells."""

    @model_validator(mode="after")
    def _abilities_can_be_used(self) -> Self:
        seen: set[str] = set()
        for ability in self.abilities:
            if option_id(ability.name) in seen:
                raise ValueError(f"{self.name} has two abilities named '{ability.name}'. Rename one.")
            if ability.special_attack and not self.weapons:
                raise ValueError(f"{ability.name} is a special attack, so {self.name} needs a weapon.")
            seen.add(option_id(ability.name))
        return self


@cache
def _stock_effects() -> list[EffectSheet]:
    return [EffectSheet.model_validate(entry) for entry in EFFECTS]


class MRPGSetting(Setting):
    weapons: list[StockedWeapon] = Field(default_factory=list)
    """Weapons that fighters can take by name."""
    facets: list[StockedFacet] = Field(default_factory=list)
    """Facets that fighters can take by name."""
    abilities: list[StockedAbility] = Field(default_factory=list)
    """Abilities and spells that fighters can take by name."""
    effects: list[StockedEffect] = Field(default_factory=list)
    """Effects that abilities and the GM can put on fighters."""

    def all_effects(self) -> list[EffectSheet]:
        """The shipped effects, and the encounter's own in place of any of the same name."""
        return list({option_id(effect.name): effect for effect in _stock_effects() + self.effects}.values())


class Rulings(Record):
    ties: Literal["defender", "attacker"] = "defender"
    """Who wins when an attack and a Defense, Dodge or Resistance total the same."""
    vorpal_99: Literal["automatic", "must_hit"] = "automatic"
    """Whether a natural 99 is Vorpal at once, or must first get past Defense and Dodge."""
    massive_multiplier: int = Field(default=2, ge=1, examples=[1, 2, 3])
    """Massive damage is critical damage times this."""
    plus_on_strike: bool = False
    """A Strike also adds the weapon's plus."""
    initiative: Literal["rolled", "listed"] = "rolled"
    """Whether fighters roll for order, or act as the encounter lists them."""
