"""Turning an exception inside a rule into a message for the rule's author."""

import sys
import sysconfig
import traceback
from collections.abc import Iterable, Iterator
from pathlib import Path

from tiltyard.errors import InputError

_PACKAGE = Path(__file__).parent.parent
FRAMES_SHOWN = 3


class RuleError(InputError):
    """A system's own code failed."""


def _is_in(filename: str, *folders: Path | str) -> bool:
    return any(Path(filename).is_relative_to(folder) for folder in folders)


def _homes(system: type) -> Iterator[Path]:
    """The package, or the lone file, of each system that has been loaded."""
    children: list[type] = system.__subclasses__()
    for child in children:
        if file := getattr(sys.modules.get(child.__module__.partition(".")[0]), "__file__", None):
            yield Path(file).parent if Path(file).stem == "__init__" else Path(file)
        yield from _homes(child)


def is_authors(filename: str) -> bool:
    """Whether code is neither Tiltyard's, nor Python's, nor an installed library's that is no system."""
    from tiltyard.engine.system import System

    if not Path(filename).is_absolute() or _is_in(filename, _PACKAGE):
        return False
    is_library = "site-packages" in Path(filename).parts or _is_in(
        filename, *map(sysconfig.get_path, ("stdlib", "purelib", "platlib"))
    )
    return not is_library or _is_in(filename, *_homes(System))


def authors_frames(error: BaseException) -> list[traceback.FrameSummary]:
    """The frames that ran a system's own code, called from Tiltyard's."""
    frames = traceback.extract_tb(error.__traceback__)
    first = next((n for n, frame in enumerate(frames) if _is_in(frame.filename, _PACKAGE)), 0)
    return [frame for frame in frames[first:] if is_authors(frame.filename)]


def places(frames: Iterable[traceback.FrameSummary]) -> str:
    """Each frame's file and line, to follow a message."""
    return "".join(
        f"\n  {frame.filename}, line {frame.lineno}, in {frame.name}\n    {frame.line}".rstrip()
        for frame in frames
    )


def blame(error: Exception, what: str = "A rule") -> RuleError:
    if isinstance(error, SyntaxError) and error.filename:
        place = f"  {error.filename}, line {error.lineno}\n    {(error.text or '').strip()}"
        return RuleError(f"{what} is not valid Python: {error.msg}\n{place}")
    frames = authors_frames(error)[-FRAMES_SHOWN:] or traceback.extract_tb(error.__traceback__)[-1:]
    cause = f": {error}" if isinstance(error, InputError) else f" with {type(error).__name__}: {error}"
    return RuleError(f"{what} failed{cause}{places(frames)}")
