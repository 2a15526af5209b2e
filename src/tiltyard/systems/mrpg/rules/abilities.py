"""Abilities and spells: the attack action, triggers, cooldowns and effects (M18 to M22)."""

from typing import Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import TARGET, Option, Question, Roll, Table
from tiltyard.systems.mrpg.rules.attack import BONUS_ROLL, MISS, AttackRules
from tiltyard.systems.mrpg.rules.fighter import Ability, Character, Weapon
from tiltyard.systems.mrpg.rules.tiers import CRITICAL_HIT

HEALING_ROLL: Final = Roll("healing", "healing", "M21")

OPENLY: Final = Option("no", "No, the target can react")
SNEAKING: Final = Option("yes", "Yes, a sneak attack")
SNEAK: Final = Question("sneak", "Sneak attack", "M5", [OPENLY, SNEAKING], gm=True)

PLAIN: Final = Option("none", "Plain attack")
ABILITY: Final = Question("ability", "Special attack or spell", "M18", usual=True)
WEAPON: Final = Question("weapon", "Attack with", "M2", usual=True)
_ONLY_PLAIN: Final = [PLAIN]


@mypyc_attr(allow_interpreted_subclasses=True)
class AbilityRules(AttackRules):
    def attack(self, table: Table, attacker: Character, target: Character) -> None:
        """M23: the Attack action."""
        self.attack_action(table, attacker, target, True)

    def attack_action(self, table: Table, attacker: Character, target: Character, may_switch: bool) -> None:
        """M18, M21: make a plain attack, or use a special attack or damaging spell that is ready.
        With `may_switch`, each further attack picks its own target."""
        ways = self.ways_to_attack(table, attacker)
        if ways:
            way = table.choose(attacker, ABILITY, ways, target)
            self.attack_with(table, attacker, target, way if isinstance(way, Ability) else None, may_switch)

    def ways_to_attack(self, table: Table, attacker: Character) -> list[Option]:
        if attacker.weapons and not attacker.attack_abilities:
            return _ONLY_PLAIN
        ready: list[Option] = [way for way in attacker.attack_abilities if self.offers(table, attacker, way)]
        return [PLAIN, *ready] if attacker.weapons else ready

    def attack_with(
        self, table: Table, attacker: Character, target: Character, ability: Ability | None, may_switch: bool
    ) -> None:
        """M5, M19, M21: a spell is its own weapon. The GM says once whether these are sneak attacks, and
        from hiding they usually are. An ability is spent, and makes all its attacks, or only one if it
        fails the star check."""
        weapon = None if ability is None else ability.weapon
        if weapon is None:
            weapon = table.choose(attacker, WEAPON, attacker.weapons, target, ability)
        answers = [SNEAKING, OPENLY] if attacker.hidden else SNEAK.options
        sneak = table.choose(attacker, SNEAK, answers, target) is SNEAKING
        self.reveal(table, attacker)
        attacks = 1
        if ability is not None:
            self.spend(attacker, ability)
            if ability.weapon is None:
                table.tell("M18", "{attacker} uses {ability}", attacker, ability.label)
            attacks = ability.attacks if self.works_on(ability, target) else 1
        self.one_attack(table, attacker, target, weapon, ability, sneak)
        for _ in range(attacks - 1):
            table.merge("M21", target.index)
            if may_switch and self.has_target(attacker, 0):
                about = SNEAKING if sneak else None
                target = table.pick(attacker, TARGET, self.targets(table, attacker, 0), about)
            elif not target.is_standing():
                return
            self.one_attack(table, attacker, target, weapon, ability, sneak)

    def one_attack(
        self,
        table: Table,
        attacker: Character,
        target: Character,
        weapon: Weapon,
        ability: Ability | None,
        sneak: bool,
    ) -> None:
        """M18, M19, M21: an ability takes hold only on a hit. With too few stars the attack is a plain one.
        A miss, a hit, a wound and a kill each set off their triggers."""
        table.tell("M2", "{attacker} attacks {target} with {weapon}", attacker, target, weapon.label)
        # A triggered attack draws no answer, or two ripostes would never end.
        provokes = ability is None or not ability.trigger
        if ability is not None and not self.passes_star_check(table, ability, target):
            ability = None
        hp = target.hp
        tier = self.strike(table, attacker, target, weapon, ability, sneak)
        if tier == MISS:
            if provokes:
                self.trigger(target, "evade", attacker)
            return
        if ability is not None:
            self.take_hold(table, attacker, target, ability)
        if attacker.triggered:
            self.follow_through(table, attacker, target, tier)
        if target.hp < hp:
            if target.is_down():
                self.trigger(attacker, "kill", target)
            elif provokes:
                self.trigger(target, "hurt", attacker)

    # Any ability

    def works_on(self, ability: Ability, target: Character) -> bool:
        """M19: an ability that has stars needs at least as many as the target."""
        return ability.stars is None or ability.stars >= target.stars

    def passes_star_check(self, table: Table, ability: Ability, target: Character) -> bool:
        works = self.works_on(ability, target)
        if not works:
            table.tell("M19", "{ability} has too few stars to work on {target}", ability.label, target)
        return works

    def use(self, table: Table, user: Character, target: Character, ability: Ability) -> None:
        """M20, M21, M22: an ability used outside an attack needs no roll, unless it is resistible.
        If it passes the star check, it deals its bonus damage outright and takes hold."""
        self.spend(user, ability)
        if ability.on_enemy:
            self.reveal(table, user)
        words = "{user} uses {ability}" if target is user else "{user} uses {ability} on {target}"
        table.tell("M20" if ability.free else "M21", words, user, ability.label, target)
        works = self.passes_star_check(table, ability, target)
        if works and ability.resistible:
            works = not self.resists(table, target, self.attack_total(table, user))
            table.merge("M22", works)
        if not ability.trigger:
            table.measure("works", int(works))
        if not works:
            return
        if ability.bonus_damage is not None:
            self.hurt(table, user, target, self.amount(table, user, BONUS_ROLL, ability.bonus_damage))
        self.take_hold(table, user, target, ability)

    def take_hold(self, table: Table, user: Character, target: Character, ability: Ability) -> None:
        """M21: an ability that has worked heals the ally that it is used on, or else its user.
        Its effect goes on the enemy or ally that it is meant for, or else on its user."""
        if ability.healing is not None:
            healed = target if ability.on_ally else user
            self.heal(table, healed, self.amount(table, user, HEALING_ROLL, ability.healing))
        bearer = target if ability.on_enemy or ability.on_ally else user
        if ability.effect and bearer.is_standing():
            self.add_effect(bearer, ability.effect, ability.duration, source=user)
            effect = bearer.effect(ability.effect) if table.live else None
            if effect is not None:
                words = "{bearer} is under an effect: {effect}"
                table.tell("M21", words, bearer, self.effect_tag(effect).label)

    def recipient(self, table: Table, user: Character, ability: Ability) -> Character:
        """Whom to use it on. One meant for an enemy needs one in sight."""
        if ability.on_enemy or not ability.stands_alone:
            return table.pick(user, TARGET, self.targets(table, user, 0), ability)
        return table.pick(user, TARGET, self.friends(user), ability) if ability.on_ally else user

    def has_recipient(self, user: Character, ability: Ability) -> bool:
        return (ability.stands_alone and not ability.on_enemy) or self.has_target(user, 0)

    def friends(self, fighter: Character) -> list[Character]:
        """Its standing team, itself included."""
        return [other for other in self.members[fighter.team] if other.is_fighting()]

    # Cooldowns

    def offers(self, table: Table, fighter: Character, ability: Ability) -> bool:
        """Whether it is ready for the next choice. A live table learns why not, or what it does."""
        turns = fighter.wait(ability)
        if turns and table.live:
            table.bar(ability, "ready next turn" if turns == 1 else f"ready in {turns} turns")
        elif table.live:
            table.note(ability, ability.summary())
        return turns == 0

    def spend(self, user: Character, ability: Ability) -> None:
        """M20, M21, M23: the cooldown starts, and the turn of use does not count toward it.
        A free ability waits at least for the next turn."""
        turns = ability.cooldown
        if self.turn == user.index and (turns or ability.free):
            turns += 1
        if turns:
            cooldowns = [entry for entry in user.cooldowns if entry[0] != ability.id]
            cooldowns.append((ability.id, turns))
            cooldowns.sort()
            user.cooldowns = tuple(cooldowns)

    def cool_down(self, fighter: Character) -> None:
        """M21: a cooldown counts its user's turns as they end."""
        if fighter.cooldowns:
            fighter.cooldowns = tuple([(name, turns - 1) for name, turns in fighter.cooldowns if turns > 1])

    # Triggers

    def is_stopped(self, fighter: Character) -> bool:
        return any(self.condition_of(effect).loses_turn for effect in fighter.effects)

    def follow_through(self, table: Table, attacker: Character, target: Character, tier: int) -> None:
        """M21: abilities that a hit or a Critical triggers are used at once, as part of the attack."""
        for ability in attacker.triggered:
            fires = ability.trigger == "hit" or (ability.trigger == "critical" and tier >= CRITICAL_HIT)
            if fires and attacker.wait(ability) == 0 and (target.is_standing() or not ability.on_enemy):
                whom = target if ability.on_enemy else self.recipient(table, attacker, ability)
                self.use(table, attacker, whom, ability)

    def trigger(self, fighter: Character, event: str, other: Character) -> None:
        """M21: abilities that any other event triggers wait for a step of their own."""
        for ability in fighter.triggered:
            if ability.trigger == event and fighter.wait(ability) == 0:
                self.enqueue(ability.id, fighter, other)

    def react(self, table: Table, kind: str, fighter: Character, other: Character, amount: int) -> None:
        """M21: a triggered ability is used if it is ready and its owner can act. One that answers an
        attack goes to the attacker."""
        if not fighter.is_fighting() or self.is_stopped(fighter):
            return
        for ability in fighter.triggered:
            if ability.id != kind or fighter.wait(ability) or not self.has_recipient(fighter, ability):
                continue
            answers = ability.trigger in ("evade", "hurt") and (ability.is_attack or ability.on_enemy)
            if answers and not other.is_fighting():
                return
            target = other if answers else self.recipient(table, fighter, ability)
            if ability.is_attack:
                self.attack_with(table, fighter, target, ability, not answers)
            else:
                self.use(table, fighter, target, ability)
