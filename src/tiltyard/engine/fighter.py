"""One fighter: what its sheet says, and the state that a fight changes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, Final, NamedTuple

from mypy_extensions import i64, mypyc_attr

from tiltyard.engine.state import from_json, layout_of
from tiltyard.space.space import NOWHERE, Occupant

if TYPE_CHECKING:
    from tiltyard.engine.fog import Fog
    from tiltyard.engine.tactics.choosers import Chooser

NOBODY: Final = -1
LASTING: Final = -1

# Where a fighter is in the present round.
WAITING: Final = 0
BEGUN: Final = 1
DONE: Final = 2

# Whom a fighter goes for.
NEAREST: Final = "nearest"
WEAKEST: Final = "weakest"
DANGEROUS: Final = "dangerous"
RANDOM: Final = "random"
TARGETING: Final = (NEAREST, WEAKEST, DANGEROUS, RANDOM)


class Effect(NamedTuple):
    """A condition on a fighter.

    `turns` counts down as each turn of the fighter `anchor` starts. At 0 the effect ends there
    and then, or with `through` when that turn ends.
    """

    name: str
    amount: int
    turns: int
    through: bool
    anchor: int
    source: int
    secret: bool


_NEW_TUPLE: Final[Any] = tuple.__new__


def effect_of(fields: tuple[str, int, int, bool, int, int, bool]) -> Effect:
    """The same as `Effect(*fields)`, whose constructor runs as plain Python."""
    effect: Effect = _NEW_TUPLE(Effect, fields)
    return effect


def _is_among(effects: tuple[Effect, ...], name: str) -> bool:
    return any(effect.name == name for effect in effects)


def group_of(name: str) -> str:
    """A copy's name without its number."""
    stem, _, number = name.rpartition(" ")
    return stem if stem and number.isdigit() else name


class Member:
    """One fighter's validated sheet. Copies, such as "Goblin 1" and "Goblin 2", share a `group`."""

    def __init__(self, sheet: Any) -> None:
        self.sheet = sheet
        self.name: str = sheet.name
        self.group = group_of(self.name)
        self._kind = ""
        self._stand_ins: dict[str, Member] = {}

    def stand_in(self, side: str) -> Member:
        """The same sheet with `side` for its name and its team, no pins and the plain targeting."""
        if side not in self._stand_ins:
            copy = Member(self.sheet.model_copy(update={"name": side, "team": side, **self._unswayed()}))
            copy._kind = self.kind()
            self._stand_ins[side] = copy
        return self._stand_ins[side]

    def kind(self) -> str:
        """Equal for all who fight alike, whomever they go for and whatever is pinned for them."""
        if not self._kind:
            self._kind = self.sheet.model_copy(update=self._unswayed()).model_dump_json(
                exclude={"name", "team", "count", "at", "arrives", "hidden", "state"}
            )
        return self._kind

    def _unswayed(self) -> dict[str, Any]:
        """A game's own style stays, since it may do more than pick a target."""
        style: str = self.sheet.tactics
        usual: str = type(self.sheet).model_fields["tactics"].default
        return {"choose": {}, "tactics": usual if style in TARGETING and usual in TARGETING else style}


@mypyc_attr(allow_interpreted_subclasses=True)
class Fighter(Occupant):
    """A system subclasses this: `read` takes in the sheet, and its state is declared as fields.

    `STATE`, `TURN_STATE` and `CARRIED` list those fields' names. A game may add some, set in `reset`.
    """

    STATE: ClassVar[tuple[str, ...]] = (
        "present",
        "arrives",
        "hidden",
        "at",
        "initiative",
        "progress",
        "effects",
        "anchors",
    )
    TURN_STATE: ClassVar[tuple[str, ...]] = ()
    CARRIED: ClassVar[tuple[str, ...]] = ()

    def __init__(self, index: int, member: Member) -> None:
        super().__init__(index)
        self.member = member
        self.sheet: Any = member.sheet
        self.name = member.name
        self.team: i64 = 0
        self.player = False
        self.tactics = ""
        self.pins: dict[str, str] = {}
        self.modifiers: dict[str, int] = {}
        self.layout = layout_of(type(self))
        self._fog: Fog | None = None
        # Its plan and its skill, and those whom the plan wants it to go for while the tactics think.
        self._chooser: Chooser | None = None
        self._is_expert = False
        self._focus: list[Fighter] | None = None

        # Its sheet's range and speed, once asked for. Asking a sheet for a field that it lacks is slow.
        self._range: int | None = None
        self._speed: int | None = None

        self.blank()

        # Not state: a simulation's tallies, and what forecasts last knew this fighter as.
        self.dealt = 0
        self.taken = 0
        self.fell = False
        self.forget_form()

    def __repr__(self) -> str:
        return f"<{self.name}>"

    def forget_form(self) -> None:
        self._bare_form: i64 = -1
        self._form: i64 = -1
        self._form_effects: tuple[Effect, ...] = ()

    def blank(self) -> None:
        """Set the engine's own state fields as they are before a fighter takes its place."""
        self.present = True
        self.arrives = 0
        self.hidden = False
        self.at = NOWHERE
        self.initiative = 0
        self.progress: i64 = WAITING
        self.effects: tuple[Effect, ...] = ()
        self.anchors = False

    def read(self, sheet: Any) -> None:
        """Take in the sheet. Runs again when the GM edits it, so it must not touch state."""

    def reset(self) -> None:
        """Set the system's state fields as they are before a fight."""
        self.layout.reset(self)

    def vigor(self) -> int:
        """How much harm it can still take, in the game's own unit."""
        raise NotImplementedError("A fighter must say how much harm it can still take: define vigor().")

    def full_vigor(self) -> int:
        raise NotImplementedError(
            "A fighter must say how much harm it takes when fresh: define full_vigor()."
        )

    def is_down(self) -> bool:
        return self.vigor() <= 0

    def is_dead(self) -> bool:
        return self.is_down()

    def is_standing(self) -> bool:
        """Whether it keeps its team in the fight."""
        return not self.is_down()

    def takes_turns(self) -> bool:
        return self.is_standing()

    def is_fighting(self) -> bool:
        return self.present and self.is_standing()

    def carries(self, effect: Effect) -> bool:
        """Whether a lasting effect goes with it into the next fight."""
        return True

    def has(self, name: str) -> bool:
        return len(self.effects) > 0 and _is_among(self.effects, name)

    def effect(self, name: str) -> Effect | None:
        for effect in self.effects:
            if effect.name == name:
                return effect
        return None

    def set_state(self, name: str, stored: Any) -> None:
        """Set a state field from its stored form."""
        value = from_json(stored)
        if name == "effects":
            value = tuple([Effect(*fields) for fields in value])
        setattr(self, name, value)
