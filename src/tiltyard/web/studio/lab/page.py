"""The Lab page: pick an encounter and a question, and read the answer."""

import asyncio
from copy import deepcopy
from functools import partial

from fastapi import Request
from nicegui import ui

from tiltyard.encounter.encounter import Encounter, takes_plans
from tiltyard.errors import InputError
from tiltyard.lab.runs.effort import EXPERT_FIGHTS
from tiltyard.reading.faults import Faults, validate
from tiltyard.reading.shapes import shape_of
from tiltyard.run_options import TERMS
from tiltyard.web.server.site import site
from tiltyard.web.studio.encounters.cards import dead_end, sides
from tiltyard.web.studio.encounters.catalog import PAGE_SECONDS, Address, listings, open_source, source_in
from tiltyard.web.studio.encounters.drafts import Draft
from tiltyard.web.studio.forms.form import Form
from tiltyard.web.studio.forms.nodes import Node
from tiltyard.web.studio.forms.widgets import (
    Action,
    box,
    button,
    empty,
    guarded,
    heading,
    leave_for,
    link,
    menu,
    named,
)
from tiltyard.web.studio.lab.offers import Offers
from tiltyard.web.studio.lab.questions import QUESTIONS, Duel, Question, Simulate, Skills
from tiltyard.web.studio.lab.results import POLL_SECONDS, draw_answer, draw_progress
from tiltyard.web.studio.lab.runs import TOO_LARGE, Answer, Run, Runs
from tiltyard.web.studio.shell import frame

FINE_PRINT = (*TERMS, "seconds", "count")
SHELVES = {"given": "From the command line", "file": "Your encounters", "sample": "Samples"}


def register() -> None:
    runs = Runs()
    site().closing.callback(runs.close)

    @ui.page("/lab", response_timeout=PAGE_SECONDS)
    async def lab(request: Request) -> None:
        source = source_in(request.query_params)
        with frame("Lab", "Lab", styles=("studio.css",)):
            try:
                if source is None:
                    await _offer_encounters()
                else:
                    Bench(source, await open_source(source), runs).draw()
            except InputError as error:
                dead_end(error)


async def _offer_encounters() -> None:
    with box("st-top"):
        heading(
            "The Lab", 1, "Exact odds and thousands of playtests, from the same rules. Pick a fight to study."
        )
    shelves = {
        title: [
            (it.source, it.encounter.title, it.encounter.system.game.title)
            for it in await listings(kind)
            if it.encounter
        ]
        for kind, title in SHELVES.items()
    }
    saves = [it for it in await site().tables.saved() if not it.problem and not it.over]
    shelves["Saved fights, from where they stand"] = [
        (Address("fight", it.id), it.title, f"{it.system} · round {it.round or 1}") for it in saves
    ]
    for title, entries in shelves.items():
        if entries:
            with box("st-section"):
                heading(title)
                with box("st-choices"):
                    for source, name, about in entries:
                        with link("", f"/lab?{source.query}", "st-card st-choice"):
                            ui.label(name).classes("st-h3")
                            ui.label(about).classes("st-about")


async def _edit_with_plans(encounter: Encounter, answer: Answer) -> None:
    draft = await asyncio.to_thread(lambda: Draft.of(encounter.with_plans(answer.plans)))
    draft.is_changed = True
    draft.keep()
    await leave_for(draft.url)


class Bench:
    """One encounter's questions. Each has its form as `typed`, and the run that is `shown` beside it."""

    def __init__(self, source: Address, encounter: Encounter, runs: Runs) -> None:
        self.source, self.encounter, self.runs = source, encounter, runs
        self.offers = Offers(encounter)
        self.form = Form(self._check, self.offers)
        self.typed = {name: self.offers.opening(question) for name, question in QUESTIONS.items()}
        self.asking = next(iter(QUESTIONS))
        self.shown = {run.question.name: run for run in reversed(runs.of(source.query))}
        self.typed |= {name: deepcopy(run.typed) for name, run in self.shown.items()}
        self.awaited: Run | None = None
        self.is_checking = False

    def draw(self) -> None:
        with box("st-spread st-top"):
            with box("st-stack st-tight"):
                where = " · from where it stands" if self.encounter.position else ""
                ui.label(f"Lab · {self.encounter.system.game.title}{where}").classes("ty-eyebrow")
                heading(self.encounter.title, 1)
                sides(self.encounter)
            with box("st-actions"):
                self.earlier = button("Earlier answers", icon="history")
                menu(self.earlier, lambda: [
                    (run.question.name, " ".join(run.answer.exhibit.summary[:1]), partial(self._recall, run))
                    for run in self.runs.of(self.source.query)
                    if run.answer
                ])  # fmt: skip
                if self.source.kind != "fight":
                    is_draft = self.source.kind == "draft"
                    link("Edit", f"/edit/{self.source.name}" if is_draft else f"/edit?{self.source.query}")
                link("Another fight", "/lab")
        with box("st-tabs"), ui.tabs().props("dense align=left inline-label") as self.tabs:
            for name, question in QUESTIONS.items():
                ui.tab(name, icon=question.icon)
        self.tabs.on_value_change(lambda event: self._ask_about(str(event.value)))
        with box("st-split st-lab"):
            self.panel = box("st-card st-aside st-question").props("role=form")
            self.results = box("st-stack st-results")
        latest = next(iter(self.runs.of(self.source.query)), None)
        self._open(latest.question.name if latest else self.asking)
        ui.timer(POLL_SECONDS, self._watch)

    def _recall(self, run: Run) -> None:
        name = run.question.name
        self.typed[name], self.shown[name] = deepcopy(run.typed), run
        self._open(name)

    def _open(self, name: str) -> None:
        if self.tabs.value == name:
            self._ask_about(name)
        self.tabs.value = name

    def _simulate_instead(self, run: Run) -> None:
        changes = deepcopy(run.typed.get("changes", []))
        if isinstance(duel := run.question, Duel) and self.encounter.position is None:
            names = [
                it.sheet.name for it in run.encounter.cast if it.sheet.name not in (duel.one, duel.other)
            ]
            changes += [{"path": f"{name}.count", "value": "0"} for name in names]
        self.typed[Simulate.name] = {"changes": changes}
        self._open(Simulate.name)
        self._run()

    def _next_step(self, run: Run, answer: Answer) -> tuple[str, Action, str] | None:
        if isinstance(run.question, Simulate):
            return "Compare skills", partial(self._compare_skills, run), Skills.icon
        if answer.plans and run.encounter.position is None and takes_plans(run.encounter.system.game):
            return "Edit a copy with this plan", guarded(_edit_with_plans, run.encounter, answer), "edit"
        return None

    def _compare_skills(self, run: Run) -> None:
        kept = {key: value for key, value in run.typed.items() if key in (*TERMS, "skill", "changes")}
        if run.question.model_dump()["fights"] in range(EXPERT_FIGHTS):
            kept["fights"] = run.typed["fights"]
        self.typed[Skills.name] = self.offers.opening(Skills) | deepcopy(kept)
        self._open(Skills.name)
        self._run()

    def _ask_about(self, name: str) -> None:
        self.asking, self.is_checking, self.form.faults = name, False, ()
        root = Node(self.typed[name], shape_of(QUESTIONS[name]))
        keys = [key for key in root.shape.fields if key not in (*FINE_PRINT, "changes")]
        with named(self.panel, name).clear():
            heading(QUESTIONS[name].asks, 3)
            self.form.fields(root, [*keys, "changes"])
            with (
                ui.expansion("More settings")
                .props("dense duration=0")
                .classes("st-fold st-more") as self.more
            ):
                self.form.fields(root, [key for key in FINE_PRINT if key in root.shape.fields])
            self.refusal = ui.label().classes("st-fault").props("role=alert")
            self.go = named(button("Run", self._run, "play_arrow", main=True), "Run")
        self.form.show()
        self._draw_results()

    def _check(self) -> Question | None:
        """Faults show once Run has been tried, and not while a form is first being filled in."""
        self.refusal.text = ""
        try:
            question = validate(QUESTIONS[self.asking], self.typed[self.asking])
        except Faults as found:
            self.refusal.text = "\n".join(map(str, self.form.show(found.faults if self.is_checking else ())))
            return None
        self.form.show(())
        return question

    def _run(self) -> None:
        self.is_checking = True
        if (question := self._check()) is None:
            self.more.value = self.more.value or any(
                set(it.path) & set(FINE_PRINT) for it in self.form.faults
            )
            return
        typed, checkpoints = deepcopy(self.typed[self.asking]), site().folder / "cache" / "sweeps"
        try:
            self.shown[self.asking] = self.runs.start(
                self.source.query, self.encounter, question, typed, checkpoints
            )
        except InputError as error:
            self.refusal.text = str(error)
        else:
            self._draw_results()
            self.results.client.run_javascript(
                f"getHtmlElement({self.results.id}).scrollIntoView({{block: 'nearest'}})"
            )

    def _watch(self) -> None:
        if self.awaited is not self.runs.going():
            self._draw_results()

    def _draw_results(self) -> None:
        self.awaited, run = self.runs.going(), self.shown.get(self.asking)
        self.go.enabled = self.awaited is None
        self.earlier.visible = sum(bool(it.answer) for it in self.runs.of(self.source.query)) > 1
        with self.results.clear():
            if self.awaited:
                draw_progress(self.awaited)
            if run is None:
                if not self.awaited:
                    advice = "Every form starts with a sensible question. Press Run."
                    with box("st-card"):
                        empty("science", "No answer yet", advice)
            elif run is self.awaited:
                return
            elif answer := run.answer:
                draw_answer(run, answer, self._next_step(run, answer))
            else:
                with box("st-card st-stack"):
                    heading("No answer", 3)
                    ui.label(run.job.refusal).classes("st-fault").props("role=alert")
                    if run.job.refusal == TOO_LARGE:
                        with box("st-actions"):
                            button("Simulate it instead", partial(self._simulate_instead, run), "casino")
