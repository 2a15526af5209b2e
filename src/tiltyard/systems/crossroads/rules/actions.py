"""What can be done with Actions, on a turn or as a Reaction (C8 to C12)."""

from typing import Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import ADJACENT, ATTACK, CLOSE, MOVE, NOBODY, TARGET, VERY_FAR, Option, Table
from tiltyard.systems.crossroads.rules import questions, terms
from tiltyard.systems.crossroads.rules.attack import Blow
from tiltyard.systems.crossroads.rules.distance import band_words
from tiltyard.systems.crossroads.rules.ending import EndingRules
from tiltyard.systems.crossroads.rules.fighter import Character
from tiltyard.systems.crossroads.rules.gear import Gear
from tiltyard.systems.crossroads.rules.questions import Maneuver

_ONE_ACTION: Final = "it takes two Actions"
_ONLY_PULL: Final[list[Option]] = [questions.PULL]


def _offer(table: Table, options: list[Option], action: Option, obstacle: str) -> None:
    if len(obstacle) == 0:
        options.append(action)
    elif table.live:
        table.bar(action, obstacle)


def _reach(weapons: list[Gear]) -> int:
    """C52: a ranged weapon works at any range."""
    for weapon in weapons:
        if weapon.range != ADJACENT:
            return VERY_FAR
    return ADJACENT


@mypyc_attr(allow_interpreted_subclasses=True)
class ActionRules(EndingRules):
    def price(self, action: Option) -> int:
        """C8, C12. A maneuver at full pace pays its second Action when that is chosen."""
        return 2 if action is ATTACK or action is questions.CHARGE or action is questions.RUN else 1

    def pay(self, fighter: Character, actions: int) -> None:
        """C8, C13."""
        if self.is_reacting(fighter):
            fighter.owed = min(terms.TURN_ACTIONS, fighter.owed + actions)
        else:
            fighter.actions = max(0, fighter.actions - actions)

    def offer_deeds(self, table: Table, fighter: Character, budget: int, options: list[Option]) -> None:
        """C8, C10, C12, C46: add the actions that fit in so many Actions."""
        hampered = len(fighter.effects) > 0
        if hampered and fighter.has(terms.GRAPPLED):
            options.append(questions.BREAK_FREE)
            for action in questions.DEEDS[:-1]:
                table.bar(action, "Grappled")
            return
        has_arms = self.has_arms(fighter)
        no_time = _ONE_ACTION if budget < 2 else ""
        no_arms = "" if has_arms else "its arms are Bound"
        no_legs = "" if self.has_legs(fighter) else "its legs are Bound"
        no_haste = no_legs or ("it is slowed" if hampered and fighter.has(terms.SLOWED) else no_time)
        nearest = self.nearest_band(fighter)
        in_reach = nearest == ADJACENT or (nearest != NOBODY and _reach(self.armory(fighter)) > ADJACENT)
        no_target = no_arms or ("" if in_reach else "no enemy is in reach")
        _offer(table, options, ATTACK, no_target or no_time)
        _offer(table, options, questions.QUICK, no_target)
        _offer(table, options, questions.CHARGE, no_haste or self.why_no_charge(fighter, nearest))
        _offer(table, options, MOVE, no_legs)
        _offer(table, options, questions.RUN, no_haste)
        _offer(
            table, options, questions.MANEUVER, no_arms or ("" if ADJACENT <= nearest <= CLOSE else "too far")
        )
        if len(fighter.spells):
            _offer(table, options, questions.CAST, self.why_no_power(fighter, fighter.spells))
        if len(fighter.items):
            _offer(table, options, questions.USE, self.why_no_power(fighter, fighter.items))
        _offer(table, options, questions.ASSIST, "" if self.can_assist(fighter) else "no ally is close")
        if len(fighter.unloaded):
            _offer(table, options, questions.RELOAD, no_arms)
        if hampered and fighter.has(terms.PRONE):
            _offer(table, options, questions.STAND, no_legs)
        if hampered and fighter.has(terms.DISARMED):
            _offer(table, options, questions.PICK_UP, no_arms)

    def why_no_charge(self, fighter: Character, nearest: int) -> str:
        if len(self.ranges) and ADJACENT <= nearest <= CLOSE:
            for other in self.rivals[fighter.team]:
                if not other.hidden and other.is_fighting() and self.can_charge(fighter, other):
                    return "" if len(self.melee_weapons(fighter)) else "no melee weapon"
        return "no enemy is at close range"

    def why_no_power(self, fighter: Character, powers: list[Gear]) -> str:
        obstacle = ""
        for power in powers:
            obstacle = self.why_unusable(fighter, power)
            if len(obstacle) == 0:
                if not power.hostile or len(self.enemies_within(fighter, _reach([power]))):
                    return ""
                obstacle = "no enemy is in reach"
        return obstacle

    def may_assist(self, fighter: Character, ally: Character) -> bool:
        return ally is not fighter and ally.is_fighting() and self.distance(fighter, ally) <= CLOSE

    def can_assist(self, fighter: Character) -> bool:
        for ally in self.members[fighter.team]:  # noqa: SIM110 - a generator costs an allocation
            if self.may_assist(fighter, ally):
                return True
        return False

    def perform(self, table: Table, fighter: Character, action: Option, budget: int) -> None:
        """C8, C12."""
        self.pay(fighter, self.price(action))
        if action is ATTACK or action is questions.QUICK:
            self.assail(table, fighter, self.armory(fighter), action is questions.QUICK)
        elif action is questions.CHARGE:
            self.charge(table, fighter)
        elif action is MOVE or action is questions.RUN:
            self.move(table, fighter, 1 if action is MOVE else 2)
        elif action is questions.MANEUVER:
            self.declare_maneuver(table, fighter, budget)
        elif action is questions.CAST or action is questions.USE:
            self.use_power(table, fighter, fighter.spells if action is questions.CAST else fighter.items)
        elif action is questions.ASSIST:
            self.assist(table, fighter)
        elif action is questions.RELOAD:
            fighter.unloaded = fighter.unloaded[1:]
            table.tell("C8", "{fighter} reloads", fighter)
        elif action is questions.STAND:
            self.remove_effect(fighter, terms.PRONE)
            table.tell("C12", "{fighter} stands up", fighter)
        elif action is questions.PICK_UP:
            self.remove_effect(fighter, terms.DISARMED)
            table.tell("C12", "{fighter} picks up the weapon", fighter)
        elif action is questions.BREAK_FREE:
            self.break_free(table, fighter)

    def aim(self, table: Table, fighter: Character, reach: int) -> Character | None:
        """C56: the target, from among the enemies in reach. Anyone else is for the GM to allow."""
        targets = self.enemies_within(fighter, reach)
        if len(targets) == 0:
            targets = self.enemies(fighter)
        if table.live:
            for other in self.fighters:
                band = band_words(self.distance(fighter, other))
                if other in targets:
                    table.note(other, band)
                elif other.present and other is not fighter:
                    beyond = other in self.enemies(fighter)
                    table.bar(
                        other, f"out of reach ({band})" if beyond else self.why_no_target(fighter, other, 0)
                    )
        return table.pick(fighter, TARGET, targets) if len(targets) else None

    def assail(self, table: Table, attacker: Character, weapons: list[Gear], quick: bool) -> None:
        """C9, C11, C52."""
        target = self.aim(table, attacker, _reach(weapons))
        if target is None or len(weapons) == 0:
            return
        if len(weapons) > 1 and self.distance(attacker, target) != ADJACENT:
            weapons = [weapon for weapon in weapons if weapon.range != ADJACENT] or weapons
        if table.live:
            for each in attacker.attacks:
                if each in weapons:
                    table.note(each, f"{terms.in_words(each.damage)}, {band_words(each.range)}")
                else:
                    table.bar(each, self.why_unusable(attacker, each) or "it does not reach")
        weapon = table.choose(attacker, questions.WEAPON, weapons, target)
        self.strike(table, Blow(attacker, target, weapon, False), quick)

    def declare_maneuver(self, table: Table, actor: Character, budget: int) -> None:
        """C25. Only a Pull reaches past melee."""
        target = self.aim(table, actor, CLOSE)
        if target is None:
            return
        options = self.maneuvers(actor, target)
        if self.distance(actor, target) != ADJACENT:
            for option in options:
                if option is not questions.PULL:
                    table.bar(option, "it needs melee reach")
            options = _ONLY_PULL
        maneuver = table.choose(actor, questions.WHICH_MANEUVER, options, target)
        quick = (
            budget < 2
            or table.choose(actor, questions.PACE, questions.PACE.options, target) is questions.QUICK_PACE
        )
        if not quick:
            self.pay(actor, 1)
        if isinstance(maneuver, Maneuver):
            self.attempt(table, actor, target, maneuver, -self.quick_disadvantage if quick else 0)

    def patients(self, user: Character, gear: Gear) -> list[Character]:
        """Once the fight is over, range no longer matters."""
        if gear.self_only:
            return [user]
        return [
            ally
            for ally in self.members[user.team]
            if ally.present
            and not ally.is_dead()
            and (
                ally is user or self.over or (len(ally.left) == 0 and self.distance(user, ally) <= gear.range)
            )
        ]

    def use_power(self, table: Table, user: Character, powers: list[Gear]) -> None:
        """C11. Aimed at an opponent, one Action's spell or item is a Quick Attack."""
        options: list[Gear] = []
        for each in powers:
            obstacle = self.why_no_power(user, [each])
            if len(obstacle) == 0:
                options.append(each)
            else:
                table.bar(each, obstacle)
        if len(powers) == 0:
            return
        power = table.choose(
            user, questions.SPELL if powers[0].is_spell else questions.ITEM, options or powers
        )
        if power.hostile:
            self.assail(table, user, [power], True)
            return
        patients = self.patients(user, power)
        if table.live:
            for other in self.fighters:
                if other.present and other not in patients and not other.is_dead():
                    table.bar(other, "out of range" if other.team == user.team else "an enemy")
        self.apply(table, user, table.pick(user, questions.PATIENT, patients or [user], power), power)

    def assist(self, table: Table, helper: Character) -> None:
        """C12."""
        allies = [ally for ally in self.members[helper.team] if self.may_assist(helper, ally)]
        allies = allies or self.allies(helper)
        if len(allies):
            ally = table.pick(helper, questions.ALLY, allies)
            earlier = ally.effect(terms.ASSISTED)
            helping = 1 if earlier is None else min(terms.MOST_EDGE, earlier.amount + 1)
            self.add_effect(ally, terms.ASSISTED, amount=helping)
            table.tell("C12", "{helper} assists {ally}: a1 on the next roll", helper, ally)
