"""What one fighter can do to another while both are fresh. Harm is counted in boxes, armor's too."""

from typing import Final

from tiltyard.kit import Forecast, Option, Table
from tiltyard.systems.crossroads.rules import conditions, questions
from tiltyard.systems.crossroads.rules.attacks import Blow
from tiltyard.systems.crossroads.rules.fighter import Character, boxes_left
from tiltyard.systems.crossroads.rules.gear import UNARMED, Gear
from tiltyard.systems.crossroads.rules.rounds import Rounds
from tiltyard.systems.crossroads.rules.terms import MOST_EDGE, capped
from tiltyard.systems.crossroads.tactics import trials
from tiltyard.systems.crossroads.tactics.trials import NO_DEFENSE, Aim, Attempt, Contest, Defense

# One Action's share of what a full Attack does, and the share of its hits that a roll loses to d1.
ONE_ACTION: Final = 0.6
ONE_EDGE: Final = 0.35
# What conditions are worth in boxes: one that costs a turn, one that soon passes, and one that stays.
LOST_TURN: Final = 2.0
HINDRANCE: Final = 0.6
AILMENT: Final = 1.8
# The same for silencing one whose spells wound.
SILENCE: Final = 1.5
# The share of hits that find their target without the condition, if it passes and if it stays.
OFTEN: Final = 0.7
SELDOM: Final = 0.4
# One with so many boxes left will suffer a condition in full.
LONG_LIFE: Final = 5.0
# A spell or an item with this many uses lasts for a whole fight.
AMPLE_USES: Final = 4
UNKNOWN: Final = -1.0


def _lands_fresh(rules: Rounds, table: Table, attacker: Character, target: Character, aim: Aim) -> float:
    odds = Odds(rules)
    for name in trials.RESTRAINTS[: aim.plight]:
        rules.afflict(table, attacker, target, name)
    blow = Blow(attacker, target, trials.numbered(attacker, aim.weapon), False)
    blow.style = rules.styles(attacker, blow.weapon)[0]
    return odds.of(blow, aim.edge)


class Odds:
    """How often blows land, as the two fighters stand."""

    def __init__(self, rules: Rounds) -> None:
        self.rules = rules
        self.totals = Forecast(rules, trials.total, effects=False)
        self.landings = Forecast(rules, trials.lands, effects=False)
        self.fresh_landings = Forecast(rules, _lands_fresh, effects=False)
        self.harms = Forecast(rules, trials.harm, effects=False)
        self.attempts = Forecast(rules, trials.works, effects=False)
        self.escapes = Forecast(rules, trials.escapes, effects=False)

    def best_defense(self, blow: Blow, options: list[Option]) -> Defense:
        """Repeats wear a kind down, so the best one changes from blow to blow."""
        best = NO_DEFENSE
        most = 0.0
        for kind in options:
            # What can be bought comes last, and is no roll. A plan may have taken "none" off the list.
            if kind is questions.NO_AVOIDANCE or kind.thing is None:
                break
            defense = Defense(
                kind, self.rules.avoidance_bonus(blow, kind), self.rules.edge_against(blow, kind)
            )
            mean = self.totals.expect(blow.target, blow.target, defense)
            if best is NO_DEFENSE or mean > most:
                best, most = defense, mean
        return best

    def of(self, blow: Blow, more_edge: int = 0) -> float:
        rules, statistic = self.rules, blow.style.number
        edge = rules.attack_edge(blow.attacker, blow.target, blow.weapon, statistic) + more_edge
        defense = self.best_defense(blow, rules.open_avoidances(blow.target, blow.weapon))
        contest = Contest(rules.statistic(blow.attacker, statistic), edge, defense)
        return self.landings.expect(blow.attacker, blow.target, contest)


def condition_worth(name: str, bearer: Character) -> float:
    condition = conditions.named(name)
    if name == conditions.SILENCED:
        return SILENCE if any(spell.hostile and any(spell.damage) for spell in bearer.spells) else 0.0
    if condition.denies & (conditions.ACTING | conditions.REACTING | conditions.ARMS):
        return LOST_TURN
    return HINDRANCE if condition.turns == 1 else AILMENT


class Strike:
    """One weapon against the foe: the `boxes` that a hit takes, and its `punch` Attack after Attack."""

    def __init__(self, odds: Odds, me: Character, foe: Character, weapon: Gear) -> None:
        self._me, self._foe, self.weapon = me, foe, weapon
        self._landings = odds.fresh_landings
        self._odds = [UNKNOWN] * (2 * MOST_EDGE + 1)
        self.boxes = odds.harms.expect(me, foe, weapon.number)
        self.conditions = [*weapon.inflicts, conditions.POISONED] if weapon.poison else weapon.inflicts
        self.usual_harm = self.boxes
        for name in self.conditions:
            stays = weapon.lasting or conditions.named(name).turns != 1
            self.usual_harm += condition_worth(name, foe) * (SELDOM if stays else OFTEN)
        supply = min(1.0, weapon.uses / AMPLE_USES) if weapon.uses else ONE_ACTION if weapon.reloads else 1.0
        self.punch = supply * self.usual_harm * self.odds(0)

    def odds(self, edge: int) -> float:
        place = capped(edge) + MOST_EDGE
        if self._odds[place] == UNKNOWN:
            self._odds[place] = self._landings.expect(self._me, self._foe, Aim(self.weapon, capped(edge)))
        return self._odds[place]

    def opening(self, edge: int, plight: int) -> float:
        """The harm that a blow gains on average from the foe's plight."""
        odds = self._landings.expect(self._me, self._foe, Aim(self.weapon, capped(edge), plight))
        return (odds - self.odds(edge)) * self.usual_harm

    def harm(self, foe: Character) -> float:
        """What a hit is worth now. A condition is worth less on one who will soon fall."""
        harm = self.boxes
        for name in self.conditions:
            if not conditions.named(name).is_on(foe):
                life = max(0.0, min(1.0, (boxes_left(foe) - self.boxes) / LONG_LIFE))
                harm += life * condition_worth(name, foe)
        return harm


class Matchup:
    """All of a fighter's weapons against one foe. The `best` has the most punch, which is its `threat`."""

    def __init__(self, odds: Odds, me: Character, foe: Character) -> None:
        self._odds, self._me, self._foe = odds, me, foe
        self._strikes: list[Strike | None] = [None] * (len(me.gear) + 1)
        self._quick_grapple = self._grip = UNKNOWN
        self.strikes = [self.strike(weapon) for weapon in me.attacks]
        punches = [strike.punch for strike in self.strikes]
        self.threat = max(punches)
        self.best = self.strikes[punches.index(self.threat)]

    def strike(self, weapon: Gear) -> Strike:
        strike = self._strikes[weapon.number]
        if strike is None:
            strike = self._strikes[weapon.number] = Strike(self._odds, self._me, self._foe, weapon)
        return strike

    def fallback(self) -> float:
        """Its threat without its best weapon."""
        most = UNKNOWN
        for strike in self.strikes:
            most = most if strike is self.best else max(most, strike.punch)
        return self.strike(UNARMED).punch if most == UNKNOWN else most

    def quick_grapple(self) -> float:
        """How often a Pull and Grapple works in place of a Quick Attack."""
        if self._quick_grapple == UNKNOWN:
            attempt = Attempt(questions.PULL, -self._odds.rules.quick_disadvantage)
            self._quick_grapple = self._odds.attempts.expect(self._me, self._foe, attempt)
        return self._quick_grapple

    def grip(self) -> float:
        """The Actions that the foe spends on breaking free."""
        if self._grip == UNKNOWN:
            self._grip = 1 / max(0.1, self._odds.escapes.expect(self._me, self._foe))
        return self._grip
