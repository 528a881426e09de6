"""A hero's action roll: the Hope Die, the Fear Die, and what their order brings."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from fracas import odds
from fracas.dice import Dice
from fracas.events import Modifier, Tone
from fracas_daggerheart import resources
from fracas_daggerheart.state import Character, Fight

DUALITY = Dice.of(1, 12, label="Hope") + Dice.of(1, 12, label="Fear")
_WITH_EDGE = {
    0: DUALITY,
    1: DUALITY + Dice.of(1, 6, label="Advantage"),
    -1: DUALITY - Dice.of(1, 6, label="Disadvantage"),
}


class Outcome(NamedTuple):
    success: bool
    with_hope: bool
    critical: bool

    @property
    def keeps_spotlight(self) -> bool:
        return self.success and self.with_hope


def net_edge(modifiers: Sequence[Modifier]) -> int:
    """Advantage and disadvantage cancel one for one, and a surplus does not stack."""
    return max(-1, min(1, sum(modifier.edge for modifier in modifiers)))


def outcome(hope: int, fear: int, total: int, difficulty: int) -> Outcome:
    return Outcome(hope == fear or total >= difficulty, hope >= fear, hope == fear)


@lru_cache(maxsize=512)
def chance(bonus: int, edge: int, difficulty: int) -> float:
    def succeeds(hope: int, fear: int, extra: int = 0) -> bool:
        return outcome(hope, fear, hope + fear + extra + bonus, difficulty).success

    return odds.expected(_WITH_EDGE[edge], succeeds)


def action_roll(
    fight: Fight,
    me: Character,
    purpose: str,
    modifiers: Sequence[Modifier],
    against: tuple[str, int],
    target: Character | None = None,
) -> Outcome:
    roll = fight.roll(_WITH_EDGE[net_edge(modifiers)], purpose, me, modifiers, target=target)
    result = outcome(roll.parts[0].value, roll.parts[1].value, roll.total, against[1])
    tone: Tone = "success" if result.success else "failure"
    if result.critical:
        roll.judge(*against, "critical success", "critical")
        resources.clear_stress(fight, me, 1)
    else:
        roll.judge(*against, f"{tone} with {'Hope' if result.with_hope else 'Fear'}", tone)
    if result.with_hope:
        resources.gain_hope(fight, me)
    else:
        resources.gain_fear(fight)
    return result
