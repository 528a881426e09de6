"""One file backs up everything. Restoring it adds to what is there, and loses nothing."""

import copy
import json
import random
import struct
import time

import pytest

import fracas
from fracas import pictures
from fracas_web.backup import making
from fracas_web.shelf import ENCOUNTER, FIGHT, PARTY

SAMPLE = "the-barrow-oak"
GAME = fracas.load(SAMPLE).ruleset
BITE = {"name": "Bite", "damage": "1d6"}
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", 40, 40) + b"pixels"


def pack(**hit_points):
    creatures = [
        {"kind": "adversary", "name": name, "difficulty": 10, "hp": hp, "attacks": [BITE]}
        for name, hp in hit_points.items()
    ]
    return json.dumps({"ruleset": GAME, "homebrew": {"creatures": creatures}}).encode()


def own_creatures(tab):
    tab.visit("new")
    return {block.name: block.hp for block in tab.app.screen.draft.library.own("creatures")}


def backed_up(tab):
    tab.do("back-up", "")
    return tab.downloads[-1].encode()


def stored(tab):
    return {key: text for key, text in tab.store.items() if "backed-up" not in key}


def hit_points(tab):
    """Brannoc's, in each saved fight."""
    saves = (tab.app.shelf.get(FIGHT, label.id)[1] for label in tab.app.shelf.labels(FIGHT))
    return sorted(fracas.Table(fracas.parse(text))["brannoc"].pools["hp"] for text in saves)


@pytest.fixture
def owner(new_tab):
    """It has homebrew, a draft, an encounter, a party, a picture and a long, open fight."""
    tab = new_tab()
    tab.give("pack.json", pack(Rat=2, Bat=1))
    tab.do("add", "rat")
    tab.do("side", "party")
    tab.do("add", "brannoc")
    tab.do("shelve", "")
    tab.do("sample", f"{GAME}/{SAMPLE}")
    for step in range(40):
        tab.do("send", f"gm set fear {step % 12}")
    tab.do("send", "gm set brannoc hp 5")
    tab.give("face.png", PNG, "portrait", f"{GAME}/brannoc")
    tab.do("keep-party", "0")
    tab.do("theme", "light")
    return tab


def test_everything_arrives_in_another_browser(owner, stranger):
    shown = stranger.give("backup.json", backed_up(owner))

    assert "1 picture, 2 homebrew entries, 1 draft, 1 party, 1 encounter and 1 fight" in shown
    local = ("backed-up", "asked-to-persist", "unused-pictures")
    for key in [key for key in owner.store if not key.endswith(local)]:
        assert stranger.store.get(key, "") == owner.store[key]
    assert stranger.gallery == {pictures.identify(PNG): PNG}
    stranger.visit(owner.fragment)
    for _ in range(41):
        stranger.do("send", "undo")
    assert (stranger.table["brannoc"].pools["hp"], stranger.table.history.past) == (7, [])


def test_restoring_what_is_here_changes_nothing(owner):
    file, before = backed_up(owner), stored(owner)
    assert "here already" in owner.give("backup.json", file)
    assert stored(owner) == before


def test_an_older_backup_leaves_newer_work_alone_and_adds_its_own_version_once(owner):
    file, fragment = backed_up(owner), owner.fragment
    owner.do("send", "gm set brannoc hp 1")
    owner.do("keep-party", "0")
    owner.give("pack.json", pack(Rat=9, Owl=3))
    newer = {key: text for key, text in stored(owner).items() if "homebrew" not in key}

    assert "Both versions are kept" in owner.give("backup.json", file)
    once = stored(owner)
    owner.give("backup.json", file)

    assert stored(owner) == once
    assert newer.items() <= once.items()
    assert hit_points(owner) == [1, 5]
    assert len(owner.app.shelf.labels(PARTY)) == 2
    assert own_creatures(owner) == {"Rat": 9, "Bat": 1, "Owl": 3, "Rat (from backup)": 2}
    owner.visit(fragment)
    assert owner.table["brannoc"].pools["hp"] == 1


def test_a_later_party_takes_its_place_and_the_earlier_is_kept(owner, stranger):
    old = backed_up(owner)
    stranger.give("backup.json", old)
    (party,) = owner.app.shelf.labels(PARTY)
    owner.do("send", "gm set brannoc hp 1")
    owner.do("keep-party", "0")

    for file in (backed_up(owner), old):
        stranger.give("backup.json", file)

    shelf = stranger.app.shelf
    found = {
        (label.id == party.id, label.name.endswith("(before restoring)")): next(
            member.pools["hp"]
            for member in fracas.parse(shelf.get(PARTY, label.id)[1]).members
            if member.id == "brannoc"
        )
        for label in shelf.labels(PARTY)
    }
    assert found == {(True, False): 1, (False, True): 5}
    assert hit_points(stranger) == [1, 5]


def test_a_draft_with_a_rival_goes_in_the_library(owner, stranger):
    stranger.give("pack.json", pack(Owl=3))
    for _ in range(2):
        stranger.give("backup.json", backed_up(owner))
    names = sorted(label.name for label in stranger.app.shelf.labels(ENCOUNTER))
    assert names == ["New encounter", "New encounter (from backup)"]
    stranger.visit("new")
    assert [me.id for me in stranger.app.screen.draft.fight.creatures] == ["owl"]


def test_a_backup_mends_a_damaged_fight_and_carries_damaged_and_newer_ones(owner, stranger):
    file, key = backed_up(owner), owner.fragment.replace("play/", "fracas:fight:")
    owner.store[key] = damaged = owner.store[key][:900]
    owner.store["fracas:fight:future"] = '{"name":"","ruleset":"x"}\n{"format":9,"\ud800'
    owner.give("backup.json", file)
    stranger.give("backup.json", backed_up(owner))

    texts = [stranger.app.shelf.get(FIGHT, x.id)[1] for x in stranger.app.shelf.labels(FIGHT)]
    assert damaged.partition("\n")[2] in texts and '{"format":9,"?' in texts
    assert fracas.Table(fracas.parse(max(texts, key=len)))["brannoc"].pools["hp"] == 5


def test_what_could_not_be_saved_is_in_the_backup(owner, stranger):
    owner.store.full = True
    owner.do("send", "gm set brannoc hp 2")
    owner.give("pack.json", pack(Owl=3))
    stranger.give("backup.json", backed_up(owner))
    assert hit_points(stranger) == [2]
    assert own_creatures(stranger) == {"Rat": 2, "Bat": 1, "Owl": 3}


@pytest.mark.parametrize("writes", range(12))
def test_restoring_that_runs_out_of_room_says_so_and_can_be_finished(owner, stranger, writes):
    file, put = backed_up(owner), stranger.store.put

    def filling(key, value):
        stranger.store.full = len(stranger.store) >= writes
        put(key, value)

    stranger.store.put = filling
    shown = stranger.give("backup.json", file)
    assert ("no room" in shown) == (not stranger.app.shelf.labels(FIGHT))
    del stranger.store.put
    stranger.store.full = False
    stranger.give("backup.json", file)
    for kind in (FIGHT, PARTY, ENCOUNTER):
        assert stranger.app.shelf.labels(kind) == owner.app.shelf.labels(kind)
    assert stranger.journal == owner.journal
    assert own_creatures(stranger) == {"Rat": 2, "Bat": 1}


def test_a_backup_too_large_for_one_file_comes_in_parts_that_open_in_any_order(
    owner, stranger, monkeypatch
):
    monkeypatch.setattr(making, "PART_SIZE", 5000)
    assert "files. Keep them all" in owner.do("back-up", "")
    assert len(owner.downloads) > 2
    for file in reversed(owner.downloads):
        stranger.give("part.json", file.encode())
    assert (hit_points(stranger), stranger.gallery) == ([5], owner.gallery)
    assert own_creatures(stranger) == {"Rat": 2, "Bat": 1}


def test_homebrew_that_does_not_read_is_set_aside_and_spoils_none_that_is_here(owner):
    written = json.loads(backed_up(owner))
    (name,) = [name for name in written["settings"] if name.startswith("homebrew")]
    written["settings"][name] = '{"creatures": [{"name": "Imp", "kind": "adversary", "hp": "x"}]}'
    assert "set aside" in owner.give("backup.json", json.dumps(written).encode())
    assert own_creatures(owner) == {"Rat": 2, "Bat": 1}

    (aside,) = owner.app.shelf.names(f"{name}:")
    assert aside in owner.do("backup", "")
    owner.do("download-aside", aside)
    assert "difficulty: this is required" in owner.give("pack.json", owner.downloads[-1].encode())


def test_a_backup_writes_only_what_a_backup_may(owner, stranger):
    written = json.loads(backed_up(owner))
    fight = written["records"][0]
    fight["thumbnail"] = "https://example.org/pixel.png"
    written["settings"] |= {
        "fight:planted": "x",
        "looked-at": fight["id"],
        f"portraits:{GAME}": '{"brannoc": "no id", "": "0123456789abcdef"}',
    }
    written["pictures"] = {"0123456789abcdef": pictures.encoded(PNG), "0" * 16: "PHN2Zz4="}

    shown = stranger.give("backup.json", json.dumps(written).encode())

    assert "Damaged, and left out: 2 pictures" in shown and "example.org" not in shown
    assert (stranger.gallery, stranger.app.shelf.portraits(GAME)) == ({}, {})
    assert not {"fracas:fight:planted", "fracas:looked-at"} & stranger.store.keys()


@pytest.mark.parametrize(
    ("cause", "fields"),
    [
        ("newer Fracas", {"format": 99, "drawers": []}),
        ("at most 5,000", {"settings": {str(n): "" for n in range(5001)}}),
        ("records[0].kind", {"records": [{"kind": "theme"}] * 100_000}),
        ("cut short", {}),
    ],
)
def test_a_backup_that_cannot_be_read_names_the_cause_at_once(stranger, cause, fields):
    file = json.dumps({"fracas_backup": 0, **fields}).encode()
    start = time.process_time()
    assert cause in stranger.give("backup.json", file if fields else file[:-1])
    assert time.process_time() - start < 1
    assert stranger.store == {}


def test_no_damage_to_a_backup_faults_or_costs_anything_that_is_here(owner):
    rng, sound = random.Random(1), json.loads(backed_up(owner))
    for record in sound["records"]:
        del record["history"][2:]
    junk = [None, -1, 1e300, "", "x", "[]", "{}", '{"creatures":[1]}', "[" * 3000, [], {}, [[]]]
    junk += ["deflated:AAAA", "a\nb", "\ud800"]
    before = {key: text for key, text in stored(owner).items() if "unused" not in key}
    for _ in range(150):
        written = copy.deepcopy(sound)
        part = rng.choice([written, written["settings"], written["pictures"], *written["records"]])
        part[rng.choice(list(part))] = rng.choice(junk)
        owner.give("backup.json", json.dumps(written).encode())
        assert before.items() <= owner.store.items()
        owner.store.clear()
        owner.store.update(before)
