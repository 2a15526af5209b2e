"""Between the fights of a run, the state goes back to exactly where it stood."""

from dataclasses import replace

import pytest
from toy import ADA, ORCS, Toy, ToyFighter

from tiltyard.encounter.encounter import build_encounter
from tiltyard.engine.tables.rolling import RollingTable
from tiltyard.lab.runs.rewind import Rewinder
from tiltyard.play import load
from tiltyard.systems import samples


@pytest.mark.parametrize("rounds_before", [0, 1])
@pytest.mark.parametrize("sample", samples())
def test_a_sample_goes_back_to_its_start_or_to_mid_fight(sample, rounds_before):
    fight = load(sample).start()
    table = RollingTable(fight)
    if rounds_before:
        table.play_out(rounds_before)
    start = fight.snapshot()
    rewinder = Rewinder(fight)
    table.play_out(3)
    rewinder.rewind()
    assert fight.snapshot() == start


def test_state_that_reset_leaves_alone_goes_back_too():
    class Scarred(ToyFighter):
        STATE = ("scars",)
        scars = 0

    class Scarring(Toy):
        game = replace(Toy.game, fighter=Scarred)

    fight = build_encounter(Scarring, {"fighters": [ADA, ORCS]}).start()
    rewinder = Rewinder(fight)
    fight.fighters[0].scars = 3
    rewinder.rewind()
    assert fight.fighters[0].scars == 0
