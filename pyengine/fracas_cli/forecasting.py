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


def simulate(
    source: str, fights: int, *, seed: int | None, jobs: int, tactics: str, as_json: bool
) -> None:
    with opened(source) as (document, _):
        simulation = Simulation(document, seed=seed, tactics=tactics)
        size = -(-fights // _BATCHES)
        batches = [range(first, min(first + size, fights)) for first in range(0, fights, size)]
        jobs = min(jobs, len(batches), os.cpu_count() or 1)
        if jobs == 1:
            parts: Iterator[Forecast] = map(simulation.run, batches)
        else:
            parts = _in_processes(jobs, dump(document), simulation.seed, tactics, batches)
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
