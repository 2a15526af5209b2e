"""Whom the tactics Assist, with an Action that has no better use."""

from typing import Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import ADJACENT, CLOSE, DONE, Option, is_mark
from tiltyard.systems.crossroads.rules import conditions, terms
from tiltyard.systems.crossroads.rules.fighter import Character
from tiltyard.systems.crossroads.rules.questions import ASSIST, READY
from tiltyard.systems.crossroads.tactics.pursuit import Pursuit

# An ally who has had its turn will mostly use an Assist up on an Avoidance.
TOO_LATE: Final = 0.3
# A mark or a leader is so many times as worth shielding.
DEAR: Final = 2.0


def _could_use_help(ally: Character) -> bool:
    earlier = ally.effect(conditions.ASSISTED)
    return (earlier is None or earlier.amount < terms.MOST_EDGE) and not ally.has(conditions.GRAPPLED)


@mypyc_attr(allow_interpreted_subclasses=True)
class Helping(Pursuit):
    def helped_instead(
        self, me: Character, foe: Character, deed: Option, options: list[Option]
    ) -> Character | None:
        """If the deed would come to nothing: one who will attack, or once it is Ready, one under fire."""
        rules = self.rules
        if rules.turn != me.index or ASSIST not in options:
            return None
        is_idle = deed not in options or (deed is READY and not self.expects_company(me))
        if not (is_idle or self.is_past_catching(me, foe)):
            return None
        allies = [it for it in rules.members[me.team] if rules.may_assist(me, it) and _could_use_help(it)]
        attacker = self.best_helped(allies, foe)
        if attacker is None and deed is READY and me.readied:
            return self.most_shot_at(allies, rules.enemies(me))
        return attacker

    def expects_company(self, me: Character) -> bool:
        return self.rules.nearest_band(me) <= CLOSE or self.is_pack_near(me)

    def best_helped(self, allies: list[Character], foe: Character) -> Character | None:
        """The one whose next attack gains most harm from an Assist."""
        best, most = None, 0.0
        for ally in allies:
            if self.shoots(ally, foe) or self.rules.nearest_band(ally) == ADJACENT:
                gain = self.gain_from_help(ally, foe)
                gain *= TOO_LATE if ally.progress == DONE or ally.owed > 1 else 1.0
                if gain > most:
                    best, most = ally, gain
        return best

    def most_shot_at(self, allies: list[Character], enemies: list[Character]) -> Character | None:
        """The one who has most to fear from the enemy's shots. Its next roll may be an Avoidance."""
        best, most = None, 0.0
        for ally in allies:
            fire = sum([self.volley(enemy, ally) for enemy in enemies], 0.0)
            fire *= DEAR if ally.leader or is_mark(self.rules, ally) else 1.0
            if fire > most:
                best, most = ally, fire
        return best
