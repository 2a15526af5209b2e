"""The second layer: rolls and opposed rolls, and the Momentum and Fate that are spent on them."""

from typing import Any, Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import Dice, Option, Roll, Table, pool
from tiltyard.systems.crossroads.rules import conditions, questions, terms, words
from tiltyard.systems.crossroads.rules.fighter import Character
from tiltyard.systems.crossroads.rules.situation import Situation
from tiltyard.systems.crossroads.rules.terms import MOST_EDGE, MOST_MOMENTUM, PLUS_ONE_PRICE, REROLL_PRICE

_POOLS: Final = [pool(3, 6, edge) for edge in range(-MOST_EDGE, MOST_EDGE + 1)]
_ONE_DIE: Final = pool(1, 6)


@mypyc_attr(allow_interpreted_subclasses=True)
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
        self.total = self.natural = self.short = self.standing = 0
        self.faces: tuple[int, ...] = ()
        self.is_made = self.is_open = False


def _terms_of(throw: Throw) -> object:
    """All that a roll and the spending on it rest on, where no ally can help."""
    return (throw.who.index, throw.roll, throw.bonus, throw.edge, throw.who.momentum, throw.who.fate)


@mypyc_attr(allow_interpreted_subclasses=True)
class Rolls(Situation):
    def dice(self, edge: int) -> Dice:
        """C1, C2: 3d6, with a die more for each edge. The best three count, or the worst."""
        return _POOLS[terms.capped(edge) + MOST_EDGE]

    def level(self, total: int) -> int:
        """C3: a total is a Miss, a weak roll, a Hit or a Strong Hit, by the ruling's three bands."""
        if total >= self.hit_at:
            return terms.STRONG_HIT if total >= self.strong_at else terms.HIT
        return terms.WEAK if total >= self.weak_at else terms.MISS

    def result(self, total: int, against: int) -> int:
        """C4: one level less the other, from -1 to 2. By margin, the level of 10 plus the difference."""
        if self.by_margin:
            return self.level(10 + total - against)
        return max(terms.FAILED, min(terms.GREAT, self.level(total) - self.level(against)))

    def static_total(self, bonus: int, edge: int) -> int:
        """C5: a static NPC counts 10 plus its bonus, and 2 for each edge."""
        return 10 + bonus + 2 * terms.capped(edge)

    def unrolled_total(self) -> int:
        """C17: no roll counts as a Miss, one below a weak roll."""
        return self.weak_at - 1

    def is_avoided(self, total: int, against: int) -> bool:
        """C19: an Avoidance of a Hit or better that leaves the attack a Failure is Successful."""
        return self.level(against) >= terms.HIT and self.result(total, against) == terms.FAILED

    def is_critical(self, throw: Throw) -> bool:
        """C6: an attack whose kept dice show at least the ruling's number."""
        return throw.natural >= self.critical_at and self.minds_criticals(throw)

    def minds_criticals(self, throw: Throw) -> bool:
        who = throw.who
        return throw.roll is questions.ATTACK_ROLL and (self.keeps_momentum(who) or len(who.paths) > 0)

    # Momentum and Fate

    def enlist(self, member: Any) -> Character:
        fighter = super().enlist(member)
        if not self.keeps_momentum(fighter):
            fighter.momentum = 0
        return fighter

    def keeps_momentum(self, fighter: Character) -> bool:
        """C26: player characters have Momentum, and NPCs only by a ruling."""
        return fighter.player or self.npc_momentum

    def gain(self, table: Table, fighter: Character, points: int, reason: str) -> None:
        """C26, C27: Momentum rises to at most 6, for one who keeps it and is in action."""
        gained = min(points, MOST_MOMENTUM - fighter.momentum)
        if gained > 0 and self.keeps_momentum(fighter) and not fighter.is_down():
            fighter.momentum += gained
            line = "{fighter} gains Momentum[fighter: for {reason}: +{gained}, now {momentum}]"
            table.tell("C27", line, fighter, reason, gained, fighter.momentum)

    def falter(self, table: Table, actor: Character) -> None:
        """C28: a Failure costs the actor 1 Momentum."""
        if actor.momentum > 0:
            actor.momentum -= 1
            table.tell("C28", "{actor} loses Momentum[actor:: now {momentum}]", actor, actor.momentum)

    def spend(self, table: Table, fighter: Character, price: int, purchase: str) -> None:
        """C29: a purchase takes its price in Momentum."""
        fighter.momentum = max(0, fighter.momentum - price)
        line = "{fighter} spends {price} Momentum on {purchase}[fighter:, and has {momentum} left]"
        table.tell("C29", line, fighter, price, purchase, fighter.momentum)

    def spend_fate(self, table: Table, fighter: Character, purchase: str) -> None:
        """C31: a purchase takes one Fate Die."""
        fighter.fate = max(0, fighter.fate - 1)
        line = "{fighter} spends a Fate Die on {purchase}[fighter:, and has {fate} left]"
        table.tell("C31", line, fighter, purchase, fighter.fate)

    def refresh_fate(self, table: Table, fighter: Character) -> None:
        """C29: 6 Momentum bring a spent Fate Die back."""
        self.spend(table, fighter, terms.FATE_PRICE, "refreshing a Fate Die")
        fighter.fate += 1

    def most_to_give(self, donor: Character, ally: Character) -> int:
        """C29: giving costs one more than arrives. Both must be in action, and the ally must have room."""
        if donor.momentum <= terms.SHARING_PRICE or donor is ally or not self.keeps_momentum(ally):
            return 0
        spare = min(donor.momentum - terms.SHARING_PRICE, MOST_MOMENTUM - ally.momentum)
        return spare if spare > 0 and donor.is_fighting() and ally.is_fighting() else 0

    def can_share(self, donor: Character) -> bool:
        allies = self.members[donor.team]
        return donor.momentum > 0 and any(self.most_to_give(donor, ally) > 0 for ally in allies)

    def share(self, table: Table, donor: Character, ally: Character, points: int) -> None:
        """C29: the ally gains the points, and the donor pays one more."""
        price = points + terms.SHARING_PRICE
        donor.momentum = max(0, donor.momentum - price)
        ally.momentum = min(MOST_MOMENTUM, ally.momentum + points)
        table.tell(
            "C29", "{donor} spends {price} Momentum to give {ally} {points}", donor, price, ally, points
        )

    def offer_momentum(self, table: Table, donor: Character) -> None:
        """C30: Momentum can be shared on anyone's turn. The donor says with whom, and how much."""
        allies = [ally for ally in self.members[donor.team] if self.most_to_give(donor, ally) > 0]
        if allies:
            ally = table.pick(donor, questions.ALLY, allies)
            most = max(1, self.most_to_give(donor, ally))
            self.share(table, donor, ally, table.number(donor, questions.GIFT, 1, most))

    # Before the roll

    def can_boost(self, who: Character, edge: int) -> bool:
        return edge < MOST_EDGE and (who.fate > 0 or who.momentum >= terms.ADVANTAGE_PRICE)

    def boosts(self, who: Character) -> list[Option]:
        """C29, C31: a1 costs a Fate Die or 5 Momentum."""
        options = [questions.FATE_BOOST] if who.fate > 0 else []
        if who.momentum >= terms.ADVANTAGE_PRICE:
            options.append(questions.MOMENTUM_BOOST)
        return options

    def buy_boost(self, table: Table, who: Character, boost: Option) -> None:
        if boost is questions.FATE_BOOST:
            self.spend_fate(table, who, "advantage")
        else:
            self.spend(table, who, terms.ADVANTAGE_PRICE, "advantage")

    def prepare(self, table: Table, who: Character, roll: Roll, statistic: int, edge: int) -> Throw:
        """C1, C29, C31: a roll adds a statistic, and its owner may first buy advantage up to a3."""
        while self.can_boost(who, edge):
            boost = table.choose(who, questions.BOOST, [questions.NO_BOOST, *self.boosts(who)])
            if boost is questions.NO_BOOST:
                break
            self.buy_boost(table, who, boost)
            edge += 1
        return Throw(who, roll, self.statistic(who, statistic), edge)

    # The roll

    def make(self, table: Table, throw: Throw, is_static: bool) -> None:
        """C1, C5: roll, or count a static total. It uses up an Assist and any edge for the next roll."""
        who = throw.who
        funds = who.momentum
        if funds < REROLL_PRICE and self.keeps_momentum(who):
            funds += sum(self.most_to_give(ally, who) for ally in self.members[who.team])
        throw.is_made = True
        throw.is_open = funds >= PLUS_ONE_PRICE or who.fate > 0
        dice = self.dice(throw.edge)
        # The table is asked for no more than could matter, which keeps exact odds small.
        if is_static:
            throw.total = self.static_total(
                throw.bonus + table.standing_modifier(who, throw.roll), throw.edge
            )
            line = "{who} does not roll {roll}[who:, and counts {total}]"
            table.tell("C5", line, who, throw.roll.label, throw.total)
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
        if who.effects:
            self.remove_effect(who, conditions.ASSISTED)
            self.remove_effect(who, conditions.NEXT_ROLL)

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
        """C4, C5, C17, C30: the result of an opposed roll. Of two static sides the actor rolls, and no roll
        is a Miss. The actor spends and accepts, and then the opponent."""
        table.alike((_terms_of(actor), _terms_of(opponent), is_resisted))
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
            words.tell_result(self, table, actor, opponent, result)
        return result

    # After the roll

    def standing(self, total: int, other: Throw | None, is_actor: bool) -> int:
        """How well a total does for its owner. More is better, and a Successful Avoidance is 2."""
        if other is None:
            return self.level(total)
        if is_actor:
            return self.result(total, other.total)
        is_avoidance = other.roll is questions.ATTACK_ROLL
        return 2 if is_avoidance and self.is_avoided(other.total, total) else -self.result(other.total, total)

    def shortfall(self, throw: Throw, other: Throw | None, is_actor: bool, funds: int) -> int:
        """How much more would improve its standing, or 0 if all that could be bought would not."""
        rerolls = min(len(throw.faces), throw.who.fate + funds // REROLL_PRICE)
        most = funds // PLUS_ONE_PRICE + sum(6 - throw.faces[die] for die in range(rerolls))
        if self.standing(throw.total + most, other, is_actor) == throw.standing:
            return 0
        short = 1
        while self.standing(throw.total + short, other, is_actor) == throw.standing:
            short += 1
        return short

    def hold_open(self, table: Table, throw: Throw, other: Throw | None, is_actor: bool) -> None:
        """C29, C30, C31: a roll stays open until its owner accepts it, or nothing within the means of the
        owner and its allies could improve it."""
        who = throw.who
        rival = who if other is None else other.who
        refused: list[Character] = []
        while True:
            allies = self.members[who.team]
            funds = who.momentum + sum(self.most_to_give(ally, who) for ally in allies if ally not in refused)
            throw.standing = self.standing(throw.total, other, is_actor)
            throw.short = self.shortfall(throw, other, is_actor, funds)
            if throw.short == 0:
                return
            options = self.purchases(throw, funds)
            if table.live:
                donors = self.donors(who, refused) if questions.BORROW in options else []
                words.hint_shortfall(self, table, throw, other, is_actor, donors)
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
        if throw.faces and throw.faces[0] < 6:
            if who.momentum >= REROLL_PRICE:
                options.append(questions.MOMENTUM_REROLL)
            if who.fate > 0:
                options.append(questions.FATE_REROLL)
        if funds > who.momentum and funds >= PLUS_ONE_PRICE:
            options.append(questions.BORROW)
        return options

    def buy(self, table: Table, throw: Throw, purchase: Option) -> None:
        """C29, C31: +1 for 3 Momentum, or the lowest die again for 4 Momentum or a Fate Die."""
        who = throw.who
        if purchase is questions.PLUS_ONE:
            self.spend(table, who, PLUS_ONE_PRICE, "+1")
            throw.total += 1
        else:
            if purchase is questions.FATE_REROLL:
                self.spend_fate(table, who, "a reroll")
            else:
                self.spend(table, who, REROLL_PRICE, "a reroll")
            table.total(who, questions.REROLL, _ONE_DIE)
            throw.total += table.natural - throw.faces[0]
            throw.natural += table.natural - throw.faces[0]
            throw.faces = tuple(sorted([table.natural, *throw.faces[1:]]))
        table.tell("C30", "[who:{who}'s total is now {total}]", who, throw.total)

    def donors(self, who: Character, refused: list[Character]) -> list[Character]:
        return [
            ally for ally in self.members[who.team] if self.most_to_give(ally, who) and ally not in refused
        ]

    def borrow(self, table: Table, throw: Throw, rival: Character, refused: list[Character]) -> None:
        """C29, C30: an ally may share Momentum for an open roll. The ally says how much, if any."""
        who = throw.who
        donors = self.donors(who, refused)
        if not donors:
            return
        donor = table.pick(who, questions.DONOR, donors)
        line = (
            "{who} has {momentum} Momentum, and +1 costs 3. Giving costs one more than arrives; 0 declines."
        )
        table.hint(line, who, who.momentum)
        points = table.number(donor, questions.GIFT, 0, self.most_to_give(donor, who), (throw, rival))
        if points > 0:
            self.share(table, donor, who, points)
        else:
            refused.append(donor)
