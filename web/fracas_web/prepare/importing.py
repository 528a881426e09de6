"""Shows what was understood of another tool's file, before anything is kept."""

from fractions import Fraction

import htpy as h
from htpy import Node
from markupsafe import Markup

import fracas
from fracas import imports, registry
from fracas.arena import Arena
from fracas.content import Entry, StatBlock, written_id
from fracas.display import Sheet
from fracas_web.app import App
from fracas_web.prepare import collection
from fracas_web.prepare.builder import Builder
from fracas_web.prepare.camp import Camp
from fracas_web.prepare.known_parties import known_parties
from fracas_web.statblock import stat_block
from fracas_web.widgets import NOTHING_FOUND, button, dialog, field, icon, search_box, select

_PAGE = 20
_AUTOMATION = {
    "full": "automatic",
    "partial": "partly left to you",
    "manual": "left to you",
    "narrative": "with no effect in a fight",
}


def _figures(entry: Entry, sheet: Sheet) -> Node:
    """Such as `AC 15` and `HP 85`. Those that the sheet also gives are marked `again`."""
    facts = {label.casefold(): (label, value) for label, value in sheet.facts}
    said = []
    for key, value in entry.figures().items():
        if value is None:
            continue
        number = Fraction(value).limit_denominator(8) if isinstance(value, float) else value
        label, text = facts.get(key, (key.upper() if len(key) < 3 else key.capitalize(), number))
        again = key in facts or f"{key} {text}".casefold() in sheet.subtitle.casefold()
        said.append(h.span(class_={"again": again})[f"{label} ", h.b[str(text)], " "])
    return h.span(".vitals")[said]


class Preview:
    def __init__(self, app: App, source: imports.Source, found: fracas.Imported) -> None:
        self.app, self._source, self._found = app, source, found
        self._rules = registry.ruleset(self._document.ruleset)(self._document.profile)
        self._entries = found.entries() if isinstance(found.document, fracas.Pack) else {}
        self._replaced = self._own_namesakes()
        self._party, self._search, self._shown = "", "", _PAGE
        self._drawn = self._draw()

    @property
    def _document(self) -> fracas.Pack | fracas.Party | fracas.Encounter:
        assert not isinstance(self._found.document, fracas.MapFile)  # no game reads maps
        return self._found.document

    def _own_namesakes(self) -> list[str]:
        """The names of the user's own entries that accepting would replace."""
        own = collection.stored(self.app.shelf, self._rules) if self._entries else {}
        held = {(kind, written_id(each)) for kind, listed in own.items() for each in listed}
        brought = ((kind, each) for kind, listed in self._entries.items() for each in listed)
        return [each.name for kind, each in brought if (kind, each.id) in held]

    def show(self) -> Markup:
        return self._drawn

    def _entry(self, entry: Entry, name: str = "") -> Node:
        level = (
            f"{len(entry.manual)} left to you" if entry.manual else _AUTOMATION[entry.automation]
        )
        title: Node = [icon(entry.icon), h.strong[name or entry.name]]
        if isinstance(entry, StatBlock):
            summary = h.summary[title, _figures(entry, self._rules.sheet(entry)), h.small[level]]
            return h.details[summary, stat_block(self._rules, entry)]
        parts = entry.manual or ("It plays by itself.",)
        return h.details[h.summary[title, h.small[level]], [h.p[part] for part in parts]]

    def _kind(self, kind: str, entries: list[Entry]) -> Node:
        if len(entries) == 1 and isinstance(only := entries[0], StatBlock):
            level = h.small[_AUTOMATION[only.automation]]
            figures = _figures(only, self._rules.sheet(only))
            title = h.div(".lone")[icon(only.icon), h.h3[only.name], figures, level]
            return [title, stat_block(self._rules, only)]
        levels: list[str] = [entry.automation for entry in entries]
        counts = ", ".join(f"{n:,} {s}" for k, s in _AUTOMATION.items() if (n := levels.count(k)))
        found = [
            each for each in entries if self._search.casefold().strip() in each.name.casefold()
        ]
        rest = len(found) - self._shown
        return [
            h.h3(".kind")[f"{kind.replace('-', ' ').capitalize()} ", h.small[counts]],
            h.div(".entries")[map(self._entry, found[: self._shown])],
            not found and NOTHING_FOUND,
            rest > 0 and button(f"Show more ({rest:,} to go)", "more", kind="quiet"),
        ]

    def _checks(self) -> Node:
        """What is left to the game master is not repeated here where the list below shows it."""
        warnings, blocks = self._found.warnings, self._entries.get("creatures", [])
        if len(blocks) == 1:
            warnings = tuple(each.removeprefix(f"{blocks[0].name}: ") for each in warnings)
        elif blocks:
            warnings = tuple(each for each in warnings if f": {imports.LEFT}" not in each)
        if self._replaced:
            warnings = (f"Replaces in your content: {imports.some(self._replaced)}", *warnings)
        return (
            bool(warnings)
            and h.details(".notes", open=len(warnings) <= 6 and sum(map(len, warnings)) < 600)[
                h.summary[f"To check: {len(warnings):,}"],
                h.ul[[h.li[each[:1].upper() + each[1:]] for each in warnings]],
            ]
        )

    def _cast(self, document: fracas.Encounter | fracas.Party) -> Node:
        is_party = isinstance(document, fracas.Party)
        arena = document.camp() if isinstance(document, fracas.Party) else Arena(document)
        fight = arena.fight(0)
        return [
            [
                h.h3[document.name if is_party else side.title()],
                h.div(".entries")[
                    [self._entry(me.stats, me.name) for me in fight.creatures if me.side == side]
                ],
            ]
            for side in fight.sides
        ]

    def _draw(self) -> Markup:
        found, document = self._found, self._document
        if isinstance(document, fracas.Pack):
            body: Node = [self._kind(kind, each) for kind, each in self._entries.items() if each]
            verb = "Add to my content"
        else:
            body = self._cast(document)
            verb = "Save this party" if isinstance(document, fracas.Party) else "Start the fight"
        parties = known_parties(self.app.shelf, self._rules) if found.takes_party else {}
        options = [("", "As given here"), *((key, party.name) for key, party in parties.items())]
        is_long = sum(map(len, self._entries.values())) > _PAGE
        return dialog(
            found.what,
            [
                h.p(".muted")[f"Read for {self._rules.name}. Nothing has been kept yet."],
                bool(parties) and field("Party", select(self._party, options, data_change="bring")),
                self._checks(),
                is_long and search_box("sift", self._search, "Find by name"),
                body,
                h.footer[button("Cancel", "close"), button(verb, "accept", kind="primary")],
            ],
            "wide preview" + " tall" * is_long,
        )

    def on_sift(self, _: str, text: str) -> None:
        self._search, self._shown = text, _PAGE
        self._drawn = self._draw()

    def on_more(self, _: str) -> None:
        self._shown += 2 * _PAGE
        self._drawn = self._draw()

    def on_bring(self, _: str, key: str) -> None:
        party = known_parties(self.app.shelf, self._rules).get(key)
        try:
            found = imports.read_as(self._rules.id, self._source._replace(party=party))
        except fracas.FracasError as error:
            self.app.complain("That party cannot join", error)
            return
        self._party, self._found = key, found or self._found
        self._drawn = self._draw()

    async def on_accept(self, _: str) -> None:
        document = self._document
        try:
            if isinstance(document, fracas.Pack):
                await Builder.take(self.app, document)
            elif isinstance(document, fracas.Party):
                Camp.keep(self.app, document).enter()
            else:
                await self.app.begin(document)
        except fracas.FracasError as error:
            self.app.complain("This cannot be kept", error)
