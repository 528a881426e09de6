"""Tap to repaint: with 50 creatures in each game, then with 200 on a large map in fog.

Real clicks play a fight in which a person has both sides. `frame` runs from the browser's
timestamp on the release of the button to the end of the next frame's paint on the main thread,
autosave included. `screen` is the browser's own Event Timing, which also waits for the pixels, in
steps of 8 ms; taps under its 16 ms threshold count as 16.
"""

import sys
from statistics import median, quantiles

import bench_pan
from harness import Server, Visitor, chromium, wait_until_offline_ready, wait_until_ready
from player import Player

import fracas
from fracas import registry
from fracas_site.assembly import assemble

DECISIONS = 40
WATCH = """() => {
    window.frames_ms = []; window.screen_ms = new Map();
    addEventListener("pointerup", (event) => {
        const began = event.timeStamp, channel = new MessageChannel();
        channel.port1.onmessage = () => frames_ms.push(performance.now() - began);
        requestAnimationFrame(() => channel.port2.postMessage(0));
    }, true);
    new PerformanceObserver((list) => {
        for (const {interactionId: id, duration} of list.getEntries())
            if (id) screen_ms.set(id, Math.max(duration, screen_ms.get(id) ?? 0));
    }).observe({type: "event", durationThreshold: 16});
}"""


def crowd(game: str) -> fracas.Encounter:
    """Fifty creatures on the sample's map: its own, then copies of them wherever they fit."""
    samples = (fracas.load(path) for path in registry.samples(game).values())
    written = next(each for each in samples if each.played_by_app).model_dump(mode="json")
    originals = list(written["creatures"])
    written |= {"seed": 1, "played_by_app": []}
    width, height = written["map"]["width"], written["map"]["height"]
    cells = [(x, y) for x in range(width) for y in range(height)]
    while (count := len(written["creatures"])) < 50:
        like = originals[count % len(originals)]
        for at in sorted(
            cells, key=lambda c: abs(c[0] - like["at"][0]) + abs(c[1] - like["at"][1])
        ):
            more = [*written["creatures"], like | {"id": f"c{count}", "name": None, "at": at}]
            try:
                fracas.Table(fracas.Encounter.model_validate(written | {"creatures": more}))
            except fracas.BadInput:
                continue
            written["creatures"] = more
            break
    return fracas.Encounter.model_validate(written)


class Unhurried(Player):
    """Leaves a moment between taps, as a hand does."""

    def tap(self, locator) -> None:
        super().tap(locator)
        self.page.wait_for_timeout(120)

    def tap_cell(self, cell) -> None:
        super().tap_cell(cell)
        self.page.wait_for_timeout(120)

    def give(self, order) -> None:
        """What lies off the screen would need a drag, which is no tap; the turn ends instead."""
        if order.actor.id == "gm":
            self.press("Suggest")
            self.press("Confirm")
            return
        self.select(order.actor.id)
        box = self.page.locator("#viewport").bounding_box()
        cells = [order.cell] if order.cell else [target.at for target in order.targets]
        if all(
            60 < x - box["x"] < box["width"] - 60 and 60 < y - box["y"] < box["height"] - 60
            for x, y in map(self.point, cells)
        ):
            super().give(order)
        else:
            self.press("End turn")
            if self.button("Do it anyway").count():
                self.press("Do it anyway")


def large(game: str) -> fracas.Encounter:
    """100x100, with 200 creatures and 1,000 walls."""
    return fracas.Encounter.model_validate(bench_pan.crowd(game))


def measure(visitor: Visitor, link: str, label: str, *, watched: bool = False) -> None:
    """If it is `watched`, the players' view follows in a second window, with its fog."""
    player = Unhurried(page := visitor(link))
    wait_until_offline_ready(page)
    if watched:
        (second := page.context.new_page()).goto(page.url.replace("#play/", "#watch/"))
        wait_until_ready(second)
        page.bring_to_front()
    page.wait_for_timeout(1500)
    page.evaluate(WATCH)
    for decision in range(DECISIONS):
        if not player.step():
            break
        if decision % 10 == 9:
            player.press("Undo")
            player.press("Redo")
    frames, screens = page.evaluate("[frames_ms, [...screen_ms.values()]]")
    screens += [16] * (len(frames) - len(screens))
    frame, screen = (quantiles(times, n=20)[-1] for times in (frames, screens))
    figures = f"{median(frames):10.0f} {frame:5.0f} {max(frames):5.0f} {screen:11.0f}"
    print(f"{label:12} {len(frames):5} {figures}")
    visitor.close()
    assert not visitor.problems, visitor.problems


def main() -> None:
    games = sys.argv[1:] or registry.index()
    heading = f"{'game':12} {'taps':>5} {'frame p50':>10} {'p95':>5} {'max':>5} {'screen p95':>11}"
    with Server(assemble()) as server, chromium() as browser:
        print(f"Tap to repaint with 50 creatures, in ms (target: frame p95 at most 50)\n{heading}")
        for game in games:
            measure(Visitor(browser, server.url), fracas.link(crowd(game), server.url), game)
        print(f"With 200 on 100x100, 1,000 walls and fog (target: at most 100)\n{heading}")
        for game in games:
            link = fracas.link(large(game), server.url)
            measure(Visitor(browser, server.url), link, game, watched=True)


if __name__ == "__main__":
    main()
