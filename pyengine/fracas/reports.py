"""The JSON that scripts and bots read."""

from typing import Any

from pydantic_core import to_jsonable_python

from fracas import documents, markers, registry
from fracas.arena import Arena
from fracas.content import Entry
from fracas.encounter import Encounter, MapFile
from fracas.errors import one_of
from fracas.events import Event, Roll
from fracas.imports import Imported
from fracas.movement import Walk
from fracas.narration import narrate
from fracas.offers import Area, Offer, Targets, legal_targets
from fracas.packs import Pack
from fracas.table import Table
from fracas.view import badges


def _offer(table: Table, actor: str, offer: Offer[Any]) -> dict[str, Any]:
    aim = offer.aim
    shape: dict[str, Any] | None = None
    if isinstance(aim, Targets):
        legal = [target.id for target in legal_targets(table.fight, aim)]
        shape = {"kind": "creatures", "count": aim.count, "legal": legal}
    elif isinstance(aim, Walk):
        shape = {"kind": "walk", "cells": aim.budget}
    elif isinstance(aim, Area):
        shape = {"kind": aim.shape.kind, "cells": aim.shape.size, "reach": aim.reach}
    return {
        "for": actor,
        "id": offer.id,
        "label": offer.label,
        "cost": offer.cost,
        "target": shape,
        "settings": {each.key: [option.id for option in each.options] for each in offer.settings},
        "why_not": offer.why_not or None,
    }


def _event(event: Event, names: dict[str, str]) -> dict[str, Any]:
    record: dict[str, Any] = to_jsonable_python(event)
    if isinstance(event, Roll):
        record["parts"] = [part._asdict() for part in event.parts]
        record["modifiers"] = [modifier._asdict() for modifier in event.modifiers]
    return record | {"text": narrate(event, names)}


def status(table: Table) -> dict[str, Any]:
    """The fight as it stands: what `fracas play --json` prints."""
    fight, asking = table.fight, table.asking
    names, cells = {me.id: me.name for me in fight.creatures}, fight.board.grid.unpack
    return {
        "round": fight.state.round,
        "acting": [me.id for me in table.acting],
        "outcome": table.outcome,
        "pools": dict(fight.state.pools),
        "question": asking
        and {
            "for": asking.who,
            "options": [option.id for option in asking.question.options],
            "text": asking.question.text,
        },
        "creatures": {
            me.id: {
                "name": me.name,
                "side": me.side,
                "at": list(me.at),
                "state": me.state,
                "conditions": [badge.id for badge in badges(fight, me)],
                "pools": dict(me.pools),
                "height": me.height,
            }
            for me in fight.creatures
        },
        "zones": [
            {"name": zone.name, "cells": list(map(list, cells(fight.zone_cells(zone))))}
            for zone in fight.state.zones
        ],
        "offers": [
            _offer(table, me.id, offer)
            for me, offer in table.open_offers()
            if offer.group != markers.GROUP
        ],
        "log": [_event(event, names) for event in table.log],
    }


def _row(entry: Entry) -> dict[str, Any]:
    return {
        "id": entry.id,
        "name": entry.name,
        "automation": entry.automation,
        "manual": list(entry.manual),
        "stats": entry.figures(),
    }


def import_report(found: Imported) -> dict[str, Any]:
    """What was understood: what `fracas import --json` prints."""
    document, entries, drawn = found.document, found.entries(), None
    blocks = entries.pop("creatures", [])
    if not isinstance(document, Pack | MapFile):
        arena = Arena(document) if isinstance(document, Encounter) else document.camp()
        blocks = list({me.stats.id: me.stats for me in arena.fight(0).creatures}.values())
    if isinstance(document, Encounter | MapFile):
        drawn = {"width": document.map.width, "height": document.map.height}
        drawn |= {part: len(getattr(document.map, part)) for part in ("walls", "doors", "lights")}
    return {
        "what": found.what,
        "ruleset": None if isinstance(document, MapFile) else document.ruleset,
        "kind": type(document).__name__.lower().removesuffix("file"),
        "creatures": [_row(block) for block in blocks],
        "other": {kind: [_row(entry) for entry in listed] for kind, listed in entries.items()},
        "map": drawn,
        "warnings": list(found.warnings),
    }


def listing(ruleset_id: str, kind: str, profile: str | None = None) -> list[dict[str, Any]]:
    """A game's content of one kind, or its samples: what `fracas list --json` prints.

    It covers every profile unless one is named.
    """
    game = registry.ruleset(ruleset_id)
    profiles = [game(profile)] if profile else [game(name) for name in game.profiles]
    kinds = [name for rules in profiles for name in rules.kinds]
    kind = one_of("kind", kind, (*kinds, "samples"))
    if kind == "samples":
        wanted = {rules.profile for rules in profiles}
        return [row for row in _samples(ruleset_id) if wanted.issuperset(row["profiles"])]
    rows: dict[str, dict[str, Any]] = {}
    for rules in profiles:
        for entry in rules.library().all(kind) if kind in rules.kinds else ():
            rows.setdefault(entry.id, _row(entry) | {"profiles": []})["profiles"].append(
                rules.profile
            )
    return list(rows.values())


def _samples(ruleset_id: str) -> list[dict[str, Any]]:
    rows = []
    for sample_id, path in registry.samples(ruleset_id).items():
        table = Table(documents.load(path))
        encounter, creatures = table.arena.encounter, table.fight.creatures
        manual = list(dict.fromkeys(part for me in creatures for part in me.stats.manual))
        size = {"width": encounter.map.width, "height": encounter.map.height}
        rows.append(
            {
                "id": sample_id,
                "name": encounter.name,
                "automation": "partial" if manual else "full",
                "manual": manual,
                "stats": {"creatures": len(creatures), **size},
                "profiles": [table.rules.profile],
            }
        )
    return rows
