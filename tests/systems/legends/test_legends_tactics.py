import pytest
from scripted import Script
from systems.legends.cast import BOLT, OPEN, SHORTBOW, STILETTO, SWORD, begin, foe, hero, spot

from tiltyard.dice import Rng
from tiltyard.engine.tables.rolling import RollingTable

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


@pytest.mark.parametrize("means", [{"spells": ["Mend"]}, {"extra_actions": ["Bandage"]}])
def test_they_go_and_heal_the_dying(means):
    fallen = hero(name="Bo", at=[6, 0], state={"hp": 0, "stage": 2})
    chosen = one_turn(begin(hero(at=[0, 0], **means), fallen, foe(at=[0, 1]), rows=OPEN)[0])
    assert chosen[0] == "move"
    assert "Bo" in chosen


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
