"""Holding each name in a plan to the encounter, so that no order is silently never followed."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from tiltyard.encounter.checks import known
from tiltyard.encounter.plans import Order, Plan, When
from tiltyard.engine.fighter import Fighter
from tiltyard.engine.game import globals_of
from tiltyard.engine.questions import ACTION, ATTACK, END, MOVE, Option, option_id
from tiltyard.engine.sheets import Sheet
from tiltyard.engine.system import System
from tiltyard.engine.tactics.conditions import resources
from tiltyard.engine.tactics.survey import AMOUNTS, Offers, Survey
from tiltyard.reading.faults import Fault, KeyPath
from tiltyard.reading.values import squash

FIGHTS_WATCHED = 12
STEPS_WATCHED = 400


def _named_things(data: object, field: str = "") -> Iterator[tuple[str, str]]:
    """Each named thing on a sheet, with the list that holds it."""
    if isinstance(data, Mapping):
        if field and isinstance(data.get("name"), str):
            yield field, option_id(data["name"])
        for key, value in data.items():
            yield from _named_things(value, str(key))
    elif isinstance(data, list):
        for item in data:
            yield from _named_things(item, field)


class Vocabulary:
    """The names that a plan can use in one encounter. `fight` is its start, and is played with."""

    def __init__(self, fight: System[Any], sheets: Sequence[Sheet]) -> None:
        self.fight = fight
        self.game = type(fight).game
        self.sheets = sheets
        fighters: list[Fighter] = fight.fighters
        names = [(sheet.team, sheet.name) for sheet in sheets] + [
            (it.member.group, it.name) for it in fighters
        ]
        self.fighters = list(dict.fromkeys(name for pair in names for name in pair))
        self.resources = list({name: None for fighter in fighters for name in resources(fight, fighter)})
        self.conditions = fight.conditions()

    @cached_property
    def _watched(self) -> Survey:
        """Options are made as the rules run, so the only full list is what play shows."""
        table, start = Survey(self.fight), self.fight.snapshot()
        for number in range(FIGHTS_WATCHED):
            table.reseed(0, number)
            # A rule's own fault is for play to report.
            with suppress(Exception):
                for _ in range(STEPS_WATCHED):
                    if not self.fight.over:
                        table.take_step()
            self.conditions += [effect.name for fighter in self.fight.fighters for effect in fighter.effects]
            self.fight.restore(start)
        return table

    @property
    def offered(self) -> dict[str, dict[str, None]]:
        return self._watched.seen

    @property
    def offers(self) -> Offers:
        return self._watched.offers

    def is_fixed(self, key: str) -> bool:
        """Whether the game lists this question's options itself."""
        return any(question.key == key and question.options for question in self.game.questions)

    def questions(self, wanted: str = "") -> list[str]:
        """All of them, or just the declared ones if `wanted` is among those."""
        keys = [ACTION.key, *(question.key for question in self.game.questions if not question.gm)]
        if squash(wanted) not in map(squash, keys):
            keys += [key for key in self.offered if all(it.key != key for it in self.game.questions)]
        return list(dict.fromkeys(keys))

    def options(self, key: str, wanted: str = "") -> list[str]:
        """As for `questions`."""
        ids = [
            option.id
            for question in self.game.questions
            if question.key == key
            for option in question.options
        ]
        ids += [ATTACK.id, MOVE.id, END.id] if key == ACTION.key and not ids else []
        things = [thing for sheet in self.sheets for thing in _named_things(sheet.model_dump(mode="json"))]
        ids += [name for field, name in things if field.startswith(key[:-1])]
        if squash(wanted) not in map(squash, ids):
            # An option that no question lists may be too rare to be seen, but is in the game's file.
            listed = [option for question in self.game.questions for option in question.options]
            loose = [it for it in globals_of(*type(self.fight).__mro__) if isinstance(it, Option)]
            found = [it.id for it in loose if it not in listed and squash(it.id) == squash(wanted)]
            ids += found or self.offered.get(key, ())
        return list(dict.fromkeys(ids))


def settle_plans(plans: Mapping[int, Plan], words: Vocabulary, faults: list[Fault]) -> tuple[Plan, ...]:
    """The plans with the encounter's own spelling of every name."""
    return tuple(
        Plan.model_construct(
            who=known("fighter or team", plan.who, words.fighters, ("plans", number, "who"), faults),
            orders=[
                _settle_order(order, words, ("plans", number, "orders", place), faults)
                for place, order in enumerate(plan.orders)
            ],
        )
        for number, plan in plans.items()
    )


def _settle_order(order: Order, words: Vocabulary, at: KeyPath, faults: list[Fault]) -> Order:
    def options(written: str, given: Sequence[str], at: KeyPath) -> tuple[str, list[str]]:
        before = len(faults)
        key = known("choice", written, words.questions(written), at, faults)
        if len(faults) > before:
            return key, list(given)
        return key, [
            id
            if id.lstrip("-").isdecimal() and AMOUNTS[0] in words.options(key, AMOUNTS[0])
            else known(f"option for {key}:", id, words.options(key, id), at, faults)
            for id in given
        ]

    chosen = [options(key, [id], (*at, key)) for key, id in order.choose.items()]
    settled: dict[str, Any] = {
        "when": _settle_conditions(order.when, words, (*at, "when"), faults),
        "choose": {key: ids[0] for key, ids in chosen},
        "never": dict(options(key, ids, (*at, "never", key)) for key, ids in order.never.items()),
    }
    if order.target is not None:
        valid = [*words.game.styles, *words.fighters]
        settled["target"] = known("target", order.target, valid, (*at, "target"), faults)
    if order.ward is not None:
        settled["ward"] = known("fighter", order.ward, words.fighters, (*at, "ward"), faults)
        if order.move != "guard":
            faults.append(Fault((*at, "ward"), 'A ward goes with move = "guard".'))
    if not (order.choose or order.never or order.target or order.move):
        faults.append(
            Fault(at, "This order says nothing to do. Give it a choice, a target, a move or never.")
        )
    return order.model_copy(update=settled)


def _settle_conditions(when: When, words: Vocabulary, at: KeyPath, faults: list[Fault]) -> When:
    settled: dict[str, Any] = {}
    for field in ("has", "lacks", "target_has", "target_lacks"):
        if (name := getattr(when, field)) is not None:
            if squash(name) not in map(squash, words.conditions):
                _ = words.offered
            settled[field] = known("condition", name, dict.fromkeys(words.conditions), (*at, field), faults)
    for field in ("at_least", "at_most"):
        settled[field] = {
            known("resource", name, words.resources, (*at, field, name), faults): amount
            for name, amount in getattr(when, field).items()
        }
    for radius, count in (("within", "enemies_near"), ("area", "enemies_in_area")):
        if getattr(when, radius) is not None and getattr(when, count) is None:
            faults.append(Fault((*at, radius), f"This goes with {count}."))
    return when.model_copy(update=settled)
