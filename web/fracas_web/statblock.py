"""A creature's stat block, as its game describes it."""

from functools import lru_cache
from typing import Any

import htpy as h
from htpy import Node
from markupsafe import Markup

from fracas.content import Entry, Library, StatBlock
from fracas.display import Section, Sheet
from fracas.errors import FracasError
from fracas.own_conditions import OwnCondition
from fracas.ruleset import AnyRuleset
from fracas_web.widgets import icon, in_words, markup


def _pairs(kind: str, pairs: tuple[tuple[str, str], ...]) -> h.Element | None:
    return h.dl(class_=kind)[[h.div[h.dt[k], h.dd[v]] for k, v in pairs]] if pairs else None


def stat_block(rules: AnyRuleset, stats: StatBlock) -> Markup:
    return _draw(rules.sheet(stats), stats.manual)


def live_card(rules: AnyRuleset, library: Library, kind: str, written: Any) -> Node:
    """An entry as it stands in its form, or what keeps it from being one."""
    try:
        entry = library.read(kind, written)
    except FracasError as error:
        return h.p(".muted")["The card appears once the form is complete. ", in_words(error)]
    if isinstance(entry, OwnCondition):
        parts = (rules.conditions[kind] for kind in entry.includes)
        counted = Section("Counts as", tuple((each.name, each.text) for each in parts))
        sheet: Sheet | None = Sheet("Condition", (), sections=(counted,))
    else:
        sheet = _with_hp(rules, entry) if isinstance(entry, StatBlock) else rules.card(entry)
    return [h.h3[icon(entry.icon), entry.name], _draw(sheet or _plain(entry), entry.manual)]


def _with_hp(rules: AnyRuleset, stats: StatBlock) -> Sheet:
    """At the table they are on a gauge, so a game's sheet may leave them out."""
    sheet, hp = rules.sheet(stats), stats.figures().get("hp")
    if hp is None or "HP" in dict(sheet.facts):
        return sheet
    return sheet._replace(facts=(("HP", str(hp)), *sheet.facts))


def _plain(entry: Entry) -> Sheet:
    figures = entry.figures().items()
    return Sheet("", tuple((key.replace("_", " ").capitalize(), str(n)) for key, n in figures))


@lru_cache(maxsize=128)
def _draw(sheet: Sheet, manual: tuple[str, ...]) -> Markup:
    sections: Node = [
        [h.h3[section.title], [h.p[h.b[f"{name}. "], text] for name, text in section.items]]
        for section in sheet.sections
        if section.items
    ]
    left: Node = bool(manual) and [h.h3["Left to the game master"], [h.p[part] for part in manual]]
    return markup(
        h.div(".stat-block")[
            h.p(".subtitle")[sheet.subtitle],
            _pairs("facts", sheet.facts),
            _pairs("scores", sheet.scores),
            sections,
            left,
        ]
    )
