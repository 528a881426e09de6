"""Full storage, damage and other tabs lose nothing."""

import json
import subprocess
import sys

import pytest

import fracas
from fracas_web.shelf import FIGHT, PARTY

SAMPLE = "the-barrow-oak"
GAME = fracas.load(SAMPLE).ruleset


@pytest.fixture
def tab(new_tab):
    made = new_tab()
    made.do("sample", f"{GAME}/{SAMPLE}")
    made.do("send", "gm set brannoc hp 5")
    return made


def key_of(tab):
    return tab.fragment.replace("play/", "fracas:fight:")


def reopened(new_tab, fragment):
    again = new_tab()
    again.visit(fragment)
    return again


def brannoc(tab):
    return tab.table["brannoc"].pools["hp"]


def rewrite(tab, change):
    label, _, document = tab.store[key_of(tab)].partition("\n")
    change(written := json.loads(document))
    label = json.dumps(json.loads(label) | {"revision": "other"})
    tab.store[key_of(tab)] = text = f"{label}\n{json.dumps(written)}"
    return text


def test_a_fight_that_was_not_saved_outlasts_its_screen_and_is_saved_once_there_is_room(
    tab, new_tab
):
    fragment, tab.store.full = tab.fragment, True
    tab.do("send", "gm set brannoc hp 1")
    assert "Not saved." in tab.do("home", "") and tab.guarded
    assert "Not saved" in tab.visit(fragment)
    tab.do("send", "gm set brannoc hp 2")
    assert (tab.fragment, brannoc(tab), brannoc(reopened(new_tab, fragment))) == (fragment, 2, 5)

    tab.store.full = False
    assert "Not saved" not in tab.do("home", "") and not tab.guarded
    assert brannoc(reopened(new_tab, fragment)) == 2


@pytest.mark.parametrize("then", [("home", ""), ("send", "gm set fear 3")])
def test_a_fight_that_was_not_saved_never_overwrites_another_tabs(tab, new_tab, then):
    other = reopened(new_tab, tab.fragment)
    tab.store.full = True
    tab.do("send", "gm set brannoc hp 1")
    tab.store.full = False
    other.do("send", "gm set brannoc hp 2")
    tab.do(*then)
    fights = [reopened(new_tab, f"play/{label.id}") for label in tab.app.shelf.labels(FIGHT)]
    assert sorted(map(brannoc, fights)) == [1, 2]
    assert brannoc(reopened(new_tab, other.fragment)) == 2 and not tab.guarded


def test_full_storage_is_squeezed_and_every_fight_still_opens(tab, new_tab):
    tab.store["another-site"] = foreign = "x" * 5000
    tab.store.quota = 4 * sum(map(len, tab.store.values()))
    watcher, fragments = reopened(new_tab, tab.fragment), [tab.fragment]
    for _ in range(9):
        tab.do("restart", "")
        assert "Not saved" not in tab.do("send", "gm set brannoc hp 5")
        fragments.append(tab.fragment)
    assert [brannoc(reopened(new_tab, each)) for each in fragments] == [5] * 10
    assert tab.store["another-site"] == foreign
    watcher.do("stored", key_of(watcher))
    watcher.do("send", "gm set brannoc hp 1")
    assert watcher.fragment == fragments[0]


def test_a_bestiary_larger_than_storage_is_kept(new_tab):
    tab, words = new_tab(), ["It gnaws through whatever is left in the cellar. " * 40]
    tab.store.quota = 100_000
    rat = {"kind": "adversary", "difficulty": 10, "hp": 2, "manual": words}
    rat["attacks"] = [{"name": "Bite", "damage": "1d6"}]
    creatures = [rat | {"name": f"Rat {n}"} for n in range(300)]
    pack = json.dumps({"ruleset": GAME, "homebrew": {"creatures": creatures}})
    assert len(pack) > 5 * tab.store.quota
    tab.give("pack.json", pack.encode())
    assert len(reopened(new_tab, "new").app.screen.draft.library.own("creatures")) == 300


@pytest.mark.parametrize(
    "record",
    ["", "\n", "[" * 5000, '{"name":"","ruleset":"","status":"","at":1e999,"revision":""}\n{}']
    + [f"x\ndeflated:{rest}" for rest in ("", "é", "AAAA", "eJxLBAA=")],
    ids=range(8),
)
def test_no_damage_to_one_record_keeps_the_others_from_opening(tab, record):
    fragment, tab.store["fracas:fight:bad"] = tab.fragment, record
    assert "Damaged record" in tab.do("home", "")
    assert "Download it" in tab.do("resume", "bad")
    tab.visit(fragment)
    assert (brannoc(tab), tab.store["fracas:fight:bad"]) == (5, record)


def test_a_save_whose_state_does_not_open_goes_on_from_its_last_undo_point(tab):
    tab.do("send", "gm set brannoc hp 3")
    key, damaged = key_of(tab), rewrite(tab, lambda save: save["state"].update(creatures=[]))
    assert "Go back a step" in tab.visit(tab.fragment)
    tab.do("salvage", key.rpartition(":")[2])
    assert (brannoc(tab), tab.store[key]) == (5, damaged)
    tab.do("send", "undo")
    assert brannoc(tab) == 7


def test_a_tab_left_on_an_old_version_never_overwrites_a_newer_save(tab, new_tab):
    key, newer = key_of(tab), rewrite(tab, lambda save: save.update(format=99))
    assert "cannot read" in tab.do("stored", key)
    tab.do("send", "gm set brannoc hp 1")
    assert (tab.store[key], brannoc(reopened(new_tab, tab.fragment))) == (newer, 1)


def test_a_tab_that_dies_before_its_history_is_filed_leaves_no_gap(tab, new_tab):
    for fear in range(10):
        tab.do("send", f"gm set fear {fear}")
    filed = dict(tab.journal)
    tab.do("send", "gm set fear 11")
    tab.journal.clear()
    tab.journal.update(filed)
    again = reopened(new_tab, tab.fragment)
    for _ in range(12):
        again.do("send", "undo")
    assert brannoc(again) == 7


def test_renaming_keeps_what_another_tab_played_meanwhile_and_a_copy_has_all_the_history(
    tab, new_tab
):
    home, name = new_tab(), tab.fragment.replace("play", "fight")
    home.do("handle", name)
    for left in [3, 4] * 5:
        tab.do("send", f"gm set brannoc hp {left}")
    home.do("rename", "", {"name": "Tuesday"})
    assert brannoc(reopened(new_tab, tab.fragment)) == 4
    home.do("handle", name)
    home.do("duplicate", "")
    twin = reopened(new_tab, f"play/{home.app.shelf.labels(FIGHT)[0].id}")
    assert twin.fragment != tab.fragment and len(twin.table.history.past) == 11


def test_undoing_a_deletion_leaves_what_another_tab_has_saved_since(tab, new_tab):
    home = new_tab()
    home.do("delete", tab.fragment.replace("play", "fight"))
    tab.do("send", "gm set brannoc hp 1")
    home.do("undelete", "")
    assert brannoc(reopened(new_tab, tab.fragment)) == 1
    assert len(home.app.shelf.labels(FIGHT)) == 2


def test_a_party_on_screen_follows_another_tab(tab, new_tab):
    tab.do("keep-party", "0")
    (party,) = tab.app.shelf.labels(PARTY)
    camp = reopened(new_tab, f"party/{party.id}")
    tab.do("send", "gm set brannoc hp 1")
    tab.do("keep-party", "0")
    camp.do("stored", tab.app.shelf.key(PARTY, party.id))
    camp.do("rename", "", "The survivors")
    kept = fracas.parse(tab.app.shelf.get(PARTY, party.id)[1])
    assert (kept.name, kept.members[0].pools["hp"]) == ("The survivors", 1)


def test_persistence_is_asked_for_once_there_is_work_and_not_on_every_visit(new_tab):
    tab = new_tab()
    tab.do("sample", f"{GAME}/{SAMPLE}")
    assert tab.asked_to_persist == 0
    tab.do("send", "gm set fear 1")
    again = reopened(new_tab, tab.fragment)
    again.do("send", "gm set fear 2")
    assert (tab.asked_to_persist, again.asked_to_persist) == (1, 0)


def test_safari_is_offered_installing_once_there_is_something_to_lose(stranger):
    stranger.evicts = True
    assert "Safari" not in stranger.visit("")
    stranger.do("sample", f"{GAME}/{SAMPLE}")
    assert 'data-do="install"' in stranger.visit("")
    assert "Add to Home Screen" in stranger.do("install", "")
    stranger.do("close", "")
    assert "Safari" not in stranger.do("not-now", "")


def test_the_home_screen_and_its_backup_dialog_need_no_engine(tab, games):
    script = """
import asyncio, json, sys, types
from fracas_web.app import App

games, stored = json.load(sys.stdin)
store = types.SimpleNamespace(get=stored.get, names=stored.keys)
host = types.SimpleNamespace(store=store, evicts=True, persisted=lambda: asyncio.sleep(0))
app = App(host, games)
asyncio.run(app.handle("backup", ""))
print(app.screen.frame(), app.regions())
assert not {"fracas", "pydantic"} & sys.modules.keys()
"""
    given = json.dumps([games, tab.store])
    shown = subprocess.check_output([sys.executable, "-c", script], input=given.encode())
    assert b"Saved in this browser: 1 fight" in shown
