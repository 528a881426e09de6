"""Tells which tool a file is from. Each tool's importer loads only when it is needed."""

import re

from fracas import documents, notes
from fracas.content import Library
from fracas.imports import Reading, Source

_KEY = r'"\s?(?:{})\s?"\s{{0,9}}:\s{{0,99}}'
_SIGNS = (
    ("initiative", [_KEY.format(r'(?:improvedinitiative|creatures|persistentcharacters)\.[^"]+')]),
    ("tetra", [_KEY.format("strpoints|armorname|natarmorbonus")]),
    ("foundry", [_KEY.format("system|data") + "{", _KEY.format("abilities|attributes") + "{"]),
    ("foundry", [_KEY.format("prototypetoken") + "{"]),
    ("initiative", [_KEY.format("initiativemodifier|legendaryactions|statblock")]),
    ("initiative", [_KEY.format("hp|ac") + r"{\s{0,99}" + _KEY.format("value|notes")]),
)
"""The text is searched rather than parsed, so that a damaged file is still told what is wrong."""


def _tool(text: str) -> str:
    lower = text.lower()
    return next((tool for tool, keys in _SIGNS if all(re.search(k, lower) for k in keys)), "")


def read(source: Source, library: Library) -> Reading | None:
    """None unless it is a 5e file of one of those tools."""
    text = source.text
    if found := notes.blocks(text):
        from fracas_dnd5e.importing import statblocks

        return statblocks.read(found, library)
    if fenced := re.fullmatch(r"\s*```(?:json)?(\n.*)```\s*", text, re.S):
        text = fenced[1]
    if text.lstrip()[:1] not in "{[" or not (tool := _tool(text)):
        return None
    given = documents.json_of(text)
    if tool == "tetra":
        from fracas_dnd5e.importing import tetra_cube

        return tetra_cube.read(given, library)
    if tool == "foundry":
        from fracas_dnd5e.importing import foundry

        return foundry.read(given, library)
    from fracas_dnd5e.importing import improved_initiative

    return improved_initiative.read(given, library)
