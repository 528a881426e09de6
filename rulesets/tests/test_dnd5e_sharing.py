"""Creatures that stop in one another's spaces."""

import pytest
from dnd5e_lab import DUMMY, STOUT, Lab
from dnd5e_scenes import block, duel, hp, refused, scene

import fracas
from fracas.geometry.grid import distance
from fracas.spectators import spectacle


def test_four_tiny_creatures_fit_in_a_cell_and_a_fifth_does_not():
    rats = [(f"rat-{n}", "rat", (2, 2)) for n in range(3)]
    table = scene(("ash", "rat", (3, 2)), ("alf", "rat", (3, 3)), *rats)

    table.play("ash move 2,2", "ash end")

    assert sorted(
        table.table.view().tokens[me].nook for me in ("ash", "rat-0", "rat-1", "rat-2")
    ) == [1, 2, 3, 4]
    refused(table, "alf move 2,2", "is taken")


def test_a_tiny_creature_stops_in_no_larger_ones_space():
    refused(duel("rat", "knight"), "ada move 3,2", "taken by Knight")
    with pytest.raises(fracas.BadInput, match="taken by"):
        duel("rat", "knight", at=(2, 2)).play()


@pytest.mark.parametrize(("ada", "foe"), [("swarm-of-rats", "knight"), ("knight", "swarm-of-rats")])
def test_a_swarm_shares_a_space_both_ways_as_difficult_terrain(ada, foe):
    table = duel(ada, foe)

    table.play("ada move 3,2")
    table.reload()

    assert (table["ada"].at, table["ada"].moved) == ((3, 2), 10)


def test_an_elemental_enters_a_space_but_admits_nobody():
    table = duel("knight", "air-elemental")

    refused(table, "ada move 3,2", "taken by Air Elemental")
    table.play("ada end", "foe move 2,2", "foe end", "ada move 1,2")

    assert table["ada"].at == (1, 2)
    assert "prone" not in table["ada"].conditions


@pytest.mark.parametrize(
    ("monster", "action"),
    [
        ("air-elemental", "whirlwind"),
        ("invisible-stalker", "vortex"),
        ("swarm-of-ravens", "cacophony"),
    ],
)
def test_what_strikes_in_its_space_spares_a_neighbour(monster, action):
    lab = Lab(monster)

    lab.refuses(f"it use {action} foe", "in its space")
    lab.play("it move 10,8", f"it use {action} foe")

    assert lab.badges("foe") & {"prone", "grappled", "deafened"}


def test_a_whirlwind_throws_its_victim_out_of_the_space_they_share():
    lab = Lab("air-elemental")

    lab.play("it move 10,8", "it use whirlwind foe")

    assert lab["foe"].at == (6, 4)


def test_whelm_takes_only_those_in_its_space_and_carries_them_along():
    lab = Lab("water-elemental", others={"near": (DUMMY, (11, 8))})

    lab.play("it move 9,8", "it use whelm", "it move 8,8")
    if lab.question:
        lab.play("answer no")

    assert (lab.lost("foe"), lab.lost("near"), lab.lost("it")) == (12, 0, 0)
    assert lab["foe"].at == (9, 8)


def test_an_emanation_reaches_a_swarm_in_its_users_space():
    shout = {"name": "Shout", "area": {"shape": "emanation", "size": 10}}
    shout["steps"] = [{"do": "damage", "dice": "3", "type": "thunder"}]
    table = duel(block(shout), "swarm-of-rats", at=(2, 2))

    table.play("ada use shout")

    assert (hp(table, "ada"), hp(table, "foe")) == (30, 11)


def test_the_app_moves_onto_a_foe_to_use_what_needs_its_space():
    lab = Lab("water-elemental", gap=3, others={"near": (DUMMY, (12, 9))})

    while lab.acting == ["it"] and lab["it"].pools["action"]:
        lab.table.do("auto")

    assert "grappled" in lab.badges("foe") & lab.badges("near")


def test_ending_a_turn_in_a_space_with_no_right_to_it_is_a_fall():
    mist = {"do": "apply", "name": "Mist", "until": "start-of-your-next-turn"}
    mist["modifiers"] = [{"on": "has", "of": ["enters-space"]}]
    ada = block({"name": "Fade", "steps": [mist]}, traits=[{"name": "Pale", "note": "Very"}])
    table = duel(ada, "knight")

    table.play("ada use fade", "ada move 3,2", "ada end", "foe end")
    assert "prone" not in table["ada"].conditions
    table.play("ada end")

    assert "prone" in table["ada"].conditions


def test_a_shambling_mound_pulls_its_victim_into_its_space_and_carries_it():
    lab = Lab("shambling-mound")

    lab.play("it use engulf foe")
    assert lab["foe"].at == (9, 8)
    lab.play("it move 9,8", "it end", "foe end")

    assert (lab["foe"].at, "prone" in lab.badges("foe")) == ((10, 8), False)


@pytest.mark.parametrize("line", ["it use let-go", "gm add it stunned", "gm remove foe grappled"])
def test_a_shambling_mounds_victim_comes_out_beside_it(line):
    lab = Lab("shambling-mound")

    lab.play("it use engulf foe", line)

    assert distance(lab["it"], lab["foe"]) == 1


@pytest.mark.parametrize(("foe", "engulfed"), [(DUMMY, True), (STOUT, False)])
def test_a_gelatinous_cube_stops_where_a_foe_stood_who_is_engulfed_or_steps_aside(foe, engulfed):
    lab = Lab("gelatinous-cube", foe)

    lab.play("it use engulf", "it move 9,8")

    assert (lab["it"].at, "engulfed" in lab.badges("foe")) == ((9, 8), engulfed)
    assert distance(lab["it"], lab["foe"]) == (0 if engulfed else 1)


def test_the_players_see_no_sign_of_a_hidden_creature_in_a_shared_space():
    table = scene(("ash", "rat", (3, 2)), ("rat", "rat", (2, 2)), ("mouse", "rat", (2, 2)))
    table.table["mouse"].hidden = True

    assert table.table.view().tokens["rat"].nook
    assert not spectacle(table.table).view.tokens["rat"].nook
