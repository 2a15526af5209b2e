"""Whether a mark, or a team that has only to hold out, does better to keep away than to fight.

The weights were fitted to made-up fights, each played on both ways from the start of a turn.
"""

from math import log
from typing import Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import ADJACENT, CLOSE, VERY_FAR, goals_of, holds_out, is_mark
from tiltyard.systems.crossroads.rules import conditions
from tiltyard.systems.crossroads.rules.fighter import Character, boxes_left
from tiltyard.systems.crossroads.tactics.targets import Targets, stamina

# Those who hold out run unless they are so many times as strong as the enemy.
STRONG_ENOUGH: Final = 1.6
# Each band of a head start speaks for running, and the share of the enemy's harm that follows them against.
HEAD_START: Final = 0.43
SHOT_IN_THE_BACK: Final = 5.4
# So much more speaks for it to a leader whose followers stay behind.
A_REARGUARD: Final = 0.6
# A mark with one guard runs from those who would fell the marks in so many Attacks each.
SOON: Final = 0.55
# Guards speak for running by this power of their number, and so does the share of its harm that it shoots.
IN_NUMBERS: Final = 1.4
ON_THE_RUN: Final = 1.3
# One who evades braves parting blows with this chance that all will miss, or the less if it is then safe.
FAIR_ESCAPE: Final = 0.35
SLIM_ESCAPE: Final = 0.1
# It takes so many times as long to fell a mark who keeps away, and for a brawler, one whom no Run reaches.
A_CHASE: Final = 1.6
A_VAIN_CHASE: Final = 4.0
# A hold on one who would run out the clock does this much more of the work of felling it.
CATCH: Final = 0.9
# Allies whose Attacks would take this share of an enemy's boxes need no help with it.
SWAMPED: Final = 0.4


@mypyc_attr(allow_interpreted_subclasses=True)
class Evasion(Targets):
    def work(self, me: Character, enemy: Character, is_engaged: bool) -> float:
        turns = super().work(me, enemy, is_engaged)
        if not is_mark(self.rules, enemy):
            return turns
        band = self.rules.distance(me, enemy)
        if band == ADJACENT or not self.evades(enemy):
            return turns
        return turns * (A_VAIN_CHASE if band == VERY_FAR and not self.shoots(me, enemy) else A_CHASE)

    def share_of_the_work(self, me: Character, foe: Character) -> float:
        return super().share_of_the_work(me, foe) + (CATCH if self.is_playing_for_time(foe) else 0.0)

    def is_playing_for_time(self, fighter: Character) -> bool:
        return holds_out(self.rules, fighter) and self.evades(fighter)

    def unattended(self, me: Character, enemies: list[Character]) -> list[Character]:
        """The team spreads out only after those who keep away. Any others will come to be felled."""
        if not holds_out(self.rules, enemies[0]):
            return enemies
        free = [enemy for enemy in enemies if not self.is_seen_to(me, enemy)]
        return free if 0 < len(free) < len(enemies) and self.are_running(self.rules.enemies(me)) else enemies

    def are_running(self, holders: list[Character]) -> bool:
        """A team is judged by the one with the longest head start."""
        bands = [self.rules.nearest_band(it) for it in holders]
        return self.evades(holders[bands.index(max(bands))])

    def is_seen_to(self, me: Character, enemy: Character) -> bool:
        """Whether enough of its allies are at this enemy already."""
        rules, pressure = self.rules, 0.0
        if rules.distance(me, enemy) == ADJACENT:
            return False
        for ally in rules.members[me.team]:
            if ally.is_fighting() and rules.distance(ally, enemy) == ADJACENT:
                pressure += self.threat(ally, enemy)
        return pressure > SWAMPED * boxes_left(enemy)

    def is_guard(self, fighter: Character) -> bool:
        return self.mark_of(fighter.team) is not None and not is_mark(self.rules, fighter)

    def is_guarded(self, fighter: Character) -> bool:
        """Whether it is a mark, and its guards can take more than it can."""
        return (
            is_mark(self.rules, fighter)
            and sum([it.vigor() for it in self.guards(fighter)]) > fighter.vigor()
        )

    def guards(self, mark: Character) -> list[Character]:
        """A brawler has none if all of its allies shoot, for nobody would keep the enemy from it."""
        allies = [ally for ally in self.rules.in_action(mark.team) if not is_mark(self.rules, ally)]
        return allies if mark.can_shoot or not all(ally.can_shoot for ally in allies) else []

    def evades(self, me: Character) -> bool:
        """Whether it does most for its team by staying alive."""
        rules = self.rules
        if len(goals_of(rules)) == 0:
            return False
        if holds_out(rules, me):
            return self.runs_out_the_clock(me)
        return is_mark(rules, me) and self.leaves_it_to_guards(me)

    def runs_out_the_clock(self, me: Character) -> bool:
        """It fights an enemy whom its team would beat, or whose shots would follow it anyway.

        Followers gain nothing by running, since they would give up once their leader had fallen.
        """
        rules = self.rules
        team, enemies = rules.in_action(me.team), rules.enemies(me)
        if len(enemies) == 0 or len(team) == 0:
            return False
        mainstays = self.mainstays(team)
        if me not in mainstays:
            return False
        blows = sum([self.threat(enemy, team[0]) for enemy in enemies], 0.01)
        dealt = sum([self.threat(ally, enemies[0]) for ally in team], 0.01)
        outmatched = log(STRONG_ENOUGH * blows * stamina(enemies) / (dealt * stamina(team)))
        shots = self.shot_share(VERY_FAR, enemies, team[0])
        cover = A_REARGUARD if len(mainstays) < len(team) else 0.0
        return outmatched + cover + HEAD_START * float(rules.nearest_band(me)) > SHOT_IN_THE_BACK * shots

    def mainstays(self, team: list[Character]) -> list[Character]:
        """Those who could hold out with the rest fallen: its leaders if it checks morale, or else any."""
        if not self.rules.can_waver(team[0].team):
            return team
        return [it for it in team if it.leader] or team

    def leaves_it_to_guards(self, mark: Character) -> bool:
        """It runs from brawlers if it is in peril, has many to fight for it, or can shoot as it goes."""
        rules = self.rules
        team, enemies = rules.in_action(mark.team), rules.enemies(mark)
        marks = [it for it in team if is_mark(rules, it)]
        guards = len(team) - len(marks)
        if guards == 0 or all(self.shoots(enemy, mark) for enemy in enemies):
            return False
        peril = sum([self.threat(enemy, mark) for enemy in enemies], 0.01)
        shots = self.shot_share(CLOSE, [mark], enemies[0])
        return log(SOON * peril / stamina(marks)) + IN_NUMBERS * log(guards) + ON_THE_RUN * shots > 0

    def slips_away(self, me: Character) -> bool:
        """Out of melee. A Reaction draws no parting blows."""
        if not self.evades(me):
            return False
        return self.rules.is_reacting(me) or self.chance_to_escape(me) > self.least_chance(me)

    def least_chance(self, me: Character) -> float:
        """One who holds out alone, against enemies with no shots, is safe once it is away."""
        rules = self.rules
        is_alone = holds_out(rules, me) and len(rules.members[me.team]) == 1
        return SLIM_ESCAPE if is_alone and not any(it.can_shoot for it in rules.enemies(me)) else FAIR_ESCAPE

    def chance_to_escape(self, me: Character) -> float:
        rules, chance = self.rules, 1.0
        for enemy in rules.engagers(me):
            if rules.reaction_budget(enemy, 0) > 0 and not enemy.has(conditions.GRAPPLED):
                chance *= 1 - self.matchup(enemy, me).best.odds(-rules.quick_disadvantage)
        return chance
