"""Whole fights imagined from a prompt, after one answer or another, as the team that is asked knows them."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile

from tiltyard.engine.knowledge import forget_unknown
from tiltyard.engine.tables.decision import Decision
from tiltyard.engine.tables.retracing import Diverged
from tiltyard.engine.tactics.alternatives import MOST_OPTIONS, cells_to_try, numbers_to_try
from tiltyard.engine.tactics.lookahead import Lookahead
from tiltyard.errors import InputError
from tiltyard.play.live.charts import charted
from tiltyard.play.live.fight import LiveFight
from tiltyard.play.live.foresight import Heard, answers_of
from tiltyard.play.live.line import Line
from tiltyard.play.live.prompts import Prompt
from tiltyard.play.live.viewer import Viewer, known_cells
from tiltyard.play.views.preview import Preview

UNCLEAR = "This action cannot be played out from here."


@dataclass(frozen=True)
class Way:
    """An answer as `LiveFight.answer` takes it. With no `also`, the tactics do the rest.

    It is compared with the others of its `group`.
    """

    answer: str
    also: Mapping[str, str] | None = None
    group: str = ""


class Imagined(Preview):
    """Even a refusal must not betray a hidden fighter, so lines are tried in the fight without them."""

    def __init__(self, live: LiveFight, viewer: Viewer) -> None:
        super().__init__(live, viewer)
        if self.prompt.kind == "roll":
            raise InputError("A roll has no options to weigh.")
        real, unsaid = self.position, Line(self.prompt.owner, viewer)
        so_far = self._run(unsaid).table.tape.played
        fight = self.runner.fight
        if len(fight.fighters) != len(real.cast):
            raise InputError(UNCLEAR)
        self.now = fight.snapshot()
        fight.restore(real.state)
        forget_unknown(fight.fighters, fight.fighters[self.prompt.owner])
        self.position = replace(real, state=fight.snapshot())
        with suppress(InputError):
            run = self._run(unsaid)
            if run.prompt and _is_same(run.prompt, self.prompt) and run.table.tape.played == so_far:
                self.prompt = run.prompt
                return
        # What was unknown when this action began has taken part in it.
        self.position = real

    def ways(self) -> list[Way]:
        """Every option, and for a move a few sensible hexes."""
        prompt = self.prompt
        if prompt.kind == "number":
            numbers = range(prompt.low, prompt.high + 1)
            some = (
                numbers
                if len(numbers) <= MOST_OPTIONS
                else numbers_to_try(prompt.low, prompt.low, prompt.high)
            )
            return [Way(str(number)) for number in sorted(some)]
        if prompt.kind == "hex":
            return [Way(cell) for cell in self._sensible_hexes(prompt)]
        fighters = self.runner.fight.fighters
        self.runner.fight.restore(self.now)
        ids = [it.id for it in prompt.legal if it.fighter is None or self.viewer.knows(fighters[it.fighter])]
        return [way for id in ids for way in (Way(id), *self._moves(id))]

    def _moves(self, id: str) -> list[Way]:
        if self.runner.fight.map is not None:
            with suppress(InputError):
                asked = self._run(self.line(id)).prompt
                if asked is not None and asked.kind == "hex" and self._is_own(asked):
                    return [Way(id, {asked.key: cell}) for cell in self._sensible_hexes(asked)]
        return []

    def _sensible_hexes(self, prompt: Prompt) -> list[str]:
        fight, reach = self.runner.fight, prompt.reach
        assert reach is not None
        fight.restore(self.now)
        cells = cells_to_try(fight, fight.fighters[prompt.owner], reach.start, charted(self.sight, reach))
        return [reach.map.name(cell) for cell in known_cells(self.sight, cells) if reach.allows(cell)]

    def after(self, line: Line) -> Callable[[range], list[bool]]:
        """What plays the fights of some numbers, and says which were won. One number has one luck."""
        run = self._run(line)
        heard = run.table.heard or []
        first = next((slot for slot, one in enumerate(heard) if one.fresh), None)
        if first is None:
            raise InputError(f"That does not answer '{self.prompt.title}'.")
        if len(self.runner.fight.fighters) != len(self.position.cast):
            raise InputError(UNCLEAR)
        # Past its own choices lies the real luck, which is not to be seen.
        given = list(takewhile(lambda one: one.fresh, heard[first:]))
        decision = Decision(
            self.position.state,
            answers_of(heard[:first], self.pending.tape),
            self._step(),
            script=self._rest_of(line, run),
        )
        return partial(self._wins, decision, given)

    def _wins(self, decision: Decision, given: list[Heard], numbers: range) -> list[bool]:
        fight = self.runner.fight
        fight.restore(self.now)
        answers = [one.answered(with_state=False) for one in given]
        try:
            return Lookahead(fight).wins(decision, fight.fighters[self.prompt.owner], answers, numbers)
        except Diverged:
            raise InputError(UNCLEAR) from None


def _is_same(one: Prompt, other: Prompt) -> bool:
    return (one.kind, one.key, one.owner) == (other.kind, other.key, other.owner)
