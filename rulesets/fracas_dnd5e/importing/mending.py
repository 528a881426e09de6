"""Brings an action's text within the reader's grammar. Libraries of monsters are full of slips."""

import re

from fracas_dnd5e.reader.clauses import read_clauses
from fracas_dnd5e.reader.wording import Speaker

DICE = r"(?:\d{1,4} ?\()?(\d{1,3}d\d{1,3}(?: ?[-+] ?\d{1,3})?)\)?"
_HARM = rf"(?:{DICE}|\d{{1,3}}) \w+ damage"
_HARMS = rf"{_HARM}(?:,? plus {_HARM}(?! if))*"
HIT = re.compile(rf"Hit: ?{_HARMS}", re.I)
_ATTACK = re.compile(r"(?:melee|ranged)[\w ]{0,25} attack(?: roll)?: ?([-+]) ?(\d{1,2})", re.I)
_SAVE = re.compile(
    rf"DC (\d{{1,2}}) (\w+) saving throw(?:, taking| or take|\. On a fail\w+(?: save)?,"
    rf" [\w ]{{1,20}} takes) (?P<harm>{_HARMS})"
)
_AREA = re.compile(
    r"\d{1,3}-foot cone|\d{1,3}-foot line that is \d{1,2} (?:feet|ft\.?) wide"
    r"|line that is \d{1,3} (?:feet|ft\.?) long and \d{1,2} (?:feet|ft\.?) wide"
)
_CHOICE = re.compile(r"The [\w ]{1,40} uses one of the following breath weapons[.:] ")
_SLIPS = (
    ("Attack", r"^[A-Z][\w ]{1,30}\. (?=(?:Melee|Ranged) [\w ]{0,20}Attack)", ""),
    ("Weapon Attack", r"^(?=Weapon Attack: [^,]{1,20}, reach)", "Melee "),
    (" d", r"(?<=\(\d) (?=d\d)", ""),
    (" attacks or ", r"(?<= attacks or )(?=(?:two|three|four) \w+ attacks\.)", "it makes "),
    (
        ", either ",
        r"(makes \w+ attacks), either (with its \w+) or (?=its \w+\.)",
        r"\1 \2 or it \1 with ",
    ),
    ("if it can", r"(?<= and), if it can,(?= uses)| if it can(?=\. It then makes)", ""),
    ("constrict", r"(?<= and one) to (?=constrict\.)", " with its "),
    (" a line of ", r" a line of (\w+) (?=that is \d)", r" \1 in a line "),
    ("this magic", r" saving throw against this magic,", " saving throw,"),
    ("ft. one", r"(?<=\d ft\.) (?=one )", ", "),
    ("to hit", r"(?<=to hit),? ?, ?(?=\d)", ", reach "),
    ("-ft", r"(?<=\d)-ft\.?(?= (?:cone|line|cube))", "-foot"),
    ("- foot", r"(?<=\d)- foot", "-foot"),
    ("beats its wings", r"^The [\w ]{1,40} beats its wings\. ", ""),
)
"""Each has first a word that it needs, which is quicker to look for."""
_MENDS = [(sign, re.compile(slip), right) for sign, slip, right in _SLIPS]


def mended(text: str) -> str:
    """It means the same."""
    for sign, slip, right in _MENDS:
        if sign in text:
            text = slip.sub(right, text)
    return text


def breaths(text: str) -> list[tuple[str, str]]:
    """The names and texts of the breath weapons that share one action, if it is such a list."""
    if not (lead := _CHOICE.match(text)):
        return []
    before, *pieces = re.split(r"\b([A-Z][a-z]{1,20} Breath)\. (?=The )", text[lead.end() :])
    return [] if before else list(zip(pieces[::2], map(str.strip, pieces[1::2]), strict=True))


def rolls(speaker: Speaker, text: str) -> bool:
    """Whether the reader finds something in it to do."""
    steps = read_clauses(speaker, "", speaker.plain(text))[0].action["steps"]
    return bool(steps) and not any(each["do"] == "save" and not each["on_fail"] for each in steps)


def core(text: str) -> str:
    """Only its attack roll or its save, and the damage; empty unless those stand out."""
    attack, hit = _ATTACK.match(text), HIT.search(text)
    if attack and hit:
        aim = text[attack.end() : hit.start()]
        spans = re.findall(r"reach \d{1,3}|range \d{1,3}(?:/\d{1,4})?", aim.lower())
        if not spans and attack[0].lower().startswith("melee"):
            spans = ["reach 5"]
        reach = " or ".join(f"{each} ft" for each in spans)
        return f"{attack[0].partition(':')[0]}: {attack[1]}{attack[2]}, {reach}. {hit[0]}."
    save = _SAVE.search(text)
    if save and (area := _AREA.search(text, 0, save.start())):
        half = " Success: Half damage." * ("half" in text[save.end() :])
        where = f"each creature in a {area[0]}"
        return f"{save[2]} Saving Throw: DC {save[1]}, {where}. Failure: {save['harm']}.{half}"
    return ""
