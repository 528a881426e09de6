"""The features that several of the Barbarian, Fighter, Monk and Rogue have."""

import pytest
from dnd5e_heroes import (
    DUMMY,
    at_foes_turn,
    bout,
    built,
    d20s,
    go,
    hero,
    lost,
    proves,
    unproven,
)
from dnd5e_martials import BLASTER
from dnd5e_scenes import scene


def test_every_feature_that_works_in_a_fight_has_a_test():
    assert unproven(globals(), ("barbarian", "fighter", "monk", "rogue")) == {"Thieves’ Cant"}


def attacks_in_an_action(ada, action):
    table, made = bout(ada), 0
    go(table, "dice d20 always 2")
    while not table.offer("ada", action).why_not:
        go(table, f"ada use {action} foe")
        made += 1
    return made


@proves("Extra Attack", "Two Extra Attacks", "Three Extra Attacks")
@pytest.mark.parametrize(
    ("of", "level", "count"),
    [
        *(("fighter", *row) for row in ((4, 1), (5, 2), (10, 2), (11, 3), (19, 3), (20, 4))),
        *((of, *row) for of in ("barbarian", "monk") for row in ((4, 1), (5, 2), (20, 2))),
        ("rogue", 20, 1),
    ],
)
def test_attacks_in_the_attack_action(of, level, count):
    assert attacks_in_an_action(hero(of, level), "unarmed-strike") == count


@proves("Weapon Mastery")
@pytest.mark.parametrize(
    ("of", "level", "count"),
    [
        ("fighter", 1, 3),
        ("fighter", 4, 4),
        ("fighter", 16, 6),
        ("barbarian", 3, 2),
        ("barbarian", 10, 4),
        ("rogue", 20, 2),
        ("monk", 20, 0),
    ],
)
def test_how_many_weapons_are_mastered(of, level, count):
    arms = ["club", "mace", "spear", "sickle", "dagger", "javelin", "handaxe"]
    assert sum(bool(each.mastery) for each in built(of, level, weapons=arms).actions) == count


@proves(
    "Unarmored Defense", "Fast Movement", "Unarmored Movement", "Primal Champion", "Body and Mind"
)
@pytest.mark.parametrize(
    ("of", "level", "choices", "ac", "speed"),
    [
        ("barbarian", 1, {}, 10 + 1 + 3, 30),
        ("barbarian", 1, {"shield": "plain"}, 16, 30),
        ("barbarian", 5, {"armor": "hide-armor"}, 12 + 2, 40),
        ("barbarian", 5, {"armor": "ring-mail"}, 14, 30),
        ("barbarian", 20, {}, 10 + 2 + 6, 40),
        ("monk", 1, {}, 10 + 3 + 2, 30),
        ("monk", 2, {}, 15, 40),
        ("monk", 2, {"shield": "plain"}, 13, 30),
        ("monk", 6, {"armor": "leather-armor"}, 11 + 4, 30),
        ("monk", 20, {}, 10 + 7 + 6, 60),
    ],
)
def test_unarmored_armor_class_and_speed(of, level, choices, ac, speed):
    made = built(
        of, level, abilities={"dex": 12} if of == "barbarian" and level == 1 else None, **choices
    )
    assert (made.ac, made.speed) == (ac, speed)


@proves("Feral Instinct", "Remarkable Athlete")
@pytest.mark.parametrize(
    ("of", "level", "dice"),
    [("barbarian", 6, 1), ("barbarian", 7, 2), ("fighter", 2, 1), ("fighter", 3, 2)],
)
def test_advantage_on_initiative(of, level, dice):
    table = scene(("foe", DUMMY, (5, 5)))
    table.add("ada", hero(of, level), "party", (2, 2))
    go(table)
    assert d20s(table) == dice


@proves("Evasion")
@pytest.mark.parametrize("of", ["monk", "rogue"])
@pytest.mark.parametrize(("level", "face", "taken"), [(6, 19, 4), (7, 19, 0), (7, 1, 4)])
def test_evasion(of, level, face, taken):
    table = at_foes_turn(bout(hero(of, level), BLASTER))
    go(table, "dice d6 always 4", "foe use hex ada", d20=[face])
    assert lost(table, "ada") == taken


@proves("Disciplined Survivor", "Slippery Mind")
def test_more_saving_throws():
    assert len(built("monk", 14).saves) == 6
    assert [*built("rogue", 15).saves] == ["dex", "int", "wis", "cha"]
    table = at_foes_turn(bout(hero("monk", 14), BLASTER))
    table.play("foe use hex ada", "answer disciplined-survivor", d20=[1, 3])
    assert (lost(table, "ada"), table["ada"].pools["focus-points"]) == (0, 13)
