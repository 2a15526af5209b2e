"""The tactics' habits, and the blunders that they do not make."""

import contextlib

import pytest
from scripted import Script

import tiltyard
from tiltyard import kit
from tiltyard.engine.tables.rolling import RollingTable
from tiltyard.files import load_encounter
from tiltyard.systems.crossroads.rules import questions
from tiltyard.systems.crossroads.rules.attacks import Blow

PC = {"player": True}
CAL = {"name": "Cal", "team": "a", "player": True}
ARCHER = CAL | {"perception": 2, "weapons": ["Longbow"]}
FALLEN = {"wounds": [3, 2, 1], "out": "unconscious"}
# Too strong to be worth a Pull.
STURDY = {"brawn": 3}
DODGE = ("avoid", "dodge")
MISSES = [("attack", 3), ("dodge", 8)]


class Chosen(BaseException):
    pass


class UntilDice(Script):
    """Notes what the tactics choose, up to the first roll."""

    def __init__(self, fight):
        super().__init__(fight, tactics=True)
        self.chosen = {}

    def choose(self, who, question, options, *context):
        option = super().choose(who, question, options, *context)
        self.chosen.setdefault(question.key, option.id)
        return option

    def pick(self, who, question, candidates, *context):
        picked = super().pick(who, question, candidates, *context)
        self.chosen.setdefault(question.key, picked.name)
        return picked

    def _throw(self, *roll):
        raise Chosen


def intends(bout, *keys):
    table = UntilDice(bout.fight)
    with contextlib.suppress(Chosen):
        bout.fight.step(table)
    return " ".join(table.chosen.get(key, "-") for key in ("action", *keys))


def test_a_brawler_lets_the_pack_come_while_its_archer_shoots(bout):
    assert intends(bout({"shield": True}, {"count": 1}, ARCHER, apart="far"), "trigger") == "ready moves"


def test_a_brawler_closes_band_by_band_on_one_who_will_charge_it(bout):
    fight = bout(PC, apart="far")
    assert [intends(fight), intends(fight)] == ["move", "ready"]


@pytest.mark.parametrize(("apart", "pace"), [("very_far", "run"), ("far", "move")])
def test_a_brawler_runs_at_an_archer_but_does_not_arrive_with_no_action_left(bout, apart, pace):
    assert intends(bout(None, {"weapons": ["Longbow"]}, apart=apart), "heading") == f"{pace} toward"


@pytest.mark.parametrize(
    ("pack", "friends", "runs"),
    [
        ({"count": 2}, [CAL], True),
        ({"count": 3, "brawn": 3}, [CAL], False),
        ({"count": 3, "brawn": 3}, [], True),
        ({"count": 3, "brawn": 3, "weapons": ["Sword", "Sling"]}, [], False),
    ],
)
def test_one_who_need_only_last_risks_likely_parting_blows_only_if_that_wins(bout, pack, friends, runs):
    fight = bout(None, pack, *friends, apart="adjacent", objectives=[{"team": "a", "hold_out": 2}])
    assert (intends(fight) == "run") is runs


@pytest.mark.parametrize(("ally", "action"), [(CAL, "quick_attack"), (ARCHER, "move")])
def test_an_archer_keeps_shooting_if_a_friend_will_meet_the_charge(bout, ally, action):
    brute = {"brawn": 3, "weapons": ["Greataxe"]}
    assert intends(bout({"weapons": ["Longbow"]}, brute, ally, apart="close")) == action


def test_the_deadlier_of_two_frail_enemies_is_struck_first(bout):
    killer = {"name": "Killer", "team": "b", "brawn": 3, "weapons": ["Greataxe"]}
    assert intends(bout(None, {"weapons": ["Fists"]}, killer, apart="adjacent"), "target").endswith("Killer")


@pytest.mark.parametrize(
    ("bob", "cy"),
    [
        ({}, {"stances": ["Reckless"]}),
        ({"shield": True}, {}),
        ({"weapons": ["Javelin"]}, {"weapons": ["Sling"]}),
    ],
    ids=["a stance for attack", "no shield to fall back on", "shots that do not run out"],
)
def test_what_tells_over_many_blows_settles_it_between_enemies_who_look_alike(bout, bob, cy):
    """Bob comes first in the cast, and would win a tie."""
    assert intends(bout(None, bob, {"name": "Cy", "team": "b"} | cy), "target").endswith("Cy")


def test_a_flask_is_not_thrown_away_at_an_enemy_who_will_come_nearer(bout):
    assert "attack" not in intends(bout({"weapons": ["Sword"], "items": ["Fire flask"]}, apart="very_far"))


@pytest.mark.parametrize(("archers", "action"), [(0, "ready"), (1, "move")])
def test_one_with_few_shots_waits_for_a_better_one_only_if_the_enemy_is_coming(bout, archers, action):
    """With an archer to win the shooting, Bob lets Ann's friend come to him."""
    ann = {"weapons": [], "spells": ["Sunlance"], "willpower": 3}
    others = [CAL, *[{"name": "Dee", "team": "b", "weapons": ["Longbow"], "health": [9, 3, 2]}] * archers]
    assert intends(bout(ann, {"health": [1, 0, 0], "brawn": 3}, *others, apart="very_far")) == action


def test_an_archer_steps_back_from_a_charge_but_shoots_once_caught(bout):
    brute = {"brawn": 3, "weapons": ["Greataxe"]}
    assert intends(bout({"weapons": ["Longbow"]}, brute, apart="close"), "heading") == "move away"
    assert intends(bout({"weapons": ["Longbow"]}, brute, apart="adjacent")) == "quick_attack"


def test_a_short_range_shooter_does_not_go_to_meet_a_brawler(bout):
    assert intends(bout({"weapons": ["Sling"]}, apart="very_far")) in ("attack", "quick_attack")


def test_a_team_that_need_only_last_keeps_away(bout):
    fight = bout(apart="close", objectives=[{"team": "a", "hold_out": 3}])
    assert intends(fight, "heading") == "run away"


@pytest.mark.parametrize("weapons", [["Longbow"], ["Greataxe", "Sling"]])
def test_one_who_runs_out_the_clock_is_shot_at_and_not_chased(bout, weapons):
    fight = bout(
        {"weapons": weapons, "perception": 2}, apart="very_far", objectives=[{"team": "b", "hold_out": 3}]
    )
    assert intends(fight) in ("attack", "quick_attack")


@pytest.mark.parametrize(("marked", "stance"), [([0, 0, 0], "reckless"), ([1, 0, 0], "guarded")])
def test_the_one_whom_a_pack_has_picked_on_takes_guard(bout, marked, stance):
    ann = PC | {"armor": [1, 0, 0], "stances": ["Reckless", "Guarded"], "state": {"armor_marked": marked}}
    pack = {"name": "Orc", "team": "b", "count": 3, "brawn": 2, "weapons": ["Greataxe"]}
    assert intends(bout(ann | {"weapons": ["Sword"]}, None, pack, CAL | {"count": 3}), "stance").endswith(
        stance
    )


def test_it_goes_past_a_guard_for_the_captain_whose_fall_wins(bout):
    ranges = [{"between": ["Ann", "Bob"], "band": "adjacent"}, {"between": ["Ann", "Boss"], "band": "close"}]
    boss = {"name": "Boss", "team": "b"}
    fight = bout(None, None, boss, ranges=ranges, objectives=[{"team": "a", "fell": "Boss"}])
    assert intends(fight, "target") == "charge Boss"


def test_a_healer_goes_to_its_patient(bout):
    fight = bout({"items": ["Healing Kit"]}, None, CAL | {"state": FALLEN}, apart="far")
    assert (intends(fight, "destination"), intends(fight, "patient")) == ("move cal", "use Cal")


@pytest.mark.parametrize(
    ("healer", "state"),
    [({"spells": ["Soothe"]}, {"wounds": [2, 2, 1]}), ({"items": ["Healing Kit"]}, {"treated": True})],
)
def test_nobody_tends_one_who_would_stay_down(bout, healer, state):
    assert intends(bout(healer, None, CAL | {"state": FALLEN | state})) == "quick_attack"


def test_a_scratch_is_not_worth_an_attack(bout):
    ann = {"brawn": 3, "weapons": ["Greataxe"], "items": ["Healing Kit"], "state": {"wounds": [1, 0, 0]}}
    assert intends(bout(ann)) == "quick_attack"


def test_a_great_success_grapples_a_dangerous_enemy(bout):
    fight = bout({"brawn": 2}, {"agility": 0, "weapons": ["Greataxe"]})
    fight.attack(DODGE, ("attack", 14), ("dodge", 8), tactics=True)
    assert fight.bob.has("grappled")


@pytest.mark.parametrize(("others", "wounds", "is_held"), [(0, 0, True), (0, 5, False), (6, 0, False)])
def test_a_hit_grapples_only_the_one_great_threat_who_is_far_from_falling(bout, others, wounds, is_held):
    marked = [min(wounds, 3), max(0, wounds - 3), 0]
    pack = [{"name": "Orc", "team": "b", "count": others, "brawn": 3, "weapons": ["Greataxe"]}] * (others > 0)
    fight = bout({"weapons": ["Sword"]}, {"shield": True, "state": {"wounds": marked}}, *pack)
    target = [("target", "Bob")] * (others > 0)
    fight.step(("action", "attack"), *target, DODGE, ("attack", 11), ("dodge", 8), tactics=True)
    assert fight.bob.has("grappled") is is_held


def test_a_great_success_batters_the_armor_of_one_who_is_helpless(bout):
    fight = bout(None, {"armor": [2, 0, 0], "state": {"effects": ["grappled", "disarmed"]}})
    fight.attack(("attack", 11), tactics=True)
    assert fight.bob.armor_marked == (2, 0, 0)


@pytest.mark.parametrize(("spell", "heading"), [("Firebolt", "-"), ("Dazzle", "toward")])
def test_only_a_caster_whose_spells_wound_is_worth_silencing(bout, spell, heading):
    fight = bout({"willpower": 2, "spells": ["Hush"]}, {"spells": [spell]}, apart="far")
    assert intends(fight, "heading").endswith(heading)


@pytest.mark.parametrize(("agility", "part"), [(-1, "leg"), (0, "arm")])
def test_an_injury_goes_to_a_statistic_that_can_be_drained(bout, agility, part):
    fight = bout({"weapons": [{"name": "Maul", "damage": "1 major"}]}, {"agility": agility, "dexterity": 3})
    with Script(
        fight.fight, ("action", "attack"), DODGE, ("attack", 11), ("dodge", 9), tactics=True
    ) as table:
        fight.fight.attack(table, fight.ann, fight.bob)
    assert getattr(fight.bob, f"{part}_injuries") == 1


@pytest.mark.parametrize(
    ("friends", "round", "action"), [([ARCHER], 1, "ready"), ([ARCHER], 20, "charge"), ([], 1, "charge")]
)
def test_a_ready_enemy_is_waited_out_only_while_a_friend_shoots_and_not_for_ever(
    bout, friends, round, action
):
    fight = bout(None, {"brawn": 3, "weapons": ["Greataxe"]}, *friends, apart="close")
    fight.bob.readied, fight.fight.round = "moves", round
    assert intends(fight) == action


def test_a_silenced_caster_helps_a_friend(bout):
    ann = {"willpower": 3, "spells": ["Firebolt"], "state": {"effects": ["silenced"]}}
    assert intends(bout(ann, {"weapons": ["Longbow"]}, ARCHER, apart="far")) == "assist"


def test_an_archer_does_not_step_back_from_one_who_cannot_charge(bout):
    brute = {"brawn": 3, "weapons": ["Greataxe"], "state": {"effects": ["prone"]}}
    assert "attack" in intends(bout({"weapons": ["Longbow"]}, brute, apart="close"))


@pytest.mark.parametrize(
    ("third", "target"),
    [({}, "Bob"), ({"count": 3}, "Cy 1"), ({"player": True}, "Cy"), ({"count": 3, "hidden": True}, "Bob")],
)
def test_of_two_enemy_teams_the_one_that_would_beat_the_other_comes_first(bout, third, target):
    """Bob has one wound, which settles it between equals."""
    fight = bout(None, {"state": {"wounds": [1, 0, 0]}}, {"name": "Cy", "team": "c"} | third)
    assert intends(fight, "target") == f"quick_attack {target}"


@pytest.mark.parametrize(("others", "action"), [([], "surrender"), ([{"name": "Cy", "team": "c"}], "flee")])
def test_a_broken_team_offers_no_surrender_that_another_team_could_refuse(bout, others, action):
    hurt = {"player": False, "state": {"leg_injuries": 1}}
    fight = bout(hurt, None, {"name": "Boss", "team": "a", "leader": True, "state": FALLEN}, *others)
    fight.ann.wavering = True
    assert intends(fight) == action


BOW = {"perception": 2, "weapons": ["Longbow"]}


@pytest.mark.parametrize(
    ("ann", "wolves", "guards", "runs"),
    [
        ({}, 2, [{}, BOW], False),
        ({}, 3, [{}, {}], False),
        ({}, 3, [{}, {}, {}, {}], True),
        (BOW, 3, [{}, {}], True),
    ],
)
def test_a_mark_runs_if_it_has_many_guards_or_shoots_as_it_goes(bout, ann, wolves, guards, runs):
    """Played out both ways, running wins 21% to 73%, 0% to 4%, 64% to 33% and 14% to 7%."""
    pack = {"count": wolves, "agility": 2, "weapons": ["Claws"]}
    team = [CAL | guard | {"name": f"Guard {name}"} for name, guard in zip("ABCD", guards, strict=False)]
    fight = bout(ann, pack, *team, apart="close", objectives=[{"team": "b", "fell": "Ann"}])
    assert (intends(fight) == "run") is runs


def test_a_mark_does_not_run_from_archers(bout):
    archers = {"count": 4, "perception": 2, "weapons": ["Longbow"]}
    fight = bout(
        None, archers, ARCHER, CAL | {"name": "Di"}, apart="close", objectives=[{"team": "b", "fell": "Ann"}]
    )
    assert intends(fight) == "charge"


@pytest.mark.parametrize(
    ("ann", "bob", "action"),
    [
        ({}, {"count": 2}, "run"),
        ({}, {"count": 2, "perception": 3, "weapons": ["Longbow"]}, "charge"),
        ({"brawn": 3, "armor": [2, 2, 0], "weapons": ["Greataxe"]}, {"health": [2, 0, 0]}, "charge"),
    ],
)
def test_one_who_holds_out_runs_unless_shots_would_follow_or_it_would_win_the_fight(bout, ann, bob, action):
    assert intends(bout(PC | ann, bob, apart="close", objectives=[{"team": "a", "hold_out": 5}])) == action


@pytest.mark.parametrize(("objectives", "target"), [([], "Bob"), ([{"team": "b", "fell": "Cal"}], "Ogre")])
def test_a_marks_guard_minds_danger_more_than_work(bout, objectives, target):
    ogre = {"name": "Ogre", "team": "b", "brawn": 2, "weapons": ["Sword"], "health": [5, 2, 1]}
    fight = bout(None, {"health": [2, 1, 0], "weapons": ["Dagger"]}, ogre, CAL, objectives=objectives)
    assert intends(fight, "target").endswith(target)


@pytest.mark.parametrize("guard", ["adjacent", "close"])
def test_a_free_brawler_goes_past_a_guard_to_a_mark_who_shoots_a_band_at_a_time(bout, guard):
    ranges = [{"between": ["Boss", "a"], "band": "far"}, {"between": ["Boss", "Bob"], "band": "far"}]
    ranges += [{"between": ["Ann", "Bob"], "band": "close"}, {"between": ["Cal", "Bob"], "band": guard}]
    boss = {"name": "Boss", "team": "b", "health": [2, 0, 0], "perception": 3, "weapons": ["Longbow"]}
    fight = bout(None, None, boss, CAL, ranges=ranges, objectives=[{"team": "a", "fell": "Boss"}])
    assert intends(fight, "destination") == "move boss"


def test_one_who_cannot_dodge_is_left_with_no_parry_either(bout):
    fight = bout(None, {"weapons": ["Sword"], "state": {"effects": ["grappled"]}})
    fight.attack(("avoid", "parry"), ("attack", 14), ("parry", 8), tactics=True)
    assert fight.bob.has("disarmed")


def test_a_brawler_assists_its_archer_rather_than_chase_one_who_runs(bout):
    fight = bout(None, None, ARCHER, apart="very_far", objectives=[{"team": "b", "hold_out": 3}])
    assert intends(fight) == "assist"


def test_nobody_waits_for_a_caster_who_is_too_far_off_to_cast(bout):
    caster = CAL | {"willpower": 3, "spells": ["Sunlance"]}
    slinger = {"name": "Slinger", "team": "b", "weapons": ["Sling"]}
    assert intends(bout(None, None, caster, slinger, apart="very_far"), "heading").endswith("toward")


def test_a_crossbow_is_reloaded_for_one_who_runs_out_the_clock(bout):
    fight = bout(
        {"weapons": ["Greataxe", "Crossbow"]}, apart="far", objectives=[{"team": "b", "hold_out": 3}]
    )
    fight.step(DODGE, *MISSES, tactics=True)
    assert intends(fight) == "reload"


def test_a_brawler_readies_for_the_shot_of_an_enemy_who_has_a_bow_as_well(bout):
    axe_and_bow = {"brawn": 3, "weapons": ["Greataxe", "Shortbow"]}
    fight = bout(None, axe_and_bow, apart="far")
    assert [intends(fight), intends(fight, "trigger")] == ["move", "ready attacks"]


@pytest.mark.parametrize(("best", "picks_up"), [("dexterity", True), ("agility", False)])
def test_a_blade_no_better_than_fists_is_picked_up_to_parry_with(bout, best, picks_up):
    fight = bout({best: 2, "brawn": 2, "state": {"effects": ["disarmed"]}})
    assert (intends(fight) == "pick_up") is picks_up


def test_tactics_vary_their_avoidance(bout):
    fight = bout(None, {"shield": True, "brawn": 1})
    for kind in ("block", "dodge", "parry", "block"):
        fight.attack(("attack", 3), (kind, 8), tactics=True)


@pytest.mark.parametrize(
    ("momentum", "faces", "wounds", "left"),
    [(4, "4 3 3", 1, 2), (5, "3 2 2", 1, 0), (4, "4 4 3", 1, 4), (4, "3 2 2", 0, 3)],
)
def test_tactics_pay_the_least_that_lands_the_blow(bout, momentum, faces, wounds, left):
    fight = bout(PC | {"momentum": momentum})
    fight.attack(DODGE, ("attack", faces), ("dodge", 8), tactics=True)
    assert (fight.bob.wounds[0], fight.ann.momentum) == (wounds, left)


def test_tactics_share_what_is_lacking(bout):
    fight = bout(PC | {"momentum": 1}, None, CAL | {"momentum": 3})
    fight.attack(DODGE, ("attack", 10), ("dodge", 8), tactics=True)
    assert (fight.ann.momentum, fight.others[0].momentum, fight.bob.wounds[0]) == (0, 1, 1)


def test_tactics_strike_back_after_an_avoidance(bout):
    fight = bout()
    fight.roll(8, 11)
    fight.step(DODGE, *MISSES, tactics=True)
    assert fight.bob.owed == 1


@pytest.mark.parametrize(("ruling", "actions"), [(1, 1), (3, 0)])
def test_tactics_attack_quickly_only_if_it_pays(bout, ruling, actions):
    fight = bout(rulings={"quick_disadvantage": ruling})
    fight.step(DODGE, *MISSES, tactics=True)
    assert fight.ann.actions == actions


def test_tactics_stop_backing_off_when_the_spells_run_out(bout):
    fight = bout(
        {"weapons": [], "spells": ["Sunlance"], "state": {"spent": ["sunlance"] * 3}}, apart="adjacent"
    )
    fight.step(DODGE, *MISSES, tactics=True)
    assert fight.band(fight.ann, fight.bob) == "adjacent"


def test_tactics_use_a_kit_on_the_fallen(bout):
    fight = bout(
        {"items": ["Healing Kit"]}, None, CAL | {"state": {"wounds": [3, 2, 1], "out": "unconscious"}}
    )
    fight.step(("kit", 11), tactics=True)
    assert fight.others[0].is_standing()


def test_tactics_make_do_against_the_undead(bout):
    undead = {"traits": ["undead"]}
    torch = bout({"weapons": ["Cudgel", "Torch"]}, undead)
    torch.attack(DODGE, ("attack", 11), ("dodge", 8), tactics=True)
    assert torch.bob.wounds == (1, 0, 0)
    helper = bout({"weapons": ["Cudgel"]}, undead, CAL)
    helper.step(("maneuver", "trip"), ("maneuver", 11), ("resist", 8), tactics=True)
    assert helper.bob.has("prone")
    alone = bout({"weapons": ["Cudgel"]}, undead)
    alone.step(("opportunity", "pass"), tactics=True)
    assert alone.fight.ending == "flight"


def test_a_plan_may_forbid_taking_a_blow_without_an_avoidance():
    pair = [{"name": name, "team": name, "player": True, "fate": 1, "weapons": ["Sword"]} for name in "AB"]
    plans = [{"who": name, "orders": [{"never": {"avoid": "none"}}]} for name in "AB"]
    fight = tiltyard.load({"system": "crossroads", "fighters": pair, "plans": plans}).start()
    table = RollingTable(fight)
    table.play_out(1)
    assert table.attack_rolls > 0


@pytest.mark.parametrize("sample", ["sparring", "goblins", "inn", "crypt"])
def test_every_team_of_a_sample_can_win_and_no_fight_stalls(sample):
    fight = load_encounter(sample).start()
    fresh, table, winners = fight.snapshot(), RollingTable(fight), set()
    for number in range(30):
        fight.restore(fresh)
        table.reseed(1, number)
        table.play_out(60)
        assert fight.over
        winners.add(fight.winner)
    assert winners >= set(fight.teams)


@pytest.mark.parametrize(("health", "spell"), [([0, 2, 0], "sunlance"), ([0, 6, 2], "dread")])
def test_a_condition_is_not_wasted_on_one_who_will_soon_fall(bout, health, spell):
    caster = PC | {"willpower": 3, "spells": ["Dread", "Sunlance"]}
    assert intends(bout(caster, STURDY | {"health": health}, apart="close"), "weapon").endswith(spell)


@pytest.mark.parametrize(
    ("objectives", "action"), [([], "move"), ([{"team": "b", "fell": "Ann"}], "quick_attack")]
)
def test_a_mark_does_not_walk_into_the_shooting_to_save_its_spells(bout, objectives, action):
    caster, archer = {"willpower": 2, "spells": ["Sunlance"]}, {"perception": 1, "weapons": ["Crossbow"]}
    assert intends(bout(caster, archer, apart="very_far", objectives=objectives)) == action


@pytest.mark.parametrize(
    ("friend", "shoots"), [({}, False), ({"willpower": 2, "spells": ["Sunlance"]}, True)]
)
def test_a_spell_that_runs_out_is_cast_from_too_far_only_in_a_volley(bout, friend, shoots):
    fight = bout({"willpower": 2, "spells": ["Sunlance"]}, None, CAL | friend, apart="very_far")
    assert ("attack" in intends(fight)) is shoots


@pytest.mark.parametrize(("objectives", "strikes"), [([], True), ([{"team": "a", "fell": "Boss"}], False)])
def test_a_marks_hunter_spends_no_parting_blow_on_a_guard(bout, objectives, strikes):
    fight = bout(None, None, {"name": "Boss", "team": "b"}, apart="adjacent", objectives=objectives)
    assert fight.fight.tactics.strikes_leaver(fight.ann, fight.bob) is strikes


@pytest.mark.parametrize(("objectives", "deed"), [([], "attack"), ([{"team": "a", "hold_out": 5}], "pass")])
def test_one_who_runs_out_the_clock_keeps_its_actions_for_running(bout, objectives, deed):
    fight = bout({"weapons": ["Longbow"]}, {"count": 3}, apart="very_far", objectives=objectives)
    table = UntilDice(fight.fight)
    options = [questions.PASS, kit.ATTACK, questions.QUICK, kit.MOVE]
    assert table.choose(fight.ann, questions.REACTION, options, fight.bob, None, 2).id.endswith(deed)


@pytest.mark.parametrize(("trigger", "steps_back"), [("attacks", True), ("moves", False)])
def test_an_archer_does_not_step_back_from_one_who_is_ready_to_follow(bout, trigger, steps_back):
    fight = bout({"weapons": ["Longbow"]}, {"brawn": 3, "weapons": ["Greataxe"]}, apart="close")
    fight.bob.readied = trigger
    assert (intends(fight) == "move") is steps_back


@pytest.mark.parametrize(("unloaded", "trigger"), [([], "attacks"), (["crossbow"], "moves")])
def test_a_brawler_does_not_ready_for_a_shot_from_an_empty_crossbow(bout, unloaded, trigger):
    fight = bout(PC, {"perception": 2, "weapons": ["Crossbow"]}, apart="far")
    fight.bob.unloaded = tuple(unloaded)
    assert [intends(fight), intends(fight, "trigger")] == ["move", f"ready {trigger}"]


@pytest.mark.parametrize(("shooters", "trigger"), [(1, "attacks"), (0, "moves")])
def test_a_brawler_who_is_still_far_off_readies_for_a_shot_unless_somebody_is_coming(bout, shooters, trigger):
    archers = [
        {"name": "Archer", "team": "b", "perception": 3, "weapons": ["Longbow"], "count": 3}
    ] * shooters
    fight = bout(None, None, *archers, apart="far").fight
    assert fight.tactics.trigger(fight.fighters[0]).id == trigger


def test_a_brawler_does_not_run_at_an_archer_into_the_charge_of_its_friend(bout):
    archer = {"perception": 3, "weapons": ["Longbow"], "health": [1, 0, 0]}
    assert intends(bout(None, archer, {"name": "Orc", "team": "b"}, apart="very_far")) == "move"


def test_a_brawler_does_not_spend_its_last_action_stepping_up_to_a_guarded_mark(bout):
    guards = {"name": "Orc", "team": "b", "count": 2}
    ranges = [{"between": ["Ann", "Bob"], "band": "close"}]
    fight = bout(
        {"brawn": 2},
        {"brawn": 3},
        guards,
        apart="very_far",
        ranges=ranges,
        objectives=[{"team": "a", "fell": "Bob"}],
    )
    fight.ann.actions = 1
    assert intends(fight) == "ready"


@pytest.mark.parametrize(
    ("objectives", "stance"), [([], "none"), ([{"team": "a", "hold_out": 6}], "guarded")]
)
def test_one_who_need_only_last_takes_guard_under_fire(bout, objectives, stance):
    ann = PC | {"perception": 2, "weapons": ["Javelin"], "stances": ["Guarded"]}
    fight = bout(ann, STURDY | {"weapons": ["Longbow"]}, apart="close", objectives=objectives)
    assert intends(fight, "stance").endswith(stance)


@pytest.mark.parametrize(
    ("bob", "thing"),
    [({"brawn": 2}, "shield"), ({"agility": 2}, "armor"), ({"brawn": 2, "health": [1, 0, 0]}, "armor")],
)
def test_a_shield_is_sundered_if_its_bearer_relies_on_it_and_is_not_about_to_fall(bout, bob, thing):
    fight = bout(None, bob | {"shield": True, "armor": [2, 0, 0], "weapons": []})
    things = fight.fight.breakables(fight.bob)
    assert Script(fight.fight, tactics=True).choose(fight.ann, questions.ITEM, things, fight.bob).id == thing


def test_a_healer_who_steps_between_bars_the_way_of_an_enemy_and_not_of_its_patient(bout):
    ranges = [{"between": ["Ann", "Cal"], "band": "close"}]
    fight = bout({"items": ["Healing Kit"]}, None, CAL | {"state": FALLEN}, apart="far", ranges=ranges)
    places = [fight.others[0].as_place, fight.bob.as_place]
    assert Script(fight.fight, tactics=True).choose(fight.ann, questions.THREAT, places) is fight.bob.as_place


@pytest.mark.parametrize(
    ("objectives", "action"), [([{"team": "b", "hold_out": 4}], "maneuver"), ([], "ready")]
)
def test_a_brawler_with_no_time_to_charge_pulls_one_who_keeps_away(bout, objectives, action):
    fight = bout(PC | {"brawn": 3}, {"weapons": ["Dagger"]}, apart="close", objectives=objectives)
    fight.ann.actions = 1
    assert intends(fight) == action


@pytest.mark.parametrize(("bob", "pulls"), [({}, True), (STURDY, False)])
def test_a_pull_takes_the_place_of_a_throw_at_an_archer_who_is_easy_to_hold(bout, bob, pulls):
    fight = bout(
        PC | {"perception": 2, "weapons": ["Javelin"]}, bob | {"weapons": ["Longbow"]}, apart="close"
    )
    assert (intends(fight) == "maneuver") is pulls


@pytest.mark.parametrize(("brawn", "bob", "action"), [(0, {}, "maneuver"), (-3, STURDY, "reload")])
def test_a_pull_takes_the_place_of_a_reload_in_melee_unless_it_is_hopeless(bout, brawn, bob, action):
    fight = bout(PC | {"brawn": brawn, "perception": 2, "weapons": ["Crossbow"]}, bob | {"health": [6, 3, 2]})
    fight.ann.unloaded = ("crossbow",)
    assert intends(fight) == action


@pytest.mark.parametrize(("is_held", "leaves"), [(False, True), (True, False)])
def test_a_reaction_does_not_charge_away_from_one_who_is_held(bout, is_held, leaves):
    ranges = [{"between": ["Ann", "Bob"], "band": "adjacent"}]
    fight = bout(None, None, {"name": "Orc", "team": "b"}, apart="close", ranges=ranges)
    if is_held:
        fight.give(fight.bob, "grappled")
    fight.turn_of(fight.others[0])
    assert fight.fight.tactics.may_break_through(fight.ann, fight.others[0]) is leaves


@pytest.mark.parametrize(("objectives", "shields"), [([], True), ([{"team": "b", "fell": "Ann"}], False)])
def test_a_mark_does_not_stand_in_front_of_its_guard(bout, objectives, shields):
    fight = bout({"health": [6, 3, 2]}, None, CAL, apart="far", objectives=objectives)
    ward = fight.fight.tactics.ward(Script(fight.fight, tactics=True), fight.ann)
    assert (ward is fight.others[0]) is shields


@pytest.mark.parametrize(
    ("enemy", "apart", "is_kept"),
    [
        ({}, "far", True),
        ({"state": {"dodges": 1}}, "far", False),
        ({"state": {"owed": 2}}, "far", False),
        ({"weapons": ["Longbow"]}, "far", False),
        ({}, "very_far", False),
    ],
    ids=["a brawler is coming", "its Dodge is worn", "it has no Action to come with", "it shoots", "too far"],
)
def test_an_archer_keeps_its_last_action_ready_only_for_a_brawler_about_to_come_up(
    bout, enemy, apart, is_kept
):
    first, fight = [bout({"perception": 2, "weapons": ["Longbow"]}, enemy, apart=apart) for _ in range(2)]
    assert intends(first) != "ready"
    fight.ann.actions = 1
    assert (intends(fight, "trigger") == "ready moves") is is_kept


@pytest.mark.parametrize(
    ("ann", "readied", "action"), [(PC, "moves", "maneuver"), (PC, "", "charge"), ({}, "", "maneuver")]
)
def test_a_strong_brawler_pulls_if_its_enemy_stands_ready_or_it_has_no_momentum(bout, ann, readied, action):
    fight = bout(ann | {"brawn": 3}, {"weapons": ["Greataxe"]}, apart="close")
    fight.bob.readied = readied
    assert intends(fight) == action


def test_a_brawler_with_one_flask_to_throw_is_still_expected_to_charge(bout):
    fight = bout(None, {"brawn": 3, "weapons": ["Greataxe"], "items": ["Fire flask"]}, apart="far")
    assert [intends(fight), intends(fight, "trigger")] == ["move", "ready moves"]


def test_heavy_armor_is_not_hoarded_while_light_wounds_fill_the_boxes(bout):
    fight = bout(None, {"armor": [0, 1, 0]})
    fight.attack(DODGE, ("attack", 11), ("dodge", 8), ("on_hit", "damage"), tactics=True)
    assert (fight.bob.armor_marked, fight.bob.wounds) == ((0, 1, 0), (0, 0, 0))


@pytest.mark.parametrize(
    ("weapon", "answer"), [("Longbow", questions.REACT_BY_FATE), ("Sword", questions.PASS)]
)
def test_fate_buys_a_charge_only_at_one_who_is_about_to_step_out_of_its_reach(bout, weapon, answer):
    fight = bout({"weapons": [weapon]}, PC | {"brawn": 3, "weapons": ["Greataxe"], "fate": 1}, apart="close")
    ways = [questions.PASS, questions.REACT_BY_FATE]
    assert Script(fight.fight, tactics=True).choose(fight.bob, questions.INTERJECT, ways, fight.ann) is answer


@pytest.mark.parametrize(("round", "goes"), [(2, False), (3, True)])
def test_a_mark_who_brawls_lets_its_archers_open_the_fight(bout, round, goes):
    fight = bout(
        None, {"weapons": ["Longbow"]}, ARCHER, apart="very_far", objectives=[{"team": "b", "fell": "Ann"}]
    )
    fight.fight.round = round
    assert (intends(fight) in ("move", "run")) is goes


@pytest.mark.parametrize(("band", "goes"), [("far", False), ("close", True)])
def test_a_guard_does_not_wait_for_an_enemy_who_is_nearer_to_its_mark(bout, band, goes):
    ranges, objectives = [{"between": ["Bob", "Cal"], "band": band}], [{"team": "b", "fell": "Cal"}]
    assert (
        intends(bout(None, None, ARCHER, apart="far", ranges=ranges, objectives=objectives)) == "move"
    ) is goes


FRAIL_MARK = {"health": [1, 0, 0], "weapons": ["Dagger", "Sling"], "perception": -2}
MARKS_ARCHER = {"name": "Dee", "team": "b", "weapons": ["Longbow"], "perception": 2}
HUNT = [{"team": "a", "fell": "Bob"}]


def test_a_hunter_under_fire_does_not_run_up_to_a_mark_with_no_action_left(bout):
    assert intends(bout(STURDY, FRAIL_MARK, MARKS_ARCHER, apart="far", objectives=HUNT)) == "move"


@pytest.mark.parametrize(("band", "goal"), [("far", "Bob"), ("very_far", "Dee")])
def test_a_hunter_turns_on_the_guards_once_no_run_reaches_the_mark(bout, band, goal):
    ranges = [{"between": ["Ann", "Bob"], "band": band}]
    fight = bout(STURDY, FRAIL_MARK, MARKS_ARCHER, apart="far", ranges=ranges, objectives=HUNT)
    rules = fight.fight
    assert rules.tactics.target(Script(rules), fight.ann, rules.enemies(fight.ann)).name == goal


def test_one_who_keeps_away_does_not_save_its_few_shots_for_later(bout):
    ann = {"weapons": [], "spells": ["Sunlance"], "willpower": 3}
    fight = bout(ann, STURDY | {"count": 3}, apart="very_far", objectives=[{"team": "a", "hold_out": 4}])
    assert intends(fight) in ("attack", "quick_attack")


def test_a_weapon_that_reloads_makes_the_full_attack_past_its_range(bout):
    """To reload and then shoot is one shot a turn as well, so the better first shot costs nothing."""
    ann = {"weapons": ["Javelin"], "perception": 3}
    assert (
        intends(bout(ann, {"agility": -1}, apart="far", objectives=[{"team": "b", "hold_out": 4}]))
        == "attack"
    )


@pytest.mark.parametrize(("weapon", "spreads_out"), [("Sword", True), ("Longbow", False)])
def test_against_the_clock_a_team_spreads_out_only_after_those_who_run(bout, weapon, spreads_out):
    """With a bow to follow them, they stand and fight."""
    ranges = [{"between": ["Cal", "Bob"], "band": "adjacent"}]
    ann = {"perception": 3, "weapons": [weapon]}
    cast = ann, {"health": [1, 0, 0]}, CAL | {"weapons": ["Sword"]}, {"name": "Orc", "team": "b"}
    fight = bout(*cast, apart="close", ranges=ranges, objectives=[{"team": "b", "hold_out": 4}])
    targets = fight.fight.tactics.unattended(fight.ann, fight.fight.enemies(fight.ann))
    assert (fight.bob not in targets) is spreads_out


@pytest.mark.parametrize(("progress", "deed"), [(kit.DONE, "pass"), (0, "run")])
def test_one_who_keeps_away_puts_off_running_only_if_its_turn_is_over(bout, progress, deed):
    fight = bout(None, {"count": 3}, apart="close", objectives=[{"team": "a", "hold_out": 5}])
    fight.turn_of(fight.bob)
    fight.ann.progress = progress
    for enemy in fight.others:
        enemy.progress = kit.DONE
    options = [questions.PASS, kit.MOVE, questions.RUN]
    assert (
        UntilDice(fight.fight).choose(fight.ann, questions.REACTION, options, fight.bob, None, 2).id == deed
    )


def test_one_who_is_held_buys_no_charge(bout):
    bob = PC | {"brawn": 3, "weapons": ["Greataxe"], "fate": 1}
    fight = bout({"weapons": ["Longbow"]}, bob, {"name": "Orc", "team": "b"}, apart="close")
    fight.give(fight.bob, "grappled")
    ways = [questions.PASS, questions.REACT_BY_FATE]
    answer = Script(fight.fight, tactics=True).choose(fight.bob, questions.INTERJECT, ways, fight.ann)
    assert answer is questions.PASS


def test_a_brawler_with_no_momentum_charges_one_who_is_too_strong_to_pull(bout):
    assert intends(bout({"dexterity": 2, "weapons": ["Sword"]}, STURDY, apart="close")) == "charge"


HOLDING_OUT = [{"team": "b", "hold_out": 6}]


@pytest.mark.parametrize(("weapon", "action"), [("Longbow", "run"), ("Sword", "assist")])
def test_a_brawler_keeps_after_those_who_hold_out_only_if_they_would_stop_and_shoot(bout, weapon, action):
    bob = {"perception": 2, "weapons": [weapon]}
    pack = {"name": "Di", "team": "a", "count": 4, "brawn": 3}
    fight = bout(None, bob, ARCHER, pack, apart="very_far", objectives=HOLDING_OUT)
    assert intends(fight) == action


def test_one_brawler_is_enough_to_keep_an_archer_running(bout):
    pack = {"name": "Di", "team": "a", "count": 4, "brawn": 3}
    chaser = {"name": "Ed", "team": "a"}
    ranges = [{"between": ["Ed", "Bob"], "band": "close"}]
    fight = bout(None, BOW, ARCHER, pack, chaser, apart="very_far", ranges=ranges, objectives=HOLDING_OUT)
    assert intends(fight) == "assist"


@pytest.mark.parametrize(("friends", "action"), [(3, "run"), (4, "quick_attack")])
def test_a_small_team_with_one_poor_sling_gives_chase(bout, friends, action):
    ann = {"brawn": 3, "perception": -1, "weapons": ["Greataxe", "Sling"]}
    pack = {"name": "Di", "team": "a", "count": friends, "brawn": 3, "weapons": ["Greataxe"]}
    assert intends(bout(ann, None, pack, apart="far", objectives=HOLDING_OUT)) == action


@pytest.mark.parametrize(("weapons", "waits"), [(["Sword"], True), (["Sword", "Longbow"], False)])
def test_archers_let_one_who_holds_out_come_to_them_unless_it_can_shoot_back(bout, weapons, waits):
    bob = {"brawn": 2, "dexterity": 3, "armor": [2, 2, 0], "weapons": weapons}
    fight = bout(None, bob, ARCHER | {"count": 2}, apart="far", objectives=HOLDING_OUT)
    assert (intends(fight) == "ready") is waits


@pytest.mark.parametrize(("readied", "action"), [("moves", "ready"), ("", "move")])
def test_a_brawler_does_not_walk_from_far_off_into_a_pack_that_stands_ready(bout, readied, action):
    pack = {"name": "Orc", "team": "b", "count": 4, "brawn": 2}
    fight = bout(None, BOW | {"count": 3}, ARCHER, pack, apart="far")
    for orc in fight.others[3:]:
        orc.readied = readied
    assert intends(fight) == action


@pytest.mark.parametrize(("fell", "answer"), [("Ann", "fate"), ("Cal", "pass")])
def test_fate_buys_an_archer_a_shot_at_a_mark_who_is_about_to_run(bout, fell, answer):
    guards, wolves = CAL | {"name": "Guard", "count": 4}, {"name": "Wolf", "team": "b", "count": 3}
    ranges = [{"between": ["Bob", "a"], "band": "far"}]
    goal = [{"team": "b", "fell": fell}]
    fight = bout(
        None, PC | BOW | {"fate": 1}, CAL, guards, wolves, apart="close", ranges=ranges, objectives=goal
    )
    ways = [questions.PASS, questions.REACT_BY_FATE]
    assert (
        Script(fight.fight, tactics=True).choose(fight.bob, questions.INTERJECT, ways, fight.ann).id == answer
    )


@pytest.mark.parametrize(("weapon", "choice"), [("Sword", "maneuver"), ("Longbow", "damage")])
def test_against_the_clock_a_hit_is_given_up_for_a_grapple_only_on_one_who_would_run(bout, weapon, choice):
    friends = CAL | {"count": 3, "perception": 3, "weapons": [weapon]}
    fight = bout({"weapons": ["Sword"]}, {"count": 4}, friends, apart="adjacent", objectives=HOLDING_OUT)
    blow = Blow(fight.ann, fight.bob, fight.ann.attacks[0], False)
    options = [questions.DAMAGE, questions.MANEUVER]
    table = Script(fight.fight, tactics=True)
    assert table.choose(fight.ann, questions.ON_HIT, options, fight.bob, blow).id == choice


def test_a_reaction_that_is_thought_better_of_does_not_misdirect_the_enemys_assist(bout):
    """Bob is pinned to cut in, thinks of a shot, and passes to keep his turn for running."""
    bob = PC | {"weapons": ["Sling"], "fate": 1, "choose": {"interject": "fate"}}
    pack = {"name": "Di", "team": "a", "count": 4, "brawn": 3}
    fight = bout(None, bob, pack, ARCHER | {"perception": 3}, apart="very_far", objectives=HOLDING_OUT)
    fight.step(tactics=True)
    assert [it.name for it in fight.others if it.has("assisted")] == ["Cal"]


@pytest.mark.parametrize(("apart", "answer"), [("close", "fate"), ("far", "pass")])
def test_one_who_keeps_away_spends_fate_before_even_an_archer_can_pull_it(bout, apart, answer):
    pack = {"name": "Di", "team": "a", "count": 6, "brawn": 3}
    fight = bout({"weapons": ["Sling"]}, PC | {"fate": 1}, pack, apart=apart, objectives=HOLDING_OUT)
    ways = [questions.PASS, questions.REACT_BY_FATE]
    table = Script(fight.fight, tactics=True)
    assert table.choose(fight.bob, questions.INTERJECT, ways, fight.ann).id == answer


@pytest.mark.parametrize(("ann", "backs_off"), [({}, True), (BOW, False)])
def test_a_mark_who_keeps_away_goes_beyond_far_unless_it_shoots(bout, ann, backs_off):
    guards = CAL | {"count": 5}
    fight = bout(ann, {"count": 4}, guards, apart="far", objectives=[{"team": "b", "fell": "Ann"}])
    assert (intends(fight, "heading") == "move away") is backs_off


A_HOLDS_OUT = {"apart": "close", "objectives": [{"team": "a", "hold_out": 5}]}


@pytest.mark.parametrize(
    ("cal", "rulings", "runs"),
    [
        ({"leader": True}, {}, False),
        ({}, {}, True),
        ({"leader": True}, {"morale": False}, True),
        ({"leader": True, "player": True}, {}, True),
    ],
)
def test_a_follower_does_not_run_out_the_clock_if_its_leaders_fall_would_break_it(bout, cal, rulings, runs):
    fight = bout(None, {"count": 4}, {"name": "Cal", "team": "a"} | cal, rulings=rulings, **A_HOLDS_OUT)
    assert (intends(fight) == "run") == runs


@pytest.mark.parametrize("leader", [True, False])
def test_a_leader_runs_from_a_near_match_and_leaves_it_to_its_followers(bout, leader):
    fight = bout({"leader": leader}, {"health": [5, 2, 1]}, {"name": "Cal", "team": "a"}, **A_HOLDS_OUT)
    assert (intends(fight) == "run") == leader


@pytest.mark.parametrize(("objectives", "choice"), [([], "damage"), (A_HOLDS_OUT["objectives"], "maneuver")])
def test_one_who_holds_out_is_readier_to_give_a_wound_up_for_a_grapple(bout, objectives, choice):
    fight = bout({"brawn": 2, "weapons": ["Sword"]}, {"health": [4, 0, 0], "count": 2}, objectives=objectives)
    blow = Blow(fight.ann, fight.bob, fight.ann.attacks[0], False)
    options = [questions.DAMAGE, questions.MANEUVER]
    table = Script(fight.fight, tactics=True)
    assert table.choose(fight.ann, questions.ON_HIT, options, fight.bob, blow).id == choice


@pytest.mark.parametrize(("weapon", "deed"), [("Longbow", "assist"), ("Sword", "end")])
def test_one_who_is_ready_already_assists_a_friend_who_is_under_fire(bout, weapon, deed):
    bob = {"count": 4, "weapons": [weapon], "perception": 1}
    cal = {"name": "Cal", "team": "a", "leader": True}
    more = {"name": "Di", "team": "b", "count": 4, "brawn": 3}
    fight = bout({"leader": True}, bob, cal, more, **A_HOLDS_OUT | {"apart": "very_far"})
    fight.ann.readied, fight.ann.actions = "moves", 1
    assert intends(fight) == deed


@pytest.mark.parametrize(("enemies", "shoots"), [(1, False), (3, True)])
def test_a_brawler_with_a_fair_shot_does_not_walk_up_to_a_crowd(bout, enemies, shoots):
    ann = {"brawn": 1, "weapons": ["Greataxe", "Longbow"]}
    fight = bout(ann, {"count": enemies, "weapons": ["Longbow"], "perception": 2}, apart="far")
    assert (intends(fight) == "quick_attack") == shoots


@pytest.mark.parametrize(("fate", "deed"), [(1, "run"), (0, "assist")])
def test_two_brawlers_go_after_a_runner_if_fate_can_buy_the_charge(bout, fate, deed):
    ann = PC | {"brawn": 3, "weapons": ["Greataxe"]}
    friends = CAL | ann | {"fate": fate}, CAL | {"name": "Di", "weapons": ["Sling"]}
    assert intends(bout(ann, None, *friends, apart="very_far", objectives=HOLDING_OUT)) == deed
