"""`smart` against `greedy`, in mirror matches between each sample's heroes and their doubles.

Each seed is played twice, with the policies swapped. Where a game's two sides play by different
rules, the sample itself is played, and again each policy has each side half of the time.
"""

import sys
from collections import Counter

import fracas
from fracas import registry
from fracas.arena import Arena
from fracas.policies import greedy
from fracas.ruleset import DRAW
from fracas.simulation import play_out
from fracas.tactics import smart

SEEDS = 25
UNLIKE_SIDES = {"daggerheart"}
PILLARS = [(x, y) for x in (7, 11, 12, 16) for y in (3, 4, 9, 10)]


def mirror(sample: fracas.Encounter) -> fracas.Encounter:
    heroes = [each for each in sample.creatures if each.side == sample.creatures[0].side]
    creatures = [
        {"id": f"{side}-{n}", "from": hero.block, "side": side, "at": (x, 2 + 2 * n)}
        for side, x in (("west", 3), ("east", 20))
        for n, hero in enumerate(heroes[:6])
    ]
    written = sample.model_dump(mode="json", include={"ruleset", "profile", "homebrew"})
    drawn = {"width": 24, "height": 14, "blocked": PILLARS}
    return fracas.Encounter.model_validate(written | {"map": drawn, "creatures": creatures})


def match(encounter: fracas.Encounter, seeds: int = SEEDS) -> Counter:
    """How many fights each policy wins; or that end in a `draw`, or have `stalled`."""
    arena, results = Arena(encounter), Counter()
    decide = arena.rules.decide
    for side in arena.sides[:2]:

        def by_side(fight, actors, _, side=side):
            own = [me for me in actors if me.side == actors[0].side]
            return decide(fight, own, smart if own[0].side == side else greedy)

        arena.rules.decide = by_side
        for seed in range(seeds):
            outcome = play_out(arena.fight(seed), smart) or "stalled"
            results[
                outcome if outcome not in arena.sides else ("greedy", "smart")[outcome == side]
            ] += 1
    return results


def _line(results: Counter) -> str:
    share, fights = results["smart"] / results.total(), results.total()
    return f"{share:4.0%} of {fights} fights; {results[DRAW]} drawn, {results['stalled']} stalled"


def main() -> None:
    print("Smart against greedy (target: smart wins at least 70% in each game, and none stalls)")
    for game in sys.argv[1:] or registry.index():
        total = Counter()
        for name, path in registry.samples(game).items():
            if (sample := fracas.load(path)).played_by_app:
                total += (found := match(sample if game in UNLIKE_SIDES else mirror(sample)))
                print(f"  {name:26} {_line(found)}", flush=True)
        print(f"{game:28} {_line(total)}")


if __name__ == "__main__":
    main()
