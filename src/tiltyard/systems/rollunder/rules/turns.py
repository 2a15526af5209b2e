"""Order, and a turn's movement and attack stages (R1 to R5)."""

from typing import Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import ACTION, ATTACK, DESTINATION, END, MOVE, NOWHERE, TARGET, Gait, Option, Table, pool
from tiltyard.systems.rollunder.rules.attack import AttackRules
from tiltyard.systems.rollunder.rules.fighter import Combatant, Grip
from tiltyard.systems.rollunder.rules.questions import AMBUSHER, CRIPPLED_LEG, ORDER_ROLL, WEAPON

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
        fighter.may_move = fighter.may_attack = True
        fighter.has_moved = False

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
        """R3."""
        if not fighter.may_move:
            table.bar(MOVE, "its move is spent")
        if self.can_attack(table, fighter):
            return _ATTACK_MOVE_END if fighter.may_move else _ATTACK_END
        return _MOVE_END if fighter.may_move else _ONLY_END

    def can_attack(self, table: Table, fighter: Combatant) -> bool:
        """With no weapon or no enemy an attack is not even barred, as there is nothing to force."""
        if not len(fighter.weapons):
            return False
        if fighter.may_attack and self.has_target(fighter, fighter.longest_range):
            return True
        if table.live and self.enemies(fighter):
            table.bar(ATTACK, "no enemy is in range" if fighter.may_attack else "it has attacked this turn")
        return False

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

    def grips(self, table: Table, fighter: Combatant, target: Combatant) -> list[Grip]:
        """R4, R5: what can attack this target. If the GM forced one beyond every range, all count."""
        grips = fighter.grips
        if fighter.has_moved and not fighter.mobile and grips is not fighter.single_grips:
            table.bar(fighter.together, "it has moved, and so picks one weapon")
            grips = fighter.single_grips
        if self.map is None or len(grips) == 1 or not self.in_range(fighter, target, fighter.longest_range):
            return grips
        reaching: list[Grip] = []
        for grip in grips:
            if self.in_range(fighter, target, grip.range):
                reaching.append(grip)
            else:
                table.bar(grip, "the target is out of its range")
        return reaching

    def attack_stage(self, table: Table, fighter: Combatant) -> None:
        """R4, R5. Each weapon picks its own target."""
        fighter.may_attack = False
        # With nobody in range, the GM has forced this attack.
        targets = self.targets(table, fighter, fighter.longest_range) or self.enemies(fighter)
        target = table.pick(fighter, TARGET, targets)
        weapons = table.choose(fighter, WEAPON, self.grips(table, fighter, target), target).weapons
        self.strike(table, fighter, target, weapons[0])
        for number in range(1, len(weapons)):
            table.merge("R4")
            if not self.has_target(fighter, weapons[number].range):
                return
            target = table.pick(fighter, TARGET, self.targets(table, fighter, weapons[number].range))
            fighter.may_move = fighter.may_move and fighter.mobile
            self.strike(table, fighter, target, weapons[number])

    def attack(self, table: Table, attacker: Combatant, target: Combatant) -> None:
        if not len(attacker.weapons):
            return
        for weapon in table.choose(attacker, WEAPON, self.grips(table, attacker, target), target).weapons:
            if target.is_standing():
                self.strike(table, attacker, target, weapon)
                table.merge("R4")
