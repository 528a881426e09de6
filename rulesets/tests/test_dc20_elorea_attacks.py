"""Elorea's attacks, Dodge and opportunity attacks."""

import pytest
from dc20_scenes import BRUTE, NO_GRIT, SWORD, idle, refused, scene


@pytest.mark.parametrize(
    ("natural", "result", "damage"),
    [(3, "miss", 0), (4, "Partial Hit", 3), (8, "Partial Hit", 3), (9, "hit", 5), (13, "hit", 5)],
)
def test_a_miss_by_five_or_less_deals_half_rounded_up(natural, result, damage):
    table = scene()
    table.play("mira use sword brute", d20=[natural], d8=[5] * bool(damage))
    assert (table.rolls[0].result, table["brute"].pools["hp"]) == (result, 30 - damage)


@pytest.mark.parametrize("natural", [14, 18])
def test_a_heavy_hit_adds_a_d6_or_an_effect(natural):
    table = scene()
    table.play("mira use sword brute", d20=[natural], d8=[5])
    table.reload()
    table.play("answer damage", d6=[4])
    assert (table["brute"].pools["hp"], table["brute"].conditions) == (21, ())
    table.play("mira use sword brute", "answer prone", d20=[natural], d8=[5])
    assert (table["brute"].pools["hp"], table["brute"].conditions) == (16, ("prone",))


@pytest.mark.parametrize(("natural", "pd"), [(19, 12), (20, 40)])
def test_a_critical_deals_the_maximum_and_an_effect_but_no_d6(natural, pd):
    table = scene(brute={"pd": pd})
    table.play("mira use sword brute", d20=[natural])
    effects = ["dazed", "impaired", "exposed", "prone", "slowed", "push", "disarm"]
    assert table.question == ("mira", effects)
    table.play("answer push")
    assert (table["brute"].pools["hp"], table["brute"].at) == (22, (4, 2))


def test_a_natural_one_misses_outright():
    table = scene(brute={"pd": 1})
    table.play("mira use sword brute", d20=[1])
    assert table["brute"].pools["hp"] == 30


def test_an_npc_dies_at_zero_with_no_effect_to_choose():
    table = scene(brute={"hp": 5})
    table.play("mira use sword brute", d20=[14], d8=[5])
    assert (table["brute"].state, table.table.outcome) == ("dead", "heroes")


@pytest.mark.parametrize(("natural", "conditions"), [(8, ()), (9, ("poisoned",))])
def test_a_partial_hit_inflicts_nothing(natural, conditions):
    table = scene({"weapons": [SWORD | {"effect": {"inflicts": ["poisoned"]}}]})
    table.play("mira use sword brute", d20=[natural], d8=[2])
    assert table["brute"].conditions == conditions


@pytest.mark.parametrize(
    ("mine", "theirs", "weapon", "kept"),
    [
        ([], ["exposed"], "sword", 3),
        ([], ["blinded"], "sword", 3),
        ([], ["invisible"], "sword", 2),
        ([], ["prone"], "sword", 3),
        ([], ["prone"], "bow", 2),
        (["invisible"], [], "sword", 3),
        (["blinded"], [], "sword", 2),
        (["impaired"], [], "sword", 2),
        (["poisoned"], [], "sword", 2),
        (["prone"], [], "sword", None),
        (["impaired"], ["exposed"], "sword", None),
        (["impaired"], ["exposed", "prone"], "sword", 3),
        (["impaired", "poisoned"], ["exposed"], "sword", 2),
        (["invisible"], ["exposed", "prone"], "sword", 3),
    ],
)
def test_adv_and_disadv_net_out_to_at_most_two_dice(mine, theirs, weapon, kept):
    table, faces = scene(), [2, 3] if kept else [2]
    table.play(*(f"gm add mira {c}" for c in mine), *(f"gm add brute {c}" for c in theirs))
    table.play(f"mira use {weapon} brute", d20=faces)
    assert (table.rolls[0].parts[0].faces, table.rolls[0].natural) == (faces, kept or 2)


def test_long_range_has_disadv_and_a_limit():
    table = scene(brute_at=(7, 2))
    table.play()
    assert table.preview("mira", "bow", "brute").chance == pytest.approx(0.6)
    table.play("gm place brute 8,2")
    assert table.preview("mira", "bow", "brute").chance == pytest.approx(0.36)
    table.play("gm place brute 13,2")
    refused(table, "mira use bow brute", "out of range")


@pytest.mark.parametrize(
    ("walls", "total"),
    [
        ([[6, 0, 6, 2.5]], 2 + 3 - 2),
        ([[6, 0, 6, 2.9], [6.5, 3, 6.5, 2.95], [6.5, 2.95, 6.5, 9]], 0),
    ],
)
def test_cover_takes_two_or_five_off_the_roll(walls, total):
    table = scene(brute_at=(6, 2), map={"walls": walls})
    table.play("mira use bow brute", d20=[2])
    assert table.rolls[0].total == total


def test_dodge_adds_agility_to_pd_only_until_the_next_turn():
    horn = {"name": "Horn", "damage": "d4", "against": "MD"}
    table = scene(brute={"weapons": [*BRUTE["weapons"], horn]})
    table.play("mira use dodge", "mira end")
    table.play("brute use club mira", "brute use horn mira", d20=[1, 1])
    table.play("brute end", *idle("finn", "mira"), "brute use club mira", d20=[1])
    assert [(r.against, r.number) for r in table.rolls] == [("PD", 14), ("MD", 10), ("PD", 12)]


@pytest.mark.parametrize(("agility", "pd"), [(-2, 7), (0, 9)])
def test_dodge_never_lowers_pd(agility, pd):
    table = scene({"attributes": {"agility": agility}})
    table.play("mira use dodge", "mira end", "brute use club mira", d20=[1])
    assert table.rolls[0].number == pd


def test_leaving_melee_range_offers_a_free_attack_before_the_step():
    table = scene(pools=NO_GRIT)
    table.play("mira move 2,3")
    assert table.question is None
    table.play("mira move 0,3")
    assert (table.question, table["mira"].at) == (("brute", ["opportunity-attack", "no"]), (2, 3))
    table.play("answer opportunity-attack", d20=[9], d10=[6])
    assert table.badges("mira") == {"bloodied"}
    assert (table.question, table["mira"].at, table["brute"].pools["ap"]) == (None, (0, 3), 4)


@pytest.mark.parametrize("line", ["mira use disengage", "gm add brute stunned"])
def test_no_opportunity_attack_after_disengage_or_while_stunned(line):
    table = scene()
    table.play(line, "mira move 0,2")
    assert (table.question, table["mira"].at) == (None, (0, 2))


def test_a_walker_knocked_prone_stops_and_is_not_struck_twice():
    table = scene(pools=NO_GRIT)
    table.play("mira move 0,2", "answer opportunity-attack", "answer prone", d20=[14], d10=[1])
    assert table["mira"].at == (2, 2)
    table.play("mira use stand", "mira move 1,2")
    assert (table.question, table["mira"].at) == (None, (1, 2))


def test_coming_back_and_leaving_again_provokes_again():
    table = scene()
    table.play("mira move 1,2", "answer no", "mira move 2,2", "mira move 1,2")
    assert table.question == ("brute", ["opportunity-attack", "no"])
