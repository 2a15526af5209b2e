"""Tactics that work for any game, and that a game refines."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from mypy_extensions import mypyc_attr

from tiltyard.engine.fighter import DANGEROUS, RANDOM, WEAKEST, Fighter
from tiltyard.engine.questions import ACTION, ATTACK, END, MOVE, Option
from tiltyard.engine.tables.table import Ask, Table
from tiltyard.engine.tactics.closing import close_in, friends_beside, spread_out
from tiltyard.engine.tactics.dangers import Dangers
from tiltyard.engine.tactics.manners import best_manner
from tiltyard.engine.tactics.objectives import holds_out, is_mark
from tiltyard.engine.tactics.rehearsal import Rehearsal, holds_after_a_move, option_called
from tiltyard.engine.tactics.sparring.repertoire import Repertoire
from tiltyard.engine.tactics.targeting import most_dangerous, most_worth_felling, neediest, weakest
from tiltyard.engine.tactics.waiting import had_better_wait, met_by_advancing
from tiltyard.engine.tactics.weighing import best_deed
from tiltyard.engine.tactics.worth import Worths
from tiltyard.space.grids import Reach

if TYPE_CHECKING:
    from tiltyard.engine.system import System


def singled_out(fighter: Fighter, candidates: list[Fighter]) -> list[Fighter]:
    """The candidates that the fighter's plan has it go for, or else all of them."""
    focus = fighter._focus
    return candidates if focus is None else [it for it in candidates if it in focus] or candidates


@mypyc_attr(allow_interpreted_subclasses=True)
class Tactics:
    """Makes the choices that no person makes. Memory belongs in the fight's state, not here."""

    def __init__(self, fight: System[Any]) -> None:
        self.fight = fight
        self._dangers = Dangers(fight)
        # By team, and empty until it is asked for.
        self._plain_choices: list[bool] = []
        self._worths: Worths | None = None

    def choose(self, ask: Ask, fighter: Any, options: list[Option]) -> Option:
        """Attack, or move to attack, unless running another action shows that it does better.

        A choice within an attack goes by what the rules make of it.
        """
        me: Fighter = fighter
        question = ask.question
        if question.key == ACTION.key:
            return self._action(ask, me, options)
        if question.key in me.pins or (question.window and not self._is_real(ask)):
            return options[0]
        intent = ask.intent_of(me)
        if intent is not None and question.key in intent.answers:
            return option_called(intent.answers[question.key], options) or options[0]
        other: Fighter = ask.other
        if other.team != me.team:
            return self._within_an_attack(ask, me, other, options)
        weighed = None if question.usual or question.window else self._weighed(ask, me, options)
        return weighed or self._within_a_turn(ask, me, options)

    def _is_a_trade(self, ask: Ask, fighter: Fighter) -> bool | None:
        """Whether more is at stake than the harm of one attack. None if a fresh fighter is not asked this."""
        habits = self._repertoire(fighter).habits()
        return habits.trades.get((ask.question.key, self.fight.turn == fighter.index))

    def _within_an_attack(self, ask: Ask, fighter: Fighter, foe: Fighter, options: list[Option]) -> Option:
        key, worths = ask.question.key, self._known_worths()
        if not self._is_real(ask) or self._is_a_trade(ask, fighter) is False:
            return worths.best(fighter, foe, key, options)
        means = worths.ranked(fighter, foe, key, options).means
        return self._dangers.meanwhile(lambda: best_manner(self, fighter, foe, key, options, means))

    def _within_a_turn(self, ask: Ask, fighter: Fighter, options: list[Option]) -> Option:
        """The rule names no enemy, so it is whoever acts, or else the one that it is going for."""
        if not self._is_real(ask) or self._is_a_trade(ask, fighter) is None:
            return options[0]
        enemies: list[Fighter] = self.fight.enemies(fighter)
        if len(enemies) == 0:
            return options[0]
        actor: Fighter | None = self.fight.actor()
        foes = [actor] if actor is not None and actor in enemies else enemies
        key = ask.question.key
        return self._dangers.meanwhile(
            lambda: best_manner(self, fighter, most_worth_felling(self, fighter, foes), key, options, {})
        )

    def _action(self, ask: Ask, fighter: Fighter, options: list[Option]) -> Option:
        fight = self.fight
        ask.intent = None
        if len(options) == 2 and options[0] is ATTACK and options[1] is END:
            return ATTACK
        attack, move = option_called(ATTACK.id, options), option_called(MOVE.id, options)
        end = option_called(END.id, options)
        has_others = len(options) > int(attack is not None) + int(move is not None) + int(end is not None)
        if has_others or (
            move is not None and fight._briefing is not None and self._repertoire(fighter).has_actions
        ):
            weighed = self._weighed(ask, fighter, options)
            if weighed is not None:
                return weighed
        if move is None:
            return attack or self._first_that_wastes_nothing(ask, fighter, options)
        if attack is not None:
            return move if self._moves_first(ask, fighter) or self._steps_apart(ask, fighter) else attack
        if end is None or fight.map is None:
            return move
        # One who has already struck stays by its enemy.
        stays = fight.has_target(fighter, fight.attack_range(fighter)) or had_better_wait(fight, fighter)
        return end if stays and not self._steps_apart(ask, fighter) else move

    def _first_that_wastes_nothing(self, ask: Ask, fighter: Fighter, options: list[Option]) -> Option:
        """With no attack on offer, a potion or a spell that was found not to pay is still kept."""
        if options[0] is END or not self._may_rehearse(ask, fighter):
            return options[0]
        enemies: list[Fighter] = self.fight.enemies(fighter)
        deeds = self._repertoire(fighter).actions(fighter, enemies[0] if len(enemies) else fighter)
        wasteful = [deed.answers.get(ACTION.key) for deed in deeds if len(deed.costs) > 0]
        return next((option for option in options if option.id not in wasteful), options[0])

    def _is_real(self, ask: Ask) -> bool:
        """Whether later rounds count. They do not in a trial, whose fight has no briefing."""
        fight = self.fight
        return not (fight._briefing is None or fight._is_one_attack or isinstance(ask.table, Rehearsal))

    def _may_rehearse(self, ask: Ask, fighter: Fighter) -> bool:
        return self._is_real(ask) and self.fight.turn == fighter.index

    def _moves_first(self, ask: Ask, fighter: Fighter) -> bool:
        """Whether a move would reach a better target, cost no attack, and set no dice rolling.

        A mark is worth two moves. For any other, one who shoots or holds out keeps out of an enemy's reach.
        """
        fight = self.fight
        if fight.map is None or fighter.tactics == RANDOM or not self._may_rehearse(ask, fighter):
            return False
        enemies: list[Fighter] = fight.enemies(fighter)
        if len(enemies) < 2:
            return False
        wanted, hexes = self.target(ask.table, fighter, enemies), fight.attack_range(fighter)
        speed, gap = fight.move_points(fighter), fight.distance(fighter, wanted) - hexes
        later = speed if is_mark(fight, wanted) and gap > speed else 0
        if gap > speed + later or fight.in_range(fighter, wanted, hexes):
            return False
        is_wary = (hexes > 1 or holds_out(fight, fighter)) and not is_mark(fight, wanted)
        if is_wary and len(met_by_advancing(fight, fighter, enemies, gap)) > 0:
            return False
        gets_there = holds_after_a_move(
            fight, fighter, lambda: fight.in_range(fighter, wanted, hexes + later)
        )
        return gets_there and self._dangers.moves_freely(fighter)

    def _steps_apart(self, ask: Ask, fighter: Fighter) -> bool:
        """Whether it fears an area, and a move that costs nothing would leave fewer friends beside it."""
        fight = self.fight
        if fight.map is None or not self._may_rehearse(ask, fighter):
            return False
        if not self._fears_an_area(fighter, fight.enemies(fighter)):
            return False
        before = friends_beside(fight, fighter)
        if before == 0 or not self._dangers.moves_freely(fighter):
            return False
        return holds_after_a_move(fight, fighter, lambda: friends_beside(fight, fighter) < before)

    def _repertoire(self, fighter: Fighter) -> Repertoire:
        return self._dangers.repertoire(fighter)

    def _weighed(self, ask: Ask, fighter: Fighter, options: list[Option]) -> Option | None:
        """The option of the deed that beats attacking, if any does."""
        fight = self.fight
        enemies: list[Fighter] = fight.enemies(fighter)
        if len(enemies) == 0 or not self._may_rehearse(ask, fighter):
            return None
        key = ask.question.key
        intent = self._dangers.meanwhile(lambda: best_deed(self, fighter, enemies, key, options))
        if intent is None:
            return None
        ask.intent = ask.intent or intent
        return option_called(intent.answers[key], options)

    def worth(self, fighter: Fighter, other: Fighter, key: str, option: Option) -> float:
        """What an attack between the two is worth to the fighter, if it always picks this option."""
        return self._known_worths().of(fighter, other, key, option)

    def _known_worths(self) -> Worths:
        if self._worths is None:
            self._worths = Worths(self.fight)
        return self._worths

    def pick(self, ask: Ask, fighter: Any, candidates: list[Any]) -> Fighter:
        """Whom its action was meant for; else its target, or among friends the one who is worst off."""
        me: Fighter = fighter
        meant = ask.meant(me, candidates)
        if meant is not None:
            return meant
        enemies: list[Fighter] = candidates
        for candidate in enemies:
            if candidate.team == me.team:
                enemies = [other for other in enemies if other.team != me.team]
                return self.target(ask.table, me, enemies) if len(enemies) else neediest(candidates)
        return self.target(ask.table, me, enemies)

    def place(self, ask: Ask, fighter: Any, reach: Reach) -> int:
        fight = self.fight
        enemies: list[Fighter] = fight.enemies(fighter)
        intent = ask.intent_of(fighter)
        goal, hexes = None, fight.attack_range(fighter)
        if intent is not None and intent.target is not None:
            goal, hexes = intent.target, intent._within
            if intent._backs_off:
                return reach.away([goal.at], goal.at, hexes, True)
            end = reach.toward(goal.at, hexes, True)
        else:
            end = close_in(self, ask.table, fighter, enemies, reach) if len(enemies) else reach.start
        if not self._fears_an_area(fighter, enemies):
            return end
        if goal is None and had_better_wait(fight, fighter):
            end = reach.start
        return spread_out(fight, fighter, reach, end, goal or self.target(ask.table, fighter, enemies), hexes)

    def _fears_an_area(self, fighter: Fighter, enemies: list[Fighter]) -> bool:
        return any(
            deed.hits_several and deed.uses_left(enemy) > 0
            for enemy in enemies
            for deed in self._dangers.threats(enemy, fighter)
        )

    def number(self, ask: Ask, fighter: Any, low: int, high: int) -> int:
        return high

    def target(self, table: Table, fighter: Fighter, candidates: list[Fighter]) -> Fighter:
        """The candidate that the fighter's `tactics` field prefers. The weakest wins a tie."""
        candidates = singled_out(fighter, candidates)
        style = fighter.tactics
        if style == RANDOM:
            return candidates[table.chance(len(candidates))]
        if style == DANGEROUS:
            return most_dangerous(self, fighter, candidates)
        if style == WEAKEST:
            return weakest(candidates)
        if self._dangers.would_repeat_itself():
            return self._dangers.meanwhile(partial(most_worth_felling, self, fighter, candidates))
        return most_worth_felling(self, fighter, candidates)

    def danger(self, enemy: Fighter, fighter: Fighter) -> float:
        """The mean harm that the enemy would do to the fighter in a round, by attacks or other actions."""
        return self._dangers.of(enemy, fighter)
