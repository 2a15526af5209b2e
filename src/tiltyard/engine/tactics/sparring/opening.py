"""Where a bout starts from."""

from __future__ import annotations

from typing import Final

from tiltyard.engine.fighter import Fighter
from tiltyard.engine.questions import ACTION
from tiltyard.engine.state import Snapshot
from tiltyard.engine.tactics.gauges import Fields, Sketch
from tiltyard.engine.tactics.sparring.bout import FOE, ME, USUAL_ACTIONS, Bout, Step

MOST_DEEDS: Final = 16
# It is to act, fresh or with itself and its ally wounded; or the foe is.
ATTACKING: Final = "attacking"
WOUNDED: Final = "wounded"
ATTACKED: Final = "attacked"


class Opening:
    """The fighter is as in the sketch, and the foe's fields differ from a fresh one's by `theirs`.

    `plain` is the first step if whoever acts just attacks, or takes the `remedy` that lets it.
    """

    def __init__(self, bout: Bout, sketch: Sketch, scene: str, theirs: Fields) -> None:
        self.bout = bout
        self.sketch = sketch
        self.scene = scene
        fight, me = bout.fight, bout.cast[ME]
        fight.restore(bout.fresh)
        fight.stage_attack(bout.cast[FOE if scene == ATTACKED else ME])
        for name, value in sketch[0]:
            setattr(me, name, value)
        for name, amount, turns, through in sketch[1]:
            fight.add_effect(me, name, turns, amount, through=through)
        for name, value in theirs:
            setattr(bout.cast[FOE], name, value)
        # Healing needs a wound to show.
        for friend in bout.cast[:FOE] if scene == WOUNDED else []:
            bout.gauges[0].set(friend, (friend.full_vigor() + 3) // 4)
        self.start = fight.snapshot()
        bout.line_up(False, ME)
        self.plain, self.remedy = bout.plain_step(self.start)

    def first(self, answers: dict[str, str]) -> Step:
        self.bout.line_up(False, ME)
        return self.bout.step(self.start, answers)

    def copy_in(self, state: Snapshot, index: int) -> Fighter:
        self.bout.fight.restore(state)
        return self.bout.cast[index]

    def actions(self) -> list[dict[str, str]]:
        """Each but the usual ones, with each answer to the first question that it leads to.

        A game that does not ask the kit's question may begin a turn with one of its own.
        """
        asked, found = _questions(self.plain), []
        key = ACTION.key if ACTION.key in asked or len(asked) == 0 else asked[0]
        for id in self.plain.asked.get((ME, key), []):
            if key != ACTION.key or id not in USUAL_ACTIONS:
                step = self.first({key: id})
                keys = _questions(step)
                further = [] if key not in keys else keys[keys.index(key) + 1 :][:1]
                ways = [{key: id, next: way} for next in further for way in step.asked[ME, next]]
                found += ways or [{key: id}]
        return found[:MOST_DEEDS]

    def manners(self) -> list[dict[str, str]]:
        """Each answer to each other question that the plain step puts to the fighter."""
        keys = [key for key in _questions(self.plain) if key != ACTION.key]
        return [{key: id} for key in keys for id in self.plain.asked[ME, key]]


def _questions(step: Step) -> list[str]:
    return [key for who, key in step.asked if who == ME]
