"""The everyday operations in each game, on its last sample and on ten of that side by side.

Times are milliseconds: medians in Python and in the page's own Python, and the CPU time of whole
processes on the command line. Work that grows no faster than the fight has a ratio of 10 at most;
a whole fight's own work grows faster. An import has 10 stat blocks or 300 walls, then ten times
that.
"""

import json
import random
import resource
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parents[1] / "rulesets" / "tests"))

import operations
from foreign_files import BFRPG, PASTED_OX
from harness import Server, Visitor, chromium, python, wait_until_offline_ready

import fracas
from fracas import registry
from fracas_site.assembly import assemble

COPIES = [(column, row) for row in range(5) for column in range(2)]
WARDEN = Path(__file__).parents[1] / "rulesets/tests/dnd5e_blocks/lamp-warden-2024.txt"
BLOCKS = {
    "dnd5e": ("Lamp Warden", WARDEN.read_text("utf-8")),
    "bx": ("Bog Wight", BFRPG),
    "daggerheart": ("MIRE OX", PASTED_OX),
}
IN_THE_PAGE = """
for name in ({game!r}, "yaml"):
    await bundles.load(name)
{operations}
import json
json.dumps(timed({document!r}, {foreign!r}))
"""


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


def foreign_files(game: str, times: int) -> dict[str, str]:
    rng, side = random.Random(1), round(30 * times**0.5)
    starts = [(rng.uniform(0, side), rng.uniform(0, side)) for _ in range(300 * times)]
    walls = [[{"x": x, "y": y}, {"x": x + rng.random(), "y": y + 1}] for x, y in starts]
    size = {"map_size": {"x": side, "y": side}, "pixels_per_grid": 70}
    files = {"map": json.dumps({"format": 0.3, "resolution": size, "line_of_sight": walls})}
    if game in BLOCKS:
        name, block = BLOCKS[game]
        copies = (block.replace(name, f"{name} {n}") for n in range(10 * times))
        files["stat blocks"] = "\n\n".join(copies)
    return files


def on_the_command_line(document: str, foreign: dict[str, str]) -> dict[str, float]:
    def run(*words: str, script: str = "") -> float:
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        command = [sys.executable, "-m", "fracas_cli", *words]
        subprocess.run(command, input=script, text=True, capture_output=True, check=True, cwd=here)
        return 1000 * (sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)

    with TemporaryDirectory() as here:
        for name, text in (foreign | {"fight": document}).items():
            Path(here, name).write_text(text, "utf-8")
        return {
            "app’s move": run("play", "fight", "-", script="auto"),
            "link": run("link", "fight"),
            "forecast, 1 fight": run("simulate", "fight", "--fights", "1", "--seed", "1"),
            **{f"import {name}": run("import", name, "--out", f"{name}.json") for name in foreign},
        }


def measure(page, game: str, encounter: fracas.Encounter, times: int) -> list[dict[str, float]]:
    document, foreign = fracas.dump(encounter), foreign_files(game, times)
    source = Path(operations.__file__).read_text("utf-8")
    code = IN_THE_PAGE.format(game=game, operations=source, document=document, foreign=foreign)
    return [
        operations.timed(document, foreign),
        json.loads(python(page, code)),
        on_the_command_line(document, foreign),
    ]


def main() -> None:
    with Server(assemble()) as server, chromium() as browser:
        wait_until_offline_ready(page := Visitor(browser, server.url)())
        for game in sys.argv[1:] or registry.index():
            name, path = list(registry.samples(game).items())[-1]
            sample = fracas.load(path)
            small, large = measure(page, game, sample, 1), measure(page, game, tenfold(sample), 10)
            ways = ("Python", "page", "command")
            print(f"{name:22}" + "".join(f"{way:>10} {'tenfold':>8} ratio" for way in ways))
            for work in small[0]:
                cells = (
                    f"{few[work]:10.1f} {many[work]:8.1f} {many[work] / max(few[work], 0.1):5.1f}"
                    for few, many in zip(small, large, strict=True)
                    if work in few
                )
                print(f"  {work:20}{''.join(cells)}", flush=True)


if __name__ == "__main__":
    main()
