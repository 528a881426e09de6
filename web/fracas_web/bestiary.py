"""Lists a game's creatures. The built-in ones come from the catalogue, so no pack is parsed."""

import json
import re
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from fracas.content import Library, StatBlock
from fracas.ruleset import AnyRuleset

if TYPE_CHECKING:
    from fracas_web.app import App


class Row(NamedTuple):
    id: str
    name: str
    icon: str
    subtitle: str
    is_hero: bool

    @staticmethod
    def of(rules: AnyRuleset, block: StatBlock) -> "Row":
        return Row(block.id, block.name, block.icon, rules.sheet(block).subtitle, block.is_hero)


_own: dict[Library, list[Row]] = {}


def rows(app: "App", rules: AnyRuleset, library: Library, search: str, *, foes: bool) -> list[Row]:
    """Those that have every word searched for: by name first, then foes or heroes first."""
    if library not in _own:
        _own.clear()
        _own[library] = [Row.of(rules, library.creature(e.id)) for e in library.own("creatures")]
    own, words = {row.id: row for row in _own[library]}, search.casefold().split()
    built_in = _built_in(app.games[rules.id]["creatures"][rules.profile])
    found = [row for row in built_in if row.id not in own]
    names = {row.name for row in found}
    found[:0] = [
        row._replace(subtitle=f"Yours · {row.subtitle}") if row.name in names else row
        for row in own.values()
    ]
    for word in words:
        found = [row for row in found if _has(f"{row.name} {row.subtitle}".casefold(), word)]
    phrase = " ".join(words)

    def rank(row: Row) -> tuple[bool, ...]:
        name = row.name.casefold()
        starts = f" {phrase}" in f" {name}"
        return name != phrase, not starts, phrase not in name, row.is_hero == foes

    return sorted(found, key=rank)


def _has(text: str, word: str) -> bool:
    """A number must be whole, so that `cr 1` finds neither 10 nor 1/4."""
    return word in (re.findall(r"[\d/]+", text) if word.isdecimal() else text)


@lru_cache(maxsize=4)
def _built_in(listed: str) -> list[Row]:
    return [Row(*row) for row in json.loads(listed)]
