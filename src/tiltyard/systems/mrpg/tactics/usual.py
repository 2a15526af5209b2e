"""How a sensible person plays: take what is worth the most hit points, dealt, saved or restored."""

from typing import Any, Final, cast

from mypy_extensions import mypyc_attr

from tiltyard.kit import ACTION, ATTACK, END, Ask, Fighter, Option, Table, holds_out, is_mark, would_last
from tiltyard.systems.mrpg.rules.abilities import ABILITY, SNEAKING, WEAPON
from tiltyard.systems.mrpg.rules.fighter import Ability, Character
from tiltyard.systems.mrpg.tactics.race import Race
from tiltyard.systems.mrpg.tactics.worth import Worth

# An ability with a cooldown is kept for a better moment unless it does this many times as much.
WORTH_SPENDING: Final = 1.05
# One whose fall would lose the fight stays hidden while its guards would last so many times as long.
OUTLASTED: Final = 2.0


@mypyc_attr(allow_interpreted_subclasses=True)
class MRPGTactics(Worth):
    def choose(self, ask: Ask, fighter: Any, options: list[Option]) -> Option:
        question = ask.question
        if question is ACTION:
            return self.action(ask, fighter, options)
        if question is ABILITY:
            race = Race(self.rules, self.usual_threat, fighter, ask.other)
            worth = [self.way_worth(race, fighter, way) for way in options]
            return options[worth.index(max(worth))]
        if question is WEAPON:
            return self.best_weapon(fighter, ask.other)
        return super().choose(ask, fighter, options)

    def pick(self, ask: Ask, fighter: Any, candidates: list[Any]) -> Fighter:
        ability = ask.about
        if isinstance(ability, Ability) and ability.stands_alone:
            # Plain damage goes where an attack would.
            if ability.on_enemy and not ability.effect and ability.stars is None:
                return self.target(ask.table, fighter, candidates)
            return self.best_recipient(self.race(ask.table, fighter), fighter, ability, candidates)
        if ability is SNEAKING and not fighter.hidden:
            # Its first blow has given it away, but this one is as sure to land.
            fighter.hidden = True
            try:
                return self.target(ask.table, fighter, candidates)
            finally:
                fighter.hidden = False
        return ask.meant(fighter, candidates) or self.target(ask.table, fighter, candidates)

    def race(self, table: Table, fighter: Character) -> Race:
        """With no enemy in sight, it measures itself against its own like."""
        enemies = cast(list[Fighter], self.rules.enemies(fighter))
        foe = cast(Character, self.target(table, fighter, enemies)) if enemies else fighter
        return Race(self.rules, self.usual_threat, fighter, foe)

    def action(self, ask: Ask, fighter: Character, options: list[Option]) -> Option:
        """Free abilities that help come first. Any other must beat attacking."""
        can_attack = options[0] is ATTACK
        lies_low = fighter.hidden and self.had_better_hide(fighter)
        if can_attack and len(options) == 2 and not lies_low:
            return ATTACK
        race = self.race(ask.table, fighter)
        best, most = END, 0.0
        if can_attack and not lies_low:
            best, most = ATTACK, self.best_attack_worth(race, fighter)
        # Harming an enemy from hiding would throw away the sneak attack.
        keeps_hidden = fighter.hidden and (can_attack or lies_low)
        for option in options:
            if isinstance(option, Ability) and not (option.on_enemy and keeps_hidden):
                recipient = self.best_recipient(race, fighter, option, self.recipients(fighter, option))
                worth = self.use_worth(race, fighter, recipient, option)
                if option.free and worth > self.worth_keeping(race, fighter, recipient, option, can_attack):
                    return option
                if worth > most and not option.free:
                    best, most = option, worth
        if best is ATTACK:
            ask.mean_for(fighter, race.foe)
        return best

    def had_better_hide(self, fighter: Character) -> bool:
        """Nobody can fell one who stays hidden. That is a sure way to hold out, and saves a frail mark."""
        rules = self.rules
        if holds_out(rules, fighter):
            return True
        if not is_mark(rules, fighter):
            return False
        guards = [it for it in rules.allies(fighter) if it.is_standing() and not it.hidden]
        enemies = rules.enemies(fighter)
        guarded_for = sum([would_last(rules, it, enemies) for it in guards], 0.0)
        return guarded_for > OUTLASTED * would_last(rules, fighter, enemies)

    def worth_keeping(
        self, race: Race, user: Character, recipient: Character, ability: Ability, can_attack: bool
    ) -> float:
        """What a free ability could do if it were not used now: ride on the attack, or heal a worse wound."""
        if ability.is_attack and can_attack:
            plain = self.attack_worth(race, user, race.foe, None)
            return max(0.0, self.attack_worth(race, user, race.foe, ability) - plain)
        if ability.healing is not None and ability.cooldown > 0 and 2 * recipient.hp > recipient.max_hp:
            return race.rate * ability.healing.low / 2
        return 0.0

    def best_attack_worth(self, race: Race, fighter: Character) -> float:
        most = self.attack_worth(race, fighter, race.foe, None) if fighter.weapons else 0.0
        for ability in fighter.attack_abilities:
            if fighter.wait(ability) == 0:
                most = max(most, self.attack_worth(race, fighter, race.foe, ability))
        for ability in fighter.triggered:
            if ability.trigger == "hit" and ability.on_enemy and fighter.wait(ability) == 0:
                most += self.hits(fighter, race.foe, None) * self.use_worth(race, fighter, race.foe, ability)
        return most

    def way_worth(self, race: Race, fighter: Character, way: Option) -> float:
        if not isinstance(way, Ability):
            return self.attack_worth(race, fighter, race.foe, None)
        return self.attack_worth(race, fighter, race.foe, way) / (WORTH_SPENDING if way.cooldown else 1.0)

    def recipients(self, user: Character, ability: Ability) -> list[Character]:
        if ability.on_enemy:
            return self.rules.enemies(user)
        return self.rules.friends(user) if ability.on_ally else [user]

    def best_recipient(
        self, race: Race, user: Character, ability: Ability, among: list[Character]
    ) -> Character:
        """The weakest wins a tie."""
        best = among[0]
        if len(among) > 1:
            most = -1.0
            for candidate in among:
                worth = self.use_worth(race, user, candidate, ability)
                if worth > most or (worth == most and candidate.hp < best.hp):
                    best, most = candidate, worth
        return best
