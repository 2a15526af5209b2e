"""The harm that one fighter does to another in a round, by attacks or its best other action."""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING, Any, Final, TypeVar

from tiltyard.engine.fighter import Fighter
from tiltyard.engine.tactics.forecast import Forecast, kind_of
from tiltyard.engine.tactics.sparring.deeds import STEADY, Deed
from tiltyard.engine.tactics.sparring.repertoire import Repertoire
from tiltyard.engine.tactics.worth import exchange

if TYPE_CHECKING:
    from tiltyard.engine.system import System

T = TypeVar("T")

NO_DEEDS: Final[list[Deed]] = []


class Dangers:
    def __init__(self, fight: System[Any]) -> None:
        self.fight = fight
        self.exchange = Forecast(fight, exchange)
        self.repertoires: dict[int, Repertoire] = {}
        self._known: dict[int, float] | None = None

    def meanwhile(self, think: Callable[[], T]) -> T:
        """Nothing changes while one choice is weighed, so nothing is worked out twice."""
        self._known = {}
        try:
            return think()
        finally:
            self._known = None

    def repertoire(self, fighter: Fighter) -> Repertoire:
        kind = kind_of(fighter)
        repertoire = self.repertoires.get(kind)
        if repertoire is None:
            repertoire = self.repertoires[kind] = Repertoire(self.fight, fighter, self.repertoire)
        return repertoire

    def threats(self, enemy: Fighter, fighter: Fighter) -> list[Deed]:
        """A forecast's fight has no briefing, and may not set off a bout."""
        if self.fight._briefing is None:
            return NO_DEEDS
        repertoire = self.repertoire(enemy)
        return repertoire.threats(fighter) if repertoire.has_actions else NO_DEEDS

    def attacking(self, attacker: Fighter, target: Fighter) -> float:
        harm = self.exchange.expect(attacker, target)
        if self.fight._briefing is None:
            return harm
        repertoire = self.repertoire(attacker)
        pace = repertoire.pace(attacker, target, False)
        if pace is STEADY:
            return harm
        absorbed = repertoire.absorbed(target)
        if absorbed <= 0:
            return pace.harm(harm)
        # A shield that runs out is worth no more than so much more vigor.
        vigor = max(1, target.vigor())
        once_bare = repertoire.pace(attacker, target, True).harm(harm)
        return max(pace.harm(harm), once_bare * vigor / (vigor + absorbed))

    def of(self, enemy: Fighter, fighter: Fighter) -> float:
        known, key = self._known, enemy.index << 16 | fighter.index
        if known is None:
            return self._at_worst(enemy, fighter)
        if key not in known:
            known[key] = self._at_worst(enemy, fighter)
        return known[key]

    def _at_worst(self, enemy: Fighter, fighter: Fighter) -> float:
        danger = plain = self.attacking(enemy, fighter)
        if self.fight._briefing is None:
            return danger
        actor: Fighter | None = self.fight.actor()
        # A team's own healing and hampering fell nobody.
        is_opposed = actor is None or actor.team != enemy.team
        denied = self.repertoire(enemy).pace(enemy, fighter, False).denied if is_opposed else 0.0
        if denied > 0:
            danger += self._in_the_time_gained(denied, enemy, fighter)
        for deed in self.threats(enemy, fighter):
            heals = deed.heals_others and is_opposed
            if (heals or deed.harm_to_a_team() > plain) and deed.uses_left(enemy) > 0:
                danger = max(danger, self._with(deed, enemy, fighter, plain))
        return danger

    def _with(self, deed: Deed, enemy: Fighter, fighter: Fighter, plain: float) -> float:
        pace = self._of_a_team(fighter.team, enemy)
        danger = deed.harm_to_a_team()
        uses = deed.uses_left(enemy)
        if deed.heals_others:
            allies: list[Fighter] = self.fight.allies(enemy)
            room = max([it.full_vigor() for it in allies if it.is_standing()], default=0) - pace / 2
            # Nobody heals faster than wounds are dealt.
            danger += self._in_the_time_gained(min(deed.healing, room, pace), enemy, fighter)
            uses *= max(1.0, deed.healing / pace)
        # What runs out counts for less, the more of it would be spent before its owner could be felled.
        share = uses / (uses + max(0, enemy.vigor()) / pace) if uses < inf else 1.0
        # A healer who is felled first has had fewer wounds to spend it on.
        return plain + (share if deed.heals_others else share * share) * (danger - plain)

    def _in_the_time_gained(self, undone: float, enemy: Fighter, fighter: Fighter) -> float:
        """To undo or prevent so much harm is as bad as the blows that the enemy's team deals meanwhile."""
        return undone * self._of_a_team(enemy.team, fighter) / self._of_a_team(fighter.team, enemy)

    def _of_a_team(self, team: int, target: Fighter) -> float:
        known, key = self._known, -1 - (team << 16 | target.index)
        if known is not None and key in known:
            return known[key]
        members: list[Fighter] = self.fight.members[team]
        harm = 0.0
        for member in members:
            harm += self.attacking(member, target) if member.is_fighting() else 0.0
        if known is not None:
            known[key] = max(0.1, harm)
        return max(0.1, harm)
