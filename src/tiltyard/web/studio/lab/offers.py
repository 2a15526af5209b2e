"""What a question's fields can be set to in one encounter, and what they start as."""

from typing import Any

from tiltyard.encounter.briefing import SKILLS
from tiltyard.encounter.encounter import Encounter
from tiltyard.lab.report.exhibit import spelled
from tiltyard.lab.sides import team_called, teams_of
from tiltyard.reading.shapes import worded
from tiltyard.web.studio.forms.form import Suggestions
from tiltyard.web.studio.forms.nodes import Node
from tiltyard.web.studio.lab.questions import Change, Question

RULE_WORDS = 60


class Offers:
    def __init__(self, encounter: Encounter) -> None:
        self.encounter = encounter
        self.game = encounter.system.game
        self.fight = encounter.start()
        self.values: dict[str, Any] = {
            path: value
            for path, value in encounter.values().items()
            if not isinstance(value, list) and not path.endswith((".at", ".team"))
        }
        self.values |= {
            f"choose.{it.key}": encounter.setting.choose.get(it.key) for it in self.game.questions
        }
        skill_paths = ["skill", *(f"{team}.skill" for team in teams_of(encounter))]
        self.skill_paths = list(filter(encounter.means_skill, skill_paths))

    def __call__(self, node: Node) -> Suggestions | None:
        if node.key in ("value", "values") and node.parent:
            path, is_several = node.parent / "path", node.key == "values"
            return Suggestions(lambda: {hint: hint for hint in self._hints(path.value, is_several)})
        is_axis = node.parent is not None and node.parent.shape.model is not Change
        options = self._options(str(node.key)) if node.field else None
        if node.key == "path" and options and is_axis:
            options |= {path: path for path in self.skill_paths}
        return None if options is None else Suggestions(lambda: options, closed=True)

    def _options(self, key: str) -> dict[str, str] | None:
        match key:
            case "attacker" | "target" | "one" | "other" | "first":
                return {fighter.name: fighter.name for fighter in self.fight.fighters}
            case "team" | "skill":
                return {team: team for team in teams_of(self.encounter)}
            case "compare":
                return {question.key: question.title for question in self.game.questions}
            case "measure":
                return {name: worded(name) for name in self.fight.measures(self.fight.fighters[0], 0)}
            case "count":
                return {rule.id: f"{rule.id} {rule.text[:RULE_WORDS]}…" for rule in self.game.rules}
            case "path":
                return {
                    path: path if value is None else f"{path} ({spelled(value)})"
                    for path, value in self.values.items()
                }
        return None

    def _hints(self, path: str | None, is_several: bool) -> list[str]:
        if path is None:
            return []
        owner, _, key = path.rpartition(".")
        now = self.values.get(path)
        values: list[Any] = []
        if path in self.skill_paths:
            values = list(SKILLS)
        elif owner == "rulings" and key in self.game.rulings.model_fields:
            values = self.game.ruling_values(key)
        elif owner == "choose":
            values = [option.id for it in self.game.questions if it.key == key for option in it.options]
        elif key == "tactics":
            values = list(self.game.styles)
        elif isinstance(now, bool):
            values = [False, True]
        elif isinstance(now, int):
            return [_around(now)] if is_several else [str(now + step) for step in (-1, 1, 2)]
        hints = [spelled(value) for value in values]
        return [",".join(hints)] if is_several and hints else hints

    def opening(self, question: type[Question]) -> dict[str, Any]:
        """The question filled in so that it can be asked as it stands."""
        team = team_called(None, self.encounter)
        standing = sorted(self.fight.fighters, key=lambda fighter: not fighter.is_standing())
        one = next(fighter for fighter in standing if fighter.sheet.team == team)
        other = next((fighter for fighter in standing if fighter.sheet.team != team), one)
        axis = self._telling_axis(team)
        likely = {"team": team, "attacker": one.name, "one": one.name, "vary": [axis], **axis}
        likely |= dict.fromkeys(("target", "other"), other.name)
        return {
            key: likely[key]
            for key, field in question.model_fields.items()
            if field.is_required() and key in likely
        }

    def _telling_axis(self, team: str) -> dict[str, str]:
        """The number of the commonest enemy. A saved fight's cast is fixed, so there the user picks."""
        enemies = [sheet for sheet in self.encounter.sheets if sheet.team != team]
        if not enemies or self.encounter.position is not None:
            return {}
        most = max(enemies, key=lambda sheet: sheet.count)
        return {"path": f"{most.name}.count", "values": f"1..{most.count + 3}"}


def _around(now: int) -> str:
    low = now - 3 if now < 0 else max(min(now, 1), now - 3)
    return f"{low}..{now + 3}"
