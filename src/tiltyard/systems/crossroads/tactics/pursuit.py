"""How the tactics get at one who will not come: by a chase, or with shots."""

from typing import Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import CLOSE, DONE, FAR, MOVE, Option, goals_of, holds_out, is_mark
from tiltyard.systems.crossroads.rules.fighter import Character
from tiltyard.systems.crossroads.rules.questions import READY, RUN
from tiltyard.systems.crossroads.tactics.exchanges import first_of
from tiltyard.systems.crossroads.tactics.footwork import Footwork

# A brawler gives up the chase of a mark only for shots that do this share of what its blows would.
WORTH_STOPPING: Final = 0.6
# It stays back from a team that outnumbers its brawlers for shots that do this share.
WORTH_STAYING_BACK: Final = 0.5
# Brawlers leave one who runs to their shooters, if those deal this share of the team's harm.
ENOUGH_SHOTS: Final = 0.3
# A small team that can deal less than this share of its harm from afar will not shoot anyone down in time.
TOO_FEW_SHOTS: Final = 0.11
A_SMALL_TEAM: Final = 4
# Those who keep away are worth harrying if their shots do this share of what their hunters' do.
WORTH_HARRYING: Final = 0.5


@mypyc_attr(allow_interpreted_subclasses=True)
class Pursuit(Footwork):
    def go_after(self, me: Character, foe: Character, options: list[Option], budget: int) -> Option:
        """To one who will not come. The last Action is kept for a Ready wherever it could be struck, unless
        the foe is running out the clock."""
        rules = self.rules
        band, is_urgent = rules.distance(me, foe), self.is_playing_for_time(foe)
        # One who shoots at each move and then steps back is never caught a band at a time.
        is_under_fire = band <= FAR and self.will_strike(foe.team, me) and not foe.is_ready_for(MOVE)
        if not is_urgent and (is_under_fire or (band == CLOSE and rules.turn == me.index)):
            return MOVE if budget > 1 else first_of(options, READY, MOVE)
        return MOVE if band == CLOSE else first_of(options, RUN, MOVE)

    def is_better_shot(self, me: Character, foe: Character) -> bool:
        """Whether a brawler does better to shoot than to chase one who runs, or to walk up to a crowd."""
        if not self.evades(foe):
            is_fair_shot = self.firepower(me, foe) >= WORTH_STAYING_BACK * self.threat(me, foe)
            is_far = self.rules.distance(me, foe) > CLOSE
            return is_far and is_fair_shot and len(self.brawlers(me.team, foe)) < len(self.rules.enemies(me))
        if not holds_out(self.rules, foe):
            return self.firepower(me, foe) >= WORTH_STOPPING * self.threat(me, foe)
        team = self.rules.in_action(me.team)
        return len(team) > A_SMALL_TEAM or self.shot_share(FAR, team, foe) >= TOO_FEW_SHOTS

    def is_past_catching(self, me: Character, foe: Character) -> bool:
        is_away = self.evades(foe) and self.rules.distance(me, foe) > CLOSE
        if not is_away or self.firepower(me, foe) > 0:
            return False
        return not (self.harries(me, foe) or self.can_corner(me, foe))

    def can_corner(self, me: Character, foe: Character) -> bool:
        """Of two brawlers, one springs its Ready. The other then gets near, and buys a Charge with Fate."""
        brawlers = self.brawlers(me.team, foe)
        has_means = len(brawlers) > 1 and any(it.fate > 0 for it in brawlers)
        return has_means and self.shot_share(FAR, self.rules.in_action(me.team), foe) < ENOUGH_SHOTS

    def harries(self, me: Character, foe: Character) -> bool:
        """Those who run cannot shoot. So one brawler keeps after a team that holds out and shoots well."""
        rules = self.rules
        team = rules.in_action(me.team)
        if not holds_out(rules, foe) or any(rules.nearest_band(it) <= CLOSE for it in team if it is not me):
            return False
        theirs = sum([self.firepower(it, me) for it in rules.enemies(me)], 0.0)
        return theirs > WORTH_HARRYING * sum([self.firepower(it, foe) for it in team], 0.0)

    def is_last_chance(self, me: Character, actor: Character) -> bool:
        """Whether the actor is about to run out of reach, or time is up before its own next turn."""
        rules = self.rules
        shoots, is_near = self.shoots(me, actor), rules.distance(me, actor) <= CLOSE
        if is_near and not shoots and self.evades(actor):
            return True
        if (is_near or (shoots and me.owed == 0)) and is_mark(rules, actor) and self.wants_room(actor):
            return True
        deadlines = [goal.rounds for goal in goals_of(rules) if goal.team != rules.teams[me.team]]
        return me.progress == DONE and rules.round in deadlines

    def would_lose_its_charge(self, me: Character, actor: Character) -> bool:
        """Whether it is free to Charge the actor, who is about to step back out of reach."""
        rules = self.rules
        if me.owed > 0 or rules.nearest_band(me) != CLOSE or rules.distance(me, actor) != CLOSE:
            return False
        return self.would_come(me, actor) and self.wants_room(actor)
