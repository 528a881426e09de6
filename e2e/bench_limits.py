"""Processor time for inputs just beyond each limit, and for padded ones within the limits.

Fails if a refusal beyond a limit takes a second.
"""

import sys
from contextlib import suppress
from random import Random
from time import process_time

import fuzz_imports
from oversized import LIMITS
from padding import padded

import fracas

PADDED = 200
"""For each importer."""


def seconds(limit):
    given, began = limit.make(), process_time()
    try:
        limit.read(given)
    except fracas.FracasError as error:
        assert limit.said in str(error), f"{limit.name}: {error}"
        return process_time() - began
    raise AssertionError(f"{limit.name} was not refused")


def within():
    for parser in (each for each in fuzz_imports.PARSERS if each.name.startswith("import-")):
        seeds = parser.seeds()
        fracas.convert(seeds[0])
        for number in range(PADDED):
            rng = Random(f"{parser.name} {number}")
            (text, what), began = padded(rng.choice(seeds), rng), process_time()
            with suppress(fracas.FracasError):
                fracas.convert(text)
            yield process_time() - began, f"{parser.name}, {what}"


def slowest(what, timed):
    taken = sorted(timed, reverse=True)
    print(f"{len(taken):,} {what}. The slowest:")
    print(*(f"{spent:6.2f} s  {name}" for spent, name in taken[:6]), sep="\n", flush=True)
    return taken[0][0]


def main():
    fracas.Table(fracas.load("ambush-at-the-ford"))  # loading Python's modules is not counted
    worst = slowest("limits", ((seconds(limit), limit.name) for limit in LIMITS))
    slowest("padded inputs", within())
    return int(worst >= 1)


if __name__ == "__main__":
    sys.exit(main())
