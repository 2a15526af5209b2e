"""What a designer would write without Tiltyard. In the peers' environment, `peers.py JOB` prints JSON."""

import json
import random
import sys
import time


def baseline(fights=400):
    """Four against four on the d20 package: 30 hit points, d20+5 against 13, 1d8+3."""
    import d20

    random.seed(1)
    attacks = 0
    started = time.perf_counter()
    for _ in range(fights):
        fighters = [{"team": number % 2, "hp": 30} for number in range(8)]
        fighters.sort(key=lambda _: d20.roll("1d20").total)
        while len({fighter["team"] for fighter in fighters if fighter["hp"] > 0}) > 1:
            for fighter in fighters:
                enemies = [
                    other for other in fighters if other["team"] != fighter["team"] and other["hp"] > 0
                ]
                if fighter["hp"] > 0 and enemies:
                    attacks += 1
                    if d20.roll("1d20+5").total >= 13:
                        min(enemies, key=lambda enemy: enemy["hp"])["hp"] -= d20.roll("1d8+3").total
    seconds = time.perf_counter() - started
    return {"attacks_a_second": attacks / seconds, "seconds_a_fight": seconds / fights}


def icepool_duel(hp=15):
    """The same two fighters as an absorbing chain."""
    import icepool

    started = time.perf_counter()
    blow = (icepool.d20 + 5 >= 13).if_else(icepool.d8 + 3, 0)

    def exchange(first, second, dealt, taken):
        if first <= 0 or second <= 0:
            return first, second
        return (first, 0) if dealt >= second else (max(0, first - taken), second - dealt)

    start = icepool.Die([(hp, hp)])
    end = icepool.map(
        lambda state, dealt, taken: exchange(*state, dealt, taken), start, blow, blow, repeat="inf"
    )
    win = float(end.marginals[1].probability(0))
    return {"seconds": time.perf_counter() - started, "win": win}


def dyce_sum():
    from dyce import H

    started = time.perf_counter()
    outcomes = len(1000 @ H(6))
    return {"seconds": time.perf_counter() - started, "outcomes": outcomes}


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (baseline, icepool_duel, dyce_sum)}
    print(json.dumps(jobs[sys.argv[1]]()))
