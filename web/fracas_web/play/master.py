"""The game master's panel: the game's own moves, reinforcements, dice, and who sees what."""

from typing import TYPE_CHECKING

import htpy as h
from htpy import Node
from markupsafe import Markup

from fracas import FracasError, chronicle
from fracas.events import Roll
from fracas.fight import GM
from fracas.models import slug
from fracas.narration import sum_text
from fracas_web import bestiary, reports
from fracas_web.board.tokens import portrait
from fracas_web.play import actions
from fracas_web.play.inspector import stepper
from fracas_web.play.layout import verdict
from fracas_web.play.summary import summary
from fracas_web.widgets import (
    NOTHING_FOUND,
    button,
    choice,
    choices,
    dialog,
    glyph,
    search_box,
    switch,
)

if TYPE_CHECKING:
    from fracas_web.play.session import Session

_MOST_LISTED = 24


class Master:
    def __init__(self, session: "Session") -> None:
        self._session, self.app = session, session.app
        self._side, self._search = len(session.view.sides) - 1, ""

    def on_master(self, _: str) -> None:
        self.app.dialog = self._panel

    def _panel(self) -> Markup:
        session = self._session
        fight, view = session.table.fight, session.view
        offers = session.controls.offers_of(GM)
        maps = (("gm theater off", "Battle map"), ("gm theater on", "Theater of the mind"))
        fogs = (("gm fog off", "The whole map"), ("gm fog on", "What the party sees"))
        watch = f"watch/{session.autosave.id}"
        body: Node = [
            h.div(".spread")[
                button([glyph("plus"), "Bring in a creature"], "reinforce"),
                button("Several at once", "several"),
                h.form(".inline", data_submit="roll")[
                    h.input(name="dice", aria_label="Dice", placeholder="2d6+3", required=True),
                    h.button(".button")["Roll"],
                ],
            ],
            [stepper("", meter) for meter in view.meters if meter.id in fight.state.pools],
            actions.listed(GM, offers, keys=False),
            h.div(".setting")[
                h.span["Play on"], switch("Play on", "rule", maps[view.theater][0], maps)
            ],
            h.h3["The players’ view"],
            h.div(".setting")[
                h.span["They see"], switch("They see", "send", fogs[fight.state.fog][0], fogs)
            ],
            h.div(".spread")[
                h.a(".button", href=f"#{watch}", target="_blank", rel="noopener")[
                    "Open in a window"
                ],
                h.a(".button", href=f"#{watch}")["Show it here"],
            ],
            h.footer(".spread")[
                not view.outcome and button([glyph("chart"), "Forecast"], "forecast"),
                not view.outcome and button("Call it a draw", "rule", "gm draw"),
                fight.state.called_off and button("Fight on", "rule", "gm resume"),
                button("Summary", "summary"),
                reports.buttons(chronicle.reports(session.table)),
            ],
        ]
        return dialog("Game master", body, "wide")

    def on_forecast(self, _: str) -> None:
        from fracas_web.forecast.sheet import ForecastSheet

        table = self._session.table
        try:
            ForecastSheet(self.app, table.save(table.history.latest(0, 0, 0))).open()
        except FracasError as error:
            self.app.complain("This fight cannot be forecast", error)

    def on_summary(self, _: str) -> None:
        table = self._session.table
        drawn = summary(table, verdict(self._session.view, table.seats.app))
        self.app.dialog = lambda: drawn

    def on_report(self, report_id: str) -> None:
        reports.give(self.app, chronicle.reports(self._session.table), report_id)

    def on_roll(self, _: str, values: dict[str, str]) -> None:
        session, before = self._session, self._session.commands
        self.on_rule(f"gm roll {values['dice']}")
        if session.commands > before and isinstance(roll := session.table.log[-1], Roll):
            self.app.say(f"{roll.purpose}: {sum_text(roll)}")

    def on_rule(self, line: str) -> None:
        self.app.dialog = None
        self._session.send(line)

    def on_reinforce(self, _: str) -> None:
        self.app.dialog = self._reinforcements

    def _reinforcements(self) -> Markup:
        table, sides = self._session.table, self._session.view.sides
        found = bestiary.rows(self.app, table.rules, table.arena.library, self._search, foes=True)
        rows = [
            choice(row.name, row.subtitle, "bring", row.id, portrait(self._side, row.icon))
            for row in found[:_MOST_LISTED]
        ]
        options = ((str(number), side.title()) for number, side in enumerate(sides))
        box = search_box("seek", self._search)
        body = [
            h.div(".setting")[box, switch("Side", "enlist", str(self._side), options)],
            choices(rows) if rows else NOTHING_FOUND,
        ]
        return dialog("Bring in a creature", body, "wide tall")

    def on_seek(self, _: str, text: str) -> None:
        self._search = text

    def on_enlist(self, number: str) -> None:
        self._side = int(number)

    def on_bring(self, block: str) -> None:
        """It comes in beside the last of its side, and can be dragged from there."""
        fight, side = self._session.table.fight, self._session.view.sides[self._side]
        x, y = max(fight.creatures[::-1], key=lambda me: (me.side == side, me.present)).at
        self.on_rule(f"gm spawn {block} {slug(side)} {x},{y}")
