"""The ninth layer: whose turn it is, who may cut in, and how the fight ends."""

from typing import Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import ACTION, DONE, END, LASTING, Option, Table
from tiltyard.systems.crossroads.rules import conditions, questions, terms
from tiltyard.systems.crossroads.rules.actions import Actions
from tiltyard.systems.crossroads.rules.conditions import GRAPPLED, LEGS, is_denied
from tiltyard.systems.crossroads.rules.fighter import Character

_ENDINGS: Final = {terms.SURRENDERED: "surrender", terms.CAPTURED: "capture", terms.FLED: "flight"}


def _can_refresh(fighter: Character) -> bool:
    return fighter.momentum >= terms.FATE_PRICE and fighter.fate < fighter.most_fate


@mypyc_attr(allow_interpreted_subclasses=True)
class Rounds(Actions):
    def open(self, table: Table) -> None:
        """C36: whoever brings wounds or injuries that put it Out of Action starts so."""
        for fighter in self.fighters:
            fighter.in_bed = False
            if fighter.vigor() <= 0 and not fighter.woken:
                self.fall(table, None, fighter, False)
            elif (fighter.is_injured() or fighter.effects) and not fighter.woken:
                self.check_statistics(table, None, fighter)
        super().open(table)

    def in_action(self, team: int) -> list[Character]:
        return [fighter for fighter in self.members[team] if fighter.is_fighting()]

    def has_player(self, team: int) -> bool:
        return any(fighter.player for fighter in self.members[team])

    def set_order(self, table: Table) -> None:
        """C7: teams take turns. The encounter names the first, or else it is drawn by lot."""
        if self.setting.first in self.teams:
            self.lead_with(table, self.teams.index(self.setting.first))
        else:
            present = [team for team in range(len(self.teams)) if self.in_action(team)]
            self.lead_with(table, present[table.lot(len(present))] if present else 0)

    def lead_with(self, table: Table, first: int) -> None:
        """C7: this team goes first, and the others follow as they are listed."""
        teams = self.members[first:] + self.members[:first]
        self.order = tuple([fighter.index for team in teams for fighter in team if fighter.present])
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
        """C7: a team's members act in any order, so any of those at the head of the order may go."""
        waiting: list[Character] = []
        for index in self.order:
            fighter = self.fighters[index]
            if fighter.progress == DONE:
                continue
            if waiting and fighter.team != waiting[0].team:
                break
            if fighter.is_fighting():
                waiting.append(fighter)
            elif not waiting:
                return fighter
        return table.pick(waiting[0], questions.NEXT, waiting) if waiting else None

    def refresh(self, fighter: Character) -> None:
        """C8, C46: a turn has two Actions, less those that conditions cost."""
        fighter.actions = max(0, terms.TURN_ACTIONS - conditions.actions_lost(fighter))

    def start_turn(self, table: Table, fighter: Character) -> None:
        """C13, C14, C18, C46, C55: a team's first turn checks its morale. The fighter pays what it owes; its
        repeats, stance, Ready and Reaction lapse; and its conditions work."""
        if not any(ally.progress == DONE and ally.is_fighting() for ally in self.members[fighter.team]):
            self.check_morale(table, fighter.team)
        if fighter.owed > 0:
            fighter.actions = max(0, fighter.actions - fighter.owed)
            line = "{fighter} has Reacted, and has {actions} of 2 Actions left"
            table.tell("C13", line, fighter, fighter.actions)
        fighter.owed = fighter.dodges = fighter.parries = fighter.blocks = 0
        fighter.reaction = False
        fighter.readied = fighter.stance = ""
        self.remove_effect(fighter, conditions.UNAWARE)
        self.suffer(table, fighter)
        if not (fighter.is_standing() and self.has_actions_left(fighter)):
            self.end_turn(table, fighter)

    def finish_turn(self, table: Table, fighter: Character) -> None:
        fighter.actions = 0
        fighter.wavering = False

    def has_actions_left(self, fighter: Character) -> bool:
        return fighter.actions > 0 and not is_denied(fighter, conditions.ACTING)

    def act(self, table: Table, fighter: Character) -> None:
        """C8, C12, C54: take one action, unless someone cuts in first. The Feared can only run, or with no
        expiry flee. Fleeing and offering surrender take an Action each."""
        if not self.has_actions_left(fighter) or (not self.out_of_turn and self.open_window(table, fighter)):
            return
        budget = fighter.actions
        fear = fighter.effect(conditions.FEARED)
        if fear is not None and not fighter.has(GRAPPLED):
            fighter.actions = 0
            if fear.turns == LASTING and not is_denied(fighter, LEGS):
                self.flee(table, fighter)
                return
            self.run_in_fear(table, fighter, budget)
            if not is_denied(fighter, LEGS):
                self.spring_triggers(fighter, questions.RUN)
            return
        options = self.actions(table, fighter)
        table.hint("Actions left: {actions}", budget)
        question = questions.LAST_RESORT if fighter.wavering and self.is_broken(fighter.team) else ACTION
        action = table.choose(fighter, question, options, None, None, budget)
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
        if not fighter.readied and not fighter.has(GRAPPLED):
            options.append(questions.READY)
        if not is_denied(fighter, LEGS):
            options.append(questions.FLEE)
        options.append(questions.SURRENDER)
        self.offer_spending(fighter, options)
        options.append(END)
        return options

    def ready(self, table: Table, fighter: Character) -> None:
        """C12, C14: for one Action, name what will open a Reaction."""
        self.pay(fighter, 1)
        trigger = questions.ask(table, fighter, questions.TRIGGER)
        fighter.readied = trigger.id
        table.tell("C12", "{fighter} is ready[fighter: for this: {trigger}]", fighter, trigger.label)

    # Out of turn

    def open_window(self, table: Table, actor: Character) -> bool:
        """C14, C30: before each action, anyone with the means may cut in. Returns whether someone did."""
        for fighter in self.fighters:
            # Saved fights hold an answer from each who could pay any price, with or without a use for it.
            can_pay = fighter.reaction or fighter.fate > 0 or fighter.momentum >= terms.PARTIAL_PRICE
            is_asked = fighter is not actor and (can_pay or self.can_share(fighter)) and fighter.is_fighting()
            if is_asked and self.cut_in(table, fighter, actor):
                return True
        return False

    def interjections(self, fighter: Character) -> list[Option]:
        """C14, C29: a Reaction that is earned, or bought for 3 Momentum or a Fate Die; or free spending."""
        has_time = self.reaction_budget(fighter, 0) > 0
        reacts = has_time and (fighter.reaction or fighter.momentum >= terms.REACTION_PRICE)
        by_fate = has_time and fighter.fate > 0 and not fighter.reaction
        return questions.INTERJECTIONS.showing(
            reacts, by_fate, self.can_share(fighter), _can_refresh(fighter)
        )

    def cut_in(self, table: Table, fighter: Character, actor: Character) -> bool:
        table.note(questions.REACT, "earned" if fighter.reaction else "3 Momentum")
        choice = table.choose(fighter, questions.INTERJECT, self.interjections(fighter), actor)
        if choice is questions.SHARE or choice is questions.REFRESH:
            self.spend_freely(table, fighter, choice)
            return True
        action = choice if choice is questions.PASS else self.choose_reaction(table, fighter, actor, 0)
        if action is questions.PASS:
            return False
        if choice is questions.REACT_BY_FATE:
            self.spend_fate(table, fighter, "a Reaction")
        elif fighter.reaction:
            fighter.reaction = False
        else:
            self.spend(table, fighter, terms.REACTION_PRICE, "a Reaction")
        self.take_reaction(table, fighter, action, 0)
        return True

    def offer_spending(self, fighter: Character, options: list[Option]) -> None:
        """C29: sharing Momentum and refreshing a spent Fate Die take no Action."""
        if self.can_share(fighter):
            options.append(questions.SHARE)
        if _can_refresh(fighter):
            options.append(questions.REFRESH)

    def spend_freely(self, table: Table, fighter: Character, choice: Option) -> None:
        if choice is questions.SHARE:
            self.offer_momentum(table, fighter)
        else:
            self.refresh_fate(table, fighter)

    # The end

    def leave(self, table: Table, fighter: Character, how: str) -> None:
        fighter.left = how
        fighter.arrives = 0
        self.withdraw(table, fighter)

    def flee(self, table: Table, fighter: Character) -> None:
        """C54: a fighter leaves the fight, if it can Disengage from all who Engage it."""
        if self.disengage(table, fighter, self.engagers(fighter)):
            table.tell("C54", "{fighter} flees", fighter)
            self.leave(table, fighter, terms.FLED)

    def offer_surrender(self, table: Table, fighter: Character) -> None:
        """C54: a team leaves by surrender if every other team that is still fighting accepts."""
        table.tell("C54", "{fighter} offers the surrender of {team}", fighter, self.teams[fighter.team])
        for team in range(len(self.members)):
            rivals = self.in_action(team)
            if team == fighter.team or not rivals:
                continue
            speaker = next((rival for rival in rivals if rival.player), rivals[0])
            if questions.ask(table, speaker, questions.ACCEPT_SURRENDER, fighter) is questions.NO:
                table.tell("C54", "{speaker} refuses it", speaker)
                for member in self.members[fighter.team]:
                    member.wavering = False
                return
        table.tell("C54", "The surrender is accepted")
        for member in self.members[fighter.team]:
            if member.is_standing():
                self.leave(table, member, terms.SURRENDERED)

    def troubles(self, team: int) -> list[str]:
        """C55: it has a loss and is outnumbered; half of those in action are Injured; its leader is down."""
        standing = self.in_action(team)
        lost = [fighter for fighter in self.members[team] if fighter.present and not fighter.is_standing()]
        troubles: list[str] = []
        if lost and len(standing) < sum(enemy.is_fighting() for enemy in self.rivals[team]):
            troubles.append("outnumbered")
        if 2 * sum(fighter.is_injured() for fighter in standing) >= len(standing):
            troubles.append("injured")
        if any(each.leader and each.is_down() for each in lost) and not any(each.leader for each in standing):
            troubles.append("leaderless")
        return troubles

    def can_waver(self, team: int) -> bool:
        """C55: only a team with no player character does."""
        return self.morale and not self.has_player(team)

    def check_morale(self, table: Table, team: int) -> None:
        """C55: a team wavers at two of its three troubles, and the GM is told."""
        if not self.can_waver(team):
            return
        troubles = self.troubles(team)
        for member in self.members[team]:
            member.wavering = len(troubles) >= 2 and member.is_fighting()
        if len(troubles) >= 2:
            line = "[gm:Morale: {team} are {troubles}, and likely to flee or surrender]"
            table.tell("C55", line, self.teams[team], " and ".join(troubles))

    def is_broken(self, team: int) -> bool:
        """C55: a team that wavers gives up, unless it is two to one."""
        return len(self.in_action(team)) < 2 * sum(enemy.is_fighting() for enemy in self.rivals[team])

    def is_held(self, team: int) -> bool:
        """C54: some of the team are in action, and all of those are helpless."""
        members = self.members[team]
        is_free = any(fighter.is_fighting() and not self.is_helpless(fighter) for fighter in members)
        return not is_free and any(fighter.is_fighting() for fighter in members)

    def settle(self, table: Table) -> None:
        """C53, C54: a team that is held is captured. The fight ends when at most one team is left."""
        for team in range(len(self.members)):
            if not self.over and self.is_held(team):
                table.tell("C54", "None of {team} can act: they are captured", self.teams[team])
                for fighter in self.in_action(team):
                    self.leave(table, fighter, terms.CAPTURED)
        super().settle(table)

    def way_out(self, team: int) -> str:
        """C54: a team left by surrender, capture or flight if any of it did so, and else by submission."""
        left = [fighter.left for fighter in self.members[team]]
        return next((ending for how, ending in _ENDINGS.items() if how in left), "submission")

    def how_it_ended(self, winner: str) -> str:
        """C54: the outcome names each way in which the losers left."""
        ways = {self.way_out(team) for team in range(len(self.teams)) if self.teams[team] != winner}
        return " and ".join(sorted(ways)) or "submission"

    def close(self, table: Table) -> None:
        """C26, C38, C43, C44, C56: Momentum, non-lethal damage, magical healing, potions and passing
        conditions end with the fight. A fallen party is usually captured, which is for the GM to say."""
        for fighter in self.fighters:
            self.end_aids(table, fighter)
            self.shake_off(table, fighter)
            fighter.momentum = fighter.actions = 0
            fighter.unloaded = ()
            fighter.stand_down()
            kept = [
                effect for effect in fighter.effects if effect.turns == LASTING and fighter.carries(effect)
            ]
            fighter.effects = tuple(kept)
        self.queue = ()
        for team, name in enumerate(self.teams):
            has_fallen = self.winner and self.has_player(team) and not self.in_action(team)
            if has_fallen and self.way_out(team) == "submission":
                line = "[gm:A fallen party is usually captured. What becomes of {team} is for you to say]"
                table.tell("C56", line, name)
