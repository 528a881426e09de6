"""Paralysis and retreat."""

from fracas.effects import Condition
from fracas.events import Modifier
from fracas_bx.state import AttackMade, Combatant, Fight, hooks

CONDITIONS = {
    "paralysed": Condition(
        "Paralysed", "It cannot move or act, and melee attacks hit it with no roll.", "frozen-body"
    ),
    "retreating": Condition(
        "Retreating", "It cannot attack. Attacks on it are at +2 and ignore its shield.", "run"
    ),
}


@hooks.modifies(AttackMade, "target", "retreating")
def retreating(fight: Fight, me: Combatant, made: AttackMade) -> Modifier:
    return Modifier("Target retreating", 2)
