"""The saved and the ready-made parties of a game."""

import re
from functools import lru_cache

import fracas
from fracas import registry
from fracas.ruleset import AnyRuleset
from fracas_web.shelf import PARTY, Shelf


@lru_cache(maxsize=64)
def _party(text: str | bytes) -> fracas.Party | None:
    try:
        found = fracas.parse(text)
    except fracas.FracasError:  # opening it from the home screen says why
        return None
    return found if isinstance(found, fracas.Party) else None


@lru_cache(maxsize=8)
def _ready_made(ruleset_id: str) -> dict[str, bytes]:
    """By name, and a level 3 before a level 11."""
    paths = registry.parties(ruleset_id)
    names = sorted(paths, key=lambda name: re.sub(r"\d+", lambda n: n[0].zfill(4), name))
    return {name: paths[name].read_bytes() for name in names}


def known_parties(shelf: Shelf, rules: AnyRuleset) -> dict[str, fracas.Party]:
    """Those that can be played under this profile."""
    labels = (label for label in shelf.labels(PARTY) if label.ruleset == rules.id)
    saved = (shelf.get(PARTY, label.id) for label in labels)
    texts: dict[str, str | bytes] = {record[0].id: record[1] for record in saved if record}
    found = {name: _party(text) for name, text in (texts | _ready_made(rules.id)).items()}
    return {name: party for name, party in found.items() if party and rules.shares(party.profile)}
