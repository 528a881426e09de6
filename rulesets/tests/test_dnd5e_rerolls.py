"""A d20 that is rolled again, or added to, still meets the traits that act on a roll."""

import pytest
from dnd5e_heroes import DUMMY, Duel, go, hero, lost
from dnd5e_scenes import block, damage, spell

from fracas_dnd5e import d20

ALLY = ("aid", DUMMY, (9, 9))


def crushing(dc):
    return block(spell({"do": "save", "ability": "str", "dc": dc, "on_fail": [damage("5")]}))


@pytest.mark.parametrize("feature", ["heroic-inspiration", "indomitable"])
def test_a_survivor_rises_on_a_rerolled_18(feature):
    table = Duel(hero("fighter", 18), DUMMY, (3, 2), ALLY)
    go(table, f"gm damage ada {table['ada'].pools['hp']}", "ada end", "foe end")
    table.roll(d20=[2, 2, 18, 3]).table.do("aid end")
    while feature not in table.question[1]:
        table.table.do("answer no")
    table.table.do(f"answer {feature}")
    assert table["ada"].state == "up"


@pytest.mark.parametrize(("face", "total"), [(5, 20), (12, 12 + 11), (14, 14 + 11)])
def test_indomitable_might_is_a_floor_under_the_new_roll_and_no_bonus_to_it(face, total):
    table = Duel(hero("barbarian", 18, species="human"), crushing(25))
    go(table, "ada end", "foe use hex ada", "answer heroic-inspiration", d20=[2, face])
    save = next(each for each in table.rolls if each.number == 25)
    assert (save.total, lost(table, "ada")) == (total, 5 * (total < 25))


@pytest.mark.parametrize(("raging", "floored"), [(True, True), (False, False)])
def test_indomitable_might_covers_the_checks_of_primal_knowledge(raging, floored):
    table = Duel(hero("barbarian", 18))
    go(table, *["ada use rage", "ada end"] * raging, "dice d20 always 1")
    check = d20.check(table.table.fight, table["ada"], "dex", "stealth", 15)
    assert (check.total == 20) == floored


def test_a_halfling_rerolls_the_1_of_a_seeking_spell():
    table = Duel(hero("sorcerer", 2, species="halfling", options=["seeking-spell"]), at=(8, 2))
    go(table, "ada use fire-bolt foe", "answer seeking", d20=[2, 1, 15])
    assert lost(table) == 2
