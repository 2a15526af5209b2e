"""A map's picture for one viewer. In fog it goes out in tiles, so that a step sends only what it changes."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from hashlib import blake2s
from math import ceil
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple

from tiltyard.encounter.maps import extent_of
from tiltyard.engine.sheets import MapPlan
from tiltyard.files.maps.pictures import DARK, encoded, pixels_of
from tiltyard.space.grids import NOWHERE, GridMap
from tiltyard.space.grids.geometry import UNIT

if TYPE_CHECKING:
    from PIL.Image import Image

TILE_CELLS = 6
# The fog's edge is found at so many points along each side of a cell.
SAMPLES = 8
# Tiles overlap by one of those, or a browser would show the seams.
_SIDE = TILE_CELLS * SAMPLES + 1
_MOST_PIXELS_A_SAMPLE = 16
# A team's browsers all ask for a new tile at once, and one of them should draw it.
_DRAWING = Lock()

Box = tuple[float, float, float, float]


class Picture(NamedTuple):
    """`box` is its left, top, width and height, in columns and rows."""

    url: str
    box: Box


class Tile(NamedTuple):
    """`known` has a bit for each known cell that has a part in it."""

    column: int
    row: int
    known: int

    @property
    def box(self) -> Box:
        return self.column * TILE_CELLS, self.row * TILE_CELLS, _SIDE / SAMPLES, _SIDE / SAMPLES


def picture_of(plan: MapPlan | None, map: GridMap | None) -> Picture | None:
    if plan is None or map is None or plan.image is None:
        return None
    return Picture(plan.image, plan.image_box or (0, 0, *extent_of(map)))


@lru_cache(maxsize=8)
def _digest(picture: Picture) -> bytes:
    return blake2s(repr(picture).encode()).digest()


def stamp(picture: Picture, tile: Tile | None = None) -> str:
    """It changes with what is shown, so a browser can keep what it has."""
    return blake2s(_digest(picture) + hex(tile.known if tile else 0).encode(), digest_size=8).hexdigest()


@lru_cache(maxsize=8)
def _blocks(width: int, height: int) -> list[tuple[int, int, int]]:
    """Each tile, with a bit for each cell in it or beside it."""

    def near(number: int, count: int) -> range:
        return range(max(0, number * TILE_CELLS - 1), min(count, (number + 1) * TILE_CELLS + 2))

    return [
        (column, row, sum(1 << (y * width + x) for y in near(row, height) for x in near(column, width)))
        for row in range(height // TILE_CELLS + 1)
        for column in range(width // TILE_CELLS + 1)
    ]


def tiles(map: GridMap, known: int) -> Iterator[Tile]:
    right, bottom = extent_of(map)
    for column, row, cells in _blocks(map.width, map.height):
        if known & cells and column * TILE_CELLS < right and row * TILE_CELLS < bottom:
            yield Tile(column, row, known & cells)


@lru_cache(maxsize=2)
def _pixels(url: str) -> Image:
    return pixels_of(url)


@lru_cache(maxsize=1200)
def _owners(map: GridMap, column: int, row: int) -> list[int]:
    xs, ys = (
        [tile * TILE_CELLS * UNIT + (2 * n + 1) * UNIT // (2 * SAMPLES) for n in range(_SIDE)]
        for tile in (column, row)
    )
    return [map._views.owner(x, y) for y in ys for x in xs]


def _samples(map: GridMap, tile: Tile) -> Image:
    """White where it is known."""
    from PIL import Image

    owners = _owners(map._closed(), tile.column, tile.row)
    levels = {cell: 255 * (cell != NOWHERE and tile.known >> cell & 1) for cell in set(owners)}
    return Image.frombytes("L", (_SIDE, _SIDE), bytes(levels[cell] for cell in owners))


def _veiled(pixels: Image, samples: Image, part: Box) -> Image:
    """`part` is where the pixels lie among the samples, by its corners. The fog's edge fades inward only."""
    from PIL import Image

    mask = samples.transform(pixels.size, Image.Transform.EXTENT, part, Image.Resampling.BILINEAR)
    sharpened = mask.point(lambda level: max(0, 2 * level - 255))
    return Image.composite(pixels, Image.new("RGB", pixels.size, DARK), sharpened)


def _drawn(map: GridMap, picture: Picture, tile: Tile) -> Image:
    from PIL import Image

    pixels, (left, top, width, height), (x, y, side, _) = _pixels(picture.url), picture.box, tile.box
    wide, tall = pixels.width / width, pixels.height / height
    size = _SIDE * _per_sample(wide), _SIDE * _per_sample(tall)
    part = ((x - left) * wide, (y - top) * tall, (x + side - left) * wide, (y + side - top) * tall)
    cut = pixels.transform(size, Image.Transform.EXTENT, part, Image.Resampling.BILINEAR, fillcolor=DARK)
    return _veiled(cut, _samples(map, tile), (0, 0, _SIDE, _SIDE))


def _per_sample(pixels_a_cell: float) -> int:
    return min(_MOST_PIXELS_A_SAMPLE, ceil(pixels_a_cell / SAMPLES))


@lru_cache(maxsize=256)
def _jpeg(map: GridMap, picture: Picture, tile: Tile) -> bytes:
    return encoded(_drawn(map, picture, tile))


def tile_as_jpeg(map: GridMap, picture: Picture, tile: Tile) -> bytes:
    with _DRAWING:
        return _jpeg(map, picture, tile)


@lru_cache(maxsize=2)
def known_part_as_jpeg(map: GridMap, picture: Picture, known: int) -> bytes:
    """The whole picture, dark where it is not known."""
    from PIL import Image

    samples = Image.new("L", ((map.width + 1) * SAMPLES, (map.height + 1) * SAMPLES))
    for tile in tiles(map, known):
        samples.paste(_samples(map, tile), (tile.column * (_SIDE - 1), tile.row * (_SIDE - 1)))
    left, top, width, height = (value * SAMPLES for value in picture.box)
    return encoded(_veiled(_pixels(picture.url), samples, (left, top, left + width, top + height)))
