"""The Forecast dialog: it shares the fights among workers, and adds up what they send back."""

from collections.abc import Awaitable
from typing import TYPE_CHECKING

from markupsafe import Markup

import fracas
from fracas.arena import fresh_seed
from fracas.simulation import Simulation
from fracas_web import faults
from fracas_web.forecast import charts, worker
from fracas_web.screen import Worker, WorkerError

if TYPE_CHECKING:
    from fracas_web.app import App

FIGHTS = 1000
_NEWS_SECONDS = 0.3
"""Between one answer and the next from any worker. Each costs the page a repaint."""


class ForecastSheet:
    """Raises `FracasError` if the source cannot be simulated."""

    def __init__(self, app: "App", source: fracas.Encounter | fracas.Save) -> None:
        self.app, self._document = app, fracas.dump(source)
        self._before = source.history.latest(0, 0, 0) if isinstance(source, fracas.Save) else None
        self._game = (source.encounter if isinstance(source, fracas.Save) else source).ruleset
        self._simulation = Simulation(source, seed=fresh_seed())
        self._forecast, self._failure = fracas.Forecast(), ""
        self._fault: fracas.Fault | None = None
        self._wanted = self._next = self._left = 0
        """The count to reach, the next fight's number, and how many are still to hand out."""
        self._busy: list[Worker] = []
        self._crew = 1

    def open(self) -> None:
        self.app.dialog, self.app.asker = self._show, self
        self.on_go_on("")

    def _show(self) -> Markup:
        wanted, unit = self._wanted if self._busy else None, self._simulation.rules.rounds
        return charts.sheet(
            self._forecast,
            wanted,
            self._failure,
            unit,
            midway=self._before is not None,
            fault=bool(self._fault),
        )

    def on_report_fault(self, _: str) -> None:
        if self._fault:
            faults.download(self.app, self._fault)

    def on_go_on(self, _: str) -> None:
        self._wanted = (self._forecast.fights // FIGHTS + 1) * FIGHTS
        self._left, self._failure = self._wanted - self._forecast.fights, ""
        self._fault = None
        self._crew = len(workers := self.app.host.workers(self._game))
        for each in workers:
            self._hand_out(each)

    def _hand_out(self, to: Worker) -> None:
        known, seconds = self._forecast, _NEWS_SECONDS * self._crew
        size = round(seconds * known.fights / known.seconds) if known.seconds else 1
        size = max(1, min(size, 2 * known.fights, self._left // self._crew))
        if self._left:
            numbers = range(self._next, self._next + size)
            self._next, self._left = numbers.stop, self._left - size
            self._busy.append(to)
            asked = worker.request(self._document, self._simulation.seed, numbers)
            self.app.chores.append(self._take(to, to.ask(asked)))  # it works while the page paints

    async def _take(self, source: Worker, answer: Awaitable[str]) -> None:
        try:
            part = worker.read(await answer)
        except (WorkerError, fracas.FracasError, fracas.Fault) as error:
            if source in self._busy:
                self._fault = error if isinstance(error, fracas.Fault) else None
                self._failure = f"Fracas has a fault ({error})" if self._fault else str(error)
                self.on_stop("")
            return
        if source in self._busy:
            self._busy.remove(source)
            self._forecast += part
            if self.app.dialog == self._show:
                self._hand_out(source)

    def on_stop(self, _: str) -> None:
        """One fight can take long, so a busy worker is not waited for."""
        while self._busy:
            self._busy.pop().stop()

    def on_close(self, _: str = "") -> None:
        self.on_stop("")
        self.app.on_close()

    def on_replay(self, which: str) -> None:
        from fracas_web.play.session import Session

        self.on_stop("")
        number = self._forecast.worst if which == "worst" else self._forecast.typical
        # One that starts midway knows how much came before, so that its summary can say so.
        Session.replay(self.app, self._simulation.replay(number).save(self._before), which)
