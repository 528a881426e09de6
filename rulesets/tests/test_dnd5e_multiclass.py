"""What is derived for a hero of several classes."""

import pytest
from dnd5e_heroes import Duel, built, go, hero, lost

ABLE = {"abilities": {"str": 14, "dex": 20, "con": 20, "int": 20, "wis": 16, "cha": 14}}
"""With Dexterity, Constitution and Intelligence at 20, the Criminal's increases change nothing."""


def levels(first, level, *others):
    rest = [{"class": of, "level": n} for of, n in zip(others[::2], others[1::2], strict=True)]
    return {"of": first, "level": level, "multiclass": rest}


@pytest.mark.parametrize(
    ("classes", "slots"),
    [
        (("ranger", 4, "sorcerer", 3), [4, 3, 2]),
        (("paladin", 5, "wizard", 1), [4, 3]),
        (("paladin", 5, "fighter", 6), [4, 2]),
        (("cleric", 3, "warlock", 9), [4, 2]),
        (("bard", 10, "druid", 10), [4, 3, 3, 3, 3, 2, 2, 1, 1]),
    ],
)
def test_slots_count_full_casters_and_half_of_the_others_rounded_up(classes, slots):
    pools = built(**levels(*classes), **ABLE).pools
    assert [each.size for key, each in pools.items() if key[:-1] == "slot-"] == slots


@pytest.mark.parametrize(
    ("classes", "shield", "ac"),
    [
        (("monk", 1, "barbarian", 1), "none", 10 + 5 + 5),
        (("monk", 1, "barbarian", 1), "plain", 10 + 5 + 5 + 2),
        (("sorcerer", 3, "monk", 1), "none", 10 + 5 + 3),
        (("monk", 1, "cleric", 1), "plain", 10 + 5 + 2),
    ],
)
def test_only_the_best_unarmored_defense_counts(classes, shield, ac):
    assert built(**levels(*classes), **ABLE, armor="no-armor", shield=shield).ac == ac


@pytest.mark.parametrize(
    ("classes", "attacks"),
    [(("fighter", 4, "paladin", 4), 1), (("fighter", 11, "ranger", 5), 3)],
)
def test_extra_attack_needs_the_levels_of_one_class(classes, attacks):
    made = built(**levels(*classes), **ABLE, weapons=["rapier"])
    assert max(1, made.routines.length("rapier")) == attacks


def test_thirsting_blade_does_not_add_to_extra_attack():
    pact = {"options": ["pact-of-the-blade", "thirsting-blade"], "weapons": ["rapier"]}
    assert (
        built(**levels("fighter", 5, "warlock", 5), **ABLE, **pact).routines.length("rapier") == 2
    )


def test_the_total_level_sets_the_proficiency_bonus_and_a_cantrips_dice():
    table = Duel(hero(**levels("fighter", 4, "wizard", 1), **ABLE, spells=["fire-bolt"]), at=(9, 2))
    go(table, "ada use fire-bolt foe")
    assert (table.rolls[0].total, lost(table)) == (10 + 3 + 5, 2 * 2)
