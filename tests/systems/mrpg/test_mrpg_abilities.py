"""M18 to M24: abilities, effects and turns, with scripted dice."""

import pytest
from scripted import Script, start

from tiltyard.errors import InputError
from tiltyard.systems.mrpg import MRPG

ATTACK = ("action", "attack")
END = ("action", "end")
GLANCE = ("effect", "1 2 3")
HIT = [("attack", 60), ("defense", 10), GLANCE]
MISS = [("attack", 10), ("defense", 60)]
CY = {"name": "Cy", "team": "b"}


def knows(*abilities):
    return {"abilities": list(abilities)}


def play(fight, *answers):
    return Script(fight, *answers).run()


def command(fight, name):
    return next(command.run for command in fight.commands() if command.name == name)


@pytest.mark.parametrize(("rolls", "hp", "injured"), [(HIT, 92, True), (MISS, 100, False)])
def test_m18_a_special_attack_works_only_on_a_hit_and_is_spent_either_way(duel, rolls, hp, injured):
    fight, ann, bob = duel(knows("Injure"))
    play(fight, ATTACK, ("ability", "injure"), *rolls)
    assert (bob.hp, bob.has("injured"), ann.cooldowns) == (hp, injured, (("injure", 3),))


def test_m18_an_ability_can_waive_the_roll(duel):
    fight, _, bob = duel(knows("Sure Strike"), {"defense": 500})
    play(fight, ATTACK, ("ability", "sure_strike"), GLANCE)
    assert bob.hp == 94


@pytest.mark.parametrize(("stars", "hp", "injured"), [(2, 92, True), (3, 94, False)])
def test_m19_too_few_stars_leave_a_plain_hit(duel, stars, hp, injured):
    fight, _, bob = duel(knows("Injure"), {"stars": stars})
    play(fight, ATTACK, ("ability", "injure"), *HIT)
    assert (bob.hp, bob.has("injured")) == (hp, injured)


def test_m19_too_few_stars_waive_no_roll_and_add_no_attack(duel):
    flurry = {"name": "Flurry", "special_attack": True, "stars": 1, "attacks": 3, "waives_roll": True}
    fight, *_ = duel(knows(flurry), {"stars": 2})
    assert play(fight, ATTACK, ("ability", "flurry"), *MISS).attack_rolls == 1


def test_m19_holds_for_an_ability_that_is_no_attack(duel):
    fight, _, bob = duel(knows("Blind"), {"stars": 4})
    play(fight, ("action", "blind"))
    assert not bob.effects


def test_m20_a_free_ability_needs_no_roll_and_leaves_the_attack(duel):
    fight, _, bob = duel(knows("Flame Blade"))
    play(fight, ("action", "flame_blade"), ATTACK, *HIT)
    assert bob.hp == 100 - 6 - 3


EITHER_WAY = knows({"name": "Injure", "free": True, "cooldown": 0})


def test_m20_a_free_special_attack_can_be_used_with_no_roll_before_a_plain_attack(duel):
    fight, _, bob = duel(EITHER_WAY)
    table = play(fight, ("action", "injure"), ATTACK, *HIT)
    assert (bob.hp, bob.has("injured"), table.offered["ability"]) == (100 - 2 - 6, True, ["none"])


@pytest.mark.parametrize(("rolls", "hp", "injured"), [(HIT, 92, True), (MISS, 100, False)])
def test_m20_or_it_can_ride_on_the_attack_but_not_both_in_one_turn(duel, rolls, hp, injured):
    fight, _, bob = duel(EITHER_WAY)
    play(fight, ATTACK, ("ability", "injure"), *rolls)
    assert (bob.hp, bob.has("injured"), fight.actor()) == (hp, injured, None)


def test_m20_a_free_special_attack_meant_for_its_user_needs_no_target(duel):
    fight, ann, bob, _ = duel(knows({"name": "Flame Blade", "special_attack": True}), others=[CY])
    play(fight, ("action", "flame_blade"))
    assert (ann.has("flaming"), bob.hp) == (True, 100)


@pytest.mark.parametrize(("resistance", "works"), [(10, 1), (90, 0)])
def test_m22_an_ability_tells_the_odds_whether_it_worked(duel, resistance, works):
    table = play(duel(knows("Blind"))[0], ("action", "blind"), ("attack", 50), ("resistance", resistance))
    assert table.measures == {"works": works}


def test_m5_the_attack_that_reveals_a_hidden_fighter_is_usually_a_sneak_attack(duel):
    fight, _, bob = duel({"hidden": True, "sneak_damage": 20})
    assert play(fight, ATTACK, GLANCE).offered["sneak"] == ["yes", "no"]
    assert play(fight, END, ATTACK, *HIT).offered["sneak"] == ["no", "yes"]
    assert bob.hp == 100 - 26 - 6


def test_m21_multi_shot_rolls_each_attack_at_any_target_with_no_star_check(duel):
    fight, _, bob, cy = duel(knows("Multi-Shot"), {"stars": 9}, [CY])
    play(fight, ATTACK, ("target", "Bob"), ("ability", "multi-shot"), *MISS, ("target", "Cy"), *HIT)
    assert (bob.hp, cy.hp) == (100, 94)


def test_m21_a_cooldown_sits_out_its_turns(duel):
    fight, *_ = duel(knows("Multi-Shot"))
    play(fight, ATTACK, ("ability", "multi-shot"), *MISS, *MISS)
    reasons = [play(fight, END, ATTACK, *MISS).barred.get("multi-shot") for _ in range(3)]
    assert reasons == ["ready in 2 turns", "ready next turn", None]


def test_m21_a_damaging_spell_attacks_as_a_weapon(duel):
    fight, _, bob = duel({"weapons": [], **knows({"name": "Dart", "base": 4, "extra": 3})})
    play(fight, ATTACK, *HIT[:2], ("effect", "6 6 1"))
    assert bob.hp == 100 - 14


def test_m21_a_caster_with_no_spell_ready_can_only_end_the_turn(duel):
    fight, *_ = duel({"weapons": [], **knows({"name": "Dart", "base": 4, "cooldown": 1})})
    assert play(fight, ATTACK, *MISS, END, END).offered["action"] == ["end"]


def test_m21_healing_goes_to_a_standing_ally_and_stops_at_the_maximum(duel):
    friends = [{"name": name, "team": "a", "state": {"hp": hp}} for name, hp in (("Cy", 90), ("Di", 0))]
    fight, _, _, cy, _ = duel(knows("Mend"), others=friends)
    table = play(fight, ("action", "mend"), ("target", "Cy"), ("healing", 12, "2d6+3"))
    assert (table.offered["target"], cy.hp, fight.actor()) == (["Ann", "Cy"], 100, None)


def test_m21_an_attack_heals_its_user(duel):
    fight, ann, bob = duel({"state": {"hp": 50}, **knows({"name": "Drain", "base": 5, "healing": 4})})
    play(fight, ATTACK, ("ability", "drain"), *HIT)
    assert (ann.hp, bob.hp) == (54, 95)


def test_m21_an_effect_lasts_its_bearers_turns_and_credits_its_source(duel):
    fight, ann, bob = duel(knows("Injure"))
    play(fight, ATTACK, ("ability", "injure"), *HIT, *[END] * 10)
    assert (bob.hp, ann.dealt, bob.effects) == (100 - 8 - 3 * 2, 14, ())


def test_m21_an_effect_changes_rolls(duel):
    fight, ann, bob = duel(bob={"dodge": 0})
    fight.add_effect(bob, "blinded")
    play(fight, ATTACK, ("attack", 50), ("defense", 69), ("dodge", 69), GLANCE)
    play(fight, ATTACK, ("attack", 90), ("defense", 50))
    assert (ann.hp, bob.hp) == (100, 94)


def test_m21_knockdown_costs_one_turn(duel):
    fight, _, bob = duel(knows("Knockdown"))
    play(fight, ATTACK, ("ability", "knockdown"), *HIT, END)
    assert (fight.round, bob.effects) == (2, ())
    assert play(fight, ATTACK, *HIT).attack_rolls == 1
    assert bob.dealt == 6


def test_m21_the_encounter_defines_effects_and_the_gm_can_make_up_labels(duel):
    fight, _, bob = duel(effects=[{"name": "Dazed", "defense": -30}])
    assert "dazed" in fight.conditions()
    for name in ("dazed", "muddy"):
        fight.inflict(Script(fight), bob, name)
    play(fight, ATTACK, ("attack", 50), ("defense", 79), GLANCE)
    assert bob.hp == 94


def test_m21_a_riposte_is_a_step_of_its_own_and_draws_no_answer(duel):
    riposte = knows({"name": "Riposte", "cooldown": 0})
    fight, *_ = duel(riposte, riposte)
    play(fight, ATTACK, *MISS)
    assert play(fight, *MISS).attack_rolls == 1
    assert fight.queue == ()


def test_m21_one_who_has_lost_the_turn_triggers_nothing(duel):
    fight, _, bob = duel(bob=knows("Riposte"))
    fight.add_effect(bob, "knocked_down")
    table = play(fight, ATTACK, ("attack", 0), ("defense", 90))
    fight.step(table)
    assert (table.attack_rolls, fight.queue) == (1, ())


def test_m21_a_kill_triggers_an_attack_on_another(duel):
    fight, _, _, cy = duel(knows("Cleave"), {"hp": 6}, [CY])
    play(fight, ATTACK, ("target", "Bob"), *HIT, *HIT)
    assert cy.hp == 94


def test_m21_being_hurt_triggers(duel):
    fight, ann, _ = duel(bob=knows("Rage"))
    play(fight, ATTACK, *HIT, ATTACK, ("attack", 50), ("defense", 64), GLANCE)
    assert ann.hp == 100 - 6 - 2


@pytest.mark.parametrize(
    ("trigger", "faces", "damage"),
    [("hit", "1 2 3", 11), ("critical", "1 2 3", 6), ("critical", "6 6 1", 17)],
)
def test_m21_what_a_hit_triggers_is_part_of_the_attack(duel, trigger, faces, damage):
    fight, ann, bob = duel(knows({"name": "Venom", "trigger": trigger, "bonus_damage": 5}))
    with Script(fight, *HIT[:2], ("effect", faces)) as table:
        fight.attack(table, ann, bob)
    assert bob.hp == 100 - damage


@pytest.mark.parametrize(("trigger", "times"), [("fight_start", 1), ("turn_start", 2)])
def test_m21_the_start_of_the_fight_or_of_a_turn_triggers(duel, trigger, times):
    knit = {"name": "Knit", "trigger": trigger, "target": "self", "healing": 3}
    fight, ann, _ = duel({"state": {"hp": 50}, **knows(knit)}, rulings={"initiative": "listed"})
    fight.round, fight.turn = 0, -1
    play(fight, END, END, END)
    assert ann.hp == 50 + 3 * times


@pytest.mark.parametrize(("ties", "stops_it"), [("defender", 40), ("attacker", 41)])
def test_m22_resistance_cancels_an_ability(duel, ties, stops_it):
    for roll in (stops_it, stops_it - 1):
        bob = {"resistance": 10, "facets": ["Iron Will"], "defense": 500, "dodge": 500}
        fight, _, target = duel({"attack": 20, **knows("Blind")}, bob, rulings={"ties": ties})
        play(fight, ("action", "blind"), ("attack", 50), ("resistance", roll))
        assert target.has("blinded") is (roll < stops_it)


def test_m22_resistance_replaces_defense_and_dodge(duel):
    fight, _, bob = duel(knows("Firebolt"), {"defense": 500, "dodge": 500})
    cast = [ATTACK, ("ability", "firebolt"), ("attack", 50)]
    play(fight, *cast, ("resistance", 50), END, *cast, ("resistance", 49), GLANCE)
    assert bob.hp == 93


@pytest.mark.parametrize(("roll", "says"), [(55, "{target} resists"), (54, "{fighter} fails to resist")])
def test_m22_the_gm_can_call_for_a_roll(duel, roll, says):
    class Reading(Script):
        def tell(self, rule, template, *values):
            self.told.append(template)

    fight, _, bob = duel(bob={"resistance": 10})
    with Reading(fight, ("resistance", roll)) as table:
        command(fight, "resist")(table, bob, 65)
    assert table.told == [says]


@pytest.mark.parametrize(
    ("initiative", "rolls", "order"),
    [("rolled", [40, 40, 90, 7, 7, 0, 1], (2, 1, 0)), ("listed", [], (0, 1, 2))],
)
def test_m23_the_highest_leads_ties_roll_again_and_the_order_stays(duel, initiative, rolls, order):
    fight, *_ = duel(others=[CY], rulings={"initiative": initiative})
    fight.round, fight.turn = 0, -1
    play(fight, *[("initiative", roll) for roll in rolls], *[END] * 4)
    assert (fight.round, fight.order) == (2, order)


def test_m23_a_turn_is_one_action_and_each_free_ability_once(duel):
    free = [{"name": name, "free": True, "bonus_damage": 1} for name in ("Jab", "Jeer")]
    fight, _, bob = duel(knows("Mend", *free))
    table = play(fight, ("action", "jab"), ATTACK, *HIT, ("action", "jeer"))
    assert (table.offered["action"], bob.hp, fight.actor()) == (["jeer", "end"], 92, None)
    assert play(fight, END, END).offered["action"] == ["attack", "mend", "jab", "jeer", "end"]


def test_m24_the_last_team_standing_wins(duel):
    fight, _, bob = duel(bob={"hp": 4})
    play(fight, ATTACK, *HIT)
    assert (bob.hp, fight.over, fight.winner) == (0, True, "a")


def test_the_gm_can_recharge_abilities(duel):
    fight, ann, _ = duel(knows("Injure"))
    table = play(fight, ATTACK, ("ability", "injure"), *MISS)
    command(fight, "recharge")(table, ann)
    assert play(fight, END, ATTACK, *MISS).offered["ability"] == ["none", "injure"]


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        (knows("Injrue"), "Injure"),
        (knows("Injure", "injure"), "two abilities"),
        ({"weapons": [], **knows("Injure")}, "needs a weapon"),
        (knows({"name": "Hex", "effect": "Blindd"}), "Blinded"),
        (knows({"name": "End", "healing": 1}), "another name"),
        (knows({"name": "Hex", "special_attack": True, "base": 3}), "Drop special_attack or base"),
        (knows({"name": "Hex", "free": True, "base": 3}), "is free"),
        (knows({"name": "Injure", "free": True, "target": "self"}), "not used on an enemy"),
        (knows({"name": "Hex", "attacks": 2}), "needs special_attack or a base"),
        (knows({"name": "Hex", "base": 3, "waives_roll": True, "resistible": True}), "cannot both waive"),
        (knows({"name": "Hex", "base": 3, "target": "ally"}), "enemy or self"),
        (knows({"name": "Hex", "base": 3, "trigger": "hit"}), "part of a hit"),
        (knows({"name": "Hex", "target": "self", "bonus_damage": 2}), "not used on an enemy"),
        (knows({"name": "Hex", "duration": 2}), "no effect"),
        ({"facets": [{"name": "Knack", "faces": {"7": "strike"}}]}, "6"),
    ],
)
def test_a_sheet_that_cannot_work_is_refused(duel, sheet, message):
    with pytest.raises(InputError, match=message):
        duel(sheet)


def test_a_hidden_attacker_is_revealed_before_its_attack_is_told(duel):
    fight, ann, bob = duel({"hidden": True})
    with Script(fight, ("sneak", "no"), *MISS) as table:
        fight.attack(table, ann, bob)
    assert not ann.hidden
    assert table.told == ["", "M2", "M3"]


def test_play_goes_through_attack_and_the_action_is_spent_outside_it():
    class Pacifist(MRPG):
        def attack(self, table, attacker, target):
            pass

    plain = {"hp": 9, "weapons": [{"name": "Sword", "base": 6}]}
    fight = start(Pacifist, [{**plain, "name": name, "team": name} for name in "ab"])
    assert play(fight, ATTACK).attack_rolls == 0
    assert fight.actor() is None
