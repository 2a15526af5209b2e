"""Playing an encounter beside each single change to it, fight for fight."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Unpack

from tiltyard.encounter.encounter import Encounter
from tiltyard.errors import unknown
from tiltyard.lab.questions import changes
from tiltyard.lab.questions.changes import KINDS, Change
from tiltyard.lab.questions.findings import ALWAYS, HELPS, HURTS, INERT, NEVER, NOISE, Weighing, Weight
from tiltyard.lab.runs.dispatch import Dispatcher, Stint, at_least_one
from tiltyard.lab.runs.jobs import Entry
from tiltyard.lab.runs.stats import Paired, z_for
from tiltyard.lab.runs.tally import Batch, Tally
from tiltyard.lab.sides import team_called
from tiltyard.run_options import RunOptions, takes_run_options

FIGHTS = 4000
PILOT = 300


class _Trial:
    """One change, and how its fights compare with the unchanged ones of the same numbers."""

    def __init__(self, change: Change) -> None:
        self.change = change
        self.entry = Entry(change.encounter)
        self.paired = Paired()
        self.differed = False

    def take(self, batch: Batch, unchanged: Batch) -> None:
        team = self.change.team
        gained = lost = 0
        if batch.winners != unchanged.winners:
            for now, before in zip(batch.winners, unchanged.winners, strict=True):
                if now != before:
                    gained += now == team
                    lost += before == team
        self.paired += Paired(len(batch.winners), gained, lost)
        self.differed = self.differed or bool(gained or lost) or batch.tally != unchanged.tally

    def weight(self, z: float) -> Weight:
        change = self.change
        low, high = self.paired.interval(z)
        verdict = HELPS if low > 0 else HURTS if high < 0 else NOISE if self.differed else INERT
        effect = self.paired.difference()
        return Weight(
            change.kind,
            change.name,
            change.team,
            effect,
            low,
            high,
            self.paired.fights,
            verdict,
            change.usage,
        )


def _play(
    dispatcher: Dispatcher, base: Entry, trials: Sequence[_Trial], done: Tally, until: int, to_come: int
) -> Tally:
    """Bring the unchanged encounter and these trials up to so many fights."""
    unchanged = Batch(Tally(), [], 0.0)

    def take(stint: int, batch: Batch) -> None:
        nonlocal unchanged, done
        if stint == 0:
            unchanged = batch
            done += batch.tally
        else:
            trials[stint - 1].take(batch, unchanged)

    entries = [base, *(trial.entry for trial in trials)]
    dispatcher.play([Stint(entry, done.fights, until) for entry in entries], take, to_come)
    return done


@takes_run_options
def weigh(
    encounter: Encounter,
    *,
    team: str | None = None,
    only: Iterable[str] | None = None,
    fights: int = FIGHTS,
    **options: Unpack[RunOptions],
) -> Weighing:
    """Rank single changes by what they do to a team's win rate.

    `only` picks among "stats", "rulings", "tactics" and "choices".
    """
    at_least_one("The number of fights", fights)
    kinds = _kinds(KINDS if only is None else [only] if isinstance(only, str) else only)
    team = team_called(team, encounter)
    makers = {"stats": changes.stats, "rulings": changes.rulings, "tactics": changes.tactics}
    base = Entry(encounter)
    pilot = min(PILOT, fights)
    with Dispatcher(options) as dispatcher:
        trials = [_Trial(it) for kind in kinds if kind in makers for it in makers[kind](encounter, team)]
        if "choices" in kinds:
            watched = _play(
                dispatcher, Entry(encounter, choices=True), [], Tally(), pilot, len(trials) * fights
            )
            trials += map(_Trial, changes.choices(encounter, watched))
        tally = _play(dispatcher, base, trials, Tally(), pilot, (len(trials) + 1) * (fights - pilot))
        # A stat that altered not one blow of the pilot, such as speed with no map, is played no further.
        live = [trial for trial in trials if trial.differed or trial.change.kind != "stats"]
        tally = _play(dispatcher, base, live, tally, fights, 0)
    return Weighing(
        encounter=encounter,
        partial=tally.fights < fights or any(trial.paired.fights < fights for trial in live),
        team=team,
        baseline=tally.win(team),
        weights=_ranked([trial for trial in trials if trial.paired.fights]),
        fights=tally.fights,
        terms=dispatcher.terms,
        seconds=dispatcher.seconds,
    )


def _kinds(given: Iterable[str]) -> list[str]:
    wanted = {name.strip().casefold().removesuffix("s") + "s": name for name in given}
    for kind, name in wanted.items():
        if kind not in KINDS:
            raise unknown("kind", name, KINDS)
    return [kind for kind in KINDS if kind in wanted]


def _ranked(trials: list[_Trial]) -> tuple[Weight, ...]:
    z = {kind: z_for(sum(it.differed for it in trials if it.change.kind == kind)) for kind in KINDS}
    weights = {trial: trial.weight(z[trial.change.kind]) for trial in trials}
    for trial, weight in weights.items():
        if trial.change.key:
            question = (trial.change.team, trial.change.key)
            rivals = [
                weights[it]
                for it in trials
                if it is not trial and (it.change.team, it.change.key) == question
            ]
            weights[trial] = replace(weight, advice=_advice(weight, rivals))
    return tuple(sorted(weights.values(), key=lambda weight: -abs(weight.effect)))


def _advice(weight: Weight, rivals: list[Weight]) -> str:
    """Never: the tactics shun it, and insisting hurts. Always: insisting is free and beats the rest."""
    if weight.verdict == HURTS:
        return "" if weight.usage else NEVER
    no_loss = weight.verdict in (HELPS, INERT)
    return ALWAYS if no_loss and rivals and all(rival.high < weight.low for rival in rivals) else ""
