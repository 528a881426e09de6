"""Each sample in the browser: a forecast's first 200 fights, and the app's slowest move.

A forecast is timed from the tap, with the start of its workers. A move is one decision carried
out and saved, over a whole fight that the app plays. Last comes the memory of a long forecast.
"""

import json
import subprocess
import sys
from time import perf_counter

from harness import Server, Visitor, chromium, python, wait_until_offline_ready
from player import Player

import fracas
from fracas import registry
from fracas_site.assembly import assemble

FIGHTS = 200
PLAYED = """(wanted) => wanted <=
    parseInt(document.querySelector(".forecast footer small")?.textContent.replace(",", ""))"""
MOVES = """
import fracas, json, time
table, times = fracas.Table(fracas.load({name!r}), seed=1), []
table.seats.app = list(table.fight.sides)
table.start()
while not table.outcome and len(times) < 1000:
    began = time.perf_counter()
    table.play_app()
    table.dump(table.history.latest(30, 6, 0))
    times.append(1000 * (time.perf_counter() - began))
json.dumps(sorted(times))
"""
PEAK = """
import fracas, resource
fracas.simulate(fracas.load("bench-skirmish"), {}, seed=1)
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


def measure(visitor: Visitor, name: str, sample: fracas.Encounter, url: str) -> None:
    held = sample.model_copy(update={"played_by_app": (), "seed": 1})
    player = Player(page := visitor(fracas.link(held, url)))
    wait_until_offline_ready(page)
    times = json.loads(python(page, MOVES.format(name=name)))
    player.press("Game master")
    began = perf_counter()
    player.press("Forecast")
    page.wait_for_function(PLAYED, arg=FIGHTS, timeout=600_000, polling=100)
    moves = f"{times[len(times) // 2]:8.0f} {times[len(times) * 95 // 100]:5.0f} {times[-1]:5.0f}"
    print(f"{name:26} {perf_counter() - began:12.1f} {moves}", flush=True)
    visitor.close()


def main() -> None:
    print("Targets: 10 s for the forecast, 100 ms for a move")
    print(f"{'sample':26} {f'{FIGHTS} fights, s':>12} {'move p50':>8} {'p95':>5} {'max':>5}")
    with Server(assemble()) as server, chromium() as browser:
        for game in sys.argv[1:] or registry.index():
            for name, path in registry.samples(game).items():
                if (sample := fracas.load(path)).played_by_app:
                    measure(Visitor(browser, server.url), name, sample, server.url)
    few, many = (
        int(subprocess.check_output([sys.executable, "-c", PEAK.format(fights)]))
        for fights in (100, 10_000)
    )
    print(f"Peak memory of 10,000 fights is {many / few:.2f} times that of 100")


if __name__ == "__main__":
    main()
