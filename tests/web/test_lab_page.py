"""The Lab page, in a real browser."""

import csv
import re
from io import StringIO

import pytest
from web.studio import (
    BOB,
    SYSTEMS,
    a_sample_of,
    box,
    button,
    downloaded,
    expect,
    fill,
    from_menu,
    pair,
    pick,
    tab,
    visit,
)

from tiltyard import lab
from tiltyard.files import load_encounter, read_encounter
from tiltyard.play import begin

FORMULA = "=1+1"
TEXT = pair("Ratting", name=BOB, team=FORMULA)
RATTING = read_encounter(TEXT.encode(), "ratting.toml")


@pytest.fixture
def bench(server, new_page, request):
    """The Lab on a small fight, under a name that has no earlier answers."""
    name = f"{request.node.name}.toml"
    (server.folder / "encounters" / name).write_text(TEXT)
    yield visit(new_page(), f"{server.url}/lab?file={name}")
    (server.folder / "encounters" / name).unlink()


def ask(page, question):
    tab(page, question)
    expect(page.get_by_role("tab", name=question, exact=True)).to_have_attribute("aria-selected", "true")
    page.locator(f".st-question[aria-label={question}]").wait_for()


def seed(page, number):
    page.get_by_text("More settings", exact=True).click()
    fill(page, "Seed", number)


def shows(page, result):
    """The page says and draws what the Python API gives."""
    button(page, "Run").click()
    exhibit = result.exhibit()
    expect(page.get_by_role("status").locator("div")).to_have_text(list(exhibit.summary))
    assert exhibit.charts
    expect(page.locator(".nicegui-echart svg")).to_have_count(len(exhibit.charts))


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_sample_is_simulated_in_every_system(server, new_page, system):
    encounter = load_encounter(a_sample_of(system))
    page = visit(new_page(), f"{server.url}/lab")
    page.locator(f'a[href="/lab?sample={a_sample_of(system)}"]').click()
    fill(page, "Fights", 20)
    seed(page, 1)
    shows(page, lab.simulate(encounter, fights=20, seed=1, workers=1))


def test_precision_what_if_and_the_downloads_keep_names_as_text(bench):
    fill(bench, "Precision, ± %", 90)
    button(bench, "Run").click()
    expect(bench.get_by_role("alert").filter(has_text="less than 50")).to_be_visible()
    fill(bench, "Precision, ± %", 5)
    button(bench, "Add to What if").click()
    pick(bench, "Set", f"{BOB}.hp (6)")
    fill(bench, "To", 1)
    seed(bench, 2)
    shows(bench, lab.simulate(RATTING.changed({f"{BOB}.hp": 1}), precision=0.05, seed=2, workers=1))

    chart = bench.get_by_role("img", name="Who falls")
    chart.scroll_into_view_if_needed()
    name = chart.locator("text", has_text="Bob").bounding_box()
    bench.mouse.move(name["x"] + name["width"] + 40, name["y"] + name["height"] / 2, steps=3)
    expect(chart.locator("div[style*=z-index]")).to_contain_text(BOB)
    assert bench.locator("img[src=x]").count() == 0

    cells = {
        cell for row in csv.reader(StringIO(downloaded(bench, "CSV").decode("utf-8-sig"))) for cell in row
    }
    assert f"'{FORMULA}" in cells
    assert FORMULA not in cells
    report = downloaded(bench, "Report").decode()
    assert "data:image/svg+xml" in report
    assert "&lt;img src=x" in report
    assert BOB not in report


def test_one_click_sets_the_skills_side_by_side(bench):
    from_menu(bench, "Add to Skill", "rats")
    fill(bench, "Fights", 1)
    seed(bench, 3)
    fill(bench, "Round limit", 1)
    terms = {"fights": 1, "seed": 3, "round_limit": 1, "skill": "rats=careless", "workers": 1}
    shows(bench, lab.simulate(RATTING, **terms))
    expect(bench.locator(".st-facts")).to_contain_text("careless (rats)")
    button(bench, "Compare skills").click()
    summary = lab.compare_skills(RATTING, **terms).exhibit().summary
    expect(bench.get_by_role("status").locator("div")).to_have_text(list(summary))


def test_the_coach_answers_from_fresh_fights(bench):
    ask(bench, "Coach")
    fill(bench, "Seconds to search", 0.1)
    button(bench, "Run").click()
    expect(bench.get_by_role("status")).to_contain_text("that the search never saw")


def test_attack_odds_and_their_options_side_by_side(bench):
    ask(bench, "Attack")
    shows(bench, lab.attack_odds(RATTING, BOB, "Rat"))
    pick(bench, "Compare", next(it.title for it in RATTING.system.game.questions if it.key == "aim"))
    button(bench, "Add to Vary").click()
    pick(bench, "Vary", f"{BOB}.hp (6)")
    fill(bench, "Over", "5..6")
    shows(bench, lab.compare(RATTING, BOB, "Rat", "aim", vary={f"{BOB}.hp": "5..6"}))


def test_a_duel(bench):
    ask(bench, "Duel")
    pick(bench, "Acts first", "Rat")
    bench.get_by_text("More settings", exact=True).click()
    fill(bench, "Seconds", 600)
    shows(bench, lab.duel_odds(RATTING, BOB, "Rat", first="Rat", seconds=600))


def test_a_duel_that_is_too_large_offers_simulation(server, new_page):
    huge = pair("Giants").replace("hp = 6", "hp = 5000").replace("hp = 4", "hp = 5000\ncount = 2")
    (server.folder / "encounters" / "giants.toml").write_text(huge)
    page = visit(new_page(), f"{server.url}/lab?file=giants.toml")
    ask(page, "Duel")
    page.get_by_text("More settings", exact=True).click()
    fill(page, "Seconds", 1)
    button(page, "Run").click()
    button(page, "Simulate it instead").click()
    expect(page.get_by_text(re.compile(r"\d of 10,000 fights ·"))).to_be_visible()
    button(page, "Stop").click()
    expect(page.get_by_text("Rat 2.count=0")).to_be_visible()


def test_a_sweep_is_a_heat_map_and_a_csv(bench):
    ask(bench, "Sweep")
    fill(bench, "Over", "4..1")
    button(bench, "Run").click()
    expect(bench.get_by_role("alert").filter(has_text="runs backwards")).to_be_visible()
    fill(bench, "Over", "1..3")
    button(bench, "Add to Vary").click()
    expect(box(bench, "Over")).to_have_count(2)
    pick(bench, "Vary", f"{BOB}.hp (6)")
    box(bench, "Over").last.fill("2..9")
    fill(bench, "Fights a cell", 10)
    seed(bench, 3)
    result = lab.sweep(RATTING, {"Rat.count": "1..3", f"{BOB}.hp": "2..9"}, fights=10, seed=3, workers=1)
    assert "heat" in [chart.kind for chart in result.exhibit().charts]
    shows(bench, result)
    assert downloaded(bench, "CSV").decode("utf-8-sig") == result.csv()


def test_tuning_and_weighing(bench):
    ask(bench, "Tune")
    fill(bench, "Wanted win rate, %", 50)
    fill(bench, "Fights", 100)
    seed(bench, 4)
    shows(bench, lab.tune(RATTING, "Rat.count", "1..4", win=0.5, fights=100, seed=4, workers=1))
    ask(bench, "Weigh")
    fill(bench, "Fights a change", 30)
    seed(bench, 5)
    shows(bench, lab.weigh(RATTING, fights=30, seed=5, workers=1))


def test_a_long_run_leaves_the_table_free_outlives_a_reload_and_stops(server, bench):
    fill(bench, "Fights", 1_000_000_000)
    button(bench, "Run").click()
    expect(bench.get_by_text(re.compile(r"\d of 1,000,000,000 fights"))).to_be_visible()
    assert server.api.get("/api/fights").status_code == 200

    visit(bench, bench.url)
    expect(button(bench, "Run")).to_be_disabled()
    button(bench, "Stop").click()
    expect(bench.get_by_text("Stopped early", exact=True)).to_be_visible()
    expect(bench.get_by_role("status")).to_contain_text("wins")
    expect(button(bench, "Run")).to_be_enabled()


def test_a_saved_fight_is_studied_from_where_it_stands(server, new_page):
    begin(RATTING, server.folder / "fights" / "studied.fight", seed=1).close()
    page = visit(new_page(), f"{server.url}/lab?fight=studied")
    fill(page, "Fights", 20)
    button(page, "Run").click()
    expect(page.get_by_text("where the saved fight stands")).to_be_visible()


def test_the_editor_sends_its_unsaved_draft(server, new_page):
    page = visit(new_page(), f"{server.url}/edit?system=rollunder")
    fill(page, "Count", 7)
    button(page, "Lab").click()
    expect(page.get_by_text("heroes ×7")).to_be_visible()
    page.get_by_role("link", name="Edit", exact=True).click()
    expect(box(page, "Count")).to_have_value("7")
