"""The conditions, and what they do to attacks. Their effects on Speed and AP are in `economy`."""

from fracas.effects import Condition, Status
from fracas.events import Modifier
from fracas_dc20 import health, initiative
from fracas_dc20.state import AttackMade, Combatant, Fight, hooks

CONDITIONS = {
    "blinded": Condition(
        "Blinded", "Its attacks have DisADV, and attacks against it have ADV.", "blindfold"
    ),
    "dazed": Condition("Dazed", "It loses 1 AP as its turn starts.", "knocked-out-stars"),
    "exposed": Condition("Exposed", "Attacks against it have ADV.", "broken-shield"),
    "impaired": Condition("Impaired", "Its attacks have DisADV.", "arm-sling"),
    "invisible": Condition(
        "Invisible", "Its attacks have ADV, and attacks against it have DisADV.", "invisible"
    ),
    "poisoned": Condition(
        "Poisoned", "Its checks, attacks included, have DisADV.", "poison-bottle"
    ),
    "prone": Condition(
        "Prone",
        "Melee attacks against it have ADV, and ranged ones DisADV. Standing up takes 2 Spaces.",
        "falling",
    ),
    "slowed": Condition("Slowed", "Its Speed is halved.", "snail"),
    "stunned": Condition("Stunned", "It has no actions or reactions, and Speed 0.", "knockout"),
    "dodging": Condition(
        "Dodging", "It adds its Agility to its PD until its next turn.", "dodging"
    ),
    "disengaged": Condition("Disengaged", "It provokes no opportunity attacks.", "run"),
    "helped": Condition("Help Die", "It adds a die to its next d20 on its own turn.", "high-five"),
}
STATUSES = {
    "bloodied": Status(
        "Bloodied",
        "It has less than half its HP.",
        "bleeding-wound",
        lambda me: me.pools["hp"] * 2 < me.stats.hp,
    ),
    "deaths-door": Status(
        "Death’s Door",
        "At 0 HP and still fighting. It makes a DC 10 Death Save as each turn starts: a failure"
        " costs 1 maximum AP, and the third kills.",
        "grim-reaper",
        health.on_deaths_door,
    ),
}


def inflict(fight: Fight, target: Combatant, kind: str, by: Combatant) -> None:
    """Prone lasts until the target stands up."""
    until = None if kind == "prone" else initiative.usual_duration(fight, target)
    fight.apply(target, kind, by, until)


def _gives_edge(kind: str, role: str, edge: int) -> None:
    name = CONDITIONS[kind].name
    modifier = Modifier(name if role == "attacker" else f"Target {name}", edge=edge)
    hooks.modifies(AttackMade, role, kind)(lambda fight, me, attack: modifier)


_gives_edge("blinded", "attacker", -1)
_gives_edge("blinded", "target", +1)
_gives_edge("exposed", "target", +1)
_gives_edge("impaired", "attacker", -1)
_gives_edge("invisible", "attacker", +1)
_gives_edge("invisible", "target", -1)
_gives_edge("poisoned", "attacker", -1)


@hooks.modifies(AttackMade, "target", "prone")
def prone(fight: Fight, me: Combatant, attack: AttackMade) -> Modifier:
    return Modifier("Target Prone", edge=-1 if attack.weapon.ranged else 1)
