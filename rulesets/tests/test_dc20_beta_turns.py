"""Beta 0.10: team initiative, Action Points, actions and reactions."""

import pytest
from dc20_scenes import (
    BETA,
    CHAMPION,
    OGRE,
    beta,
    caster,
    edge,
    ends,
    hp,
    left,
    refused,
)

from fracas.testing import Scene


def teams(heroes=2, foes=2, level=1, **fields):
    """Heroes roll at +3 on level 1."""
    table = Scene("dc20", profile=BETA, **fields)
    for n in range(heroes):
        table.add(f"h{n}", CHAMPION | {"level": level}, "heroes", (n, 0), pools={"grit": 0})
    for n in range(foes):
        table.add(f"m{n}", OGRE, "foes", (n, 1))
    return table


def order(table):
    return " ".join(slot.creature for slot in table.table.view().strip.groups[0].slots)


@pytest.mark.parametrize(
    ("level", "variants", "dc"),
    [
        *[(level, [], dc) for level, dc in enumerate([13, 13, 14, 14, 16, 16, 17, 17, 18, 18], 1)],
        (1, ["easy-encounter"], 11),
        (1, ["hard-encounter"], 15),
    ],
)
def test_only_heroes_roll_against_the_encounter_dc(level, variants, dc):
    table = teams(1, 3, level, variants=variants)
    table.play(d20=[5])
    assert [(r.total, r.number) for r in table.rolls] == [(5 + (level + 1) // 2 + 2, dc)]


@pytest.mark.parametrize(
    ("faces", "foes", "turns"),
    [
        ([9, 10], 2, "h1 m0 h0 m1"),
        ([9, 8], 2, "m0 h0 m1 h1"),
        ([10, 9, 9], 1, "m0 h0 h1 h2"),
        ([10, 9], 5, "h0 m0 m1 m2 h1 m3 m4"),
    ],
)
def test_heroes_start_if_half_succeed_and_the_teams_alternate(faces, foes, turns):
    table = teams(len(faces), foes)
    table.play(d20=faces)
    assert order(table) == turns


def test_slots_are_traded_in_round_one_and_then_stand():
    table = teams()
    table.play("gm add h0 bleeding", d20=[12, 11])
    refused(table, "h0 use swap-slot m0", "not a teammate")
    table.play("gm add h1 bleeding", "h0 use swap-slot h1", *ends("h1", "m0", "h0"))
    assert (order(table), hp(table, "h0"), hp(table, "h1")) == ("h1 m0 h0 m1", 11, 10)
    table.play("m1 end")
    assert table.acting == ["h1"]
    assert "swap-slot" not in [offer.id for offer in table.table.offers("h1")]


def test_a_success_gives_one_d6_and_a_natural_twenty_one_adv_in_round_one():
    table = teams()
    table.play("h0 use blade m0 d6=yes keen=yes", d20=[20, 2, 2, 3], d6=[4])
    assert (table.rolls[-1].total, table["h0"].conditions, table["h1"].conditions) == (11, (), ())
    table = teams()
    table.play(*ends("h0", "m0", "h1", "m1"), d20=[20, 2])
    assert table["h0"].conditions == ("inspired",)
    table.play("h0 end", "m0 use club h0 effect=1", "answer inspired", d20=[2, 5], d6=[5])
    assert (table.rolls[-1].total, table["h0"].conditions) == (14, ())


def test_a_natural_one_gives_the_first_attack_on_you_adv():
    table = teams()
    table.play("m0 use club h1", d20=[5, 1, 2, 3])
    assert (table.rolls[-1].natural, table["h1"].conditions) == (3, ())


def test_surprised_takes_two_ap_through_the_first_turn():
    table = beta()
    table.add("imp", OGRE, "foes", (9, 9), conditions=["surprised"])
    table.play(*ends("mira", "ogre", "finn"))
    assert (table.acting, left(table, "imp", "ap")) == (["imp"], (2,))
    table.play("imp end")
    assert (table["imp"].conditions, left(table, "imp", "ap")) == ((), (4,))


def test_reactions_come_out_of_the_next_turn_and_have_no_penalty():
    table = beta()
    table.play("mira use blade ogre", "mira end", d20=[2])
    assert left(table, "mira", "ap") == (4,)
    table.play("ogre move 5,2", "answer opportunity-attack", *ends("ogre", "finn"), d20=[8])
    assert (table.acting, left(table, "mira", "ap"), hp(table, "ogre")) == (["mira"], (3,), 28)


def test_each_ap_buys_speed_which_can_be_split():
    table = beta(ogre_at=(19, 19))
    refused(table, "mira move 8,2", "too far")
    table.play("mira move 5,2", "mira use dodge", "mira move 7,2")
    assert left(table, "mira", "ap") == (2,)
    table.play("mira move 12,2", "mira move 17,2")
    refused(table, "mira move 18,2", "no movement")


@pytest.mark.parametrize(
    ("ogre", "lines"),
    [
        ({"martial": False}, []),
        ({}, ["gm set ogre ap 0"]),
        ({}, ["gm add mira invisible"]),
        ({}, ["gm add ogre blinded"]),
        ({}, ["mira use disengage full=yes"]),
    ],
)
def test_an_opportunity_attack_needs_the_martial_path_an_ap_and_a_seen_target(ogre, lines):
    table = beta(ogre=ogre)
    table.play(*lines, "mira move 0,2")
    assert (table.question, table["mira"].at) == (None, (0, 2))


def test_a_wizard_makes_no_opportunity_attack():
    table = beta(caster())
    table.play("mira end", "ogre move 6,2")
    assert table.question is None


@pytest.mark.parametrize(
    "lines",
    [
        ["mira use draw"],
        ["mira use drop", "mira use pick-up"],
        ["mira use drop", "mira use greatmaul ogre"],
        ["mira use object"],
        ["mira use healing-potion mira"],
    ],
)
def test_handling_things_provokes(lines):
    table = beta({"weapons": ["greatsword", "greatmaul"], "items": ["healing-potion"]})
    table.play(*lines)
    assert table.question == ("ogre", ["opportunity-attack", "no"])


def test_disengage_gives_opportunity_attacks_disadv_for_one_ap():
    table = beta()
    table.play("mira use disengage")
    assert (edge(table.preview("ogre", "club", "mira")), left(table, "mira", "ap")) == (0, (3,))
    table.play("mira move 0,2", "answer opportunity-attack", d20=[19, 2])
    assert hp(table, "mira") == 11


@pytest.mark.parametrize(("full", "ap", "later"), [("no", 3, 0), ("yes", 2, -1)])
def test_dodge_covers_the_next_attack_or_for_two_ap_all_of_them(full, ap, later):
    table = beta()
    table.play(f"mira use dodge full={full}")
    assert left(table, "mira", "ap") == (ap,)
    table.play("mira end", "ogre use club mira", d20=[19, 2])
    assert (hp(table, "mira"), edge(table.preview("ogre", "grapple", "mira"))) == (11, later)
    table.play(*ends("ogre", "finn"))
    assert table["mira"].conditions == ()


def test_the_minor_action_is_free_and_does_two_things():
    door = {"doors": [{"at": [2, 2, 3, 2]}]}
    table = beta({"weapons": ["greatsword", "shortbow"]}, ogre_at=(9, 9), map=door)
    table.play("mira use draw")
    refused(table, "mira use door-1", "minor action is used up")
    table.play(*ends("mira", "ogre", "finn"), "mira use door-1", "mira use door-1")
    refused(table, "mira use door-1", "minor action is used up")
    assert (left(table, "mira", "ap"), table["mira"].held) == ((4,), ["shortbow"])


def test_help_dice_shrink_within_a_turn():
    table = beta()
    table.play(*["mira use help finn"] * 4)
    assert [e.params["sides"] for e in table.table.fight.state.effects] == [8, 6, 4, 4]
    table.play(*ends("mira", "ogre", "finn"))
    assert table["finn"].conditions == ()


def test_help_with_an_attack_names_its_target_and_needs_to_be_near():
    table = beta()
    table.add("imp", OGRE, "foes", (1, 9))
    refused(table, "mira use help finn with=imp", "more than 1 Space")
    table.play(
        "mira use help finn with=ogre", "mira use help finn with=check", *ends("mira", "ogre")
    )
    table.play("finn use blade imp", d20=[2])
    table.play("finn use shove imp", d20=[2, 20], d6=[1])
    table.play("gm place finn 3,3", "finn use blade ogre", d20=[2, 2], d8=[1])
    assert table["finn"].conditions == ()


def test_grapple_is_athletics_against_the_better_skill_and_escape_takes_an_ap():
    table = beta({"skills": {"athletics": 2}}, {"skills": {"acrobatics": 4}})
    table.play("mira use grapple ogre", "mira end", d20=[10, 10])
    assert [roll.total for roll in table.rolls] == [15, 14]
    refused(table, "ogre move 4,2", "Grappled")
    table.play("ogre use escape", d20=[12, 10])
    assert (table["ogre"].conditions, left(table, "ogre", "ap")) == ((), (3,))


@pytest.mark.parametrize(
    ("theirs", "prone", "x"),
    [(13, "no", 3), (12, "no", 4), (8, "no", 5), (12, "yes", 3), (3, "yes", 5)],
)
def test_shove_pushes_one_more_for_each_five_and_trades_one_for_prone(theirs, prone, x):
    table = beta()
    table.play(f"mira use shove ogre prone={prone}", d20=[10, theirs])
    assert (table["ogre"].at, "prone" in table["ogre"].conditions) == ((x, 2), prone == "yes")


def test_disarm_is_an_attack_check_against_the_best_of_three_skills():
    table = beta(ogre={"skills": {"trickery": 3}})
    table.play("mira use disarm ogre", d20=[10, 10])
    assert ([roll.total for roll in table.rolls], table["ogre"].held) == ([14, 13], [])
    assert edge(table.preview("mira", "blade", "ogre")) == -1


def test_a_feint_gives_the_next_attack_adv_and_a_point_of_damage():
    table = beta(ogre={"attributes": {"charisma": 1}})
    table.play("mira use feint ogre", "mira use blade ogre", d20=[10, 10, 2, 8])
    assert [roll.total for roll in table.rolls] == [12, 11, 12]
    assert (hp(table, "ogre"), table["ogre"].conditions) == (27, ())


def test_hiding_needs_to_be_unseen_and_ends_with_an_attack():
    table = beta(ogre_at=(4, 0), map={"walls": [[3, 0, 3, 4]]})
    table.play("mira use hide", "gm place mira 4,1", "mira use blade ogre", d20=[8, 2, 3])
    assert (table.rolls[-1].natural, table["mira"].conditions) == (3, ())
    refused(table, "mira use hide", "Ogre can see it")


@pytest.mark.parametrize(
    ("action", "total", "at_mira", "at_finn"), [("taunt", 11, 0, -1), ("intimidate", 13, -1, 0)]
)
def test_taunt_and_intimidate_reach_ten_spaces_and_last_a_round(action, total, at_mira, at_finn):
    table = beta(ogre_at=(13, 2))
    refused(table, f"mira use {action} ogre", "out of range")
    table.play("gm place ogre 12,2", f"mira use {action} ogre", *ends("mira", "ogre"), d20=[10, 9])
    assert [roll.total for roll in table.rolls] == [total, 10]
    assert [edge(table.preview("ogre", "club", each)) for each in ("mira", "finn")] == [
        at_mira,
        at_finn,
    ]
    table.play("finn end")
    assert table["ogre"].conditions == ()


@pytest.mark.parametrize(("natural", "stacks"), [(8, 3), (9, 2), (14, 1)])
def test_medicine_ends_a_bleeding_and_one_more_for_each_five(natural, stacks):
    table = beta()
    table.play(*["gm add mira bleeding"] * 3, "mira use medicine mira", d20=[natural])
    table.play(*ends("mira", "ogre", "finn"))
    assert hp(table, "mira") == 11 - stacks


def test_a_held_action_is_paid_for_now_and_lost_if_not_triggered():
    table = beta({"maneuvers": ["whirlwind"]}, ogre_at=(5, 2))
    table.play("mira use hold action=whirlwind")
    assert left(table, "mira", "ap", "sp") == (2, 1)
    table.play("mira end", "ogre move 3,2", "answer readied", d20=[8])
    assert (hp(table, "ogre"), left(table, "mira", "ap", "sp")) == (28, (4, 1))
    table.play(
        *ends("ogre", "finn"), "mira use hold action=whirlwind", *ends("mira", "ogre", "finn")
    )
    assert (table["mira"].conditions, left(table, "mira", "sp")) == ((), (0,))


@pytest.mark.parametrize("action", ["taunt", "intimidate"])
def test_grit_gives_adv_on_the_charisma_save_against_a_voice(action):
    table = beta(pools={"grit": 1})
    table.play("mira end", f"ogre use {action} mira", "answer grit", d20=[10, 1, 8])
    assert ([roll.total for roll in table.rolls], table["mira"].conditions) == ([10, 10], ())


def test_a_dodge_that_is_used_up_can_be_taken_again():
    table = beta()
    table.play("mira use dodge")
    refused(table, "mira use dodge", "does not stack")
    table.play("mira move 0,2", "answer opportunity-attack", "mira use dodge", d20=[2, 2])
    assert (table["mira"].conditions, left(table, "mira", "ap")) == (("dodging",), (1,))


def test_a_natural_one_for_initiative_matters_in_round_one_only():
    table = teams()
    table.play(*ends("m0", "h0", "m1", "h1"), d20=[5, 1])
    assert edge(table.preview("m0", "club", "h1")) == 0


def test_disengage_lasts_until_the_next_turn():
    table = beta()
    table.play("mira use disengage full=yes", *ends("mira", "ogre"))
    assert table["mira"].conditions == ("disengaged",)
    table.play("finn end")
    assert table["mira"].conditions == ()


def test_hiding_ends_with_a_turn_that_ends_in_sight():
    table = beta(ogre_at=(4, 0), map={"walls": [[3, 0, 3, 4]]})
    table.play("mira use hide", *ends("mira", "ogre", "finn"), d20=[8])
    assert "hidden" in table["mira"].conditions
    table.play("gm place mira 4,1", "mira end")
    assert table["mira"].conditions == ()
