"""The things that a fighter can do besides a plain attack, and what each does on average."""

from __future__ import annotations

from math import inf
from typing import Final

from tiltyard.engine.fighter import Fighter
from tiltyard.engine.tactics.gauges import Fields, Sketch

ROUNDS_PLAYED_ON: Final = 4
# No fight is counted on to last longer.
MOST_ROUNDS: Final = 12
NEGLIGIBLE: Final = 1e-6
# As a share of an attack.
TRIFLE: Final = 0.15


class Pace:
    """The attacks in a round, and the harm beyond that of as many first attacks.

    That is `more` with poison, and less as supplies run out. A foe whom they hamper is `denied` so much.
    """

    def __init__(self, attacks: float, more: float, denied: float) -> None:
        self.attacks = round(attacks, 9)
        self.more = round(more, 9)
        self.denied = round(denied, 9)

    def harm(self, of_a_first_attack: float) -> float:
        return max(0.0, of_a_first_attack * self.attacks + self.more)


STEADY: Final = Pace(1.0, 0.0, 0.0)


class Spread:
    """How the harm of a blow varies about its mean, given the chance of each amount. With none it is sure."""

    def __init__(self, chances: dict[int, float]) -> None:
        mean = sum([harm * chance for harm, chance in chances.items()], 0.0)
        self.times = [(harm / mean, chances[harm]) for harm in sorted(chances, reverse=True)] or [(1.0, 1.0)]

    def against(self, vigor: int, mean: float) -> tuple[float, float]:
        """The mean harm that is not overkill, and the chance of felling."""
        dealt, fells = mean, 0.0
        for times, chance in self.times:
            overkill = times * mean - vigor
            if overkill < -NEGLIGIBLE:
                break
            dealt -= chance * overkill
            fells += chance
        return dealt, fells


SURE: Final = Spread({})


class Sequel:
    """The harm in each round from this one on, beyond what would have followed a plain attack.

    The foe takes `own` from the fighter, `helped` from its ally, `recoils` from its own actions, and
    `withers` in any other way.
    They take `hits` from the foe's actions, and `suffers` in any other way.
    A deed that `stuns` can leave the foe a turn with no choice of action.
    """

    def __init__(self) -> None:
        self.stuns = False
        self.own = [0.0] * (ROUNDS_PLAYED_ON + 1)
        self.helped = [0.0] * (ROUNDS_PLAYED_ON + 1)
        self.recoils = [0.0] * (ROUNDS_PLAYED_ON + 1)
        self.withers = [0.0] * (ROUNDS_PLAYED_ON + 1)
        self.hits = [0.0] * (ROUNDS_PLAYED_ON + 1)
        self.suffers = [0.0] * (ROUNDS_PLAYED_ON + 1)

    def _all(self) -> list[list[float]]:
        return [self.own, self.helped, self.recoils, self.withers, self.hits, self.suffers]

    def is_a_trifle(self, attack: float) -> bool:
        """Like a little momentum, which is not worth the weighing. What shows nothing here may elsewhere."""
        return 0 < sum([abs(harm) for harms in self._all() for harm in harms], 0.0) < TRIFLE * attack

    def rest_of_the_turn(self) -> float:
        return self.own[0] if len(self.own) > 0 else 0.0

    def carry_on(self) -> None:
        """A trend goes on, fading as it did. Anything else in the last round may be undone in the next."""
        for harms in self._all():
            earlier, before, last = harms[-3:]
            is_a_trend = min(earlier * before, before * last) > NEGLIGIBLE and abs(last) < 1.5 * abs(before)
            fading = min(1.0, last / before) if is_a_trend else 0.0
            harms[-1] *= is_a_trend
            while len(harms) < MOST_ROUNDS:
                harms.append(harms[-1] * fading)
            while len(harms) > 0 and abs(harms[-1]) < NEGLIGIBLE:
                harms.pop()


class Deed:
    """One way to use an action, or one manner of attacking or of being attacked, as its `answers`.

    `forgone` is the harm that attacking would have done instead. It `lingers` if it leaves anything other
    than an attack does: a curse on a foe, such as the effects in `traces`, or a boon on a friend, or `costs`.
    A remedy lets one attack who cannot. On a map, it works from as far off as its `range`.
    """

    def __init__(self, answers: dict[str, str], sketch: Sketch, scene: str) -> None:
        self.answers = answers
        self.sketch = sketch
        self.scene = scene
        self.harm = 0.0
        self.spread = SURE
        self.self_harm = 0.0
        self.healing = 0.0
        self.forgone = 0.0
        self.forgone_spread = SURE
        self.hits_several = False
        self.heals_others = False
        self.lingers = False
        self.is_remedy = False
        self.is_curse = False
        self.is_boon = False
        self.only_costs = False
        self.traces: list[str] = []
        # The effects that it gives its user for one round, in place of an attack.
        self.postures: list[str] = []
        self.costs: dict[str, int] = {}
        self.range = 1
        # By the enemy's kind, spent shields and stance. They are costly, so they wait until wanted.
        self.sequels: dict[tuple[int, int, Fields], Sequel] = {}

    def harm_to_a_team(self) -> float:
        """An area may take in two."""
        return self.harm * (2 if self.hits_several else 1)

    def hits_friends(self) -> bool:
        """In a bout its user stands beside the target."""
        return self.hits_several and self.self_harm > 0

    def range_to_a_friend(self) -> int:
        """One that harms as well was measured on foes."""
        return 1 if self.harm > 0 else self.range

    def uses_left(self, fighter: Fighter) -> float:
        """A cost of 0 is a change to a record, such as that of spells used, which pays once."""
        uses = inf
        for name, cost in self.costs.items():
            uses = min(uses, float(getattr(fighter, name) // cost) if cost else 1.0)
        return uses

    def rounds_covered(self, bearer: Fighter) -> int:
        """For how long the bearer would have had all of its effects anyway."""
        rounds = MOST_ROUNDS if len(self.traces) > 0 else 0
        for name in self.traces:
            effect = bearer.effect(name)
            rounds = 0 if effect is None else rounds if effect.turns < 0 else min(rounds, effect.turns)
        return rounds
