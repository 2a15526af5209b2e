"""What the tests of Home, the editor and the Lab share."""

import re
from base64 import b64decode

import pytest

from tiltyard.systems import builtin_systems, load_system, samples

# The machine may be busy, and nothing here is timed.
PATIENCE_MS = 90_000
SYSTEMS = builtin_systems()
PIXEL = b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
)
BOB = "<img src=x onerror=alert(1)>Bob"
PAIR = """system = "rollunder"
title = "{title}"

[[fighters]]
name = "{name}"
team = "{team}"
player = true
hp = 6
strength = 14
dexterity = 12
weapons = ["Sword"]

[[fighters]]
name = "Rat"
team = "rats"
hp = 4
strength = 10
dexterity = 10
weapons = ["Dagger"]
"""


def expect(target):
    return pytest.importorskip("playwright.sync_api").expect(target)


def pair(title, name="Ann", team="heroes"):
    return PAIR.format(title=title, name=name, team=team)


FORMULA = "=1+1"
RATTING_TEXT = pair("Ratting", name=BOB, team=FORMULA)


def a_sample_of(system):
    return next(name for name, path in samples().items() if path.parent.parent.name == system)


def title_of(system):
    return load_system(system).game.title


def ready(page):
    page.wait_for_function("window.did_handshake")
    return page


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def box(scope, name):
    return scope.get_by_role("textbox", name=name, exact=True)


def group(scope, name):
    return scope.get_by_role("group", name=name, exact=True)


def tab(page, name):
    page.get_by_role("tab", name=name, exact=True).click()


def fill(scope, name, text):
    box(scope, name).fill(str(text))
    box(scope, name).blur()


def pick(page, name, option):
    page.locator(".q-select").filter(has=page.get_by_label(name, exact=True)).last.click()
    chosen = page.get_by_role("option", name=option, exact=True)
    chosen.click()
    expect(chosen).to_be_hidden()


def from_menu(page, opener, entry):
    button(page, opener).click()
    chosen = page.get_by_role("menuitem", name=entry, exact=True)
    chosen.click()
    expect(chosen).to_be_hidden()


def upload(page, opener, files):
    with page.expect_file_chooser() as chooser:
        button(page, opener).click()
    chooser.value.set_files(
        [
            {
                "name": name,
                "mimeType": "",
                "buffer": content.encode() if isinstance(content, str) else content,
            }
            for name, content in files.items()
        ]
    )


def downloaded(page, opener):
    with page.expect_download() as download:
        button(page, opener).click()
    return download.value.path().read_bytes()


def fight_opened(page):
    """The id of the fight that the page goes to."""
    page.wait_for_url(re.compile("/fights/"), wait_until="commit")
    return page.url.rpartition("/")[2]
