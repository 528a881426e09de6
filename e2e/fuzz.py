"""Gives damaged input to every parser. Each must give a result or a refusal, and soon.

The parsers are the rows of `PARSERS` in each `fuzz_*.py` beside this file.
"""

import argparse
import re
import resource
import signal
import sys
import traceback
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from pathlib import Path
from random import Random
from time import process_time
from typing import Any

import mutating

from fracas import FracasError

HANG_SECONDS = 5
"""Of processor time, for one input and the play that follows it."""
MEMORY = 2 * 1024**3


class Hang(BaseException):
    """Not an `Exception`, so that nothing under test can take it for a refusal."""


@dataclass
class Parser:
    name: str
    seeds: Callable[[], Sequence[Any]]
    """Good inputs: text, bytes, or JSON as lists and dictionaries. Called once, when needed."""
    run: Callable[[Any], object]
    """Returns, or raises `FracasError`. Anything else is a failure."""
    share: float = 1
    """Times the count of cases asked for: more for a quick parser."""

    @cached_property
    def _stock(self) -> tuple[Sequence[Any], dict[str, list[Any]]]:
        seeds = self.seeds()
        return seeds, mutating.donors([*map(mutating.json_in, seeds)])

    def case(self, number: int) -> Any:
        """Always the same for one number."""
        rng, (seeds, donors) = Random(f"{self.name} {number}"), self._stock
        given = rng.choice(seeds)
        shape = type(given)
        for _ in range(rng.choice((1, 1, 1, 2, 3))):
            given = (
                made if isinstance(made := mutating.mutated(given, rng, donors), shape) else given
            )
        return given


def parsers() -> list[Parser]:
    files = sorted(Path(__file__).parent.glob("fuzz_*.py"))
    return [parser for file in files for parser in import_module(file.stem).PARSERS]


@contextmanager
def patience(seconds: float) -> Iterator[None]:
    def give_up(*_: object) -> None:
        raise Hang(f"still running after {seconds} s")

    before = signal.signal(signal.SIGPROF, give_up)
    signal.setitimer(signal.ITIMER_PROF, seconds, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)


def _kind(error: BaseException) -> str:
    """Failures of one type on one line of ours count as one."""
    frames = traceback.extract_tb(error.__traceback__)
    frame = next((each for each in frames[::-1] if re.search(r"/fracas\w*/", each.filename)), None)
    frame = frame or frames[-1]
    return f"{type(error).__name__} at {'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno}"


class Run:
    def __init__(self) -> None:
        self.counts: Counter[str] = Counter(tried=0, opened=0, refused=0, failed=0)
        self.failures: dict[str, list[tuple[str, int, str]]] = {}
        self.slowest = (0.0, "")
        """Of the refusals."""

    def attempt(self, parser: Parser, number: int) -> None:
        given, began, result = parser.case(number), process_time(), "opened"
        try:
            with patience(HANG_SECONDS):
                parser.run(given)
        except FracasError:
            result = "refused"
            self.slowest = max(self.slowest, (process_time() - began, f"{parser.name} {number}"))
        except (Exception, Hang) as error:
            result, said = "failed", ascii(str(error))[:120]
            self.failures.setdefault(_kind(error), []).append((parser.name, number, said))
        self.counts.update(("tried", result))

    def report(self) -> str:
        lines = [
            f"FAILED {len(found)}x {kind}: {said}\n    again: e2e/fuzz.py --only {name} --case {n}"
            for kind, found in self.failures.items()
            for name, n, said in found[:1]
        ]
        seconds, which = self.slowest
        told = ", ".join(f"{count:,} {what}" for what, count in self.counts.items())
        return "\n".join([*lines, f"{told}; slowest refusal {seconds:.2f} s ({which})"])


def main() -> int:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("cases", type=int, nargs="?", default=200, help="times each one's share")
    options.add_argument("--only", nargs="+", default=[""], help="the starts of parsers' names")
    options.add_argument("--first", type=int, default=0, help="the first case's number")
    options.add_argument("--case", type=int, help="print that input, and run it with a traceback")
    given, run = options.parse_args(), Run()
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    for parser in (each for each in parsers() if each.name.startswith(tuple(given.only))):
        if given.case is not None:
            print(ascii(case := parser.case(given.case)), flush=True)
            with patience(HANG_SECONDS):
                parser.run(case)
            return 0
        before, began = run.counts.copy(), process_time()
        for number in range(given.first, given.first + round(given.cases * parser.share)):
            run.attempt(parser, number)
        told = ", ".join(f"{count:,} {what}" for what, count in (run.counts - before).items())
        print(f"{parser.name}: {told} in {process_time() - began:.0f} s", flush=True)
    print(run.report())
    return int(bool(run.failures))


if __name__ == "__main__":
    sys.exit(main())
