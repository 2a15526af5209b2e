"""Facets, effects and abilities to use by name. All but Weapon Finesse are Tiltyard's own samples."""

from typing import Any

Stock = list[dict[str, Any]]

FACETS: Stock = [
    {"name": "Weapon Finesse", "plus_on": ["glancing", "strike"]},
    {"name": "Keen Edge", "faces": {5: "critical"}},
    {"name": "Heavy Hand", "faces": {3: "strike"}, "damage": {"strike": 2, "full_hit": 2}},
    {"name": "Executioner", "multiplier": 1},
    {"name": "Shield Training", "defense": 10},
    {"name": "Iron Will", "resistance": 20},
]

EFFECTS: Stock = [
    {"name": "Injured", "attack": -10, "damage": 2},
    {"name": "Blinded", "attack": -40, "defense": -20, "dodge": -20},
    {"name": "Knocked Down", "defense": -20, "dodge": -20, "loses_turn": True},
    {"name": "Flaming", "bonus_damage": 3},
    {"name": "Enraged", "attack": 15, "defense": -10, "bonus_damage": 2},
]

ABILITIES: Stock = [
    {"name": "Injure", "special_attack": True, "stars": 2, "cooldown": 3, "bonus_damage": 2,
     "effect": "Injured", "duration": 3},
    {"name": "Multi-Shot", "special_attack": True, "cooldown": 2, "attacks": 2},
    {"name": "Knockdown", "special_attack": True, "stars": 2, "cooldown": 3, "effect": "Knocked Down",
     "duration": 1},
    {"name": "Sure Strike", "special_attack": True, "waives_roll": True, "cooldown": 4},
    {"name": "Blind", "resistible": True, "stars": 3, "cooldown": 3, "effect": "Blinded", "duration": 3},
    {"name": "Flame Blade", "free": True, "target": "self", "cooldown": 5, "effect": "Flaming",
     "duration": 2},
    {"name": "Firebolt", "base": 7, "extra": 3, "resistible": True},
    {"name": "Mend", "healing": "2d6+3", "cooldown": 2},
    {"name": "Riposte", "trigger": "evade", "special_attack": True, "cooldown": 2},
    {"name": "Cleave", "trigger": "kill", "special_attack": True},
    {"name": "Rage", "trigger": "hurt", "target": "self", "cooldown": 5, "effect": "Enraged", "duration": 2},
]  # fmt: skip
