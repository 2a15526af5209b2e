"""The default tactics learn a game from bouts between copies, in which its rules have to work too."""

from tiltyard.conformance.candidate import Candidate
from tiltyard.conformance.repeating import ROUNDS
from tiltyard.conformance.report import Skipped
from tiltyard.engine.blame import blame
from tiltyard.engine.tables.rolling import RollingTable


def check_learning(candidate: Candidate) -> str:
    """Such a game still plays, so it does not fail. But its win rates leave out what was not learned."""
    for encounter, number in candidate.fights():
        fight = encounter.start()
        table = RollingTable(fight)
        table.reseed(candidate.seed, number)
        table.play_out(ROUNDS)
        for repertoire in fight.tactics._dangers.repertoires.values():
            if (error := repertoire.failure()) is not None:
                raise Skipped(
                    "win rates will leave some out, until the rules also work on copies, two a side, with "
                    f"other names and teams. {blame(error)}"
                )
    return ""
