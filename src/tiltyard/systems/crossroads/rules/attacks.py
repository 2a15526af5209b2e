"""The sixth layer: one attack or one declared maneuver, from its roll to all that follows from it."""

from typing import Any, Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import ACTION, ATTACK, NOBODY, Option, Table, knows
from tiltyard.systems.crossroads.rules import conditions, questions, terms, words
from tiltyard.systems.crossroads.rules.fighter import Character
from tiltyard.systems.crossroads.rules.gear import UNARMED, Gear
from tiltyard.systems.crossroads.rules.maneuvers import Maneuvers
from tiltyard.systems.crossroads.rules.questions import DAMAGE, DODGE, PARRY, YES, Maneuver, ask
from tiltyard.systems.crossroads.rules.rolls import Throw
from tiltyard.systems.crossroads.rules.terms import EVEN, FAILED, GREAT, SUCCEEDED, count_of

# What opens a queued Reaction.
AVOIDED: Final = "avoided"
READIED: Final = "readied"
# Repeats beyond this could not be made up for by any advantage.
MOST_REPEATS: Final = 6


@mypyc_attr(allow_interpreted_subclasses=True)
class Blow:
    """An attack on its way. It `catches` a target who is leaving, and may then have `stopped` it.

    At a result of 0, a declared `maneuver` is bargained over as a bare-handed blow. One that is part of
    no action, as in the odds of one attack, `stands_alone`.
    """

    def __init__(self, attacker: Character, target: Character, weapon: Gear, catches: bool) -> None:
        self.attacker = attacker
        self.target = target
        self.weapon = weapon
        self.catches = catches
        self.style = questions.STRENGTH
        self.maneuver: Option | None = None
        self.stopped = self.stands_alone = False


@mypyc_attr(acyclic=True, free_list_len=1)
class Opening:
    """The terms on which an action or a Reaction lets one attack, and whether that `stopped` the target."""

    def __init__(self, attacker: Character, weapons: list[Gear], quick: bool, catches: bool = False) -> None:
        self.attacker = attacker
        self.weapons = weapons
        self.quick = quick
        self.catches = catches
        self.stopped = False


@mypyc_attr(allow_interpreted_subclasses=True)
class Attacks(Maneuvers):
    def read(self, rulings: Any, setting: Any) -> None:
        super().read(rulings, setting)
        self._opening: Opening | None = None

    def _attack_on(self, table: Table, opening: Opening, target: Character) -> None:
        """Every attack in play goes through `attack`, which finds its terms here."""
        self._opening = opening
        try:
            self.attack(table, opening.attacker, target)
        finally:
            self._opening = None

    def attack(self, table: Table, attacker: Character, target: Character) -> None:
        """C8, C9, C11: the attacker picks a weapon and strikes. Where no action has settled it, as in odds,
        it first picks an Attack or a Quick Attack."""
        opening = self._opening
        if opening is None or opening.attacker is not attacker:
            action = table.choose(attacker, ACTION, [ATTACK, questions.QUICK], target)
            opening = Opening(attacker, self.armory(attacker), action is questions.QUICK)
        if opening.weapons:
            weapon = table.choose(attacker, questions.WEAPON, opening.weapons, target)
            blow = Blow(attacker, target, weapon, opening.catches)
            blow.stands_alone = opening is not self._opening
            self.strike(table, blow, opening.quick)
            opening.stopped = blow.stopped

    def measures(self, target: Character, lost: int) -> dict[str, int]:
        return {"wounds": lost, "down": int(target.is_down())}

    def strike(self, table: Table, blow: Blow, quick: bool) -> None:
        """C9, C15 to C17, C19, C21, C22: the attacker picks a style and the target an Avoidance, and they
        roll, a Quick Attack at disadvantage. A Success lands, and a result of 0 is bargained over."""
        attacker, target, weapon = blow.attacker, blow.target, blow.weapon
        self.take_stance(table, attacker, target)
        if table.live:
            for style in weapon.styles:
                table.note(style, f"{self.statistic(attacker, style.number):+d}")
        blow.style = table.choose(attacker, questions.STYLE, self.styles(attacker, weapon), target, blow)
        haste = self.quick_disadvantage if quick else 0
        edge = self.attack_edge(attacker, target, weapon, blow.style.number) - haste
        throw = self.prepare(table, attacker, questions.ATTACK_ROLL, blow.style.number, edge)
        if table.live:
            words.tell_attack(table, blow, quick, throw.edge)
        against = self.avoid(table, blow)
        self.count_attack(table, attacker)
        attacker.use_up(weapon)
        self.remove_effect(attacker, conditions.WELL_PLACED)
        self.remove_effect(target, conditions.UNAWARE)
        result = self.contest(table, throw, against, against.roll is not questions.RESIST_ROLL)
        avoided = against.is_made and result < EVEN and self.is_avoided(throw.total, against.total)
        critical = result >= EVEN and self.is_critical(throw)
        table.measure("result", result)
        table.merge("C4", (result, avoided, critical))
        self.reward(table, attacker, target, result)
        if avoided:
            self.turn_aside(table, target, attacker)
        elif result >= SUCCEEDED or (result == EVEN and self.settle_zero(table, blow)):
            if critical:
                self.gain(table, attacker, 1, "a Critical Hit")
                self.follow_paths(table, attacker, target, "critical_hit")
            self.land(table, blow, result == GREAT)
        if weapon.is_spell or weapon.is_item:
            self.meet_power(attacker, weapon)

    def take_stance(self, table: Table, attacker: Character, target: Character) -> None:
        """C11: a stance is picked before attacking, and holds until the fighter's next turn starts."""
        if attacker.stances and not attacker.stance:
            stance = table.choose(attacker, questions.STANCE, attacker.stance_options, target)
            if stance is not questions.NO_STANCE:
                attacker.stance = stance.id
                table.tell("C11", "{attacker} takes a stance: {stance}", attacker, stance.label)

    def styles(self, attacker: Character, weapon: Gear) -> list[Option]:
        """C15: the styles that the weapon allows, with that of the attacker's best statistic first."""
        best = most = 0
        for number, style in enumerate(weapon.styles):
            value = self.statistic(attacker, style.number)
            if not self.injury_lowers:
                value = self.static_total(value, -self.injuries(attacker, style.number))
            if number == 0 or value > most:
                best, most = number, value
        return weapon.best_first[best]

    # Avoidance

    def open_avoidances(self, defender: Character, weapon: Gear) -> list[Option]:
        """C16, C17: a Dodge needs free legs, a Parry a weapon and a melee attack, and a Block a shield."""
        is_alert = self.can_resist(defender)
        has_arms = is_alert and not conditions.is_denied(defender, conditions.ARMS)
        dodges = is_alert and not conditions.is_denied(defender, conditions.LEGS)
        parries = has_arms and not weapon.is_ranged() and self.parrying_weapon(defender) is not UNARMED
        blocks = has_arms and defender.shield and questions.SHIELD.id not in defender.broken
        return questions.AVOIDANCES.showing(dodges, parries, blocks)

    def counter(self, kind: Option, style: Option) -> int:
        """C20: with counters, an Avoidance has +1 against the styles that it counters, and -1 against one."""
        if not self.counters:
            return 0
        if kind is DODGE:
            return int(style in (questions.STRENGTH, questions.PRECISION)) - int(style is questions.SKILL)
        if kind is PARRY:
            return int(style is questions.SPEED) - int(style is questions.STRENGTH)
        return int(style in (questions.SKILL, questions.PROWESS)) - int(style is questions.SPEED)

    def avoidance_bonus(self, blow: Blow, kind: Option) -> int:
        """C16, C20: an Avoidance adds its statistic and its counter."""
        return self.statistic(blow.target, kind.number) + self.counter(kind, blow.style)

    def edge_against(self, blow: Blow, kind: Option) -> int:
        """C18, C25: an Avoidance's edge, with a1 for one who Disengages after a Push."""
        edge = self.avoidance_edge(blow.target, blow.attacker, blow.weapon, kind)
        return edge + self._sway(blow.target, conditions.AVOIDING_AS_IT_LEAVES) if blow.catches else edge

    def avoid(self, table: Table, blow: Blow) -> Throw:
        """C16, C18, C31: the target picks an Avoidance, which counts as a repeat from then on. Advantage is
        offered in the same prompt, to save asking twice."""
        defender = blow.target
        bought = 0
        while True:
            options = self.open_avoidances(defender, blow.weapon)
            if table.live:
                words.note_avoidances(self, table, blow, options, bought)
            if len(options) > 1 and self.can_boost(defender, bought):
                options = options + self.boosts(defender)
            kind = table.choose(defender, questions.AVOID, options, blow.attacker, blow, bought)
            if kind is not questions.FATE_BOOST and kind is not questions.MOMENTUM_BOOST:
                break
            self.buy_boost(table, defender, kind)
            bought += 1
        if kind is questions.NO_AVOIDANCE:
            return Throw(defender, questions.RESIST_ROLL, 0, 0)
        edge = self.edge_against(blow, kind) + bought
        repeats = min(MOST_REPEATS, self.repeats(defender, kind) + 1)
        if kind is DODGE:
            defender.dodges = repeats
        elif kind is PARRY:
            defender.parries = repeats
        else:
            defender.blocks = repeats
        return Throw(defender, kind.thing or questions.BLOCK_ROLL, self.avoidance_bonus(blow, kind), edge)

    def turn_aside(self, table: Table, defender: Character, attacker: Character) -> None:
        """C13, C14, C19, C27: a Successful Avoidance earns 1 Momentum, and a Reaction unless it met one."""
        table.tell("C19", "A Successful Avoidance for {defender}", defender)
        self.gain(table, defender, 1, "a Successful Avoidance")
        self.follow_paths(table, defender, attacker, "successful_avoidance")
        if not self.is_reacting(attacker) and defender.owed < terms.TURN_ACTIONS:
            self.enqueue(AVOIDED, defender, attacker)

    # The result

    def reward(self, table: Table, actor: Character, opponent: Character, result: int) -> None:
        """C13, C14, C27, C28: a Failure costs Momentum. A Great Success earns 1, and a
        Reaction unless it came in one."""
        if result == FAILED:
            self.falter(table, actor)
        elif result == GREAT:
            self.gain(table, actor, 1, "a Great Success")
            if not (self.is_reacting(actor) or actor.reaction):
                actor.reaction = True
                table.tell("C14", "{actor} earns a Reaction, which keeps until its next turn", actor)
            self.follow_paths(table, actor, opponent, "great_success")

    def follow_paths(self, table: Table, fighter: Character, opponent: Character, event: str) -> None:
        """C19, C27: each path that waits for this event gives its Momentum, damage and conditions."""
        for path in fighter.paths:
            if path.when == event:
                self.gain(table, fighter, path.momentum, path.name)
                if opponent.is_standing() and (count_of(path.damage) > 0 or path.inflicts):
                    table.tell("C19", "{fighter} follows through[fighter:: {path}]", fighter, path.name)
                    self.hurt(table, fighter, opponent, path.damage)
                    for condition in path.inflicts:
                        self.afflict(table, fighter, opponent, condition)

    def bargainer(self, attacker: Character, target: Character) -> Character:
        """C22: at a result of 0 the attacker chooses, unless only the target is a player character."""
        return target if target.player and not attacker.player else attacker

    def settle_zero(self, table: Table, blow: Blow) -> bool:
        """C22: the chooser pays 2 Momentum to have its way, or gives way for 1 Momentum or, as the attacker,
        for a Reposition in melee, a roll for a harder maneuver (unless this was one) or d1 on the target.
        Returns whether the attack lands."""
        attacker, target = blow.attacker, blow.target
        chooser = self.bargainer(attacker, target)
        attacks = chooser is attacker
        options = [questions.GIVE_WAY]
        if chooser.momentum >= terms.PARTIAL_PRICE:
            options.append(questions.PAY)
        if attacks:
            in_melee = not blow.weapon.is_ranged() and self.distance(attacker, target) <= blow.weapon.range
            if in_melee and blow.maneuver is not questions.REPOSITION:
                options.append(questions.FREE_REPOSITION)
            if blow.maneuver is None:
                options.append(questions.TRY_MANEUVER)
            options.append(questions.UNSETTLE)
        if table.live:
            words.note_bargains(self, table, blow, chooser)
        choice = table.choose(chooser, questions.ZERO, options, target if attacks else attacker, blow)
        wins = choice is questions.PAY or choice is questions.OTHER_PRICE
        bargain = "Partial Success" if wins else "Compensating Failure"
        table.tell(
            "C22",
            "{chooser} takes a {bargain}, and {fate}",
            chooser,
            bargain,
            words.fate_of(blow, wins == attacks),
        )
        if choice is questions.PAY:
            self.spend(table, chooser, terms.PARTIAL_PRICE, "the Partial Success")
        elif choice is questions.GIVE_WAY:
            self.gain(table, chooser, 1, "a Compensating Failure")
        elif choice is questions.FREE_REPOSITION:
            self.reposition(table, attacker, target)
        elif choice is questions.UNSETTLE:
            self.add_effect(target, conditions.UNSETTLED, 1)
            table.tell("C22", "{target} has disadvantage on its next turn", target)
        elif choice is questions.TRY_MANEUVER:
            harder = [each for each in self._earned(blow) if each is not questions.REPOSITION]
            maneuver = table.choose(attacker, questions.WHICH_MANEUVER, harder, target)
            if isinstance(maneuver, Maneuver):
                self.attempt(table, attacker, target, maneuver, 0)
        return wins == attacks

    def land(self, table: Table, blow: Blow, great: bool) -> None:
        """C21, C51: a Success deals damage or makes a maneuver, and a Great Success does both. Against one
        who is leaving, it deals damage or stops the escape."""
        attacker, target = blow.attacker, blow.target
        effect = DAMAGE
        if blow.catches or not great:
            instead = questions.STOP if blow.catches else questions.MANEUVER
            effect = table.choose(attacker, questions.ON_HIT, [DAMAGE, instead], target, blow)
        if effect is DAMAGE:
            self.deal(table, blow)
        blow.stopped = effect is questions.STOP
        if (great or effect is questions.MANEUVER) and target.is_standing():
            maneuvers = self._earned(blow)
            if great:
                maneuvers.append(questions.NO_MANEUVER)
                table.hint("A Great Success gives a maneuver as well, with no roll.")
            maneuver = table.choose(attacker, questions.WHICH_MANEUVER, maneuvers, target, blow)
            self.carry_out(table, attacker, target, maneuver)

    def damage_of(self, attacker: Character, target: Character, weapon: Gear) -> terms.Boxes:
        """C11, C32, C37, C38: the weapon's damage, if any, plus the stance's, as the target feels it."""
        damage = weapon.damage
        stance = attacker.present_stance()
        if stance is not None and count_of(damage) > 0:
            damage = terms.added(damage, stance.damage)
        return self.felt(target, damage, weapon.damage_type, weapon.non_lethal)

    def deal(self, table: Table, blow: Blow) -> None:
        """C21, C27: a hit brings the weapon's damage and conditions, and then what paths add."""
        attacker, target, weapon = blow.attacker, blow.target, blow.weapon
        damage = self.damage_of(attacker, target, weapon)
        if table.live:
            words.tell_felt(table, target, weapon, damage)
        armor = target.armor_marked
        was_up = not target.is_down()
        self.hurt(table, attacker, target, damage, weapon.non_lethal)
        self.bestow(table, attacker, target, weapon)
        self.follow_paths(table, attacker, target, "hit")
        if target.armor_marked != armor:
            self.follow_paths(table, attacker, target, "marks_armor")
        if was_up and target.is_down():
            self.follow_paths(table, attacker, target, "fells")

    def meet_power(self, attacker: Character, power: Gear) -> None:
        """C11, C13, C14: a spell aimed at an opponent springs a Ready for attacks, and one for casting."""
        if not self.is_reacting(attacker):
            self.spring_triggers(attacker, ATTACK)
            if power.is_spell:
                self.spring_triggers(attacker, questions.CAST)

    def spring_triggers(self, actor: Character, action: Option) -> None:
        """C14: each enemy who is ready for this action, and sees it, may React once it is over."""
        for other in self.fighters:
            waits = other.is_ready_for(action) and other.team != actor.team and knows(other, actor)
            if waits and (READIED, other.index, actor.index, 1) not in self.queue:
                self.enqueue(READIED, other, actor, 1)

    # Rolling for a maneuver

    def better_of(self, fighter: Character, statistics: tuple[int, int]) -> int:
        one, other = statistics
        first = self.static_total(self.statistic(fighter, one), self.edge(fighter, one, False))
        second = self.static_total(self.statistic(fighter, other), self.edge(fighter, other, False))
        return one if first >= second else other

    def _earned(self, blow: Blow) -> list[Option]:
        """C25: a maneuver earned by a ranged attack cannot be Pull or Reposition."""
        barred = [questions.PULL, questions.REPOSITION] if blow.weapon.is_ranged() else []
        return [each for each in self.maneuvers(blow.attacker, blow.target) if each not in barred]

    def attempt(
        self, table: Table, actor: Character, target: Character, maneuver: Maneuver, edge: int
    ) -> None:
        """C22, C25: a declared maneuver is an opposed roll of each side's better statistic. It needs a
        Success, or the bargain at 0. On a Failure to Disarm, the GM may have the actor drop its weapon."""
        theirs = self.better_of(target, maneuver.target)
        resistance = self.resistance_edge(target, actor, theirs)
        self.reveal(table, actor)
        table.tell("C25", "{actor} tries to {maneuver} {target}", actor, maneuver.label, target)
        own = self.better_of(actor, maneuver.actor)
        edge += self.maneuver_edge(actor, target, own)
        throw = self.prepare(table, actor, questions.MANEUVER_ROLL, own, edge)
        resists = self.can_resist(target)
        if resists:
            against = self.prepare(table, target, questions.RESIST_ROLL, theirs, resistance)
        else:
            against = Throw(target, questions.RESIST_ROLL, 0, 0)
        result = self.contest(table, throw, against, resists)
        table.merge("C25", result)
        self.remove_effect(target, conditions.UNAWARE)
        self.reward(table, actor, target, result)
        blow = Blow(actor, target, UNARMED, False)
        blow.maneuver = maneuver
        works = result >= SUCCEEDED or (result == EVEN and self.settle_zero(table, blow))
        table.measure("works", int(works))
        fumbles = result == FAILED and maneuver is questions.DISARM
        is_armed = self.parrying_weapon(actor) is not UNARMED
        if works:
            self.carry_out(table, actor, target, maneuver)
        elif fumbles and is_armed and ask(table, actor, questions.FUMBLED) is YES:
            self.afflict(table, None, actor, conditions.DISARMED)

    def break_free(self, table: Table, held: Character) -> None:
        """C12: Brawn or Agility needs a Success against the holder's Brawn, or a Hit if nobody holds it."""
        grapple = held.effect(conditions.GRAPPLED)
        if grapple is None:
            return
        own = self.better_of(held, (terms.BRAWN, terms.AGILITY))
        edge = self.action_edge(held, own, False)
        if grapple.source == NOBODY:
            result = self.test(table, held, questions.ESCAPE_ROLL, own, edge)
        else:
            holder = self.fighters[grapple.source]
            throw = self.prepare(table, held, questions.ESCAPE_ROLL, own, edge)
            edge = self.edge(holder, terms.BRAWN, False)
            hold = self.prepare(table, holder, questions.HOLD_ROLL, terms.BRAWN, edge)
            result = self.contest(table, throw, hold, self.can_act(holder))
            table.merge("C12", result)
            self.reward(table, held, holder, result)
        table.measure("works", int(result >= SUCCEEDED))
        if result >= SUCCEEDED:
            self.relieve(table, held, conditions.GRAPPLED)
