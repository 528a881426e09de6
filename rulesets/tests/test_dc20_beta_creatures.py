"""Beta 0.10: the numbers of heroes and monsters."""

import pytest
from dc20_scenes import (
    BETA,
    CHAMPION,
    beta,
    block,
    log,
)

import fracas
from fracas_dc20 import DC20


def hero(**fields):
    return block(BETA, CHAMPION, **fields)


def test_a_heros_numbers_follow_from_the_attributes():
    made = hero(level=5, attributes={"might": 1, "agility": 4, "charisma": -1, "intelligence": 2})
    facts = {name: int(value) for name, value in DC20(BETA).sheet(made).facts}
    assert (facts["PD"], facts["AD"], facts["Save DC"], facts["Grit"]) == (17, 11, 17, 1)
    assert sum(modifier.value for modifier in made.to_hit("might")) == 7
    assert hero(attributes={"charisma": -3}).numbers.grit == 0


@pytest.mark.parametrize(
    ("calling", "first", "second", "sp", "mp"),
    [
        *[("Barbarian", 8, 10, 2, 0), ("Champion", 8, 10, 2, 0), ("Rogue", 8, 9, 2, 0)],
        *[("Wizard", 7, 8, 0, 6), ("Cleric", 7, 8, 0, 6)],
    ],
)
def test_a_class_gives_hp_and_sp_or_mp(calling, first, second, sp, mp):
    one, two = hero(calling=calling).numbers, hero(calling=calling, level=2).numbers
    assert (one.hp, two.hp, one.sp, one.mp) == (first + 3, second + 3, sp, mp)


@pytest.mark.parametrize(("level", "cap"), [(4, 3), (5, 4), (9, 4), (10, 5)])
def test_attributes_are_capped_by_level(level, cap):
    assert hero(level=level, attributes={"might": cap}).prime == cap
    with pytest.raises(fracas.BadInput, match=f"none may be above {cap}"):
        hero(level=level, attributes={"might": cap + 1})


@pytest.mark.parametrize(
    ("armor", "pd", "ad", "speed", "reduces"),
    [
        ("light-armor", 1, 1, 5, False),
        ("light-deflecting-armor", 2, 0, 5, False),
        ("light-fortified-armor", 0, 2, 5, False),
        ("heavy-armor", 1, 1, 4, True),
        ("heavy-deflecting-armor", 2, 0, 4, True),
        ("heavy-fortified-armor", 0, 2, 4, True),
        ("heavy-layered-armor", 2, 2, 4, False),
        ("buckler", 1, 0, 5, False),
        ("heater-shield", 1, 1, 5, False),
        ("tower-shield", 2, 2, 4, False),
    ],
)
def test_armor_and_shields(armor, pd, ad, speed, reduces):
    made = hero(armor=[armor])
    n = made.numbers
    assert (n.pd - 12, n.second - 13, n.speed, made.reduces_damage) == (pd, ad, speed, reduces)


@pytest.mark.parametrize(
    ("level", "defence", "bonus", "starter", "bestiary"),
    [
        *[
            (-1, 10, 2, (7, 0.5), (5, 1)),
            (0, 11, 3, (11, 1), (8, 1)),
            (1, 12, 4, (13, 1), (10, 1.5)),
        ],
        *[(2, 12, 4, (15, 1.5), (13, 2)), (3, 13, 5, (19, 2), (15, 3))],
        *[(4, 13, 5, (20, 2.5), (18, 3.5)), (5, 15, 7, (24, 2.5), (21, 4.5))],
        *[(6, 15, 7, (25, 3), (23, 5)), (7, 16, 8, (28, 3.5), (25, 5.5))],
        *[
            (8, 16, 8, (30, 4), (27, 6.5)),
            (9, 17, 9, (34, 4), (29, 7)),
            (10, 18, 10, (36, 5), (31, 8)),
        ],
    ],
)
def test_a_monster_needs_only_a_level(level, defence, bonus, starter, bestiary):
    for table, (points, damage) in (({}, starter), ({"table": "bestiary"}, bestiary)):
        made = block(BETA, {"kind": "monster"}, level=level, **table)
        n, strike = made.numbers, made.strikes[0]
        assert (n.pd, n.second, n.hp, n.save_dc, n.speed) == (
            defence,
            defence,
            points,
            10 + bonus,
            5,
        )
        assert (made.to_hit("might")[0].value, str(strike.price)) == (bonus, "1 AP")
        wanted = (1, 2) if damage == 0.5 else (damage, 4)
        assert (strike.damage.bonus + strike.impact / 2, n.ap) == wanted


@pytest.mark.parametrize(
    ("level", "rating"),
    [
        (0, "Easy"),
        (1, "Easy"),
        (2, "Medium"),
        (3, "Hard"),
        (4, "Very hard"),
        (5, "Very hard"),
        (6, "Deadly"),
    ],
)
def test_the_fight_is_rated_by_monster_levels(level, rating):
    table = beta(ogre={"level": level})
    table.play()
    assert f"this fight is {rating}:" in log(table)
