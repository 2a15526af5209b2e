"""Reading a fighter's state with no knowledge of its game: what holds its vigor, and what it can spend."""

from typing import Final

from tiltyard.engine.fighter import Fighter

Fields = tuple[tuple[str, object], ...]
# How a fighter differs from a fresh one: in its fields, and by effects as name, amount, turns and `through`.
Sketch = tuple[Fields, tuple[tuple[str, int, int, bool], ...]]
# So many of an effect's turns, or of a turn's allowance, are told apart.
A_FEW: Final = 4
FRESH: Final[Sketch] = ((), ())


def own_fields(fighter: Fighter) -> tuple[str, ...]:
    return tuple(fighter.layout.names[len(Fighter.STATE) :])


class Gauge:
    """The `field` of a fighter's state that its vigor follows. It is empty if no one number does.

    Of the `others`, `counts` are the numbers that no turn renews, and `supplies` those that start above 0.
    """

    def __init__(self, fresh: Fighter) -> None:
        self.field, self.slope = "", 0
        vigor = fresh.vigor()
        for name in own_fields(fresh):
            value = getattr(fresh, name)
            for step in (-1, 1) if type(value) is int and self.slope == 0 else ():
                setattr(fresh, name, value + step)
                if fresh.vigor() < vigor:
                    self.field, self.slope = name, (fresh.vigor() - vigor) * step
                setattr(fresh, name, value)
        self.others = [name for name in own_fields(fresh) if name != self.field]
        self.starts = [(name, getattr(fresh, name), name in fresh.layout.turn_names) for name in self.others]
        self.counts = {
            name: start for name, start, renews in self.starts if type(start) is int and not renews
        }
        self.supplies = [name for name, start in self.counts.items() if start > 0]
        self.words = [name for name, start, _renews in self.starts if type(start) is str]

    def set(self, fighter: Fighter, vigor: int) -> None:
        if self.slope:
            more = (vigor - fighter.vigor()) // self.slope
            setattr(fighter, self.field, getattr(fighter, self.field) + more)

    def sketch(self, fighter: Fighter, needs: list[str], is_whole: bool) -> Sketch:
        """Few enough to remember: a supply is as good as full, unless one that it `needs` has run out.

        Only a whole one has its effects, and what is left of its turn.
        """
        fields: list[tuple[str, object]] = []
        for name, start, is_of_the_turn in self.starts:
            now = getattr(fighter, name)
            if now == start or (is_of_the_turn and not is_whole):
                continue
            is_as_good = type(now) is int and type(start) is int and 0 <= now < start
            if is_as_good and is_of_the_turn:
                is_as_good = now > 0 and start > A_FEW
            if not is_as_good or (now == 0 and name in needs):
                fields.append((name, now))
        if not is_whole or len(fighter.effects) == 0:
            return (tuple(fields), ())
        return (
            tuple(fields),
            tuple([(it.name, it.amount, min(it.turns, A_FEW), it.through) for it in fighter.effects]),
        )

    def stance(self, fighter: Fighter, answers: dict[str, str]) -> Fields:
        """The fields in which it keeps one of these answers."""
        return tuple([(it, getattr(fighter, it)) for it in self.words if getattr(fighter, it) in answers])

    def marks(self, fighter: Fighter) -> tuple[object, ...]:
        """A fighter's effects and its game's own state, but for its vigor."""
        own = [getattr(fighter, name) for name in self.others]
        return (tuple([effect.name for effect in fighter.effects]), *own)


def none_of(supplies: list[str]) -> Fields:
    return tuple([(name, 0) for name in supplies])


def without(supplies: list[str]) -> Sketch:
    """One who is fresh, but has run out of these."""
    return (none_of(supplies), ())


def spent(fighter: Fighter, supplies: list[str]) -> int:
    """A bit for each of these that has run out."""
    bits = 0
    for name in supplies:
        bits = 2 * bits + (1 if getattr(fighter, name) == 0 else 0)
    return bits


def stock_of(fighter: Fighter, but_for: str = "") -> dict[str, object]:
    """Its game's own state that no new turn gives back."""
    renewed = fighter.layout.turn_names
    return {it: getattr(fighter, it) for it in own_fields(fighter) if it not in renewed and it != but_for}


def costs_of(stock: dict[str, object], left: dict[str, object]) -> dict[str, int]:
    """What was just spent: how far each count has fallen, and 0 for a changed record, as of spells used."""
    costs: dict[str, int] = {}
    for name, was in stock.items():
        now = left[name]
        if not (isinstance(was, int) and isinstance(now, int)):
            costs |= {name: 0} if now != was else {}
        elif now < was:
            costs[name] = was - now
    return costs
