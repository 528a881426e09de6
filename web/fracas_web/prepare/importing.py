"""Shows what was understood of another tool's file, before anything is kept."""

import htpy as h
from htpy import Node
from markupsafe import Markup

import fracas
from fracas import imports, notes, registry
from fracas.arena import Arena
from fracas.content import Entry, StatBlock
from fracas_web.app import App
from fracas_web.prepare.builder import Builder
from fracas_web.prepare.camp import Camp
from fracas_web.prepare.known_parties import known_parties
from fracas_web.statblock import stat_block
from fracas_web.widgets import button, dialog, field, icon, select

_MOST_SHOWN = 40
_AUTOMATION = {
    "full": "automatic",
    "partial": "partly left to you",
    "manual": "left to you",
    "narrative": "with no effect in a fight",
}


class Preview:
    def __init__(self, app: App, source: imports.Source, found: fracas.Imported) -> None:
        self.app, self._source, self._found = app, source, found
        self._rules = registry.ruleset(self._document.ruleset)(self._document.profile)
        self._party = ""
        self._drawn = self._draw()

    @staticmethod
    async def open(app: App, data: bytes | str) -> bool:
        """Ask each game in turn, the one last used first. False if none knows the format."""
        source, last = imports.source_of(data), app.shelf.setting("game").partition(":")[0]
        if notes.is_note(source.text):
            await app.host.load("yaml")
        for game in sorted(app.games, key=last.__ne__):
            await app.engine(game)
            if found := imports.read_as(game, source):
                preview = Preview(app, source, found)
                app.dialog, app.asker = preview.show, preview
                return True
        return False

    @property
    def _document(self) -> fracas.Pack | fracas.Party | fracas.Encounter:
        assert not isinstance(self._found.document, fracas.MapFile)  # no game reads maps
        return self._found.document

    def show(self) -> Markup:
        return self._drawn

    def _entry(self, entry: Entry, name: str = "") -> Node:
        level = h.small[_AUTOMATION[entry.automation]]
        summary = h.summary[icon(entry.icon), h.strong[name or entry.name], level]
        if isinstance(entry, StatBlock):
            return h.details[summary, stat_block(self._rules, entry)]
        return h.details[summary, [h.p[part] for part in entry.manual or ("It plays by itself.",)]]

    def _kind(self, kind: str, entries: list[Entry]) -> Node:
        levels: list[str] = [entry.automation for entry in entries]
        counts = ", ".join(f"{n} {s}" for key, s in _AUTOMATION.items() if (n := levels.count(key)))
        if len(entries) == 1 and isinstance(entries[0], StatBlock):
            return [
                h.h3[entries[0].name, " ", h.small[counts]],
                stat_block(self._rules, entries[0]),
            ]
        rest = len(entries) - _MOST_SHOWN
        return [
            h.h3[f"{kind.replace('-', ' ').capitalize()}: {len(entries)} ", h.small[counts]],
            h.div(".entries")[map(self._entry, entries[:_MOST_SHOWN])],
            rest > 0 and h.p(".muted")[f"And {rest} more."],
        ]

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
            kinds = found.entries().items()
            body: Node = [self._kind(kind, entries) for kind, entries in kinds if entries]
            verb = "Add to my content"
        else:
            body = self._cast(document)
            verb = "Save this party" if isinstance(document, fracas.Party) else "Start the fight"
        parties = known_parties(self.app.shelf, self._rules) if found.takes_party else {}
        options = [("", "As given here"), *((key, party.name) for key, party in parties.items())]
        checks = [h.li[warning] for warning in found.warnings]
        return dialog(
            found.what,
            h.form(data_submit="accept")[
                h.p(".muted")[f"Read for {self._rules.name}. Nothing has been kept yet."],
                bool(parties) and field("Party", select(self._party, options, data_change="bring")),
                bool(checks)
                and h.details(".notes", open=len(checks) <= 6)[
                    h.summary[f"To check: {len(checks)}"], h.ul[checks]
                ],
                body,
                h.footer[button("Cancel", "close"), h.button(".button.primary")[verb]],
            ],
            "wide",
        )

    def on_bring(self, _: str, key: str) -> None:
        party = known_parties(self.app.shelf, self._rules).get(key)
        try:
            found = imports.read_as(self._rules.id, self._source._replace(party=party))
        except fracas.FracasError as error:
            self.app.complain("That party cannot join", error)
            return
        self._party, self._found = key, found or self._found
        self._drawn = self._draw()

    async def on_accept(self, _: str, __: object) -> None:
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
