"""The exact distribution of an expression."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from math import ceil, comb, gcd, log2
from typing import TypeVar

from tiltyard.dice.exact.budget import STEPS, Budget
from tiltyard.dice.exact.distribution import Distribution
from tiltyard.dice.exact.pools import FaceSets, Pool, kept_sets, kept_totals
from tiltyard.dice.exact.sums import Weights, combine, power
from tiltyard.dice.group import Group, groups_in, kept_range
from tiltyard.dice.terms import Chain, Negative, Term, Wrapped
from tiltyard.errors import TooLarge

Outcome = TypeVar("Outcome")


def totals(root: Term, steps: int = STEPS) -> Distribution[int]:
    budget = Budget(root.text, steps)
    weights, denominator = _totals(root, budget)
    # The mean's numerator is the longest number that anyone will print.
    budget.hold(len(weights), denominator.bit_length() + max(-root.low, root.high).bit_length())
    return Distribution(weights, denominator)


def face_sets(root: Term) -> Distribution[tuple[int, ...]]:
    budget = Budget(root.text)
    sets: FaceSets = {(): 1}
    denominator = 1
    for group in groups_in(root):
        more, more_denominator = _Dice(group, budget).over_explosions(kept_sets)
        denominator *= more_denominator
        budget.spend(len(sets) * len(more) * (5 + root.dice_count // 4), denominator.bit_length())
        merged: FaceSets = {}
        for faces, weight in sets.items():
            for more_faces, more_weight in more.items():
                both = tuple(sorted(faces + more_faces))
                merged[both] = merged.get(both, 0) + weight * more_weight
            budget.hold(len(merged), denominator.bit_length())
        sets = merged
    return Distribution(sets, denominator)


def is_possible(term: Term, total: int) -> bool:
    """Whether a term can come to `total`. Where finding out would keep a person waiting, its span decides."""
    if not term.low <= total <= term.high:
        return False
    known = _quick_totals(term)
    return known is None or total in known


@lru_cache(maxsize=64)
def _quick_totals(term: Term) -> frozenset[int] | None:
    if isinstance(term, Group) and term.die.is_plain:
        return None  # No gaps.
    try:
        return frozenset(totals(term, STEPS // 50).outcomes)
    except TooLarge:
        return None


def _totals(term: Term, budget: Budget) -> tuple[Weights, int]:
    if term.low == term.high and not term.is_open:
        return {term.low: 1}, 1
    if isinstance(term, Wrapped):
        return _totals(term.inner, budget)
    if isinstance(term, Negative):
        weights, denominator = _totals(term.inner, budget)
        return combine("-", {0: 1}, weights, budget), denominator
    if isinstance(term, Chain):
        weights, denominator = _totals(term.first, budget)
        for operator, part in term.rest:
            other, other_denominator = _totals(part, budget)
            weights = combine(operator, weights, other, budget)
            denominator *= other_denominator
        return weights, denominator
    assert isinstance(term, Group)
    start, stop = kept_range(term.selections, term.dice_count)
    if term.selections and (term.is_open or stop - start < term.dice_count):
        return _Dice(term, budget).over_explosions(kept_totals)
    return _Dice(term, budget, term.score).summed()


class _Dice:
    """A group's dice, split into the faces that end a die's roll and those that explode.

    However the explosions fall, n dice with k explosions leave n ending faces and k exploding ones on the
    table, in C(n + k - 1, k) orders. So each k is an ordinary pool.
    """

    def __init__(self, group: Group, budget: Budget, score: Callable[[int], int] = int) -> None:
        budget.spend(4 * group.die.sides)
        ending, exploding = _scored(group.die.weights(False), score), _scored(group.die.weights(True), score)
        common = gcd(*ending.values(), *exploding.values())
        self.group = group
        self.budget = budget
        self.ending = {value: weight // common for value, weight in ending.items()}
        self.exploding = {value: weight // common for value, weight in exploding.items()}
        self.whole = sum(self.ending.values()) + sum(self.exploding.values())
        most_dice = group.dice_count + group.explosions_followed
        self.bits = ceil(most_dice * log2(self.whole))
        budget.hold(1, self.bits)
        self.denominator: int = self.whole**most_dice

    def _explosions(self) -> Iterator[tuple[int, int]]:
        """Each number of explosions, and what its pool's weights are multiplied by."""
        followed = self.group.explosions_followed
        for k in range(followed + 1):
            self.budget.spend(10, self.bits, self.bits)
            yield k, (comb(self.group.dice_count + k - 1, k) if k else 1) * self.whole ** (followed - k)

    def summed(self) -> tuple[Weights, int]:
        ending = power(self.ending, self.group.dice_count, self.budget)
        if not self.exploding:
            return ending, self.denominator
        extra: Weights = {}
        exploded = {0: 1}
        for k, factor in self._explosions():
            if k:
                exploded = combine("+", exploded, self.exploding, self.budget)
            self._add(extra, exploded, factor)
        return combine("+", ending, extra, self.budget), self.denominator

    def over_explosions(
        self, solve: Callable[[Group, Pool, Budget], dict[Outcome, int]]
    ) -> tuple[dict[Outcome, int], int]:
        result: dict[Outcome, int] = {}
        for k, factor in self._explosions():
            pool = [(self.ending, self.group.dice_count)] + ([(self.exploding, k)] if k else [])
            self._add(result, solve(self.group, pool, self.budget), factor)
        return result, self.denominator

    def _add(self, result: dict[Outcome, int], part: dict[Outcome, int], factor: int) -> None:
        self.budget.spend(len(part), self.bits, factor.bit_length())
        for outcome, weight in part.items():
            result[outcome] = result.get(outcome, 0) + weight * factor
        self.budget.hold(len(result), self.bits)


def _scored(weights: Weights, score: Callable[[int], int]) -> Weights:
    scored: Weights = {}
    for value, weight in weights.items():
        scored[score(value)] = scored.get(score(value), 0) + weight
    return scored
