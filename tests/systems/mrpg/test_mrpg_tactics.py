"""The tactics make the choices that a sensible person would."""

import pytest

from tiltyard.engine.tables.rolling import RollingTable
from tiltyard.systems.mrpg.tactics.usual import MRPGTactics

OGRE = {"name": "Ogre", "team": "b", "attack": 30, "weapons": [{"name": "Club", "base": 30}]}


class Watched(MRPGTactics):
    def __init__(self, fight):
        super().__init__(fight)
        self.chosen = []

    def choose(self, ask, fighter, options):
        option = super().choose(ask, fighter, options)
        self.chosen.append(option.id)
        return option


def turn(fight):
    """All that Ann chooses on her turn."""
    fight.tactics = Watched(fight)
    table = RollingTable(fight, seed=1)
    while fight.actor() is not None and not fight.over:
        fight.step(table)
    return fight.tactics.chosen


@pytest.mark.parametrize(
    ("ability", "bob", "uses"),
    [
        ("Multi-Shot", {}, True),
        ("Injure", {}, True),
        ("Injure", {"stars": 3}, False),
        ("Injure", {"hp": 5}, False),
        ("Knockdown", {}, True),
        ("Sure Strike", {"defense": 60}, True),
        ("Firebolt", {"defense": 50}, True),
        ("Firebolt", {"resistance": 50}, False),
        ("Blind", {"weapons": OGRE["weapons"]}, True),
        ("Blind", {"weapons": []}, False),
        ("Blind", {"weapons": OGRE["weapons"], "state": {"effects": ["blinded"]}}, False),
    ],
)
def test_uses_an_ability_when_it_pays(duel, ability, bob, uses):
    fight, ann, _ = duel({"abilities": [ability]}, bob)
    assert (ann.abilities[0].id in turn(fight)) is uses


def test_enchants_its_weapon_before_attacking(duel):
    fight, *_ = duel({"abilities": ["Flame Blade"]})
    assert turn(fight)[:2] == ["flame_blade", "attack"]


@pytest.mark.parametrize(("hp", "heals"), [(30, True), (97, False)])
def test_heals_an_ally_who_needs_it(duel, hp, heals):
    fight, _, _, cy = duel({"abilities": ["Mend"]}, others=[{"name": "Cy", "team": "a", "state": {"hp": hp}}])
    turn(fight)
    assert (cy.hp > hp) is heals


def test_blinds_the_enemy_who_hits_hardest(duel):
    fight, _, bob, ogre = duel({"abilities": ["Blind"], "attack": 200, "weapons": []}, others=[OGRE])
    turn(fight)
    assert (bob.has("blinded"), ogre.has("blinded")) == (False, True)


def test_picks_the_better_weapon(duel):
    weapons = [{"name": "Jewel", "base": 4, "plus": 5}, {"name": "Maul", "base": 7}]
    assert "maul" in turn(duel({"weapons": weapons})[0])
    assert "jewel" in turn(duel({"weapons": weapons, "facets": ["Weapon Finesse"]})[0])


def test_goes_for_the_dangerous_enemy(duel):
    fight, ann, *enemies = duel({"tactics": "dangerous"}, {"hp": 5, "weapons": []}, [OGRE])
    assert fight.tactics.target(RollingTable(fight), ann, enemies).name == "Ogre"
