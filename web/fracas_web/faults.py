"""What the page does about a fault: it goes back to what it can draw, and offers a report."""

import traceback
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import htpy as h

from fracas_web.home import Home
from fracas_web.widgets import button, dialog, glyph

if TYPE_CHECKING:
    from fracas import Fault
    from fracas.faults import Incident
    from fracas_web.app import App
    from fracas_web.play.session import Session

_FILE = "fracas-fault"


def download(app: "App", fault: "Fault") -> None:
    app.host.download(f"{_FILE}.json", fault.report(app.version))


class _Notice:
    """The engine may not be loaded, so a `Fault` is known by its report."""

    def __init__(self, app: "App", error: Exception) -> None:
        self.app, self._error = app, error
        self._fault: Any = error if hasattr(error, "report") else None

    def open(self) -> None:
        fault, last = self._fault, traceback.format_exception_only(self._error)[-1]
        told = "Nothing that was saved has changed."
        holds = "The report says where it happened, and holds none of your work."
        if fault:
            told = "The fight is as it was before. Try another action, or rule on this one by hand."
            holds = "The report holds the fight and the command, so that the fault can be repeated."
        body = [
            h.p[told],
            h.p(".cause", role="alert")[str(fault or last[:200])],
            h.p(".muted")[holds, " Nothing is sent anywhere."],
            h.footer[
                button([glyph("download"), "Download a report"], "report-fault"),
                button("OK", "close", kind="primary", autofocus=True),
            ],
        ]
        self.app.dialog = lambda: dialog("Something went wrong in Fracas", body)
        self.app.asker = self

    def on_report_fault(self, _: str) -> None:
        if self._fault:
            download(self.app, self._fault)
        else:
            trace = "".join(traceback.format_exception(self._error))
            self.app.host.download(f"{_FILE}.txt", f"Fracas {self.app.version}\n\n{trace}")


def meet(app: "App", error: Exception, paint: Callable[[], object]) -> None:
    """A fight that cannot be drawn loses its last command. Failing that, the home screen shows."""
    screen: Any = app.screen
    in_play = hasattr(screen, "autosave")
    for take_back in (False, True):
        try:
            shown = screen.table.fault(error, take_back=take_back) if in_play else error
            screen.recover()
            _Notice(app, shown).open()
            paint()
        except Exception:
            continue
        if in_play:
            screen.save()
            paint()
        return
    app.show(Home(app), "")
    _Notice(app, error).open()
    paint()


class Repeating:
    """What a report says, over its fight."""

    def __init__(self, session: "Session", incident: "Incident") -> None:
        self._session, self._command = session, incident.command
        when = f" on “{incident.command}”" if incident.command else ""
        body = [
            h.p[f"Fracas {incident.version} met a fault{when}. This is the fight just before it."],
            h.p(".cause")[incident.traceback.rpartition("\n")[2]],
            h.footer[
                button("Close", "close"),
                incident.command is not None
                and button("Repeat it", "repeat", kind="primary", autofocus=True),
            ],
        ]
        session.app.dialog, session.app.asker = lambda: dialog("A fault report", body), self

    def on_repeat(self, _: str) -> None:
        self._session.app.dialog = None
        if self._command:
            self._session.send(self._command)
        else:
            self._session.on_hold("no")
