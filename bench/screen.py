"""Looks for blunders in the usual tactics: the most that one fixed choice or targeting style gains on them.

`python bench/screen.py mrpg --seeds 0 20` screens twenty made-up encounters. A gain that is well above the
noise shows where the tactics reason badly.
"""

import argparse
import json
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from classics import ROLES
from generated import SHEETS, even_fight, system_of

from tiltyard import InputError, load
from tiltyard.encounter.plan_checks import Vocabulary
from tiltyard.encounter.plans import Order
from tiltyard.lab.coaching.ideas import Idea
from tiltyard.lab.coaching.search import FRESH, Side
from tiltyard.lab.runs.jobs import Entry
from tiltyard.lab.runs.stats import Paired
from tiltyard.lab.runs.watch import OFFERED, TAKEN
from tiltyard.lab.sides import teams_of

TERMS = {"seed": 1, "round_limit": 30}
WATCHED = 30
# All play so many more fights, and then at most so many stay in the running.
HEATS = ((6, 30), (18, 12), (50, 6))
FINALS = ((20, 4), (110, 2), (200, 1))
BOUND = 0.05
# The winner plays so many more fights, until it is clear on which side of the bound it is.
CONFIRMING = (200, 200, 400, 800, 800)


class Pin(NamedTuple):
    team: str
    who: str
    key: str
    value: str

    def path(self):
        return f"{self.who}.{self.key}" if self.key == "tactics" else f"{self.who}.choose.{self.key}"

    def __str__(self):
        return f"{self.path()}={self.value}"

    def as_order(self):
        """A pin makes the tactics work out all their forecasts anew. An order to the same end does not."""
        order = Order(target=self.value) if self.key == "tactics" else Order(choose={self.key: self.value})
        return Idea(self.who, order)


class Finding(NamedTuple):
    pin: Pin
    usual: float
    gain: Paired


def fixed_choices(encounter, team):
    """Each other targeting style, and each option that the tactics pass over: for the team and each kind."""
    game = encounter.system.game
    kinds = {it.group: it.sheet.tactics for it in encounter.cast if it.sheet.team == team}
    pins = [(kind, "tactics", style) for kind in kinds for style in game.styles if style != kinds[kind]]
    times = Entry(encounter, choices=True).play(TERMS, 1, WATCHED).tally.times
    pinnable = {question.key for question in game.questions}
    offers = Vocabulary(replace(encounter, plans=(), skills={}).start(), encounter.sheets).offers
    for (kind, _, key), ids in offers.items():
        for id in ids if kind in kinds and key in pinnable and len(ids) > 1 else ():
            if times.get((OFFERED, team, key, id), 0) > times.get((TAKEN, team, key, id), 0):
                pins.append((kind, key, id))
    pins = list(dict.fromkeys(pins))
    orders = [pin[1:] for pin in pins]
    pins += [(team, *order) for order in dict.fromkeys(orders) if orders.count(order) > 1]
    return [Pin(team, *pin) for pin in pins]


def play(sides, first, count):
    for side in sides:
        side.entry.keeps_player = True
        side.take(side.entry.play(TERMS, first, count))


def best_fixed_choice(encounter, teams, stints=CONFIRMING):
    """All race on shared dice. The winner was also the luckiest, so it is measured on new fights."""

    def race(sides, first, rungs):
        usual = {team: Side(encounter, team, []) for team in teams}

        def lag(pin):
            # One that has changed nothing ties with the usual tactics, and would crowd out the unlucky.
            side, plain = sides[pin], usual[pin.team]
            return side.tally == plain.tally, plain.score() - side.score()

        for count, keep in rungs:
            batch = Entry(encounter).play(TERMS, first, count)
            for plain in usual.values():
                plain.take(batch)
            play(sides.values(), first, count)
            sides, first = {pin: sides[pin] for pin in sorted(sides, key=lag)[:keep]}, first + count
        return list(sides)

    def pinned(pin):
        return Side(encounter.changed({pin.path(): pin.value}), pin.team, [])

    pins = [pin for team in teams for pin in fixed_choices(encounter, team)]
    finalists = {}
    for pin in race({pin: Side(encounter, pin.team, [pin.as_order()]) for pin in pins}, 1, HEATS):
        # A few options can be ordered but not pinned.
        with suppress(InputError):
            finalists[pin] = pinned(pin)
    best = race(finalists, FRESH // 2, FINALS)[0]
    before, after = Side(encounter, best.team, []), pinned(best)
    for count in stints:
        play([before, after], FRESH + len(after.won), count)
        low, high = after.beside(before).interval()
        if not low < BOUND < high:
            break
    return Finding(best, before.tally.win(best.team).share, after.beside(before))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", help=", ".join(SHEETS))
    parser.add_argument("--seeds", nargs=2, type=int, default=(0, 20), metavar=("FROM", "UNTIL"))
    parser.add_argument("--show", action="store_true", help="print each encounter that is over the bound")
    kinds = parser.add_mutually_exclusive_group()
    kinds.add_argument("--classic", action="store_true", help="the fights that people write by hand")
    kinds.add_argument("--objective", choices=["hold_out", "fell"], help="give every made-up fight one")
    options = parser.parse_args()
    known = ROLES if options.classic else SHEETS
    if not set(options.games) <= set(known):
        parser.error(f"there are such fights only for {', '.join(known)}")
    for game in options.games or known:
        gains = []
        for seed in range(*options.seeds):
            data = even_fight(game, seed, options.classic, options.objective)
            encounter = load(data, system=system_of(game))
            pin, usual, gain = best_fixed_choice(encounter, teams_of(encounter))
            gains.append(gain.difference())
            print(f"{game} {seed}: {usual:.0%}, {100 * gains[-1]:+.1f} with {pin}", flush=True)
            if options.show and gains[-1] > BOUND:
                print(json.dumps(data))
        over = sum(gain > BOUND for gain in gains)
        print(f"{game}: {over} of {len(gains)} over the bound, and at most {100 * max(gains):+.1f}\n")


if __name__ == "__main__":
    main()
