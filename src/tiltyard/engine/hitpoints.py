"""Hit points, for the games that have them."""

from dataclasses import dataclass
from typing import Any, TypeVar

from mypy_extensions import mypyc_attr

from tiltyard.engine.display import Command, Display, Meter
from tiltyard.engine.fighter import Fighter, Member
from tiltyard.engine.state import carried, declared
from tiltyard.engine.system import System
from tiltyard.engine.tables.table import Table
from tiltyard.errors import InputError


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(init=False, repr=False, eq=False)
class HitPointFighter(Fighter):
    """Its sheet has `hp`, the maximum. It is down at 0."""

    hp: int = carried(lambda self: self.max_hp)

    def __init__(self, index: int, member: Member) -> None:
        super().__init__(index, member)
        # These are asked several times in every step, so with no override they skip two calls.
        own: Any = type(self)
        base: Any = HitPointFighter
        self._goes_by_hp: bool = own.vigor is base.vigor and own.is_down is base.is_down

    def read(self, sheet: Any) -> None:
        self.max_hp: int = sheet.hp

    def vigor(self) -> int:
        return self.hp

    def full_vigor(self) -> int:
        return self.max_hp

    def is_down(self) -> bool:
        return self.hp <= 0 if self._goes_by_hp else super().is_down()

    def is_standing(self) -> bool:
        return self.hp > 0 if self._goes_by_hp else super().is_standing()


H = TypeVar("H", bound=HitPointFighter)


@mypyc_attr(allow_interpreted_subclasses=True)
class HitPointSystem(System[H]):
    def hurt(self, table: Table, source: Fighter | None, target: H, damage: int) -> None:
        """Take off hit points, down to 0."""
        lost = min(max(damage, 0), target.hp)
        target.hp -= lost
        table.harm(source, target, lost)
        if lost:
            table.tell("", "{target} is hurt[target:: {lost} lost, {hp} left]", target, lost, target.hp)
            if target.hp == 0:
                self.fall(table, source, target)

    def fall(self, table: Table, source: Fighter | None, target: H) -> None:
        """The target has just reached 0 hit points."""
        table.tell("", "{target} is down", target)

    def heal(self, table: Table, target: H, amount: int) -> None:
        """Restore hit points, up to the maximum."""
        gained = max(0, min(amount, target.max_hp - target.hp))
        target.hp += gained
        if gained:
            words = "{target} is healed[target:: {gained} gained, now {hp}]"
            table.tell("", words, target, gained, target.hp)
        else:
            table.tell("", "{target} gains no hit points", target)

    def revive(self, table: Table, target: H) -> None:
        if not target.is_down():
            raise InputError(f"{target.name} is not down.")
        target.hp = 1
        table.tell("", "{target} is back up[target: with 1 hit point]", target)

    def rest(self, table: Table, target: H) -> None:
        allowance = {name: getattr(target, name) for name in declared(type(target), "TURN_STATE")}
        target.reset()
        for name, value in allowance.items():
            setattr(target, name, value)
        target.effects = ()
        table.tell("", "{target} is fully rested", target)

    def damage_by_gm(self, table: Table, target: H, damage: int) -> None:
        self.hurt(table, None, target, damage)

    def reconcile(self, table: Table, fighter: H) -> None:
        if fighter.hp < 0:
            raise InputError("Hit points cannot be below 0.")

    def describe(self, fighter: H) -> list[Display]:
        return [Meter("HP", fighter.hp, fighter.max_hp), *super().describe(fighter)]

    def commands(self) -> list[Command]:
        return [
            Command("damage", "Take off hit points, past any armor", self.damage_by_gm, "number"),
            Command("heal", "Restore hit points", self.heal, "number"),
            Command("revive", "Veto a death: back up with 1 hit point", self.revive),
            Command("rest", "Rest until fully recovered", self.rest),
            *super().commands(),
        ]
