"""Damage, fate, Fortune, fear and rest."""

import pytest
from demonlord_scenes import (
    BRUTE,
    CASTER,
    HERO,
    core,
    damage,
    edge,
    finish_round,
    refused,
    rounds_with,
    scene,
)

import fracas
from fracas.events import Acted
from fracas.testing import Scene


def test_injured_then_incapacitated_then_dead():
    table = scene()
    table.play("gm damage ada 5")
    assert table["ada"].conditions == ()
    table.play("gm damage ada 1")
    assert table.badges("ada") == {"injured"}
    table.play("gm damage ada 6")
    assert table["ada"].state == "down"
    assert {"prone", "disabled", "defenseless"} <= set(table["ada"].conditions)
    table.play("gm damage ada 1")
    assert table["ada"].state == "dead"


def test_one_blow_of_full_health_kills_outright():
    table = scene()
    table.play("gm damage ada 12")
    assert table["ada"].state == "dead"


@pytest.mark.parametrize(
    ("fates", "state", "conditions"),
    [
        ([6], "up", {"impaired"}),
        ([1], "down", {"dying", "unconscious"}),
        ([1, 3, 1], "dead", set()),
        ([2, 5], "down", {"disabled", "defenseless"}),
        ([2, 5, 3], "down", {"unconscious"}),
        ([2, 2, 1, 6, 2, 2], "down", {"disabled", "defenseless"}),
    ],
)
def test_fate_rolls(fates, state, conditions):
    table = scene()
    table.play("gm damage ada 6", "gm damage ada 6")
    for fate in fates:
        finish_round(table, d6=[fate])
    assert (table["ada"].state, table["ada"].pools["hp"]) == (state, int(state == "up"))
    assert set(table["ada"].conditions) - {"injured", "prone"} == conditions


def test_recovering_leaves_a_hero_impaired_for_six_rounds():
    table = scene()
    table.play("gm set ada hp 0")
    finish_round(table, d6=[6])
    for _ in range(6):
        assert "impaired" in table["ada"].conditions
        finish_round(table)
    assert "impaired" not in table["ada"].conditions


def test_healing_brings_the_dying_back_still_prone():
    table = scene()
    table.play("gm set ada hp 0")
    finish_round(table, d6=[1])
    table.play("gm heal ada 7")
    assert (table["ada"].state, table["ada"].conditions) == ("up", ("prone",))


@pytest.mark.parametrize(("full_day", "hp"), [(False, 4), (True, 7)])
def test_a_rest_heals_the_healing_rate_and_restores_castings(full_day, hp):
    table = scene(CASTER)
    table.play("gm set ada hp 1", "ada use prayer bo")
    party = fracas.Party.of(table.table.fight, table.table.arena.encounter, "heroes", "Ours")
    pools = party.do("rest", {"full_day": full_day})[0].members[0].pools
    assert (pools["hp"], pools["prayer"]) == (hp, 1)


def test_the_game_masters_creatures_die_when_incapacitated():
    table = scene()
    table.play("gm damage brute 29", "gm damage brute 1")
    assert table["brute"].state == "dead"


def test_damage_stops_at_health_and_the_unconscious_come_round_with_one_healed():
    table = scene()
    table.play("gm damage ada 6", "gm damage ada 11")
    party = fracas.Party.of(table.table.fight, table.table.arena.encounter, "heroes", "Ours")
    assert [each.pools["hp"] for each in party.do("come-round")[0].members] == [1, 12]


def test_fate_is_rolled_before_a_potion_takes_effect():
    table = core({"potions": 1})
    table.play("gm set bo hp 0", "gm place bo 2,3", "ada use potion bo")
    finish_round(table, d6=[1])
    assert (table.rolls[0].result, table["bo"].state, table["bo"].pools["hp"]) == ("dying", "up", 3)


def test_fortune_turns_a_failure_into_a_success():
    table = core({"fortune": 1})
    table.play("ada use sword brute", d20=[2])
    assert table.question == ("ada", ["fortune-success", "no"])
    table.play("answer yes", d6=[3])
    assert (damage(table, "brute"), table["ada"].pools["fortune"]) == (5, 0)


def test_fortune_gives_another_player_two_boons_at_any_time():
    table = core(bo={"fortune": 1})
    refused(table, "bo use fortune bo", "not another player")
    table.play("bo end", "bo use fortune ada")
    assert (edge(table, "ada", "sword", "brute"), table["bo"].pools["fortune"]) == (2, 0)


def test_fortune_sets_a_die_of_damage_or_of_fate_to_six():
    table = core({"fortune": 2})
    table.play("ada use sword brute", "answer yes", "gm set bo hp 0", d20=[12], d6=[2])
    finish_round(table, d6=[1])
    table.play("answer yes")
    assert (damage(table, "brute"), table["bo"].state) == (8, "up")


def facing(trait, insanity=0, conditions=(), **dice):
    table = Scene("demonlord", profile="core")
    pools = {"insanity": insanity}
    table.add("ada", HERO | {"will": 11}, "heroes", (0, 0), pools=pools, conditions=conditions)
    table.add("horror", BRUTE | {"traits": [trait]}, "foes", (5, 5))
    table.play(**dice)
    return table


@pytest.mark.parametrize("trait", ["frightening", "horrifying"])
def test_a_successful_will_roll_is_made_once(trait):
    table = facing(trait, d20=[9])
    finish_round(table)
    assert (table["ada"].conditions, len(table.rolls)) == ((), 1)


def test_a_frightening_creature_frightens_for_a_d3_and_insanity_rounds():
    table = facing("frightening", 2, d20=[8], d3=[1])
    assert (table["ada"].pools["insanity"], rounds_with(table, "ada", "frightened")) == (2, 1 + 3)
    assert edge(table, "ada", "sword", "horror") == 0


def test_a_horrifying_creature_adds_insanity_and_is_attacked_with_a_bane():
    table = facing("horrifying", 1, d20=[8])
    assert (table["ada"].pools["insanity"], rounds_with(table, "ada", "frightened")) == (2, 1 + 2)
    assert edge(table, "ada", "sword", "horror") == -1


def test_insanity_stuns_those_already_frightened():
    table = facing("horrifying", 0, ["frightened"], d20=[8], d6=[1])
    assert rounds_with(table, "ada", "stunned") == 1 + 1


def test_madness_comes_when_insanity_reaches_will():
    assert "mad" not in facing("horrifying", 9, d20=[1])["ada"].conditions
    table = facing("horrifying", 10, d20=[1])
    finish_round(table, d6=[4])
    assert table["ada"].conditions == ("mad", "dazed")
    finish_round(table, d6=[5, 3])
    assert (table["ada"].conditions, table["ada"].pools["insanity"]) == ((), 11 - 4)


def test_a_horror_is_rolled_against_only_once_it_is_seen():
    table = core(
        brute={"traits": ["frightening"]}, at=(9, 2), map={"walls": [[4, 0, 4, 6], [0, 9, 20, 9]]}
    )
    table.play()
    assert not table.rolls
    table.play("ada move 5,7", d20=[1], d3=[1])
    assert table["ada"].conditions == ("frightened",)


def test_the_players_effects_come_before_the_gms_as_the_round_ends():
    table = core(brute={"traits": ["regenerating"]})
    table.play("gm damage brute 5", "gm set bo hp 0")
    finish_round(table, d6=[3])
    deeds = [event.action for event in table.table.log if isinstance(event, Acted)]
    assert deeds == ["Fate", "Regenerates"]


def test_the_game_master_moves_a_hero_along_the_fate_track():
    table = core()
    table.play("gm add ada disabled", "gm add ada dying")
    assert (table["ada"].state, table["ada"].pools["hp"]) == ("down", 0)
    assert set(table["ada"].conditions) == {"prone", "dying", "unconscious"}
    table.play("gm remove ada dying")
    assert set(table["ada"].conditions) == {"prone", "disabled", "defenseless"}
    table.play("gm remove ada disabled")
    assert (table["ada"].state, table["ada"].pools["hp"]) == ("up", 1)


def test_waking_from_three_fate_rolls_heals_one_and_impairs_for_a_minute():
    table = core()
    table.play("gm set ada hp 0")
    for _ in range(3):
        finish_round(table, d6=[2])
    table.play("gm remove ada unconscious")
    assert (table["ada"].pools["hp"], rounds_with(table, "ada", "impaired")) == (1, 6)


@pytest.mark.parametrize(("face", "asked"), [(13, False), (14, True), (18, True), (19, False)])
def test_fortune_sets_a_boon_to_six_where_that_reaches_twenty_plus(face, asked):
    table = core({"path": "warrior", "level": 2, "fortune": 1})
    table.play("dice d6 always 1", "ada use sword brute", d20=[face])
    assert (table.question == ("ada", ["fortune-boon", "no"])) == asked
    if asked:
        table.play("answer yes")
        assert (table.rolls[0].total, damage(table, "brute")) == (face + 6, 3 + 2)


def test_fortune_sets_the_die_of_madness_to_six():
    table = core({"fortune": 1})
    table.play("gm add ada mad")
    finish_round(table, d6=[4, 1])
    table.play("answer yes")
    assert table["ada"].conditions == ()


def test_fortune_is_not_wasted_on_one_who_already_has_its_boons():
    table = core(bo={"fortune": 2})
    table.play("bo use fortune ada")
    refused(table, "bo use fortune ada", "already fortunate")
