"""Every encounter that the pages can open, and the systems that they can use."""

from __future__ import annotations

import asyncio
import logging
import tomllib
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode

from tiltyard.encounter.encounter import Encounter, build_encounter
from tiltyard.engine.system import System
from tiltyard.errors import InputError, unknown
from tiltyard.files import load_encounter
from tiltyard.files.formats.sources import ROSTERS, STRUCTURED
from tiltyard.systems import builtin_systems, load_system, samples, source_of
from tiltyard.systems.loading import plugins
from tiltyard.web.server.site import site
from tiltyard.web.studio.home.folders import Folder

SystemClass = type[System[Any]]
KINDS = ("sample", "file", "given", "fight", "draft")
FILES_REMEMBERED = 256
PAGE_SECONDS = 30


class Source(NamedTuple):
    """An encounter as a page's address names it: `/lab?sample=ford`."""

    kind: str
    name: str

    @property
    def query(self) -> str:
        return urlencode({self.kind: self.name})


class Listed(NamedTuple):
    """Either an encounter, or why it cannot be read."""

    source: Source
    encounter: Encounter | None
    problem: str = ""


def source_in(query: Any) -> Source | None:
    return next((Source(kind, query[kind]) for kind in KINDS if kind in query), None)


def encounter_files() -> Folder:
    return Folder(site().encounters, STRUCTURED)


def library_files() -> Folder:
    return Folder(site().folder / "libraries", STRUCTURED + ROSTERS)


def system_name(encounter: Encounter) -> str:
    return source_of(encounter.system).path or encounter.setting.system.strip().casefold()


@cache
def _installed() -> dict[str, SystemClass]:
    found = {}
    for name in [*builtin_systems(), *plugins()]:
        try:
            found[name.casefold()] = load_system(name)
        except Exception:
            # One broken plug-in must not take the other systems with it.
            logging.getLogger(__name__).exception("The system '%s' cannot be loaded.", name)
    return found


def systems() -> dict[str, SystemClass]:
    """Those installed, and any `.py` system that the command line has already loaded."""
    return _installed() | {system_name(encounter): encounter.system for encounter in site().given}


def system_called(name: str) -> SystemClass:
    known = systems()
    if name in known:
        return known[name]
    if name.casefold().endswith(".py"):
        raise InputError(
            f"This needs the system in {Path(name).name}, and the browser never loads code. "
            "Start Tiltyard with an encounter of that system, and --trust."
        )
    raise unknown("system", name, known)


@lru_cache(FILES_REMEMBERED)
def _read(path: Path, _stamp: object) -> Encounter:
    with suppress(ValueError, RecursionError):
        data = tomllib.loads(path.read_text(encoding="utf-8"))
        if str(data.get("system")).casefold().endswith(".py"):
            return build_encounter(system_called(data["system"]), data)
    return load_encounter(path)


def _held(kind: str) -> dict[str, Encounter | tuple[Path, object]]:
    if kind == "given":
        return {str(number): encounter for number, encounter in enumerate(site().given, 1)}
    if kind == "sample":
        return {name: (path, None) for name, path in samples().items()}
    files = encounter_files().files()
    # A file may include its neighbors, so a change to any of them counts.
    stamp = hash(tuple((path, path.stat().st_mtime_ns) for path in files))
    return {path.name: (path, stamp) for path in files}


def _holding(source: Source, held: Encounter | tuple[Path, object]) -> Listed:
    try:
        return Listed(source, held if isinstance(held, Encounter) else _read(*held))
    except InputError as error:
        return Listed(source, None, str(error))


async def listings(kind: str) -> list[Listed]:
    """The samples, the user's files, or what the command line gave."""
    return await asyncio.to_thread(
        lambda: [_holding(Source(kind, name), held) for name, held in _held(kind).items()]
    )


async def open_source(source: Source) -> Encounter:
    if source.kind == "fight":
        return await site().tables.encounter(source.name)
    if source.kind == "draft":
        from tiltyard.web.studio.editor.drafts import Draft

        return await asyncio.to_thread(lambda: Draft.load(source.name).build())
    held = _held(source.kind)
    if source.name not in held:
        raise unknown("encounter", source.name, held)
    _, encounter, problem = await asyncio.to_thread(_holding, source, held[source.name])
    if encounter is None:
        raise InputError(problem)
    return encounter
