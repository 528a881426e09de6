"""Spell lists: by the day in both editions, and by slots in 2014."""

import re

from fracas.models import slug
from fracas_dnd5e.reader.wording import Json, Unread, pattern

_HEADING = r"(cantrips \(at will\)|at will|N/day(?: each)?|(\d)(?:st|nd|rd|th) level \(N slots?\)):"
_LEADS = (
    "@ casts one of the following spells,(?: requiring no WORDS components and)? using ABILITY as"
    " (?:the |its )?spellcasting ability(?: NUMBERS)?:",
    r"(?:@ is an? \d+\w\w-level spellcaster\. )?(?:its|@'s) (?:innate )?spellcasting ability is"
    r" ABILITY(?: NUMBERS)?\. (?:@|it) (?:has the following (?:\w+ )?spells prepared|knows the"
    r" following \w+ spells|can innately cast the following spells(?:, requiring no WORDS)?):",
)
_NUMBERS = r"\(spell save dc N(?:, ([-+]\d{1,2}) to hit with spell attacks)?\)"


def spell_named(words: str, remarks: list[str] | None = None) -> Json:
    """Such as `fireball (level 5 version)`. Any other remark is unread, or joins `remarks`."""
    name, _, remark = (each.strip(" .)") for each in words.partition("("))
    if not re.fullmatch(r"[\w'/-]+(?: [\w'/-]+){0,5}", name):
        raise Unread
    spell: Json = {"spell": slug(name)}
    if level := re.fullmatch(r"level (\d) version|(?:as an? )?(\d)\w\w[ -]level(?: \w+)?", remark):
        spell["level"] = int(level[1] or level[2])
    elif remark == "self only":
        spell["self_only"] = True
    elif remark and remark != "included in ac":
        if remarks is None:
            raise Unread
        remarks.append(f"{name.title()}: {remark}")
    return spell


def spellcasting(text: str, remarks: list[str]) -> Json | None:
    """None unless the whole text is a list of spells."""
    leads = (pattern(each.replace("NUMBERS", _NUMBERS)).match(text) for each in _LEADS)
    if not (lead := next(filter(None, leads), None)):
        return None
    ability, dc, attack = lead.groups()
    casting: Json = {"ability": ability}
    casting |= {key: int(value) for key, value in (("dc", dc), ("attack", attack)) if value}
    if level := re.search(r"\b(\d{1,2})\w\w-level spellcaster", lead[0]):
        casting["level"] = int(level[1])
    if waived := re.search("requiring no (.*)components", lead[0]):
        parts = ["verbal", "somatic", "material"]
        casting["waives"] = [each for each in parts if each in waived[1]] or parts
    before, *pieces = pattern(_HEADING).split(text[lead.end() :])
    if before.strip() or not pieces:
        return None
    slots, spells = [0] * 9, []
    for _, uses, rank, number, names in zip(*[iter(pieces)] * 5, strict=True):
        limit: Json = {"uses": int(uses)} if uses else {} if rank else {"at_will": True}
        if rank:
            slots[int(rank) - 1] = int(number)
        try:
            written = re.findall(r"[^,()]+(?:\([^()]*\))?", names)
            spells += [spell_named(each, remarks) | limit for each in written if each.strip(" .")]
        except Unread:
            return None
    while slots and not slots[-1]:
        slots.pop()
    return casting | {"slots": slots, "spells": spells}
