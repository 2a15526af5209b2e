"""How a sensible person plays: aim, block and dodge when the odds say so, and mind the objective."""

from math import inf
from typing import Any, Final, cast

from mypy_extensions import mypyc_attr

from tiltyard.kit import (
    ACTION,
    ATTACK,
    END,
    MOVE,
    RANDOM,
    Ask,
    Fighter,
    Option,
    Reach,
    holds_out,
    is_mark,
    make_for,
    rounds_left,
)
from tiltyard.systems.rollunder.rules.attack import AIM, ARM, DEFENSE, NO_AIM, Hit
from tiltyard.systems.rollunder.rules.fighter import CRIPPLED_LEG, Combatant, Grip, Weapon
from tiltyard.systems.rollunder.rules.turns import AMBUSHER, WEAPON
from tiltyard.systems.rollunder.tactics.worth import WHOLE_SHARE, Blow, Swing, Worth

# A shooter closes in only for a weapon that does this many times as much.
WORTH_CLOSING: Final = 1.3
# A deadline presses unless the work should take less than this part of the time left.
AMPLE_TIME: Final = 0.6
# A weapon that reaches farther than this is shot.
LONGEST_REACH: Final = 2
# A share of its hit points that a mark spares by a move counts for this much of a share of the enemy's.
A_MARKS_SKIN: Final = 0.4


def _still_has(fighter: Combatant, weapon: Weapon) -> bool:
    """False when the GM has changed the weapon in mid-attack, so that it can no longer be tried out."""
    return weapon.number < len(fighter.weapons) and fighter.weapons[weapon.number].sheet == weapon.sheet


def _fights_on_besides(one: Combatant, fighters: list[Combatant]) -> bool:
    return any(other is not one and other.is_fighting() for other in fighters)


@mypyc_attr(allow_interpreted_subclasses=True)
class RollUnderTactics(Worth):
    def choose(self, ask: Ask, fighter: Any, options: list[Option]) -> Option:
        question = ask.question
        if question is ACTION:
            return self.action(ask, fighter, options)
        if question is AIM:
            if ask.table.live and not _still_has(fighter, ask.about):
                return NO_AIM
            return self.aim(fighter, ask.other, ask.about, ask.amount, options)
        if question is DEFENSE:
            hit: Hit = ask.about
            if ask.table.live and not _still_has(ask.other, hit.weapon):
                return options[-1]
            return self.defended.favorite(ask.other, fighter, Blow(hit, fighter, hit.dice), options)
        if question is WEAPON:
            return self.best_grip(fighter, ask.other, cast(list[Grip], options))
        return super().choose(ask, fighter, options)

    def pick(self, ask: Ask, fighter: Any, candidates: list[Any]) -> Fighter:
        if ask.question is AMBUSHER:
            return cast(Fighter, candidates[0])
        me: Combatant = fighter
        wanted = ask.meant(me, candidates) or self.target(ask.table, me, candidates)
        if self.rules.map is None or len(me.grips) == 1 or me.longest_range == 1:
            return wanted
        if is_mark(self.rules, wanted) or self.is_in_best_range(me, cast(Combatant, wanted), 0):
            return wanted
        near = cast(list[Fighter], self.in_best_range(me, candidates, 0))
        return self.target(ask.table, me, near) if near else wanted

    # Attacking

    def best_grip(self, fighter: Combatant, target: Combatant, grips: list[Grip]) -> Grip:
        best = grips[0]
        most = -1.0
        for grip in grips:
            worth = self.grip_worth(fighter, target, grip)
            if grip is fighter.together and grip.range > LONGEST_REACH:
                worth -= self.price_of_standing(fighter)
            if worth > most:
                best, most = grip, worth
        return best

    def price_of_standing(self, shooter: Combatant) -> float:
        """Two weapons at once forfeit the move. To a mark that costs the blows that a move would avoid."""
        rules = self.rules
        if rules.map is None or shooter.mobile or not shooter.may_move or not is_mark(rules, shooter):
            return 0.0
        peril, hp = 0.0, 0
        for enemy in rules.enemies(shooter):
            lead = rules.distance(shooter, enemy) - rules.speed(enemy) - enemy.longest_range
            if enemy.longest_range <= LONGEST_REACH and -rules.speed(shooter) < lead <= 0:
                peril += self.threat.expect(enemy, shooter)
            hp += enemy.hp
        return A_MARKS_SKIN * peril * hp / max(1, shooter.hp)

    def aim(
        self, fighter: Combatant, target: Combatant, weapon: Weapon, dice: int, aims: list[Option]
    ) -> Option:
        """An arm that is not worth crippling at its greatest share is not at any, which saves counting."""
        chases = self.chases_a_shooter(target, fighter.team)
        most = 2 * WHOLE_SHARE if holds_out(self.rules, fighter) else WHOLE_SHARE
        aim = self.aimed.favorite(fighter, target, Swing(weapon, target, dice, NO_AIM, most, chases), aims)
        if aim is not ARM:
            return aim
        share = min(most, int(WHOLE_SHARE * self.arm_share(fighter, target) + 0.5))
        return self.aimed.favorite(fighter, target, Swing(weapon, target, dice, NO_AIM, share, chases), aims)

    def chases_a_shooter(self, enemy: Combatant, team: int) -> bool:
        """Whether it is a brawler on sound legs, and one of the team would rather shoot.

        In a mixed fight that counts only for the last enemy. One who has only to hold out need chase nobody.
        """
        rules = self.rules
        if rules.map is None or enemy.longest_range > 1 or holds_out(rules, enemy):
            return False
        if _fights_on_besides(enemy, rules.rivals[team]) and not self.is_shots_against_blows(team):
            return False
        return not enemy.has(CRIPPLED_LEG) and any(
            it.longest_range > 1 and it.is_fighting() and self.best_range(it, enemy) > 1
            for it in rules.members[team]
        )

    def is_shots_against_blows(self, team: int) -> bool:
        """Whether all of the team who fight on can shoot, and none of their enemies."""
        for fighter in self.rules.fighters:
            if (fighter.longest_range > LONGEST_REACH) != (fighter.team == team) and fighter.is_fighting():
                return False
        return True

    def arm_share(self, fighter: Combatant, target: Combatant) -> float:
        """Damage hastens the end of every enemy's attacks, but a crippled arm spoils only its owner's.

        It buys time, which is worth nothing against a pressing deadline, and more to those who hold out.
        """
        rules = self.rules
        enemies, left, worth_of_time = rules.enemies(fighter), rounds_left(rules), 1.0
        if left < inf:
            hp, pace = 0, 0.01
            for enemy in enemies:
                hp += enemy.hp
            for friend in rules.members[fighter.team]:
                pace += self.threat.expect(friend, target) if friend.is_fighting() else 0.0
            in_time = pace * left
            if holds_out(rules, fighter):
                worth_of_time = max(float(hp), in_time) / max(float(target.hp), in_time)
            elif hp > AMPLE_TIME * in_time:
                return 0.0
        own, danger = self.danger(target, fighter), 0.01
        for enemy in enemies:
            danger += own if enemy is target else self.danger(enemy, fighter)
        return own / danger * worth_of_time

    # Moving

    def action(self, ask: Ask, fighter: Combatant, options: list[Option]) -> Option:
        rules = self.rules
        if fighter.hidden and holds_out(rules, fighter):
            return END  # Nobody can fell one who stays hidden.
        if rules.map is None or MOVE not in options:
            return options[0] if options[0] is ATTACK else END
        if options[0] is ATTACK:
            return MOVE if self.moves_first(ask, fighter) else ATTACK
        if not fighter.weapons or (fighter.longest_range == 1 and rules.has_target(fighter, 1)):
            return END
        if fighter.longest_range > 1 and not fighter.may_attack:
            return MOVE
        return super().choose(ask, fighter, options)

    def moves_first(self, ask: Ask, fighter: Combatant) -> bool:
        """Whether a move would let it use a much better weapon, or reach the enemy that it is after."""
        rules = self.rules
        if fighter.longest_range > 1 and self.worth_charging(fighter):
            return True
        enemies, hexes = cast(list[Fighter], rules.enemies(fighter)), fighter.longest_range
        ground = hexes + rules.speed(fighter)
        a_move_off = [
            it
            for it in enemies
            if rules.distance(fighter, it) <= ground and not rules.in_range(fighter, it, hexes)
        ]
        if len(a_move_off) == 0 or fighter.tactics == RANDOM:
            return False
        wanted = self.target(ask.table, fighter, enemies)
        ask.mean_for(fighter, wanted)
        return wanted in a_move_off

    def best_range(self, fighter: Combatant, target: Combatant) -> int:
        """From how far it would rather fight: its longest range, unless a shorter one does much more."""
        best, most = fighter.longest_range, -1.0
        if len(fighter.grips) > 1:
            for grip in fighter.grips:
                is_far = grip.range == fighter.longest_range
                worth = self.grip_worth(fighter, target, grip) * (WORTH_CLOSING if is_far else 1.0)
                if worth > most and grip is not fighter.together:
                    best, most = grip.range, worth
        return best

    def is_in_best_range(self, fighter: Combatant, enemy: Combatant, steps: int) -> bool:
        rules = self.rules
        is_near = rules.distance(fighter, enemy) <= fighter.longest_range + steps
        return is_near and rules.in_range(fighter, enemy, self.best_range(fighter, enemy) + steps)

    def in_best_range(self, fighter: Combatant, enemies: list[Combatant], steps: int) -> list[Combatant]:
        return [it for it in enemies if self.is_in_best_range(fighter, it, steps)]

    def worth_charging(self, fighter: Combatant) -> list[Combatant]:
        """Those whom a move would bring within its best range, if nobody is there already."""
        if len(fighter.grips) == 1:
            return []
        enemies = self.rules.enemies(fighter)
        if any(self.is_in_best_range(fighter, it, 0) for it in enemies):
            return []
        return self.in_best_range(fighter, enemies, self.rules.speed(fighter))

    def place(self, ask: Ask, fighter: Any, reach: Reach) -> int:
        """Close in. A shooter backs off. One who would rather brawl lets brawlers come, if they have to."""
        me: Combatant = fighter
        enemies = self.rules.enemies(me)
        if me.longest_range <= 1 or not enemies:
            return super().place(ask, fighter, reach)
        charged = self.worth_charging(me) if me.may_attack else []
        candidates = cast(list[Fighter], charged or enemies)
        target = cast(Combatant, ask.meant(me, candidates) or self.target(ask.table, me, candidates))
        hexes = self.best_range(me, target)
        # Once it has shot at a brawler, it need only stay within a move of its next shot.
        slack = self.rules.speed(me) if target.longest_range <= 1 and not me.may_attack else 0
        if hexes > 1 and self.rules.in_range(me, target, hexes + slack):
            return reach.away([enemy.at for enemy in enemies], target.at, hexes + slack)
        closes = bool(charged) or target.longest_range > 1 or holds_out(self.rules, target)
        return make_for(self.rules, me, target, hexes if closes else me.longest_range, reach)
