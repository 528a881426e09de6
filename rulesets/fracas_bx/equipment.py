"""The lists on a character's EQUIPMENT and SPELLS lines."""

import re
from dataclasses import dataclass, replace
from typing import Any

from fracas.content import Library
from fracas.dice import Dice
from fracas.models import slug
from fracas_bx import classes
from fracas_bx.vocabulary import Spell

_ITEMS = {
    "silver-arrows": r"silver(-tipped)?-arrows?",
    "arrows": r"(quiver-(of|with)-)?arrows?",
    "bolts": r"(case-(of|with)-)?(crossbow-)?(bolts?|quarrels?)",
    "sling-stones": r"sling-(stones?|bullets?)",
    "holy-water": r"(vials?-(of-)?)?holy-water(-vials?)?",
    "oil": r"(flasks?-(of-)?)?(burning-|flaming-|lamp-)?oil(-flasks?)?",
    "mirror": r"((small|hand|steel)-)*mirror",
    "wolfsbane": r"wolfsbane(-bunch(es)?)?",
}
_ARMOURS = {
    "leather": "leather(-armou?r)?",
    "chainmail": "chain(-?mail)?(-armou?r)?",
    "plate": "plate(-?mail)?(-armou?r)?",
}
_SHIELDS = {"shield": r"(\w+-)?shield"}
_REMARKS = frozenset((
    "of", "with", "in", "from", "on", "for", "at", "and", "named", "called", "worn", "wielded",
    "equipped", "carried", "left", "remaining",
))  # fmt: skip
"""A word that starts a remark on the item before it."""
_SUNDRIES = frozenset((
    "backpack", "bag", "belt", "boots", "cloak", "gloves", "lamp", "lantern", "pouch", "sack",
    "scabbard", "sheath", "string", "strings",
))  # fmt: skip
_WEAPON_NAMES = {
    "longsword": "sword", "normalsword": "sword", "broadsword": "sword", "quarterstaff": "staff",
    "torches": "torch", "halberd": "polearm", "greatsword": "twohandedsword", "bow": "shortbow",
}  # fmt: skip
COUNT = re.compile(
    r"(?<![a-z])[x×] ?(\d{1,9})\b|^(\d{1,9}) ?[x×]? (?=[a-z])|\( ?(\d{1,9}) ?\)|(?<=of )(\d{1,9}) ",
    re.I,
)
_DICE = re.compile(r"\( ?(\d{0,3} ?d ?\d{1,3}(?: ?[+-] ?\d{1,2})?)[^()]{0,80}\)", re.I)
USED = re.compile(r" ?[(\[] ?(?:used|cast|spent) ?[)\]]", re.I)


@dataclass(slots=True)
class Piece:
    """One entry of a list, and where it is on its line."""

    text: str
    start: int
    end: int
    kind: str = "gear"
    """Or `armour`, `shield`, `item`, `weapon`, `spell`."""
    id: str = ""
    count: int = 1
    bonus: int = 0
    data: Any = None
    doubt: str = ""
    """What the reader should be told of how it was understood."""


def pieces(line: str, start: int) -> list[Piece]:
    """Split at each comma or semicolon that is outside brackets and no part of a number."""
    found, depth, cuts = [], 0, [start - 1]
    for index in range(start, len(line)):
        depth = max(0, depth + (line[index] in "([") - (line[index] in ")]"))
        in_number = line[index - 1].isdigit() and re.match(r"\d{3}\b", line[index + 1 : index + 5])
        if line[index] in ",;|" and not depth and not in_number:
            cuts.append(index)
    for before, end in zip(cuts, [*cuts[1:], len(line)], strict=True):
        part = line[before + 1 : end]
        if text := " ".join(part.split()).rstrip("."):
            first = end - len(part.lstrip())
            found.append(Piece(text, first, first + len(part.strip().rstrip("."))))
    return [] if [piece.text.lower() for piece in found] in (["none"], ["-"], ["—"]) else found


def _take_count(piece: Piece) -> str:
    if counted := COUNT.search(piece.text):
        piece.count = int(next(group for group in counted.groups() if group))
        return piece.text[: counted.start()] + " " + piece.text[counted.end() :]
    return piece.text


def classify(piece: Piece, library: Library) -> None:
    text = _take_count(piece)
    dice = _DICE.search(text)
    text = re.sub(r"\([^()]*\)", " ", text)
    if plus := re.search(r"(?<!\d)([+-]) ?([1-5])(?![\d'’])", text):
        piece.bonus, text = int(plus[1] + plus[2]), text.replace(plus[0], " ")
    words, damage = slug(text).split("-"), dice[1] if dice else ""
    if _identify(piece, library, words, damage):
        return
    spans = ((n, n + size) for size in range(4, 0, -1) for n in range(len(words[:12]) - size + 1))
    for start, end in spans:
        trial, rest = replace(piece), words[end:]
        if not _identify(trial, library, words[start:end], ""):
            continue
        if rest and not start and (rest[0] in _REMARKS or dice or piece.bonus):
            _identify(piece, library, words[:end], damage)
            piece.doubt = f"is read as {' '.join(words[:end])}; the rest is left to the referee"
            return
        if not (dice or _SUNDRIES.intersection(words)):
            named = " ".join(words[start:end])
            piece.doubt = (
                f"is kept as plain gear; if it is {named}, put the other words in brackets"
            )
        break
    if dice and words[0]:
        _arm(piece, _weapon(library, words, damage, piece, ""), damage)


def _identify(piece: Piece, library: Library, words: list[str], dice: str) -> bool:
    """Whether the words are the name of something that a fight uses."""
    name = "-".join(words)
    potion = re.sub(r"^potions-", "potion-", re.sub(r"^(.+)-potions?$", r"potion-of-\1", name))
    for kind, table in (("item", _ITEMS), ("armour", _ARMOURS), ("shield", _SHIELDS)):
        if known := next((key for key, form in table.items() if re.fullmatch(form, name)), ""):
            piece.kind, piece.id = kind, known
            return True
    if potion in library.ids("items"):
        piece.kind, piece.id = "item", potion
    elif base := _base(library, words, qualified=bool(dice or piece.bonus)):
        _arm(piece, _weapon(library, words, dice, piece, base), dice)
    return piece.kind != "gear"


def _arm(piece: Piece, weapon: dict[str, Any], dice: str) -> None:
    piece.kind, piece.id = "weapon", slug(weapon["name"])
    piece.data = weapon | {"listed": bool(dice)}


def _base(library: Library, words: list[str], *, qualified: bool) -> str:
    """The longest ending that names a weapon: a "silver hand axe" is a hand axe."""
    known = {each.replace("-", ""): each for each in library.ids("weapons")}
    starts = range(len(words) if qualified or words[0] == "silver" else 1)
    endings = ("".join(words[n:]) for n in starts)
    forms = (form for e in endings for form in (_WEAPON_NAMES.get(e, e), e.removesuffix("s")))
    return next((known[form] for form in forms if form in known), "")


def _weapon(
    library: Library, words: list[str], dice: str, piece: Piece, base: str
) -> dict[str, Any]:
    made: dict[str, Any] = library.get("weapons", base).model_dump(mode="json") if base else {}
    plain = base and base.replace("-", "") in (
        _WEAPON_NAMES.get(joined := "".join(words), joined),
        joined.removesuffix("s"),
    )
    title = made["name"] if plain else " ".join(words).title()
    made |= {"name": title + f" {piece.bonus:+}" * bool(piece.bonus), "bonus": piece.bonus}
    made.pop("id", None)
    made["count"] = max(1, min(99, piece.count))
    if dice:
        damage = Dice.parse(dice)
        made["damage"] = str(damage - piece.bonus if damage.bonus == piece.bonus else damage)
    if "silver" in words:
        made["qualities"] = list(dict.fromkeys([*made.get("qualities", ()), "silver"]))
    return made


def _spell_key(name: str) -> str:
    return re.sub(
        r"(\d{1,6})(ft|foot|feet)?(radius)?$",
        r"\1",
        slug(name).replace("-", "").replace("neutralise", "neutralize"),
    )


def spell_names(library: Library, calling: str) -> dict[str, tuple[str, bool]]:
    """Each name that it may write, with the spell's id and whether it is reversed."""
    spells = [each for each in library.all("spells") if isinstance(each, Spell)]
    found: dict[str, tuple[str, bool]] = {}
    for spell in sorted(spells, key=lambda each: each.magic != classes.magic(calling)):
        found.setdefault(_spell_key(spell.plain_name), (spell.id, False))
        for way in spell.ways:
            found.setdefault(_spell_key(way.name), (spell.id, way.reversed))
    return found


def read_spell(piece: Piece, names: dict[str, tuple[str, bool]]) -> None:
    text = USED.sub("", _take_count(piece)).rpartition(":")[2]
    if found := names.get(_spell_key(re.sub(r"\([^()]*\)", "", text))):
        piece.kind, piece.data = "spell", {"spell": found[0], "reversed": found[1]}
        piece.id = f"spell-{found[0]}{'-reversed' * found[1]}"
