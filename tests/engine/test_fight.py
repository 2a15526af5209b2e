"""Declared state, the space, what a team knows, how a fight went, and a decision."""

from dataclasses import replace
from fractions import Fraction

import pytest
from toy import Toy

import tiltyard
from tiltyard import kit
from tiltyard.engine.state import declared
from tiltyard.engine.tables.branching import BranchingTable
from tiltyard.engine.tables.decision import Decision
from tiltyard.engine.tables.retracing import Answered, Diverged
from tiltyard.engine.tables.rolling import RollingTable


def fight_of(system=Toy, ann=(), orc=(), **setting):
    cast = [
        {"name": "Ann", "team": "a", "hp": 10, **dict(ann)},
        {"name": "Orc", "team": "b", "hp": 10, **dict(orc)},
        {"name": "Imp", "team": "b", "hp": 30},
    ]
    return tiltyard.load({"fighters": cast, **setting}, system=system).start()


class Lucky(kit.HitPointFighter):
    STATE = ("scars",)

    luck: int = kit.carried(lambda self: self.max_hp // 2)
    actions: int = kit.each_turn(2)
    stance: str = kit.each_fight("low")

    def reset(self):
        super().reset()
        self.scars = 0


class LuckyToy(Toy):
    game = replace(Toy.game, fighter=Lucky)
    doom: int = kit.each_fight(3)


def test_a_field_is_declared_once_with_its_start_and_lifetime():
    fight = fight_of(LuckyToy)
    ann = fight.fighters[0]
    assert (ann.hp, ann.luck, ann.actions, ann.stance, ann.scars, fight.doom) == (10, 5, 2, "low", 0, 3)
    assert Lucky.STATE == ("scars", "luck", "actions", "stance")
    assert (declared(Lucky, "CARRIED"), declared(Lucky, "TURN_STATE")) == (("hp", "luck"), ("actions",))
    start = fight.snapshot()
    ann.luck = ann.actions = fight.doom = 0
    fight.refresh(ann)
    assert (ann.luck, ann.actions) == (0, 2)
    fight.restore(start)
    assert (ann.luck, fight.doom) == (5, 3)


def test_questions_are_found_in_a_file_that_was_only_run():
    code = """
SWING = kit.Question("swing", "Swing")
GAME = kit.Game(id="g", title="G", sheet=kit.HitPointSheet, fighter=kit.HitPointFighter)
class G(kit.HitPointSystem):
    game = GAME
    def attack(self, table, attacker, target): ...
"""
    names = {"kit": kit}
    exec(code, names)
    assert [question.key for question in names["GAME"].questions] == ["action", "target", "swing"]


def test_the_quick_test_never_rules_out_one_of_a_crowd_who_is_in_range():
    fight = fight_of(orc={"count": 10}, map={"width": 5, "height": 6})
    ann, orc, *_ = fight.fighters
    ruled_out = 0
    for ann.at in range(30):
        for orc.at in range(30):
            for hexes in (1, 2, 3):
                if orc not in kit.rivals_near(fight, ann, hexes):
                    ruled_out += 1
                    assert fight.distance(ann, orc) > hexes
    assert ruled_out


def test_with_no_positions_all_are_in_reach_and_no_shape_covers_anybody():
    fight = fight_of()
    ann, orc, _ = fight.fighters
    assert not kit.has_positions(fight)
    assert (fight.distance(ann, orc), fight.in_range(ann, orc, 1)) == (0, True)
    assert kit.fighters_in_shape(fight, "burst", ann, orc, 9) == []
    fight.set_band(0, 1, kit.FAR)
    assert kit.has_positions(fight)
    assert fight.distance(ann, orc) == kit.FAR


def test_only_its_own_team_knows_of_a_hidden_fighter():
    ann, orc, imp = fight_of(orc={"hidden": True}).fighters
    assert [kit.knows(ann, orc), kit.knows(imp, orc), kit.knows(orc, ann)] == [False, True, True]


@pytest.mark.parametrize(
    ("objectives", "lead"),
    [
        ([], 1 - 32 / 40),
        ([{"team": "a", "fell": "Orc"}], 1 - 2 / 10),
        ([{"team": "a", "hold_out": 4}], 1 / 2),
    ],
)
def test_how_a_fight_is_going_counts_the_nearest_way_to_win(objectives, lead):
    fight = fight_of(objectives=objectives)
    fight.round, fight.fighters[1].hp = 3, 2
    assert kit.outcome(fight, 0).score == pytest.approx(lead / 4)
    assert kit.outcome(fight, 1).score == pytest.approx(-lead / 4)


def at_anns_action():
    fight = fight_of()
    fight.fighters[2].pins = {"brace": "pass"}
    fight.stage_attack(fight.fighters[0])
    return fight, Decision(fight.snapshot(), [Answered("action", "attack"), Answered("target", "Imp")])


def test_a_decision_resumes_with_any_option_on_any_table():
    fight, decision = at_anns_action()
    plain = decision.answered(Answered("style", "plain"))
    table, hurt = BranchingTable(fight, exact=True), []
    imp = fight.fighters[2]
    table.explore(plain.start, plain.resume, lambda _: hurt.append(table.exact_weight() * (imp.hp < 30)))
    assert sum(hurt) == Fraction(1, 2)
    decision.answered(Answered("style", "daze")).answered(Answered("hit", 20)).resume(RollingTable(fight))
    assert (imp.hp, len(imp.effects)) == (30, 1)


def test_a_decision_notices_an_answer_to_another_question():
    fight, decision = at_anns_action()
    with pytest.raises(Diverged):
        decision.answered(Answered("weather", "rain")).resume(RollingTable(fight))
