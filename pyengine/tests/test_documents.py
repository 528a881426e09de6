import copy
import json
import os
import random
import zlib
from base64 import b64encode

import pytest

import fracas
from fracas import BadInput, Table, documents, links


def opened(written):
    return Table(fracas.parse(json.dumps(written)))


def changed(written, path, value):
    """A copy with one value set, at a path like `creatures.1.at`. `...` removes it."""
    whole = part = copy.deepcopy(written)
    *parents, last = [int(key) if key.isdigit() else key for key in path.split(".")]
    for key in parents:
        part = part[key]
    if value is ...:
        del part[last]
    else:
        part[last] = value
    return whole


@pytest.fixture
def saved(duel):
    """A save with an effect, an undo, queued dice and an open question."""
    duel.run("gm add bo dazed\ndice d20 15 3\nada use strike dan")
    return json.loads(fracas.dump(duel.save()))


# Encounter files


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_encounter_is_read_as_editors_save_it(written, encoding):
    text = json.dumps(changed(written, "name", "Café"), ensure_ascii=False, indent=1)
    assert fracas.parse(text.replace("\n", "\r\n").encode(encoding)).name == "Café"


def test_keys_and_names_are_read_in_any_case(written):
    written["map"] |= {"Ground": "Grass"}
    written["creatures"][2] |= {"from": "Bulwark", "side": "FOES"}
    table = opened({key.upper(): value for key, value in written.items()})
    assert (table.arena.encounter.map.ground, table.fight.sides) == ("grass", ["party", "foes"])


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("ruleset", "tyo", "ruleset: unknown ruleset 'tyo'; did you mean 'toy'?"),
        ("profile", "standrd", "profile: unknown profile 'standrd'; did you mean 'standard'?"),
        ("creatures.1.from", "duelist", "creatures[1].from: unknown creature 'duelist'; did you"),
        ("creatures.1.sid", "foes", "creatures[1]: unknown field 'sid'; did you mean 'side'?"),
        ("creatures.1.side", ..., "creatures[1].side: this is required"),
        ("creatures.1.side", "\x07", "creatures[1].side: this cannot be blank"),
        ("creatures.1.side", "Draw", "'draw' is an outcome"),
        ("creatures.1.id", "ADA", "two have the id 'ada'"),
        ("creatures.1.id", "gm", "creatures[1].id: 'gm' is a command"),
        ("creatures.1.id", "two words", "must be one word"),
        ("creatures.1.at", "3,2", "creatures[1].at: should be a list in [ ], not '3,2'"),
        ("creatures.1.at", [1.5, 2], "creatures[1].at[0]: should be a whole number"),
        ("creatures.1.at", [2, 2], "creatures[1].at: 2,2 is taken by Ada"),
        ("creatures.1.at", [8, 3], "creatures[1].at: 8,3 is blocked"),
        ("creatures.1.at", [12, 0], "creatures[1].at: 12,0 is off the 12x8 map"),
        ("creatures.1.pools", {"hp": 21}, "creatures[1].pools: hp runs from 0 to 20, not 21"),
        ("creatures", [], "creatures: needs at least 1"),
        ("map", None, "map: should be an object in { }, not null"),
        ("map.width", 251, "map.width: should be less than or equal to 250"),
        ("map.rows", ["." * 12] * 7, "rows has 7 lines, but this is the 12x8 map"),
        ("map.rows", ["." * 11 + "?"] * 8, "rows[0] has '?'"),
        ("map.walls", [[0, 0, 13, 0]], "walls[0] runs off the 12x8 map"),
        ("map.walls", [[0, 0, 1, 0]] * 10_001, "map.walls: may have at most 10,000 entries"),
        ("map.doors.0.at", [1, 1, 1, 1], "doors[0] needs a length"),
        ("played_by_app", ["foe"], "played_by_app: unknown side 'foe'; did you mean 'foes'?"),
        ("homebrew", {"creatures": [{"name": "X", "damage": "d"}]}, "creatures[0]: damage: 'd' is"),
        ("homebrew", {"creatures": [{"manual": [0] * 200_000}]}, "larger than 300 KB"),
        ("format", 2, "made by a newer Fracas (format 2"),
        ("Format", "2", "made by a newer Fracas (format 2"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_encounter_names_the_field_and_the_cause(written, path, value, message):
    with pytest.raises(BadInput) as caught:
        opened(changed(written, path, value))
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b" \n", "is empty"),
        (b'{"a": 1,\n}', "line [12], column .*not valid JSON"),
        (b"[]", "one JSON object"),
        (b'{"seed": 1, "seed": 2}', "'seed' is given twice"),
        ('{"name": "Café"}'.encode("cp1252"), "not UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
        (b'{"seed": ' + b"9" * 5000 + b"}", "too many digits"),
        (rb'{"name": "\ud800"}', "a damaged character"),
    ],
    ids=range(8),
)
def test_what_is_not_a_document_says_why(data, message):
    with pytest.raises(BadInput, match=message):
        fracas.parse(data)


def test_the_largest_encounter_opens_and_one_creature_more_does_not():
    walls = [[x, y, x + 1, y] for x in range(200) for y in range(100, 150)]
    crowd = [
        {"id": f"c{n}", "from": "pawn", "side": "ab"[n % 2], "at": [n % 250, n // 250]}
        for n in range(501)
    ]
    written = {"ruleset": "toy", "map": {"width": 250, "height": 250, "walls": walls}}
    table = opened(written | {"creatures": crowd[:500]})
    table.run("c0 use strike c1")
    assert len(Table(fracas.load(fracas.link(table))).fight.creatures) == 500
    with pytest.raises(BadInput, match="creatures: may have at most 500"):
        opened(written | {"creatures": crowd})
    with pytest.raises(BadInput, match="walls add up to more than 200,000"):
        opened(changed(written, "map.walls", [[0, 0, 250, 250]] * 600) | {"creatures": crowd[:2]})


def test_homebrew_takes_the_place_of_a_built_in_and_travels_in_a_save(written):
    table = opened(written | {"homebrew": {"creatures": [{"name": "Pawn", "hp": 77}]}})
    assert Table(fracas.load(fracas.link(table)))["ada"].stats.hp == 77


# Saves


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("state.creatures.0.stats", "pwan", "did you mean 'pawn'"),
        ("state.creatures.0.at", [99, 0], "'ada' does not fit on the map"),
        ("state.creatures.0.id", "dan", "each with its own id"),
        ("state.creatures.0.side", "prty", "did you mean 'party'"),
        ("state.creatures.0.pools", {}, "'hp' is missing"),
        ("state.creatures.0.health", 3, "state.creatures[0].health: there is no such field"),
        ("state.effects.0.target", "eve", "damaged"),
        ("state.effects.0.source", "dann", "did you mean 'dan'"),
        ("state.flow.who", "eve", "damaged"),
        ("state.open_doors", [1], "no such door"),
        ("state.dice", {"20": {"faces": []}}, "queued for a d20"),
        (
            "history.log.0.0.type",
            "phrase",
            "log[0][0]: unknown type 'phrase'; did you mean 'phase'",
        ),
        ("history.log.0.0.text", [0] * 200_000, "history.log[0][0]: this part is larger than"),
        ("seats.app", [0] * 200_000, "seats: this part is larger than"),
        ("state.creatures", [0] * 400_000, "state: this holds more than 300,000 values"),
        ("encounter.creatures.0.from", "pwan", "encounter: creatures[0].from"),
        ("format", 2, "newer Fracas"),
    ],
)
def test_a_damaged_save_names_the_damage(saved, path, value, message):
    with pytest.raises(BadInput) as caught:
        opened(changed(saved, path, value))
    assert message in str(caught.value)


@pytest.mark.parametrize("snapshot", ["@@", b64encode(zlib.compress(b"{}")).decode(), None])
def test_damage_in_the_undo_history_costs_only_the_undo(saved, snapshot):
    if snapshot is None:
        state = json.dumps(changed(saved["state"], "flow.who", "eve"))
        snapshot = b64encode(zlib.compress(state.encode())).decode()
    table = opened(changed(saved, "history.past.1.snapshot", snapshot))
    before = fracas.dump(table.save())
    with pytest.raises(BadInput, match="history"):
        table.do("undo")
    assert fracas.dump(table.save()) == before
    table.do("answer parry")


def test_a_save_in_which_nobody_is_acting_moves_on(saved):
    table = opened(changed(changed(saved, "pending", None), "state.flow.who", None))
    assert [me.id for me in table.acting] == ["dan"]


def test_writing_replaces_a_file_whole_or_not_at_all(duel, tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "fight.json"
    documents.write(duel, path)
    before = path.read_bytes()
    duel.do("ada end")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BadInput, match="No space left"):
        documents.write(duel, path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_a_save_too_large_to_open_sheds_its_oldest_history(duel, tmp_path, monkeypatch):
    duel.run("gm set ada hp 5\n" * 60 + "gm set ada hp 1")
    monkeypatch.setattr(documents, "MAX_BYTES", 10_000)
    documents.write(duel, tmp_path / "fight.json")
    table = Table(fracas.load(tmp_path / "fight.json"))
    table.do("undo")
    assert table["ada"].pools["hp"] == 5


# Links


@pytest.fixture
def link(written):
    return fracas.link(fracas.Encounter.model_validate(written), "https://example.org/a/#old")


def test_a_link_opens_a_fight_inside_its_question(saved):
    table = Table(fracas.load(fracas.link(opened(saved))))
    assert fracas.status(table) | {"log": []} == fracas.status(opened(saved)) | {"log": []}
    assert table.asking and not table.history.past and not table.history.log


@pytest.mark.parametrize(
    "pasted",
    [
        lambda link: f"<{link}>",
        lambda link: f" {link}.\n",
        lambda link: f"Tonight: [our fight]({link}) see you there",
        lambda link: f"{link[:80]}\r\n{link[80:]}",
        lambda link: link.replace("#fight=", "%23fight%3D") + "&from=mail",
        lambda link: link.replace("_", "\\_").replace("-", "\\-"),
        lambda link: f"{link}\n".encode("utf-8-sig"),
    ],
)
def test_a_link_survives_being_pasted(link, pasted):
    assert link.startswith("https://example.org/a/#fight=")
    assert fracas.parse(pasted(link)) == fracas.load("toy-duel")


def test_a_link_cut_anywhere_says_so(link):
    # The last letter is padding, and the few bits before it may be zeros.
    for end in range(len("https://e"), len(link)):
        try:
            assert fracas.load(link[:end]) == fracas.load(link) and end >= len(link) - 3
        except BadInput as error:
            assert "cut short" in str(error)


def test_a_damaged_link_never_opens_as_another_fight(link):
    rng, refused = random.Random(1), 0
    for at in range(link.index("=") + 1, len(link)):
        try:
            found = fracas.load(link[:at] + rng.choice("Aq7_*é") + link[at + 1 :])
        except BadInput as error:
            refused += "this link" in str(error)
        else:
            assert found == fracas.load(link)
    assert refused > len(link) * 0.8


def test_a_link_that_swells_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(documents, "MAX_BYTES", 1_000_000)
    with pytest.raises(BadInput, match="holds more than 1 MB"):
        fracas.load(links.pack(b" " * 2_000_000, "https://example.org/"))


def test_a_link_from_a_newer_version_says_to_update(written):
    newer = json.dumps(written | {"format": 2, "weather": "rain"}).encode()
    with pytest.raises(BadInput, match="Update Fracas"):
        fracas.load(links.pack(newer, "https://example.org/"))
