"""The harm that one fighter does to another in a round, by attacks or its best other action."""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING, Any, Final, TypeVar

from tiltyard.engine.fighter import Fighter
from tiltyard.engine.tactics.forecast import Forecast, Run, kind_of, unpinned_form
from tiltyard.engine.tactics.sparring.deeds import STEADY, Deed
from tiltyard.engine.tactics.sparring.repertoire import Repertoire
from tiltyard.engine.tactics.worth import harm_done

if TYPE_CHECKING:
    from tiltyard.engine.system import System

T = TypeVar("T")

NO_DEEDS: Final[list[Deed]] = []


def _lasting(uses: float, owner: Fighter, pace: float) -> float:
    """What runs out counts for less, the more of it would be spent before its owner falls at this pace."""
    return uses / (uses + max(0, owner.vigor()) / pace) if uses < inf else 1.0


class FirstAttacks(Forecast):
    """One attack's harm. As in a bout, pins are left out: an enemy goes by what a fighter could do."""

    def between(self, attacker: Fighter, target: Fighter) -> float:
        if len(attacker.pins) + len(target.pins) == 0:
            return self.expect(attacker, target)
        form = unpinned_form if self.effects else kind_of
        note = self.memo.note(form(attacker), form(target), 0)
        if not note.has_mean:
            run = Run(self, attacker, target, 0)
            run.pin({}, {})
            note.mean, note.has_mean = run.mean(), True
        return note.mean


class Dangers:
    def __init__(self, fight: System[Any]) -> None:
        self.fight = fight
        self.first_attacks = FirstAttacks(fight, harm_done)
        # Every trial has a fight of its own, and few ever ask for these.
        self._unaffected: FirstAttacks | None = None
        self.repertoires: dict[int, Repertoire] = {}
        self._known: dict[int, float] | None = None
        self._known_attacks: dict[int, float] | None = None

    def meanwhile(self, think: Callable[[], T]) -> T:
        """Nothing changes while one choice is weighed, so nothing is worked out twice."""
        self._known, self._known_attacks = {}, {}
        try:
            return think()
        finally:
            self._known = self._known_attacks = None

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

    def attacking(self, attacker: Fighter, target: Fighter) -> float:
        known, key = self._known_attacks, attacker.index << 16 | target.index
        harm = None if known is None else known.get(key)
        if harm is None:
            harm = self._in_a_round(self.first_attacks.between(attacker, target), attacker, target)
            if known is not None:
                known[key] = harm
        return harm

    def owed_to_effects(self, attacker: Fighter, target: Fighter) -> float:
        """The part of its danger that comes from the effects on the two. It is below 0 if they hinder it."""
        return self._added_by_effects(attacker, target) - self._fleeting(attacker, target)

    def _fleeting(self, enemy: Fighter, fighter: Fighter) -> float:
        """What its effects add now, but will not for as long as it takes to fell it. Aim is for one shot."""
        if len(enemy.effects) == 0 or self.fight._briefing is None or not self._is_opposed(enemy):
            return 0.0
        repertoire = self.repertoire(enemy)
        rounds = max([repertoire.rounds_kept(effect) for effect in enemy.effects])
        lasting = _lasting(rounds, enemy, self._of_a_team(fighter.team, enemy))
        return (1 - lasting) * self._added_by_effects(enemy, fighter)

    def _is_opposed(self, fighter: Fighter) -> bool:
        """Whether it is an enemy of the one whose turn it is."""
        actor: Fighter | None = self.fight.actor()
        return actor is None or actor.team != fighter.team

    def _added_by_effects(self, attacker: Fighter, target: Fighter) -> float:
        if len(attacker.effects) + len(target.effects) == 0:
            return 0.0
        if self._unaffected is None:
            self._unaffected = FirstAttacks(self.fight, harm_done, effects=False)
        without = self._in_a_round(self._unaffected.between(attacker, target), attacker, target)
        return self.attacking(attacker, target) - without

    def _in_a_round(self, harm: float, attacker: Fighter, target: Fighter) -> float:
        """If a first attack does so much harm."""
        if self.fight._briefing is None:
            return harm
        repertoire = self.repertoire(attacker)
        pace = repertoire.pace(attacker, target)
        if pace is STEADY:
            return harm
        absorbed = repertoire.absorbed(target)
        if absorbed <= 0:
            return pace.harm(harm)
        # A shield that runs out is worth no more than so much more vigor.
        vigor = max(1, target.vigor())
        once_bare = repertoire.pace(attacker, target, once_bare=True).harm(harm)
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
        # A team's own healing and hampering fell nobody.
        is_opposed = self._is_opposed(enemy)
        if is_opposed:
            danger = plain = (plain - self._fleeting(enemy, fighter)) * self._kept_up(enemy, fighter)
            denied = self.repertoire(enemy).pace(enemy, fighter).denied
            danger += self._in_the_time_gained(denied, enemy, fighter) if denied > 0 else 0.0
        for deed in self.threats(enemy, fighter):
            heals = deed.heals_others and is_opposed
            if (heals or deed.harm_to_a_team() > plain) and deed.uses_left(enemy) > 0:
                danger = max(danger, self._with(deed, enemy, fighter, plain))
        return danger

    def _kept_up(self, enemy: Fighter, fighter: Fighter) -> float:
        """The share of its attacks' harm that counts, where they draw on a supply."""
        repertoire = self.repertoire(enemy)
        uses = repertoire.supplies_left(enemy, fighter)
        if uses <= 0:
            return 1.0
        first = self.first_attacks.between(enemy, fighter)
        now = repertoire.pace(enemy, fighter).harm(first)
        later = repertoire.pace(enemy, fighter, once_spent=True).harm(first)
        if later >= now:
            return 1.0
        return 1 - (1 - _lasting(uses, enemy, self._of_a_team(fighter.team, enemy))) * (1 - later / now)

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
