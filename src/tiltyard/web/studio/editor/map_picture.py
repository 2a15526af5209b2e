"""Bringing a map or a picture in, and lining the grid up on it."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import ui

from tiltyard.errors import InputError
from tiltyard.files.formats.sources import VTT
from tiltyard.files.maps.pictures import PICTURES, map_picture, size_of
from tiltyard.files.maps.vtt import read_vtt
from tiltyard.reading.shapes import Shape
from tiltyard.reading.values import coerce
from tiltyard.space.grids.grid import SQUARES
from tiltyard.space.grids.naming import cell_word
from tiltyard.web.studio.editor.editing import Editing
from tiltyard.web.studio.editor.map_edits import MapEdits, open_ground
from tiltyard.web.studio.forms.controls import text_box
from tiltyard.web.studio.forms.widgets import (
    box,
    button,
    complain,
    concluding,
    dialog,
    heading,
    upload_button,
)

MOST_UPLOADED = 100_000_000
# The order of a picture's box is left, top, width, height.
FIELDS = {"Columns across": 2, "Rows down": 3, "Shift right": 0, "Shift down": 1}


def number_box(name: str, text: str, on_enter: Callable[[], object]) -> ui.input:
    with box("st-field"):
        ui.label(name).classes("st-label")
        made = text_box(Shape("number"), name, text, lambda _: None).props(remove="debounce")
    return made.on("keydown.enter", on_enter)


def import_button(editing: Editing) -> None:
    async def take(files: dict[str, bytes]) -> None:
        [(name, content)] = files.items()
        plan = await asyncio.to_thread(read_vtt, name, content)
        kept = {
            key: value
            for key, value in (editing.draft.data.get("map") or {}).items()
            if key in ("fog", "diagonal")
        }
        plan["rows"] = open_ground(plan.pop("width"), plan.pop("height"))
        editing.draft.data["map"] = kept | {key: value for key, value in plan.items() if value}
        for fighter in editing.fighters:
            (fighter / "at").set(None)
        editing.rearranged()

    upload_button("Import a VTT map", take, VTT, MOST_UPLOADED)


class PicturePanel:
    """`changed` shows the map anew, and `ruler` draws the button that picks the ruler up."""

    def __init__(self, editing: Editing, edits: MapEdits, changed: Callable[[], None]) -> None:
        self.editing, self.edits, self.changed = editing, edits, changed
        self.boxes: dict[str, ui.input] = {}

    @property
    def marks(self) -> str:
        return "the corner of a square" if self.edits.grid == SQUARES else "the middle of a hex"

    def draw_uploads(self) -> None:
        with box("st-actions"):
            import_button(self.editing)
            upload_button("Choose a picture", self._take_picture, PICTURES, MOST_UPLOADED)

    def draw_fitting(self, ruler: Callable[[], None]) -> None:
        if not self.edits.plan.get("image"):
            return
        with box("st-part"):
            heading(
                "Picture", 3, f"With the ruler, drag from {self.marks} to that of another, several along."
            )
            with box("st-brushes"):
                for name, part in FIELDS.items():
                    self.boxes[name] = number_box(name, self._text(part), partial(self._take, name, part))
                    self.boxes[name].on("blur", partial(self._take, name, part))
                ruler()
                button("Remove picture", self._remove)

    def show(self) -> None:
        for name, field in self.boxes.items():
            field.value = self._text(FIELDS[name])

    def _text(self, part: int) -> str:
        return f"{self.edits.box[part]:g}"

    def _take(self, name: str, part: int) -> None:
        """A new width keeps the picture's shape."""
        laid = list(self.edits.box)
        if self.boxes[name].value == self._text(part):
            return
        try:
            laid[part] = _number(self.boxes[name].value)
            if part == FIELDS["Columns across"]:
                laid[3] = self.edits.height_for(laid[2], size_of(self.edits.plan["image"]))
            self.edits.lay_picture(laid)
        except InputError as error:
            complain(f"{name}: {error}")
        self.changed()

    def measured(self, ends: Any, done: Callable[[], None]) -> None:
        def line_up() -> None:
            self.edits.line_up(ends, _number(apart.value))
            done()

        words = cell_word(self.edits.bare, plural=True)
        with dialog(f"How many {words} long was that?", "The grid is sized and shifted to fit.") as asking:
            conclude = concluding(asking, line_up)
            apart = number_box(words.capitalize(), "", conclude).props("autofocus")
            with box("st-actions st-end"):
                button("Cancel", asking.close)
                button("Line up", conclude, main=True)

    async def _take_picture(self, files: dict[str, bytes]) -> None:
        [content] = files.values()
        url = await asyncio.to_thread(map_picture, content)
        self.edits.take_picture(url, size_of(url))
        self.editing.rearranged()

    def _remove(self) -> None:
        for key in ("image", "image_box"):
            self.edits.plan.pop(key, None)
        self.editing.rearranged()


def _number(text: str | None) -> float:
    return float(coerce(0.0, text or ""))
