"""The lists on a character's EQUIPMENT and SPELLS lines."""

import re
from dataclasses import dataclass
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
    name = slug(text)
    potion = re.sub(r"^potions-", "potion-", re.sub(r"^(.+)-potions?$", r"potion-of-\1", name))
    for kind, table in (
        ("item", _ITEMS),
        ("armour", _ARMOURS),
        ("shield", {"shield": "(\\w+-)?shield"}),
    ):
        if known := next(
            (key for key, pattern in table.items() if re.fullmatch(pattern, name)), ""
        ):
            piece.kind, piece.id = kind, known
            return
    if potion in library.ids("items"):
        piece.kind, piece.id = "item", potion
    elif weapon := _weapon(library, name, dice[1] if dice else "", piece):
        piece.kind, piece.id, piece.data = "weapon", slug(weapon["name"]), weapon
        piece.data["listed"] = bool(dice)


def _weapon(library: Library, name: str, dice: str, piece: Piece) -> dict[str, Any] | None:
    known = {each.replace("-", ""): each for each in library.ids("weapons")}
    words = name.split("-")
    # The longest ending that names a weapon: a "silver hand axe" is a hand axe.
    endings = (
        "".join(words[n:])
        for n in range(len(words) if dice or piece.bonus or words[0] == "silver" else 1)
    )
    forms = (form for e in endings for form in (_WEAPON_NAMES.get(e, e), e.removesuffix("s")))
    base = next((known[form] for form in forms if form in known), "")
    if not (base or (dice and name)):
        return None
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
        r"(\d+)(ft|foot|feet)?(radius)?$",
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
