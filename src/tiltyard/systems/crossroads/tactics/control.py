"""What the tactics think a maneuver is worth, in their own boxes."""

from typing import Final

from mypy_extensions import mypyc_attr

from tiltyard.kit import CLOSE, Option, holds_out
from tiltyard.systems.crossroads.rules import conditions, questions, terms
from tiltyard.systems.crossroads.rules.fighter import Character, boxes_left
from tiltyard.systems.crossroads.tactics.judgment import Judgment
from tiltyard.systems.crossroads.tactics.matchups import ONE_ACTION, ONE_EDGE
from tiltyard.systems.crossroads.tactics.trials import FREE, HELD, HELPLESS, Attempt

# The Actions that a foe has left to take, for each Attack that the whole team would need to fell it.
LIFE: Final = 1.2
# An Action denied is worth this share of its harm, since some would have been spent on moving.
DENIAL: Final = 0.7
# What a Trip or a Disarm adds to the team's next blows, as a share of their threat.
SMALL_OPENING: Final = 0.05
# A hold that lasts does a share of the work of felling the foe: so much for its part of the enemy's threat,
# for what it adds to the team's blows, and for any foe. These were fitted to fights in which a lot chose
# between damage and a grapple.
FOR_ITS_THREAT: Final = 1.25
FOR_THE_OPENING: Final = 0.35
FOR_ANY_FOE: Final = 0.1
# However hard it is hit, this share of its boxes counts as work that is left.
LEAST_WORK: Final = 0.4
# A hold also buys time, so it is worth so many times as much to one who has only to last.
FOR_THE_TIME: Final = 1.6
# The blows that each ally strikes before a held foe can struggle, and the most after that.
FIRST_BLOWS: Final = 0.8
LATER_BLOWS: Final = 2.0
# The share of a broken weapon's loss that its owner cannot make up.
BREAKAGE: Final = 0.55
# Sundering marks armor's lightest box, which is worth this share of a wound.
BATTERING: Final = 0.45
# Sundering a shield that is relied on does this share of the work of felling its bearer.
BREACH: Final = 0.15


@mypyc_attr(allow_interpreted_subclasses=True)
class Control(Judgment):
    def control(self, me: Character, foe: Character, maneuver: Option) -> float:
        """What a maneuver is worth: the Actions that it brings to nothing, and the opening that it gives."""
        if maneuver is questions.SUNDER:
            return max(self.battering(me, foe), self.breakage(me, foe), self.breach(me, foe))
        if foe.has(conditions.GRAPPLED):
            return self.last_guard(me, foe) if maneuver is questions.DISARM else 0.0
        if maneuver is questions.PULL:
            return self.hold(me, foe) if self.rules.distance(me, foe) <= CLOSE else 0.0
        stakes, weapon = self.stakes(me, foe), self.matchup(foe, me).best.weapon
        denied = opening = 0.0
        if maneuver is questions.DISARM and not foe.has(conditions.DISARMED):
            denied, opening = float(weapon.is_held and weapon.id not in foe.broken), SMALL_OPENING
        elif maneuver is questions.TRIP and not foe.has(conditions.PRONE):
            # Prone shelters it from shots, and does not hamper its own. Far off, it has time to stand.
            denied = 0.0 if weapon.is_ranged() or self.rules.distance(me, foe) > CLOSE else 1.0
            opening = SMALL_OPENING * (1 - 2 * self._shots_at(foe, me.team) / stakes.pressure)
        elif maneuver is questions.HINDER and not foe.has("hindered_attack"):
            denied = 2 * ONE_EDGE
        return self.denial(me, foe, denied) + stakes.opening(opening, boxes_left(foe))

    def attempt_worth(self, me: Character, foe: Character, maneuver: Option) -> float:
        worth = self.control(me, foe, maneuver)
        if worth > 0 and isinstance(maneuver, questions.Maneuver):
            return worth * self.odds.attempts.expect(me, foe, Attempt(maneuver, 0))
        return 0.0

    def quick_pull(self, me: Character, foe: Character) -> float:
        """What it is worth to try a Pull and Grapple in place of a Quick Attack."""
        return self.matchup(me, foe).quick_grapple() * self.control(me, foe, questions.PULL)

    def life(self, me: Character, foe: Character) -> float:
        return LIFE * boxes_left(foe) / max(0.3, self.stakes(me, foe).pressure)

    def denial(self, me: Character, foe: Character, actions: float) -> float:
        """The harm that is spared if the foe loses so many Actions."""
        return DENIAL * ONE_ACTION * self.threat(foe, me) * min(self.life(me, foe), actions)

    def hold(self, me: Character, foe: Character) -> float:
        """A grapple is worth most on one who is far from falling, and slow to break free."""
        ours, boxes = self.matchup(me, foe), boxes_left(foe)
        work = max(LEAST_WORK * boxes, boxes - ours.best.usual_harm)
        work *= FOR_THE_TIME if holds_out(self.rules, me) else 1.0
        return self.share_of_the_work(me, foe) * work * (1 - 1 / ours.grip()) * self.stakes(me, foe).rate

    def share_of_the_work(self, me: Character, foe: Character) -> float:
        """A hold does most on the enemy's one great threat, who is easy to hit once held and Disarmed."""
        peril = 0.01
        for enemy in self.rules.rivals[me.team]:
            peril += self.threat(enemy, me) if enemy.is_fighting() else 0.0
        share = FOR_ANY_FOE + FOR_ITS_THREAT * self.threat(foe, me) / max(peril, self.threat(foe, me))
        return share + FOR_THE_OPENING * max(0.0, self.opening(me, foe, HELPLESS))

    def last_guard(self, me: Character, foe: Character) -> float:
        """Disarming one who is held takes its Parry until it is free, and then an Action if it lives."""
        if len(foe.held) == 0 or foe.has(conditions.DISARMED):
            return 0.0
        stakes, boxes = self.stakes(me, foe), boxes_left(foe)
        stays_held = (1 - 1 / self.matchup(me, foe).grip()) ** 2
        blows = FIRST_BLOWS + min(LATER_BLOWS, 2 * stays_held / (1 - stays_held))
        share = ONE_ACTION * blows * (self.opening(me, foe, HELPLESS) - self.opening(me, foe, HELD))
        outlives = min(1.0, max(0.0, boxes / stakes.pressure - 1))
        return stakes.opening(share, boxes) + self.denial(me, foe, outlives)

    def opening(self, me: Character, foe: Character, plight: int) -> float:
        """The share that the foe's plight adds to the team's pressure."""
        stakes = self.stakes(me, foe)
        if len(stakes.openings) == 0:
            strikes = [self.matchup(ally, foe).best for ally in self.rules.members[me.team]]
            stakes.openings = [
                sum([it.opening(-self.rules.quick_disadvantage, each) for it in strikes], 0.0)
                / stakes.pressure
                for each in (FREE, HELD, HELPLESS)
            ]
        return stakes.openings[plight]

    def battering(self, me: Character, foe: Character) -> float:
        return BATTERING * self.stakes(me, foe).rate if foe.armor_marked != foe.armor else 0.0

    def breach(self, me: Character, foe: Character) -> float:
        """What it is worth to Sunder the shield of one who Blocks better than it Dodges."""
        blocks = foe.shield and questions.SHIELD.id not in foe.broken and not foe.has(conditions.GRAPPLED)
        relies_on_it = blocks and foe.statistics[terms.BRAWN] > foe.statistics[terms.AGILITY]
        return BREACH * boxes_left(foe) * self.stakes(me, foe).rate if relies_on_it else 0.0

    def breakage(self, me: Character, foe: Character) -> float:
        """What it is worth to Damage the foe's best weapon, or to break a Damaged one."""
        theirs = self.matchup(foe, me)
        weapon = theirs.best.weapon
        if not weapon.is_held or weapon.id in foe.broken or foe.has(conditions.GRAPPLED):
            return 0.0
        lost = 1 - theirs.fallback() / max(0.01, theirs.threat)
        by_damage = min(lost, ONE_EDGE)
        share = lost - by_damage if weapon.id in foe.damaged else by_damage
        return self.denial(me, foe, BREAKAGE * self.life(me, foe) * share)

    def _shots_at(self, foe: Character, team: int) -> float:
        threat = 0.0
        for ally in self.rules.members[team]:
            if ally.can_shoot and ally.is_fighting() and self.matchup(ally, foe).best.weapon.is_ranged():
                threat += self.threat(ally, foe)
        return threat
