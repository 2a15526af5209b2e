"""Checks any file, and sums up what it holds."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tiltyard.errors import InputError
from tiltyard.files.formats.readers import Reader
from tiltyard.files.formats.sources import ROSTERS, File, Folder, IncludeSource, read_file
from tiltyard.files.libraries.assembly import Assembly
from tiltyard.files.libraries.library import Library
from tiltyard.files.loading import SystemClass, assemble, find, no_system, system_of
from tiltyard.reading.faults import Faults
from tiltyard.reading.values import lookup
from tiltyard.systems import builtin_systems, load_system


def check_file(path: str | Path, *, system: str | None = None, trust: bool = False) -> dict[str, Any]:
    """Validate an encounter, a library or a roster.

    A file that names no system is checked against `system`, or else against each built-in one. The summary
    has `kind`, `file`, `title`, `system`, `fits` (every system that it suits), `fighters`, `teams` (head
    counts), `lists` (of templates and gear), `orders` (counted by whom they are for), and a `sentence`.
    """
    path = find(path)
    file, includes_from = read_file(path, str(path)), Folder(path, trust=trust)
    reader = Reader()
    root = None if file.suffix in ROSTERS else reader.read(file, None)
    if root is None or lookup(root.data, "system") is None:
        names = [system] if system else builtin_systems()
        candidates = {name: load_system(name, trust=True) for name in names}
        advice = "Pass --system to say which is meant."
        return check_unclaimed(file, includes_from, candidates, advice, may_be_a_fight=bool(system))
    named = system_of(root, path.parent, trust)
    asked = load_system(system, trust=True) if system else named
    if asked.game.id != named.game.id and not issubclass(asked, named):
        raise InputError(f"{file.name} is for '{named.game.id}', not '{asked.game.id}'. Leave out --system.")
    # A house rule may bring fields of its own.
    rules = asked if issubclass(asked, named) else named
    assembly = Assembly(Library(rules.game, reader, includes_from, file, root))
    if _is_only_stock(assembly.library):
        return _summary("library", assembly, assembly.fighters())
    encounter = assembly.encounter(rules)
    fighters = [sheet.model_dump() for sheet in encounter.sheets]
    orders = Counter(plan.who for plan in encounter.plans for _ in plan.orders)
    return _worded(_summary("encounter", assembly, fighters, encounter.title) | {"orders": dict(orders)})


def _is_only_stock(library: Library) -> bool:
    """A file that names its system and has fighters is meant to be fought, so one team is a fault there."""
    return any(library.lists.values()) and not library.lists["fighters"] and not library.settings()


def check_unclaimed(
    file: File,
    includes_from: IncludeSource,
    candidates: Mapping[str, SystemClass],
    advice: str,
    may_be_a_fight: bool = False,
) -> dict[str, Any]:
    """A library or roster that names no system need only fit one of these."""
    fits: list[dict[str, Any]] = []
    misfits: dict[str, Faults] = {}
    for name, candidate in candidates.items():
        try:
            assembly = assemble(candidate, file, includes_from)
            is_roster = file.suffix in ROSTERS
            if not is_roster and assembly.library.settings():
                raise no_system(assembly.library.root)
            summary = _summary("roster" if is_roster else "library", assembly, assembly.fighters())
            # Two teams make a fight, so this is an encounter whose author forgot the system.
            if len(summary["teams"]) > 1 and not (is_roster or may_be_a_fight):
                raise no_system(assembly.library.root)
            fits.append(summary)
        except Faults as error:
            misfits[name] = error
    if fits:
        return _worded({**fits[0], "fits": [summary["system"] for summary in fits]})
    nearest = min(misfits, key=lambda name: len(misfits[name].faults))
    if len({str(error) for error in misfits.values()}) == 1:
        raise misfits[nearest]
    raise InputError(
        f"{file.name} names no system and fits no built-in one. {advice} "
        f"The nearest is '{nearest}':\n{misfits[nearest]}"
    )


def _summary(
    kind: str, assembly: Assembly, fighters: list[dict[str, Any]], title: str = ""
) -> dict[str, Any]:
    teams: Counter[str] = Counter()
    for fighter in fighters:
        teams[fighter.get("team", "")] += fighter.get("count", 1)
    lists = {key: len(entries) for key, entries in assembly.lists.items() if entries and key != "fighters"}
    if not fighters and not lists:
        raise InputError(f"{assembly.library.root.name} holds no fighters.")
    summary = {
        "kind": kind,
        "file": assembly.library.root.name,
        "title": title,
        "system": assembly.game.id,
        "fits": [assembly.game.id],
        "fighters": teams.total(),
        "teams": {team: size for team, size in teams.items() if team},
        "lists": lists,
        "orders": {},
    }
    return _worded(summary)


def _worded(summary: dict[str, Any]) -> dict[str, Any]:
    counts = {"fighters": summary["fighters"], **summary["lists"]}
    held = ", ".join(
        f"{size} {key.removesuffix('s') if size == 1 else key}" for key, size in counts.items() if size
    )
    systems = " or ".join(summary["fits"])
    sentence = f"{summary['file']} is a valid {summary['kind']} for {systems}: {held}."
    orders = ", ".join(
        f"{count} order{'s' * (count > 1)} for {who}" for who, count in summary["orders"].items()
    )
    return {**summary, "sentence": f"{sentence} Its plans hold {orders}." if orders else sentence}
