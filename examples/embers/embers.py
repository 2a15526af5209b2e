"""Embers: pools of exploding d6 that count successes, and wounds in place of hit points."""

from typing import Any

from pydantic import Field

from tiltyard import kit

STRIKE = kit.Roll("strike", "to strike", "E2")
GUARD = kit.Roll("guard", "to guard", "E2")
NERVE = kit.Roll("nerve", "nerve", "E5")
BURN = kit.Question("burn", "Embers to burn", "E4", usual=True)


class Sheet(kit.Sheet):
    strike: int = Field(ge=1, le=12)
    """Dice to attack with."""
    guard: int = Field(default=2, ge=0, le=12)
    """Dice to defend with."""
    boxes: int = Field(default=4, ge=1)
    """The wounds that put it down."""
    embers: int = Field(default=0, ge=0, le=6)
    """Extra dice for the whole fight."""


class Rulings(kit.Record):
    explode: bool = True
    """A 6 rolls another die."""
    wounds_hamper: bool = True
    """Every second wound costs a die."""


class Fighter(kit.Fighter):
    wounds: int = kit.carried(0)
    embers: int = kit.each_fight(lambda self: self.sheet.embers)

    def full_vigor(self) -> int:
        return int(self.sheet.boxes)

    def vigor(self) -> int:
        return self.full_vigor() - self.wounds


class Tactics(kit.Tactics):
    def number(self, ask: kit.Ask, fighter: Any, low: int, high: int) -> int:
        """Burn everything on a target that is nearly down, or when nearly down. Else burn one."""
        return high if min(ask.about.vigor(), fighter.vigor()) <= 2 else min(1, high)


class Embers(kit.System[Fighter]):
    game = kit.Game(
        id="embers",
        title="Embers",
        summary="Pools of exploding d6. Each 5 or 6 is a success.",
        sheet=Sheet,
        fighter=Fighter,
        rulings=Rulings,
        tactics=Tactics,
        harm="wounds",
        rules=[
            kit.Rule("E1", "written", "Each 5 or 6 is a success. A 6 adds a die.", ruling="explode"),
            kit.Rule("E2", "written", "A strike wounds once for each success beyond the guard's."),
            kit.Rule("E3", "written", "Every second wound costs a die of each pool.", ruling="wounds_hamper"),
            kit.Rule("E4", "written", "Before a strike, burn any of your embers for a die each."),
            kit.Rule(
                "E5", "written", "Everyone rolls their strike pool for nerve. The most successes act first."
            ),
        ],
        example=[
            {"name": "Warden", "team": "watch", "player": True, "strike": 5, "guard": 3, "embers": 3},
            {"name": "Cinder hound", "team": "pack", "count": 2, "strike": 4, "guard": 1, "boxes": 3},
        ],
    )

    def successes(self, table: kit.Table, who: Fighter, roll: kit.Roll, dice: int) -> int:
        """E1, E3. The last die of a pool is never lost."""
        lost = who.wounds // 2 if self.rulings.wounds_hamper else 0
        count = max(dice - lost, min(dice, 1))
        return table.total(who, roll, kit.parse(f"{count}d6{'!' if self.rulings.explode else ''}cs>=5"))

    def initiative(self, table: kit.Table, fighter: Fighter) -> int:
        """E5."""
        return self.successes(table, fighter, NERVE, fighter.sheet.strike)

    def attack(self, table: kit.Table, attacker: Fighter, target: Fighter) -> None:
        """E2, E4."""
        burned = table.number(attacker, BURN, 0, attacker.embers, target)
        attacker.embers -= burned
        table.tell("E2", "{attacker} strikes at {target}", attacker, target)
        if burned:
            table.tell("E4", "{attacker} burns embers: {burned}", attacker, burned)
        hits = self.successes(table, attacker, STRIKE, attacker.sheet.strike + burned)
        if hits and target.sheet.guard:
            hits -= self.successes(table, target, GUARD, target.sheet.guard)
        self.wound(table, target, hits, attacker)

    def wound(self, table: kit.Table, target: Fighter, wounds: int, source: Fighter | None = None) -> None:
        taken = max(0, min(wounds, target.vigor()))
        target.wounds += taken
        table.harm(source, target, taken)
        if not taken:
            table.tell("E2", "{target} is unhurt", target)
        elif target.is_down():
            table.tell("E2", "{target} is down", target)
        else:
            table.tell("E2", "{target} is wounded[target:, and marks {taken}]", target, taken)

    def mend(self, table: kit.Table, target: Fighter, wounds: int) -> None:
        target.wounds = max(0, target.wounds - wounds)
        table.tell("", "{target} is mended", target)

    def describe(self, fighter: Fighter) -> list[kit.Display]:
        shown: list[kit.Display] = [kit.Track("Wounds", fighter.wounds, fighter.sheet.boxes)]
        if fighter.sheet.embers:
            shown.append(kit.Meter("Embers", fighter.embers, fighter.sheet.embers))
        return shown + super().describe(fighter)

    def commands(self) -> list[kit.Command]:
        return [
            kit.Command("damage", "Mark wounds", self.wound, "number"),
            kit.Command("heal", "Clear wounds", self.mend, "number"),
            *super().commands(),
        ]
