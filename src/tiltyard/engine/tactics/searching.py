"""Looking for an enemy in fog."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from tiltyard.engine.fighter import Fighter
from tiltyard.engine.fog import Fog
from tiltyard.engine.questions import ACTION, DESTINATION, END, MOVE, Option
from tiltyard.engine.tables.table import Ask
from tiltyard.engine.tactics.choosers import Chooser
from tiltyard.engine.tactics.objectives import holds_out
from tiltyard.engine.tactics.rehearsal import Rehearsal, option_called
from tiltyard.space.grids import NOWHERE, UNREACHABLE, Reach

if TYPE_CHECKING:
    from tiltyard.engine.system import System

# A patrol picks a new goal when a walker of this speed could have crossed the map.
PATROL_SPEED: Final = 6
# A large prime, which scatters those goals.
SCATTER: Final = 7919


class Searching(Chooser):
    """With no enemy in sight it goes where one was last seen, then into the unknown, and then on patrol.

    A team that only has to hold out stays where it is. So does one who could not get at the enemy last seen.
    """

    def __init__(self, fight: System[Any], fog: Fog, otherwise: Chooser) -> None:
        super().__init__(fight)
        self.fog = fog
        self.otherwise = otherwise

    def is_searching(self, fighter: Fighter) -> bool:
        return not holds_out(self.fight, fighter) and len(self.fight.enemies(fighter)) == 0

    def choose(self, ask: Ask, fighter: Fighter, options: list[Option]) -> Option:
        usual = self.otherwise.choose(ask, fighter, options)
        if (
            ask.question.key != ACTION.key
            or usual.id not in (MOVE.id, END.id)
            or not self.is_searching(fighter)
        ):
            return usual
        move, end = option_called(MOVE.id, options), option_called(END.id, options)
        if move is None or end is None or _has_errand(ask, fighter):
            return usual
        return move if self.gets_on(fighter) else end

    def gets_on(self, fighter: Fighter) -> bool:
        """A move that goes nowhere may cost nothing, and would be chosen for ever."""
        start = fighter.at
        rehearsal = Rehearsal(self.fight, fighter)
        rehearsal.expect({ACTION.key: MOVE.id}, [])
        return rehearsal.try_out(lambda: float(fighter.at != start)) > 0

    def pick(self, ask: Ask, fighter: Fighter, candidates: list[Fighter]) -> Fighter:
        return self.otherwise.pick(ask, fighter, candidates)

    def number(self, ask: Ask, fighter: Fighter, low: int, high: int) -> int:
        return self.otherwise.number(ask, fighter, low, high)

    def place(self, ask: Ask, fighter: Fighter, reach: Reach) -> int:
        if ask.question.key != DESTINATION.key or _has_errand(ask, fighter) or not self.is_searching(fighter):
            return self.otherwise.place(ask, fighter, reach)
        goal = self.goal(fighter, reach)
        return reach.start if goal == NOWHERE else reach.toward(goal, 1 if reach._is_taken(goal) else 0, True)

    def goal(self, fighter: Fighter, reach: Reach) -> int:
        map, team = reach.map, self.fight.teams[fighter.team]
        away = reach._costs_to_start()
        lead = self.fog.memory(team).lead
        if lead != NOWHERE and away[lead] != UNREACHABLE:
            return lead
        open_cells = [cell for cell in range(map.size) if away[cell] != UNREACHABLE]
        known = self.fog.known(team)
        unknown = [(away[cell], cell) for cell in open_cells if not known >> cell & 1]
        if len(unknown) > 0:
            return min(unknown)[1]
        if lead != NOWHERE and not reach._leads_to(lead, self.fight.attack_range(fighter), True):
            return NOWHERE
        leg = self.fight.round // max(2, (map.width + map.height) // PATROL_SPEED)
        return (
            open_cells[(leg + 1) ** 2 * (fighter.team + 1) * SCATTER % len(open_cells)]
            if open_cells
            else NOWHERE
        )


def _has_errand(ask: Ask, fighter: Fighter) -> bool:
    intent = ask.intent_of(fighter)
    return intent is not None and intent.target is not None
