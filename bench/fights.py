"""The benchmark's fights: plain fighters with the default tactics."""

SWORDSMAN = {"hp": 30, "weapons": [{"name": "Sword", "damage": "1d8+3", "to_hit": 5, "target": 13}]}
PLAIN = {
    "legends": SWORDSMAN,
    "mrpg": {"hp": 30, "attack": 20, "defense": 10, "weapons": [{"name": "Sword", "base": 7}]},
    "rollunder": {"hp": 30, "strength": 15, "dexterity": 13, "armor": 1, "weapons": ["Sword"]},
    # Player characters have Momentum, which also buys their Reactions.
    "crossroads": {
        "player": True,
        "brawn": 1,
        "agility": 1,
        "weapons": [{"name": "Sword", "damage": "2 minor"}],
    },
}


def plain(system, count=4, **top):
    fighters = [
        PLAIN[system] | {"name": team.title(), "team": team, "count": count} for team in ("red", "blue")
    ]
    return {"system": system, "fighters": fighters, **top}


def on_a_map(count, width, height):
    """Two lines that face each other 9 hexes apart, with any overflow in a rank behind."""
    front = (width - 10) // 2
    ranks = -(-count // height)
    files = -(-count // ranks)
    fighters = [
        SWORDSMAN
        | {
            "name": f"{team.title()} {number + 1}",
            "team": team,
            "at": [column + back * (number // files), (height - files) // 2 + number % files],
        }
        for team, column, back in (("red", front, -1), ("blue", front + 9, 1))
        for number in range(count)
    ]
    return {"system": "legends", "fighters": fighters, "map": {"width": width, "height": height}}


FIGHTS = {
    **{system: plain(system) for system in PLAIN},
    "map": on_a_map(4, 12, 10),
    "crowd": on_a_map(40, 40, 30),
}
