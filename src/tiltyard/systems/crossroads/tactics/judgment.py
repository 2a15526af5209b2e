"""What the tactics think a blow is worth. Worth is counted in their own boxes."""

from typing import Final, cast, final

from mypy_extensions import i64, mypyc_attr

from tiltyard.kit import ADJACENT, Fighter, Forecast, Option, Tactics, goals_of, holds_out, is_mark
from tiltyard.systems.crossroads.rules import questions
from tiltyard.systems.crossroads.rules.attacks import Blow
from tiltyard.systems.crossroads.rules.fighter import Character, boxes_left
from tiltyard.systems.crossroads.rules.gear import UNARMED, Gear
from tiltyard.systems.crossroads.rules.rounds import Rounds
from tiltyard.systems.crossroads.tactics import trials
from tiltyard.systems.crossroads.tactics.matchups import (
    ONE_ACTION,
    Matchup,
    Odds,
    Strike,
)

# A wound dealt counts for so many taken: as a rule, against the clock, and with time on one's side.
BOLDNESS: Final = 1.2
HURRY: Final = 3.0
PATIENCE: Final = 0.5
# Where a team loses by its marks' fall, its others' boxes count for this much.
GUARD_WORTH: Final = 0.5
# A blow wears a defense down, which adds this share of an ally's threat to the next.
WEAR: Final = 0.5


class Stakes:
    """What one foe means to a team.

    A wound on it is worth `rate` of the team's own, and `pressure` is all of their threats against it.
    """

    def __init__(self, rate: float, threats: list[float]) -> None:
        self.rate = rate
        self.pressure = max(0.01, sum(threats, 0.0))
        self.wear = WEAR * self.pressure / len(threats) * (1 - 0.5 / len(threats))
        # The share that each plight of the foe's adds to the pressure. Empty until it is asked for.
        self.openings: list[float] = []

    def opening(self, share: float, boxes: int) -> float:
        """What it is worth to add a share to the team's next blows on a foe with so many boxes left."""
        return share * min(self.pressure, 0.5 * boxes) * self.rate


@final
class _Kind:
    """What is known of fighters with one sheet: their matchup with each kind, and each team's stakes."""

    def __init__(self, number: i64, kinds: int, teams: int) -> None:
        self.number: Final = number
        self.matchups: Final[list[Matchup | None]] = [None] * kinds
        self.stakes: Final[list[Stakes | None]] = [None] * teams


@mypyc_attr(allow_interpreted_subclasses=True)
class Judgment(Tactics):
    def __init__(self, fight: Rounds) -> None:
        super().__init__(fight)
        self.rules = fight
        self.odds = Odds(fight)
        self.stances = Forecast(fight, trials.harm_in_stance, effects=False)
        self.reliefs = Forecast(fight, trials.relief, effects=False)
        self._sheets_read: i64 = -1
        # Each fighter's kind. Copies are of one, and share what is known about it.
        self._kinds: list[_Kind] = []

    def _kind(self, fighter: Character) -> _Kind:
        if self._sheets_read != self.rules.sheets_read:
            self._sort_cast()
        return self._kinds[fighter.index]

    def _sort_cast(self) -> None:
        rules = self.rules
        keys = [(it.sheet.model_dump_json(exclude={"name"}), is_mark(rules, it)) for it in rules.fighters]
        distinct = list(dict.fromkeys(keys))
        kinds = {key: _Kind(number, len(distinct), len(rules.teams)) for number, key in enumerate(distinct)}
        self._kinds, self._sheets_read = [kinds[key] for key in keys], rules.sheets_read

    def matchup(self, me: Character, foe: Character) -> Matchup:
        matchups, kind = self._kind(me).matchups, self._kinds[foe.index].number
        matchup = matchups[kind]
        if matchup is None:
            matchup = matchups[kind] = Matchup(self.odds, me, foe)
        return matchup

    def threat(self, me: Character, foe: Character) -> float:
        return self.matchup(me, foe).threat

    def stakes(self, me: Character, foe: Character) -> Stakes:
        by_team = self._kind(foe).stakes
        stakes = by_team[me.team]
        if stakes is None:
            stakes = by_team[me.team] = self._weigh(me, foe)
        return stakes

    def _weigh(self, me: Character, foe: Character) -> Stakes:
        """The fewer boxes the enemy has beside the team's own, the dearer each."""
        allies = self.rules.members[me.team]
        own = sum([it.all_boxes * self.weight(it) for it in allies], 0.0)
        theirs = sum([it.all_boxes * self.weight(it) for it in self.rules.rivals[me.team]], 0.0)
        mood = HURRY if holds_out(self.rules, foe) else PATIENCE if holds_out(self.rules, me) else 1.0
        rate = BOLDNESS * mood * self.weight(foe) * own / max(1.0, theirs)
        return Stakes(rate, [self.threat(ally, foe) for ally in allies])

    def gain_from_help(self, ally: Character, foe: Character) -> float:
        """The harm that a1 adds to its next Quick Attack."""
        strike, haste = self.matchup(ally, foe).best, self.rules.quick_disadvantage
        return (strike.odds(1 - haste) - strike.odds(-haste)) * strike.usual_harm

    def weight(self, fighter: Character) -> float:
        return 1.0 if is_mark(self.rules, fighter) or self.mark_of(fighter.team) is None else GUARD_WORTH

    def danger(self, enemy: Fighter, fighter: Fighter) -> float:
        return self.threat(cast(Character, enemy), cast(Character, fighter))

    def mark_of(self, team: int) -> Character | None:
        """One of its marks, and one who is still fighting if there is any."""
        found: Character | None = None
        for goal in goals_of(self.rules):
            for index in goal.marks:
                mark = self.rules.fighters[index]
                if mark.team == team and (found is None or not found.is_fighting()):
                    found = mark
        return found

    def harm(self, strike: Strike, foe: Character) -> float:
        """What one hit is worth. Little more than fells the target is of use."""
        return min(strike.harm(foe), boxes_left(foe) + 0.5)

    def edge(self, me: Character, foe: Character, weapon: Gear) -> int:
        """What it has now that it would lack if both were fresh and in melee."""
        if me.effects or me.damaged or me.stance or foe.effects or weapon.range != ADJACENT:
            return self.rules.attack_edge(me, foe, weapon, weapon.styles[0].number)
        return 0

    def quick_worth(self, me: Character, foe: Character, weapon: Gear) -> float:
        """The harm of a Quick Attack, on average."""
        strike = self.matchup(me, foe).strike(weapon)
        odds = strike.odds(self.edge(me, foe, weapon) - self.rules.quick_disadvantage)
        return odds * self.harm(strike, foe)

    def action_worth(self, me: Character, foe: Character) -> float:
        """About what one Action of attacking is worth."""
        if not self.can_harm(me, foe):
            return 0.0
        return ONE_ACTION * self.threat(me, foe) * self.stakes(me, foe).rate

    def can_harm(self, attacker: Character, target: Character) -> bool:
        """With anything that it owns, in hand or not."""
        return (not target.undead and not target.resistances) or self._gets_through(attacker, target)

    def _gets_through(self, attacker: Character, target: Character) -> bool:
        matchup = self.matchup(attacker, target)
        if any(strike.boxes > 0 and self.is_left(attacker, strike.weapon) for strike in matchup.strikes):
            return True
        return len(attacker.broken) > 0 and matchup.strike(UNARMED).boxes > 0

    def is_left(self, owner: Character, weapon: Gear) -> bool:
        return not owner.has_used_up(weapon) and weapon.id not in owner.broken

    def best_weapon(self, attacker: Character, target: Character, weapons: list[Gear]) -> Gear:
        """Of those that allow the style, if one is pinned."""
        if len(weapons) > 1 and questions.STYLE.key in attacker.pins:
            pin = attacker.pins[questions.STYLE.key]
            weapons = [each for each in weapons if any(style.id == pin for style in each.styles)] or weapons
        if len(weapons) == 1:
            return weapons[0]
        band = self.rules.distance(attacker, target)
        best, most = weapons[0], -1.0
        for weapon in weapons:
            worth = self.quick_worth(attacker, target, weapon) if weapon.reach() >= band else -1.0
            if worth > most:
                best, most = weapon, worth
        return best

    def best_style(self, blow: Blow, styles: list[Option]) -> Option:
        if not self.rules.counters:
            return styles[0]
        trial = Blow(blow.attacker, blow.target, blow.weapon, blow.catches)
        odds = []
        for style in styles:
            trial.style = style
            odds.append(self.odds.of(trial))
        return styles[odds.index(max(odds))]
