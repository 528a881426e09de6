"""The features that many adversaries share, in the vocabulary of all the others."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from fracas.dice import Dice
from fracas_daggerheart.vocabulary import (
    Aim,
    Attack,
    Bonus,
    Cost,
    Damage,
    Feature,
    Gain,
    Gather,
)

if TYPE_CHECKING:
    from fracas_daggerheart.statblocks import Adversary


def _passive(name: str, bonus: Bonus) -> Feature:
    return Feature(name=name, trigger="passive", bonuses=(bonus,))


def features(block: "Adversary") -> Iterator[Feature]:
    if block.minion:
        each = Dice(bonus=block.minion)
        yield _passive(f"Minion ({each})", Bonus(to="minion", amount=each))
        yield Feature(
            name="Group Attack",
            cost=Cost(fear=1),
            aim=Aim(at="one", range="close"),
            steps=(Gather(do="gather"), Attack(do="attack"), Damage(do="damage", on="hit")),
        )
    if block.horde:
        thinned = Bonus(to="damage-instead", amount=block.horde, when=("standard", "half-marked"))
        yield _passive(f"Horde ({block.horde})", thinned)
    if block.relentless > 1:
        most = Dice(bonus=block.relentless)
        yield _passive(f"Relentless ({most})", Bonus(to="spotlights", amount=most))
    if block.momentum:
        yield Feature(
            name="Momentum", trigger="hits", steps=(Gain(do="gain", pool="fear", who="me"),)
        )
    if block.slow:
        yield _passive("Slow", Bonus(to="slow"))
