"""One small fight in every format, and ways to read it."""

from io import BytesIO

import openpyxl
import pytest

from tiltyard.errors import InputError
from tiltyard.files import read_encounter, read_fighters
from tiltyard.systems import load_system

SYSTEM = load_system("rollunder")

TOML = """\
system = "rollunder"

[[fighters]]
name = "Zoë"
team = "heroes"
player = true
hp = 22
strength = 14
dexterity = 15
weapons = ["Sword"]

[[fighters]]
name = "007"
team = "pack"
hp = 11
strength = 12
dexterity = 13
weapons = [
    "Dagger",
    { name = "Bite", damage = "2d4", stat = "strength" },
]
"""

YAML = """\
system: rollunder
fighters:
  - name: Zoë
    team: heroes
    player: yes
    hp: 22
    strength: 14
    dexterity: 15
    weapons: Sword
  - name: 007
    team: pack
    hp: 11
    strength: 12
    dexterity: 13
    weapons:
      - Dagger
      - {name: Bite, damage: 2d4, stat: strength}
"""

JSON = """\
{"system": "rollunder",
 "fighters": [
  {"name": "Zoë", "team": "heroes", "player": true,
   "hp": 22, "strength": 14, "dexterity": 15, "weapons": ["Sword"]},
  {"name": "007", "team": "pack",
   "hp": 11, "strength": 12, "dexterity": 13,
   "weapons": ["Dagger",
     {"name": "Bite", "damage": "2d4", "stat": "strength"}]}]}
"""

ROWS = [
    ["name", "team", "player", "hp", "strength", "dexterity", "weapons"],
    ["Zoë", "heroes", "x", 22, 14, 15, "Sword"],
    ["007", "pack", None, 11, 12, 13, "Dagger, Bite (damage=2d4, stat=strength)"],
]

CSV = """\
name,team,player,hp,strength,dexterity,weapons
Zoë,heroes,x,22,14,15,Sword
007,pack,,11,12,13,"Dagger, Bite (damage=2d4, stat=strength)"
"""

TEXTS = {"f.toml": TOML, "f.yaml": YAML, "f.json": JSON, "f.csv": CSV}


def encoded(content):
    return content.encode() if isinstance(content, str) else content


def fighters(name, content):
    return read_fighters(SYSTEM, encoded(content), name)


def encounter(content, name="f.toml", **attachments):
    files = {key.replace("_", "."): encoded(value) for key, value in attachments.items()}
    return read_encounter(encoded(content), name, files)


def complaint(read, *arguments, **keywords):
    with pytest.raises(InputError) as caught:
        read(*arguments, **keywords)
    return str(caught.value)


def workbook(rows=ROWS, edit=None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    if edit:
        edit(book.active)
    saved = BytesIO()
    book.save(saved)
    return saved.getvalue()


def _weapon(name, damage, stat, **more):
    return {"name": name, "damage": damage, "stat": stat, **more}


EXPECTED = [
    {"name": "Zoë", "team": "heroes", "player": True, "hp": 22, "strength": 14, "dexterity": 15}
    | {"weapons": [_weapon("Sword", "2d6", "strength")]},
    {"name": "007", "team": "pack", "hp": 11, "strength": 12, "dexterity": 13}
    | {
        "weapons": [_weapon("Dagger", "1d6", "dexterity", weight="light"), _weapon("Bite", "2d4", "strength")]
    },
]
