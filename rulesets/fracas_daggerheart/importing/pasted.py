"""A stat block as it is copied from a page or a Markdown file, in the shape of the JSON lists."""

import re
from functools import reduce

from fracas.errors import BadInput
from fracas.lines import copied_lines, joined
from fracas_daggerheart.importing.draft import Written

ROLES = "bruiser|horde|leader|minion|ranged|skulk|social|solo|standard|support"
_TIER = re.compile(
    rf"tier ?(\d{{1,3}})[,:]? ({ROLES}|exploration|traversal|event)\b", re.IGNORECASE
)
_FEATURE = re.compile(r"(.{1,80}?) ?[-—(] ?(passive|action|reaction)\)? ?: ?(.*)", re.IGNORECASE)
_ATTACK = re.compile(
    r"\b(?:ATK|attack)(?: modifier)?:? ?([+-]? ?\d{1,3}(?:d\d{1,3})?) ([^:]{1,80}): ?"
    r"(melee|very close|close|very far|far)[ ,]+(\d[\dd+ -]{0,15}?) ?((?:phy"
    r"|mag)[a-z]*(?:/(?:phy|mag)[a-z]*)?)",
    re.IGNORECASE,
)
_WORDS = (
    r".*?(?= ?\b(?:(?:Difficulty|Thresholds?|HP|Stress|ATK):? ?[-+]?\d|(?:Difficulty|Experiences?"
    r"|Impulses|Potential Adversaries|Motives (?:&|and) Tactics|Attack(?: Modifier)?):)|$)"
)
"""Up to the next label."""
_MOST_LINES, _MOST_HEAD = 20_000, 200


def blocks(text: str) -> list[Written] | None:
    """None unless some line gives a tier with a role, and the text a Difficulty."""
    if not re.search("culty", text, re.IGNORECASE):
        return None
    lines = [(line.number, line.text) for line in copied_lines(text)]
    starts = [index for index, (_, line) in enumerate(lines) if _TIER.match(line)]
    if not starts:
        return None
    if len(lines) > _MOST_LINES:
        raise BadInput(f"this has more than {_MOST_LINES:,} lines")
    if not starts[0]:
        raise BadInput(f"line {lines[0][0]}: the name must come on the line before the tier")
    ends = [*(start - 1 for start in starts[1:]), len(lines)]
    return [
        _block(lines[start - 1 : max(end, start + 1)])
        for start, end in zip(starts, ends, strict=True)
    ]


def _block(lines: list[tuple[int, str]]) -> Written:
    (number, name), tier = lines[0], _TIER.match(lines[1][1])
    assert tier is not None
    name = name.title() if name.isupper() or name.islower() else name
    head, features = [lines[1][1]], list[Written]()
    headed = False
    for at, line in lines[2:]:
        if found := _FEATURE.match(line):
            features.append({"name": found[1].lstrip("-• "), "kind": found[2], "text": found[3]})
        elif features:
            text = features[-1]["text"]
            is_page_number = line.isdigit() and text.endswith(".")
            features[-1]["text"] = text if is_page_number else joined(text, line)
        elif headed:
            raise BadInput(f"line {at}: write a feature like Name - Action: what it does")
        elif not (headed := line.lower().rstrip(":") == "features"):
            head.append(line)
    top = reduce(joined, head[:_MOST_HEAD])

    def value(label: str, pattern: str = r"\d{1,3}\b", *, needed: bool = True) -> str:
        if found := re.search(rf"\b{label}(?: ?: ?| )({pattern})", top, re.IGNORECASE):
            return found[1].strip()
        if needed:
            raise BadInput(f"line {number}: {name} has no {label.rstrip('?')} that can be read")
        return ""

    made: Written = {"name": name, "tier": tier[1], "features": features}
    kind = tier[2].lower()
    if kind in ("exploration", "traversal", "event") or (
        kind == "social" and "impulses" in top.lower()
    ):
        impulses = value("Impulses", _WORDS, needed=False)
        difficulty = value("Difficulty", r"\d{1,3}\b|special").lower().replace("special", "0")
        return made | {"type": kind, "impulses": impulses, "difficulty": difficulty}
    made |= {"role": kind, "difficulty": value("Difficulty")}
    pair = value("Thresholds?", r"none|\d{1,3} ?/ ?(?:\d{1,3}|none)")
    made |= {"hp": value("HP"), "stress": value("Stress")}
    if not (attack := _ATTACK.search(top)):
        example = "ATK: +1 | Claws: Melee | 1d8+2 phy"
        raise BadInput(f"line {number}: {name} has no attack that can be read, such as {example}")
    experiences = value("Experiences?", f"(?:(?<=: )|(?<=:)){_WORDS}", needed=False)
    return made | {
        "thresholds": [int(each) for each in re.findall(r"\d+", pair)],
        "attackbonus": attack[1].replace(" ", ""),
        "attack": dict(
            zip(("name", "range", "damage", "damagetype"), attack.groups()[1:], strict=True)
        ),
        "motives": [value("Motives (?:&|and) Tactics", _WORDS, needed=False)],
        "experiences": [
            {"name": each.strip(), "bonus": bonus}
            for each, bonus in re.findall(r"([^,+]{1,80})\+ ?(\d{1,2})", experiences[:2000])
        ],
    }
