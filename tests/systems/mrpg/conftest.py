import pytest
from scripted import start

from tiltyard.systems.mrpg import MRPG


@pytest.fixture
def duel():
    """Ann against Bob, on Ann's turn. Both have 100 hit points, no bonuses and a sword of base 6."""

    def build(ann=(), bob=(), others=(), **top):
        plain = {"hp": 100, "weapons": [{"name": "Sword", "base": 6}]}
        cast = [{"name": "Ann", "team": "a", **dict(ann)}, {"name": "Bob", "team": "b", **dict(bob)}, *others]
        fight = start(MRPG, [{**plain, **sheet} for sheet in cast], **top)
        return fight, *fight.fighters

    return build
