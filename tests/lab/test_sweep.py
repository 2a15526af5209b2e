import csv
import io

import pytest
from lab.brawls import BRAWL, brawl, figures, stop_after, sudden_death

from tiltyard import lab
from tiltyard.errors import InputError
from tiltyard.lab.axes import read_values
from tiltyard.lab.runs import checkpoint


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1..4", [1, 2, 3, 4]),
        ("−1..1, 5", [-1, 0, 1, 5]),
        ("10..31:10", [10, 20, 30]),
        ("0.1..0.3", [0.1, 0.2, 0.3]),
        ("True,false", [True, False]),
        ("1d6,2d6+1,1d6", ["1d6", "2d6+1"]),
        ("[3,2,1],[4,2,1]", ["[3,2,1]", "[4,2,1]"]),
        ("../rule.py", ["../rule.py"]),
    ],
)
def test_values_are_read_as_typed(text, values):
    assert read_values("x", text) == values


@pytest.mark.parametrize(
    ("vary", "words"),
    [
        ({}, "something to vary"),
        ({"Ann.hp": ""}, "no values"),
        ({"Ann.hp": "5..1"}, "Write 1..5"),
        ({"Ann.hp": "1..x"}, "Cannot read the range"),
        ({"Ann.hp": "1..5:0"}, "above 0"),
        ({"Ann.hp": "1..999999999"}, "limit"),
        ({"Ann.hp": "1..99", "Bob.hp": "1..99"}, "9,801 cells"),
        ({"Ann.hp": "1", "ann.HP": "2"}, "twice"),
        ({"Ann.hp": "0..2"}, "With Ann.hp=0"),
        ({"Ann.ned": "1"}, "Did you mean 'Ann.needs'.*Valid: .*Ann.hp"),
        ({"system": "evil.py"}, "--trust"),
    ],
)
def test_a_wrong_grid_is_refused(vary, words):
    with pytest.raises(InputError, match=words):
        lab.sweep(brawl(), vary)


def test_each_cell_is_the_simulation_of_its_values_from_the_one_seed():
    result = lab.sweep(brawl(), {"Ann.needs": "6,16", "Bob.count": [1, 2]}, fights=200, seed=1, workers=1)
    assert [tuple(cell.values.values()) for cell in result.cells] == [(6, 1), (6, 2), (16, 1), (16, 2)]
    for cell in result.cells:
        assert cell.tally == lab.simulate(brawl().changed(cell.values), fights=200, seed=1).tally
    lines, heat = result.exhibit().charts
    assert (lines.kind, heat.kind, heat.labels) == ("lines", "heat", ("6", "16"))
    assert heat.series[1].values == tuple(result.cells[n].tally.win("red").share for n in (1, 3))


def test_rulings_tactics_and_choices_can_be_axes():
    vary = {"first_blood": "true", "red.tactics": "random", "choose.swing": "plain,feeble"}
    plain, feeble = lab.sweep(brawl({"wild": 0}, hp=50), vary, fights=500, seed=1, workers=1).cells
    assert plain.tally.win("red").share == pytest.approx(sudden_death(), abs=0.07)
    assert feeble.tally.wins("red") == 0


def test_a_house_rule_brings_its_own_defaults(tmp_path):
    rule = tmp_path / "rule.py"
    rule.write_text(BRAWL.read_text().replace("first_blood: bool = False", "first_blood: bool = True"))
    encounter = brawl({"needs": 1, "hp": 1}, {"needs": 1, "hp": 99})
    result = lab.sweep(encounter, {"system": [str(BRAWL), str(rule)]}, fights=10, trust=True)
    assert [cell.tally.wins("red") for cell in result.cells] == [0, 10]


GRID = {"Ann.needs": "5..7"}


def test_a_stopped_sweep_resumes_with_its_seed_and_then_tidies_up(tmp_path):
    stopped = lab.sweep(brawl(), GRID, fights=300, checkpoints=tmp_path, **stop_after(30))
    resumed = lab.sweep(brawl(), GRID, fights=300, checkpoints=tmp_path)
    assert stopped.partial
    assert resumed.resumed == sum(cell.tally.fights for cell in stopped.cells) >= 30
    assert figures(resumed) == figures(lab.sweep(brawl(), GRID, fights=300, seed=stopped.seed))
    assert not list(tmp_path.iterdir())


def test_a_sweep_that_dies_resumes_from_its_last_checkpoint(tmp_path, monkeypatch):
    def die(done, total):
        raise SystemExit

    monkeypatch.setattr(checkpoint, "SAVE_SECONDS", 0)
    with pytest.raises(SystemExit):
        lab.sweep(brawl(), GRID, fights=50, checkpoints=tmp_path, progress=die)
    assert lab.sweep(brawl(), GRID, fights=50, checkpoints=tmp_path).resumed > 0


def test_a_checkpoint_serves_only_the_very_same_sweep(tmp_path):
    options = {"fights": 50, "checkpoints": tmp_path}
    lab.sweep(brawl(), GRID, seed=1, **options, **stop_after(1))
    assert not lab.sweep(brawl(), GRID, seed=2, **options).resumed
    assert not lab.sweep(brawl(hp=2), GRID, seed=1, **options).resumed
    [stored] = tmp_path.iterdir()
    stored.write_text(stored.read_text()[:-9])
    assert not lab.sweep(brawl(), GRID, seed=1, **options).resumed


def test_no_name_in_the_csv_is_a_formula():
    result = lab.sweep(brawl({"name": "=Ann", "team": "@red"}), {"=Ann.stance": "-1..0"}, fights=20)
    header, *rows = csv.reader(io.StringIO(result.csv()))
    assert header[:3] == ["'=Ann.stance", "fights", "'@red win"]
    assert [row[:2] for row in rows] == [["-1", "20"], ["0", "20"]]
