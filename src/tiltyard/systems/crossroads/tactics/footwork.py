"""Where the tactics want to be: closing, holding, keeping away, or going to a patient."""

from math import sqrt
from typing import Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import (
    ADJACENT,
    CLOSE,
    DONE,
    FAR,
    MOVE,
    Option,
    Table,
    goals_of,
    holds_out,
    is_mark,
)
from tiltyard.systems.crossroads.rules import conditions, questions
from tiltyard.systems.crossroads.rules.fighter import Character, boxes_left
from tiltyard.systems.crossroads.rules.terms import TURN_ACTIONS
from tiltyard.systems.crossroads.tactics.matchups import ONE_ACTION
from tiltyard.systems.crossroads.tactics.remedies import Remedies

# A team waits for the enemy if its shots are worth this share of theirs; or the less, if a pack would
# outnumber its brawlers.
SHOOTS_WELL_ENOUGH: Final = 0.8
HAD_BETTER_SHOOT: Final = 0.67
# A team that can deal less than this share of its harm from afar must come to blows.
FEW_SHOTS: Final = 0.15
# A sprung Ready strikes first, and on one alone.
AMBUSH: Final = 1.6
# Those whose shots do next to nothing would wait for ever.
LAST_ROUND_TO_FEAR_A_TRAP: Final = 8
# Nor does a mark wait longer than this on shots that may be losing.
LAST_ROUND_OF_THE_OPENING: Final = 2
_COSTING_AN_ACTION: Final = (conditions.GRAPPLED, conditions.PRONE, conditions.DISARMED)


def _has_endless_shots(fighter: Character) -> bool:
    return any(weapon.is_ranged() and weapon.uses == 0 for weapon in fighter.attacks)


@mypyc_attr(allow_interpreted_subclasses=True)
class Footwork(Remedies):
    def is_in_melee(self, team: int) -> bool:
        return any(
            it.is_fighting() and self.rules.nearest_band(it) == ADJACENT for it in self.rules.members[team]
        )

    def brawlers(self, team: int, foe: Character) -> list[Character]:
        return [it for it in self.rules.in_action(team) if not self.shoots(it, foe)]

    def holds(self, me: Character) -> bool:
        """Whether it lets the enemy come, while none of its team is in melee: the team wins the shooting,
        its brawlers would meet a larger pack with no help, or it is a mark with others to go first.
        A guard is slower to wait, as that brings the fight to its mark."""
        team, enemies = self.rules.in_action(me.team), self.rules.enemies(me)
        if self.is_in_melee(me.team) or self.will_sit_it_out(enemies, me):
            return False
        if self.is_guarded(me) or self.leaves_it_to_shooters(me, team, enemies):
            return True
        if self.is_outflanked(me, enemies):
            return False
        pack = [it for it in enemies if self.would_come(it, team[0])]
        if len(pack) == 0:
            return False
        own, theirs = self.shooting(me, team, enemies)
        if self.is_guard(me):
            return own > theirs
        if len(self.brawlers(me.team, pack[0])) < min(len(pack), len(team)):
            return own >= HAD_BETTER_SHOOT * theirs
        return own > SHOOTS_WELL_ENOUGH * theirs

    def will_sit_it_out(self, enemies: list[Character], me: Character) -> bool:
        """Whether one of them keeps away, or has time on its side and shots to pass it with."""
        rules = self.rules
        for team in range(len(rules.teams)):
            holders = [it for it in enemies if it.team == team and holds_out(rules, it)]
            if len(holders) > 0 and (
                self.are_running(holders) or self.shot_share(FAR, rules.in_action(team), me) >= FEW_SHOTS
            ):
                return True
        return any(is_mark(rules, it) and self.evades(it) for it in enemies)

    def leaves_it_to_shooters(self, me: Character, team: list[Character], enemies: list[Character]) -> bool:
        """Whether it is a mark, and lets its friends open the fight with their shots."""
        is_early = is_mark(self.rules, me) and self.rules.round <= LAST_ROUND_OF_THE_OPENING
        return is_early and any(it is not me and self.shoots(it, enemies[0]) for it in team)

    def is_outflanked(self, me: Character, enemies: list[Character]) -> bool:
        """Whether it is a guard, and an enemy is nearer to its mark than to it."""
        rules, mark = self.rules, self.mark_of(me.team)
        if mark is None or is_mark(rules, me):
            return False
        return any(rules.distance(it, mark) < rules.distance(it, me) for it in enemies)

    def shooting(self, me: Character, team: list[Character], enemies: list[Character]) -> tuple[float, float]:
        """What each side's shots are worth. Shooters go for shooters, so their own boxes count as much as
        their teams' do."""
        ours = [it for it in team if self.volley(it, enemies[0]) > 0]
        theirs = [it for it in enemies if self.volley(it, team[0]) > 0]
        if len(ours) == 0 or len(theirs) == 0:
            return float(len(ours)), float(len(theirs))
        stamina = sum([boxes_left(it) for it in ours]) / max(1, sum([boxes_left(it) for it in theirs]))
        rate = sqrt(self.stakes(me, enemies[0]).rate * stamina)
        dealt = sum([self.volley(it, theirs[0]) for it in ours], 0.0)
        return rate * dealt, sum([self.volley(it, ours[0]) for it in theirs], 0.0)

    def gains_by_waiting(self, me: Character, foe: Character) -> bool:
        """Whether time is on its side, or it would leave allies behind and be outnumbered for it."""
        rules = self.rules
        if self.is_in_melee(me.team):
            return False
        if holds_out(rules, me):
            return True
        band = rules.distance(me, foe)
        brawlers = [it for it in self.brawlers(me.team, foe) if not self.is_guarded(it)]
        behind = [it for it in brawlers if it.progress == DONE and rules.distance(it, foe) >= band]
        pack = [it for it in rules.enemies(me) if self.would_come(it, me)]
        return len(behind) > 0 and len(pack) > len(brawlers) - len(behind)

    def ward(self, table: Table, me: Character) -> Character | None:
        """A fellow brawler to stop in front of on the way in, so that the enemy cannot get past to it.
        That would draw its friends into a melee, so it is not done while there are archers to be reached.
        A mark stands in front of nobody."""
        rules, enemies = self.rules, self.rules.enemies(me)
        if (
            len(enemies) == 0
            or is_mark(rules, me)
            or any(self.shoots(it, me) for it in enemies)
            or self.patient_to_reach(me) is not None
        ):
            return None
        foe = self.opponent(table, me, enemies)
        if rules.distance(me, foe) != FAR or self.shoots(me, foe):
            return None
        for ally in rules.in_action(me.team):
            is_behind = (
                ally is not me and rules.distance(ally, foe) == FAR and rules.distance(me, ally) <= FAR
            )
            if is_behind and not (self.shoots(ally, foe) or is_mark(rules, ally)):
                return ally
        return None

    def would_come(self, enemy: Character, me: Character) -> bool:
        """Whether it would walk up to one who waits."""
        stays_off = self.shoots(enemy, me) or self.evades(enemy) or self.is_guarded(enemy)
        return not stays_off and self.rules.move_points(enemy) > 0

    def goes_nearer(self, me: Character, foe: Character) -> bool:
        """One who shoots at too long a range closes, unless that would bring it to a brawler."""
        rules = self.rules
        if self.evades(me) or self.evades(foe) or is_mark(rules, me):
            return False
        if any(self.would_come(it, me) and rules.nearest_band(it) != ADJACENT for it in rules.enemies(me)):
            return False
        return rules.nearest_band(foe) == ADJACENT or self.shoots(foe, me) or self.holds(foe)

    def is_trap(self, me: Character, foe: Character) -> bool:
        """Whether a move would spring more Readies than it and those still to act can make up for.
        Waiting pays only while some of its team strike."""
        rules = self.rules
        if rules.turn != me.index or rules.nearest_band(me) == ADJACENT or holds_out(rules, foe):
            return False
        if rules.round > LAST_ROUND_TO_FEAR_A_TRAP or not self.will_strike(me.team, foe):
            return False
        sprung = self.ambush(me)
        if sprung == 0:
            return False
        to_come = [it for it in self.brawlers(me.team, foe) if it.progress != DONE]
        return sprung > sum([self.action_worth(it, foe) for it in to_come], 0.0)

    def ambush(self, me: Character) -> float:
        """The harm of the Readies that a move would spring, of those who are a Charge away after it."""
        rules, sprung = self.rules, 0.0
        for enemy in rules.rivals[me.team]:
            if not (enemy.is_ready_for(MOVE) and enemy.is_fighting()):
                continue
            if rules.nearest_band(enemy) <= CLOSE or rules.distance(enemy, me) == FAR:
                sprung += AMBUSH * ONE_ACTION * self.threat(enemy, me)
        return sprung

    def will_strike(self, team: int, foe: Character) -> bool:
        """Whether some of a team will attack from where they stand."""
        return self.is_in_melee(team) or any(self.shoots(it, foe) for it in self.rules.in_action(team))

    def is_pack_near(self, me: Character, band: int = FAR) -> bool:
        """Whether a brawler is free to come at it from within that band."""
        near = self.rules.enemies_within(me, band)
        return any(self.rules.nearest_band(it) != ADJACENT and self.would_come(it, me) for it in near)

    def trigger(self, me: Character) -> Option:
        """A Ready keeps an Action only if it is sprung. So it waits for an attack if one is sure to come."""
        enemies = self.rules.enemies_within(me, CLOSE)
        armed = [it for it in enemies if len(it.unloaded) == 0 or not self.shoots(it, me)]
        if len(armed) == 0:
            return questions.ON_ATTACK if self.is_only_shot_at(me) else questions.ON_MOVE
        is_provoked = self.will_strike(enemies[0].team, me) or any(
            _has_endless_shots(it) and self.volley(it, me) > 0 for it in self.rules.enemies(me)
        )
        return questions.ON_ATTACK if is_provoked else questions.ON_MOVE

    def is_only_shot_at(self, me: Character) -> bool:
        """Whether it is closing on shooters, and no brawler is about to come and meet it."""
        enemies = self.rules.enemies(me)
        is_under_fire = any(
            len(it.unloaded) == 0 and self.shoots(it, me) and self.volley(it, me) > 0 for it in enemies
        )
        if not is_under_fire or self.evades(me):
            return False
        return not any(self.is_coming(it, me) for it in enemies)

    def is_coming(self, enemy: Character, me: Character) -> bool:
        is_free = self.rules.nearest_band(enemy) != ADJACENT
        return is_free and self.would_come(enemy, me) and not self.holds(enemy)

    def keeps_a_shot(self, me: Character, foe: Character) -> bool:
        """Whether its last Action is better kept Ready. Once a brawler has moved up, that is a shot or a step
        back out of a Charge's reach. But a defense that is worn down now will be whole again by then."""
        rules = self.rules
        if rules.turn != me.index or rules.nearest_band(me) != FAR or foe.dodges + foe.blocks > 0:
            return False
        return any(it.owed < TURN_ACTIONS and self.is_coming(it, me) for it in rules.enemies_within(me, FAR))

    def pursuers(self, me: Character, band: int) -> list[Character]:
        return [enemy for enemy in self.rules.enemies_within(me, band) if not self.shoots(enemy, me)]

    def wants_room(self, me: Character) -> bool:
        """One who evades keeps well away, but for a mark who shoots. An archer gives up a shot to step out of
        a Charge's reach."""
        rules = self.rules
        if len(goals_of(rules)) > 0 and rules.nearest_band(me) == ADJACENT:
            return self.slips_away(me)
        if self.evades(me):
            flees_all = holds_out(rules, me) or not me.can_shoot
            return len(rules.enemies_within(me, FAR) if flees_all else self.pursuers(me, CLOSE)) > 0
        if not me.can_shoot or rules.nearest_band(me) != CLOSE or rules.attack_range(me) < FAR:
            return False
        chargers = [enemy for enemy in self.pursuers(me, CLOSE) if self.may_charge(enemy)]
        if not chargers or not self.shoots(me, chargers[0]):
            return False
        if rules.turn == me.index and all(it.is_ready_for(MOVE) for it in chargers):
            return False  # They would only follow.
        spared = sum([self.threat(it, me) - self.firepower_at(FAR, it, me) for it in chargers], 0.0)
        stayers = [it for it in rules.in_action(me.team) if it is not me and self.stays(it, chargers[0])]
        return (is_mark(rules, me) or len(stayers) == 0) and spared > self.action_worth(me, chargers[0])

    def may_charge(self, enemy: Character) -> bool:
        """Whether it is not in melee, and will have both Actions of its next turn to spare."""
        is_busy = enemy.owed > 0 or any(enemy.has(name) for name in _COSTING_AN_ACTION)
        return not is_busy and self.rules.nearest_band(enemy) != ADJACENT

    def stays(self, ally: Character, charger: Character) -> bool:
        """Whether it will be there to be Charged, whoever else steps back."""
        if not self.shoots(ally, charger):
            return True
        cannot_leave = ally.progress == DONE or self.rules.attack_range(ally) < FAR
        return cannot_leave and self.rules.distance(ally, charger) <= CLOSE

    def destination(self, table: Table, me: Character, options: list[Option], retreats: bool) -> Option:
        patient = None if retreats else self.patient_to_reach(me)
        if patient is not None and patient.as_place in options:
            return patient.as_place
        return self.enemy_among(table, me, options, retreats)

    def enemy_among(self, table: Table, me: Character, options: list[Option], retreats: bool) -> Option:
        rules = self.rules
        enemies = [enemy for enemy in rules.enemies(me) if enemy.as_place in options]
        if not enemies:
            return options[0]
        if retreats:
            enemies = [enemy for enemy in enemies if not self.shoots(enemy, me)] or enemies
            bands = [rules.distance(me, enemy) for enemy in enemies]
            return enemies[bands.index(min(bands))].as_place
        return self.opponent(table, me, enemies).as_place
