"""Pasted stat blocks: each is read, and then played."""

import re
import textwrap
import time
from pathlib import Path

import pytest
from dnd5e_lab import DUMMY, Lab

from fracas.errors import BadInput
from fracas.imports import convert, read_as, source_of
from fracas.lines import lines_of

BLOCKS = Path(__file__).parent / "dnd5e_blocks"
HOUND, TYRANT, SEER, WARDEN = (
    (BLOCKS / name).read_text(encoding="utf-8")
    for name in (
        "barrow-hound-2014.txt",
        "fen-tyrant-2014.md",
        "hedge-seer-2014.md",
        "lamp-warden-2024.txt",
    )
)
REFERENCE = Path(__file__).parents[2].parent / "shared/reference/dnd5e"


def written(text):
    return [dict(each) for each in convert(text, "dnd5e").document.homebrew["creatures"]]


def block(text):
    (made,) = convert(text, "dnd5e").entries()["creatures"]
    return made


def pasted(text, *target, **fields):
    (made,) = written(text)
    return Lab(made, *target, **fields)


def with_action(line):
    return WARDEN.replace("Bonus Actions", f"{line}\n\nBonus Actions")


def test_a_2014_block_from_a_pdf_has_its_numbers():
    hound = block(HOUND)
    assert (hound.name, hound.size, hound.type, hound.cr) == ("Barrow Hound", "large", "undead", 4)
    assert (hound.ac, hound.hp, hound.speed, hound.speeds.burrow) == (14, 59, 50, 10)
    assert list(hound.scores.values()) == [18, 14, 16, 5, 13, 8]
    assert (hound.saves, hound.skills) == ({"con": 5, "wis": 3}, {"perception": 5, "stealth": 4})
    assert (hound.vulnerabilities, hound.immunities) == (("radiant",), ("poison",))
    assert hound.condition_immunities == ("exhaustion", "poisoned")
    assert (hound.senses.darkvision, hound.initiative_bonus) == (60, 2)
    assert convert(HOUND).warnings == ()


def test_a_2014_multiattack_has_its_rider_and_its_counts():
    lab = pasted(HOUND)
    lab.play("it use bite foe")
    assert lab.lost("foe") == 2 * 2 + 4 + 2
    assert (lab.save.number, lab.badges("foe")) == (14, {"prone"})
    lab.refuses("it use bite foe", "action is spent")
    lab.play("it use claw foe", "it use claw foe")
    assert lab.lost("foe") == 10 + 2 * (2 + 4)
    lab.refuses("it use claw foe", "action is spent")


@pytest.mark.parametrize(("bonus", "lost"), [(2, 8), (3, 4)])
def test_a_2014_breath_is_a_cone_with_half_on_a_save(bonus, lost):
    lab = pasted(HOUND, DUMMY | {"saves": {"con": bonus}})
    lab.play("it use grave-breath foe")
    assert (lab.lost("foe"), lab["it"].pools["grave-breath"]) == (lost, 0)


@pytest.mark.parametrize(
    ("text", "weapon", "lost"),
    [
        (HOUND, {}, 5),
        (HOUND, {"magical": True}, 10),
        (HOUND, {"properties": ["silvered"]}, 10),
        (HOUND, {"properties": ["adamantine"]}, 5),
        (TYRANT, {"properties": ["silvered"]}, 0),
        (TYRANT, {"magical": True}, 10),
    ],
    ids=range(6),
)
def test_nonmagical_resistances_yield_to_the_right_weapons(text, weapon, lost):
    lab = pasted(text, DUMMY | {"actions": [DUMMY["actions"][0] | weapon]}, first="foe")
    lab.play("foe use sword it")
    assert lab.lost("it") == lost


def test_magic_weapons_get_through_a_nonmagical_resistance():
    lab = pasted(TYRANT, written(HOUND)[0])
    lab.play("it use tongue foe")
    assert lab.lost("foe") == 2 * 2 + 6
    assert lab.badges("foe") == {"grappled", "restrained"}


def test_a_markdown_block_has_its_legendary_actions_and_spells():
    tyrant = block(TYRANT)
    assert (tyrant.speeds.fly, tyrant.speeds.hover, tyrant.tags) == (40, True, ("titan",))
    assert (tyrant.legendary.uses, tyrant.legendary_resistance.uses) == (3, 2)
    (casting,) = tyrant.spellcasting
    known = [(each.spell, each.uses) for each in casting.spells]
    assert (casting.dc, known) == (15, [("fog-cloud", None), ("entangle", 2), ("hold-person", 2)])
    lab = pasted(TYRANT, first="foe")
    lab.play("foe end", "it use wallow")
    assert (lab.lost("foe"), lab.badges("foe"), lab.save.number) == (10, {"prone"}, 18)
    lab = pasted(TYRANT)
    lab.play("it use dread-croak", "it use sting foe", "it use tongue foe")
    assert lab.lost("foe") == (4 + 6 + 8) + (4 + 6)
    assert "frightened" in lab.badges("foe")


def test_what_is_not_understood_keeps_its_text_and_warns():
    imported = convert(TYRANT)
    left = block(TYRANT).manual
    assert "Moon Mad: Under a full moon the tyrant rolls twice for everything." in left
    assert any(each.startswith("Spit:") and each.endswith("boots melt.") for each in left)
    assert sum("Moon Mad" in each or "Spit" in each for each in imported.warnings) == 2
    lab = pasted(TYRANT)
    lab.play("it use spit foe", d20=[19, 19])
    assert lab.lost("foe") == 6
    assert "Spit: part of this is the game master’s" in lab.notes


def test_a_homebrewery_block_has_slots_a_bonus_action_and_a_parry():
    seer = block(SEER)
    (casting,) = seer.spellcasting
    assert (casting.dc, casting.attack, casting.level, casting.slots) == (13, 5, 3, (4, 2))
    assert (seer.cr, seer.ac, "Armor Class: 12 (15 with mage armor)" in seer.manual) == (
        0.5,
        12,
        True,
    )
    lab = pasted(SEER)
    lab.play("it use staff foe option=two-hands", d8=[7])
    assert lab.lost("foe") == 6
    lab.play("it use nimble-escape", "it end", "foe use sword it", d20=[3])
    lab.play("answer parry")
    assert lab.lost("it") == 0


def test_a_2024_block_with_one_cell_a_line():
    warden = block(WARDEN)
    assert list(warden.scores.values()) == [16, 14, 17, 8, 12, 6]
    assert (warden.saves, warden.initiative_bonus) == ({"str": 5, "wis": 3}, 4)
    assert (warden.immunities, warden.manual) == (("poison", "psychic"), ())
    lab = pasted(WARDEN)
    lab.play("it use pole foe", "it use pole foe", "it use flare foe")
    assert (lab.lost("foe"), lab.badges("foe")) == (5 + 5 + 4, {"prone", "blinded"})


@pytest.mark.parametrize(
    "table",
    [
        "STR\n18 (+4)\nDEX\n14 (+2)\nCON\n16 (+3)\nINT\n5 (-3)\nWIS\n13 (+1)\nCHA\n8 (-1)",
        "STR\nDEX\nCON\nINT\nWIS\nCHA\n18\n(+4)\n14\n(+2)\n16\n(+3)\n5\n(-3)\n13\n(+1)\n8\n(-1)",
        "Str 18, Dex 14, Con 16, Int 5, Wis 13, Cha 8",
        "STR\tDEX\tCON\tINT\tWIS\tCHA\n18\t14\t16\t5\t13\t8\n+4\t+2\t+3\t-3\t+1\t-1",
        "STR DEX CON\n18 (+4) 14 (+2) 16 (+3)\nINT WIS CHA\n5 (-3) 13 (+1) 8 (-1)",
        "MOD SAVE MOD SAVE MOD SAVE\nS tr 18 +4 +4 D ex 14 +2 +2 C on 16 +3 +5\n"
        "I nt 5 −3 −3 W is 13 +1 +3 C ha 8 −1 −1",
    ],
    ids=range(6),
)
def test_every_layout_of_the_ability_table_reads_alike(table):
    assert written(re.sub("STR DEX.*\n.*", table, HOUND)) == written(HOUND)


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "  \n\n"),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: re.sub("(?m)^(Armor Class|Hit Points|Speed|Senses) ", r"\1: ", text),
        lambda text: re.sub("(?m)^(Armor Class|Hit Points|Speed|Senses) ", "\\1\n", text),
        lambda text: "# My monsters\n\n" + text,
        lambda text: re.sub("(?m)^(Pack Tactics.*)", "\x1b[32m\\1\x1b[0m", text),
        lambda text: text.replace("\n", "\0\n"),
    ],
    ids=range(8),
)
def test_a_block_as_people_save_it_reads_the_same(retype):
    assert written(retype(HOUND)) == written(HOUND)


def test_more_of_the_2014_wordings():
    lab = pasted(
        HOUND + "Spike. Melee or Ranged Weapon Attack: +4 to hit, reach 5 ft. or range 30/120 ft.,"
        " one target. Hit: 9 (2d6 + 2) piercing damage in melee or 5 (1d6 + 2) piercing damage at"
        " range.\nBark. The hound targets one creature it can see within 30 feet of it. The target"
        " must succeed on a DC 12 Strength saving throw or be pushed up to 10 feet away and"
        " knocked prone."
    )
    lab.play("it use spike foe", "gm set it action 1", "it use bark foe", "gm set it action 1")
    assert (lab.lost("foe"), lab["foe"].at[0], lab.badges("foe")) == (6, 12, {"prone"})
    lab.play("it use spike foe")
    assert lab.lost("foe") == 6 + 4


def test_several_blocks_are_read_at_once_and_stray_text_is_reported():
    text = "\n\n".join(["For Tuesday", HOUND, TYRANT, WARDEN, "Description", "It hums.", SEER])
    assert written(text) == [written(each)[0] for each in (HOUND, TYRANT, WARDEN, SEER)]
    warnings = convert(text).warnings
    assert "Barrow Hound: skipped line 1 ('For Tuesday')" in warnings
    assert any("It hums." in each for each in warnings)


@pytest.mark.parametrize(
    "words",
    [
        "Hit: 5 (1d6 + 2) Slashing damage unless the target is asleep.",
        "Hit: 5 (1d6 + 2) Sonic damage.",
        "Hit: 5 (1d6 + 2) Slashing or Piercing damage.",
        "Hit: 5 (1d6 + 2) Cold damage. If the target is wet, it has the Prone condition.",
        "Hit: 5 (1d6 + 2) Cold damage, and the target has the Stunned condition for 3 rounds.",
        "Hit: 5 (1d6 + 2) Cold damage, and the warden has the Prone condition.",
        "Hit: 5 (1d6 + 2) Cold damage, and the target has the Blinded or Deafened condition.",
        "Hit: 5 (1d6 + 2) Cold damage. The warden regains 3 Hit Points.",
        "Hit: 5 (1d6 + 2) Cold damage. Miss: 2 (1d4) Cold damage.",
        "Hit: The target takes 3 (1d6) Fire damage at the start of each of its turns.",
    ],
)
def test_a_near_miss_is_left_to_the_game_master_and_imposes_nothing(words):
    line = f"Jab. Melee Attack Roll: +5, reach 5 ft. {words}"
    assert block(with_action(line)).manual == (line.replace("Jab.", "Jab:"),)
    lab = pasted(with_action(line))
    lab.play(f"it use jab {'foe' * bool(lab.offer('it', 'jab').aim)}")
    assert lab.badges("foe") == lab.badges("it") == set()


@pytest.mark.parametrize(
    ("before", "after", "warning"),
    [
        ("11 (2d6 + 4)", "21 (2d6 + 4)", "2d6+4 averages 11, not 21"),
        ("18 (+4)", "18 (+6)", "STR 18 is not +6"),
        ("Stealth +4", "Juggling +4", "Skills: juggling +4"),
        ("radiant", "radiant while asleep", "Vulnerabilities: radiant while asleep"),
        ("two with its claws", "four with its claws", "Multiattack"),
        ("one with\nits bite", "one with its tail", "Multiattack"),
        ("(Recharge 5–6)", "(Only at Night)", "Grave Breath"),
        ("Large undead", "Large spook", "read as a large humanoid"),
        ("Challenge 4 (1,100 XP)\n", "", "no Challenge Rating"),
    ],
)
def test_a_doubt_is_a_warning(before, after, warning):
    assert before in HOUND
    (said,) = convert(HOUND.replace(before, after)).warnings
    assert warning in said


@pytest.mark.parametrize(
    ("before", "after", "cause"),
    [
        ("Hit Points 59", "Hit Points many", "line 4: Hit Points should be a number"),
        (" 8 (−1)", "", "line 1: Barrow Hound: the ability table"),
        ("BARROW HOUND\n", "", "line 1: the creature's name"),
        ("Armor Class 14", "Armor Class 140", "line 1, Barrow Hound.*ac"),
        ("BARROW", f"{HOUND}\nBARROW", "is here twice"),
    ],
    ids=range(5),
)
def test_a_broken_block_names_the_cause_and_the_line(before, after, cause):
    with pytest.raises(BadInput, match=cause):
        convert(HOUND.replace(before, after), "dnd5e")


@pytest.mark.parametrize(
    "text",
    [
        "Milk, eggs, 3 hit points",
        "Goblin\nAC 6 [13], HD 1-1 (3hp), Att 1 × weapon (1d6), THAC0 19 [0], MV 60’ (20’)",
        "Goblin\nSmall humanoid\nAC 16, touch 13, flat-footed 14\nhp 6\nStr 11, Dex 15, Con 12",
        "Goblin\nArmor Class 6\nHit Points 3\nMorale 7",
    ],
)
def test_other_text_is_not_claimed(text):
    assert read_as("dnd5e", source_of(text)) is None


@pytest.mark.parametrize(
    "filler", ["(", "<a ", "a, ", "1 ", "> ", "AC 1\nHP 1\n", "If the ", "x\n", "*"]
)
def test_a_huge_paste_ends_quickly(filler):
    start = time.process_time()
    for size in (5000, 200_000):
        try:
            read_as("dnd5e", source_of(HOUND + filler * (size // len(filler))))
        except BadInput as error:
            assert re.search(r"line \d+|limit|than [\d,]+ lines", str(error))
    assert time.process_time() - start < 2


@pytest.mark.skipif(not REFERENCE.is_dir(), reason="the SRD's text is not beside the project")
def test_the_srds_blocks_read_the_same_as_html_and_as_wrapped_plain_text():
    text = (REFERENCE / "monsters-A-Z.md").read_text(encoding="utf-8")
    chosen = re.split("(?m)^## ", text)[1::3]
    marked = "".join(f"## {each}" for each in chosen if "Wisp" not in each[:20])
    lines = [line.text for line in lines_of(re.sub("(?m)^## .*", "", marked))]
    wrapped = "\n".join(textwrap.fill(line, 52) for line in lines)
    assert len(written(marked)) > 60
    assert written(wrapped) == written(marked)
