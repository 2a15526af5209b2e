"""The fights that people write by hand, in most games on the screen. A seed picks one and varies it."""

from copy import deepcopy

WIDTH, HEIGHT = 16, 8


def legends():
    def armed(name, to_hit, **more):
        return [{"name": name, "to_hit": to_hit, **more}]

    staff, mace = armed("Staff", 1, damage="1d6"), armed("Mace", 3, damage="1d6+1")
    return {
        "Knight": {"hp": 28, "armor": 2, "fortitude": 3, "weapons": armed("Sword", 4)}
        | {"extra_actions": ["Potion"]},
        "Rogue": {"hp": 18, "armor": 1, "speed": 6, "ingenuity": 3, "weapons": armed("Rapier", 4)},
        "Archer": {"hp": 15, "ingenuity": 2, "weapons": armed("Bow", 3)},
        "Mage": {
            "hp": 14,
            "ingenuity": 3,
            "weapons": staff,
            "spells": ["Firebolt", "Fireball", "Thunderclap"],
        },
        "Priest": {"hp": 20, "armor": 1, "weapons": mace, "spells": ["Mend", "Ward"]},
        "Wolf": {"hp": 10, "speed": 7, "weapons": armed("Bite", 2, damage="2d4", natural=True)},
        "Goblin": {"hp": 7, "weapons": armed("Spear", 2, damage="1d6")},
        "Guard": {"hp": 14, "armor": 1, "weapons": armed("Sword", 2)},
        "Ogre": {
            "hp": 45,
            "armor": 2,
            "speed": 4,
            "fortitude": 4,
            "weapons": armed("Club", 3, damage="2d8+3"),
        },
    }


def mrpg():
    def fighter(hp, attack, defense, base, *abilities, stars=2):
        sheet = {"hp": hp, "attack": attack, "defense": defense, "resistance": 5 * stars, "stars": stars}
        return sheet | {"weapons": [{"name": "Blade", "base": base}], "abilities": list(abilities)}

    return {
        "Knight": fighter(45, 30, 30, 7, "Knockdown", "Riposte"),
        "Rogue": fighter(26, 40, 15, 6, "Injure") | {"hidden": True, "sneak_damage": 6},
        "Archer": fighter(24, 35, 10, 6, "Multi-Shot"),
        "Mage": fighter(20, 30, 5, 3, "Firebolt", "Blind"),
        "Priest": fighter(30, 20, 20, 5, "Mend"),
        "Wolf": fighter(14, 25, 10, 5, stars=1),
        "Goblin": fighter(9, 15, 5, 4, stars=1),
        "Guard": fighter(22, 25, 20, 6),
        "Ogre": fighter(70, 25, 10, 11, "Cleave", "Rage", stars=3),
    }


def rollunder():
    def fighter(hp, strength, dexterity, armor, *weapons):
        return {
            "hp": hp,
            "strength": strength,
            "dexterity": dexterity,
            "armor": armor,
            "weapons": list(weapons),
        }

    bolt = {"name": "Bolt", "damage": "3d6", "stat": "will", "magical": True, "range": 6}
    return {
        "Knight": fighter(30, 15, 10, "plate", "Longsword") | {"shield": 1},
        "Rogue": fighter(20, 11, 16, 1, "Foil", "Dagger") | {"speed": 6},
        "Archer": fighter(18, 11, 15, 1, "Bow", "Dagger"),
        "Mage": fighter(14, 9, 12, 0, bolt, "Dagger") | {"stats": {"will": 15}},
        "Priest": fighter(24, 13, 11, 2, "Sword") | {"shield": 2},
        "Wolf": fighter(10, 13, 13, 0, "Sword") | {"speed": 7},
        "Goblin": fighter(8, 12, 12, 0, "Spear"),
        "Guard": fighter(16, 13, 11, 2, "Sword") | {"shield": 1},
        "Ogre": fighter(50, 16, 8, 2, "Huge axe") | {"speed": 4},
    }


def crossroads():
    def fighter(health, armor, *weapons, **more):
        return {"health": health, "armor": armor, "weapons": list(weapons), **more}

    hardy, usual, frail, bare = [4, 2, 1], [3, 2, 1], [2, 1, 0], [0, 0, 0]
    return {
        "Knight": fighter(hardy, [2, 1, 0], "Sword", brawn=3, dexterity=1, shield=True)
        | {"stances": ["Reckless", "Guarded"]},
        "Rogue": fighter(usual, [1, 0, 0], "Barbed knife", agility=3, dexterity=2),
        "Archer": fighter(usual, bare, "Longbow", "Dagger", agility=1, perception=2),
        "Mage": fighter(usual, bare, "Dagger", agility=1, willpower=3, spells=["Firebolt", "Dazzle"]),
        "Priest": fighter(usual, [1, 1, 0], "Mace", brawn=1, willpower=2, knowledge=2)
        | {"spells": ["Soothe"], "items": ["Healing Kit"]},
        "Wolf": fighter(frail, bare, "Claws", agility=2),
        "Goblin": fighter(frail, bare, "Dagger", brawn=-1, agility=1),
        "Guard": fighter([3, 1, 0], [1, 1, 0], "Spear", brawn=1, dexterity=1, shield=True),
        "Ogre": fighter([5, 3, 2], [1, 1, 0], "Greataxe", brawn=3, agility=-1, leader=True),
    }


def starter():
    def fighter(hp, skill, defense, damage, **more):
        return {"hp": hp, "skill": skill, "defense": defense, "damage": damage, **more}

    return {
        "Knight": fighter(28, 5, 16, "1d8+2"),
        "Rogue": fighter(18, 6, 14, "2d6", speed=6),
        "Archer": fighter(14, 5, 12, "1d8", range=8),
        "Mage": fighter(12, 5, 10, "2d6+1", range=5),
        "Priest": fighter(22, 3, 15, "1d6+1"),
        "Wolf": fighter(10, 4, 12, "2d4", speed=7),
        "Goblin": fighter(7, 3, 12, "1d6"),
        "Guard": fighter(14, 3, 15, "1d8+1"),
        "Ogre": fighter(50, 5, 11, "2d8+3", speed=4),
    }


def homebrew():
    more = {
        "Knight": {"armor": 2, "potions": 1},
        "Mage": {"damage": "1d6", "spells": ["blast", "slow"], "mana": 3},
        "Priest": {"armor": 1, "spells": ["heal", "bless"], "mana": 3},
        "Guard": {"armor": 1},
        "Ogre": {"armor": 1},
    }
    return {role: sheet | more.get(role, {}) for role, sheet in starter().items()}


ROLES = {make.__name__: make() for make in (legends, mrpg, rollunder, crossroads, starter, homebrew)}
PARTY = ["Knight", "Rogue", "Archer", "Mage", "Priest"]
# The heroes, or how many of the party; the foes and their numbers; and any objective.
SITUATIONS = [
    (4, {"Wolf": 6}, None),
    (4, {"Ogre": 1, "Goblin": 4}, None),
    (3, {"Guard": 2, "Archer": 2}, None),
    (3, {"Guard": 2, "Priest": 1, "Mage": 1}, None),
    (3, {"Knight": 1, "Guard": 3}, {"team": "heroes", "fell": "Enemy Knight"}),
    (4, {"Mage": 1, "Guard": 2}, {"team": "foes", "hold_out": 5}),
    (3, {"Ogre": 1, "Goblin": 5}, {"team": "heroes", "hold_out": 6}),
    (["Mage", "Knight", "Archer"], {"Rogue": 1, "Wolf": 3}, {"team": "foes", "fell": "Mage"}),
    (["Mage"], {"Goblin": 2}, None),
    (["Archer", "Knight"], {"Ogre": 1}, None),
]


def classic(game, seed, r, board):
    heroes, foes, objective = SITUATIONS[seed % len(SITUATIONS)]
    heroes = r.sample(PARTY, heroes) if isinstance(heroes, int) else heroes
    ours = [{"name": role, "team": "heroes", "player": True} | ROLES[game][role] for role in heroes]
    theirs = [
        {"name": f"Enemy {role}", "team": "foes", "count": count} | ROLES[game][role]
        for role, count in foes.items()
    ]
    data = deepcopy({"fighters": ours + theirs, "objectives": [objective] if objective else []})
    if board == "bands" and (band := r.choice(["", "close", "far", "far"])):
        data["ranges"] = [{"between": ["heroes", "foes"], "band": band}]
    if board == "hexes" and r.random() < 0.7:
        rows = ["..." + "".join(r.choices(".#", [16, 1], k=WIDTH - 6)) + "..." for _ in range(HEIGHT)]
        data["map"], cells = {"rows": rows}, {"heroes": 2, "foes": 2}
        for fighter in data["fighters"]:
            column = r.randrange(3)
            fighter["at"] = [
                column if fighter["team"] == "heroes" else WIDTH - 1 - column,
                cells[fighter["team"]],
            ]
            cells[fighter["team"]] += 1
    return data
