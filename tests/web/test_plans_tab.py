"""The editor's Plans tab, in a real browser."""

from web.studio import BOB, button, expect, fight_opened, fill, group, pair, pick, tab, visit

from tiltyard.files import load_encounter
from tiltyard.play import load


def add(page, scope, opener, entry):
    button(scope, opener).click()
    page.get_by_role("menuitem", name=entry, exact=True).click()
    expect(button(scope, f"Remove {entry}")).to_be_visible()


def test_a_plan_is_built_from_menus_follows_a_rename_and_reaches_the_table(server, new_page):
    (server.folder / "encounters" / "orders.toml").write_text(pair("Orders"))
    page = visit(new_page(), f"{server.url}/edit?file=orders.toml")
    tab(page, "Plans")
    button(page, "Add plan").click()
    first, second = group(page, "Order 1"), group(page, "Order 2")
    expect(first.get_by_role("alert").filter(has_text="says nothing to do")).to_be_visible()
    pick(page, "Orders for", "Ann")
    add(page, first, "Add what to do", "Go for")
    pick(page, "Go for", "Rat")
    button(page, "Add order").click()
    add(page, second, "Add what to do", "Aim")
    pick(page, "Aim", "Cripple a leg")
    add(page, second, "Add condition", "Own health is under, %")
    fill(page, "Own health is under, %", 130)
    expect(second.locator(".st-field.st-wrong")).to_contain_text("100")
    fill(page, "Own health is under, %", "30%")
    expect(second.locator(".st-wrong")).to_have_count(0)
    button(page, "Move Order 2 up").click()
    expect(first).to_contain_text("Own health")
    add(page, second, "Add what to do", "Movement")
    button(second, "Remove Movement").click()
    expect(button(second, "Remove Movement")).to_have_count(0)

    tab(page, "Fighters")
    fill(page, "Name", BOB)
    expect(group(page, "Fighters")).to_contain_text(BOB)
    visit(page, page.url)
    tab(page, "Plans")
    expect(group(page, "Plan 1")).to_contain_text(BOB)
    assert page.locator("img[src=x]").count() == 0

    orders = [{"when": {"health_below": 30}, "choose": {"aim": "leg"}}, {"target": "Rat"}]
    button(page, "Save").click()
    expect(page.get_by_role("status")).to_contain_text("Saved as")
    saved = load_encounter(
        server.folder / "encounters" / page.get_by_role("status").text_content().split()[-1]
    )
    assert saved.data()["plans"] == [{"who": BOB, "orders": orders}]
    button(page, "Play").click()
    id = fight_opened(page)
    assert load(next(server.folder.rglob(f"{id}.fight"))).plans == saved.plans
