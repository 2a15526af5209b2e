"""An expression in words, so that a user can see how it was read."""

from tiltyard.dice.die import Die, FaceTest
from tiltyard.dice.group import Group
from tiltyard.dice.terms import Chain, Negative, Term, Wrapped

OPERATORS = {
    "+": "plus {}",
    "-": "minus {}",
    "*": "times {}",
    "/": "divided by {} rounding down",
    "<": "is less than {}",
    "<=": "is at most {}",
    ">": "is more than {}",
    ">=": "is at least {}",
    "=": "is exactly {}",
}
CONDITIONS = {"<": "less than {}", "<=": "{} or less", ">": "more than {}", ">=": "{} or more", "=": "{}"}
SELECTIONS = {
    "kh": "keeping the highest",
    "kl": "keeping the lowest",
    "dh": "dropping the highest",
    "dl": "dropping the lowest",
}


def in_words(term: Term) -> str:
    if isinstance(term, Group):
        return _group(term)
    if isinstance(term, Wrapped):
        return f"({in_words(term.inner)})" if term.before else f"{in_words(term.inner)} {term.after}"
    if isinstance(term, Negative):
        return f"negative {in_words(term.inner)}"
    if isinstance(term, Chain):
        rest = (OPERATORS[operator].format(in_words(part)) for operator, part in term.rest)
        sums = [part for part in (term, term.first) if isinstance(part, Chain) and part.is_sum]
        joined = (", " if sums and term.dice_count else " ").join([in_words(term.first), *rest])
        return joined if term.rest[0][0] in "+-*/" else f"1 if {joined}, otherwise 0"
    return term.text


def _group(group: Group) -> str:
    die = group.die
    rules = []
    if die.reroll:
        rules.append(f"rerolling {_any_of(die.reroll)} every time")
    if die.reroll_once:
        rules.append(f"rerolling {_any_of(die.reroll_once)} once")
    if die.explode:
        rules.append(f"exploding on {_any_of(die.explode)}")
    if die.floor is not None:
        rules.append(f"each at least {die.floor}")
    if die.ceiling is not None:
        rules.append(f"each at most {die.ceiling}")
    rules += [f"{SELECTIONS[kind]} {number}" for kind, number in group.selections]
    if group.success is not None:
        rules.append(f"counting those that show {_any_of((group.success,))}")
    dice = _dice(group.dice_count, die)
    return f"{dice} ({', '.join(rules)})" if rules else dice


def _dice(count: int, die: Die) -> str:
    noun = "die" if count == 1 else "dice"
    if die.name == "dF":
        return f"{count} Fudge {noun}"
    if die.name == "d%":
        return f"{count} percentile {noun} from {die.first} to {die.last}"
    return f"{count} {noun} with {die.sides} {'side' if die.sides == 1 else 'sides'}"


def _any_of(conditions: tuple[FaceTest, ...]) -> str:
    return " and ".join(CONDITIONS[each.operator].format(each.target) for each in conditions)
