"""The fight page's hex map, as a NiceGUI element."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from nicegui import ui


class HexMapView(ui.element, component="../static/hexmap.js"):
    """A token is {"name", "team": its number, "at": [column, row]}. While `painting`, a drag is a stroke."""

    def __init__(
        self,
        rows: Sequence[str],
        tokens: Sequence[Mapping[str, Any]] = (),
        *,
        image: str | None = None,
        painting: bool = False,
        on_hex: Callable[[int, int], object] | None = None,
        on_paint: Callable[[list[tuple[int, int]]], object] | None = None,
        on_drop: Callable[[str, int, int], object] | None = None,
        on_token: Callable[[str], object] | None = None,
    ) -> None:
        super().__init__()
        self.show(
            rows=list(rows), tokens=list(tokens), image=image, painting=painting, movable=on_drop is not None
        )
        if on_hex:
            self.on("hex", lambda event: on_hex(*event.args["at"]))
        if on_paint:
            self.on("paint", lambda event: on_paint([(column, row) for column, row in event.args["hexes"]]))
        if on_drop:
            self.on("place", lambda event: on_drop(event.args["name"], *event.args["at"]))
        if on_token:
            self.on("token", lambda event: on_token(event.args["name"]))

    def show(self, **shown: Any) -> None:
        """Change any of `rows`, `tokens`, `image`, `painting` and `selected` (names)."""
        self.props.update(shown)
        self.update()
