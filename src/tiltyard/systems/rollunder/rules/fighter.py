"""A fighter and its weapons, as the rules use them."""

from dataclasses import dataclass
from typing import Any, Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import Dice, HitPointFighter, Option, each_turn, option_id, parse

CRIPPLED_ARM: Final = "crippled_arm"
CRIPPLED_LEG: Final = "crippled_leg"


@mypyc_attr(allow_interpreted_subclasses=True)
class Weapon:
    """A weapon or a spell. `number` is its place on the sheet. One that `pairs` can attack beside another."""

    def __init__(self, sheet: Any, number: int, statistic: int) -> None:
        self.sheet: Any = sheet
        self.name: str = sheet.name
        self.number = number
        self.damage: Dice = parse(sheet.damage)
        self.statistic = statistic
        self.piercing: bool = sheet.piercing
        self.magical: bool = sheet.magical
        self.range: int = sheet.range
        is_spell = self.magical and option_id(sheet.stat) not in ("strength", "dexterity")
        self.pairs: bool = sheet.weight != "heavy" and not is_spell


@mypyc_attr(allow_interpreted_subclasses=True)
class Grip(Option):
    """What one attack stage attacks with: one weapon, or all that are held together."""

    def __init__(self, id: str, weapons: list[Weapon]) -> None:
        super().__init__(id, " and ".join([weapon.name for weapon in weapons]))
        self.weapons = weapons
        self.range = max([weapon.range for weapon in weapons], default=0)


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(init=False, repr=False, eq=False)
class Combatant(HitPointFighter):
    may_move: bool = each_turn(False)
    may_attack: bool = each_turn(False)
    has_moved: bool = each_turn(False)

    def read(self, sheet: Any) -> None:
        super().read(sheet)
        self.strength: int = sheet.strength
        self.dexterity: int = sheet.dexterity
        self.armor: int = sheet.armor
        self.heavy_armor: bool = sheet.heavy_armor
        self.shield: int = sheet.shield
        self.magic_resistance: int = sheet.magic_resistance
        self.speed: int = sheet.speed
        self.mobile: bool = sheet.mobile
        statistics = sheet.statistics()
        self.weapons: list[Weapon] = [
            Weapon(weapon, number, statistics[option_id(weapon.stat)])
            for number, weapon in enumerate(sheet.weapons)
        ]
        pairing = [weapon for weapon in self.weapons if weapon.pairs]
        self.together: Grip = Grip("all", pairing[: sheet.hands])
        self.beside_shield: Grip = Grip("all", pairing[: sheet.hands - 1])
        self.grips: list[Grip] = _single_grips(self.weapons)
        if len(self.together.weapons) > 1:
            # The first option is the usual attack, so the sheet's order decides what leads.
            ahead = [grip for grip in self.grips if grip.weapons[0].number < pairing[0].number]
            self.grips.insert(len(ahead), self.together)
        self.longest_range: int = max([weapon.range for weapon in self.weapons], default=0)


def _single_grips(weapons: list[Weapon]) -> list[Grip]:
    """One for each weapon, but one only for a matched pair."""
    grips: dict[str, Grip] = {}
    for weapon in weapons:
        name = option_id(weapon.name)
        if name in grips and grips[name].weapons[0].sheet == weapon.sheet:
            continue
        while name in grips or name == "all":
            name = f"{name}_{weapon.number + 1}"
        grips[name] = Grip(name, [weapon])
    return list(grips.values())
