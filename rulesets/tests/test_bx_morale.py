"""Morale, routs and surrender."""

import pytest
from bx_scenes import (
    LOST,
    SWORD,
    WON,
    finish_round,
    refused,
    rolls,
    scene,
)


def orcs(count, initiative=WON):
    return scene(initiative, more=[("orc", (10, row)) for row in range(count - 1)])


def pass_the_monsters(table, **dice):
    table.play(*(f"{each} end" for each in table.acting), **dice)


@pytest.mark.parametrize(("dice", "outcome"), [([3, 3], None), ([3, 4], "party")])
def test_the_first_death_is_checked_after_the_monsters_act(dice, outcome):
    table = orcs(4)
    table.play("hilda use sword foe", d20=[20], d8=[5])
    assert not rolls(table, "Morale")
    pass_the_monsters(table, d6=dice)
    assert (len(rolls(table, "Morale")), table.table.outcome) == (1, outcome)
    assert table["foe4"].state == ("fled" if outcome else "up")


def test_each_cause_is_checked_once():
    table = orcs(4)
    for casualty, checks in (("foe", 1), (None, 1), ("foe2", 2), ("foe3", 2)):
        table.play("dice d6 always 1", *[f"gm damage {casualty} 5"] * bool(casualty), "hilda end")
        pass_the_monsters(table)
        assert len(rolls(table, "Morale")) == checks


@pytest.mark.parametrize(("dice", "checks"), [([1, 1, 6, 6], 2), ([6, 6], 1)])
def test_both_causes_at_once_are_rolled_in_turn_until_one_fails(dice, checks):
    table = orcs(2)
    table.play("gm damage foe 5", "hilda end", "foe2 end", d6=dice)
    assert (len(rolls(table, "Morale")), table["foe2"].state) == (checks, "fled")


def test_a_death_after_the_monsters_block_waits_for_the_next():
    table = orcs(4, LOST)
    table.play("hilda use sword foe")
    pass_the_monsters(table, d20=[20], d8=[5], d6=[1, 6])
    assert not rolls(table, "Morale")
    table.play("hilda end")
    pass_the_monsters(table, d6=[6, 6])
    assert table.table.outcome == "party"


def test_each_kind_rolls_against_its_own_score_and_12_never_rolls():
    table = scene(more=[("orc", (9, 0)), ("ogre", (9, 2)), ("skeleton", (9, 4))])
    table.play("gm damage foe 5", "hilda end")
    pass_the_monsters(table, d6=[4, 4, 4, 4])
    assert [table[each].state for each in ("foe2", "foe3", "foe4")] == ["fled", "up", "up"]


def test_a_morale_of_2_never_fights():
    table = scene(foe={"kind": "monster", "ac": 9, "hit_dice": 1, "morale": 2, "attacks": [SWORD]})
    table.play("hilda end")
    refused(table, "foe use sword hilda", "never fights")
    table.play("foe end")
    assert (table["foe"].state, table.rolls) == ("fled", [])


def routed(**fields):
    more = [("orc", (8, 8)), ("skeleton", (12, 12)), ("skeleton", (13, 12))]
    return scene(hp=1, more=more, map={"width": 40, "height": 40}, **fields)


def test_the_routed_run_on_the_map_and_are_easier_to_hit():
    table = routed()
    table.play("gm place foe2 20,20", "hilda use sword foe", d20=[19])
    table.play("foe2 use all-wait", d6=[6, 6, 5, 2])
    assert "fleeing" in table["foe2"].conditions
    assert max(table["foe2"].at) == 28
    assert ("Retreating foe", 2, 0) in table.preview("hilda", "bow", "foe2").modifiers
    for _ in range(2):
        finish_round(table)
    assert table["foe2"].state == "fled"


def test_morale_may_come_before_the_monsters_act():
    table = routed(variants=["morale-first"])
    table.play("hilda use sword foe", d20=[19], d6=[6, 6])
    assert table.acting == ["foe3", "foe4"]


def test_the_cornered_surrender_and_that_is_a_victory():
    table = scene(
        hp=1,
        more=[("orc", (1, 2))],
        map={"width": 4, "height": 5, "rows": ["####", "####", "#...", "####", "####"]},
    )
    table.play("hilda use sword foe", "foe2 end", d20=[19], d6=[6, 6])
    assert (table["foe2"].conditions, table.table.outcome) == (("surrendered",), "party")


@pytest.mark.parametrize(("setting", "needed"), [({}, 6), ({"lair": True}, 8), ({"morale": -2}, 4)])
def test_morale_is_adjusted(setting, needed):
    table = routed(scene=setting)
    table.play("hilda use sword foe", "foe2 use all-wait", d20=[19])
    assert rolls(table, "Morale")[0].number == needed


def test_a_party_that_has_fled_is_defeated():
    table = scene()
    table.play("hilda use flee")
    assert (table["hilda"].state, table.table.outcome) == ("fled", "monsters")
