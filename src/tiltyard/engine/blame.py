"""Turning an exception inside a rule into a message for the rule's author."""

import sysconfig
import traceback
from pathlib import Path

from tiltyard.errors import InputError

_PACKAGE = Path(__file__).parent.parent


class RuleError(InputError):
    """A system's own code failed."""


def _is_in(filename: str, folder: Path | str) -> bool:
    return Path(filename).is_relative_to(folder)


def authors_frames(error: BaseException) -> list[traceback.FrameSummary]:
    """The frames that ran a system's own code, called from Tiltyard's."""
    frames = traceback.extract_tb(error.__traceback__)
    first = next((n for n, frame in enumerate(frames) if _is_in(frame.filename, _PACKAGE)), 0)
    stdlib, installed = sysconfig.get_path("stdlib"), sysconfig.get_path("purelib")
    return [
        frame
        for frame in frames[first:]
        if Path(frame.filename).is_absolute()
        and not _is_in(frame.filename, _PACKAGE)
        and (_is_in(frame.filename, installed) or not _is_in(frame.filename, stdlib))
    ]


def blame(error: Exception) -> RuleError:
    frames = authors_frames(error)[-3:] or traceback.extract_tb(error.__traceback__)[-1:]
    places = [
        f"  {frame.filename}, line {frame.lineno}, in {frame.name}\n    {frame.line}" for frame in frames
    ]
    return RuleError("\n".join([f"A rule failed with {type(error).__name__}: {error}", *places]))
