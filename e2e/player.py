"""Plays through the page as a person would. A table on CPython, read from the autosave, advises."""

from playwright.sync_api import Page, expect

import fracas
from fracas.tactics import smart

# A new fight's seed is six bytes from the system. The tests choose them.
FIX_THE_DICE = """seed => { crypto.getRandomValues = (bytes) =>
    bytes.length === 6 ? bytes.fill(seed) : Crypto.prototype.getRandomValues.call(crypto, bytes);
}"""
RECORD = "() => localStorage.getItem('fracas:fight:' + location.hash.split('/')[1])"


def records(page: Page) -> dict[str, str]:
    stored = page.evaluate("() => ({...localStorage})")
    return {key: value for key, value in stored.items() if key.startswith("fracas:fight:")}


def table_in(record: str) -> fracas.Table:
    return fracas.Table(fracas.parse(record.partition("\n")[2]))


class Player:
    def __init__(self, page: Page, *, touch: bool = False) -> None:
        self.page, self.touch = page, touch
        self.asked: list[str] = []

    def wait_while_busy(self) -> None:
        self.page.wait_for_selector("html:not([data-busy])", state="attached")

    def tap(self, locator) -> None:
        self.wait_while_busy()
        locator.tap() if self.touch else locator.click()

    def button(self, name: str):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name: str) -> None:
        self.tap(self.button(name))

    def token(self, creature_id: str):
        return self.page.locator(f'[data-token="{creature_id}"]')

    def point(self, cell) -> tuple[float, float]:
        """Where a cell's middle is in the window."""
        box = self.page.locator("#world").bounding_box()
        size = self.page.evaluate("parseFloat(document.getElementById('world').style.fontSize)")
        return box["x"] + (cell[0] + 0.5) * size, box["y"] + (cell[1] + 0.5) * size

    def tap_cell(self, cell) -> None:
        self.wait_while_busy()
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*self.point(cell))

    def fix_the_dice(self, seed: int = 1) -> None:
        self.page.evaluate(FIX_THE_DICE, seed)

    def start_the_fight(self) -> None:
        self.fix_the_dice()
        self.press("Start the fight")

    def open_sample(self, sample: str, seed: int = 1) -> None:
        self.fix_the_dice(seed)
        self.page.evaluate("localStorage.setItem('fracas:pace', 'quick')")
        self.tap(self.page.locator(f'[data-sample="{sample}"]'))
        expect(self.page.locator(".token").first).to_be_visible(timeout=30_000)
        assert self.saved().fight.state.seed == int.from_bytes([seed] * 6)

    def saved(self) -> fracas.Table:
        self.wait_while_busy()
        return table_in(self.page.evaluate(RECORD))

    def my_move(self) -> fracas.Table:
        """Wait until the app has finished playing."""
        self.page.wait_for_selector(
            '[data-do="hold"][data-arg="yes"]', state="detached", timeout=60_000
        )
        return self.saved()

    def choose(self, creature_id: str, offer_id: str) -> None:
        action = self.page.locator(f'[data-do="action"][data-arg="{creature_id} {offer_id}"]')
        if not action.count():
            self.press("More")
        self.tap(action)

    def select(self, creature_id: str) -> None:
        if not self.page.locator(f'.token.actor[data-token="{creature_id}"]').count():
            self.tap(self.page.locator(f'#roster [data-arg="{creature_id}"]'))

    def give(self, order) -> None:
        """Choose the creature, then the action, then its aim, and confirm."""
        me, page = order.actor, self.page
        self.select(me.id)
        self.choose(me.id, order.offer.id)
        if order.settings and self.button("Options").count():
            self.press("Options")
        for key, value in order.settings.items():
            page.locator(f'select[data-arg="{key}"]').select_option(value)
        if page.locator(".options").count():
            self.tap(page.locator('[data-do="options"]'))
        if order.cell and not order.area:  # the corner furthest from it picks a large one's place
            self.tap_cell(
                [to + (me.size - 1) * (to > at) for to, at in zip(order.cell, me.at, strict=True)]
            )
        elif order.cell:
            self.tap_cell(order.cell)
        for target in () if order.cell else order.targets:
            self.tap(self.token(target.id))
        if self.button("Confirm").count():
            self.press("Confirm")

    def step(self) -> bool:
        """Make one decision. Returns False once the fight is over."""
        table = self.my_move()
        if table.outcome:
            return False
        before = self.page.evaluate(RECORD)
        if table.asking:
            self.asked.append(table.asking.question.key)
            line = f"answer {table.asking.question.advice}"
            self.tap(self.page.locator(f'[data-arg="{line}"]'))
        else:
            order = table.rules.decide(table.fight, table.acting, smart)
            line = order.line()
            self.give(order)
        assert self.page.evaluate(RECORD) != before, f"the page did not take: {line}"
        return True

    def finish(self) -> fracas.Table:
        for _ in range(500):
            if not self.step():
                return self.saved()
        raise AssertionError("the fight did not end")
