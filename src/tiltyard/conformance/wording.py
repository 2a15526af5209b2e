"""Events must get the values that they name, and cite rules that exist."""

import ast
import inspect
import linecache
import re
from collections.abc import Iterator, Sequence
from typing import Any

from tiltyard.conformance.tracing import is_rules
from tiltyard.engine.fighter import Fighter
from tiltyard.engine.game import Game
from tiltyard.engine.system import System
from tiltyard.errors import suggest
from tiltyard.play.live.events import KINDS, NAME, SECTION, names_in

_BRACES = re.compile(r"\{[^{}]*\}")
# Stands for a value in the source, which could be anything.
_UNKNOWN = object()


def rule_fault(game: Game, rule: str) -> str:
    if not rule or rule in KINDS or game.rule(rule):
        return ""
    hint = suggest(rule, [known.id for known in game.rules])
    return (
        f"cites the rule '{rule}', which is not in the Game's `rules`. Add it, or cite \"\". {hint}".rstrip()
    )


def template_fault(template: str, values: Sequence[object]) -> str:
    names = names_in(template)
    named = dict(zip(names, values, strict=False))
    if odd := _BRACES.search(NAME.sub("", template)):
        return f"has {odd[0]} in '{template}'. Only a plain name can stand in braces."
    if missing := [name for name in names if named.get(name) is None]:
        return f"gives no value for {{{missing[0]}}} in '{template}'. Values follow it in the names' order."
    # A rule that picks among templates may pass values that only some of them use.
    if len(values) > len(names) and values[-1] is _UNKNOWN:
        return f"gives more values than the {len(names)} that '{template}' names."
    for owner, inside in SECTION.findall(template):
        if owner != "gm" and not (isinstance(named.get(owner), Fighter) or named.get(owner) is _UNKNOWN):
            return f"keeps a part of '{template}' for '{owner}', which is not one of its fighters, nor gm."
        if re.search(r"\[\w+:", inside):
            return f"has one private part inside another in '{template}'."
    return ""


def faults_in_source(system: type[System[Any]]) -> Iterator[str]:
    """Fights reach only some events, so those that are spelled out in the source are read too."""
    modules = {inspect.getmodule(base) for base in system.__mro__}
    for path in sorted({_source_path(module) for module in modules}):
        lines = linecache.getlines(path) if is_rules(path) else []
        for node in ast.walk(ast.parse("".join(lines))):
            if isinstance(node, ast.Call) and (fault := _call_fault(system.game, node)):
                yield f"An event {fault}\n  {path}, line {node.lineno}\n    {lines[node.lineno - 1].strip()}"


def _source_path(module: object) -> str:
    """A compiled module's source lies beside it."""
    return re.sub(r"(\.[^./\\]+)?\.(so|pyd)$", ".py", getattr(module, "__file__", None) or "")


def _call_fault(game: Game, call: ast.Call) -> str:
    if ast.unparse(call.func) != "table.tell" or len(call.args) < 2 or call.keywords:
        return ""
    rule, template, *values = call.args
    fault = rule_fault(game, str(rule.value)) if isinstance(rule, ast.Constant) else ""
    if fault or not isinstance(template, ast.Constant) or any(isinstance(v, ast.Starred) for v in values):
        return fault
    return template_fault(str(template.value), [_UNKNOWN] * len(values))
