"""The map: its grid and size, its terrain and walls, and placing its tokens."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import ui

from tiltyard.encounter.maps import read_map
from tiltyard.encounter.staging import copy_names
from tiltyard.engine.fighter import group_of
from tiltyard.engine.positions import space_of
from tiltyard.engine.sheets import MapPlan
from tiltyard.errors import InputError
from tiltyard.files.maps.pictures import PICTURES
from tiltyard.play.views.scene import scene_of
from tiltyard.reading.faults import validate
from tiltyard.reading.shapes import Shape, worded
from tiltyard.space.grids import TERRAIN_SYMBOLS
from tiltyard.space.grids.grid import FLAT_HEXES, HEXES, SQUARES, legend_of
from tiltyard.web.server.site import site
from tiltyard.web.studio.battlemap import MapView
from tiltyard.web.studio.editor.editing import Editing
from tiltyard.web.studio.editor.map_edits import MapEdits, open_ground
from tiltyard.web.studio.editor.map_picture import MOST_UPLOADED, PicturePanel, import_button, number_box
from tiltyard.web.studio.forms.controls import from_text, picker
from tiltyard.web.studio.forms.form import name_of
from tiltyard.web.studio.forms.widgets import box, button, complain, empty, heading, upload_button

FIRST_SIZE = (14, 10)
GRIDS = {HEXES: "Hexes", FLAT_HEXES: "Flat-topped hexes", SQUARES: "Squares"}
DIAGONALS = {"one": "1", "alternating": "1, 2, 1, 2", "two": "2", "never": "Never"}
# The tools that are no terrain's symbol: each with its label, its icon, and what a drag does with it.
TOOLS = {
    "place": ("Place", "open_with", None),
    "walls": ("Thin wall", "horizontal_rule", "edges"),
    "doors": ("Door", "door_front", "edges"),
    "erase": ("Erase", "backspace", "edges"),
    "ruler": ("Ruler", "straighten", "ruler"),
}
OWN_COLORS = 4


def draw_board(editing: Editing) -> None:
    def add(grid: str) -> None:
        editing.draft.data["map"] = {"grid": grid, "rows": open_ground(*FIRST_SIZE)}
        editing.rearranged()

    if editing.draft.data.get("map"):
        MapEditor(editing).draw()
        return
    advice = "Without one, everyone starts in reach of everyone."
    with box("st-card"), empty("hexagon", "No map", advice), box("st-actions"):
        for grid, word in ((HEXES, "hex"), (SQUARES, "square")):
            button(f"Add a {word} map", partial(add, grid), "add", main=grid == editing.game.board)
        import_button(editing)


class MapEditor:
    """`tool` is one of TOOLS, or a terrain's symbol."""

    def __init__(self, editing: Editing) -> None:
        self.editing = editing
        self.plan: dict[str, Any] = editing.draft.data["map"]
        self.edits = MapEdits(self.plan, editing.game.board)
        self.picture = PicturePanel(editing, self.edits, self._changed)
        self.tool = "place"
        self.buttons: dict[str, ui.element] = {}
        self.owners: dict[str, int] = {}
        self.token = ""
        self.sides: list[ui.input] = []

    def draw(self) -> None:
        with box("st-split st-board"):
            with box("st-card st-aside"):
                self.picture.draw_uploads()
                for part in (self._draw_tokens, self._draw_brushes, self._draw_grid):
                    with box("st-part"):
                        part()
                self.picture.draw_fitting(partial(self._tool, "ruler"))
                with box("st-part"):
                    button("Remove the map", self._remove, "delete").classes("st-quiet")
            with box("st-card st-map"):
                self.view = MapView(
                    hex=self._place_chosen,
                    place=self._drop,
                    token=self._choose,
                    paint=self._paint,
                    edges=self._trace,
                    door=self._swing,
                    ruler=partial(self.picture.measured, done=self._lined_up),
                )
                self.editing.form.label(self._problems, "st-fault").props("role=alert")
        self._show()
        self._pick_up(self.tool)

    def _draw_tokens(self) -> None:
        heading(
            "Tokens",
            3,
            "Drag one, or choose a fighter and click a cell. Copies stay by the first until moved.",
        )
        with box("st-brushes"):
            self._tool("place")
            names = {int(it.key): name_of(it) or "Unnamed" for it in self.editing.fighters}
            chosen = self.editing.chosen if self.editing.chosen in names else None
            self.who = picker("Fighter to place", names, chosen, self._select)
            upload_button("Portrait", self._take_portrait, PICTURES, MOST_UPLOADED)

    def _draw_brushes(self) -> None:
        heading("Terrain", 3, "Drag across cells to paint, or along their edges for thin walls and doors.")
        with box("st-brushes"):
            for number, (symbol, name) in enumerate(legend_of(self.editing.game.terrain).items()):
                own = number - len(TERRAIN_SYMBOLS)
                self._tool(
                    symbol, worded(name), f"st-terrain-{number}" if own < 0 else f"own-{own % OWN_COLORS}"
                )
            for tool in ("walls", "doors", "erase"):
                self._tool(tool)

    def _tool(self, tool: str, name: str = "", swatch: str = "") -> None:
        with box("ty-button", "button").on("click", partial(self._pick_up, tool)) as self.buttons[tool]:
            if swatch:
                box(f"battlemap st-swatch {swatch}")
            else:
                ui.icon(TOOLS[tool][1])
            ui.label(name or TOOLS[tool][0])

    def _draw_grid(self) -> None:
        def resize() -> None:
            try:
                self.edits.resize(*(from_text(Shape("number"), side.value) for side in self.sides))
            except InputError as error:
                problem.text = str(error)
            else:
                problem.text = ""
                self._changed()

        def choice(name: str, options: dict[str, str], value: str, take: Callable[[str], None]) -> None:
            with box("st-field"):
                ui.label(name).classes("st-label")
                picker(name, options, value, take)

        with box("st-cells"):
            choice("Grid", GRIDS, self.edits.grid, self._regrid)
            if self.edits.grid == SQUARES:
                choice(
                    "Diagonal cost",
                    DIAGONALS,
                    self.plan.get("diagonal", "one"),
                    partial(self._set, "diagonal"),
                )
        with box("st-cells st-bottoms"):
            sizes = zip(("Width", "Height"), self.edits.size, strict=True)
            self.sides = [number_box(name, str(size), resize) for name, size in sizes]
            button("Resize", resize)
        problem = ui.label().classes("st-fault").props("role=alert")
        ui.switch(
            "Fog of war",
            value=bool(self.plan.get("fog")),
            on_change=lambda it: self._set("fog", it.value or None),
        )

    # What is shown

    def _problems(self) -> str:
        return "\n".join(
            fault.message if fault.path[0] == "map" else f"{self._name(fault.path[1])}: {fault.message}"
            for fault in self.editing.form.faults
            if fault.path[:1] == ("map",) or fault.path[:1] + fault.path[2:3] == ("fighters", "at")
        )

    def _name(self, place: str | int) -> str:
        return name_of(self.editing.root / "fighters" / place)

    def _scene(self) -> dict[str, Any]:
        plan = self.editing.draft.without_image()["map"] | {"grid": self.edits.grid}
        try:
            scene = scene_of(read_map(validate(MapPlan, plan), self.editing.game))
        except InputError:
            scene = scene_of(self.edits.bare)
        return {key: scene[key] for key in ("grid", "walls", "doors")}

    def _tokens(self) -> list[dict[str, Any]]:
        """Where everybody would start. While the encounter has faults, only those who were given a cell."""
        editing, encounter = self.editing, self.editing.encounter
        if encounter is not None:
            self.owners = {name: n for n, sheet in enumerate(encounter.sheets) for name in copy_names(sheet)}
            fight = encounter.start()
            where = space_of(fight).coordinates
            return [
                {"name": it.name, "team": it.team, "at": where(it), "size": it._footprint}
                for it in fight.fighters
            ]
        placed = [it for it in editing.fighters if self.edits.has(it.value.get("at"))]
        cells = [(name_of(it), it, it.value["at"]) for it in placed]
        for name, at in self.plan.get("places", {}).items():
            cells += [
                (name, it, at)
                for it in editing.fighters
                if name_of(it) == group_of(name) and self.edits.has(at)
            ]
        self.owners = {name: int(it.key) for name, it, _ in cells}
        return [{"name": name, "team": editing.team_number(it), "at": at} for name, it, at in cells]

    def _with_portrait(self, token: dict[str, Any]) -> dict[str, Any]:
        path = site().portraits.find(self.editing.game.id, token["name"])
        return token | {"portrait": f"/portraits/{path.stem}"} if path else token

    def _selected(self) -> list[str]:
        chosen = self.editing.chosen if self.tool == "place" else None
        names = [name for name, owner in self.owners.items() if owner == chosen]
        return [self.token] if self.token in names else names

    def _show(self) -> None:
        url, tokens = self.editing.draft.picture_url, [*map(self._with_portrait, self._tokens())]
        pictures = [{"url": url, "box": self.edits.box}] if url else []
        self.view.show(rows=list(self.plan["rows"]), pictures=pictures, tokens=tokens, **self._scene())
        self.view.show(movable=True, selected=self._selected())
        for side, size in zip(self.sides, self.edits.size, strict=True):
            side.value = str(size)
        self.picture.show()

    def _changed(self) -> None:
        self.editing.changed()
        self._show()

    def _pick_up(self, tool: str) -> None:
        self.tool = tool
        for name, element in self.buttons.items():
            element.props["aria-pressed"] = str(name == tool).lower()
        drag = TOOLS[tool][2] if tool in TOOLS else "paint"
        self.view.show(tool=drag, handles=drag is None, selected=self._selected())

    # Tokens

    def _select(self, place: int) -> None:
        self.editing.chosen, self.token = place, ""
        self._pick_up("place")

    def _choose(self, name: str, **_: Any) -> None:
        if name in self.owners:
            self.who.value = self.owners[name]
            self.token = name
            self.view.show(selected=self._selected())

    def _drop(self, name: str, at: list[int]) -> None:
        if name in self.owners:
            self._choose(name)
            self._place_chosen(at)

    def _place_chosen(self, at: list[int], **_: Any) -> None:
        if self.tool == "place" and self.who.value is not None and self.edits.has(at):
            own = self._name(self.who.value)
            if self.token not in ("", own, f"{own} 1"):
                self.plan.setdefault("places", {})[self.token] = at
            else:
                (self.editing.root / "fighters" / self.who.value / "at").set(at)
            self._changed()

    async def _take_portrait(self, files: dict[str, bytes]) -> None:
        if self.who.value is None:
            raise InputError("Choose a fighter first.")
        [content], name = files.values(), group_of(self._name(self.who.value))
        await asyncio.to_thread(site().portraits.put, self.editing.game.id, name, content)
        self._show()

    # The map itself

    def _set(self, key: str, value: object) -> None:
        (self.editing.root / "map" / key).set(value)
        self._changed()

    def _regrid(self, grid: str) -> None:
        try:
            self.edits.regrid(grid)
        except InputError as error:
            complain(error)
        self.editing.rearranged()

    def _paint(self, hexes: list[list[int]]) -> None:
        if self.tool not in TOOLS:
            self.edits.paint(hexes, self.tool)
            self._changed()

    def _trace(self, edges: list[list[list[int]]], point: tuple[float, float] | None) -> None:
        if self.tool == "erase" and point is not None:
            self.edits.erase_near(point)
        elif self.tool == "erase":
            for between in edges:
                self.edits.clear(between)
        elif self.tool in ("walls", "doors"):
            for between in edges:
                self.edits.build(self.tool, between)
        self._changed()

    def _swing(self, number: int) -> None:
        doors = self.plan.get("doors", [])
        if self.plan.pop("doors_open", False):
            doors[:] = [door | {"open": True} for door in doors]
        for door in doors[number - 1 : number]:
            if not door.pop("open", False):
                door["open"] = True
        self._changed()

    def _lined_up(self) -> None:
        self._changed()
        self._pick_up("place")

    def _remove(self) -> None:
        del self.editing.draft.data["map"]
        for fighter in self.editing.fighters:
            (fighter / "at").set(None)
        self.editing.rearranged()
