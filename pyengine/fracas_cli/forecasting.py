"""`fracas simulate`: many fights, shared among processes."""

import os
import signal
import sys
from collections.abc import Iterator
from functools import partial

from fracas import Forecast, dump
from fracas.simulation import Simulation, run_batch
from fracas_cli.sources import opened
from fracas_cli.terminal import print_json

_BATCHES = 200
_TRIAL_SECONDS, _WORTH_SHARING_SECONDS = 0.3, 2


def simulate(
    source: str, fights: int, *, seed: int | None, jobs: int | None, tactics: str, as_json: bool
) -> None:
    with opened(source) as (document, _):
        simulation = Simulation(document, seed=seed, tactics=tactics)
        size = -(-fights // _BATCHES)
        batches = [range(first, min(first + size, fights)) for first in range(0, fights, size)]
        parts = _played(simulation, dump(document), tactics, batches, jobs)
        if sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import track

            bar = track(
                parts, "Fighting", len(batches), console=Console(stderr=True), transient=True
            )
            parts = iter(bar)
        forecast = sum(parts, Forecast())
    if as_json:
        print_json(forecast.report() | {"seed": simulation.seed})
    else:
        from fracas_cli.tables import print_forecast

        print_forecast(forecast, simulation.seed)


def _played(
    simulation: Simulation, document: str, tactics: str, batches: list[range], jobs: int | None
) -> Iterator[Forecast]:
    """Unless `jobs` is given, processes are started only once the work looks long enough."""
    cores, spent = os.cpu_count() or 1, 0.0
    for done, batch in enumerate(batches):
        left = len(batches) - done
        is_long = spent > _TRIAL_SECONDS and spent / done * left > _WORTH_SHARING_SECONDS
        if (wanted := min(jobs or (cores if is_long else 1), left, cores)) > 1:
            yield from _in_processes(wanted, document, simulation.seed, tactics, batches[done:])
            return
        yield (part := simulation.run(batch))
        spent += part.seconds


def _in_processes(
    jobs: int, document: str, seed: int, tactics: str, batches: list[range]
) -> Iterator[Forecast]:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    # Spawned, since a fork is not safe once the progress bar's thread is running.
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), _stop_with_the_parent)
    try:
        yield from pool.map(partial(run_batch, document, seed, tactics), batches)
    finally:
        pool.shutdown(cancel_futures=True)


def _stop_with_the_parent() -> None:
    """Ctrl-C reaches every process. A worker ends at once, and without a traceback."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
