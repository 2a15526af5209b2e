"""Whom the tactics go for, and whether with shots or with blows."""

import math
from typing import Final, cast

from mypy_extensions import mypyc_attr

from tiltyard.kit import (
    ADJACENT,
    CLOSE,
    FAR,
    NOBODY,
    Fighter,
    Table,
    first_to_fell,
    goals_of,
    has_plain_choice,
    holds_out,
    is_mark,
    is_open_to_attack,
    singled_out,
)
from tiltyard.systems.crossroads.rules import conditions
from tiltyard.systems.crossroads.rules.fighter import Character, boxes_left
from tiltyard.systems.crossroads.rules.gear import Gear
from tiltyard.systems.crossroads.rules.terms import MOST_EDGE
from tiltyard.systems.crossroads.tactics.exchanges import Exchanges
from tiltyard.systems.crossroads.tactics.matchups import ONE_EDGE

# A ranged weapon is preferred even if it is this much weaker, since it needs no approach.
RANGE_WORTH: Final = 1.3
# A spell that only hampers wins no fight from afar.
NO_WOUND: Final = 0.55
# The last blow on anyone wastes about this much of a turn.
OVERKILL: Final = 0.5
# Each Avoidance that an enemy has made since its turn adds this share to the next blows.
WORN: Final = 0.1
# A brawler who is out of reach is this much of a danger: if it can Charge an ally, and if not.
ON_ITS_WAY: Final = 0.6
FAR_OFF: Final = 0.3
# What it costs, in turns, to Charge, to cross a band under the enemy's blows, and to leave a melee.
A_CHARGE: Final = 0.5
A_BAND: Final = 1.5
DISENGAGING: Final = 1.0
# Breaking a team's morale takes more than its leader's fall, so it counts in full only against the clock.
ROUT: Final = 0.3
# Menace grows more slowly than danger, since a strong enemy is also the first to be held or Disarmed.
MENACE_POWER: Final = 0.9
# Not so to a mark's guards, who have no time to fell the easy ones first.
GUARDING_POWER: Final = 1.2
# One blow between fresh fighters shows none of these. A stance for attack hits more and is hit more. A shield
# is one more Avoidance to wear down. A weapon that reloads or runs out cannot keep up Quick Attacks.
RASH: Final = 1.55
SHIELDED: Final = 0.68
FITFUL: Final = 0.72
# With Momentum, Fate and no morale to break, players are so many times as mighty as their sheets.
STEADFAST: Final = 4.0
CLEAR_LEAD: Final = 1.3


def is_long_shot(weapon: Gear, band: int) -> bool:
    """What can run out is not spent far past its range."""
    return weapon.uses > 0 and band > weapon.range + 1


def stamina(fighters: list[Character]) -> float:
    return float(max(1, sum(boxes_left(fighter) for fighter in fighters)))


def _toughness(fighter: Character) -> float:
    """Its boxes, which count for less while its defenses are worn."""
    worn = min(MOST_EDGE, fighter.dodges + fighter.parries + fighter.blocks)
    return boxes_left(fighter) / (1.0 + WORN * worn)


def _in_the_long_run(enemy: Character, weapon: Gear) -> float:
    """How many times as urgent it is as one blow each way makes it look."""
    times = FITFUL if weapon.reloads or weapon.uses > 0 else 1.0
    if len(enemy.stances) > 0 and any(stance.attack > 0 for stance in enemy.stances):
        times *= RASH
    return times * SHIELDED if enemy.shield else times


def _nearest_to_falling(enemies: list[Character]) -> Character:
    best, least = enemies[0], 1e9
    for enemy in enemies:
        toughness = _toughness(enemy)
        if toughness < least:
            best, least = enemy, toughness
    return best


@mypyc_attr(allow_interpreted_subclasses=True)
class Targets(Exchanges):
    def target(self, table: Table, fighter: Fighter, candidates: list[Fighter]) -> Fighter:
        """By default, the enemy with the most menace for the work that it takes, or an objective's mark."""
        if fighter.tactics != "nearest":
            return super().target(table, fighter, candidates)
        me = cast(Character, fighter)
        enemies = self.unattended(me, cast(list[Character], singled_out(fighter, candidates)))
        if any(enemy.team != enemies[0].team for enemy in enemies):
            favorite = self.favorite_team(me)
            enemies = [enemy for enemy in enemies if enemy.team == favorite] or enemies
        if not self.rules.ranges and has_plain_choice(self, me):
            return _nearest_to_falling(enemies)
        # A Reaction draws no parting blows.
        is_engaged = self.rules.nearest_band(me) == ADJACENT and not self.rules.is_reacting(me)
        if any(is_mark(self.rules, enemy) for enemy in enemies):
            turns = [self.work(me, enemy, is_engaged) for enemy in enemies]
            first = first_to_fell(self, me, cast(list[Fighter], enemies), turns)
            if is_mark(self.rules, first):
                return first
        victim = self.likely_victim(me)
        best, most = enemies[0], -1.0
        for enemy in enemies:
            menace = self.menace(enemy, victim) + (self.rout(enemy, victim) if enemy.leader else 0.0)
            urgency = menace / self.work(me, enemy, is_engaged)
            if urgency > most:
                best, most = enemy, urgency
        return best

    def favorite_team(self, me: Character) -> int:
        """Of several enemy teams, one that would clearly beat the others, or NOBODY. To wear any other
        down would hand it the fight. An objective says more."""
        rules = self.rules
        if len(rules.teams) < 3 or len(goals_of(rules)) > 0:
            return NOBODY
        favorite, most, second = NOBODY, 0.0, 0.0
        for team in range(len(rules.teams)):
            might = 0.0 if team == me.team else self.might(team, me)
            if might > most:
                favorite, most, second = team, might, most
            else:
                second = max(second, might)
        return favorite if most > CLEAR_LEAD * second else NOBODY

    def might(self, team: int, me: Character) -> float:
        members = [enemy for enemy in self.rules.members[team] if is_open_to_attack(enemy)]
        harm = sum([self.threat(it, me) for it in members], 0.0)
        return harm * stamina(members) * (STEADFAST if self.rules.has_player(team) else 1.0)

    def unattended(self, me: Character, enemies: list[Character]) -> list[Character]:
        """Those whom it does not leave to its allies."""
        return enemies

    def likely_victim(self, me: Character) -> Character:
        mark = self.mark_of(me.team)
        return mark if mark is not None and mark.is_fighting() else me

    def menace(self, enemy: Character, victim: Character) -> float:
        """Even the harmless must fall."""
        danger = self.danger(enemy, victim)
        if self.rules.distance(enemy, victim) > CLOSE:
            coming = ON_ITS_WAY if self.rules.nearest_band(enemy) <= CLOSE else FAR_OFF
            danger = max(danger * coming, self.firepower(enemy, victim))
        menace = math.pow(danger, GUARDING_POWER if is_mark(self.rules, victim) else MENACE_POWER) + 0.1
        return menace * _in_the_long_run(enemy, self.matchup(enemy, victim).best.weapon)

    def rout(self, leader: Character, victim: Character) -> float:
        """The menace of those who give up when leaderless and outnumbered, for each fall that it takes."""
        rules = self.rules
        if not rules.can_waver(leader.team):
            return 0.0
        others = [it for it in rules.in_action(leader.team) if it is not leader]
        if len(others) == 0 or any(it.leader for it in others):
            return 0.0
        fleeing = min(len(others), sum(it.is_fighting() for it in rules.rivals[leader.team]) - 1)
        mean = sum([self.menace(it, victim) for it in others], 0.0) / len(others)
        weight = 1.0 if holds_out(rules, leader) else ROUT
        return weight * mean * fleeing / (1 + len(others) - fleeing)

    def work(self, me: Character, enemy: Character, is_engaged: bool) -> float:
        """The turns that it takes to get to an enemy and fell it."""
        ours = self.matchup(me, enemy)
        turns = OVERKILL + _toughness(enemy) / max(0.01, ours.threat)
        gap = self.rules.distance(me, enemy) - ours.best.weapon.range
        if gap <= 0:
            return turns
        if ours.best.weapon.is_ranged():
            return turns / (1 - ONE_EDGE) ** gap
        if gap == 1 and not is_engaged:
            return turns + A_CHARGE
        return turns + A_BAND * gap + (DISENGAGING if is_engaged else 0.0)

    def quarry(self, table: Table, me: Character, enemies: list[Character]) -> Character:
        """Its target among those whom it can harm."""
        if not all(self.can_harm(me, enemy) for enemy in enemies):
            enemies = [enemy for enemy in enemies if self.can_harm(me, enemy)] or enemies
        if len(enemies) == 1:
            return enemies[0]
        return cast(Character, self.target(table, me, cast(list[Fighter], enemies)))

    def opponent(self, table: Table, me: Character, enemies: list[Character]) -> Character:
        """Whom it goes for. A brawler takes one of the nearest, but Charges past them at a mark or in a
        Reaction, and hunts down a mark who shoots."""
        rules = self.rules
        foe = self.quarry(table, me, enemies)
        if rules.distance(me, foe) == ADJACENT:
            return foe
        near = max(rules.nearest_band(me), rules.melee_reach(me))
        is_prize = (is_mark(rules, foe) or self.may_break_through(me, foe)) and rules.can_charge(me, foe)
        if rules.distance(me, foe) <= near or is_prize or self.is_hunting(me, foe) or self.shoots(me, foe):
            return foe
        at_hand = [it for it in enemies if rules.distance(me, it) <= near and self.can_harm(me, it)]
        return self.quarry(table, me, at_hand) if at_hand else foe

    def is_hunting(self, me: Character, foe: Character) -> bool:
        """A mark who shoots will never come to it."""
        return is_mark(self.rules, foe) and self.rules.nearest_band(me) > ADJACENT and self.shoots(foe, me)

    def may_break_through(self, me: Character, foe: Character) -> bool:
        """To another of the team that it is fighting, or of the favorite. It takes on no other, and
        leaves none who is held."""
        if not self.rules.is_reacting(me):
            return False
        engagers = self.rules.engagers(me)
        if any(it.has(conditions.GRAPPLED) for it in engagers):
            return False
        is_favorite = len(engagers) > 0 and foe.team == self.favorite_team(me)
        return is_favorite or any(it.team == foe.team for it in engagers)

    def firepower(self, fighter: Character, foe: Character) -> float:
        """What it can do turn after turn, from where it stands or a step nearer."""
        return self.firepower_at(min(FAR, self.rules.distance(fighter, foe)), fighter, foe)

    def volley(self, fighter: Character, foe: Character) -> float:
        """What it will in fact shoot while neither side comes nearer."""
        return self.firepower_at(self.rules.distance(fighter, foe), fighter, foe, is_thrifty=True)

    def firepower_at(self, band: int, fighter: Character, foe: Character, is_thrifty: bool = False) -> float:
        most = 0.0
        if fighter.can_shoot:
            for strike in self.matchup(fighter, foe).strikes:
                weapon = strike.weapon
                is_kept = is_thrifty and is_long_shot(weapon, band)
                if weapon.is_ranged() and self.is_left(fighter, weapon) and not is_kept:
                    most = max(most, strike.punch * (1 - ONE_EDGE) ** max(0, band - weapon.range))
        return most

    def shot_share(self, band: int, fighters: list[Character], foe: Character) -> float:
        """The share of their harm that they can deal from that far."""
        shots, harm = 0.0, 0.01
        for fighter in fighters:
            shots += self.firepower_at(band, fighter, foe)
            harm += self.threat(fighter, foe)
        return shots / harm

    def shoots(self, fighter: Character, foe: Character) -> bool:
        """Whether it would rather fight from a distance."""
        if not fighter.can_shoot or not self.can_harm(fighter, foe):
            return False
        best, most = False, 0.0
        for strike in self.matchup(fighter, foe).strikes:
            punch = strike.punch * (RANGE_WORTH if strike.weapon.is_ranged() else 1.0)
            if strike.boxes == 0:
                punch *= NO_WOUND if strike.harm(foe) > 0 else 0.0
            if punch > most and self.is_left(fighter, strike.weapon):
                best, most = strike.weapon.is_ranged(), punch
        return best
