"""The Barbarian. Expected numbers are worked from the SRD's tables."""

import pytest
from dnd5e_heroes import (
    DUMMY,
    at_foes_turn,
    bout,
    built,
    d20s,
    edge,
    go,
    hero,
    lost,
    proves,
)
from dnd5e_martials import ALLY, hitter, strength, wounded
from dnd5e_scenes import refused


def raging(level, foe=DUMMY, *more):
    table = bout(
        hero("barbarian", level, weapons=["mace", "shortbow"], masteries=[]), foe, (3, 2), *more
    )
    go(table, "ada use rage")
    if level >= 7:
        go(table, "ada end")
    return table


@proves("Rage")
@pytest.mark.parametrize(("level", "uses", "bonus"), [(1, 2, 2), (6, 4, 2), (9, 4, 3), (17, 6, 4)])
def test_rage_adds_damage_to_strength_attacks_only(level, uses, bonus):
    table = raging(level)
    go(table, "ada use mace foe", d20=[15], d6=[1])
    assert (table["ada"].pools["rages"], lost(table)) == (uses - 1, 1 + strength(table) + bonus)
    table = raging(level)
    go(table, "ada use shortbow foe", d20=[15, 15], d6=[1])
    assert lost(table) == 1 + table["ada"].stats.modifier("dex")


@pytest.mark.parametrize(("kind", "taken"), [("slashing", 4), ("fire", 9)])
def test_rage_resists_weapons(kind, taken):
    table = raging(1, hitter(9, kind))
    go(table, "gm use save ada ability=str")
    assert d20s(table) == 2
    go(table, "ada end", "foe use sword ada", d20=[19])
    assert lost(table, "ada") == taken


@pytest.mark.parametrize(
    ("level", "line", "lasts"),
    [
        (1, "", False),
        (1, "ada use mace foe", True),
        (1, "ada use shove foe", True),
        (1, "ada use extend-rage", True),
        (15, "", True),
    ],
)
def test_rage_must_be_kept_up(level, line, lasts):
    table = raging(level)
    go(table, "ada end", "foe end", *filter(None, [line]), "ada end")
    assert ("raging" in table["ada"].conditions) == lasts


@proves("Persistent Rage")
def test_what_ends_a_rage_and_what_brings_rages_back():
    for level, condition, lasts in ((14, "stunned", 0), (15, "stunned", 1), (15, "unconscious", 0)):
        table = raging(level)
        go(table, f"gm add ada {condition}")
        assert ("raging" in table["ada"].conditions) == lasts
    table = wounded(hero("barbarian", 15), rages=1)
    table.play("answer persistent-rage")
    assert (table["ada"].pools["rages"], table["ada"].pools["persistent-rage"]) == (5, 0)
    assert "rage" not in [each.key for each in built("barbarian", armor="ring-mail").actions]


@proves("Danger Sense")
def test_danger_sense():
    table = bout(hero("barbarian", 2))
    go(table, "gm use save ada ability=dex")
    assert d20s(table) == 2
    go(table, "gm add ada incapacitated", "gm use save ada ability=dex")
    assert d20s(table) == 1


@proves("Reckless Attack")
def test_reckless_attack_cuts_both_ways_and_comes_before_the_first_attack():
    table = bout(hero("barbarian", 5))
    go(table, "ada use reckless-attack")
    assert edge(table, "ada", "greataxe", "foe") == edge(table, "foe", "sword", "ada") == 1
    go(table, "ada end", "foe end")
    assert edge(table, "foe", "sword", "ada") == 0
    go(table, "ada use greataxe foe")
    refused(table, "ada use reckless-attack", "attack roll")


@proves("Frenzy")
def test_frenzy_is_once_a_turn():
    table = raging(5)
    go(table, "ada use reckless-attack", "ada use mace foe", d20=[15, 15], d6=[1, 4, 5])
    assert lost(table) == 1 + 3 + 2 + 9
    go(table, "ada use mace foe", d20=[15, 15], d6=[1])
    assert lost(table) == 15 + 6


@proves("Primal Knowledge")
def test_primal_knowledge():
    assert len(built("barbarian", 3).skills) == len(built("barbarian", 2).skills) + 1
    table = raging(4)
    go(table, "gm use check ada of=perception", d20=[3, 10])
    assert table.rolls[-1].total == 10 + 3 + 2


@proves("Mindless Rage")
def test_mindless_rage():
    table = bout(hero("barbarian", 6))
    go(table, "gm add ada frightened", "ada use rage", "gm add ada charmed")
    assert table["ada"].conditions == ("raging",)


@proves("Instinctive Pounce")
def test_instinctive_pounce():
    table = bout(hero("barbarian", 7), at=(15, 2))
    go(table, "ada use rage")
    assert table.offer("ada", "move").cost == "20 ft"


def brutal(level, *answers, **dice):
    table = bout(
        hero("barbarian", level, weapons=["club"], masteries=[]),
        DUMMY,
        (3, 2),
        ("aid", DUMMY, (4, 3)),
    )
    table.play(
        "ada use reckless-attack",
        "ada use brutal-strike",
        "ada use club foe",
        *answers,
        d20=[15],
        d4=[1],
        **dice,
    )
    return table


@proves("Brutal Strike")
def test_brutal_strike_trades_advantage_for_damage_and_an_effect():
    table = brutal(9, d10=[7])
    assert table.question == ("ada", ["forceful-blow", "hamstring-blow", "no"])
    table.play("answer forceful-blow")
    assert (lost(table), table["foe"].at) == (1 + 4 + 7, (6, 2))
    table.play("answer follow")
    assert (table["ada"].at, table.offer("ada", "move").cost) == ((5, 2), "40 ft")
    assert edge(table, "ada", "club", "foe") == 1
    refused(table, "ada use brutal-strike", "this turn")
    table = brutal(9, "answer hamstring-blow", "ada end", d10=[7])
    assert table.offer("foe", "move").cost == "5 ft"  # the club Slows it too


def test_improved_brutal_strike():
    table = brutal(17, "answer staggering-blow", "answer sundering-blow", d10=[7, 2])
    assert lost(table) == 1 + 5 + 9
    assert table.preview("aid", "sword", "foe").summary.startswith("+10")
    assert table.preview("ada", "club", "foe").summary.startswith("+11")
    for dice in (2, 1):
        go(table, "gm use save foe ability=wis")
        assert d20s(table) == dice


def test_brutal_strike_is_kept_while_the_roll_has_disadvantage():
    table = bout(hero("barbarian", 9, weapons=["mace"]))
    lines = "ada use reckless-attack", "ada use brutal-strike", "gm add ada poisoned"
    table.play(*lines, "ada use mace foe", d20=[15], d6=[1])
    assert (lost(table), table.question) == (5, None)


@proves("Retaliation")
@pytest.mark.parametrize(("at", "asked"), [((3, 2), True), ((4, 2), False)])
def test_retaliation(at, asked):
    table = at_foes_turn(bout(hero("barbarian", 10, weapons=["mace"]), hitter(3, reach=10), at))
    table.play("foe use sword ada", d20=[19])
    assert bool(table.question) == asked
    if asked:
        table.play("answer retaliation", d20=[15], d6=[2])
        assert (lost(table), table["ada"].pools["reaction"]) == (2 + 4, 0)


@proves("Relentless Rage")
def test_relentless_rage_gets_harder():
    table = raging(11)
    con = table["ada"].stats.saves["con"]
    go(table, "gm set ada hp 1", "gm damage ada 5", d20=[10 - con])
    assert table["ada"].pools["hp"] == 22
    go(table, "gm damage ada 30", d20=[14 - con])
    assert table["ada"].state == "down"


@proves("Intimidating Presence", "Renewed Presence")
def test_intimidating_presence():
    table = bout(hero("barbarian", 14), DUMMY, (8, 2), ("far", DUMMY, (9, 2)), ALLY)
    go(table, "ada use intimidating-presence 2,2", d20=[17])  # DC 8 + 5 + 5
    assert [each for each in ("foe", "far", "aid") if table[each].conditions] == ["foe"]
    go(table, "ada use renew-presence")
    assert (table["ada"].pools["rages"], table["ada"].pools["intimidating-presence"]) == (4, 1)
    go(table, "ada end", "foe end", d20=[18])
    assert not table["foe"].conditions


@proves("Indomitable Might")
def test_indomitable_might():
    table = bout(hero("barbarian", 18))
    go(table, "gm use check ada of=str", d20=[1])
    assert table.rolls[-1].total == 20


def test_a_persistent_rage_has_no_need_of_a_bonus_action():
    table = bout(hero("barbarian", 15))
    go(table, "ada use rage", "ada end", "ada end", "foe end")
    refused(table, "ada use extend-rage", "needs keeping up")


@pytest.mark.parametrize(("ability", "harm"), [(None, 1 + 2 + 2), ("dex", 1 + 3)])
def test_a_barbarian_chooses_how_to_use_a_finesse_weapon(ability, harm):
    scores = {"abilities": {"str": 14, "dex": 14}, "increases": ["dex", "dex", "con"]}
    table = bout(hero("barbarian", weapons=[{"weapon": "rapier", "ability": ability}], **scores))
    go(table, "ada use rage", "ada use rapier foe", d20=[15], d8=[1])
    assert lost(table) == harm


def test_it_is_too_late_to_be_reckless_after_an_attack_with_a_bonus_action():
    scores = {"abilities": {"str": 14, "dex": 14, "wis": 14}}
    table = bout(hero("barbarian", 2, multiclass=[{"class": "monk", "level": 1}], **scores))
    go(table, "ada use bonus-strike foe")
    refused(table, "ada use reckless-attack", "attack roll")


@proves("Rages")
def test_heavy_armor_stops_a_rage_but_not_the_spending_of_one():
    table = bout(hero("barbarian", 14, armor="chain-mail"))
    go(table, "ada use intimidating-presence", "ada use renew-presence")
    assert (table["ada"].pools["rages"], table["ada"].pools["intimidating-presence"]) == (5 - 1, 1)
    assert "rage" not in [each.id for each in table.table.offers("ada")]


@pytest.mark.parametrize(
    ("way", "face", "harm", "held"),
    [("unarmed-strike", 15, 1 + 4, ()), ("grapple", 1, 0, ("grappled",))],
)
def test_retaliation_may_be_any_unarmed_strike(way, face, harm, held):
    table = at_foes_turn(bout(hero("barbarian", 10, weapons=["mace"]), hitter(3)))
    table.play("foe use sword ada", f"answer retaliation-{way}", d20=[19, face])
    assert (lost(table), table["foe"].conditions) == (harm, held)


def test_a_forceful_blow_may_be_followed_part_of_the_way():
    table = brutal(9, "answer forceful-blow", "answer follow-10", d10=[7])
    assert (table["ada"].at, table["foe"].at) == ((4, 2), (6, 2))
