"""The game master's last word: clocks, selections, edited rolls, markers and the written log."""

import pytest

import fracas
from fracas import chronicle
from fracas.markers import veiled


@pytest.fixture
def trio(scene):
    for index, name in enumerate(("ada", "bo", "cy")):
        scene.add(name, "pawn", "foes" if index else "party", (index, 0), name=name.title())
    scene.play()
    return scene


@pytest.mark.parametrize("line", ["gm add cy dazed 1", "gm effect cy Bad%20Luck 1"])
def test_a_clock_runs_out_at_the_same_point_of_a_later_round(trio, line):
    trio.play("ada end", line, "bo end", "cy end")
    trio.reload()
    assert [b.text[-16:] for b in trio.table.view().tokens["cy"].badges] == ["Ends in round 2."]
    trio.play("ada end")
    assert trio.badges("cy") == set()
    trio.play("undo")
    assert len(trio.badges("cy")) == 1


def test_a_named_effect_with_no_clock_lasts_until_it_is_removed(trio):
    trio.play("gm effect ada,bo Hexed", *["ada end", "bo end", "cy end"] * 3, "gm remove ada hexed")
    assert [[b.name for b in trio.table.view().tokens[me].badges] for me in ("ada", "bo")] == [
        [],
        ["Hexed"],
    ]


def test_a_clock_goes_with_its_condition(trio):
    trio.play("gm add ada dazed 1", "gm remove ada dazed", "gm add ada dazed")
    trio.play("ada end", "bo end", "cy end")
    assert trio.badges("ada") == {"dazed"}


def test_a_selection_is_one_step_and_one_wrong_name_spoils_none(trio):
    trio.play("gm damage bo, cy,bo 4 fire")
    with pytest.raises(fracas.BadInput, match="unknown creature"):
        trio.play("gm heal bo,di 4")
    assert [trio[me].pools["hp"] for me in ("ada", "bo", "cy")] == [10, 6, 6]
    trio.play("undo")
    assert trio["bo"].pools["hp"] == 10


def test_a_creature_can_change_sides_rise_and_leave(trio):
    trio.play("gm side bo Party", "gm height bo 3", "gm dismiss cy")
    trio.reload()
    assert (trio.table.view().tokens["bo"].height, trio.table.outcome) == ("3 paces", "party")


def test_any_dice_can_be_rolled(trio):
    trio.play("gm roll 2d6 + 3", d6=[4, 5])
    assert (trio.rolls[-1].purpose, trio.rolls[-1].total) == ("2d6+3", 12)


def test_an_edited_roll_plays_its_step_again_and_drops_what_followed(trio):
    trio.play("ada use strike bo", "ada end", "bo use strike ada", d20=[15, 2], d6=[6])
    before = fracas.status(trio.table)
    trio.play("gm edit 2")
    assert (str(trio.table.asking.question.dice), trio["bo"].pools["hp"]) == ("1d6", 10)
    trio.play("redo", "redo", "redo")
    assert fracas.status(trio.table) == before
    trio.play("gm edit 3")
    trio.reload()
    trio.table.run("answer 9\ndice d20\ndice d6")
    assert ([r.total for r in trio.rolls], trio.acting, trio["bo"].pools["hp"]) == (
        [9],
        ["ada"],
        10,
    )


def test_a_roll_from_before_a_reload_says_that_it_cannot_be_edited(trio):
    trio.play("ada use strike bo", d20=[2])
    trio.reload()
    with pytest.raises(fracas.Refused, match="too long ago"):
        trio.play("gm edit")
    with pytest.raises(fracas.Refused, match="no number 2"):
        trio.play("gm edit 2")


def test_markers_and_fog_are_drawn_and_taken_away(trio):
    trio.play("gm use mark 9,0 shape=line size=3 name=Wall%20of%20ice", "gm use mark 5,5 size=1")
    trio.play("gm use unmark", "gm use fog-all", "gm use lift-fog 18,18 size=3")
    trio.reload()
    grid, (line,) = trio.table.fight.board.grid, trio.table.view().zones
    assert (line.name, list(grid.unpack(line.cells))) == ("Wall of ice", [(1, 0), (2, 0), (3, 0)])
    assert grid.all & ~veiled(trio.table.fight) == grid.box(18, 18, 19, 19)


def test_the_log_as_markdown_keeps_names_as_text(scene):
    scene.add("ada", "pawn", "party", (0, 0), name="![x](http://e.example) <b>|")
    scene.add("bo", "pawn", "foes", (1, 0), name="Bo", pools={"hp": 3})
    scene.play("ada use strike bo", d20=[15], d6=[4])
    text, name = chronicle.markdown(scene.table), r"!\[x\](http\://e.example) \<b\>\|"
    assert (
        f"| {name} | party | 0 | 0 | 0 | 0 | HP 10/10 |\n| Bo | foes | 0 | 4 | 0 | 0 | dead |"
        in text
    )
    assert f"### {name}’s turn\n\n- {name}: Strike → Bo\n  - " in text
