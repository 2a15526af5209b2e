"""The live fight: prompts, undo, GM edits, saves, and who sees what."""

from tiltyard.files import load_encounter as load

__all__ = ["load"]
