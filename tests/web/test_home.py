"""Home, in a real browser."""

import pytest
from web.serving import Server
from web.studio import (
    BOB,
    SYSTEMS,
    a_sample_of,
    button,
    downloaded,
    expect,
    fight_opened,
    from_menu,
    pair,
    upload,
    visit,
)

from tiltyard.files import load_encounter, read_encounter
from tiltyard.play import begin, load

ROSTER = "name,team,hp,strength,dexterity,weapons\nGnoll,gnolls,9,13,11,Axe\n"


@pytest.fixture
def home(server, new_page):
    return visit(new_page(), server.url)


def uploaded(page, files):
    """What the page says of an upload."""
    upload(page, "Upload", files)
    told = page.get_by_role("dialog")
    expect(told).to_contain_text("Added")
    words = told.inner_text()
    button(told, "Close").click()
    expect(told).to_be_hidden()
    return words


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_sample_is_one_click_from_its_first_prompt_and_then_resumes(server, home, system):
    sample = load_encounter(a_sample_of(system))
    before = len(server.api.get("/api/fights").json())
    button(home, f"Play {sample.title}").dblclick()
    fight = fight_opened(home)
    assert server.api.get(f"/api/fights/{fight}").json()["prompt"]
    assert len(server.api.get("/api/fights").json()) == before + 1

    visit(home, server.url).get_by_role("link", name=f"Resume {sample.title}").first.click()
    assert fight_opened(home) == fight


def test_a_sample_downloads_as_a_file_that_reads_the_same(home):
    ford = load_encounter("ford")
    again = read_encounter(downloaded(home, f"Download {ford.title}"), "ford.toml")
    assert again.data()["fighters"] == ford.data()["fighters"]
    assert again.map == ford.map


def test_an_upload_never_replaces_a_file_and_its_words_stay_text(server, home):
    first, second = "# Mine.\n" + pair(BOB), pair("Second thoughts")
    assert "as mine.toml" in uploaded(home, {"Mine.toml": first})
    assert "as mine-2.toml" in uploaded(home, {"mine.toml": second})
    assert (server.folder / "encounters" / "mine.toml").read_text() == first
    expect(home.get_by_role("list", name="Your encounters")).to_contain_text(BOB)
    assert home.locator("img[src=x]").count() == 0

    with home.expect_download() as download:
        from_menu(home, f"More for {BOB}", "Download")
    assert download.value.path().read_text() == first

    from_menu(home, "More for Second thoughts", "Delete")
    button(home.get_by_role("dialog"), "Delete").click()
    expect(button(home, "Play Second thoughts")).to_be_hidden()
    assert not (server.folder / "encounters" / "mine-2.toml").exists()


def test_an_encounter_keeps_the_roster_that_it_came_with(server, home):
    raid = pair("The raid").replace("\n\n", '\ninclude = ["band.csv"]\n\n', 1)
    assert "band.csv" in uploaded(home, {"band.csv": ROSTER.replace("Gnoll", "Kobold")})
    assert "Added 2 of 2" in uploaded(home, {"raid.toml": raid, "band.csv": ROSTER})
    names = {member.sheet.name for member in load_encounter(server.folder / "encounters" / "raid.toml").cast}
    assert names == {"Ann", "Rat", "Gnoll"}
    expect(home.get_by_role("list", name="Libraries and rosters")).to_contain_text("band-2.csv")


def test_an_upload_loads_no_code_and_reads_no_file_of_the_server(server, home, tmp_path):
    (tmp_path / "rules.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    (tmp_path / "private.csv").write_text(ROSTER)
    words = uploaded(
        home,
        {
            "code.toml": pair("Code").replace("rollunder", (tmp_path / "rules.py").as_posix()),
            "peek.toml": f'include = ["{(tmp_path / "private.csv").as_posix()}"]\n' + pair("Peek"),
            "typo.toml": pair("Typo").replace("hp = 4", "hp = 0"),
            "nameless.toml": pair("Nameless").replace('system = "rollunder"', ""),
            "junk.fight": b"junk",
        },
    )
    assert "Added 0 of 5" in words
    for cause in (
        "cannot load Python code",
        "was not uploaded",
        "at least 1",
        "needs a 'system'",
        "not a fight",
    ):
        assert cause in words
    assert not (tmp_path / "ran").exists()
    assert not [
        path for path in server.folder.rglob("*") if path.stem in ("code", "peek", "typo", "nameless")
    ]


def test_a_saved_fight_goes_up_and_comes_down(home, tmp_path):
    begin(read_encounter(pair("Carried here").encode(), "a.toml"), tmp_path / "up.fight", seed=1).close()
    assert "saved fights" in uploaded(home, {"up.fight": (tmp_path / "up.fight").read_bytes()})
    with home.expect_download() as download:
        from_menu(home, "More for Carried here", "Download")
    download.value.save_as(tmp_path / "down.fight")
    assert load(tmp_path / "down.fight").position == load(tmp_path / "up.fight").position


@pytest.mark.parametrize(
    "address", ["/edit?file=../outside.toml", "/lab?file=../outside.toml", "/edit?system=x.py", "/edit/none"]
)
def test_an_address_names_only_what_is_listed(server, address):
    (server.folder / "outside.toml").write_text(pair("Outside"))
    assert "That cannot be opened" in server.api.get(address).text


def test_a_file_named_on_the_command_line_is_listed(new_page, tmp_path):
    (tmp_path / "given.toml").write_text(pair("Typed at the prompt"))
    with Server(tmp_path / "data", tmp_path / "given.toml") as server:
        page = visit(new_page(), server.url)
        expect(page.get_by_role("list", name="Your encounters")).to_contain_text("Typed at the prompt")
        expect(page.get_by_role("link", name="Resume Typed at the prompt")).to_be_visible()


@pytest.mark.parametrize("path", ["/", "/edit?sample=ford", "/edit/0/picture", "/lab?sample=ford"])
def test_a_shared_server_shows_these_pages_to_the_gm_alone(shared, path):
    with shared.client() as stranger:
        assert stranger.get(path).status_code in (401, 403)
    assert shared.api.get(path).status_code not in (401, 403)
