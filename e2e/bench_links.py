"""Prints the length of each sample's link: its set-up, and its longest as the app plays it."""

import fracas
from fracas import registry

ADDRESS = "https://someone.github.io/fracas/"


def lengths(sample: str) -> tuple[int, int]:
    """The fight is measured after its first command, and every tenth up to 60."""
    encounter = fracas.load(sample)
    table, longest = fracas.Table(encounter, seed=1), 0
    for done in range(1, 61):
        if table.outcome:
            break
        table.run("auto")
        if done % 10 == 0 or not longest:
            longest = max(longest, len(fracas.link(table, ADDRESS)))
    return len(fracas.link(encounter, ADDRESS)), longest


if __name__ == "__main__":
    for game in registry.index():
        for name in registry.samples(game):
            print(game, name, *lengths(name))
