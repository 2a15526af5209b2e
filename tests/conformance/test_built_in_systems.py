"""Every built-in system, and every sample, keeps the promises that a stranger's system is held to."""

import ast
import re
from pathlib import Path

import pytest

import tiltyard
from tiltyard.systems import builtin_systems, samples

RULE_TESTS = Path(__file__).parent.parent / "systems"


@pytest.mark.parametrize("name", builtin_systems())
def test_it_conforms(name):
    report = tiltyard.check_system(tiltyard.load_system(name), quick=True)
    assert {finding.status for finding in report.findings} == {"passed"}, str(report)
    shipped = [tiltyard.load(path).title for path in samples().values() if path.parent.parent.name == name]
    assert shipped
    assert set(shipped) <= set(report.encounters)


@pytest.mark.parametrize("name", builtin_systems())
def test_every_rule_has_a_test_named_after_it(name):
    named = {
        word
        for path in (RULE_TESTS / name).glob("test_*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.FunctionDef) and node.name.startswith("test_")
        for word in node.name.split("_")
    }
    rules = tiltyard.load_system(name).game.rules
    assert rules
    assert [rule.id for rule in rules if re.sub(r"\W", "", rule.id).lower() not in named] == []
