"""Web workers that run Python, for work that must not hold up the page."""

import asyncio
from typing import Any

import js
from pyodide.ffi import JsException, create_proxy

from fracas_web.screen import WorkerError

_IDLE_MS = 120_000


class BrowserWorker:
    """It starts when it is first asked, and gives its memory back once it has long been idle."""

    def __init__(self, game: str) -> None:
        self._game = game
        self._worker: Any = None
        self._idle: int | None = None
        self._answer: asyncio.Future[str] | None = None
        self._heard, self._stop = create_proxy(self._on_message), create_proxy(self.stop)

    def ask(self, request: str) -> asyncio.Future[str]:
        js.clearTimeout(self._idle)
        answer: asyncio.Future[str] = asyncio.get_event_loop().create_future()
        self._answer = answer
        try:
            if self._worker is None:
                self._worker = js.fracasLoader.hire(self._heard, "libraries", "kernel", self._game)
            self._worker.postMessage(request)
        except JsException as error:
            answer.set_exception(WorkerError(error.message))
        return answer

    def _on_message(self, answer: str | None, failure: str = "") -> None:
        if self._answer is None or self._answer.done():
            return
        if failure:
            self._answer.set_exception(WorkerError(failure.strip().splitlines()[-1]))
        else:
            self._answer.set_result(str(answer))
            self._idle = js.setTimeout(self._stop, _IDLE_MS)

    def stop(self) -> None:
        if self._worker is not None:
            self._worker.terminate()
        self._worker = None
        self._on_message(None, "it was stopped")
