"""Writes a document as briefly as it can be, for a link, and back out in full.

Defaults are left out. Lists of like objects become a column for each key, which deflates better.
"""

import json
from typing import Any

from fracas.encounter import Encounter
from fracas.errors import BadInput
from fracas.table import Table

_Written = dict[str, Any]
_AS_PLACED = {"id": "id", "side": "side", "stats": "from", "at": "at", "name": "name"}
"""A creature's keys that are null for as long as they are those of its placement."""
_MAP_LISTS = ("doors", "props", "lights")
_MOST_ROWS = 10_000


def _columns(rows: list[_Written], lean: list[_Written]) -> dict[str, list[Any]]:
    """Only the keys that some row of `lean` states."""
    stated = dict.fromkeys(key for row in lean for key in row)
    return {key: [row[key] for row in rows] for key in stated}


def _rows(columns: Any) -> Any:
    if not isinstance(columns, dict):
        return columns
    if len(columns) > 200 or any(len(column) > _MOST_ROWS for column in columns.values()):
        raise ValueError
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _whole(line: list[float]) -> list[float]:
    return [int(end) if end == int(end) else end for end in line]


def _encounter(encounter: Encounter) -> _Written:
    full = encounter.model_dump(mode="json", exclude={"pictures"})
    lean = encounter.model_dump(mode="json", exclude={"pictures"}, exclude_defaults=True)
    lean["creatures"] = _columns(full["creatures"], lean["creatures"])
    drawn = lean["map"]
    for door in full["map"]["doors"]:
        door["at"] = _whole(door["at"])
    if "walls" in drawn:
        drawn["walls"] = list(map(_whole, drawn["walls"]))
    drawn |= {key: _columns(full["map"][key], drawn[key]) for key in _MAP_LISTS if key in drawn}
    return lean


def _state(table: Table, full: _Written) -> _Written:
    arena = table.arena
    fight = arena.restore(json.dumps(full).encode())
    snapshot = arena.snapshot(fight, lean=True)
    try:
        exact = arena.snapshot(arena.restore(snapshot)) == arena.snapshot(fight)
    except ValueError:  # a game's state may have a default that cannot be left out, such as a tag
        exact = False
    lean: _Written = json.loads(snapshot) if exact else dict(full)
    placements = [each.model_dump(mode="json") for each in arena.encounter.creatures]
    for me, placed in zip(full["creatures"], placements, strict=False):
        me |= {key: None for key, its in _AS_PLACED.items() if me[key] == placed[its]}
    return lean | {"creatures": _columns(full["creatures"], lean["creatures"])}


def abridged(source: Encounter | Table) -> bytes:
    """A fight goes without its log, its undo history and its pictures."""
    if isinstance(source, Encounter):
        written = {"format": source.format, **_encounter(source)}
    else:
        save = source.save(source.history.latest(0, 0, 0))
        written = save.model_dump(mode="json", include={"format", "pending", "seats", "held"})
        written = {key: value for key, value in written.items() if value}
        written["seats"] = {key: value for key, value in written["seats"].items() if value}
        written |= {"encounter": _encounter(save.encounter), "state": _state(source, save.state)}
    return json.dumps(written, separators=(",", ":"), ensure_ascii=False).encode()


def in_full(written: _Written) -> _Written:
    """What is not abridged passes through, for the document's own checks to judge."""
    try:
        encounter, state = written.get("encounter", written), written.get("state", {})
        drawn = encounter.get("map", {})
        folded = isinstance(state.get("creatures"), dict)
        lists = [(encounter, "creatures"), (state, "creatures"), *((drawn, k) for k in _MAP_LISTS)]
        for owner, key in lists:
            if key in owner:
                owner[key] = _rows(owner[key])
        if folded:
            for me, placed in zip(state["creatures"], encounter["creatures"], strict=False):
                me |= {key: placed[its] for key, its in _AS_PLACED.items() if me[key] is None}
    except (AttributeError, LookupError, TypeError, ValueError):
        raise BadInput("this link is damaged: its lists do not line up") from None
    return written
