"""The words for a roll, before it and after."""

from tiltyard.dice import Throw
from tiltyard.engine.fighter import Fighter
from tiltyard.engine.questions import CRITICAL, FUMBLE, SUCCESS, Roll
from tiltyard.play.live.events import Event, record


def grade_in_words(roll: Roll, grade: int) -> str:
    return ("critical " if grade in (FUMBLE, CRITICAL) else "") + roll.verdicts[grade >= SUCCESS]


def _term(number: int, source: str = "") -> str:
    return f" {'+' if number > 0 else '−'} {abs(number)}{source}" if number else ""


def roll_hints(roll: Roll, bonus: int, needs: str) -> list[Event]:
    hints = [record("", "{bonus} is added for you", [f"{bonus:+}"])] if bonus else []
    if needs:
        hints.append(record("", "[gm:Needs {needs}]" if roll.opposed else "Needs {needs}", [needs]))
    return hints


def roll_event(
    who: Fighter, roll: Roll, throw: Throw, bonus: int, modifier: int, needs: str, result: str, number: int
) -> Event:
    """Other teams learn that it was rolled and how it went, but no number: those give a sheet away."""
    sums = throw.shown.removesuffix(f" = {throw.total}") + _term(bonus) + _term(modifier, " (GM)")
    if roll.summed and sums != str(throw.total):
        sums += f" = {throw.total + bonus + modifier}"
    if roll.secret:
        ending = ", needs {needs}: {result}]" if needs else "]"
        template = "[gm:{who} rolls {label} in secret: {sums}" + ending
    else:
        ending = ("[gm:" if roll.opposed else "[who:") + ", needs {needs}]: {result}" if needs else ""
        template = "{who} rolls {label}[who:: {sums}]" + ending
    return record(roll.rule, template, [who, roll.label, sums, needs, result], number)
