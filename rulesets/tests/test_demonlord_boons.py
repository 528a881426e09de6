"""How many boons or banes each source gives. A total alone can hide a second, lower d6."""

import pytest
from demonlord_scenes import core, edge, finish_round, rolled_edge, scene


def test_prayer_is_one_boon_as_a_talent_and_one_asset_as_a_spell():
    talent, spell = core({"level": 2}), scene({"spells": ["prayer"]})
    talent.play("ada use sword brute", "answer prayer", d20=[1], d6=[1])
    spell.play("ada use prayer bo", "bo use bow brute", d20=[1], d6=[1])
    assert [rolled_edge(table.rolls[0]) for table in (talent, spell)] == [1, 1]


def test_a_first_level_priest_has_no_prayer():
    table = core()
    table.play("ada use sword brute", d20=[1])
    assert table.question is None


def test_a_prepared_action_is_one_boon():
    table = core()
    table.play("ada use prepare trigger=called", "ada use prepared brute", d20=[1], d6=[1])
    assert rolled_edge(table.rolls[0]) == 1


def test_defending_is_one_boon_to_resist():
    table = core(brute={"power": 1, "spells": ["fire-blast"]})
    table.play("ada use defend", "bo end", "brute use fire-blast ada", d20=[1], d6=[1] * 4)
    assert rolled_edge(table.rolls[1]) == 1


def test_stabilizing_the_dying_is_one_bane():
    table = core()
    table.play("gm set bo hp 0", "gm place bo 2,3")
    finish_round(table, d6=[1])
    assert edge(table, "ada", "stabilize", "bo") == -1


@pytest.mark.parametrize(("targets", "edges"), [("brute", [-2]), ("brute other", [-3, -3])])
def test_two_weapons_are_two_banes_on_one_target_and_three_on_two(targets, edges):
    table = core({"weapons": ["sword", "dagger"]})
    table.play("gm place other 2,3", f"ada use two-weapons {targets}", d20=[1] * len(edges))
    assert [rolled_edge(roll) for roll in table.rolls] == edges


def test_a_bodyguard_is_one_bane():
    table = core(brute={"traits": ["bodyguard"]})
    table.play("gm place other 3,3", "ada use sword other", "answer yes", d20=[1], d6=[1])
    assert rolled_edge(table.rolls[0]) == -1
