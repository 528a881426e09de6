"""Attack rolls, damage, and what weapons use up."""

import pytest
from bx_scenes import (
    SWORD,
    finish_round,
    hp,
    refused,
    rolls,
    scene,
)


@pytest.mark.parametrize(("natural", "damage", "left"), [(11, [], 9), (12, [4], 5)])
def test_the_attack_bonus_counts_once_and_only_to_hit(natural, damage, left):
    foe = {"kind": "monster", "ac": 4, "hit_dice": 2, "morale": 12, "attacks": [SWORD]}
    table = scene(hero={"thac0": 16}, foe=foe, hp=9)
    table.play("hilda use sword foe", d20=[natural], d8=damage)
    assert hp(table, "foe") == [left]


@pytest.mark.parametrize(
    ("thac0", "strength", "ac", "chance"),
    [(19, 10, 6, 0.40), (19, 18, -3, 0.20), (19, 3, -3, 0.05), (5, 18, 9, 0.95), (5, 3, 9, 0.80)],
)
def test_the_matrix_runs_from_2_to_20_and_a_1_or_a_20_decides(thac0, strength, ac, chance):
    foe = {"kind": "monster", "ac": ac, "hit_dice": 1, "morale": 12, "attacks": [SWORD]}
    table = scene(hero={"thac0": thac0, "abilities": {"strength": strength}}, foe=foe)
    table.play()
    assert table.preview("hilda", "sword", "foe").chance == pytest.approx(chance)


@pytest.mark.parametrize(("strength", "die", "dealt"), [(16, 2, 4), (3, 2, 1)])
def test_strength_changes_melee_damage_which_is_at_least_1(strength, die, dealt):
    table = scene(hero={"abilities": {"strength": strength}})
    table.play("hilda use sword foe", d20=[20], d8=[die])
    assert hp(table, "foe") == [5 - dealt]


@pytest.mark.parametrize(("feet", "total"), [(50, 16), (55, 15), (100, 15), (105, 14), (150, 14)])
def test_missiles_add_dexterity_and_range_to_the_roll_and_nothing_to_damage(feet, total):
    hero = {"abilities": {"dexterity": 16, "strength": 18}}
    table = scene(hero=hero, at=(2 + feet // 5, 2), map={"width": 40})
    table.play("hilda use bow foe", d20=[13], d4=[2])
    assert (rolls(table, "Attack")[0].total, hp(table, "foe")) == (total, [3])


def test_a_missile_cannot_go_beyond_long_range_or_through_a_wall():
    refused(scene(at=(33, 2), map={"width": 40}), "hilda use bow foe", "out of range")
    refused(scene(at=(8, 2), map={"walls": [[5, 0, 5, 9]]}), "hilda use bow foe", "total cover")


def test_partial_cover_is_a_penalty():
    table = scene(at=(8, 2), map={"walls": [[8, 0, 8, 2.6]]})
    table.play()
    assert ("Cover", -2, 0) in table.preview("hilda", "bow", "foe").modifiers


@pytest.mark.parametrize(
    ("hero", "foe", "daylight", "needed"),
    [
        ({"shield": True, "abilities": {"dexterity": 13}}, "orc", False, 16),
        ({}, "orc", True, 15),
        ({"calling": "halfling"}, "orc", False, 14),
        ({"calling": "halfling"}, "ogre", False, 12),
    ],
)
def test_what_a_monster_needs_to_hit(hero, foe, daylight, needed):
    table = scene(hero=hero, foe=foe, scene={"daylight": daylight})
    table.play()
    attack = table.table.offers("foe")[0].id
    assert table.preview("foe", attack, "hilda").chance == pytest.approx((21 - needed) / 20)


def test_a_two_handed_weapon_leaves_no_hand_for_the_shield():
    table = scene(hero={"shield": True})
    table.play("hilda use great-sword foe")
    assert table.preview("foe", "weapon", "hilda").chance == pytest.approx(0.35)


@pytest.mark.parametrize("variants", [[], ["ascending-ac"]])
@pytest.mark.parametrize(("natural", "left"), [(11, 9), (12, 5)])
def test_the_attack_bonus_counts_once_in_both_notations(variants, natural, left):
    foe = {"kind": "monster", "ac": 4, "hit_dice": 2, "morale": 7}
    table = scene(hero={"thac0": 16, "weapons": ["mace"]}, foe=foe, hp=9, variants=variants)
    table.play("hilda use mace foe", d20=[natural], d6=[4] * (left < 9))
    assert hp(table, "foe") == [left]


@pytest.mark.parametrize(("variants", "chance"), [([], 0.2), (["thac0-direct"], 0.1)])
def test_only_the_matrix_stops_at_20(variants, chance):
    foe = {"kind": "monster", "ac": -3, "hit_dice": 2, "morale": 7}
    table = scene(hero={"abilities": {"strength": 18}}, foe=foe, variants=variants)
    table.play()
    assert table.preview("hilda", "sword", "foe").chance == chance


def test_every_weapon_may_deal_a_d6():
    table = scene(hp=9, variants=["flat-d6"])
    table.play("hilda use sword foe", d20=[19], d6=[6])
    assert hp(table, "foe") == [3]


def test_magic_adds_to_the_roll_the_damage_and_the_armour():
    sword = {"name": "Sword", "damage": "1d8", "bonus": 2}
    table = scene(
        hero={"weapons": [sword], "armour_bonus": 1, "shield": True, "shield_bonus": 2}, hp=9
    )
    table.play("hilda use sword foe", d20=[11], d8=[1])
    assert (hp(table, "foe"), table.preview("foe", "weapon", "hilda").chance) == ([6], 0.15)


def test_arrows_run_out():
    table = scene(hero={"weapons": ["short-bow"], "supplies": [{"item": "arrows"}]}, at=(19, 2))
    table.play("hilda use short-bow foe", "foe end", d20=[2])
    refused(table, "hilda use short-bow foe", "none left")


def test_a_thrown_spear_is_out_of_hand_for_the_fight():
    table = scene(hero={"weapons": ["spear"]}, at=(5, 2))
    table.play("hilda use throw-spear foe", "foe end", d20=[2])
    refused(table, "hilda use spear foe", "none left")


@pytest.mark.parametrize(
    ("item", "action", "foe", "left"),
    [
        ("oil", "burning-oil", "orc", [27, 23]),
        ("holy-water", "holy-water", "wight", [27, 23]),
        ("holy-water", "holy-water", "orc", [30, 30]),
    ],
)
def test_a_splash_weapon_harms_for_two_rounds(item, action, foe, left):
    table = scene(hero={"supplies": [{"item": item, "count": 2}]}, foe=foe, at=(4, 2), hp=30)
    table.play(f"hilda use {action} foe", "foe end", d20=[19], d8=[3] * (left[0] < 30))
    assert (hp(table, "foe"), table["hilda"].pools[item]) == (left[:1], 1)
    finish_round(table, d8=[4]) if left[0] < 30 else finish_round(table)
    finish_round(table)
    assert hp(table, "foe") == left[1:]
