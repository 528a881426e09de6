"""Says a Spellcasting trait the way the reader knows, whatever order its sentences came in."""

import re

_HEADING = re.compile(
    r"(cantrips?(?: \(at[ -]will\))?|at[ -]will|\d ?/ ?day(?: each)?"
    r"|\d(?:st|nd|rd|th)[ -]level \(\d slots?\)) ?:",
    re.I,
)
_ABILITY = r"\b(strength|dexterity|constitution|intelligence|wisdom|charisma)\b"
_AT_WILL = re.compile(r"\bcan (?:innately )?cast ([\w', /-]{1,160}?) at will\b", re.I)
_USUAL = re.compile(r"spell ?-?cast(?:er|ing ability)|following|components", re.I)


def _heading(words: str) -> str:
    words = re.sub(r" ?/ ?", "/", words.lower().replace("-", " "))
    return "cantrips (at will)" if words.startswith("cantrip") else words


def restated(name: str, written: str, text: str, left: list[str]) -> str:
    """`text` is `written` with no markup. Footnotes and other remarks join `left`."""
    starred = re.findall(r"(?<=[,:] )([\w' /-]{1,40})\\?\*(?!\*)", written)
    note = re.search(r"(?:^|\s)\\?\* ?((?:The|These|It|He|She) [^*\n]{1,300})\s*$", written)
    tail = " ".join(note[1].split()) if note else ""
    lead, *pieces = _HEADING.split(text.removesuffix(tail))
    ability, extra = re.search(_ABILITY, lead, re.I), _AT_WILL.search(lead)
    if not (ability and pieces):
        return text
    if tail:
        left.append(f"{name}: {tail}" + f" ({', '.join(starred)})" * bool(starred))
    if remarks := [
        each for each in re.split(r"(?<=\.) ", lead) if each and not _USUAL.search(each)
    ]:
        left.append(f"{name}: {' '.join(remarks)}")
    if after := re.search(r"\. (?=[A-Z])", pieces[-1]):
        left.append(f"{name}: {pieces[-1][after.end() :]}")
        pieces[-1] = pieces[-1][: after.start()]
    lists = [
        f"{_heading(head)}: {names}" for head, names in zip(pieces[::2], pieces[1::2], strict=True)
    ]
    if extra:
        lists.insert(0, f"at will: {re.sub(',? and ', ', ', extra[1])}")
    return " ".join([_lead(lead.lower(), ability[1]), *(" ".join(each.split()) for each in lists)])


def waived(text: str) -> list[str]:
    """The components that it says are not needed."""
    if not (said := re.search(r"requir\w+ (no|only) ([a-z, ]{0,40})components", text.lower())):
        return []
    parts = ["verbal", "somatic", "material"]
    return [each for each in parts if (each in said[2]) == (said[1] == "no")] or parts


def _lead(lead: str, ability: str) -> str:
    level = re.search(r"(\d{1,2})\w\w[ -]level spell", lead)
    dc, attack = re.search(r"\bdc (\d{1,2})", lead), re.search(r"([-+]\d{1,2}) to hit", lead)
    hit = f", {attack[1]} to hit with spell attacks" if attack else ""
    without = f", requiring no {' or '.join(names)} components" if (names := waived(lead)) else ""
    return (
        (f"@ is a {level[1]}th-level spellcaster. " if level else "")
        + f"Its spellcasting ability is {ability}"
        + (f" (spell save DC {dc[1]}{hit})" if dc else "")
        + f". It can innately cast the following spells{without}:"
    )
