"""The exact result of one attack action."""

from __future__ import annotations

from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from tiltyard.encounter.encounter import Encounter
from tiltyard.engine.outcome import endurance
from tiltyard.engine.rounds.aftermath import Aftermath
from tiltyard.engine.tables.branching import TOO_MANY_WAYS, BranchingTable
from tiltyard.engine.tables.table import Table
from tiltyard.errors import InputError, TooLarge, unknown
from tiltyard.lab.exact.pairing import Pair, set_aside
from tiltyard.lab.report.exhibit import Chart, Exhibit, Listing, Series, percent
from tiltyard.lab.report.result import Result, assumptions, inputs

Outcomes = dict[tuple[tuple[str, int], ...], Fraction]

SECONDS = 8.0
READABLE_DENOMINATOR = 10**12
HARM, HARM_TO_ATTACKER, ATTACKER_DOWN, NET_HARM = "harm", "harm_to_attacker", "attacker_down", "net_harm"
TOO_LARGE = (
    "This attack can go too many ways to follow in the time allowed. Pin a choice with --choose KEY=OPTION, "
    "or allow more --seconds. Simulate it if neither helps."
)


@dataclass(frozen=True, kw_only=True)
class AttackOdds(Result):
    """For each measure, the chance of each value. `unresolved` was not followed.

    `stakes` are what any game's attack is measured by. `measures` has the system's own, and those of the
    stakes that say something more.
    """

    attacker: str
    target: str
    measures: dict[str, dict[int, Fraction]]
    stakes: dict[str, dict[int, Fraction]]
    unresolved: Fraction

    @property
    def known(self) -> dict[str, dict[int, Fraction]]:
        return self.measures | {name: it for name, it in self.stakes.items() if name not in self.measures}

    def mean(self, measure: str) -> Fraction:
        if measure not in self.known:
            raise unknown("measure", measure, self.known)
        return sum((value * chance for value, chance in self.known[measure].items()), Fraction())

    def is_yes_or_no(self, measure: str) -> bool:
        """The first measure is always an amount, even where it never passes 1."""
        is_amount = measure in (next(iter(self.measures)), HARM, HARM_TO_ATTACKER, NET_HARM)
        return not is_amount and set(self.known.get(measure, ())) <= {0, 1}

    def figures(self, *also: str) -> dict[str, Any]:
        return {
            "measures": {
                name: {str(value): str(chance) for value, chance in chances.items()}
                for name, chances in self.measures.items()
            },
            "means": {name: str(self.mean(name)) for name in (*self.measures, *also) if name in self.known},
            "unresolved": str(self.unresolved),
        }

    def json(self) -> dict[str, Any]:
        return {
            **self.figures(),
            "attacker": self.attacker,
            "target": self.target,
            **assumptions(self.encounter),
        }

    def exhibit(self) -> Exhibit:
        summary, tables, charts = [], [], []
        for name, chances in self.measures.items():
            words = name.replace("_", " ").capitalize()
            mean = self.mean(name)
            if self.is_yes_or_no(name):
                summary.append(f"{words}: {percent(float(mean))}{_exactly(mean)}.")
                continue
            summary.append(f"{words}: {float(mean):.2f} on average{_exactly(mean)}.")
            rows = _rows(chances)
            tables.append(Listing(words, (words, "Chance", "At least", "Exactly")[: len(rows[0])], rows, ()))
            values = range(min(chances), max(chances) + 1)
            series = Series("Chance", tuple(float(chances.get(value, 0)) for value in values))
            charts.append(
                Chart(
                    "columns", f"{words} of one attack", words, "Chance", tuple(map(str, values)), (series,)
                )
            )
        if self.unresolved:
            summary.append(
                f"Not followed, and left out of these figures: a chance of {float(self.unresolved):.1e}."
            )
        title = f"{self.attacker} attacks {self.target}"
        return Exhibit(title, tuple(summary), tuple(tables), tuple(charts), inputs(self.encounter))


def _exactly(number: Fraction) -> str:
    return f" (exactly {number})" if number.denominator > 1 and _is_short(number) else ""


def _is_short(number: Fraction) -> bool:
    return number.denominator < READABLE_DENOMINATOR


def _rows(chances: dict[int, Fraction]) -> tuple[tuple[str, ...], ...]:
    """With the fractions themselves, where all are short enough to read."""
    rows = []
    readable = all(map(_is_short, chances.values()))
    at_least = sum(chances.values(), Fraction())
    for value, chance in chances.items():
        exactly = [str(chance)] if readable else []
        rows.append((str(value), percent(float(chance)), percent(float(at_least)), *exactly))
        at_least -= chance
    return tuple(rows)


def attack_odds(encounter: Encounter, attacker: str, target: str, *, seconds: float = SECONDS) -> AttackOdds:
    """One whole attack action at a target in reach. Work past `seconds` raises TooLarge."""
    pair = stage(encounter, attacker, target)
    return follow(encounter, pair, BranchingTable(pair.fight, exact=True, seconds=checked_seconds(seconds)))


def checked_seconds(seconds: float) -> float:
    if not seconds > 0:
        raise InputError(f"The time allowed must be more than 0 seconds, not {seconds:g}.")
    return seconds


def stage(encounter: Encounter, attacker: str, target: str) -> Pair:
    pair = set_aside(encounter, attacker, target)
    if not pair.one.is_standing():
        raise InputError(f"{pair.one.name} is out of the fight and cannot attack.")
    pair.fight.stage_attack(pair.one)
    pair.fight._is_one_attack = True
    return pair


def follow(encounter: Encounter, pair: Pair, table: BranchingTable) -> AttackOdds:
    odds = _follow(encounter, pair, table, Aftermath(pair.fight, pair.one))
    if not any(odds.stakes.get(HARM, ())):
        with suppress(TooLarge):
            later = _follow(encounter, pair, table, Aftermath(pair.fight, pair.one, thorough=True))
            return later if any(later.stakes.get(HARM, ())) else odds
    return odds


def _follow(encounter: Encounter, pair: Pair, table: BranchingTable, aftermath: Aftermath) -> AttackOdds:
    fight, attacker, target = pair
    vigor, own, theirs = target.vigor(), endurance(fight, attacker), endurance(fight, target)
    measured: Outcomes = defaultdict(Fraction)
    staked: Outcomes = defaultdict(Fraction)
    is_more_than_vigor = False

    def attack(table: Table) -> dict[int, int]:
        fight.attack(table, attacker, target)
        return aftermath.follow(table)

    def visit(others: dict[int, int]) -> None:
        nonlocal is_more_than_vigor
        own_anyway, theirs_anyway = others.get(attacker.index, 0), others.get(target.index, 0)
        reported: Counter[str] = Counter()
        for name, value in table.measures:
            reported[name] += value
        lost, chance = max(0, vigor - theirs_anyway - max(0, target.vigor())), table.exact_weight()
        measured[tuple({**fight.measures(target, lost), **reported}.items())] += chance
        dealt = max(0, theirs - theirs_anyway - max(0, endurance(fight, target)))
        taken = max(0, own - own_anyway - max(0, endurance(fight, attacker)))
        # To fall is at least as bad as felling the target is good, however little it takes.
        price = max(taken, theirs) if attacker.is_down() else taken
        stakes = (dealt, taken, int(attacker.is_down()), dealt - price)
        staked[tuple(zip((HARM, HARM_TO_ATTACKER, ATTACKER_DOWN, NET_HARM), stakes, strict=True))] += chance
        is_more_than_vigor = is_more_than_vigor or dealt != lost

    try:
        table.explore(fight.snapshot(), attack, visit)
    except TooLarge as error:
        raise (TooLarge(TOO_LARGE) if str(error) == TOO_MANY_WAYS else error) from None
    measures, stakes = _by_measure(measured), _by_measure(staked)
    telling = [HARM] * is_more_than_vigor + [
        it for it in (HARM_TO_ATTACKER, ATTACKER_DOWN) if any(stakes.get(it, ()))
    ]
    return AttackOdds(
        encounter=encounter,
        attacker=attacker.name,
        target=target.name,
        measures=measures | {name: stakes[name] for name in telling if name not in measures},
        stakes=stakes,
        unresolved=1 - sum(measured.values(), Fraction()),
    )


def _by_measure(outcomes: Outcomes) -> dict[str, dict[int, Fraction]]:
    measures: dict[str, dict[int, Fraction]] = {name: {} for key in outcomes for name, _ in key}
    for key, chance in outcomes.items():
        for name, chances in measures.items():
            value = int(dict(key).get(name, 0))
            chances[value] = chances.get(value, 0) + chance
    return {
        name: {value: chances[value] for value in sorted(chances) if chances[value]}
        for name, chances in measures.items()
    }
