"""A file that lacks something gives the same creature, or says what it lacks."""

import json
from copy import deepcopy

import pytest
from foreign_files import FOUNDRY_3, FOUNDRY_5, FOUNDRY_HERO, INITIATIVE, NOTE, TETRA, item

import fracas


def read(given):
    found = fracas.convert(given if isinstance(given, str) else json.dumps(given))
    return found.entries()["creatures"][0], found.warnings


def without(given, *path):
    made = at = deepcopy(given)
    for key in path[:-1]:
        at = next(each for each in at if each["name"] == key) if isinstance(at, list) else at[key]
    del at[path[-1]]
    return made


@pytest.mark.parametrize(
    ("given", "path", "named"),
    [
        (INITIATIVE, ["Senses"], "senses"),
        (INITIATIVE, ["Speed"], "speeds"),
        (INITIATIVE, ["LegendaryActions"], "legendary actions"),
        (TETRA, ["natArmorBonus"], "natural armor bonus"),
        (TETRA, ["sthrows"], "saving throws"),
        (FOUNDRY_3, ["system", "attributes", "hp", "formula"], "Hit Dice"),
        (FOUNDRY_5, ["system", "attributes", "ac", "calc"], "how Armor Class is worked out"),
        (FOUNDRY_5, ["system", "traits", "ci"], "condition immunities"),
        (FOUNDRY_5, ["items", "Bite", "system", "range", "reach"], "Bite’s reach"),
        (FOUNDRY_HERO, ["items", "Breastplate", "system", "equipped"], "Breastplate’s being equ"),
        (FOUNDRY_HERO, ["system", "traits", "weaponProf", "value"], "weapon proficiencies"),
    ],
)
def test_what_its_tool_always_writes_is_named_when_it_is_missing(given, path, named):
    assert named not in " ".join(read(given)[1])
    assert named in " ".join(read(without(given, *path))[1])


def test_a_note_with_no_senses_says_so():
    _, warnings = read(NOTE.replace("senses: darkvision 60 ft.\n", ""))
    assert any("none or the usual: senses" in each for each in warnings)


@pytest.mark.parametrize("key", ["armor", "type"])
def test_armor_that_is_only_named_has_the_games_own_numbers(key):
    made, _ = read(without(FOUNDRY_HERO, "items", "Breastplate", "system", key))
    assert made.ac == 14 + 2 + 1  # a breastplate, Dexterity and Defense


@pytest.mark.parametrize("flags", [{"dnd5e": {"cachedFor": ".Item.Spellcasting.Activity.a1"}}, {}])
def test_foundrys_copy_of_a_spell_is_not_one_more_spell(flags):
    uses = {"max": "2", "recovery": [{"period": "day"}]}
    cast = {"_id": "a1", "type": "cast", "spell": {"uuid": "Compendium.x", "level": 4}}
    cast |= {"uses": uses, "consumption": {"targets": [{"type": "activityUses"}]}}
    copy = item("Fireball", "spell", level=3) | {"_stats": {"compendiumSource": "Compendium.x"}}
    items = [item("Spellcasting", "feat", activities={"a1": cast}), copy | {"flags": flags}]
    (casting,) = read(FOUNDRY_5 | {"items": items})[0].spellcasting
    assert [(each.spell, each.level, each.uses) for each in casting.spells] == [("fireball", 4, 2)]


def test_a_bx_character_with_no_equipment_or_spells_is_named():
    found = fracas.convert("# Party\n- OSK | Cleric | Level 2\n  - AC 4 | HP 9\n")
    assert [each.rpartition(", so ")[2] for each in found.warnings] == [
        "it is average",
        "it has the least for its level",
        "it has no weapon",
        "none is memorised",
    ]


def test_a_weapons_usual_attack_is_used_wherever_it_is_listed():
    given = deepcopy(FOUNDRY_5)
    bite = next(each["system"] for each in given["items"] if each["name"] == "Bite")
    extra = {"parts": [{"number": 1, "denomination": 4, "types": ["acid"]}]}
    variant = bite["activities"]["a1"] | {"_id": "a0", "name": "With Advantage", "damage": extra}
    bite["activities"] = {"a0": variant} | bite["activities"]
    assert read(given)[0].actions == read(FOUNDRY_5)[0].actions


def test_a_bx_character_with_no_level_or_some_scores_is_named():
    found = fracas.convert(
        "- ADA | Fighter\n  - STR 16 | DEX 13 | CON 9\n  - HP 8\n  - EQUIPMENT: axe"
    )
    assert list(found.warnings) == [
        "Ada: no Level is given, so it is level 1",
        "Ada: no INT, WIS, CHA is given, so it is average",
    ]


def test_a_foundry_character_keeps_its_xp():
    given = deepcopy(FOUNDRY_HERO)
    given["system"].setdefault("details", {})["xp"] = {"value": "7150"}
    assert read(given)[0].experience == 7150
