"""The published conditions. Where a text has an X, stacks add together."""

from fracas.effects import Status
from fracas_dc20 import health
from fracas_dc20.conditions import (
    FAILS_SAVES,
    HELPLESS,
    LASTING,
    NO_ACTIONS,
    NO_MOVEMENT,
    SHARED,
    SOURCED,
    STACKS,
)
from fracas_dc20.profile import Ailment

_INERT = (NO_ACTIONS, NO_MOVEMENT)
_OUT = "It is Incapacitated and fails Physical Saves, and attacks against it have ADV."


def _disadvantage(name: str, what: str, icon: str, tag: str, *flags: str) -> Ailment:
    return Ailment(name, f"DisADV X on {what}.", icon, {tag: -1}, (STACKS, *flags))


def _out(name: str, more: str, icon: str, *flags: str) -> Ailment:
    flags = (*_INERT, FAILS_SAVES, *flags)
    return Ailment(name, f"{_OUT} {more}", icon, {"attacked": 1}, flags, ("incapacitated",))


AILMENTS = {
    "bleeding": Ailment(
        "Bleeding",
        "X true damage as its turn starts. Any healing ends it.",
        "blood",
        flags=(STACKS, LASTING),
    ),
    "blinded": Ailment(
        "Blinded",
        "Its attacks have DisADV, attacks against it have ADV, and all terrain is difficult.",
        "blindfold",
        {"attack": -1, "attacked": 1},
    ),
    "burning": Ailment(
        "Burning",
        "X fire damage as its turn starts. 1 AP removes 1.",
        "flame",
        flags=(STACKS, LASTING),
    ),
    "charmed": Ailment(
        "Charmed",
        "It cannot harm the source, who has ADV on Charisma Checks against it.",
        "charm",
        {"swayed@source": 1},
        (SOURCED,),
    ),
    "dazed": _disadvantage(
        "Dazed",
        "Mental Checks, and it cannot Sustain",
        "knocked-out-stars",
        "mental-check",
        "ends-sustain",
    ),
    "deafened": Ailment("Deafened", "It cannot hear.", "hearing-disabled"),
    "disoriented": _disadvantage("Disoriented", "Mental Saves", "spiral-bloom", "mental-save"),
    "doomed": Ailment(
        "Doomed",
        "−X current and maximum HP, and −X to healing.",
        "death-skull",
        flags=(STACKS, LASTING),
    ),
    "exhaustion": Ailment(
        "Exhaustion",
        "−X to checks, saves, Speed and Save DC. It dies at 6.",
        "tired-eye",
        flags=(LASTING,),
    ),
    "exposed": Ailment(
        "Exposed", "Attacks against it have ADV X.", "broken-shield", {"attacked": 1}, (STACKS,)
    ),
    "frightened": Ailment(
        "Frightened",
        "DisADV on checks against the source, which it cannot move nearer to.",
        "screaming",
        {"check@source": -1},
        (SOURCED,),
    ),
    "grappled": Ailment(
        "Grappled",
        "It is Immobilized. Escaping takes 1 AP and a contest.",
        "grab",
        flags=(NO_MOVEMENT, LASTING, SOURCED),
        implies=("immobilized",),
    ),
    "hindered": _disadvantage("Hindered", "its attacks", "manacles", "attack"),
    "immobilized": Ailment(
        "Immobilized",
        "It cannot move, and has DisADV on Agility Saves.",
        "root-tip",
        {"agility-save": -1},
        (NO_MOVEMENT,),
    ),
    "impaired": _disadvantage("Impaired", "Physical Checks", "arm-sling", "physical-check"),
    "incapacitated": Ailment(
        "Incapacitated", "No movement, speech, AP or minor actions.", "coma", flags=_INERT
    ),
    "intimidated": Ailment(
        "Intimidated",
        "DisADV on checks against the source.",
        "worried-eyes",
        {"check@source": -1},
        (SOURCED,),
    ),
    "invisible": Ailment(
        "Invisible",
        "Its attacks have ADV, and attacks against it have DisADV.",
        "invisible",
        {"attack": 1, "attacked": -1},
    ),
    "paralyzed": _out("Paralyzed", "Those within 1 Space are Critical.", "frozen-body", HELPLESS),
    "petrified": _out(
        "Petrified", "Bludgeoning is doubled, and other damage halved.", "stone-bust"
    ),
    "prone": Ailment(
        "Prone",
        "Its attacks have DisADV. Melee attacks against it have ADV, and ranged ones DisADV."
        " Crawling costs 1 more a Space, and standing up 2 Spaces.",
        "falling",
        {"attack": -1, "struck": 1, "shot": -1},
        (LASTING,),
    ),
    "restrained": Ailment(
        "Restrained",
        "It is Immobilized, its attacks have DisADV, and attacks against it have ADV.",
        "spider-web",
        {"attack": -1, "attacked": 1},
        implies=("immobilized",),
    ),
    "slowed": Ailment("Slowed", "Each Space costs X more.", "snail", flags=(STACKS,)),
    "stunned": Ailment(
        "Stunned",
        f"−X current and maximum AP. At 4: {_OUT[0].lower()}{_OUT[1:]}",
        "knockout",
        flags=(STACKS,),
        severe=(4, _out("Stunned 4", "", "knockout")),
    ),
    "surprised": Ailment("Surprised", "−2 current and maximum AP, through its turn.", "surprised"),
    "taunted": Ailment(
        "Taunted",
        "DisADV on attacks against anyone but the source.",
        "shouting",
        {"attack@other": -1},
        (SOURCED,),
    ),
    "terrified": Ailment(
        "Terrified",
        "It must flee the source: it can only Move, or Dodge if it is cornered.",
        "terror",
        flags=(SOURCED,),
    ),
    "tethered": Ailment(
        "Tethered", "It must stay near the source.", "linked-rings", flags=(SOURCED,)
    ),
    "unconscious": _out(
        "Unconscious",
        "Those within 1 Space are Critical. It drops all and falls.",
        "sleepy",
        HELPLESS,
    ),
    "weakened": _disadvantage("Weakened", "Physical Saves", "broken-bone", "physical-save"),
    "dodging": Ailment(
        "Dodging",
        "The next attack or grapple against it has DisADV; after a full Dodge, all do.",
        "dodging",
        {"attacked": -1, "grabbed": -1},
    ),
    "disengaging": Ailment(
        "Disengaging", "Opportunity attacks against it have DisADV.", "run", {"provoked": -1}
    ),
    "feinted": Ailment(
        "Feinted", "The next attack on it has ADV and +1 damage.", "distraction", {"attacked": 1}
    ),
} | SHARED
STATUSES = {
    "bloodied": Status(
        "Bloodied",
        "It has half its HP or less.",
        "bleeding-wound",
        lambda me: me.stats.is_bloodied(me.pools["hp"], me.full_hp),
    ),
    "well-bloodied": Status(
        "Well-Bloodied",
        "It has a quarter of its HP or less.",
        "broken-heart",
        lambda me: me.pools["hp"] * 4 <= me.full_hp,
    ),
    "deaths-door": Status(
        "Death’s Door",
        "At 0 HP or below, with 3 AP fewer and a Death Save as each turn starts. It dies at"
        " −(Prime + Combat Mastery).",
        "grim-reaper",
        health.on_deaths_door,
    ),
}
