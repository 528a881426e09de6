"""Tap to repaint, with 50 creatures, in each game.

Real clicks play a fight in which a person has both sides. `frame` runs from the browser's
timestamp on the release of the button to the end of the next frame's paint on the main thread,
autosave included. `screen` is the browser's own Event Timing, which also waits for the pixels, in
steps of 8 ms; taps under its 16 ms threshold count as 16.
"""

import sys
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from harness import Server, Visitor, chromium, wait_until_offline_ready
from player import Player

import fracas
from fracas import registry
from fracas_site.build import build
from fracas_site.files import read_tree

DECISIONS = 80
TARGET_MS = 50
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


def main() -> None:
    with TemporaryDirectory() as folder:
        build(Path(folder))
        files = read_tree(Path(folder))
    print(f"Tap to repaint with 50 creatures, in ms (target: frame p95 at most {TARGET_MS})")
    print(f"{'game':12} {'taps':>5} {'frame p50':>10} {'p95':>5} {'max':>5} {'screen p95':>11}")
    with Server(files) as server, chromium() as browser:
        for game in sys.argv[1:] or registry.index():
            visitor = Visitor(browser, server.url)
            player = Unhurried(page := visitor(fracas.link(crowd(game), server.url)))
            wait_until_offline_ready(page)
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
            print(f"{game:12} {len(frames):5} {figures}")
            visitor.close()
            assert not visitor.problems, visitor.problems


if __name__ == "__main__":
    main()
