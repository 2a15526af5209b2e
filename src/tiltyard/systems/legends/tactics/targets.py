"""Whom to go for, by its danger and the time that it takes to get there and fell it."""

from typing import Final, cast

from mypy_extensions import mypyc_attr

from tiltyard.kit import (
    NOWHERE,
    Fighter,
    Table,
    first_to_fell,
    goals_of,
    has_deadline,
    has_plain_choice,
    is_mark,
    singled_out,
    would_last,
)
from tiltyard.systems.legends.rules.creature import STRUGGLING, WELL, Creature
from tiltyard.systems.legends.tactics.trials import (
    AT_LEISURE,
    BY_BLOWS,
    IN_HASTE,
    Trials,
    Use,
)

NEAREST: Final = "nearest"
# So many of one team get in each other's way.
CROWD: Final = 6
# One who fights from no farther off than this is a brawler.
MELEE: Final = 2
# What is left of a deed's worth after a walk, which can be blocked, and at the end of a Rush.
AFTER_A_WALK: Final = 0.9
AFTER_A_RUSH: Final = 0.6
# The dying roll badly, and often drop out by themselves, unless they have been made stable.
DYING_THREAT: Final = 0.03
STABLE_THREAT: Final = 0.4
# A mark keeps back if its guards would last some times as long as it would: so many for each round that it
# would last, so many at most, and this share of that in the first round.
GUARD_FOR_A_ROUND: Final = 0.6
WELL_GUARDED: Final = 2.2
GUARD_AT_FIRST: Final = 0.4
# It takes a brawler so many times as long to fell one who keeps back.
A_CHASE: Final = 1.6
# A healer spends this share of its rounds on a friend who is being felled.
KEPT_UP: Final = 0.75
# Turning on a healer first wastes so many rounds, in steps and in blows that do more than fell it.
A_DETOUR: Final = 0.5


def _in_potions(owner: Creature) -> float:
    """The healing that is left in those of its Extra Actions that run out.

    A dose is taken only for a wound of its size, which the frail seldom survive."""
    hp = 0.0
    for extra in owner.extras:
        heal = extra.outcome.heal
        if heal is not None:
            dose = (heal.low + heal.high) / 2
            hp += max(0, owner.uses_left(extra)) * max(0.0, min(dose, owner.max_hp - dose))
    return hp


def _rounds_to_fell(enemy: Creature, pace: float) -> float:
    return enemy.hp / max(0.01, pace)


def _is_counted_on(fighter: Creature) -> bool:
    """Whether it fights on, or is still to come."""
    return fighter.is_standing() and (fighter.present or fighter.arrives > 0)


def strength(team: list[Creature]) -> int:
    return sum(each.hp + 1 for each in team if _is_counted_on(each))


@mypyc_attr(allow_interpreted_subclasses=True)
class Targets(Trials):
    def danger(self, enemy: Fighter, fighter: Fighter) -> float:
        foe = cast(Creature, enemy)
        outlook = 0 if len(foe.spells) == 0 else IN_HASTE if has_deadline(self.rules, fighter) else AT_LEISURE
        danger = self.threat.expect(foe, fighter, outlook)
        if foe.fed > 0:
            # The rounds that it has fed to a spell would be lost with it.
            danger *= 1 + foe.fed
        return danger if foe.stage == WELL else danger * (STABLE_THREAT if foe.stable else DYING_THREAT)

    def target(self, table: Table, fighter: Fighter, candidates: list[Fighter]) -> Fighter:
        """By default, the one whose fall removes most danger for the attacks that it takes."""
        me = cast(Creature, fighter)
        if me.tactics != NEAREST or self.has_little_choice(me, cast(list[Creature], candidates)):
            return super().target(table, fighter, candidates)
        steps = self.stride(me)
        enemies = self.within_a_turn(me, cast(list[Creature], singled_out(me, candidates)), steps)
        has_mark = len(goals_of(self.rules)) > 0 and any(is_mark(self.rules, each) for each in enemies)
        healer = self.healer_to_fell_first(me, enemies) if has_mark else None
        if healer is not None:
            return healer
        turns: list[float] = []
        for enemy in enemies:
            attacks = self.time_to_fell(me, enemy)
            if has_mark:
                turns.append(attacks + self.gap(me, enemy) / max(1, steps, me.speed))
                continue
            nearness = 1.0 if self.rules.map is None else self.nearness(me, enemy, steps)
            # The way there counts twice: it also leaves friends to those who are passed by.
            turns.append(attacks / (nearness * nearness))
        return first_to_fell(self, me, cast(list[Fighter], enemies), turns)

    def healer_to_fell_first(self, fighter: Creature, enemies: list[Creature]) -> Creature | None:
        """One whose healing would hold up the mark's fall for longer than its own fall takes."""
        mark = next(each for each in enemies if is_mark(self.rules, each))
        for healer in enemies if mark.stage == WELL else []:
            if len(healer.spells) == 0 or healer.stage != WELL or is_mark(self.rules, healer):
                continue
            healing = KEPT_UP * self.healing_of(healer, mark)
            if healing > 0:
                on_mark, on_healer = [self.pace_of(fighter.team, it, BY_BLOWS) for it in (mark, healer)]
                delay = _rounds_to_fell(mark, on_mark - healing) - _rounds_to_fell(mark, on_mark)
                if A_DETOUR + _rounds_to_fell(healer, on_healer - healing / 2) < delay:
                    return healer
        return None

    def healing_of(self, healer: Creature, friend: Creature) -> float:
        """What its best spell restores to the friend in a round."""
        most = 0.0
        for spell in healer.spells:
            if not (spell.on_enemy or spell.on_self) and spell.outcome.heal is not None:
                most = max(most, -self.harm.expect(healer, friend, Use(healer, spell, 1)) / spell.rounds)
        return most

    def pace_of(self, team: int, enemy: Creature, outlook: int = 0) -> float:
        """The harm that those of a team who fight on do to the enemy in a round."""
        pace = 0.0
        for each in self.rules.members[team]:
            pace += self.threat.expect(each, enemy, outlook) if each.is_fighting() else 0.0
        return pace

    def time_to_fell(self, fighter: Creature, enemy: Creature) -> float:
        """In attacks. It will drink its potions, and a mark may run."""
        hp = enemy.hp + _in_potions(enemy) if enemy.stage == WELL else 0.0
        attacks = 1 + hp / (self.threat.expect(fighter, enemy, BY_BLOWS) + 0.01)
        is_a_chase = is_mark(self.rules, enemy) and self.rules.map is not None and fighter.standoff <= MELEE
        return A_CHASE * attacks if is_a_chase and self.is_guarded(enemy) else attacks

    def is_guarded(self, mark: Creature) -> bool:
        """Whether its guards would outlast it. The longer it would last itself, the more they must."""
        rules = self.rules
        enemies, guards = rules.enemies(mark), 0.0
        for each in rules.members[mark.team]:
            if _is_counted_on(each) and not is_mark(rules, each):
                guards += would_last(rules, each, enemies)
        lasts = would_last(rules, mark, enemies)
        times = min(WELL_GUARDED, GUARD_FOR_A_ROUND * lasts)
        return guards > lasts * times * (GUARD_AT_FIRST if rules.round <= 1 else 1.0)

    def has_little_choice(self, fighter: Creature, enemies: list[Creature]) -> bool:
        """Whether these differ in little but their wounds, and there is no objective."""
        first = enemies[0]
        if has_plain_choice(self, fighter) and not first.dies_in_stages:
            return True
        return len(goals_of(self.rules)) == 0 and all(
            each.stage != STRUGGLING and self.is_like(each, first, fighter) for each in enemies
        )

    def is_like(self, enemy: Creature, other: Creature, fighter: Creature) -> bool:
        if enemy.max_hp != other.max_hp or enemy.armor != other.armor or enemy.standoff != other.standoff:
            return False
        return enemy is other or self.threat.expect(enemy, fighter) == self.threat.expect(other, fighter)

    def within_a_turn(self, fighter: Creature, enemies: list[Creature], steps: int) -> list[Creature]:
        """Any mark, and those no more than a move farther off than the nearest: in a crowd, a step."""
        if self.rules.map is None:
            return enemies
        apart = [self.rules.distance(fighter, each) for each in enemies]
        limit = max(fighter.standoff, min(apart)) + (
            max(steps, fighter.speed) if len(enemies) <= CROWD else 1
        )
        return [
            enemies[n] for n in range(len(enemies)) if apart[n] <= limit or is_mark(self.rules, enemies[n])
        ]

    def nearness(self, fighter: Creature, enemy: Creature, steps: int) -> float:
        """What is left of an attack's worth for the way there."""
        gap = self.gap(fighter, enemy)
        if gap == 0:
            return 1.0
        if gap <= steps:
            return AFTER_A_WALK - gap / 1000
        return AFTER_A_RUSH * min(1.0, (2 * steps + 1) / (gap + 1)) / (1 + gap / 50)

    def gap(self, fighter: Creature, enemy: Creature) -> int:
        """The movement points that it takes to get the enemy in range."""
        hexes = self.rules.map
        if hexes is None or self.rules.in_range(fighter, enemy, fighter.standoff):
            return 0
        way = hexes.distance(fighter.at, enemy.at)
        if fighter.standoff <= MELEE and not hexes.is_open and len(fighter.paces) > 0:
            # A jump may go where no walk does.
            way = min(3 * way, hexes.travel(fighter.at, enemy.at, fighter.paces[0].gait))
        return max(1, way - fighter.standoff)

    def steps_left(self, fighter: Creature) -> int:
        return 0 if self.rules.map is None or fighter.at == NOWHERE else self.rules.most_points(fighter)

    def rush_length(self, fighter: Creature) -> int:
        """With the jump at its end."""
        return 2 * self.rules.move_points(fighter) + self.rules.jump_length(fighter)

    def strike_range(self, fighter: Creature) -> int:
        """How far off it can attack in one turn. Only a brawler gains by a Rush."""
        is_brawler = fighter.standoff <= MELEE
        return fighter.standoff + (
            self.rush_length(fighter) if is_brawler else self.rules.move_points(fighter)
        )

    def stride(self, fighter: Creature) -> int:
        """The steps after which it attacks in full. A Rush costs nothing with a single plain weapon."""
        steps = self.steps_left(fighter)
        if steps == 0 or not fighter.may_act or len(fighter.weapons) != 1 or len(fighter.spells) > 0:
            return steps
        weapon = fighter.weapons[0]
        return steps + self.rules.move_points(fighter) if weapon.melee and not weapon.precise else steps

    def preferred(self, table: Table, fighter: Creature, enemies: list[Creature]) -> Creature | None:
        if len(enemies) <= 1:
            return enemies[0] if len(enemies) == 1 else None
        return cast(Creature, self.target(table, fighter, cast(list[Fighter], enemies)))
