import pytest
from scripted import Script
from systems.legends.cast import BOLT, OPEN, SHORTBOW, STILETTO, SWORD, begin, foe, hero, spot

import tiltyard
from tiltyard.dice import Rng
from tiltyard.engine.tables.decision import Decision
from tiltyard.engine.tables.rolling import RollingTable
from tiltyard.engine.tactics.expert import ExpertTable
from tiltyard.engine.tactics.imagining import Imagining, View
from tiltyard.engine.tactics.pointless import is_a_flourish, only_wastes

LONG = ["." * 40] * 3
POST = {"weapons": [], "speed": 0, "hp": 500}


class Watched(Script):
    """The tactics choose, the dice are seeded, and `chosen` keeps what was picked."""

    def __init__(self, fight):
        super().__init__(fight, tactics=True)
        self.rng = Rng(1, 0, 0)
        self.chosen = []

    def total(self, who, roll, dice, bonus=0):
        self.natural = dice.roll(self.rng)
        return self.natural + bonus

    def _among(self, question, by_id, ask_tactics):
        answer = ask_tactics()
        self.chosen.append(getattr(answer, "id", None) or answer.name)
        return answer


def one_turn(fight):
    table = Watched(fight)
    for _ in range(10):
        fight.step(table)
        if fight.actor() is None or fight.over:
            return table.chosen
    raise AssertionError(f"the turn never ends: {table.chosen}")


def test_they_walk_if_that_will_do_and_rush_if_not():
    near = one_turn(begin(hero(at=[0, 0]), foe(at=[6, 0]), rows=OPEN)[0])
    far = one_turn(begin(hero(at=[0, 0]), foe(at=[11, 0]), rows=OPEN)[0])
    assert (near[0], far[0]) == ("move", "rush")
    assert "attack" in near
    assert "attack" in far


@pytest.mark.parametrize(
    ("rows", "speeds"),
    [
        (["....#.......", "....#.......", "....#.......", "............"], {}),
        (["....__......"] * 3, {}),
        (["..~~~~~~~..."] * 3, {}),
        (["....^^^^...."] * 3, {}),
        (["..______.==="] * 3, {"fly": 6, "speed": 2}),
    ],
    ids=["wall", "gap", "lake", "cliff", "roof"],
)
def test_they_get_past(rows, speeds):
    fight, _, orc = begin(hero(at=[0, 0], **speeds), foe(at=[11, 0], **POST), rows=rows)
    RollingTable(fight, 1).play_out(12)
    assert orc.hp < 500


@pytest.mark.parametrize("width", range(1, 8))
def test_brawlers_across_a_river_never_stall(width):
    for seed in range(5):
        fight, *_ = begin(hero(at=[0, 0]), foe(at=[width + 5, 1]), rows=["..." + "~" * width + "..."] * 3)
        RollingTable(fight, seed).play_out(60)
        assert fight.over


def test_an_archer_shoots_and_keeps_its_distance():
    fight, ann, orc = begin(hero(at=[6, 2], weapons=[SHORTBOW]), foe(at=[7, 2]), rows=OPEN)
    assert one_turn(fight)[0] == "attack"
    assert fight.distance(ann, orc) == 5


def test_a_brawler_passes_over_an_enemy_who_is_hemmed_in():
    ring = [[4, 2], [6, 2], [4, 1], [5, 1], [4, 3], [5, 3]]
    allies = [hero(name=f"Ally {n}", at=at) for n, at in enumerate(ring)]
    fight, *_ = begin(hero(at=[7, 2]), foe(at=[5, 2]), foe(name="Imp", at=[12, 2]), *allies, rows=OPEN)
    assert "Imp" in one_turn(fight)


def test_they_aim_only_when_it_pays():
    def aim(extra, **orc):
        fight, *_ = begin(hero(weapons=[{**STILETTO, "extra": extra}]), foe(**orc))
        return one_turn(fight)[3]

    assert aim(0, weapons=[]) == "none"
    assert aim(9, weapons=[]) != "none"
    assert aim(0, weapons=[{"name": "Maul", "damage": "6d6"}]) == "head"


@pytest.mark.parametrize(("backlash", "action"), [(0, "cast"), (15, "attack")])
def test_they_weigh_a_spell_against_its_backlash(backlash, action):
    lists = [{"name": "flame", "entries": [{"up_to": 100, "damage": backlash}]}]
    fight, *_ = begin(hero(spells=[BOLT], weapons=[SWORD]), foe(), backlashes=lists)
    assert one_turn(fight)[0] == action


def test_they_keep_a_burst_off_their_friends():
    blast = {**BOLT, "shape": "burst"}
    cast = hero(at=[0, 0], spells=[blast], weapons=[]), foe(at=[3, 0]), hero(name="Bo", at=[4, 0])
    assert one_turn(begin(*cast, foe(name="Imp", at=[2, 4]), rows=OPEN)[0])[:3] == ["cast", "bolt", "Imp"]


HEALERS = pytest.mark.parametrize("means", [{"spells": ["Mend"]}, {"extra_actions": ["Bandage"]}])
FALLEN = hero(name="Bo", at=[6, 0], state={"hp": 0, "stage": 2})


@HEALERS
def test_they_leave_one_who_cannot_fight_again_while_the_fight_is_in_doubt(means):
    chosen = one_turn(begin(hero(at=[5, 0], **means), FALLEN, foe(at=[4, 0]), rows=OPEN)[0])
    assert (chosen[0], "Bo" in chosen) == ("attack", False)


@HEALERS
def test_they_go_and_save_the_dying_once_the_fight_is_as_good_as_won(means):
    beaten = foe(at=[0, 0], weapons=[], speed=0, hp=2, armor=99)
    cast = hero(at=[1, 0], hp=60, **means), FALLEN, beaten
    chosen = one_turn(begin(*cast, rows=OPEN)[0])
    assert chosen.index("move") < chosen.index("Bo")


def test_they_go_to_a_wounded_friend_when_that_beats_attacking():
    healer = hero(at=[0, 0], weapons=[], spells=["Mend"])
    cast = healer, hero(name="Bo", at=[7, 0], state={"hp": 5}), foe(at=[8, 0])
    assert one_turn(begin(*cast, rows=OPEN)[0])[:5] == ["move", "walk", "cast", "mend", "Bo"]


@pytest.mark.parametrize(("foes", "spell"), [(1, "firebolt"), (8, "ward")])
def test_they_ward_only_when_it_beats_a_firebolt(foes, spell):
    fight, *_ = begin(hero(weapons=[], spells=["Ward", "Firebolt"]), foe(count=foes))
    assert one_turn(fight)[:2] == ["cast", spell]


def test_they_drink_a_potion_as_soon_as_it_is_not_wasted():
    def first(hp):
        return one_turn(begin(hero(extra_actions=["Potion"], state={"hp": hp}), foe())[0])[0]

    assert (first(18), first(13)) == ("attack", "extra")


def test_they_walk_past_a_guard_to_a_captain_whose_fall_wins():
    def target(**top):
        cast = hero(at=[0, 0]), foe(at=[1, 0], hp=34), foe(name="Captain", at=[3, 2])
        return "Captain" if "Captain" in one_turn(begin(*cast, rows=OPEN, **top)[0]) else "Orc"

    assert (target(), target(objectives=[{"team": "heroes", "fell": "Captain"}])) == ("Orc", "Captain")


@pytest.mark.parametrize(("rows", "first"), [(None, "Captain"), (OPEN, "Orc")])
def test_they_beat_the_guard_first_where_its_captain_can_run(rows, first):
    """The guard is half of the danger, and takes nine tenths as long to fell."""
    places = [{"at": [column, 2]} if rows else {} for column in (3, 2, 4)]
    cast = hero(**places[0]), foe(hp=27, **places[1]), foe(name="Captain", **places[2])
    assert first in one_turn(begin(*cast, rows=rows, objectives=[{"team": "heroes", "fell": "Captain"}])[0])


def test_they_go_for_the_frail_and_deadly_first():
    mage = foe(name="Mage", hp=12, weapons=[], spells=["Firebolt"])
    rat = foe(name="Rat", hp=9, weapons=[{"name": "Teeth", "damage": 1}])
    assert one_turn(begin(hero(), rat, mage)[0])[:2] == ["attack", "Mage"]


@pytest.mark.parametrize(("holder", "comes_nearer"), [("heroes", False), ("orcs", True)])
def test_those_who_need_only_hold_out_do_not_go_looking_for_a_fight(holder, comes_nearer):
    goal = [{"team": holder, "hold_out": 3}]
    fight, ann, orc = begin(hero(at=[4, 2]), foe(at=[12, 2]), rows=OPEN, objectives=goal)
    one_turn(fight)
    assert (fight.distance(ann, orc) < 8) == comes_nearer


@pytest.mark.parametrize(("wolves", "waits"), [(1, False), (4, True)])
def test_nobody_goes_alone_into_a_pack(wolves, waits):
    cast = hero(at=[6, 2]), hero(name="Bo", at=[0, 2], speed=2), foe(at=[12, 2], count=wolves)
    fight, ann, *_ = begin(*cast, rows=OPEN)
    one_turn(fight)
    assert (spot(fight, ann) == (6, 2)) == waits


def test_a_ritual_is_held_standing_still():
    fight, ann, _ = begin(hero(at=[3, 2], spells=["Skyfall"], weapons=[]), foe(at=[6, 2], hp=90), rows=OPEN)
    ann.casting, ann.fed = "skyfall", 1
    assert one_turn(fight) == ["cast", "skyfall", "end"]
    assert (ann.fed, spot(fight, ann)) == (2, (3, 2))


def test_they_do_not_rush_when_it_gains_nothing():
    cast = hero(at=[0, 0]), hero(name="Bo", at=[3, 0]), foe(at=[4, 0])
    fight, ann, *_ = begin(*cast, rows=["....."])
    assert "rush" not in one_turn(fight)
    assert spot(fight, ann) == (2, 0)


def test_they_rush_when_the_walk_stops_short_of_water_that_a_rush_crosses():
    fight, ann, _ = begin(hero(at=[0, 0]), foe(at=[8, 0]), rows=["....~~..."])
    ann.spent, ann.at, ann.just_moved = 3, 3, True
    assert one_turn(fight)[0] == "rush"
    assert spot(fight, ann) == (7, 0)


def test_they_rush_on_the_spot_for_the_jump_that_it_allows():
    fight, ann, _ = begin(hero(at=[0, 0]), foe(at=[6, 0]), rows=["...__.."])
    ann.spent, ann.at, ann.just_moved = 2, 2, True
    assert one_turn(fight)[0] == "rush"
    assert spot(fight, ann) == (5, 0)


def test_a_caster_does_not_charge_in_with_a_feeble_staff():
    mage = hero(at=[0, 0], spells=["Kindle"], weapons=[{"name": "Staff", "damage": "1d6"}])
    fight, ann, orc = begin(mage, foe(at=[9, 0]), rows=OPEN)
    assert "kindle" in one_turn(fight)
    assert fight.distance(ann, orc) == 6


def test_a_healer_is_as_dangerous_as_the_damage_that_it_undoes():
    priest = foe(name="Priest", hp=12, weapons=[], spells=["Mend"])
    assert one_turn(begin(hero(), foe(hp=20), priest)[0])[:2] == ["attack", "Priest"]


def test_a_shooter_with_no_shot_lets_brawlers_come():
    archer = hero(at=[0, 2], weapons=[SHORTBOW])
    assert one_turn(begin(archer, foe(at=[13, 2]), rows=OPEN)[0]) == ["end"]
    assert one_turn(begin(archer, foe(at=[13, 2], **POST), rows=OPEN)[0])[0] == "rush"


@pytest.mark.parametrize("rows", [OPEN, [*OPEN[:2], "......#.......", *OPEN[:2]]], ids=["open", "pillar"])
def test_a_long_spell_is_begun_from_where_the_caster_stands(rows):
    blast = {**BOLT, "damage": "8d6", "rounds": 2, "range": 6}
    fight, ann, _ = begin(hero(at=[0, 2], spells=[blast]), foe(at=[13, 2]), rows=rows)
    assert one_turn(fight)[0] == "cast"
    assert spot(fight, ann) == (0, 2)


@pytest.mark.parametrize(("rounds", "casts"), [(2, False), (3, True)])
def test_a_long_spell_is_not_begun_if_time_will_be_up_before_its_last_round(rounds, casts):
    cast = hero(spells=[{**BOLT, "damage": "20d6", "rounds": 3}]), foe(hp=200)
    fight, *_ = begin(*cast, objectives=[{"team": "orcs", "hold_out": rounds}])
    assert ("cast" in one_turn(fight)) is casts


def test_a_long_spell_is_not_dropped_because_its_target_is_behind_a_wall_for_now():
    blast = {**BOLT, "damage": "20d6", "rounds": 3, "range": 12, "conditions": ["stand_still"]}
    rows = ["." * 14, *["......#......."] * 3, "." * 14]
    fight, ann, _ = begin(hero(at=[4, 2], spells=[blast]), foe(at=[8, 2], hp=200), rows=rows)
    fight.round, ann.casting, ann.fed = 2, ann.spells[0].id, 1
    assert one_turn(fight)[0] == "cast"
    assert (ann.fed, spot(fight, ann)) == (2, (4, 2))


def test_a_long_spell_is_begun_for_brawlers_on_their_way_though_an_archer_is_the_worse_enemy():
    blast = {**BOLT, "damage": "8d6", "rounds": 2, "range": 4}
    archer = foe(name="Archer", at=[13, 0], hp=4, weapons=[SHORTBOW])
    fight, *_ = begin(hero(at=[0, 2], spells=[blast]), foe(at=[13, 2], hp=30), archer, rows=OPEN)
    assert one_turn(fight)[0] == "cast"


@pytest.mark.parametrize(("orcs", "shoots"), [(1, True), (4, False)])
def test_a_guarded_mark_does_not_walk_up_to_a_pack_for_one_shot(orcs, shoots):
    ann, guard = hero(at=[1, 2], hp=10, weapons=[SHORTBOW]), hero(name="Bob", hp=40, at=[1, 1])
    pack = foe(at=[11, 2], count=orcs, weapons=[{"name": "Knife", "damage": "1d4"}])
    fight, *_ = begin(ann, guard, pack, rows=OPEN, objectives=[{"team": "orcs", "fell": "Ann"}])
    assert ("attack" in one_turn(fight)) is shoots


FELL_ANN = [{"team": "orcs", "fell": "Ann"}]


@pytest.mark.parametrize(("guards", "action"), [(1, "rush"), (0, "attack")])
def test_a_mark_outruns_a_slow_brute_while_a_guard_can_fight_it(guards, action):
    """The orc Rushes 8, and Ann 10."""
    cast = hero(at=[11, 2]), foe(at=[12, 2], hp=300, speed=4), *[hero(name="Bob", at=[13, 2])] * guards
    assert one_turn(begin(*cast, rows=OPEN, objectives=FELL_ANN)[0])[0] == action


def test_a_mark_does_not_give_up_its_blow_to_run_from_one_who_is_as_fast():
    cast = hero(at=[4, 2], speed=4), foe(at=[2, 2], hp=300, speed=4), hero(name="Bob", at=[0, 0], hp=60)
    assert "attack" in one_turn(begin(*cast, rows=["." * 30] * 5, objectives=FELL_ANN)[0])


@pytest.mark.parametrize(("armor", "charges"), [(0, False), (6, True)])
def test_a_mark_who_would_outlast_its_guard_leads_the_charge(armor, charges):
    """Armor of 6 stops most of a blow of 1d8+2."""
    cast = hero(at=[0, 2], armor=armor), hero(name="Bob", at=[0, 1]), foe(at=[10, 2], hp=300, speed=0)
    assert ("attack" in one_turn(begin(*cast, rows=OPEN, objectives=FELL_ANN)[0])) is charges


@pytest.mark.parametrize(("hp", "charges"), [(15, True), (200, False)])
def test_those_who_hold_out_go_for_an_archer_who_is_shooting_if_it_would_fall_in_time(hp, charges):
    cast = hero(at=[0, 2]), hero(name="Bob", at=[6, 0]), foe(at=[10, 2], hp=hp, weapons=[SHORTBOW])
    fight, *_ = begin(*cast, rows=OPEN, objectives=[{"team": "heroes", "hold_out": 6}])
    assert ("attack" in one_turn(fight)) is charges


@pytest.mark.parametrize(("others", "charges"), [({"name": "Bob"}, False), (None, True)])
def test_a_mark_leaves_the_charge_to_a_guard_but_not_to_other_marks(others, charges):
    cast = (hero(at=[0, 2]), hero(at=[0, 1], **others)) if others else (hero(at=[0, 2], count=4),)
    fight, *_ = begin(*cast, foe(at=[10, 2], **POST), rows=OPEN, objectives=FELL_ANN)
    assert ("attack" in one_turn(fight)) is charges


@pytest.mark.parametrize(("damage", "action"), [("1d4", "cast"), ("3d8", "attack")])
def test_a_lone_mark_does_not_heal_less_than_it_takes(damage, action):
    ann = hero(hp=200, spells=["Mend"], weapons=[{"name": "Staff", "damage": "1d6"}], state={"hp": 40})
    orc = foe(hp=60, weapons=[{"name": "Club", "damage": damage}])
    assert one_turn(begin(ann, orc, objectives=FELL_ANN)[0])[0] == action


@pytest.mark.parametrize(("hp", "action"), [(3, "attack"), (300, "rush")])
def test_one_who_need_only_hold_out_runs_from_an_enemy_that_it_cannot_fell(hp, action):
    """The orc walks 4 and Rushes 8. Only Ann's own Rush of 10 takes her out of that."""
    cast = hero(at=[11, 2]), foe(at=[12, 2], hp=hp, speed=4)
    fight, *_ = begin(*cast, rows=OPEN, objectives=[{"team": "heroes", "hold_out": 6}])
    assert one_turn(fight)[0] == action


def test_a_guard_does_not_leave_its_archer_for_a_rush_that_cannot_reach():
    cast = hero(at=[2, 1]), hero(name="Bob", at=[0, 1], weapons=[SHORTBOW]), foe(at=[12, 1], fly=6)
    assert one_turn(begin(*cast, rows=["......__......"] * 3)[0]) == ["end"]


def test_a_flyer_crawls_under_a_roof_to_the_enemy_that_it_is_after():
    flyer = hero(at=[3, 1], fly=6, speed=2, tactics="weakest")
    cast = flyer, foe(at=[4, 1]), foe(name="Imp", hp=5, at=[0, 1])
    assert "Imp" in one_turn(begin(*cast, rows=["===..."] * 3)[0])


def test_an_armored_guard_goes_for_the_enemy_who_would_hurt_its_frail_friend():
    """Against armor 4 the knives do nothing and the club 2 a hit. Against none they do 12, and it 6."""
    knives = foe(name="Imp", hp=20, weapons=[{"name": f"Knife {n}", "damage": "4"} for n in range(3)])
    cast = hero(armor=4), foe(hp=20, weapons=[{"name": "Club", "damage": "6"}]), knives
    assert "Orc" in one_turn(begin(*cast)[0])
    assert "Imp" in one_turn(begin(*cast, hero(name="Bob", hp=8))[0])


def test_they_walk_to_the_harder_hitter_of_two_with_equal_hit_points():
    imp = foe(name="Imp", at=[4, 2], weapons=[{**SWORD, "damage": "3d8"}])
    assert "Imp" in one_turn(begin(hero(at=[1, 2]), foe(at=[0, 2]), imp, rows=OPEN)[0])


def test_a_precise_weapon_is_no_reason_to_begin_with_the_giant():
    """The imp deals over a quarter as much, and falls in about a fifth of the time."""
    giant = foe(hp=80, weapons=[{"name": "Club", "damage": "14"}])
    goblin = foe(name="Imp", hp=14, weapons=[{"name": "Knife", "damage": "4"}])
    assert "Imp" in one_turn(begin(hero(weapons=[STILETTO]), giant, goblin)[0])


@pytest.mark.parametrize(("rounds", "first"), [(0, "Orc"), (30, "Priest")])
def test_a_healer_comes_before_a_swordsman_only_against_a_deadline(rounds, first):
    """Mend restores about 5 a round, and the orc's sword deals about 4."""
    cast = hero(), foe(hp=20), foe(name="Priest", hp=20, weapons=[], spells=["Mend"])
    goals = [{"team": "orcs", "hold_out": rounds}] if rounds else []
    assert one_turn(begin(*cast, objectives=goals)[0])[:2] == ["attack", first]


def test_a_caster_risks_a_backlash_rather_than_swing_a_feeble_staff():
    """The bolt deals about 4 and costs about 3. The staff deals about 2."""
    lists = [{"name": "flame", "entries": [{"up_to": 100, "damage": 8}]}]
    mage = hero(spells=[BOLT], weapons=[{"name": "Staff", "damage": "1d6"}])
    assert one_turn(begin(mage, foe(), backlashes=lists)[0])[0] == "cast"


@pytest.mark.parametrize(("orc", "waits"), [(SWORD, True), (SHORTBOW, False)])
def test_under_fire_a_guard_lets_brawlers_run_ahead_of_their_archer(orc, waits):
    ours = hero(at=[0, 2]), hero(name="Bob", at=[0, 1], weapons=[SHORTBOW])
    theirs = foe(at=[15, 2], weapons=[orc]), foe(name="Imp", at=[15, 1], weapons=[SHORTBOW])
    assert (one_turn(begin(*ours, *theirs, rows=LONG)[0]) == ["end"]) is waits


def test_a_shooter_does_not_wait_for_a_brawler_who_is_busy_elsewhere():
    cast = hero(at=[0, 2], weapons=[SHORTBOW]), hero(name="Bob", at=[12, 2]), foe(at=[13, 2])
    assert one_turn(begin(*cast, rows=OPEN)[0])[0] == "rush"


def test_an_archer_who_has_shot_does_not_walk_past_a_guard_toward_a_far_captain():
    cast = hero(at=[1, 2], weapons=[SHORTBOW]), foe(at=[4, 2]), foe(name="Captain", at=[13, 2], hp=5)
    fight, ann, orc, _ = begin(*cast, rows=OPEN, objectives=[{"team": "heroes", "fell": "Captain"}])
    one_turn(fight)
    assert spot(fight, ann)[0] <= 1
    assert fight.distance(ann, orc) > 3


def test_they_do_not_rush_at_an_enemy_to_whom_no_way_leads():
    fight, *_ = begin(hero(at=[1, 0]), foe(at=[10, 0]), rows=["..________."])
    assert "rush" not in one_turn(fight)


def test_a_giant_does_not_rush_at_a_door_that_it_cannot_pass():
    rows = ["..#........", "...........", "..#........"]
    fight, *_ = begin(hero(at=[0, 0], footprint=2, speed=2), foe(at=[10, 1]), rows=rows)
    one_turn(fight)
    fight.stage_attack(fight.fighters[0])
    assert "rush" not in one_turn(fight)


def test_an_expert_in_a_large_fight_does_not_drink_a_potion_for_a_scratch():
    ann = hero(hp=26, armor=2, extra_actions=["Potion"], state={"hp": 24})
    cast = ann, hero(name="Bo", count=2), foe(hp=22, count=3)
    fight = tiltyard.load({"system": "legends", "fighters": list(cast)}).with_skill("heroes=expert").start()
    fight.stage_attack(fight.fighters[0])
    table = ExpertTable(fight)
    while fight.turn == 0:
        table.take_step()
    assert fight.fighters[0].hp == 24


@pytest.mark.parametrize(("speed", "waits"), [(5, True), (6, False)])
def test_a_friend_who_stands_as_near_but_is_too_slow_is_no_company(speed, waits):
    """A Rush reaches the pack at a speed of 6, and not at 5."""
    ours = hero(at=[0, 2], speed=6), hero(name="Bo", at=[1, 2], speed=speed)
    pack = [foe(name=f"Orc {row}", at=[13, row]) for row in (1, 2, 3)]
    fight, *_ = begin(*ours, *pack, rows=OPEN)
    assert (one_turn(fight) == ["end"]) is waits


def test_a_guard_does_not_wait_under_heavier_fire_than_its_own():
    ours = hero(at=[0, 2]), hero(name="Bob", at=[0, 1], weapons=[SHORTBOW])
    theirs = foe(at=[12, 2]), foe(name="Imp", at=[13, 0], weapons=[SHORTBOW], count=3)
    assert one_turn(begin(*ours, *theirs, rows=OPEN)[0])[0] == "rush"


@pytest.mark.parametrize(("hp", "first"), [(6, "Priest"), (90, "Captain")])
def test_a_marks_healer_is_felled_first_if_that_is_quicker_than_outdoing_its_healing(hp, first):
    theirs = foe(name="Captain", hp=40, weapons=[]), foe(name="Priest", hp=hp, weapons=[], spells=["Mend"])
    fight, *_ = begin(hero(), hero(name="Bo"), *theirs, objectives=[{"team": "heroes", "fell": "Captain"}])
    assert one_turn(fight)[:2] == ["attack", first]


@pytest.mark.parametrize(
    ("objective", "action"),
    [
        ({}, "cast"),
        ({"team": "heroes", "fell": "Captain"}, "attack"),
        ({"team": "orcs", "hold_out": 1}, "attack"),
    ],
)
def test_a_healer_attacks_when_the_fight_will_end_before_the_wound_matters(objective, action):
    priest = hero(hp=40, spells=["Mend"], state={"hp": 30}, weapons=[{"name": "Mace", "damage": "1d6"}])
    others = hero(name="Bo"), foe(name="Captain", hp=6), foe(hp=90)
    assert one_turn(begin(priest, *others, objectives=[objective] if objective else [])[0])[0] == action


def test_a_caster_steps_out_of_its_own_burst():
    mage = hero(at=[6, 2], spells=["Firebolt", "Fireball"], weapons=[], ingenuity=3)
    fight, ann, *orcs = begin(mage, foe(at=[7, 2]), foe(name="Imp", at=[7, 1]), rows=OPEN)
    ann.casting, ann.fed = "fireball", 1
    chosen = one_turn(fight)
    assert (chosen[0], "fireball" in chosen) == ("move", True)
    assert min(fight.distance(ann, orc) for orc in orcs) > 1


def test_a_guard_does_not_stay_with_its_archer_while_a_friend_fights_alone():
    ours = hero(at=[0, 2]), hero(name="Bob", at=[0, 1], weapons=[SHORTBOW]), hero(name="Cy", at=[12, 2])
    assert one_turn(begin(*ours, foe(at=[13, 2]), rows=OPEN)[0])[0] == "rush"


@pytest.mark.parametrize(("column", "action"), [(13, "rush"), (29, "attack")])
def test_a_brawler_leaves_a_guard_for_a_frail_captain_who_is_two_moves_beyond_its_walk(column, action):
    cast = hero(at=[0, 0]), foe(at=[0, 1], hp=60), foe(name="Captain", at=[column, 0], hp=5)
    fight, *_ = begin(*cast, rows=["." * 30] * 3, objectives=[{"team": "heroes", "fell": "Captain"}])
    assert one_turn(fight)[0] == action


def test_one_who_is_cornered_does_not_rush_on_the_spot():
    fight, *_ = begin(
        hero(at=[0, 0]), foe(at=[9, 0]), rows=["." * 14], objectives=[{"team": "heroes", "hold_out": 3}]
    )
    assert one_turn(fight) == ["end"]


def test_nobody_wades_in_after_one_whom_only_water_adjoins():
    """From the water it could take no action, so it gets out of her range."""
    rows = ["." * 8 + "~~~.~~"] + ["." * 8 + "~" * 6] * 2
    fight, orc, ann = begin(foe(at=[6, 0]), hero(weapons=[SHORTBOW], at=[11, 0]), rows=rows)
    one_turn(fight)
    assert fight.has_footing(orc)
    assert fight.distance(orc, ann) > 5


@pytest.mark.parametrize(("is_stable", "first"), [(False, "Orc"), (True, "Chief")])
def test_the_dying_are_finished_only_if_they_will_not_drop_out(is_stable, first):
    fight, _ann, _orc, chief = begin(hero(), foe(), foe(name="Chief", player=True))
    chief.hp, chief.stage, chief.stable = 0, 1, is_stable
    assert first in one_turn(fight)


@pytest.mark.parametrize(("has", "first"), [([], "Orc"), (["Potion"], "Chief")])
def test_a_potion_counts_among_an_enemys_hit_points(has, first):
    """It heals 7, and the chief has 4 more."""
    assert first in one_turn(begin(hero(), foe(hp=20, extra_actions=has), foe(name="Chief", hp=24))[0])


def test_a_potion_does_not_count_for_one_who_is_too_frail_to_need_it():
    """No wound that leaves the orc standing is worth 7 points of healing."""
    assert "Orc" in one_turn(begin(hero(), foe(hp=4, extra_actions=["Potion"]), foe(name="Chief", hp=7))[0])


@pytest.mark.parametrize(("spells", "first"), [(["Mend"], "Orc"), (["Mend", "Ward"], "Priest")])
def test_a_priest_who_can_ward_is_felled_before_a_slightly_frailer_one(spells, first):
    cast = hero(), foe(hp=20, spells=["Mend"]), foe(name="Priest", hp=23, spells=spells)
    assert first in one_turn(begin(*cast)[0])


@pytest.mark.parametrize("seed", [2, 6])
def test_an_expert_does_not_rush_and_then_stay_put(seed):
    """In fog a robber has cause to hang back, once he has chosen to Rush."""
    fight = tiltyard.load("vault").with_skill("robbers=expert").start()
    table = ExpertTable(fight)
    table.reseed(seed, 0)
    rushes = 0
    while fight.round < 2:
        actor = fight.actor()
        start = actor and actor.at
        table.take_step()
        if ("action", "rush") in [(it.key, it.value) for it in table.answers]:
            rushes += 1
            assert actor.at != start
    assert rushes > 0


def test_a_way_that_the_dying_choke_is_no_way():
    """The only hex beside the archer holds a body, so the orc gets out of her line of fire."""
    rows = ["......###", "......###", "........#", "......###", "......###"]
    cast = foe(at=[4, 2]), hero(weapons=[SHORTBOW], speed=0, at=[7, 2]), hero(name="Bo", at=[6, 2])
    fight, orc, ann, bo = begin(*cast, rows=rows)
    bo.hp, bo.stage = 0, 3
    one_turn(fight)
    assert not fight.in_range(ann, orc, 5)


def test_a_taunt_is_spent_on_a_priest_who_heals_more_than_it_harms():
    priest = foe(weapons=[{"name": "Mace", "damage": "1d4"}], spells=["Mend"])
    assert one_turn(begin(hero(extra_actions=["Taunt"]), priest)[0])[0] == "extra"


def test_a_giant_rushes_for_cover_that_a_walk_does_not_reach():
    vault = tiltyard.load("vault").setup()["map"]
    giant, archer = hero(at=[9, 2], footprint=2, speed=4), foe(at=[13, 0], weapons=["Bow"])
    fight, ann, orc = begin(giant, archer, map=vault | {"fog": False})
    assert fight.in_range(orc, ann, orc.longest_range)
    assert "rush" in one_turn(fight)
    assert not fight.in_range(orc, ann, orc.longest_range)


@pytest.mark.parametrize(("apart", "jumps"), [(11, False), (12, True), (14, True), (15, False)])
def test_a_rush_ends_in_a_jump_only_if_that_lands_a_blow(apart, jumps):
    """A speed of 5 Rushes 10 hexes and jumps 3, and a sword reaches 1."""
    chosen = one_turn(begin(hero(at=[0, 1]), foe(at=[apart, 1], **POST), rows=LONG)[0])
    assert ("jump" in chosen, "attack" in chosen) == (jumps, apart <= 14)


def test_one_who_runs_out_the_clock_jumps_at_the_end_of_its_rush_and_so_does_its_hunter():
    goal = [{"team": "heroes", "hold_out": 3}]
    fight, ann, orc = begin(hero(at=[3, 1]), foe(at=[1, 1], hp=300), rows=LONG, objectives=goal)
    assert "jump" in one_turn(fight)
    assert fight.distance(ann, orc) == 2 + 10 + 3
    fight.step(Watched(fight))
    assert "jump" in one_turn(fight)
    assert fight.distance(ann, orc) == 2


@pytest.mark.parametrize(("apart", "braces"), [(14, True), (15, False)])
def test_it_braces_for_an_enemy_who_can_get_there_only_by_a_rush_and_a_jump(apart, braces):
    fight, *_ = begin(hero(at=[0, 1], speed=0, extra_actions=["Brace"]), foe(at=[apart, 1]), rows=LONG)
    assert ("extra" in one_turn(fight)) is braces


@pytest.mark.parametrize(
    ("apart", "speed", "action"),
    [
        (13, 5, "rush"),  # they can Rush at it where it stands
        (13, 2, "end"),  # they cannot, and three blows are worse than one
        (15, 5, "end"),  # it cannot strike yet
    ],
)
def test_an_archers_guard_strikes_first_if_waiting_would_spare_it_nothing(apart, speed, action):
    ours = hero(at=[0, 1]), hero(name="Bob", at=[0, 0], weapons=[SHORTBOW])
    orcs = [foe(name=f"Orc {row}", at=[apart, row], speed=speed) for row in range(3)]
    assert one_turn(begin(*ours, *orcs, rows=LONG)[0])[0] == action


@pytest.mark.parametrize(("speed", "spell"), [(1, "skyfall"), (3, "bolt")])
def test_a_spell_that_a_wound_would_break_is_not_begun_if_brawlers_can_get_there_before_its_end(speed, spell):
    """It takes three rounds. A speed of 3 covers 14 hexes in two Rushes, and 1 only 5."""
    ann = hero(at=[0, 1], spells=["Skyfall", {**BOLT, "range": 12}])
    assert spell in one_turn(begin(ann, foe(at=[12, 1], hp=60, speed=speed), rows=LONG)[0])


def test_an_enemy_who_would_have_to_rush_is_not_expected_to_aim():
    """L14. A plain stab hits for 1d8+2 on an 11, and a 20 adds 8."""
    fight, ann, _ = begin(hero(at=[0, 1]), foe(at=[9, 1], weapons=[STILETTO | {"extra": 12}]), rows=LONG)
    assert fight.tactics.peril_at(ann, ann.at) == pytest.approx(0.5 * 6.5 + 0.05 * 8)


@pytest.mark.parametrize(
    ("others", "goals", "makes_room"),
    [
        ([], [], True),
        ([foe(name="Imp", at=[39, 0], **POST)], [], False),
        ([foe(name="Imp", at=[39, 0], **POST)], [{"team": "orcs", "hold_out": 5}], True),
    ],
)
def test_a_brawler_strikes_and_makes_room_at_the_last_enemy_or_against_the_clock(others, goals, makes_room):
    """The passage is one hex wide, so Bo can get at the orc only from where Ann stands."""
    cast = hero(at=[1, 0]), hero(name="Bo", at=[2, 0]), foe(at=[0, 0], hp=200), *others
    fight, ann, _, orc, *_ = begin(*cast, rows=["." * 40], objectives=goals)
    assert one_turn(fight)[0] == "attack"
    assert (fight.distance(ann, orc) > 1) is makes_room


@pytest.mark.parametrize(
    ("friend", "rows"),
    [
        ({"at": [4, 0], "footprint": 2}, [".......", "###....", "###...."]),
        ({"at": [0, 2]}, [".......", "#######", "......."]),
    ],
)
def test_a_brawler_makes_no_room_for_one_who_is_too_large_or_behind_a_wall(friend, rows):
    fight, *_ = begin(hero(at=[1, 0]), hero(name="Bo", **friend), foe(at=[0, 0], hp=200), rows=rows)
    assert "move" not in one_turn(fight)


def test_a_brawler_stays_if_its_friend_has_room():
    fight, *_ = begin(hero(at=[4, 2]), hero(name="Bo", at=[6, 2]), foe(at=[3, 2], hp=200), rows=OPEN)
    assert "move" not in one_turn(fight)


def test_a_burn_is_worth_no_more_than_its_damage_to_one_who_holds_out():
    """Played out both ways, the staff holds out in 51% of fights, and Kindle in 32%."""
    staff = {"name": "Staff", "to_hit": 4, "damage": "1d6"}
    mage = hero(hp=17, ingenuity=3, spells=["Kindle"], weapons=[staff])
    fight, *_ = begin(mage, foe(hp=20), objectives=[{"team": "heroes", "hold_out": 6}])
    assert one_turn(fight)[0] == "attack"


def test_an_expert_does_not_rush_on_the_spot_to_keep_itself_from_aiming():
    fight = tiltyard.load("duel").with_skill("expert").start()
    isolde, gorm = fight.fighters
    fight.stage_attack(isolde)
    isolde.hp, gorm.hp = 6, 4
    table = ExpertTable(fight)
    table.take_step()
    assert table.answers[0].value == "attack"


@pytest.mark.parametrize(("weapon", "is_needless"), [(SWORD, True), (SHORTBOW, False)])
def test_a_rush_is_a_flourish_where_a_walk_would_come_to_the_same(weapon, is_needless):
    """A walk reaches the orc. A shot may follow a walk, and not a Rush."""
    fight, ann, _orc = begin(hero(at=[0, 2], speed=5, weapons=[weapon]), foe(at=[6, 2]), rows=OPEN)
    fight.stage_attack(ann)
    decision = Decision(fight.snapshot(), [])
    with View(fight, ann) as view:
        rush, walk = (view.after(decision, "action", id) for id in ("rush", "move"))
        assert is_a_flourish(Imagining(fight), rush, walk, view, view.seed()) == is_needless


@pytest.mark.parametrize("may_act", [True, False])
@pytest.mark.parametrize(("hp", "is_a_waste"), [(26, True), (20, False)])
def test_a_potion_is_a_waste_to_the_unhurt_even_as_the_last_thing_in_a_turn(hp, is_a_waste, may_act):
    cast = [hero(hp=26, extra_actions=["Potion"], state={"hp": hp}), foe()]
    fight = tiltyard.load({"system": "legends", "fighters": cast}).start()
    ann = fight.fighters[0]
    fight.stage_attack(ann)
    ann.may_act = may_act
    decision = Decision(fight.snapshot(), [])
    with View(fight, ann) as view:
        drinking, ending = (view.after(decision, "action", id) for id in ("extra", "end"))
        assert only_wastes(Imagining(fight), drinking, ending, view, 1) == is_a_waste


@pytest.mark.parametrize(("hp", "action"), [(6, "rush"), (300, "end")])
def test_a_guard_does_not_wait_while_a_frail_captain_is_only_a_rush_away(hp, action):
    ours = hero(at=[0, 2], spells=["Mend"]), hero(name="Bob", at=[0, 1], weapons=[SHORTBOW])
    fight, *_ = begin(
        *ours, foe(at=[13, 2], hp=hp), rows=OPEN, objectives=[{"team": "heroes", "fell": "Orc"}]
    )
    assert one_turn(fight)[0] == action


@pytest.mark.parametrize(("spells", "action"), [(["Entangle"], "cast"), ([], "rush")])
def test_one_who_holds_out_roots_a_pursuer_whom_it_cannot_outrun(spells, action):
    ann = hero(at=[13, 2], hp=13, ingenuity=3, spells=spells, weapons=[{"name": "Staff", "damage": "1d4"}])
    orc = foe(at=[11, 2], hp=200, weapons=[SWORD, STILETTO])
    fight, *_ = begin(ann, orc, rows=OPEN, objectives=[{"team": "heroes", "hold_out": 6}])
    assert one_turn(fight)[0] == action


@pytest.mark.parametrize(("conditions", "casts"), [([], True), (["stand_still"], False)])
def test_a_long_spell_is_begun_out_of_range_if_the_caster_may_walk_meanwhile(conditions, casts):
    blast = {**BOLT, "damage": "8d6", "rounds": 2, "range": 4, "conditions": conditions}
    fight, *_ = begin(hero(at=[0, 2], spells=[blast]), foe(at=[12, 2], weapons=[SHORTBOW]), rows=OPEN)
    assert ("cast" in one_turn(fight)) is casts
