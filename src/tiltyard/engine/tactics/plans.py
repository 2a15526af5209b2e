"""Following a plan: at each question, the first order that applies to it. The tactics do the rest."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from tiltyard.engine.fighter import Fighter
from tiltyard.engine.questions import ACTION, ATTACK, DESTINATION, END, MOVE, TARGET, Option, option_id
from tiltyard.engine.tables.table import Ask, Intent
from tiltyard.engine.tactics.choosers import Chooser
from tiltyard.engine.tactics.conditions import Conditions, is_called
from tiltyard.engine.tactics.rehearsal import Rehearsal, option_called, plainest
from tiltyard.engine.tactics.targeting import closest, neediest
from tiltyard.space.grids import Reach

if TYPE_CHECKING:
    from tiltyard.engine.system import System

HOLD: Final = "hold"
CLOSE: Final = "close"
KEEP_AWAY: Final = "keep_away"
GUARD: Final = "guard"
# With range bands a move is a choice. An order takes the option of this id, wherever it is offered.
_HEADINGS: Final = {CLOSE: "toward", KEEP_AWAY: "away", GUARD: "toward"}


class Order:
    def __init__(self, fight: System[Any], order: Any) -> None:
        self.when = Conditions(fight, order.when)
        self.answers: dict[str, str] = dict(order.choose)
        self.never: dict[str, list[str]] = dict(order.never)
        self.action: str = self.answers.get(ACTION.key, "")
        self.move: str = order.move or ""
        self.ward: str = order.ward or ""
        target: str = order.target or ""
        self.style = target if target in type(fight).game.styles else ""
        self.target = "" if self.style else target
        self.narrows = len(self.target) > 0 or self.when.concern_target

    def allows(self, fighter: Fighter, target: Fighter) -> bool:
        return (not self.target or is_called(target, self.target)) and self.when.allow(fighter, target)


class Planned(Chooser):
    """One fighter's orders. What they leave open goes to `otherwise`."""

    def __init__(self, fight: System[Any], orders: list[Order], otherwise: Chooser) -> None:
        super().__init__(fight)
        self.orders = orders
        self.otherwise = otherwise
        self.directs = any(order.narrows or order.style or order.move for order in orders)

    # Which orders count

    def in_force(self, ask: Ask, fighter: Fighter) -> list[Order]:
        """An order that names an action other than attacking holds from when that is taken, and only then."""
        intent = ask.intent_of(fighter)
        is_action = ask.question.key == ACTION.key
        taken = None if intent is None or is_action else intent.order
        orders: list[Order] = []
        for order in self.orders:
            if order is taken:
                orders.insert(0, order)
            elif (is_action or order.action in ("", ATTACK.id)) and self.applies(order, fighter, ask.other):
                orders.append(order)
        return orders

    def applies(self, order: Order, fighter: Fighter, other: Fighter) -> bool:
        if not order.when.hold(fighter):
            return False
        if not order.narrows:
            return True
        return (
            order.allows(fighter, other)
            if other.team != fighter.team
            else len(self.marks(order, fighter)) > 0
        )

    def marks(self, order: Order, fighter: Fighter) -> list[Fighter]:
        """Those whom an order can mean: enemies, or the allies that it names."""
        known: list[Fighter] = self.fight.enemies(fighter)
        if order.target:
            known += [ally for ally in [fighter, *self.fight.allies(fighter)] if not ally.is_dead()]
        return [other for other in known if order.allows(fighter, other)]

    def focus(self, fighter: Fighter, orders: list[Order]) -> None:
        """Have the tactics, too, go for the plan's target, until `unfocus`."""
        for order in orders if self.directs else []:
            if order.narrows or order.style:
                fighter._focus = self.marks(order, fighter) if order.narrows else None
                fighter.tactics = order.style or fighter.tactics
                return

    def unfocus(self, fighter: Fighter) -> None:
        if self.directs:
            fighter._focus = None
            fighter.tactics = fighter.sheet.tactics

    # The questions

    def choose(self, ask: Ask, fighter: Fighter, options: list[Option]) -> Option:
        key = ask.question.key
        orders = self.in_force(ask, fighter)
        self.focus(fighter, orders)
        try:
            if key == ACTION.key:
                return self.action(ask, fighter, options, orders)
            for order in orders:
                ordered = option_called(order.answers[key], options) if key in order.answers else None
                ordered = ordered or (self.way(order, fighter, options) if order.move else None)
                if ordered is not None:
                    return ordered
                options = _without(options, order.never.get(key))
            return self.left_open(ask, fighter, options)
        finally:
            self.unfocus(fighter)

    def left_open(self, ask: Ask, fighter: Fighter, options: list[Option]) -> Option:
        chosen = options[0] if len(options) == 1 else self.otherwise.choose(ask, fighter, options)
        return chosen if chosen in options else plainest(options)

    def action(self, ask: Ask, fighter: Fighter, options: list[Option], orders: list[Order]) -> Option:
        mover: Order | None = None
        for order in orders:
            ordered = option_called(order.action, options) if order.action else None
            if order.move and mover is None:
                mover = order
                if MOVE in options and self.should_move(order, fighter, options):
                    ask.intent = Intent(fighter, {}, None, order)
                    return MOVE
            if ordered is not None and self.can_follow(order, fighter):
                ask.intent = Intent(fighter, {}, None, order)
                return ordered
            options = _without(options, order.never.get(ACTION.key))
        while True:
            chosen = self.left_open(ask, fighter, options)
            if len(options) == 1 or not self.is_against(orders, mover, fighter, chosen):
                return chosen
            ask.intent = None
            options = _without(options, [chosen.id])

    def can_follow(self, order: Order, fighter: Fighter) -> bool:
        """Whether its other choices are on offer after its action, and a target that it means.

        An action that costs nothing and does nothing would be taken for ever, and so is not followed.
        """
        if order.action in (ATTACK.id, END.id):
            return True
        fight, meant = self.fight, self.meant(order, fighter)
        focus, style, before = fighter._focus, fighter.tactics, fight.snapshot()
        rehearsal = Rehearsal(fight, fighter)
        rehearsal.expect(order.answers, meant)
        gets_on = rehearsal.try_out(
            lambda: float(not fight.has_actions_left(fighter) or fight.snapshot() != before)
        )
        fighter._focus, fighter.tactics = focus, style
        if gets_on == 0:
            return False
        picked = rehearsal.picked
        return picked is None or picked in meant or not any(it.team == picked.team for it in meant)

    def meant(self, order: Order, fighter: Fighter) -> list[Fighter]:
        if order.narrows:
            return self.marks(order, fighter)
        return [] if order.when.ally.is_open else order.when.patients(fighter)

    def is_against(self, orders: list[Order], mover: Order | None, fighter: Fighter, action: Option) -> bool:
        """Whether an action of the tactics' would move it against orders, or leave only forbidden options."""
        stays = mover is not None and mover.move != CLOSE
        if action is MOVE and mover is not None:
            if stays and (mover.move != KEEP_AWAY or self.has_shot(fighter)):
                return True
            # A move that goes nowhere may cost nothing, and would be chosen for ever.
            return not self.moves(Rehearsal(self.fight, fighter), MOVE, mover)
        if action in (ATTACK, MOVE, END) or not (stays or any(len(order.never) for order in orders)):
            return False
        rehearsal = Rehearsal(self.fight, fighter)
        if self.moves(rehearsal, action) and stays:
            return mover is not None and (mover.move != KEEP_AWAY or self.has_shot(fighter))
        for key, offered in rehearsal.asked.items():
            banned = [id for order in orders for id in order.never.get(key, [])]
            if key != ACTION.key and all(option.id in banned for option in offered):
                return True
        return False

    def pick(self, ask: Ask, fighter: Fighter, candidates: list[Fighter]) -> Fighter:
        key = ask.question.key
        orders = self.in_force(ask, fighter)
        for order in orders:
            named = [it for it in candidates if option_id(it.name) == order.answers.get(key)]
            if len(named) == 0 and (key == TARGET.key or order.action):
                meant = self.meant(order, fighter)
                named = [it for it in candidates if it in meant]
            if len(named):
                candidates = _densest(order, fighter, named)
                break
        self.focus(fighter, orders)
        try:
            picked = candidates[0] if len(candidates) == 1 else self.otherwise.pick(ask, fighter, candidates)
        finally:
            self.unfocus(fighter)
        return picked if picked in candidates else candidates[0]

    def number(self, ask: Ask, fighter: Fighter, low: int, high: int) -> int:
        for order in self.in_force(ask, fighter):
            given = order.answers.get(ask.question.key, "")
            if given in ("least", "most"):
                return low if given == "least" else high
            if given.removeprefix("-").isdecimal():
                return min(high, max(low, int(given)))
        return self.otherwise.number(ask, fighter, low, high)

    # Movement

    def place(self, ask: Ask, fighter: Fighter, reach: Reach) -> int:
        orders = self.in_force(ask, fighter)
        self.focus(fighter, orders)
        try:
            for order in orders if ask.question.key == DESTINATION.key else []:
                if order.move:
                    return self.destination(order, fighter, reach)
            return self.otherwise.place(ask, fighter, reach)
        finally:
            self.unfocus(fighter)

    def goal(self, order: Order, fighter: Fighter) -> Fighter | None:
        """Whom it closes on, keeps in range, or stands by."""
        if order.move == GUARD:
            allies: list[Fighter] = [it for it in self.fight.allies(fighter) if not it.is_dead()]
            wards = [ally for ally in allies if is_called(ally, order.ward)] if order.ward else allies
            return neediest(wards) if len(wards) else None
        enemies: list[Fighter] = self.fight.enemies(fighter)
        meant = [enemy for enemy in enemies if order.allows(fighter, enemy)] or enemies
        return closest(self.fight, fighter, meant) if len(meant) else None

    def destination(self, order: Order, fighter: Fighter, reach: Reach) -> int:
        goal = self.goal(order, fighter)
        if order.move == HOLD or goal is None:
            return reach.start
        enemies: list[Fighter] = self.fight.enemies(fighter)
        if order.move == KEEP_AWAY:
            return reach.away([enemy.at for enemy in enemies], goal.at, self.fight.attack_range(fighter))
        if order.move == GUARD and len(enemies):
            threat = closest(self.fight, goal, enemies)
            if self.fight.distance(goal, threat) <= 2:
                goal = threat
        return reach.toward(goal.at, 1, True)

    def way(self, order: Order, fighter: Fighter, options: list[Option]) -> Option | None:
        """With range bands: the heading, or the option that stands for the goal."""
        if self.fight.map is not None or order.move == HOLD:
            return None
        goal = self.goal(order, fighter)
        for option in options:
            if option.id == _HEADINGS[order.move] or (goal is not None and option.thing is goal):
                return option
        return None

    def has_shot(self, fighter: Fighter) -> bool:
        return self.fight.has_target(fighter, self.fight.attack_range(fighter))

    def should_move(self, order: Order, fighter: Fighter, options: list[Option]) -> bool:
        fight = self.fight
        goal = self.goal(order, fighter)
        if order.move == HOLD or goal is None:
            return False
        has_map = fight.map is not None
        if order.move == KEEP_AWAY:
            is_wanted = any(
                fight.distance(fighter, enemy) <= (fight.move_points(enemy) + 1 if has_map else 1)
                for enemy in fight.enemies(fighter)
            )
        else:
            is_wanted = fight.distance(fighter, goal) > int(has_map)
            if order.move == GUARD and has_map:
                is_wanted = ATTACK not in options or fight.distance(fighter, goal) > 2
        return is_wanted and self.moves(Rehearsal(fight, fighter), MOVE, order)

    def moves(self, rehearsal: Rehearsal, action: Option, order: Order | None = None) -> bool:
        """Whether taking the action would leave it anywhere else."""
        fighter, fight = rehearsal.fighter, self.fight
        focus, style = fighter._focus, fighter.tactics
        at, ranges = fighter.at, fight.ranges
        rehearsal.expect({ACTION.key: action.id}, [])
        rehearsal.thinks = True
        rehearsal.ask.intent = Intent(fighter, {}, None, order)
        moved = rehearsal.try_out(lambda: float(fighter.at != at or fight.ranges != ranges))
        fighter._focus, fighter.tactics = focus, style
        return moved > 0


def _without(options: list[Option], ids: list[str] | None) -> list[Option]:
    """All of them, if none would be left."""
    return options if ids is None else [option for option in options if option.id not in ids] or options


def _densest(order: Order, fighter: Fighter, candidates: list[Fighter]) -> list[Fighter]:
    if order.when.enemies_in_area == 0:
        return candidates
    crowds = [order.when.crowd(fighter, candidate, order.when.area) for candidate in candidates]
    most = max(crowds)
    return [candidates[n] for n in range(len(crowds)) if crowds[n] == most]
