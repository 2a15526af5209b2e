"""Encounters, libraries and rosters: reading them as people bring them, and writing them tidily."""

from tiltyard.files.cells import safe_cell
from tiltyard.files.checking import check_file
from tiltyard.files.loading import load_encounter, load_fighters, read_encounter, read_fighters
from tiltyard.files.schema import encounter_schema
from tiltyard.files.template import encounter_template
from tiltyard.files.writing import write_encounter

__all__ = [
    "check_file",
    "encounter_schema",
    "encounter_template",
    "load_encounter",
    "load_fighters",
    "read_encounter",
    "read_fighters",
    "safe_cell",
    "write_encounter",
]
