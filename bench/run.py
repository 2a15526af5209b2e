"""Measures Tiltyard beside its peers, and prints the table of docs/performance.md.

Every row is a ratio within this run. Each figure is the best of a few tries, the peers' too.
"""

import argparse
import json
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path

import adventures
import tactics
from fights import FIGHTS, SWORDSMAN
from generated import USERS_GAMES, even_fight

from tiltyard.dice import parse
from tiltyard.encounter.encounter import build_encounter
from tiltyard.engine.build import is_compiled
from tiltyard.lab import duel_odds, simulate
from tiltyard.lab.exact.duel import SECONDS
from tiltyard.play import Controls, begin, load, resume
from tiltyard.play.views.preview import Preview
from tiltyard.systems import load_system, samples

HERE = Path(__file__).parent
EXAMPLES = HERE.parent / "examples"
TRIES = 3
TILTYARD = [sys.executable, "-m", "tiltyard"]
PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
LEARNING = """
import json, sys, tiltyard
sys.path.append(sys.argv[1])
from generated import system_of
fight = tiltyard.load(json.loads(sys.argv[3]), system=system_of(sys.argv[2]))
runs = [tiltyard.simulate(fight, fights=int(sys.argv[4]), seed=seed, workers=1) for seed in (1, 2)]
print(json.dumps([run.json()["seconds"] for run in runs]))
"""


def encounter(data):
    return build_encounter(load_system(data["system"]), data)


def output(*command):
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def seconds(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def row(work, target, measured, holds):
    print(f"| {work} | {target} | {measured} | {'yes' if holds else '**no**'} |", flush=True)


class Bench:
    def __init__(self, peers, scale):
        self.peers = peers
        self.scale = scale
        self.baselines = []

    def peer(self, job):
        return output(self.peers, HERE / "peers.py", job)

    def size(self, fights):
        return max(10, round(fights * self.scale))

    def baseline(self):
        """Measured again beside each try, and the best so far counts."""
        self.baselines.append(self.peer("baseline"))
        return max(self.baselines, key=lambda run: run["attacks_a_second"])

    def rate(self, fight, fights):
        runs = [simulate(fight, fights=self.size(fights), seed=1, workers=1) for _ in range(TRIES)]
        return max(run.json()["attack_rolls"] / run.json()["seconds"] for run in runs)

    def attacks(self):
        for name, work, times in [
            ("legends", "`legends`, 4 against 4", 50),
            ("map", "the same on a 12×10 map", 15),
            ("mrpg", "`mrpg`, 4 against 4", 30),
            ("rollunder", "`rollunder`, 4 against 4", 30),
            ("crossroads", "`crossroads`, 4 against 4, all with Momentum", 10),
        ]:
            self.against_baseline(work, encounter(FIGHTS[name]), times)

    def against_baseline(self, work, fight, times):
        tries = [(self.baseline()["attacks_a_second"], self.rate(fight, 10_000)) for _ in range(TRIES)]
        rate = max(ours for _, ours in tries)
        ratio = rate / max(theirs for theirs, _ in tries)
        row(work, f"{times}× the baseline", f"{ratio:.1f}× ({rate:,.0f} attack rolls/s)", ratio >= times)

    def own(self):
        """Games in plain Python, as a user writes them."""
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run(
                [*TILTYARD, "new", "system", "starter"], cwd=folder, capture_output=True, check=True
            )
            self.against_baseline("the starter game", load(Path(folder, "starter.toml"), trust=True), 12)
        self.against_baseline("`examples/embers`", load(EXAMPLES / "embers/embers.toml", trust=True), 4)
        fight = FIGHTS["rollunder"]
        house_rule = build_encounter(load_system(str(EXAMPLES / "telling_blows.py"), trust=True), fight)
        tries = [(self.rate(house_rule, 10_000), self.rate(encounter(fight), 10_000)) for _ in range(TRIES)]
        share = max(ours for ours, _ in tries) / max(parent for _, parent in tries)
        row("`examples/telling_blows.py`", "80% of its parent", f"{share:.0%}", share >= 0.8)

    def learning(self):
        """The default tactics learn a user's game in its first fights, once in each process."""
        fights = self.size(1000)
        for game in sorted(USERS_GAMES):
            data = json.dumps(even_fight(game, 0))
            first, later = output(sys.executable, "-c", LEARNING, HERE, game, data, str(fights))
            measured = f"{first / later:.1f}× ({first:.1f} s)"
            row(f"`{game}`, its first {fights:,} fights", "at most 3× the next", measured, first <= 3 * later)

    def crowd(self):
        ratio = self.rate(encounter(FIGHTS["map"]), 10_000) / self.rate(encounter(FIGHTS["crowd"]), 300)
        row(
            "40 against 40 on a 40×30 map",
            "at most 3× the cost of an attack on the small map",
            f"{ratio:.1f}×",
            ratio <= 3,
        )

    def parties(self):
        """Each in a new process, so that the tactics' warming up counts."""
        fights = self.size(10_000)
        allowed = self.baseline()["seconds_a_fight"] * fights / 2
        for name in samples():
            if len(load(name).cast) > 2:
                command = [
                    *TILTYARD,
                    "simulate",
                    name,
                    f"--fights={fights}",
                    "--workers=1",
                    "--seed=1",
                    "--json",
                ]
                taken = min(output(*command)["seconds"] for _ in range(TRIES))
                share = taken / allowed
                work = f"the sample `{name}`, {fights:,} fights"
                row(
                    work,
                    "at most 1× the baseline's time for half as many",
                    f"{share:.2f}× ({taken:.1f} s)",
                    share <= 1,
                )

    def adventures(self):
        share, name = min((share, name) for name, share in adventures.speeds(self.size(2000)).items())
        row(
            "an adventure",
            "70% of the speed of its fights alone",
            f"{share:.0%} at worst ({name})",
            share >= 0.7,
        )

    def workers(self):
        fight, fights = encounter(FIGHTS["legends"]), self.size(1_000_000)
        one, two = (
            min(simulate(fight, fights=fights, seed=1, workers=count).json()["seconds"] for _ in range(2))
            for count in (1, 2)
        )
        row(f"two workers, {fights:,} fights", "1.8× one", f"{one / two:.2f}×", one / two >= 1.8)

    def duel(self):
        pair = [SWORDSMAN | {"name": name, "team": name, "hp": 100} for name in "AB"]
        duel = encounter({"system": "legends", "fighters": pair})
        ours = min(seconds(lambda: duel_odds(duel, "A", "B", first="A", seconds=600)) for _ in range(TRIES))
        theirs = min(self.peer("icepool_duel")["seconds"] for _ in range(TRIES))
        measured = f"{theirs / ours:.1f}× ({ours:.2f} s against {theirs:.2f} s)"
        row("an exact `legends` duel at 100 hit points", "faster than icepool at 15", measured, ours < theirs)

    def duels(self):
        for name in samples():
            if len(cast := load(name).cast) == 2:
                taken = seconds(partial(duel_odds, load(name), *(it.name for it in cast), seconds=600))
                work, target = f"the duel of the sample `{name}`", f"within the default {SECONDS:.0f} s"
                row(work, target, f"{taken / SECONDS:.2f}× ({taken:.1f} s)", taken <= SECONDS)

    def sum(self):
        ours, theirs = seconds(lambda: parse("1000d6").totals()), self.peer("dyce_sum")["seconds"]
        measured = f"{theirs / ours:,.0f}× ({ours:.3f} s against {theirs:.1f} s)"
        row("the distribution of `1000d6`", "30× faster than dyce", measured, theirs / ours >= 30)

    def prompts(self):
        exact = []
        slowest, name = max(
            (min(statistics.quantiles(prompt_times(name, exact), n=20)[-1] for _ in range(TRIES)), name)
            for name in samples()
        )
        share = statistics.mean(exact)
        measured = f"{1000 * slowest:.0f} ms in the slowest sample, `{name}`; {share:.1%} of all odds exact"
        row(
            "the odds of all options of a prompt",
            "under 100 ms at the 95th percentile",
            measured,
            slowest < 0.1,
        )

    def start(self):
        def best(*command):
            return min(
                seconds(lambda: subprocess.run(command, capture_output=True, check=True)) for _ in range(10)
            )

        theirs = best(self.peers, "-c", "import d20")
        for arguments in (["--help"], ["roll", "d20"]):
            ours = best(*TILTYARD, *arguments)
            measured = f"{ours / theirs:.2f}× ({1000 * ours:.0f} ms)"
            row(
                f"`tiltyard {' '.join(arguments)}`", "within 2× of `import d20`", measured, ours <= 2 * theirs
            )

    def length(self):
        short, long = (min(save_times(steps) for _ in range(TRIES)) for steps in (50, 5000))
        measured = f"{long / short:.2f}× ({1000 * long:.0f} ms)"
        row(
            "opening, answering and undoing at 5,000 steps",
            "about as fast as at 50",
            measured,
            long <= 1.5 * short,
        )

    def memory(self):
        def peak(fights):
            command = [
                *TILTYARD,
                "simulate",
                "duel",
                f"--fights={fights}",
                "--workers=1",
                "--seed=1",
                "--json",
            ]
            return peak_memory(*command)

        few, many = peak(self.size(10_000)), peak(self.size(1_000_000))
        work, target = (
            f"peak memory of {self.size(1_000_000):,} fights",
            "within 10% of a hundredth as many, under 200 MB",
        )
        row(work, target, f"{many / few:.2f}× ({many:.0f} MB)", many <= 1.1 * few and many < 200)

    def expert(self):
        fights = self.size(20)
        run = simulate(load("ford").with_skill("expert"), fights=fights, seed=1, workers=1)
        each = run.seconds / fights
        usual = simulate(load("ford"), fights=100 * fights, seed=1, workers=1).seconds / (100 * fights)
        measured = f"{each / usual:,.0f}× the usual tactics' time ({each:.2f} s)"
        row("a fight of `ford`, with experts on both sides", "under a second", measured, each < 1)

    def skills(self):
        tactics.table(self.scale)

    def army(self):
        few, many = army_costs(125), army_costs(500)
        for work, measure, unit in [
            ("peak memory", "memory", "MB"),
            ("the save", "save", "MB"),
            ("processor time", "time", "s"),
        ]:
            ratio = (many[measure] / many["lines"]) / (few[measure] / few["lines"])
            # Each fighter looks over every other for a target, so a line takes longer in a larger fight.
            most = 4 if measure == "time" else 1.2
            row(
                f"{work} of `play --auto` with {many['fighters']:,} fighters, for each line of the log",
                f"at most {most}× that of a quarter as many" + ", under 1 GB in all" * (measure == "memory"),
                f"{ratio:.2f}× ({many[measure]:.0f} {unit} in all)",
                ratio <= most and (measure != "memory" or many[measure] < 1024),
            )


def peak_memory(*command):
    """In MB."""
    return output(sys.executable, "-c", PEAK_MEMORY, *command) / (
        2**20 if sys.platform == "darwin" else 2**10
    )


def army_costs(side):
    soldier = {"count": side, "hp": 30, "weapons": [{"name": "Axe", "damage": "2d6", "to_hit": 4}]}
    armies = [soldier | {"name": name, "team": name.lower()} for name in "AB"]
    with tempfile.TemporaryDirectory() as folder:
        file, save = Path(folder, "army.json"), Path(folder, "army.fight")
        file.write_text(json.dumps({"system": "legends", "fighters": armies}))
        started = sum(os.times()[2:4])
        costs = {"memory": peak_memory(*TILTYARD, "play", file, "--auto", "--seed=1", "--save", save)}
        costs |= {"time": sum(os.times()[2:4]) - started, "save": save.stat().st_size / 2**20}
        with closing(resume(save)) as live:
            return costs | {"fighters": 2 * side, "lines": len(live.log())}


def save_times(steps):
    """Two who cannot hurt each other take five steps a round."""
    pair = [SWORDSMAN | {"name": name, "team": name, "armor": 99} for name in "AB"]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "long.fight")
        endless = encounter({"system": "legends", "fighters": pair})
        begin(
            endless, path, seed=1, controls=Controls(tactics=frozenset({0, 1})), round_limit=steps // 5
        ).close()
        started = time.perf_counter()
        with closing(resume(path)) as live:
            live.control(live.fight.fighters, tactics=False)
            for _ in range(10):
                live.answer("attack")
            for _ in range(10):
                live.undo()
        return time.perf_counter() - started


def prompt_times(sample, exact):
    """Plays the sample, and times the odds of every option. `exact` gets whether each was."""
    times = []
    for seed in range(3):
        live = begin(load(sample), seed=seed)
        while live.prompt is not None and live.fight.round < 10:
            started = time.perf_counter()
            preview = Preview(live)
            for offer in live.prompt.legal:
                exact.append(preview.odds(preview.line(offer.id)).exact)
            if live.prompt.legal:
                times.append(time.perf_counter() - started)
            advance(live)
    return times


def advance(live):
    """Walks through an attack's questions one by one, and leaves other turns to the tactics."""
    legal = live.prompt.legal
    if legal and (live.prompt.key != "action" or legal[0].id == "attack"):
        live.answer(legal[-1 if live.fight.turn != live.prompt.owner else 0].id)
    else:
        live.auto()


def main():
    rows = [
        "attacks",
        "own",
        "learning",
        "parties",
        "adventures",
        "workers",
        "duel",
        "duels",
        "sum",
        "prompts",
        "start",
        "crowd",
        "memory",
        "length",
        "army",
        "expert",
        "skills",
    ]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", required=True, help="the Python that has bench/peers.txt installed")
    parser.add_argument("--only", nargs="+", choices=rows, default=rows)
    options = parser.parse_args()
    # Plain Python is far slower, so it plays fewer fights.
    bench = Bench(options.peers, 1 if is_compiled() else 0.05)
    build = "compiled" if is_compiled() else "plain"
    print(f"Python {platform.python_version()}, {build}, {platform.machine()}, {os.cpu_count()} cores\n")
    print("| work | target | measured | holds |\n| --- | --- | --- | --- |")
    for name in options.only:
        getattr(bench, name)()
    if bench.baselines:
        print(f"\nThe baseline made {bench.baseline()['attacks_a_second']:,.0f} attack rolls a second.")


if __name__ == "__main__":
    main()
