"""Panning and painting on a 100x100 map with 200 creatures and 1,000 walls.

Panning is a real drag with the mouse, moved once a frame, and the figures are the times between
frames. `script` is the page's own work for each move. A stroke runs from the release of the
button to the end of the next frame's paint on the main thread, saving included.
"""

import json
import random
from math import cos, sin
from statistics import fmean, median, quantiles

from drawing import drag, idle, picture, upload
from harness import Server, Visitor, chromium, wait_until_offline_ready
from player import Player

import fracas
from fracas import pictures, registry
from fracas_site.assembly import assemble

MOVES = 240
WATCH = """() => {
    window.gaps = []; window.scripts = []; window.strokes = [];
    let last, began;
    const frame = (now) => {
        if (last) gaps.push(now - last);
        last = now;
        requestAnimationFrame(frame);
    };
    requestAnimationFrame(frame);
    addEventListener("pointermove", () => { began = performance.now(); }, true);
    addEventListener("pointermove", () => scripts.push(performance.now() - began));
    addEventListener("pointerup", ({timeStamp}) => {
        const channel = new MessageChannel();
        channel.port1.onmessage = () => strokes.push(performance.now() - timeStamp);
        requestAnimationFrame(() => channel.port2.postMessage(0));
    }, true);
}"""


def large_map() -> dict:
    rng = random.Random(1)
    rows = [["."] * 100 for _ in range(100)]
    for mark in "_=,~#" * 16:
        left, top = rng.randrange(92), rng.randrange(92)
        for y in range(top, top + rng.randint(3, 8)):
            rows[y][left : left + 7] = mark * 7
    for mark in "TR%:" * 100:
        rows[rng.randrange(100)][rng.randrange(100)] = mark
    starts = rng.sample([(x, y) for x in range(98) for y in range(98)], 1000)
    walls = [[x, y, x + 2 * (n % 2), y + 2 - 2 * (n % 2)] for n, (x, y) in enumerate(starts)]
    drawn = {"width": 100, "height": 100, "ground": "grass", "walls": walls}
    return drawn | {"rows": ["".join(row) for row in rows]}


def crowd(game: str) -> dict:
    """Copies of the creatures in the game's first sample that fill one cell."""
    sample, drawn = fracas.load(registry.ruleset(game).showcase), large_map()
    small = [me for me in fracas.Table(sample).fight.creatures if me.size == 1]
    heroes = [me.stats.id for me in small if me.side == small[0].side]
    foes = [me.stats.id for me in small if me.side != small[0].side]
    free = [(x, y) for y, row in enumerate(drawn["rows"]) for x, at in enumerate(row) if at == "."]
    places = sorted(
        random.Random(2).sample(free, 200), key=lambda at: abs(at[0] - 50) + abs(at[1] - 50)
    )
    creatures = [
        {"id": f"c{n}", "from": blocks[n % len(blocks)], "side": side, "at": at}
        for n, at in enumerate(places)
        for side, blocks in [("foes", foes) if n > 5 else ("party", heroes)]
    ]
    written = sample.model_dump(mode="json", include={"ruleset", "profile", "homebrew"})
    return written | {"seed": 1, "map": drawn, "creatures": creatures}


def open_file(visitor: Visitor, written: dict, *, pictured: bool) -> Player:
    player = Player(page := visitor())
    wait_until_offline_ready(page)
    if pictured:
        data = picture(page, 4096, 4096, 40.96, "#6a7f52")
        backdrop = {"id": pictures.identify(data), "width": 100, "height": 100}
        held = {backdrop["id"]: pictures.encoded(data)}
        written = written | {"map": written["map"] | {"picture": backdrop}, "pictures": held}
    player.press("Open")
    page.locator("[data-file]").set_input_files(upload("map.json", json.dumps(written).encode()))
    idle(page)
    return player


def p95(times: list[float]) -> float:
    return quantiles(times, n=20)[-1]


def pan(player: Player, label: str) -> None:
    page = player.page
    page.wait_for_timeout(1500)
    box = page.locator("#viewport").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    while page.evaluate("([x, y]) => !!document.elementFromPoint(x, y).closest('.token')", [x, y]):
        x += 5
    page.mouse.move(x, y)
    page.mouse.down()
    page.evaluate("gaps.length = scripts.length = 0")
    for n in range(MOVES):  # the browser holds each move until the next frame
        page.mouse.move(x + 380 * sin(n / 14), y + 130 * (1 - cos(n / 20)))
    gaps, scripts = page.evaluate("[gaps, scripts]")
    page.mouse.up()
    late = sum(gap > 25 for gap in gaps) / len(gaps)
    print(f"{label:28} {1000 / fmean(gaps):5.1f} {p95(gaps):9.1f} {late:5.0%} {p95(scripts):11.1f}")


def paint(player: Player, label: str) -> None:
    page, rng = player.page, random.Random(3)
    for name in ("Use this map", "Edit map"):
        player.press(name)
        idle(page)
    page.evaluate(WATCH)
    for tool in (("Floor",), ("Terrain", "Water"), ("Tree",), ("Walls",), ("Erase",)):
        for name in tool:
            player.press(name)
        page.wait_for_timeout(300)
        page.evaluate("strokes.length = scripts.length = 0")
        for _ in range(10):
            x, y = rng.uniform(10, 80), rng.uniform(10, 80)
            drag(page, *(player.point((x + 3 * n, y + rng.uniform(0, 6))) for n in range(4)))
            page.wait_for_timeout(200)
        strokes, scripts = page.evaluate("[strokes, scripts]")
        name = f"{tool[-1]}, {label}"
        print(f"{name:28} {median(strokes):10.0f} {max(strokes):5.0f} {p95(scripts):11.1f}")


def main() -> None:
    written, ways = crowd(next(iter(registry.index()))), {"drawn": False, "picture": True}
    fracas.Table(fracas.Encounter.model_validate(written))
    with Server(assemble()) as server, chromium() as browser:
        visitor = Visitor(browser, server.url)
        print(f"{'Panning (target: 60 fps)':28}   fps frame p95  late  script p95")
        for label, pictured in ways.items():
            player = open_file(visitor, written, pictured=pictured)
            player.page.evaluate(WATCH)
            pan(player, f"{label}, close")
            player.press("Fit the map")
            player.press("Zoom in")
            pan(player, f"{label}, nearly whole")
            player.page.close()
        print(f"{'Painting, in ms':28} stroke p50   max  script p95")
        for label, pictured in ways.items():
            player = open_file(visitor, {"map": written["map"]}, pictured=pictured)
            paint(player, label)
            player.page.close()
        visitor.close()
        assert not visitor.problems, visitor.problems


if __name__ == "__main__":
    main()
