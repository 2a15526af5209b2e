"""How a sensible person plays: aim when it pays, weigh a spell against its backlash, heal the dying."""

from typing import Any, Final, cast

from mypy_extensions import mypyc_attr

from tiltyard.kit import ACTION, ATTACK, END, MOVE, Ask, Fighter, Option, Table, is_open_to_attack
from tiltyard.systems.legends.rules.content import Arms, ExtraAction, Means, Power, Spell, Weapon
from tiltyard.systems.legends.rules.creature import Creature, Pace
from tiltyard.systems.legends.rules.questions import (
    AIM,
    ARMS,
    CAST,
    CRITICAL_ACCURACY,
    EXTRA,
    EXTRA_ACTION,
    GAIT,
    HOLD,
    MORE_DAMAGE,
    NEXT_WEAPON,
    PRECISION,
    SPELL,
    STATUS,
    USE,
    WEAPON,
)
from tiltyard.systems.legends.tactics.appraisal import Blow
from tiltyard.systems.legends.tactics.footwork import Footwork

# What is left of a spell's worth when a single hit would break it and an enemy is at hand.
LIKELY_BROKEN: Final = 0.4
# Less than this is not worth an Extra Action's use.
TRIFLE: Final = 0.05


def _owns_all(creature: Creature, things: list[object]) -> bool:
    """False when the GM has changed its sheet in mid-action, so that they can no longer be tried out."""
    own: list[object] = [*creature.weapons, *creature.arms, *creature.powers]
    return all(thing in own for thing in things if isinstance(thing, (Means, Arms)))


class Plan:
    """The best use found so far of some spells or Extra Actions."""

    def __init__(self, power: Power, target: Creature) -> None:
        self.power = power
        self.target = target
        self.worth = -1e9


@mypyc_attr(allow_interpreted_subclasses=True)
class LegendsTactics(Footwork):
    def choose(self, ask: Ask, fighter: Any, options: list[Option]) -> Option:
        question = ask.question
        creature: Creature = fighter
        if question is ACTION:
            return self.action(ask.table, creature, options)
        if ask.table.live and not _owns_all(creature, [ask.about, *options]):
            return options[0]
        if question is AIM:
            return self.aimed.favorite(creature, ask.other, Blow(creature, ask.other, ask.about), options)
        if question.key == NEXT_WEAPON.key:
            return USE if self.net_hits(creature, ask.other, ask.about) > 0 else HOLD
        if question is PRECISION:
            return self.precision(creature, ask.other, ask.about, AIM.options[ask.amount])
        if question is CRITICAL_ACCURACY:
            blow = Blow(creature, ask.other, ask.about, AIM.options[ask.amount])
            return self.critical.favorite(creature, ask.other, blow, options)
        if question is SPELL or question is EXTRA_ACTION:
            spell = creature.spell_in_hand()
            if spell is not None and spell in options:
                return spell
            return self.plan(creature, cast(list[Power], options)).power
        if question is GAIT:
            return self.best_pace(ask.table, creature, cast(list[Pace], options))
        if question is ARMS or question is WEAPON:
            return self.best_weapons(creature, ask.other, options)
        return super().choose(ask, fighter, options)

    def action(self, table: Table, fighter: Creature, options: list[Option]) -> Option:
        may_walk = self.rules.map is not None and not fighter.just_moved and MOVE in options
        if len(fighter.powers) > 0:
            if may_walk and self.patient(fighter) is not None:
                return MOVE
            if EXTRA in options and self.plan(fighter, cast(list[Power], fighter.extras)).worth > TRIFLE:
                return EXTRA
            if CAST in options and self.casting_pays(table, fighter):
                return CAST
        if options[0] is ATTACK:
            # A brawler who also throws something closes in first, so as to use both.
            has_more_up_close = fighter.standoff < fighter.longest_range and not fighter.rushing
            if may_walk and has_more_up_close and not self.rules.any_in_reach(fighter, fighter.standoff):
                return MOVE
            return ATTACK
        if fighter.may_act or fighter.rushing:
            if self.rules.is_stunned(fighter):
                return END
            return self.advance(table, fighter, options)
        return self.withdraw(fighter, options)

    def precision(self, attacker: Creature, target: Creature, weapon: Weapon, aim: Option) -> Option:
        status = weapon.effects[aim.id]
        earlier = target.effect(status)
        if earlier is not None and earlier.turns != 0:
            return MORE_DAMAGE
        if 2 * (target.hp - weapon.extra) <= weapon.damage.low + weapon.damage.high and weapon.extra > 0:
            return MORE_DAMAGE
        return STATUS if -self.status_worth(target, attacker, status, 0) > weapon.extra else MORE_DAMAGE

    def best_weapons(self, attacker: Creature, target: Creature, options: list[Option]) -> Option:
        best = options[0]
        most = -1.0
        for option in options:
            worth = 0.0
            for weapon in option.weapons if isinstance(option, Arms) else [cast(Weapon, option)]:
                if self.rules.reaches(attacker, target, weapon.range):
                    hits = self.net_hits(attacker, target, weapon)
                    worth += hits * self.weapon_worth(attacker, target, weapon)
            if worth > most:
                best, most = option, worth
        return best

    def net_hits(self, attacker: Creature, target: Creature, means: Means) -> int:
        """The enemies that a shape would take in, less the allies."""
        if not means.has_shape:
            return 1
        hits = 0
        for other in self.rules.covered(attacker, target, means):
            if other.team == attacker.team:
                hits -= 1
            elif is_open_to_attack(other):
                hits += 1
        return hits

    def casting_pays(self, table: Table, caster: Creature) -> bool:
        spell = caster.spell_in_hand()
        if spell is not None:
            return self.rules.can_cast(caster, spell)
        worth = self.plan(caster, cast(list[Power], caster.spells)).worth
        if worth <= 0:
            return False
        foe = self.nearest_foe(caster)
        steps = 0 if caster.just_moved else self.rules.most_points(caster)
        for arms in caster.arms:
            is_near = self.rules.distance(caster, foe) <= arms.range + steps
            if is_near and sum(self.weapon_worth(caster, foe, each) for each in arms.weapons) >= worth:
                return False
        return True

    def nearest_foe(self, fighter: Creature) -> Creature:
        """Or the fighter itself, if it knows of none."""
        enemies = self.rules.enemies(fighter)
        apart = [self.rules.distance(fighter, enemy) for enemy in enemies]
        return enemies[apart.index(min(apart))] if len(enemies) > 0 else fighter

    def plan(self, user: Creature, powers: list[Power]) -> Plan:
        """The use of one of these that is worth most for each round that it takes."""
        plan = Plan(powers[0], user)
        foe = self.nearest_foe(user)
        for power in powers:
            share = 1.0
            if isinstance(power, Spell):
                share /= power.rounds
                if power.rounds > 1 and power.take_no_damage and self.rules.distance(user, foe) <= 1:
                    share *= LIKELY_BROKEN
            elif user.uses_left(cast(ExtraAction, power)) == 0:
                continue
            for target in self.rules.subjects(user, power):
                worth = share * self.power_worth(user, target, power, foe)
                if worth > plan.worth or (worth == plan.worth and target.hp < plan.target.hp):
                    plan.power, plan.target, plan.worth = power, target, worth
        return plan

    def pick(self, ask: Ask, fighter: Any, candidates: list[Any]) -> Fighter:
        user: Creature = fighter
        means: Means | None = ask.about
        if ask.table.live and not _owns_all(user, [means]):
            means = None
        if isinstance(means, Power):
            target = self.plan(user, [means]).target
            if target in candidates:
                return target
        elif self.rules.map is not None:
            means = means or user.favorite
            if isinstance(means, Weapon) and means.has_shape:
                hits = [self.net_hits(user, candidate, means) for candidate in candidates]
                most = max(hits)
                candidates = [candidates[n] for n in range(len(hits)) if hits[n] == most]
        return self.target(ask.table, user, candidates)
