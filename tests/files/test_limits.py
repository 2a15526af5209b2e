import struct
import tracemalloc
import zipfile
from io import BytesIO

import pytest
from files.fight import CSV, TOML, complaint, encounter, fighters, workbook

MB = 1024 * 1024
HEAD = 'system = "rollunder"\n'


def alias_bomb(seed):
    levels = (f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 12))
    return "\n".join([f"a0: &a0 {seed}", *levels])


def with_sheet(change):
    """The usual workbook, with its sheet's XML changed."""
    packed = BytesIO()
    with (
        zipfile.ZipFile(BytesIO(workbook())) as source,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        for name in sorted(source.namelist(), key=lambda name: "worksheets" in name):
            target.writestr(name, change(source.read(name)) if "worksheets" in name else source.read(name))
    return packed.getvalue()


def understated_zip_bomb():
    content = bytearray(with_sheet(lambda xml: xml + b" " * (60 * MB)))
    struct.pack_into("<I", content, content.rfind(b"PK\x01\x02") + 24, 1000)
    return bytes(content)


BOMBS = {
    "large.toml": (lambda: b"#" * (20 * MB + 1), "20 MB"),
    "aliases.yaml": (lambda: alias_bomb("x"), "250,000 values"),
    "long-aliases.yaml": (lambda: alias_bomb("x" * 5000), "20 MB"),
    "deep-aliases.yaml": (
        lambda: "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(99)),
        "20 levels",
    ),
    "deep.yaml": (lambda: "a: " + "[" * MB, "20 levels"),
    "deep.json": (lambda: '{"a":' * MB, "20 levels"),
    "deep.toml": (lambda: "a = " + "[" * MB, "20 levels"),
    "dotted.toml": (lambda: "a." * MB + "a = 1", "20 levels"),
    "header.toml": (lambda: "[" + "a." * MB + "a]", "20 levels"),
    "values.json": (lambda: "[" + "0," * MB + "0]", "250,000 values"),
    "values.yaml": (lambda: "- 0\n" * MB, "250,000 values"),
    "lines.yaml": (lambda: "a:\n" * MB, "250,000 values"),
    "crowd.toml": (lambda: "[[fighters]]\n" * 100_000, "1,000 fighters"),
    "crowd.yaml": (lambda: "fighters:\n" + "- a\n" * 100_000, "1,000 fighters"),
    "crowd.csv": (lambda: "name\n" + "a\n" * MB, "1,000 fighters"),
    "wide.csv": (lambda: "name" + ",a" * 2000, "1,000 columns"),
    "long.csv": (lambda: "name" + ",a" * MB, "200,000 characters"),
    "deep.csv": (lambda: "name,state\na,hp=" + "(" * 5000 + ")" * 5000, "50 brackets"),
    "bomb.xlsx": (lambda: with_sheet(lambda xml: xml + b" " * (21 * MB)), "20 MB"),
    "understated.xlsx": (understated_zip_bomb, "Not a readable workbook"),
    "entities.xlsx": (
        lambda: with_sheet(lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml),
        "Not a readable",
    ),
    "tags.xlsx": (lambda: with_sheet(lambda xml: xml + b"<a/>" * 700_000), "250,000 values"),
}


@pytest.mark.parametrize("name", BOMBS)
def test_a_limit_is_named_and_costs_little_memory(name):
    make, words = BOMBS[name]
    content = make()
    fighters("warm.xlsx", workbook())
    tracemalloc.start()
    try:
        message = complaint(fighters, name, content)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert words in message
    assert peak < 25 * MB


def test_a_far_off_row_is_not_walked_to():
    content = with_sheet(lambda xml: xml.replace(b'<row r="3"', b'<row r="99999999999"'))
    assert "limit" in complaint(fighters, "f.xlsx", content)


def test_a_thousand_fighters_are_within_the_limit():
    rows = "".join(f"Rat {number},rats,,1,9,9,Dagger\n" for number in range(998))
    assert len(encounter(HEAD + 'include = "a.csv"', a_csv=CSV + rows).cast) == 1000
    more = TOML.replace(HEAD, HEAD + 'include = "a.csv"\n')
    assert "1,000 fighters" in complaint(encounter, more, a_csv=CSV + rows)


def test_includes_share_one_budget():
    chain = {f"a{n}_toml": f'include = ["a{n + 1}.toml", "a{n + 1}.toml"]' for n in range(200)}
    assert "100 includes" in complaint(encounter, HEAD + 'include = "a0.toml"', **chain)
    half = "fighters = []\n#" + "." * (11 * MB)
    assert "20 MB" in complaint(encounter, HEAD + 'include = ["a.toml", "b.toml"]', a_toml=half, b_toml=half)


@pytest.mark.parametrize(("section", "use"), [("templates", 'like = "x"'), ("weapons", 'weapons = "x"')])
def test_references_count_as_what_they_stand_for(section, use):
    big = f'[[{section}]]\nname = "x"\n' + "".join(f"a{n} = 1\n" for n in range(1000))
    assert "250,000 values" in complaint(encounter, HEAD + big + f"[[fighters]]\n{use}\n" * 500)
