"""What only a whole team can settle: who takes whom against a deadline, and whether guards come first."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING, Any, Final, final

from tiltyard.engine.fighter import Fighter
from tiltyard.engine.outcome import endurance
from tiltyard.engine.tactics.forecast import form_of
from tiltyard.engine.tactics.objectives import has_deadline, is_mark, rounds_left

if TYPE_CHECKING:
    from tiltyard.engine.system import System
    from tiltyard.engine.tactics.usual import Tactics

# A deadline presses unless the work should take less than this part of the time left.
AMPLE_TIME: Final = 0.6
# Marks take longer to fell than their sheets say, since their teams heal, shield and hide them.
LOOKED_AFTER: Final = 1.2
# Each enemy that a team stops to fell costs it so many turns more, in misses and in blows to spare.
A_STOP: Final = 0.5
# With more enemies on their way, felling guards first must be this much cheaper than going for the mark.
WORTH_A_DETOUR: Final = 0.7
# So many kinds of fighter stand for their whole team.
A_FEW: Final = 4


def work_on(fight: System[Any], enemy: Fighter, pace: float) -> float:
    """The turns that it takes to fell it. About half of the last one is wasted."""
    return 0.5 + max(0, endurance(fight, enemy)) / max(0.01, pace)


def menace(tactics: Tactics, enemy: Fighter, victim: Fighter) -> float:
    """Its danger. Even the harmless must fall."""
    return max(0.0, tactics.danger(enemy, victim)) + 0.1


@final
class _Team:
    """Those of a fighter's team who fight on: the first of each row of copies, and how many it stands for."""

    def __init__(self, tactics: Tactics, fighter: Fighter) -> None:
        self.tactics = tactics
        self.kinds: list[Fighter] = []
        self.counts: list[int] = []
        self.size = 0
        members: list[Fighter] = tactics.fight.members[fighter.team]
        last_form = -1
        for member in members:
            if member is fighter or member.is_fighting():
                form: int = form_of(member, False)
                if form == last_form:
                    self.counts[-1] = self.counts[-1] + 1
                elif len(self.kinds) == A_FEW:
                    break
                else:
                    self.kinds.append(member)
                    self.counts.append(1)
                self.size += 1
                last_form = form

    def pace_on(self, enemy: Fighter) -> float:
        """The mean harm of one of their turns."""
        pace = 0.0
        for kind in range(len(self.kinds)):
            pace += self.tactics.danger(self.kinds[kind], enemy) * float(self.counts[kind])
        return pace / float(self.size)

    def menace_of(self, enemy: Fighter, victim: Fighter) -> float:
        """To the victim if that is a mark, and else to any of them, since it must fell them all."""
        if is_mark(self.tactics.fight, victim):
            return menace(self.tactics, enemy, victim)
        total = 0.0
        for kind in range(len(self.kinds)):
            total += menace(self.tactics, enemy, self.kinds[kind]) * float(self.counts[kind])
        return total / float(self.size)


def _turns_in_hand(fight: System[Any], fighter: Fighter) -> float:
    """The turns that its team can count on before its deadline."""
    friends: list[Fighter] = fight.members[fighter.team]
    return AMPLE_TIME * rounds_left(fight) * float(len([it for it in friends if it.is_fighting()]))


def best_share_of_the_work(
    tactics: Tactics,
    fighter: Fighter,
    enemies: list[Fighter],
    turns: list[float],
    urgencies: list[float],
    most_urgent: float,
) -> Fighter | None:
    """When a deadline presses, all must fall in time: so each takes whom it fells faster than its friends.

    None if there is time enough, or all of the team are alike.
    """
    fight, team = tactics.fight, _Team(tactics, fighter)
    if len(team.kinds) < 2:
        return None
    spare = _turns_in_hand(fight, fighter)
    best, most = enemies[0], -1.0
    for place in range(len(enemies)):
        enemy = enemies[place]
        work = work_on(fight, enemy, team.pace_on(enemy))
        spare -= work
        worth = work / turns[place] * (most_urgent + urgencies[place])
        if worth > most:
            best, most = enemy, worth
    return best if spare < 0 else None


def guards_come_first(
    tactics: Tactics, fighter: Fighter, victim: Fighter, enemies: list[Fighter], turns: list[float]
) -> bool:
    """Whether felling some of the others before the marks spares more harm than its turns let through.

    The fighter's turns are counted at its team's pace, so that friends do not pull in two directions.
    """
    fight, team = tactics.fight, _Team(tactics, fighter)
    everyone: list[Fighter] = fight.enemies(fighter)
    peril = for_marks = 0.0
    for enemy in everyone if len(everyone) > len(enemies) else []:
        peril += 0.0 if enemy in enemies else team.menace_of(enemy, victim)
    guards: list[tuple[float, float]] = []
    for place in range(len(enemies)):
        enemy = enemies[place]
        own, danger = max(0.01, tactics.danger(fighter, enemy)), team.menace_of(enemy, victim)
        work = A_STOP + turns[place] * own / max(0.01, team.pace_on(enemy))
        peril += danger
        if is_mark(fight, enemy):
            for_marks += work
        else:
            guards.append((work / danger, work))
    spare = _turns_in_hand(fight, fighter) - for_marks if has_deadline(fight, fighter) else inf
    for_marks *= LOOKED_AFTER
    straight, suffered = peril * for_marks, 0.0
    rivals: list[Fighter] = fight.rivals[fighter.team]
    if any(rival.arrives > 0 for rival in rivals):
        straight *= WORTH_A_DETOUR
    for slowness, work in sorted(guards):
        suffered += peril * work
        peril -= work / slowness
        spare -= work
        if spare > 0 and suffered + peril * for_marks < straight:
            return True
    return False
