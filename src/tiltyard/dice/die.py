"""One die, with the rules that act on it alone: rerolls, explosions and bounds."""

from math import lgamma, log
from typing import Final, final

from tiltyard.dice.limits import MAX_SIDES, NEGLIGIBLE
from tiltyard.dice.terms import apply
from tiltyard.errors import InputError


@final
class FaceTest:
    """A test of a face, such as `>=5`."""

    def __init__(self, operator: str, target: int) -> None:
        self.operator: Final = operator
        self.target: Final = target
        self.text: Final = str(target) if operator == "=" and target >= 0 else operator + str(target)

    def matches(self, face: int) -> bool:
        return apply(self.operator, face, self.target) == 1


def _matching(conditions: tuple[FaceTest, ...], faces: range) -> frozenset[int]:
    found: set[int] = set()
    for condition in conditions:
        below = min(max(condition.target - faces.start, 0), len(faces))
        if "<" in condition.operator:
            found.update(faces[:below])
        if ">" in condition.operator:
            found.update(faces[below + (1 if condition.target in faces else 0) :])
        if "=" in condition.operator and condition.target in faces:
            found.add(condition.target)
    return frozenset(found)


@final
class Die:
    """Its faces run from `first` to `last`. Rerolls come first, then explosions, then bounds."""

    def __init__(
        self,
        name: str,
        first: int,
        last: int,
        reroll: tuple[FaceTest, ...] = (),
        reroll_once: tuple[FaceTest, ...] = (),
        explode: tuple[FaceTest, ...] = (),
        floor: int | None = None,
        ceiling: int | None = None,
    ) -> None:
        if last < first:
            raise InputError("A die needs at least 1 side.")
        if last > MAX_SIDES:
            raise InputError(f"Too many sides: the limit is {MAX_SIDES:,} sides on a die.")
        if floor is not None and ceiling is not None and floor > ceiling:
            raise InputError(f"A die cannot be both at least {floor} and at most {ceiling}.")
        self.name: Final = name
        self.first: Final = first
        self.last: Final = last
        self.sides: Final = last - first + 1
        self.reroll: Final = reroll
        self.reroll_once: Final = reroll_once
        self.explode: Final = explode
        self.floor: Final = floor
        self.ceiling: Final = ceiling
        self.rerolled: Final = _matching(reroll, range(first, last + 1))
        self.rerolled_once: Final = _matching(reroll_once, range(first, last + 1)) - self.rerolled
        self.exploding: Final = _matching(explode, range(first, last + 1)) - self.rerolled
        self.is_plain: Final = not (reroll or reroll_once or explode) and floor is None and ceiling is None
        self.text: Final = self._written()
        if len(self.rerolled) + len(self.exploding) == self.sides:
            raise InputError(f"{self.text} can never end: every face makes it roll again.")
        self.explosion_chance: Final = self._explosion_chance()

    def _written(self) -> str:
        parts = [self.name]
        parts += ["r" + condition.text for condition in self.reroll]
        parts += ["ro" + condition.text for condition in self.reroll_once]
        explosions = ["!" + condition.text for condition in self.explode]
        parts += ["!"] if explosions == [f"!{self.last}"] else explosions
        if self.floor is not None:
            parts.append(f"min{self.floor}")
        if self.ceiling is not None:
            parts.append(f"max{self.ceiling}")
        return "".join(parts)

    def bounded(self, face: int) -> int:
        if self.floor is not None and face < self.floor:
            return self.floor
        if self.ceiling is not None and face > self.ceiling:
            return self.ceiling
        return face

    def weights(self, exploding: bool) -> dict[int, int]:
        """What the die shows after rerolls and bounds: either the exploding faces or the others."""
        again = len(self.rerolled_once)
        at_once = self.sides - len(self.rerolled) if again else 1
        weights: dict[int, int] = {}
        for face in range(self.first, self.last + 1):
            if face not in self.rerolled and (face in self.exploding) == exploding:
                value = self.bounded(face)
                weights[value] = (
                    weights.get(value, 0) + again + (0 if face in self.rerolled_once else at_once)
                )
        return weights

    def _explosion_chance(self) -> float:
        if not self.exploding:
            return 0.0
        exploding = sum(self.weights(True).values())
        return exploding / (exploding + sum(self.weights(False).values()))

    def average_rolls(self) -> float:
        """How often one such die is thrown on average, with its rerolls and explosions."""
        standing = self.sides - len(self.rerolled)
        return self.sides / standing * (1 + len(self.rerolled_once) / standing) / (1 - self.explosion_chance)

    def explosions_to_follow(self, count: int) -> int:
        """So many explosions among `count` dice that more are negligible."""
        chance = self.explosion_chance
        if chance == 0 or count == 0:
            return 0
        more = int(count * chance / (1 - chance)) + 1
        while True:
            # Past its mean, the negative binomial's tail lies under a geometric series.
            ways = lgamma(count + more) - lgamma(count) - lgamma(more + 1)
            ratio = chance * (count + more) / (more + 1)
            if ways + more * log(chance) + count * log(1 - chance) - log(1 - ratio) < log(NEGLIGIBLE):
                return more - 1
            more += 1 + more // 64
