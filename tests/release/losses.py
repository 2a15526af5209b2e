"""What a program written for one surface would miss in another. Additions and wider types are no loss."""

import ast
import builtins
import re
import typing

# Users build these by position.
POSITIONAL = {"Command", "Dialect", "Effect", "Meter", "Rule", "Tag", "Track"}
# Better tactics are no break.
FREE_DEFAULTS = {"tiltyard.kit.Sheet.tactics"}
WIDER = {
    "bool": {"int", "float"},
    "int": {"float", "Hashable"},
    "str": {"Hashable"},
    "list": {"Sequence", "Collection", "Iterable"},
    "tuple": {"Sequence", "Collection", "Iterable"},
    "Sequence": {"Collection", "Iterable"},
    "dict": {"Mapping"},
    **{fighter: {"Fighter"} for fighter in ("Character", "Combatant", "Creature")},
}
STANDARD = {*dir(builtins), *typing.__all__, "Fraction", "Path"}


def entries(page):
    """The lines of a page of signatures, by dotted name."""
    found = {}
    for module, text in re.findall(r"(?s)## (\S+)\n\n```text\n(.*?)```", page):
        owner = module
        for line in text.splitlines():
            within = owner if line.startswith(" ") else module
            line = line.split("  # ")[0].strip()
            if line.startswith("class "):
                owner = f"{module}.{line.split()[1]}"
                found[owner] = None
            elif line.startswith("def "):
                node = ast.parse(f"{line}: ...").body[0]
                found[f"{within}.{node.name}"] = node
            elif ":" in line:
                node = ast.parse(line).body[0]
                found[f"{within}.{node.target.id}"] = node
            else:
                found |= {f"{within}.{name}": None for name in re.findall(r"\w+", line)}
    return found


def alternatives(node):
    """A type as a list of (name, arguments), one for each member of a union or a Literal."""
    match node:
        case ast.BinOp():
            return alternatives(node.left) + alternatives(node.right)
        case ast.Constant(str(text)):
            return alternatives(ast.parse(text, mode="eval").body)
        case ast.List(parts):
            return [("list", parts)]
        case ast.Subscript(head, inner):
            parts = inner.elts if isinstance(inner, ast.Tuple) else [inner]
            if ast.unparse(head) == "Literal":
                return [(type(part.value).__name__, part.value) for part in parts]
            return [(ast.unparse(head), parts)]
    return [(getattr(node, "attr", None) or ast.unparse(node), [])]


def fits(old, new, known):
    """Whether all of the old type is within the new. A name not `known` is private and may change."""

    def is_within(name, parts, wide, wide_parts):
        if wide in ("Any", "object") or name not in known or wide not in known:
            return wide != "None" or name == "None"
        if wide != name and wide not in WIDER.get(name, ()):
            return False
        if not isinstance(parts, list) or not isinstance(wide_parts, list):
            return wide_parts in ([], parts)
        return all(fits(one, other, known) for one, other in zip(parts, wide_parts, strict=False))

    return (
        old is None
        or new is None
        or all(any(is_within(*one, *other) for other in alternatives(new)) for one in alternatives(old))
    )


def default_losses(old, new):
    if old is not None and new is None:
        yield "has lost its default"
    elif isinstance(old, ast.Constant) and isinstance(new, ast.Constant) and old.value != new.value:
        yield f"defaults to {new.value!r}, not {old.value!r}"


def parameters(function):
    """By name: (position, type, default)."""
    given = function.args
    defaults = [None] * (len(given.args) - len(given.defaults)) + given.defaults
    places = [*range(len(given.args)), *[None] * len(given.kwonlyargs)]
    rows = zip(given.args + given.kwonlyargs, places, defaults + given.kw_defaults, strict=True)
    return {it.arg: (place, it.annotation, default) for it, place, default in rows}


def function_losses(old, new, known):
    before, after = parameters(old), parameters(new)
    for name, (place, kind, default) in before.items():
        if name not in after or place not in (None, after[name][0]):
            yield f"has lost or moved its parameter {name}"
            continue
        if not fits(kind, after[name][1], known):
            yield f"takes less as {name}"
        yield from (f"{name} {loss}" for loss in default_losses(default, after[name][2]))
    yield from (f"now needs {name}" for name in after if name not in before and after[name][2] is None)
    if not (fits(old.returns, new.returns, known) or fits(new.returns, old.returns, known)):
        yield "returns something else"


def entry_losses(name, old, new, known):
    if isinstance(old, ast.FunctionDef) != isinstance(new, ast.FunctionDef):
        yield "has changed between a method and a field"
    elif isinstance(old, ast.FunctionDef):
        yield from function_losses(old, new, known)
    elif old is not None and new is not None:
        if not fits(old.annotation, new.annotation, known):
            yield "holds less"
        if name not in FREE_DEFAULTS:
            yield from default_losses(old.value, new.value)


def signature_losses(old_page, new_page):
    old, new = entries(old_page), entries(new_page)
    known = STANDARD | {*re.findall(r"(?m)^class (\w+)", old_page)}
    losses = [f"{name} is gone" for name in old if name not in new]
    for name in old.keys() & new.keys():
        losses += [f"{name} {loss}" for loss in entry_losses(name, old[name], new[name], known)]
    for record in (f"tiltyard.kit.{name}." for name in POSITIONAL):
        before, after = ([name for name in names if name.startswith(record)] for names in (old, new))
        if after[: len(before)] != before:
            losses.append(f"{record[:-1]} has its fields in another order")
        added = [name for name in after[len(before) :] if isinstance(new[name], ast.AnnAssign)]
        losses += [f"{name} has no default" for name in added if new[name].value is None]
    return sorted(losses)


def fact_losses(old, new):
    """Each has facts by subject. One that starts with "needs" is a demand, so a new one is a loss."""
    losses = [f"{subject} is gone" for subject in old if subject not in new]
    for subject in old.keys() & new.keys():
        before, after = set(old[subject]), set(new[subject])
        losses += [f"{subject} has lost {fact}" for fact in before - after if not fact.startswith("needs ")]
        losses += [f"{subject} now {fact}" for fact in after - before if fact.startswith("needs ")]
    return sorted(losses)
