"""Plays a sample to its end in Firefox and WebKit, then another after a reload with no server.

`other_browsers.py [firefox|webkit] [FOLDER]` needs `requirements/browsers.txt`, and on PATH
`firefox`, or WebKitGTK's `WebKitWebDriver` and a screen, such as `xvfb-run` gives. After every
decision the fight must stand exactly as it does on CPython. Pictures are kept in the folder.
"""

import json
import sys
import time
from pathlib import Path
from typing import Any

from harness import START_TIMEOUT_MS, Server
from player import FIX_THE_DICE, RECORD, table_in
from webdrivers import Driver, firefox, webkit

import fracas
from fracas_site.assembly import assemble

_WATCH = """window.problems = [];
for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"])
    addEventListener(kind, (e) => problems.push(kind, `${e.message ?? e.reason ?? e.blockedURI}`));
console.error = (...words) => problems.push(words.join(" "));
localStorage.setItem("fracas:pace", "quick");"""
_FIND = """const found = document.querySelector(%s);
const box = found?.getBoundingClientRect().toJSON();
return box && {...box, ...found.dataset, text: found.innerText}"""
# Firefox's own command for this is a forced reload, which passes over the service worker.
_RELOAD = "delete document.documentElement.dataset.ready; setTimeout(() => location.reload())"
_MY_MOVE = "#suggest, #actions .advised, #banner p"
_ENTER = "\ue007"


class Visit:
    def __init__(self, driver: Driver, folder: str) -> None:
        self.driver, self.folder = driver, folder
        self.name = "{browserName} {browserVersion}".format(**driver.capabilities)

    def find(self, selector: str) -> dict[str, Any]:
        """Waits for it, and gives its box, its data and its text."""
        deadline = time.monotonic() + START_TIMEOUT_MS / 1000
        while not (found := self.driver.run(_FIND % json.dumps(selector))):
            assert time.monotonic() < deadline, f"the page never showed {selector}"
            time.sleep(0.1)
        return found

    def click(self, selector: str, *, dragging_up: bool = False) -> None:
        box = self.find(f"html:not([data-busy]) :is({selector})")
        x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
        actions = [
            {"type": "pointerMove", "x": x, "y": y},
            {"type": "pointerDown", "button": 0},
            *[{"type": "pointerMove", "x": x, "y": y - round(box["height"])}] * dragging_up,
            {"type": "pointerUp", "button": 0},
        ]
        mouse = {"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}}
        self.driver.perform([mouse | {"actions": actions}])

    def type(self, keys: str) -> None:
        actions = [{"type": way, "value": key} for key in keys for way in ("keyDown", "keyUp")]
        self.driver.perform([{"type": "key", "id": "keys", "actions": actions}])

    def keep(self, name: str) -> None:
        if self.folder:
            path = Path(self.folder, f"{self.name.split()[0]}-{name}.png")
            path.write_bytes(self.driver.screenshot())

    def arrive(self) -> None:
        self.find("html[data-ready]")
        self.driver.run(f"{_WATCH} ({FIX_THE_DICE})(1)")

    def saved(self) -> fracas.Table:
        self.find(_MY_MOVE)
        return table_in(self.driver.run(f"return ({RECORD})()"))

    def drag_and_undo(self) -> None:
        self.find(_MY_MOVE)
        x, y = map(int, self.find(".token.actor")["at"].split(","))
        self.click(".token.actor", dragging_up=True)
        self.find(f'.token.actor[data-at="{x},{y - 1}"]')
        self.click('[data-arg="undo"]')
        self.find(f'.token.actor[data-at="{x},{y}"]')

    def finish(self, *, keys: bool) -> None:
        """Takes every suggestion."""
        twin, decisions = self.saved(), 0
        while not twin.outcome:
            if keys:
                self.type("s" * (not twin.asking) + _ENTER)
            elif twin.asking:
                self.click("#actions .advised")
            else:
                self.click("#suggest")
                self.click("#prompt .primary")
            twin.do("auto")
            while twin.app_to_play:
                twin.play_app()
            assert self.saved().save().state == twin.save().state, "the page went another way"
            if (decisions := decisions + 1) == 8:
                self.keep(twin.rules.id)
        assert not (problems := self.driver.run("return problems")), problems
        ended = self.find("#banner")["text"]
        print(f"{self.name}: {twin.arena.encounter.name}, {decisions} decisions. {ended}")

    def play(self, server: Server) -> None:
        self.driver.go(server.url)
        self.arrive()
        self.keep("home")
        self.click('[data-sample="ambush-at-the-ford"]')
        self.drag_and_undo()
        self.finish(keys=False)
        ended = self.saved().save().state

        self.find("html[data-offline]")
        server.stop()
        self.driver.run(_RELOAD)
        time.sleep(2)
        self.arrive()
        assert self.saved().save().state == ended
        print(f"{self.name}: reloaded with the server stopped")
        self.click('[data-do="home"]')
        self.click('[data-sample="the-barrow-oak"]')
        self.finish(keys=True)


def main(only: str = "", folder: str = "") -> None:
    browsers = {"firefox": firefox, "webkit": webkit}
    for name in [only] if only else browsers:
        with Server(assemble()) as server, browsers[name]() as driver:
            visit = Visit(driver, folder)
            try:
                visit.play(server)
            finally:
                visit.keep("last")


if __name__ == "__main__":
    main(*sys.argv[1:])
