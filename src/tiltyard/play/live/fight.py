"""The live fight. Every input is saved before it returns, and one that is refused changes nothing."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from tiltyard.encounter.encounter import Encounter
from tiltyard.engine.fighter import Fighter
from tiltyard.engine.system import System
from tiltyard.errors import InputError
from tiltyard.play.live.events import Event, LogLine, log_lines
from tiltyard.play.live.flow import Played, play, replay
from tiltyard.play.live.history import History, Moment, Pending
from tiltyard.play.live.line import Line
from tiltyard.play.live.prompts import Controls, Prompt
from tiltyard.play.live.runner import Runner, stands_alone
from tiltyard.play.live.table import Given
from tiltyard.play.live.tape import ONLY_OPTION, UNASKED, Entry, answer_entry
from tiltyard.play.live.viewer import GM, Viewer
from tiltyard.play.saves.position import Codec, Position
from tiltyard.play.saves.store import Store

ROUND_LIMIT = 100
# How far back the GM can change a die or rewind to a window.
STEPS_BACK = 500


class StalePrompt(InputError):
    """The answer was meant for a prompt that has gone."""


def _without(edit: Entry, tapes: list[Sequence[Entry]]) -> list[Sequence[Entry]]:
    def is_it(entry: Entry) -> bool:
        # Playback copies an entry but not its arguments, which tells it from an equal edit.
        return "with" in entry and entry["with"] is edit.get("with")

    return [
        [entry for entry in tape if not is_it(entry)] if any(map(is_it, tape)) else tape
        for tape in tapes
        if not (stands_alone(tape) and is_it(tape[0]))
    ]


class LiveFight:
    """Made by `begin` or `resume`. `fight` is the state at the pause, for reading only."""

    def __init__(self, encounter: Encounter, store: Store) -> None:
        self.encounter = encounter
        self.store = store
        self.round_limit = ROUND_LIMIT
        self.prompt: Prompt | None = None
        self._codec = Codec(encounter)
        self._events: Sequence[Event] = ()
        self._line: Line | None = None
        with store.reading():
            self._history = History(store, encounter.system.game.version)
            self.moment = self._history.head()
            self.position = self._codec.position(*self._history.document(self.moment.step))
        self._stage = Runner(encounter, self.position)
        self._show(self.moment, self.position)

    @property
    def fight(self) -> System[Any]:
        return self._stage.fight

    @property
    def controls(self) -> Controls:
        return self.moment.pending.controls

    @property
    def revision(self) -> int:
        """Rises with every change, undo included. An answer may name it, to be sure of its prompt."""
        return self._history.revision

    @property
    def path(self) -> Path | None:
        return self.store.path

    def close(self) -> None:
        self.store.close()

    def as_encounter(self) -> Encounter:
        """For odds and simulation: the fight as it stood after its last finished step."""
        return self.encounter.at(Runner(self.encounter, self.position).fight)

    # Reading

    def events_back(self) -> Iterator[Sequence[Event]]:
        """Each step's events, newest step first. The unfinished step counts."""
        yield self._events
        with self.store.reading():
            for step in self._history.steps_back(self.moment.step):
                yield step.events

    def log(self, viewer: Viewer = GM, last: int | None = None) -> list[LogLine]:
        lines: list[LogLine] = []
        for events in self.events_back():
            lines += reversed(log_lines(events, viewer))
            if last is not None and len(lines) >= last:
                break
        return lines[:last][::-1]

    def bookmark(self) -> tuple[int, Sequence[Event]]:
        return self.moment.step, self._events

    def log_since(self, bookmark: tuple[int, Sequence[Event]], viewer: Viewer = GM) -> list[LogLine]:
        """What is new since a bookmark. After a changed die, that is all that was played again."""
        old, shown = bookmark
        known = self._history.steps_back(old)
        events = list(self._events)
        for step in self._history.steps_back(self.moment.step):
            while old > step.id:
                old = next(known).parent or 0
            if old == step.id:
                break
            events[:0] = step.events
        same = 0
        while old == bookmark[0] and same < min(len(shown), len(events)) and shown[same] == events[same]:
            same += 1
        return log_lines(events[same:], viewer)

    # Answering

    def may_answer(self, viewer: Viewer) -> bool:
        prompt = self.prompt
        return prompt is not None and (viewer.gm or (prompt.owner in viewer.fighters and not prompt.gm))

    def expect(self, revision: int | None) -> None:
        if revision is not None and revision != self.revision:
            raise StalePrompt("The fight has moved on since that was asked. Nothing was changed.")

    def _open_prompt(self, viewer: Viewer) -> Prompt:
        if self.prompt is None:
            raise InputError("The fight is over." if self.fight.over else "Nothing is being asked.")
        if not self.may_answer(viewer):
            raise InputError("That is not yours to answer.")
        return self.prompt

    def say(self, text: str, viewer: Viewer = GM) -> None:
        """Answer with a typed line: dice, or words for this question and those that follow it."""
        prompt = self._open_prompt(viewer)
        if prompt.kind == "roll":
            self.answer("" if text.strip().casefold() == "roll" else text, viewer=viewer)
            return
        if not text.strip("!? ") and not (prompt.usual or prompt.window):
            raise InputError(f"'{prompt.title}' has no usual answer. Pick one.")
        if text.strip("!? "):
            self._give(text.strip(), Line.typed(text, prompt.owner, viewer))
        else:
            self.answer(prompt.legal[0].id if prompt.offers else prompt.low, viewer=viewer)

    def answer(
        self,
        value: str | int | Sequence[int] = "",
        also: Mapping[str, str] | None = None,
        *,
        viewer: Viewer = GM,
        force: bool = False,
    ) -> None:
        """Answer with an option's id, a hex, a number or dice. No dice means "roll for me".

        With `also`, even an empty one, the questions that follow take their answers from it, or their usual.
        """
        prompt = self._open_prompt(viewer)
        text = str(value) if isinstance(value, str | int) else ",".join(map(str, value))
        if prompt.kind != "roll":
            keyed = [(prompt.key, text), *(also or {}).items()]
            line = Line(prompt.owner, viewer, keyed=keyed, whole=also is not None, force=force)
            self._give(" ".join(answer for _, answer in keyed), line)
            return
        self._give(f"{prompt.key} {text.strip() or 'rolled'}", dice=text.strip())

    def _give(self, label: str, line: Line | None = None, dice: str | None = None, **changes: Any) -> None:
        """Play on from this prompt, with these changes to what is pending."""
        self._play(label, replace(self.moment.pending, **changes), Given(line, dice, self._line))

    # Who answers

    def control(self, fighters: Iterable[Fighter], **switches: bool) -> None:
        """Switch `tactics`, `typed`, `this_turn` or `hands` on or off for these fighters."""
        indexes = {fighter.index for fighter in fighters}
        controls = self.controls
        for name, on in switches.items():
            now = getattr(controls, name)
            controls = replace(controls, **{name: now | indexes if on else now - indexes})
        label = "auto" if switches.get("tactics") or switches.get("this_turn") else "change of control"
        self._give(label, controls=controls)

    def auto(self, viewer: Viewer = GM) -> None:
        """Let the tactics play whoever is being asked, to the end of this turn."""
        prompt = self._open_prompt(viewer)
        was, owner = self.controls, {prompt.owner}
        controls = replace(was, this_turn=was.this_turn | owner, hands=was.hands - owner)
        given = Given(dice="" if prompt.kind == "roll" else None)
        self._play("auto", replace(self.moment.pending, controls=controls), given)

    # The GM

    def edit(self, name: str, fighters: Iterable[Fighter] = (), /, **arguments: Any) -> None:
        """Carry out one of the edits in `edits.Editor`, at this very point of the fight."""
        who = list(fighters)
        entry: Entry = {"edit": name, "who": [fighter.index for fighter in who], "with": arguments}
        label = " ".join([arguments["name"] if name == "command" else name, *(f.name for f in who[:3])])
        pending = self.moment.pending
        if not self._events:
            # Nothing of this step has been resolved, so the edit can come before it.
            was_begun = any(old.get("by") not in (ONLY_OPTION, UNASKED) for old in pending.tape)
            later = [pending.tape, *pending.later] if was_begun else pending.later
            self._play(label, replace(pending, tape=[entry | {"alone": True}], later=later))
            return
        if name == "delay" and self.fight.turn in entry["who"]:
            raise InputError("That turn is in the middle of an action. Finish or undo it first.")
        table = self._stage.run(self.position, pending.tape, pending.controls, halt=True, listen=True).table
        entry["after"] = table.tape.events_since if table.last_seen == self.fight.snapshot() else None
        tape = [old for old in pending.tape if "edit" in old or old["value"] is not None]
        if len(tape) < len(pending.tape):
            entry["after"] = None
        self._give(label, tape=[*tape, entry, *pending.tape[len(tape) :]])

    def _tapes_back(self) -> Iterator[tuple[int, Sequence[Entry]]]:
        """Each step's tape with the step before it, newest first."""
        yield self.moment.step, self.moment.pending.tape
        for step in islice(self._history.steps_back(self.moment.step), STEPS_BACK):
            if step.parent is not None:
                yield step.parent, step.tape

    def change_roll(
        self, which: int | str | None = None, *, dice: str | None = None, modifier: int = 0
    ) -> None:
        """Give a roll other dice or a further modifier, and play what followed again as far as it fits.

        `which` is the roll's number in the log, or the latest with that key. With neither it is the
        latest, or for a modifier the roll that is being asked for.
        """
        pending, prompt = self.moment.pending, self.prompt
        if dice is None and prompt is not None and prompt.kind == "roll" and which in (None, prompt.key):
            answered = [entry for entry in pending.tape if "edit" in entry or entry["value"] is not None]
            modifier += sum(entry["mod"] for entry in pending.tape[len(answered) :])
            waiting = [*answered, answer_entry(prompt, None, "") | {"mod": modifier}]
            self._give("modifier", tape=waiting)
            return
        later = list(pending.later)
        for base, tape in self._tapes_back():
            for place in reversed(range(len(tape))):
                entry = tape[place]
                if "n" in entry and which in (None, entry["n"], entry["key"]):
                    changed = entry | {"mod": entry.get("mod", 0) + modifier, "value": dice or entry["value"]}
                    head = [*tape[:place], changed]
                    self._play_again(f"change of roll #{entry['n']}", base, head, [tape[place + 1 :], *later])
                    return
            later.insert(0, tape)
        raise InputError("There is no such roll to change." if which else "Nothing has been rolled yet.")

    def _play_again(self, label: str, base: int, head: list[Entry], rest: list[Sequence[Entry]]) -> None:
        """Play `head` and the rest of its step, then the later ones, less the edits that no longer apply."""
        while True:
            self._stage.refused = None
            try:
                self._play(label, Pending([*head, *rest[0]], self.controls, rest[1:]), base=base)
                return
            except InputError:
                refused = self._stage.refused
                # Later entries know an added fighter by its index, so an `add` cannot go.
                if refused is None or refused["edit"] == "add" or (kept := _without(refused, rest)) == rest:
                    raise
                rest = kept

    def rewind(self, fighters: Iterable[Fighter]) -> None:
        """Go back to the last window at which one of these fighters was not asked, and ask."""
        indexes = {fighter.index for fighter in fighters}
        for base, tape in self._tapes_back():
            for place in reversed(range(len(tape))):
                entry = tape[place]
                if entry.get("by") == UNASKED and entry["who"] in indexes:
                    controls = replace(self.controls, hands=self.controls.hands | {entry["who"]})
                    self._play("rewind", Pending(tape[:place], controls), base=base)
                    return
        raise InputError("No chance to step in has gone by.")

    def undo(self) -> str:
        """Take back the last input, with all that followed from it. Returns what it was."""
        undone = self.moment
        if undone.parent is None:
            raise InputError("There is nothing to undo.")
        self._go_to(undone.parent, undone)
        return undone.label

    def redo(self) -> str:
        if self.moment.redo is None:
            raise InputError("There is nothing to redo.")
        self._go_to(self.moment.redo, None)
        return self.moment.label

    # Moving from moment to moment

    def _position_after(self, step: int) -> Position:
        is_here = step == self.moment.step
        return self.position if is_here else self._codec.position(*self._history.document(step))

    @contextmanager
    def _or_as_it_was(self) -> Iterator[None]:
        moment, position = self.moment, self.position
        try:
            yield
        except BaseException:
            self._show(moment, position)
            raise

    def _go_to(self, id: int, undone: Moment | None) -> None:
        with self._or_as_it_was():
            with self.store.reading():
                moment = self._history.moment(id)
                position = self._position_after(moment.step)
            self._show(replace(moment, redo=undone.id) if undone else moment, position)
            self._history.go_to(moment, undone)
            self._line = None

    def _show(self, moment: Moment, position: Position) -> None:
        """Stand at a moment. Only its unfinished step is run, and nothing new is decided."""
        played = replay(self._stage, self._codec, position, moment.pending)
        self.moment, self.position = moment, position
        self.prompt, self._events = played.prompt, played.events
        if played.steps:
            # The rules have changed since, and that step now ends without the answer it was waiting for.
            self._store(moment.label, moment.step, played)
        else:
            self.moment = replace(moment, pending=played.pending)

    def _play(
        self, label: str, pending: Pending, given: Given | None = None, *, base: int | None = None
    ) -> None:
        with self._or_as_it_was():
            step = self.moment.step if base is None else base
            position = self._position_after(step)
            played = play(self._stage, self._codec, position, pending, given or Given(), self.round_limit)
            self._store(label, step, played)
            self._line = played.line

    def _store(self, label: str, step: int, played: Played) -> None:
        self.moment = self._history.add(
            self.moment, (step, played.before), played.steps, label, played.pending
        )
        self.position, self.prompt, self._events = played.position, played.prompt, played.events
