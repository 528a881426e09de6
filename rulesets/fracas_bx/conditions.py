"""Conditions, each with what it does to the numbers and to what a creature may do."""

from functools import lru_cache
from typing import NamedTuple

from fracas.effects import Condition
from fracas.events import Modifier


class Rule(NamedTuple):
    name: str
    icon: str
    text: str
    flags: str = ""
    """`helpless`, `idle` and `out` stop it acting; `still`, `mute` and `meek` stop moves, spells
    and attacks; `slow` and `fast` halve and double its rate; `bound` ends with its source;
    `lasts` outlives the fight."""
    hit: int = 0
    damage: int = 0
    saves: int = 0
    armour: int = 0
    morale: int = 0
    implies: str = ""


_HELPLESS = "Cannot act, and is hit in melee with no roll."
_R = Rule
RULES = {
    "paralysed": _R("Paralysed", "frozen-body", _HELPLESS, "helpless"),
    "held": _R("Held", "magic-palm", "Paralysed by a spell.", implies="paralysed"),
    "asleep": _R(
        "Asleep",
        "night-sleep",
        f"{_HELPLESS} A blade kills it; a slap or a wound wakes it.",
        "helpless",
    ),
    "unconscious": _R("Unconscious", "knocked-out-stars", _HELPLESS, "helpless"),
    "petrified": _R("Petrified", "stone-bust", "Turned to stone.", "helpless lasts"),
    "regrowing": _R(
        "Regrowing",
        "regeneration",
        "Rises when this ends, unless fire or acid finishes it.",
        "helpless",
    ),
    "stunned": _R("Stunned", "knockout", "Cannot act.", "idle"),
    "terrified": _R(
        "Terrified",
        "screaming",
        "Cannot act until the horror attacks or is out of sight.",
        "idle bound",
    ),
    "entranced": _R("Entranced", "snake-spiral", "Sways, and does not attack.", "idle"),
    "surprised": _R("Surprised", "surprised", "Cannot act this round.", "idle"),
    "dozing": _R(
        "Dozing",
        "sleepy",
        "Cannot act. Attacks on it are at +2, and wake it as the round ends.",
        "idle",
    ),
    "surrendered": _R("Surrendered", "flying-flag", "Has given up the fight.", "out"),
    "fleeing": _R(
        "Fleeing",
        "run",
        "Runs from its foes until it is out of sight or off the map.",
        "out",
        implies="retreating",
    ),
    "turned": _R("Turned", "holy-symbol", "Flees from the cleric.", implies="fleeing"),
    "afraid": _R("Afraid", "terror", "Flees in magical fear.", implies="fleeing"),
    "retreating": _R(
        "Retreating", "sprint", "No attack. Foes get +2 and ignore its shield.", "meek"
    ),
    "charmed": _R("Charmed", "charm", "Fights for the charmer’s side."),
    "enthralled": _R(
        "Enthralled",
        "chained-heart",
        "Serves the charmer, with no spells, until the charmer is dead.",
        "mute bound",
        implies="charmed",
    ),
    "confused": _R(
        "Confused",
        "misdirection",
        "Each round it attacks the caster’s side, stands, or attacks its own.",
    ),
    "blinded": _R("Blinded", "blindfold", "Cannot attack, or aim a spell.", "meek"),
    "poisoned": _R("Poisoned", "poison-bottle", "Neutralize Poison ends it."),
    "sick": _R(
        "Sick", "vomiting", "Can do nothing but move, at half rate.", "meek mute slow lasts"
    ),
    "diseased": _R(
        "Diseased", "virus", "Will be in bed for a month; 1 in 4 die in 1d6 days.", "lasts"
    ),
    "withering": _R(
        "Withering",
        "plague-doctor-profile",
        "−2 to hit, no magical healing, half natural healing. Dies in 2d12 days.",
        "lasts",
        hit=-2,
    ),
    "rotting": _R(
        "Rotting", "mummy-head", "No magical healing, and a tenth of natural healing.", "lasts"
    ),
    "lycanthropy": _R(
        "Lycanthropy", "werewolf", "In 2d12 days a human turns, and any other dies.", "lasts"
    ),
    "blistered": _R("Blistered", "boiling-bubbles", "−2 to hit for a day.", hit=-2),
    "nauseated": _R("Nauseated", "nose-side", "−2 to hit while in melee with the stench."),
    "dancing": _R(
        "Dancing",
        "acrobatic",
        "−4 to hit and AC. Onlookers save or join in; helpless after 5 turns.",
        hit=-4,
        armour=-4,
    ),
    "swarmed": _R(
        "Swarmed", "bat", "−2 to hit and on saves, and no spells.", "mute", hit=-2, saves=-2
    ),
    "prone": _R("Prone", "falling", "Cannot attack.", "meek"),
    "latched": _R(
        "Latched onto", "leeching-worm", "Harmed each round until its attacker dies.", "still bound"
    ),
    "constricted": _R(
        "Constricted",
        "tentacle-strike",
        "Crushed each round by each tentacle, until it is severed.",
        "still bound",
    ),
    "grabbed": _R("Grabbed", "grab", "Its captor’s bite needs no roll.", "still bound"),
    "swallowed": _R(
        "Swallowed", "swallow", "Can only cut at its captor, at −4.", "still mute bound", hit=-4
    ),
    "carried": _R("Carried", "claw-slashes", "Held in its captor’s talons.", "still bound"),
    "stung": _R(
        "Lodged stinger", "wasp-sting", "1 damage a round until a round is spent to pull it out."
    ),
    "burning": _R("Burning", "flame", "Takes the damage again next round."),
    "slimed": _R(
        "Slimed", "slime", "Becomes green slime when this ends. Fire or Cure Disease removes it."
    ),
    "choking": _R("Choking", "spotted-mushroom", "Dies when this ends."),
    "webbed": _R(
        "Webbed", "spider-web", "Cannot move or attack until it breaks free.", "still meek mute"
    ),
    "weakened": _R(
        "Weakened", "arm-sling", "Has lost 1 STR for each of these; at 0 it is a shadow."
    ),
    "blessed": _R("Bless", "prayer", "+1 to hit, damage and morale.", hit=1, damage=1, morale=1),
    "blighted": _R(
        "Blight", "dead-wood", "−1 to hit, damage and morale.", hit=-1, damage=-1, morale=-1
    ),
    "hasted": _R("Haste", "wingfoot", "Twice the movement and twice the attacks.", "fast"),
    "shielded": _R("Shield", "magic-shield", "AC 2 against missiles and AC 4 against the rest."),
    "protected": _R(
        "Protection from Evil",
        "shield-reflect",
        "Other alignments are at −1 to hit, and saves against them at +1."
        " The enchanted cannot touch it.",
    ),
    "missile-proof": _R(
        "Protection from Normal Missiles", "arrows-shield", "Small, mundane missiles do no harm."
    ),
    "mirrored": _R("Mirror Image", "two-shadows", "Each attack destroys an image instead."),
    "invisible": _R("Invisible", "invisible", "Cannot be targeted until it attacks or casts."),
    "hidden": _R("Hidden", "hood", "Cannot be targeted until it attacks or is heard moving."),
    "true-sight": _R("Detect Invisible", "all-seeing-eye", "Sees the invisible."),
    "infravision": _R("Infravision", "night-vision", "Sees 60 ft in the dark."),
    "fire-warded": _R(
        "Resist Fire",
        "fire-shield",
        "No harm from mundane fire; +2 to save and −1 a die against the rest.",
    ),
    "cold-warded": _R("Resist Cold", "ice-shield", "+2 to save against cold, and −1 a die."),
    "striking": _R(
        "Striking",
        "sparkling-sabre",
        "The next weapon that it uses is magical, and deals 1d6 more.",
    ),
    "flying": _R("Flying", "feathered-wing", "Moves 120 ft a round."),
    "levitating": _R("Levitating", "cloud-ring", "Out of melee with all but fliers.", "still"),
    "mighty": _R("Mighty", "biceps", "Deals double damage in melee."),
    "invulnerable": _R("Invulnerable", "armor-upgrade", "+2 to AC and saves.", saves=2, armour=2),
    "gaseous": _R("Gaseous", "fluffy-cloud", "Cannot attack. Only magic harms it.", "meek mute"),
    "flaming": _R("Pillar of Flame", "fire-silhouette", "Its blows deal 1d8 more."),
    "cursed": _R("Cursed", "cursed-star", "−4 to hit.", "lasts", hit=-4),
    "jinxed": _R("Jinxed", "voodoo-doll", "Cursed: −2 on saves.", "lasts", saves=-2),
    "enfeebled": _R("Enfeebled", "arm-sling", "Cursed: half its STR.", "lasts"),
    "clumsy": _R("Clumsy", "falling", "Cursed: half its DEX.", "lasts"),
    "foolish": _R("Foolish", "misdirection", "Cursed: half its WIS.", "lasts"),
    "jarred": _R(
        "Magic Jar",
        "magic-lamp",
        "Its body lies senseless, and is hit in melee with no roll. Its spirit may possess a foe.",
        "still meek mute",
    ),
    "possessed": _R(
        "Possessed",
        "chained-heart",
        "The caster acts with its body, but casts no spells.",
        "mute",
        implies="charmed",
    ),
    "lifted": _R(
        "Telekinesis", "psychic-waves", "Moved 20 ft each round; falls when this ends.", "still"
    ),
    "projected": _R("Projected Image", "two-shadows", "Only a likeness.", "idle bound"),
    "feebleminded": _R("Feebleminded", "brain-leak", "Cannot cast spells.", "mute lasts"),
    "anti-magic": _R("Anti-Magic Shell", "bubble-field", "No spell passes in or out.", "mute"),
    "raised": _R(
        "Raised",
        "angel-wings",
        "Needs two weeks in bed: 1 hp, half rate, no attacks or spells.",
        "meek mute slow lasts",
    ),
    "polymorphed": _R(
        "Polymorphed", "frog", "Has become another creature, with its own hit points.", "mute"
    ),
    "shapeshifted": _R(
        "Polymorph Self",
        "body-swapping",
        "Has another creature’s armour, attacks and movement.",
        "mute",
    ),
    "conjured": _R("Conjured", "magic-portal", "Vanishes when this ends."),
    "concentrating": _R(
        "Concentrating", "meditation", "The spell ends if it moves, acts or is hurt."
    ),
    "averting": _R(
        "Eyes averted", "sight-disabled", "Safe from a gaze; −4 to hit the gazer, which gets +2."
    ),
    "mirror": _R(
        "Using a mirror",
        "mirror-mirror",
        "Safe from a gaze, which may be turned back; −1 to hit a basilisk.",
    ),
    "subduing": _R("Subduing", "flat-hammer", "Its melee blows make a foe surrender at 0 hp."),
    "effect": _R(
        "Ongoing effect", "hourglass", "Set by the referee; the status block has its terms."
    ),
}

CONDITIONS = {
    kind: Condition(rule.name, rule.text, rule.icon, tuple(rule.implies.split()))
    for kind, rule in RULES.items()
}


@lru_cache(maxsize=1024)
def flags(conditions: tuple[str, ...]) -> frozenset[str]:
    return frozenset(flag for kind in conditions for flag in RULES[kind].flags.split())


def modifiers(conditions: tuple[str, ...], column: str) -> list[Modifier]:
    rules = (RULES[kind] for kind in conditions)
    return [Modifier(rule.name, value) for rule in rules if (value := getattr(rule, column))]


def cause(conditions: tuple[str, ...], flag: str) -> str:
    """Why it is barred, such as `it is blinded`; empty if it is not."""
    if flag not in flags(conditions):
        return ""
    return f"not while {next(RULES[k].name for k in conditions if flag in flags((k,))).lower()}"
