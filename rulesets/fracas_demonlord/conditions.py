"""What each affliction, and each other state that shows as a badge, is called and says."""

from fracas.effects import Condition
from fracas_demonlord.spellbook import WARDS
from fracas_demonlord.terms import Words, named

_HINDERED = "Its d20 rolls are made with 1 {bane}."
_EXPOSED = "It is attacked with 1 {boon}."
_FAILS = "its {resistance}s fail"
_NEXT = "Its next d20 roll this round is made with"
_FATE = "It makes a fate roll as each round ends: on a 1"

_TEXTS = {
    "asleep": ("night-sleep", "It is unconscious until it takes damage or a neighbour wakes it."),
    "blinded": (
        "blindfold",
        "It attacks with 3 {bane}s, and its Speed is at most 2. Its {defense} and Agility are"
        " attacked with 1 {boon}.",
    ),
    "charmed": ("charm", "It cannot attack whoever charmed it, even with an area."),
    "compelled": ("puppet", "As each round begins, whoever compels it dictates its fast turn."),
    "dazed": ("star-swirl", "It can move, but use no actions."),
    "deafened": ("hearing-disabled", "It cannot hear: Help, and spells that must be heard, fail."),
    "defenseless": ("broken-shield", "Its {defense} is 5, it uses no actions, and " + _FAILS + "."),
    "diseased": ("vomiting", _HINDERED),
    "fatigued": ("tired-eye", _HINDERED),
    "frightened": ("screaming", _HINDERED + " It cannot take fast turns."),
    "grabbed": ("grab", "It cannot move away from whoever holds it, unless it is the larger."),
    "immobilized": ("manacles", "Its Speed is 0. " + _EXPOSED),
    "impaired": ("back-pain", _HINDERED),
    "poisoned": ("poison-bottle", _HINDERED),
    "prone": (
        "falling",
        "It crawls at half Speed, and rolls Strength and Agility with 1 {bane}. It is attacked"
        " with 1 {boon} from within reach, and its {defense} with 1 {bane} from beyond.",
    ),
    "slowed": ("snail", "Its Speed is halved, and it cannot take fast turns."),
    "stunned": ("knocked-out-stars", f"It cannot act or move, and {_FAILS}. {_EXPOSED}"),
    "surprised": ("surprised", f"Until the round ends it cannot act or move, and {_FAILS}."),
    "unconscious": ("coma", "Its {defense} is 5, it cannot act or move, and " + _FAILS + "."),
    "disabled": ("kneeling", _FATE + " it is dying, and on a 6 it heals 1."),
    "dying": ("half-dead", _FATE + " it dies, and on a 6 it is disabled."),
    "mad": ("brain-freeze", "It is dazed until a d6 shows 5 or 6 as a round ends."),
    "unaware": ("sleepy", "As the next round begins, it rolls Perception or is surprised."),
    "partly-obscured": ("fog", "It is attacked with 1 {bane}."),
    "heavily-obscured": ("dust-cloud", "It is attacked with 2 {bane}s, and can hide."),
    "totally-obscured": ("invisible", "It is attacked with 3 {bane}s, and can hide."),
    "hidden": ("hidden", "It cannot be targeted until it is found, attacks or shows itself."),
    "prayer": ("prayer", _NEXT + " 1 {boon}."),
    "helped": ("shaking-hands", _NEXT + " 1 {boon}."),
    "fortunate": ("clover", _NEXT + " 2 {boon}s."),
    "distracted": ("distraction", _NEXT + " 2 {bane}s."),
    "charging": ("charging-bull", "Its d20 rolls this round are made with 1 {bane}."),
    "defending": ("shield", "This round it is attacked with 1 {bane}, and resists with 1 {boon}."),
    "guarded": ("sword-clash", "The next attack on its {defense} this round has 1 {bane}."),
    "feinted": ("fencer", "Whoever feinted makes its next attack on it with 2 {boon}s."),
    "outstepped": ("footsteps", "It makes no free attacks on whoever outstepped it."),
    "prepared": ("stopwatch", "This round it may take the action it named, with 1 {boon}."),
    "concentrating": ("meditation", "Damage ends its spell unless it makes a Will {resistance}."),
    "mending": ("health-potion", "A potion heals it as the round ends."),
    "mounted": ("cavalry", "It moves at the Speed of its steed, which keeps beside it."),
    "blessed": ("angel-wings", f"It {WARDS['blessed']}."),
    "warded": ("magic-shield", f"It {WARDS['warded']}."),
    "whetted": ("energy-sword", f"It {WARDS['whetted']}."),
}
_IMPLIES = {
    "asleep": ("unconscious",),
    "disabled": ("defenseless",),
    "dying": ("unconscious",),
    "mad": ("dazed",),
}


def conditions(words: Words) -> dict[str, Condition]:
    return {
        kind: Condition(named(kind), words.say(text), icon, _IMPLIES.get(kind, ()))
        for kind, (icon, text) in _TEXTS.items()
    }
