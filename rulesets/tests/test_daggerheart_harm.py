"""Thresholds, armor, Stress and the ways of dealing damage."""

import pytest
from daggerheart_scenes import (
    BARE,
    MAIL,
    fear,
    having,
    left,
    passive,
    scene,
)

import fracas


@pytest.mark.parametrize(
    ("hero", "marked"),
    [
        (BARE | {"level": 3}, {8: 1, 9: 2, 15: 2, 16: 3}),
        ({"armor": None, "level": 3}, {2: 1, 3: 2, 5: 2, 6: 3}),
    ],
)
def test_a_heros_thresholds_add_the_level(hero, marked):
    for amount, hp in marked.items():
        table = scene(hero)
        table.play(f"gm damage mira {amount}")
        assert left(table, "mira", "hp") == 6 - hp


@pytest.mark.parametrize(
    ("variants", "amount", "hp"),
    [([], 40, 6), (["massive-damage"], 39, 6), (["massive-damage"], 40, 5)],
)
def test_massive_damage(variants, amount, hp):
    table = scene(variants=variants)
    table.play(f"gm damage brute {amount}")
    assert left(table, "brute", "hp") == hp


@pytest.mark.parametrize(
    ("amount", "answer", "after"),
    [(9, "armor-slot", (5, 2)), (9, "no", (4, 3)), (1, "armor-slot", (6, 2))],
)
def test_one_armor_slot_lowers_one_threshold(amount, answer, after):
    table = scene()
    table.play(f"gm damage mira {amount}", f"answer {answer}")
    assert (left(table, "mira", "hp", "armor"), table.question) == (after, None)


def test_armor_slots_are_the_score_with_bonuses_up_to_twelve():
    for score, slots in ((3, 5), (11, 12)):
        table = scene(
            {"armor": MAIL | {"score": score}} | passive({"to": "armor-score", "amount": 2})
        )
        assert left(table, "mira", "armor") == slots


@pytest.mark.parametrize(
    ("guards", "hurt", "hp"),
    [
        (["resist-physical"], "15 physical", 7),  # rounded up to 8
        (["resist-physical"], "14 physical", 8),
        (["resist-physical"] * 2, "15 physical", 7),
        (["resist-physical"], "14 magic", 7),
        (["resist-physical"], "14 both", 7),
        (["resist-physical", "resist-magic"], "14 both", 8),
        (["immune-magic"], "30 magic", 9),
        (["immune-magic"], "30 both", 6),
    ],
)
def test_resistance_and_immunity(guards, hurt, hp):
    table = scene(brute=passive(*({"to": each} for each in guards)))
    table.play(f"gm damage brute {hurt}")
    assert left(table, "brute", "hp") == hp


def test_a_flat_reduction_comes_after_halving():
    table = scene(brute=passive({"to": "resist-physical"}, {"to": "reduction", "amount": 3}))
    table.play("gm damage brute 20")
    assert left(table, "brute", "hp") == 8  # 10 - 3, not 17 / 2


def test_a_critical_maximises_bonus_dice_too():
    table = scene(passive({"to": "damage", "amount": "1d6"}))
    table.play("mira use sword brute", d12=[1, 1], d8=[2], d6=[1])
    assert table.rolls[-1].total == 14 + 3 + 3


@pytest.mark.parametrize(
    ("stress", "after", "badges"),
    [(4, (1, 6), set()), (3, (0, 6), {"vulnerable"}), (1, (0, 5), {"vulnerable"})],
)
def test_the_last_stress_is_vulnerable_and_any_overflow_marks_one_hit_point(stress, after, badges):
    glare = {"aim": {"at": "one"}, "steps": [{"do": "lose", "pool": "stress", "amount": 3}]}
    table = scene(brute=having(glare), pools={"stress": stress})
    table.play("mira end", "brute use trick mira", "brute end")
    assert (left(table, "mira", "stress", "hp"), table.badges("mira")) == (after, badges)
    assert "clear-vulnerable" not in [offer.id for offer in table.table.offers("mira")]
    table.play("mira use roll", d12=[1, 1])
    assert table.badges("mira") == set()


def test_a_move_that_costs_stress_needs_some_and_one_with_no_roll_keeps_the_spotlight():
    table = scene(
        having({"cost": {"stress": 1}, "steps": [{"do": "gain", "pool": "hope"}]}),
        pools={"stress": 1},
    )
    table.play("mira use trick")
    assert (table.acting, table.offer("mira", "trick").why_not) == (
        ["mira", "finn"],
        "not enough Stress left",
    )


def test_hope_just_earned_pays_for_that_rolls_feature():
    boost = {"trigger": "damaging", "cost": {"hope": 3}, "bonuses": [{"to": "damage", "amount": 9}]}
    table = scene(having(boost))
    table.play("mira use sword brute", "answer trick", d12=[9, 5], d8=[1])
    assert (table.rolls[-1].total, left(table, "mira", "hope")) == (13, 0)


def test_several_targets_share_one_roll_which_succeeds_if_it_hits_any():
    sweep = {
        "aim": {"at": "one", "count": 2},
        "steps": [{"do": "attack"}, {"do": "damage", "on": "hit"}],
    }
    for faces, hp in (([8, 5], [8, 9]), ([9, 5], [8, 8])):
        table = scene(having(sweep), {"difficulty": 14})
        table.play("gm place other 3,3", "mira use trick brute other", d12=faces, d8=[1])
        assert ([left(table, who, "hp") for who in ("brute", "other")], table.acting[0]) == (
            hp,
            "mira",
        )


def test_unarmed_and_thrown_attacks():
    table = scene({"proficiency": 2, "traits": {"finesse": 2, "strength": 1}})
    table.play("mira use unarmed brute", d12=[8, 5], d4=[3, 4])
    assert [roll.total for roll in table.rolls] == [15, 7]
    table.play("gm place brute 5,2", "mira use sword brute thrown=yes", d12=[8, 5], d8=[1, 1])
    table.play("gm place brute 6,2")
    with pytest.raises(fracas.Refused, match="out of range"):
        table.play("mira use sword brute thrown=yes")


@pytest.mark.parametrize(
    ("height", "die", "total"), [("very-close", "d10", 5), ("close", "d20", 7), ("far", "d100", 17)]
)
def test_falling(height, die, total):
    table = scene()
    table.play(f"gm use fall brute height={height}", **{die: [2]})
    assert (table.rolls[0].total, left(table, "brute", "hp")) == (total, 8 - (total >= 8))


def test_only_a_feature_strikes_a_foe_that_leaves():
    for hero, hp in (({}, 9), ({"calling": "duelist"}, 8)):
        table = scene(hero)
        table.play("mira end", "brute move 6,2", **({"d12": [5, 9], "d8": [1]} if hero else {}))
        assert (left(table, "brute", "hp"), fear(table)) == (hp, 2)
