"""The odds that are shown, beside many real resolutions; and how long they take to work out."""

import sys
from pathlib import Path
from time import process_time

sys.path.insert(0, str(Path(__file__).parents[1] / "rulesets/tests"))

from stakes_sampling import compare
from stakes_scenes import attacks, creatures, facing, on_its_turn

from fracas.stakes import stakes

TRIALS = 100_000
CASES = [
    ("dnd5e", "standard", "pip-8", "shortsword", ["zombie"]),
    ("dnd5e", "standard", "torva-8", "greatsword", ["ogre"]),
    ("dnd5e", "standard", "isaude-8", "scorching-ray", ["ogre"]),
    ("dnd5e", "standard", "young-red-dragon", "fire-breath", ["pip-8", "cinder-11"]),
    ("bx", "referee", "lion", "full-attack", ["oswin"]),
    ("bx", "referee", "scorpion-giant", "sting", ["dorn"]),
    ("bx", "classic", "maerwyn", "cause-serious-wounds", ["ogre"]),
    ("daggerheart", "standard", "tamsin", "twin-arc", ["eclipse-knight", "barrow-oak"]),
    ("daggerheart", "standard", "slag-golem", "pour", ["maelis"]),
    ("daggerheart", "standard", "orrin-5", "cloudburst", ["tollmaster", "unshadow"]),
    ("dc20", "elorea", "hadrek-5", "greatmaul", ["red-khan"]),
    ("dc20", "beta-0.10", "ilsabet-5", "fireball", ["rattlebones", "tide-priest"]),
    ("dc20", "beta-0.10", "brenna-5", "heroic-bash", ["reaver-queen"]),
    ("demonlord", "preview", "ilvane", "mystic-darts", ["bloated-drowner", "reed-hag"]),
    ("demonlord", "preview", "mire-troll", "charge", ["gorsha"]),
    ("demonlord", "core", "nettle-5", "two-weapons", ["cinder-hound", "chimney-lurker"]),
]


def main(trials: int) -> None:
    print(f"{trials:,} resolutions a case; deviations are in standard errors\n")
    print("| Game | Action | Damage shown | found | Drop shown | found | Worst deviation | ms |")
    print("|---|---|---|---|---|---|---|---|")
    deviations = []
    for game, profile, actor, action, foes in CASES:
        known = creatures(game, profile)
        table = on_its_turn(facing(game, profile, known[actor], [known[foe] for foe in foes]))
        order = next(each for each in attacks(table) if each.offer.id == action)
        began = process_time()
        shown = stakes(table, order)
        took = 1000 * (process_time() - began)
        assert shown, f"{actor} has no figures for {action}"
        found = list(compare(table.arena, table.arena.snapshot(table.fight), order, shown, trials))
        first = {each.figure: each for each in found if each.target == "foe0"}
        own = [each.deviation for each in found if each.error or each.deviation]
        deviations += own
        damage, drop = first["damage"], first["drop"]
        print(
            f"| {game} | {known[actor].name}, {order.offer.label} | {damage.shown:.3f} |"
            f" {damage.found:.3f} | {drop.shown:.2%} | {drop.found:.2%} | {max(own):.1f} |"
            f" {took:.0f} |",
            flush=True,
        )
    print(f"\nThe largest of {len(deviations)} deviations is {max(deviations):.2f}.")
    if max(deviations) > 4.5:
        sys.exit("The odds shown are not those of the rules.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else TRIALS)
