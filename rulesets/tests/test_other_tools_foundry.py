"""Actors from Foundry: derived numbers, items, effects and spells."""

import json
from copy import deepcopy

import pytest
from foreign_creatures import (
    action,
    attack,
    block,
    convert,
    is_the_stalker,
)
from foreign_files import (
    ACTION,
    FOUNDRY_3,
    FOUNDRY_HERO,
    effect,
    item,
)


def with_items(actor, *items):
    return actor | {"items": [*actor["items"], *items]}


def test_a_foundry_character_has_its_derived_numbers_and_its_features():
    found = convert(FOUNDRY_HERO)
    (made,) = found.entries()["creatures"]
    assert (made.hero, made.level, made.speed, made.senses.darkvision) == (True, 5, 35, 30)
    assert (made.ac, made.hp) == (14 + 2 + 1, 10 + 6 + 2 + 9 + 6 + 5 * 3)
    assert attack(made, "rapier") == (4 + 3 + 1, [("1d8+5", "piercing")])
    assert (action(made, "rapier").mastery, made.multiattack[0].count) == ("vex", 2)
    assert str(action(made, "second-wind").steps[0].dice) == "1d10+5"
    assert "action-surge" not in [each.key for each in made.actions]  # it is not in the file
    assert made.manual == ("Bog Lore: She knows every ford.",)
    assert "Ysolde: it was at 20 of 48 HP, and comes in unhurt" in found.warnings


def longsword(**more):
    kind = {"value": "martialM", "baseItem": "longsword"}
    return item("Longsword", "weapon", type=kind, properties=["ver"], magicalBonus=1, **more)


def sword_5(**versatile):
    base = {"number": 1, "denomination": 8, "types": ["slashing"]}
    does = {"a": {"type": "attack", "activation": ACTION}}
    return longsword(damage={"base": base, "versatile": versatile}, activities=does)


def sword_3(versatile):
    damage = {"parts": [["1d8 + @mod", "slashing"]], "versatile": versatile}
    return longsword(damage=damage, actionType="mwak", activation=ACTION)


@pytest.mark.parametrize(
    ("sword", "dice"),
    [
        (sword_5(number=None, denomination=None), "1d10+5"),
        (sword_5(number=2, denomination=6), "2d6+5"),
        (sword_3("1d12 + @mod"), "1d12+5"),
        (sword_3(""), "1d10+5"),
    ],
)
def test_a_versatile_weapon_is_held_in_two_hands_unless_there_is_a_shield(sword, dice):
    (blow,) = action(block(with_items(FOUNDRY_HERO, sword)), "longsword").steps[0].on_hit
    assert (str(blow.dice), str(blow.one_hand)) == (dice, "1d8+5")
    shield = item("Shield", "equipment", equipped=True, type={"value": "shield"})
    made = block(with_items(FOUNDRY_HERO, sword, shield))
    assert attack(made, "longsword") == (8, [("1d8+5", "slashing")])


@pytest.mark.parametrize(
    ("state", "more", "ac"),
    [
        ({"equipped": True, "attuned": True}, {}, 19),
        ({"equipped": True, "attuned": False}, {}, 17),
        ({"equipped": False, "attuned": True}, {}, 17),
        ({"equipped": True, "attuned": True}, {"disabled": True}, 17),
    ],
)
def test_an_items_effect_counts_while_it_is_worn_and_attuned(state, more, ac):
    ward = effect("Ward", "attributes.ac.bonus", "+2", **more)
    ring = item("Ring", "equipment", effects=[ward], attunement="required", **state)
    assert block(with_items(FOUNDRY_HERO, ring)).ac == ac


def test_an_effect_or_a_formula_that_is_not_understood_goes_to_the_game_master():
    odd = deepcopy(FOUNDRY_3["items"][2]) | {"name": "Tail"}
    odd["system"]["damage"]["parts"] = [["__import__('os') + 9**9**9", "acid"]]
    made = block(with_items(FOUNDRY_3, odd) | {"effects": [effect("Hex", "luck", "3")]})
    assert [each.partition(":")[0] for each in made.manual] == ["Reek", "Hex", "Tail"]


def test_an_items_numbers_win_over_its_description():
    actor = deepcopy(FOUNDRY_3)
    actor["items"][2]["system"] |= {"attackBonus": "2", "damage": {"parts": [["3d8", "cold"]]}}
    actor["items"][3]["system"]["save"]["dc"] = 16
    found = convert(actor)
    (made,) = found.entries()["creatures"]
    assert attack(made, "bite") == (9, [("3d8", "cold")])
    assert action(made, "bile").steps[0].dc == 16
    assert any("says DC 14, but rolls DC 16" in each for each in found.warnings)


def test_a_foundry_caster_has_its_slots_and_only_its_prepared_spells():
    def spell(name, mode, prepared=False, **more):
        return item(
            name, "spell", level=1, preparation={"mode": mode, "prepared": prepared}, **more
        )

    cleric = item(
        "Cleric", "class", levels=3, spellcasting={"progression": "full", "ability": "wis"}
    )
    daily = spell("Shield", "innate", uses={"max": 2, "per": "day"}, activation=ACTION)
    spells = (spell("Bless", "prepared", True), spell("Bane", "prepared"), daily)
    found = convert(with_items(FOUNDRY_HERO, cleric, *spells))
    (casting,) = found.entries()["creatures"][0].spellcasting
    assert (casting.dc, casting.attack, casting.slots) == (12, 4, (4, 2))
    assert [(each.spell, each.uses) for each in casting.spells] == [("bless", None), ("shield", 2)]
    assert any("not prepared (Bane)" in each for each in found.warnings)


def test_an_old_export_and_metres():
    actor = json.loads(json.dumps(FOUNDRY_3).replace('"system"', '"data"'))
    actor["data"]["attributes"]["movement"] = {"walk": 9, "swim": 12, "units": "m"}
    is_the_stalker(block(actor))
