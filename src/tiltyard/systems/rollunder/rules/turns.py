"""Order, a turn's movement and attack stages, and going down (R1 to R5, R20)."""

from typing import Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import (
    ACTION,
    ATTACK,
    DESTINATION,
    END,
    MOVE,
    NOWHERE,
    TARGET,
    Fighter,
    Gait,
    Option,
    Question,
    Roll,
    Table,
    pool,
)
from tiltyard.systems.rollunder.rules.attack import AttackRules
from tiltyard.systems.rollunder.rules.fighter import CRIPPLED_LEG, Combatant, Grip, Weapon

ORDER_ROLL: Final = Roll("initiative", "for order", "R2", under=True)
AMBUSHER: Final = Question("ambusher", "Who goes next", "R1")
STAGE: Final = Question(ACTION.key, ACTION.title, "R3", [ATTACK, MOVE, END])
WEAPON: Final = Question("weapon", "Attack with", "R4", usual=True)
WALKING: Final = Gait(water=2)


@mypyc_attr(allow_interpreted_subclasses=True)
class TurnRules(AttackRules):
    def set_order(self, table: Table) -> None:
        """R1: a team in ambush goes first, in the order that it chooses. The rest roll for order."""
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
        """R2: each rolls 3d6, and the lowest leads."""
        return -table.total(fighter, ORDER_ROLL, pool(3, 6))

    def break_tie(self, table: Table, tied: list[Combatant]) -> list[Combatant]:
        """R2: ties roll again."""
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
        """R3: a turn has a movement stage and an attack stage, in either order."""
        action = table.choose(fighter, ACTION, self.actions(table, fighter))
        if action is ATTACK:
            self.attack_stage(table, fighter)
        elif action is MOVE:
            self.move(table, fighter)
        else:
            self.end_turn(table, fighter)

    def actions(self, table: Table, fighter: Combatant) -> list[Option]:
        """R3: the stages that are left, or an end to the turn."""
        if not fighter.may_move:
            table.bar(MOVE, "its move is spent")
        if self.can_attack(table, fighter):
            return STAGE.options if fighter.may_move else [ATTACK, END]
        return [MOVE, END] if fighter.may_move else [END]

    def can_attack(self, table: Table, fighter: Combatant) -> bool:
        """With no weapon or no enemy an attack is not even barred, as there is nothing to force."""
        if not fighter.weapons:
            return False
        if fighter.may_attack and self.has_target(fighter, fighter.longest_range):
            return True
        if table.live and self.enemies(fighter):
            table.bar(ATTACK, "no enemy is in range" if fighter.may_attack else "it has attacked this turn")
        return False

    def speed(self, fighter: Combatant) -> int:
        """R9: a crippled leg halves speed, rounded down."""
        return fighter.speed // 2 if fighter.has(CRIPPLED_LEG) else fighter.speed

    def move_points(self, fighter: Combatant) -> int:
        return self.speed(fighter)

    def attack_range(self, fighter: Combatant) -> int:
        return fighter.longest_range

    def move(self, table: Table, fighter: Combatant) -> None:
        """R3: a hex costs 1 speed, and water 2. With no map a fighter only counts as having moved."""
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

    def held_together(self, fighter: Combatant) -> Grip:
        """R4: the first light or medium weapons listed, one for each free hand. A shield takes a hand."""
        return fighter.beside_shield if fighter.shield and self.shield_takes_hand else fighter.together

    def grips(self, table: Table, fighter: Combatant, target: Combatant) -> list[Grip]:
        """R4, R5: any one weapon that reaches the target, or all those held together."""
        if len(fighter.grips) == 1:
            return fighter.grips
        grips: list[Grip] = []
        for listed in fighter.grips:
            is_together = listed is fighter.together
            grip = self.held_together(fighter) if is_together else listed
            if is_together and (reason := self.why_not_together(fighter, target, grip.weapons)):
                table.bar(listed, reason)
            elif not self.reaches(fighter, target, grip.range):
                table.bar(grip, "the target is out of its range")
            else:
                grips.append(grip)
        return grips

    def why_not_together(self, fighter: Combatant, target: Combatant, held: list[Weapon]) -> str:
        """R4, R5: one who has moved picks one weapon, unless mobile. Each weapon keeps its own range."""
        if len(held) < 2:
            return "its shield takes a hand"
        if fighter.has_moved and not fighter.mobile:
            return "it has moved, and so picks one weapon"
        idle = [it for it in held if not self.reaches(fighter, target, it.range)]
        idle = [it for it in idle if not self.has_target(fighter, it.range)]
        return "" if len(held) - len(idle) > 1 else "too few of them reach an enemy"

    def reaches(self, fighter: Combatant, target: Combatant, hexes: int) -> bool:
        """Against a target that the GM forced beyond every range, any weapon counts as reaching."""
        if self.in_range(fighter, target, hexes):
            return True
        return not self.in_range(fighter, target, fighter.longest_range)

    def attack_stage(self, table: Table, fighter: Combatant) -> None:
        """R4, R5: once a turn, attack an enemy in range."""
        fighter.may_attack = False
        # With nobody in range, the GM has forced this attack.
        targets = self.targets(table, fighter, fighter.longest_range) or self.enemies(fighter)
        self.attack(table, fighter, table.pick(fighter, TARGET, targets))

    def attack(self, table: Table, attacker: Combatant, target: Combatant) -> None:
        """R4, R5: strike once with each weapon used, starting with the first that reaches the target.
        Each of the others picks a target in its own range, and forfeits the move unless mobile."""
        if not attacker.weapons:
            return
        weapons = table.choose(attacker, WEAPON, self.grips(table, attacker, target), target).weapons
        first = weapons[0]
        if len(weapons) > 1:
            first = next((it for it in weapons if self.reaches(attacker, target, it.range)), first)
        self.strike(table, attacker, target, first)
        for weapon in weapons:
            if weapon is first:
                continue
            table.merge("R4")
            if self.has_target(attacker, weapon.range):
                target = table.pick(attacker, TARGET, self.targets(table, attacker, weapon.range))
            elif not (target.hidden and target.is_standing()):  # the GM may have named a hidden one
                continue
            attacker.may_move = attacker.may_move and attacker.mobile
            self.strike(table, attacker, target, weapon)

    def fall(self, table: Table, source: Fighter | None, target: Combatant) -> None:
        """R20: at 0 hit points a fighter is down."""
        table.tell("R20", "{target} is down", target)
