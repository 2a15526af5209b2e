"""A table for rule tests: dice and choices come from a script, which must be used up."""

from collections import deque

from tiltyard.encounter.encounter import build_encounter
from tiltyard.engine.tables.table import Table


def start(system, fighters, **top):
    """A fresh fight of these fighters, at the start of the first one's turn, in the order listed."""
    fight = build_encounter(system, {"fighters": fighters, **top}).start()
    fight.stage_attack(fight.fighters[0])
    return fight


class Script(Table):
    """Each answer is `(key, value)`, in the order in which the rules must ask.

    A roll's value is what a person would type: the dice's sum, or their faces as "5 4 3". A third
    item asserts which dice were asked for: `("attack", 14, "5d6")`. A choice's value is an option's
    id, a fighter's name, a hex as `(column, row)` or a number. A lot is `("lot", n)`.

    A choice that is not next in the script is skipped if it has one option, a usual one or is a
    window; with `tactics=True` the tactics make it. Use it as a context manager, to check that
    every answer was used. `offered` holds the last options of each choice, `barred` the reasons
    for those left out, and `told` the rule ids reported.
    """

    def __init__(self, fight, *answers, tactics=False):
        super().__init__(fight)
        self.live = True
        self.answers = deque(answers)
        self.by_tactics = tactics
        self.offered = {}
        self.barred = {}
        self.told = []
        self.measures = {}

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        assert failure or not self.answers, f"never asked for {list(self.answers)}"

    def run(self):
        """Take steps until the script is used up."""
        for _ in range(1000):
            if not self.answers or self.fight.over:
                break
            self.fight.step(self)
        assert not self.answers, f"never asked for {list(self.answers)}"
        return self

    def _is_next(self, key):
        return bool(self.answers) and self.answers[0][0] == key

    def _take(self, key):
        assert self._is_next(key), f"asked for {key}, but the script has {list(self.answers)}"
        return self.answers.popleft()[1:]

    def _throw(self, who, roll, dice, need_faces):
        typed, *expected = self._take(roll.key)
        assert expected in ([], [dice.text]), f"{roll.key} rolled {dice.text}, not {expected[0]}"
        throw = dice.read(str(typed), need_faces)
        self.natural = throw.total
        self.modifier = self.standing_modifier(who, roll)
        return throw

    def total(self, who, roll, dice, bonus=0):
        if dice.is_fixed:
            self.natural, self.modifier = dice.low, self.standing_modifier(who, roll)
            return dice.low + bonus + self.modifier
        return self._throw(who, roll, dice, False).total + bonus + self.modifier

    def faces(self, who, roll, dice, bonus=0):
        return self._throw(who, roll, dice, True).kept

    def lot(self, count):
        return self._take("lot")[0] if count > 1 else 0

    def chance(self, count):
        return 0

    def _among(self, question, by_id, ask_tactics):
        self.offered[question.key] = list(by_id)
        if self._is_next(question.key):
            answer = self.answers[0][1]
            if len(by_id) > 1 or answer in by_id:
                assert answer in by_id, f"{question.key} offers {list(by_id)}, not {answer}"
                return by_id[self._take(question.key)[0]]
        if self.by_tactics:
            return ask_tactics()
        skipped = len(by_id) == 1 or question.usual or question.window
        assert skipped, f"asked for {question.key} of {list(by_id)}, but the script has {list(self.answers)}"
        return next(iter(by_id.values()))

    def choose(self, who, question, options, other=None, about=None, amount=0):
        by_id = {option.id: option for option in options}
        return self._among(
            question, by_id, lambda: Table.choose(self, who, question, options, other, about, amount)
        )

    def pick(self, who, question, candidates, about=None):
        by_name = {fighter.name: fighter for fighter in candidates}
        return self._among(question, by_name, lambda: Table.pick(self, who, question, candidates, about))

    def place(self, who, question, reach, about=None):
        self.offered[question.key] = reach
        if self.by_tactics and not self._is_next(question.key):
            return Table.place(self, who, question, reach, about)
        cell = reach.map.cell(*self._take(question.key)[0])
        assert reach.allows(cell), reach.why_not(cell)
        return cell

    def number(self, who, question, low, high, about=None):
        by_value = {value: value for value in range(low, high + 1)}
        return self._among(question, by_value, lambda: Table.number(self, who, question, low, high, about))

    def bar(self, option, reason):
        self.barred[getattr(option, "id", None) or option.name] = reason

    def tell(self, rule, template, a=None, b=None, c=None, d=None, e=None, f=None, g=None):
        self.told.append(rule)

    def measure(self, name, value):
        self.measures[name] = value
