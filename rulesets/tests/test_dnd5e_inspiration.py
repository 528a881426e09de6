"""Heroic Inspiration rolls any die again, and is offered only where that is worth it."""

import pytest
from dnd5e_heroes import DUMMY, Duel, go, hero, lost
from dnd5e_scenes import block, scene

OWN = {"abilities": {"str": 14, "dex": 14, "con": 13}, "increases": ["int", "con", "con"]}
"""Strength and Dexterity +2."""
MACE = "ada use mace foe"


def human(of="fighter", level=1, **choices):
    return hero(of, level, species="human", weapons=["mace"], **OWN) | choices


def has_it(table):
    return bool(table["ada"].pools["inspiration"])


def test_it_is_not_offered_when_no_die_could_turn_the_failure():
    table = Duel(human())
    table.roll(d20=[2]).play("gm use save ada ability=wis dc=30")
    assert not table.question


def test_with_disadvantage_only_one_d20_is_rolled_again():
    table = Duel(human())
    table.play("gm add ada poisoned")
    table.roll(d20=[2, 3]).play(MACE)
    assert not table.question
    table = Duel(human())
    table.play("gm add ada poisoned")
    table.roll(d20=[2, 12, 15]).play(MACE, "answer heroic-inspiration")
    assert (lost(table), has_it(table)) == (2 + 2, False)


def test_it_takes_an_added_die_when_that_is_the_better_hope():
    table = Duel(human(items=["potion-of-heroism"]), block(hp=200, ac=25))
    go(table, "ada use potion-of-heroism ada")
    table.roll(d20=[18], d4=[1, 3]).play(MACE, "answer heroic-inspiration")
    assert lost(table) == 2 + 2  # 18 + 4 + 3


def test_it_rolls_healing_again():
    table = Duel(human(), pools={"hp": 1})
    table.roll(d10=[2, 9]).play("ada use second-wind", "answer inspired-damage")
    assert (table["ada"].pools["hp"], has_it(table)) == (1 + 9 + 1, False)


def test_it_rolls_a_features_damage_again():
    table = Duel(human("cleric", 7, options=["divine-strike"], abilities={"str": 14, "wis": 16}))
    table.roll(d8=[1, 8]).play(MACE, "answer inspired-damage")
    assert lost(table) == 2 + 2 + 8


@pytest.mark.parametrize(("hp", "asked"), [(3, False), (4, True), (5, True), (6, False)])
def test_a_small_die_is_offered_only_if_it_leaves_the_foe_just_standing(hp, asked):
    table = Duel(human(), block(hp=hp))
    table.roll(d6=[1]).play(MACE)
    assert bool(table.question) == asked


@pytest.mark.parametrize(("more", "asked"), [(2, False), (3, True)])
def test_a_die_of_an_area_counts_for_each_target(more, asked):
    crowd = [(f"orc{n}", DUMMY, (13, 1 + n)) for n in range(more)]
    table = Duel(human("wizard", 5), DUMMY, (12, 2), *crowd)
    table.roll(d6=[1, *[4] * 7, *[6] * asked]).play("ada use fireball 12,2")
    assert bool(table.question) == asked
    table.play(*["answer inspired-damage"] * asked)
    assert {lost(table), lost(table, "orc1")} == {28 + (6 if asked else 1)}


def test_it_rolls_a_bardic_die_again_only_if_that_could_turn_the_roll():
    table = Duel(human("bard", 14), block(hp=200, ac=20))
    table.roll(d20=[5], d10=[4, 9]).play(MACE, "answer peerless-skill", "answer inspired-damage")
    assert lost(table) == 2 + 2  # 5 + 7 + 9


def test_great_weapon_fighting_and_savage_attacker_come_out_right():
    choices = {"weapons": ["greataxe"], "feats": ["savage-attacker", "great-weapon-fighting"]}
    table = Duel(human(**choices))
    table.roll(d12=[1, 7]).play("ada use greataxe foe")
    assert (table.question, lost(table)) == (None, 7 + 2)
    table = Duel(human(**choices))
    table.roll(d12=[1, 2, 10]).play("ada use greataxe foe", "answer inspired-damage")
    assert lost(table) == 10 + 2


@pytest.mark.parametrize(("face", "asked"), [(3, True), (4, False)])
def test_it_is_offered_for_a_very_low_initiative(face, asked):
    table = scene(("foe", DUMMY, (3, 2)))
    table.add("ada", human(), "party", (2, 2))
    table.play(*["answer inspired-damage"] * asked, d20=[face, *[17] * asked])
    assert table["ada"].initiative == (17 if asked else face) + 2 + 2


def test_the_game_master_can_give_it_to_anyone():
    table = Duel(human(species="dwarf", weapons=["greataxe"]))
    table.play("gm add ada inspired")
    table.roll(d20=[2, 15], d12=[1]).play("ada use greataxe foe", "answer heroic-inspiration")
    assert (table.question, lost(table), table["ada"].conditions) == (None, 1 + 2, ())
    go(table, "ada end", "foe end", "gm add ada inspired")
    table.roll(d20=[15], d12=[1, 12]).play("ada use greataxe foe", "answer inspired-damage")
    assert (lost(table), table["ada"].conditions) == (3 + 12 + 2, ())
