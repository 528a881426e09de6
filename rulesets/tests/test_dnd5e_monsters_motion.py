"""Monsters that move, and move others, in their own ways."""

import pytest
from dnd5e_lab import DUMMY, STOUT, Lab


def test_a_centaur_tramples_the_small_and_must_go_round_the_large():
    alley = {"width": 30, "height": 20, "walls": [[0, 8, 30, 8], [0, 10, 30, 10]]}
    lab = Lab("centaur-trooper", DUMMY | {"size": "large"}, map=alley)
    lab.play("it use trampling-charge")
    lab.refuses("it move 13,8", "no way")
    lab = Lab("centaur-trooper", map=alley)
    lab.play("it use trampling-charge", "it move 13,8")
    assert (lab.lost("foe"), lab.badges("foe"), lab.save.number) == (6, {"prone"}, 14)


def test_a_move_that_has_a_price_needs_it():
    Lab("sahuagin-warrior", gap=5).refuses("it use aquatic-charge foe", "water")
    lab = Lab("bulette", gap=8)
    lab.play("it move 14,8")
    assert not lab.offer("it", "deadly-leap").why_not
    lab.play("it move 12,8")
    lab.refuses("it use deadly-leap foe", "movement")
    lab.refuses("it use leap", "movement")


def test_a_bulette_lands_on_all_under_it():
    lab = Lab("bulette", gap=3, others={"ada": (STOUT, (13, 9))})
    lab.play("it use deadly-leap foe")
    assert (lab.lost("foe"), lab.lost("ada"), lab["ada"].at[0]) == (6, 3, 14)
    assert lab["it"].at != (7, 8)


def test_a_djinnis_whirlwind_catches_and_carries():
    lab = Lab("djinni", gap=8)
    lab.play("it use create-whirlwind 17,8", "it end")
    assert (lab.save.number, lab.lost("foe"), lab.badges("foe")) == (17, 12, {"restrained"})
    for x in (21, 25):
        lab.until("it")
        lab.play(f"it use move-create-whirlwind {x},8")
    lab.play("it end")
    assert lab["foe"].at[0] >= 21


WALL = {"width": 30, "height": 20, "blocked": [[10, y] for y in range(20)]}


@pytest.mark.parametrize(("monster", "x"), [("ghost", 11), ("gray-ooze", 9)])
def test_only_the_incorporeal_pass_through_walls(monster, x):
    lab = Lab(monster, gap=9, map=WALL)
    lab.play("it use pass-through option=east")
    assert (lab["it"].at[0], lab["it"].moved) == (x, 15 * (x > 9))


def test_a_large_ooze_pours_through_a_narrow_gap():
    lab = Lab(
        "black-pudding", gap=9, map=WALL | {"blocked": [[10, y] for y in range(20) if y != 8]}
    )
    lab.refuses("it move 11,8")
    lab.play("it use pass-through option=east")
    assert lab["it"].at == (11, 8)


def test_a_fire_elemental_burns_those_it_passes_and_those_near_it():
    lab = Lab("fire-elemental", DUMMY | {"actions": []})
    lab.play("it move 9,8", "it move 10,8", "it move 8,8")
    assert lab.lost("foe") == 2
    lab.play("it end")
    assert (lab.lost("foe"), lab.badges("foe")) == (2 + 2 + 2, {"burning"})
    lab.play("foe use put-out-the-flames")
    assert lab.badges("foe") == {"prone"}


def test_a_balor_sends_a_demon_away():
    lab = Lab("balor", others={"pal": ("dretch", (8, 6))})
    lab.play("it use teleport-a-demon pal", "pal use teleport 20,6")
    assert (lab["pal"].at, lab.acting) == ((20, 6), ["it"])


def test_a_nalfeshnee_pursues():
    lab = Lab("nalfeshnee", gap=5, first="foe")
    lab.play("foe move 20,8", "answer pursuit")
    assert 18 <= lab["it"].at[0] <= 21


def test_a_solar_burns_where_it_arrives():
    lab = Lab("solar", first="foe", others={"ada": (DUMMY, (22, 8)), "bo": (DUMMY, (23, 9))})
    lab.play("foe end")
    lab.play("it use radiant-teleport", "it use teleport 19,8")
    assert ([lab.lost(each) for each in ("foe", "ada", "bo")], lab.save.number) == ([0, 4, 0], 25)


def test_the_banished_are_beyond_reach_and_come_back_where_the_dragon_likes():
    lab = Lab("adult-gold-dragon", gap=6, others={"ada": (DUMMY, (15, 9))})
    lab.until("foe")
    lab.play("foe end", "it use banish foe")
    lab.refuses("ada use sword foe", "another plane")
    lab.play("ada end", "it end", "answer near")
    assert (lab.badges("foe"), lab["foe"].at) == (set(), (10, 8))


@pytest.mark.parametrize(
    ("monster", "line"),
    [
        ("phase-spider", "ethereal-jaunt"),
        ("ghost", "etherealness"),
        ("nightmare", "ethereal-stride it"),
    ],
)
def test_the_ethereal_cannot_be_touched_until_they_return(monster, line):
    lab = Lab(monster)
    lab.play(f"it use {line}", "it end")
    lab.refuses("foe use sword it", "another plane")
    lab.play("foe end", f"it use {line}", "it end", "foe use sword it")
    assert lab.lost("it")


@pytest.mark.parametrize("monster", ["octopus", "giant-octopus"])
def test_an_octopus_inks_only_underwater(monster):
    lines = ["foe end"] if monster == "octopus" else ["foe use sword it"]
    lab = Lab(monster, first="foe")
    lab.play(*lines)
    assert lab.question is None
    lab = Lab(monster, first="foe", scene={"underwater": True})
    lab.play(*lines, "answer ink-cloud")
    assert len(lab.table.fight.state.zones[0].cells) == (1 if monster == "octopus" else 4)
    assert lab.offer("it", "move").cost == ("30 ft" if monster == "octopus" else "60 ft")


def forest(*trees):
    rows = ["".join("T" if (x, y) in trees else "." for x in range(30)) for y in range(20)]
    return {"width": 30, "height": 20, "rows": rows}


def test_a_dryad_steps_from_tree_to_tree():
    Lab("dryad", map=forest((7, 8), (12, 12))).refuses("it use tree-stride 13,13", "tree")
    Lab("dryad", map=forest((8, 8), (21, 12))).refuses("it use tree-stride 20,12", "tree")
    lab = Lab("dryad", map=forest((8, 8), (20, 12)))
    lab.play("it use tree-stride 17,12")
    assert lab["it"].at == (19, 12)


def test_a_treant_wakes_two_trees_for_as_long_as_it_lives():
    Lab("treant", map=forest((22, 12))).refuses("it use animate-trees 14,12", "tree")
    lab = Lab("treant", map=forest((21, 12), (14, 15), (2, 2)))
    lab.play("it use animate-trees 14,12", "it end")
    assert [each.at[0] > 10 for each in lab.table.fight.creatures[2:]] == [True, True]
    lab.refuses(f"{lab.acting[0]} use animate-trees 20,12", "none left")
    lab.play("gm damage it 500 force")
    assert lab.table.outcome == "party"


@pytest.mark.parametrize(("letter", "x"), [("R", 11), ("#", 9)])
def test_a_xorn_glides_through_rock_but_not_masonry(letter, x):
    rows = ["." * 10 + letter + "." * 19] * 20
    lab = Lab("xorn", gap=9, map={"width": 30, "height": 20, "rows": rows})
    lab.play("it use pass-through option=east")
    assert lab["it"].at[0] == x


def test_an_allosaurus_bites_what_it_has_run_down():
    lab = Lab("allosaurus")
    lab.play("gm place it 2,8", "it move 8,8", "it use claws foe")
    assert lab.lost("foe") == (2 + 4) + (2 * 2 + 4)
