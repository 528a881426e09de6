"""Hidden, Restrained and Vulnerable."""

from fracas.effects import Condition
from fracas.events import Modifier
from fracas_daggerheart.state import AttackMade, Character, Fight, hooks

CONDITIONS = {
    "hidden": Condition("Hidden", "Rolls against it have disadvantage, until it attacks.", "hood"),
    "restrained": Condition("Restrained", "It cannot move, but can still act.", "fishing-net"),
    "vulnerable": Condition("Vulnerable", "Rolls against it have advantage.", "broken-shield"),
}


@hooks.modifies(AttackMade, "target", "vulnerable")
def vulnerable(fight: Fight, me: Character, attack: AttackMade) -> Modifier:
    return Modifier("Vulnerable", edge=1)


@hooks.modifies(AttackMade, "target", "hidden")
def hidden(fight: Fight, me: Character, attack: AttackMade) -> Modifier:
    return Modifier("Hidden", edge=-1)
