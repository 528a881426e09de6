"""Brings the two editions' ways of saying a thing to one, so that each has one pattern.

The result is in lower case, with `@` for the creature itself and dice without their averages.
"""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import Any, get_args

from fracas.dice import Dice
from fracas.models import slug
from fracas_dnd5e.reader.layout import SIZES, Layout
from fracas_dnd5e.terms import DAMAGE_TYPES, ConditionName, CreatureType

Json = dict[str, Any]

NUMBERS = {"a": 1, "an": 1, "all": 1, "both": 1, "once": 1, "twice": 2} | {
    word: count
    for count, word in enumerate(
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"], 1
    )
}
DURATIONS = {
    "until the start of its next turn": "start-of-its-next-turn",
    "until the end of its next turn": "end-of-its-next-turn",
    "until the start of @'s next turn": "start-of-your-next-turn",
    "until the end of @'s next turn": "end-of-your-next-turn",
    "until the end of its turn": "end-of-this-turn",
    "until the end of this turn": "end-of-this-turn",
    **{f"for {each}": slug(each) for each in ("1 round", "1 minute", "10 minutes", "1 hour")},
    **{f"for {each}": slug(each) for each in ("8 hours", "24 hours")},
}


def _list_of(words: str) -> str:
    return rf"(?:{words})(?:(?:,? and |,? or |, )(?:{words})\b){{0,12}}"


_CONDITION = "|".join(get_args(ConditionName))
_TYPE = "|".join(DAMAGE_TYPES)
_DICE = r"\d{1,3}d\d{1,3}(?:[-+]\d{1,3})?|\d{1,3}"
_HARM = f"(?:{_DICE}) (?:{_TYPE}) damage"
_MACROS = {
    "N": r"(\d{1,4})",
    "COUNT": f"({'|'.join(NUMBERS)}|\\d)",
    "DICE": f"({_DICE})",
    "TYPE": f"({_TYPE})",
    "TYPES": f"({_list_of(_TYPE)})",
    "DAMAGE": rf"({_HARM}(?:,? (?:plus|and) {_HARM}(?! if)){{0,5}})",
    "CONDITIONS": f"({_list_of(_CONDITION)})",
    "KINDS": f"({_list_of('|'.join((*get_args(CreatureType), 'elf')))})",
    "SIZE": f"({SIZES})",
    "ABILITY": "(str|dex|con|int|wis|cha)(?:ength|terity|stitution|elligence|dom|risma)",
    "UNTIL": f"({'|'.join(DURATIONS)})",
    "IT": "(?:(?:it|a creature) )?(?:also )?",
    "SELF": "(?:(?:@|it) )?(?:then )?",
    "NAME": r"([\w'-]+(?: [\w'-]+){0,5}?)",
    "WORDS": r"[a-z@' -]{1,60}?",
}
_SAME = (
    ("f", r"\b(?:feet|foot)\b(?<!-foot)", "ft"),
    ("saving throw", r"saving throw", "save"),
    ("hit point", r"hit points?", "hp"),
    ("spell-casting", r"spell-casting", "spellcasting"),
    ("'s", r"\b(?:the|that) (?:target|creature)'s", "its"),
    ("t", r"\b(?:the|that) (?:target|creature)\b|(?<=\bif )target\b", "it"),
    ("condition", rf"(?:has|with) the ({_list_of(_CONDITION)}) conditions?", r"is \1"),
    ("doesn't have", rf"doesn't have the ({_CONDITION}) condition", r"isn't \1"),
    ("he", r"\b(?:he|she)\b", "it"),
    ("h", r"\b(?:his|her)\b", "its"),
    ("cannot", r"\bcannot\b", "can't"),
    ("this grapple", r"\bthis grapple\b", "the grapple"),
    ("—", r" ?— ?", "—"),
)
"""Each has first what a text must hold for it to apply, which is quicker to look for."""
_REWORDINGS = [(sign, re.compile(written), same) for sign, written, same in _SAME]
_MENTION = re.compile(r"\b(?:the|this) |^|(?<=\. )")
_NAME_ENDS = re.compile(r"(?![\w-]| damage)")
_DOES = re.compile(r" (?:makes|has|can|casts|uses|moves)\b")
_AVERAGED = re.compile(r"(\d{1,4}) ?\((\d{1,3}d\d{1,3})(?: ?([-+]) ?(\d{1,3}))?\)")
_SUBJECT = re.compile(
    r"^the ([\w-]+) (?:makes|casts|can|has|takes|moves|regains|exhales)\b"
    r"|\bthe ([\w-]+)(?:'s next turn| moved \d| can see)"
)


class Unread(Exception):
    """The words match a pattern, but make no sense where they stand."""


@cache
def pattern(written: str) -> re.Pattern[str]:
    """A regular expression in which a word in capitals stands for one of the macros."""
    return re.compile(re.sub(r"(?<!\\)[A-Z]+", lambda word: _MACROS[word[0]], written))


def listed(words: str) -> list[str]:
    return [each for each in re.split(r",? (?:and|or) |, ", words) if each]


def count(word: str) -> int:
    return NUMBERS.get(word) or int(word)


def damage(words: str) -> list[Json]:
    found = pattern("DICE TYPE damage").findall(words)
    return [{"do": "damage", "dice": dice, "type": kind} for dice, kind in found]


def bare(name: str) -> str:
    """Without what follows it in brackets."""
    return name.partition("(")[0].strip()


@dataclass
class Speaker:
    """What the parts of one stat block need to know of the rest."""

    layout: Layout
    doubts: list[str] = field(default_factory=list)
    reach: int = 5
    """The longest of its attacks."""

    def __post_init__(self) -> None:
        words = bare(self.layout.name).lower().split()
        names = {" ".join(words[start:]) for start in range(len(words))}
        for part in self.layout.parts:
            names.update(name for pair in _SUBJECT.findall(part.text.lower()) for name in pair)
            reaches = re.findall(r"reach (\d{1,3})", part.text)
            self.reach = max([self.reach, *map(int, reaches)])
        names.update(words[:1])
        if "of" in words:
            names.update(words[max(0, words.index("of") - 1) :][:1])
        names -= {"", "target", "creature"}
        self._names = sorted(names, key=len, reverse=True)
        self._proper = words[0].strip(",") if words else "@"
        self.actions = [
            slug(bare(part.name))
            for part in self.layout.parts
            if part.name and part.section in ("action", "bonus")
        ]

    def plain(self, text: str) -> str:
        text = re.sub(r"\bft\.(?! [A-Z]|$)", "ft", text).lower()
        text = self._itself(_AVERAGED.sub(self._dice, text))
        text = re.sub(r"(\dd\d{1,3}) ?([-+]) ?(?=\d)", r"\1\2", text)
        for sign, written, same in _REWORDINGS:
            if sign in text:
                text = written.sub(same, text)
        return text

    def _itself(self, text: str) -> str:
        """With `@` for its names. A pattern of its own would take longer to compile than to use."""
        pieces, done = [], 0
        for found in _MENTION.finditer(text):
            at = found.end()
            names, after = (self._names, _NAME_ENDS) if found[0] else ([self._proper], _DOES)
            for name in names if found.start() >= done else ():
                if text.startswith(name, at) and after.match(text, at + len(name)):
                    pieces.append(text[done : found.start()])
                    done = at + len(name)
                    break
        return "@".join([*pieces, text[done:]])

    def _dice(self, found: re.Match[str]) -> str:
        written = "".join(filter(None, found.groups()[1:]))
        dice = Dice.parse(written)
        mean = sum(term.number * (term.sides + 1) for term in dice.terms) // 2 + dice.bonus
        if max(mean, 1) != int(found[1]):
            self.doubts.append(f"{written} averages {mean}, not {found[1]}; the dice are used")
        return written

    def action(self, name: str) -> str:
        """The key of the action that a Multiattack or the like calls by that name."""
        key = slug(re.sub("^(?:its|the) ", "", name))
        for each in (key, key.removesuffix("s"), key + "s"):
            if each in self.actions and each != "multiattack":
                return each
        raise Unread
