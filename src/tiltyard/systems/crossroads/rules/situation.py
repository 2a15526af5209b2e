"""The first layer: where a fighter stands, what it can use, and what all that adds to its rolls."""

from typing import Any, Final

from mypy_extensions import i64, mypyc_attr

from tiltyard.kit import ADJACENT, CLOSE, LASTING, NOBODY, VERY_FAR, Option, System, Table, is_open_to_attack
from tiltyard.systems.crossroads.rules import conditions, terms
from tiltyard.systems.crossroads.rules.conditions import ACTING, ARMS, GRAPPLED, LEGS, is_denied, named
from tiltyard.systems.crossroads.rules.fighter import Character
from tiltyard.systems.crossroads.rules.gear import UNARMED, Gear, Poison
from tiltyard.systems.crossroads.rules.questions import ARMOR, DODGE, PARRY, SHIELD

LOWEST_STATISTIC: Final = -3


def farthest(weapons: list[Gear]) -> int:
    band = ADJACENT
    for weapon in weapons:
        band = max(band, weapon.range)
    return band


@mypyc_attr(allow_interpreted_subclasses=True)
class Situation(System[Character]):
    def read(self, rulings: Any, setting: Any) -> None:
        self.bands: tuple[int, ...] = tuple(rulings.bands)
        self.weak_at: int = self.bands[0]
        self.hit_at: int = self.bands[1]
        self.strong_at: int = self.bands[2]
        self.by_margin: bool = rulings.opposed == "margin"
        self.critical_at: int = rulings.critical_at
        self.quick_disadvantage: int = rulings.quick_disadvantage
        self.counters: bool = rulings.counters
        self.npc_momentum: bool = rulings.npc_momentum
        self.injury_lowers: bool = rulings.injury == "statistic"
        self.morale: bool = rulings.morale
        self.listed_poisons: list[Poison] = [Poison(poison) for poison in setting.all_poisons()]
        self.known_poisons: dict[str, Poison] = {}
        self.sheets_read: i64 = 0

    def recast(self, fighter: Character, member: Any) -> None:
        super().recast(fighter, member)
        fighter.as_place.number = self.place_of(fighter)
        self.known_poisons = {}
        self.sheets_read += 1

    def poisons(self) -> dict[str, Poison]:
        """Those that are shipped, listed in the encounter, or on anyone's gear."""
        if not self.known_poisons:
            on_gear = [gear.poison for fighter in self.fighters for gear in fighter.gear if gear.poison]
            self.known_poisons = {poison.id: poison for poison in self.listed_poisons + on_gear}
        return self.known_poisons

    def last_poison(self, fighter: Character) -> Poison:
        return self.poisons().get(fighter.poison, self.listed_poisons[0])

    # Where it stands. A place is a landmark or a fighter, by number.

    def range_to(self, fighter: Character, place: int) -> int:
        return self.band(self.place_of(fighter), place)

    def nearest_band(self, fighter: Character) -> int:
        """The range to the nearest enemy that it knows of, or NOBODY."""
        nearest = NOBODY
        for other in self.rivals[fighter.team]:
            if is_open_to_attack(other):
                band = self.distance(fighter, other)
                if band == ADJACENT:
                    return band
                nearest = band if nearest == NOBODY else min(band, nearest)
        return nearest

    def enemies_within(self, fighter: Character, band: int) -> list[Character]:
        if band == VERY_FAR or not self.ranges:
            return self.enemies(fighter)
        rivals = self.rivals[fighter.team]
        return [
            other for other in rivals if is_open_to_attack(other) and self.distance(fighter, other) <= band
        ]

    def engagers(self, fighter: Character) -> list[Character]:
        """C51: the enemies who Engage a fighter: those adjacent, and those whose melee weapon reaches it."""
        return [foe for foe in self.enemies(fighter) if self.distance(fighter, foe) <= self.melee_reach(foe)]

    def bands_after(self, mover: Character, place: int, band: int, moved: int) -> list[int]:
        """C49: once the mover is at this band from a place, its range to each other is the longer of that
        band and the place's range to the other, but changes by no more than the bands moved."""
        bands: list[int] = []
        for other in range(self.place_count()):
            was = self.range_to(mover, other)
            bands.append(max(was - moved, min(was + moved, max(band, self.band(place, other)))))
        return bands

    def bands_between(self, mover: Character, one: int, other: int) -> list[int]:
        """C49, C50: the mover ends close to both, and each other range follows whichever brings it nearer."""
        moved = max(abs(self.range_to(mover, one) - CLOSE), abs(self.range_to(mover, other) - CLOSE))
        by_one = self.bands_after(mover, one, CLOSE, moved)
        by_other = self.bands_after(mover, other, CLOSE, moved)
        return [min(by_one[place], by_other[place]) for place in range(len(by_one))]

    def blocker(self, mover: Character, place: int) -> Character | None:
        """C25, C50: who is in the mover's way to a place: an enemy in front of it, unless the mover is
        already nearer, or an ally who was Repositioned."""
        for other in self.fighters:
            if other.guarding == place and self.can_act(other):
                bars = other.obstructs == NOBODY and other.team != mover.team
                if other.obstructs == mover.index or (
                    bars and self.distance(mover, other) <= self.range_to(mover, place)
                ):
                    return other
        return None

    def relocate(self, table: Table, mover: Character, bands: list[int]) -> None:
        """Whoever moves, or is moved, no longer blocks, is shielded or obstructed, holds or is held."""
        self.set_bands(self.place_of(mover), bands)
        for other in self.fighters:
            if other is mover or other.guarding == self.place_of(mover) or other.obstructs == mover.index:
                other.step_aside()
        self.let_go(table, mover)
        self.remove_effect(mover, GRAPPLED)

    def let_go(self, table: Table, holder: Character) -> None:
        for held in self.fighters:
            if any(effect.source == holder.index and effect.name == GRAPPLED for effect in held.effects):
                self.remove_effect(held, GRAPPLED)
                table.tell("C46", "{held} is no longer Grappled", held)

    # What it can use

    def can_act(self, fighter: Character) -> bool:
        return fighter.is_fighting() and not is_denied(fighter, ACTING)

    def can_resist(self, target: Character) -> bool:
        """C17: one who is unaware or cannot act makes no roll."""
        return target.is_fighting() and not is_denied(target, ACTING | conditions.RESISTING)

    def is_reacting(self, fighter: Character) -> bool:
        return self.turn != fighter.index and not self.out_of_turn

    def is_helpless(self, fighter: Character) -> bool:
        """C54: it cannot act, or can use no limb, with no expiry and no roll to escape."""
        denied = 0
        for effect in fighter.effects:
            if effect.turns == LASTING and effect.name != GRAPPLED:
                denied |= named(effect.name).denies
        return denied & ACTING != 0 or denied & (ARMS | LEGS) == ARMS | LEGS

    def why_unusable(self, fighter: Character, gear: Gear) -> str:
        """C46: gear needs free arms, a spell a voice and a weapon a grip. Empty if nothing is amiss."""
        if gear.id in fighter.broken:
            return "it is Broken"
        if fighter.has_used_up(gear):
            return "it is used up"
        if gear.is_spell and fighter.has(conditions.SILENCED):
            return "Silenced"
        if is_denied(fighter, ARMS):
            return "its arms are Bound"
        if gear.is_held and fighter.has(conditions.DISARMED):
            return "Disarmed"
        return "it needs reloading" if gear.id in fighter.unloaded else ""

    def usable(self, fighter: Character, gear: list[Gear]) -> list[Gear]:
        return [each for each in gear if not self.why_unusable(fighter, each)]

    def armory(self, fighter: Character) -> list[Gear]:
        """All that a fighter can attack with now: bare hands, if it has no weapon."""
        if not (fighter.effects or fighter.broken or fighter.unloaded or fighter.spent):
            return fighter.attacks
        ready = self.usable(fighter, fighter.attacks)
        if all(gear.is_spell or gear.is_item for gear in ready) and not is_denied(fighter, ARMS):
            ready.append(UNARMED)
        return ready

    def melee_weapons(self, fighter: Character, band: int = ADJACENT) -> list[Gear]:
        return [weapon for weapon in self.armory(fighter) if not weapon.is_ranged() and weapon.range >= band]

    def melee_reach(self, fighter: Character) -> int:
        return farthest(self.melee_weapons(fighter)) if fighter.has_reach else ADJACENT

    def attack_range(self, fighter: Character) -> int:
        return farthest(self.armory(fighter))

    def move_points(self, fighter: Character) -> int:
        return 0 if is_denied(fighter, LEGS) else 1

    def parrying_weapon(self, fighter: Character) -> Gear:
        """The soundest weapon in hand, or else UNARMED."""
        best = UNARMED
        if not fighter.has(conditions.DISARMED):
            for weapon in fighter.held:
                if not fighter.broken or weapon.id not in fighter.broken:
                    if self.wear(fighter, weapon) == 0:
                        return weapon
                    best = weapon
        return best

    def breakables(self, fighter: Character) -> list[Option]:
        """C25: a Sunder can hit what is in hand, armor with a free box, and items that are not used up."""
        things: list[Option] = [*fighter.held]
        if fighter.shield:
            things.append(SHIELD)
        if fighter.armor_marked != fighter.armor:
            things.append(ARMOR)
        for item in fighter.items:
            if not fighter.has_used_up(item):
                things.append(item)
        return [thing for thing in things if thing.id not in fighter.broken] if fighter.broken else things

    # What it adds to a roll. Edge is advantage less disadvantage.

    def injuries(self, fighter: Character, statistic: int) -> int:
        """C35: a leg's injuries bear on Agility, and an arm's on Dexterity."""
        if statistic == terms.AGILITY:
            return fighter.leg_injuries
        return fighter.arm_injuries if statistic == terms.DEXTERITY else 0

    def statistic(self, fighter: Character, statistic: int) -> int:
        """C35, C46: the sheet's value, less 1 for each injury to it and what conditions take."""
        value = fighter.statistics[statistic]
        if self.injury_lowers and fighter.is_injured():
            value -= self.injuries(fighter, statistic)
        return value - conditions.loss_from_all(self, fighter, statistic) if fighter.effects else value

    def is_drained(self, fighter: Character) -> bool:
        """C36: something has lowered a statistic to below -3."""
        for statistic, full in enumerate(fighter.statistics):
            if self.statistic(fighter, statistic) < min(full, LOWEST_STATISTIC):
                return True
        return False

    def _sway(self, bearer: Character, rolls: int) -> int:
        """The edge that a fighter's conditions give to these kinds of roll."""
        return conditions.edge_from_all(self, bearer, rolls) if bearer.effects else 0

    def edge(self, fighter: Character, statistic: int, by_sight: bool) -> int:
        """What bears on any roll: conditions, and injuries where the ruling makes them disadvantage."""
        rolls = conditions.ALL_ROLLS | (conditions.BY_SIGHT if by_sight else 0)
        edge = self._sway(fighter, rolls | conditions.ON_ITS_TURN if self.turn == fighter.index else rolls)
        return edge if self.injury_lowers else edge - self.injuries(fighter, statistic)

    def action_edge(self, fighter: Character, statistic: int, by_sight: bool) -> int:
        """C46: some conditions hamper what a fighter does, and not its defense."""
        return self.edge(fighter, statistic, by_sight) + self._sway(fighter, conditions.ITS_ACTIONS)

    def attack_edge(self, attacker: Character, target: Character, weapon: Gear, statistic: int) -> int:
        """C23, C24, C25, C46, C52: both sides' conditions, the stance, and d1 a band past its range."""
        edge = self.action_edge(attacker, statistic, True) + self.wear(attacker, weapon)
        own = conditions.SPELLS if weapon.is_spell else 0
        if not weapon.is_ranged():
            edge += self._sway(attacker, own | conditions.MELEE)
        else:
            edge += self._sway(attacker, own | conditions.SHOTS) + self._sway(target, conditions.SHOTS_AT_IT)
            edge -= max(0, self.distance(attacker, target) - weapon.range)
        stance = attacker.present_stance()
        return (
            edge + self._sway(target, conditions.ALL_AIMED_AT_IT) + (0 if stance is None else stance.attack)
        )

    def avoidance_edge(self, defender: Character, attacker: Character, weapon: Gear, kind: Option) -> int:
        """C18, C23, C24, C25, C46: d1 for each repeat, an unseen attacker and a Damaged weapon or shield,
        with the stance and conditions. What it cannot see, it must hear."""
        unseen = attacker.is_unseen()
        edge = self.edge(defender, kind.number, True) - self.repeats(defender, kind) - int(unseen)
        if kind is not DODGE and defender.damaged:
            edge += self.wear(defender, self.parrying_weapon(defender) if kind is PARRY else SHIELD)
        if defender.effects:
            rolls = conditions.SCOPES[kind.id] | (0 if weapon.is_ranged() else conditions.AVOIDING_MELEE)
            by_ear = unseen or defender.has(conditions.BLIND)
            edge += self._sway(defender, rolls | conditions.BY_HEARING if by_ear else rolls)
        stance = defender.present_stance()
        return edge if stance is None else edge + stance.avoidance

    def maneuver_edge(self, actor: Character, target: Character, statistic: int) -> int:
        """C23, C24, C25: the actor's conditions and position, and how obscured the target is."""
        edge = self.action_edge(actor, statistic, True) + self._sway(actor, conditions.MANEUVERS)
        return edge + self._sway(target, conditions.ALL_AIMED_AT_IT)

    def resistance_edge(self, target: Character, actor: Character, statistic: int) -> int:
        """C24, C25: resisting an unseen actor's maneuver is at d1."""
        return self.edge(target, statistic, True) - actor.is_unseen()

    def repeats(self, defender: Character, kind: Option) -> int:
        """C18: how often it has used this kind of Avoidance since its turn last started."""
        return defender.dodges if kind is DODGE else defender.parries if kind is PARRY else defender.blocks

    def wear(self, fighter: Character, item: Option) -> int:
        """C46: a Damaged item gives d1."""
        return -1 if fighter.damaged and item.id in fighter.damaged else 0
