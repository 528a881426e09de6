"""The fuzz run's rows for Fracas's own formats, seeded with the fixtures of each."""

import json
from functools import cache

import trying
from fuzz import Parser

import fracas
from fracas import links, odds, registry
from fracas.dice import Dice
from fracas.history import Point
from fracas_web.prepare.draft import SIDES
from fracas_web.shelf import ENCOUNTER, FIGHT, PARTY

FIXTURES = trying.ROOT / "web" / "tests" / "formats"
DICE = ("2d6+3", "d20", "2d20kh1", "1d20-2d6kl1+4", "d%", "7")
MAPS = (".,_=+\n~%:c#\nTROX.", "..#\n.~.\n\n012\n009", ".")
LINES = (
    *("{me} move 3,4", "{me} use {action} {foe} anyway=yes", "{me} use {action} 2,2", "{me} end"),
    *("answer 3 4", "answer yes", "auto", "undo", "dice d20 15 3", "dice d6 always 4"),
    *("gm damage {me},{foe} 7", "gm heal {me} 3", "gm set {foe} hp 1", "gm add {me} prone 2"),
    *("gm effect {me} On%20fire 3", "gm remove {me} prone", "gm place {foe} 1,1", "gm edit 1"),
    *("gm door 1 open", "gm spawn {block} foes 2,2", "gm order {me} 2", "gm height {me} 3"),
    *("gm roll 2d6+3", "gm theater on", "gm side {me} foes", "gm dismiss {foe}"),
)


def fixtures(*patterns):
    return [path.read_bytes() for each in patterns for path in sorted(FIXTURES.glob(f"*/*/{each}"))]


def dice(text):
    read = Dice.parse(text)
    assert Dice.parse(str(read)) == read
    odds.mean(read)


@cache
def _saves():
    return [fracas.parse(data) for data in fixtures("save*.json")]


def script(text):
    table = fracas.Table(_saves()[len(text) % len(_saves())])
    me = table.acting[0] if table.acting else table.fight.creatures[0]
    action = next((offer.id for offer in table.offers(me.id) if offer.aim), "attack")
    names = {"me": me.id, "foe": table.fight.enemies(me)[0].id, "block": me.stats.id}
    for key, name in (names | {"action": action}).items():
        text = text.replace(f"{{{key}}}", name)
    before = fracas.dump(table.save())
    try:
        table.do(text)
    except fracas.FracasError:
        assert fracas.dump(table.save()) == before, "a refused line changed the fight"
        raise
    trying.play(table, 1)


def map_text(text):
    """A map's rows of letters, and after a blank line its rows of heights."""
    rows, _, heights = (part.split("\n") if part else [] for part in text.partition("\n\n"))
    drawn = {"width": len("".join(rows[:1])), "height": len(rows), "rows": rows, "heights": heights}
    document(json.dumps({"map": drawn}).encode())


def link(text):
    fracas.Table(fracas.parse(text)).view()


def _abridged():
    return [links.unpack(data.decode(), 10**6) for data in fixtures("*.txt")]


def document(data):
    tab = trying.give(data)
    trying.visit(tab, tab.fragment)


def _encounters():
    paths = [path for game in registry.index() for path in registry.samples(game).values()]
    return [path.read_bytes() for path in paths if not path.stem.startswith("bench-")]


def _maps():
    return [json.dumps({"map": json.loads(data)["map"]}).encode() for data in _encounters()]


def _states():
    """Saves in which nearly all that can be damaged is the state and the pending step."""
    saves = [json.loads(data) for data in fixtures("save*.json")]
    return [{str(n): {"state": s["state"], "pending": s["pending"]}} for n, s in enumerate(saves)]


def _numbered(parts, saves):
    """Each part with its save, unless the damage fell on the number that pairs them."""
    return [(save, parts[str(n)]) for n, save in enumerate(saves) if str(n) in parts]


def state(parts):
    for data, part in _numbered(parts, fixtures("save*.json")):
        saved = json.loads(data)
        document(json.dumps(saved | part if isinstance(part, dict) else part).encode())


def _points():
    return [{str(n): json.loads(s.history.past[-1].state())} for n, s in enumerate(_saves())]


def point(parts):
    for save, part in _numbered(parts, _saves()):
        table = fracas.Table(save)
        last = table.history.past.pop()
        table.history.past.append(Point.of(json.dumps(part).encode(), last.logged, last.pending))
        before = fracas.dump(table.save())
        try:
            table.do("undo")
        except fracas.FracasError:
            assert fracas.dump(table.save()) == before, "a refused undo changed the fight"
            raise
        trying.play(table, 4)


def backup(data):
    tab = trying.give(data)
    for kind, place in ((FIGHT, "play"), (PARTY, "party")):
        for label in tab.app.shelf.labels(kind)[:2]:
            trying.visit(tab, f"{place}/{label.id}")
    for fragment in ("new", "map", ""):
        tab.visit(fragment)
    for label in tab.app.shelf.labels(ENCOUNTER)[:2]:
        tab.do("muster", label.id)
    tab.do("backup", "")
    tab.do("back-up", "")


def _backups():
    """With a draft and an unfinished map, which only a backup brings from outside."""
    seeds = [json.loads(data) for data in fixtures("backup.json")]
    for seed in seeds:
        encounter = json.loads(next(r for r in seed["records"] if r["kind"] == FIGHT)["document"])
        draft = encounter["encounter"]
        profile = registry.ruleset(draft["ruleset"])(draft["profile"]).profile
        sides = dict(zip({c["side"]: 0 for c in draft["creatures"]}, SIDES, strict=False))
        draft["creatures"] = [c | {"side": sides[c["side"]]} for c in draft["creatures"]]
        seed["settings"][f"draft:{draft['ruleset']}:{profile}"] = json.dumps(
            draft | {"profile": profile}
        )
        seed["settings"]["game"] = f"{draft['ruleset']}:{profile}"
        seed["settings"]["map-in-progress:draft"] = json.dumps(draft["map"])
    return [json.dumps(seed).encode() for seed in seeds]


PARSERS = [
    Parser("dice", lambda: DICE, dice, 10),
    Parser("script", lambda: LINES, script, 2),
    Parser("map-text", lambda: MAPS, map_text),
    Parser("map-file", _maps, document),
    Parser("link", lambda: [data.decode() for data in fixtures("*.txt")], link, 5),
    Parser("abridged", _abridged, lambda data: link(links.pack(data, "")), 2),
    Parser("encounter", _encounters, document),
    Parser("party", lambda: fixtures("party.json"), document),
    Parser("pack", lambda: fixtures("pack.json"), document),
    Parser("save", lambda: fixtures("save*.json"), document),
    Parser("state", _states, state, 2),
    Parser("undo", _points, point),
    Parser("backup", _backups, backup, 0.5),
]
