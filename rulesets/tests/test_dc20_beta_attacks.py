"""Beta 0.10: attacks, damage and weapons."""

import pytest
from dc20_scenes import (
    BLADE,
    OGRE,
    beta,
    edge,
    ends,
    hp,
    left,
    party,
    refused,
)


@pytest.mark.parametrize(
    ("natural", "pd", "result", "damage"),
    [
        *[(7, 12, "miss", 0), (8, 12, "hit", 2), (12, 12, "hit", 2), (13, 12, "Heavy Hit", 3)],
        *[(18, 12, "Brutal Hit", 4), (19, 8, "Brutal Hit", 5), (20, 40, "Critical Hit", 4)],
        *[(20, 12, "Critical Brutal Hit", 6), (1, 1, "miss", 0)],
    ],
)
def test_damage_is_flat_with_one_more_for_each_five_over(natural, pd, result, damage):
    table = beta(ogre={"pd": pd})
    table.play("mira use blade ogre", d20=[natural])
    assert (table.rolls[0].result, hp(table, "ogre")) == (result, 30 - damage)


def test_a_natural_one_exposes_to_the_next_attack_only():
    table = beta()
    table.play("mira use blade ogre", "mira end", "ogre use club mira", d20=[1, 2, 3])
    assert (table.rolls[1].natural, table["mira"].conditions) == (3, ())
    table = beta()
    table.play("mira use blade ogre", *ends("mira", "ogre", "finn"), d20=[1])
    assert table["mira"].conditions == ()


def test_each_repeat_of_a_check_has_one_more_disadv_but_not_other_kinds_or_next_turn():
    table = beta()
    table.play(*["mira use blade ogre"] * 3, d20=[2, 9, 3, 9, 9, 4])
    assert [roll.natural for roll in table.rolls] == [2, 3, 4]
    assert edge(table.preview("mira", "shove", "ogre")) == 0
    table.play(*ends("mira", "ogre", "finn"))
    assert edge(table.preview("mira", "blade", "ogre")) == 0


def test_dual_wielding_exempts_one_attack_with_the_other_weapon():
    table = beta({"weapons": ["short-sword", "short-sword"]})
    table.play("mira use short-sword ogre", "mira use second-short-sword ogre", d20=[2, 2])
    assert edge(table.preview("mira", "second-short-sword", "ogre")) == -1


def test_adv_stacks_cancels_and_can_be_bought():
    table = beta()
    table.play("gm add ogre exposed", "gm add ogre exposed", "gm add mira hindered")
    table.play("mira use blade ogre adv=2", d20=[2, 3, 5, 4])
    assert (table.rolls[0].natural, left(table, "mira", "ap")) == (5, (1,))


@pytest.mark.parametrize(
    ("resistance", "amount", "taken"),
    [
        *[({"then": "half"}, 5, 3), ({"then": "half"}, 1, 0), ({"then": "double"}, 3, 6)],
        *[({"flat": 2, "then": "half"}, 6, 2), ({"flat": -1, "then": "double"}, 2, 6)],
        *[({"flat": 3}, 2, 0), ({"then": "immune"}, 9, 0)],
    ],
)
def test_flat_resistance_comes_before_halving_or_doubling(resistance, amount, taken):
    table = beta(ogre={"resistances": [{"damage_type": "fire", **resistance}]})
    table.play(f"gm damage ogre {amount} fire", "gm damage ogre 1 cold")
    assert hp(table, "ogre") == 29 - taken


def test_critical_bonus_damage_is_resisted_too():
    torch = BLADE | {"damage": 4, "damage_type": "fire"}
    proof = {"pd": 21, "resistances": [{"damage_type": "fire", "then": "half"}]}
    table = beta({"weapons": [torch]}, proof)
    table.play("mira use blade ogre", d20=[20])
    assert hp(table, "ogre") == 27


@pytest.mark.parametrize(
    ("natural", "pd", "kind", "damage"),
    [(8, 12, "slashing", 1), (13, 12, "slashing", 3), (20, 24, "slashing", 4), (8, 12, "fire", 2)],
)
def test_damage_reduction_halves_physical_hits_short_of_heavy_or_critical(
    natural, pd, kind, damage
):
    table = beta({"weapons": [BLADE | {"damage_type": kind}]}, {"pd": pd, "reduction": True})
    table.play("mira use blade ogre", d20=[natural])
    assert hp(table, "ogre") == 30 - damage


def test_a_point_of_grit_removes_a_point_of_a_hit_and_nothing_else():
    table = beta(pools={"grit": 3})
    table.play("gm damage mira 1", "mira end", "ogre use club mira", d20=[8])
    assert table.question == ("mira", ["1", "2", "no"])
    table.play("answer 1")
    assert left(table, "mira", "hp", "grit") == (9, 2)
    rested = [
        party(table).do(rest)[0].members[0].pools["grit"] for rest in ("short-rest", "long-rest")
    ]
    assert rested == [2, 3]


def test_a_point_of_grit_gives_adv_on_a_save():
    table = beta(pools={"grit": 1})
    table.play("mira end", "ogre use club mira effect=1", "answer grit", d20=[2, 1, 10])
    assert (table.rolls[-1].total, table["mira"].conditions) == (14, ())
    assert left(table, "mira", "grit") == (0,)


@pytest.mark.parametrize(
    ("lines", "bonus"),
    [
        (["gm place finn 4,2"], 6),
        (["gm place finn 3,3"], 4),
        (["gm place finn 5,2"], 4),
        (["gm place finn 4,2", "gm add finn prone"], 4),
        (["gm place finn 4,2", "gm add finn incapacitated"], 4),
    ],
)
def test_flanking_needs_two_able_enemies_who_are_not_adjacent(lines, bonus):
    table = beta()
    table.play(*lines, "mira use blade ogre", d20=[2])
    assert table.rolls[0].total == 2 + bonus


@pytest.mark.parametrize(("x", "net"), [(3, -1), (4, 0), (17, 0), (18, -1)])
def test_shooting_has_disadv_inside_an_enemys_reach_and_at_long_range(x, net):
    table = beta({"weapons": ["shortbow"]}, ogre_at=(x, 2))
    table.play()
    assert edge(table.preview("mira", "shortbow", "ogre")) == net


def test_cover_is_minus_two_and_full_cover_cannot_be_targeted():
    table = beta({"weapons": ["shortbow"]}, ogre_at=(6, 2), map={"walls": [[6, 0, 6, 2.5]]})
    table.play("mira use shortbow ogre", "gm place mira 5,0", "gm place ogre 6,0", d20=[2])
    assert table.rolls[0].total == 4
    refused(table, "mira use shortbow ogre", "total cover")


@pytest.mark.parametrize(
    ("weapon", "bonus", "hit", "heavy", "pd", "reach", "far"),
    [
        ("short-sword", 4, 1, 3, 13, 1, 0),
        ("longsword", 6, 1, 2, 13, 1, 0),
        ("battleaxe", 6, 1, 3, 12, 1, 0),
        ("spear", 6, 1, 2, 12, 1, 0),
        ("quarterstaff", 4, 1, 3, 13, 2, 0),
        ("greatsword", 4, 2, 4, 12, 1, 0),
        ("greatmaul", 4, 2, 4, 12, 1, 0),
        ("shortbow", 4, 1, 3, 12, 15, 45),
        ("longbow", 4, 1, 3, 12, 30, 90),
        ("light-crossbow", 4, 3, 4, 12, 15, 45),
        ("unarmed-strike", 4, 0, 1, 12, 1, 0),
    ],
)
def test_each_weapons_damage_and_properties(weapon, bonus, hit, heavy, pd, reach, far):
    for natural, damage in ((12 - bonus, hit), (17 - bonus, heavy)):
        table = beta({"weapons": [weapon]}, ogre_at=(2 + min(reach, 9), 2))
        table.play(f"mira use {weapon} ogre", d20=[natural])
        assert (table.rolls[0].total, hp(table, "ogre")) == (natural + bonus, 30 - damage)
    made = table["mira"].stats.techniques[weapon][0]
    assert (made.range, made.long_range) == (reach, far)
    assert f"against PD {pd} " in table.preview("ogre", "club", "mira").summary


def test_versatile_needs_the_other_hand_free():
    table = beta({"weapons": ["longsword"], "armor": ["buckler"]})
    table.play("mira use longsword ogre", d20=[2])
    assert table.rolls[0].total == 6


def test_a_thrown_spear_lands_by_its_target():
    table = beta({"weapons": ["spear"]}, ogre_at=(13, 2))
    refused(table, "mira use throw-spear ogre", "reaches 10")
    table.play("gm place ogre 7,2", "mira use throw-spear ogre", d20=[8])
    assert (hp(table, "ogre"), table["mira"].dropped) == (29, {"spear": (7, 2)})


@pytest.mark.parametrize(
    ("weapon", "save", "result"),
    [
        *[("battleaxe", "Physical", "bleeding"), ("spear", "Agility", "slowed")],
        *[("quarterstaff", "Physical", "prone"), ("greatmaul", "Might", "pushed")],
        *[("shortbow", "Agility", "slowed"), ("longbow", "Agility", "slowed")],
    ],
)
def test_a_styles_save_is_made_even_when_the_attack_misses(weapon, save, result):
    far = "bow" in weapon
    table = beta({"weapons": [weapon]}, ogre_at=(3 + far, 2))
    table.play(f"mira use {weapon} ogre style=1", d20=[2, 7])
    assert (table.rolls[1].purpose, table.rolls[1].total, table.rolls[1].number) == (
        f"{save} Save",
        8,
        14,
    )
    pushed = ("pushed",) * (table["ogre"].at[0] - 3 - far)
    assert (table["ogre"].conditions + pushed, left(table, "mira", "ap", "sp")) == (
        (result,),
        (3, 1),
    )


@pytest.mark.parametrize("weapon", ["short-sword", "longsword", "greatsword", "light-crossbow"])
def test_the_accurate_styles_add_a_d4(weapon):
    table = beta({"weapons": [weapon]}, {"ap": 1})
    table.play(
        "gm add ogre incapacitated", f"mira use {weapon} ogre style=1 pay=ap", d20=[2], d4=[3]
    )
    assert ([part.value for part in table.rolls[0].parts], left(table, "mira", "ap", "sp")) == (
        [2, 3],
        (2, 2),
    )


def test_enhancements_take_sp_up_to_the_limit_and_then_ap():
    table = beta(ogre_at=(4, 2))
    refused(table, "mira use blade ogre", "out of range")
    table.play("mira use blade ogre reach=1 damage=1 effect=1", d20=[8, 1])
    assert (hp(table, "ogre"), table["ogre"].conditions) == (27, ("dazed",))
    assert left(table, "mira", "ap", "sp") == (1, 1)


def test_a_ranged_weapons_reach_enhancement_is_five_spaces():
    table = beta({"weapons": ["shortbow"]})
    table.play()
    assert table.offer("mira", "shortbow").under({"reach": "1"}).aim.reach == 20


@pytest.mark.parametrize(("pay", "pools"), [("ap", (2, 2)), ("sp", (3, 1))])
def test_reloading_takes_an_ap_or_an_sp(pay, pools):
    table = beta({"weapons": ["light-crossbow"]}, ogre_at=(6, 2))
    table.play("mira use light-crossbow ogre", f"mira use reload pay={pay}", d20=[2])
    assert (left(table, "mira", "ap", "sp"), table["mira"].unloaded) == (pools, [])


@pytest.mark.parametrize(
    ("settings", "natural", "bonus"),
    [("damage=1", 8, 1), ("", 13, 1 + 1), ("", 18, 2 + 1), ("damage=1", 20, 1 + 2 + 1 + 2)],
)
def test_bonus_damage_of_every_kind_goes_to_one_target_of_the_attackers_choice(
    settings, natural, bonus
):
    table = beta({"maneuvers": ["cleave"], "weapons": ["greatsword"]})
    table.add("imp", OGRE, "foes", (3, 3))
    table.play(f"mira use cleave ogre {settings}", d20=[natural])
    assert table.question == ("mira", ["ogre", "imp"])
    table.reload()
    table.play("answer imp")
    assert (hp(table, "ogre"), hp(table, "imp")) == (28, 28 - bonus)


def test_bonus_damage_is_not_wasted_on_a_target_that_is_missed():
    table = beta({"maneuvers": ["cleave"]}, {"ad": 30})
    table.add("imp", OGRE, "foes", (3, 3))
    table.play("mira use cleave ogre damage=1", d20=[8])
    assert (table.question, hp(table, "ogre"), hp(table, "imp")) == (None, 30, 27)


def test_a_heavy_hit_bypasses_damage_reduction_even_without_the_bonus_damage():
    table = beta({"maneuvers": ["cleave"]})
    table.add("imp", OGRE | {"reduction": True}, "foes", (3, 3))
    table.play("mira use cleave ogre", "answer ogre", d20=[13])
    assert (hp(table, "ogre"), hp(table, "imp")) == (27, 28)


def test_sp_can_reload_when_no_ap_is_left():
    table = beta({"weapons": ["light-crossbow"]}, ogre_at=(6, 2))
    table.play("mira use light-crossbow ogre adv=3", "mira use reload pay=sp", d20=[2] * 4)
    assert (left(table, "mira", "ap", "sp"), table["mira"].unloaded) == ((0, 1), [])


def test_only_ap_limits_how_much_adv_is_bought():
    table = beta({"ap": 6})
    table.play("mira use blade ogre adv=5", d20=[2] * 6)
    assert left(table, "mira", "ap") == (0,)


def test_sp_return_after_combat_and_half_by_the_class_trigger_once_a_round():
    table = beta({"stamina_trigger": "hit", "sp": 4}, pools={"sp": 0})
    table.play("mira use blade ogre", "mira use blade ogre", d20=[8, 8, 8])
    assert left(table, "mira", "sp") == (2,)
    assert party(table).camp().fight().by_id["mira"].pools["sp"] == 4
    table.play(*ends("mira", "ogre", "finn"), "mira use blade ogre", d20=[8])
    assert left(table, "mira", "sp") == (4,)


@pytest.mark.parametrize(
    ("trigger", "regained"),
    [("hit", [2, 2, 2]), ("maneuver", [0, 2, 2]), ("wounded", [0, 0, 2])],
)
def test_each_class_trigger_gives_half_the_sp_rounded_up(trigger, regained):
    table = beta({"stamina_trigger": trigger, "sp": 3, "maneuvers": ["cleave"]}, pools={"sp": 0})
    found = []
    for line in ("mira use blade ogre", "mira use cleave ogre", "gm damage mira 1"):
        table.play("dice d20 always 8", line)
        found += left(table, "mira", "sp")
    assert found == regained


def test_true_damage_is_never_resisted_and_a_half_and_a_double_cancel():
    table = beta(ogre={"resistances": [{"damage_type": "fire", "then": "double"}]})
    table.play("gm add ogre petrified", "gm damage ogre 4 true", "gm damage ogre 6 fire")
    assert hp(table, "ogre") == 30 - 4 - 6


@pytest.mark.parametrize(("x", "net"), [(7, 0), (8, -1), (12, -1)])
def test_a_spear_is_thrown_five_spaces_or_ten_with_disadv(x, net):
    table = beta({"weapons": ["spear"]}, ogre_at=(x, 2))
    table.play()
    assert edge(table.preview("mira", "throw-spear", "ogre")) == net
