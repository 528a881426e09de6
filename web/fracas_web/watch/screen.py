"""The players' view of a saved fight. It follows the game master's window through storage."""

from typing import TYPE_CHECKING

import htpy as h
from htpy import Node

import fracas
from fracas.geometry.grid import Cell
from fracas.spectators import SOMETHING, Spectacle, spectacle
from fracas_web.board import stage, tokens, weather
from fracas_web.board.terrain import terrain
from fracas_web.play import overlay, roster, theater
from fracas_web.play.layout import banner, standing
from fracas_web.play.log import Log
from fracas_web.screen import Regions, Screen, Stage
from fracas_web.shelf import FIGHT
from fracas_web.watch.fog import fog
from fracas_web.widgets import button, markup

if TYPE_CHECKING:
    from fracas_web.app import App


class Watch(Screen):
    title = "Players’ view · Fracas"

    def __init__(self, app: "App", record_id: str, table: fracas.Table) -> None:
        self.app, self._id = app, record_id
        self._terrain = terrain(table.arena.encounter.map)
        self._log, self._updates = Log(editable=False), 0
        self._glides: dict[str, list[Cell]] = {}
        self._table, self._seen = table, spectacle(table)
        self._news: list[list[fracas.events.Event]] = []

    @staticmethod
    async def open(app: "App", record_id: str) -> None:
        try:
            if not (record := app.shelf.get(FIGHT, record_id)):
                raise fracas.BadInput("it is not saved in this browser")
            saved = await app.read(record[1])
            if not isinstance(saved, fracas.Save):
                raise fracas.BadInput("it is not a fight")
            app.show(Watch(app, record_id, fracas.Table(saved)), f"watch/{record_id}", replace=True)
        except fracas.FracasError as error:
            await app.visit("")
            app.complain("This fight cannot be shown", error)

    def frame(self) -> Node:
        return h.main(".table.watch")[
            h.header(".top")[
                h.h1[h.small[self._table.rules.name], "Players’ view"],
                h.div("#phase"),
                h.div("#tools")[button("Game master’s view", "resume", self._id, "quiet")],
            ],
            h.nav("#roster", aria_label="Turn order"),
            stage.frame(
                h.div("#theater"),
                h.div("#tallies"),
                h.div("#latest", role="status"),
                h.div("#banner"),
            ),
            h.aside(".side")[
                h.section(".log-pane", tabindex=0, aria_label="Log")[h.div("#log", role="log")]
            ],
        ]

    def _map(self, seen: Spectacle) -> Regions:
        view, fight = seen.view, self._table.fight
        if view.theater:
            return {"tokens": [], "labels": [], "theater": theater.cards(view)}
        grid = fight.board.grid
        return {
            "theater": [],
            "terrain": self._terrain,
            "weather": weather.lasting(grid, view.gloom, view.zones),
            "doors": stage.doors(fight.field.map, fight.state.open_doors),
            "overlay": fog(grid, seen.horizons, seen.covered),
            "tokens": [tokens.draw(token) for token in view.tokens.values()],
            "labels": overlay.floats(view, self._news, self._updates),
        }

    def regions(self) -> Regions:
        seen, view = self._seen, self._seen.view
        names = {key: token.name for key, token in view.tokens.items()} | {SOMETHING: "Something"}
        leading = "".join(view.acting[: len(view.acting) == 1])
        marks = {tokens.element_id(leading): "actor"} if leading else {}
        return {
            **standing(view),
            "roster": roster.rows(view, leading),
            **self._map(seen),
            "banner": banner(view, list(view.sides[1:])) if view.outcome else markup(None),
            "log": self._log.draw(names, seen.steps),
            "latest": self._log.latest(len(self._news)),
            "marks": marks | roster.marks(view, leading),
        }

    def stage(self) -> Stage:
        view, drawn = self._seen.view, self._table.arena.encounter.map
        glides, self._glides = self._glides, {}
        if view.theater:
            return Stage(drawn.width, drawn.height)
        ours = [key for key, token in view.tokens.items() if token.side == 0]
        focus = [view.tokens[key].at for key in [*view.acting, *ours][:1]]
        return Stage(drawn.width, drawn.height, focus, glides)

    def on_stored(self, key: str) -> None:
        record = key == self.app.shelf.key(FIGHT, self._id) and self.app.shelf.get(FIGHT, self._id)
        try:
            if not record or not isinstance(saved := fracas.parse(record[1]), fracas.Save):
                return
            self._table = fracas.Table(saved, like=self._table)
        except fracas.FracasError as error:
            self.app.say(f"This view no longer follows the fight: {error}")
            return
        known, before = dict(self._seen.steps), self._seen.view.tokens
        self._seen, self._updates = spectacle(self._table), self._updates + 1
        first = min(known, default=0)
        self._news = [step[len(known.get(n, ())) :] for n, step in self._seen.steps if n >= first]
        self._news = [step for step in self._news if step]
        self._glides = {
            tokens.element_id(key): [before[key].at, token.at]
            for key, token in self._seen.view.tokens.items()
            if key in before and before[key].at != token.at
        }
