"""Teams' turns, and a fighter's two Actions (C7, C8, C13, C18)."""

from mypy_extensions import mypyc_attr

from tiltyard.kit import ACTION, DONE, END, Option, Table
from tiltyard.systems.crossroads.rules import questions, terms
from tiltyard.systems.crossroads.rules.fighter import Character
from tiltyard.systems.crossroads.rules.reactions import ReactionRules


@mypyc_attr(allow_interpreted_subclasses=True)
class TurnRules(ReactionRules):
    def open(self, table: Table) -> None:
        for fighter in self.fighters:
            fighter.in_bed = False
            if fighter.woken:
                continue
            if fighter.vigor() <= 0:
                self.fall(table, None, fighter, False)
            elif fighter.is_injured() or len(fighter.effects):
                self.check_statistics(table, None, fighter)
        super().open(table)

    def set_order(self, table: Table) -> None:
        """C7."""
        named: str | None = self.setting.first
        if named is not None and named in self.teams:
            self.lead_with(table, self.teams.index(named))
            return
        present = [team for team in range(len(self.teams)) if len(self.in_action(team))]
        self.lead_with(table, present[table.lot(len(present))] if len(present) else 0)

    def lead_with(self, table: Table, first: int) -> None:
        """C7: the other teams follow as they are listed."""
        order: list[int] = []
        for offset in range(len(self.teams)):
            for fighter in self.members[(first + offset) % len(self.teams)]:
                if fighter.present:
                    order.append(fighter.index)
        self.order = tuple(order)
        table.tell("C7", "First to act: {team}", self.teams[first])

    def join_order(self, table: Table, newcomers: list[Character]) -> None:
        """C7: a latecomer acts with its team, and a new team last."""
        joining = [fighter.index for fighter in newcomers]
        order = [index for index in self.order if index not in joining]
        for newcomer in newcomers:
            mates = [n for n in range(len(order)) if self.fighters[order[n]].team == newcomer.team]
            order.insert(mates[-1] + 1 if mates else len(order), newcomer.index)
        self.order = tuple(order)

    def next_fighter(self, table: Table) -> Character | None:
        """C7: any of the teammates who stand together at the head of the order."""
        waiting: list[Character] = []
        for index in self.order:
            fighter = self.fighters[index]
            if fighter.progress == DONE:
                continue
            if len(waiting) and fighter.team != waiting[0].team:
                break
            if fighter.is_fighting():
                waiting.append(fighter)
            elif len(waiting) == 0:
                return fighter
        return table.pick(waiting[0], questions.NEXT, waiting) if len(waiting) else None

    def refresh(self, fighter: Character) -> None:
        """C8, and C46's Disoriented and Stunned."""
        fighter.actions = terms.TURN_ACTIONS
        if len(fighter.effects):
            if fighter.has(terms.DISORIENTED):
                fighter.actions = 1
            if fighter.has(terms.STAGGERED):
                fighter.actions -= 1
            if fighter.has(terms.STUNNED):
                fighter.actions = 0

    def opens_team_turn(self, fighter: Character) -> bool:
        for ally in self.members[fighter.team]:  # noqa: SIM110 - a generator costs an allocation
            if ally.progress == DONE and ally.is_fighting():
                return False
        return True

    def start_turn(self, table: Table, fighter: Character) -> None:
        """C13, C14, C18, C46, C55."""
        if self.opens_team_turn(fighter):
            self.check_morale(table, fighter.team)
        if fighter.owed > 0:
            fighter.actions = max(0, fighter.actions - fighter.owed)
            words = "{fighter} has Reacted, and has {actions} of 2 Actions left"
            table.tell("C13", words, fighter, fighter.actions)
        fighter.owed = fighter.dodges = fighter.parries = fighter.blocks = 0
        fighter.reaction = False
        fighter.readied = fighter.stance = ""
        if len(fighter.effects):
            self.remove_effect(fighter, terms.UNAWARE)
            self.suffer(table, fighter)
        if not (fighter.is_standing() and self.has_actions_left(fighter)):
            self.end_turn(table, fighter)

    def finish_turn(self, table: Table, fighter: Character) -> None:
        fighter.actions = 0
        fighter.wavering = False

    def has_actions_left(self, fighter: Character) -> bool:
        return fighter.actions > 0 and not fighter.has(terms.STUNNED)

    def act(self, table: Table, fighter: Character) -> None:
        """C8, C12, C54."""
        if not self.has_actions_left(fighter) or (not self.out_of_turn and self.open_window(table, fighter)):
            return
        budget = fighter.actions
        if fighter.has(terms.FEARED) and not fighter.has(terms.GRAPPLED):
            fighter.actions = 0
            self.run_in_fear(table, fighter, budget)
            if self.has_legs(fighter):
                self.spring_triggers(fighter, questions.RUN)
            return
        options = self.actions(table, fighter)
        table.hint("Actions left: {actions}", budget)
        action = table.choose(fighter, ACTION, options, None, None, budget)
        if action is END:
            self.end_turn(table, fighter)
        elif action is questions.READY:
            self.ready(table, fighter)
        elif action is questions.SHARE or action is questions.REFRESH:
            self.spend_freely(table, fighter, action)
        elif action is questions.FLEE:
            self.pay(fighter, 1)
            self.flee(table, fighter)
        elif action is questions.SURRENDER:
            self.pay(fighter, 1)
            self.offer_surrender(table, fighter)
        else:
            self.perform(table, fighter, action, budget)
            self.spring_triggers(fighter, action)

    def actions(self, table: Table, fighter: Character) -> list[Option]:
        options: list[Option] = []
        self.offer_deeds(table, fighter, fighter.actions, options)
        if len(fighter.readied) == 0 and not fighter.has(terms.GRAPPLED):
            options.append(questions.READY)
        if self.has_legs(fighter):
            options.append(questions.FLEE)
        options.append(questions.SURRENDER)
        self.offer_spending(fighter, options)
        options.append(END)
        return options
