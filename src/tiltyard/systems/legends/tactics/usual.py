"""How a sensible person plays: aim when it pays, and cast or heal only when that beats attacking."""

from typing import Any, Final, cast

from mypy_extensions import mypyc_attr

from tiltyard.kit import (
    ACTION,
    ATTACK,
    END,
    MOVE,
    NOWHERE,
    Ask,
    Fighter,
    Intent,
    Option,
    Reach,
    Table,
    is_mark,
    is_open_to_attack,
)
from tiltyard.systems.legends.rules.content import Arms, Means, Power, Spell, Weapon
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
    JUMP,
    MORE_DAMAGE,
    NEXT_WEAPON,
    PRECISION,
    RUSH,
    SPELL,
    STATUS,
    USE,
    WEAPON,
)
from tiltyard.systems.legends.tactics.appraisal import Deed
from tiltyard.systems.legends.tactics.footwork import Footwork
from tiltyard.systems.legends.tactics.targets import MELEE
from tiltyard.systems.legends.tactics.trials import ENDLESS, Blow, health

# Less than this is not worth an Extra Action's use.
TRIFLE: Final = 0.05
# A brawler leaves a lesser enemy for a mark who is so many moves beyond its walk.
MOVES_OF_A_HUNT: Final = 2


def _owns_all(creature: Creature, things: list[object]) -> bool:
    """False when the GM has changed its sheet in mid-action, so that they can no longer be tried out."""
    own: list[object] = [*creature.weapons, *creature.arms, *creature.powers]
    return all(thing in own for thing in things if isinstance(thing, (Means, Arms)))


def _target_meant(ask: Ask, fighter: Creature) -> Creature | None:
    """Whom it had in mind as it chose this action, unless the GM has since taken that one away."""
    intent = ask.intent_of(fighter)
    target = None if intent is None else cast("Creature | None", intent.target)
    is_there = target is not None and (target.team == fighter.team or is_open_to_attack(target))
    return target if is_there else None


def _power_meant(ask: Ask, fighter: Creature) -> Power | None:
    intent = ask.intent_of(fighter)
    if intent is not None and len(intent.answers) > 0:
        for power in fighter.powers:
            if intent.answers.get(_question_of(power)) == power.id:
                return power
    return None


def _question_of(power: Power) -> str:
    return SPELL.key if isinstance(power, Spell) else EXTRA_ACTION.key


def _intend(ask: Ask, fighter: Creature, deed: Deed, action: Option) -> Option:
    ask.intent = Intent(fighter, {_question_of(deed.power): deed.power.id}, deed.target)
    return action


@mypyc_attr(allow_interpreted_subclasses=True)
class LegendsTactics(Footwork):
    def choose(self, ask: Ask, fighter: Any, options: list[Option]) -> Option:
        question = ask.question
        me: Creature = fighter
        if question is ACTION:
            action = self.action(ask, me, options)
            return action if action is options[0] or action in options else options[-1]
        if ask.table.live and not _owns_all(me, [ask.about, *options]):
            return options[0]
        if (question is PRECISION or question is CRITICAL_ACCURACY) and ask.other.hp > ENDLESS // 2:
            # This is a trial of damage alone, which the worth of a status is itself worked out from.
            return options[0]
        if question is AIM:
            return self.blow.favorite(me, ask.other, Blow(me, ask.about, health(ask.other)), options)
        if question is CRITICAL_ACCURACY:
            blow = Blow(me, ask.about, health(ask.other), AIM.options[ask.amount])
            return self.critical.favorite(me, ask.other, blow, options)
        if question is PRECISION:
            return self.precision(me, ask.other, ask.about, AIM.options[ask.amount])
        if question.key == NEXT_WEAPON.key:
            weapon: Weapon = ask.about
            return HOLD if weapon.has_shape and self.shape_worth(me, ask.other, weapon) < 0 else USE
        if question is SPELL or question is EXTRA_ACTION:
            powers, meant = cast(list[Power], options), _power_meant(ask, me)
            if meant is not None and meant in powers:
                return meant
            return self.best_deed(ask.table, me, powers, 0).power
        if question is GAIT:
            goal = _target_meant(ask, me) or self.quarry(ask.table, me)
            return self.best_pace(me, goal, cast(list[Pace], options))
        if question is ARMS or question is WEAPON:
            sets = [each.weapons if isinstance(each, Arms) else [cast(Weapon, each)] for each in options]
            worths = [self.weapons_worth(me, ask.other, weapons, 0) for weapons in sets]
            return options[worths.index(max(worths))]
        return super().choose(ask, fighter, options)

    def action(self, ask: Ask, fighter: Creature, options: list[Option]) -> Option:
        may_walk = self.rules.map is not None and not fighter.just_moved and MOVE in options
        if may_walk and self.had_better_flee(ask.table, fighter, options):
            ask.intent = None
            return RUSH
        if fighter.rushing and JUMP in options and self.ends_with_a_jump(ask, fighter, options):
            return JUMP
        if len(fighter.powers) > 0:
            action = self.power_action(ask, fighter, options, may_walk and not fighter.must_stand_still())
            if action is not None:
                return action
        if options[0] is ATTACK:
            move = self.move_first(ask, fighter, options) if may_walk else None
            if move is not None:
                return move
            if not (fighter.has_shaped_weapon and self.would_hurt_friends(fighter)):
                return ATTACK
        if not (fighter.may_act or fighter.rushing):
            return self.withdraw(fighter, options)
        if self.rules.is_stunned(fighter):
            return END
        if self.rules.map is not None and self.is_shy(fighter):
            return self.keep_clear(ask.table, fighter, options)
        return self.advance(ask, fighter, options)

    def power_action(self, ask: Ask, user: Creature, options: list[Option], may_walk: bool) -> Option | None:
        """An Extra Action that does any good, a spell that beats its weapons, or a walk for either."""
        steps = self.steps_left(user) if may_walk else 0
        if user.may_extra and len(user.extras) > 0:
            # It walks for an Extra Action only once that cannot cost it its attack.
            walk = 0 if user.may_act or user.rushing else steps
            deed = self.best_deed(ask.table, user, cast(list[Power], user.extras), walk)
            if deed.worth > TRIFLE:
                if self.is_an_errand(user, deed, walk):
                    return _intend(ask, user, deed, MOVE)
                if EXTRA in options and self.rules.in_range(user, deed.target, deed.power.range):
                    return _intend(ask, user, deed, EXTRA)
        spell = self.spell_worth_casting(ask.table, user, steps)
        if spell is not None and self.steps_clear(user, spell.target, spell.power, steps):
            return _intend(ask, user, spell, MOVE)
        if spell is not None and steps > 0 and self.is_out_of_range(user, spell):
            is_new_attack = user.fed == 0 and spell.power.on_enemy
            is_rash = is_new_attack and self.is_rash(user, spell.target, spell.power.range)
            if not is_rash and self.is_an_errand(user, spell, steps):
                return _intend(ask, user, spell, MOVE)
            spell = self.spell_worth_casting(ask.table, user, 0)
        return _intend(ask, user, spell, CAST) if spell is not None and CAST in options else None

    def is_out_of_range(self, caster: Creature, deed: Deed) -> bool:
        """A long spell needs its target only in its last round."""
        spell = cast(Spell, deed.power)
        is_last = self.rules.next_round_of(caster, spell) >= spell.rounds
        return is_last and not self.rules.in_range(caster, deed.target, spell.range)

    def is_an_errand(self, user: Creature, deed: Deed, steps: int) -> bool:
        """Whether it takes a walk, and a walk will do."""
        is_far = steps > 0 and not self.rules.in_range(user, deed.target, deed.power.range)
        return is_far and self.can_walk_to(user, deed.target, deed.power.range, steps)

    def move_first(self, ask: Ask, fighter: Creature, options: list[Option]) -> Option | None:
        """With an enemy in reach: a walk or a Rush to a better one, or to use a shorter weapon too."""
        may_pay = fighter.standoff < fighter.longest_range
        if fighter.rushing or (
            not may_pay and self.has_little_choice(fighter, self.rules.rivals[fighter.team])
        ):
            return None
        quarry = self.quarry(ask.table, fighter)
        if quarry is None:
            return None
        ask.mean_for(fighter, quarry)
        if self.rules.in_range(fighter, quarry, fighter.standoff):
            return None
        if self.can_close(fighter, quarry):
            return MOVE
        if RUSH not in options or self.is_shy(fighter):
            return None
        steps = self.steps_left(fighter)
        hunts = is_mark(self.rules, quarry) and fighter.standoff <= MELEE
        stride = steps + MOVES_OF_A_HUNT * self.rules.move_points(fighter) if hunts else self.stride(fighter)
        return (
            RUSH if stride > steps and self.can_walk_to(fighter, quarry, fighter.standoff, stride) else None
        )

    def would_hurt_friends(self, fighter: Creature) -> bool:
        enemies = self.rules.in_reach(fighter, fighter.longest_range)
        return not fighter.rushing and all(self.attack_worth(fighter, enemy, 0) < 0 for enemy in enemies)

    def keep_clear(self, table: Table, fighter: Creature, options: list[Option]) -> Option:
        """With nothing to strike at, the shy attack only what a walk reaches, and otherwise back away."""
        quarry = self.quarry(table, fighter)
        if quarry is None or fighter.rushing:
            return END
        may_close = not fighter.just_moved and self.can_close(fighter, quarry)
        if may_close and not self.is_rash(fighter, quarry, fighter.standoff):
            return MOVE
        if not self.is_threatened(fighter) or fighter.fed > 0 or fighter.at == NOWHERE:
            return END
        points = self.steps_left(fighter) + self.rules.move_points(fighter)
        return END if self.refuge(fighter, points) == fighter.at else RUSH

    def precision(self, attacker: Creature, target: Creature, weapon: Weapon, aim: Option) -> Option:
        status = weapon.effects[aim.id]
        earlier = target.effect(status)
        if earlier is not None and earlier.turns != 0:
            return MORE_DAMAGE
        if 2 * (target.hp - weapon.extra) <= weapon.damage.low + weapon.damage.high and weapon.extra > 0:
            return MORE_DAMAGE
        return STATUS if -self.status_worth(target, attacker, status, 0) > weapon.extra else MORE_DAMAGE

    def spell_worth_casting(self, table: Table, caster: Creature, steps: int) -> Deed | None:
        """Its best spell within so many steps, if that beats what its weapons can do this turn."""
        if len(caster.spells) == 0 or not caster.may_act:
            return None
        deed = self.best_deed(table, caster, cast(list[Power], caster.spells), steps)
        if deed.worth <= 0:
            return None
        walk = 0 if caster.just_moved or caster.standoff > MELEE else self.steps_left(caster)
        foe = self.preferred(table, caster, self.rules.in_reach(caster, caster.longest_range + walk))
        return deed if foe is None or self.attack_worth(caster, foe, walk) < deed.worth else None

    def place(self, ask: Ask, fighter: Any, reach: Reach) -> int:
        me: Creature = fighter
        target, power = _target_meant(ask, me), _power_meant(ask, me)
        if target is not None and power is not None:
            if self.steps_clear(me, target, power, reach.points):
                return reach.away(self.threats(me), target.at, power.range, True)
            return reach.toward(target.at, power.range, True)
        return self.station(me, target or self.quarry(ask.table, me), reach)

    def pick(self, ask: Ask, fighter: Any, candidates: list[Any]) -> Fighter:
        me: Creature = fighter
        means: Means | None = ask.about
        if ask.table.live and not _owns_all(me, [means]):
            means = None
        meant = _target_meant(ask, me)
        if meant is not None and meant not in candidates:
            meant = None
        if isinstance(means, Power):
            if meant is None or _power_meant(ask, me) is not means:
                meant = self.best_target(ask.table, me, means, candidates)
        elif me.has_shaped_weapon and self.rules.map is not None:
            if isinstance(means, Weapon):
                worths = [self.shape_worth(me, each, means) for each in candidates]
            else:
                worths = [self.attack_worth(me, each, 0) for each in candidates]
            most = max(worths)
            candidates = [candidates[n] for n in range(len(worths)) if worths[n] >= most - abs(most) / 4]
            meant = None
        return meant or self.target(ask.table, me, candidates)

    def best_target(
        self, table: Table, user: Creature, power: Power, among: list[Creature]
    ) -> Creature | None:
        """None for plain damage, which goes where a weapon would."""
        if power.on_enemy and not power.has_shape and len(power.outcome.status) == 0:
            return None
        quarry = self.preferred(table, user, self.rules.enemies(user)) or user
        worths = [self.power_worth(user, each, power, quarry) - each.hp / 1e6 for each in among]
        return among[worths.index(max(worths))]
