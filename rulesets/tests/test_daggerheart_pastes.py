"""One adversary, as it comes out of PDFs and web pages."""

import re
import textwrap

import pytest

import fracas

BLOCK = """Mire Ox
Tier 2 Bruiser
A bog that walks.
Motives & Tactics: Wallow, trample, flatten the field, defend the herd
Difficulty: 14 | Thresholds: 9/18 | HP: 7 | Stress: 3
ATK: -1 | Horns: Very Close | 2d8+3 phy
Experience: Wading +2, Bad Temper +3
FEATURES
Gore - Action: Make an attack against a target within Melee range. On a success, deal 2d6+4 \
physical damage.
Brood - Passive: It sulks.
"""
COPIED = {
    "ligatures": lambda text: text.replace("ffi", "ﬃ").replace("fl", "ﬂ"),
    "gaps after ligatures": lambda text: text.replace("ffi", "ffi ").replace("fl", "fl "),
    "a broken word": lambda text: text.replace("physical", "physi-\ncal"),
    "a page number": lambda text: text.replace("Brood", "84\nBrood"),
    "long dashes": lambda text: text.replace("-", "–"),
    "labels on their own lines": lambda text: re.sub(r"(?<=ty|ds|HP|ss|TK): | \| ", "\n", text),
    "kinds in brackets": lambda text: re.sub(r"- (Passive|Action):", r"(\1):", text),
    "a web page's source": lambda text: re.sub(r".+", r"<p>\g<0></p>", text.replace("&", "&amp;")),
}


def read(text):
    (made,) = fracas.convert(text, "daggerheart").entries()["creatures"]
    return made


@pytest.mark.parametrize("width", range(30, 60, 3))
def test_a_narrow_column_loses_nothing(width):
    ox = read("\n".join(textwrap.fill(line, width) for line in BLOCK.splitlines()))
    assert (ox.difficulty, ox.major, ox.severe, ox.hp, ox.stress, ox.attack) == (
        14,
        9,
        18,
        7,
        3,
        -1,
    )
    assert [(e.name, e.bonus) for e in ox.experiences] == [("Wading", 2), ("Bad Temper", 3)]
    assert ox.motives == "Wallow, trample, flatten the field, defend the herd"


@pytest.mark.parametrize("way", COPIED)
def test_it_is_the_same_however_it_was_copied(way):
    assert read(COPIED[way](BLOCK)) == read(BLOCK)
