"""Seeded fights for each game and profile, with random commands, edits, undo and reload."""

import argparse
import sys
import traceback
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "rulesets" / "tests"))

from random_play import PROFILES
from soak_encounters import library_of
from soaking import Soak

from fracas import registry

LAST_LINES = 6


def report(soak: Soak, error: Exception) -> None:
    game, profile, seed = soak.key
    frame = traceback.extract_tb(error.__traceback__)[-1]
    where = f"{Path(frame.filename).name}:{frame.lineno}"
    print(f"FAILED {game}/{profile} {seed}: {error!r} at {where}")
    print(*(f"    {line}" for line in soak.lines[-LAST_LINES:]), sep="\n")
    print(f"    again: e2e/soak.py 1 --only {game}/{profile} --first {seed}", flush=True)


def soak_profile(game: str, profile: str, seeds: range) -> int:
    """Prints the counts, also if it is interrupted, and returns how many fights failed."""
    counts, used, library = Counter(fights=0, failed=0), set(), library_of(game, profile)
    kinds = registry.ruleset(game)(profile).kinds
    try:
        for seed in seeds:
            soak = Soak(game, profile, seed)
            try:
                soak.run()
            except Exception as error:
                report(soak, error)
                counts["failed"] += 1
                if len(seeds) == 1:
                    traceback.print_exc()
            counts.update(soak.counts, fights=1)
            used |= {offer_id for _, offer_id in soak.used}
    finally:
        told = ", ".join(f"{count:,} {what}" for what, count in counts.items())
        told += f", {len(used):,} different actions"
        if spells := set(library.ids("spells") if "spells" in kinds else ()):
            told += f", at least {len(used & spells)} of {len(spells)} spells cast"
        print(f"{game}/{profile}: {told}", flush=True)
    return counts["failed"]


def main() -> int:
    names = {f"{game}/{profile}": (game, profile) for game, profile in PROFILES}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fights", type=int, nargs="?", default=2000, help="for each profile")
    parser.add_argument("--only", nargs="+", choices=names, default=list(names))
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    given = parser.parse_args()
    seeds = range(given.first, given.first + given.fights)
    return min(1, sum(soak_profile(*names[name], seeds) for name in given.only))


if __name__ == "__main__":
    sys.exit(main())
