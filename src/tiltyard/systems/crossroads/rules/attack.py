"""One attack: the style, the Avoidance, the result and what follows from it (C15 to C22)."""

from typing import Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import ACTION, ADJACENT, ATTACK, Option, Table
from tiltyard.systems.crossroads.rules import questions, terms
from tiltyard.systems.crossroads.rules.fighter import Character
from tiltyard.systems.crossroads.rules.gear import UNARMED, Gear
from tiltyard.systems.crossroads.rules.maneuvers import ManeuverRules
from tiltyard.systems.crossroads.rules.questions import BLOCK, DAMAGE, DODGE, NO_AVOIDANCE, PARRY, Maneuver
from tiltyard.systems.crossroads.rules.rolls import Throw, capped
from tiltyard.systems.crossroads.rules.terms import EVEN, GREAT, PARTIAL_PRICE, SUCCEEDED, count_of
from tiltyard.systems.crossroads.rules.wounds import UNWOUNDED

AVOIDED: Final = "avoided"
# Repeats beyond this could not be made up for by any advantage.
MOST_REPEATS: Final = 6
_FULL_OR_QUICK: Final = [ATTACK, questions.QUICK]
_AVOIDANCES: Final = [[*kinds, NO_AVOIDANCE] for kinds in questions.subsets([DODGE, PARRY, BLOCK])]
_DAMAGE_OR_MANEUVER: Final = [DAMAGE, questions.MANEUVER]
_DAMAGE_OR_STOP: Final = [DAMAGE, questions.STOP]


@mypyc_attr(free_list_len=1, acyclic=True)
class Blow:
    """An attack on its way. It `catches` a target who is leaving, and may then have `stopped` it."""

    def __init__(self, attacker: Character, target: Character, weapon: Gear, catches: bool) -> None:
        self.attacker = attacker
        self.target = target
        self.weapon = weapon
        self.catches = catches
        self.style = questions.STRENGTH
        self.stopped = False


@mypyc_attr(allow_interpreted_subclasses=True)
class AttackRules(ManeuverRules):
    def attack(self, table: Table, attacker: Character, target: Character) -> None:
        quick = table.choose(attacker, ACTION, _FULL_OR_QUICK, target) is questions.QUICK
        weapons = self.armory(attacker)
        if len(weapons):
            weapon = table.choose(attacker, questions.WEAPON, weapons, target)
            self.strike(table, Blow(attacker, target, weapon, False), quick)

    def measures(self, target: Character, lost: int) -> dict[str, int]:
        return {"wounds": lost, "down": int(target.is_down())}

    def strike(self, table: Table, blow: Blow, quick: bool) -> None:
        """C9, C15 to C17, C19, C21, C22."""
        attacker, target, weapon = blow.attacker, blow.target, blow.weapon
        self.take_stance(table, attacker, target)
        if table.live:
            for style in weapon.styles:
                table.note(style, f"{self.statistic(attacker, style.number):+d}")
        blow.style = table.choose(attacker, questions.STYLE, self.styles(attacker, weapon), target, blow)
        statistic = blow.style.number
        edge = self.attack_edge(attacker, target, weapon, statistic) - (
            self.quick_disadvantage if quick else 0
        )
        throw = self.prepare(table, attacker, questions.ATTACK_ROLL, statistic, edge)
        if table.live:
            self.announce_attack(table, blow, quick, throw.edge)
        against = self.avoid(table, blow)
        self.count_attack(table, attacker)
        self.discharge(attacker, target, weapon)
        result = self.contest(table, throw, against, against.roll is not questions.RESIST_ROLL)
        avoided = against.is_made and result < EVEN and self.is_avoided(throw.total, against.total)
        critical = result >= EVEN and self.is_critical(throw)
        table.measure("result", result)
        table.merge("C4", 4 * (result + 1) + 2 * int(avoided) + int(critical))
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

    def meet_power(self, attacker: Character, power: Gear) -> None:
        """What an attack with a spell or an item sets off."""

    def announce_attack(self, table: Table, blow: Blow, quick: bool, edge: int) -> None:
        words = "{attacker} makes {kind} on {target} with {weapon} ({style}[attacker:{edge}])"
        rule, kind = ("C9", "a Quick Attack") if quick else ("C15", "an Attack")
        shown = ", " + terms.edge_words(capped(edge)) if edge != 0 else ""
        table.tell(rule, words, blow.attacker, kind, blow.target, blow.weapon.label, blow.style.label, shown)

    def take_stance(self, table: Table, attacker: Character, target: Character) -> None:
        """C11: the first stance taken holds until the fighter's next turn starts."""
        if len(attacker.stances) and len(attacker.stance) == 0:
            stance = table.choose(attacker, questions.STANCE, attacker.stance_options, target)
            if stance is not questions.NO_STANCE:
                attacker.stance = stance.id
                table.tell("C11", "{attacker} takes a stance: {stance}", attacker, stance.label)

    def styles(self, attacker: Character, weapon: Gear) -> list[Option]:
        """C15: the best statistic comes first."""
        best = 0
        most = 0
        for number in range(len(weapon.styles)):
            style = weapon.styles[number]
            value = self.statistic(attacker, style.number)
            if not self.injury_lowers:
                value = self.static_total(value, -self.injuries(attacker, style.number))
            if number == 0 or value > most:
                best, most = number, value
        return weapon.best_first[best]

    def discharge(self, attacker: Character, target: Character, weapon: Gear) -> None:
        """What an attack uses up, hit or miss."""
        self.use_up(attacker, weapon)
        if weapon.reloads and weapon.id not in attacker.unloaded:
            attacker.unloaded = tuple(sorted([*attacker.unloaded, weapon.id]))
        if len(attacker.effects) or len(target.effects):
            self.remove_effect(attacker, terms.WELL_PLACED)
            self.remove_effect(target, terms.UNAWARE)

    # Avoidance

    def open_avoidances(self, defender: Character, weapon: Gear) -> list[Option]:
        """C16, C17."""
        if not self.can_resist(defender):
            return _AVOIDANCES[0]
        dodges = self.has_legs(defender)
        has_arms = self.has_arms(defender)
        parries = has_arms and weapon.range == ADJACENT and self.parrying_weapon(defender) is not UNARMED
        blocks = has_arms and self.has_shield(defender)
        return _AVOIDANCES[int(dodges) + 2 * int(parries) + 4 * int(blocks)]

    def explain_avoidances(self, table: Table, blow: Blow, options: list[Option], bought: int) -> None:
        no_parry = "no weapon in hand" if blow.weapon.range == ADJACENT else "only in melee"
        for kind, obstacle in ((DODGE, "it cannot move"), (PARRY, no_parry), (BLOCK, "no shield in hand")):
            if kind in options:
                edge = terms.edge_words(capped(self.edge_against(blow, kind) + bought))
                table.note(kind, f"{self.avoidance_bonus(blow, kind):+d} {edge}".strip())
            else:
                table.bar(kind, obstacle)

    def counter(self, kind: Option, style: Option) -> int:
        """C20."""
        if not self.counters:
            return 0
        if kind is DODGE:
            return int(style is questions.STRENGTH or style is questions.PRECISION) - int(
                style is questions.SKILL
            )
        if kind is PARRY:
            return int(style is questions.SPEED) - int(style is questions.STRENGTH)
        return int(style is questions.SKILL or style is questions.PROWESS) - int(style is questions.SPEED)

    def avoidance_bonus(self, blow: Blow, kind: Option) -> int:
        """C16, C20."""
        return self.statistic(blow.target, kind.number) + self.counter(kind, blow.style)

    def edge_against(self, blow: Blow, kind: Option) -> int:
        """C18, C25."""
        edge = self.avoidance_edge(blow.target, blow.attacker, blow.weapon, kind)
        return edge + 1 if blow.catches and blow.target.has(terms.PUSHED_OFF) else edge

    def avoid(self, table: Table, blow: Blow) -> Throw:
        """C16, C18, C31. Advantage is on sale in the same prompt, to save asking twice."""
        defender = blow.target
        bought = 0
        while True:
            options = self.open_avoidances(defender, blow.weapon)
            if table.live:
                self.explain_avoidances(table, blow, options, bought)
            if len(options) > 1 and self.can_boost(defender, bought):
                options = options + self.boosts(defender)
            kind = table.choose(defender, questions.AVOID, options, blow.attacker, blow, bought)
            if kind is not questions.FATE_BOOST and kind is not questions.MOMENTUM_BOOST:
                break
            self.buy_boost(table, defender, kind)
            bought += 1
        if kind is NO_AVOIDANCE:
            return Throw(defender, questions.RESIST_ROLL, 0, 0)
        roll = (
            questions.DODGE_ROLL
            if kind is DODGE
            else questions.PARRY_ROLL
            if kind is PARRY
            else questions.BLOCK_ROLL
        )
        throw = Throw(
            defender, roll, self.avoidance_bonus(blow, kind), self.edge_against(blow, kind) + bought
        )
        repeats = min(MOST_REPEATS, self.repeats(defender, kind) + 1)
        if kind is DODGE:
            defender.dodges = repeats
        elif kind is PARRY:
            defender.parries = repeats
        else:
            defender.blocks = repeats
        return throw

    def turn_aside(self, table: Table, defender: Character, attacker: Character) -> None:
        """C13, C14, C19, C27."""
        table.tell("C19", "A Successful Avoidance for {defender}", defender)
        self.gain(table, defender, 1, "a Successful Avoidance")
        self.follow_paths(table, defender, attacker, "successful_avoidance")
        if not self.is_reacting(attacker) and defender.owed < terms.TURN_ACTIONS:
            self.enqueue(AVOIDED, defender, attacker)

    # The result

    def bargainer(self, attacker: Character, target: Character) -> Character:
        """C22: who chooses at a result of 0."""
        return target if target.player and not attacker.player else attacker

    def settle_zero(self, table: Table, blow: Blow) -> bool:
        """C22: whether the attack lands."""
        attacker, target = blow.attacker, blow.target
        chooser = self.bargainer(attacker, target)
        options = [questions.GIVE_WAY]
        if chooser.momentum >= PARTIAL_PRICE:
            options.append(questions.PAY)
        if chooser is attacker:
            options += [questions.FREE_REPOSITION, questions.TRY_MANEUVER, questions.UNSETTLE]
        if table.live:
            self.explain_zero(table, chooser, chooser is attacker)
        choice = table.choose(
            chooser, questions.ZERO, options, target if chooser is attacker else attacker, blow
        )
        wins = choice is questions.PAY or choice is questions.OTHER_PRICE
        lands = wins == (chooser is attacker)
        words = "{chooser} takes a {bargain}, and the attack {fate}"
        bargain = "Partial Success" if wins else "Compensating Failure"
        table.tell("C22", words, chooser, bargain, "lands" if lands else "misses")
        if choice is questions.PAY:
            self.spend(table, chooser, PARTIAL_PRICE, "the Partial Success")
        elif choice is questions.GIVE_WAY:
            self.gain(table, chooser, 1, "a Compensating Failure")
        elif choice is questions.FREE_REPOSITION:
            self.reposition(table, attacker, target)
        elif choice is questions.UNSETTLE:
            self.add_effect(target, terms.UNSETTLED, 1)
            table.tell("C22", "{target} rolls at d1 on its next turn", target)
        elif choice is questions.TRY_MANEUVER:
            harder = self.maneuvers(attacker, target)[:-1]
            maneuver = table.choose(attacker, questions.WHICH_MANEUVER, harder, target)
            if isinstance(maneuver, Maneuver):
                self.attempt(table, attacker, target, maneuver, 0)
        return lands

    def explain_zero(self, table: Table, chooser: Character, attacks: bool) -> None:
        loss = "the attack misses" if attacks else "the attack lands"
        table.note(questions.GIVE_WAY, f"{loss}; +1 Momentum" if self.keeps_momentum(chooser) else loss)
        table.note(questions.PAY, "the attack lands" if attacks else "the attack misses")
        if chooser.momentum < PARTIAL_PRICE:
            table.bar(questions.PAY, "too little Momentum")
        table.bar(questions.OTHER_PRICE, "only the GM can name another price")

    def land(self, table: Table, blow: Blow, great: bool) -> None:
        """C21, C51."""
        attacker, target = blow.attacker, blow.target
        options = _DAMAGE_OR_STOP if blow.catches else _DAMAGE_OR_MANEUVER
        effect = (
            DAMAGE
            if great and not blow.catches
            else table.choose(attacker, questions.ON_HIT, options, target, blow)
        )
        if effect is DAMAGE:
            self.deal(table, blow)
        blow.stopped = effect is questions.STOP
        if (great or effect is questions.MANEUVER) and target.is_standing():
            maneuvers = self.maneuvers(attacker, target)
            if great:
                maneuvers.append(questions.NO_MANEUVER)
                table.hint("A Great Success gives a maneuver as well, with no roll.")
            self.carry_out(
                table, attacker, target, table.choose(attacker, questions.WHICH_MANEUVER, maneuvers, target)
            )

    def damage_of(self, attacker: Character, target: Character, weapon: Gear) -> terms.Boxes:
        """C11, C32, C37, C38."""
        stance = attacker.present_stance()
        harms = stance is not None and count_of(weapon.damage) > 0
        damage = terms.added(weapon.damage, stance.damage) if harms and stance is not None else weapon.damage
        return self.felt(target, damage, weapon.damage_type, weapon.non_lethal)

    def deal(self, table: Table, blow: Blow) -> None:
        """C21, C27."""
        attacker, target, weapon = blow.attacker, blow.target, blow.weapon
        damage = self.damage_of(attacker, target, weapon)
        if weapon.non_lethal and target.undead:
            table.tell("C38", "{target} takes no notice of non-lethal damage", target)
        elif table.live and (weapon.damage_type in target.resistances) != (
            weapon.damage_type in target.weaknesses
        ):
            words = "[target:Against {target}, {type} damage comes to {damage}]"
            table.tell("C37", words, target, weapon.damage_type, terms.in_words(damage))
            if count_of(damage) == 0 and count_of(weapon.damage) > 0:
                table.tell("C32", UNWOUNDED, target)
        armor = count_of(target.armor_marked)
        was_up = not target.is_down()
        self.hurt(table, attacker, target, damage, weapon.non_lethal)
        self.bestow(table, attacker, target, weapon)
        if len(attacker.paths):
            self.follow_paths(table, attacker, target, "hit")
            if count_of(target.armor_marked) > armor:
                self.follow_paths(table, attacker, target, "marks_armor")
            if was_up and target.is_down():
                self.follow_paths(table, attacker, target, "fells")
