"""A rule that raises: the page keeps the fight, and offers a file that repeats the fault."""

import pytest

import fracas
from fracas_demonlord.ruleset import DemonLord
from fracas_web import faults
from fracas_web.forecast import sheet
from fracas_web.home import Home
from fracas_web.shelf import FIGHT

SAMPLE = "the-gallows-toll"


@pytest.fixture
def tab(new_tab):
    return new_tab().seat_people(SAMPLE)


@pytest.fixture
def broken(monkeypatch):
    """Makes one of the game's rules raise, whenever `when` holds of the fight."""

    def break_rule(name, when=lambda fight: True):
        sound = getattr(DemonLord(), name)

        def rule(_, fight, *more, **named):
            return 1 / 0 if when(fight) else sound(fight, *more, **named)

        monkeypatch.setattr(DemonLord, name, rule)

    return break_rule


def meeting(tab, *event):
    """As the shell does, for an event that fails."""
    with pytest.raises((fracas.Fault, ZeroDivisionError)) as caught:
        tab.do(*event)
    faults.meet(tab.app, caught.value, lambda: tab.settle(None))
    return tab.settle(None)


def stored(tab):
    return fracas.parse(tab.app.shelf.get(FIGHT, tab.fragment.removeprefix("play/"))[1])


def report(tab):
    tab.do("report-fault", "")
    return tab.downloads[-1]


def test_a_command_is_rolled_back_and_its_report_repeats_it_elsewhere(tab, stranger, broken):
    line, before = f"gm damage {tab.table.fight.creatures[0].id} 1", tab.table.save().state
    broken("reconcile")
    broken("damage")
    page = meeting(tab, "send", line)
    assert "The fight is as it was before" in page and "ZeroDivisionError" in page
    assert tab.table.save().state == stored(tab).state == before
    file = report(tab)
    assert "/fracas" not in fracas.parse(file).fault.traceback  # nothing of where it is installed
    assert f"met a fault on “{line}”" in stranger.give("fault.json", file.encode())
    assert stranger.table.save().state == before
    with pytest.raises(fracas.Fault, match="ZeroDivisionError"):
        stranger.do("repeat", "")


def test_automatic_play_stops_at_a_fault_and_goes_on_once_it_is_past(tab, broken, monkeypatch):
    tab.table.seats.app = list(tab.table.fight.sides)
    while tab.table.asking:
        tab.do("tick")
    before = tab.table.save().state
    broken("decide")
    assert "Download a report" in meeting(tab, "tick")
    assert fracas.parse(report(tab)).fault.command == ""
    tab.do("close")
    assert tab.app.screen.wait() is None and tab.table.save().state == before
    assert stored(tab).held  # or a reload would meet it again at once
    monkeypatch.undo()
    tab.do("hold", "no")
    tab.do("tick")
    assert tab.table.save().state != before


def test_a_command_that_leaves_a_fight_which_cannot_be_drawn_is_taken_back(tab, broken):
    me, before = tab.table.fight.creatures[0], tab.table.save().state
    hp, undos = me.pools["hp"], len(tab.table.history.past)
    broken("strip", lambda fight: fight.by_id[me.id].pools["hp"] != hp)
    meeting(tab, "send", f"gm damage {me.id} 1")
    assert tab.table.save().state == stored(tab).state == before
    assert len(tab.table.history.past) == undos
    assert fracas.parse(report(tab)).fault.command == f"gm damage {me.id} 1"


def test_a_fight_that_cannot_be_drawn_at_all_gives_way_to_the_home_screen(tab, broken):
    before = dict(tab.store)
    broken("strip")
    assert "Nothing that was saved has changed" in meeting(tab, "hold", "yes")
    assert isinstance(tab.app.screen, Home) and tab.store == before
    assert "ZeroDivisionError" in report(tab)


def test_a_forecast_reports_the_fight_that_failed(tab, stranger, broken, monkeypatch):
    monkeypatch.setattr(sheet, "FIGHTS", 4)
    broken("decide", lambda fight: fight.state.round == 2)
    before = dict(tab.store)
    assert "Fracas has a fault (ZeroDivisionError in fight" in tab.do("forecast", "")
    assert tab.store == before
    stranger.give("fault.json", report(tab).encode())
    stranger.do("repeat", "")
    with pytest.raises(fracas.Fault, match="ZeroDivisionError"):
        while stranger.table.app_to_play:
            stranger.do("tick")
