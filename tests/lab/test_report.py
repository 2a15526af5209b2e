import json
from base64 import b64decode
from html.parser import HTMLParser
from threading import Event
from xml.etree import ElementTree

import pytest
from lab.brawls import brawl

from tiltyard import lab

NAME = "<script>$\\x$ & 狼"
QUESTIONS = {
    "simulate": lambda it, **more: lab.simulate(it, fights=20, seed=424242, count=["B1"], **more),
    "attack": lambda it, **more: lab.attack_odds(it, NAME, "Bob"),
    "compare": lambda it, **more: lab.compare(it, NAME, "Bob", "swing", **more),
    "compare along": lambda it, **more: lab.compare(
        it, NAME, "Bob", "swing", vary={"Bob.hp": "1..3"}, **more
    ),
    "duel": lambda it, **more: lab.duel_odds(it, NAME, "Bob", **more),
    "sweep": lambda it, **more: lab.sweep(it, {"polite": "true,false", "Bob.hp": "1..2"}, fights=9, **more),
    "tune": lambda it, **more: lab.tune(it, "Bob.hp", "1..3", win=0.5, fights=9, **more),
    "weigh": lambda it, **more: lab.weigh(it, only=["choices"], fights=9, round_limit=5, **more),
}


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.sources, self.text = set(), [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.sources += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def hostile():
    return brawl({"name": NAME, "team": NAME, "wild": 1}, hp=3)


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_report_stands_alone_and_names_stay_text(question):
    result = QUESTIONS[question](hostile())
    page = Page(result.html())
    assert "script" not in page.tags
    assert all(sentence in page.text for sentence in result.exhibit().summary)
    assert f"nearest ({NAME}, Bob)" in page.text
    assert len(page.sources) == len(result.exhibit().charts) > 0
    for source in page.sources:
        picture = ElementTree.fromstring(b64decode(source.removeprefix("data:image/svg+xml;base64,")))
        assert not any(element.tag.endswith("script") for element in picture.iter())
    assert json.loads(json.dumps(result.json(), allow_nan=False)) == result.json()
    if "seed" in result.json():
        assert str(result.seed) in page.text


@pytest.mark.parametrize("question", ["simulate", "compare", "sweep", "tune", "weigh"])
def test_a_run_cancelled_before_it_began_can_still_be_shown(question):
    cancel = Event()
    cancel.set()
    result = QUESTIONS[question](hostile(), cancel=cancel)
    assert json.loads(json.dumps(result.json(), allow_nan=False))["partial"]
    assert "Stopped" in Page(result.html()).text
