"""Afflictions, and the other states that show as badges. Different ones add up."""

from fracas.effects import Condition
from fracas.events import Modifier
from fracas_demonlord import terms
from fracas_demonlord.state import Character, Fight, RollMade, hooks

_HINDERED = f"Its d20 rolls are made{terms.edge(-1)}."
_EXPOSED = f"Attacks on it are made{terms.edge(1)}."
_FAILS = f"its {terms.REACTION_ROLL}s fail"

CONDITIONS = {
    "dazed": Condition("Dazed", "It can use no action but one advance.", "star-swirl"),
    "defenseless": Condition(
        "Defenseless",
        f"Its {terms.DEFENSE} is 5, it can use no action but one advance, and {_FAILS}.",
        "broken-shield",
    ),
    "diseased": Condition("Diseased", _HINDERED, "vomiting"),
    "fatigued": Condition("Fatigued", _HINDERED, "tired-eye"),
    "frightened": Condition("Frightened", f"{_HINDERED} It cannot take fast turns.", "screaming"),
    "immobilized": Condition("Immobilized", f"Its Speed is 0. {_EXPOSED}", "manacles"),
    "impaired": Condition("Impaired", _HINDERED, "back-pain"),
    "poisoned": Condition("Poisoned", _HINDERED, "poison-bottle"),
    "prone": Condition(
        "Prone",
        f"It crawls at half Speed, and rolls Strength and Agility{terms.edge(-1)}. It is"
        f" attacked{terms.edge(1)} from within reach, and{terms.edge(-1)} from beyond.",
        "falling",
    ),
    "slowed": Condition("Slowed", "Its Speed is halved, and it cannot take fast turns.", "snail"),
    "stunned": Condition(
        "Stunned", f"It cannot act or move, and {_FAILS}. {_EXPOSED}", "knocked-out-stars"
    ),
    "surprised": Condition(
        "Surprised", f"Until the round ends it cannot act or move, and {_FAILS}.", "surprised"
    ),
    "unconscious": Condition(
        "Unconscious", f"Its {terms.DEFENSE} is 5, it cannot act or move, and {_FAILS}.", "coma"
    ),
    "disabled": Condition(
        "Disabled",
        "It makes a fate roll as each round ends: on a 1 it is dying, and on a 6 it heals 1.",
        "kneeling",
        ("defenseless",),
    ),
    "dying": Condition(
        "Dying",
        "It makes a fate roll as each round ends: on a 1 it dies, and on a 6 it is disabled.",
        "half-dead",
        ("unconscious",),
    ),
    "prayer": Condition(
        "Prayer", f"Its next d20 roll this round is made{terms.edge(1)}.", "prayer"
    ),
}

INERT = frozenset({"stunned", "surprised", "unconscious"})
"""It neither acts nor moves."""
NO_ACTIONS = INERT | {"dazed", "defenseless"}
NO_MOVING = INERT | {"immobilized"}
NO_FAST_TURNS = INERT | {"frightened", "slowed"}
FAILS_REACTIONS = INERT | {"defenseless"}
_UNGUARDED = frozenset({"defenseless", "unconscious"})


def among(me: Character, kinds: frozenset[str]) -> str:
    """The first of those afflictions that it has; empty if it has none."""
    for kind in me.conditions:
        if kind in kinds:
            return kind
    return ""


def defense(me: Character) -> int:
    return 5 if among(me, _UNGUARDED) else me.stats.defense


def speed(me: Character) -> int:
    if among(me, NO_MOVING):
        return 0
    return me.stats.speed // 2 if "slowed" in me.conditions else me.stats.speed


def _always(kind: str, role: str, edge: int) -> None:
    name = CONDITIONS[kind].name
    modifier = Modifier(name if role == "roller" else f"Target {kind}", edge=edge)
    hooks.modifies(RollMade, role, kind)(lambda *_: modifier)


for _kind in ("diseased", "fatigued", "frightened", "impaired", "poisoned"):
    _always(_kind, "roller", -1)
for _kind in ("immobilized", "stunned"):
    _always(_kind, "target", 1)
_always("prayer", "roller", 1)


@hooks.modifies(RollMade, "roller", "prone")
def while_prone(fight: Fight, me: Character, roll: RollMade) -> Modifier | None:
    return Modifier("Prone", edge=-1) if roll.attribute in ("strength", "agility") else None


@hooks.modifies(RollMade, "target", "prone")
def against_prone(fight: Fight, me: Character, roll: RollMade) -> Modifier:
    return Modifier("Target prone", edge=1 if roll.in_reach else -1)
