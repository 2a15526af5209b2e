import re
from pathlib import Path

import pytest

from tiltyard.engine.sheets import Setting, Sheet
from tiltyard.files import check_file

PAGE = (Path(__file__).parents[2] / "docs" / "encounters.md").read_text(encoding="utf-8")


def test_the_examples_work(tmp_path):
    examples = dict(re.findall(r"```\w+\n(?=# (\S+)\n)(.*?)```", PAGE, re.DOTALL))
    for name, text in examples.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    assert {name: check_file(tmp_path / name)["teams"] for name in examples} == {
        "ford.toml": {"heroes": 1, "pack": 2},
        "bestiary.toml": {},
        "party.csv": {"heroes": 2},
        "gate.toml": {"heroes": 2, "raiders": 5},
    }


@pytest.mark.parametrize("model", [Sheet, Setting])
def test_every_shared_field_is_described(model):
    assert [name for name in model.model_fields if f"`{name}`" not in PAGE] == []
