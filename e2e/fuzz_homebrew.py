"""The fuzz run's rows for homebrew. Each built-in entry is a seed, and someone fights with it."""

import tomllib
from contextlib import suppress
from functools import cache, partial

import trying
from fuzz import Parser
from random_play import PROFILES

import fracas
from fracas import packs, registry
from fracas.content import _pack


@cache
def entries(game, profile):
    """As they are written, by kind and id."""
    rules = registry.ruleset(game)(profile)
    folders = rules.folder() / "content", rules.folder() / "content" / profile
    return {
        kind: {key: tomllib.loads(text)[key] for key, text in _pack(folders, kind).items()}
        for kind in rules.kinds
    }


def seeds(game, profile):
    listed = entries(game, profile).items()
    return [{f"{kind} {key}": entry} for kind, each in listed for key, entry in each.items()]


@cache
def holder(game, profile, kind, key):
    """A creature that has that entry: a built-in one if there is one, or else one made to."""
    library, known = registry.ruleset(game)(profile).library(), entries(game, profile)
    blocks = list(known["creatures"].values())
    if found := next((block for block in blocks if f"'{key}'" in str(block)), None):
        return found
    heroes = [block for block in blocks if "class" in block or kind in block]
    heroes = [
        {"name": "Hero", "class": of, "level": 17} for of in known.get("classes", ())
    ] + heroes
    one = {"classes": "class", "subclasses": "subclass", "species": "species"}.get(kind)
    one = one or kind.replace("ies", "y").removesuffix("s")
    for hero in heroes[:30]:
        for change in ({kind: [key]}, {one: key}):
            with suppress(fracas.BadInput):
                library.read("creatures", hero | change)
                return hero | change
    return blocks[0]


def homebrew(game, profile, given):
    rules = registry.ruleset(game)(profile)
    for name, entry in given.items():
        kind, _, key = name.partition(" ")
        own = {kind: [entry | {"id": key} if isinstance(entry, dict) else entry]}
        with fracas.models.reading():
            own = fracas.Pack(ruleset=game, homebrew=own).homebrew
        star = key if kind in ("creatures", "summons") else "holder"
        if star == "holder":
            own = packs.merged(
                own, {"creatures": [holder(game, profile, kind, key) | {"id": star}]}
            )
        scene = {"environment": key} if kind == "environments" else {}
        table = trying.duel(game, profile, own, star, key, scene)
        if star == "holder":
            rules.card(table.arena.library.get(kind, key))


def _row(game, profile):
    run, share = partial(homebrew, game, profile), 4 if game == "dnd5e" else 1
    return Parser(f"homebrew-{game}-{profile}", partial(seeds, game, profile), run, share)


PARSERS = [
    _row(game, profile)
    for game, profile in PROFILES
    if profile == next(iter(registry.ruleset(game).profiles))
    or not registry.ruleset(game).one_library
]
