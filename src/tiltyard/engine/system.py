"""The contract between the engine and a game."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, Final, TypeVar, cast

from mypy_extensions import mypyc_attr

from tiltyard.engine.cards.commands import card_commands
from tiltyard.engine.display import Command, Display, Tag
from tiltyard.engine.fight import set_footprint
from tiltyard.engine.fighter import BEGUN, LASTING, Effect, Fighter, Member
from tiltyard.engine.questions import ACTION, ATTACK, DESTINATION, END, MOVE, TARGET, Option
from tiltyard.engine.state import declared
from tiltyard.engine.tables.table import Table
from tiltyard.engine.tactics.usual import Tactics
from tiltyard.engine.turns import Turns
from tiltyard.errors import InputError
from tiltyard.space.grids import NOWHERE, Gait

if TYPE_CHECKING:
    from tiltyard.engine.game import Game

F = TypeVar("F", bound=Fighter)

ON_FOOT: Final = Gait(water=2)
USUAL_SPEED: Final = 6


@mypyc_attr(allow_interpreted_subclasses=True)
class System(Turns[F]):
    """A game's rules. One instance plays one fight and holds its state.

    A subclass sets `game` and writes `attack`. Everything else has a default.
    """

    game: ClassVar[Game]

    def __init__(self, rulings: Any, setting: Any) -> None:
        super().__init__()
        self.rulings: Any = rulings
        self.setting: Any = setting
        # Gives each fighter its plan and its skill.
        self._briefing: Callable[[Fighter], None] | None = None
        # For the odds of one attack, which no later round follows.
        self._is_one_attack = False
        self._count_of_endurance: Callable[[Any], int] | None = type(self).game.endurance
        self._ranks_each_round = type(self).game.initiative_each_round
        self.read(rulings, setting)
        self.reset()
        self.tactics: Tactics = type(self).game.tactics(self)

    def read(self, rulings: Any, setting: Any) -> None:
        """Take in the rulings and the encounter's own fields. There are no fighters yet."""

    def reset(self) -> None:
        """Set the fields of the system's own state as they are before a fight."""
        self.layout.reset(self)

    # The cast

    def enlist(self, member: Member) -> F:
        """Add a fresh fighter. It is not yet in the order or on the map."""
        fighter = cast(F, type(self).game.fighter(len(self.fighters), member))
        fighter._fog = self._fog
        self.fighters.append(fighter)
        self._join_team(fighter)
        self.recast(fighter, member)
        fighter.hidden = member.sheet.hidden
        fighter.arrives = member.sheet.arrives if member.sheet.arrives > 1 else 0
        fighter.present = fighter.arrives == 0
        fighter.reset()
        return fighter

    def recast(self, fighter: F, member: Member) -> None:
        """Give a fighter another sheet, and leave its state alone."""
        sheet = member.sheet
        changes_team = fighter.sheet.team != sheet.team
        fighter.member = member
        fighter.name = member.name
        fighter.sheet = sheet
        fighter.player = sheet.player
        fighter.tactics = sheet.tactics
        fighter.pins = {**self.setting.choose, **sheet.choose}
        fighter.modifiers = dict(sheet.modifiers)
        fighter.forget_form()
        fighter._range = fighter._speed = None
        self.tactics._plain_choices = []
        fighter.read(sheet)
        footprint = type(self).game.footprint
        if footprint is not None and self.map is not None:
            set_footprint(self, fighter, footprint(sheet))
        if self._briefing is not None:
            self._briefing(fighter)
        if changes_team:
            self.regroup()

    def regroup(self) -> None:
        """Number the teams as they first appear in the cast."""
        self.teams = []
        self.members = []
        self.rivals = []
        for fighter in self.fighters:
            self._join_team(fighter)

    def _join_team(self, fighter: F) -> None:
        if fighter.sheet.team not in self.teams:
            self.teams.append(fighter.sheet.team)
            self.rivals.append([other for team in self.members for other in team])
            self.members.append([])
        fighter.team = self.teams.index(fighter.sheet.team)
        self.members[fighter.team].append(fighter)
        for team, rivals in enumerate(self.rivals):
            if team != fighter.team:
                place = len(rivals)
                while place > 0 and rivals[place - 1].team > fighter.team:
                    place -= 1
                rivals.insert(place, fighter)

    def set_aside(self, members: list[Member]) -> System[F]:
        """A new fight under the same rules, with these fighters fresh and all in reach."""
        aside = type(self)(self.rulings, self.setting)
        for member in members:
            fighter = aside.enlist(member)
            fighter.present = True
            fighter.arrives = 0
        return aside

    def stage_attack(self, attacker: F) -> None:
        """Make a fight that was set aside ready for one attack, outside the flow of turns."""
        self.round = 1
        self.order = tuple(range(len(self.fighters)))
        self.turn = attacker.index
        attacker.progress = BEGUN
        self.refresh(attacker)

    # Acting

    def act(self, table: Table, fighter: F) -> None:
        """Take one action. With no override it is the whole turn: a move on a map, then an attack."""
        action = self.choose_action(table, fighter, True)
        if action is MOVE:
            self.walk(table, fighter)
            action = self.choose_action(table, fighter, False)
        if action is ATTACK:
            self.attack_someone(table, fighter)

    def choose_action(self, table: Table, fighter: F, may_move: bool) -> Option:
        """ATTACK if an enemy is in range, MOVE if it may and there is a map, or END."""
        actions = [MOVE, END] if may_move and fighter.at != NOWHERE else [END]
        if self.has_target(fighter, self.attack_range(fighter)):
            actions.insert(0, ATTACK)
        elif table.live and self.enemies(fighter):
            table.bar(ATTACK, "no enemy is in range")
        return table.choose(fighter, ACTION, actions)

    def attack_range(self, fighter: F) -> int:
        """In cells. With no override it is the sheet's `range`, or 1 if it has none."""
        if fighter._range is None:
            fighter._range = int(getattr(fighter.sheet, "range", 1))
        return fighter._range

    def move_points(self, fighter: F) -> int:
        """With no override it is the sheet's `speed`, or 6 if it has none."""
        if fighter._speed is None:
            fighter._speed = int(getattr(fighter.sheet, "speed", USUAL_SPEED))
        return fighter._speed

    def walk(self, table: Table, fighter: F) -> int:
        """Move to a cell of the fighter's choice. Returns the points spent."""
        reach = self.reach(fighter, ON_FOOT, self.move_points(fighter))
        cell = table.place(fighter, DESTINATION, reach)
        if cell == fighter.at:
            return 0
        fighter.at = cell
        if table.live:
            table.tell("", "{fighter} moves to {hex}", fighter, reach.map.name(cell))
        return reach.cost(cell) if reach.allows(cell) else self.move_points(fighter)

    def attack_someone(self, table: Table, fighter: F) -> None:
        """Pick an enemy in range, and attack it."""
        # With nobody in range, the GM has forced this attack.
        targets = self.targets(table, fighter, self.attack_range(fighter)) or self.enemies(fighter)
        if not targets:
            return
        counted = table.attack_rolls
        self.attack(table, fighter, table.pick(fighter, TARGET, targets))
        if table.attack_rolls == counted:
            self.count_attack(table, fighter)

    def attack(self, table: Table, attacker: F, target: F) -> None:
        """One whole attack action, all of it at this target, which is in reach."""
        raise NotImplementedError("A system must say how one fighter attacks another: define attack().")

    def count_attack(self, table: Table, attacker: Fighter) -> None:
        """Count one weapon at one target, hit or miss. Attacking gives a hidden fighter away.

        `attack_someone` does it for an `attack` that does not.
        """
        table.attack_rolls += 1
        if attacker.hidden:
            self.reveal(table, attacker)

    def measures(self, target: F, lost: int) -> dict[str, int]:
        """What `odds attack` reports of a target that has lost so much vigor."""
        return {"damage": lost, "down": int(target.is_down())}

    # For the screens and the GM

    def describe(self, fighter: F) -> list[Display]:
        return [self.effect_tag(effect) for effect in fighter.effects]

    def effect_tag(self, effect: Effect) -> Tag:
        label = effect.name.replace("_", " ")
        if effect.turns > 0:
            label += f" ({effect.turns} turn{'' if effect.turns == 1 else 's'})"
        return Tag(label, "gm" if effect.secret else "all")

    def commands(self) -> list[Command]:
        """Extend this list. By convention it has `damage`, `heal` and `revive`."""
        return [
            Command("act", "Take one action out of turn", self.act_out_of_turn, label="Act out of turn"),
            *card_commands(type(self)),
        ]

    def act_out_of_turn(self, table: Table, fighter: F) -> None:
        if not fighter.is_fighting():
            raise InputError(f"{fighter.name} is not in the fight and cannot act.")
        allowance = {name: getattr(fighter, name) for name in declared(type(fighter), "TURN_STATE")}
        was_out_of_turn = self.out_of_turn
        self.out_of_turn = True
        try:
            self.refresh(fighter)
            self.act(table, fighter)
        finally:
            self.out_of_turn = was_out_of_turn
        for name, value in allowance.items():
            setattr(fighter, name, value)

    def conditions(self) -> list[str]:
        """The names of the effects that the rules know, for the GM to pick from."""
        return []

    def inflict(self, table: Table, fighter: F, condition: str, turns: int = LASTING) -> None:
        """The GM puts a condition on a fighter."""
        self.add_effect(fighter, condition, turns)

    def cure(self, table: Table, fighter: F, condition: str) -> None:
        """The GM takes a condition off."""
        self.remove_effect(fighter, condition)

    def reconcile(self, table: Table, fighter: F) -> None:
        """The GM has set one of the fighter's values. Follow it through, or raise InputError."""
