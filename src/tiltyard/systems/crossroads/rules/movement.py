"""The seventh layer: moving from band to band, and the parting blows that it draws."""

from mypy_extensions import mypyc_attr

from tiltyard import kit
from tiltyard.kit import ADJACENT, CLOSE, FAR, VERY_FAR, Option, Table, knows
from tiltyard.systems.crossroads.rules import conditions, questions, terms, words
from tiltyard.systems.crossroads.rules.attacks import Attacks, Opening
from tiltyard.systems.crossroads.rules.conditions import ARMS, GRAPPLED, LEGS, is_denied
from tiltyard.systems.crossroads.rules.fighter import Character
from tiltyard.systems.crossroads.rules.gear import UNARMED


@mypyc_attr(allow_interpreted_subclasses=True)
class Movement(Attacks):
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

    def run_in_fear(self, table: Table, fighter: Character, steps: int) -> None:
        """C46: the Feared run from the nearest enemy, a band for each Action."""
        enemies = self.enemies_within(fighter, self.nearest_band(fighter))
        table.tell("C46", "{fighter} is gripped by fear", fighter)
        if enemies and not is_denied(fighter, LEGS):
            band = min(VERY_FAR, self.distance(fighter, enemies[0]) + steps)
            self.step_by(table, fighter, enemies[0].as_place, band)

    def reaction_budget(self, fighter: Character, paid: int) -> int:
        """C13: Reactions may owe two Actions, beside those paid for. Who loses Actions Reacts with one."""
        if self.turn == fighter.index or not self.can_act(fighter) or is_denied(fighter, conditions.REACTING):
            return 0
        most = 1 if conditions.actions_lost(fighter) else terms.TURN_ACTIONS
        return min(most, terms.TURN_ACTIONS - fighter.owed + paid)
