"""The tactics that a game gets for nothing, where a choice tells only in later rounds."""

import pytest
from bouts import Bouts, Fighter, Sheet, answers, bouts
from skirmish import one

import tiltyard
from tiltyard import kit, lab
from tiltyard.engine.tactics import forecast
from tiltyard.engine.tactics.expert import ExpertTable
from tiltyard.engine.tactics.sparring import repertoire


def test_a_blow_that_leaves_one_open_is_for_those_whom_nobody_attacks():
    """It adds 2, and 4 to each blow taken."""
    ann, orcs = one("Ann", "a", 60, knows=["wild"]), one("Orc", "b", 30, count=2)
    assert answers(bouts(ann, one("Orc", "b", 60)), "style") == ["plain"]
    hunt = [{"team": "b", "fell": "Bob"}]
    assert answers(bouts(ann, one("Bob", "a", 60), orcs, objectives=hunt), "style") == ["wild"]


@pytest.mark.parametrize(("hp", "styles"), [(60, ["venom", "plain"]), (4, ["plain"])])
def test_poison_is_given_once_and_only_to_one_who_will_live_to_feel_it(hp, styles):
    """It costs 3 now, and deals 3 in every round."""
    assert answers(bouts(one("Ann", "a", 60, knows=["venom"]), one("Orc", "b", hp)), "style", 2) == styles


@pytest.mark.parametrize(("hp", "orc", "blow", "style"), [(60, 20, 9, "rash"), (10, 30, 1, "plain")])
def test_a_blow_that_wounds_the_attacker_is_for_one_who_can_spare_it(hp, orc, blow, style):
    """It adds 3, and costs 2. The first orc costs her 24 so, or else 36. The second, 14 or else 7."""
    cast = one("Ann", "a", hp, knows=["rash"]), one("Orc", "b", orc, damage=blow)
    assert answers(bouts(*cast), "style") == [style]


def test_a_gun_is_run_hot_only_as_far_as_is_safe():
    """Each hot shot adds 2, and each past the first costs 3 in every round."""
    cast = one("Ann", "a", 60, knows=["hot"]), one("Orc", "b", 60)
    assert answers(bouts(*cast), "style", 5).count("hot") == 1


def test_a_chance_to_act_at_any_time_is_taken_if_it_pays():
    assert answers(bouts(one("Ann", "a", parries=1), one("Orc", "b")), "parry") == ["parry"]


@pytest.mark.parametrize(
    ("objectives", "action"), [([], "attack"), ([{"team": "a", "hold_out": 6}], "dodge")]
)
def test_only_one_who_has_to_last_dodges_in_place_of_every_attack(objectives, action):
    """The orc would fell her in five rounds, and she needs ten for it."""
    cast = one("Ann", "a", knows=["dodge"]), one("Orc", "b", 40)
    assert set(answers(bouts(*cast, objectives=objectives), "action", 4)) == {action}


def test_a_strong_enemy_is_held_by_the_weakest_of_a_team():
    """It costs her 1, and spares two blows of 12."""
    cast = one("Ann", "a", 40, damage=1, knows=["hold"]), one("Bob", "a", 40, damage=12)
    assert answers(bouts(*cast, one("Orc", "b", 90, damage=12)), "action") == ["hold"]


def test_an_opening_is_used_and_not_made_again():
    """A feint costs her 1, and adds 3 to her next blow."""
    cast = one("Ann", "a", 60, damage=1, knows=["feint"]), one("Orc", "b", 30, damage=1)
    assert answers(bouts(*cast), "action", 4) == ["feint", "attack"] * 2


def test_a_rage_is_not_renewed_while_it_lasts():
    cast = one("Ann", "a", 99, knows=["rage"]), one("Orc", "b", 99)
    assert answers(bouts(*cast), "action", 6) == ["rage", *["attack"] * 4, "rage"]


def test_an_empty_gun_is_reloaded_before_anything_that_seems_free():
    cast = one("Ann", "a", 99, damage=9, actions=2, bullets=1, knows=["dodge"]), one("Orc", "b", 99, damage=1)
    fired = answers(bouts(*cast), "action", 4).count("attack")
    assert fired == 4


def test_harm_to_attackers_counts_for_each_and_a_rule_may_go_by_the_round():
    """A brace costs her 4, and deals 10 to each of three."""
    cast = one("Ann", "a", 99, knows=["brace"]), one("Orc", "b", 60, damage=2, count=3)
    assert answers(bouts(*cast), "action", 5) == ["brace", "attack", "brace", "attack", "brace"]


@pytest.mark.parametrize(("pins", "action"), [({}, "cast"), ({"spell": "spark"}, "attack")])
def test_an_action_is_judged_by_the_answer_that_is_pinned_for_it(pins, action):
    assert answers(bouts(one("Ann", "a", knows=["cast"], choose=pins), one("Orc", "b")), "action") == [action]


def test_danger_counts_every_attack_of_a_round_and_the_time_to_reload():
    cast = [one("Ann", "a", 99), one("Twice", "b", actions=2), one("Musket", "b", bullets=1)]
    fight = bouts(*cast).start()
    ann, *enemies = fight.fighters
    assert [fight.tactics.danger(it, ann) for it in enemies] == pytest.approx([8, 2])


def test_danger_minds_a_defense_that_runs_out():
    """She parries one blow of 4, so it takes 103 to deal 99."""
    fight = bouts(one("Ann", "a", 99, parries=1), one("Orc", "b")).start()
    ann, orc = fight.fighters
    assert fight.tactics.danger(orc, ann) == pytest.approx(4 * 99 / 103)
    ann.parries = 0
    assert fight.tactics.danger(orc, ann) == pytest.approx(4)


@pytest.mark.parametrize(("parries", "first"), [(4, "Fencer"), (9, "Brute")])
def test_a_defense_that_runs_out_counts_as_so_many_more_blows(parries, first):
    """They hit alike. The brute takes 10 blows to fell, and the fencer 2 and one for each parry."""
    fight = bouts(one("Ann", "a", 99), one("Brute", "b", 40), one("Fencer", "b", 8, parries=parries)).start()
    ann, *enemies = fight.fighters
    assert fight.tactics.target(ExpertTable(fight), ann, enemies).name == first


class Spiders(kit.HitPointSystem):
    game = kit.Game(id="spiders", title="Spiders", sheet=Sheet, fighter=kit.HitPointFighter)

    def start_turn(self, table, fighter):
        self.hurt(table, None, fighter, 5 * fighter.has("poisoned"))

    def attack(self, table, attacker, target):
        self.hurt(table, attacker, target, attacker.sheet.damage - 2 * attacker.has("webbed"))
        if "web" in attacker.sheet.knows:
            self.add_effect(target, "webbed", 1)
        if "venom" in attacker.sheet.knows:
            self.add_effect(target, "poisoned", 2)


def test_danger_counts_the_poison_that_a_plain_attack_leaves():
    cast = [one("Ann", "a", 99), one("Wolf", "b"), one("Spider", "b", damage=1, knows=["venom"])]
    fight = tiltyard.load({"fighters": cast}, system=Spiders).start()
    ann, *enemies = fight.fighters
    assert [fight.tactics.danger(it, ann) for it in enemies] == pytest.approx([4, 1 + 5])


def test_danger_counts_the_blows_that_a_plain_attack_spoils():
    """A web costs her half a round of blows, in which time the spider does half of its own."""
    cast = [one("Ann", "a", 99), one("Spider", "b", damage=6, knows=["web"])]
    fight = tiltyard.load({"fighters": cast}, system=Spiders).start()
    ann, spider = fight.fighters
    assert fight.tactics.danger(spider, ann) == pytest.approx(6 + 6 / 2)


@pytest.mark.parametrize(("damage", "action"), [(8, "cast"), (10, "attack")])
def test_a_spell_that_does_a_little_more_than_a_blow_is_cast(damage, action):
    """Her bolt deals 9."""
    cast = one("Ann", "a", 99, damage=damage, knows=["cast"]), one("Orc", "b", 99)
    assert answers(bouts(*cast), "action") == [action]


def test_a_fight_goes_the_same_way_whatever_was_learned_before():
    ann = one("Ann", "a", 50, knows=["wild", "venom", "rage", "brace"], parries=2, bullets=2)
    others = (
        one("Bob", "a", 30, knows=["hold", "hot"]),
        one("Orc", "b", 40, knows=["feint"], parries=1, count=3),
    )

    def played(*before):
        for memory in (forecast._MEMORIES, repertoire._HAS_ACTIONS, repertoire._HABITS, repertoire._RECORDS):
            memory.clear()
        for encounter in before:
            answers(encounter, "action", 9)
        return [answers(bouts(ann, *others), key, 9) for key in ("action", "style")]

    worn = ann | {"state": {"parries": 0, "hp": 9}, "choose": {"style": "wild"}}
    assert played(bouts(worn, *others[::-1])) == played()


def test_the_odds_of_one_attack_leave_out_later_rounds_and_a_window_that_is_not_pinned():
    poisoner = bouts(one("Ann", "a", 60, knows=["venom"]), one("Orc", "b", 60))
    assert lab.attack_odds(poisoner, "Ann", "Orc").mean("damage") == 4
    for pins, damage in (({}, 4), ({"parry": "parry"}, 0)):
        encounter = bouts(one("Ann", "a", parries=1, choose=pins), one("Orc", "b"))
        assert lab.attack_odds(encounter, "Orc", "Ann").mean("damage") == damage


def first_action(encounter, effects_of_the_second):
    fight = encounter.start()
    table = ExpertTable(fight)
    while fight.turn != 0:
        table.take_step()
    for name in effects_of_the_second:
        fight.add_effect(fight.fighters[1], name)
    table.take_step()
    return table.answers[0].value


@pytest.mark.parametrize(("effects", "action"), [([], "dodge"), (["dodge"], "attack")])
def test_a_dodge_buys_no_time_for_a_friend_who_is_dodging_too(effects, action):
    """She gives up 2 of the team's 10, and takes a quarter of the harm."""
    cast = (
        one("Ann", "a", 12, damage=2, knows=["dodge"]),
        one("Bob", "a", 60, damage=8),
        one("Orc", "b", 60, damage=8),
    )
    assert first_action(bouts(*cast), effects) == action


class Brawls(Bouts):
    game = kit.Game(id="brawls", title="Brawls", sheet=Sheet, fighter=Fighter, board="hexes")


@pytest.mark.parametrize(("column", "action"), [(2, "attack"), (5, "dodge")])
def test_but_it_does_for_one_who_dodges_only_because_it_has_yet_to_get_there(column, action):
    cast = [
        one("Ann", "a", 12, damage=2, knows=["dodge"], at=[0, 0]),
        one("Bob", "a", 60, damage=8, at=[column, 0]),
        one("Orc", "b", 60, damage=8, at=[1, 0]),
    ]
    encounter = tiltyard.load({"fighters": cast, "map": {"width": 9, "height": 3}}, system=Brawls)
    assert first_action(encounter, ["dodge"]) == action


def test_one_who_is_alone_does_not_answer_a_dodge_with_a_dodge():
    """Bob would wear it down meanwhile."""
    cast = one("Orc", "b", 20, knows=["dodge"]), one("Ann", "a", 40, damage=8), one("Bob", "a", 90, damage=1)
    assert first_action(bouts(*cast), ["dodge"]) == "attack"


class Gunfights(Bouts):
    game = kit.Game(id="gunfights", title="Gunfights", sheet=Sheet, fighter=Fighter, board="hexes")

    def attack_range(self, fighter):
        return 6

    def move_points(self, fighter):
        return 3

    def act(self, table, fighter):
        fighter.actions -= 1
        can_fire = fighter.bullets > 0 and self.has_target(fighter, 6)
        offers = [kit.ATTACK] * can_fire + [kit.MOVE] + [kit.Option("reload")] * (fighter.bullets == 0)
        action = table.choose(fighter, kit.ACTION, [*offers, kit.END])
        if action is kit.ATTACK:
            self.attack_someone(table, fighter)
        elif action is kit.MOVE:
            self.walk(table, fighter)
        elif action.id == "reload":
            fighter.bullets = fighter.sheet.bullets


def test_one_who_is_in_range_does_not_put_off_its_reload_until_after_a_move():
    """It has no move to make, so it would stand there with an empty gun."""
    cast = [one("Ann", "a", 99, bullets=1, actions=2, at=[0, 0]), one("Orc", "b", 99, at=[5, 0])]
    data = {"fighters": cast, "map": {"width": 9, "height": 3}, "objectives": [{"team": "b", "hold_out": 5}]}
    assert answers(tiltyard.load(data, system=Gunfights), "action") == ["attack", "reload"]


@pytest.mark.parametrize(("hp", "style"), [(100, "wary"), (5, "plain")])
def test_no_guard_is_kept_against_a_blow_that_will_fell_it_anyway(hp, style):
    """It costs 2, and takes 3 off a blow of 20."""
    ann = one("Ann", "a", 100, damage=20, knows=["wary"], state={"hp": hp})
    assert answers(bouts(ann, one("Orc", "b", 100, damage=20)), "style") == [style]
