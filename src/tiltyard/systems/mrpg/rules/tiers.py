"""The tiers of a hit, and a hit's arithmetic in words."""

from typing import Final

from tiltyard.kit import Fighter, Table

GLANCING: Final = 0
STRIKE: Final = 1
FULL_HIT: Final = 2
CRITICAL_HIT: Final = 3
VORPAL: Final = 4
TIERS: Final = ("glancing", "strike", "full_hit", "critical", "vorpal")
_WORDS: Final = (
    ("M11", "a Glancing Blow"),
    ("M12", "a Strike"),
    ("M13", "a Full Hit"),
    ("M14", "a Critical"),
    ("M7", "a Vorpal hit, for massive damage"),
)


def arithmetic(base: int, quality: int, plus: int, extra: int, times: int, facets: int, again: int) -> str:
    """Such as "(6 base + 3 plus) × 2". What adds 0 or multiplies by 1 is left out."""
    words = f"{base} base{_added(quality, 'quality')}{_added(plus, 'plus')}{_added(extra, 'extra')}"
    is_sum = bool(quality or plus or extra)
    words = _multiplied(words, times, is_sum) + _added(facets, "facets")
    return _multiplied(words, again, bool(facets) or (is_sum and times == 1))


def tell_tier(table: Table, attacker: Fighter, tier: int, worked: str, damage: int) -> None:
    worked += " damage" if worked == f"{damage} base" else f" = {damage} damage"
    rule, name = _WORDS[tier]
    table.tell(rule, "{attacker} lands {tier}[attacker:: {worked}]", attacker, name, worked)


def _added(amount: int, name: str) -> str:
    return f" {'+' if amount > 0 else '-'} {abs(amount)} {name}" if amount else ""


def _multiplied(worked: str, times: int, is_sum: bool) -> str:
    if times == 1:
        return worked
    return f"({worked}) × {times}" if is_sum else f"{worked} × {times}"
