"""A decision: a snapshot and the answers so far. It can be resumed with any option, on any table."""

from collections.abc import Callable

from tiltyard.engine.state import Snapshot
from tiltyard.engine.tables.retracing import Answered, Diverged, Retrace, Script
from tiltyard.engine.tables.table import Intent, Table


class Decision:
    """`start` is the state before the step. `step` is what was being done, if not the fight's next step.

    `edited` is the state at the first open request, if the GM has edited the fight in this step.
    `script` has the answers that are already settled for later requests.
    """

    def __init__(
        self,
        start: Snapshot,
        answers: list[Answered],
        step: Callable[[Table], None] | None = None,
        edited: Snapshot | None = None,
        script: Script | None = None,
    ) -> None:
        self.start = start
        self.answers = answers
        self.step = step
        self.edited = edited
        self.script = script
        # What the tactics meant by the last answer, if it was theirs: its target, or a plan's order.
        self.intent: Intent | None = None

    def answered(self, answer: Answered) -> "Decision":
        return Decision(self.start, [*self.answers, answer], self.step, self.edited, self.script)

    def resume(self, table: Table) -> bool | None:
        """Finish the step on a table whose fight stands at `start`. Raises Diverged if it goes otherwise.

        Returns whether it worked, if a rule said.
        """
        table.ask.intent = self.intent
        retrace = Retrace(table, self.answers, self.edited, self.script)
        if self.step is None:
            table.fight.step(retrace)
        else:
            self.step(retrace)
        if retrace.is_retracing():
            raise Diverged
        return retrace.worked
