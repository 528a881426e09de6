"""Elorea's twelve conditions, and the two that the published maneuvers and spells bring."""

from fracas.effects import Status
from fracas_dc20 import health
from fracas_dc20.conditions import LASTING, NO_ACTIONS, NO_MOVEMENT, SHARED, SOURCED
from fracas_dc20.profile import Ailment

AILMENTS = {
    "blinded": Ailment(
        "Blinded",
        "Its attacks have DisADV, and attacks against it have ADV.",
        "blindfold",
        {"attack": -1, "attacked": 1},
    ),
    "dazed": Ailment("Dazed", "It has 1 AP less in its turn.", "knocked-out-stars"),
    "exposed": Ailment("Exposed", "Attacks against it have ADV.", "broken-shield", {"attacked": 1}),
    "frightened": Ailment(
        "Frightened", "It cannot move nearer to the source.", "screaming", flags=(SOURCED,)
    ),
    "grappled": Ailment(
        "Grappled",
        "Its Speed is 0. Escaping takes 1 AP and a contest.",
        "grab",
        flags=(NO_MOVEMENT, LASTING, SOURCED),
    ),
    "impaired": Ailment("Impaired", "Its attacks have DisADV.", "arm-sling", {"attack": -1}),
    "invisible": Ailment(
        "Invisible",
        "Its attacks have ADV, and attacks against it have DisADV.",
        "invisible",
        {"attack": 1, "attacked": -1},
    ),
    "poisoned": Ailment(
        "Poisoned", "Its checks, attacks included, have DisADV.", "poison-bottle", {"check": -1}
    ),
    "prone": Ailment(
        "Prone",
        "Melee attacks against it have ADV, and ranged ones DisADV. Standing up takes 2 Spaces.",
        "falling",
        {"struck": 1, "shot": -1},
        (LASTING,),
    ),
    "slowed": Ailment("Slowed", "Its Speed is halved.", "snail"),
    "stunned": Ailment(
        "Stunned",
        "It has no actions or reactions, and Speed 0.",
        "knockout",
        flags=(NO_ACTIONS, NO_MOVEMENT),
    ),
    "bleeding": Ailment(
        "Bleeding", "It takes 1d6 damage as the round ends. Any healing ends it.", "blood"
    ),
    "burning": Ailment("Burning", "It takes 1d6 damage as the round ends.", "flame"),
    "dodging": Ailment("Dodging", "It adds its Agility to its PD until its next turn.", "dodging"),
} | SHARED
STATUSES = {
    "bloodied": Status(
        "Bloodied",
        "It has less than half its HP.",
        "bleeding-wound",
        lambda me: me.stats.is_bloodied(me.pools["hp"], me.full_hp),
    ),
    "deaths-door": Status(
        "Death’s Door",
        "At 0 HP and still fighting. It makes a DC 10 Death Save as each turn starts: a failure"
        " costs 1 maximum AP, and the third kills.",
        "grim-reaper",
        health.on_deaths_door,
    ),
}
