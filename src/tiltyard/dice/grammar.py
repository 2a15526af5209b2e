"""The grammar of dice notation, and the terms built from it."""

import re
from functools import cache

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from tiltyard.dice.dialect import Dialect
from tiltyard.dice.die import Die, FaceTest
from tiltyard.dice.group import Group, Selection, advantage, check_dice_count
from tiltyard.dice.limits import MAX_ADVANTAGE
from tiltyard.dice.spelling import LABEL, quoted
from tiltyard.dice.terms import Chain, Negative, Number, Term, Wrapped, bracketed
from tiltyard.errors import InputError

# The text arrives in lower case, without spaces. A modifier is one token, so `!>=5` is never a comparison.
GRAMMAR = r"""
?start: comparison
?comparison: sum (COMPARE sum)?
?sum: product (SIGN product)*
?product: signed (SCALE signed)*
?signed: SIGN* labelled
?labelled: (amount | group) LABEL?
group: [amount] "d" sides MODIFIER*
?amount: NUMBER -> number
       | "(" comparison ")" -> brackets
// Apart from `amount`, so that a `d6` is a die after a count and a modifier after sides.
?sides: NAMED_DIE
      | NUMBER -> number
      | "(" comparison ")" -> brackets

MODIFIER.2: /(ro?|cs|!)((<=?|>=?|==?)-?)?[0-9]+|!|[kd][hl][0-9]*|([kda]|min|max)[0-9]+/
COMPARE: /<=?|>=?|==?/
SIGN: /[+-]/
SCALE: /[*\/]/
NAMED_DIE: /[%f]/
NUMBER: /[0-9]+/
LABEL: /\[[^\[\]]*\]/
"""
MODIFIER = re.compile(r"([a-z!]+)([<>=]*)(.*)")
MODIFIER_EXAMPLES = {
    "k": "Keep dice with kh3, k3 or kl1.",
    "d": "Drop dice with dl1, d1 or dh1, and join groups of dice with +.",
    "r": "Reroll with r1, r<3 or ro1.",
    "m": "Bound each die with min2 or max5.",
    "c": "Count dice with cs>=8.",
    "x": "Multiply with *, and explode with !.",
    "[": "A label follows its dice, as in 2d6[fire].",
}


def parse_term(source: str, dialect: Dialect) -> Term:
    try:
        term = _parser(dialect).parse(source)
    except UnexpectedInput as error:
        at_end = getattr(getattr(error, "token", None), "type", "") == "$END"
        problem = _problem(source, len(source) if at_end else error.pos_in_stream or 0)
        raise InputError(f"Cannot read the dice {quoted(source)}: {problem}") from None
    assert isinstance(term, Term)
    return term


def _problem(source: str, position: int) -> str:
    rest = source[position:]
    if rest:
        after_die = re.search(r"d[0-9%f(]", source[:position])
        example = MODIFIER_EXAMPLES.get(rest[0]) if after_die else None
        return f"{quoted(rest)} is not expected there. {example or 'Write something like 2d6+1 or 4d6kh3.'}"
    unlabelled = LABEL.sub("", source)
    if unlabelled.count("(") > unlabelled.count(")"):
        return "a bracket is not closed."
    return "the number of sides is missing." if source.endswith("d") else "a number or dice must follow."


@cache
def _parser(dialect: Dialect) -> Lark:
    return Lark(GRAMMAR, parser="lalr", transformer=_Builder(dialect))


def _fixed(term: Term, what: str) -> int:
    if term.dice_count:
        raise InputError(f"The number of {what} cannot itself be rolled, as in {quoted(term.text)}.")
    return term.low


@v_args(inline=True)
class _Builder(Transformer[Token, Term]):
    def __init__(self, dialect: Dialect) -> None:
        super().__init__()
        self.dialect = dialect

    def number(self, digits: Token) -> Term:
        return Number(int(digits))

    def brackets(self, inner: Term) -> Term:
        return bracketed(inner)

    def labelled(self, inner: Term, label: Token) -> Term:
        return inner if label == "[]" else Wrapped("", inner, str(label))

    def signed(self, *parts: Token | Term) -> Term:
        term = parts[-1]
        assert isinstance(term, Term)
        return Negative(term) if parts.count("-") % 2 else term

    def product(self, first: Term, *parts: Token | Term) -> Term:
        return Chain(first, _paired(parts))

    def sum(self, first: Term, *parts: Token | Term) -> Term:
        rest = [
            ("-" if sign == "+" else "+", term.inner) if isinstance(term, Negative) else (sign, term)
            for sign, term in _paired(parts)
        ]
        return Chain(first, rest)

    def comparison(self, left: Term, operator: Token, right: Term) -> Term:
        # Bare, the comparison would be read back as the faces that explode.
        left = bracketed(left) if left.text.endswith("!") else left
        return Chain(left, [(operator.replace("==", "="), right)])

    def group(self, amount: Term | None, sides: Term | Token, *modifiers: Token) -> Term:
        count = 1 if amount is None else _fixed(amount, "dice")
        check_dice_count(count)
        name, first, last = self._faces(sides)
        conditions: dict[str, list[FaceTest]] = {"r": [], "ro": [], "!": [], "cs": []}
        bounds: dict[str, list[int]] = {"min": [], "max": []}
        selections: list[Selection] = []
        extra = 0
        for kind, operator, digits in MODIFIER.findall("\n".join(modifiers)):
            if kind in conditions:
                conditions[kind].append(FaceTest(operator.replace("==", "=") or "=", int(digits or last)))
            elif kind in bounds:
                bounds[kind].append(int(digits))
            elif kind in ("a", "d") and self.dialect.advantage:
                extra += int(digits) if kind == "a" else -int(digits)
            elif kind == "a":
                raise InputError(
                    "Only some systems write advantage as a1. Roll more and keep the best: 2d20kh1."
                )
            else:
                selections.append(({"k": "kh", "d": "dl"}.get(kind, kind), int(digits or 1)))
        if "!!" in "".join(modifiers):
            raise InputError("Compounding with !! is not supported. A single ! explodes.")
        if len(conditions["cs"]) > 1:
            raise InputError("A group of dice takes only one cs.")
        extra = max(-MAX_ADVANTAGE, min(MAX_ADVANTAGE, extra))
        die = Die(
            name,
            first,
            last,
            reroll=tuple(conditions["r"]),
            reroll_once=tuple(conditions["ro"]),
            explode=tuple(conditions["!"]),
            floor=max(bounds["min"], default=None),
            ceiling=min(bounds["max"], default=None),
        )
        success = next(iter(conditions["cs"]), None)
        return Group(count + abs(extra), die, (*advantage(count, extra), *selections), success)

    def _faces(self, sides: Term | Token) -> tuple[str, int, int]:
        if isinstance(sides, Term):
            last = _fixed(sides, "sides")
            return f"d{last}", 1, last
        if sides == "f":
            return "dF", -1, 1
        return ("d%", 0, 99) if self.dialect.percent_from_zero else ("d%", 1, 100)


def _paired(parts: tuple[Token | Term, ...]) -> list[tuple[str, Term]]:
    terms = [part for part in parts if isinstance(part, Term)]
    return list(zip(map(str, parts[::2]), terms, strict=True))
