"""The controls for single values."""

import json
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from nicegui import ui

from tiltyard.reading.shapes import Shape, worded
from tiltyard.web.studio.forms.numbers import ungrouped
from tiltyard.web.studio.forms.widgets import icon_button, menu, named

Take = Callable[[Any], None]
TYPING_PAUSE_MS = 200
FILTERED_FROM = 12
_LOOK = "outlined dense hide-bottom-space"
# NiceGUI looks for the text as typed, so "troll hp" would not find "Troll's HP".
_FILTER_BY_WORDS = """(text, update) => update(() => {
    const [select, words] = [getElement(%d), text.toLocaleLowerCase().split(" ")];
    const fits = ({ label }) => words.every((word) => label.toLocaleLowerCase().includes(word));
    select.filteredOptions = select.options.filter(fits);
})"""
_DECIMAL = re.compile(r"-?[0-9]{1,15}\.[0-9]{1,15}")
_WHOLE = re.compile(r"[-+]?[0-9]{1,15}")


def as_text(value: Any) -> str:
    return "" if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def from_text(shape: Shape, text: str | None) -> Any:
    """What cannot be read is kept as typed, so that the record can say what is wrong with it."""
    if text is None or not text.strip():
        return None
    if shape.kind == "number":
        text = ungrouped(text)
    if shape.kind == "number" and _WHOLE.fullmatch(text.strip()):
        return int(text)
    if shape.kind == "any" or (shape.kind == "number" and _DECIMAL.fullmatch(text.strip())):
        try:
            return json.loads(text, parse_constant=str)
        except (ValueError, RecursionError):
            return text
    return text if shape.kind == "lines" else text.strip()


def text_box(
    shape: Shape, name: str, value: Any, take: Take, hints: Callable[[], Sequence[str]] | None = None
) -> ui.input:
    # A value that is set afterwards reaches the browser later, and wipes what has been typed by then.
    text = as_text(value)
    made = ui.textarea(value=text).props("autogrow") if shape.kind == "lines" else ui.input(value=text)
    made.on_value_change(lambda event: take(from_text(shape, event.value)))
    named(made, name).props(f"{_LOOK} debounce={TYPING_PAUSE_MS} autocomplete=off")
    if hints:
        with made.add_slot("append"):
            opener = icon_button("arrow_drop_down", f"Suggestions for {name}").props("tabindex=-1")
        menu(opener, lambda: [(hint, "", partial(made.set_value, hint)) for hint in hints()])
    return made


def picker(name: str, options: dict[Any, str], value: Any, take: Take, *, several: bool = False) -> ui.select:
    given = list(value or ()) if several else [] if value is None else [value]
    options = options | {stray: str(stray) for stray in given if stray not in options}
    made = ui.select(
        options,
        value=value,
        multiple=several,
        with_input=len(options) > FILTERED_FROM,
        on_change=lambda event: take(event.value),
    )
    if len(options) > FILTERED_FROM and not several:
        made.on("filter", js_handler=_FILTER_BY_WORDS % made.id)
    return named(made, name).props(f"{_LOOK} options-dense popup-content-class=st-menu")


def options_of(shape: Shape) -> dict[Any, str]:
    if shape.kind == "flag":
        return {True: "Yes", False: "No"}
    return {choice: worded(choice) for choice in shape.choices}
