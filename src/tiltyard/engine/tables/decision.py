"""A decision: a snapshot and the answers so far. It can be resumed with any option, on any table."""

from collections.abc import Callable

from tiltyard.engine.state import Snapshot
from tiltyard.engine.tables.retracing import Answered, Diverged, Retrace
from tiltyard.engine.tables.table import Table


class Decision:
    """`start` is the state before the step. `step` is what was being done, if not the fight's next step.

    `edited` is the state at the first open request, if the GM has edited the fight in this step.
    `repeats` is what a whole line of the fighter `owner` said, and so says to later questions too.
    """

    def __init__(
        self,
        start: Snapshot,
        answers: list[Answered],
        step: Callable[[Table], None] | None = None,
        edited: Snapshot | None = None,
        owner: int = -1,
        repeats: dict[str, str] | None = None,
    ) -> None:
        self.start = start
        self.answers = answers
        self.step = step
        self.edited = edited
        self.owner = owner
        self.repeats = repeats

    def answered(self, answer: Answered) -> "Decision":
        return Decision(self.start, [*self.answers, answer], self.step, self.edited, self.owner, self.repeats)

    def resume(self, table: Table) -> None:
        """Finish the step on a table whose fight stands at `start`. Raises Diverged if it goes otherwise."""
        retrace = Retrace(table, self.answers, self.edited, self.owner, self.repeats)
        if self.step is None:
            table.fight.step(retrace)
        else:
            self.step(retrace)
        if retrace.is_retracing():
            raise Diverged
