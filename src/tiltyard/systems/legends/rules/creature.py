"""A creature: its sheet as the rules use it, and its state."""

from dataclasses import dataclass
from typing import Any, Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import Effect, Gait, HitPointFighter, Option, carried, each_fight, each_turn
from tiltyard.systems.legends.rules.content import NO_LIMIT, Arms, ExtraAction, Means, Power, Spell, Weapon

# The stages of dying.
WELL: Final = 0
STRUGGLING: Final = 1
SPEECH_ONLY: Final = 2
UNCONSCIOUS: Final = 3
DEAD: Final = 4

STRENUOUS: Final = 2
ON_FOOT: Final = Gait(water=STRENUOUS, cliff=STRENUOUS)
FLYING: Final = Gait(water=1, cliff=1, gap=1, roof=0)


class Pace(Option):
    """One of a creature's speeds, and where it leads."""

    def __init__(self, id: str, speed: int, gait: Gait) -> None:
        super().__init__(id)
        self.speed = speed
        self.gait = gait


def _paces(walk: int, fly: int, swim: int, climb: int) -> list[Pace]:
    """L9, L10: its speeds, fastest first. Water and cliffs cost 2 a hex without the speed for them. A move
    may mix in any other ground speed that is no slower."""
    paces = [Pace("fly", fly, FLYING)] if fly else []
    for name, speed in (("walk", walk), ("swim", swim), ("climb", climb)):
        if speed:
            ground = 1 if walk >= speed else 0
            water = 1 if swim >= speed else STRENUOUS * ground
            cliff = 1 if climb >= speed else STRENUOUS * ground
            paces.append(Pace(name, speed, Gait(ground, water, cliff, 0, ground)))
    return sorted(paces, key=lambda pace: -pace.speed)


def _one_of_each(weapons: list[Weapon]) -> list[Weapon]:
    """Weapons that share a name get ids of their own."""
    ids: set[str] = set()
    for weapon in weapons:
        while weapon.id in ids:
            weapon.id = f"{weapon.id}_{weapon.number + 1}"
        ids.add(weapon.id)
    return weapons


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(init=False, repr=False, eq=False)
class Creature(HitPointFighter):
    stage: int = carried(WELL)
    stable: bool = carried(False)
    used: tuple[str, ...] = carried(())  # an id for each use of a limited Extra Action
    casting: str = each_fight("")
    fed: int = each_fight(0)  # the rounds of that casting so far
    may_act: bool = each_turn(False)
    may_extra: bool = each_turn(False)
    may_move: bool = each_turn(False)
    rushing: bool = each_turn(False)
    spent: int = each_turn(0)  # movement points
    just_moved: bool = each_turn(False)  # the last thing that it did was a move

    def read(self, sheet: Any) -> None:
        super().read(sheet)
        self.armor: int = sheet.armor
        self.initiative_modifier: int = sheet.fortitude + sheet.ingenuity
        self.trained: dict[str, int] = {
            "fortitude": sheet.fortitude + sheet.training.fortitude,
            "ingenuity": sheet.ingenuity + sheet.training.ingenuity,
        }
        self.dies_in_stages: bool = sheet.player
        self.speed: int = sheet.speed
        self.flies: bool = sheet.fly > 0
        self.paces: list[Pace] = _paces(sheet.speed, sheet.fly, sheet.swim, sheet.climb)
        self.plain_paces: list[Pace] = _paces(sheet.speed, 0, 0, 0)
        self.read_weapons(sheet)
        self.spells: list[Spell] = [Spell(spell, number) for number, spell in enumerate(sheet.spells)]
        self.extras: list[ExtraAction] = [
            ExtraAction(extra, len(self.spells) + number) for number, extra in enumerate(sheet.extra_actions)
        ]
        self.powers: list[Power] = [*self.spells, *self.extras]
        self.favorite: Means | None = self.hardest_hitting()
        self.standoff: int = 1 if self.favorite is None else self.favorite.range

    def read_weapons(self, sheet: Any) -> None:
        self.weapons: list[Weapon] = _one_of_each(
            [Weapon(weapon, number) for number, weapon in enumerate(sheet.weapons)]
        )
        equipped = [weapon for weapon in self.weapons if weapon.equipped and not weapon.natural]
        natural = [weapon for weapon in self.weapons if weapon.equipped and weapon.natural]
        self.arms: list[Arms] = [
            Arms(name, weapons) for name, weapons in (("equipped", equipped), ("natural", natural)) if weapons
        ]
        self.melee_weapons: list[Weapon] = [weapon for weapon in equipped + natural if weapon.melee]
        self.has_shaped_weapon: bool = any(weapon.has_shape for weapon in equipped + natural)
        self.longest_range: int = max([arms.range for arms in self.arms], default=0)
        self.melee_range: int = max([weapon.range for weapon in self.melee_weapons], default=0)

    def hardest_hitting(self) -> Means | None:
        """The weapon or spell whose range the tactics keep to. A spell's dice count half as much again."""
        best: Means | None = None
        most = 0
        for weapon in self.weapons:
            if weapon.equipped and (best is None or weapon.damage.low + weapon.damage.high > most):
                best, most = weapon, weapon.damage.low + weapon.damage.high
        for spell in self.spells:
            damage = spell.outcome.damage
            size = 0 if damage is None else 3 * (damage.low + damage.high) // (2 * spell.rounds) + 1
            if spell.on_enemy and (best is None or size > most):
                best, most = spell, size
        return best

    def allow(self, fresh: bool) -> None:
        """Give a whole turn's allowance, or none."""
        self.may_act = self.may_extra = self.may_move = fresh
        self.rushing = self.just_moved = False
        self.spent = 0

    def is_standing(self) -> bool:
        """L41: it keeps its team in the fight until stage 2 of dying."""
        return self.stage < SPEECH_ONLY

    def is_dead(self) -> bool:
        return self.stage == DEAD

    def endurance_left(self) -> int:
        """Its hit points, and 1 for each stage of dying that it can still sink by."""
        return self.hp + (DEAD - max(self.stage, STRUGGLING) if self.dies_in_stages else 0)

    def is_slipping(self) -> bool:
        """Dying, and not stable."""
        return WELL < self.stage < DEAD and not self.stable

    def takes_turns(self) -> bool:
        return self.stage < SPEECH_ONLY or (self.stage < DEAD and (not self.stable or len(self.effects) > 0))

    def carries(self, effect: Effect) -> bool:
        return effect.name != "out_of_reach"

    def uses_left(self, extra: ExtraAction) -> int:
        return NO_LIMIT if extra.uses == NO_LIMIT else max(0, extra.uses - self.used.count(extra.id))

    def spell_in_hand(self) -> Spell | None:
        """The spell that it is part of the way through."""
        if self.fed > 0:
            for spell in self.spells:
                if spell.id == self.casting:
                    return spell
        return None

    def must_stand_still(self) -> bool:
        spell = self.spell_in_hand()
        return spell is not None and spell.stand_still
