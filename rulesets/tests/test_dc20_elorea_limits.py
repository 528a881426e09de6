"""Elorea: the numbers left blank, and the published rules that it does without."""

import pytest
from dc20_scenes import BOW, NO_GRIT, SWORD, block, caster, edge, hp, idle, left, refused, scene


@pytest.mark.parametrize(
    ("level", "numbers"),
    [
        (2, (13, 11, 17, 4, "1d10")),
        (4, (14, 12, 33, 6, "1d10+3")),
        (5, (15, 13, 41, 7, "1d10+4")),
        (7, (16, 14, 57, 9, "1d10+6")),
    ],
)
def test_an_npc_of_another_level(level, numbers):
    npc = block(base={"kind": "npc"}, level=level)
    n, bonus, damage = npc.numbers, npc.to_hit("might")[0].value, str(npc.strikes[0].damage)
    assert (n.pd, n.second, n.hp, bonus, damage) == numbers


@pytest.mark.parametrize("name", ["minion", "soldier", "champion"])
def test_a_quick_npc_has_only_might(name):
    table = scene()
    table.add("npc", name, "foes", (9, 9), initiative=1)
    table.play()
    scores = table["npc"].stats.attributes
    assert (scores.agility, scores.charisma, scores.intelligence) == (0, 0, 0)


def test_attributes_and_skills_left_blank_are_zero():
    made = block(base={"kind": "hero"})
    assert {score for _, score in (*made.attributes, *made.skills)} == {0}
    assert made.numbers[:4] == (8, 9, 9, 11)


@pytest.mark.parametrize(("points", "badges"), [(15, set()), (14, {"bloodied"})])
def test_exactly_half_is_not_bloodied(points, badges):
    table = scene()
    table.play(f"gm set brute hp {points}")
    assert table.badges("brute") == badges


@pytest.mark.parametrize(("speed", "free"), [(1, 1), (4, 2), (6, 3), (7, 4)])
def test_the_free_move_is_half_speed_rounded_up(speed, free):
    table = scene({"speed": speed}, brute_at=(19, 19))
    refused(table, f"mira move {3 + free},2", "too far")
    table.play(f"mira move {2 + free},2")


def test_standing_up_needs_both_spaces():
    table = scene(brute_at=(9, 9))
    table.play("mira move 3,2", "gm add mira prone", "mira use stand", "gm add mira prone")
    refused(table, "mira use stand", "2 Spaces of movement, with 0 left")
    table = scene(brute_at=(9, 9))
    table.play("mira move 4,2", "gm add mira prone")
    refused(table, "mira use stand", "2 Spaces of movement, with 1 left")


def test_a_turn_with_no_ap_can_end():
    table = scene()
    table.play("gm set mira ap 1")
    refused(table, "mira end", "at least 1 AP")
    table.play("gm set mira ap 0", "mira end")
    assert table.acting == ["brute"]


def test_a_natural_one_exposes_nobody():
    table = scene()
    table.play("mira use sword brute", d20=[1])
    assert table["mira"].conditions == ()


def test_drawing_and_drinking_provoke_nothing():
    table = scene({"weapons": ["greatsword", "shortbow"], "items": ["healing-potion"]})
    table.play("mira use draw", "mira use healing-potion mira", "mira use interact")
    assert (table.question, left(table, "mira", "ap")) == (None, (1,))


@pytest.mark.parametrize(
    "hero",
    [
        {"weapons": [SWORD]},
        {"weapons": [SWORD, "greatsword"]},
        {"weapons": [SWORD, "short-sword"], "armor": ["buckler"]},
    ],
)
def test_an_off_hand_attack_needs_a_one_handed_weapon_in_each_hand(hero):
    assert not [key for key in block(**hero).techniques if key.startswith("off-hand")]


@pytest.mark.parametrize(("natural", "healed"), [(12, 2), (13, 3), (17, 3), (18, 4), (20, 6)])
def test_healing_stays_flat(natural, healed):
    table = scene(caster("heal"), pools={"hp": 1})
    table.play("mira use heal mira", d20=[natural])
    assert hp(table, "mira") == 1 + healed


@pytest.mark.parametrize(("natural", "total"), [(14, 5 + 2 + 4), (13, 5 + 2)])
def test_a_heavy_hits_d6_can_be_what_kills(natural, total):
    table = scene({"weapons": [SWORD | {"damage": "d8+2"}]}, {"hp": 8})
    table.play("mira use sword brute", d20=[natural], d8=[5])
    if natural == 14:
        table.play("answer damage", d6=[4])
    assert hp(table, "brute") == max(0, 8 - total)


def test_a_save_is_attribute_and_combat_mastery_and_grit_does_not_help():
    bash = {"maneuvers": ["heroic-bash"], "sp": 1, "attributes": {"might": 3}}
    table = scene({"level": 3, "attributes": {"might": 1, "agility": 2}}, bash)
    table.play(*idle("mira"), "brute use heroic-bash mira", "answer no", d20=[9, 10], d10=[1])
    save = table.rolls[-1]
    assert (save.total, save.number, table["mira"].at) == (10 + 1 + 2, 10 + 3 + 1, (1, 2))


def test_bleeding_deals_a_d6_as_the_round_ends_and_does_not_stack():
    table = scene(pools=NO_GRIT)
    table.play(*["gm add mira bleeding"] * 2, *idle("mira", "brute", "finn"), d6=[4])
    assert hp(table, "mira") == 6


def test_a_hero_at_one_hp_makes_no_death_save():
    table = scene(pools={"hp": 1})
    table.play(*idle("mira", "brute", "finn"))
    assert (table.rolls, table.badges("mira")) == ([], {"bloodied"})


def test_a_reaction_spell_that_lists_mp_costs_just_that():
    ward = {"name": "Ward", "does": "guard", "amount": 5, "mp": 2}
    assert str(block(spells=[ward]).techniques["ward"][0].price) == "2 MP"


@pytest.mark.parametrize(
    ("kind", "attack", "struck", "shot", "check"),
    [
        ("blinded", -1, 1, 1, 0),
        ("exposed", 0, 1, 1, 0),
        ("impaired", -1, 0, 0, 0),
        ("invisible", 1, -1, -1, 0),
        ("poisoned", -1, 0, 0, -1),
        ("prone", 0, 1, -1, 0),
        *[(kind, 0, 0, 0, 0) for kind in ("dazed", "frightened", "grappled", "slowed", "stunned")],
    ],
)
def test_a_condition_counts_once_when_adv_is_netted(kind, attack, struck, shot, check):
    table = scene(brute={"weapons": [SWORD, BOW]})
    table.play(*[f"gm add mira {kind}"] * 2)
    rolls = [("mira", "sword", "brute"), ("brute", "sword", "mira"), ("brute", "bow", "mira")]
    found = [edge(table.preview(*each)) for each in (*rolls, ("mira", "grapple", "brute"))]
    assert found == [attack, struck, shot, check]


@pytest.mark.parametrize(("speed", "why_not"), [(1, "it adds nothing at Speed 1"), (2, "")])
def test_sprint_is_refused_only_when_it_adds_nothing(speed, why_not):
    table = scene({"speed": speed})
    table.play()
    assert table.offer("mira", "sprint").why_not == why_not
