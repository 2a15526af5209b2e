"""Choices at the live table: from the tape, a typed line or the tactics."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar, cast

from tiltyard.engine.fighter import Fighter
from tiltyard.engine.questions import Option, Question
from tiltyard.engine.tables.table import AnyOption, Table
from tiltyard.engine.tactics import lookahead
from tiltyard.engine.tactics.alternatives import cells_to_try, fighters_to_try, numbers_to_try, options_to_try
from tiltyard.engine.tactics.expert import thinks_about
from tiltyard.errors import InputError
from tiltyard.play.live.foresight import decision_so_far
from tiltyard.play.live.line import Answer
from tiltyard.play.live.prompts import Kind, Offer, Prompt
from tiltyard.play.live.table.base import Pause
from tiltyard.play.live.table.chance import ChanceTable
from tiltyard.play.live.tape import (
    ONLY_OPTION,
    PERSON,
    TACTICS,
    UNASKED,
    Entry,
    answer_entry,
)
from tiltyard.play.live.viewer import keep_to_known
from tiltyard.space.grids import Reach

F = TypeVar("F", bound=Fighter)


class LiveTable(ChanceTable):
    def choose(
        self,
        who: Fighter,
        question: Question,
        options: list[AnyOption],
        other: Fighter | None = None,
        about: object = None,
        amount: int = 0,
    ) -> AnyOption:
        self.run_edits(at_request=True)
        barred: list[Any] = [option for option in self.bars if isinstance(option, Option)]
        by_id = {option.id: option for option in options}
        by_id |= {option.id: option for option in barred if option.id not in by_id}
        offers = [self._offer(option, id, option.label, option in options) for id, option in by_id.items()]
        ask_tactics = partial(Table.choose, self, who, question, options, other, about, amount)
        prompt = self._prompt("choice", who, question, offers, other)
        if question.follow_up:
            self.tape.fill_in(answer_entry(prompt, options[0].id, ONLY_OPTION))

        def to_try(id: str) -> list[Any]:
            return options_to_try(by_id[id], cast(list[Option], options))

        return by_id[str(self._answer(prompt, question, lambda: ask_tactics().id, to_try))]

    def pick(self, who: Fighter, question: Question, candidates: list[F], about: object = None) -> F:
        self.run_edits(at_request=True)
        barred: list[Any] = [fighter for fighter in self.bars if isinstance(fighter, Fighter)]
        by_name = {fighter.name: fighter for fighter in [*candidates, *barred]}
        legal = set(candidates)
        offers = [self._offer(one, name, name, one in legal) for name, one in by_name.items()]
        prompt = self._prompt("target", who, question, offers)
        ask_tactics = partial(Table.pick, self, who, question, candidates, about)

        def to_try(name: str) -> list[Any]:
            return fighters_to_try(self.fight, who, by_name[name], cast(list[Fighter], candidates))

        return by_name[str(self._answer(prompt, question, lambda: ask_tactics().name, to_try))]

    def place(self, who: Fighter, question: Question, reach: Reach, about: object = None) -> int:
        self.run_edits(at_request=True)
        prompt = replace(self._prompt("hex", who, question), reach=reach)
        ask_tactics = partial(Table.place, self, who, question, reach, about)
        to_try = partial(cells_to_try, self.fight, who, reach=reach)
        wanted = int(self._answer(prompt, question, ask_tactics, to_try))
        if next(it["by"] for it in reversed(self.tape.played) if it.get("key") == prompt.key) == PERSON:
            keep_to_known(reach, who, wanted)
        if (cell := reach._cut_short(wanted)) != wanted:
            self.tell("", "[who:{who} finds the way blocked, and stops]", who)
        return cell

    def number(self, who: Fighter, question: Question, low: int, high: int, about: object = None) -> int:
        self.run_edits(at_request=True)
        prompt = replace(self._prompt("number", who, question), low=low, high=high)
        ask_tactics = partial(Table.number, self, who, question, low, high, about)
        to_try = partial(numbers_to_try, low=low, high=high)
        return int(self._answer(prompt, question, ask_tactics, to_try))

    def _offer(self, option: Option | Fighter, id: str, label: str, is_legal: bool) -> Offer:
        index = option.index if isinstance(option, Fighter) else None
        return Offer(id, label, self.notes.get(option, ""), "" if is_legal else self.bars[option], index)

    def _prompt(
        self,
        kind: Kind,
        who: Fighter,
        question: Question,
        offers: Sequence[Offer] = (),
        other: Fighter | None = None,
    ) -> Prompt:
        hints = tuple(self.hints)
        self.hints, self.notes, self.bars = [], {}, {}
        return Prompt(
            kind,
            question.key,
            question.title,
            question.rule,
            who.index,
            None if other is None else other.index,
            question.gm,
            question.usual,
            question.window,
            tuple(offers),
            hints,
        )

    def _answer(
        self,
        prompt: Prompt,
        question: Question,
        ask_tactics: Callable[[], Answer],
        to_try: Callable[[Any], list[Any]],
    ) -> Answer:
        """`to_try` gives the answers that an expert weighs, from the usual one."""
        self.requests += 1
        entry = self.tape.answer_to(prompt, partial(_fits, prompt))
        fresh = entry is None
        if entry is None:
            entry = self._fresh_answer(prompt)
        if entry["by"] == TACTICS:
            # They are asked on a replay too, for their memory and their stream.
            usual, who = ask_tactics(), self.fight.fighters[prompt.owner]
            if fresh:
                is_expert = thinks_about(who, question)
                entry["value"] = self._best(who, question, to_try(usual)) if is_expert else usual
            if entry["value"] != usual:
                self.ask.intent = None
        self.tape.add(entry)
        value: Answer = entry["value"]
        self._hear(prompt, value, fresh)
        if entry.get("forced"):
            self.tell("gm", "The GM overrides the rules for {fighter}", self.fight.fighters[prompt.owner])
        self.run_edits(at_request=False)
        return value

    def _best(self, who: Fighter, question: Question, answers: list[Any]) -> Any:
        decision = decision_so_far(self.start, self.heard or (), self.tape, self.apply_edit)
        if decision is None or len(self.fight.fighters) != self.known:
            return answers[0]
        return lookahead.Lookahead(self.fight).best(
            decision, who, question.key, answers, self.ask.intent_of(who)
        )

    def _fresh_answer(self, prompt: Prompt) -> Entry:
        """An answer by the tactics has yet to get its value."""
        line, controls = self.given.line, self.controls
        said = None if line is None else line.answer(prompt, self.fight)
        if said is None and self.given.earlier is not None:
            before = self.given.earlier.declared()
            try:
                said = self.given.earlier.answer(prompt, self.fight)
            except InputError:  # what it named has fallen since, so the question is put
                self.given.earlier = before.resumed()
        if said is not None:
            if prompt.window:
                self.controls = replace(controls, hands=controls.hands - {prompt.owner})
            entry = answer_entry(prompt, said, PERSON)
            return entry if _fits(prompt, entry) else entry | {"forced": True}
        automatic = prompt.owner in controls.tactics or prompt.owner in controls.this_turn
        hand_is_up = prompt.window and prompt.owner in controls.hands
        if prompt.kind in ("choice", "target"):
            if len(prompt.legal) == 1:
                return answer_entry(prompt, prompt.legal[0].id, ONLY_OPTION)
            if not prompt.legal and (automatic or not prompt.offers):
                raise InputError(f"That leaves no answer to '{prompt.title}'. Undo the action first.")
            if prompt.window and not (automatic or hand_is_up):
                return answer_entry(prompt, prompt.legal[0].id, UNASKED)
        elif prompt.kind == "number" and prompt.low == prompt.high:
            return answer_entry(prompt, prompt.low, ONLY_OPTION)
        if automatic and not self._halts() and not hand_is_up:
            return answer_entry(prompt, None, TACTICS)
        if prompt.reach is not None and prompt.reach.cells() == [prompt.reach.start]:
            return answer_entry(prompt, prompt.reach.start, ONLY_OPTION)
        if line is not None:
            line.check_used(self.fight, prompt)
        self.was_halted = automatic and not hand_is_up
        raise Pause(prompt)


def _fits(prompt: Prompt, entry: Entry) -> bool:
    value, forced = entry["value"], entry.get("forced", False)
    if prompt.reach is not None:
        return bool(forced or prompt.reach.allows(value))
    if prompt.kind == "number":
        return bool(prompt.low <= value <= prompt.high)
    return any(offer.id == value for offer in (prompt.offers if forced else prompt.legal))
