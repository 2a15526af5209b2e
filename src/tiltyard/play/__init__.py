"""The live fight: prompts, undo, GM edits, saves, and who sees what."""

from tiltyard.play.commands import do
from tiltyard.play.fight import LiveFight, StalePrompt
from tiltyard.play.prompts import Controls
from tiltyard.play.saves import begin, is_save, load, resume
from tiltyard.play.view import view
from tiltyard.play.viewer import GM, Viewer, player_of, shared_screen

__all__ = [
    "GM",
    "Controls",
    "LiveFight",
    "StalePrompt",
    "Viewer",
    "begin",
    "do",
    "is_save",
    "load",
    "player_of",
    "resume",
    "shared_screen",
    "view",
]
