"""The doors that a fighter can open for itself."""

from tiltyard.engine.questions import ACTION
from tiltyard.errors import InputError
from tiltyard.files.maps.lines import apart
from tiltyard.play.live.charts import known_doors
from tiltyard.play.live.fight import LiveFight
from tiltyard.play.live.viewer import Viewer, sight_of
from tiltyard.space.grids import GridMap
from tiltyard.space.grids.geometry import UNIT

# From a cell's center, far enough for the corner of a square.
ARMS_LENGTH = 0.75 * UNIT


def _is_beside(map: GridMap, door: int, cell: int) -> bool:
    x, y, to_x, to_y = map.features.doors[door]
    place = map._cell(cell)
    if apart(((x, y), (to_x, to_y)), (int(place.x), int(place.y))) > ARMS_LENGTH:
        return False
    return bool(map._views.door_faces()[door] & map._views.seen_from(cell))


def doors_within_reach(live: LiveFight, viewer: Viewer) -> dict[int, int]:
    """Those beside the viewer's fighter, when its action is asked for, by the viewer's numbers for them."""
    fight, prompt, map = live.fight, live.prompt, live.fight.map
    if map is None or prompt is None or prompt.key != ACTION.key or not live.may_answer(viewer):
        return {}
    cells = fight._space.cells(fight.fighters[prompt.owner])
    numbered = enumerate(known_doors(map, sight_of(fight, viewer)), 1)
    return {number: door for number, door in numbered if any(_is_beside(map, door, cell) for cell in cells)}


def swing_within_reach(live: LiveFight, viewer: Viewer, number: int, is_open: bool) -> None:
    door = doors_within_reach(live, viewer).get(number)
    if door is None or live.prompt is None:
        raise InputError("A fighter can open or close only a door beside it, on its turn.")
    live.edit("door", [live.fight.fighters[live.prompt.owner]], number=door + 1, open=is_open)
