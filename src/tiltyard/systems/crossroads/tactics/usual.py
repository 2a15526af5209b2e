"""How a sensible person plays."""

from typing import Any, Final, cast

from mypy_extensions import mypyc_attr

from tiltyard import kit
from tiltyard.kit import ADJACENT, ATTACK, CLOSE, END, FAR, MOVE, NOBODY, Ask, Fighter, Option, Table
from tiltyard.systems.crossroads.rules import questions, terms
from tiltyard.systems.crossroads.rules.conditions import PRONE
from tiltyard.systems.crossroads.rules.fighter import Character
from tiltyard.systems.crossroads.rules.gear import Gear
from tiltyard.systems.crossroads.rules.rolls import Throw
from tiltyard.systems.crossroads.rules.terms import AGILITY, DEXTERITY, free_box
from tiltyard.systems.crossroads.tactics.exchanges import Exchanges, first_of, offers
from tiltyard.systems.crossroads.tactics.judgment import Contest

# A Trip deals no damage, so it must be this much likelier than a blow to be tried instead.
TRIP_MARGIN: Final = 2.0


@mypyc_attr(allow_interpreted_subclasses=True)
class CrossroadsTactics(Exchanges):
    def choose(self, ask: Ask, fighter: Any, options: list[Option]) -> Option:
        question = ask.question
        me: Character = fighter
        other: Character = ask.other
        if question is questions.INTERJECT:
            return self.interjection(me, other, options)
        if question is kit.ACTION:
            # An action with its target given is one attack, for exact odds.
            return self.action(ask.table, me, options, ask.amount) if other is me else options[0]
        if question is questions.AVOID:
            desperate = me.vigor() == 1 and ask.amount == 0 and offers(options, questions.FATE_BOOST)
            return questions.FATE_BOOST if desperate else self.best_defense(ask.about, options).kind
        if question is questions.STYLE:
            return self.best_style(ask.about, options)
        if question is questions.ON_HIT:
            return self.on_hit(ask.about, options)
        if question is questions.SPEND:
            return self.purchase(ask.about, other, options, ask.amount)
        if question is questions.ZERO:
            return self.bargain(me, ask.about, options)
        if question is questions.REACTION:
            return self.reaction(ask.table, me, options, ask.amount)
        if question is questions.WEAPON:
            return self.best_weapon(me, other, cast(list[Gear], options))
        return self.lesser_choice(ask, me, other, options)

    def lesser_choice(self, ask: Ask, me: Character, other: Character, options: list[Option]) -> Option:
        question = ask.question
        rules = self.rules
        if question is questions.INJURE:
            legs_matter = rules.statistic(other, AGILITY) >= rules.statistic(other, DEXTERITY)
            return questions.LEG if legs_matter != (other is me) else questions.ARM
        if question is questions.WHICH_MANEUVER:
            return self.maneuver(me, other, options)
        if question is questions.USE_ARMOR:
            # Heavy armor is kept for heavy wounds while a light one has a box of its own.
            box: int = ask.about
            has_room = free_box(me.health, me.wounds, ask.amount) == ask.amount and me.vigor() > 1
            return questions.NO if box > ask.amount and has_room else questions.YES
        if question is questions.STANCE:
            return self.stance(me, options)
        if question is questions.PACE:
            return questions.QUICK_PACE
        if question is questions.HEADING or question is questions.WARD:
            ward = self.ward(me)
            if ward is not None:
                return first_of(
                    options, questions.BETWEEN if question is questions.HEADING else ward.as_place, options[0]
                )
            return first_of(options, questions.AWAY if self.wants_room(me) else questions.TOWARD, options[0])
        if question is kit.DESTINATION or question is questions.THREAT:
            return self.destination(ask.table, me, options, ask.about is questions.AWAY)
        if (question is questions.SPELL or question is questions.ITEM) and other is me and len(me.aids):
            return self.best_aid(me, [aid for aid in me.aids if aid in options]) or options[0]
        if question is questions.OPPORTUNITY and not self.can_harm(me, other):
            return questions.PASS
        return options[0]

    def pick(self, ask: Ask, fighter: Any, candidates: list[Any]) -> Fighter:
        question = ask.question
        best: Character = candidates[0]
        if question is kit.TARGET:
            return self.quarry(ask.table, fighter, candidates)
        if question is questions.PATIENT:
            needs = [self.need(fighter, patient, ask.about) for patient in candidates]
            best = candidates[needs.index(max(needs))]
        elif question is questions.DONOR:
            funds = [donor.momentum for donor in candidates]
            best = candidates[funds.index(max(funds))]
        return best

    def number(self, ask: Ask, fighter: Any, low: int, high: int) -> int:
        """A donor gives what the open roll lacks, and no more."""
        if ask.about is None:
            return low
        throw, rival = cast(tuple[Throw, Character], ask.about)
        return max(1, min(high, self.price_of_winning(throw, rival) - throw.who.momentum))

    # Actions

    def quarry(self, table: Table, me: Character, enemies: list[Character]) -> Character:
        for enemy in enemies:
            if not self.can_harm(me, enemy):
                enemies = [each for each in enemies if self.can_harm(me, each)] or enemies
                break
        if len(enemies) == 1:
            return enemies[0]
        return cast(Character, self.target(table, me, cast(list[Fighter], enemies)))

    def action(self, table: Table, me: Character, options: list[Option], budget: int) -> Option:
        if me.wavering:
            team = self.rules.in_action(me.team)
            if len(team) < 2 * sum(enemy.is_fighting() for enemy in self.rules.rivals[me.team]):
                is_engaged = any(self.rules.engagers(ally) for ally in team)
                return first_of(
                    options, questions.SURRENDER if is_engaged else questions.FLEE, questions.SURRENDER
                )
        if me.momentum == terms.MOST_MOMENTUM and offers(options, questions.REFRESH):
            return questions.REFRESH
        deed = self.deed(table, me, options, budget)
        return deed if offers(options, deed) else END

    def reaction(self, table: Table, me: Character, options: list[Option], budget: int) -> Option:
        """What it would do on its turn is better done now, but for moving, which can wait."""
        deed = self.deed(table, me, options, budget)
        waits = deed is MOVE or deed is questions.RUN or deed is questions.ASSIST
        return deed if not waits and offers(options, deed) else questions.PASS

    def deed(self, table: Table, me: Character, options: list[Option], budget: int) -> Option:
        """The best use of its Actions. It may be one that is not on offer."""
        if len(me.effects):
            for remedy in (questions.BREAK_FREE, questions.PICK_UP, questions.STAND):
                if offers(options, remedy):
                    return remedy
        aid = self.best_aid(me, me.aids) if len(me.aids) else None
        if aid is not None:
            return questions.CAST if aid.is_spell else questions.USE
        rules = self.rules
        nearest = rules.nearest_band(me)
        if len(me.unloaded) and (nearest != ADJACENT or len(me.unloaded) == len(me.weapons)):
            return questions.RELOAD
        if nearest < ADJACENT:
            return END
        if budget > 1 and self.wants_room(me) and offers(options, MOVE):
            return MOVE
        shoots = me.keeps_away and offers(options, questions.QUICK)
        if nearest > rules.melee_reach(me) and not shoots:
            return self.advance(me, nearest, options, budget)
        if not offers(options, questions.QUICK):
            return END
        return self.blow(table, me, nearest, options, budget)

    def advance(self, me: Character, nearest: int, options: list[Option], budget: int) -> Option:
        """Into melee; but a shield stops in front of its archer, and waits there for the Charge."""
        if nearest == CLOSE:
            if me.guarding != NOBODY and budget == 1:
                return questions.READY
            return first_of(options, questions.CHARGE, MOVE)
        if self.ward(me) is not None:
            return MOVE
        return first_of(options, questions.QUICK if budget == 1 else questions.RUN, MOVE)

    def ward(self, me: Character) -> Character | None:
        """The archer whom it would shield from an enemy who is still far off."""
        rules = self.rules
        if not me.shield or me.keeps_away or me.guarding != NOBODY or rules.nearest_band(me) != FAR:
            return None
        enemies = [enemy.as_place for enemy in rules.enemies(me) if not enemy.keeps_away]
        for ally in rules.in_action(me.team):
            if ally.keeps_away and len(rules.facings(me, ally.as_place, enemies, 1)):
                return ally
        return None

    def blow(self, table: Table, me: Character, nearest: int, options: list[Option], budget: int) -> Option:
        """Two Quick Attacks or one Attack, whichever lands more; or a Trip, for allies to profit by."""
        rules = self.rules
        foe = self.quarry(table, me, rules.enemies_within(me, nearest))
        if not self.can_harm(me, foe):
            return self.make_do(me, foe, options)
        if budget < 2:
            return questions.QUICK
        weapon = self.best_weapon(me, foe, rules.armory(me))
        if nearest > weapon.range + 1:
            return MOVE
        roll = self.contest(self.imagine(me, foe, weapon))
        full = self.wins.expect(me, foe, roll)
        quick = self.wins.expect(
            me, foe, Contest(roll.bonus, roll.edge - rules.quick_disadvantage, roll.defense)
        )
        if weapon.reloads:
            return questions.QUICK if 3 * quick > 2 * full else ATTACK
        may_trip = nearest == ADJACENT and quick * TRIP_MARGIN < 0.5 and not foe.has(PRONE)
        if may_trip and offers(options, questions.ASSIST) and self.trip_odds(me, foe) > quick * TRIP_MARGIN:
            return questions.MANEUVER
        return questions.QUICK if 2 * quick > full and weapon.uses == 0 else ATTACK

    def make_do(self, me: Character, foe: Character, options: list[Option]) -> Option:
        """It cannot hurt the enemy at hand: it helps those who can, or else gets out."""
        rules = self.rules
        if any(self.can_harm(me, enemy) for enemy in rules.enemies(me)):
            return first_of(options, questions.CHARGE, questions.QUICK if me.keeps_away else MOVE)
        if not any(self.can_harm(ally, foe) for ally in rules.in_action(me.team)):
            return first_of(options, questions.FLEE, END)
        in_melee = rules.distance(me, foe) == ADJACENT
        return questions.MANEUVER if in_melee and not foe.has(PRONE) else questions.ASSIST

    def wants_room(self, me: Character) -> bool:
        """An archer steps out of a Charge's reach, and out of melee if only one enemy can strike at it."""
        rules = self.rules
        if not me.keeps_away or len(rules.ranges) == 0:
            return False
        pursuers = 0
        engaged = 0
        for enemy in rules.enemies_within(me, me.attacks[0].range - 1):
            band = rules.distance(me, enemy)
            if band <= CLOSE and not enemy.keeps_away:
                pursuers += 1
            if band == ADJACENT and rules.reaction_budget(enemy, 0) > 0:
                engaged += 1
        can_shoot = any(weapon.is_ranged() for weapon in rules.armory(me))
        return pursuers > 0 and engaged < 2 and can_shoot

    def destination(self, table: Table, me: Character, options: list[Option], retreats: bool) -> Option:
        enemies = [enemy for enemy in self.rules.enemies(me) if offers(options, enemy.as_place)]
        if len(enemies) == 0:
            return options[0]
        if retreats:
            bands = [self.rules.distance(me, enemy) for enemy in enemies]
            return enemies[bands.index(min(bands))].as_place
        return self.quarry(table, me, enemies).as_place

    def interjection(self, me: Character, actor: Character, options: list[Option]) -> Option:
        """A Reaction in hand is used at once. One is bought only to finish an enemy before it acts."""
        if actor.team == me.team or not offers(options, questions.REACT):
            return questions.PASS
        if me.reaction:
            return (
                questions.REACT
                if me.keeps_away or self.rules.nearest_band(me) == ADJACENT
                else questions.PASS
            )
        can_finish = me.momentum >= terms.MOST_MOMENTUM - 1 and actor.vigor() <= 2
        in_reach = can_finish and (me.keeps_away or self.rules.distance(me, actor) == ADJACENT)
        return questions.REACT if in_reach else questions.PASS
