"""The fighters: a list of them, and the sheet of the chosen one."""

from copy import deepcopy
from functools import partial
from typing import Any

from nicegui import ui

from tiltyard.engine.sheets import Sheet
from tiltyard.engine.staging import copy_names
from tiltyard.web.editor.desk import Desk
from tiltyard.web.editor.importing import free_name, show_import
from tiltyard.web.forms.form import name_of
from tiltyard.web.forms.nodes import Node
from tiltyard.web.forms.widgets import box, button, empty, guarded, heading, icon_button, named, set_prop
from tiltyard.web.home.cards import team_mark

WHO = ("name", "team", "count", "player")
ENTERING = ("tactics", "arrives", "at", "hidden")


def draw_cast(desk: Desk) -> None:
    def draw_sheet() -> None:
        with sheet.clear():
            if desk.fighters:
                _sheet(desk, desk.fighters[desk.chosen])
            else:
                empty("groups", "Nobody here yet", "Add a fighter, or import a roster or a party.")

    def choose(fighter: Node) -> None:
        desk.chosen = int(fighter.key)
        draw_sheet()
        desk.form.show()

    def faults_of_the_whole() -> str:
        return "\n".join(fault.message for fault in desk.form.faults if fault.path == ("fighters",))

    desk.chosen = max(0, min(desk.chosen, len(desk.fighters) - 1))
    with box("st-split"):
        with box("st-card st-aside"):
            with named(box("st-cast"), "Fighters").props("role=group"):
                for fighter in desk.fighters:
                    _entry(desk, fighter).on("click", partial(choose, fighter))
            desk.form.label(faults_of_the_whole, "st-fault")
            with box("st-actions"):
                button("Add fighter", partial(_add, desk), "add")
                button("Import", guarded(show_import, desk), "group_add")
        sheet = box("st-card st-sheet")
    draw_sheet()


def _entry(desk: Desk, fighter: Node) -> ui.element:
    def refresh() -> None:
        mark.classes(replace=team_mark(desk.team_number(fighter)))
        warning.visible = bool(desk.faults_under(*fighter.path))
        set_prop(entry, "aria-current", str(fighter.key == desk.chosen).lower())

    with box("st-entry", "button") as entry:
        mark = box()
        with box("st-line-words"):
            desk.form.label(lambda: name_of(fighter) or "Unnamed", "st-strong")
            desk.form.label(lambda: _caption(fighter.value), "st-about")
        warning = ui.icon("error").classes("st-bad")
    desk.form.echo(entry, refresh)
    return entry


def _caption(sheet: dict[str, Any]) -> str:
    facts = [
        sheet.get("team"),
        sheet.get("count", 1) != 1 and f"×{sheet['count']}",
        sheet.get("player") and "player",
        sheet.get("hidden") and "hidden",
        sheet.get("arrives", 1) != 1 and f"arrives in round {sheet['arrives']}",
    ]
    return " · ".join(fact for fact in facts if fact)


def _sheet(desk: Desk, fighter: Node) -> None:
    form, keys = desk.form, list(fighter.shape.fields)
    with box("st-spread"):
        form.label(lambda: name_of(fighter) or "Unnamed", "st-h2").props("role=heading aria-level=2")
        with box("st-tools"):
            apart = icon_button("call_split", "Separate the copies", partial(_separate, desk, fighter))
            form.echo(apart, lambda: apart.set_visibility(len(_copies(desk, fighter)) > 1))
            icon_button("content_copy", "Duplicate this fighter", partial(_duplicate, desk, fighter))
            icon_button("delete", "Remove this fighter", partial(_remove, desk, fighter))
    form.slot(fighter.path)
    form.fields(fighter, WHO)
    with box("st-part"):
        form.fields(fighter, [key for key in keys if key not in Sheet.model_fields])
    with box("st-part"):
        heading("In this fight", 3, "A fighter who arrives after round 1 is a reinforcement.")
        is_placed = desk.draft.data.get("map") or fighter.value.get("at")
        shared = [key for key in Sheet.model_fields if key not in (*WHO, *ENTERING)]
        form.fields(fighter, [*(key for key in ENTERING if key != "at" or is_placed), *shared])


def _insert(desk: Desk, place: int, sheet: dict[str, Any]) -> None:
    (desk.root / "fighters").claim().insert(place, sheet)
    desk.chosen = place
    desk.rearranged()


def _add(desk: Desk) -> None:
    team = desk.fighters[desk.chosen].value.get("team") if desk.fighters else None
    _insert(desk, len(desk.fighters), {"name": free_name(desk, "Fighter"), "team": team or "heroes"})


def _duplicate(desk: Desk, fighter: Node) -> None:
    twin = deepcopy(fighter.value) | {"name": free_name(desk, name_of(fighter) or "Fighter")}
    twin.pop("at", None)
    _insert(desk, int(fighter.key) + 1, twin)


def _remove(desk: Desk, fighter: Node) -> None:
    fighter.remove()
    desk.rearranged()


def _copies(desk: Desk, fighter: Node) -> list[str]:
    return copy_names(desk.encounter.sheets[int(fighter.key)]) if desk.encounter else []


def _separate(desk: Desk, fighter: Node) -> None:
    """Each copy gets a sheet of its own. Only the first keeps the hex, and the rest still gather round it."""
    place = int(fighter.key)
    if names := _copies(desk, fighter):
        sheets = [deepcopy(fighter.value) | {"name": name} for name in names]
        for number, sheet in enumerate(sheets):
            for key in ("count", "at") if number else ("count",):
                sheet.pop(key, None)
        (desk.root / "fighters").claim()[place : place + 1] = sheets
        desk.rearranged()
