"""Puts the table's regions together."""

from functools import lru_cache
from typing import TYPE_CHECKING

import htpy as h
from htpy import Node
from markupsafe import Markup

from fracas.display import Meter
from fracas.ruleset import DRAW
from fracas.view import View
from fracas_web.board import stage, tokens, weather
from fracas_web.board.terrain import terrain
from fracas_web.play import dock, inspector, overlay, roster, spoken, theater
from fracas_web.play.log import Log
from fracas_web.play.meters import gauge
from fracas_web.screen import Keyed, Regions
from fracas_web.widgets import button, flag, glyph, icon, markup, saved_mark, tool

if TYPE_CHECKING:
    from fracas_web.play.session import Session

_DEFEAT = "Defeated by"
_ON_A_FRIEND = {"attack": "warned", "aid": "helped"}


def verdict(view: View, app_sides: list[str]) -> str:
    """How the fight ended, for the people at the table; empty while it goes on."""
    if view.outcome is None:
        return ""
    if view.outcome == DRAW:
        return "A draw"
    lost = view.outcome in app_sides and len(app_sides) < len(view.sides)
    return f"{_DEFEAT if lost else 'Victory for'} the {view.outcome.removeprefix('the ')}"


def banner(view: View, app_sides: list[str]) -> Markup:
    ended = verdict(view, app_sides)
    emblem = "death-skull" if ended.startswith(_DEFEAT) else "laurel-crown"
    emblem = "scales" if view.outcome == DRAW else emblem
    return markup(ended and h.p[icon(emblem), ended])


@lru_cache(maxsize=64)
def _phase(title: str, steps: tuple[str, ...], step: int, meters: tuple[Meter, ...]) -> Markup:
    marks = [h.li(aria_current="step" if n == step else None)[s] for n, s in enumerate(steps)]
    return markup([h.h2[title], bool(steps) and h.ol(".steps")[marks], [gauge(m) for m in meters]])


def standing(view: View) -> Regions:
    """Where the fight stands. The top bar has room for one meter; the rest lie on the map."""
    strip = view.strip
    return {
        "phase": _phase(strip.title, strip.steps, strip.step, view.meters[:1]),
        "tallies": Markup().join(map(gauge, view.meters[1:])),
    }


@lru_cache(maxsize=16)
def _tools(can_undo: bool, can_redo: bool, failed: bool, drawer: bool) -> Markup:
    return markup(
        [
            saved_mark(failed=failed),
            tool("undo", "Undo", "send", "undo", disabled=not can_undo),
            tool("redo", "Redo", "send", "redo", disabled=not can_redo),
            button([glyph("share"), h.span["Share"]], "share", aria_label="Share", id="share"),
            tool("panel", "Stat block and log", "drawer", id="drawer", aria_expanded=flag(drawer)),
        ]
    )


def _way_back(came_from: str) -> Node:
    if not came_from:
        return None
    where = "your fight" if came_from.startswith("play/") else "the encounter"
    back = button([glyph("back"), f"Back to {where}"], "leave-replay", kind="quiet")
    return h.div("#way-back")[back, h.small["This one is the forecast’s"]]


class Layout:
    def __init__(self, session: "Session") -> None:
        self._session = session
        self._terrain = terrain(session.table.arena.encounter.map)
        self._listed: tuple[View | None, str, Keyed] = (None, "", [])
        self._told: tuple[int, Keyed] = (0, [])
        self.log = Log()

    def frame(self) -> Node:
        table = self._session.table
        return h.main(".table")[
            h.header(".top")[
                tool("menu", "Menu", "menu"),
                h.h1[h.small[table.rules.name], table.arena.encounter.name],
                h.div("#phase"),
                h.div("#tools"),
            ],
            h.footer(".dock")[h.div("#who"), h.div("#prompt"), h.div("#actions"), h.div("#finish")],
            h.nav("#roster", aria_label="Turn order"),
            stage.frame(
                h.div(".map-tools.right")[tool("ruler", "Measure", "measure")],
                h.div("#theater"),
                _way_back(self._session.came_from),
                h.div("#tallies"),
                h.div("#latest", aria_hidden="true"),
                h.div("#sharers.map-tools", role="group", aria_label="In this space"),
                h.div("#banner"),
            ),
            h.div(".sr-only", aria_live="polite")[h.div("#heard"), h.p("#wanted")],
            h.aside(".side")[
                h.section("#inspector", aria_label="Stat block")[
                    h.div("#vitals"), h.div("#stat-block")
                ],
                h.section(".log-pane", tabindex=0, aria_label="Log")[
                    h.div("#log", role="log", aria_live="off")
                ],
            ],
        ]

    def _leading(self) -> str:
        """The one creature that the table is waiting on, if there is just one."""
        view, actor = self._session.view, self._session.controls.actor
        return actor.id if actor else view.asked or "".join(view.acting[: len(view.acting) == 1])

    def _roster(self, view: View, leading: str) -> Keyed:
        if self._listed[0] is not view or self._listed[1] != leading:
            self._listed = (view, leading, roster.rows(view, leading))
        return self._listed[2]

    def _heard(self, view: View) -> Keyed:
        session = self._session
        if self._told[0] != session.commands:
            told = spoken.happened(view, session.news, session.line, session.commands)
            self._told = (session.commands, told)
        return self._told[1]

    def _marks(self) -> dict[str, str]:
        """The classes that light tokens up."""
        view, controls = self._session.view, self._session.controls
        marks = dict.fromkeys(controls.playable, "ready")
        if view.asked and len(view.acting) == 1:
            marks[view.acting[0]] = "legal"  # whose doing the question is
        if leading := self._leading():
            marks[leading] = "actor"
        if (proposal := controls.proposal) and controls.intent:
            table = self._session.table
            side = table[controls.intent.actor].side
            friendly = _ON_A_FRIEND.get(proposal.offer.role if proposal.offer else "", "target")
            marks |= dict.fromkeys(proposal.legal if controls.intent.follows else (), "legal")
            for each in proposal.caught:
                marks[each] = friendly if table[each].side == side else "target"
        return marks

    def _map(self) -> Regions:
        session = self._session
        fight, view, controls = session.table.fight, session.view, session.controls
        if view.theater:
            return {"tokens": [], "labels": [], "theater": theater.cards(view)}
        floats = overlay.floats(view, session.news, session.commands)
        return {
            "theater": [],
            "terrain": self._terrain,
            "weather": weather.lasting(fight.board.grid, view.gloom, view.zones),
            "overlay": overlay.drawing(view, controls),
            "doors": stage.doors(fight.field.map, fight.state.open_doors),
            "tokens": [tokens.draw(token) for token in view.tokens.values()],
            "labels": overlay.labels(view, controls) + floats,
        }

    def regions(self) -> Regions:
        session = self._session
        table, view, controls = session.table, session.view, session.controls
        history, marks = table.history, self._marks()
        leading = self._leading()
        turn = view.acting[0] if len(view.acting) == 1 else leading
        inspected = session.inspected if session.inspected in view.tokens else ""
        shown = inspected or leading or next(iter(view.acting or view.tokens))
        ended = verdict(view, table.seats.app)
        return {
            **standing(view),
            "tools": _tools(
                bool(history.past), bool(history.future), session.autosave.failed, session.drawer
            ),
            "heard": self._heard(view),
            "wanted": spoken.wanted(view, controls, ended),
            "sharers": roster.sharers(view, inspected),
            "roster": self._roster(view, turn),
            **self._map(),
            "banner": banner(view, table.seats.app),
            "log": self.log.cards(table),
            "latest": self.log.latest(session.unread),
            **inspector.regions(controls, view.tokens[shown]),
            **dock.regions(view, controls, ended, session.app.host.width, session.recent),
            "marks": {tokens.element_id(key): mark for key, mark in marks.items()}
            | roster.marks(view, turn),
        }
