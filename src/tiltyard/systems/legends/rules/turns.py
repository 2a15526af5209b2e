"""Initiative, and what a turn holds (L1 to L5)."""

from typing import Any

from mypy_extensions import mypyc_attr

from tiltyard.kit import ACTION, ATTACK, END, MOVE, Option, Table
from tiltyard.systems.legends.rules.creature import WELL, Creature
from tiltyard.systems.legends.rules.harm import D20
from tiltyard.systems.legends.rules.movement import Movement
from tiltyard.systems.legends.rules.questions import (
    ACTIONS,
    CAST,
    EXTRA,
    INITIATIVE_ROLL,
    JUMP,
    RUSH,
    TIE_ROLL,
    menu,
)


@mypyc_attr(allow_interpreted_subclasses=True)
class TurnRules(Movement):
    def read(self, rulings: Any, setting: Any) -> None:
        super().read(rulings, setting)
        self.modifier_wins_ties: bool = rulings.initiative_ties == "modifier"
        self.players_win_ties: bool = rulings.initiative_ties == "players_first"

    def initiative(self, table: Table, fighter: Creature) -> int:
        """L2, L3: a d20 plus Fortitude and Ingenuity, with no training."""
        return table.total(fighter, INITIATIVE_ROLL, self.d20(fighter), fighter.initiative_modifier)

    def precedence(self, fighter: Creature) -> int:
        """L4: the higher modifier wins a tie, unless the GM prefers players first or a roll-off."""
        if self.modifier_wins_ties:
            return fighter.initiative_modifier
        return 1 if self.players_win_ties and fighter.player else 0

    def break_tie(self, table: Table, tied: list[Creature]) -> list[Creature]:
        """L4: the tied go by their precedence, and what is still tied is rolled off on a d20."""
        best = max([self.precedence(fighter) for fighter in tied])
        ahead = [fighter for fighter in tied if self.precedence(fighter) == best]
        if len(ahead) == len(tied):
            return table.roll_off(tied, TIE_ROLL, D20)
        behind = [fighter for fighter in tied if self.precedence(fighter) != best]
        return table.roll_off(ahead, TIE_ROLL, D20) + self.break_tie(table, behind)

    def refresh(self, fighter: Creature) -> None:
        """L5, L7: a turn holds fresh movement points, one action and one Extra Action."""
        fighter.allow(True)

    def start_turn(self, table: Table, fighter: Creature) -> None:
        """L34: the dying start with a death save, unless stable. L24: then statuses deal their damage."""
        if fighter.stage != WELL:
            self.leave_gap(table, fighter)
            if fighter.is_slipping():
                self.death_save(table, fighter)
        if len(fighter.effects) > 0:
            self.suffer_statuses(table, fighter)
        if not fighter.is_standing():
            self.end_turn(table, fighter)

    def finish_turn(self, table: Table, fighter: Creature) -> None:
        """L7: nothing carries over. L30: a casting is lost in a turn that does not go on with it."""
        if fighter.may_act:
            self.drop_spell(table, fighter, "a round went by without it")
        fighter.allow(False)

    def has_actions_left(self, fighter: Creature) -> bool:
        if fighter.may_act or fighter.rushing or (self.map is not None and self.most_points(fighter) > 0):
            return True
        has_extra = fighter.may_extra and len(fighter.extras) > 0
        return has_extra and self.has_extra_ready(fighter) and self.can_act(fighter)

    def act(self, table: Table, fighter: Creature) -> None:
        """L5: move, take the action or take the Extra Action, in any order. Movement may be split."""
        actions = self.actions(fighter)
        if table.live:
            self.explain_actions(table, fighter, actions)
        action = table.choose(fighter, ACTION, actions)
        if action is END:
            self.end_turn(table, fighter)
        elif action is MOVE:
            self.move(table, fighter)
        elif action is JUMP:
            self.jump(table, fighter)
        elif action is EXTRA:
            fighter.may_extra = fighter.just_moved = False
            self.extra_action(table, fighter)
        else:
            self.take_action(table, fighter, action)

    def take_action(self, table: Table, fighter: Creature, action: Option) -> None:
        """L5: the action is Attack, Cast or Rush. L30: any but Cast breaks a casting. L13: a rusher's attack
        ends its movement."""
        fighter.may_act = fighter.just_moved = False
        if action is CAST:
            self.cast_action(table, fighter)
            return
        self.drop_spell(table, fighter, "the caster did something else")
        if action is RUSH:
            self.rush(table, fighter)
        elif fighter.rushing:
            self.rush_attack(table, fighter)
            fighter.rushing = fighter.may_move = False
        else:
            self.attack_action(table, fighter)

    def can_act(self, fighter: Creature) -> bool:
        """L11: it takes no action without footing. L24: nor under a status that stops actions."""
        return self.has_footing(fighter) and not self.is_stunned(fighter)

    def actions(self, fighter: Creature) -> list[Option]:
        """L5: what is left of the turn. L11: no action without footing. L13: a rusher may still attack."""
        can_act = self.can_act(fighter)
        has_action = can_act and fighter.may_act
        may_attack = has_action or (can_act and fighter.rushing)
        hexes = fighter.melee_range if fighter.rushing else fighter.longest_range
        return menu(
            attack=may_attack and hexes > 0 and self.any_in_reach(fighter, hexes),
            cast=has_action and any(self.can_cast(fighter, spell) for spell in fighter.spells),
            extra=can_act and fighter.may_extra and len(fighter.extras) > 0 and self.has_extra_ready(fighter),
            move=self.map is not None and self.most_points(fighter) > 0,
            rush=has_action and fighter.may_move and self.move_points(fighter) > 0,
            jump=self.map is not None and len(self.why_no_jump(fighter)) == 0,
        )

    def explain_actions(self, table: Table, fighter: Creature, actions: list[Option]) -> None:
        for action in ACTIONS:
            lacks_it = (action is CAST and not fighter.spells) or (action is EXTRA and not fighter.extras)
            if action not in actions and not lacks_it and (action is not ATTACK or fighter.arms):
                table.bar(action, self.why_not(fighter, action))
        if MOVE in actions:
            points = self.most_points(fighter)
            table.note(MOVE, "1 point" if points == 1 else f"{points} points")
        if JUMP in actions:
            table.note(JUMP, f"up to {self.jump_length(fighter)}")
        spell = fighter.spell_in_hand()
        if spell is not None and fighter.may_act:
            table.hint("Cast {spell} again this turn, or it is lost", spell.name)

    def why_not(self, fighter: Creature, action: Option) -> str:
        if action is MOVE or action is JUMP:
            if self.map is None:
                return "there is no map"
            return "no movement is left" if action is MOVE else self.why_no_jump(fighter)
        if action is EXTRA and not fighter.may_extra:
            return "its Extra Action is spent"
        if action is not EXTRA and not fighter.may_act and not (action is ATTACK and fighter.rushing):
            return "its action is spent"
        if not self.can_act(fighter):
            return "a status stops it" if self.is_stunned(fighter) else "it must reach firm footing first"
        if action is RUSH:
            return "it cannot move"
        if action is EXTRA:
            return "none has both a use left and a target in range"
        if action is ATTACK and fighter.rushing and fighter.melee_range == 0:
            return "a Rush allows only a melee attack"
        enemies = self.enemies(fighter)
        if action is CAST or not enemies:
            return "no enemy is in range"
        apart = [self.distance(fighter, enemy) for enemy in enemies]
        nearest = enemies[apart.index(min(apart))]
        hexes = fighter.melee_range if fighter.rushing else fighter.longest_range
        return f"no enemy is in range ({nearest.name}: {self.why_out_of_reach(fighter, nearest, hexes)})"
