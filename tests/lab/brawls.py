"""Encounters in the test game."""

from pathlib import Path
from threading import Event

from tiltyard.encounter.encounter import build_encounter
from tiltyard.systems.loading import load_system

BRAWL = Path(__file__).with_name("brawl.py")


def brawl(ann=(), bob=(), rulings=(), more=(), hp=1):
    """Ann strikes first."""
    fighters = [
        {"name": "Ann", "team": "red", "player": True, "hp": hp, **dict(ann)},
        {"name": "Bob", "team": "blue", "hp": hp, **dict(bob)},
        *more,
    ]
    return build_encounter(
        load_system(str(BRAWL), trust=True), {"fighters": fighters, "rulings": dict(rulings)}
    )


def sudden_death(ann_needs=8, bob_needs=8):
    """The chance that Ann wins when each has 1 hit point."""
    p, q = (21 - ann_needs) / 20, (21 - bob_needs) / 20
    return p / (p + q - p * q)


def figures(result):
    """A result's JSON without what depends on the clock or on interruptions."""
    return {key: value for key, value in result.json().items() if key not in ("seconds", "resumed")}


def stop_after(fights):
    """The `progress` and `cancel` of a run that is cancelled on reaching so many fights."""
    cancel = Event()
    return {"cancel": cancel, "progress": lambda done, total: done >= fights and cancel.set()}
