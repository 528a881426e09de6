"""What any released version wrote still opens whole, and its schema changes only on purpose."""

import json
from dataclasses import field, make_dataclass
from pathlib import Path
from typing import Annotated, Literal

import pytest
from pydantic import Field

import fracas
from fracas import registry
from fracas.models import FORMAT
from fracas_web.shelf import FIGHT, PARTY

from .formats import schemas

FORMATS = Path(__file__).with_name("formats")
RECORD = "python web/tests/formats/record.py"
BROKEN = f"""Files that users have saved may no longer open:

{{}}

Undo that, or else: raise fracas.models.FORMAT, make the readers convert format {FORMAT}, and run
`{RECORD} write`. Leave the fixtures of earlier formats as they are."""


def fixtures(*patterns):
    paths = [path for each in patterns for path in sorted(FORMATS.glob(f"[0-9]*/*/{each}"))]
    cases = [(path, json.loads(path.with_name("facts.json").read_bytes())) for path in paths]
    return pytest.mark.parametrize(
        ("data", "facts"),
        [(path.read_bytes(), facts[path.name]) for path, facts in cases],
        ids=[path.relative_to(FORMATS).as_posix() for path in paths],
    )


def stands_as(table, facts):
    asking, fight = table.asking, table.fight
    assert (asking and [asking.who, asking.question.key]) == facts["asked"]
    assert (fight.state.round, [me.id for me in table.acting]) == (facts["round"], facts["acting"])
    assert facts["pools"].items() <= fight.state.pools.items()
    assert facts["creatures"] == {
        me.id: {"hp": me.pools["hp"], "at": list(me.at), "conditions": sorted(me.conditions)}
        for me in fight.creatures
    }


def plays_on(table):
    step = table.fight.state.step
    with table.unseated():
        table.start()
        for _ in range(12):
            table.do("auto" if not table.outcome else "")
    assert table.fight.state.step > step


@fixtures("save*.json", "link*.txt")
def test_a_fight_opens_as_it_was_left_and_plays_on(stranger, data, facts):
    stranger.give("fight", data)
    stands_as(stranger.table, facts)
    if stranger.table.history.past:
        stranger.table.do("undo")
        stranger.table.do("redo")
        stands_as(stranger.table, facts)
    plays_on(stranger.table)


@fixtures("encounter.txt")
def test_a_link_to_an_encounter_starts_it(data, facts):
    table = fracas.Table(fracas.parse(data))
    assert table.arena.encounter.name == facts["name"]
    assert {me.id: list(me.at) for me in table.fight.creatures} == facts["placed"]
    plays_on(table)


@fixtures("party.json")
def test_a_party_takes_its_wounds_into_a_new_fight(stranger, data, facts):
    stranger.give("party.json", data)
    stranger.do("muster", "")
    draft = stranger.app.screen.draft
    assert {me.id: me.pools["hp"] for me in draft.fight.creatures} == facts
    stranger.do("side", "foes")
    stranger.do("add", draft.fight.creatures[0].stats.id)
    plays_on(fracas.Table(draft.encounter(), seed=1))


@fixtures("pack.json")
def test_a_pack_gives_all_its_entries_and_its_creatures_fight(stranger, data, facts):
    stranger.give("pack.json", data)
    draft = stranger.app.screen.draft
    own = {kind: [each.name for each in draft.library.own(kind)] for kind in facts["entries"]}
    assert own == facts["entries"]
    for side, block in zip(("party", "foes"), facts["hp"], strict=True):
        stranger.do("side", side)
        stranger.do("add", block)
    assert {me.stats.id: me.pools["hp"] for me in draft.fight.creatures} == facts["hp"]
    plays_on(fracas.Table(draft.encounter(), seed=1))


def holds_everything(tab, facts):
    (fight,), (party,) = tab.app.shelf.labels(FIGHT), tab.app.shelf.labels(PARTY)
    assert party.name in tab.visit("")
    tab.visit(f"party/{party.id}")
    assert tab.app.screen.party.name == party.name
    tab.visit("new")
    assert [each.name for each in tab.app.screen.draft.library.own("creatures")] == [
        facts["homebrew"]
    ]
    tab.visit(f"play/{fight.id}")
    stands_as(tab.table, facts["fight"])
    assert [tab.table.arena.encounter.portraits[facts["pictured"]]] == list(tab.gallery)
    for _ in range(facts["undos"]):
        tab.table.do("undo")
    stands_as(tab.table, facts["first"])
    plays_on(tab.table)


@fixtures("backup.json")
def test_a_backup_restores_everything(stranger, data, facts):
    stranger.give("backup.json", data)
    holds_everything(stranger, facts)


@fixtures("storage.json")
def test_what_the_browser_stored_is_all_there(stranger, data, facts):
    stored = json.loads(data)
    stranger.store.update(stored["store"])
    stranger.journal.update({tuple(key): text for *key, text in stored["journal"]})
    stranger.gallery.update({key: bytes.fromhex(text) for key, text in stored["pictures"].items()})
    holds_everything(stranger, facts)


@pytest.mark.parametrize("name", [schemas.DOCUMENTS, *sorted(registry.index())])
def test_the_schema_is_the_one_recorded_for_this_format(name):
    folder = FORMATS / str(FORMAT)
    if not (path := folder / f"{name}.schema.json").exists():
        command = "accept" if folder.exists() else "write"
        pytest.fail(f"Format {FORMAT} of {name} is not recorded. Run `{RECORD} {command}`.")
    recorded, now = json.loads(path.read_bytes()), schemas.describe(name)
    if found := schemas.breaks(recorded, now):
        pytest.fail(BROKEN.format("\n".join(found[:20])), pytrace=False)
    if schemas.breaks(now | {"ids": {}}, recorded):
        pytest.fail(
            f"{name} takes more than it did, and old files still open. Run `{RECORD} accept`."
        )


def test_every_format_has_kept_its_fixtures():
    assert all(any(FORMATS.glob(f"{number}/*/save.json")) for number in range(1, FORMAT + 1))


def step(tag, name="Step", **fields):
    return make_dataclass(name, [("do", Literal[tag]), *fields.items()])


def spell(**changes):
    fields = {
        "level": (Annotated[int, Field(le=9)],),
        "cost": (Literal["action", "bonus"],),
        "steps": (list[step("heal", "Heal", amount=int) | step("push", "Push", cells=int)],),
        "reach": (int | None, field(default=1)),
    } | changes
    return make_dataclass(
        "Spell", [(key, *rest) for key, rest in fields.items() if rest], kw_only=True
    )


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"ritual": (bool, field(default=False))}, None),
        ({"cost": (Literal["action", "bonus", "free"],), "level": (float,)}, None),
        (
            {"steps": (list[step("push", "A", cells=int) | step("heal", "B", amount=int) | str],)},
            None,
        ),
        ({"ritual": (bool,)}, "Spell.ritual is now required"),
        ({"level": ()}, "Spell.level is gone"),
        ({"level": (str,)}, "Spell.level no longer takes integer"),
        ({"level": (Annotated[int, Field(le=5)],)}, "has the maximum 5"),
        ({"cost": (Literal["action"],)}, "no longer takes 'bonus'"),
        ({"reach": (int | None, field(default=2))}, "Spell.reach has another default"),
        ({"reach": (int, field(default=1))}, "no longer takes null"),
        ({"steps": (list[step("heal", amount=int) | str],)}, "no longer takes Push"),
        ({"steps": (list[step("heal", "A") | step("push", cells=int)],)}, "Heal.amount is gone"),
    ],
)
def test_a_change_is_called_breaking_when_an_old_file_could_fail(monkeypatch, changes, expected):
    records = []
    for model in (spell(), spell(**changes)):
        monkeypatch.setattr(schemas, "_roots", lambda _, model=model: ({"spells": model}, {}))
        records.append(schemas.describe("game"))
    found = schemas.breaks(*records)
    assert [expected in each for each in found] == [True] if expected else not found
