"""Exact chances, as whole-number weights over one denominator."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Generic, TypeVar

Outcome = TypeVar("Outcome", int, tuple[int, ...])


class Distribution(Generic[Outcome]):
    """Ascending `outcomes`, each with a chance of its weight over `denominator`.

    `unresolved` is the weight that was not followed, which only exploding dice have.
    """

    __slots__ = ("denominator", "outcomes", "unresolved", "weights")

    def __init__(self, weights: dict[Outcome, int], denominator: int) -> None:
        self.outcomes: tuple[Outcome, ...] = tuple(sorted(key for key, weight in weights.items() if weight))
        self.weights: tuple[int, ...] = tuple(weights[outcome] for outcome in self.outcomes)
        self.denominator = denominator
        self.unresolved = denominator - sum(self.weights)

    def items(self) -> Iterator[tuple[Outcome, int]]:
        """Each outcome with its weight."""
        return zip(self.outcomes, self.weights, strict=True)

    def mean(self) -> Fraction:
        """The mean of the outcomes that were followed. A set of faces counts as its sum."""
        total = sum(weight * (it if isinstance(it, int) else sum(it)) for it, weight in self.items())
        return Fraction(total, self.denominator - self.unresolved)
