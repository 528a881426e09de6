import pytest
from dnd5e_scenes import (
    block,
    duel,
    hp,
    refused,
    scene,
    weapon,
)

# Reactions


@pytest.mark.parametrize(
    ("die", "says", "app_parries", "left"),
    [(13, "would miss", True, 52), (14, "would still hit", False, 46), (20, "still", False, 44)],
)
def test_parry_says_whether_it_helps_and_the_app_takes_it_only_then(die, says, app_parries, left):
    table = duel("ogre", "knight", (4, 2))
    table.play("dice d8 always 1", "ada use greatclub foe", d20=[die])
    assert table.question == ("foe", ["parry", "no"])
    assert says in table.table.asking.question.text
    table.reload()
    table.play("auto")
    assert (hp(table, "foe"), table["foe"].pools["reaction"]) == (left, int(not app_parries))


@pytest.mark.parametrize(("at", "die"), [((4, 2), 2), ((8, 2), 13)])
def test_parry_is_not_offered_on_a_miss_or_against_a_thrown_weapon(at, die):
    table = duel("ogre", "knight", at)
    table.play("ada use javelin foe", d20=[die])
    assert table.question is None


def test_an_opportunity_attack_can_be_parried_with_a_reload_at_each_question():
    table = duel()
    table.play("ada move 0,2", d20=[12])
    assert table.question == ("foe", ["opportunity-attack", "no"])
    table.reload()
    table.play("answer opportunity-attack")
    assert (table.question, table["ada"].at) == (("ada", ["parry", "no"]), (2, 2))
    table.reload()
    table.play("answer parry")
    assert (hp(table, "ada"), table["ada"].at) == (52, (0, 2))


def test_there_is_one_reaction_until_the_start_of_its_own_turn():
    table = duel(block())
    table.play("ada move 1,2", "answer opportunity-attack", "ada move 2,2", "ada move 1,2", d20=[1])
    assert table.question is None
    table.play("ada move 2,2", "ada end", "foe end", "ada move 1,2")
    assert table.question == ("foe", ["opportunity-attack", "no"])


@pytest.mark.parametrize(
    "lines",
    [
        ["ada move 2,3"],
        ["gm place ada 0,2"],
        ["ada use disengage", "ada move 0,2"],
        ["gm add ada invisible", "ada move 0,2"],
        ["gm add foe blinded", "ada move 0,2"],
        ["gm add foe stunned", "ada move 0,2"],
    ],
)
def test_what_provokes_nothing(lines):
    table = duel()
    table.play(*lines)
    assert table.question is None


def test_an_opportunity_attack_counts_cover_and_mastery_and_the_move_goes_on():
    pike = block(weapon(reach=10, mastery="sap"))
    table = scene(("ada", block(), (2, 2)), ("foe", pike, (4, 2)), ("al", block(), (3, 2)))
    table.play("ada move 0,2", "answer opportunity-attack", d20=[7], d8=[1])
    assert table.rolls[0].number == 12
    assert (table["ada"].conditions, table["ada"].at) == (("sapped",), (0, 2))


@pytest.mark.parametrize(("foe", "die", "state"), [("wolf", "d6", "up"), (block(), "d8", "dead")])
def test_a_mover_knocked_down_or_killed_stops_there(foe, die, state):
    table = duel(block(hp=4), foe)
    table.play("ada move 0,2", "answer opportunity-attack", d20=[15], **{die: [1]})
    assert (table["ada"].at, table["ada"].state) == ((2, 2), state)


# Movement


def test_movement_is_split_freely_and_dash_adds_the_speed_again():
    table = duel(at=(17, 17))
    table.play("ada move 5,5", "ada move 7,5")
    refused(table, "ada move 9,5", "takes 10 ft, with 5 ft")
    table.play("ada use dash", "ada move 14,5")
    refused(table, "ada move 15,5", "too little movement")


@pytest.mark.parametrize(
    ("name", "size", "condition", "feet"),
    [
        ("al", "medium", "deafened", 10),
        ("foe", "medium", "deafened", None),
        ("foe", "medium", "incapacitated", 15),
        ("foe", "tiny", "deafened", 10),
    ],
)
def test_moving_through_a_creature(name, size, condition, feet):
    cast = ("ada", block(), (0, 0)), (name, block(size=size), (1, 0)), ("far", block(), (9, 0))
    table = scene(*cast, map={"height": 1})
    table.play(f"gm add {name} {condition}")
    refused(table, "ada move 1,0", "taken by")
    if feet:
        table.play("ada move 2,0")
        assert table["ada"].moved == feet
    else:
        refused(table, "ada move 2,0", "no way")


def test_a_goblin_can_slip_under_an_ogre():
    table = scene(("ada", "goblin-warrior", (0, 0)), ("foe", "ogre", (1, 0)), map={"height": 2})
    table.play("ada move 3,0")
    assert table["ada"].moved == 25


def test_crawling_costs_extra_and_standing_costs_half_the_speed():
    table = duel(at=(17, 17), map={"difficult": [[4, 2]]})
    table.play("ada use drop-prone", "ada move 3,2", "ada move 4,2")
    refused(table, "ada use stand", "takes 15 ft, with 5 ft left")
    table.play("ada end", "foe end", "ada use stand", "ada move 7,2")
    assert (table["ada"].conditions, table["ada"].moved) == ((), 30)


def test_a_second_door_takes_the_action():
    table = duel(at=(9, 9), map={"doors": [{"at": [3, 2, 3, 3]}]})
    table.play("ada use door-1")
    assert table["ada"].pools["action"] == 1
    table.play("ada use door-1")
    refused(table, "ada use door-1", "action is spent")


# Nimble Escape and hiding

SCREEN = {"walls": [[5, 0, 5, 5]]}


def test_nimble_escape_disengages_as_a_bonus_action():
    table = duel("goblin-warrior")
    table.play("ada use scimitar foe", "ada use nimble-escape", "ada move 0,2", d20=[1])
    assert (table.question, table["ada"].at) == (None, (0, 2))
    refused(table, "ada use nimble-escape-hide", "Bonus Action is spent")


def test_hiding_needs_cover_and_a_15():
    table = duel("goblin-warrior", at=(8, 2), map=SCREEN)
    table.play("ada use hide", d20=[8])
    assert table["ada"].conditions == ()
    table.play("ada move 5,6")
    refused(table, "ada use nimble-escape-hide", "Cover from Ogre")


def test_a_hidden_goblin_steps_out_shoots_with_advantage_and_is_seen():
    table = duel("goblin-warrior", at=(8, 2), map=SCREEN)
    table.play("ada use nimble-escape-hide", "ada move 5,6", d20=[9])
    table.play("ada use shortbow foe", d20=[1, 12], d6=[1], d4=[1])
    assert (hp(table, "foe"), table["ada"].conditions) == (64, ())


@pytest.mark.parametrize(
    ("line", "dice", "found"),
    [("foe use search", [11], False), ("foe use search", [12], True), ("foe move 4,5", [], True)],
)
def test_the_hidden_are_found_by_searching_or_by_getting_a_view(line, dice, found):
    table = duel("goblin-warrior", "wolf", (8, 2), map=SCREEN)
    table.play("ada use hide", "ada end", d20=[11])
    table.play(line, d20=dice)
    assert ("invisible" not in table["ada"].conditions) == found


def test_the_app_has_a_goblin_strike_and_slip_away():
    table = duel("goblin-warrior", "knight")
    table.play("dice d20 always 1")
    while table.acting == ["ada"]:
        table.play("auto")
    assert (table["ada"].pools["bonus-action"], table["foe"].pools["reaction"]) == (0, 1)
    assert len(table.rolls) == 1
    assert "out of range" in table.offer("foe", "greatsword").aim.why_not(table["ada"])
