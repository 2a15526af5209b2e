"""What the tactics spend their Actions on, in a turn or as a Reaction."""

from math import inf
from typing import Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import (
    ADJACENT,
    ATTACK,
    CLOSE,
    DONE,
    END,
    FAR,
    MOVE,
    Ask,
    Option,
    goals_of,
    holds_out,
    is_mark,
)
from tiltyard.systems.crossroads.rules import conditions, questions, terms
from tiltyard.systems.crossroads.rules.fighter import Character
from tiltyard.systems.crossroads.rules.gear import Gear
from tiltyard.systems.crossroads.rules.questions import ASSIST, PASS, QUICK, REACT, READY, RUN
from tiltyard.systems.crossroads.tactics.exchanges import first_of
from tiltyard.systems.crossroads.tactics.helping import Helping
from tiltyard.systems.crossroads.tactics.matchups import ONE_ACTION
from tiltyard.systems.crossroads.tactics.targets import is_long_shot

# What is in hand will do, if it is this good beside the weapon that it lacks.
MAKE_DO: Final = 0.9
# With a reload after each, three Quick Attacks take as long as two Attacks.
SHOTS_PER_ATTACK: Final = 1.5
# A Pull from close range must be worth so many Actions of attacking, since it starts a melee.
FROM_AFAR: Final = 1.3
# A Charge that springs no Ready is worth so many Actions, and with Momentum to land it, more than any Pull.
A_FREE_CHARGE: Final = 3.0
# A Charge is worth less by this share of the Readies that it springs, whose owners would strike later anyway.
SPARED: Final = 0.4
# With less chance than this, to Pull in its place only puts the Charge off.
A_FAIR_PULL: Final = 0.12


@mypyc_attr(allow_interpreted_subclasses=True)
class Deeds(Helping):
    def action(self, ask: Ask, me: Character, options: list[Option], budget: int) -> Option:
        if me.momentum == terms.MOST_MOMENTUM and questions.REFRESH in options:
            return questions.REFRESH
        deed = self.deed(ask, me, options, budget)
        return deed if deed in options else END

    def way_out(self, me: Character, options: list[Option]) -> Option:
        """Among several enemy teams it runs, since any of them could refuse a surrender."""
        rules = self.rules
        is_engaged = any(rules.engagers(ally) for ally in rules.in_action(me.team))
        if is_engaged and len({enemy.team for enemy in rules.enemies(me)}) < 2:
            return questions.SURRENDER
        return first_of(options, questions.FLEE, questions.SURRENDER)

    def reaction(self, ask: Ask, me: Character, options: list[Option], budget: int) -> Option:
        """What it would do on its turn is better done now. Moving can wait, unless it is to get away or
        a Ready has paid."""
        deed = self.deed(ask, me, options, budget)
        if (deed is RUN or deed is MOVE) and self.evades(me) and self.can_leave_later(me):
            return MOVE if me.readied and MOVE in options else PASS
        if deed is not RUN and deed is not MOVE and self.needs_its_turn_to_run(me):
            return PASS
        is_unpaid_move = deed is RUN or (deed is MOVE and not me.readied)
        can_wait = deed is ASSIST or (is_unpaid_move and not self.is_getting_away(me))
        return PASS if can_wait or deed not in options else deed

    def needs_its_turn_to_run(self, me: Character) -> bool:
        """A parting shot would shorten the Run that keeps it ahead until time is up."""
        is_ahead = self.rules.nearest_band(me) > ADJACENT
        return is_ahead and not me.readied and self.is_playing_for_time(me)

    def can_leave_later(self, me: Character) -> bool:
        """Whether nobody can strike it before the next round, whose turn a Reaction would shorten."""
        rules = self.rules
        is_clear = all(it.progress == DONE or it.index == rules.turn for it in self.pursuers(me, CLOSE))
        return is_clear and me.progress == DONE and rules.nearest_band(me) > ADJACENT

    def interjection(self, me: Character, actor: Character, options: list[Option]) -> Option:
        """A Reaction in hand is used at once. One is bought only for a blow that could not be struck later,
        to get at a mark's enemies sooner, to get away, or to finish an enemy before it acts."""
        rules = self.rules
        if actor.team == me.team:
            return PASS
        way = first_of(options, REACT, questions.REACT_BY_FATE)
        if way not in options:
            return PASS
        if me.reaction or (goals_of(rules) and me.owed == 0 and self.is_guard(me)):
            return way if me.can_shoot or rules.nearest_band(me) <= CLOSE else PASS
        if goals_of(rules) and (self.is_last_chance(me, actor) or self.is_about_to_be_caught(me, actor)):
            return way
        if self.would_lose_its_charge(me, actor):
            return way
        can_finish = way is REACT and me.momentum >= terms.MOST_MOMENTUM - 1 and actor.vigor() <= 2
        return way if can_finish and (me.can_shoot or rules.distance(me, actor) == ADJACENT) else PASS

    def strikes_leaver(self, me: Character, leaver: Character) -> bool:
        """A parting blow shortens its next turn. One who evades needs that for getting away from the rest,
        and a mark's hunter for the mark."""
        is_needed = self.is_guard(leaver) or (self.evades(me) and len(self.rules.engagers(me)) > 1)
        return self.can_harm(me, leaver) and not is_needed

    def is_about_to_be_caught(self, me: Character, actor: Character) -> bool:
        """Even an archer can Pull it from close range."""
        can_run = me.owed == 0 and not me.has(conditions.GRAPPLED)
        return can_run and self.rules.distance(me, actor) <= CLOSE and self.evades(me)

    def deed(self, ask: Ask, me: Character, options: list[Option], budget: int) -> Option:
        """The best use of its Actions. It may be one that is not on offer."""
        rules, enemies = self.rules, self.rules.enemies(me)
        if len(enemies) == 0 or me.has(conditions.GRAPPLED):
            return first_of(options, questions.BREAK_FREE, END)
        if self.wants_room(me) and MOVE in options:
            is_pressed = self.is_getting_away(me) and rules.nearest_band(me) < FAR
            return first_of(options, RUN, MOVE) if is_pressed else MOVE
        if budget == 1 and READY in options and self.is_cornered(me):
            return READY
        care = self.care_first(me)
        if care is not None:
            if rules.distance(me, care.patient) > care.aid.range:
                return MOVE
            return questions.CAST if care.aid.is_spell else questions.USE
        foe = self.opponent(ask.table, me, enemies)
        shoots = self.shoots(me, foe)
        recovery = self.recovery(me, foe, options, shoots)
        if questions.MANEUVER in options and self.lays_hold(me, foe, shoots, recovery, budget):
            ask.mean_for(me, foe)
            return questions.MANEUVER
        if recovery is not None:
            return recovery
        if not shoots and rules.distance(me, foe) > rules.melee_reach(me):
            deed = self.advance(me, foe, options, budget)
        elif budget == 1 and READY in options and shoots and self.keeps_a_shot(me, foe):
            return READY
        elif QUICK in options:
            return self.blow(ask, me, foe, options, budget)
        else:
            deed = READY
        ally = self.helped_instead(me, foe, deed, options)
        if ally is not None:
            ask.mean_for(me, ally)
            return ASSIST
        return deed

    def lays_hold(
        self, me: Character, foe: Character, shoots: bool, recovery: Option | None, budget: int
    ) -> bool:
        """A Pull needs no weapon, and reaches close range. So it may beat reloading in melee, a shot, a
        brawler's last step after one who keeps away, or a Charge."""
        rules, band = self.rules, self.rules.distance(me, foe)
        if band == ADJACENT and recovery is questions.RELOAD:
            other = self.action_worth(me, foe)
        elif band != CLOSE or recovery is not None or rules.nearest_band(me) == ADJACENT:
            return False
        elif shoots:
            other = FROM_AFAR * self.shot_worth(me, foe)
        elif budget == 1 and self.evades(foe):
            other = 0.0
        elif rules.turn == me.index and not self.is_trap(me, foe):
            other = self.charge_worth(me, foe)
        else:
            return False
        return other < inf and not self.evades(me) and self.quick_pull(me, foe) > other

    def charge_worth(self, me: Character, foe: Character) -> float:
        """What a Pull must be worth to take a Charge's place. It is less if the enemy stands Ready."""
        sprung = self.ambush(me)
        if sprung == 0:
            return inf if self.rules.keeps_momentum(me) else A_FREE_CHARGE * self.action_worth(me, foe)
        if self.matchup(me, foe).quick_grapple() < A_FAIR_PULL:
            return inf
        return max(0.0, self.action_worth(me, foe) - SPARED * sprung)

    def shot_worth(self, me: Character, foe: Character) -> float:
        """That of any Action of attacking, or more if a spell or a weapon suits the moment."""
        best = max([self.quick_worth(me, foe, each) for each in self.rules.armory(me)], default=0.0)
        return max(self.action_worth(me, foe), best * self.stakes(me, foe).rate)

    def is_getting_away(self, me: Character) -> bool:
        return self.evades(me) or (self.rules.nearest_band(me) == ADJACENT and self.wants_room(me))

    def is_cornered(self, me: Character) -> bool:
        """It would leave a melee but for the parting blows. With a Ready, it can do so as a Reaction."""
        rules = self.rules
        return self.evades(me) and rules.turn == me.index and rules.nearest_band(me) == ADJACENT

    def recovery(self, me: Character, foe: Character, options: list[Option], shoots: bool) -> Option | None:
        """Pick up, reload or stand, unless it does as well without."""
        if not me.effects and not me.unloaded:
            return None
        rearm = first_of(options, questions.PICK_UP, questions.RELOAD if shoots else END)
        if rearm is not END and rearm in options:
            in_hand = [each for each in self.rules.armory(me) if each.reach() >= self.rules.distance(me, foe)]
            enough = MAKE_DO * ONE_ACTION * self.threat(me, foe)
            if all(self.quick_worth(me, foe, each) < enough for each in in_hand):
                return rearm
            if rearm is questions.PICK_UP and self.misses_parry(me):
                return rearm
        if questions.STAND in options and (not shoots or self.pursuers(me, CLOSE)):
            return questions.STAND
        return None

    def misses_parry(self, me: Character) -> bool:
        parries_best = me.statistics[terms.DEXTERITY] > me.statistics[terms.AGILITY] and not me.sheet.shield
        return parries_best and self.rules.nearest_band(me) <= CLOSE

    def advance(self, me: Character, foe: Character, options: list[Option], budget: int) -> Option:
        """Into melee. Who Runs up to the enemy is struck first, so it goes a band at a time, Ready."""
        rules = self.rules
        band = rules.distance(me, foe)
        can_shoot = QUICK in options and self.firepower(me, foe) > 0
        has_shot = can_shoot and (band <= rules.attack_range(me) + 1 or self.can_spare_a_shot(me, foe))
        wait = QUICK if has_shot else first_of(options, questions.RELOAD, READY)
        if self.evades(me) or self.is_trap(me, foe):
            return wait
        if questions.CHARGE in options and rules.can_charge(me, foe):
            return questions.CHARGE
        if (can_shoot or (band > CLOSE and questions.RELOAD in options)) and self.is_better_shot(me, foe):
            return QUICK if can_shoot else questions.RELOAD
        will_come = rules.nearest_band(foe) != ADJACENT and self.would_come(foe, me)
        if band > CLOSE and (self.holds(me) or (will_come and self.gains_by_waiting(me, foe))):
            return wait
        if will_come or ((band == FAR or (band > FAR and budget > 1)) and self.is_pack_near(me, band)):
            return MOVE if budget > 1 else first_of(options, READY, wait)
        return self.go_after(me, foe, options, budget)

    def can_spare_a_shot(self, me: Character, foe: Character) -> bool:
        """One who keeps away will get no better one."""
        if self.evades(me):
            return True
        weapon = self.best_weapon(me, foe, self.rules.armory(me))
        return weapon.uses == 0 and not self.expects_company(me)

    def blow(self, ask: Ask, me: Character, foe: Character, options: list[Option], budget: int) -> Option:
        """Two Quick Attacks or one Attack, whichever is worth more; or else a grapple."""
        rules = self.rules
        ask.mean_for(me, foe)
        if not self.can_harm(me, foe):
            return self.make_do(me, foe, options)
        weapon, band = self.best_weapon(me, foe, rules.armory(me)), rules.distance(me, foe)
        # One band too far costs less than the walk.
        if band > weapon.range + 1 and MOVE in options and self.goes_nearer(me, foe):
            return MOVE
        if self.would_waste(me, weapon, band, foe):
            return first_of(options, READY, END) if self.is_worth_waiting_for(me, foe) else MOVE
        stakes, ours = self.stakes(me, foe), self.matchup(me, foe)
        strike, edge = ours.strike(weapon), self.edge(me, foe, weapon)
        harm, hold = self.harm(strike, foe), 0.0
        if band == ADJACENT:
            grapple = self.control(me, foe, questions.PULL) / stakes.rate
            hold = ours.quick_grapple() * grapple
            # A hit in melee can grapple too.
            harm = harm if weapon.is_ranged() else max(harm, grapple)
        quick = strike.odds(edge - rules.quick_disadvantage) * harm + stakes.wear
        best = max(quick, hold)
        if budget > 1 and strike.odds(edge) * harm + stakes.wear > best + self.second(me, foe, weapon, quick):
            return ATTACK
        return questions.MANEUVER if hold > quick else QUICK

    def would_waste(self, me: Character, weapon: Gear, band: int, foe: Character) -> bool:
        """A long shot is taken at a mark, by a mark, if no better chance will come, or in a volley, which
        wears a Dodge down."""
        if not is_long_shot(weapon, band) or is_mark(self.rules, foe) or is_mark(self.rules, me):
            return False
        if any(it is not me and self.shoots(it, foe) for it in self.rules.in_action(me.team)):
            return False
        return not (holds_out(self.rules, foe) or self.evades(foe) or self.evades(me))

    def is_worth_waiting_for(self, me: Character, foe: Character) -> bool:
        """Whether a better shot will come to one who stays. It will not if the enemy is waiting too."""
        may_come = self.would_come(foe, me) or self.is_pack_near(me)
        return may_come and any(self.is_coming(it, me) for it in self.rules.enemies(me))

    def second(self, me: Character, foe: Character, weapon: Gear, first: float) -> float:
        """What the Action after a Quick Attack is worth. Past its range, a reload can wait for next turn."""
        if weapon.reloads:
            return 0.0 if self.rules.distance(me, foe) > weapon.range else (SHOTS_PER_ATTACK - 1) * first
        if weapon.uses != 1:
            return first
        band, wear = self.rules.distance(me, foe), self.stakes(me, foe).wear
        others = [it for it in self.rules.armory(me) if it is not weapon and it.reach() >= band]
        return max([self.quick_worth(me, foe, it) + wear for it in others], default=0.0)

    def make_do(self, me: Character, foe: Character, options: list[Option]) -> Option:
        """It cannot hurt the enemy at hand: it helps those who can, or else gets out."""
        rules = self.rules
        if any(self.can_harm(me, enemy) for enemy in rules.enemies(me)):
            return first_of(options, questions.CHARGE, MOVE)
        if not any(self.can_harm(ally, foe) for ally in rules.in_action(me.team)):
            return first_of(options, questions.FLEE, END)
        is_free = rules.distance(me, foe) == ADJACENT and not foe.has(conditions.GRAPPLED)
        return questions.MANEUVER if is_free else ASSIST
