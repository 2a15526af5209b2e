"""What conditions and circumstances do to a fighter's statistics, rolls and gear (C23, C24, C35, C46)."""

from typing import Any, Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import ADJACENT, LASTING, Fighter, Option, System
from tiltyard.systems.crossroads.rules import terms
from tiltyard.systems.crossroads.rules.fighter import Character
from tiltyard.systems.crossroads.rules.gear import UNARMED, Gear, Poison
from tiltyard.systems.crossroads.rules.questions import AVOID, DODGE, PARRY, SHIELD
from tiltyard.systems.crossroads.rules.terms import AGILITY, DEXTERITY

LOWEST_STATISTIC: Final = -3
_POSITIONS: Final = {kind.id: "position_" + kind.id for kind in AVOID.options}
_HINDRANCES: Final = {kind.id: "hindered_" + kind.id for kind in AVOID.options}


def _amount(fighter: Fighter, name: str) -> int:
    """How much of an effect a fighter has. One that was given no amount counts once."""
    for effect in fighter.effects:
        if effect.name == name:
            return effect.amount or 1
    return 0


@mypyc_attr(allow_interpreted_subclasses=True)
class ConditionRules(System[Character]):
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

    def recast(self, fighter: Character, member: Any) -> None:
        super().recast(fighter, member)
        self.known_poisons = {}

    def poisons(self) -> dict[str, Poison]:
        """Those that are shipped, listed in the encounter, or on anyone's gear."""
        if len(self.known_poisons) == 0:
            self.known_poisons = {poison.id: poison for poison in self.listed_poisons}
            for fighter in self.fighters:
                for gear in fighter.gear:
                    if gear.poison is not None:
                        self.known_poisons[gear.poison.id] = gear.poison
        return self.known_poisons

    def poison_in(self, fighter: Character) -> Poison | None:
        return self.last_poison(fighter) if fighter.has(terms.POISONED) else None

    def last_poison(self, fighter: Character) -> Poison:
        return self.poisons().get(fighter.poison, self.listed_poisons[0])

    # Statistics

    def injuries(self, fighter: Character, statistic: int) -> int:
        """C35."""
        if statistic == AGILITY:
            return fighter.leg_injuries
        return fighter.arm_injuries if statistic == DEXTERITY else 0

    def statistic(self, fighter: Character, statistic: int) -> int:
        """C35, C46: Injured, Fatigued, Weakened, Poisoned."""
        value = fighter.statistics[statistic]
        if self.injury_lowers and (fighter.leg_injuries or fighter.arm_injuries):
            value -= self.injuries(fighter, statistic)
        for effect in fighter.effects:
            name = effect.name
            if name == terms.FATIGUED or name == terms.WEAKENED:
                value -= effect.amount or 1
            elif name == terms.POISONED and statistic in self.last_poison(fighter).lowers:
                value -= 1
        return value

    def is_drained(self, fighter: Character) -> bool:
        """C36: something has lowered a statistic too far."""
        for statistic in range(len(fighter.statistics)):
            value = self.statistic(fighter, statistic)
            if value < LOWEST_STATISTIC and value < fighter.statistics[statistic]:
                return True
        return False

    # Edge is advantage less disadvantage.

    def edge(self, fighter: Character, statistic: int, by_sight: bool) -> int:
        """What bears on any roll: C12, C23, C35, and C46's Blind and Poisoned."""
        edge = 0 if self.injury_lowers else -self.injuries(fighter, statistic)
        for effect in fighter.effects:
            name = effect.name
            if name == terms.ASSISTED or name == terms.NEXT_ROLL:
                edge += effect.amount or 1
            elif (name == terms.BLIND and by_sight) or (
                name == terms.UNSETTLED and self.turn == fighter.index
            ):
                edge -= effect.amount or 1
            elif name == terms.POISONED:
                edge -= self.last_poison(fighter).disadvantage
        return edge

    def action_edge(self, fighter: Character, statistic: int, by_sight: bool) -> int:
        """C46: Disoriented hampers what a fighter does, and not its defense."""
        edge = self.edge(fighter, statistic, by_sight)
        return edge - _amount(fighter, terms.DISORIENTED) if len(fighter.effects) else edge

    def attack_edge(self, attacker: Character, target: Character, weapon: Gear, statistic: int) -> int:
        """C23, C24, C25, C52, and C46's Damaged, Empowered and Prone."""
        ranged = weapon.range != ADJACENT
        edge = self.action_edge(attacker, statistic, True) + self.wear(attacker, weapon)
        if ranged:
            edge -= max(0, self.distance(attacker, target) - weapon.range)
        if len(attacker.effects):
            edge += _amount(attacker, "position_attack") + _amount(attacker, terms.WELL_PLACED)
            edge += _amount(attacker, "position_ranged" if ranged else "position_melee")
            edge -= _amount(attacker, "hindered_attack")
            if weapon.is_spell:
                edge += _amount(attacker, terms.EMPOWERED) - _amount(attacker, "hindered_cast")
            if not ranged:
                edge -= _amount(attacker, terms.PRONE)
        if len(target.effects):
            edge -= _amount(target, terms.OBSCURED)
            if ranged:
                edge -= _amount(target, terms.PRONE)
        stance = attacker.present_stance()
        return edge if stance is None else edge + stance.attack

    def avoidance_edge(self, defender: Character, attacker: Character, weapon: Gear, kind: Option) -> int:
        """C18, C23, C24, C25, and C46's Damaged, Deafened and Prone."""
        edge = self.edge(defender, kind.number, True) - self.repeats(defender, kind)
        unseen = attacker.is_unseen()
        if unseen:
            edge -= 1
        if kind is not DODGE and len(defender.damaged):
            edge += self.wear(defender, self.parrying_weapon(defender) if kind is PARRY else SHIELD)
        if len(defender.effects):
            edge += _amount(defender, "position_avoidance") + _amount(defender, _POSITIONS[kind.id])
            edge -= _amount(defender, _HINDRANCES[kind.id])
            if unseen or defender.has(terms.BLIND):
                edge -= _amount(defender, terms.DEAFENED)
            if weapon.range == ADJACENT:
                edge -= _amount(defender, terms.PRONE)
        stance = defender.present_stance()
        return edge if stance is None else edge + stance.avoidance

    def maneuver_edge(self, actor: Character, target: Character, statistic: int) -> int:
        """C23, C24, C25."""
        edge = self.action_edge(actor, statistic, True) - _amount(target, terms.OBSCURED)
        return edge + _amount(actor, "position_maneuver") - _amount(actor, "hindered_maneuver")

    def resistance_edge(self, target: Character, actor: Character, statistic: int) -> int:
        """C24, C25."""
        return self.edge(target, statistic, True) - int(actor.is_unseen())

    def repeats(self, defender: Character, kind: Option) -> int:
        """C18."""
        return defender.dodges if kind is DODGE else defender.parries if kind is PARRY else defender.blocks

    def wear(self, fighter: Character, item: Option) -> int:
        """C46: Damaged."""
        return -1 if len(fighter.damaged) and item.id in fighter.damaged else 0

    # What a fighter can do at all

    def can_act(self, fighter: Character) -> bool:
        return fighter.is_fighting() and not fighter.has(terms.STUNNED)

    def has_arms(self, fighter: Character) -> bool:
        return len(fighter.effects) == 0 or not (fighter.has(terms.BOUND) or fighter.has(terms.ARMS_BOUND))

    def has_legs(self, fighter: Character) -> bool:
        if len(fighter.effects) == 0:
            return True
        return not (fighter.has(terms.BOUND) or fighter.has(terms.LEGS_BOUND) or fighter.has(terms.GRAPPLED))

    def is_helpless(self, fighter: Character) -> bool:
        """C54: it cannot act, and nothing will change that by itself."""
        halves_bound = 0
        for effect in fighter.effects:
            if effect.turns == LASTING:
                name = effect.name
                if name == terms.BOUND or name == terms.STUNNED:
                    return True
                halves_bound += int(name == terms.ARMS_BOUND or name == terms.LEGS_BOUND)
        return halves_bound == 2

    def why_unusable(self, fighter: Character, gear: Gear) -> str:
        """C46: Bound, Broken, Disarmed, Silenced."""
        if gear.id in fighter.broken:
            return "it is Broken"
        if fighter.has_used_up(gear):
            return "it is used up"
        if gear.is_spell and fighter.has(terms.SILENCED):
            return "Silenced"
        if not self.has_arms(fighter):
            return "its arms are Bound"
        if gear.is_held and fighter.has(terms.DISARMED):
            return "Disarmed"
        return "it needs reloading" if gear.id in fighter.unloaded else ""

    def usable(self, fighter: Character, gear: list[Gear]) -> list[Gear]:
        return [each for each in gear if len(self.why_unusable(fighter, each)) == 0]

    def armory(self, fighter: Character) -> list[Gear]:
        """All that a fighter can attack with now: bare hands, if it has no weapon."""
        if not (len(fighter.effects) or len(fighter.broken) or len(fighter.unloaded) or fighter.runs_out):
            return fighter.attacks
        ready = self.usable(fighter, fighter.attacks)
        for gear in ready:
            if not (gear.is_spell or gear.is_item):
                return ready
        if self.has_arms(fighter):
            ready.append(UNARMED)
        return ready

    def parrying_weapon(self, fighter: Character) -> Gear:
        """The soundest weapon in hand, or else UNARMED."""
        best = UNARMED
        if not fighter.has(terms.DISARMED):
            for weapon in fighter.held:
                if len(fighter.broken) == 0 or weapon.id not in fighter.broken:
                    if self.wear(fighter, weapon) == 0:
                        return weapon
                    best = weapon
        return best

    def has_shield(self, fighter: Character) -> bool:
        return fighter.shield and (len(fighter.broken) == 0 or SHIELD.id not in fighter.broken)

    def breakables(self, fighter: Character) -> list[Option]:
        """C25: what is in hand, and then the items that are not used up."""
        things: list[Option] = [*fighter.held, *([SHIELD] if fighter.shield else [])]
        for item in fighter.items:
            if not fighter.has_used_up(item):
                things.append(item)
        return [thing for thing in things if thing.id not in fighter.broken]
