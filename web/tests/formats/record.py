"""Writes what this format's files look like, for every later version to be tested on.

record.py accept   records additions to the schema, and refuses any other change
record.py write    writes the fixtures and the schema of a new format number
record.py anew     the same over those that are there; only for a format never released
"""

import json
import shutil
import sys
from base64 import b64decode
from pathlib import Path

import fracas
from fracas import registry
from fracas.models import FORMAT
from fracas_web import squeezing
from fracas_web.catalog import catalog

HERE = Path(__file__).parent
sys.path[:0] = [str(HERE), str(HERE.parent)]

import schemas  # noqa: E402
from conftest import MemoryGallery, MemoryJournal, MemoryStore, Tab  # noqa: E402

FOLDER = HERE / str(FORMAT)
NAMES = [schemas.DOCUMENTS, *sorted(registry.index())]
PIXEL = b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
)


def facts(table):
    return {
        "round": table.fight.state.round,
        "acting": [me.id for me in table.acting],
        "asked": table.asking and [table.asking.who, table.asking.question.key],
        "pools": table.fight.state.pools,
        "creatures": {
            me.id: {"hp": me.pools["hp"], "at": me.at, "conditions": sorted(me.conditions)}
            for me in table.fight.creatures
        },
    }


def sample(game, profile):
    """The one with the fewest creatures, of those with at least six."""
    default = next(iter(registry.ruleset(game).profiles))
    found = [fracas.load(name) for name in registry.samples(game)]
    found = [each for each in found if (each.profile or default) == profile] or found
    smallest = min(found, key=lambda each: (len(each.creatures) < 6, len(each.creatures)))
    return smallest.model_copy(update={"profile": profile, "seed": 1})


def played(encounter, stop, *, real_dice=False):
    """A fight in which someone is hurt, stopped at the first such moment that any seed gives."""
    for seed in range(1, 20):
        table = fracas.Table(encounter, seed=seed)
        table.seats.app = []
        table.start()
        fresh = {me.id: me.pools["hp"] for me in table.fight.creatures}
        while not table.outcome:
            if any(me.pools["hp"] != fresh.get(me.id) for me in table.fight.creatures):
                table.seats.real_dice = list(table.fight.sides) * real_dice
                if stop(table):
                    return table
            table.do("auto")
    return None


def pack_of(encounter):
    """A creature of each side, and an entry of each other kind."""
    rules = registry.ruleset(encounter.ruleset)(encounter.profile)
    library = rules.library(encounter.homebrew)
    blocks = {placed.side: library.creature(placed.block) for placed in encounter.creatures}
    entries = {kind: [library.get(kind, library.ids(kind)[0])] for kind in rules.kinds}
    entries["creatures"] = list(blocks.values())[:2]
    homebrew = {
        kind: [
            each.model_dump(mode="json") | {"id": f"own-{each.id}", "name": f"Own {each.name}"}
            for each in listed
        ]
        for kind, listed in entries.items()
    }
    stated = {
        "entries": {kind: [each["name"] for each in listed] for kind, listed in homebrew.items()},
        "hp": {f"own-{b.id}": rules.starting_pools(b)["hp"] for b in entries["creatures"]},
    }
    return fracas.Pack(ruleset=rules.id, profile=rules.profile, homebrew=homebrew), stated


def browser_of(table, pack):
    """With a party, some homebrew, a picture, and a fight that has outgrown its record."""
    tab = Tab(catalog(), MemoryStore(), MemoryJournal(), MemoryGallery())
    creature = pack.homebrew["creatures"][-1]
    own = pack.model_copy(update={"homebrew": {"creatures": [creature]}})
    tab.give("pack.json", fracas.dump(own).encode())
    tab.give("fight.json", fracas.dump(table.save(table.history.latest(2, 0, 0))).encode())
    me = next(me for me in table.fight.creatures if me.state == "up" and me.pools["hp"] > 1)
    for step in range(7):
        tab.do("send", f"gm set {me.id} hp {1 + step % 2}")
    tab.give("face.png", PIXEL, "portrait", f"{pack.ruleset}/{me.stats.id}")
    tab.do("keep-party", "0")
    stated = {"fight": facts(tab.table), "undos": 7, "first": facts(table)}
    return tab, stated | {"homebrew": creature["name"], "pictured": me.stats.id}


def fixtures(game):
    """Each file's name, its text, and what is true of it."""
    default, *others = registry.ruleset(game).profiles
    encounter = sample(game, default)
    table = played(encounter, lambda table: not table.asking)
    rolling = played(encounter, lambda t: t.asking and t.asking.question.dice, real_dice=True)
    asking = played(encounter, lambda table: table.asking) or rolling
    for name, each in (("save.json", table), ("save-paused.json", asking)):
        yield name, fracas.dump(each.save(each.history.latest(3, 1, 0))), facts(each)
    yield "link-paused.txt", fracas.link(rolling), facts(rolling)
    placed = {each.id: each.at for each in encounter.creatures}
    yield "encounter.txt", fracas.link(encounter), {"name": encounter.name, "placed": placed}
    for profile in others:
        each = played(sample(game, profile), lambda table: table.asking, real_dice=True)
        yield f"link-{profile}.txt", fracas.link(each), facts(each)
    side = table.fight.sides[0]
    party = fracas.Party.of(table.fight, encounter, side, "The survivors")
    left = {member.id: table[member.id].pools["hp"] for member in party.members}
    yield "party.json", fracas.dump(party), left
    pack, stated = pack_of(encounter)
    yield "pack.json", fracas.dump(pack), stated
    tab, stated = browser_of(table, pack)
    tab.do("back-up", "")
    yield "backup.json", tab.downloads[-1], stated
    if game == NAMES[1]:  # storage is laid out alike for every game
        store = {k: squeezing.squeezed(v) if len(v) > 2000 else v for k, v in tab.store.items()}
        journal = [[*key, text] for key, text in tab.journal.items()]
        pictures = {name: data.hex() for name, data in tab.gallery.items()}
        whole = {"store": store, "journal": journal, "pictures": pictures}
        yield "storage.json", json.dumps(whole), stated


def write_schemas(records):
    for name, record in records.items():
        (FOLDER / f"{name}.schema.json").write_text(schemas.written(record), encoding="utf-8")


def write(games):
    made = {game: list(fixtures(game)) for game in games}
    for game, files in made.items():
        shutil.rmtree(FOLDER / game, ignore_errors=True)
        (FOLDER / game).mkdir(parents=True)
        for name, text, _ in files:
            (FOLDER / game / name).write_text(text + "\n", encoding="utf-8")
        lines = ",\n".join(f'"{name}": {json.dumps(stated)}' for name, _, stated in files)
        (FOLDER / game / "facts.json").write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")


def main(command):
    if command not in ("accept", "write", "anew"):
        return __doc__
    if command == "write" and FOLDER.exists():
        return f"Format {FORMAT} is recorded already. Raise fracas.models.FORMAT first."
    records = {name: schemas.describe(name) for name in NAMES}
    for name, record in records.items() if command == "accept" else ():
        path = FOLDER / f"{name}.schema.json"
        if path.exists() and (found := schemas.breaks(json.loads(path.read_bytes()), record)):
            return "\n".join([f"These changes to {name} need a new format number:", *found])
    write([game for game in NAMES[1:] if command != "accept" or not (FOLDER / game).exists()])
    write_schemas(records)
    return None


if __name__ == "__main__":
    sys.exit(main(" ".join(sys.argv[1:])))
