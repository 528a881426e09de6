"""Hidden, Restrained and Vulnerable."""

from fracas.effects import Condition
from fracas.events import Modifier
from fracas_daggerheart.state import AttackMade, Character, Fight, hooks

CONDITIONS = {
    "hidden": Condition(
        "Hidden", "Rolls against it have disadvantage, until it attacks or is seen.", "hood"
    ),
    "restrained": Condition("Restrained", "It cannot move, but can still act.", "fishing-net"),
    "vulnerable": Condition("Vulnerable", "Rolls against it have advantage.", "broken-shield"),
}


def reveal(fight: Fight, mover: Character) -> None:
    """Hidden ends when a move, its own or a foe's, leaves it in that foe's sight."""
    for foe in fight.enemies(mover):
        for seen, viewer in ((mover, foe), (foe, mover)):
            if "hidden" in seen.conditions and fight.sees(viewer, seen):
                fight.clear(seen, "hidden")


@hooks.modifies(AttackMade, "target", "vulnerable")
def vulnerable(fight: Fight, me: Character, attack: AttackMade) -> Modifier:
    return Modifier("Vulnerable", edge=1)


@hooks.modifies(AttackMade, "target", "hidden")
def hidden(fight: Fight, me: Character, attack: AttackMade) -> Modifier:
    return Modifier("Hidden", edge=-1)
