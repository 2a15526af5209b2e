"""Finding a system: built in, installed as a plug-in, or in a Python file."""

from __future__ import annotations

import hashlib
import importlib
import linecache
import sys
from dataclasses import dataclass
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from tiltyard.errors import InputError, unknown

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

    from tiltyard.engine.system import System

ENTRY_POINTS = "tiltyard.systems"
_HERE = Path(__file__).parent
_FILE_MODULE = "tiltyard_file_"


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
    return {
        path.stem: path
        for system in builtin_systems()
        for path in sorted((_HERE / system / "samples").glob("*.toml"))
    }


def plugins() -> dict[str, EntryPoint]:
    from importlib.metadata import entry_points

    return {point.name: point for point in entry_points(group=ENTRY_POINTS)}


def load_system(name: str, trust: bool = False, base: Path | None = None) -> type[System[Any]]:
    """The system with this id, or the one in this `.py` file (relative to `base`), which needs trust."""
    if name.casefold().endswith(".py"):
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
    found = installed[wanted].load()
    return _system_in(found, name) if isinstance(found, ModuleType) else found


def _from_file(path: Path) -> type[System[Any]]:
    try:
        text = decode_source(path.read_bytes())
    except (OSError, UnicodeError, SyntaxError) as error:
        raise InputError(
            f"Cannot read the system {path}: {getattr(error, 'strerror', None) or error}."
        ) from None
    return _system_in(_run(str(path.resolve()), text), str(path))


def _run(path: str, text: str) -> ModuleType:
    """Import source text. The name comes from the text, so an edited file is a new module."""
    name = _FILE_MODULE + hashlib.sha256(f"{path}\n{text}".encode()).hexdigest()[:16]
    if name not in sys.modules:
        module = ModuleType(name)
        module.__dict__.update(__file__=path, __source__=text)
        # Tracebacks and field descriptions need the lines, also where the file does not exist.
        linecache.cache[path] = (len(text), None, text.splitlines(keepends=True), path)
        sys.modules[name] = module
        try:
            exec(compile(text, path, "exec", dont_inherit=True), module.__dict__)
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def _system_in(module: ModuleType, where: str) -> type[System[Any]]:
    from tiltyard.engine.system import System

    found = [
        value
        for value in vars(module).values()
        if isinstance(value, type)
        and issubclass(value, System)
        and hasattr(value, "game")
        and value.__module__.startswith(module.__name__)
    ]
    leaves = [one for one in found if not any(other is not one and issubclass(other, one) for other in found)]
    if len(leaves) != 1:
        names = ", ".join(leaf.__name__ for leaf in leaves) or "none"
        raise InputError(f"{where} must define one subclass of System that has a game. It defines: {names}.")
    return leaves[0]
