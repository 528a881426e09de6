"""Where each rule stops: which attribute, which level, how far and for how long."""

import pytest
from demonlord_scenes import (
    BOW,
    core,
    damage,
    edge,
    finish_round,
    refused,
    rolled_edge,
    rounds_with,
)

HALF_COVER = {"walls": [[8, 0, 8, 2.5]]}


@pytest.mark.parametrize(("health", "taken"), [(12, 6), (11, 6), (13, 7)])
def test_injured_begins_at_half_health_and_no_sooner(health, taken):
    table = core({"health": health})
    table.play(f"gm damage ada {taken - 1}")
    assert table.badges("ada") == set()
    table.play("gm damage ada 1")
    assert table.badges("ada") == {"injured"}


def test_three_idle_fate_rolls_mean_a_d3_of_hours_and_no_more_rolls():
    table = core()
    table.play("gm set ada hp 0")
    for _ in range(2):
        finish_round(table, d6=[2])
    finish_round(table, d6=[2], d3=[3])
    finish_round(table)
    assert [roll.total for roll in table.rolls] == [2, 2, 2, 3]


@pytest.mark.parametrize(
    ("level", "health", "d6s"), [(1, 15, 1), (2, 20, 3), (4, 20, 3), (5, 25, 4)]
)
def test_a_warriors_health_and_damage_on_twenty_by_level(level, health, d6s):
    table = core({"path": "warrior", "level": level, "health": None})
    table.play("dice d6 always 1", "ada use sword brute", d20=[20])
    assert (table["ada"].stats.health, damage(table, "brute")) == (health, d6s + 2)


def test_reach_is_size_rounded_up():
    table = core(brute={"size": 1.5})
    table.play()
    assert table.offer("brute", "sword").aim.reach == 2


def test_the_defenseless_still_roll_perception():
    table = core()
    table.play("gm add ada defenseless", "gm add ada unaware")
    finish_round(table, d20=[10])
    assert "surprised" not in table["ada"].conditions


def test_a_guard_ignores_attacks_on_attributes_and_lapses_with_the_round():
    table = core()
    table.play("ada use sword brute option=guarded", "bo end", d20=[1], d6=[1])
    table.play("brute use maneuver ada", d20=[1])
    assert (rolled_edge(table.rolls[1]), rounds_with(table, "ada", "guarded")) == (0, 1)


def test_defending_helps_only_rolls_to_resist_an_attack():
    table = core()
    table.play("ada use defend")
    assert edge(table, "ada", "sword", "brute") == 0


def test_prone_hinders_agility_as_well_as_strength():
    table = core()
    table.play("gm add ada prone")
    assert edge(table, "ada", "bow", "other") == -1


@pytest.mark.parametrize(("weapon", "x", "boons"), [("bow", 3, 1), ("bow", 4, -1), ("pike", 5, 1)])
def test_the_prone_are_exposed_to_any_attacker_who_can_reach_them(weapon, x, boons):
    table = core({"weapons": [weapon]}, at=(x, 2))
    table.play("gm add brute prone")
    assert edge(table, "ada", weapon, "brute") == boons


@pytest.mark.parametrize(
    ("line", "who", "kind", "ends"),
    [
        ("help bo", "bo", "helped", 1),
        ("maneuver brute kind=distract", "brute", "distracted", 1),
        ("sword brute option=shifting", "brute", "outstepped", 1),
        ("maneuver brute kind=feint", "brute", "feinted", 2),
    ],
)
def test_what_lasts_this_round_and_what_through_the_next(line, who, kind, ends):
    table = core()
    table.play("gm place bo 2,3", "dice d6 always 1", f"ada use {line}", d20=[20])
    assert rounds_with(table, who, kind) == ends


def test_a_distant_shot_goes_no_further_than_twice_the_range():
    table = core({"weapons": [BOW | {"range": 5}]}, at=(13, 2))
    refused(table, "ada use bow brute option=distant", "reaches 10 yards")


def test_an_escape_may_use_agility_but_a_pull_is_strength_against_strength():
    table = core({"strength": 11, "agility": 14}, {"strength": 12, "agility": 15})
    table.play("gm add brute grabbed")
    assert table.preview("brute", "escape", "ada").summary.startswith("+5 against Strength 11")
    assert table.preview("ada", "pull", "brute").summary.startswith("+1 against Strength 12")


def test_half_cover_neither_hides_nor_hinders_a_melee_attack():
    table = core({"weapons": ["pike", "bow"]}, at=(8, 2), map=HALF_COVER)
    table.play("gm place ada 5,2", "gm set bo hp 0")
    assert [edge(table, "ada", weapon, "brute") for weapon in ("bow", "pike")] == [-1, 0]
    table.play("ada end")
    refused(table, "brute use hide", "Ada sees Brute too well")


def test_stabilizing_rolls_intellect():
    table = core({"intellect": 13})
    table.play("gm set bo hp 0", "gm place bo 2,3", "ada use stabilize bo", d20=[7])
    assert table["bo"].state == "up"


def test_crawling_over_difficult_terrain_is_halved_twice():
    table = core(map={"difficult": [[x, y] for x in range(10) for y in range(10, 20)]})
    table.play("gm add bo prone")
    refused(table, "bo move 3,19", "12 yards")


def test_movement_is_fresh_each_round():
    table = core()
    table.play("bo move 5,19")
    finish_round(table)
    assert table.offer("bo", "move").aim.budget == 10


def test_an_unbalanced_target_resists_with_agility():
    table = core(brute={"agility": 13})
    table.play("ada use sword brute option=unbalancing", d20=[20, 7], d6=[1, 1])
    assert table["brute"].conditions == ()
