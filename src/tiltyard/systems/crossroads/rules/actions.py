"""The eighth layer: what an Action can be spent on, in a turn or as a Reaction."""

from mypy_extensions import mypyc_attr

from tiltyard.kit import ADJACENT, ATTACK, CLOSE, MOVE, NOBODY, TARGET, VERY_FAR, Option, Table, knows
from tiltyard.systems.crossroads.rules import conditions, questions, terms, words
from tiltyard.systems.crossroads.rules.attacks import READIED, Opening
from tiltyard.systems.crossroads.rules.conditions import ARMS, GRAPPLED, LEGS, is_denied
from tiltyard.systems.crossroads.rules.fighter import Character
from tiltyard.systems.crossroads.rules.gear import Gear
from tiltyard.systems.crossroads.rules.movement import Movement
from tiltyard.systems.crossroads.rules.situation import farthest


def _offer(table: Table, options: list[Option], action: Option, obstacle: str) -> None:
    if not obstacle:
        options.append(action)
    elif table.live:
        table.bar(action, obstacle)


def _reach(weapons: list[Gear]) -> int:
    return VERY_FAR if any(weapon.is_ranged() for weapon in weapons) else farthest(weapons)


@mypyc_attr(allow_interpreted_subclasses=True)
class Actions(Movement):
    def price(self, action: Option) -> int:
        """C8, C12: Attack, Charge and Run take two Actions, and the rest one. A maneuver may pay another."""
        return 2 if action is ATTACK or action is questions.CHARGE or action is questions.RUN else 1

    def pay(self, fighter: Character, actions: int) -> None:
        """C8, C13: Actions come out of this turn, or for a Reaction out of the next."""
        if self.is_reacting(fighter):
            fighter.owed = min(terms.TURN_ACTIONS, fighter.owed + actions)
        else:
            fighter.actions = max(0, fighter.actions - actions)

    def offer_deeds(self, table: Table, fighter: Character, budget: int, options: list[Option]) -> None:
        """C8, C10, C12, C46: add each action that fits the budget, and that limbs and reach allow."""
        if fighter.has(GRAPPLED):
            options.append(questions.BREAK_FREE)
            for action in questions.DEEDS[:-1]:
                table.bar(action, "Grappled")
            return
        no_time = "it takes two Actions" if budget < 2 else ""
        no_arms = "its arms are Bound" if is_denied(fighter, ARMS) else ""
        no_legs = "its legs are Bound" if is_denied(fighter, LEGS) else ""
        no_haste = no_legs or ("it is slowed" if is_denied(fighter, conditions.HASTE) else no_time)
        nearest = self.nearest_band(fighter)
        in_reach = nearest == ADJACENT or (nearest != NOBODY and nearest <= _reach(self.armory(fighter)))
        no_target = no_arms or ("" if in_reach else "no enemy is in reach")
        too_far = "" if ADJACENT <= nearest <= CLOSE else "too far"
        _offer(table, options, ATTACK, no_target or no_time)
        _offer(table, options, questions.QUICK, no_target)
        _offer(table, options, questions.CHARGE, no_haste or self.why_no_charge(fighter))
        _offer(table, options, MOVE, no_legs)
        _offer(table, options, questions.RUN, no_haste)
        _offer(table, options, questions.MANEUVER, no_arms or too_far)
        if fighter.spells:
            _offer(table, options, questions.CAST, self.why_no_power(fighter, fighter.spells))
        if fighter.items:
            _offer(table, options, questions.USE, self.why_no_power(fighter, fighter.items))
        can_assist = any(self.may_assist(fighter, ally) for ally in self.members[fighter.team])
        _offer(table, options, questions.ASSIST, "" if can_assist else "no ally is close")
        if fighter.unloaded:
            _offer(table, options, questions.RELOAD, no_arms)
        if fighter.has(conditions.PRONE):
            _offer(table, options, questions.STAND, no_legs)
        if fighter.has(conditions.DISARMED):
            _offer(table, options, questions.PICK_UP, no_arms)

    def perform(self, table: Table, fighter: Character, action: Option, budget: int) -> None:
        """C8, C12: pay for an action, and take it."""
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
            self.remove_effect(fighter, conditions.PRONE)
            table.tell("C12", "{fighter} stands up", fighter)
        elif action is questions.PICK_UP:
            self.remove_effect(fighter, conditions.DISARMED)
            table.tell("C12", "{fighter} picks up the weapon", fighter)
        elif action is questions.BREAK_FREE:
            self.break_free(table, fighter)

    def aim(self, table: Table, fighter: Character, reach: int) -> Character | None:
        """C56: the target is a standing enemy in reach. Anyone else is for the GM to allow."""
        targets = self.enemies_within(fighter, reach) or self.enemies(fighter)
        if table.live:
            words.note_targets(self, table, fighter, targets)
        return table.pick(fighter, TARGET, targets) if targets else None

    def assail(self, table: Table, attacker: Character, weapons: list[Gear], quick: bool) -> None:
        """C9, C11, C52: pick a target, and attack it with one of these weapons that reaches it."""
        target = self.aim(table, attacker, _reach(weapons))
        if target is None or not weapons:
            return
        band = self.distance(attacker, target)
        if band != ADJACENT:
            weapons = [weapon for weapon in weapons if weapon.reach() >= band] or weapons
        if table.live:
            words.note_weapons(self, table, attacker, weapons)
        self._attack_on(table, Opening(attacker, weapons, quick), target)

    def declare_maneuver(self, table: Table, actor: Character, budget: int) -> None:
        """C25: a maneuver takes the place of an Attack or a Quick Attack. Only a Pull reaches past melee."""
        target = self.aim(table, actor, CLOSE)
        if target is None:
            return
        options = self.maneuvers(actor, target)
        if self.distance(actor, target) != ADJACENT:
            for option in options:
                if option is not questions.PULL:
                    table.bar(option, "it needs melee reach")
            options = [questions.PULL]
        maneuver = table.choose(actor, questions.WHICH_MANEUVER, options, target)
        quick = budget < 2 or questions.ask(table, actor, questions.PACE, target) is questions.QUICK_PACE
        if not quick:
            self.pay(actor, 1)
        if isinstance(maneuver, questions.Maneuver):
            self.attempt(table, actor, target, maneuver, -self.quick_disadvantage if quick else 0)

    def why_no_power(self, fighter: Character, powers: list[Gear]) -> str:
        obstacle = ""
        for power in powers:
            obstacle = self.why_unusable(fighter, power)
            if not obstacle:
                if not power.hostile or self.enemies_within(fighter, power.reach()):
                    return ""
                obstacle = "no enemy is in reach"
        return obstacle

    def patients(self, user: Character, gear: Gear) -> list[Character]:
        """The living allies in range. Once the fight is over, range no longer matters."""
        if gear.self_only:
            return [user]
        allies = [ally for ally in self.members[user.team] if ally.present and not ally.is_dead()]
        near = [
            ally
            for ally in allies
            if ally is user or (not ally.left and self.distance(user, ally) <= gear.range)
        ]
        return allies if self.over else near

    def use_power(self, table: Table, user: Character, powers: list[Gear]) -> None:
        """C11: one Action's spell or item helps an ally in range, or is a Quick Attack on an opponent."""
        if not powers:
            return
        options: list[Option] = []
        for each in powers:
            _offer(table, options, each, self.why_no_power(user, [each]))
        usable = [each for each in powers if each in options]
        power = table.choose(
            user, questions.SPELL if powers[0].is_spell else questions.ITEM, usable or powers
        )
        if power.hostile:
            self.assail(table, user, [power], True)
            return
        patients = self.patients(user, power)
        for other in self.fighters:
            if other.present and other not in patients and not other.is_dead():
                table.bar(other, "out of range" if other.team == user.team else "an enemy")
        self.apply(table, user, table.pick(user, questions.PATIENT, patients or [user], power), power)

    def may_assist(self, fighter: Character, ally: Character) -> bool:
        return ally is not fighter and ally.is_fighting() and self.distance(fighter, ally) <= CLOSE

    def assist(self, table: Table, helper: Character) -> None:
        """C12: an ally within close range has a1 more on its next roll."""
        allies = [ally for ally in self.allies(helper) if self.may_assist(helper, ally)] or self.allies(
            helper
        )
        if allies:
            ally = table.pick(helper, questions.ALLY, allies)
            earlier = ally.effect(conditions.ASSISTED)
            helping = 1 if earlier is None else terms.capped(earlier.amount + 1)
            self.add_effect(ally, conditions.ASSISTED, amount=helping)
            table.tell("C12", "{helper} assists {ally}: advantage on the next roll", helper, ally)

    def charge(self, table: Table, charger: Character) -> None:
        """C10, C50: a Move into melee and a full Attack, on the target or on whoever is in the way."""
        enemies = self.enemies(charger)
        if not enemies:
            return
        targets = [enemy for enemy in enemies if self.can_charge(charger, enemy)]
        for enemy in enemies:
            if enemy not in targets:
                is_barred = self.blocker(charger, self.place_of(enemy)) is not None
                table.bar(enemy, "someone is in the way" if is_barred else "a Charge closes exactly one band")
        target = table.pick(charger, TARGET, targets or enemies)
        table.tell("C10", "{charger} charges {target}", charger, target)
        met: Character = self.approach(table, charger, target.as_place, 1).thing
        self.meet_charge(table, charger)
        is_free = self.can_act(charger) and not charger.has(GRAPPLED)
        weapons = self.melee_weapons(charger, self.distance(charger, met))
        if is_free and weapons and met.is_standing():
            self._attack_on(table, Opening(charger, weapons, quick=False), met)

    def meet_charge(self, table: Table, charger: Character) -> None:
        """C13, C14: whoever is ready for a move Reacts before the Charge's attack."""
        for other in self.fighters:
            waits = other.is_ready_for(MOVE) and other.team != charger.team and knows(other, charger)
            if waits and charger.is_standing() and not self.is_reacting(charger):
                self.react(table, READIED, other, charger, 1)

    # Reacting

    def choose_reaction(self, table: Table, fighter: Character, other: Character, paid: int) -> Option:
        """C13: a Reaction is any action that fits its budget. The fighter may pass."""
        budget = self.reaction_budget(fighter, paid)
        if budget < 1:
            return questions.PASS
        options = [questions.PASS]
        self.offer_deeds(table, fighter, budget, options)
        table.hint(
            "Its Actions come out of {fighter}'s next turn. Owed so far: {owed}.", fighter, fighter.owed
        )
        return table.choose(fighter, questions.REACTION, options, other, None, budget)

    def take_reaction(self, table: Table, fighter: Character, action: Option, paid: int) -> None:
        """C13: take the action, and owe what is not paid for already."""
        budget = self.reaction_budget(fighter, paid)
        table.tell("C13", "{fighter} Reacts", fighter)
        fighter.owed -= paid
        self.perform(table, fighter, action, budget)

    def react(self, table: Table, kind: str, fighter: Character, other: Character, amount: int) -> None:
        """C14: a Successful Avoidance opens a Reaction, as does a Ready, which has paid `amount`."""
        if kind == READIED and not fighter.readied:
            return
        action = self.choose_reaction(table, fighter, other, amount)
        if action is not questions.PASS:
            if kind == READIED:
                fighter.readied = ""
            self.take_reaction(table, fighter, action, amount)
