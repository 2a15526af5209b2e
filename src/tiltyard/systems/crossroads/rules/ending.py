"""Flight, surrender, capture, morale and the end of the fight (C53 to C56)."""

from typing import Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import ADJACENT, LASTING, Table
from tiltyard.systems.crossroads.rules import questions, terms
from tiltyard.systems.crossroads.rules.fighter import Character
from tiltyard.systems.crossroads.rules.movement import MovementRules

_ENDINGS: Final = {terms.SURRENDERED: "surrender", terms.CAPTURED: "capture", terms.FLED: "flight"}


@mypyc_attr(allow_interpreted_subclasses=True)
class EndingRules(MovementRules):
    def in_action(self, team: int) -> list[Character]:
        return [fighter for fighter in self.members[team] if fighter.is_fighting()]

    def has_player(self, team: int) -> bool:
        for fighter in self.members[team]:  # noqa: SIM110 - a generator costs an allocation
            if fighter.player:
                return True
        return False

    def leave(self, table: Table, fighter: Character, how: str) -> None:
        fighter.left = how
        fighter.arrives = 0
        self.withdraw(table, fighter)

    def flee(self, table: Table, fighter: Character) -> None:
        """C54."""
        if self.disengage(table, fighter, self.enemies_within(fighter, ADJACENT)):
            table.tell("C54", "{fighter} flees", fighter)
            self.leave(table, fighter, terms.FLED)

    def offer_surrender(self, table: Table, fighter: Character) -> None:
        """C54: every other team that is still fighting must accept."""
        table.tell("C54", "{fighter} offers the surrender of {team}", fighter, self.teams[fighter.team])
        for team in range(len(self.members)):
            rivals = self.in_action(team)
            if team == fighter.team or len(rivals) == 0:
                continue
            speaker = ([rival for rival in rivals if rival.player] or rivals)[0]
            if (
                table.choose(speaker, questions.ACCEPT_SURRENDER, questions.ACCEPT_SURRENDER.options, fighter)
                is questions.NO
            ):
                table.tell("C54", "{speaker} refuses it", speaker)
                for member in self.members[fighter.team]:
                    member.wavering = False
                return
        table.tell("C54", "The surrender is accepted")
        for member in self.members[fighter.team]:
            if member.is_standing():
                self.leave(table, member, terms.SURRENDERED)

    def troubles(self, team: int) -> list[str]:
        """C55."""
        standing = 0
        injured = 0
        lost = 0
        enemies = 0
        leader_down = False
        leader_up = False
        for fighter in self.fighters:
            if fighter.team != team:
                enemies += int(fighter.is_fighting())
            elif fighter.is_fighting():
                standing += 1
                injured += int(fighter.is_injured())
                leader_up = leader_up or fighter.leader
            elif fighter.present:
                lost += 1
                leader_down = leader_down or (fighter.leader and fighter.is_down())
        troubles: list[str] = []
        if lost > 0 and standing < enemies:
            troubles.append("outnumbered")
        if 2 * injured >= standing:
            troubles.append("injured")
        if leader_down and not leader_up:
            troubles.append("leaderless")
        return troubles

    def check_morale(self, table: Table, team: int) -> None:
        """C55."""
        if not self.morale or self.has_player(team):
            return
        troubles = self.troubles(team)
        breaks = len(troubles) >= 2
        for member in self.members[team]:
            member.wavering = breaks and member.is_fighting()
        if breaks and table.live:
            words = "[gm:Morale: {team} are {troubles}, and likely to flee or surrender]"
            table.tell("C55", words, self.teams[team], " and ".join(troubles))

    def is_held(self, team: int) -> bool:
        """C54: some are in action, and none of them can act."""
        held = False
        for fighter in self.members[team]:
            if fighter.is_fighting():
                if not self.is_helpless(fighter):
                    return False
                held = True
        return held

    def settle(self, table: Table) -> None:
        """C53, C54."""
        for team in range(len(self.members)):
            if not self.over and self.is_held(team):
                table.tell("C54", "None of {team} can act: they are captured", self.teams[team])
                for fighter in self.in_action(team):
                    self.leave(table, fighter, terms.CAPTURED)
        super().settle(table)

    def way_out(self, team: int) -> str:
        """C54."""
        for how, ending in _ENDINGS.items():
            for fighter in self.members[team]:
                if fighter.left == how:
                    return ending
        return "submission"

    def how_it_ended(self, winner: str) -> str:
        """C54."""
        ways = {self.way_out(team) for team in range(len(self.teams)) if self.teams[team] != winner}
        return " and ".join(sorted(ways)) or "submission"

    def close(self, table: Table) -> None:
        """C26, C38, C43, C44, C56."""
        for fighter in self.fighters:
            self.end_aids(table, fighter)
            self.shake_off(table, fighter)
            fighter.momentum = 0
            fighter.actions = 0
            fighter.unloaded = ()
            fighter.stand_down()
            if len(fighter.effects):
                fighter.effects = tuple(
                    [each for each in fighter.effects if each.turns == LASTING and fighter.carries(each)]
                )
        self.queue = ()
        for team in range(len(self.teams)):
            if table.live and self.winner and self.has_player(team) and not self.in_action(team):  # noqa: SIM102
                if self.way_out(team) == "submission":
                    words = (
                        "[gm:A fallen party is usually captured. What becomes of {team} is for you to say]"
                    )
                    table.tell("C56", words, self.teams[team])
