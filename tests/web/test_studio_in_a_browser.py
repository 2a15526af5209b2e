"""What only a real browser shows of Home, the editor and the Lab: typing, menus, files, charts and markup."""

import re
from functools import partial

from web.studio import (
    BOB,
    RATTING_TEXT,
    box,
    button,
    downloaded,
    expect,
    fight_opened,
    fill,
    from_menu,
    group,
    pair,
    pick,
    ready,
    tab,
    upload,
)

from tiltyard.files import read_encounter


def assert_no_markup_got_in(page):
    assert page.locator("img[src=x]").count() == 0


def test_an_upload_is_listed_as_text_and_a_double_click_plays_it_once(server, new_page):
    home = ready(new_page(server.url))
    upload(home, "Upload", {"bob.toml": pair(BOB)})
    button(home.get_by_role("dialog"), "Close").click()
    expect(home.get_by_role("list", name="Your encounters and adventures")).to_contain_text(BOB)
    assert_no_markup_got_in(home)
    before = len(server.api.get("/api/fights").json())
    button(home, f"Play {BOB}").dblclick()
    assert server.api.get(f"/api/fights/{fight_opened(home)}").json()["prompt"]
    assert len(server.api.get("/api/fights").json()) == before + 1


def test_what_is_typed_and_picked_reaches_the_file(server, new_page):
    page = ready(new_page(f"{server.url}/edit?system=rollunder"))
    fill(page, "Name", BOB)
    from_menu(page, "Add to Weapons", "Spear")
    box(page, "HP").fill("lots")
    group(page, "Fighters").get_by_role("button").filter(has_text="Bandit").click()
    expect(box(page, "Name")).to_have_value("Bandit")
    from_menu(page, "1 problem", f"{BOB}, HP")
    expect(page.locator(".st-field.st-wrong").get_by_role("alert")).to_contain_text("whole number")
    fill(page, "HP", 7)
    tab(page, "Plans")
    button(page, "Add plan").click()
    pick(page, "Orders for", BOB)
    expect(group(page, "Plan 1")).to_contain_text(BOB)
    assert_no_markup_got_in(page)
    button(page, "Remove Plan 1").click()
    hero = read_encounter(downloaded(page, "Download"), "made.toml").sheets[0]
    assert (hero.name, hero.hp, hero.weapons[-1].name) == (BOB, 7, "Spear")


def test_what_is_typed_as_the_editor_opens_over_a_slow_link_stays(server, new_page):
    page, held, is_slow = new_page(), [], True

    def link_up(link):
        def hear(message):
            # Socket.IO's events begin with 42. The rest only keeps the link up.
            if is_slow and message.startswith("42"):
                held.append(partial(link.send, message))
            else:
                link.send(message)

        link.connect_to_server().on_message(hear)

    page.route_web_socket(re.compile("socket.io"), link_up)
    page.goto(f"{server.url}/edit?system=rollunder")
    fill(ready(page), "Name", "Ann")
    while held:
        held.pop(0)()
    is_slow = False
    button(page, "Duplicate this fighter").click()
    expect(group(page, "Fighters").get_by_role("button")).to_have_count(3)
    assert "Hero" not in group(page, "Fighters").inner_text()


def test_every_kind_of_chart_is_drawn_and_a_tooltip_keeps_a_name_as_text(server, new_page):
    (server.folder / "encounters" / "charted.toml").write_text(RATTING_TEXT)
    page = ready(new_page(f"{server.url}/lab?file=charted.toml"))
    fill(page, "Fights", 20)
    button(page, "Run").click()
    chart = page.get_by_role("img", name="Who falls")
    chart.scroll_into_view_if_needed()
    expect(page.locator(".nicegui-echart svg")).to_have_count(page.locator(".nicegui-echart").count())
    name = chart.locator("text", has_text="Bob").bounding_box()
    page.mouse.move(name["x"] + name["width"] + 40, name["y"] + name["height"] / 2, steps=3)
    expect(chart.locator("div[style*=z-index]")).to_contain_text(BOB)
    assert_no_markup_got_in(page)

    tab(page, "Sweep")
    fill(page, "Fights a cell", 2)
    button(page, "Add to Vary").click()
    expect(box(page, "Over")).to_have_count(2)
    page.get_by_role("combobox", name="Vary").last.click()
    page.keyboard.type("hp bob")
    expect(page.get_by_role("option")).to_have_text([f"{BOB}'s HP (6)"])
    page.get_by_role("option").click()
    box(page, "Over").last.fill("2..3")
    button(page, "Run").click()
    expect(page.locator(".nicegui-echart svg")).to_have_count(2)
