"""Initiative, and what a turn holds (L1 to L5)."""

from typing import Any, Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import ACTION, ATTACK, END, MOVE, Option, Table
from tiltyard.systems.legends.rules.creature import Creature
from tiltyard.systems.legends.rules.movement import MovementRules
from tiltyard.systems.legends.rules.questions import (
    ACTIONS,
    CAST,
    EXTRA,
    INITIATIVE_ROLL,
    JUMP,
    RUSH,
    TIE_ROLL,
)
from tiltyard.systems.legends.rules.statuses import D20

# Every menu is built once. A bit stands for each of ACTIONS, in its order.
_ATTACK: Final = 1
_CAST: Final = 2
_EXTRA: Final = 4
_MOVE: Final = 8
_RUSH: Final = 16
_JUMP: Final = 32
_MENUS: Final = [[ACTIONS[n] for n in range(6) if bits >> n & 1] + [END] for bits in range(64)]


@mypyc_attr(allow_interpreted_subclasses=True)
class TurnRules(MovementRules):
    def read(self, rulings: Any, setting: Any) -> None:
        super().read(rulings, setting)
        self.modifier_wins_ties: bool = rulings.initiative_ties == "modifier"
        self.players_win_ties: bool = rulings.initiative_ties == "players_first"

    def initiative(self, table: Table, fighter: Creature) -> int:
        """L2, L3."""
        return table.total(fighter, INITIATIVE_ROLL, self.d20(fighter), fighter.initiative_modifier)

    def precedence(self, fighter: Creature) -> int:
        """L4."""
        if self.modifier_wins_ties:
            return fighter.initiative_modifier
        return 1 if self.players_win_ties and fighter.player else 0

    def break_tie(self, table: Table, tied: list[Creature]) -> list[Creature]:
        """L4."""
        best = self.precedence(tied[0])
        for fighter in tied:
            best = max(best, self.precedence(fighter))
        ahead = [fighter for fighter in tied if self.precedence(fighter) == best]
        if len(ahead) == len(tied):
            return table.roll_off(tied, TIE_ROLL, D20)
        behind = [fighter for fighter in tied if self.precedence(fighter) != best]
        return table.roll_off(ahead, TIE_ROLL, D20) + self.break_tie(table, behind)

    def refresh(self, fighter: Creature) -> None:
        """L5, L7."""
        fighter.allow(True)

    def start_turn(self, table: Table, fighter: Creature) -> None:
        """L34."""
        if fighter.is_slipping():
            self.death_save(table, fighter)
        if len(fighter.effects) > 0:
            self.suffer_statuses(table, fighter)
        if not fighter.is_standing():
            self.end_turn(table, fighter)

    def finish_turn(self, table: Table, fighter: Creature) -> None:
        """L7, L30."""
        if fighter.may_act:
            self.drop_spell(table, fighter, "a round went by without it")
        fighter.allow(False)

    def has_actions_left(self, fighter: Creature) -> bool:
        if fighter.may_act or fighter.rushing:
            return True
        if self.map is not None and self.most_points(fighter) > 0:
            return True
        has_extra = fighter.may_extra and len(fighter.extras) > 0
        return has_extra and self.has_extra_ready(fighter) and self.can_act(fighter)

    def act(self, table: Table, fighter: Creature) -> None:
        """L5."""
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
        """L5, L13, L30."""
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
        """L11."""
        return self.has_footing(fighter) and not self.is_stunned(fighter)

    def actions(self, fighter: Creature) -> list[Option]:
        """L5, L11, L13."""
        bits = 0
        if self.can_act(fighter):
            hexes = fighter.melee_range if fighter.rushing else fighter.longest_range
            if (fighter.may_act or fighter.rushing) and hexes > 0 and self.any_in_reach(fighter, hexes):
                bits |= _ATTACK
            if fighter.may_act and len(fighter.spells) > 0 and self.has_spell_ready(fighter):
                bits |= _CAST
            if fighter.may_extra and len(fighter.extras) > 0 and self.has_extra_ready(fighter):
                bits |= _EXTRA
            if fighter.may_act and self.can_rush(fighter):
                bits |= _RUSH
        if self.map is not None:
            if self.most_points(fighter) > 0:
                bits |= _MOVE
            if len(self.why_no_jump(fighter)) == 0:
                bits |= _JUMP
        return _MENUS[bits]

    def can_rush(self, fighter: Creature) -> bool:
        paces = self.paces(fighter)
        return fighter.may_move and len(paces) > 0 and self.slowed(fighter, paces[0].speed) > 0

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
