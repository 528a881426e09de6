"""One stat block, as it comes out of PDFs, web pages and notes."""

import re
from functools import cache
from pathlib import Path

import pytest

from fracas import BadInput, convert

BLOCK = (Path(__file__).parent / "dnd5e_blocks/crag-stalker-2014.txt").read_text(encoding="utf-8")
LABEL = r"(?m)^(Armor Class|Hit Points|Speed|Saving Throws|Skills|\w+ Immunities|Senses|Challenge) "
NAME = r"(?m)^([A-Z][\w ]{2,18}(?: \(Rech[^)]*\))?)\. "
HEADING = r"(?m)^(Actions|Reactions)\n"
SECOND = BLOCK.replace("Crag Stalker", "Crag Lurker")

COPIED = {
    "a gap after each ligature": (r"(f[il])", r"\1 "),
    "lost ligatures": (r"f[il]", "\ufffd"),
    "a soft hyphen at a line's end": (r"(dam|fright)(?=age plus|ened)", "\\1\xad\n"),
    "long dashes for minus": (r"(?<=[( ])-(?=\d)", "—"),
    "a scanned l": (r"1d6", "ld6"),
    "a scanned O": (r"10d10", "1Od1O"),
    "a split number": (r"(Class 1|Points 8)", r"\1 "),
    "page numbers": (r"(?m)^(?=Skills|Challenge|Fire Breath)", "142\n"),
    "a running title": (r"(?m)^(?=Fire Breath)", "CHAPTER 3 | BESTIARY\n"),
    "spaced headings": (HEADING, lambda found: " ".join(found[1].upper()) + "\n"),
    "ruled headings": (HEADING, r"== \1 ==\n"),
    "headings run in": (HEADING, lambda found: found[1].upper() + " "),
    "no Actions heading": (r"(?m)^Actions\n", ""),
    "labels with stops": (LABEL, r"\1. "),
    "labels with no space": (LABEL, r"\1"),
    "names with no space": (NAME, r"\1."),
    "names with dashes": (NAME, r"\1 - "),
    "names on their own lines": (NAME, r"\1\n"),
    "names as headings": (NAME, r"#### \1\n"),
    "bold names": (NAME, r"**\1** "),
    "numbered names": (NAME, r"1. \1. "),
    "fields run together": (r"\n(?=Skills|Damage Imm|Senses|Languages|Challenge)", " "),
    "actions run together": (r"\n(?=Claws|Fire Breath)", " "),
    "a site's byline": (r"\n(?=Large)", "\nLegacy\n"),
    "a book and a page": (r"\n(?=Large)", "\nMM\np142\n"),
    "the kind beside the name": (r"\n(?=Large)", ", "),
    "a site's tags": (r"\Z", "Habitat: Mountain\nTreasure: None\n"),
    "a callout": (r"\A", "> [!statblock] "),
    "wiki links": (r"prone", "[[Conditions#Prone|prone]]"),
    "code marks": (r"\+7|2d8 \+ 4", r"`\g<0>`"),
    "modifiers first": (r"(\d+) \(([-+]\d)\)", r"\2 (\1)"),
    "Hit Points first": (r"(Armor Class.*\n)(.*\n)", r"\2\1"),
    "Hit Dice first": (r"85 \((.*)\)", r"\1 (85)"),
    "no space before ft": (r" ft\.", "ft"),
    "dice faces": (r"5-6", "⚄ ⚅"),
    "a recharge after the stop": (r" (\(Recharge 5-6\))\.", r". \1"),
}


@cache
def read(text):
    return convert(text, "dnd5e").entries()["creatures"]


def test_the_block_has_its_numbers():
    (it,) = read(BLOCK)
    assert (it.ac, it.hp, it.cr, it.speeds.fly, it.saves) == (15, 85, 5, 60, {"con": 6, "int": -1})
    assert [a.key for a in it.actions] == ["bite", "claws", "flint-spit", "fire-breath", "parry"]
    assert (it.actions[3].recharge, it.immunities, it.manual) == (5, ("fire",), ())


@pytest.mark.parametrize("way", COPIED)
def test_it_is_the_same_however_it_was_copied(way):
    text, changes = re.subn(*COPIED[way], BLOCK)
    assert changes and read(text) == read(BLOCK)


def test_a_rating_beside_the_name_or_with_gaps():
    (titled,) = read(re.sub("Challenge.*\n", "", BLOCK).replace("Stalker\n", "Stalker (CR 5)\n"))
    assert (titled.name, titled.cr) == ("Crag Stalker", 5)
    assert read(BLOCK.replace("Challenge 5", "Challenge 1 / 2"))[0].cr == 0.5
    assert read(BLOCK.replace("Challenge 5", "Challenge 1 5"))[0].cr == 15


def test_a_wounded_creature_has_its_maximum():
    (it,) = read(BLOCK.replace("Points 85", "Points 40/85"))
    assert (it.hp, it.manual) == (85, ("Hit Points: 40/85 (10d10 + 30)",))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (BLOCK.replace("\n", " "), "line 1: .* lost its line breaks"),
        (BLOCK + re.sub("Armor Class.*\n", "", SECOND), "line 27: an Armor Class should come"),
        ("Ogre\nHP 76\nAC 17; Fortitude 19, Reflex 16\nStr 18 Dex 14 Wis 12", "no format"),
    ],
    ids=range(3),
)
def test_what_would_be_misread_is_refused(text, cause):
    with pytest.raises(BadInput, match=cause):
        convert(text, "dnd5e")
