"""The everyday operations in each game, on its last sample and on ten of that side by side.

Times are CPU milliseconds: the median in Python, and whole processes on the command line. Work that
grows no faster than the fight has a ratio of 10 at most; a whole fight's own work grows faster.
"""

import resource
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

import fracas
from fracas import registry

COPIES = [(column, row) for row in range(5) for column in range(2)]
DECISIONS = 30


def tenfold(sample: fracas.Encounter) -> fracas.Encounter:
    written, drawn = sample.model_dump(mode="json"), sample.map
    shifts = [(column * drawn.width, row * drawn.height) for column, row in COPIES]
    written["creatures"] = [
        each | {"id": f"{each['id']}-{n}", "at": (each["at"][0] + x, each["at"][1] + y)}
        for n, (x, y) in enumerate(shifts)
        for each in written["creatures"]
    ]
    walls = [(a + x, b + y, c + x, d + y) for x, y in shifts for a, b, c, d in drawn.walls]
    rows = [row * 2 for row in drawn.rows] * 5
    size = {"width": 2 * drawn.width, "height": 5 * drawn.height}
    return fracas.Encounter.model_validate(written | {"map": size | {"rows": rows, "walls": walls}})


def ms(work: Callable[[], object]) -> float:
    began = process_time()
    work()
    return 1000 * (process_time() - began)


def in_python(encounter: fracas.Encounter) -> dict[str, float]:
    table, times = fracas.Table(encounter, seed=1), {}
    table.start()
    steps = {
        "offers": lambda: [table.offers(me.id) for me in table.acting[:1]],
        "view": table.view,
        "app’s move": lambda: table.do("auto"),
        "undo, redo": lambda: (table.do("undo"), table.do("redo")),
        "save": lambda: table.dump(table.history.latest(30, 6, 0)),
        "reopen": lambda: fracas.Table(fracas.parse(table.dump(table.history.latest(30, 6, 0)))),
        "link": lambda: fracas.link(table),
    }
    for _ in range(DECISIONS):
        for name, work in steps.items() if not table.outcome else ():
            times.setdefault(name, []).append(ms(work))
    slowest = {"slowest move": max(times["app’s move"])}
    return {name: median(each) for name, each in times.items()} | slowest


def on_the_command_line(encounter: fracas.Encounter, folder: Path) -> dict[str, float]:
    def run(*words: str, script: str = "") -> float:
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        command = [sys.executable, "-m", "fracas_cli", *words]
        subprocess.run(command, input=script, text=True, capture_output=True, check=True)
        return 1000 * (sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)

    (file := folder / "encounter.json").write_text(fracas.dump(encounter), "utf-8")
    return {
        "fracas link": run("link", str(file)),
        "fracas play, 30 moves": run("play", str(file), "-", script="auto\n" * DECISIONS),
        "fracas simulate, 1 fight": run("simulate", str(file), "--fights", "1", "--seed", "1"),
    }


def main() -> None:
    with TemporaryDirectory() as folder:
        for game in sys.argv[1:] or registry.index():
            name, path = list(registry.samples(game).items())[-1]
            sample = fracas.load(path)
            small, large = (
                in_python(each) | on_the_command_line(each, Path(folder))
                for each in (sample, tenfold(sample))
            )
            print(f"{name:28} {'as it is':>9} {'tenfold':>9} {'ratio':>6}")
            for work, time in small.items():
                print(f"  {work:26} {time:9.1f} {large[work]:9.1f} {large[work] / time:6.1f}")


if __name__ == "__main__":
    main()
