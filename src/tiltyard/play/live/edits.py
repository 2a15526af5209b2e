"""The GM's edits. Each is plain data on the tape, and is carried out here.

`who` is a list of fighters' indexes. An edit that is refused raises InputError.
"""

from collections.abc import Callable
from typing import Any

from tiltyard.encounter import staging
from tiltyard.encounter.encounter import Encounter
from tiltyard.encounter.paths import leaves, put, wrong_path
from tiltyard.engine.fighter import DONE, LASTING, NOBODY, WAITING, Fighter, Member
from tiltyard.engine.questions import option_id
from tiltyard.engine.sheets import MOST_FIGHTERS
from tiltyard.engine.tables.table import Table
from tiltyard.errors import InputError, unknown
from tiltyard.play.live.line import read_hex
from tiltyard.play.live.tape import Entry
from tiltyard.reading.records import validate
from tiltyard.reading.values import coerce, squash, to_choice, to_text
from tiltyard.space.bands import BAND_NAMES
from tiltyard.space.grids import WALL

# After these, a fight that had ended goes on if it is no longer decided. Mere healing leaves it ended.
REOPENING = ("set", "add", "revive")
# Fields that say only how a fighter enters.
ENTRANCE_FIELDS = ("count", "at", "state", "hidden", "arrives")


def apply_edit(encounter: Encounter, table: Table, entry: Entry) -> None:
    fight = table.fight
    editor = Editor(encounter, table, [fight.fighters[index] for index in entry.get("who", ())])
    dead = [fighter for fighter in editor.fighters if fighter.is_dead()]
    EDITS[entry["edit"]](editor, **entry.get("with", {}))
    for fighter in dead:
        if not fighter.is_dead():
            fight.make_room(fighter)
    name = entry["with"]["name"] if entry["edit"] == "command" else entry["edit"]
    if fight.over and name in REOPENING and fight.verdict() is None:
        fight.over, fight.winner, fight.ending = False, "", ""
        table.tell("gm", "The fight goes on")


def editable(fighter: Fighter) -> dict[str, Any]:
    """What `set` can change, with present values. A sheet field named like state takes `max_`."""
    state = {name: getattr(fighter, name) for name in [*staging.own_state(fighter), "hidden", "arrives"]}
    sheet = {k: v for k, v in fighter.sheet.model_dump(mode="json").items() if k not in ENTRANCE_FIELDS}
    return state | {f"max_{path}" if path in state else path: value for path, value in leaves(sheet)}


def another_like(fighter: Fighter) -> dict[str, Any]:
    fresh: dict[str, Any] = {"name": fighter.member.group, "at": None, "arrives": 1, "state": {}}
    return {**fighter.sheet.model_dump(mode="json"), **fresh}


class Editor:
    def __init__(self, encounter: Encounter, table: Table, fighters: list[Fighter]) -> None:
        self.encounter = encounter
        self.table = table
        self.fight = table.fight
        self.fighters = fighters

    def set(self, path: str, value: Any) -> None:
        for fighter in self.fighters:
            if squash(path) == "hidden":
                fighter.hidden = coerce(False, value)
            elif squash(path) == "arrives":
                if fighter.present:
                    raise InputError(f"{fighter.name} is here already.")
                fighter.arrives = max(1, coerce(0, value))
            elif squash(path) in map(squash, staging.own_state(fighter)):
                staging.set_own_state(fighter, path, value)
            else:
                self._set_on_sheet(fighter, path, value)
            self.fight.reconcile(self.table, fighter)
            self.table.tell("gm", "[fighter:The GM sets {fighter}'s {path} to {value}]", fighter, path, value)
        self._admit([f for f in self.fighters if 0 < f.arrives <= self.fight.round])

    def _set_on_sheet(self, fighter: Fighter, path: str, value: Any) -> None:
        data = fighter.sheet.model_dump(mode="json")
        entrance = {name: data.pop(name) for name in ENTRANCE_FIELDS}
        if not (put(data, path, value) or put(data, path.casefold().removeprefix("max_"), value)):
            raise wrong_path(path, list(editable(fighter)))
        member = Member(self.encounter.read_sheet(data | entrance))
        if member.name.casefold() in self._names() - {fighter.name.casefold()}:
            raise InputError(f"There is already a fighter named '{member.name}'.")
        self.fight.recast(fighter, member)
        staging.set_goals(self.fight)

    def _names(self) -> "frozenset[str]":
        return frozenset(fighter.name.casefold() for fighter in self.fight.fighters)

    def add(self, sheets: list[dict[str, Any]]) -> None:
        newcomers = [fighter for sheet in sheets for fighter in self._enlist(sheet)]
        self._admit([fighter for fighter in newcomers if fighter.arrives <= self.fight.round])

    def _enlist(self, sheet: dict[str, Any]) -> list[Fighter]:
        fight = self.fight
        read = self.encounter.read_sheet(sheet)
        if not 0 < read.count <= MOST_FIGHTERS - len(fight.fighters):
            raise InputError(f"Add at least one fighter, and keep to the limit of {MOST_FIGHTERS:,}.")
        team = next((team for team in fight.teams if team.casefold() == read.team.casefold()), read.team)
        first = 1 + sum(fighter.member.group.casefold() == read.name.casefold() for fighter in fight.fighters)
        while self._names() & {name.casefold() for name in staging.copy_names(read, first)}:
            first += 1
        members = staging.copies(read.model_copy(update={"team": team}), first)
        newcomers = [fight.enlist(member) for member in members]
        staging.stage(fight, newcomers)
        for fighter in newcomers:
            fighter.present = False
        return newcomers

    def _admit(self, newcomers: list[Fighter]) -> None:
        for fighter in newcomers:
            fighter.progress = WAITING
        if newcomers:
            self.fight.arrive(self.table, newcomers)

    def remove(self) -> None:
        for fighter in self.fighters:
            if not (fighter.present or fighter.arrives):
                raise InputError(f"{fighter.name} has left the fight already.")
            self.table.tell("gm", "{fighter} leaves the fight", fighter)
            fighter.present, fighter.arrives = False, 0

    def order(self) -> None:
        """These go first, in this order. Whoever has had this round's turn gets no other."""
        self._reorder(0)

    def together(self) -> None:
        """These act one after another, where the earliest of them stands."""
        self._reorder(min(self._slot(fighter) for fighter in self.fighters))

    def delay(self, after: int | None = None) -> None:
        """These go after another: by default, the next who has yet to act."""
        fight = self.fight
        moving = [fighter.index for fighter in self.fighters]
        later = [fight.fighters[index] for index in fight.order[self._slot(self.fighters[0]) :]]
        waiting = [f.index for f in later if f.is_fighting() and f.progress != DONE and f.index not in moving]
        if after is None and not waiting:
            raise InputError("Nobody is left to act later in this round.")
        after = waiting[0] if after is None else after
        if after in moving:
            raise InputError("A fighter cannot go after itself.")
        self._slot(fight.fighters[after])
        self._reorder([index for index in fight.order if index not in moving].index(after) + 1)
        if fight.turn in moving:
            fight.turn = NOBODY

    def _slot(self, fighter: Fighter) -> int:
        if fighter.index not in self.fight.order:
            raise InputError(f"{fighter.name} has no place in the order yet.")
        return self.fight.order.index(fighter.index)

    def _reorder(self, slot: int) -> None:
        fight = self.fight
        moving = [fight.order[self._slot(fighter)] for fighter in self.fighters]
        rest = [index for index in fight.order if index not in moving]
        # Scores stay with the slots, so that latecomers still fit in sensibly.
        scores = [fight.fighters[index].initiative for index in fight.order]
        fight.order = (*rest[:slot], *moving, *rest[slot:])
        for index, score in zip(fight.order, scores, strict=True):
            fight.fighters[index].initiative = score
        self.table.tell("gm", "The GM changes the order")

    def initiative(self) -> None:
        if self.fight.over:
            raise InputError("The fight is over.")
        if not self.fight.order:
            raise InputError("The first order is still being decided.")
        self.table.tell("gm", "The order is decided anew")
        self.fight.set_order(self.table)

    def command(self, name: str, argument: Any = None) -> None:
        """One of the system's own commands."""
        commands = {command.name: command for command in self.fight.commands()}
        if name not in commands:
            raise unknown("command", name, commands)
        command = commands[name]
        arguments: list[Any] = []
        if command.takes != "nothing":
            if argument in (None, ""):
                example = f", such as {command.examples[0]}" if command.examples else ""
                raise InputError(
                    f"{name} needs {'a number' if command.takes == 'number' else 'more'}{example}."
                )
            arguments = [coerce(0, argument) if command.takes == "number" else to_text(argument)]
            if command.takes == "number" and arguments[0] < 0:
                raise InputError(f"{name} needs a number that is not below 0.")
        elif argument not in (None, ""):
            raise InputError(f"{name} takes only fighters, and '{argument}' is none.")
        for fighter in self.fighters:
            self.table.tell("gm", "[gm:GM: {name} {fighter} {argument}]", name, fighter, argument)
            command.run(self.table, fighter, *arguments)

    def condition(self, name: str, turns: int = LASTING, known_only: bool = True) -> None:
        known = {squash(condition): condition for condition in self.fight.conditions()}
        if known_only and squash(name) not in known:
            refusal = unknown("condition", name, known.values())
            raise InputError(f"{refusal} End the line with ! for a mere label.")
        if turns != LASTING and turns < 1:
            raise InputError("A condition lasts at least 1 turn.")
        for fighter in self.fighters:
            self.table.tell("gm", "The GM gives {fighter} the condition {name}", fighter, name)
            if squash(name) in known:
                self.fight.inflict(self.table, fighter, known[squash(name)], turns)
            else:
                self.fight.add_effect(fighter, option_id(to_text(name)), turns)

    def cure(self, name: str) -> None:
        names = [*self.fight.conditions(), *(e.name for fighter in self.fighters for e in fighter.effects)]
        known = {squash(condition): condition for condition in names}
        if squash(name) not in known:
            raise unknown("condition", name, known.values())
        for fighter in self.fighters:
            effect = fighter.effect(known[squash(name)])
            words = "The GM lifts {name} from {fighter}"
            self.table.tell("gm", f"[gm:{words}]" if effect and effect.secret else words, name, fighter)
            self.fight.cure(self.table, fighter, known[squash(name)])

    def put(self, hex: str) -> None:
        cell = read_hex(self.fight, hex)
        assert self.fight.map is not None
        fighter, *more = self.fighters
        others = [other for other in self.fight.fighters_in([cell]) if other is not fighter] + more
        if others or self.fight.map.terrain(cell) == WALL:
            raise InputError(
                f"{hex} is {f'not free: {others[0].name} would share it' if others else 'a wall'}."
            )
        fighter.at = cell
        self.table.tell("gm", "The GM puts {fighter} on {hex}", fighter, self.fight.map.name(cell))

    def range(self, to: list[str], band: str) -> None:
        fight = self.fight
        if type(fight).game.board != "bands":
            raise InputError(f"{type(fight).game.title} has no range bands.")
        places = []
        for name in to:
            if not staging.places_called(fight, name):
                raise unknown(
                    "fighter or landmark", name, [*(f.name for f in fight.fighters), *fight.landmarks]
                )
            places += staging.places_called(fight, name)
        band = to_choice(band, BAND_NAMES)
        for fighter in self.fighters:
            for place in places:
                fight.set_band(fight.place_of(fighter), place, BAND_NAMES.index(band))
            self.table.tell(
                "gm", "[gm:The GM sets {fighter}'s range to {to}: {band}]", fighter, ", ".join(to), band
            )

    def ruling(self, name: str, value: Any) -> None:
        fight, game = self.fight, type(self.fight).game
        rulings = fight.rulings.model_dump(mode="json")
        if not put(rulings, name, value):
            raise unknown("ruling", name, rulings)
        fight.rulings = validate(game.rulings, rulings)
        fight.read(fight.rulings, fight.setting)
        fight.tactics = game.tactics(fight)
        self.table.tell("gm", "The GM rules that {name} is {value}", name, value)

    def finish(self, winner: str = "") -> None:
        if self.fight.over:
            raise InputError("The fight is over already.")
        self.fight.conclude(
            self.table, to_choice(winner, self.fight.teams) if winner else "", "the GM's word"
        )

    def note(self, text: str) -> None:
        self.table.tell("gm", "{text}", to_text(text))


EDITS: dict[str, Callable[..., None]] = {
    name: method for name, method in vars(Editor).items() if not name.startswith("_")
}
