"""Turns a feature's text into steps. What is not wholly understood is left to the game master."""

import re
from copy import deepcopy
from itertools import pairwise

from pydantic import ValidationError

from fracas_daggerheart.importing.cards import CARDS
from fracas_daggerheart.importing.clauses import CLAUSES
from fracas_daggerheart.importing.descriptions import DESCRIPTIONS
from fracas_daggerheart.importing.draft import Draft, Patterns, Unclear, Written
from fracas_daggerheart.importing.lasting import LASTING
from fracas_daggerheart.importing.moments import MOMENTS
from fracas_daggerheart.importing.openings import OPENINGS
from fracas_daggerheart.importing.passives import PASSIVES
from fracas_daggerheart.importing.summons import SUMMONS
from fracas_daggerheart.options import DOMAINS
from fracas_daggerheart.vocabulary import Feature

_BETWEEN = re.compile(
    r"[ ,;]*(?:(?:and|then|also|to|must|immediately|temporarily(?= [a-z]))\b *)*", re.I
)
_MAY = re.compile(r"(?:you|@|they) can (?=mark |spend |make |clear )", re.IGNORECASE)
_STOP = re.compile(r"[.!](?: +|$)|$")
_PRICED = re.compile(
    r"(?:^|[.,] |can )(?:spend|mark) (a|an|\d) (Fear|Hope|Stress)(?: to| and) ", re.IGNORECASE
)
_ASIDE = re.compile(r"(?<=[.!] )[^.!?]{1,400}\?[ ]?|(?<=\? )[^.!?]{1,400}\?[ ]?")
SECOND_PART = " (more)"
_ANOTHER = re.compile("When |Mark |Spend ")
_TOUCHED = re.compile(
    rf"When 4 or more of the domain cards in your loadout are from the ({'|'.join(DOMAINS)})"
    r" domain, gain the following benefits:",
    re.IGNORECASE,
)
_BULLET = re.compile(r"\s[-*•] ")
_ADDITIONALLY = re.compile(r"(?<=\.)\s{1,4}Additionally, (?=when |once per )")
_EARLIER = {"hits": "damaging", "damaged": "taking-damage"}
"""A bonus must come before the thing that its text says it follows."""
_ROLLED_WITH = {
    "damaging": (
        "damage",
        "damage-instead",
        "double-damage",
        "severe-damage",
        "direct",
        "extra-die",
        "proficiency",
        "reroll-up-to",
        "both-types",
    ),
    "targeted": ("defence",),
    "ally-taking-damage": ("intercept", "lower-severity"),
    "taking-damage": ("reduction", "halved", "lower-severity"),
    "foe-taking-damage": ("damage",),
    "rolling": ("to-hope", "reroll"),
    "attacking": ("attack", "halves-defence", "damage", "damage-die"),
}
_MOST_PARTS = 40
"""More than a feature can hold. Reading stops there, since each clause copies the draft."""
_HARMFUL = ("damage", "lose", "push", "reaction-roll", "attack")


def _plain(text: str, owner: str, *, hero: bool) -> str:
    """The text with `@` for its owner, and `~` for others of the owner's kind."""
    text = " ".join(text.replace("’", "'").replace("−", "-").replace("–", "-").split())
    text = _ASIDE.sub("", text).strip()  # the questions that the book asks the game master
    if hero:
        return re.sub(r"(?i)\byou\b(?!')", "@", re.sub(r"(?i)\byour\b", "@'s", text))
    names = re.findall(r"[\w'-]+", owner[:80])[:8]
    runs = [" ".join(names[a:b]) for a in range(len(names)) for b in range(a + 1, len(names) + 1)]
    if called := "|".join(
        re.escape(run) for run in sorted(runs, key=len, reverse=True) if run[0].isupper()
    ):
        text = re.sub(rf"\b[Tt]he (?:{called})s?(?![\w-]| [A-Z])", "@", text)
        text = re.sub(
            rf"(?<=another )(?:{called})\b|(?<=spotlight all )(?:{called})(?:e?s)?\b", "~", text
        )
    return text.replace("@' ", "@'s ")


def _match(draft: Draft, text: str, at: int, *kinds: Patterns) -> tuple[Draft, int] | None:
    """The longest clause that makes sense here."""
    tried = ((pattern.match(text, at), do) for each in kinds for pattern, do in each.listed)
    for found, handler in sorted(((m, do) for m, do in tried if m), key=lambda e: -e[0].end()):
        copy = _fresh(draft)
        try:
            handler(copy, *found.groups())
        except Unclear:
            continue
        return copy, found.end()
    return None


def _sentence(draft: Draft, text: str, at: int) -> tuple[Draft, int | None]:
    """The draft after one more sentence and where that ends; or else, what can still be kept."""
    kept, openings = draft, (OPENINGS, *[MOMENTS] * draft.hero)
    draft = _fresh(draft)
    draft.opening, draft.inside, draft.only, begun = True, False, [], False
    while True:
        if begun and (stop := _STOP.match(text, at)):
            return draft, stop.end()
        at = between.end() if (between := _BETWEEN.match(text, at)) else at
        if may := _MAY.match(text, at):
            draft.feature["optional"], at, draft.opening = True, may.end(), True
        found = _match(draft, text, at, PASSIVES, *[CARDS] * draft.hero)
        if not found and draft.opening and (found := _match(draft, text, at, *openings)):
            kept = kept if found[0].steps or kept.bonuses else found[0]
        found = found or _match(draft, text, at, CLAUSES, LASTING, SUMMONS)
        if not (found := found or _match(draft, text, at, DESCRIPTIONS)):
            return kept, None
        (draft, at), begun = found, True
        if len(draft.steps) + len(draft.bonuses) + len(draft.when) > _MOST_PARTS:
            return kept, None


def _finish(draft: Draft, rest: str) -> Written:
    """Raises `Unclear` if the clauses, each understood, do not add up to something that works."""
    made, steps, bonuses = dict(draft.feature), deepcopy(draft.steps), draft.bonuses
    trigger, kinds = made.get("trigger"), [step["do"] for step in draft.steps]
    paid = "cost" in made or "uses" in made
    damages = "damage" in kinds or re.search(r"\b(?:physical|magic|normal) damage", rest)
    if damages and "aim" in made and "roll" in kinds:
        first = steps[kinds.index("roll")]
        if first.pop("difficulty"):
            raise Unclear
        first["do"] = "attack"
    if "attack" in kinds and steps[kinds.index("attack")].get("standard") and not damages:
        steps.insert(kinds.index("attack") + 1, {"do": "damage", "on": "hit"})
    for step, after in pairwise(steps):
        if step["do"] == "pay" and after["on"] == "hit" and steps[-1]["on"] == "hit":
            step["on"] = "hit"  # nobody is asked to pay for damage to nobody
    for step in steps:
        step.pop("open", None)
        told = {"conditions", "bonuses", "toll", "burn"} & set(step)
        if step["do"] == "apply" and not told and not (rest and step.get("only_one")):
            raise Unclear
        aimless = "aim" not in made and not trigger and "who" not in step
        if aimless and (step["do"] in _HARMFUL or step["do"] == "apply"):
            raise Unclear
    if bonuses and not {"attack", "roll"} & set(kinds):
        trigger = _EARLIER.get(trigger or "", trigger)
        if trigger or paid or steps:
            if any(bonus["to"] not in _ROLLED_WITH.get(trigger or "", ()) for bonus in bonuses):
                raise Unclear
            if any(test.startswith("marks") for test in draft.when):
                raise Unclear
        if not (paid or steps or trigger == "foe-taking-damage"):
            any_attack = made.get("trigger") == "hits" and "standard" not in draft.when
            when = [*draft.when, *["attack"] * any_attack]
            return {
                "trigger": "passive",
                "bonuses": [b | {"when": b["when"] + when} for b in bonuses],
            }
    if not trigger:
        if steps and draft.kind in ("passive", "reaction") and not paid:
            raise Unclear
        trigger = {"reaction": "called", "passive": "called"}.get(draft.kind, "action")
    if made.get("kept_on_failure") and not {"attack", "roll"} & set(kinds):
        raise Unclear
    made["optional"] = made.get("optional", False) and trigger != "action"
    return made | {"trigger": trigger, "when": draft.when, "steps": steps, "bonuses": bonuses}


def _by_hand(draft: Draft, text: str) -> Written:
    """Nothing is automatic but its limit, its trigger and its cost."""
    made = {
        k: v for k, v in draft.feature.items() if k in ("uses", "per", "cost", "trigger", "marked")
    }
    if draft.feature.get("kept_on_failure"):
        del made["uses"], made["per"]
    if "trigger" in made:
        made["when"] = draft.when
    if clock := draft.feature.get("countdown"):
        made["countdown"] = ({"ticks": "manual"} if " tick" in text else {}) | clock
        return {"trigger": "action" if draft.kind == "action" else "called"} | made
    if "cost" not in made and (price := _PRICED.search(text)):
        made.pop("trigger", None)
        made.pop("when", None)
        made["cost"] = {price[2].lower(): int(price[1]) if price[1].isdigit() else 1}
    used = "cost" in made or "uses" in made or draft.kind in ("reaction", "item")
    return {
        "trigger": "action" if draft.kind == "action" else "called" if used else "passive"
    } | made


def _fresh(draft: Draft) -> Draft:
    return deepcopy(draft, {id(draft.known): draft.known})


def features(name: str, text: str, draft: Draft, owner: str = "") -> list[Written]:
    """One printed feature may hold several, each with a trigger of its own."""
    if touched := draft.hero and _TOUCHED.match(text):
        made = []
        for benefit in _BULLET.split(text[touched.end() :])[1:6]:
            part = _fresh(draft)
            part.when.append(fact := f"four-{touched[1].lower()}")
            made.append(each := feature(name, benefit.strip(), part))
            each["text"] = f"{touched[0]} {each['text']}"
            if each.get("manual") and each.get("trigger") != "passive":
                each["when"] = list(dict.fromkeys([*each.get("when", ()), fact]))
            elif each.get("manual") == benefit.strip():
                each["manual"] = each["text"]
    else:
        parts = _ADDITIONALLY.split(text, maxsplit=2) if draft.hero else [text]
        whole = (part[:1].upper() + part[1:] for part in parts)
        made = [each for part in whole for each in _features(name, part, _fresh(draft), owner)]
        if draft.kind == "item" or all(each.get("manual") == each["text"] for each in made):
            made = _features(name, text, draft, owner)
    made = made or _features(name, text, draft, owner)
    return [made[0], *(each | {"name": name[:70] + SECOND_PART} for each in made[1:])]


def _features(name: str, text: str, draft: Draft, owner: str) -> list[Written]:
    """A passive that goes on to something else, which is automatic or has a cost, makes two."""
    first = feature(name, text, _fresh(draft), owner)
    rest = first.get("manual", "")
    if first.get("bonuses") and first.get("trigger") == "passive" and _ANOTHER.match(rest):
        second = feature(name[:70] + SECOND_PART, rest, draft, owner)
        if "manual" not in second:
            return [{key: value for key, value in first.items() if key != "manual"}, second]
        if "cost" in second:
            return [first, second]
    return [first]


def feature(name: str, text: str, draft: Draft, owner: str = "") -> Written:
    """The feature as it would be written in a pack. It always keeps the user's own text."""
    plain, at, read = _plain(text, owner, hero=draft.hero), 0, [(draft, 0)]
    if draft.kind == "action" and plain.startswith("When you spotlight @,"):
        draft.kind = "reaction"
    while at < len(plain):
        draft, end = _sentence(draft, plain, at)
        if end is None:
            break
        read.append((draft, at := end))
    said = [s for s in re.split(r"(?<=[.!?])\s+", " ".join(text.split())) if not s.endswith("?")]
    for understood, end in reversed(read):
        if not (understood.steps or understood.bonuses):
            break
        try:
            made = {"name": name, "text": text} | _finish(understood, plain[end:])
            if end < len(plain):
                done = len(re.findall(r"[.!](?: |$)", plain[:end]))
                made["manual"] = " ".join(said[done:]) or text
                made["optional"] = made["trigger"] not in ("action", "passive", "called")
            return Feature.model_validate(made).model_dump(mode="json", exclude_defaults=True)
        except (Unclear, ValidationError):
            continue
    return {"name": name, "text": text, "manual": text} | _by_hand(draft, plain)
