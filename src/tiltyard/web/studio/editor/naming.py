"""The names in plans: what each field can be set to, and following a fighter that is renamed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from tiltyard.encounter.plan_checks import Vocabulary
from tiltyard.engine.fighter import group_of
from tiltyard.engine.questions import option_id
from tiltyard.engine.tactics.survey import AMOUNTS
from tiltyard.reading.faults import KeyPath
from tiltyard.reading.shapes import worded
from tiltyard.reading.values import squash
from tiltyard.web.studio.forms.form import Suggestions

Data = dict[str, Any]


def plan_suggestions(words: Vocabulary, path: KeyPath) -> Suggestions | None:
    def closed(options: dict[str, str]) -> Suggestions:
        return Suggestions(lambda: options, closed=True)

    def labelled(ids: Iterable[str]) -> dict[str, str]:
        return {id: worded(id) for id in ids}

    teams = {sheet.team for sheet in words.sheets}
    fighters = {name: f"Team {name}" if name in teams else name for name in words.fighters}
    match path[2:]:
        case ("who",) | ("orders", _, "ward"):
            return closed(fighters)
        case ("orders", _, "target"):
            return closed({style: f"{worded(style)} enemy" for style in words.game.styles} | fighters)
        case ("orders", _, "when", "has" | "lacks" | "target_has" | "target_lacks"):
            # Play shows conditions that the game does not list.
            _ = words.offered
            return closed(labelled(words.conditions))
        case ("orders", _, "choose" | "never" as table, str(key)):
            ids = words.options(key)
            if AMOUNTS[0] in ids:
                return Suggestions(lambda: labelled(ids)) if table == "choose" else closed({})
            labels = {option_id(name): name for name in words.fighters}
            labels |= {
                it.id: it.label for ask in words.game.questions if ask.key == key for it in ask.options
            }
            return closed({id: labels.get(id, worded(id.replace("-", "_"))) for id in ids})
    return None


class Renames:
    """Keeps the names that the rest of an encounter knows its fighters and teams by.

    A name is typed a letter at a time. While it is empty or somebody else's, the last good one stands.
    """

    def __init__(self, data: Data) -> None:
        self.known = _names(data)

    def follow(self, data: Data, plans: Sequence[Data], picks: Callable[[str], bool]) -> None:
        """After a change that left each fighter in its place. `picks` tells a choice among fighters."""
        for place, (old, new) in enumerate(zip(self.known, _names(data), strict=False)):
            if new == old or not new:
                continue
            others = {squash(name) for at, name in enumerate(self.known) if at != place}
            if squash(old) in others:
                self.known[place] = new
            elif squash(new) not in others:
                self.known[place] = new
                _rename(_mentions(data, plans), old, new, others)
                for order in _orders(plans):
                    _rename_picked(order.get("choose", {}), old, new, picks)


def _names(data: Data) -> list[str]:
    return [str(fighter.get(key) or "") for fighter in data.get("fighters", ()) for key in ("name", "team")]


def _rename(mentions: Iterable[tuple[Any, Any]], old: str, new: str, others: set[str]) -> None:
    for holder, key in mentions:
        name = str(holder[key])
        if squash(name) == squash(old):
            holder[key] = new
        elif squash(group_of(name)) == squash(old) and squash(name) not in others:
            holder[key] = new + name.removeprefix(group_of(name))


def _rename_picked(choices: Data, old: str, new: str, picks: Callable[[str], bool]) -> None:
    for key, id in choices.items():
        if id == option_id(old) and picks(key):
            choices[key] = option_id(new)


def _orders(plans: Sequence[Data]) -> list[Data]:
    return [order for plan in plans for order in plan.get("orders", ())]


def _mentions(data: Data, plans: Sequence[Data]) -> Iterator[tuple[Any, Any]]:
    for holder in (*plans, *_orders(plans), *data.get("objectives", ())):
        yield from ((holder, key) for key in ("who", "target", "ward", "team", "fell") if key in holder)
    for span in data.get("ranges", ()):
        yield from ((span["between"], end) for end in range(len(span.get("between", ()))))
