"""The live table: it answers from the tape, a typed line, the generator or the tactics, or it pauses."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar, cast

from tiltyard.dice import Dice, Rng, Throw
from tiltyard.engine.fighter import NOBODY, Fighter
from tiltyard.engine.questions import NEVER, Option, Question, Roll, grade_check
from tiltyard.engine.state import Snapshot
from tiltyard.engine.system import System
from tiltyard.engine.tables.table import Table
from tiltyard.engine.tactics import lookahead
from tiltyard.engine.tactics.expert import thinks_about
from tiltyard.errors import InputError
from tiltyard.play.live.events import Event, record
from tiltyard.play.live.foresight import Heard, decision_so_far
from tiltyard.play.live.line import Answer, Line
from tiltyard.play.live.prompts import Controls, Kind, Offer, Prompt
from tiltyard.play.live.rolls import (
    IN_SECRET,
    IN_THE_OPEN,
    aside,
    grade_in_words,
    own_roll_event,
    roll_event,
    roll_hints,
)
from tiltyard.play.live.tape import (
    GENERATOR,
    ONLY_OPTION,
    PERSON,
    TACTICS,
    UNASKED,
    Entry,
    Tape,
    answer_entry,
    stands_alone,
)
from tiltyard.space.grids import Reach

F = TypeVar("F", bound=Fighter)
AnyOption = TypeVar("AnyOption", bound=Option)


class Pause(BaseException):
    """Unwinds a step that lacks an answer. Not an Exception, so that no rule catches it."""

    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt


@dataclass
class Given:
    """What a person has just said. `dice` is typed dice, or empty to have them rolled.

    `earlier` is a whole line from before the last pause, which goes on answering for its owner.
    If it `is_edit`, the edit's own requests are answered even where the fight halts.
    """

    line: Line | None = None
    dice: str | None = None
    earlier: Line | None = None
    is_edit: bool = False


class LiveTable(Table):
    """Runs one step. With `halt` it pauses at the first request that neither tape nor line answers."""

    def __init__(
        self,
        fight: System[Any],
        tape: Sequence[Entry],
        controls: Controls,
        streams: tuple[Rng, Rng],
        rolls: int,
        apply_edit: Callable[[Table, Entry], None],
    ) -> None:
        super().__init__(fight)
        self.live = True
        self.tape = Tape(tape)
        self.controls = controls
        self.dice_rng, self.tactics_rng = streams
        self.rolls = rolls
        self.apply_edit = apply_edit
        self.known = len(fight.fighters)
        self.given = Given()
        self.halt = False
        self.was_halted = False
        self.requests = 0
        self.events: list[Event] = []
        self.hints: list[Event] = []
        self.notes: dict[Option | Fighter, str] = {}
        self.bars: dict[Option | Fighter, str] = {}
        # Only kept for previews and experts: they cost a snapshot each.
        self.start: Snapshot = ()
        self.heard: list[Heard] | None = None
        self.last_seen: Snapshot | None = None

    # Edits

    def run_edits(self, *, at_request: bool) -> None:
        for newcomer in self.fight.fighters[self.known :]:
            mates = [mate.index for mate in self.fight.members[newcomer.team] if mate.index < self.known]
            self.controls = self.controls.adopt(newcomer.index, mates[-1] if mates else None)
        if self.heard is not None and not at_request:
            self.last_seen = self.fight.snapshot()
        while (edit := self.tape.due_edit(at_request=at_request)) is not None:
            kept = self.natural, self.modifier, self.hints, self.notes, self.bars
            self.hints, self.notes, self.bars = [], {}, {}
            self.tape.editing += 1
            self.apply_edit(self, edit)
            self.tape.editing -= 1
            self.natural, self.modifier, self.hints, self.notes, self.bars = kept
            self.tape.events_since += 1
            if self.heard is not None:
                self.last_seen = None if at_request else self.fight.snapshot()

    def _halts(self) -> bool:
        return self.halt and not (self.given.is_edit and self.tape.editing)

    # Dice

    def total(self, who: Fighter, roll: Roll, dice: Dice, bonus: int = 0) -> int:
        if roll is IN_THE_OPEN or roll is IN_SECRET:
            return self._own_roll(roll, dice)
        return self._roll(who, roll, dice, bonus).total + bonus + self.modifier

    def faces(self, who: Fighter, roll: Roll, dice: Dice, bonus: int = 0) -> tuple[int, ...]:
        return self._roll(who, roll, dice, bonus, need_faces=True).kept

    def check(
        self,
        who: Fighter,
        roll: Roll,
        dice: Dice,
        bonus: int,
        goal: int,
        critical: int = NEVER,
        fumble: int = NEVER,
    ) -> int:
        def grade() -> int:
            return grade_check(roll, self.natural, bonus + self.modifier, goal, critical, fumble)

        needs = f"{goal} or {'less' if roll.under else 'more'}"
        self._roll(who, roll, dice, bonus, needs, lambda: grade_in_words(roll, grade()))
        return grade()

    def lot(self, count: int) -> int:
        drawn = self.dice_rng.below(count)
        self._hear(Prompt("number", "", "", "", -1), drawn, fresh=False)
        return drawn

    def chance(self, count: int) -> int:
        return self.tactics_rng.below(count)

    def _roll(
        self,
        who: Fighter,
        roll: Roll,
        dice: Dice,
        bonus: int,
        needs: str = "",
        verdict: Callable[[], str] | None = None,
        need_faces: bool = False,
    ) -> Throw:
        self.run_edits(at_request=True)
        prompt = Prompt(
            "roll",
            roll.key,
            f"Roll {roll.label}",
            roll.rule,
            who.index,
            gm=roll.secret,
            hints=(*self.hints, *roll_hints(roll, bonus, needs)),
            dice=dice.text,
            how_to_type=dice.hint(need_faces),
        )
        self.hints = []
        throw, entry = self._throw(prompt, dice, need_faces)
        self.rolls += 1
        self.tape.add(entry | {"n": self.rolls})
        self.natural = throw.total
        self.modifier = self.standing_modifier(who, roll) + entry.get("mod", 0)
        self._hear(prompt, throw, fresh=False)
        result = verdict() if verdict else ""
        self.events.append(roll_event(who, roll, throw, bonus, self.modifier, needs, result, self.rolls))
        self.run_edits(at_request=False)
        return throw

    def _own_roll(self, roll: Roll, dice: Dice) -> int:
        prompt = Prompt("roll", roll.key, "", "", NOBODY, dice=dice.text)
        self.rolls += 1
        entry = self.tape.answer_to(prompt)
        if entry is None:
            typed = dice.throw(aside(self.dice_rng.state(), self.rolls, 0)).typed
            entry = answer_entry(prompt, typed, GENERATOR)
        throw, self.modifier = dice.read(entry["value"]), int(entry.get("mod", 0))
        self.tape.add(entry | {"n": self.rolls})
        self.events.append(own_roll_event(roll, throw, self.modifier, self.rolls))
        # Odds run an edit again only if it is a step of its own.
        if self.tape.editing == 1 and stands_alone(self.tape.played):
            self._hear(prompt, throw, fresh=False)
        return throw.total + self.modifier

    def _throw(self, prompt: Prompt, dice: Dice, need_faces: bool) -> tuple[Throw, Entry]:
        self.requests += 1
        recorded = self.tape.answer_to(prompt) or {}
        if recorded.get("value") is not None:
            if recorded["by"] == GENERATOR:
                dice.throw(self.dice_rng)  # keeps the stream where it was
            return dice.read(recorded["value"], need_faces), recorded
        if self.given.line is not None:
            self.given.line.check_used(self.fight, prompt)
        typed, self.given.dice = self.given.dice, None
        modifier = {"mod": recorded["mod"]} if recorded.get("mod") else {}
        if typed is None and (self._halts() or prompt.owner in self.controls.typed) and not dice.is_fixed:
            self.was_halted = prompt.owner not in self.controls.typed
            if modifier:
                self.tape.add(recorded)
                added = record("", "The GM adds {modifier}", [f"{modifier['mod']:+}"])
                prompt = replace(prompt, hints=(*prompt.hints, added))
            raise Pause(prompt)
        throw = dice.read(typed, need_faces) if typed else dice.throw(self.dice_rng)
        return throw, answer_entry(prompt, throw.typed, PERSON if typed else GENERATOR) | modifier

    # Choices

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
            return lookahead.options_to_try(by_id[id], cast(list[Option], options))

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
            return lookahead.fighters_to_try(self.fight, who, by_name[name], cast(list[Fighter], candidates))

        return by_name[str(self._answer(prompt, question, lambda: ask_tactics().name, to_try))]

    def place(self, who: Fighter, question: Question, reach: Reach, about: object = None) -> int:
        self.run_edits(at_request=True)
        prompt = replace(self._prompt("hex", who, question), reach=reach)
        ask_tactics = partial(Table.place, self, who, question, reach, about)
        to_try = partial(lookahead.cells_to_try, self.fight, who, reach=reach)
        return int(self._answer(prompt, question, ask_tactics, to_try))

    def number(self, who: Fighter, question: Question, low: int, high: int, about: object = None) -> int:
        self.run_edits(at_request=True)
        prompt = replace(self._prompt("number", who, question), low=low, high=high)
        ask_tactics = partial(Table.number, self, who, question, low, high, about)
        to_try = partial(lookahead.numbers_to_try, low=low, high=high)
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
        return lookahead.Lookahead(self.fight).best(decision, who, question.key, answers)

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

    def _hear(self, prompt: Prompt, value: object, fresh: bool) -> None:
        if self.heard is not None:
            self.heard.append(Heard(prompt, value, self.modifier, self.fight.snapshot(), fresh))

    # Words

    def bar(self, option: Option | Fighter, reason: str) -> None:
        self.bars[option] = reason or "not allowed"

    def note(self, option: Option | Fighter, text: str) -> None:
        self.notes[option] = text

    def hint(
        self, template: str, a: object = None, b: object = None, c: object = None, d: object = None
    ) -> None:
        self.hints.append(record("", template, (a, b, c, d)))

    def tell(
        self,
        rule: str,
        template: str,
        a: object = None,
        b: object = None,
        c: object = None,
        d: object = None,
        e: object = None,
        f: object = None,
        g: object = None,
    ) -> None:
        self.events.append(record(rule, template, (a, b, c, d, e, f, g)))
        self.tape.events_since += 1
        self.run_edits(at_request=False)


def _fits(prompt: Prompt, entry: Entry) -> bool:
    value, forced = entry["value"], entry.get("forced", False)
    if prompt.reach is not None:
        return bool(forced or prompt.reach.allows(value))
    if prompt.kind == "number":
        return bool(prompt.low <= value <= prompt.high)
    return any(offer.id == value for offer in (prompt.offers if forced else prompt.legal))
