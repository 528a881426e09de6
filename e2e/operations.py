"""Times the everyday operations. It needs only `fracas`, so the page's Python can run it too."""

from collections.abc import Callable
from functools import partial
from time import process_time

import fracas

DECISIONS = 30


def ms(work: Callable[[], object]) -> float:
    began = process_time()
    work()
    return 1000 * (process_time() - began)


def timed(document: str, foreign: dict[str, str]) -> dict[str, float]:
    """In milliseconds. `foreign` has other tools' files, by what to call them."""
    encounter = fracas.parse(document)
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
    times["slowest move"] = [max(times["app’s move"])]
    times["forecast, 1 fight"] = [ms(lambda: fracas.simulate(encounter, 1, seed=1))]
    for name, text in foreign.items():
        convert = partial(fracas.convert, text, encounter.ruleset)
        times[f"import {name}"] = [ms(convert) for _ in range(3)]
    return {name: sorted(each)[len(each) // 2] for name, each in times.items()}
