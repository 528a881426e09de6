"""An input just beyond each stated limit, and the words that refuse it."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from fuzz_imports import bx, cellar, files
from fuzz_own import fixtures
from trying import ROOT

import fracas
from fracas import links
from fracas.dice import Dice
from fracas_web.backup import file as backup_file

MB = 1_000_000


class Oversized(NamedTuple):
    name: str
    read: Callable[[Any], object]
    make: Callable[[], Any]
    said: str
    is_heavy: bool = False
    """Whether it takes too much time or memory to make in every test run."""


def opened(data):
    document = fracas.parse(data)
    if isinstance(document, fracas.Encounter | fracas.Save):
        return fracas.Table(document)
    return document


def encounter(width=9, **changes):
    wolf = {"id": "a", "from": "wolf", "side": "foes", "at": [0, 0]}
    drawn = {"width": width, "height": 250} | changes.pop("map", {})
    return json.dumps({"ruleset": "dnd5e", "map": drawn, "creatures": [wolf]} | changes)


def changed(name, **changes):
    return json.dumps(json.loads(fixtures(name)[0]) | changes)


def state(**changes):
    return changed("save.json", state=json.loads(fixtures("save.json")[0])["state"] | changes)


def pack(*creatures):
    return json.dumps({"ruleset": "dnd5e", "homebrew": {"creatures": creatures}})


def nested(depth):
    return json.loads("[" * depth + "]" * depth)


def link(text):
    return links.pack(text.encode(), "https://example.org/")


def crowd(count, **more):
    return [{"id": f"c{n}", "from": "wolf", **more} for n in range(count)]


def block():
    return (ROOT / "rulesets/tests/dnd5e_blocks/barrow-hound-2014.txt").read_text() + "\n"


def note(body):
    return f"```statblock\nname: Imp\n{body}\n```\n"


def aliases():
    lines = [f"k{n}: &k{n} [{', '.join([f'*k{n - 1}'] * 9)}]" for n in range(1, 12)]
    return note("\n".join(["k0: &k0 [a]", *lines]))


def outline(count):
    return json.dumps(cellar(line_of_sight=[[{"x": 1, "y": 1}] * count]))


def runaway(dice):
    """A fight with a creature whose wounds heal it and wound it again, many times over."""
    steps = [{"do": "heal", "dice": "999"}, {"do": "damage", "dice": dice, "type": "fire"}] * 3
    trait = {"name": "Echo", "triggers": [{"on": "damaged", "steps": steps}]}
    wolf = {"name": "Wolf", "ac": 10, "hp": 999, "traits": [trait]}
    foes = [{"id": side, "from": "wolf", "side": side, "at": [n, 0]} for n, side in enumerate("ab")]
    return opened(encounter(creatures=foes, homebrew={"creatures": [wolf]}))


def hurt(table):
    table.do("gm damage a 1")


def _map(part, count, *each):
    said = f"map.{part}: may have at most {count - 1:,}"
    return Oversized(part, opened, lambda: encounter(map={part: [*each] * count}), said)


_AT, _WALL = {"at": [0, 0]}, [0, 0, 1, 0]
_O, _IMPORT, _BACKUP = Oversized, fracas.convert, backup_file.read
LIMITS = [
    _O("file", opened, lambda: encounter().encode() + b" " * 20 * MB, "larger than 20 MB"),
    _O("with pictures", opened, lambda: bytes(200 * MB + 1), "200 MB with its pictures"),
    _O("inflated link", opened, lambda: link(" " * 21 * MB), "holds more than 20 MB", True),
    _O("values", opened, lambda: encounter(x=[0] * 2_000_001), "2,000,000 values"),
    _O("fields", opened, lambda: json.dumps(dict.fromkeys(range(10_001))), "10,000 fields"),
    _O("nesting", opened, lambda: "[" * MB, "nested too deeply"),
    _O("nested homebrew", opened, lambda: pack({"x": nested(101)}), "more than 100 deep"),
    _O("map", opened, lambda: encounter(width=251), "less than or equal to 250"),
    _map("walls", 10_001, _WALL),
    _map("doors", 1001, {"at": _WALL}),
    _map("props", 1001, {"icon": "rat", **_AT}),
    _map("lights", 501, {"bright": 1, **_AT}),
    _O("creatures", opened, lambda: encounter(creatures=crowd(501, side="a", **_AT)), "most 500"),
    _O("party", opened, lambda: changed("party.json", members=crowd(101)), "at most 100"),
    _O("entries", opened, lambda: pack(*[{"name": "A"}] * 2001), "at most 2,000"),
    _O("entry", opened, lambda: pack({"name": "A" * 300_001}), "larger than 300 KB"),
    _O("name", opened, lambda: encounter(name="A" * 81), "at most 80"),
    _O("state", opened, lambda: state(x="A" * 5 * MB), "more than 5 MB of state"),
    _O("state's values", opened, lambda: state(x=[0] * 300_001), "300,000 values"),
    _O("script line", lambda line: opened(encounter()).do(line), lambda: "a" * 2001, "most 2000"),
    _O("dice", Dice.parse, lambda: "201d2", "over 200 dice"),
    _O("dice's total", Dice.parse, lambda: "3d1000", "more than 2000"),
    _O("kept dice", Dice.parse, lambda: "21d20kh1", "larger than 20d20"),
    _O("effects a step", hurt, lambda: runaway("1"), "more than 2,100 effects"),
    _O("dice a step", hurt, lambda: runaway("200d2"), "more than 100,000 dice", True),
    _O("backup", _BACKUP, lambda: bytes(200 * MB + 1), "larger than 200 MB"),
    _O(
        "backup's settings",
        _BACKUP,
        lambda: changed("backup.json", settings=dict.fromkeys(range(5001), "")),
        "at most 5,000",
    ),
    _O("imported JSON", _IMPORT, lambda: "[" + " " * 20 * MB, "larger than 20 MB"),
    _O("imported text", _IMPORT, lambda: "A" * (5 * MB + 1), "larger than 5 MB"),
    _O("imported lines", _IMPORT, lambda: "A\n" * 50_001, "50,000 lines"),
    _O("imported list", _IMPORT, lambda: json.dumps([files.INITIATIVE] * 2001), "limit is 2,000"),
    _O("5e blocks", _IMPORT, lambda: block() * 101, "100 stat blocks"),
    _O(
        "5e text",
        _IMPORT,
        lambda: block() + "Lore\n" + ("A b. " * 20 + "\n") * 10_000,
        "1,000,000 char",
        True,
    ),
    _O("5e action", _IMPORT, lambda: block() + "a " * 3001, "runs past 6,000"),
    _O(
        "5e actions",
        _IMPORT,
        lambda: json.dumps(files.TETRA | {"actions": [{"name": "A", "desc": "B."}] * 301}),
        "300",
    ),
    _O(
        "Foundry items",
        _IMPORT,
        lambda: json.dumps(files.FOUNDRY_5 | {"items": [files.item("A", "loot")] * 1501}),
        "1,500",
    ),
    _O("note's blocks", _IMPORT, lambda: note("") * 301, "300 stat blocks"),
    _O("note's block", _IMPORT, lambda: note("a: " + "b" * 50_000), "past 50,000"),
    _O("YAML aliases", _IMPORT, aliases, "10,000 values, with its aliases"),
    _O("YAML nesting", _IMPORT, lambda: note("a: " + "[" * 21 + "]" * 21), "20 levels"),
    _O("B/X file", _IMPORT, lambda: bx.PARTY + (" " * 99 + "\n") * 2500, "longer than 250,000"),
    _O("B/X line", _IMPORT, lambda: bx.PARTY + "a" * 4001, "longer than 4,000"),
    _O(
        "B/X party",
        _IMPORT,
        lambda: "".join(f"- A{n} | Thief | Level 1\n  - AC 7 | HP 3\n" for n in range(61)),
        "at most 60",
    ),
    _O("B/X group", _IMPORT, lambda: "Goblin 201 dungeon 30", "200"),
    _O("Daggerheart entries", _IMPORT, lambda: files.PASTED_OX * 2001, "20,000 lines", True),
    _O("UVTT points", _IMPORT, lambda: outline(200_001), "200,000 points"),
    _O("UVTT file", _IMPORT, lambda: outline(2).encode().ljust(200 * MB + 1), "200 MB", True),
]
