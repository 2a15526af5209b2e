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


def test_finishes_the_last_enemy_rather_than_heal(duel):
    fight, *_ = duel({"abilities": ["Mend"], "state": {"hp": 60}}, {"state": {"hp": 3}})
    assert turn(fight)[0] == "attack"


@pytest.mark.parametrize(("objectives", "action"), [([], "mend"), ([{"team": "b", "hold_out": 3}], "attack")])
def test_does_not_spend_a_deadline_on_healing(duel, objectives, action):
    fight, *_ = duel({"abilities": ["Mend"], "state": {"hp": 60}}, objectives=objectives)
    assert turn(fight)[0] == action


def test_does_not_throw_away_a_sneak_attack(duel):
    fight, *_ = duel({"abilities": ["Blind"], "hidden": True}, {"weapons": OGRE["weapons"]})
    assert turn(fight)[0] == "attack"


def test_one_who_must_hold_out_stays_hidden(duel):
    fight, *_ = duel({"hidden": True}, objectives=[{"team": "a", "hold_out": 3}])
    assert turn(fight) == ["end"]


@pytest.mark.parametrize(("hp", "action"), [(10, "end"), (30, "attack")])
def test_a_hidden_mark_leaves_the_fight_to_a_guard_who_would_far_outlast_it(duel, hp, action):
    guard, hunt = {"name": "Guard", "team": "a", "hp": 40}, {"team": "b", "fell": "Ann"}
    fight, *_ = duel({"hidden": True, "hp": hp}, others=[guard], objectives=[hunt])
    assert turn(fight)[0] == action


@pytest.mark.parametrize(("ability", "chosen"), [("Injure", "injure"), ("Multi-Shot", "attack")])
def test_uses_a_free_special_attack_in_the_way_that_does_more(duel, ability, chosen):
    fight, *_ = duel({"abilities": [{"name": ability, "free": True}]})
    assert turn(fight)[0] == chosen


def test_a_spell_is_as_dangerous_as_the_targets_resistance_allows(duel):
    fight, ann, bob = duel({"defense": 90}, {"weapons": [], "abilities": ["Firebolt"]})
    assert fight.tactics.danger(bob, ann) > 0.49 * 7  # it lands half the time, for 7 or more


def test_counts_on_harming_an_enemy_more_while_it_is_knocked_down(duel):
    fight, ann, bob, cy = duel(others=[{"name": "Cy", "team": "b"}])
    fight.add_effect(cy, "knocked_down")
    assert fight.tactics.danger(ann, cy) > fight.tactics.danger(ann, bob)


def test_a_lingering_wound_goes_to_the_enemy_who_is_to_fall_next(duel):
    tank = {"name": "Tank", "team": "b", "hp": 400}
    fight, _, bob, _ = duel({"abilities": [{"name": "Injure", "free": True}]}, {"hp": 40}, [tank])
    turn(fight)
    assert bob.has("injured")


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


def target_of(fight, fighter):
    return fight.tactics.target(RollingTable(fight), fighter, fight.enemies(fighter)).name


def test_a_sneak_attack_that_would_fell_a_weak_guard_is_kept_for_the_captain(duel):
    """Its 16 damage is a third of the way to winning, and the guard is a small part of the danger."""
    guard = {"name": "Cy", "team": "b", "hp": 16, "weapons": [{"name": "Knife", "base": 3}]}
    cast = {"hidden": True, "sneak_damage": 10}, {"hp": 48, "defense": 40}, [guard]
    fight, ann, *_ = duel(*cast, objectives=[{"team": "a", "fell": "Bob"}])
    assert target_of(fight, ann) == "Bob"


@pytest.mark.parametrize(("rounds", "first"), [(100, "Bob"), (4, "Cy")])
def test_when_time_is_short_each_takes_the_enemy_that_its_friends_cannot(duel, rounds, first):
    """Bob hits harder, but only Ann's spell gets past Cy's defense."""
    others = [{"name": "Cy", "team": "b", "hp": 30, "defense": 70}, {"name": "Di", "team": "a"}]
    bob = {"hp": 30, "weapons": [{"name": "Axe", "base": 9}]}
    fight, ann, *_ = duel(
        {"abilities": ["Firebolt"]}, bob, others, objectives=[{"team": "b", "hold_out": rounds}]
    )
    assert target_of(fight, ann) == first


def test_healing_is_less_of_a_danger_when_only_a_marks_hit_points_count(duel):
    """Undoing Ann's blows is worth less to a team that must fell her before its own great bulk runs out."""
    cast = {"hp": 20}, {"abilities": ["Mend"]}, [{"name": "Cy", "team": "a", "hp": 400}]
    dangers = []
    for objectives in ([], [{"team": "b", "fell": "Ann"}]):
        fight, ann, bob, _ = duel(*cast, objectives=objectives)
        dangers.append(fight.tactics.danger(bob, ann))
    assert dangers[1] < dangers[0]


def test_a_hidden_marks_hit_points_do_not_bear_on_a_healers_danger(duel):
    dangers = set()
    for hp in (5, 500):
        mark = {"name": "Cy", "team": "b", "hp": hp, "hidden": True}
        fight, ann, bob, _ = duel(
            {}, {"abilities": ["Mend"]}, [mark], objectives=[{"team": "a", "fell": "Cy"}]
        )
        dangers.add(fight.tactics.danger(bob, ann))
    assert len(dangers) == 1


def test_a_sneak_attack_fells_an_enemy_rather_than_nearly_fell_a_worse_one(duel):
    """It deals 16. Cy hits a third harder than Bob, but would be left standing."""
    bob = {"hp": 16, "weapons": [{"name": "Knife", "base": 6}]}
    cy = {"name": "Cy", "team": "b", "hp": 17, "weapons": [{"name": "Axe", "base": 8}]}
    sneak = {"hidden": True, "sneak_damage": 10, "weapons": [{"name": "Knife", "base": 6}]}
    fight, ann, *_ = duel(sneak, bob, [cy])
    assert target_of(fight, ann) == "Bob"


def test_nobody_is_healed_who_would_outlast_the_deadline_anyway(duel):
    healer = {"abilities": ["Mend"], "weapons": [{"name": "Twig", "base": 1}]}
    cast = healer, {"hp": 13}, [{"name": "Cy", "team": "a", "state": {"hp": 30}}]
    fight, *_ = duel(*cast, objectives=[{"team": "b", "hold_out": 7}])
    assert turn(fight)[0] == "attack"


@pytest.mark.parametrize(("objectives", "action"), [([], "attack"), ([{"team": "b", "fell": "Cy"}], "mend")])
def test_a_marks_wounds_count_however_much_its_guards_can_take(duel, objectives, action):
    mark = {"name": "Cy", "team": "a", "hp": 40, "state": {"hp": 15}}
    guard = {"hp": 400, "abilities": ["Mend"], "weapons": [{"name": "Axe", "base": 14}]}
    fight, *_ = duel(guard, {"hp": 60}, [mark], objectives=objectives)
    assert turn(fight)[0] == action
