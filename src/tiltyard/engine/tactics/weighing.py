"""Whether one of a fighter's other actions beats attacking, here and now.

Worth is counted in harm to the enemy. The fight is taken as a race: a point of one's own vigor is worth as
much as the team deals in the time that the enemy needs to take it.
"""

from __future__ import annotations

from math import sqrt
from typing import TYPE_CHECKING, Final

from tiltyard.engine.fighter import Fighter
from tiltyard.engine.knowledge import knows
from tiltyard.engine.questions import ACTION, ATTACK, MOVE, Option
from tiltyard.engine.tables.table import Intent
from tiltyard.engine.tactics.objectives import by_the_clock, has_deadline, is_mark
from tiltyard.engine.tactics.rehearsal import Rehearsal, holds_after_a_move, option_called
from tiltyard.engine.tactics.repertoire import ROUNDS_PLAYED_ON, Deed, Repertoire
from tiltyard.engine.tactics.waiting import had_better_wait

if TYPE_CHECKING:
    from tiltyard.engine.tactics.usual import Tactics

MOST_TARGETS_TRIED: Final = 4
# What an attack counts for while no enemy can be reached this turn.
DISTANT_ATTACK: Final = 0.25
# A deed must do this much better than attacking, since its means are sampled.
MARGIN: Final = 1.1
# No fight is counted on to last longer.
MOST_ROUNDS: Final = 12.0
# Healing that can run out is kept until this much of it would take.
LEAST_TAKEN: Final = 0.75
# A boon or a curse is taken to do no more than so many times what it did to the copy that it was tried on.
MOST_MIGHT: Final = 3.0


def missing(fighter: Fighter) -> int:
    return fighter.full_vigor() - fighter.vigor()


class Weighing:
    def __init__(self, tactics: Tactics, repertoire: Repertoire, fighter: Fighter, foe: Fighter) -> None:
        self.tactics = tactics
        self.fight = fight = tactics.fight
        self.repertoire = repertoire
        self.fighter = fighter
        self.foe = foe
        self.enemies: list[Fighter] = fight.enemies(fighter)
        friends: list[Fighter] = [it for it in fight.members[fighter.team] if it.present and not it.is_dead()]
        self.friends = sorted(friends, key=missing, reverse=True)
        dealt = max(0.1, sum([tactics.danger(it, foe) for it in friends if it.is_standing()]))
        self.taken = max(0.1, sum([tactics.danger(enemy, fighter) for enemy in self.enemies]))
        to_win = sum([enemy.vigor() for enemy in self.enemies]) / dealt
        self.to_fell_foe = foe.vigor() / dealt
        to_lose = sum([it.vigor() for it in friends]) / self.taken
        self.rate = min(4.0, max(0.25, dealt / self.taken)) * by_the_clock(fight, fighter, to_win, to_lose)
        # How often the rounds that a deed was played on for will come to pass, if its effect ends or lasts.
        self.future = min(1.0, to_win / (1 + ROUNDS_PLAYED_ON))
        self.rounds = min(to_win, to_lose, MOST_ROUNDS)
        self.whole_future = self.future * max(1.0, self.rounds / ROUNDS_PLAYED_ON)

    def best(self, deeds: list[Deed], key: str, options: list[Option], can_attack: bool) -> Intent | None:
        """The deed among these options that gains most on attacking, or a walk that allows one."""
        best: Intent | None = None
        most = 0.0
        for deed in deeds:
            price = self.blow(deed.forgone, self.foe) * (MARGIN if can_attack else DISTANT_ATTACK)
            bound = self.at_best(deed) - price
            if key not in deed.answers or bound <= most:
                continue
            if option_called(deed.answers[key], options) is not None:
                worth, target = self.try_out(deed)
                if worth - price > most and not self.is_as_good_after_a_move(deed, target, options):
                    best, most = Intent(self.fighter, deed.answers, target), worth - price
                    continue
            if MOVE in options and deed.harm > 0 and deed.range > 1:
                worth, target = self.after_a_move(deed)
                if worth - price > most:
                    best, most = Intent(self.fighter, {ACTION.key: MOVE.id}, target), worth - price
                    best._within = deed.range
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
        if deed.harm > 0 or friend.team != me.team or not is_on_its_way or fight.has_target(me, 1):
            return False
        if had_better_wait(fight, me) or not self.repertoire.moves_freely():
            return False
        hexes = fight.attack_range(me)
        is_wary = hexes > 1 and not has_deadline(fight, me)

        def is_well_placed() -> bool:
            is_in_range = friend is me or fight.in_range(me, friend, deed.range)
            return is_in_range and not (is_wary and fight.has_target(me, hexes))

        return holds_after_a_move(fight, me, is_well_placed)

    def after_a_move(self, deed: Deed) -> tuple[float, Fighter | None]:
        """Its worth at the best target that is a move out of range, if an area takes in those adjacent."""
        fight, radius = self.fight, int(deed.hits_several)
        best: Fighter | None = None
        most = 0.0
        for enemy in self.enemies:
            if self.is_a_move_off(enemy, deed.range) and all(
                fight.distance(it, enemy) > radius for it in self.friends
            ):
                hit = [it for it in self.enemies if it is enemy or fight.distance(it, enemy) <= radius]
                worth = sum([self.blow(deed.harm, it) for it in hit], 0.0)
                if worth > most and not self.waits_for_a_crowd(deed, len(hit)):
                    best, most = enemy, worth
        return most, best

    def waits_for_a_crowd(self, deed: Deed, enemies_hit: int) -> bool:
        """An area that would run out is kept for two enemies, by one who has an attack and time to wait.

        On a map only brawlers crowd together. Nothing is kept from a mark.
        """
        fight = self.fight
        can_wait = 0 < deed.uses < self.rounds and deed.hits_several and deed.forgone > 0
        if not can_wait or enemies_hit > 1 or self.fighter.vigor() <= self.taken or is_mark(fight, self.foe):
            return False
        return len([it for it in self.enemies if fight.map is None or fight.attack_range(it) <= 1]) > 1

    def needs_a_visit(self, deed: Deed, price: float) -> bool:
        patient = self.friends[0]
        can_help = deed.heals_others and self.is_a_move_off(patient, deed.range_to_a_friend())
        return can_help and self.cure(deed, patient, patient.vigor()) > price

    def is_a_move_off(self, other: Fighter, hexes: int) -> bool:
        """Whether it is farther off than this, and one move would make up the difference."""
        return 0 < self.fight.distance(self.fighter, other) - hexes <= self.fight.move_points(self.fighter)

    def blow(self, harm: float, enemy: Fighter, vigor: int = 0) -> float:
        """Overkill is worth nothing, and felling an enemy spares its next attack."""
        vigor = max(1, vigor or enemy.vigor())
        share = min(1.0, max(0.0, harm) / vigor)
        return share * vigor + share * share * self.rate * self.tactics.danger(enemy, self.fighter)

    def cure(self, deed: Deed, friend: Fighter, vigor: int) -> float:
        healed = min(deed.healing, float(friend.full_vigor() - vigor))
        is_in_peril = vigor <= 2 * self.taken / len(self.friends)
        return self.rate * healed if is_in_peril or healed >= LEAST_TAKEN * deed.healing else 0.0

    def might(self, friend: Fighter) -> float:
        """Its attack, in the fighter's own. Even the harmless have some."""
        theirs, own = [self.tactics.exchange.expect(it, self.foe) for it in (friend, self.fighter)]
        return min(MOST_MIGHT, (max(0.0, theirs) + 0.2) / (max(0.0, own) + 0.2))

    def menace(self, enemy: Fighter) -> float:
        """Its attack, in that of the fighter's target."""
        theirs, usual = [self.tactics.exchange.expect(it, self.fighter) for it in (enemy, self.foe)]
        return min(MOST_MIGHT, max(0.0, theirs) / max(0.2, usual))

    def lasting(self, deed: Deed, bearer: Fighter) -> float:
        """What it adds and wards off later. A boon or a curse does more to a stronger attack, and a curse on
        the team's target lasts only until that falls."""
        gains, spares = deed.gains, deed.spares
        future = self.whole_future if deed.lasts else self.future
        if bearer is self.foe:
            future = min(future, self.to_fell_foe / ROUNDS_PLAYED_ON)
        elif bearer.team != self.fighter.team:
            spares *= self.menace(bearer)
        elif deed.is_boon:
            gains *= self.might(bearer)
        return future * (gains + self.rate * spares)

    def recipients(self, deed: Deed) -> list[Fighter]:
        """In the order to try them. A boon goes to one who hits hard, and will last."""
        enemies = [self.foe, *[enemy for enemy in self.enemies if enemy is not self.foe]]
        if not deed.is_boon:
            return enemies + self.friends
        return sorted(self.friends, key=lambda it: -self.might(it) * sqrt(max(0, it.vigor()))) + enemies

    def at_best(self, deed: Deed) -> float:
        blows = [self.blow(deed.harm, enemy) for enemy in self.enemies] if deed.harm > 0 else [0.0]
        cures = sum([self.cure(deed, it, it.vigor()) for it in self.friends]) if deed.healing > 0 else 0.0
        bearers = self.friends if deed.is_boon else self.enemies if deed.marks_others else [self.fighter]
        later = max([self.lasting(deed, it) for it in bearers])
        return (sum(blows) if deed.hits_several else max(blows)) + cures + max(0.0, later)

    def try_out(self, deed: Deed) -> tuple[float, Fighter | None]:
        """Its worth at the best target. Running it shows whom it would really touch."""
        preferred = self.recipients(deed)
        rehearsal = Rehearsal(self.fight, self.fighter)
        result = _Result(self, deed, rehearsal)
        best: Fighter | None = None
        most = 0.0
        for _try in range(MOST_TARGETS_TRIED if deed.hits_several or deed.marks_others else 1):
            rehearsal.expect(deed.answers, preferred)
            worth = rehearsal.try_out(result.worth)
            picked = rehearsal.picked
            if worth > most:
                best, most = picked, worth
            if picked is None or picked not in preferred:
                break
            preferred.remove(picked)
        return most, best


class _Result:
    def __init__(self, weighing: Weighing, deed: Deed, rehearsal: Rehearsal) -> None:
        self.rehearsal = rehearsal
        self.weighing = weighing
        self.deed = deed
        fighters: list[Fighter] = weighing.fight.fighters
        self.known = [(it, it.vigor(), it.is_standing()) for it in fighters if knows(weighing.fighter, it)]
        self.marks = self.marks_now()

    def marks_now(self) -> list[object]:
        """Of the fighter's own state only its effects count, since the rest holds what the deed cost."""
        if not self.deed.marks_others:
            return []
        me, gauge = self.weighing.fighter, self.weighing.repertoire.gauge
        own = [effect.name for effect in me.effects] if self.deed.is_boon else []
        return [own, *[gauge.marks(it[0]) for it in self.known if it[0] is not me]]

    def worth(self) -> float:
        weighing, deed, me = self.weighing, self.deed, self.weighing.fighter
        takes_hold = not deed.marks_others or self.marks_now() != self.marks
        worth = weighing.lasting(deed, self.rehearsal.picked or me) if takes_hold else 0.0
        enemies_hit = 0
        for other, vigor, stood in self.known:
            if other.vigor() < vigor and other.team != me.team and stood:
                enemies_hit += 1
                worth += weighing.blow(deed.harm, other, vigor)
            elif other.vigor() < vigor and other.team == me.team:
                harm = max(deed.self_harm, deed.harm if deed.hits_several or other is not me else 0.0)
                worth -= weighing.rate * harm * (2 if harm >= vigor else 1)
            elif other.vigor() > vigor and other.team == me.team and other.is_standing():
                worth += weighing.cure(deed, other, vigor) + (0.0 if stood else deed.forgone)
        return 0.0 if weighing.waits_for_a_crowd(deed, enemies_hit) else worth
