"""The processor time that it takes to refuse an input beyond each limit. Fails at a second."""

import sys
from time import process_time

from oversized import LIMITS

import fracas


def seconds(limit):
    given, began = limit.make(), process_time()
    try:
        limit.read(given)
    except fracas.FracasError as error:
        assert limit.said in str(error), f"{limit.name}: {error}"
        return process_time() - began
    raise AssertionError(f"{limit.name} was not refused")


def main():
    fracas.Table(fracas.load("ambush-at-the-ford"))  # loading Python's modules is not counted
    taken = sorted(((seconds(limit), limit.name) for limit in LIMITS), reverse=True)
    print(f"{len(taken)} limits. The slowest refusals:")
    print(*(f"{spent:6.2f} s  {name}" for spent, name in taken[:8]), sep="\n")
    return int(taken[0][0] >= 1)


if __name__ == "__main__":
    sys.exit(main())
