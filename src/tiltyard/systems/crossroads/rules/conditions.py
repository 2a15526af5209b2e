"""Each condition in one block: its edge on rolls, what it denies, and how it begins and ends (C46)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tiltyard.kit import LASTING, Effect, Fighter, Table
from tiltyard.systems.crossroads.rules.terms import ONE_MINOR, UNCONSCIOUS, count_of

if TYPE_CHECKING:
    from tiltyard.systems.crossroads.rules.fighter import Character, Source
    from tiltyard.systems.crossroads.rules.health import Health
    from tiltyard.systems.crossroads.rules.situation import Situation

# The rolls that a condition can help or hamper. The last two are its enemies'.
ALL_ROLLS: Final = 1 << 0
BY_SIGHT: Final = 1 << 1
BY_HEARING: Final = 1 << 2
ON_ITS_TURN: Final = 1 << 3
ITS_ACTIONS: Final = 1 << 4
MELEE: Final = 1 << 5
SHOTS: Final = 1 << 6
SPELLS: Final = 1 << 7
MANEUVERS: Final = 1 << 8
DODGES: Final = 1 << 9
PARRIES: Final = 1 << 10
BLOCKS: Final = 1 << 11
AVOIDING_MELEE: Final = 1 << 12
AVOIDING_AS_IT_LEAVES: Final = 1 << 13
ALL_AIMED_AT_IT: Final = 1 << 14
SHOTS_AT_IT: Final = 1 << 15

# What a condition can deny its bearer.
ACTING: Final = 1 << 0
REACTING: Final = 1 << 1
RESISTING: Final = 1 << 2
ARMS: Final = 1 << 3
LEGS: Final = 1 << 4
HASTE: Final = 1 << 5

# What a condition ends with at the latest: its bearer's fall, the fight, or neither.
FALL: Final = 0
FIGHT: Final = 1
NEITHER: Final = 2


class Condition:
    """It `helps` and `hampers` rolls by its amount, or by 1, and may lower all statistics by as much.

    It `costs` Actions of each turn, and lasts through so many `turns` of its bearer's unless told otherwise.
    """

    def __init__(
        self, name: str, *, helps: int = 0, hampers: int = 0, lowers: bool = False, denies: int = 0,
        costs: int = 0, turns: int = 1, ends_with: int = NEITHER,
    ) -> None:  # fmt: skip
        self.name = name
        self.helps = helps
        self.hampers = hampers
        self.lowers = lowers
        self.denies = denies
        self.costs = costs
        self.turns = turns
        self.ends_with = ends_with

    def edge(self, rules: Situation, bearer: Character, rolls: int, amount: int) -> int:
        return (amount if self.helps & rolls else 0) - (amount if self.hampers & rolls else 0)

    def loss(self, rules: Situation, bearer: Character, statistic: int, amount: int) -> int:
        return amount if self.lowers else 0

    def is_on(self, fighter: Character) -> bool:
        return fighter.has(self.name)

    def begin(self, rules: Health, table: Table, source: Source, bearer: Character, turns: int) -> None:
        rules.add_effect(bearer, self.name, turns or self.turns, source=source)
        table.tell("C46", "{target} is {condition}", bearer, self.name.replace("_", " "))
        if self.lowers:
            rules.check_statistics(table, source, bearer)
        if self.denies & (ACTING | ARMS):
            rules.let_go(table, bearer)

    def start_turn(self, rules: Health, table: Table, bearer: Character) -> None:
        """What it does as its bearer's turn starts."""

    def end(self, rules: Health, table: Table, bearer: Character) -> bool:
        """Undo what it keeps beside its effect. Returns whether it is over."""
        return True


class OfAnItem(Condition):
    """Damaged gives d1 with an item, and Broken makes it useless. The field of its name lists the items."""

    def is_on(self, fighter: Character) -> bool:
        return len(getattr(fighter, self.name)) > 0

    def begin(self, rules: Health, table: Table, source: Source, bearer: Character, turns: int) -> None:
        rules.damage_item(table, source, bearer, self.name == BROKEN)

    def end(self, rules: Health, table: Table, bearer: Character) -> bool:
        setattr(bearer, self.name, ())
        return True


class Feared(Condition):
    """It drops what it holds, and spends its turns running. With no expiry, it flees the fight."""

    def begin(self, rules: Health, table: Table, source: Source, bearer: Character, turns: int) -> None:
        super().begin(rules, table, source, bearer, turns)
        if bearer.held and not bearer.has(DISARMED):
            rules.afflict(table, source, bearer, DISARMED)


class Unconscious(Condition):
    """Out of Action. It wakes only with a free box and no statistic below -3. A construct is immune."""

    def is_on(self, fighter: Character) -> bool:
        return fighter.out == UNCONSCIOUS

    def begin(self, rules: Health, table: Table, source: Source, bearer: Character, turns: int) -> None:
        if bearer.construct:
            table.tell("C39", "{target} is a construct, and cannot be made unconscious", bearer)
            return
        rules.go_out(table, source, bearer, UNCONSCIOUS)
        if turns > 0:
            rules.add_effect(bearer, UNCONSCIOUS, turns)

    def end(self, rules: Health, table: Table, bearer: Character) -> bool:
        if self.is_on(bearer):
            if bearer.vigor() <= 0 or rules.is_drained(bearer):
                table.tell("C36", "{fighter} is too badly hurt to wake", bearer)
                return False
            bearer.out = ""
        return True


class Injured(Condition):
    """As C35 says. Ending it lifts every injury."""

    def is_on(self, fighter: Character) -> bool:
        return fighter.is_injured()

    def begin(self, rules: Health, table: Table, source: Source, bearer: Character, turns: int) -> None:
        rules.injure(table, source, bearer)

    def end(self, rules: Health, table: Table, bearer: Character) -> bool:
        bearer.leg_injuries = bearer.arm_injuries = 0
        return True


class Bleeding(Condition):
    """It takes 1 Minor, past armor, as each of its turns starts."""

    def start_turn(self, rules: Health, table: Table, bearer: Character) -> None:
        table.tell("C46", "{fighter} bleeds", bearer)
        rules.hurt(table, None, bearer, ONE_MINOR, False, True)


class Poisoned(Condition):
    """The poison's own disadvantage and lowered statistics, and its damage past armor as each turn starts."""

    def edge(self, rules: Situation, bearer: Character, rolls: int, amount: int) -> int:
        return -rules.last_poison(bearer).disadvantage if rolls & ALL_ROLLS else 0

    def loss(self, rules: Situation, bearer: Character, statistic: int, amount: int) -> int:
        return int(statistic in rules.last_poison(bearer).lowers)

    def start_turn(self, rules: Health, table: Table, bearer: Character) -> None:
        poison = rules.last_poison(bearer)
        if count_of(poison.damage) > 0 and not bearer.is_down():
            table.tell("C46", "The poison works on {fighter}", bearer)
            damage = rules.felt(bearer, poison.damage, "poison", poison.non_lethal)
            rules.hurt(table, None, bearer, damage, poison.non_lethal, True)

    def end(self, rules: Health, table: Table, bearer: Character) -> bool:
        bearer.poison = ""
        return True


_KNOWN: Final[dict[str, Condition]] = {}


def _define(condition: Condition) -> str:
    _KNOWN[condition.name] = condition
    return condition.name


BLIND: Final = _define(Condition("blind", hampers=BY_SIGHT))
BOUND: Final = _define(Condition("bound", denies=ARMS | LEGS))
BROKEN: Final = _define(OfAnItem("broken"))
DAMAGED: Final = _define(OfAnItem("damaged"))
DEAFENED: Final = _define(Condition("deafened", hampers=BY_HEARING))
# Its weapons are useless until it picks them up.
DISARMED: Final = _define(Condition("disarmed", turns=LASTING, ends_with=FIGHT))
DISORIENTED: Final = _define(Condition("disoriented", hampers=ITS_ACTIONS, costs=1))
EMPOWERED: Final = _define(Condition("empowered", helps=SPELLS))
FEARED: Final = _define(Feared("feared", denies=REACTING, ends_with=FIGHT))
# Its only action is to break free. The effect's source is the holder.
GRAPPLED: Final = _define(Condition("grappled", denies=LEGS, turns=LASTING, ends_with=FALL))
# Until it stands up.
PRONE: Final = _define(
    Condition("prone", hampers=MELEE | AVOIDING_MELEE | SHOTS_AT_IT, turns=LASTING, ends_with=FIGHT)
)
# Its spells are useless.
SILENCED: Final = _define(Condition("silenced"))
STUNNED: Final = _define(Condition("stunned", denies=ACTING, costs=2))
_define(Unconscious(UNCONSCIOUS))
INJURED: Final = _define(Injured("injured"))
FATIGUED: Final = _define(Condition("fatigued", lowers=True))
WEAKENED: Final = _define(Condition("weakened", lowers=True))
BLEEDING: Final = _define(Bleeding("bleeding", turns=LASTING))
POISONED: Final = _define(Poisoned("poisoned", lowers=True, turns=LASTING))

# The lesser forms of Bound and Stunned, and the circumstances that other rules speak of.
ARMS_BOUND: Final = _define(Condition("arms_bound", denies=ARMS))
LEGS_BOUND: Final = _define(Condition("legs_bound", denies=LEGS))
STAGGERED: Final = _define(Condition("staggered", costs=1))
SLOWED: Final = _define(Condition("slowed", denies=HASTE, ends_with=FIGHT))
# Until it is attacked, or its turn starts.
UNAWARE: Final = _define(Condition("unaware", denies=REACTING | RESISTING, turns=LASTING, ends_with=FIGHT))
OBSCURED: Final = _define(Condition("obscured", hampers=ALL_AIMED_AT_IT, turns=LASTING, ends_with=FIGHT))
# Whoever avoids or resists it has d1.
UNSEEN: Final = _define(Condition("unseen", turns=LASTING, ends_with=FIGHT))
CONDITIONS: Final = list(_KNOWN)

# What actions, maneuvers and the GM's word on position leave on a fighter (C12, C22, C23, C25).
ASSISTED: Final = _define(Condition("assisted", helps=ALL_ROLLS, ends_with=FALL))
# No rule gives this any more, but a saved fight may hold it.
WELL_PLACED: Final = _define(Condition("well_placed", helps=MELEE | SHOTS, ends_with=FALL))
PUSHED_OFF: Final = _define(Condition("pushed_off", helps=AVOIDING_AS_IT_LEAVES, ends_with=FALL))
UNSETTLED: Final = _define(Condition("unsettled", hampers=ON_ITS_TURN))
SCOPES: Final = {
    "attack": MELEE | SHOTS, "melee": MELEE, "ranged": SHOTS, "avoidance": DODGES | PARRIES | BLOCKS,
    "dodge": DODGES, "parry": PARRIES, "block": BLOCKS, "maneuver": MANEUVERS, "next": ALL_ROLLS,
}  # fmt: skip
for _scope, _rolls in SCOPES.items():
    _define(Condition("position_" + _scope, helps=_rolls, ends_with=FIGHT))
    _define(Condition("hindered_" + _scope, hampers=_rolls))
_define(Condition("hindered_cast", hampers=SPELLS))
NEXT_ROLL: Final = "position_next"


def named(name: str) -> Condition:
    """An effect that the game does not know is a condition that does nothing."""
    found = _KNOWN.get(name)
    return Condition(name) if found is None else found


def positions(fighter: Fighter, sign: int) -> list[str]:
    """The effects by which the GM has given it a better position (1) or a worse one (-1)."""
    given = [effect for effect in fighter.effects if effect.name.startswith("position_")]
    return [effect.name for effect in given if (effect.amount or 1) * sign > 0]


class Borne:
    """The conditions that some effects stand for, and all that they deny and cost."""

    def __init__(self, effects: tuple[Effect, ...]) -> None:
        self.effects: Final = effects
        self.conditions: Final = [named(effect.name) for effect in effects]
        self.denies = self.costs = 0
        self.lowers = False
        for condition in self.conditions:
            self.denies |= condition.denies
            self.costs += condition.costs
            self.lowers = self.lowers or condition.lowers


NOTHING_BORNE: Final = Borne(())


def _borne_by(fighter: Character) -> Borne:
    """Every roll asks, so they are looked up only when the effects have changed."""
    if fighter._borne.effects is not fighter.effects:
        fighter._borne = Borne(fighter.effects)
    return fighter._borne


def is_denied(fighter: Character, use: int) -> bool:
    return len(fighter.effects) > 0 and _borne_by(fighter).denies & use != 0


def edge_from_all(rules: Situation, bearer: Character, rolls: int) -> int:
    edge = 0
    for place, condition in enumerate(_borne_by(bearer).conditions):
        edge += condition.edge(rules, bearer, rolls, bearer.effects[place].amount or 1)
    return edge


def loss_from_all(rules: Situation, bearer: Character, statistic: int) -> int:
    borne, loss = _borne_by(bearer), 0
    if borne.lowers:
        for place, condition in enumerate(borne.conditions):
            loss += condition.loss(rules, bearer, statistic, bearer.effects[place].amount or 1)
    return loss


def actions_lost(fighter: Character) -> int:
    return _borne_by(fighter).costs if len(fighter.effects) else 0
