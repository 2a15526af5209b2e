"""Encounters made up from a seed, for the built-in games, the one that `new system` writes, and users'."""

from copy import deepcopy
from functools import cache
from importlib.resources import files
from pathlib import Path
from random import Random
from string import Template

from classics import classic

from tiltyard import load, simulate
from tiltyard.systems import SystemSource, load_system

HEROES, FOES = ("Ann", "Bo", "Cy", "Di"), ("Chief", "Orc", "Imp")
WIDTH, HEIGHT = 16, 8
USERS_GAMES = {path.stem: path for path in Path(__file__).with_name("games").glob("*.py")}
# Some fights are even at no strength, and the last try then stands.
MOST_DRAWN = 8


def some(r, things, *counts):
    return r.sample(things, r.choice(counts))


def legends(r, is_hero):
    def armed(*names, **more):
        return [{"name": name, "to_hit": r.randint(1, 5), **more} for name in names]

    attacks = ["Firebolt", "Kindle", "Flamefan", "Fireball", "Lightning", "Thunderclap", "Skyfall"]
    knight = {"hp": r.randint(22, 32), "armor": r.randint(1, 3), "fortitude": 2}
    knight["weapons"] = armed(r.choice(["Sword", "Greataxe", "Pike"]))
    knight["extra_actions"] = some(r, ["Potion", "Brace", "Trip", "Taunt"], 0, 1, 2)
    rogue = {"hp": r.randint(14, 22), "speed": 6, "ingenuity": 3}
    rogue["weapons"] = armed(*some(r, ["Dagger", "Rapier"], 1, 2), extra=r.randint(2, 6))
    rogue["extra_actions"] = some(r, ["Bandage", "Taunt"], 0, 1)
    archer = {"hp": r.randint(10, 18), "ingenuity": 2, "weapons": armed(r.choice(["Bow", "Sling"]))}
    mage = {"hp": r.randint(12, 18), "ingenuity": 3, "weapons": armed("Staff", damage="1d6")}
    mage["spells"] = some(r, [*attacks, "Entangle", "Ward"], 2, 3)
    priest = {"hp": r.randint(16, 24), "armor": r.randint(0, 2), "weapons": armed("Mace", damage="1d6+1")}
    priest["spells"] = ["Mend", *some(r, ["Ward", "Renewal", "Entangle", "Firebolt"], 0, 1, 2)]
    wolf = {"hp": r.randint(14, 24), "speed": 7, "weapons": armed("Bite", damage="2d4", natural=True)}
    ogre = {"hp": r.randint(35, 55), "armor": r.randint(0, 3), "speed": 4, "fortitude": 4}
    ogre["weapons"] = armed("Club", damage=r.choice(["2d8+3", "2d6+2"]))
    drake = {"hp": r.randint(25, 40), "armor": r.randint(1, 2), "speed": 3, "fly": r.choice([0, 6])}
    drake["weapons"] = armed("Claw", damage="1d8+1", natural=True)
    drake["weapons"] += armed("Breath", damage="1d6", natural=True, range=3, shape=r.choice(["cone", "line"]))
    return r.choice([knight, knight, rogue, archer, mage, priest, *([] if is_hero else [wolf, ogre, drake])])


def mrpg(r, is_hero):
    abilities = ["Injure", "Multi-Shot", "Knockdown", "Sure Strike", "Blind", "Flame Blade", "Firebolt"]
    abilities += ["Mend", "Riposte", "Cleave", "Rage"]
    abilities += [
        {"name": "Bless", "target": "ally", "effect": "Enraged", "duration": 3, "cooldown": 2},
        {"name": "Stun", "resistible": True, "effect": "Knocked Down", "duration": 1, "cooldown": 2},
        {"name": "Drain", "base": 7, "resistible": True, "healing": 5, "cooldown": 2},
        {"name": "Venom", "trigger": "hit", "resistible": True, "effect": "Injured", "duration": 3},
        {"name": "Missile", "bonus_damage": "1d6+2", "cooldown": 1},
        {"name": "Cure", "healing": "4d6", "cooldown": 3},
        {"name": "Ward", "target": "ally", "effect": "Warded", "duration": 3},
        {"name": "Curse", "effect": "Injured", "resistible": True},
    ]
    weapon = {"name": "Blade", "base": r.randint(4, 10), "quality": r.choice(["poor", "simple", "fine"])}
    sheet = {"hp": r.choice([16, 22, 30, 40, 60]), "attack": r.randrange(10, 50, 5), "weapons": [weapon]}
    sheet |= {"defense": r.randrange(0, 35, 5), "resistance": r.randrange(0, 35, 5)}
    sheet |= {"stars": r.choice([1, 2, 2, 3]), "abilities": some(r, abilities, 0, 1, 2, 2, 3)}
    sheet |= {"dodge": r.randrange(0, 25, 5)} if r.random() < 0.25 else {}
    return sheet | ({"hidden": True, "sneak_damage": 6} if r.random() < 0.1 else {})


def rollunder(r, is_hero):
    pistol = {"name": "Pistol", "damage": "2d6", "stat": "dexterity", "weight": "light", "range": 5}
    bolt = {"name": "Bolt", "damage": "3d6", "stat": "will", "magical": True, "range": 6}
    singles = [["Sword"], ["Axe"], ["Huge axe"], ["Spear"], ["Crossbow"]]
    pairs = [["Sword", "Dagger"], ["Foil", "Dagger"], ["Bow", "Dagger"], ["Axe", "Bow"], ["Gun", "Sword"]]
    return {
        "hp": r.choice([14, 18, 24, 30, 40]),
        "strength": r.randint(12, 18),
        "dexterity": r.randint(11, 18),
        "stats": {"will": r.randint(13, 18)},
        "armor": r.choice([0, 1, 1, 2, 3, "plate"]),
        "shield": r.choice([0, 0, 0, 0, 0, 1, 2, 3]),
        "speed": r.randint(4, 6),
        "mobile": r.random() < 0.15,
        "weapons": r.choice([*singles, *pairs, [pistol, pistol], ["Sword", pistol], [bolt, "Dagger"]]),
    }


def crossroads(r, is_hero):
    melee = ["Dagger", "Sword", "Sword", "Spear", "Mace", "Warhammer", "Greataxe", "Barbed knife", "Claws"]
    ranged = ["Sling", "Javelin", "Shortbow", "Longbow", "Longbow", "Crossbow"]
    spells = ["Sunlance", "Dazzle", "Thunderclap", "Dread", "Hush", "Soothe", "Focus", "Firebolt"]
    items = ["Healing Kit", "Armor Kit", "Vigor potion", "Clotting potion", "Fire flask", "Bolas"]
    best = 3 if is_hero else 2
    brawler = {r.choice(["brawn", "agility", "dexterity"]): r.randint(1, best), "shield": r.random() < 0.35}
    brawler["weapons"] = [r.choice(melee), *some(r, ranged, 0, 0, 0, 0, 1)]
    archer = {"perception": r.randint(1, best), "weapons": [r.choice(ranged), *some(r, ["Dagger"], 0, 1)]}
    caster = {"willpower": r.randint(1, best), "spells": some(r, spells, 2, 3), "weapons": ["Dagger"]}
    sheet = {name: r.randint(-1, best - 1) for name in ("brawn", "agility", "dexterity")}
    sheet |= r.choices([brawler, archer, caster], [6, 2.5, 1.5])[0]
    sheet["health"] = r.choice([[3, 2, 1], [4, 2, 1]] if is_hero else [[2, 1, 0], [3, 1, 0], [3, 2, 1]])
    sheet["armor"] = r.choice([[0, 0, 0], [0, 0, 0], [1, 0, 0], [1, 1, 0], [2, 1, 0]])
    if is_hero:
        sheet |= {"fate": r.randint(0, 2), "knowledge": r.randint(0, 2), "items": some(r, items, 0, 1, 2)}
        sheet["stances"] = some(r, ["Reckless", "Guarded", "Heavy"], 0, 0, 0, 1, 2)
    return sheet


def starter(r, is_hero):
    return {
        "hp": r.choice([10, 14, 20, 28, 40]),
        "skill": r.randint(1, 8),
        "defense": r.randint(10, 17),
        "damage": r.choice(["1d4", "1d6", "1d8+2", "2d6+3"]),
        "speed": r.randint(3, 7),
        "range": r.choice([1, 1, 1, 4, 8]),
    }


def homebrew(r, is_hero):
    sheet = starter(r, is_hero) | {"armor": r.choice([0, 0, 1, 2]), "potions": r.choice([0, 0, 0, 1, 2])}
    spells = some(r, ["heal", "heal", "blast", "blast", "bless", "slow"], 0, 0, 0, 1, 2)
    return sheet | ({"spells": sorted(set(spells)), "mana": r.randint(1, 4)} if spells else {})


def beasts(r, is_hero):
    names = ["ghoul", "spider", "wight", "vampire", "troll", "berserker", "captain", "urchin"]
    return starter(r, is_hero) | {"traits": some(r, names, 0, 1, 1, 1)}


def feats(r, is_hero):
    names = ["reckless", "wary", "trip", "venom", "smite", "parry", "rage", "hold", "missile"]
    return starter(r, is_hero) | {"feats": some(r, names, 0, 1, 2, 2, 3), "grit": r.randint(1, 3)}


def guns(r, is_hero):
    sheet = {"hp": r.choice([14, 20, 28, 40]), "skill": r.randint(0, 4), "range": r.choice([3, 6, 10])}
    sheet |= {"damage": r.choice(["1d4", "1d6", "1d8+1"]), "actions": r.choice([1, 2, 2, 3])}
    sheet |= {"bullets": r.choice([1, 2, 6, 6, 9]), "automatic": r.random() < 0.3}
    return sheet | {"nerve": r.choice([0, 0, 2, 3]), "patches": r.choice([0, 0, 0, 1, 2])}


def stances(r, is_hero):
    sheet = {"hp": r.choice([5, 7, 9, 12]), "dice": r.randint(2, 6), "guard": r.choice([0, 0, 1, 2])}
    sheet |= {"stamina": r.randint(0, 3), "armor": r.choice([0, 0, 1, 2])}
    return sheet | {"knacks": some(r, ["feint", "rally", "breathe"], 0, 1, 1, 2)}


SHEETS = {
    make.__name__: make
    for make in (legends, mrpg, rollunder, crossroads, starter, homebrew, beasts, feats, guns, stances)
}


@cache
def system_of(game):
    if game in USERS_GAMES:
        path = USERS_GAMES[game]
        return SystemSource("", game.title(), path.name, path.read_text(encoding="utf-8")).load()
    if game != "starter":
        return load_system(game)
    template = Template((files("tiltyard.cli") / "new_system.py.txt").read_text(encoding="utf-8"))
    text = template.substitute(name=game, id=game, title=game, class_name="Starter")
    return SystemSource("", "Starter", "starter.py", text).load()


def captains():
    return [{"team": "heroes", "fell": "Chief"}, {"team": "foes", "fell": "Ann"}]


def deadline(r):
    return {"team": r.choice(["heroes", "foes"]), "hold_out": r.randint(4, 7)}


def drawn(game, r):
    """One to four heroes against a chief and its followers, some on a map, some with an objective."""
    heroes = [
        {"name": name, "team": "heroes", "player": True} for name in HEROES[: r.choice([1, 2, 3, 3, 4])]
    ]
    foes = [{"name": name, "team": "foes"} for name in FOES[: r.randint(1, min(3, len(heroes) + 1))]]
    for fighter in heroes + foes:
        fighter |= SHEETS[game](r, fighter in heroes)
    for follower in foes[1:]:
        follower["count"] = r.randint(1, 3)
        follower |= {"hp": follower["hp"] // follower["count"]} if "hp" in follower else {}
    data = {"fighters": heroes + foes}
    board = system_of(game).game.board
    if board in ("hexes", "squares") and r.random() < 0.6:
        rows = ["..." + "".join(r.choices(".#~", [20, 1, 1], k=WIDTH - 6)) + "..." for _ in range(HEIGHT)]
        data["map"] = {"rows": rows}
        for side, left in ((heroes, 0), (foes, WIDTH - 3)):
            for fighter, row in zip(side, r.sample(range(HEIGHT), len(side)), strict=True):
                fighter["at"] = [left + r.randrange(3), row]
    if board == "bands" and (band := r.choice(["", "close", "close", "far", "far", "very_far"])):
        data["ranges"] = [{"between": ["heroes", "foes"], "band": band}]
    if game == "crossroads":
        foes[0]["leader"] = True
    if game == "mrpg":
        data["effects"] = [{"name": "Warded", "defense": 30}]
    goals = [*captains(), deadline(r)]
    return data | {"objectives": [r.choice(goals)] if r.random() < 0.3 else []}


def strengthened(data, times):
    """The foes get so many times the hit points, or in a game without them, the numbers."""
    data = deepcopy(data)
    for foe in data["fighters"]:
        if foe["team"] == "foes" and "hp" in foe:
            foe["hp"] = max(2, round(foe["hp"] * times))
        elif foe["team"] == "foes":
            foe["count"] = max(1, round(foe.get("count", 1) * times))
    return data


def even_fight(game, seed, is_classic=False, goal=None):
    """The data of an encounter that the heroes win about half of the time: only there does play show."""
    r = Random(f"{game} {seed}")
    for _ in range(MOST_DRAWN):
        data = classic(game, seed, r, system_of(game).game.board) if is_classic else drawn(game, r)
        if goal:
            data["objectives"] = [deadline(r) if goal == "hold_out" else r.choice(captains())]
        low, high = (1 / 10, 10) if is_classic else (1 / 4, 4)
        for _ in range(6 if is_classic else 4):
            times = (low * high) ** 0.5
            tried = strengthened(data, times)
            encounter = load(tried, system=system_of(game))
            share = simulate(encounter, fights=40, seed=0, round_limit=30, workers=1).teams["heroes"].share
            if 0.3 <= share <= 0.7:
                return tried
            low, high = (times, high) if share > 0.5 else (low, times)
    return tried
