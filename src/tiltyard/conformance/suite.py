"""The checks, in an order that lets each assume those before it."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from tiltyard.conformance.attacking import check_attack
from tiltyard.conformance.candidate import QUICK, THOROUGH, Candidate, Effort, encounters_for
from tiltyard.conformance.learning import check_learning
from tiltyard.conformance.odds import check_odds
from tiltyard.conformance.playing import check_commands, check_ends, check_events
from tiltyard.conformance.repeating import check_live, check_processes, check_repeats
from tiltyard.conformance.report import Broken, Conformance, Finding, Skipped
from tiltyard.conformance.saving import check_saves
from tiltyard.conformance.state import check_declarations, check_state
from tiltyard.encounter.encounter import Encounter
from tiltyard.engine.blame import RuleError, blame
from tiltyard.engine.game import Game
from tiltyard.engine.system import System
from tiltyard.reading.faults import Faults

CHECKS: dict[str, tuple[str, Callable[[Candidate], str]]] = {
    "game": ("The game describes itself, and its encounters start", lambda candidate: ""),
    "ends": ("Random legal play ends, and no rule fails", check_ends),
    "repeats": ("One seed gives one fight", check_repeats),
    "state": ("State is plain, declared, and survives a save", check_state),
    "events": ("Events get the values that they name, and cite known rules", check_events),
    "commands": ("The GM's commands and conditions work", check_commands),
    "live": ("The live table and a simulation play the same fight", check_live),
    "processes": ("Another process plays the same fight", check_processes),
    "saves": ("Reopening, undo and redo are exact at every prompt", check_saves),
    "attack": ("Play goes through `attack`, as exact odds do", check_attack),
    "odds": ("Exact odds sum to 1, and simulation agrees with them", check_odds),
    "tactics": ("The tactics can try each action out", check_learning),
}


def check_system(
    system: type[System[Any]], encounters: Sequence[Encounter] = (), *, quick: bool = False, seed: int = 1
) -> Conformance:
    """Hold a system to every promise, on these encounters or else on its example and samples."""
    return run_checks(system, encounters, QUICK if quick else THOROUGH, seed)


def run_checks(
    system: type[System[Any]], encounters: Sequence[Encounter], effort: Effort, seed: int
) -> Conformance:
    findings = {name: Finding(name, promise, "skipped") for name, (promise, _) in CHECKS.items()}
    name = "game"
    try:
        _check_game(system.game)
        check_declarations(system)
        encounters = encounters or encounters_for(system)
        for name, (promise, check) in CHECKS.items():
            try:
                findings[name] = Finding(
                    name, promise, "passed", check(Candidate(system, encounters, effort, seed))
                )
            except Skipped as reason:
                findings[name] = Finding(name, promise, "skipped", str(reason))
    except Broken as broken:
        name = broken.check or name
        findings[name] = Finding(name, CHECKS[name][0], "failed", str(broken))
    except Exception as error:
        findings[name] = Finding(name, CHECKS[name][0], "failed", _explained(error))
    return Conformance(system.game.title, tuple(one.title for one in encounters), tuple(findings.values()))


def _explained(error: Exception) -> str:
    if isinstance(error, Faults):
        return f"An encounter, or the Game's `example`, does not fit the game:\n{error}"
    return str(error if isinstance(error, RuleError) else blame(error))


def _check_game(game: Game) -> None:
    names = {
        "rules": [rule.id.casefold() for rule in game.rules],
        "rolls": [roll.key for roll in game.rolls],
        "questions": [question.key for question in game.questions],
    }
    for kind, listed in names.items():
        if twice := [name for name, times in Counter(listed).items() if times > 1]:
            raise Broken(f"Two of the Game's {kind} are called '{twice[0]}'.")
    for name, field in game.rulings.model_fields.items():
        if field.is_required():
            raise Broken(f"The ruling `{name}` needs a default.")
