"""The comparer itself: it must notice a loss, and let an addition pass."""

import pytest
from release.losses import fact_losses, signature_losses
from release.surface import keys

PAGE = """## tiltyard.kit

```text
CLOSE, FAR

class Meter
    label: str
    value: int = 0

class Game
    board: Literal['none', 'hexes'] = 'none'
    hp, stage
    def hurt(self, target: Meter, cells: list[int], damage: int=0, *, why: str | None=None) -> int  # R1

def pool(count: int, trial: Trial) -> Game
```
"""


def losses(old, new):
    assert PAGE.count(old) == 1
    return signature_losses(PAGE, PAGE.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("CLOSE, FAR", "CLOSE, FAR,\nNEAR"),
        ("value: int = 0", "value: int | float = 0\n    color: str = ''"),
        ("'hexes'", "'hexes', 'squares'"),
        ("Literal['none', 'hexes']", "str"),
        ("hp, stage", "stage: int = carried(0)\n    hp"),
        ("list[int]", "Sequence[int | str]"),
        ("damage: int=0,", "damage: Hashable=0, twice: bool=False,"),
        ("*, why", "why"),
        ("# R1", "# R2"),
        ("Trial", "Callable[[], float]"),
    ],
)
def test_additions_and_wider_types_pass(old, new):
    assert losses(old, new) == []


@pytest.mark.parametrize(
    ("old", "new", "loss"),
    [
        ("CLOSE, FAR", "CLOSE", "FAR is gone"),
        ("hp, stage", "hp", "Game.stage is gone"),
        ("hp, stage", "hp\n    def stage(self) -> int", "between a method and a field"),
        ("def pool", "def heap", "pool is gone"),
        ("'none', 'hexes'", "'none'", "board holds less"),
        ("value: int = 0", "value: int", "lost its default"),
        ("label: str", "color: str = ''\n    label: str", "another order"),
        ("value: int = 0", "value: int = 0\n    color: str", "color has no default"),
        ("target: Meter", "victim: Meter", "parameter target"),
        ("target: Meter", "target: Game", "takes less as target"),
        ("target: Meter, cells: list[int]", "cells: list[int], target: Meter", "parameter cells"),
        ("damage: int=0, *,", "*, damage: int=0,", "parameter damage"),
        ("damage: int=0", "damage: int=1", "defaults to 1"),
        ("list[int]", "list[str]", "takes less as cells"),
        ("str | None=None", "str=None", "takes less as why"),
        ("*, why", "*, rule: str, why", "now needs rule"),
        ("-> int", "-> None", "returns something else"),
    ],
)
def test_a_loss_is_named(old, new, loss):
    assert any(loss in found for found in losses(old, new))


def test_facts_may_be_added_and_demands_dropped():
    old = {"sweep": ["--vary VALUE", "needs --vary"]}
    assert fact_losses(old, {"sweep": ["--vary VALUE", "--fresh"], "tune": ["needs --win"]}) == []
    assert fact_losses(old, {}) == ["sweep is gone"]
    assert fact_losses(old, {"sweep": ["--vary", "needs --team"]}) == [
        "sweep has lost --vary VALUE",
        "sweep now needs --team",
    ]


@pytest.mark.parametrize(
    ("reply", "is_loss"),
    [
        ({"teams": [{"win": 1, "low": 0}], "lengths": {"7": 1}, "winner": "red"}, False),
        ({"teams": [{"wins": 0.5}], "lengths": {"3": 1}, "winner": None}, True),
        ({"teams": [{"win": "50%"}], "lengths": {"3": 1}, "winner": None}, True),
        ({"teams": [{"win": 0.5}], "lengths": {"3": 1}}, True),
    ],
)
def test_a_reply_keeps_its_keys_and_their_kinds(reply, is_loss):
    old = keys({"teams": [{"win": 0.5}], "lengths": {"3": 1}, "winner": None})
    assert bool(fact_losses({"": old}, {"": keys(reply)})) == is_loss
