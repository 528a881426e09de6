"""How cards word bans, flags, events and values."""

from collections.abc import Sequence

from fracas_dnd5e.terms import titled

_BANS = {
    "action": "take an action",
    "bonus-action": "take a Bonus Action",
    "reaction": "take a Reaction",
    "cast": "cast spells",
    "verbal": "cast spells with a Verbal component",
    "heal": "regain Hit Points",
    "temp-hp": "gain Temporary HP",
    "provoke": "provoke Opportunity Attacks",
    "shape-shift": "change its shape",
    "action-and-bonus-action": "take both an action and a Bonus Action",
    "move-and-action": "both move and take an action",
    "stand": "stand up",
    "multiattack": "attack more than once",
    "harm": "harm the target",
    "wield": "use its weapon",
    "opportunity-attack": "make Opportunity Attacks",
    "be-moved": "be moved",
    "magic": "use magic",
    "lose-max-hp": "have its Hit Point maximum lowered",
}
_FLAGS = {
    "keeps-aloft": "a flier stays up",
    "imprisoned": "only a level 9 Dispel Magic ends it",
    "antimagic": "no magic works on it",
    "borrowed-numbers": "uses its summoner’s spell attack and save DC",
    "cheats-death": "survives one effect that would kill it outright",
    "curse": "it is a curse",
    "devils-sight": "sees through any Darkness within 120 ft",
    "dexterous-jump": "jumps by Dexterity",
    "double-jump": "jumps twice as far",
    "draws-in": "holds its victim in its own space",
    "elusive": "no attack on it has Advantage",
    "enters-space": "can stop in another creature’s space",
    "evasion": "a Dexterity save for half damage comes to none, or to half on a failure",
    "feather-fall": "takes no damage from a fall",
    "flyby": "flying away provokes no Opportunity Attack",
    "full-healing": "regains the most from any healing",
    "gaseous": "is a mist, and handles no object",
    "half-cover": "has Half Cover",
    "haunts": "can be seen even while on the Ethereal Plane",
    "hover": "hovers",
    "incorporeal": "moves through creatures",
    "magic-weapons": "its attacks are magical",
    "reactive": "its Reaction comes back on every turn",
    "revealed": "gains nothing from being Invisible",
    "see-invisible": "sees the Invisible",
    "shares-space": "it and other creatures can stop in each other’s spaces",
    "siege": "deals double damage to objects",
    "spider-climb": "climbing costs it nothing extra",
    "standing-leap": "needs no run-up to jump",
    "strong-drag": "dragging costs it nothing extra",
    "sure-footed": "Difficult Terrain does not slow it",
    "unaffected": "is not affected",
    "water-walk": "walks on water",
}
_WHO = {"own": ("it", "its"), "others": ("another", "another’s"), "anyone": ("anyone", "anyone’s")}
_EVENTS = {
    "initiative": "as the fight begins",
    "round-start": "as a round starts",
    "turn-start": "as {its} turn starts",
    "turn-end": "as {its} turn ends",
    "source-turn-start": "as the source’s turn starts",
    "source-turn-end": "as the source’s turn ends",
    "attacking": "when {it} attacks",
    "attacked": "when {it} is attacked",
    "rolled": "when {it} rolls a d20",
    "failed-save": "when {it} fails a save",
    "hit": "when {it} hits",
    "was-hit": "when {it} is hit",
    "missed": "when {it} misses",
    "was-missed": "when {it} is missed",
    "struck": "after {it} is hit",
    "dealing": "as {it} deals damage",
    "taking": "as {it} takes damage",
    "dealt": "after {it} deals damage",
    "damaged": "after {it} takes damage",
    "dropping": "when {it} drops to 0 HP",
    "dies": "when {it} dies",
    "kills": "when {it} kills",
    "healed": "when {it} is healed",
    "casting": "when {it} casts a spell",
    "targeted": "when {it} is targeted",
    "acted": "after {it} acts",
    "stepped": "at each step that {it} takes",
    "moved": "after {it} moves",
    "enter": "when {it} enters",
    "falling": "when {it} falls",
    "rolled-dice": "when {it} rolls damage or another amount",
    "begins": "at first",
    "ends": "when this ends",
}


def bans(words: Sequence[str]) -> str:
    return "cannot " + " or ".join(_BANS.get(word, word) for word in words)


def flags(words: Sequence[str]) -> str:
    return "; ".join(_FLAGS.get(word, f"has {titled(word)}") for word in words)


def event(name: str, whose: str = "own") -> str:
    """Such as `when its turn ends`."""
    if name not in _EVENTS:
        return f"on {name.replace('-', ' ')}"
    subject, owner = _WHO[whose]
    return _EVENTS[name].format(it=subject, its=owner)


def value(phrase: str) -> str:
    if phrase.startswith("-"):
        return f"-{value(phrase[1:])}"
    word, _, rest = phrase.partition(":")
    if word in ("dealt", "amount"):
        return " ".join(filter(None, ("the", rest.replace("|", " or "), "damage")))
    return "its spellcasting modifier" if word == "spell" else titled(phrase).replace(":", " ")
