"""Whole fights and a long path beside Nat20's, in CPU time on one core, taken in turns.

Nat20 needs Python 3.12 or later. Without it, only our own figures are printed.
"""

import sys
from collections.abc import Callable
from importlib.util import find_spec
from itertools import count
from statistics import median
from time import process_time

from harness import Server, Visitor, chromium, python, wait_until_offline_ready

import fracas
from fracas.geometry.board import Battlefield
from fracas.geometry.maps import Map
from fracas.geometry.paths import Flood
from fracas.simulation import Simulation
from fracas_site.assembly import assemble

ROUNDS, SECONDS = 5, 0.6
SAME_WORK = {"bench-skirmish": (25.3, 33.4), "bench-horde": (234, 154)}
"""The turns and attack rolls in a fight, which ours must be within 8% of."""
WALLS = [(33, y) for y in range(90)] + [(66, y) for y in range(10, 100)]
MAZE = Map(width=100, height=100, blocked=WALLS)
IN_THE_BROWSER = """
await bundles.load("dnd5e")
import fracas
fracas.simulate(fracas.load("bench-skirmish"), 100, tactics="nearest")
1000 / fracas.simulate(fracas.load("bench-skirmish"), 1000, seed=1, tactics="nearest").seconds
"""


def rate(work: Callable[[], object], size: int) -> float:
    """How many a second, where each call does `size` of them."""
    began, done = process_time(), 0
    while (spent := process_time() - began) < SECONDS:
        work()
        done += size
    return done / spent


def batches(play: Callable[[range], object], size: int) -> tuple[Callable[[], object], int]:
    starts = count(0, size)
    return lambda: play(range(first := next(starts), first + size)), size


def compare(label: str, target: int, ours, theirs) -> float:
    """Each of the two is some work and its size. Returns Nat20's rate."""
    rates = [[rate(*each) for each in (ours, theirs) if each] for _ in range(ROUNDS + 1)][1:]
    own, *peer = map(median, zip(*rates, strict=True))
    row(label, target, own, sum(peer))
    return sum(peer)


def row(label: str, target: int, own: float, peer: float) -> None:
    beside = f"{peer:9.2f} {own / peer:6.1f}x {target:6}x" if peer else ""
    print(f"{label:28} {own:9.1f} {beside}", flush=True)


def our_path() -> Callable[[], int]:
    board = Battlefield(MAZE).board(())
    start, goal = board.grid.one((0, 0)), board.grid.one((99, 99))
    return lambda: Flood(board, start, until=goal).route((99, 99)).cost


def main() -> None:
    nat20 = __import__("nat20") if find_spec("dnd5e_engine") else None
    print(f"A second, on Python {sys.version.split()[0]}")
    print(f"{'':28} {'Fracas':>9} {'Nat20':>9} {'ratio':>7} {'target':>7}")
    peers = []
    for name, tactics, target in (
        ("bench-skirmish", "nearest", 20),
        ("bench-horde", "nearest", 30),
        ("bench-skirmish", "smart", 10),
    ):
        encounter = fracas.load(name)
        ours = batches(Simulation(encounter, seed=1, tactics=tactics).run, 10)
        theirs = nat20 and batches(nat20.Peer(encounter, own_ai=tactics == "smart").play, 1)
        peers.append(compare(f"{name}, {tactics}", target, ours, theirs))
    ours, find = our_path(), nat20 and nat20.pathfinder(MAZE)
    theirs = find and (lambda: find((0, 0), (99, 99)))
    assert all(each() == 265 for each in (ours, theirs) if each)
    compare("the 265-step path", 50, (ours, 1), theirs and (theirs, 1))
    with Server(assemble()) as server, chromium() as browser:
        wait_until_offline_ready(page := Visitor(browser, server.url)())
        row("bench-skirmish, browser", 6, python(page, IN_THE_BROWSER), peers[0])
    for name, (turns, attacks) in SAME_WORK.items():
        found = fracas.simulate(fracas.load(name), 300, seed=1, tactics="nearest").report()
        off = f"{found['turns'] / turns - 1:+.1%} and {found['attacks'] / attacks - 1:+.1%}"
        print(f"{name}: {found['turns']:.1f} turns and {found['attacks']:.1f} attacks, {off}")


if __name__ == "__main__":
    main()
