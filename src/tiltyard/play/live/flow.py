"""Playing on from a position, step after step, until somebody must be asked."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from tiltyard.engine.fighter import NOBODY
from tiltyard.errors import InputError
from tiltyard.play.live.events import Event
from tiltyard.play.live.history import Finished, Pending
from tiltyard.play.live.line import Line
from tiltyard.play.live.prompts import Prompt
from tiltyard.play.live.runner import Runner, stands_alone
from tiltyard.play.live.table import Given
from tiltyard.play.saves.position import Codec, Document, Position


@dataclass(frozen=True)
class Played:
    """The steps that finished after the state `before`, how far the next got, and a `line` in force."""

    before: Document
    steps: Sequence[Finished]
    position: Position
    pending: Pending
    prompt: Prompt | None = None
    events: Sequence[Event] = ()
    line: Line | None = None


def play(
    runner: Runner, codec: Codec, position: Position, pending: Pending, given: Given, rounds: int
) -> Played:
    """After so many `rounds` with no person asked, the next request pauses whoever it is for."""
    runner.reset(position)
    before = codec.document(runner.fight, position)
    steps: list[Finished] = []
    tape, controls, later = pending.tape, pending.controls, list(pending.later)
    last_round = max(1, runner.fight.round) + rounds - 1 if rounds else -1
    is_replay = False
    steps_left = runner.fight.steps_in_a_round()
    while steps_left and (not runner.fight.over or stands_alone(tape)):
        halt = runner.fight.round > last_round
        round_before, turn_before = runner.fight.round, runner.fight.turn
        run = runner.run(position, tape, controls, given, halt=halt)
        table, fight = run.table, runner.fight
        controls = table.controls
        if is_replay and (table.tape.was_cut or run.prompt is not None):
            later = [tape for tape in later if stands_alone(tape)]
        if run.prompt is not None:
            waiting = Pending(table.tape.played, controls, later)
            whole = given.line if given.line is not None and given.line.whole else None
            return Played(before, steps, position, waiting, run.prompt, table.events, given.earlier or whole)
        line = given.line
        if line is not None and not (turn_before == NOBODY and line.runs_on(fight.actor())):
            line.check_used(fight, None, ends=True)
            line = None
        position = runner.position_after(run)
        steps.append(Finished(table.tape.played, table.events, codec.document(fight, position)))
        if fight.turn == NOBODY:
            controls = replace(controls, this_turn=frozenset())
        given, is_replay = Given(line), bool(later)
        tape = later.pop(0) if later else ()
        steps_left = fight.steps_in_a_round() if fight.round != round_before and not halt else steps_left - 1
    return Played(before, steps, position, Pending((), controls))


def replay(runner: Runner, codec: Codec, position: Position, pending: Pending) -> Played:
    """Run an unfinished step up to its prompt, deciding nothing new.

    The rules may have changed since it was taped. What they now refuse is dropped and asked again,
    and if the step cannot even start there is no prompt. So a save always opens, and undo always works.
    """
    for length in range(len(pending.tape), -1, -1):
        with suppress(InputError):
            return play(
                runner, codec, position, replace(pending, tape=pending.tape[:length]), Given(), rounds=0
            )
    runner.reset(position)
    return Played(codec.document(runner.fight, position), (), position, replace(pending, tape=()))
