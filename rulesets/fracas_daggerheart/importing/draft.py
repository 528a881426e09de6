"""A feature being put together from its text, and the words that the patterns share."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from fracas.models import slug

Written = dict[str, Any]

_COUNTS = {
    "a": 1, "an": 1, "one": 1, "once": 1, "two": 2, "twice": 2, "three": 3, "four": 4, "five": 5,
    "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10, "twenty": 20,
}  # fmt: skip
_MECHANICAL = (
    r"targets?|creatures?|ally|allies|adversar\w+|attack\w*|roll\w*|damage\w*|mark\w*"
    r"|spend|clear\w*"
    r"|gains?|loses?|mov\w+|teleport\w*|range|within|until|while|when\w*|if|unless|each|all|every"
    r"|number|(?:dis)?advantage|bonus|summon\w*|steal\w*|seize\w*|can|can't|must|instead|double"
    r"|half|terrain|impassable|remains?|items?|destroy|pull\w*|drag\w*|knock\w*|escape\w*|make"
    r"|spotlight\w*|two|three|four|next|or|front|point|choose|cause|deal\w*|take\w*|become\w*|only"
    r"|immune|gold|weapons?|cards?|tokens?|rest|allow\w*|charge|leap|lift\w*|invisible|heal\w*"
)
_WORDS = {
    "RANGE": r"(Melee|Very Close|Close|Very Far|Far)(?: range)?",
    "DICE": r"(\d{0,2}d\d{1,3}(?: ?[+-] ?\d{1,3})?|\d{1,3})",
    "COUNT": r"(\d{0,2}d\d{1,3}(?:\+\d{1,2})?|\d{1,2}|" + "|".join(_COUNTS) + r")\b",
    "SIGNED": r"([+-]\d{1,2})",
    "TRAITS": r"((?:TRAIT)(?: or (?:TRAIT))?)",
    "TRAIT": r"Agility|Strength|Finesse|Instinct|Presence|Knowledge",
    "CONDS": r"((?:Restrained|Vulnerable|Hidden)(?: and (?:Restrained|Vulnerable))?)",
    "HP": r"(?:HP|Hit Points?)",
    "THEM": r"(?:them|the target|that target|the attacker)",
    "FOES": r"(?:other )?(targets|PCs|adversaries|creatures|enemies)",
    "NAME": r"(?-i:([A-Z][a-z]+))",
    # Description: lower-case words, none of which the rules use.
    "COLOR": rf"(?-i:(?:(?!(?:{_MECHANICAL})(?![\w-]))[a-z][a-z'-]*\b|@(?:'s)?)"
    rf"(?: (?:(?!(?:{_MECHANICAL})(?![\w-]))[a-z][a-z'-]*\b|@(?:'s)?)){{0,24}})",
}


class Unclear(Exception):
    """The clause matched a pattern, but means something else where it stands."""


@dataclass
class Draft:
    kind: str
    """`action`, `reaction` or `passive` as printed; empty where the text does not say."""
    hero: bool
    known: dict[str, str]
    """The id of each creature that could be summoned, by the ids that its plurals would have."""
    standard: str = ""
    """The damage of its owner's standard attack."""
    feature: Written = field(default_factory=dict)
    steps: list[Written] = field(default_factory=list)
    bonuses: list[Written] = field(default_factory=list)
    when: list[str] = field(default_factory=list)
    subject: Written = field(default_factory=dict)
    """Whom the next verb is about; empty for the targets."""
    on: str = "always"
    only: list[str] = field(default_factory=list)
    """The tests that hold for the rest of this sentence."""
    opening: bool = True
    """Whether the sentence has had nothing yet but its trigger and its cost."""
    inside: bool = False
    """Whether the sentence describes the last condition."""
    point: str = ""

    def step(self, do: str, **fields: Any) -> Written:
        made = {"do": do, "on": self.on, "when": list(self.only), **self.subject, **fields}
        self.steps.append(made)
        self.opening = False
        return made

    def on_targets(self, do: str, **fields: Any) -> Written:
        if self.subject.get("who") == "me":
            self.subject = {}
        return self.step(do, **fields)

    def last(self, *kinds: str) -> Written:
        found = next((step for step in reversed(self.steps) if step["do"] in kinds), None)
        if found is None:
            raise Unclear
        return found

    def bonus(self, to: str, *when: str, **fields: Any) -> None:
        made = {"to": to, "when": list(when), **fields}
        if self.inside:
            self.last("apply").setdefault("bonuses", []).append(made)
        elif self.steps and to not in ("damage-instead", "direct"):
            raise Unclear
        else:
            self.bonuses.append(made | {"when": [*when, *self.only]})
        self.opening = False

    def aim(self, at: str, band: str | None = None, **fields: Any) -> None:
        made = {"at": at, "range": band and slug(band), **fields}
        if self.feature.setdefault("aim", made) != made:
            raise Unclear
        self.subject, self.opening = {}, False

    def trigger(self, trigger: str, *when: str, mine: bool = True) -> None:
        if "trigger" in self.feature or self.steps or self.bonuses or self.kind == "action":
            raise Unclear
        self.feature["trigger"] = trigger
        self.when += filter(None, when)
        self.subject = {"who": "me"} if mine else {}


Handler = Callable[..., object]
"""Takes the draft, then each group of the pattern."""


class Patterns:
    """Clauses, tried in order. `@` is the feature's owner, and words in capitals are shared."""

    def __init__(self) -> None:
        self.listed: list[tuple[re.Pattern[str], Handler]] = []

    def add(self, pattern: str, handler: Handler) -> None:
        for word, meaning in _WORDS.items():
            pattern = pattern.replace(word, meaning)
        self.listed.append((re.compile(rf"(?:{pattern})(?![\w'])", re.IGNORECASE), handler))

    def __call__(self, pattern: str) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            self.add(pattern, handler)
            return handler

        return register


def count(word: str | None) -> str:
    return str(_COUNTS.get((word or "a").lower(), word)).replace(" ", "")


def whole(word: str | None) -> int:
    if not (number := count(word)).isdigit():
        raise Unclear
    return int(number)


def within(band: str | None) -> str:
    return f"within-{slug(band)}" if band else ""


def words(text: str | None) -> list[str]:
    return re.split(" or | and ", text.lower()) if text else []


def pool(word: str) -> str:
    word = word.lower()
    return "hp" if word.startswith("h") and word != "hope" else word.split()[0]
