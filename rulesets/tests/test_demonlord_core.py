"""The published book: an action and a move, and the talents as printed."""

import pytest
from demonlord_scenes import (
    ALL_WAIT,
    core,
    damage,
    edge,
    finish_round,
    offered,
    refused,
    rolled_edge,
    rounds_with,
)


def test_a_fast_turn_is_an_action_or_a_move():
    table = core()
    table.play("ada use sword brute", d20=[1])
    refused(table, "ada move 2,3", "an action or a move, not both")
    table.play("bo move 3,19", "bo move 5,19")
    refused(table, "bo use defend", "an action or a move, not both")


def test_a_slow_turn_has_its_one_action_at_any_point_of_the_move():
    table = core()
    table.play(*ALL_WAIT, "bo move 4,19", "bo use defend")
    refused(table, "bo use defend", "the action is spent")
    refused(table, "bo move 11,19", "6 yards to spend")
    table.play("bo move 10,19")
    assert "move" not in offered(table, "bo")


@pytest.mark.parametrize(("before", "allowed"), [((), 1), (ALL_WAIT, 2)])
def test_minor_activities_are_free_one_when_fast_and_two_when_slow(before, allowed):
    table = core()
    table.play(*before, *["ada use draw"] * allowed)
    refused(table, "ada use draw", "no minor activity is left")
    assert (table["ada"].pools["extra"], "defend" in offered(table, "ada")) == (1, True)


@pytest.mark.parametrize(("paid", "left"), [("move", "sword"), ("action", "move")])
def test_standing_takes_the_move_or_the_action(paid, left):
    table = core()
    table.play("gm add ada prone", *ALL_WAIT, f"ada use stand action={paid}")
    assert offered(table, "ada") & {"move", "sword"} == {left}


def test_a_retreat_is_half_speed_and_safe_and_a_rush_twice_speed():
    table = core()
    refused(table, "ada use retreat 2,8", "5 yards to spend")
    table.play("ada use retreat 2,7")
    assert (table.question, table.offer("bo", "rush").aim.budget) == (None, 20)


def test_difficult_terrain_and_crawling_halve_movement_and_diagonals_cost_one():
    table = core(map={"difficult": [[x, y] for x in range(10) for y in range(10, 20)]})
    refused(table, "bo move 6,19", "12 yards")
    table.play("bo move 5,14", "bo end", "ada end", "gm add other prone")
    refused(table, "other move 13,19", "12 yards")


def test_a_charge_hinders_every_roll_of_the_round_and_may_go_on_past_the_target():
    table = core(at=(7, 2))
    table.play("ada use charge brute", d20=[1], d6=[1])
    assert (rolled_edge(table.rolls[0]), edge(table, "ada", "sword", "brute")) == (-1, -1)
    refused(table, "ada use onward 6,9", "6 yards to spend")
    table.play("ada use onward 6,8", "answer no")
    assert "onward" not in offered(table, "ada")
    assert rounds_with(table, "ada", "charging") == 1


def test_a_charge_may_end_in_a_knock_down():
    table = core(at=(7, 2))
    table.play("ada use charge brute with=knock-down", d20=[11], d6=[1])
    assert (table["brute"].conditions, damage(table, "brute")) == (("prone",), 0)


def test_reloading_takes_the_action():
    table = core({"weapons": ["crossbow"]})
    table.play("ada use crossbow brute", d20=[1])
    finish_round(table)
    table.play(*ALL_WAIT, "ada use reload")
    refused(table, "ada use crossbow brute", "the action is spent")


def test_a_potion_takes_the_action_and_works_as_the_round_ends():
    table = core({"potions": 1})
    table.play("gm damage ada 8", *ALL_WAIT, "ada use potion ada")
    assert (damage(table, "ada"), "sword" in offered(table, "ada")) == (8, False)
    finish_round(table)
    assert damage(table, "ada") == 5


def test_the_dazed_may_move_but_have_no_triggered_action():
    table = core()
    table.play("gm add brute dazed", "gm add ada dazed", "ada move 2,8")
    assert (table.question, table["ada"].at) == (None, (2, 8))


@pytest.mark.parametrize(("face", "d6"), [(18, [1, 1, 1]), (19, [1, 1, 1, 1])])
def test_a_second_level_warrior_adds_a_die_and_another_on_twenty(face, d6):
    table = core({"path": "warrior", "level": 2})
    table.play("ada use sword brute", d20=[face], d6=d6)
    assert damage(table, "brute") == len(d6) - 1 + 2


def test_a_fifth_level_warrior_adds_a_die_or_attacks_a_second_target():
    table = core({"path": "warrior", "level": 5})
    table.play("gm place other 2,3", "ada use sword brute", d20=[11], d6=[1, 1, 1, 1])
    assert (damage(table, "brute"), "sword" in offered(table, "ada")) == (5, False)
    finish_round(table)
    table.play("ada use sword brute expertise=second", d20=[11], d6=[1, 1, 1])
    refused(table, "ada use sword brute", "the first target")
    table.play("ada use sword other", d20=[11], d6=[1, 1, 1])
    assert (damage(table, "brute"), damage(table, "other")) == (9, 4)
    assert "sword" not in offered(table, "ada")


def test_trickery_adds_a_die_of_damage():
    table = core({"path": "rogue"})
    table.play("ada use sword brute", d20=[20], d6=[1, 2, 3])
    table.play("ada end")
    assert (damage(table, "brute"), table.acting) == (7, ["bo"])


def test_a_second_level_rogue_takes_another_turn_on_twenty_once_a_round():
    table = core({"path": "rogue", "level": 2})
    attack = ("ada use sword brute", "ada end")
    table.play(*attack, d20=[19], d6=[1, 1, 1])
    assert table.acting == ["ada", "bo"]
    table.play(*attack, d20=[20], d6=[1])
    assert table.acting == ["bo"]


def test_prayer_is_a_talent_triggered_by_a_roll_within_five_yards():
    table = core(bo={"level": 2})
    table.play("gm place bo 2,8", "ada use sword brute", d20=[1])
    for _ in range(2):
        finish_round(table)
        table.play("gm place bo 2,7", "ada use sword brute")
        assert table.question == ("bo", ["prayer", "no"])
        table.play("answer prayer", d20=[1], d6=[5])
        assert (table.rolls[-1].total, table["bo"].pools["extra"]) == (6, 0)


def test_unerring_darts_are_seven_points_among_three_targets_at_most():
    table = core({"spells": ["unerring-darts"]})
    refused(table, "ada use unerring-darts brute other bo brute", "at most 3 targets")
    table.play("ada use unerring-darts brute other")
    assert (damage(table, "brute"), damage(table, "other")) == (4, 3)


def test_the_published_cultist_dies_of_twelve_damage():
    table = core()
    table.add("cultist", "cultist-core", "foes", (2, 3))
    stats = table["cultist"].stats
    assert (stats.defense, stats.health, stats.strength, stats.agility) == (10, 11, 11, 10)
    assert (stats.intellect, stats.will) == (9, 8)
    table.play()
    assert table.preview("cultist", "mace", "ada").summary == "+1 against Defense 16 · 1d6"
    table.play("gm damage cultist 12")
    assert table["cultist"].state == "dead"


@pytest.mark.parametrize(
    ("action", "dice"), [("charge", "1d6+1d6+1d6+2"), ("two-weapons", "1d6+1d6+1d6+1d3+2")]
)
def test_a_fifth_level_warrior_adds_the_die_to_a_charge_or_two_weapons(action, dice):
    table = core({"path": "warrior", "level": 5, "weapons": ["sword", "dagger"]})
    table.play()
    assert table.preview("ada", action, "brute").summary.endswith(f"· {dice}")


@pytest.mark.parametrize(("trickery", "d6", "dealt"), [("yes", [1, 2, 3], 5), ("no", [2], 2)])
def test_trickery_adds_its_die_to_an_attack_with_a_spell(trickery, d6, dealt):
    table = core({"path": "rogue", "spells": ["flame-missile"]})
    table.play(f"ada use flame-missile brute trickery={trickery}", d20=[10], d6=d6)
    assert damage(table, "brute") == dealt


def test_a_second_turn_earned_in_the_gms_slow_turns_is_taken_before_the_round_ends():
    table = core({"path": "rogue", "level": 2})
    table.play(*ALL_WAIT, *ALL_WAIT[:2], "brute move 9,2", "answer yes", "answer no", d20=[20])
    table.play("brute end", "other end")
    assert (table.acting, table.table.fight.state.round) == (["ada"], 1)
    table.play("ada end")
    assert table.table.fight.state.round == 2
