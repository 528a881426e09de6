"""Each affliction, and obscurement."""

import pytest
from demonlord_scenes import (
    ALL_WAIT,
    TO_THE_GM,
    core,
    damage,
    edge,
    finish_round,
    offered,
    refused,
    rolled_edge,
)


def afflicted(who, *kinds, **fields):
    table = core(**fields)
    table.play(*(f"gm add {who} {kind}" for kind in kinds))
    return table


@pytest.mark.parametrize(
    ("kind", "attacking", "attacked", "speed", "acts", "fast"),
    [
        *(
            (kind, -1, 0, 10, True, True)
            for kind in ("diseased", "fatigued", "impaired", "poisoned")
        ),
        ("frightened", -1, 0, 10, True, False),
        ("slowed", 0, 0, 5, True, False),
        ("immobilized", 0, 1, 0, True, True),
        ("prone", -1, 1, 10, True, True),
        ("blinded", -3, 1, 2, True, True),
        ("dazed", 0, 0, 10, False, True),
        ("surprised", 0, 0, 0, False, False),
        ("stunned", 0, 1, 0, False, False),
        ("defenseless", 0, 0, 10, False, True),
        ("unconscious", 0, 0, 0, False, False),
        ("asleep", -1, 1, 0, False, False),
        ("deafened", 0, 0, 10, True, True),
        ("partly-obscured", 0, -1, 10, True, True),
        ("heavily-obscured", 0, -2, 10, True, True),
        ("totally-obscured", 0, -3, 10, True, True),
    ],
)
def test_what_each_does(kind, attacking, attacked, speed, acts, fast):
    table = afflicted("ada", kind)
    assert (edge(table, "ada", "sword", "brute"), edge(table, "brute", "sword", "ada")) == (
        attacking,
        attacked,
    )
    assert (table.offer("ada", "move").aim.budget, "ada" in table.acting) == (speed, fast)
    table.play(*ALL_WAIT[not fast :])
    assert ("sword" in offered(table, "ada")) == acts


@pytest.mark.parametrize(
    ("kind", "defense", "rolls"),
    [
        ("surprised", 12, 0),
        ("stunned", 12, 0),
        ("dazed", 12, 1),
        *((k, 5, 0) for k in ("defenseless", "unconscious", "asleep")),
    ],
)
def test_some_set_defense_to_five_or_fail_challenges_unrolled(kind, defense, rolls):
    table = afflicted("brute", kind, hero={"spells": ["fire-blast"]})
    assert f"Defense {defense} " in table.preview("ada", "sword", "brute").summary
    table.play("ada use fire-blast brute", d6=[2, 2, 2], d20=[10] * rolls)
    assert damage(table, "brute") == (3 if rolls else 6)


def test_challenge_rolls_take_the_banes_too_but_prone_spares_intellect():
    table = afflicted("ada", "poisoned", "prone")
    table.play("gm place bo 2,3", "ada use help bo", d20=[10], d6=[1])
    assert rolled_edge(table.rolls[0]) == -1


def test_prone_and_blinded_bear_only_on_some_target_numbers():
    spells = {"spells": ["flame-missile", "rime-needle"]}
    assert edge(afflicted("other", "prone", hero=spells), "ada", "flame-missile", "other") == 0
    table = afflicted("other", "blinded", hero=spells)
    assert [edge(table, "ada", key, "other") for key in spells["spells"]] == [1, 0]


def test_only_the_worst_obscurement_counts():
    table = afflicted("brute", "partly-obscured", "heavily-obscured")
    assert edge(table, "ada", "sword", "brute") == -2


def test_each_repeat_must_be_removed():
    table = afflicted("ada", "poisoned", "poisoned", hero={"power": 2, "spells": ["close-wounds"]})
    for still in (True, False):
        table.play("ada use close-wounds ada")
        assert ("poisoned" in table["ada"].conditions) == still
        finish_round(table)


@pytest.mark.parametrize("line", ["gm damage bo 1", "ada use wake bo"])
def test_damage_or_a_neighbour_wakes_a_sleeper(line):
    table = afflicted("bo", "asleep")
    refused(table, "ada use wake bo", "out of range")
    table.play("gm place bo 2,3", line)
    assert table["bo"].conditions == ("prone",)


def test_the_charmed_cannot_attack_the_charmer_even_for_free():
    table = afflicted("ada", "charmed")
    for action in ("sword", "charge", "maneuver"):
        refused(table, f"ada use {action} brute", "charmed Ada")
    table.play("ada use bow other", "bo end", d20=[1])
    table = afflicted("ada", "charmed")
    table.play(*TO_THE_GM, "brute move 9,2")
    assert table.question is None


@pytest.mark.parametrize("spell", ["fire-blast", "grave-roots", "storm-lance"])
def test_the_charmed_cannot_catch_the_charmer_in_an_area(spell):
    table = afflicted("ada", "charmed", hero={"power": 2, "spells": [spell]})
    table.play("gm place other 5,2")
    refused(table, f"ada use {spell} other", "Brute is the one who charmed Ada")
    table.play("gm place other 2,5", "dice d6 always 1", f"ada use {spell} other", d20=[1])
    assert (damage(table, "brute"), damage(table, "other") > 0) == (0, True)


@pytest.mark.parametrize(("lines", "castings"), [((), 0), (("gm add ada charmed",), 1)])
def test_the_app_holds_back_an_area_that_would_catch_its_charmer(lines, castings):
    table = core({"spells": ["fire-blast"]})
    table.play("gm place other 4,2", *lines, "auto")
    assert table["ada"].pools["fire-blast"] == castings


def test_a_prepared_area_is_not_sprung_on_the_charmer():
    table = afflicted("ada", "charmed", hero={"spells": ["fire-blast"]})
    table.play("ada use prepare what=fire-blast trigger=moves", "bo end", "gm place other 9,2")
    table.play("other move 4,2")
    assert (table.question, table["ada"].pools["fire-blast"]) == (None, 1)


def test_whoever_compels_a_creature_picks_its_fast_turn():
    table = core(brute={"power": 2, "spells": ["puppet-strings"]})
    table.play("gm place bo 2,3", *TO_THE_GM, "brute use puppet-strings ada", d20=[10])
    finish_round(table)
    assert table.question == ("brute", ["attack-1", "away", "nothing"])
    table.play("answer attack-1", d20=[16], d6=[1])
    assert (damage(table, "bo"), table.acting) == (3, ["bo"])
    finish_round(table)
    assert table.acting == ["ada", "bo"]


def test_the_deafened_hear_neither_help_nor_a_lullaby():
    table = afflicted("bo", "deafened", hero={"spells": ["leaden-lullaby"]})
    refused(table, "ada use help bo", "deafened")
    refused(table, "ada use leaden-lullaby bo", "deafened")


def test_the_immune_shrug_it_off():
    assert afflicted("brute", "poisoned", brute={"immune": ["poisoned"]})["brute"].conditions == ()


def test_the_game_master_too_removes_one_repeat_at_a_time():
    table = afflicted("ada", "poisoned", "poisoned")
    for left in (("poisoned",), ()):
        table.play("gm remove ada poisoned")
        assert table["ada"].conditions == left


def test_taking_away_concentration_ends_the_spell():
    table = core({"spells": ["soot-shroud"]})
    table.play("ada use soot-shroud ada", "gm remove ada concentrating")
    assert table["ada"].conditions == ()


def test_compelled_movement_is_unwilling_and_provokes_nothing():
    table = afflicted("ada", "compelled")
    finish_round(table)
    table.play("answer away")
    assert (table.question, table.rolls) == (None, [])
    assert table["ada"].at != (2, 2)
