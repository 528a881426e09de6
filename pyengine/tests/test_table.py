import pytest
import toy_game

import fracas
from fracas import BadInput, Refused, Table
from fracas.events import Roll
from fracas.history import History
from fracas.questions import Option, Question


def play(table, *lines):
    for line in lines:
        table.do(line)
    return table


def reloaded(table):
    return Table(fracas.parse(fracas.dump(table.save())))


def everything(table):
    return fracas.dump(table.save()), fracas.status(table)


def asked(table):
    return table.asking and (table.asking.who, table.asking.question.key)


def hp(table, *ids):
    return [table[each].pools["hp"] for each in ids]


def faces(table):
    return [event.parts[0].faces for event in table.log if isinstance(event, Roll)]


@pytest.fixture
def parrying(duel):
    """Ada has hit Dan, who is being asked whether he parries."""
    return play(duel, "dice d20 15", "dice d6 4", "ada use strike dan")


# Dice


def test_queued_dice_come_first_and_then_the_seed_rolls_as_it_would_have(duel):
    plain = play(reloaded(duel), "dice d6 1", "dice d20 20", "ada use strike bo", "answer no")
    play(duel, "dice d6 6", "dice d20 20", "ada use strike bo", "answer no")
    for table in (plain, duel):
        play(table, "ada end", "dan use strike ada")
    assert faces(duel)[:2] == [[20], [6]]
    assert faces(duel)[2:] == faces(plain)[2:]


def test_always_lasts_until_the_next_line_for_that_die(duel):
    play(duel, "dice d20 always 2", "ada use strike dan", "ada end", "dan use strike ada")
    play(duel, "dice d20 3", "dice d20 4", "dan end", "bo use strike ada", "bo end")
    play(duel, "ada use strike dan")
    assert faces(duel) == [[2], [2], [3], [4]]


def test_only_dice_lines_come_before_the_start(written):
    table = play(Table(fracas.Encounter.model_validate(written)), "# setting up", "dice d20 1")
    assert not table.started
    assert play(table, "gm heal ada 1").started


def test_real_dice_are_asked_for_one_roll_at_a_time(duel):
    duel.seats.real_dice = ["party"]
    play(duel, "ada use strike bo")
    for wrong, cause in (("21", "a d20 cannot show 21"), ("3 4", "needs 1 face"), ("x", "number")):
        with pytest.raises(BadInput, match=cause):
            duel.do(f"answer {wrong}")
    table = play(reloaded(play(duel, "answer 19")), "dice d6 5", "answer roll", "answer no")
    assert (faces(table), hp(table, "bo"), table.fight.state.dice) == ([[19], [5]], [15], {})


# Questions


def test_a_step_pauses_with_its_log_so_far_and_goes_on_when_answered(parrying):
    assert (asked(parrying), faces(parrying)) == (("dan", "parry"), [[15]])
    assert parrying.offers("ada") == []
    parrying.do("answer no")
    assert (asked(parrying), faces(parrying), hp(parrying, "dan")) == (None, [[15], [4]], [16])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ada end", "Parry is waiting: answer parry or no"),
        ("answer pary", "did you mean 'parry'"),
        ("gm place ada 8,3", "8,3 is blocked"),
        ("dice d6 7", "cannot show 7"),
    ],
)
def test_a_refused_line_leaves_the_question_open(parrying, line, cause):
    before = everything(parrying)
    with pytest.raises(fracas.FracasError, match=cause):
        parrying.do(line)
    assert everything(parrying) == before


def test_an_edit_during_a_question_happens_once_and_at_that_point(parrying):
    play(parrying, "gm damage dan 5", "gm add ada dazed")
    assert (asked(parrying), hp(parrying, "dan")) == (("dan", "parry"), [15])
    table = play(reloaded(parrying), "answer no")
    assert hp(table, "dan") == [11]
    assert next(event for event in table.log if isinstance(event, Roll)).total == 15  # not dazed


def test_an_edit_can_raise_a_question_inside_a_question(parrying):
    table = reloaded(play(parrying, "gm damage bo 8"))
    assert asked(table) == ("bo", "brace")
    table = reloaded(play(table, "answer brace"))
    assert (asked(table), hp(table, "bo")) == (("dan", "parry"), [16])
    assert hp(play(table, "answer no"), "dan", "bo") == [16, 16]


def test_one_step_can_ask_several_creatures(scene):
    scene.add("dan", "duellist", "party", (1, 1))
    scene.add("gus", "guard", "foes", (0, 1))
    scene.play("dan move 4,1", d20=[15])
    assert scene.question == ("gus", ["seize", "no"])
    scene.play("answer seize")
    assert (scene.question, scene["dan"].at) == (("dan", ["parry", "no"]), (1, 1))
    scene.play("answer parry")
    assert (scene["dan"].at, scene["dan"].pools["hp"]) == ((4, 1), 20)


def test_dice_queued_during_a_question_serve_only_later_rolls(duel):
    play(duel, "dice d20 15", "ada use strike dan", "dice d20 1", "dice d6 6")
    table = play(reloaded(duel), "answer no", "ada end", "dan use strike ada")
    assert faces(table) == [[15], [6], [1]]


def test_a_creature_killed_while_it_is_asked_declines(parrying):
    parrying.do("gm set dan hp 0")
    assert (asked(parrying), parrying["dan"].state) == (None, "dead")


@pytest.mark.parametrize(("standing", "left"), [("always", 20), ("never", 16)])
def test_a_standing_answer_is_not_asked_for(duel, standing, left):
    duel.seats.standing["dan"] = {"parry": standing}
    play(duel, "dice d20 15", "dice d6 4", "ada use strike dan")
    assert (asked(duel), hp(duel, "dan")) == (None, [left])


def test_a_side_handed_to_the_app_stays_asked_until_the_app_plays(parrying):
    parrying.seats.app.append("foes")
    table = reloaded(parrying)
    assert (asked(table), table.app_to_play) == (("dan", "parry"), True)
    table.play_app()
    assert (asked(table), hp(table, "dan")) == (None, [20])


# Rules that change under a saved fight


def asking_instead(monkeypatch, key, *options):
    def confirm(fight, who, *_):
        listed = tuple(Option(each, each) for each in options)
        return fight.ask(who, Question(key, key, "", listed, options[0])) == options[0]

    monkeypatch.setattr(fracas.fight.Fight, "confirm", confirm)


def test_a_changed_question_is_asked_anew_with_the_same_rolls_and_edits(parrying, monkeypatch):
    play(parrying, "gm set ada hp 3")
    asking_instead(monkeypatch, "dodge", "dodge", "no")
    table = reloaded(parrying)
    assert (asked(table), faces(table), hp(table, "ada")) == (("dan", "dodge"), [[15]], [3])


@pytest.mark.parametrize("question", [("dodge", "dodge", "stay"), ("parry", "parry", "stay")])
def test_an_answer_that_no_longer_fits_is_asked_for_again(scene, monkeypatch, question):
    scene.add("ada", "pawn", "party", (0, 0))
    scene.add("eve", {"traits": ["parry", "brace"]}, "foes", (1, 0))
    scene.play("ada use strike eve", "answer no", "gm set ada hp 3", d20=[15], d6=[4])
    asking_instead(monkeypatch, *question)
    scene.reload()
    assert (asked(scene.table), hp(scene.table, "ada")) == (("eve", question[0]), [3])


def test_a_question_that_is_no_longer_asked_lets_the_step_finish(parrying, monkeypatch):
    play(parrying, "gm set ada hp 3")
    monkeypatch.setattr(fracas.fight.Fight, "confirm", lambda *_: False)
    table = reloaded(parrying)
    assert (asked(table), faces(table), hp(table, "ada", "dan")) == (None, [[15], [4]], [3, 16])


# Faults


@pytest.mark.parametrize("fault", [ZeroDivisionError, KeyboardInterrupt])
@pytest.mark.parametrize("rule", ["reconcile", "advance"])
def test_a_fault_in_a_rule_rolls_everything_back(parrying, monkeypatch, fault, rule):
    def broken(*_):
        raise fault

    line = "answer no" if rule == "reconcile" else "ada end"
    if rule == "advance":
        parrying.do("answer no")
    before = everything(parrying)
    with monkeypatch.context() as patch:
        patch.setattr(toy_game.Toy, rule, broken)
        with pytest.raises(fault if fault is KeyboardInterrupt else fracas.Fault):
            parrying.do(line)
    assert everything(parrying) == before
    assert everything(play(parrying, line)) != before


def test_a_fight_in_which_nobody_can_act_is_an_error_and_not_a_hang(duel, monkeypatch):
    monkeypatch.setattr(fracas.table, "MAX_IDLE_STEPS", 50)
    monkeypatch.setattr(toy_game.Toy, "advance", lambda *_: None)
    with pytest.raises(fracas.FracasError, match="nobody in this fight can act"):
        duel.do("ada end")
    assert [me.id for me in duel.acting] == ["ada"]


# Undo


def test_undo_and_redo_pass_through_every_decision(duel):
    duel.do("dice d20 15")
    seen = [fracas.status(duel)]
    for line in ("ada use strike dan", "gm damage bo 2", "answer no", "answer no", "ada end"):
        seen.append(fracas.status(play(duel, line)))
    for status in seen[-2::-1]:
        duel = reloaded(play(duel, "undo"))
        assert fracas.status(duel) == status
    with pytest.raises(Refused, match="nothing to undo"):
        duel.do("undo")
    assert [fracas.status(play(duel, "redo")) for _ in seen[1:]] == seen[1:]


def test_undo_does_not_reroll(duel):
    first = faces(play(duel, "ada use strike bo"))
    assert faces(play(duel, "undo", "ada use strike bo")) == first


def test_a_new_command_drops_what_was_undone_but_a_refused_one_does_not(duel):
    play(duel, "ada move 2,1", "undo")
    with pytest.raises(Refused):
        duel.do("dan end")
    play(duel, "redo", "undo", "ada move 1,1")
    with pytest.raises(Refused, match="nothing to redo"):
        duel.do("redo")


def test_undo_passes_over_the_apps_moves_and_holds_them_until_someone_goes_on(duel):
    duel.seats.app.append("foes")
    play(duel, "dice d20 always 1", "ada end", "gm set ada hp 9")
    while duel.app_to_play:
        duel.play_app()
    assert duel.fight.state.round == 2
    table = reloaded(play(duel, "undo", "dice d6 1"))
    assert ([me.id for me in table.acting], hp(table, "ada")) == (["dan"], [10])
    assert not table.app_to_play
    assert play(table, "auto").app_to_play


def test_a_save_does_not_change_with_the_table_it_came_from(duel):
    save = duel.save()
    before = fracas.dump(save)
    duel.seats.app.append("foes")
    play(duel, "ada end", "undo", "ada move 1,1")
    assert fracas.dump(save) == before


# Part of a history


@pytest.fixture
def long_fight(duel):
    return play(duel, *(f"gm set ada hp {n}" for n in range(1, 10)), "undo", "undo")


def test_the_latest_history_keeps_the_nearest_undos_and_redos(long_fight):
    table = Table(long_fight.save(long_fight.history.latest(3, 2, 1)))
    assert table.steps == long_fight.steps[-3:]
    assert [hp(play(table, line), "ada")[0] for line in ("redo", "undo", "undo", "undo")] == [
        8,
        7,
        6,
        5,
    ]
    with pytest.raises(Refused, match="nothing to undo"):
        table.do("undo")


def test_prepending_the_rest_makes_a_history_whole(long_fight):
    whole = long_fight.history
    part = whole.latest(3, 2, 9)
    part.prepend(whole.log[: part.log_start], whole.past[: part.past_start])
    assert part == whole
    assert History().latest(3, 2, 1) == History()


def test_play_goes_on_after_undoing_past_the_log_that_was_kept(long_fight):
    table = Table(long_fight.save(long_fight.history.latest(1, 5, 0)))
    play(table, "undo", "undo", "undo", "ada move 1,1")
    assert [event.type for event in table.log] == ["moved"]
    assert hp(play(table, "undo"), "ada") == [4]
