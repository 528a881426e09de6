"""Height, other speeds, light and the shape of paths and areas."""

import pytest
from dnd5e_scenes import DEX_SAVE, block, damage, duel, edges, hp, refused, scene, spell, weapon

from fracas.spectators import spectacle

PLAIN = block()
ARCHER = block(weapon(name="Bow", range=100))
CLIFF = {"heights": ["0" * 5 + "4" * 15] * 20}
RIVER = {"rows": ["." * 3 + "~" * 17] * 20}


def test_a_flier_rises_out_of_reach_and_falls_when_knocked_prone():
    table = duel(block(speeds={"fly": 60}), PLAIN)
    table.play("ada use rise feet=30", "answer no", "ada end")
    refused(table, "foe use sword ada", "30 ft away")
    table.play("gm add ada prone", d6=[1, 2, 3])
    assert (hp(table, "ada"), table["ada"].height) == (24, 0)


def test_a_hoverer_does_not_fall():
    table = duel(block(speeds={"fly": 60, "hover": True}), PLAIN, (9, 9))
    table.play("ada use rise feet=30", "gm add ada stunned")
    assert table["ada"].height == 6


@pytest.mark.parametrize(("speeds", "feet"), [({}, 50), ({"climb": 60}, 30)])
def test_climbing_costs_double_without_a_climb_speed(speeds, feet):
    table = duel(block(speed=60, speeds=speeds), PLAIN, (15, 15), map=CLIFF)
    table.play("ada move 5,2")
    assert (table["ada"].moved, table["ada"].height) == (feet, 4)


def test_a_shove_off_a_cliff_is_a_fall():
    table = scene(("ada", PLAIN, (6, 2)), ("foe", PLAIN, (5, 2)), map=CLIFF)
    table.play("ada use shove foe", d20=[1], d6=[3, 4])
    assert (hp(table, "foe"), table.badges("foe"), table["foe"].height) == (23, {"prone"}, 0)


@pytest.mark.parametrize(("speeds", "feet"), [({}, 30), ({"swim": 30}, 15), ({"fly": 30}, 15)])
def test_water_slows_only_those_who_wade(speeds, feet):
    table = duel(block(speeds=speeds), PLAIN, (15, 15), map=RIVER)
    table.play("ada move 5,2")
    assert table["ada"].moved == feet


def test_a_long_jump_needs_a_run_up():
    table = scene(
        ("ada", block(abilities={"str": 15}), (0, 2)), ("foe", PLAIN, (15, 15)), map=RIVER
    )
    table.play()
    assert table.offer("ada", "long-jump").cost == "5 ft"
    table.play("ada move 2,2", "ada use long-jump 5,2")
    assert table["ada"].moved == 25


def test_a_burrower_has_total_cover():
    table = duel(block(speeds={"burrow": 30}), ARCHER, (9, 2))
    table.play("ada use dig feet=5", "ada move 4,2", "ada end")
    refused(table, "foe use bow ada", "total cover")


def test_a_waypoint_does_not_restart_the_diagonal_count():
    table = duel(block(speed=25), PLAIN, (15, 2), variants=["alternate-diagonals"])
    table.play("ada move 5,5")
    assert table["ada"].moved == 20
    refused(table, "ada move 6,6", "it takes 10 ft, with 5 ft")


def test_a_path_goes_round_an_enemys_reach_when_that_is_free():
    table = scene(("ada", PLAIN, (2, 5)), ("foe", PLAIN, (5, 4)))
    table.play("ada move 8,5")
    assert (table.question, table["ada"].moved) == (None, 30)


@pytest.mark.parametrize(("variants", "left"), [([], 30), (["square-areas"], 25)])
def test_square_areas_reach_the_corners(variants, left):
    table = duel(
        block(spell(damage("5"), area={"shape": "sphere", "size": 20})),
        PLAIN,
        (13, 13),
        variants=variants,
    )
    table.play("ada use hex 10,10")
    assert hp(table, "foe") == left


@pytest.mark.parametrize(
    ("senses", "sees"),
    [
        ({}, False),
        ({"darkvision": 30}, True),
        ({"darkvision": 25}, False),
        ({"blindsight": 30}, True),
        ({"truesight": 30}, True),
        ({"tremorsense": 30}, False),
    ],
)
def test_darkness_hides_a_target_from_all_but_special_senses(senses, sees):
    table = duel(ARCHER | {"senses": senses}, PLAIN, (8, 2), map={"light": "dark"})
    table.play()
    assert edges(table, "ada", "bow", "foe") == {"Unseen attacker": 1} | (
        {} if sees else {"Unseen target": -1}
    )


@pytest.mark.parametrize(
    ("sense", "sees"), [("darkvision", False), ("blindsight", True), ("truesight", True)]
)
def test_only_some_senses_find_the_invisible(sense, sees):
    table = duel(ARCHER | {"senses": {sense: 60}}, PLAIN, (8, 2))
    table.play("gm add foe invisible")
    assert (not edges(table, "ada", "bow", "foe")) == sees


def test_a_carried_torch_lights_40_ft_and_walls_cast_shadows():
    table = duel(ARCHER, PLAIN, (10, 2), map={"light": "dark", "walls": [[0, 4, 20, 4]]})
    table.play("gm add ada torchlit")
    (dim, dark), has = table.table.view().gloom, table.table.fight.board.grid.has
    seen = [(has(dim, at), has(dark, at)) for at in ((6, 2), (7, 2), (10, 2), (11, 2), (2, 4))]
    assert seen == [(False, False), (True, False), (True, False), (False, True), (False, True)]
    assert not edges(table, "ada", "bow", "foe")


def test_darkness_is_enough_to_hide_in_but_not_from_tremorsense():
    table = duel(PLAIN, PLAIN, (8, 2), map={"light": "dark"})
    table.play("ada use hide", d20=[15])
    assert "hidden" in table.badges("ada")
    table = duel(PLAIN, block(senses={"tremorsense": 30}), (8, 2), map={"light": "dark"})
    table.play()
    refused(table, "ada use hide", "Cover")


def test_three_sides_fight_until_one_is_left():
    table = duel(PLAIN, PLAIN)
    table.add("imp", PLAIN, "third", (9, 9), initiative=1)
    table.play("gm damage foe 99")
    assert table.table.outcome is None
    table.play("gm damage ada 99")
    assert table.table.outcome == "third"


def test_a_high_jump_after_a_run_reaches_a_low_flier_for_one_attack():
    table = duel("knight", "giant-eagle", at=(5, 2))  # Strength 16: 6 ft, or 3 ft from standing
    table.play("ada end", "foe use rise feet=10", "foe end")

    refused(table, "ada use high-jump", "cannot jump even 5 ft")
    table.play("ada move 4,2")
    refused(table, "ada use greatsword foe", "out of range")
    table.play("ada use high-jump", "ada use greatsword foe", d20=[2])

    assert (table["ada"].height, table["ada"].moved, table["ada"].conditions) == (0, 15, ())


def test_a_frogs_own_high_jump_does_it_no_harm():
    table = duel("giant-frog", "giant-eagle", at=(9, 2))
    table.play("ada end", "foe use rise feet=10", "foe end", "ada use high-jump")
    assert table["ada"].height == 2

    table.play("ada end")

    assert (table["ada"].height, hp(table, "ada"), table["ada"].conditions) == (0, 18, ())


@pytest.mark.parametrize(("eyes", "seen"), [("knight", False), ("goblin-warrior", True)])
def test_the_players_see_into_the_dark_with_darkvision(eyes, seen):
    table = duel(eyes, at=(10, 2), map={"light": "dark"})
    table.play()

    assert ("foe" in spectacle(table.table).view.tokens) == seen


@pytest.mark.parametrize(
    ("eyes", "at", "condition", "seen"),
    [
        ("knight", (6, 2), "invisible", False),
        ("knight", (3, 2), "invisible", True),
        ("knight", (3, 2), "hidden", False),
        ("bat", (6, 2), "invisible", True),
        ("ankheg", (6, 2), "hidden", True),
    ],
)
def test_the_players_view_leaves_out_whoever_they_cannot_sense(eyes, at, condition, seen):
    table = duel(eyes, at=at)
    table.play(f"gm add foe {condition}")

    assert ("foe" in spectacle(table.table).view.tokens) == seen


@pytest.mark.parametrize(
    ("foe", "action", "seen"),
    [("ghost", "etherealness", True), ("phase-spider", "ethereal-jaunt", False)],
)
def test_of_the_ethereal_only_a_ghost_can_be_seen(foe, action, seen):
    table = duel(foe=foe, at=(6, 2))
    table.play("ada end", f"foe use {action}")

    assert ("foe" in spectacle(table.table).view.tokens) == seen


def test_a_barricade_is_half_cover_against_attacks_and_dexterity_saves():
    rows = ["....c" + "." * 15] * 20
    table = duel(
        block(weapon(name="Bow", range=100), spell(DEX_SAVE)), PLAIN, (5, 2), map={"rows": rows}
    )

    table.play()

    assert "AC 12" in table.preview("ada", "bow", "foe").summary
    assert table.preview("ada", "hex", "foe").chance == pytest.approx(0.5)  # DC 13, with +2
