"""The harm that one fighter does to another in a round, by attacks or its best other action."""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING, Any, Final, TypeVar

from mypy_extensions import i64

from tiltyard.engine.fighter import Fighter
from tiltyard.engine.tactics.attacks import FirstAttacks, Onslaught
from tiltyard.engine.tactics.forecast import kind_of
from tiltyard.engine.tactics.sparring.deeds import Deed
from tiltyard.engine.tactics.sparring.repertoire import Repertoire
from tiltyard.engine.tactics.worth import harm_done

if TYPE_CHECKING:
    from tiltyard.engine.system import System

T = TypeVar("T")

NO_DEEDS: Final[list[Deed]] = []
MOST_ONSLAUGHTS: Final = 20_000
# One who heals itself under attack gets in this share of its cures, counting no more than so many.
IN_TIME: Final = 0.6
MOST_CURES: Final = 3.0


def _lasting(uses: float, owner: Fighter, pace: float) -> float:
    """What runs out counts for less, the more of it would be spent before its owner falls at this pace."""
    return uses / (uses + max(0, owner.vigor()) / pace) if uses < inf else 1.0


def _paired(one: i64, other: i64) -> int:
    """A number of their own. Packed side by side, they would crowd a dict, which goes by the low bits."""
    return (one + other) * (one + other) + one


class Dangers:
    def __init__(self, fight: System[Any]) -> None:
        self.fight = fight
        self.first_attacks = FirstAttacks(fight, harm_done)
        self.repertoires: dict[int, Repertoire] = {}
        self._onslaughts: dict[int, Onslaught] = {}
        self._has_met_actions = False
        self._known: dict[int, float] | None = None
        self._bearings: dict[int, int] | None = None

    def meanwhile(self, think: Callable[[], T]) -> T:
        """Nothing changes while one choice is weighed, so nothing is worked out twice."""
        self._known, self._bearings = {}, {}
        try:
            return think()
        finally:
            self._known = self._bearings = None

    def would_repeat_itself(self) -> bool:
        """Whether a `meanwhile` would save more than it costs: only added actions ask about whole teams."""
        return self._known is None and self._has_met_actions

    def repertoire(self, fighter: Fighter) -> Repertoire:
        kind = kind_of(fighter)
        repertoire = self.repertoires.get(kind)
        if repertoire is None:
            repertoire = self.repertoires[kind] = Repertoire(self.fight, fighter, self.repertoire)
        return repertoire

    def moves_freely(self, fighter: Fighter) -> bool:
        """Whether it attacks as well after a move. That takes a bout, so in a forecast's fight none does."""
        return self.fight._briefing is not None and self.repertoire(fighter).habits().moves_freely

    def threats(self, enemy: Fighter, fighter: Fighter) -> list[Deed]:
        """A forecast's fight has no briefing, and may not set off a bout."""
        if self.fight._briefing is None:
            return NO_DEEDS
        repertoire = self.repertoire(enemy)
        return repertoire.threats(fighter) if repertoire.has_actions else NO_DEEDS

    def self_healing(self, enemy: Fighter, fighter: Fighter) -> float:
        """The vigor that it stands to regain while the fighter's team is at it, less the blows that costs."""
        if self.fight._briefing is None or not self.repertoire(enemy).has_actions:
            return 0.0
        repertoire, most = self.repertoire(enemy), 0.0
        for deed in repertoire.actions(repertoire.fresh, self.repertoire(fighter).fresh):
            if deed.healing > 0:
                room = enemy.full_vigor() - self._of_a_team(fighter.team, enemy)
                gain = min(deed.healing, room) - deed.forgone
                most = max(most, gain * min(MOST_CURES, deed.uses_left(enemy)))
        return IN_TIME * most

    def onslaught(self, attacker: Fighter, target: Fighter) -> Onslaught:
        """It takes bouts, so a forecast's fight has none."""
        key = _paired(self._bearing(attacker), self._bearing(target))
        onslaught = self._onslaughts.get(key)
        if onslaught is None:
            if len(self._onslaughts) >= MOST_ONSLAUGHTS:
                self._onslaughts.clear()
            first = bare = self.first_attacks.between(attacker, target)
            if len(attacker.effects) + len(target.effects) > 0:
                bare = FirstAttacks(self.fight, harm_done, effects=False).between(attacker, target)
            onslaught = Onslaught(self.repertoire(attacker), attacker, target, first, bare)
            self._onslaughts[key] = onslaught
            self._has_met_actions |= self.repertoire(attacker).has_actions
        return onslaught

    def _bearing(self, fighter: Fighter) -> int:
        known = self._bearings
        index: int = fighter.index
        bearing = None if known is None else known.get(index)
        if bearing is None:
            bearing = self.repertoire(fighter).bearing(fighter)
            if known is not None:
                known[index] = bearing
        return bearing

    def attacking(self, attacker: Fighter, target: Fighter) -> float:
        if self.fight._briefing is None:
            return self.first_attacks.between(attacker, target)
        return self.onslaught(attacker, target).harm(target)

    def owed_to_effects(self, attacker: Fighter, target: Fighter) -> float:
        """The part of its danger that comes from the effects on the two. It is below 0 if they hinder it."""
        added = self.onslaught(attacker, target).added_by_effects(target)
        return added * self._effects_kept(attacker, target) if self._is_opposed(attacker) else added

    def _effects_kept(self, enemy: Fighter, fighter: Fighter) -> float:
        """The share of their worth that counts, if they will end before it falls. Aim is for one shot."""
        if len(enemy.effects) == 0:
            return 1.0
        repertoire = self.repertoire(enemy)
        rounds = max([repertoire.rounds_kept(effect) for effect in enemy.effects])
        return _lasting(rounds, enemy, self._of_a_team(fighter.team, enemy))

    def _is_opposed(self, fighter: Fighter) -> bool:
        """Whether it is an enemy of the one whose turn it is."""
        actor: Fighter | None = self.fight.actor()
        return actor is None or actor.team != fighter.team

    def of(self, enemy: Fighter, fighter: Fighter) -> float:
        known, key = self._known, enemy.index * len(self.fight.fighters) + fighter.index
        if known is None:
            return self._at_worst(enemy, fighter)
        danger = known.get(key)
        if danger is None:
            danger = known[key] = self._at_worst(enemy, fighter)
        return danger

    def _at_worst(self, enemy: Fighter, fighter: Fighter) -> float:
        if self.fight._briefing is None:
            return self.attacking(enemy, fighter)
        onslaught = self.onslaught(enemy, fighter)
        danger = plain = onslaught.harm(fighter)
        # A team's own healing and hampering fell nobody.
        is_opposed = self._is_opposed(enemy)
        if is_opposed:
            danger = plain = self._until_it_falls(onslaught, plain, enemy, fighter)
            denied = onslaught.pace.denied
            danger += self._in_the_time_gained(denied, enemy, fighter) if denied > 0 else 0.0
        for deed in self.threats(enemy, fighter):
            heals = deed.heals_others and is_opposed
            if (heals or deed.harm_to_a_team() > plain) and deed.uses_left(enemy) > 0:
                danger = max(danger, self._with(deed, enemy, fighter, plain))
        return danger

    def _until_it_falls(self, onslaught: Onslaught, harm: float, enemy: Fighter, fighter: Fighter) -> float:
        """What is left of the harm of its attacks, where that draws on passing effects or on a supply."""
        added = onslaught.added_by_effects(fighter)
        if added != 0:
            harm -= added * (1 - self._effects_kept(enemy, fighter))
        uses = onslaught.supplies_left(enemy)
        supplied = onslaught.share_supplied() if uses > 0 else 0.0
        if supplied > 0:
            used_up = 1 - _lasting(uses, enemy, self._of_a_team(fighter.team, enemy))
            harm *= 1 - used_up * supplied
        return harm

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
        share = _lasting(uses, enemy, pace)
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
