"""Actors exported from Foundry VTT's dnd5e system: NPCs and characters, version 2 and later."""

from functools import partial
from typing import Any

from fracas.content import Library
from fracas.errors import BadInput, quoted
from fracas.imports import Reading
from fracas.records import Record
from fracas_dnd5e.importing.batch import gathered
from fracas_dnd5e.importing.foundry import effects, numbers
from fracas_dnd5e.importing.foundry.actor import Actor
from fracas_dnd5e.importing.foundry.features import Borrowed
from fracas_dnd5e.importing.foundry.gaps import gaps
from fracas_dnd5e.importing.foundry.items import Inventory
from fracas_dnd5e.importing.foundry.spells import Spellbook
from fracas_dnd5e.importing.sheet import Sheet


def read(given: Any, library: Library) -> Reading:
    return gathered("Foundry", given, partial(_sheet, library), library)


def _sheet(library: Library, document: Record) -> Sheet:
    game = document.text("_stats.systemId", "flags.exportSource.system").lower()
    if game not in ("", "dnd5e"):
        raise BadInput(f"this actor is for {quoted(game)}; only dnd5e actors can be imported")
    if (kind := document.text("type").lower()) not in ("", "npc", "character"):
        raise BadInput(f"this is of type {quoted(kind)}; export an NPC or a character")
    actor = Actor(document)
    if not actor.system:
        raise BadInput("this actor has no “system”, which holds all its numbers; export it again")
    actor.sheet.missing += gaps(actor)
    borrowed = Borrowed(actor, library)
    effects.apply(actor, borrowed.with_rules)
    numbers.fill(actor, library)
    borrowed.give()
    spells = Spellbook(actor, library)
    spells.fill()
    Inventory(actor, spells).fill(borrowed.names)
    portrait = document.text("img")
    actor.sheet.unkept += ["picture"] * bool(portrait and "mystery-man" not in portrait)
    actor.sheet.unkept += ["biography"] * bool(actor.system.get("details.biography.value"))
    return actor.sheet
