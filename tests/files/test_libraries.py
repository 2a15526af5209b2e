import pytest
from files.fight import CSV, TOML, complaint, encounter

from tiltyard.files import check_file, load_encounter

HEAD = 'system = "rollunder"\n'
BESTIARY = """\
[[weapons]]
name = "Club"
damage = "1d8"
stat = "strength"

[[templates]]
name = "Goblin"
hp = 7
strength = 11
dexterity = 12
weapons = ["club"]

[[templates]]
name = "Chief"
like = "Goblin"
hp = 20
"""
RAID = (
    HEAD
    + """\
include = ["party.csv", "bestiary.toml"]

[[fighters]]
like = "chief"
team = "raiders"
strength = 15
"""
)


def raid(text=RAID, bestiary=BESTIARY, **more):
    return encounter(text, party_csv=CSV, bestiary_toml=bestiary, **more)


def test_includes_add_fighters_gear_and_templates():
    fight = raid()
    chief = fight.sheets[2]
    assert [sheet.name for sheet in fight.sheets] == ["Zoë", "007", "Chief"]
    assert (chief.hp, chief.strength, chief.dexterity, chief.weapons[0].damage) == (20, 15, 12, "1d8")


def test_the_encounters_own_gear_replaces_a_librarys():
    fight = raid(RAID + '[[weapons]]\nname = "CLUB"\ndamage = "2d8"\nstat = "strength"')
    assert fight.sheets[2].weapons[0].damage == "2d8"


def test_an_include_can_set_the_team_or_only_lend_its_stat_blocks():
    fight = raid(RAID.replace('"party.csv"', '{ file = "party.csv", team = "guards" }'))
    assert [sheet.team for sheet in fight.sheets] == ["guards", "guards", "raiders"]
    fight = raid(
        RAID.replace('"party.csv"', '{ file = "party.csv", templates = true }') + '[[fighters]]\nlike = "007"'
    )
    assert [sheet.name for sheet in fight.sheets] == ["Chief", "007"]


def test_a_file_reached_twice_joins_once():
    assert len(raid(bestiary='include = "Party.csv"\n' + BESTIARY).sheets) == 3


@pytest.mark.parametrize(
    ("text", "bestiary", "start"),
    [
        (RAID, BESTIARY.replace("12", '"x"'), "bestiary.toml, line 10: Goblin.dexterity: Expected a whole"),
        (RAID, BESTIARY.replace("1d8", "1d"), "bestiary.toml, line 3: Club.damage: "),
        (RAID, BESTIARY.replace("hp = 7", "hp = 0"), "bestiary.toml, line 8: Goblin.hp: Must be at least 1"),
        (RAID, BESTIARY.replace("dexterity = 12", ""), "f.toml, line 4: Chief.dexterity: Missing."),
        (
            RAID.replace("chief", "cheif"),
            BESTIARY,
            "f.toml, line 5: fighters[0].like: No template is named 'cheif'. Did",
        ),
        (RAID, BESTIARY + BESTIARY.split("\n\n")[0], "bestiary.toml, line 17: Club: 'Club' is also at"),
        (RAID, BESTIARY + "[map]\nwidth = 3", "bestiary.toml, line 17: map: A library cannot hold this."),
        (RAID, 'system = "other"\n' + BESTIARY, "bestiary.toml, line 1: system: Expected a library for"),
        (
            RAID,
            'include = "bestiary.toml"',
            "bestiary.toml, line 1: include[0]: These files include each other",
        ),
        (
            RAID.replace("party", "patry"),
            BESTIARY,
            "f.toml, line 2: include[0]: 'patry.csv' was not uploaded.",
        ),
    ],
)
def test_a_fault_is_shown_once_and_where_it_was_written(text, bestiary, start):
    [line] = complaint(raid, text, bestiary).splitlines()
    assert line.startswith(start)


def test_templates_cannot_be_like_each_other():
    assert "in a circle" in complaint(raid, bestiary=BESTIARY.replace("hp = 7", 'like = "Chief"'))


def test_an_upload_reads_nothing_from_the_disk_and_runs_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "party.csv").write_text(CSV, encoding="utf-8")
    (tmp_path / "game.py").write_text("open('ran', 'w').close()")
    for reference in ("party.csv", (tmp_path / "party.csv").as_posix()):
        assert "not uploaded" in complaint(encounter, f'{HEAD}include = "{reference}"')
    assert "cannot load Python" in complaint(encounter, TOML.replace("rollunder", "game.py"))
    (tmp_path / "f.toml").write_text(TOML.replace("rollunder", "game.py"), encoding="utf-8")
    assert "--trust" in complaint(load_encounter, "f.toml")
    assert not (tmp_path / "ran").exists()


@pytest.fixture
def including(tmp_path):
    for name in ("party.csv", "night/.hidden/party.csv", "night/lib/party.csv"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(CSV, encoding="utf-8")

    def write(reference):
        path = tmp_path / "night" / "f.toml"
        path.write_text(f"{HEAD}include = '{reference}'", encoding="utf-8")
        return path

    return write


def test_an_include_is_found_from_the_file_that_names_it(including, tmp_path):
    (tmp_path / "night/lib/all.yaml").write_text("include: party.csv")
    assert len(load_encounter(including("lib\\all.yaml")).sheets) == 2
    assert "Did you mean 'party.csv'?" in complaint(load_encounter, including("lib/patry.csv"))


@pytest.mark.parametrize(
    "reference", ["../party.csv", "lib/../../party.csv", ".hidden/party.csv", "{}/party.csv"]
)
def test_reaching_outside_the_folder_needs_trust(including, tmp_path, reference):
    path = including(reference.format(tmp_path))
    assert "--trust" in complaint(load_encounter, path)
    assert len(load_encounter(path, trust=True).sheets) == 2


def test_a_link_is_no_way_out(including, tmp_path):
    try:
        (tmp_path / "night/link.csv").symlink_to(tmp_path / "party.csv")
    except OSError:
        pytest.skip("This system does not allow links.")
    assert "outside" in complaint(load_encounter, including("link.csv"))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", '{"hunter2": "hunter2"}'),
        ("a.csv", "hunter2,b\n1,2"),
        ("a.toml", "hunter2"),
        ("a.txt", "hunter2"),
    ],
)
def test_nothing_of_an_unrelated_file_is_echoed(including, tmp_path, name, text):
    (tmp_path / "night" / name).write_text(text)
    assert "hunter2" not in complaint(load_encounter, including(name))


def test_a_sample_is_found_by_name():
    assert load_encounter("Ninja").system.game.id == "rollunder"
    assert "Did you mean 'ninja'?" in complaint(load_encounter, "nnja")
    assert "no file or sample" in complaint(load_encounter, "x" * 5000 + "\0")


def test_check_tells_the_kinds_of_file_apart(tmp_path):
    def check(name, text, **options):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return check_file(tmp_path / name, **options)

    roster = check("party.csv", CSV)
    assert (roster["kind"], roster["fits"], roster["teams"]) == (
        "roster",
        ["rollunder"],
        {"heroes": 1, "pack": 1},
    )
    for text in (BESTIARY, HEAD + BESTIARY):
        assert check("bestiary.toml", text)["sentence"].endswith(
            "library for rollunder: 2 templates, 1 weapon."
        )
    assert check("raid.toml", RAID)["sentence"].startswith(f"{tmp_path / 'raid.toml'} is a valid encounter")
    assert "one team" in complaint(check, "f.toml", TOML.replace("pack", "heroes"))
    assert "needs a 'system'" in complaint(check, "f.toml", TOML.replace(HEAD, ""))
    assert "Zoë.hp" in complaint(check, "f.csv", CSV.replace("22", "x"))
    assert complaint(check, "f.csv", CSV.replace("22", "x"), system="rollunder").count("\n") == 0
    assert "no fighters" in complaint(check, "f.csv", "name,hp")
