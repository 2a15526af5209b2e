"""How much the play matters: each party sample under each skill, the best fixed choice and the coach."""

from tiltyard import coach, load, simulate
from tiltyard.lab.coaching.ideas import ideas_for
from tiltyard.lab.sides import team_called
from tiltyard.systems import samples

FIGHTS, EXPERT_FIGHTS, SCREENING = 4000, 150, 400
FINALISTS = 5
COACH_SECONDS = 30


def fixed_choices(encounter, team):
    """Each option and targeting style, pinned for the team and for each of its kinds of fighter."""
    pinnable = {question.key for question in encounter.system.game.questions}
    pins = {}
    for who, order in ideas_for(encounter, team):
        if order.target in encounter.system.game.styles:
            pins[f"{who}.tactics", order.target] = None
        pins |= {(f"{who}.choose.{key}", id): None for key, id in order.choose.items() if key in pinnable}
    return list(pins)


def table(scale):
    def rate(encounter, fights, seed):
        return simulate(encounter, fights=max(10, round(fights * scale)), seed=seed).teams[team]

    def shown(rate):
        return f"{rate.share:.0%} ± {50 * (rate.high - rate.low):.0f}"

    def pinned(pin, fights, seed):
        return rate(encounter.changed(dict([pin])), fights, seed)

    print("\n| sample, team | careless | usual | expert | coach | best single fixed choice |")
    print("| --- | --- | --- | --- | --- | --- |")
    for name in samples():
        encounter = load(name)
        team = team_called(None, encounter)
        if len(encounter.cast) <= 2:
            continue
        # The best of many is also the luckiest, so each round of choosing has fights of its own.
        pins = sorted(fixed_choices(encounter, team), key=lambda pin: -pinned(pin, SCREENING, 2).share)
        best = max(pins[:FINALISTS], key=lambda pin: pinned(pin, FIGHTS // 2, 3).share)
        cells = [
            shown(rate(encounter.with_skill({team: "careless"}), FIGHTS, 1)),
            shown(rate(encounter, FIGHTS, 1)),
            shown(rate(encounter.with_skill({team: "expert"}), EXPERT_FIGHTS, 1)),
            shown(coach(encounter, team=team, seconds=COACH_SECONDS, seed=1).after),
            f"{shown(pinned(best, FIGHTS, 1))}: `{'='.join(best)}`",
        ]
        print(f"| `{name}`, {team} | {' | '.join(cells)} |", flush=True)
