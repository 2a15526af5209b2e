"""Saves from released formats. The files are never rewritten: every later version must open them whole.

Each `NAME.fight` has a `NAME.json` with what the version that wrote it showed.
"""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from tiltyard.play import load, resume
from tiltyard.play.live.opening import check_save
from tiltyard.systems import builtin_systems

SAVES = sorted((Path(__file__).parents[1] / "fixtures" / "saves").glob("*/*.fight"))


def test_every_system_has_a_save_in_mid_action_and_a_finished_one():
    wanted = {f"{system}-{kind}" for system in builtin_systems() for kind in ("mid-action", "finished")}
    assert wanted <= {save.stem for save in SAVES}


@pytest.mark.parametrize("save", SAVES, ids=lambda save: f"{save.parent.name}/{save.stem}")
def test_it_opens_whole_plays_on_and_undoes_to_its_start(save, tmp_path):
    was = json.loads(save.with_suffix(".json").read_text(encoding="utf-8"))
    path = shutil.copy(save, tmp_path)
    assert check_save(path)["steps"] == was["steps"]
    assert load(path).start().round == was["round"]
    with closing(resume(path)) as live:
        fight = live.fight
        assert {fighter.name: fighter.vigor() for fighter in fight.fighters} == was["vigor"]
        assert (fight.winner, live.prompt and live.prompt.key) == (was["winner"], was["prompt"])
        assert [line.text for line in live.log()][: len(was["finished_log"])] == was["finished_log"]
        live.control(fight.fighters, tactics=True, typed=False)
        assert live.fight.over
        for _ in range(was["inputs"] + 1):
            live.undo()
        assert live.moment.parent is None
        assert [fighter.vigor() for fighter in live.fight.fighters] == was["first_vigor"]
