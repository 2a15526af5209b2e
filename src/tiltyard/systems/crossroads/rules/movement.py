"""Moving, running, charging, blocking and Disengaging (C10, C48 to C51)."""

from mypy_extensions import mypyc_attr

from tiltyard.kit import ADJACENT, CLOSE, DESTINATION, FAR, TARGET, VERY_FAR, Option, Table
from tiltyard.systems.crossroads.rules import questions, terms
from tiltyard.systems.crossroads.rules.attack import AttackRules, Blow
from tiltyard.systems.crossroads.rules.distance import band_words
from tiltyard.systems.crossroads.rules.fighter import Character
from tiltyard.systems.crossroads.rules.gear import Gear


@mypyc_attr(allow_interpreted_subclasses=True)
class MovementRules(AttackRules):
    def reaction_budget(self, fighter: Character, paid: int) -> int:
        """C13: how many Actions a Reaction may take, of which some are paid for already."""
        if self.turn == fighter.index or not self.can_act(fighter):
            return 0
        most = terms.TURN_ACTIONS
        if len(fighter.effects):
            if fighter.has(terms.FEARED) or fighter.has(terms.UNAWARE):
                return 0
            if fighter.has(terms.DISORIENTED) or fighter.has(terms.STAGGERED):
                most = 1
        return min(most, terms.TURN_ACTIONS - fighter.owed + paid)

    def melee_weapons(self, fighter: Character) -> list[Gear]:
        return [weapon for weapon in self.armory(fighter) if weapon.range == ADJACENT]

    def provoke(self, table: Table, mover: Character, enemies: list[Character]) -> bool:
        """C51: each of these enemies may strike. Returns whether the mover gets away."""
        for enemy in enemies:
            weapons = self.armory(enemy)
            if self.reaction_budget(enemy, 0) < 1 or len(weapons) == 0 or enemy.has(terms.GRAPPLED):
                continue
            table.hint(
                "{mover} is open to a Quick Attack, for an Action of {enemy}'s next turn.", mover, enemy
            )
            if (
                table.choose(enemy, questions.OPPORTUNITY, questions.OPPORTUNITY.options, mover)
                is questions.PASS
            ):
                continue
            enemy.owed += 1
            table.tell("C51", "{enemy} Reacts", enemy)
            blow = Blow(enemy, mover, table.choose(enemy, questions.WEAPON, weapons, mover), True)
            self.strike(table, blow, True)
            if blow.stopped:
                table.tell("C51", "{enemy} stops {mover}", enemy, mover)
            if blow.stopped or not self.can_act(mover) or not self.has_legs(mover):
                return False
        return True

    def disengage(self, table: Table, mover: Character, engaged: list[Character]) -> bool:
        """C13, C25, C51."""
        if len(engaged) == 0:
            return True
        table.tell("C51", "{mover} Disengages", mover)
        escapes = self.is_reacting(mover) or mover.hidden or self.provoke(table, mover, engaged)
        self.remove_effect(mover, terms.PUSHED_OFF)
        return escapes

    def go(self, table: Table, mover: Character, bands: list[int]) -> bool:
        """C51: take up these ranges, unless an enemy who is left behind prevents it."""
        engaged = self.enemies_within(mover, ADJACENT)
        if not self.disengage(
            table, mover, [foe for foe in engaged if bands[self.place_of(foe)] != ADJACENT]
        ):
            return False
        self.relocate(table, mover, bands)
        return True

    def approach(self, table: Table, mover: Character, goal: Option, steps: int) -> Option:
        """C48, C49, C50: returns what the mover ended up heading for."""
        blocker = self.blocker(mover, goal.number)
        if blocker is not None:
            table.tell("C50", "{blocker} is in {mover}'s way", blocker, mover)
            goal = blocker.as_place
        self.step_by(table, mover, goal, max(ADJACENT, self.range_to(mover, goal.number) - steps))
        return goal

    def step_by(self, table: Table, mover: Character, place: Option, band: int) -> None:
        """C48, C49."""
        change = band - self.range_to(mover, place.number)
        if change != 0 and self.go(table, mover, self.bands_after(mover, place.number, band, abs(change))):
            words = "{mover} moves {way} {place}: now {band}"
            way = "toward" if change < 0 else "away from"
            table.tell("C48", words, mover, way, place.thing or place.label, band_words(band))

    def can_approach(self, mover: Character, place: int) -> bool:
        """C50."""
        if self.range_to(mover, place) == ADJACENT:
            return False
        blocker = self.blocker(mover, place)
        return blocker is None or self.distance(mover, blocker) != ADJACENT

    def facings(self, mover: Character, ward: Option, places: list[Option], steps: int) -> list[Option]:
        """C50: those whom the mover could come between the ward and."""
        if self.range_to(mover, ward.number) > CLOSE + steps:
            return []
        return [
            other
            for other in places
            if CLOSE <= self.band(ward.number, other.number) <= FAR
            and self.range_to(mover, other.number) <= CLOSE + steps
        ]

    def move(self, table: Table, mover: Character, steps: int) -> None:
        """C48, C50."""
        places = self.places(mover)
        nearer = [place for place in places if self.can_approach(mover, place.number)]
        further = [place for place in places if self.range_to(mover, place.number) < VERY_FAR]
        headings = [questions.TOWARD] if len(nearer) else []
        if len(further):
            headings.append(questions.AWAY)
        for place in places:
            if len(self.facings(mover, place, places, steps)):
                headings.append(questions.BETWEEN)
                break
        if len(headings) == 0:
            return
        heading = table.choose(mover, questions.HEADING, headings)
        if heading is questions.BETWEEN:
            self.interpose(table, mover, places, steps)
            return
        options = nearer if heading is questions.TOWARD else further
        if table.live:
            self.show_ranges(table, mover, places, options)
        goal = table.choose(mover, DESTINATION, options, None, heading)
        band = self.range_to(mover, goal.number)
        if steps > 1 and (band if heading is questions.TOWARD else VERY_FAR - band) > 1:
            steps = table.choose(mover, questions.STRIDE, questions.STRIDE.options).number
        if heading is questions.TOWARD:
            self.approach(table, mover, goal, steps)
        else:
            self.step_by(table, mover, goal, min(VERY_FAR, band + steps))

    def show_ranges(
        self, table: Table, mover: Character, places: list[Option], options: list[Option]
    ) -> None:
        for place in places:
            band = self.range_to(mover, place.number)
            if place in options:
                table.note(place, band_words(band))
            else:
                table.bar(
                    place, "someone is in the way" if band in (CLOSE, FAR) else f"already {band_words(band)}"
                )

    def interpose(self, table: Table, mover: Character, places: list[Option], steps: int) -> None:
        """C50."""
        wards = [place for place in places if len(self.facings(mover, place, places, steps))]
        ward = table.choose(mover, questions.WARD, wards)
        facing = table.choose(mover, questions.THREAT, self.facings(mover, ward, places, steps))
        if self.go(table, mover, self.bands_between(mover, ward.number, facing.number)):
            mover.guarding = ward.number
            words = "{mover} stops in front of {ward}, in the way of {facing}"
            table.tell("C50", words, mover, ward.thing or ward.label, facing.thing or facing.label)

    def can_charge(self, charger: Character, enemy: Character) -> bool:
        """C10."""
        return self.distance(charger, enemy) == CLOSE and self.can_approach(charger, self.place_of(enemy))

    def meet_charge(self, table: Table, charger: Character) -> None:
        """What can happen between a Charge's move and its attack."""

    def charge(self, table: Table, charger: Character) -> None:
        """C10, C50."""
        enemies = self.enemies(charger)
        targets = [enemy for enemy in enemies if self.can_charge(charger, enemy)]
        if table.live:
            for enemy in enemies:
                if enemy not in targets:
                    table.bar(enemy, "a Charge closes exactly one band")
        if len(enemies) == 0:
            return
        target = table.pick(charger, TARGET, targets or enemies)
        table.tell("C10", "{charger} charges {target}", charger, target)
        met: Character = self.approach(table, charger, target.as_place, 1).thing
        self.meet_charge(table, charger)
        weapons = self.melee_weapons(charger)
        is_free = self.can_act(charger) and not charger.has(terms.GRAPPLED)
        if is_free and self.distance(charger, met) == ADJACENT and met.is_standing() and len(weapons):
            weapon = table.choose(charger, questions.WEAPON, weapons, met)
            self.strike(table, Blow(charger, met, weapon, False), False)

    def run_in_fear(self, table: Table, fighter: Character, steps: int) -> None:
        """C46: Feared. It runs from the nearest enemy."""
        enemies = self.enemies_within(fighter, self.nearest_band(fighter))
        table.tell("C46", "{fighter} is gripped by fear", fighter)
        if len(enemies) and self.has_legs(fighter):
            terror = enemies[0]
            self.step_by(
                table, fighter, terror.as_place, min(VERY_FAR, self.distance(fighter, terror) + steps)
            )
