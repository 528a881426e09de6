import pytest

import fracas


@pytest.mark.parametrize(
    "line",
    [
        "ada move 1,1",
        "  ADA\tMove 1, 1  # west",
        "ada move (1,1)",
        "ada move [1, 1]",
        "\ufeffada move 1,1",
    ],
)
def test_a_line_is_read_as_people_type_it(duel, line):
    duel.do(line)
    assert duel["ada"].at == (1, 1)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("adda end", "unknown creature or command 'adda'; did you mean 'ada'"),
        ("unod", "did you mean 'undo'"),
        ("ada", "say what ada does"),
        ("ada mve 1,1", "did you mean 'move'"),
        ("ada use", "name what ada uses: strike"),
        ("ada use strke dan", "did you mean 'strike'"),
        ("ada use strike", "needs a creature"),
        ("ada use strike dan bo", "at most 1 target"),
        ("ada use strike dan stile=stun", "did you mean 'style'"),
        ("ada use strike dan style=stun style=plain", "'style' is given twice"),
        ("ada move 1 1", "'1' is not a cell"),
        ("ada move -1,0", "off the 12x8 map"),
        ("ada move 11,7", "too far"),
        ("ada move 3,2", "taken by Dan"),
        ("ada end now", "unknown creature 'now'"),
        ("dan end", "not Dan’s turn"),
        ("dan end anyway=yes", "not Dan’s turn"),
        ("answer no", "no question"),
        ("undo 2", "takes nothing after it"),
        ("dice 20 15", "write it like: dice d20"),
        ("dice d6 always", "write it like: dice d6 always"),
        ("gm", "choose from damage, heal"),
        ("gm damage ada", "gm damage ID N"),
        ("gm damage ada -1", "cannot be negative"),
        ("gm damage ada 1 fier", "did you mean 'fire'"),
        ("gm set ada hp 11", "hp runs from 0 to 10"),
        ("gm add ada dazzed", "did you mean 'dazed'"),
        ("gm door 2 open", "unknown door '2'"),
        ("ada " * 600, "at most 2000 characters"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_line_names_its_cause_and_changes_nothing(duel, line, message):
    before = fracas.dump(duel.save())
    with pytest.raises(fracas.FracasError, match=message):
        duel.do(line)
    assert fracas.dump(duel.save()) == before


def test_a_waived_rule_is_marked_in_the_log(duel):
    duel.do("ada move 11,7 anyway=yes")
    assert duel["ada"].at == (11, 7)
    assert any(getattr(event, "ruling", False) for event in duel.log)


def test_the_game_master_opens_a_door(duel):
    duel.do("gm door 1 open")
    assert duel.fight.state.open_doors == [0]


def test_an_area_is_aimed_at_a_cell_and_catches_everyone_in_it(scene):
    scene.add("mia", "mage", "party", (0, 0))
    for name, at in (("near", (5, 5)), ("edge", (3, 4)), ("far", (3, 3))):
        scene.add(name, "pawn", "foes", at)
    scene.play("mia use blast 5,5", d4=[3])
    assert [scene[name].pools["hp"] for name in ("near", "edge", "far")] == [7, 7, 10]


def test_a_script_plays_every_side_and_leaves_the_seats_as_they_were(written):
    table = fracas.Table(fracas.Encounter.model_validate(written))
    table.seats.real_dice.append("party")
    table.run("dice d20 15\r\nada use strike dan\r")
    assert (table.asking.who, table.seats.app) == ("dan", ["foes"])


def test_a_script_may_have_more_autos_than_the_fight_needs(duel):
    duel.run("auto\n" * 500)
    assert duel.outcome
    with pytest.raises(fracas.Refused, match=r"line 2: .*the fight is over"):
        duel.run(f"\n{duel.fight.enemies(duel['ada'])[0].id} move 0,0")


def test_a_side_spelt_carelessly_is_the_same_side():
    placed = [
        {"id": f"c{n}", "from": "pawn", "side": side, "at": [n, 0]}
        for n, side in enumerate(["foes", "Foes", "foes.", "ｆｏｅｓ", "party"])
    ]
    written = {"ruleset": "toy", "map": {"width": 9, "height": 1}, "creatures": placed}
    assert fracas.Table(fracas.Encounter.model_validate(written)).fight.sides == ["foes", "party"]
