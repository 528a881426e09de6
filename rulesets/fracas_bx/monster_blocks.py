"""The monster blocks of a handoff, and monsters' names as people write them."""

import re
from typing import Any, NamedTuple

from fracas.content import Library
from fracas.dice import Dice
from fracas.errors import BadInput, quoted, unknown
from fracas.models import slug
from fracas_bx import classes, tables
from fracas_bx.party_file import N, at_line, number, tidy
from fracas_bx.statblocks import MAX_HP, Monster, Saves

MAX_GROUP = 200
_FILLER = ("monster", "normal", "lesser", "caveman")
_PLURALS = {"men": "man", "ves": "f", "ies": "y", "es": "", "s": ""}
_FIELDS = {
    "ac": r"(-? ?\d{1,2})(?: ?[\[(] ?\d{1,2} ?[\])])?",
    "hd": r"(\d{1,2}|1/2|½)(?: ?([+-] ?\d{1,2}))? ?(\**)"
    r"(?: ?\( ?(?:hp ?:? ?)?([\d, ]*?) ?(?:hp)? ?\))?",
    "att": r"(?:(\d{1,2}) ?[x×]? ?)?(.*)",
    "dmg": r"(.+)",
    "mv": r"(\d{1,4}) ?['’]?(?: ?\( ?(\d{1,3}) ?['’]? ?\))?.*",
    "ml": r"(\d{1,2})(?: ?\(.*\))?",
    "save": r"(nh|normal (?:hu)?man|[a-z-]{0,10}) ?(\d{0,2})",
    "al": r"([lnca])[a-z]*",
    "xp": rf"{N}(?: each)?",
    "thac0": r"(\d{1,2})(?: ?[\[(].*)?",
    "tt": r"([a-v]|none|nil).*",
}
_FIELD = re.compile(rf"({'|'.join(_FIELDS)})(?![a-z]) ?:? ?(.*)")


class Band(NamedTuple):
    block: Monster
    number: int
    hp: tuple[int, ...] = ()
    written: dict[str, Any] | None = None
    """Set where it is not the listed monster as it stands."""


def _key(name: str) -> str:
    return "".join(sorted(word for word in slug(name).split("-") if word not in _FILLER))


def _known(library: Library, name: str, hit_dice: str = "") -> Monster | None:
    ids = {
        key: each
        for each in library.ids("creatures")
        for key in (_key(each), each.replace("-", ""))
    }
    name = slug(name).replace("doppelgänger", "doppelganger")
    singulars = [name[: -len(end)] + new for end, new in _PLURALS.items() if name.endswith(end)]
    for form in (name, *singulars):
        for each in (form, f"{form}-{hit_dice}", f"{form}-giant"):
            if found := ids.get(each.replace("-", "")) or ids.get(_key(each)):
                block = library.creature(found)
                return block if isinstance(block, Monster) else None
    return None


def find(library: Library, name: str) -> Monster:
    if block := _known(library, name):
        return block
    if kinds := [each for each in library.ids("creatures") if slug(name) in each.split("-")]:
        raise BadInput(f"say which {quoted(name)}: {', '.join(kinds[:12])}")
    raise unknown("monster", slug(name), library.ids("creatures"))


def _dice(text: str) -> dict[str, Any]:
    """Dice as the handoff writes them: `L` drops the lowest, `xN` repeats and `*N` multiplies."""
    found = re.match(
        r"(\d{0,3})d(\d{1,3})(l?)([+-]\d{1,3})?(?:[x×](\d))?(?:\*(\d{1,2}))?|(\d{1,3})\b",
        text.replace(" ", ""),
    )
    if not found:
        raise BadInput(f"{quoted(text)} is not damage, such as 1d6")
    count, sides, drop, bonus, repeat, times, flat = found.groups()
    dice = flat or f"{count}d{sides}{f'kh{int(count or 1) - 1}' * bool(drop)}{bonus or ''}"
    return {
        "damage": str(Dice.parse("+".join([dice] * int(repeat or 1)))),
        "times": int(times or 1),
    }


def _saves(found: re.Match[str]) -> dict[str, Any]:
    word, level = found[1], int(found[2] or 1)
    if word == "nh" or word.startswith("normal"):
        return {"saves_as": 0}
    if not word:
        return {"saves_as": level}
    if not (calling := next((each for each in classes.CLASSES if each[0] == word[0]), "")):
        raise BadInput(f"Save {quoted(found[0])} is neither NH nor a class and level, such as F1")
    return {"saves": Saves.of(classes.saves(calling, level)).model_dump()}


def _stated(fields: dict[str, re.Match[str]]) -> dict[str, Any]:
    stated: dict[str, Any] = {}
    for key, name in (("ac", "ac"), ("ml", "morale"), ("xp", "xp"), ("thac0", "thac0")):
        if key in fields:
            stated[name] = number(fields[key][1])
    if dice := fields.get("hd"):
        stated |= {
            "hit_dice": int(dice[1]) if dice[1].isdigit() else 0,
            "hit_modifier": number(dice[2] or "0"),
        }
    if rate := fields.get("mv"):
        stated["movement"] = int(rate[2] or int(rate[1]) // 3)
    return stated


def _new(name: str, fields: dict[str, re.Match[str]], special: str) -> dict[str, Any]:
    if missing := [key.upper() for key in ("ac", "hd", "dmg") if key not in fields]:
        raise BadInput(f"{quoted(name)} is no listed monster, so it needs {' and '.join(missing)}")
    stated, att = _stated(fields), fields.get("att")
    what = re.sub(r"[^a-z ].*", "", att[2]).strip() if att else ""
    attack = {
        "name": what.title() or "Attack",
        "count": int((att and att[1]) or 1),
        **_dice(fields["dmg"][1]),
    }
    stars = len(fields["hd"][3])
    made = {
        "kind": "monster",
        "name": name.title(),
        "morale": 7,
        "stars": stars,
        "attacks": [attack],
    }
    made["xp"] = tables.monster_xp(stated["hit_dice"], stated["hit_modifier"], stars)
    made["alignment"] = {"l": "lawful", "c": "chaotic"}.get(
        fields["al"][1] if "al" in fields else "", "neutral"
    )
    made["treasure"] = (
        fields["tt"][1].upper() if "tt" in fields and len(fields["tt"][1]) == 1 else ""
    )
    made["sorts"] = ["undead"] * bool(re.match(r"undead\b", special, re.I))
    made["manual"] = [special[:2000]] * (slug(special) not in ("", "undead", "none"))
    return made | stated | (_saves(fields["save"]) if "save" in fields else {})


def _band(
    heading: str,
    fields: dict[str, re.Match[str]],
    special: str,
    library: Library,
    warnings: list[str],
) -> Band:
    found = re.fullmatch(
        r"(?:(\d{1,6}) ?[x×]? )?(.*?)(?: \(?[x×] ?(\d{1,6})\)?| ?× ?(\d{1,6})| \((\d{1,6})\))?",
        heading,
        re.I,
    )
    assert found is not None
    name, dice = found[2], fields.get("hd")
    hp = tuple(int(each[:9]) for each in re.findall(r"\d+", dice[4] or "")) if dice else ()
    count = int(found[1] or found[3] or found[4] or found[5] or len(hp) or 1)
    if not 1 <= count <= MAX_GROUP:
        raise BadInput(f"there can be 1 to {MAX_GROUP} monsters, not {count}")
    if hp and len(hp) != count:
        raise BadInput(f"there are {count} of them, but {len(hp)} hit point totals")
    if not all(1 <= each <= MAX_HP for each in hp):
        raise BadInput(f"hit points run from 1 to {MAX_HP}")
    if known := _known(library, name, dice[1] if dice else ""):
        written = known.model_dump(mode="json")
        same = (
            *written.items(),
            ("thac0", known.own_thac0),
            ("movement", known.flying),
            ("movement", known.swimming),
        )
        changes = {key: value for key, value in _stated(fields).items() if (key, value) not in same}
        if (
            len(known.attacks) == 1
            and known.attacks[0].damage
            and re.match(r"\d*d\d", fields["dmg"][1] if "dmg" in fields else "")
        ) and (attack := written["attacks"][0] | _dice(fields["dmg"][1])) != written["attacks"][0]:
            changes["attacks"] = [attack]
        if special and slug(special) not in ("undead", "none"):
            warnings.append(f"{known.name} has its listed abilities; its SPECIAL line is not read")
        if not changes:
            return Band(known, count, hp)
        warnings.append(f"{known.name} takes the handoff’s {', '.join(changes).replace('_', ' ')}")
        written = known.model_dump(mode="json", exclude_defaults=True) | changes
    else:
        written = _new(name, fields, special)
        left = "; its SPECIAL line is left to the referee" * bool(written["manual"])
        warnings.append(f"{name.title()} is no listed monster, so it is built from its block{left}")
    block = library.read("creatures", written)
    assert isinstance(block, Monster)
    return Band(block, count, hp, written)


def _read_fields(text: str, fields: dict[str, re.Match[str]]) -> None:
    for part in filter(None, (part.strip() for part in text.lower().split("|"))):
        if not (named := _FIELD.fullmatch(part)):
            raise BadInput(f"{quoted(part)} is none of AC, HD, Att, Dmg, MV, ML, Save, AL and XP")
        if len(part) > 1000 or not (found := re.fullmatch(_FIELDS[named[1]], named[2])):
            raise BadInput(f"{quoted(named[2])} is not understood as {named[1].upper()}")
        if named[1] in fields:
            raise BadInput(f"{named[1].upper()} is given twice")
        fields[named[1]] = found


def bands(lines: list[str], span: range, library: Library, warnings: list[str]) -> list[Band]:
    blocks: list[tuple[int, dict[str, re.Match[str]], list[str]]] = []
    for index in span:
        line = lines[index]
        with at_line(index, line):
            # Asterisks after Hit Dice are no emphasis.
            text = tidy(re.sub(r"(?<=\d)\*+", lambda stars: "★" * len(stars[0]), line)).replace(
                "★", "*"
            )
            if not slug(text) or line.startswith("```"):
                continue
            if line.lstrip().startswith("#") or re.fullmatch(
                r"[^|:]{1,80} [x×] ?\d+\**", text, re.I
            ):
                blocks.append((index, {}, []))
                if len(blocks) > 30 or len(text) > 100:
                    raise BadInput(
                        "a handoff has at most 30 kinds of monster, each with a short name"
                    )
            elif not blocks:
                raise BadInput("each kind of monster begins like: ## ORC x2")
            elif special := re.match(r"special ?: ?", text, re.I):
                blocks[-1][2].append(text[special.end() :])
            else:
                _read_fields(text, blocks[-1][1])
    found = []
    for index, fields, specials in blocks:
        with at_line(index, lines[index]):
            found.append(_band(tidy(lines[index]), fields, " ".join(specials), library, warnings))
    return found
