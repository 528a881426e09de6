"""Elorea's Grit, Death's Door and rests."""

import pytest
from dc20_scenes import NO_GRIT, idle, scene


@pytest.mark.parametrize(
    ("answer", "faces", "hp", "grit"), [("no", [], 3, 2), ("1", [2], 5, 1), ("2", [6, 5], 10, 0)]
)
def test_each_point_of_grit_cuts_a_d6(answer, faces, hp, grit):
    table = scene()
    table.play(*idle("mira"), "brute use club mira", d20=[9], d10=[7])
    assert table.question == ("mira", ["1", "2", "no"])
    table.play(f"answer {answer}", d6=faces)
    assert (table["mira"].pools["hp"], table["mira"].pools["grit"]) == (hp, grit)


def at_deaths_door(hero=None):
    table = scene(hero, pools=NO_GRIT)
    table.play("gm damage mira 50", *idle("mira", "brute"), "finn use disengage")
    return table


def test_a_hero_fights_on_at_deaths_door_and_more_damage_does_nothing():
    table = scene()
    table.play("gm damage mira 50", "answer no", "gm damage mira 50")
    assert (table["mira"].state, table["mira"].pools["hp"], table.question) == ("up", 0, None)
    assert "deaths-door" in table.badges("mira")
    table.play("mira use sword brute", d20=[9], d8=[4])
    assert table["brute"].pools["hp"] == 26


def test_each_failed_death_save_costs_an_ap_and_the_third_kills():
    table = at_deaths_door()
    for natural, ap in [(7, 3), (8, 3), (1, 2), (20, 2)]:
        table.play("finn end", d20=[natural])
        assert (table["mira"].pools["ap"], table["mira"].pools["hp"]) == (ap, 0)
        table.play(*idle("mira", "brute"), "finn use disengage")
    table.play("finn end", d20=[7])
    assert (table["mira"].state, table.acting) == ("dead", ["brute"])


def test_running_out_of_maximum_ap_kills_too():
    table = at_deaths_door({"ap": 1})
    table.play("finn end", d20=[7])
    assert table["mira"].state == "dead"


def test_a_death_save_takes_the_better_attribute_and_help_but_not_poison():
    table = at_deaths_door({"attributes": {"might": 1, "charisma": 3}})
    table.play("gm add mira poisoned", "finn use help mira", "finn end", d20=[5], d4=[2])
    assert (table.rolls[-1].total, table.rolls[-1].result) == (10, "success")


def test_healing_clears_deaths_door_and_its_failures():
    table = at_deaths_door()
    table.play("finn end", "gm heal mira 1", *idle("mira", "brute", "finn"), d20=[2])
    assert table["mira"].pools == {"hp": 1, "ap": 4, "sp": 2, "grit": 0, "death-saves": 3}
    assert table.badges("mira") == {"bloodied"}


@pytest.mark.parametrize(
    ("rest", "variants", "pools"),
    [
        ("short-rest", [], {"hp": 0, "sp": 2, "mp": 0, "grit": 2, "death-saves": 2}),
        ("long-rest", [], {"hp": 10, "sp": 0, "mp": 4, "grit": 0, "death-saves": 3}),
        (
            "long-rest",
            ["long-rest-restores-all"],
            {"hp": 10, "sp": 2, "mp": 4, "grit": 2, "death-saves": 3},
        ),
    ],
)
def test_neither_rest_does_the_others_work_unless_the_variant_says_so(rest, variants, pools):
    spent = {"hp": 0, "sp": 0, "mp": 0, "grit": 0, "death-saves": 2}
    table = scene({"mp": 4}, pools=spent, variants=variants).table
    next(each for each in table.rules.activities if each.id == rest).run(table.fight, None)
    assert {pool: table["mira"].pools[pool] for pool in pools} == pools


def test_dazed_and_a_failed_death_save_each_take_an_ap():
    table = at_deaths_door()
    table.play("gm add mira dazed", "finn end", d20=[2])
    assert table["mira"].pools["ap"] == 2
