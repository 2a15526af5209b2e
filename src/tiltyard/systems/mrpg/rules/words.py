"""Words for the log and the prompts: the arithmetic of a hit, and what an ability does."""

from typing import Final

from tiltyard.kit import LASTING, Fighter, Table
from tiltyard.systems.mrpg.rules.fighter import Ability

_TIERS: Final = (
    ("M11", "a Glancing Blow"),
    ("M12", "a Strike"),
    ("M13", "a Full Hit"),
    ("M14", "a Critical"),
    ("M7", "a Vorpal hit, for massive damage"),
)


def tell_tier(
    table: Table,
    attacker: Fighter,
    tier: int,
    terms: list[int],
    times: int,
    facets: int,
    again: int,
    damage: int,
) -> None:
    """`terms` are the weapon's base, quality, plus and extra, each 0 where the tier leaves it out."""
    base, quality, plus, extra = terms
    worked = f"{base} base{_added(quality, 'quality')}{_added(plus, 'plus')}{_added(extra, 'extra')}"
    if times > 1:
        worked = _multiplied(worked, times, bool(quality or plus or extra))
    worked += _added(facets, "facets")
    if again > 1:
        worked = _multiplied(worked, again, bool(facets or (times == 1 and (quality or plus or extra))))
    worked = f"{base} base damage" if worked == f"{base} base" else f"{worked} = {damage} damage"
    rule, name = _TIERS[tier]
    table.tell(rule, "{attacker} lands {tier}[attacker:: {worked}]", attacker, name, worked)


def summary(ability: Ability) -> str:
    parts = [
        "free" if ability.free else "",
        "" if ability.weapon is None else f"base {ability.weapon.base}",
        f"{ability.attacks} attacks" if ability.attacks > 1 else "",
        "no roll" if ability.waives_roll else "resistible" if ability.resistible else "",
        "" if ability.bonus_damage is None else f"+{ability.bonus_damage.text} damage",
        "" if ability.healing is None else f"heals {ability.healing.text}",
        ability.effect.replace("_", " ")
        + ("" if ability.duration == LASTING else f" for {ability.duration}"),
        "" if ability.stars is None else f"{ability.stars}-star",
    ]
    return ", ".join([part for part in parts if part])


def _added(amount: int, name: str) -> str:
    return f" {'+' if amount > 0 else '-'} {abs(amount)} {name}" if amount else ""


def _multiplied(worked: str, times: int, is_sum: bool) -> str:
    return f"({worked}) × {times}" if is_sum else f"{worked} × {times}"
