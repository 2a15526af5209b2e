import pytest
from scripted import start

from tiltyard.systems.rollunder import RollUnder


@pytest.fixture
def duel():
    """Ann against Bob, on Ann's turn. Both have 100 hit points, statistics of 14 and a sword."""

    def build(ann=(), bob=(), others=(), **top):
        plain = {"hp": 100, "strength": 14, "dexterity": 14, "weapons": ["Sword"]}
        cast = [{"name": "Ann", "team": "a", **dict(ann)}, {"name": "Bob", "team": "b", **dict(bob)}, *others]
        fight = start(RollUnder, [{**plain, **sheet} for sheet in cast], **top)
        return fight, *fight.fighters

    return build
