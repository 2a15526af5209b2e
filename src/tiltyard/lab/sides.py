"""Finding the teams and fighters that a question names."""

from collections.abc import Sequence

from tiltyard.encounter.briefing import USUAL
from tiltyard.encounter.encounter import Encounter
from tiltyard.encounter.staging import called
from tiltyard.engine.fighter import Fighter
from tiltyard.errors import unknown
from tiltyard.reading.values import squash


def teams_of(*encounters: Encounter) -> list[str]:
    return list(dict.fromkeys(member.sheet.team for encounter in encounters for member in encounter.cast))


def skills_of(encounter: Encounter) -> dict[str, str]:
    return {team: encounter.skills.get(team, USUAL) for team in teams_of(encounter)}


def has_players(encounter: Encounter) -> bool:
    return any(member.sheet.player for member in encounter.cast)


def team_called(name: str | None, *encounters: Encounter) -> str:
    """The team of that name. With no name, the first with a player character, or else the first."""
    teams = teams_of(*encounters)
    if name is None:
        return next((member.sheet.team for member in encounters[0].cast if member.sheet.player), teams[0])
    for team in teams:
        if squash(team) == squash(name):
            return team
    raise unknown("team", name, teams)


def fighters_called(fighters: Sequence[Fighter], name: str) -> list[Fighter]:
    """The fighter of that name, or its copies with those who stand first."""
    found = called(fighters, name)
    if not found:
        raise unknown("fighter", name, [fighter.name for fighter in fighters])
    return sorted(found, key=lambda fighter: not fighter.is_standing())
