"""A bout between copies under the real rules, followed along every path.

Nobody in it stays hurt, so paths that leave the same effects and counts meet again, and are followed once.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from tiltyard.engine.fight import lay_out
from tiltyard.engine.fighter import DONE, NOBODY, Fighter, Member
from tiltyard.engine.questions import ACTION, ATTACK, END, MOVE, Option
from tiltyard.engine.rounds.aftermath import resolve_early
from tiltyard.engine.state import Snapshot
from tiltyard.engine.tables.branching import BranchingTable
from tiltyard.engine.tables.rolling import RollingTable
from tiltyard.engine.tables.table import Ask, Table
from tiltyard.engine.tactics.choosers import Chooser
from tiltyard.engine.tactics.gauges import Gauge
from tiltyard.engine.tactics.rehearsal import Rehearsal, option_called, plainest
from tiltyard.errors import TooLarge
from tiltyard.space.grids import Reach, parse_map

if TYPE_CHECKING:
    from tiltyard.engine.system import System

USUAL_ACTIONS: Final = (ATTACK.id, MOVE.id, END.id)
ME: Final = 0
ALLY: Final = 1
FOE: Final = 2
BYSTANDER: Final = 3
_SIDES: Final = (("one", "one"), ("ally", "one"), ("foe", "other"), ("second foe", "other"))
CELLS: Final = ((3, 3), (4, 4), (4, 3), (4, 2))
FARTHEST: Final = 24
# A step with more paths is sampled, always on the same dice.
MOST_PATHS: Final = 200
SAMPLES: Final = 64
# Of the states that a turn can find, only the likeliest are followed.
MOST_STATES: Final = 6
LEAST_CHANCE: Final = 0.02
MOST_STEPS: Final = 200
MOST_STEPS_KEPT: Final = 5000

# The rounds and the turns that have passed.
Clock = tuple[int, int]
# Questions, and the answers that are always given to them.
Routine = tuple[tuple[str, str], ...]


class Step:
    """What one action does, or with `NOBODY` for its `actor`, the time between two.

    It has each copy's mean loss, the chance of each of the `blows` that the foe can take and of each state
    that can follow, what was `asked` of whom, and how much of each supply the fighter `used`.
    """

    def __init__(self, actor: int) -> None:
        self.actor = actor
        self.losses = [0.0] * len(_SIDES)
        self.blows: dict[int, float] = {}
        self.chances: dict[Snapshot, float] = {}
        self.clocks: dict[Snapshot, Clock] = {}
        self.asked: dict[tuple[int, str], list[str]] = {}
        self.used: dict[str, float] = {}
        self.attacks = False

    def harm(self) -> float:
        return self.losses[FOE] + self.losses[BYSTANDER]

    def gain(self) -> float:
        """In the exchange between the fighter and its foe."""
        return self.losses[FOE] - self.losses[ME]

    def likeliest(self, otherwise: Snapshot) -> Snapshot:
        return max(self.chances, key=self.chances.__getitem__, default=otherwise)


class Script(Chooser):
    """Gives `answers` for the `speaker`. Otherwise all attack, by their routine or for the most harm."""

    def __init__(self, fight: System[Any]) -> None:
        super().__init__(fight)
        self.step = Step(NOBODY)
        self.speaker = self.victim = ME
        self.answers: dict[str, str] = {}
        self.routines: tuple[Routine, Routine] = ((), ())

    def choose(self, ask: Ask, fighter: Fighter, options: list[Option]) -> Option:
        key = ask.question.key
        self.step.asked.setdefault((int(fighter.index), key), [option.id for option in options])
        if fighter.index == self.speaker and key in self.answers:
            given = option_called(self.answers.pop(key), options)
            if given is not None:
                return given
        for question, id in self.routines[fighter.team]:
            if question == key:
                return option_called(id, options) or options[0]
        if key != ACTION.key:
            return super().choose(ask, fighter, options)
        action = plainest(options)
        self.step.attacks |= action.id == ATTACK.id
        return action

    def pick(self, ask: Ask, fighter: Fighter, candidates: list[Fighter]) -> Fighter:
        cast: list[Fighter] = self.fight.fighters
        for index in (self.victim,) if fighter.index == FOE else (FOE, ALLY, ME):
            if cast[index] in candidates:
                return cast[index]
        return candidates[0]

    def place(self, ask: Ask, fighter: Fighter, reach: Reach) -> int:
        return reach.start


class Bout:
    """A fighter, an ally like it and two foes, close together."""

    def __init__(self, real: System[Any], fighter: Fighter, foe: Fighter, gauges: list[Gauge]) -> None:
        sheets = [it.member.stand_in("one").sheet for it in (fighter, fighter, foe, foe)]
        self.fight = fight = real.set_aside(
            [
                Member(sheet.model_copy(update={"name": name, "team": team, "hidden": False}))
                for sheet, (name, team) in zip(sheets, _SIDES, strict=True)
            ]
        )
        fight._ranks_each_round = False
        self.cast: list[Fighter] = fight.fighters
        self.gauges = gauges
        self.known: dict[object, Step] = {}
        self.script = Script(fight)
        if real.map is not None:
            hexes = parse_map("", 8 + FARTHEST, 7)
            lay_out(fight, hexes, [])
            for copy, (column, row) in zip(self.cast, CELLS, strict=True):
                copy.at = hexes.cell(column, row)
        for copy in self.cast:
            copy._chooser, copy.pins = self.script, {}
            copy.forget_form()
        self.places = [copy.at for copy in self.cast]
        self.fresh = fight.snapshot()
        self.has_help = False

    def line_up(self, has_help: bool, victim: int) -> None:
        """Say whether the ally takes its turns, and whom the foe attacks. The second foe only stands by."""
        self.has_help, self.script.victim = has_help, victim

    def step(self, state: Snapshot, answers: dict[str, str], speaker: int = ME) -> Step:
        key = (
            state,
            tuple(answers.items()),
            speaker,
            self.has_help,
            self.script.victim,
            self.script.routines,
        )
        step = self.known.get(key)
        if step is None:
            if len(self.known) >= MOST_STEPS_KEPT:
                self.known.clear()
            self.script.speaker = speaker
            step = self.known[key] = self._followed(state, answers)
        return step

    def play_on(self, first: Step, rounds: int, instead: Step | None = None) -> list[tuple[int, float, Step]]:
        """The steps that can come after the first, each with its round, counted from 0, and its chance.

        Their chances after the step `instead` are taken off, so what follows both alike drops out.
        """
        steps: list[tuple[int, float, Step]] = []
        waiting: dict[Clock, dict[Snapshot, float]] = {}
        _wait(waiting, first, 1.0)
        if instead is not None:
            _wait(waiting, instead, -1.0)
        for _step in range(MOST_STEPS):
            if len(waiting) == 0 or min(waiting)[0] > rounds:
                break
            clock = min(waiting)
            states = waiting.pop(clock)
            for state, chance in _likeliest(states, 1.0) + _likeliest(states, -1.0):
                step, _remedy = self.plain_step(state)
                steps.append((clock[0], chance, step))
                _wait(waiting, step, chance)
        return steps

    def plain_step(self, state: Snapshot) -> tuple[Step, str]:
        """If the one to act cannot attack, it takes any remedy, such as to reload. That action comes too."""
        step = self.step(state, {})
        offered = step.asked.get((step.actor, ACTION.key), [])
        others = [] if step.attacks else [id for id in offered if id not in USUAL_ACTIONS]
        if len(others) == 0 or self._could_attack(state, step.actor):
            return step, ""
        for id in others:
            tried = self.step(state, {ACTION.key: id}, step.actor)
            if self._could_attack(tried.likeliest(state), step.actor):
                return tried, id
        return step, ""

    def _could_attack(self, state: Snapshot, index: int) -> bool:
        """If it began a new turn in that state."""
        self.fight.restore(state)
        self.fight.turn = index
        self.fight.refresh(self.cast[index])
        rehearsal = Rehearsal(self.fight, self.cast[index])
        rehearsal.try_out(float)
        return option_called(ATTACK.id, rehearsal.asked.get(ACTION.key, [])) is not None

    def _followed(self, state: Snapshot, answers: dict[str, str]) -> Step:
        self.fight.restore(state)
        actor = self.fight.turn if self._is_to_act() else NOBODY
        vigors = [copy.vigor() for copy in self.cast]
        stock = {name: int(getattr(self.cast[ME], name)) for name in self.gauges[0].supplies}
        step = self.script.step = Step(actor)
        table = BranchingTable(self.fight, False, MOST_PATHS)
        try:
            table.explore(
                state,
                lambda table: self._play(table, answers),
                lambda _: self._note(step, vigors, stock, table.weight()),
            )
        except TooLarge:
            step = self.script.step = Step(actor)
            dice = RollingTable(self.fight)
            for number in range(SAMPLES):
                self.fight.restore(state)
                dice.reseed(0, number)
                self._play(dice, answers)
                self._note(step, vigors, stock, 1 / SAMPLES)
        return step

    def _is_to_act(self) -> bool:
        turn = self.fight.turn
        return turn in (ME, FOE) or (turn == ALLY and self.has_help)

    def _play(self, table: Table, answers: dict[str, str]) -> None:
        fight = self.fight
        self.script.answers = dict(answers)
        acts = self._is_to_act()
        if acts:
            fight.step(table)
            resolve_early(fight, table, 0)
        for _step in range(MOST_STEPS):
            if fight.over or (len(fight.queue) == 0 and (acts or self._is_to_act())):
                return
            if fight.turn == NOBODY or len(fight.queue) > 0:
                fight.step(table)
            else:
                fight.end_turn(table, self.cast[fight.turn])

    def _note(self, step: Step, vigors: list[int], stock: dict[str, int], chance: float) -> None:
        fight, turns = self.fight, 0
        for name, had in stock.items():
            step.used[name] = step.used.get(name, 0.0) + chance * (had - getattr(self.cast[ME], name))
        blow = vigors[FOE] - self.cast[FOE].vigor()
        if blow > 0:
            step.blows[blow] = step.blows.get(blow, 0.0) + chance
        for copy in self.cast:
            step.losses[copy.index] += chance * (vigors[copy.index] - copy.vigor())
            self.gauges[copy.team].set(copy, copy.full_vigor())
            copy.at = self.places[copy.index]
            turns += 2 * int(copy.progress == DONE)
        fight.over, fight.winner, fight.ending = False, "", ""
        if self.cast[ME].is_fighting():
            state = fight.snapshot()
            step.chances[state] = step.chances.get(state, 0.0) + chance
            step.clocks[state] = (fight.round - 1, turns + int(self._is_to_act()))


def _wait(waiting: dict[Clock, dict[Snapshot, float]], step: Step, chance: float) -> None:
    for state, share in step.chances.items():
        states = waiting.setdefault(step.clocks[state], {})
        states[state] = states.get(state, 0.0) + chance * share


def _likeliest(states: dict[Snapshot, float], sign: float) -> list[tuple[Snapshot, float]]:
    """Of those whose chance has this sign. They share out the chance of the rest."""
    ranked = sorted([it for it in states.items() if sign * it[1] > 0], key=lambda it: -sign * it[1])
    whole = sum([chance for _state, chance in ranked], 0.0)
    if sign * whole < LEAST_CHANCE:
        return []
    kept = ranked[:1] + [it for it in ranked[1:MOST_STATES] if sign * it[1] >= LEAST_CHANCE]
    times = whole / sum([chance for _state, chance in kept], 0.0)
    return [(state, times * chance) for state, chance in kept]
