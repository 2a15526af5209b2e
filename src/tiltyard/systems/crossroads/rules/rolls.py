"""Rolls and opposed rolls, which stay open until their owners accept them (C1 to C6, C29 to C31)."""

from typing import Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import Dice, Option, Roll, Table, pool
from tiltyard.systems.crossroads.rules import questions, terms
from tiltyard.systems.crossroads.rules.fighter import Character
from tiltyard.systems.crossroads.rules.momentum import MomentumRules
from tiltyard.systems.crossroads.rules.terms import (
    FAILED,
    GREAT,
    HIT,
    MISS,
    MOST_EDGE,
    PLUS_ONE_PRICE,
    REROLL_PRICE,
    STRONG_HIT,
    WEAK,
)

_POOLS: Final = [pool(3, 6, edge) for edge in range(-MOST_EDGE, MOST_EDGE + 1)]
_ONE_DIE: Final = pool(1, 6)
_NO_FACES: Final[tuple[int, ...]] = ()
STATIC_BASE: Final = 10
STATIC_EDGE: Final = 2
MARGIN_BASE: Final = 10
# No roll can be bought up by more than this.
MOST_SHORT: Final = 20


def capped(edge: int) -> int:
    """C2."""
    return max(-MOST_EDGE, min(MOST_EDGE, edge))


@mypyc_attr(free_list_len=1, acyclic=True)
class Throw:
    """One side's roll. It `is_open` if its owner had anything to spend on it as it fell.

    Where only the level can matter, `total` is the lowest of that level. `faces` are known only if a
    die could be rerolled. While it is open, `short` is how much more would improve its `standing`.
    """

    def __init__(self, who: Character, roll: Roll, bonus: int, edge: int) -> None:
        self.who = who
        self.roll = roll
        self.bonus = bonus
        self.edge = edge
        self.total = 0
        self.natural = 0
        self.faces = _NO_FACES
        self.is_made = False
        self.is_open = False
        self.short = 0
        self.standing = 0


@mypyc_attr(allow_interpreted_subclasses=True)
class RollRules(MomentumRules):
    def dice(self, edge: int) -> Dice:
        """C1, C2."""
        return _POOLS[capped(edge) + MOST_EDGE]

    def level(self, total: int) -> int:
        """C3."""
        if total >= self.hit_at:
            return STRONG_HIT if total >= self.strong_at else HIT
        return WEAK if total >= self.weak_at else MISS

    def result(self, total: int, against: int) -> int:
        """C4."""
        if self.by_margin:
            return self.level(MARGIN_BASE + total - against)
        return max(FAILED, min(GREAT, self.level(total) - self.level(against)))

    def static_total(self, bonus: int, edge: int) -> int:
        """C5."""
        return STATIC_BASE + bonus + STATIC_EDGE * capped(edge)

    def unrolled_total(self) -> int:
        """C17."""
        return self.weak_at - 1

    def is_avoided(self, total: int, against: int) -> bool:
        """C19."""
        return self.level(against) >= HIT and self.result(total, against) == FAILED

    # Before the roll

    def can_boost(self, who: Character, edge: int) -> bool:
        return edge < MOST_EDGE and (who.fate > 0 or who.momentum >= terms.ADVANTAGE_PRICE)

    def boosts(self, who: Character) -> list[Option]:
        """C29, C31."""
        options = [questions.FATE_BOOST] if who.fate > 0 else []
        if who.momentum >= terms.ADVANTAGE_PRICE:
            options.append(questions.MOMENTUM_BOOST)
        return options

    def buy_boost(self, table: Table, who: Character, boost: Option) -> None:
        if boost is questions.FATE_BOOST:
            self.spend_fate(table, who, "a1")
        else:
            self.spend(table, who, terms.ADVANTAGE_PRICE, "a1")

    def prepare(self, table: Table, who: Character, roll: Roll, statistic: int, edge: int) -> Throw:
        """C1, C29, C31."""
        while self.can_boost(who, edge):
            boost = table.choose(who, questions.BOOST, [questions.NO_BOOST, *self.boosts(who)])
            if boost is questions.NO_BOOST:
                break
            self.buy_boost(table, who, boost)
            edge += 1
        return Throw(who, roll, self.statistic(who, statistic), edge)

    # The roll

    def make(self, table: Table, throw: Throw, is_static: bool) -> None:
        """C1, C5. It asks the table for no more than could matter."""
        who = throw.who
        funds = who.momentum + self.on_offer(who) if self.keeps_momentum(who) else 0
        throw.is_made = True
        throw.is_open = funds >= PLUS_ONE_PRICE or who.fate > 0
        dice = self.dice(throw.edge)
        if is_static:
            throw.total = self.static_total(
                throw.bonus + table.standing_modifier(who, throw.roll), throw.edge
            )
            table.tell("C5", "{who} does not roll {roll}[who:, and counts {total}]", who, throw.roll.label,
                       throw.total)  # fmt: skip
        elif funds >= REROLL_PRICE or who.fate > 0:
            throw.faces = table.faces(who, throw.roll, dice, throw.bonus)
            throw.natural = table.natural
            throw.total = table.natural + throw.bonus + table.modifier
        elif throw.is_open or self.by_margin or self.minds_criticals(throw):
            throw.total = table.total(who, throw.roll, dice, throw.bonus)
            throw.natural = table.natural
        else:
            reached = table.grade(who, throw.roll, dice, throw.bonus, self.bands)
            throw.total = self.bands[reached - 1] if reached else self.unrolled_total()
        if len(who.effects):
            self.remove_effect(who, terms.ASSISTED)
            self.remove_effect(who, terms.NEXT_ROLL)

    def minds_criticals(self, throw: Throw) -> bool:
        return throw.roll is questions.ATTACK_ROLL and (
            self.keeps_momentum(throw.who) or len(throw.who.paths) > 0
        )

    def is_critical(self, throw: Throw) -> bool:
        """C6."""
        return throw.natural >= self.critical_at and self.minds_criticals(throw)

    def test(self, table: Table, who: Character, roll: Roll, statistic: int, edge: int) -> int:
        """C1, C3: the level of a roll that nobody opposes."""
        throw = self.prepare(table, who, roll, statistic, edge)
        self.make(table, throw, who.static)
        if throw.is_open:
            self.hold_open(table, throw, None, True)
        level = self.level(throw.total)
        table.tell("C3", "{who} has {level}", who, terms.LEVEL_NAMES[level + 1])
        return level

    def contest(self, table: Table, actor: Throw, opponent: Throw, is_resisted: bool) -> int:
        """C4, C5, C17, C30: the result of an opposed roll."""
        self.make(table, actor, actor.who.static and not opponent.who.static)
        if is_resisted:
            self.make(table, opponent, opponent.who.static)
        else:
            opponent.total = self.unrolled_total()
            table.tell("C17", "{opponent} makes no roll, which counts as a Miss", opponent.who)
        if actor.is_open:
            self.hold_open(table, actor, opponent, True)
        if opponent.is_open:
            self.hold_open(table, opponent, actor, False)
        result = self.result(actor.total, opponent.total)
        if table.live:
            self.announce(table, actor, opponent, terms.RESULT_NAMES[result + 1])
        return result

    def announce(self, table: Table, actor: Throw, opponent: Throw, result: str) -> None:
        if self.by_margin:
            words = "{actor} has {result}[gm:, with {total} against {other}]"
            table.tell("C4", words, actor.who, result, actor.total, opponent.total)
        else:
            own, other = [terms.LEVEL_NAMES[self.level(side.total) + 1] for side in [actor, opponent]]
            table.tell("C4", "{actor} has {own} against {other}: {result}", actor.who, own, other, result)

    # After the roll

    def standing(self, total: int, other: Throw | None, is_actor: bool) -> int:
        """How well a total does for its owner. More is better."""
        if other is None:
            return self.level(total)
        if is_actor:
            return self.result(total, other.total)
        is_avoidance = other.roll is questions.ATTACK_ROLL
        return 2 if is_avoidance and self.is_avoided(other.total, total) else -self.result(other.total, total)

    def shortfall(self, total: int, other: Throw | None, is_actor: bool, most: int) -> int:
        """How much more would do better, or 0 if `most` would not."""
        now = self.standing(total, other, is_actor)
        if most == 0 or self.standing(total + most, other, is_actor) == now:
            return 0
        short = 1
        while self.standing(total + short, other, is_actor) == now:
            short += 1
        return short

    def most_gain(self, throw: Throw, funds: int) -> int:
        """No less than all that could still be bought for a roll."""
        gain = funds // PLUS_ONE_PRICE
        rerolls = throw.who.fate + funds // REROLL_PRICE
        for die in range(min(rerolls, len(throw.faces))):
            gain += 6 - throw.faces[die]
        return min(gain, MOST_SHORT)

    def hold_open(self, table: Table, throw: Throw, other: Throw | None, is_actor: bool) -> None:
        """C29, C30, C31. It stops for the owner only while something within its means could help."""
        who = throw.who
        rival = who if other is None else other.who
        refused: list[Character] = []
        while True:
            funds = who.momentum
            for ally in self.members[who.team]:
                if len(refused) == 0 or ally not in refused:
                    funds += self.most_to_give(ally, who)
            throw.short = self.shortfall(throw.total, other, is_actor, self.most_gain(throw, funds))
            if throw.short == 0:
                return
            throw.standing = self.standing(throw.total, other, is_actor)
            options = self.purchases(throw, funds)
            if table.live:
                donors = self.donors(who, refused) if questions.BORROW in options else []
                self.explain(table, throw, other, is_actor, donors)
            choice = table.choose(who, questions.SPEND, options, rival, throw, funds)
            if choice is questions.ACCEPT:
                return
            if choice is questions.BORROW:
                self.borrow(table, throw, rival, refused)
            else:
                self.buy(table, throw, choice)

    def purchases(self, throw: Throw, funds: int) -> list[Option]:
        who = throw.who
        options = [questions.ACCEPT]
        if who.momentum >= PLUS_ONE_PRICE:
            options.append(questions.PLUS_ONE)
        if len(throw.faces) and throw.faces[0] < 6:
            if who.momentum >= REROLL_PRICE:
                options.append(questions.MOMENTUM_REROLL)
            if who.fate > 0:
                options.append(questions.FATE_REROLL)
        if funds > who.momentum and funds >= PLUS_ONE_PRICE:
            options.append(questions.BORROW)
        return options

    def buy(self, table: Table, throw: Throw, purchase: Option) -> None:
        """C29, C31."""
        who = throw.who
        if purchase is questions.PLUS_ONE:
            self.spend(table, who, PLUS_ONE_PRICE, "+1")
            throw.total += 1
        else:
            if purchase is questions.FATE_REROLL:
                self.spend_fate(table, who, "a reroll")
            else:
                self.spend(table, who, REROLL_PRICE, "a reroll")
            face = table.roll_alone(who, questions.REROLL, _ONE_DIE)
            throw.total += face - throw.faces[0]
            throw.natural += face - throw.faces[0]
            throw.faces = tuple(sorted([face, *throw.faces[1:]]))
        table.tell("C30", "[who:{who}'s total is now {total}]", who, throw.total)

    def donors(self, who: Character, refused: list[Character]) -> list[Character]:
        return [
            ally for ally in self.members[who.team] if self.most_to_give(ally, who) and ally not in refused
        ]

    def borrow(self, table: Table, throw: Throw, rival: Character, refused: list[Character]) -> None:
        """C29, C30. It is for the ally to say how much, if any."""
        who = throw.who
        donors = self.donors(who, refused)
        if len(donors) == 0:
            return
        donor = table.pick(who, questions.DONOR, donors)
        words = (
            "{who} has {momentum} Momentum, and +1 costs 3. Giving costs one more than arrives; 0 declines."
        )
        table.hint(words, who, who.momentum)
        points = table.number(donor, questions.GIFT, 0, self.most_to_give(donor, who), (throw, rival))
        if points > 0:
            self.share(table, donor, who, points)
        else:
            refused.append(donor)

    def explain(
        self, table: Table, throw: Throw, other: Throw | None, is_actor: bool, donors: list[Character]
    ) -> None:
        better = self.standing(throw.total + throw.short, other, is_actor)
        if other is None:
            goal = terms.LEVEL_NAMES[better + 1]
        elif is_actor:
            goal = terms.RESULT_NAMES[better + 1]
        elif better == 2:
            goal = "a Successful Avoidance"
        else:
            goal = f"holding {other.who.name} to {terms.RESULT_NAMES[1 - better]}"
        means = []
        if self.keeps_momentum(throw.who):
            means.append(f"+1 costs {PLUS_ONE_PRICE} Momentum (has {throw.who.momentum})")
        if donors:
            means.append(" and ".join([donor.name for donor in donors]) + " can share")
        if len(throw.faces):
            means.append(f"the lowest die shows {throw.faces[0]}")
        table.hint("{short} short of {goal}: {means}", throw.short, goal, "; ".join(means))
