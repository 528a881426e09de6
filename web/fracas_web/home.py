"""The home screen: Continue, a sample of each game, New and Open."""

import time
from typing import TYPE_CHECKING, Any

import htpy as h
from htpy import Node

from fracas_web import library
from fracas_web.about import theme_switch
from fracas_web.backup.panel import ago, notices
from fracas_web.screen import Regions, Screen, StorageError
from fracas_web.shelf import ENCOUNTER, FIGHT, PARTY, Label, new_id
from fracas_web.widgets import button, glyph, icon, markup, tool

if TYPE_CHECKING:
    from fracas_web.app import App

_RECENT = 3
_OPENS = {FIGHT: "resume", PARTY: "party", ENCOUNTER: "muster"}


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
        self._crowded = app.shelf.crowded

    def frame(self) -> Node:
        games = self.app.games.values()
        others = [_sample(g, each, own_words=True) for g in games for each in g["samples"][1:]]
        return h.main(".home")[
            h.header(".masthead")[
                h.div[
                    h.h1[icon("crossed-swords"), "Fracas"],
                    h.p[
                        "Tabletop combat on a battle map. It knows the rules.",
                        h.span(".offline-ready")[glyph("check"), "Ready to play offline"],
                    ],
                ],
                h.nav[
                    button([glyph("plus"), "New encounter"], "new", kind="primary large"),
                    button([glyph("open"), "Open"], "ask-open", kind="large"),
                    button([glyph("download"), "Backup"], "backup", kind="large"),
                ],
            ],
            h.div("#notices"),
            h.div("#fights"),
            h.div("#encounters"),
            h.section(aria_labelledby="samples-title")[
                h.h2("#samples-title")["Play a sample", h.small["The app plays the foes"]],
                h.div(".samples")[[_sample(g, each) for g in games for each in g["samples"][:1]]],
            ],
            h.div("#parties"),
            bool(others) and h.section[h.h2["More samples"], h.div(".samples.more")[others]],
            h.footer[
                h.div("#theme"),
                button("About", "about", kind="quiet"),
            ],
        ]

    def home(self) -> str:
        return "#fights .record, .sample"

    def regions(self) -> Regions:
        shelf = self.app.shelf
        fights, parties = shelf.labels(FIGHT), shelf.labels(PARTY)
        prepared = shelf.labels(ENCOUNTER)
        more = len(fights) > _RECENT and button(
            "Show fewer" if self._all else f"Show all {len(fights)}", "all", kind="quiet"
        )
        shown = fights if self._all else fights[:_RECENT]
        return {
            "notices": markup(notices(self.app, crowded=self._crowded)),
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
        when = "Not saved" if self.app.shelf.holds(kind, label.id) else when
        details = " · ".join(filter(None, (game, label.status, when or "")))
        name, is_fight = f"{kind}/{label.id}", kind == FIGHT
        picture = library.thumbnail(self.app.shelf, label.id)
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
        self.app.on_download_record(name)

    def on_delete(self, name: str) -> None:
        kind, _, record_id = name.partition("/")
        if record := self.app.shelf.get(kind, record_id):
            self.leave()
            self.app.shelf.remove(kind, record_id)
            self.app.shelf.retry()
            self._deleted, self._crowded = (kind, *record), self.app.shelf.crowded
            self.app.say(f"Deleted {record[0].name}", button("Undo", "undelete", kind="quiet"))

    def on_undelete(self, _: str) -> None:
        if self._deleted:
            kind, label, text = self._deleted
            if self.app.shelf.get(kind, label.id):  # another tab has saved it again
                label = label._replace(id=new_id())
            try:
                self.app.shelf.place(kind, label, text)
            except StorageError:
                self.app.download(f"{label.name}.json", text)
                self.app.say("Storage is full, so it was downloaded instead")
            else:
                self.app.say(f"Restored {label.name}")
            self._deleted = None

    def leave(self) -> None:
        """The last deletion is past undoing now, so its older history can go too."""
        if self._deleted and not self.app.shelf.get(self._deleted[0], self._deleted[1].id):
            self.app.host.journal.remove(self._deleted[1].id)
            library.tidy(self.app.shelf, self._deleted[1].id)
