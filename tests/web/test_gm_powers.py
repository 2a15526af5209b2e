"""What the terminal's GM can do, done here without typing a command."""

import pytest
from web.tabletop import Fight, changing, encounter, press

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=30_000)


def select(page, *names):
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")
    for name in names:
        page.click(f'.card[data-name="{name}"]')


def menu(page, item):
    page.get_by_label("Fight menu").click()
    page.locator("#menu").get_by_text(item).click()


def test_several_fighters_are_changed_at_once(server, new_page):
    fight = Fight(server, encounter(more=[{"name": "Cur"}]))
    page = new_page(fight.page)
    select(page, "Cur", "Brute")
    page.get_by_label("Amount").fill("4")
    press(page, "Damage")
    assert (fight.hp("Brute"), fight.hp("Cur"), fight.hp("Ada")) == (5, 5, 14)
    page.get_by_label("Condition", exact=True).fill("soaked")
    press(page, "Put on")
    expect(page.locator(".card .ty-chip", has_text="soaked")).to_have_count(2)
    press(page, "Take off soaked")
    expect(page.locator(".card .ty-chip", has_text="soaked")).to_have_count(0)
    press(page, "Go first")
    assert [fighter["name"] for fighter in fight.get()["fighters"]] == ["Cur", "Brute", "Ada"]
    page.get_by_label("Go after whom").select_option("Ada")
    press(page, "Go after")
    assert fight.get()["fighters"][0]["name"] == "Ada"
    press(page, "Hidden")
    assert fight.fighter("Cur")["hidden"]

    page.get_by_role("button", name="Edit sheet").click()
    page.get_by_label("Strength", exact=True).fill("17")
    changing(page, lambda: page.keyboard.press("Tab"))
    page.get_by_label("Standing modifier").fill("2")
    page.get_by_label("Kind of roll").select_option("attack")
    press(page, "Set")
    values = fight.get("/sheet", fighter="Brute")["values"]
    assert (values["strength"], values["modifiers.attack"]) == (17, 2)


def test_a_past_roll_is_changed_from_the_log(server, new_page):
    fight = Fight(server).turn_of("Ada")
    fight.post("/control", fighters=["Ada"], typed=True)
    fight.answer("attack", also={})
    page = new_page(fight.page)
    page.get_by_role("button", name="Add a modifier").click()
    page.get_by_label("A further modifier").fill("3")
    press(page, "Change the roll")
    assert fight.answer("3 3 4 4")["turn"] == "Brute", "14 + 3 misses a Strength of 14"
    page.locator(".log li", has_text="(GM)").get_by_title("Change this roll").click()
    page.get_by_label("The dice as they should have fallen").fill("2 2 3 3")
    press(page, "Change the roll")
    assert fight.get()["prompt"]["key"] == "defense"
    page.locator(".prompt .rule").click()
    expect(page.locator("dialog .prose")).to_contain_text("R12")


def test_the_menu_reinforces_rules_and_notes(server, new_page):
    fight = Fight(server)
    page = new_page(fight.page)
    menu(page, "Reinforcements")
    page.get_by_label("Model them on").select_option(label="Brute")
    page.get_by_label("Name").fill("Thug")
    page.get_by_label("How many").fill("2")
    press(page, "Bring them in")
    assert fight.fighter("Thug 2")["team"] == "raiders"
    menu(page, "Reinforcements")
    roster = b"name,team,hp,strength,dexterity,weapons\nWitch,coven,7,9,9,Longsword\n"
    page.set_input_files("input[type=file]", {"name": "r.csv", "mimeType": "text/csv", "buffer": roster})
    press(page, "Bring in everybody from r.csv")
    assert fight.hp("Witch") == 7

    menu(page, "Rulings")
    ruling = next(it for it in fight.get("/powers")["rulings"] if isinstance(it["value"], str))
    field = page.get_by_label(ruling["name"].replace("_", " "))
    changing(page, lambda: field.select_option(ruling["values"][1]))
    assert ruling | {"value": ruling["values"][1]} in fight.get("/powers")["rulings"]
    page.get_by_label("Close").click()
    menu(page, "Write in the log")
    changing(page, lambda: page.get_by_label("Everybody will read this").press_sequentially("Rain\n"))
    assert "Rain" in [line["text"] for line in fight.get("/log")]
    changing(page, page.locator("[data-team=raiders]").get_by_label("Tactics play").click)
    assert fight.fighter("Thug 1")["tactics"]


def test_ranges_are_drawn_and_corrected(server, new_page):
    fight = Fight(server, encounter("crossroads", ranges=[{"between": ["Ada", "Brute"], "band": "far"}]))
    page = new_page(fight.page)
    select(page, "Ada")
    expect(page.locator(".lane.far")).to_contain_text("Brute")
    page.get_by_label("Band", exact=True).select_option("close")
    page.get_by_label("Range to").select_option("Brute")
    press(page, "Set range")
    expect(page.locator(".lane.close")).to_contain_text("Brute")


def test_the_party_and_its_phones_go_on_to_the_next_fight(shared, new_page):
    fight = Fight(shared)
    fight.post("/line", text="damage Ada 9")
    gm, phone = new_page(fight.page), new_page(fight.link("Ada")["url"], phone=True)
    gm.get_by_text("How will this end?").click()
    expect(gm.locator(".chances [data-team=heroes]")).to_contain_text("%")
    assert phone.get_by_text("How will this end?").count() == 0
    menu(gm, "End the fight")
    press(gm, "Victory for heroes")
    gm.get_by_role("button", name="Heal or rest the party").click()
    gm.get_by_label("Amount").fill("2")
    press(gm, "Heal")
    select(gm, "Brute")
    gm.get_by_role("button", name="Next fight").click()
    gm.get_by_text("The ninja and the knight").click()
    for page in (gm, phone):
        expect(page.locator("h1")).to_have_text("The ninja and the knight")
        expect(page.locator(".card[data-name=Ada]")).to_contain_text("7/14")


def test_the_next_fight_warns_of_a_fallen_party(server, new_page):
    fight = Fight(server)
    fight.post("/line", text="damage Ada 14")
    page = new_page(fight.page)
    page.get_by_role("button", name="Next fight", exact=True).click()
    expect(page.locator("dialog .callout")).to_contain_text("Out of this fight: Ada.")


def test_the_sheet_folds_the_rules_bookkeeping_away(server, new_page):
    fight = Fight(server, encounter("legends"))
    page = new_page(fight.page)
    select(page, "Ada")
    page.get_by_role("button", name="Edit sheet").click()
    expect(page.locator(".values label").first).to_have_text("Hp")
    expect(page.get_by_label("Max hp")).to_be_visible()
    for label in ("May act", "Fed"):
        expect(page.get_by_label(label, exact=True)).to_be_hidden()
    page.get_by_label("Find a field").fill("may act")
    expect(page.get_by_label("May act")).to_be_visible()
