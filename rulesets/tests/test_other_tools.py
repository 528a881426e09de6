"""Files from Improved Initiative, tetra-cube and Fantasy Statblocks, and what all tools share."""

import json
import subprocess
import sys
import time

import pytest
from foreign_creatures import (
    FILES,
    JSON,
    action,
    attack,
    block,
    convert,
    is_the_stalker,
)
from foreign_files import (
    BFRPG,
    BITE,
    FOUNDRY_5,
    INITIATIVE,
    NOTE,
    SCORES,
    TETRA,
)

import fracas
from fracas import imports, registry


def changed(value, change):
    if isinstance(value, dict):
        return {key: changed(each, change) for key, each in value.items()}
    return [changed(each, change) for each in value] if isinstance(value, list) else change(value)


SAVED = {
    "as-it-is": lambda text: text,
    "windows": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode(),
    "old-mac": lambda text: text.replace("\n", "\r"),
    "utf-16": lambda text: text.encode("utf-16"),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("tool", FILES)
def test_each_tool_gives_the_same_creature(tool, saved):
    made = block(SAVED[saved](FILES[tool].replace("Mire Stalker", "Mîre Stalker")))
    assert made.name == "Mîre Stalker"
    is_the_stalker(made)


@pytest.mark.parametrize("tool", JSON)
def test_numbers_and_switches_may_be_text(tool):
    is_the_stalker(block(changed(JSON[tool], lambda v: v if isinstance(v, str) else json.dumps(v))))


@pytest.mark.parametrize("tool", JSON)
def test_a_missing_key_changes_nothing_else(tool):
    for key in JSON[tool].keys() - {"system"}:
        found = convert({name: each for name, each in JSON[tool].items() if name != key})
        (made,) = found.entries()["creatures"]
        guessed = any("used" in each or "read as" in each for each in found.warnings)
        assert (made.hp, made.scores) == (85, SCORES) or guessed, key


@pytest.mark.parametrize("text", [*FILES.values(), BFRPG], ids=[*FILES, "bfrpg"])
def test_only_its_own_game_claims_a_file(text):
    claims = [game for game in registry.index() if imports.read_as(game, imports.source_of(text))]
    assert claims == ["bx" if text is BFRPG else "dnd5e"]


def test_importers_and_yaml_load_only_when_they_are_used():
    code = (
        "import sys, fracas; fracas.convert(sys.stdin.read());"
        "print([m for m in sys.modules if m == 'yaml' or m.endswith(('foundry', 'tetra_cube'))])"
    )
    run = subprocess.run(
        [sys.executable, "-c", code], input=FILES["initiative"], capture_output=True, text=True
    )
    assert run.stdout == "[]\n"


# Improved Initiative


def test_a_backup_keeps_what_it_can_and_names_the_rest():
    hero = INITIATIVE | {"Player": "player", "Challenge": "7", "InitiativeModifier": 3}
    stored = {
        "Creatures": ["a", "b", "c"],
        "Creatures.a": INITIATIVE,
        "Creatures.b": INITIATIVE | {"Description": "Lore."},
        "Creatures.c": INITIATIVE | {"Name": "Blob", "HP": {"Value": "lots"}},
        "PersistentCharacters.d": {"Name": "Ada", "CurrentHP": 9, "StatBlock": hero},
        "SavedEncounters.e": {"Name": "Ambush"},
    }
    found = convert({f"ImprovedInitiative.{key}": json.dumps(v) for key, v in stored.items()})
    first, second, ada = made = found.entries()["creatures"]
    is_the_stalker(first)
    assert (second.name, ada.hero, ada.level, ada.initiative) == ("Mire Stalker (2)", True, 7, 5)
    for said in ("Left out, 'Blob': Hit Points", "saved encounters (1)", "description", "at 9 HP"):
        assert any(said in each for each in found.warnings), said
    newer = convert({key: each for key, each in stored.items() if "." in key})
    assert newer.entries()["creatures"] == made


def test_a_doubt_that_several_share_is_told_once():
    found = convert([INITIATIVE | {"Name": name, "AC": None} for name in ("Ash", "Elm")])
    assert [each for each in found.warnings if "Armor Class" in each] == [
        "it has no Armor Class; 12 is used (Ash, Elm)"
    ]


def test_an_attack_with_an_odd_clause_is_still_rolled_and_its_text_is_kept():
    text = BITE.replace("to hit,", "to hit (+9 at night),")
    made = block(INITIATIVE | {"Actions": [{"Name": "Bite", "Content": text}]})
    assert attack(made, "bite") == (7, [("2d8+4", "piercing")])
    assert f"Bite: {text}" in made.manual


def test_breath_weapons_share_one_recharge():
    breath = INITIATIVE["Actions"][2]["Content"]
    text = "The stalker uses one of the following breath weapons.\n"
    text += f"Bile Breath. {breath}\nFog Breath. {breath}"
    made = block(INITIATIVE | {"Actions": [{"Name": "Breaths (Recharge 5-6)", "Content": text}]})
    assert action(made, "bile-breath").recharge == 5
    assert action(made, "fog-breath").spends == "bile-breath"


def test_spells_are_read_whatever_the_order_of_the_sentences():
    text = (
        "It is a 3rd-level spellcaster. It requires no material components. Its spellcasting"
        " ability is Wisdom (spell save DC 12). It can cast shield at will and has these prepared:"
        "\n• Cantrips (at will): light\n• 1st level (4 slots): bless*, bane\n* It casts it first."
    )
    made = block(INITIATIVE | {"Traits": [{"Name": "Spellcasting", "Content": text}]})
    (casting,) = made.spellcasting
    assert (casting.ability, casting.dc, casting.level, casting.slots) == ("wis", 12, 3, (4,))
    assert [(each.spell, each.at_will) for each in casting.spells] == [
        *(("shield", True), ("light", True), ("bless", False), ("bane", False))
    ]
    assert casting.waives == ("material",)
    assert "Spellcasting: It casts it first. (bless)" in made.manual


# tetra-cube


@pytest.mark.parametrize(
    ("state", "ac"),
    [
        ({"armorName": "none"}, 14),
        ({"armorName": "studded leather", "shieldBonus": 2}, 18),
        ({"armorName": "half plate"}, 17),
        ({"armorName": "plate"}, 18),
        ({"armorName": "mage armor"}, 14),
        ({"armorName": "other", "otherArmorDesc": "21 (bark)"}, 21),
    ],
)
def test_tetra_cube_armor_is_worked_out(state, ac):
    assert block(TETRA | {"dexPoints": 18} | state).ac == ac


def test_tetra_cube_custom_fields_count_when_they_are_switched_on():
    on = {"customHP": True, "customSpeed": True, "cr": "*", "customCr": "12 (8,400 XP)"}
    found = convert(TETRA | on | {"isLegendary": False})
    (made,) = found.entries()["creatures"]
    assert (made.hp, made.speed, made.cr, made.legendary) == (4, 5, 12, None)
    assert attack(made, "bite")[0] == 4 + 9
    assert any("switched off" in each for each in found.warnings)


# Fantasy Statblocks

BODY = NOTE.split("```")[1].removeprefix("statblock\n")


@pytest.mark.parametrize(
    "text",
    [
        f"---\nstatblock: true\n{BODY}---\nLore.",
        "> [!note]\n" + "".join(f"> {line}\n" for line in NOTE.splitlines()),
        BODY,
        NOTE.replace(f'"{BITE}"', BITE),
        NOTE.replace("  ", "\t"),
        NOTE.replace("ac: 15", 'ac: "15 (natural armor)"\nimage: [[Stalker.png]]'),
        NOTE.replace("\n  - constitution: 6", " Con +6"),
        NOTE.replace("- constitution: 6", '- {name: Con, desc: "+6"}'),
    ],
    ids=["front", "callout", "bare", "unquoted", "tabs", "quoted", "save-text", "save-pair"],
)
def test_the_ways_that_notes_are_written(text):
    is_the_stalker(block(text))


def test_a_notes_repeated_and_unknown_keys_are_named():
    found = convert(NOTE.replace("hp: 85", "hp: 58\nhp: 85\nhaunts: the ford"))
    assert found.entries()["creatures"][0].hp == 85
    assert ["'hp' is given twice" in found.warnings[0], found.warnings[1]] == [
        *(True, "Not kept: 'haunts'")
    ]


def test_a_basic_fantasy_note_is_a_bx_monster():
    made = block(BFRPG)
    assert (made.ac, made.hit_dice, made.hit_modifier, made.stars, made.hp) == (4, 3, 1, 1, 14)
    assert (made.own_thac0, made.morale, made.xp, made.infravision) == (17, 9, 175, 90)
    assert (made.movement, made.swimming, made.treasure, made.hoard) == (30, 50, "P", "D")
    assert [number for _, number in made.own_saves] == [11, 12, 14, 15, 16]
    assert made.manual == ("Wail: It is heard a mile off.",)


@pytest.mark.parametrize(
    ("attacks", "damage", "expected", "left"),
    [
        ("2 claws/1 bite", "1d4/1d4/2d4", [(2, "1d4", 1), (1, "2d4", 1)], False),
        ("2 claws, 1 bite", "1d6 bite, 1d3 claw", [(2, "1d3", 1), (1, "1d6", 1)], False),
        ("2 claws/1 bite", "1d4+1 all", [(2, "1d4+1", 1), (1, "1d4+1", 1)], False),
        ("1 bite or 1 tail", "1d6 or 2d6", [(1, "1d6", 1), (1, "2d6", 2)], False),
        ("1 bite", "1d6 + poison", [(1, "1d6", 1)], True),
        ("1 bite/1 gaze", "1d10/petrification", [(1, "1d10", 1)], True),
    ],
)
def test_basic_fantasy_attacks_are_paired_with_their_damage(attacks, damage, expected, left):
    made = block(BFRPG.replace("2 claws/1 bite", attacks).replace("1d4/1d4/2d4", damage))
    assert [(each.count, str(each.damage), each.routine) for each in made.attacks] == expected
    assert any(each.startswith("Attacks") for each in made.manual) == left


# Refusals

BOMB = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(12)
)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (NOTE.replace("cr: 5\n", BOMB), "line 4: this stat block has more than 10,000 values"),
        (NOTE.replace("cr: 5", "cr: " + "[" * 20_000), "20 levels"),
        (NOTE.replace("cr: 5", "cr: " + "x" * 60_000), "runs past 50,000 characters"),
        (NOTE * 301, "the limit is 300 stat blocks"),
        (NOTE.replace("ac: 15", "ac: 15: 16"), "line 8: this is not valid YAML"),
        (NOTE.replace("18, 14, ", ""), "stats should be six scores"),
        ("```statblock\nmonster: Imp\n```", "takes its numbers from 'Imp'"),
        (BFRPG.replace("ac: 4 [15]", "ac: thick"), "ac should be like 5"),
        (BFRPG.replace("\nname:", "\ntitle:"), "it needs a name"),
        ([{"HP": {"Value": 1}}] * 2001, "2,001 creatures; the limit is 2,000"),
        (FILES["initiative"][:-40], r"line \d+, column \d+: this is not valid JSON"),
        (INITIATIVE | {"AC": {"Value": "15.5"}}, "Armor Class should be a number"),
        (TETRA | {"strPoints": "strong"}, "strPoints should be a number, not 'strong'"),
        (FOUNDRY_5 | {"type": "vehicle"}, "export an NPC or a character"),
        (FOUNDRY_5 | {"_stats": {"systemId": "pf2e"}}, "only dnd5e actors"),
    ],
    ids=range(15),
)
def test_what_cannot_be_read_is_refused_quickly_with_its_cause(given, cause):
    start = time.process_time()
    with pytest.raises(fracas.BadInput, match=cause):
        convert(given)
    assert time.process_time() - start < 2
