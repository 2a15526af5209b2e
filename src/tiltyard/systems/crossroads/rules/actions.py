"""The sixth layer: what an Action can be spent on, in a turn or as a Reaction."""

from mypy_extensions import mypyc_attr

from tiltyard import kit
from tiltyard.kit import ADJACENT, ATTACK, CLOSE, FAR, MOVE, NOBODY, TARGET, VERY_FAR, Option, Table, knows
from tiltyard.systems.crossroads.rules import conditions, questions, terms, words
from tiltyard.systems.crossroads.rules.attacks import READIED, Attacks, Opening
from tiltyard.systems.crossroads.rules.conditions import ARMS, GRAPPLED, LEGS, is_denied
from tiltyard.systems.crossroads.rules.fighter import Character
from tiltyard.systems.crossroads.rules.gear import UNARMED, Gear
from tiltyard.systems.crossroads.rules.situation import farthest


def _offer(table: Table, options: list[Option], action: Option, obstacle: str) -> None:
    if not obstacle:
        options.append(action)
    elif table.live:
        table.bar(action, obstacle)


def _reach(weapons: list[Gear]) -> int:
    return VERY_FAR if any(weapon.is_ranged() for weapon in weapons) else farthest(weapons)


@mypyc_attr(allow_interpreted_subclasses=True)
class Actions(Attacks):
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

    # Moving

    def places(self, mover: Character) -> list[Option]:
        """C47: one moves by a landmark, or by a living fighter that one knows of. Each number is a place."""
        options: list[Option] = []
        for other in self.fighters:
            if other is not mover and knows(mover, other) and not other.left and not other.is_dead():
                options.append(other.as_place)
        for place, name in enumerate(self.landmarks):
            landmark = Option(kit.option_id(name), name, None, place)
            if all(option.id != landmark.id for option in options):
                options.append(landmark)
        return options

    def can_approach(self, mover: Character, place: int) -> bool:
        """C50: a fighter can go nearer until it is adjacent to the place, or to an enemy in the way."""
        if self.range_to(mover, place) == ADJACENT:
            return False
        blocker = self.blocker(mover, place)
        return blocker is None or blocker.team == mover.team or self.distance(mover, blocker) != ADJACENT

    def facings(self, mover: Character, ward: Option, places: list[Option], steps: int) -> list[Option]:
        """C50: one can come between the ward and any place close or far from it, if both are in reach."""
        if self.range_to(mover, ward.number) > CLOSE + steps:
            return []
        apart = [other for other in places if CLOSE <= self.band(ward.number, other.number) <= FAR]
        return [other for other in apart if self.range_to(mover, other.number) <= CLOSE + steps]

    def move(self, table: Table, mover: Character, steps: int) -> None:
        """C48, C50: go up to so many bands toward a place or away from it, or stop between two."""
        places = self.places(mover)
        nearer = [place for place in places if self.can_approach(mover, place.number)]
        further = [place for place in places if self.range_to(mover, place.number) < VERY_FAR]
        headings = ([questions.TOWARD] if nearer else []) + ([questions.AWAY] if further else [])
        if any(self.facings(mover, place, places, steps) for place in places):
            headings.append(questions.BETWEEN)
        if not headings:
            return
        heading = table.choose(mover, questions.HEADING, headings)
        if heading is questions.BETWEEN:
            self.interpose(table, mover, places, steps)
            return
        options = nearer if heading is questions.TOWARD else further
        if table.live:
            words.note_places(self, table, mover, places, options)
        goal = table.choose(mover, kit.DESTINATION, options, None, heading)
        band = self.range_to(mover, goal.number)
        if steps > 1 and (band if heading is questions.TOWARD else VERY_FAR - band) > 1:
            steps = questions.ask(table, mover, questions.STRIDE).number
        if heading is questions.TOWARD:
            self.approach(table, mover, goal, steps)
        else:
            self.step_by(table, mover, goal, min(VERY_FAR, band + steps))

    def approach(self, table: Table, mover: Character, goal: Option, steps: int) -> Option:
        """C48, C49, C50: go toward the goal, or toward an enemy in the way. Returns which it was."""
        blocker = self.blocker(mover, goal.number)
        if blocker is not None and blocker.team != mover.team:
            table.tell("C50", "{blocker} is in {mover}'s way", blocker, mover)
            goal = blocker.as_place
        self.step_by(table, mover, goal, max(ADJACENT, self.range_to(mover, goal.number) - steps))
        return goal

    def step_by(self, table: Table, mover: Character, place: Option, band: int) -> None:
        """C48, C49: move to this band from the place. The other ranges follow."""
        change = band - self.range_to(mover, place.number)
        if change != 0 and self.go(table, mover, self.bands_after(mover, place.number, band, abs(change))):
            line = "{mover} moves {way} {place}: now {band}"
            way = "toward" if change < 0 else "away from"
            table.tell("C48", line, mover, way, place.thing or place.label, terms.band_words(band))

    def interpose(self, table: Table, mover: Character, places: list[Option], steps: int) -> None:
        """C50: stop between two others, close to both and in front of the first."""
        wards = [place for place in places if self.facings(mover, place, places, steps)]
        ward = table.choose(mover, questions.WARD, wards)
        facing = table.choose(mover, questions.THREAT, self.facings(mover, ward, places, steps))
        if self.go(table, mover, self.bands_between(mover, ward.number, facing.number)):
            mover.guarding = ward.number
            line = "{mover} stops in front of {ward}, in the way of {facing}"
            table.tell("C50", line, mover, ward.thing or ward.label, facing.thing or facing.label)

    def go(self, table: Table, mover: Character, bands: list[int]) -> bool:
        """C51: take up these ranges, unless an enemy who would no longer Engage the mover prevents it."""
        left = [foe for foe in self.engagers(mover) if bands[self.place_of(foe)] > self.melee_reach(foe)]
        escapes = self.disengage(table, mover, left)
        if escapes:
            self.relocate(table, mover, bands)
        return escapes

    def disengage(self, table: Table, mover: Character, engaged: list[Character]) -> bool:
        """C13, C25, C51: leaving provokes these, unless hidden or Reacting, and uses up a Push's a1."""
        if not engaged:
            return True
        table.tell("C51", "{mover} Disengages", mover)
        escapes = self.is_reacting(mover) or mover.hidden or self.provoke(table, mover, engaged)
        self.remove_effect(mover, conditions.PUSHED_OFF)
        return escapes

    def provoke(self, table: Table, mover: Character, enemies: list[Character]) -> bool:
        """C51: each may make a Quick Attack, in melee or unarmed, for an Action of its next turn. Returns
        whether the mover escapes."""
        for enemy in enemies:
            band = min(self.distance(enemy, mover), self.melee_reach(enemy))
            fists = [] if is_denied(enemy, ARMS) else [UNARMED]
            opening = Opening(enemy, self.melee_weapons(enemy, band) or fists, quick=True, catches=True)
            if self.reaction_budget(enemy, 0) < 1 or not opening.weapons or enemy.has(GRAPPLED):
                continue
            table.hint(
                "{mover} is open to a Quick Attack, for an Action of {enemy}'s next turn.", mover, enemy
            )
            if questions.ask(table, enemy, questions.OPPORTUNITY, mover) is questions.PASS:
                continue
            enemy.owed += 1
            table.tell("C51", "{enemy} Reacts", enemy)
            self._attack_on(table, opening, mover)
            if opening.stopped:
                table.tell("C51", "{enemy} stops {mover}", enemy, mover)
            if opening.stopped or not self.can_act(mover) or is_denied(mover, LEGS):
                return False
        return True

    def can_charge(self, charger: Character, enemy: Character) -> bool:
        """C10, C25: a Charge closes one band into melee. An ally in the way bars it."""
        if not CLOSE <= self.distance(charger, enemy) <= self.melee_reach(charger) + 1:
            return False
        blocker = self.blocker(charger, self.place_of(enemy))
        return (blocker is None or blocker.team != charger.team) and self.can_approach(
            charger, self.place_of(enemy)
        )

    def why_no_charge(self, fighter: Character) -> str:
        rivals = self.rivals[fighter.team]
        if self.ranges and any(
            kit.is_open_to_attack(foe) and self.can_charge(fighter, foe) for foe in rivals
        ):
            return "" if self.melee_weapons(fighter) else "no melee weapon"
        is_barred = any(ally.obstructs == fighter.index for ally in self.members[fighter.team])
        return "an ally is in the way" if is_barred else "no enemy is at close range"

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

    def run_in_fear(self, table: Table, fighter: Character, steps: int) -> None:
        """C46: the Feared run from the nearest enemy, a band for each Action."""
        enemies = self.enemies_within(fighter, self.nearest_band(fighter))
        table.tell("C46", "{fighter} is gripped by fear", fighter)
        if enemies and not is_denied(fighter, LEGS):
            band = min(VERY_FAR, self.distance(fighter, enemies[0]) + steps)
            self.step_by(table, fighter, enemies[0].as_place, band)

    # Reacting

    def reaction_budget(self, fighter: Character, paid: int) -> int:
        """C13: Reactions may owe two Actions, beside those paid for. Who loses Actions Reacts with one."""
        if self.turn == fighter.index or not self.can_act(fighter) or is_denied(fighter, conditions.REACTING):
            return 0
        most = 1 if conditions.actions_lost(fighter) else terms.TURN_ACTIONS
        return min(most, terms.TURN_ACTIONS - fighter.owed + paid)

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
