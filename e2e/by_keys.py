"""Plays samples from the home screen to their end by keyboard alone, never using Suggest.

`by_keys.py [SAMPLE...]` plays those named, or the first of each game.
"""

import sys
from collections import Counter

from harness import Server, Visitor, chromium
from player import Player
from playwright.sync_api import Page

from fracas.offers import END
from fracas_site.assembly import assemble
from fracas_web.catalog import catalog

_MOST_PRESSES = 200


class Typist(Player):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.given = Counter[str]()

    def keys(self, *names: str) -> None:
        for name in names:
            self.page.keyboard.press(name)

    def reach(self, selector: str, key: str) -> None:
        """Press a key until the page has that."""
        for _ in range(_MOST_PRESSES):
            if self.page.locator(selector).count():
                return
            self.keys(key)
        raise AssertionError(f"{key} never reached {selector}")

    def tap(self, locator) -> None:
        """An advised answer has the focus already."""
        arg = locator.get_attribute("data-arg")
        if arg.startswith("answer"):
            assert self.page.locator(":focus").get_attribute("data-arg") == arg
        self.reach(f'[data-arg="{arg}"]:focus', "Tab")
        self.keys("Enter")

    def choose(self, creature_id: str, offer_id: str) -> None:
        self.keys("a")
        self.reach(f'dialog [data-arg="{creature_id} {offer_id}"]:focus', "ArrowDown")
        self.keys("Enter")

    def _set(self, key: str, value: str) -> None:
        field = f'select[data-arg="{key}"]'
        self.keys("o")
        self.reach(f"{field}:focus", "Tab")
        self.keys("Home")
        self.reach(f'{field} [value="{value}"]:checked', "ArrowDown")
        self.keys("Escape")

    def _aim(self, order) -> None:
        if order.cell:
            dx, dy = (to - at for to, at in zip(order.cell, order.actor.at, strict=True))
            self.keys(*["ArrowRight"] * dx, *["ArrowLeft"] * -dx)
            self.keys(*["ArrowDown"] * dy, *["ArrowUp"] * -dy)
            self.keys(*["ArrowRight", "ArrowLeft"] * (not dx and not dy))
            return
        line = f"{order.actor.id} use {order.offer.id}"
        for number, target in enumerate(order.targets):
            self.keys(*["Space"] * bool(number))
            line += f" {target.id}"
            self.reach(f'#prompt :is([data-arg="{line}"], [data-arg^="{line} "])', "t")

    def give(self, order) -> None:
        self.reach(f'.token.actor[data-token="{order.actor.id}"]', "c")
        if order.offer.id == END:
            self.keys("n")
        else:
            self.choose(order.actor.id, order.offer.id)
        for key, value in order.settings.items():
            self._set(key, value)
        if order.offer.aim:
            self._aim(order)
        if order.offer.aim or order.offer.settings:
            self.keys("Enter")
        self.given[type(order.offer.aim).__name__ if order.offer.aim else "Unaimed"] += 1


def main(*samples: str) -> None:
    with Server(assemble()) as server, chromium() as browser:
        for sample in samples or [game["samples"][0]["id"] for game in catalog()["games"]]:
            visitor = Visitor(browser, server.url)
            typist = Typist(visitor(reduced_motion="reduce"))
            typist.open_sample(sample)
            outcome = typist.finish().outcome
            print(f"{sample}: {outcome}; {dict(typist.given)}, {len(typist.asked)} questions")
            visitor.close()
            assert not visitor.problems, visitor.problems


if __name__ == "__main__":
    main(*sys.argv[1:])
