"""The d20, with ADV, DisADV and the Help Die."""

from collections.abc import Sequence
from functools import cache

from fracas.dice import Dice
from fracas.events import Modifier, Roll
from fracas_dc20.state import Combatant, Fight

_SMALLEST_HELP_DIE = 4


def net_edge(modifiers: Sequence[Modifier]) -> int:
    """Sources cancel one for one, and whatever is left counts once."""
    net = sum(modifier.edge for modifier in modifiers)
    return (net > 0) - (net < 0)


def help_die(fight: Fight, me: Combatant) -> int:
    """The sides of the largest Help Die that it has been given, or 0."""
    if "helped" not in me.conditions:
        return 0
    given = fight.effects_on(me, "helped")
    return max(int(effect.params.get("sides", _SMALLEST_HELP_DIE)) for effect in given)


@cache
def dice(edge: int, help_sides: int) -> Dice:
    d20 = Dice.of(2, 20, keep=edge) if edge else Dice.of(1, 20)
    return d20 + Dice.of(1, help_sides, label="Help") if help_sides else d20


def roll(
    fight: Fight,
    me: Combatant,
    purpose: str,
    modifiers: Sequence[Modifier],
    target: Combatant | None = None,
    *,
    reaction: bool = False,
) -> Roll:
    """A reaction neither gains the Help Die nor uses it up."""
    sides = 0 if reaction else help_die(fight, me)
    rolled = fight.roll(dice(net_edge(modifiers), sides), purpose, me, modifiers, target=target)
    if sides:
        fight.clear(me, "helped")
    return rolled
