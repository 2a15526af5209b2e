"""The tactics that a game gets for nothing."""

import pytest
from skirmish import CAST, PATIENT, Fighter, Skirmish, first_turn, one, skirmish

import tiltyard
from tiltyard import kit
from tiltyard.engine.tactics.expert import ExpertTable

FIELD = {"width": 20, "height": 9}


def said(*fighters, **setting):
    return [answer for key, answer in first_turn(skirmish(*fighters, **setting))[1] if key != "effort"]


@pytest.mark.parametrize(
    ("hp", "foe", "action"),
    [
        (20, {}, "attack"),
        (17, {}, "attack"),  # most of the potion would be wasted
        (6, {}, "drink"),
        (6, {"damage": "1d6+20"}, "attack"),  # the next blow takes more than the potion gives
    ],
)
def test_a_potion_is_drunk_when_it_gains_more_than_the_turn_costs(hp, foe, action):
    assert said(one("Ann", "a", potions=1, state={"hp": hp}), one("Orc", "b", **foe))[0] == action


@pytest.mark.parametrize(("hp", "action"), [(28, "attack"), (20, "drink")])
def test_a_potion_waits_while_its_owner_is_in_no_danger(hp, action):
    """None of it would be wasted, but she may never need it."""
    assert said(one("Ann", "a", 40, potions=1, state={"hp": hp}), one("Orc", "b", 40))[0] == action


@pytest.mark.parametrize(("damage", "action"), [("1d6+7", "drink"), ("1d6+11", "attack")])
def test_one_who_is_alone_does_not_drink_less_than_the_round_will_cost(damage, action):
    """The potion heals 10. The orc deals about 8 in a round, or else 11."""
    cast = one("Ann", "a", 40, potions=1, state={"hp": 22}), one("Orc", "b", 200, damage=damage)
    assert said(*cast)[0] == action


def test_a_healer_goes_to_the_patient():
    ann, bob = one("Ann", "a", salves=1, at=[2, 4]), one("Bob", "a", at=[6, 4], state={"hp": 3})
    fight, answers = first_turn(skirmish(ann, bob, one("Orc", "b", 40, at=[1, 4]), map=FIELD))
    assert [answer for key, answer in answers if key == "action"] == ["move", "mend"]
    assert fight.fighters[1].hp == 15


def test_a_healer_goes_only_as_near_as_its_healing_needs():
    class Praying(Skirmish):
        def patients(self, fighter):
            return [ally for ally in self.allies(fighter) if self.in_range(fighter, ally, 5)]

    ann, bob = one("Ann", "a", salves=1, at=[2, 4]), one("Bob", "a", at=[10, 4], state={"hp": 3})
    data = {"fighters": [ann, bob, one("Orc", "b", 40, at=[1, 4])], "map": FIELD}
    fight, _ = first_turn(tiltyard.load(data, system=Praying))
    assert (fight.fighters[1].hp, fight.distance(*fight.fighters[:2])) == (15, 5)


def test_an_area_spell_is_kept_for_a_crowd_and_aimed_at_it():
    ann = one("Ann", "a", slots=1, range=6, damage="1d4", at=[2, 4])
    lone, first = one("Lone", "b", at=[4, 4]), one("Orc", "b", at=[6, 1])
    assert said(ann, lone, first, one("Imp", "b", at=[6, 7]), map=FIELD)[0] == "attack"
    assert said(ann, lone, first, one("Imp", "b", at=[7, 1]), map=FIELD) == ["cast", "blast", "Orc"]


def test_a_blessing_is_cast_only_if_the_fight_will_last_long_enough_to_repay_it():
    ann = one("Ann", "a", slots=1, blessing=8, damage="1d6+4")
    assert said(ann, one("Orc", "b", 80))[:2] == ["cast", "bless"]
    assert said(ann, one("Orc", "b", 6))[0] == "attack"
    assert said(ann | {"blessing": 1}, one("Orc", "b", 80))[0] == "attack"


def test_the_usual_target_is_the_most_danger_for_the_least_work():
    ann, wall = one("Ann", "a"), one("Shield", "b", 12, damage="1")
    assert said(ann, wall, one("Mage", "b", 14, damage="3d6")) == ["attack", "Mage"]


def test_a_team_goes_for_its_objective():
    cast = one("Ann", "a"), one("Guard", "b", 12), one("Captain", "b", 20)
    assert said(*cast) == ["attack", "Guard"]
    assert said(*cast, objectives=[{"team": "a", "fell": "Captain"}]) == ["attack", "Captain"]


@pytest.mark.parametrize(("hp", "first"), [(18, "Captain"), (90, "Guard 1")])
def test_guards_fall_before_a_mark_only_if_that_spares_more_harm_than_it_lets_through(hp, first):
    """Ann deals 3 a turn, and all hit alike. So each guard takes 4 turns, and the captain 6 or 30.

    Going straight for him costs 3 blows a turn: 18 or 90. The guards first cost 12 + 8, and then 6 or 30.
    """
    cast = one("Ann", "a", damage="4"), one("Guard", "b", 12, count=2), one("Captain", "b", hp)
    assert said(*cast, objectives=[{"team": "a", "fell": "Captain"}]) == ["attack", first]
    deadline = [{"team": "a", "fell": "Captain"}, {"team": "b", "hold_out": 30}]
    assert said(*cast, objectives=deadline) == ["attack", "Captain"]


def test_a_weak_fighter_does_not_start_on_the_guards_while_a_strong_friend_goes_for_the_mark():
    """Two hits of Bob's fell the captain, and it would take him as many to fell the guards."""
    foes = one("Guard", "b", 12, count=2), one("Captain", "b", 28)
    cast = one("Ann", "a", damage="2"), one("Bob", "a", damage="16"), *foes
    assert said(*cast, objectives=[{"team": "a", "fell": "Captain"}]) == ["attack", "Captain"]


@pytest.mark.parametrize(("potions", "first"), [(0, "Captain"), (3, "Guard 1")])
def test_a_mark_is_expected_to_heal_itself(potions, first):
    """Ann deals 3 a turn, so each guard takes 4 turns and the captain 7, or 17 with his potions.

    Going straight for him costs 21 blows, or 51 less the 3 that he gives up. The guards first cost 27 or 34.
    """
    foes = one("Guard", "b", 12, count=2), one("Captain", "b", 21, potions=potions)
    objectives = [{"team": "a", "fell": "Captain"}]
    assert said(one("Ann", "a", damage="4"), *foes, objectives=objectives) == ["attack", first]


def test_a_fighter_steps_past_a_poor_target_to_a_good_one():
    ann, wall = one("Ann", "a", at=[2, 4]), one("Shield", "b", 40, damage="1", at=[3, 4])
    mage = one("Mage", "b", 6, damage="3d6", range=6, at=[2, 7])
    assert said(ann, wall, mage, map=FIELD)[0] == "move"
    assert said(ann | {"speed": 1}, wall, mage, map=FIELD)[0] == "attack"


@pytest.mark.parametrize(("slots", "first"), [(0, "Orc"), (1, "Orc"), (9, "Mage")])
def test_an_enemys_spells_count_as_danger_unless_they_would_be_spent_before_it_falls(slots, first):
    """Ann needs about eight turns for either."""
    cast = one("Ann", "a"), one("Orc", "b", damage="1d4"), one("Mage", "b", damage="1", slots=slots)
    assert said(*cast) == ["attack", first]


@pytest.mark.parametrize(("orc", "first"), [(24, "Priest"), (4, "Orc")])
def test_a_healer_comes_first_only_if_its_friends_would_live_to_be_healed(orc, first):
    priest = one("Priest", "b", 14, damage="1", salves=3)
    assert said(one("Ann", "a", damage="8"), one("Orc", "b", orc, damage="8"), priest) == ["attack", first]


def test_a_walk_that_reaches_nobody_does_not_end_in_a_wasted_potion():
    assert said(one("Ann", "a", potions=1, at=[0, 4]), one("Orc", "b", at=[19, 4]), map=FIELD)[-1] == "end"


@pytest.mark.parametrize(("hp", "action"), [(12, "attack"), (60, "cast")])
def test_an_effect_with_no_end_counts_for_the_whole_fight(hp, action):
    """It adds 1.5 a round to her 4.9, so it takes over three rounds to repay its turn."""
    ann = one("Ann", "a", 60, slots=1, blessing=2, damage="1d4+4")
    assert said(ann, one("Orc", "b", hp))[0] == action


def test_a_step_that_costs_no_attack_is_no_reason_to_take_a_worse_target():
    """The orc falls in 2 turns and the imp in 3, and both hit alike."""
    ann, imp = one("Ann", "a", damage="8", at=[2, 4]), one("Imp", "b", 15, at=[1, 4])
    assert said(ann, imp, one("Orc", "b", 10, at=[5, 4]), map=FIELD)[0] == "move"


def test_an_archer_does_not_wait_for_the_rest_since_it_stops_at_its_range():
    archer, pack = one("Ann", "a", speed=6, range=4, at=[1, 4]), one("Orc", "b", count=3, at=[11, 4])
    assert said(archer, one("Bob", "a", at=[0, 4]), pack, map=FIELD)[0] == "move"


def test_a_mark_sends_a_stronger_guard_ahead():
    ann, orc, goal = one("Ann", "a", at=[0, 4]), one("Orc", "b", at=[19, 4]), [{"team": "b", "fell": "Ann"}]
    assert said(ann, one("Bob", "a", 30, at=[0, 5]), orc, map=FIELD, objectives=goal) == ["end"]
    assert said(ann, one("Bob", "a", 10, at=[0, 5]), orc, map=FIELD, objectives=goal)[0] == "move"


class Plated(Skirmish):
    """A `blessing` is armor."""

    def hurt(self, table, attacker, target, damage):
        super().hurt(table, attacker, target, damage - target.sheet.blessing)


@pytest.mark.parametrize(("mark", "guard", "action"), [((20, 4), (40, 0), "move"), ((20, 0), (10, 4), "end")])
def test_a_mark_and_its_guard_are_judged_by_how_long_they_would_last(mark, guard, action):
    """Armor of 4 against blows of 5 makes its wearer last five times as long."""
    ours = [
        one(name, "a", hp, blessing=armor, at=[0, row])
        for name, (hp, armor), row in (("Ann", mark, 4), ("Bob", guard, 5))
    ]
    setting = {"map": FIELD, "objectives": [{"team": "b", "fell": "Ann"}]}
    cast = [*ours, one("Orc", "b", damage="5", at=[19, 4])]
    assert first_turn(tiltyard.load({"fighters": cast, **setting}, system=Plated))[1][0] == ("action", action)


@pytest.mark.parametrize(("round", "action"), [(1, "end"), (2, "move")])
def test_a_mark_gives_a_guard_like_itself_one_round_of_a_head_start(round, action):
    cast = one("Ann", "a", at=[0, 4]), one("Bob", "a", at=[0, 5]), one("Orc", "b", at=[19, 4])
    fight = skirmish(*cast, map=FIELD, objectives=[{"team": "b", "fell": "Ann"}]).start()
    table = ExpertTable(fight)
    while (fight.round, fight.turn) != (round, 0):
        table.take_step()
    asked = len(table.answers)
    table.take_step()
    assert table.answers[asked].value == action


@pytest.mark.parametrize(("damage", "joins_in"), [("1", True), ("3d6", False)])
def test_a_mark_does_not_watch_for_ever_if_it_has_nothing_to_fear(damage, joins_in):
    """With her help the orc lasts about 10 rounds. In that time it deals about 8, or else 80."""
    cast = one("Ann", "a", at=[1, 4]), one("Bob", "a", 200, at=[9, 4], speed=0)
    orc = one("Orc", "b", 60, damage=damage, speed=0, at=[10, 4])
    fight = skirmish(*cast, orc, map=FIELD, objectives=[{"team": "b", "fell": "Ann"}]).start()
    table, start = ExpertTable(fight), fight.fighters[0].at
    while fight.round <= 4:
        table.take_step()
    assert (fight.fighters[0].at != start) is joins_in


def test_a_team_that_only_has_to_last_does_not_go_looking_for_the_enemy():
    cast = one("Ann", "a", at=[0, 4]), one("Orc", "b", at=[19, 4])
    assert said(*cast, map=FIELD)[0] == "move"
    assert said(*cast, map=FIELD, objectives=[{"team": "a", "hold_out": 5}]) == ["end"]


def test_one_who_only_has_to_last_is_not_drawn_out_by_an_archer_who_would_not_fall_in_time():
    cast = one("Ann", "a", at=[0, 4]), one("Bob", "a", at=[10, 4]), one("Orc", "b", 99, range=12, at=[11, 4])
    assert said(*cast, map=FIELD, objectives=[{"team": "a", "hold_out": 5}]) == ["end"]


def test_a_fast_fighter_waits_for_the_rest_before_it_meets_a_pack():
    rider, pack = one("Ann", "a", speed=9, at=[1, 4]), one("Orc", "b", count=3, at=[12, 4])
    assert said(rider, one("Bob", "a", at=[0, 4]), pack, map=FIELD) == ["end"]
    assert said(rider, one("Bob", "a", speed=9, at=[0, 4]), pack, map=FIELD)[0] == "move"


def test_trying_actions_out_leaves_the_tallies_alone():
    encounter = skirmish(one("Ann", "a", 99, slots=2), one("Orc", "b", 5, count=3, damage="0"))
    result = tiltyard.simulate(encounter, fights=10, seed=1, workers=1)
    assert result.fighters["Ann"]["dealt"] == 15


def test_a_careless_team_attacks_when_it_could_do_better_and_does_not_gang_up():
    cast = one("Ann", "a", slots=1), one("Orc", "b", count=3)
    assert first_turn(skirmish(*cast))[1][0] == ("action", "cast")
    assert first_turn(skirmish(*cast).with_skill("a=careless"))[1][0] == ("action", "attack")
    even = skirmish(one("Ann", "a", 12, count=3), one("Orc", "b", 12, count=3))
    usual, careless = (
        tiltyard.simulate(even.with_skill({"a": skill}), fights=150, seed=1, workers=1).teams["a"]
        for skill in ("usual", "careless")
    )
    assert 0.05 < careless.share < usual.low


@pytest.mark.parametrize("method", ["vigor", "is_down"])
def test_standing_follows_what_a_game_overrides(method):
    rules = {"vigor": lambda self: self.hp - 5, "is_down": lambda self: self.hp <= 5}
    member = skirmish(one("Ann", "a"), one("Orc", "b")).cast[0]
    fighter = type("Frail", (Fighter,), {method: rules[method]})(0, member)
    assert isinstance(fighter, kit.HitPointFighter)
    for fighter.hp, is_down in ((6, False), (5, True)):
        assert (fighter.is_down(), fighter.is_standing()) == (is_down, not is_down)


@pytest.mark.parametrize(("column", "action"), [(9, "move"), (11, "end")])
def test_a_mark_takes_a_shot_only_if_that_puts_it_in_no_more_danger(column, action):
    """The orc strikes from 8 hexes, move included. From column 9 it can get to Ann wherever she stands."""
    ann, guard = one("Ann", "a", 10, range=6, speed=5, at=[1, 4]), one("Bob", "a", 40, at=[0, 4])
    orc = one("Orc", "b", speed=7, at=[column, 4])
    assert said(ann, guard, orc, map=FIELD, objectives=[{"team": "b", "fell": "Ann"}])[0] == action


def test_a_caster_walks_into_its_spells_range_and_no_nearer():
    ann, pack = one("Ann", "a", slots=1, damage="1", at=[0, 4]), one("Orc", "b", count=2, at=[9, 4])
    fight, _ = first_turn(skirmish(ann, pack, map=FIELD))
    caster, *orcs = fight.fighters
    assert caster.slots == 0
    assert min(fight.distance(caster, orc) for orc in orcs) == 6


@pytest.mark.parametrize(("speed", "apart"), [(6, 5), (3, 2)])
def test_the_faster_brawler_stops_where_the_slower_cannot_get_at_it(speed, apart):
    ann, orc = one("Ann", "a", speed=speed, at=[0, 4]), one("Orc", "b", speed=3, at=[speed + 2, 4])
    fight, _ = first_turn(skirmish(ann, orc, map=FIELD))
    assert fight.distance(*fight.fighters) == apart


@pytest.mark.parametrize(
    ("ann", "others", "objectives"),
    [
        ({"speed": 4, "range": 2}, [], []),
        ({}, [one("Archer", "b", 99, range=3, speed=0, at=[19, 0])], []),
        ({}, [], [{"team": "b", "fell": "Ann"}]),
    ],
)
def test_anyone_who_covers_more_ground_stops_out_of_reach_and_in_its_own(ann, others, objectives):
    """The orc can attack from 5 cells off, and she from 6."""
    cast = one("Ann", "a", at=[0, 4], **{"speed": 5, **ann}), one("Orc", "b", at=[8, 4]), *others
    fight, _ = first_turn(skirmish(*cast, map=FIELD, objectives=objectives))
    assert fight.distance(*fight.fighters[:2]) == 6


def test_a_shooter_with_no_line_of_sight_does_not_hang_back_for_ever():
    rows = ["............", ".......#####", ".......#....", ".......#....", "............"]
    ann = one("Ann", "a", 99, speed=1, range=20, at=[1, 1])
    orc = one("Orc", "b", 2, speed=0, range=8, at=[10, 2])
    result = tiltyard.simulate(skirmish(ann, orc, map={"rows": rows}), fights=5, seed=1, workers=1)
    assert result.teams["a"].share == 1


@pytest.mark.parametrize(("speed", "action"), [(1, "move"), (4, "attack")])
def test_a_shooter_does_not_step_into_a_brawlers_reach_for_a_better_target(speed, action):
    foes = one("Killer", "b", 2, damage="4d6", range=20, at=[11, 4]), one("Orc", "b", speed=speed, at=[7, 4])
    assert said(one("Ann", "a", range=8, at=[0, 4]), *foes, map=FIELD)[0] == action


@pytest.mark.parametrize(("speed", "action"), [(1, "move"), (5, "attack")])
def test_nor_for_a_spell_that_does_a_little_more_than_its_shot(speed, action):
    cast = one("Ann", "a", range=8, slots=9, at=[0, 4]), one("Orc", "b", speed=speed, at=[8, 4])
    assert said(*cast, map=FIELD)[0] == action


def test_a_move_that_cannot_reach_the_best_target_ends_at_another():
    killer, orc = one("Killer", "b", 2, damage="4d6", at=[7, 4]), one("Orc", "b", 60, at=[0, 0])
    fight, _ = first_turn(skirmish(one("Ann", "a", at=[0, 4]), killer, orc, map=FIELD))
    assert fight.distance(fight.fighters[0], fight.fighters[2]) == 1


@pytest.mark.parametrize(("slots", "is_beside"), [(0, True), (3, False)])
def test_friends_keep_apart_from_an_enemy_with_an_area_spell(slots, is_beside):
    cast = one("Ann", "a", at=[2, 4]), one("Bob", "a", at=[7, 4]), one("Mage", "b", slots=slots, at=[19, 4])
    fight, _ = first_turn(skirmish(*cast, map=FIELD))
    ann, bob, mage = fight.fighters
    assert (fight.distance(ann, bob) == 1) is is_beside
    assert fight.distance(ann, mage) <= 14


@pytest.mark.parametrize(("slots", "apart"), [(0, False), (3, True)])
@pytest.mark.parametrize(("range", "objectives"), [(9, []), (1, [{"team": "a", "hold_out": 5}])])
def test_those_who_shoot_or_wait_step_apart_from_an_area_spell_too(slots, apart, range, objectives):
    ann, bob = one("Ann", "a", range=range, at=[2, 4]), one("Bob", "a", at=[3, 4])
    mage = one("Mage", "b", slots=slots, at=[10, 4])
    fight, answers = first_turn(skirmish(ann, bob, mage, map=FIELD, objectives=objectives))
    assert (fight.distance(*fight.fighters[:2]) > 1) is apart
    assert (("action", "attack") in answers) is (range > 1)


@pytest.mark.parametrize(("column", "actions"), [(19, ["move", "drink"]), (8, ["drink"])])
def test_a_shooter_who_means_to_drink_does_not_walk_into_range_first(column, actions):
    ann = one("Ann", "a", potions=1, range=6, state={"hp": 6}, at=[0, 4])
    assert said(ann, one("Orc", "b", at=[column, 4]), map=FIELD)[::2] == actions


def test_a_brawler_drinks_at_the_end_of_its_move_and_not_in_place_of_it():
    ann = one("Ann", "a", potions=1, state={"hp": 6}, at=[0, 4])
    answers = said(ann, one("Orc", "b", at=[19, 4]), map=FIELD)
    assert (answers[0], answers[-1]) == ("move", "drink")


@pytest.mark.parametrize(("rounds", "action"), [(30, "drink"), (1, "attack")])
def test_nobody_heals_who_cannot_fall_before_the_deadline(rounds, action):
    """The orc needs over two rounds for her last 6."""
    cast = one("Ann", "a", potions=1, state={"hp": 6}), one("Orc", "b")
    assert said(*cast, objectives=[{"team": "b", "hold_out": rounds}])[0] == action


@pytest.mark.parametrize(("slots", "action"), [(1, "attack"), (9, "cast")])
def test_an_area_spell_is_not_kept_if_there_is_enough_for_every_round(slots, action):
    """The two would fell her in four rounds."""
    ann = one("Ann", "a", slots=slots, range=6, damage="1d4", at=[2, 4])
    assert said(ann, one("Orc", "b", at=[4, 4]), one("Imp", "b", at=[6, 1]), map=FIELD)[0] == action


class Generous(Skirmish):
    """A blessing goes to a friend within 6 hexes, and doubles its attacks."""

    def choose_action(self, table, fighter, may_move):
        offers = {
            CAST: fighter.slots,
            kit.ATTACK: self.has_target(fighter, 1),
            kit.MOVE: may_move and self.map,
        }
        action = table.choose(fighter, kit.ACTION, [*filter(offers.get, offers), kit.END])
        if action is CAST:
            fighter.slots -= 1
            near = [ally for ally in self.allies(fighter) if self.in_range(fighter, ally, 6)]
            self.add_effect(table.pick(fighter, PATIENT, [fighter, *near]), "blessed")
        return action

    def attack(self, table, attacker, target):
        for _ in range(1 + attacker.has("blessed")):
            super().attack(table, attacker, target)


@pytest.mark.parametrize(("bob", "blessed"), [("1", "Ann"), ("4d6", "Bob")])
def test_a_boon_goes_to_the_one_who_hits_hardest(bob, blessed):
    cast = [one("Ann", "a", 60, slots=1), one("Bob", "a", 50, damage=bob), one("Orc", "b", 200)]
    fight, _ = first_turn(tiltyard.load({"fighters": cast}, system=Generous))
    assert [it.name for it in fight.fighters if it.has("blessed")] == [blessed]


@pytest.mark.parametrize(("column", "actions"), [(4, ["move", "cast"]), (1, ["cast"])])
def test_a_boon_waits_for_the_end_of_a_move_that_leaves_the_friend_in_range(column, actions):
    """Ann's move takes her to column 8."""
    ann, bob = one("Ann", "a", 60, slots=1, at=[4, 4]), one("Bob", "a", 50, damage="4d6", at=[column, 6])
    data = {"fighters": [ann, bob, one("Orc", "b", 200, at=[19, 4])], "map": FIELD}
    fight, answers = first_turn(tiltyard.load(data, system=Generous))
    assert [answer for key, answer in answers if key == "action"] == actions
    assert fight.fighters[1].has("blessed")


@pytest.mark.parametrize(
    ("foes", "objectives", "action"),
    [({}, [], "attack"), ({"range": 6}, [], "cast"), ({}, [{"team": "a", "fell": "Orc"}], "cast")],
)
def test_an_area_spell_is_not_kept_from_a_mark_or_for_archers_who_never_crowd(foes, objectives, action):
    ann = one("Ann", "a", slots=1, range=6, damage="1d4", at=[2, 4])
    enemies = one("Orc", "b", at=[4, 4], **foes), one("Imp", "b", at=[6, 1], **foes)
    assert said(ann, *enemies, map=FIELD, objectives=objectives)[0] == action


@pytest.mark.parametrize(("hp", "action"), [(200, "cast"), (12, "attack")])
def test_a_curse_is_not_spent_on_the_harmless_or_on_one_who_is_about_to_fall(hp, action):
    """A curse costs her 9, and spares 1.5 a round. The wall keeps the fight long, whatever the orc has."""

    class Cursing(Skirmish):
        def cast(self, table, caster):
            caster.slots -= 1
            self.add_effect(table.pick(caster, kit.TARGET, self.enemies(caster)), "cursed")

        def attack(self, table, attacker, target):
            if not attacker.has("cursed"):
                super().attack(table, attacker, target)

    cast = [one("Ann", "a", 60, slots=1, damage="12"), one("Bob", "a", 60, damage="20")]
    cast += [one("Orc", "b", hp, damage="2"), one("Wall", "b", 300, damage="0")]
    assert first_turn(tiltyard.load({"fighters": cast}, system=Cursing))[1][0] == ("action", action)


@pytest.mark.parametrize(("speed", "first"), [(7, "Ogre"), (2, "Orc")])
def test_an_enemy_who_can_get_at_nobody_yet_can_wait(speed, first):
    """The ogre hits a little harder."""
    ann, orc = one("Ann", "a", range=9, at=[2, 4]), one("Orc", "b", damage="5", at=[5, 4])
    assert said(ann, orc, one("Ogre", "b", damage="6", speed=speed, at=[9, 4]), map=FIELD)[1] == first


@pytest.mark.parametrize(("column", "action"), [(10, "move"), (18, "attack")])
def test_a_mark_is_worth_two_moves(column, action):
    cast = (
        one("Ann", "a", at=[2, 4]),
        one("Guard", "b", 60, at=[1, 4]),
        one("Captain", "b", 6, at=[column, 4]),
    )
    assert said(*cast, map=FIELD, objectives=[{"team": "a", "fell": "Captain"}])[0] == action


@pytest.mark.parametrize(("hp", "first"), [(57, "Ogre"), (90, "Orc")])
def test_the_most_danger_for_the_work_goes_first(hp, first):
    """The ogre hits four times as hard as the orc, and takes three or five times as long to fell."""
    cast = one("Ann", "a", 99, damage="4"), one("Orc", "b", 18, damage="2"), one("Ogre", "b", hp, damage="8")
    assert said(*cast) == ["attack", first]


@pytest.mark.parametrize(("orcs_range", "action"), [(1, "end"), (9, "move")])
def test_one_who_holds_out_gives_no_ground_for_a_shot_until_the_enemy_can_get_at_it(orcs_range, action):
    cast = one("Ann", "a", range=8, at=[2, 4]), one("Orc", "b", speed=3, range=orcs_range, at=[14, 4])
    assert said(*cast, map=FIELD, objectives=[{"team": "a", "hold_out": 4}])[0] == action


@pytest.mark.parametrize(("column", "action"), [(15, "move"), (13, "end")])
def test_one_who_holds_out_steps_up_for_a_shot_that_brings_the_enemy_on_no_sooner(column, action):
    """The orc strikes from 4 cells off and gains 3 a turn. It needs four turns from 11 to 13 cells off."""
    cast = one("Ann", "a", range=column - 4, at=[2, 4]), one("Orc", "b", speed=3, at=[column, 4])
    assert said(*cast, map=FIELD, objectives=[{"team": "a", "hold_out": 4}])[0] == action


@pytest.mark.parametrize(("objectives", "action"), [([], "move"), ([{"team": "a", "hold_out": 4}], "attack")])
def test_one_who_holds_out_does_not_step_past_an_enemy_into_the_reach_of_more(objectives, action):
    foes = one("Orc", "b", 60, at=[2, 5]), one("Imp", "b", 2, damage="9", at=[7, 4])
    cast = one("Ann", "a", at=[2, 4]), *foes, one("Ogre", "b", 60, at=[11, 4])
    assert said(*cast, map=FIELD, objectives=objectives)[0] == action


@pytest.mark.parametrize(("others", "action"), [([], "move"), ([one("Orc", "b", at=[14, 4])], "end")])
def test_one_who_holds_out_does_not_step_up_to_an_enemy_with_more_on_their_way(others, action):
    """The scout is three steps off, and the step would bring the orc a round nearer."""
    cast = one("Ann", "a", at=[2, 4]), one("Scout", "b", at=[6, 4]), *others
    assert said(*cast, map=FIELD, objectives=[{"team": "a", "hold_out": 4}])[0] == action


@pytest.mark.parametrize(("hp", "column", "action"), [(10, 10, "move"), (200, 10, "end"), (10, 19, "end")])
def test_one_who_holds_out_goes_to_a_fight_that_has_begun_if_it_can_be_won_in_time(hp, column, action):
    """The two deal about 5 in a round, and have five rounds to go."""
    cast = one("Ann", "a", at=[0, 4]), one("Bob", "a", at=[9, 4]), one("Orc", "b", hp, at=[column, 4])
    assert said(*cast, map=FIELD, objectives=[{"team": "a", "hold_out": 5}])[0] == action


class Scorching(Skirmish):
    """Its blast burns friend and foe alike."""

    def cast(self, table, caster):
        caster.slots -= 1
        target = table.pick(caster, kit.TARGET, self.targets(table, caster, 6))
        for victim in kit.fighters_in_shape(self, "burst", caster, target, 1):
            self.hurt(table, caster, victim, 9)


def scorching(*fighters, system=Scorching):
    return first_turn(tiltyard.load({"fighters": list(fighters), "map": FIELD}, system=system))[0].fighters


def test_a_caster_steps_out_of_its_own_area_to_cast_it():
    ann, orc = scorching(one("Ann", "a", slots=9, damage="1", at=[5, 4]), one("Orc", "b", 40, at=[6, 4]))
    assert (ann.hp, orc.hp) == (20, 31)


def test_it_stays_if_leaving_would_draw_a_blow():
    class Sticky(Scorching):
        def walk(self, table, fighter):
            beside = [it for it in self.enemies(fighter) if self.distance(it, fighter) == 1]
            super().walk(table, fighter)
            for enemy in beside:
                self.attack(table, enemy, fighter)

    cast = one("Ann", "a", slots=9, damage="1", at=[5, 4]), one("Orc", "b", 40, at=[6, 4])
    assert scorching(*cast, system=Sticky)[0].at == 4 * FIELD["width"] + 5


def test_an_area_that_burns_friends_is_not_kept_for_a_crowd_that_would_gather_round_them():
    ann, orcs = one("Ann", "a", 60, slots=1, at=[2, 4]), [one("Orc", "b", 40, at=[7, 4])]
    assert scorching(ann, *orcs, one("Imp", "b", 40, at=[17, 4]))[1].hp == 31


def test_one_who_only_has_to_last_does_not_stand_and_be_shot():
    cast = one("Ann", "a", at=[0, 4]), one("Orc", "b", range=12, at=[8, 4])
    assert said(*cast, map=FIELD, objectives=[{"team": "a", "hold_out": 5}])[0] == "move"


@pytest.mark.parametrize(("guard", "action"), [(10, "move"), (40, "end")])
def test_a_mark_under_fire_still_lets_a_stronger_guard_go_first(guard, action):
    cast = (
        one("Ann", "a", at=[0, 4]),
        one("Bob", "a", guard, at=[0, 5]),
        one("Orc", "b", range=12, at=[11, 4]),
    )
    assert said(*cast, map=FIELD, objectives=[{"team": "b", "fell": "Ann"}])[0] == action


@pytest.mark.parametrize(("hp", "action"), [(20, "end"), (15, "move")])
def test_a_mark_that_has_been_hit_does_not_stand_to_be_shot_with_no_reply(hp, action):
    ann, orc = one("Ann", "a", at=[0, 4], state={"hp": hp}), one("Orc", "b", range=12, at=[11, 4])
    goal = [{"team": "b", "fell": "Ann"}]
    assert said(ann, one("Bob", "a", 40, at=[0, 5]), orc, map=FIELD, objectives=goal)[0] == action


def test_a_caster_walks_to_cast_at_a_mark_though_a_guard_is_in_range():
    ann, guard = one("Ann", "a", slots=1, damage="1", at=[0, 4]), one("Orc", "b", 40, damage="1", at=[2, 0])
    boss, goal = one("Boss", "b", 40, at=[9, 4]), [{"team": "a", "fell": "Boss"}]
    fight, _ = first_turn(skirmish(ann, guard, boss, map=FIELD, objectives=goal))
    assert [it.hp < 40 for it in fight.fighters[1:]] == [False, True]
