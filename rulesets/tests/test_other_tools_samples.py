"""Real files from other tools, where the shared samples are there to read.

Expected numbers are picked out of the files here, or come from the SRDs' printed blocks.
"""

import json
import re
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest

import fracas
from fracas import registry

SAMPLES = Path(__file__).parents[2].parent / "shared/imports"
pytestmark = pytest.mark.skipif(not SAMPLES.is_dir(), reason="the shared samples are absent")

BLACK = (
    (22, 367, 40, [27, 14, 25, 16, 15, 19], {"dex": 9, "con": 14, "wis": 9, "cha": 11}),
    {
        "Bite": (15, "2d10+8", "2d8"),
        "Claw": (15, "2d6+8"),
        "Tail": (15, "2d8+8"),
        "Frightful Presence": (19,),
        "Acid Breath": (22, "15d8"),
        "Wing Attack": (23, "2d6+8"),
    },
)
GOBLIN = (
    (15, 7, 30, [8, 14, 10, 10, 8, 8], {}),
    {"Scimitar": (4, "1d6+2"), "Shortbow": (4, "1d6+2")},
)
PRINTED = {
    "tetra-cube/ancient black dragon.monster": BLACK,
    "fantasy-statblocks/5e-ancient-black-dragon.md": BLACK,
    "tetra-cube/goblin.monster": GOBLIN,
    "foundry/v3-goblin.json": GOBLIN,
    "foundry/v3-akra-dragonborn-cleric.json": (
        (14 + 2, 8 + 1, 30, [16, 10, 13, 8, 15, 9], {"wis": 4, "cha": 1}),
        {"Mace": (5, "1d6+3"), "Light Crossbow": (2, "1d8"), "Breath Weapon - White": (11, "2d6")},
    ),
    "foundry/v5-randal.json": (
        (17 + 1, 10 + 4 * 6 + 5 * 3, 30, [18, 8, 16, 10, 13, 12], {"str": 7, "con": 6}),
        {
            "Greatsword": (7, "2d6+4"),
            "Javelin": (7, "1d6+4"),
            "Halberd": (7, "1d10+4"),
            "Pike": (7, "1d10+4"),
        },
    ),
}
BUILT_IN = ("goblin-warrior", "mage", "adult-red-dragon")
BFRPG = {
    "goblin": (5, 1, -1, 3, 19, 20, 7, 10, [12, 13, 14, 15, 17], [(1, "1d6")]),
    "ghoul": (5, 2, 0, 9, 18, 30, 9, 100, [11, 12, 14, 15, 16], [(2, "1d4"), (1, "1d4")]),
    "troll": (3, 6, 0, 27, 14, 40, 10, 555, [10, 11, 12, 14, 15], [(2, "1d6"), (1, "1d10")]),
}
INITIATIVE = [f"improved-initiative/{n}.json" for n in ("aboleth", "druid", "creatures-array")]
OPTIONAL = {
    *("Id", "Path", "Version", "Source", "ImageURL"),
    *("_key", "_stats", "folder", "sort", "ownership", "img", "prototypeToken"),
    *("doubleColumns", "separationPoint"),
}
SINGLE = [
    *PRINTED,
    *INITIATIVE[:2],
    *(f"foundry/v5-{name}.json" for name in BUILT_IN),
    *(f"fantasy-statblocks/bfrpg-{name}.md" for name in BFRPG),
]


@cache
def imported(name):
    return fracas.convert((SAMPLES / name).read_bytes())


def blocks(name):
    return imported(name).entries()["creatures"]


def numbers(block):
    return block.ac, block.hp, block.speed, list(block.scores.values()), block.saves


def rolls(block):
    """Each action's bonus or DC, and then its damage."""
    found = {}
    for action in block.actions:
        for step in action.steps[:1]:
            if step.do in ("attack", "save"):
                dice = [str(each.dice) for each in step.inner() if each.do.endswith("damage")]
                found[action.name] = (step.bonus if step.do == "attack" else step.dc, *dice)
    return found


def spells(block):
    return [
        (each.ability, each.dc, [(s.spell, s.level, s.uses, s.at_will) for s in each.spells])
        for each in block.spellcasting
    ]


@pytest.mark.parametrize("name", PRINTED)
def test_a_sample_has_its_printed_numbers(name):
    (block,) = blocks(name)
    assert (numbers(block), rolls(block)) == PRINTED[name]


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_2024_foundry_monster_matches_the_bestiary(name):
    (block,), own = blocks(f"foundry/v5-{name}.json"), registry.ruleset("dnd5e")().library()
    own = own.creature(name)
    assert (numbers(block), rolls(block), spells(block)) == (numbers(own), rolls(own), spells(own))
    for field in ("cr", "speeds", "senses", "skills", "initiative_bonus", "immunities", "pools"):
        assert getattr(block, field) == getattr(own, field), field
    assert (block.legendary, block.multiattack) == (own.legendary, own.multiattack)


def test_the_notes_dragon_has_every_spell_that_it_lists():
    name = "fantasy-statblocks/5e-ancient-black-dragon.md"
    (casting,) = blocks(name)[0].spellcasting
    lists = re.findall(r"(?:will|slots?)\): (.*)", (SAMPLES / name).read_text("utf-8"))
    listed = ["disguise self", "invisibility", *", ".join(lists).replace("*", "").split(", ")]
    assert [each.spell.replace("-", " ") for each in casting.spells] == listed
    assert (casting.dc, casting.attack, casting.slots) == (17, 9, (4, 3, 3, 3, 3, 1, 1, 1, 1))


@pytest.mark.parametrize("name", BFRPG)
def test_a_basic_fantasy_sample_has_its_numbers(name):
    (it,) = blocks(f"fantasy-statblocks/bfrpg-{name}.md")
    assert (
        *(it.ac, it.hit_dice, it.hit_modifier, it.hp, it.own_thac0, it.movement, it.morale, it.xp),
        [number for _, number in it.own_saves],
        [(each.count, str(each.damage)) for each in it.attacks],
    ) == BFRPG[name]


@pytest.mark.parametrize("name", INITIATIVE)
def test_improved_initiative_creatures_have_the_files_numbers(name):
    given = json.loads((SAMPLES / name).read_bytes())
    for it, block in zip(given if isinstance(given, list) else [given], blocks(name), strict=True):
        speeds = {
            m: int(n) for m, n in re.findall(r"(?:([a-z]+) )?(\d+) ft", ",".join(it["Speed"]))
        }
        assert numbers(block) == (
            *(it["AC"]["Value"], it["HP"]["Value"], speeds.pop("", 0)),
            list(it["Abilities"].values()),
            {each["Name"].lower(): each["Modifier"] for each in it["Saves"]},
        ), it["Name"]
        assert {mode: feet for mode, feet in block.speeds if feet and mode != "hover"} == speeds
        assert block.cr == Fraction(it["Challenge"])
        legendary = [each.price for each in block.actions if each.cost == "legendary"]
        prices = (re.search(r"Costs (\d)", each["Name"]) for each in it["LegendaryActions"])
        assert legendary == [int(each[1]) if each else 1 for each in prices]
        made, left = rolls(block), " ".join(block.manual)
        for part in it["Actions"] + it["LegendaryActions"]:
            title, text = part["Name"].partition(" (")[0], part["Content"]
            first = re.search(r"([-+]\d+) to hit|DC (\d+)", text)
            dice = [each.replace(" ", "") for each in re.findall(r"\((\d+ ?d\d+[^()]*)\)", text)]
            if title in made and (other := re.fullmatch(r"The \w+ uses its ([\w ]+)\.", text)):
                assert made[title] == made[other[1]], (it["Name"], title)
            elif title in made:
                number, *harm = made[title]
                assert number == int(first[1] or first[2]), (it["Name"], title)
                assert set(harm) <= set(dice) or not dice, (it["Name"], title)
                dice = dice[1:] if "two hands" in text and harm[:1] != dice[:1] else dice
                if "half of its hit points" in text:  # a swarm: the weaker branch comes first
                    assert harm[::-1] == dice, (it["Name"], title)
                    continue
                assert harm[:1] == dice[:1] or not dice or title in left, (it["Name"], title)
            elif first and title != "Breath Weapons":
                assert title in left, (it["Name"], title)


def pruned(value):
    """Without the keys that are empty or only of use to the tool, as older versions write it."""
    if isinstance(value, list):
        return [pruned(each) for each in value]
    if not isinstance(value, dict):
        return value
    kept = {key: pruned(each) for key, each in value.items() if key not in OPTIONAL}
    return {key: each for key, each in kept.items() if each not in ("", None, [], {})}


def saved_otherwise(name):
    """With accents, numbers as text, no optional keys, a byte-order mark and Windows' line ends."""
    text = (SAMPLES / name).read_text("utf-8")
    if name.endswith(".md"):
        text = re.sub(r"(?m)^(?:source|image|layout):.*\n", "", text)
        text = re.sub(r"(?m)^(\w+): (\d+)$", r'\1: "\2"', text)
        text = re.sub(r'(?m)^name: "?', r"\g<0>Élan ", text)
    else:
        given = pruned(json.loads(text, parse_int=str, parse_float=str))
        for each in given if isinstance(given, list) else [given]:
            key = "Name" if "Name" in each else "name"
            each[key] = f"Élan {each[key]}"
        text = json.dumps(given, indent=1, ensure_ascii=False)
    return windows(text)


def windows(text):
    return f"\ufeff{text}".replace("\n", "\r\n").encode()


@pytest.mark.parametrize("name", [*SINGLE, INITIATIVE[2]])
def test_a_sample_is_the_same_however_it_is_saved(name):
    others = fracas.convert(saved_otherwise(name)).entries()["creatures"]
    for block, other in zip(blocks(name), others, strict=True):
        assert other.name == f"Élan {block.name}"
        apart = {"id", "name", "icon"}  # a built-in namesake lends its icon
        assert other.model_dump(exclude=apart) == block.model_dump(exclude=apart)


@pytest.mark.parametrize("name", [*SINGLE, INITIATIVE[2]])
def test_a_sample_finishes_a_fight(name):
    pack = imported(name).document
    for written, block in zip(pack.homebrew["creatures"], blocks(name), strict=True):
        encounter = fracas.Encounter(
            ruleset=pack.ruleset,
            map={"width": 12, "height": 8},
            homebrew={"creatures": [written]},
            creatures=[
                {"id": "it", "from": block.id, "side": "party", "at": [0, 1]},
                {"id": "foe", "from": "ogre", "side": "foes", "at": [8, 2]},
            ],
        )
        assert sum(fracas.simulate(encounter, 1, seed=1).wins.values()) == 1, block.name


def test_the_referees_files_fight_however_they_are_saved():
    def saved(name):
        text = (SAMPLES / "bx-referee" / name).read_text("utf-8").replace("HALDA", "HÂLDA")
        return windows(re.sub(r"(?m)^(?:  - LANGUAGES|  - MONEY|\*\*Notes).*\n?", "", text))

    party = fracas.convert(saved("PARTY.md")).document
    for brought in (None, party):
        encounter = fracas.convert(saved("HANDOFF.md"), party=brought).document
        creatures = fracas.Table(encounter, seed=1).fight.creatures
        assert creatures[0].name.upper() == "HÂLDA"
        assert [me.pools["hp"] for me in creatures] == [6, 9, 5, 2, 8, 4]
        assert sum(fracas.simulate(encounter, 1, seed=1).wins.values()) == 1
