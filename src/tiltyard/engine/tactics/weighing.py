"""Whether one of a fighter's other actions beats attacking, here and now."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from tiltyard.engine.fighter import Fighter
from tiltyard.engine.questions import ACTION, ATTACK, MOVE, Option
from tiltyard.engine.tables.table import Intent
from tiltyard.engine.tactics.appraisal import Appraisal
from tiltyard.engine.tactics.objectives import has_deadline
from tiltyard.engine.tactics.rehearsal import holds_after_a_move, option_called
from tiltyard.engine.tactics.sparring.bout import USUAL_ACTIONS
from tiltyard.engine.tactics.sparring.deeds import Deed
from tiltyard.engine.tactics.sparring.repertoire import Repertoire
from tiltyard.engine.tactics.targeting import lead_on, most_worth_felling
from tiltyard.engine.tactics.waiting import had_better_wait, met_by_advancing

if TYPE_CHECKING:
    from tiltyard.engine.system import System
    from tiltyard.engine.tactics.usual import Tactics

# What an attack counts for while no enemy can be reached this turn.
DISTANT_ATTACK: Final = 0.5
# The share of an enemy's next attack that one brings on itself by walking into its reach.
EXPOSED: Final = 0.5


def best_deed(
    tactics: Tactics, fighter: Fighter, enemies: list[Fighter], key: str, options: list[Option]
) -> Intent | None:
    """The deed among these options that gains most on attacking, or a walk that allows one."""
    foe = most_worth_felling(tactics, fighter, enemies)
    deeds = _open_deeds(tactics._dangers.repertoire(fighter), fighter, foe, key, options)
    if len(deeds) == 0:
        return None
    share = _share_forgone(tactics.fight, fighter, foe, options) if key == ACTION.key else 1.0
    return Weighing(tactics, fighter, foe, share).best(deeds, key, options)


def _share_forgone(fight: System[Any], fighter: Fighter, foe: Fighter, actions: list[Option]) -> float:
    """How much of an attack it could make in place of another action."""
    if option_called(ATTACK.id, actions) is not None:
        return 1.0
    if MOVE not in actions:
        return 0.0
    return 1.0 if lead_on(fight, foe, fighter) <= 0 else DISTANT_ATTACK


def _open_deeds(
    repertoire: Repertoire, fighter: Fighter, foe: Fighter, key: str, options: list[Option]
) -> list[Deed]:
    """Those that begin with this question, and that no pinned answer would turn into another."""
    deeds = [it for it in repertoire.actions(fighter, foe) if key in it.answers]
    known = [deed.answers[key] for deed in deeds]
    unknown = [it.id for it in options if it.id not in known and it.id not in USUAL_ACTIONS]
    if len(unknown) > 0:
        # A bout is always in its first round, where a rule that goes by the round may withhold an action.
        deeds += [it for it in repertoire.actions(repertoire.fresh, foe) if it.answers.get(key) in unknown]
    for question, id in fighter.pins.items():
        led = [it.answers[key] for it in deeds if question != key and it.answers.get(question) == id]
        deeds = [it for it in deeds if it.answers[key] not in led or it.answers.get(question) == id]
    return deeds


class Weighing(Appraisal):
    def best(self, deeds: list[Deed], key: str, options: list[Option]) -> Intent | None:
        best: Intent | None = None
        most = 0.0
        for deed in deeds:
            is_offered = option_called(deed.answers[key], options) is not None
            if not (is_offered or (MOVE in options and deed.uses_left(self.fighter) > 0)):
                continue
            price = self.price(deed)
            if self.at_best(deed) - price <= most:
                continue
            if is_offered:
                worth, target = self.try_out(deed)
                if worth - price > most and not self.is_as_good_after_a_move(deed, target, options):
                    best, most = Intent(self.fighter, deed.answers, target), worth - price
                    if target is self.foe or not self.is_a_move_off(self.foe, deed.range):
                        continue
            if MOVE in options and deed.harm > 0 and deed.range > 1:
                worth, target = self.after_a_move(deed)
                walk = self.walk_for(deed, target) if target is not None and worth - price > most else None
                if walk is not None:
                    best, most = walk, worth - price
            if best is None and MOVE in options and self.needs_a_visit(deed, price):
                best = Intent(self.fighter, {ACTION.key: MOVE.id}, self.friends[0])
                best._within = deed.range_to_a_friend()
        return best

    def is_as_good_after_a_move(self, deed: Deed, target: Fighter | None, options: list[Option]) -> bool:
        """One with a way to go drinks or blesses at the end of its move, if that leaves it in range.

        A shooter with time to spare does not walk up to the enemy unless it is to shoot.
        """
        fight, me, friend = self.fight, self.fighter, target or self.fighter
        is_on_its_way = fight.map is not None and MOVE in options and ATTACK not in options
        hexes = fight.attack_range(me)
        if deed.harm > 0 or friend.team != me.team or not is_on_its_way or fight.has_target(me, hexes):
            return False
        if had_better_wait(fight, me) or not self.dangers.moves_freely(me):
            return False
        is_wary = hexes > 1 and not has_deadline(fight, me)

        def is_well_placed() -> bool:
            is_in_range = friend is me or fight.in_range(me, friend, deed.range)
            return is_in_range and not (is_wary and fight.has_target(me, hexes))

        return holds_after_a_move(fight, me, is_well_placed)

    def after_a_move(self, deed: Deed) -> tuple[float, Fighter | None]:
        """Its worth at the best target that takes a move first, if an area takes in those adjacent."""
        fight, radius = self.fight, int(deed.hits_several)
        best: Fighter | None = None
        most = 0.0
        for enemy in self.enemies:
            needs_a_move = self.is_a_move_off(enemy, deed.range) or self.is_in_the_area(deed, enemy)
            if needs_a_move and all(
                it is self.fighter or fight.distance(it, enemy) > radius for it in self.friends
            ):
                hit = [it for it in self.enemies if it is enemy or fight.distance(it, enemy) <= radius]
                worth = sum([self.blow(deed.harm, deed.spread, it) for it in hit], 0.0)
                worth -= self.risk_of_a_walk(enemy, deed.range)
                if worth > most and not self.waits_for_a_crowd(deed, len(hit)):
                    best, most = enemy, worth
        return most, best

    def risk_of_a_walk(self, target: Fighter, hexes: int) -> float:
        """What one who could attack from where it is stands to suffer, by coming so near the target."""
        fight, me = self.fight, self.fighter
        met = met_by_advancing(fight, me, self.enemies, fight.distance(me, target) - hexes)
        if len(met) == 0 or not fight.has_target(me, fight.attack_range(me)):
            return 0.0
        return EXPOSED * self.rate * sum([self.tactics.danger(it, me) for it in met], 0.0)

    def is_in_the_area(self, deed: Deed, target: Fighter) -> bool:
        is_adjacent = self.fight.map is not None and self.fight.distance(self.fighter, target) <= 1
        return is_adjacent and deed.hits_friends()

    def walk_for(self, deed: Deed, target: Fighter) -> Intent | None:
        """Into range, or out of its own area. None if to step out would cost it anything."""
        walk = Intent(self.fighter, {ACTION.key: MOVE.id}, target)
        walk._within, walk._backs_off = deed.range, self.is_in_the_area(deed, target)
        is_free = not walk._backs_off or (
            self.dangers.moves_freely(self.fighter)
            and holds_after_a_move(
                self.fight, self.fighter, lambda: not self.is_in_the_area(deed, target), walk
            )
        )
        return walk if is_free else None

    def needs_a_visit(self, deed: Deed, price: float) -> bool:
        patient = self.friends[0]
        can_help = deed.heals_others and self.is_a_move_off(patient, deed.range_to_a_friend())
        return can_help and self.cure(deed, patient) > price

    def is_a_move_off(self, other: Fighter, hexes: int) -> bool:
        """Whether it is farther off than this, and one move would make up the difference."""
        return 0 < self.fight.distance(self.fighter, other) - hexes <= self.fight.move_points(self.fighter)
