"""Importing, packs, and sheets that change between fights."""

import pytest

import fracas
from fracas import packs, registry
from fracas.questions import Pause

ROSTER = "ROSTER\nÉlan 7\nImp\n"


@pytest.mark.parametrize("data", [ROSTER, ("\ufeff" + ROSTER.replace("\n", "\r\n")).encode()])
def test_the_game_that_knows_a_format_claims_it(data):
    found = fracas.convert(data)
    assert [(e.id, e.hp) for e in found.entries()["creatures"]] == [("élan", 7), ("imp", 10)]
    assert found.warnings == ("Imp has no HP",)
    assert fracas.parse(fracas.dump(found.document)) == found.document


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("Dear diary", "no format that Fracas imports. It reads, for Toy, a roster"),
        ("ROSTER\nImp many", r"creatures\[0\]: hp: should be a whole number"),
        (b"ROSTER\n\xff", "not UTF-8"),
        (" \n", "empty"),
        ("x" * 5_000_001, "larger than 5 MB"),
    ],
    ids=range(5),
)
def test_what_cannot_be_imported_says_why(data, cause):
    with pytest.raises(fracas.BadInput, match=cause):
        fracas.convert(data, "toy")


def test_only_the_homebrew_in_use_travels():
    homebrew = {
        "creatures": [{"name": "Hag", "knows": [{"spell": "Bog Fire"}]}, {"name": "Imp"}],
        "spells": [{"id": "bog-fire", "calls": "newt"}, {"name": "Hex"}],
        "pets": [{"name": "Newt", "owner": "hag"}],
    }
    kept = {kind: entries[:1] for kind, entries in homebrew.items()}
    assert packs.used(homebrew, ["hag"]) == kept
    assert packs.used(homebrew, ["ogre"]) == {}


def party(*blocks, **fields):
    members = [{"id": f"m{n}", "from": block, "pools": {"hp": 6}} for n, block in enumerate(blocks)]
    return fracas.Party(ruleset="toy", name="Ours", members=members, **fields)


def sheets(party):
    return [(me.stats.hp, me.stats.speed, me.pools["hp"]) for me in party.camp().fight().creatures]


def test_an_activity_asks_on_the_same_dice_and_changes_one_members_sheet():
    before = party("pawn", "pawn")
    with pytest.raises(Pause) as asked:
        before.do("train", member="m1", ask=True, seed=3)
    assert (asked.value.who, asked.value.question.key) == ("m1", "train")
    fast, log = before.do("train", member="m1", answers=["speed"], ask=True, seed=3)
    tough, _ = fast.do("train", member="m1", seed=3)
    gain = log[0].total
    assert sheets(fracas.parse(fracas.dump(tough))) == [(10, 4, 6), (10 + gain, 4 + gain, 6)]
    assert len(tough.homebrew["creatures"]) == 1


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"member": "m1"}, "Train: too big"),
        ({"member": "m0", "answers": ["wit"]}, "unknown answer"),
        ({"member": "m0", "answers": ["hp", "hp"]}, "nothing asks"),
        ({}, "unknown member"),
    ],
)
def test_an_activity_that_cannot_be_done_says_why(given, cause):
    with pytest.raises(fracas.FracasError, match=cause):
        party("pawn", "giant").do("train", **given)


@pytest.mark.parametrize(("hp", "left"), [(15, 11), (3, 0)])
def test_a_rewritten_sheet_keeps_its_wounds(hp, left):
    after = party("pawn", "pawn").rewritten("m0", {"name": "Pia", "hp": hp})
    assert (after.members[0].name, after.members[0].pools) == ("Pia", {"hp": left})
    assert after.members[1].block == "pawn"


def test_a_source_is_kept_verbatim_unless_a_report_rewrites_it():
    sources = {"living.txt": "nobody", "notes.md": "\ufeff  as typed \r\n"}
    after, _ = fracas.parse(fracas.dump(party("guard", sources=sources))).do("sleep")
    assert after.sources == sources | {"living.txt": "Guard\r\n"}


def test_a_generator_rolls_by_its_seed():
    rules = registry.ruleset("toy")()
    made = [rules.generators[0].run(rules.library(), {"nights": 9}, n % 40) for n in range(80)]
    assert made[:40] == made[40:]
    assert {each["hp"] for each in made} == {10, 11, 12, 13}
