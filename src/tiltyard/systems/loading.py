"""Finding a system: built in, installed as a plug-in, or in a Python file."""

from __future__ import annotations

import hashlib
import importlib
import linecache
import sys
from dataclasses import dataclass
from importlib.util import decode_source
from pathlib import Path
from threading import RLock
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeGuard

from tiltyard.errors import InputError, unknown

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

    from tiltyard.engine.system import System

ENTRY_POINTS = "tiltyard.systems"
_HERE = Path(__file__).parent
_FILE_MODULE = "tiltyard_file_"
# A module is listed before its text has run, so another thread must wait. One file may load another.
_RUNNING = RLock()


@dataclass(frozen=True)
class SystemSource:
    """How another process, on this machine or not, gets a system's class."""

    module: str
    name: str
    path: str = ""
    text: str = ""

    def load(self) -> type[System[Any]]:
        module = _run(self.path, self.text) if self.text else importlib.import_module(self.module)
        found: type[System[Any]] = getattr(module, self.name)
        return found


def source_of(system: type[System[Any]]) -> SystemSource:
    module = sys.modules[system.__module__]
    if system.__module__.startswith(_FILE_MODULE):
        return SystemSource(system.__module__, system.__name__, str(module.__file__), module.__source__)
    return SystemSource(system.__module__, system.__name__)


def builtin_systems() -> list[str]:
    return sorted(folder.name for folder in _HERE.iterdir() if (folder / "samples").is_dir())


def samples() -> dict[str, Path]:
    """The shipped encounters by name, in order of system."""
    return _shipped("samples")


def adventures() -> dict[str, Path]:
    """The shipped adventures by name, in order of system."""
    return _shipped("adventures")


def _shipped(folder: str) -> dict[str, Path]:
    return {
        path.stem: path
        for system in builtin_systems()
        for path in sorted((_HERE / system / folder).glob("*.toml"))
    }


def plugins() -> dict[str, EntryPoint]:
    from importlib.metadata import entry_points

    return {point.name: point for point in entry_points(group=ENTRY_POINTS)}


def is_code(name: object) -> bool:
    """Whether a system's name is that of a Python file, and no id."""
    return str(name).strip().casefold().endswith(".py")


def load_system(name: str, trust: bool = False, base: Path | None = None) -> type[System[Any]]:
    """The system with this id, or the one in this `.py` file (relative to `base`), which needs trust."""
    if is_code(name):
        if not trust:
            raise InputError(
                f"The system '{name}' is Python code, which can do anything on this computer. "
                "Pass --trust to run it."
            )
        return _from_file((base or Path()) / name)
    wanted = name.strip().casefold()
    if wanted in builtin_systems():
        return _system_in(importlib.import_module(f"{__package__}.{wanted}"), name)
    installed = {known.casefold(): point for known, point in plugins().items()}
    if wanted not in installed:
        raise unknown("system", name, [*builtin_systems(), *installed])
    return _from_plugin(installed[wanted])


def _from_plugin(point: EntryPoint) -> type[System[Any]]:
    from tiltyard.engine.blame import blame

    try:
        found = point.load()
    except Exception as error:
        raise blame(error, f"The plug-in '{point.name}'") from error
    if isinstance(found, ModuleType):
        return _system_in(found, point.value)
    if not is_system(found):
        raise InputError(f"The plug-in '{point.name}' names {point.value}, which is no System with a game.")
    return found


def is_system(value: object) -> TypeGuard[type[System[Any]]]:
    from tiltyard.engine.game import Game
    from tiltyard.engine.system import System

    return (
        isinstance(value, type) and issubclass(value, System) and isinstance(getattr(value, "game", 0), Game)
    )


def _from_file(path: Path) -> type[System[Any]]:
    from tiltyard.engine.blame import blame

    try:
        text = decode_source(path.read_bytes())
    except (OSError, UnicodeError, SyntaxError) as error:
        raise InputError(
            f"Cannot read the system {path}: {getattr(error, 'strerror', None) or error}."
        ) from None
    try:
        module = _run(str(path.resolve()), text)
    except Exception as error:
        raise blame(error, f"The system {path}") from error
    return _system_in(module, str(path))


def _run(path: str, text: str) -> ModuleType:
    """Import source text. The name comes from the text, so an edited file is a new module."""
    name = _FILE_MODULE + hashlib.sha256(f"{path}\n{text}".encode()).hexdigest()[:16]
    with _RUNNING:
        if name not in sys.modules:
            module = ModuleType(name)
            module.__dict__.update(__file__=path, __source__=text)
            # Tracebacks and field descriptions need the lines, also where the file does not exist.
            linecache.cache[path] = (len(text), None, text.splitlines(keepends=True), path)
            sys.modules[name] = module
            # A house rule may import the game beside it. That folder comes last, so it hides nothing.
            folders = [folder for folder in [str(Path(path).parent)] if folder not in sys.path]
            sys.path += folders
            try:
                exec(compile(text, path, "exec", dont_inherit=True), module.__dict__)
            except BaseException:
                del sys.modules[name]
                raise
            finally:
                for folder in folders:
                    sys.path.remove(folder)
        return sys.modules[name]


def _system_in(module: ModuleType, where: str) -> type[System[Any]]:
    found = {
        value: None
        for value in vars(module).values()
        if is_system(value) and value.__module__.startswith(module.__name__)
    }
    leaves = [one for one in found if not any(other is not one and issubclass(other, one) for other in found)]
    if len(leaves) != 1:
        names = ", ".join(leaf.__name__ for leaf in leaves) or "none"
        raise InputError(
            f"{where} must define one subclass of System with `game = Game(...)`. It has: {names}."
        )
    return leaves[0]
