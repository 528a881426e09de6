"""What the table tells a newcomer, with no browser."""

import pytest

import fracas
from fracas import registry
from fracas_web.forecast import sheet
from fracas_web.play import roster


def sitting(new_tab, sample):
    """People play both sides."""
    tab = new_tab()
    changed = fracas.load(sample).model_copy(update={"seed": 1, "played_by_app": ()})
    tab.visit(fracas.link(changed).partition("#")[2])
    return tab


def folded(table, leading=""):
    rows = roster.rows(table.view(), leading)
    return {key.removeprefix("row-") for key, drawn in rows if " folded" in drawn}


def test_the_dock_says_what_to_tap_until_the_first_attack(new_tab):
    tab = sitting(new_tab, "the-ossuary-gate")
    assert "Tap an enemy, a square or a ringed token." in tab.settle(None)
    foe = next(me for me in tab.table.fight.creatures if me.name == "Goblin 1")
    tab.do("token", foe.id)
    shown = tab.do("token", foe.id)
    assert "Tap an enemy" not in shown
    assert "Tap a ringed token to play it instead." in shown


def test_dead_foes_fold_together_but_a_lone_one_and_heroes_keep_their_names(new_tab):
    table = sitting(new_tab, "the-barrow-oak").table
    gremlins = [me for me in table.fight.creatures if me.name.startswith("Twig Gremlin")]
    for me in (*table.fight.creatures[:2], gremlins[0]):
        me.state = "dead"
    assert folded(table) == set()
    gremlins[1].state = "fled"
    assert folded(table) == {me.id for me in gremlins[:2]}


@pytest.mark.parametrize("game", sorted(registry.index()))
def test_two_kinds_on_one_side_of_a_showcase_never_look_alike(game):
    tokens = fracas.Table(fracas.load(registry.ruleset(game).showcase)).view().tokens.values()
    assert len({(t.side, t.icon) for t in tokens}) == len({(t.side, t.kind) for t in tokens})


def test_a_friend_who_is_to_be_helped_is_not_ringed_like_a_victim(new_tab):
    tab = sitting(new_tab, "the-ossuary-gate")
    tab.do("token", "oswin")
    tab.do("action", "oswin cure-light-wounds")
    tab.do("token", "oswin")
    assert tab.app.regions()["marks"]["token-oswin"] == "helped"


def test_a_forecasts_fight_leads_back_and_says_what_its_summary_leaves_out(new_tab, monkeypatch):
    monkeypatch.setattr(sheet, "FIGHTS", 1)
    tab = sitting(new_tab, "the-burned-chapel")
    tab.do("send", "auto")
    mine, before = tab.fragment, fracas.status(tab.table)
    tab.do("forecast", "")
    tab.do("replay", "worst")
    assert "Back to your fight" in str(tab.app.screen.frame())
    tab.do("step", "")
    assert "is not counted" in tab.do("summary", "")
    tab.do("send", "undo")
    worst = tab.fragment
    tab.do("leave-replay", "")
    assert (tab.fragment, fracas.status(tab.table)) == (mine, before)
    assert "Back to" not in str(tab.app.screen.frame())

    tab.visit(worst)
    tab.do("forecast", "")
    tab.do("replay", "typical")
    assert tab.table.arena.encounter.name == "The Burned Chapel: the typical fight"
    tab.do("restart", "")
    assert tab.table.arena.encounter.name == "The Burned Chapel"
