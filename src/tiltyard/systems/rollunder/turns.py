"""Order, and a turn's movement and attack stages (R1 to R5)."""

from typing import Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import ACTION, ATTACK, DESTINATION, END, MOVE, NOWHERE, TARGET, Gait, Option, Table, pool
from tiltyard.systems.rollunder.asks import AMBUSHER, CRIPPLED_LEG, ORDER_ROLL, WEAPON
from tiltyard.systems.rollunder.attack import AttackRules
from tiltyard.systems.rollunder.fighter import Combatant, Grip

WALKING: Final = Gait(water=2)
_ATTACK_MOVE_END: Final = [ATTACK, MOVE, END]
_ATTACK_END: Final = [ATTACK, END]
_MOVE_END: Final = [MOVE, END]
_ONLY_END: Final = [END]


@mypyc_attr(allow_interpreted_subclasses=True)
class TurnRules(AttackRules):
    def set_order(self, table: Table) -> None:
        """R1."""
        ambush: str | None = self.setting.ambush
        if ambush is None or self.order:
            super().set_order(table)
            return
        present = [fighter for fighter in self.fighters if fighter.present]
        waiting = [fighter for fighter in present if self.teams[fighter.team] == ambush]
        others = [fighter for fighter in present if fighter not in waiting]
        table.tell("R1", "An ambush: {team} act first", ambush)
        ambushers: list[Combatant] = []
        while waiting:
            ambusher = table.pick(waiting[0], AMBUSHER, waiting)
            ambusher.initiative = 0  # above any roll's score
            waiting.remove(ambusher)
            ambushers.append(ambusher)
        self.order = tuple([fighter.index for fighter in ambushers + self.rank(table, others)])

    def initiative(self, table: Table, fighter: Combatant) -> int:
        """R2."""
        return -table.total(fighter, ORDER_ROLL, pool(3, 6))

    def break_tie(self, table: Table, tied: list[Combatant]) -> list[Combatant]:
        """R2."""
        return table.roll_off(tied, ORDER_ROLL, pool(3, 6))

    def refresh(self, fighter: Combatant) -> None:
        fighter.may_move = True
        fighter.may_attack = True

    def finish_turn(self, table: Table, fighter: Combatant) -> None:
        fighter.may_move = fighter.may_attack = fighter.has_moved = False

    def has_actions_left(self, fighter: Combatant) -> bool:
        # With no map, a move after the attack would change nothing.
        return fighter.may_attack or (fighter.may_move and self.map is not None)

    def act(self, table: Table, fighter: Combatant) -> None:
        """R3."""
        action = table.choose(fighter, ACTION, self.actions(table, fighter))
        if action is ATTACK:
            self.attack_stage(table, fighter)
        elif action is MOVE:
            self.move(table, fighter)
        else:
            self.end_turn(table, fighter)

    def actions(self, table: Table, fighter: Combatant) -> list[Option]:
        may_attack = fighter.may_attack and self.has_target(fighter, fighter.longest_range)
        if not may_attack and fighter.weapons:
            table.bar(ATTACK, "no enemy is in range" if fighter.may_attack else "it has attacked this turn")
        if fighter.may_move:
            return _ATTACK_MOVE_END if may_attack and fighter.longest_range else _MOVE_END
        table.bar(MOVE, "its move is spent")
        return _ATTACK_END if may_attack and fighter.longest_range else _ONLY_END

    def speed(self, fighter: Combatant) -> int:
        """R9."""
        return fighter.speed // 2 if fighter.has(CRIPPLED_LEG) else fighter.speed

    def move(self, table: Table, fighter: Combatant) -> None:
        """R3."""
        fighter.may_move = False
        hexes = self.map
        if hexes is None or fighter.at == NOWHERE:
            fighter.has_moved = True
            table.tell("R3", "{fighter} moves", fighter)
            return
        cell = table.place(fighter, DESTINATION, self.reach(fighter, WALKING, self.speed(fighter)))
        if cell != fighter.at:
            fighter.at = cell
            fighter.has_moved = True
            if table.live:
                table.tell("R3", "{fighter} moves to {hex}", fighter, hexes.name(cell))

    def grips(self, table: Table, fighter: Combatant) -> list[Grip]:
        """R4, R5."""
        if fighter.has_moved and not fighter.mobile and fighter.grips is not fighter.single_grips:
            table.bar(fighter.grips[0], "it has moved, and so picks one weapon")
            return fighter.single_grips
        return fighter.grips

    def attack_stage(self, table: Table, fighter: Combatant) -> None:
        """R4, R5."""
        fighter.may_attack = False
        targets = self.targets(table, fighter, fighter.longest_range)
        target = table.pick(fighter, TARGET, targets)
        grips = self.grips(table, fighter)
        if self.map is not None:
            grips = [grip for grip in grips if self.in_range(fighter, target, grip.range)] or grips
        grip = table.choose(fighter, WEAPON, grips, target)
        for number in range(len(grip.weapons)):
            weapon = grip.weapons[number]
            if number > 0:
                table.merge("R4", target.index)
                if not self.has_target(fighter, weapon.range):
                    return
                target = table.pick(fighter, TARGET, self.targets(table, fighter, weapon.range))
                fighter.may_move = fighter.may_move and fighter.mobile
            self.strike(table, fighter, target, weapon)

    def attack(self, table: Table, attacker: Combatant, target: Combatant) -> None:
        for weapon in table.choose(attacker, WEAPON, self.grips(table, attacker), target).weapons:
            if target.is_standing():
                self.strike(table, attacker, target, weapon)
                table.merge("R4")
