"""The errors that users are meant to read."""

from collections.abc import Iterable

LISTED_AT_MOST = 12


class InputError(Exception):
    """Bad input. The message names the cause, and nothing was changed."""


class TooLarge(InputError):
    """Exact work that would not finish in reasonable time."""


def suggest(word: str, valid: Iterable[str]) -> str:
    """Point to the nearest valid word, and list them all when they are few."""
    from difflib import get_close_matches

    by_folded = {name.casefold(): name for name in valid}
    close = get_close_matches(word[:100].casefold(), by_folded, n=1)
    hints = [f"Did you mean '{by_folded[close[0]]}'?"] if close else []
    if 0 < len(by_folded) <= LISTED_AT_MOST:
        hints.append(f"Valid: {', '.join(by_folded.values())}.")
    return " ".join(hints)


def unknown(kind: str, word: str, valid: Iterable[str]) -> InputError:
    """The error for a name that matches nothing."""
    return InputError(f"Unknown {kind} '{word}'. {suggest(word, valid)}".rstrip())
