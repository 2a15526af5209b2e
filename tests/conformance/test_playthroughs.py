"""One recorded fight for each system. Both builds must play it to the letter.

After a change of rules or tactics that was meant, record them again and read the difference:

    make test ARGS="tests/conformance/test_playthroughs.py" TILTYARD_RECORD=1
"""

import os
from pathlib import Path

import pytest

import tiltyard
from tiltyard.systems import builtin_systems, samples

FOLDER = Path(__file__).parent / "playthroughs"
SEED = 1


def playthrough(sample):
    encounter = tiltyard.load(sample)
    lines = [f"{encounter.title}: tiltyard play {sample} --auto --seed {SEED}"]
    with tiltyard.begin(encounter, seed=SEED, tactics=["all"]) as fight:
        for line in fight.log():
            indent = {"round": "\n", "turn": "", "end": "\n"}.get(line.kind, "  ")
            lines.append(f"{indent}{line.text}" + (f"  ({line.rule})" if line.rule else ""))
        assert fight.over
        lines += [f"  {fighter['name']}: {fighter['health']}" for fighter in fight.view()["fighters"]]
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("system", builtin_systems())
def test_the_fight_goes_as_recorded(system):
    """A recording is named after its sample. A new system starts with its first."""
    own = [name for name, path in samples().items() if path.parent.parent.name == system]
    sample = next((name for name in own if (FOLDER / f"{system}-{name}.txt").exists()), own[0])
    recording = FOLDER / f"{system}-{sample}.txt"
    if os.environ.get("TILTYARD_RECORD"):
        recording.write_text(playthrough(sample), encoding="utf-8", newline="\n")
    assert playthrough(sample) == recording.read_text(encoding="utf-8")
