"""Reads one line of a script. A button sends the same line."""

import re
import unicodedata
from typing import Any

from fracas.encounter import RESERVED
from fracas.errors import BadInput, Refused, look_up, one_of, quoted
from fracas.fight import GM, AnyFight
from fracas.geometry.grid import Cell
from fracas.offers import END, MOVE, Order, offers

MAX_LINE = 2000


def words_of(line: str) -> list[str]:
    """The words before any comment, with `3, 4` and `key = value` closed up."""
    line = line.partition("#")[0]
    if len(line) > MAX_LINE:
        raise BadInput(f"a command may be at most {MAX_LINE} characters long")
    if "\0" in line or "\ufffd" in line:
        raise BadInput("this is not UTF-8 text; save it as UTF-8")
    line = unicodedata.normalize("NFC", line.replace("\ufeff", ""))
    return re.sub(r" ?([,=]) ?", r"\1", " ".join(line.split())).split()


def number(word: str, what: str) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,6}", word):
        raise BadInput(f"{what} must be a whole number of up to six digits, not {quoted(word)}")
    return int(word)


def cell(word: str) -> Cell:
    if not (found := re.fullmatch(r"[(\[]?(-?[0-9]{1,6}),(-?[0-9]{1,6})[)\]]?", word)):
        raise BadInput(f"{quoted(word)} is not a cell; write the column and row like 3,4")
    return int(found[1]), int(found[2])


def creature(fight: AnyFight, word: str) -> Any:
    return look_up("creature", word, fight.by_id)


def order(fight: AnyFight, words: list[str]) -> Order[Any]:
    """The order in `ID move X,Y`, `ID use ACTION ...` or `ID end`."""
    me = look_up(
        "creature or command", words[0], dict.fromkeys(RESERVED) | {GM: fight.gm} | fight.by_id
    )
    if len(words) < 2 or me is None:
        raise BadInput(f"say what {words[0]} does: move, use or end")
    verb = one_of("command", words[1], (MOVE, "use", END))
    if not me.present:
        raise Refused(f"{me.name} is out of the fight")
    listed = {offer.id: offer for offer in offers(fight, me)}
    if verb == "use" and len(words) < 3:
        raise BadInput(f"name what {me.id} uses: {', '.join(listed)}")
    action, rest = (words[2], words[3:]) if verb == "use" else (verb, words[2:])
    made = Order(me, look_up("action", action, listed))
    for word in rest:
        key, equals, value = word.partition("=")
        if equals and key.lower() == "anyway":
            made.waived = look_up("anyway", value, {"yes": True, "no": False})
        elif equals:
            if made.settings.get(key, value) != value:
                raise BadInput(f"{quoted(key)} is given twice")
            made.settings[key] = value
        elif "," in word or verb == MOVE:
            if made.cell:
                raise BadInput("give one cell only")
            made.cell = cell(word)
        else:
            made.targets.append(creature(fight, word))
    if made.cell and made.targets:
        raise BadInput("give either a cell or creatures as the target, not both")
    if made.waived and not can_waive(fight, me):
        made.waived = False  # whose turn it is cannot be waived, so the usual refusal follows
    return made


def can_waive(fight: AnyFight, me: Any) -> bool:
    return (me.id == GM or me in fight.rules.acting(fight)) and fight.rules.outcome(fight) is None
