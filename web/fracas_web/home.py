"""The home screen: Continue, a sample of each game, New and Open."""

import time
from typing import TYPE_CHECKING, Any

import htpy as h
from htpy import Node

from fracas_web import library
from fracas_web.about import theme_switch
from fracas_web.library import ENCOUNTER
from fracas_web.screen import Regions, Screen, StorageError
from fracas_web.shelf import FIGHT, PARTY, Label
from fracas_web.widgets import button, glyph, icon, markup, tool

if TYPE_CHECKING:
    from fracas_web.app import App

_RECENT = 3
_OPENS = {FIGHT: "resume", PARTY: "party", ENCOUNTER: "muster"}


def ago(seconds: float) -> str:
    for size, unit in ((86400, "day"), (3600, "hour"), (60, "minute")):
        if (count := int(seconds // size)) >= 1:
            return f"{count} {unit}{'s' * (count > 1)} ago"
    return "just now"


def _sample(game: dict[str, Any], sample: dict[str, Any], *, own_words: bool = False) -> Node:
    name = f"{game['id']}/{sample['id']}"
    return h.button(".sample", data_do="sample", data_arg=name, data_sample=sample["id"])[
        h.img(src=sample["picture"], alt="", decoding="async"),
        h.span(".sample-text")[
            h.span(".eyebrow")[
                game["name"], own_words and sample["profile"] and f" · {sample['profile']}"
            ],
            h.strong[sample["name"]],
            h.span(".muted")[sample["description"] if own_words else game["tagline"]],
        ],
    ]


class Home(Screen):
    def __init__(self, app: "App") -> None:
        self.app = app
        self._all = False
        self._deleted: tuple[str, Label, str] | None = None

    def frame(self) -> Node:
        games = self.app.games.values()
        others = [_sample(g, each, own_words=True) for g in games for each in g["samples"][1:]]
        return h.main(".home")[
            h.header(".masthead")[
                h.div[
                    h.h1[icon("crossed-swords"), "Fracas"],
                    h.p["Tabletop combat on a battle map. It knows the rules, and works offline."],
                ],
                h.nav[
                    button([glyph("plus"), "New encounter"], "new", kind="primary large"),
                    button([glyph("open"), "Open"], "ask-open", kind="large"),
                ],
            ],
            h.div("#fights"),
            h.div("#encounters"),
            h.section(aria_labelledby="samples-title")[
                h.h2("#samples-title")["Play a sample", h.small["The app plays the foes"]],
                h.div(".samples")[[_sample(g, each) for g in games for each in g["samples"][:1]]],
            ],
            h.div("#parties"),
            bool(others) and h.section[h.h2["More samples"], h.div(".samples.more")[others]],
            h.footer[
                h.span(".offline-ready")[glyph("check"), "Ready to play offline"],
                h.div("#theme"),
                button("About", "about", kind="quiet"),
            ],
        ]

    def regions(self) -> Regions:
        shelf = self.app.shelf
        fights, parties = shelf.labels(FIGHT), shelf.labels(PARTY)
        prepared = shelf.labels(ENCOUNTER)
        more = len(fights) > _RECENT and button(
            "Show fewer" if self._all else f"Show all {len(fights)}", "all", kind="quiet"
        )
        shown = fights if self._all else fights[:_RECENT]
        return {
            "fights": markup(self._records("Continue", FIGHT, shown, more)),
            "encounters": markup(self._records("Your encounters", ENCOUNTER, prepared, None)),
            "parties": markup(self._records("Your parties", PARTY, parties, None)),
            "theme": markup(theme_switch(shelf.setting("theme", "system"))),
        }

    def _records(self, title: str, kind: str, labels: list[Label], extra: Node) -> Node:
        rows = [self._record(kind, label) for label in labels]
        return bool(rows) and h.section[h.h2[title, extra], h.ul(".records")[rows]]

    def _record(self, kind: str, label: Label) -> Node:
        game = self.app.games.get(label.ruleset, {}).get("name", label.ruleset)
        when = label.saved_at and ago(time.time() - label.saved_at)
        details = " · ".join(filter(None, (game, label.status, when or "")))
        name, is_fight = f"{kind}/{label.id}", kind == FIGHT
        picture = self.app.shelf.setting(library.thumbnail_key(label.id))
        emblem = "three-friends" if kind == PARTY else "crossed-swords"
        return h.li[
            h.button(".record", data_do=_OPENS[kind], data_arg=label.id)[
                h.img(src=picture, alt="") if picture else icon(emblem),
                h.span[
                    h.strong[is_fight and h.span(".sr-only")["Continue "], label.name],
                    h.small[details],
                ],
            ],
            tool("download", f"Download {label.name}", "download", name),
            tool("trash", f"Delete {label.name}", "delete", name),
            tool("more", f"More for {label.name}", "handle", name),
        ]

    def on_handle(self, name: str) -> None:
        kind, _, record_id = name.partition("/")
        if record := self.app.shelf.get(kind, record_id):
            library.Handling(self.app, kind, *record)

    async def on_muster(self, record_id: str) -> None:
        """Start one of the library's encounters, with its saved party as that stands now."""
        if record := self.app.shelf.get(ENCOUNTER, record_id):
            await self.app.engine(record[0].ruleset)
            from fracas_web.prepare.muster import muster

            muster(self.app, record_id, record[1])

    def on_all(self, _: str) -> None:
        self._all = not self._all

    def on_download(self, name: str) -> None:
        kind, _, record_id = name.partition("/")
        if record := self.app.shelf.get(kind, record_id):
            self.app.host.download(f"{record[0].name}.json", record[1])

    def on_delete(self, name: str) -> None:
        kind, _, record_id = name.partition("/")
        if record := self.app.shelf.get(kind, record_id):
            self.leave()
            self.app.shelf.remove(kind, record_id)
            self._deleted = (kind, *record)
            self.app.say(f"Deleted {record[0].name}", button("Undo", "undelete", kind="quiet"))

    def on_undelete(self, _: str) -> None:
        if self._deleted:
            kind, label, text = self._deleted
            try:
                self.app.shelf.put(kind, label.id, label.name, label.ruleset, label.status, text)
            except StorageError:
                self.app.host.download(f"{label.name}.json", text)
                self.app.say("Storage is full, so it was downloaded instead")
            else:
                self.app.say(f"Restored {label.name}")
            self._deleted = None

    def leave(self) -> None:
        """The last deletion is past undoing now, so its older history can go too."""
        if self._deleted:
            self.app.host.journal.remove(self._deleted[1].id)
            library.tidy(self.app.shelf, self._deleted[1].id)
