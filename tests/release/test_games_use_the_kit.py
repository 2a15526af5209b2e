"""Anybody could have written the built-in games: they use only what docs/signatures.md lists."""

import ast
from pathlib import Path

import pytest
from release import signatures

import tiltyard
from tiltyard import kit
from tiltyard.systems import builtin_systems

pytest.importorskip("mypy")
from mypy import build, nodes, types
from mypy.options import Options
from mypy.server.subexpr import get_subexpressions

ROOT = Path(tiltyard.__file__).parent.parent
FILES = [path for game in builtin_systems() for path in (ROOT / "tiltyard/systems" / game).rglob("*.py")]
CLASSES = [thing for thing in map(vars(kit).get, kit.__all__) if isinstance(thing, type)]
LISTED = {path: set(names.split()) for path, names in signatures.LISTED["tiltyard.kit"].items()}
LISTED |= {f"{cls.__module__}.{cls.__name__}": set(signatures.listed("tiltyard.kit", cls)) for cls in CLASSES}
PRIVATE = {name for cls in CLASSES for name in signatures.members(cls)}.difference(*LISTED.values())
SNOOP = """
from typing import Any
from tiltyard import kit

class Snoop(kit.HitPointSystem[kit.HitPointFighter]):
    def regroup(self) -> None:
        super().steps_in_a_round()

    def peek(self, table: kit.Table, one: kit.Fighter | None, anybody: Any) -> object:
        return table.fight, one and one.member, anybody.dealt, one and one.name, self.fighters[0].hp
"""


@pytest.fixture(scope="module")
def analysis():
    options = Options()
    options.preserve_asts = options.export_types = True
    # Other packages, and the rest of this one, would take a minute to read.
    options.incremental, options.python_executable = False, None
    for rest in ("api", "conformance", "lab", "play", "encounter", "files"):
        options.per_module_options[f"tiltyard.{rest}.*"] = {"follow_imports": "skip"}
    modules = {".".join(path.relative_to(ROOT).with_suffix("").parts): path for path in FILES}
    sources = [
        build.BuildSource(str(path), module.removesuffix(".__init__"), base_dir=str(ROOT))
        for module, path in modules.items()
    ]
    return build.build([*sources, build.BuildSource(None, "snoop", SNOOP)], options)


def classes_of(kind):
    match kind := types.get_proper_type(kind):
        case types.UnionType():
            return [info for item in kind.items for info in classes_of(item)]
        case types.TypeVarType():
            return classes_of(kind.upper_bound)
        case types.TupleType():
            return [kind.partial_fallback.type]
    return [kind.type] if isinstance(kind, types.Instance) else []


def is_private(info, name):
    ours = [base for base in info.mro if base.fullname.startswith("tiltyard.")]
    inherited = any(name in base.names and ".systems." not in base.fullname for base in ours)
    is_listed = any(name in LISTED.get(base.fullname, ()) for base in ours)
    return inherited and not is_listed and not name.startswith("__") and name != "model_config"


def private_uses(analysis, package):
    trees = [tree for module, tree in analysis.files.items() if module.startswith(package)]
    classes = [node.info for tree in trees for node in tree.defs if isinstance(node, nodes.ClassDef)]
    uses = [(info, name) for info in classes for name in info.names]
    own, untyped = {name for _, name in uses}, set()
    for node in (node for tree in trees for node in get_subexpressions(tree)):
        if isinstance(node, nodes.SuperExpr):
            uses.append((node.info, node.name))
        elif isinstance(node, nodes.MemberExpr):
            kind = analysis.types.get(node.expr)
            uses += [(info, node.name) for info in classes_of(kind)]
            # With no type to go by, the name decides.
            if isinstance(types.get_proper_type(kind), types.AnyType) and node.name in PRIVATE - own:
                untyped.add(f"Any.{node.name}")
    return untyped | {f"{info.name}.{name}" for info, name in uses if is_private(info, name)}


def test_a_game_uses_and_overrides_only_listed_attributes(analysis):
    used = {game: private_uses(analysis, f"tiltyard.systems.{game}") for game in builtin_systems()}
    assert not any(used.values()), f"Use a public name, or list it in tests/release/public.toml: {used}"
    snooped = {"Snoop.regroup", "Snoop.steps_in_a_round", "Table.fight", "Fighter.member", "Any.dealt"}
    assert private_uses(analysis, "snoop") == snooped


def test_a_game_imports_only_the_kit_and_itself():
    for path in FILES:
        game = ".".join(path.relative_to(ROOT).parts[:3])
        allowed = ("tiltyard.kit", *(f"tiltyard.kit.{name}" for name in kit.__all__))
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                within = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                for name in (within + alias.name for alias in node.names):
                    assert name in allowed or name.startswith(game) or not name.startswith("tiltyard"), path
