"""The numbers at the top of a stat block."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import get_args

from fracas.errors import BadInput, quoted
from fracas.models import slug
from fracas_dnd5e.reader.layout import SIZES, Layout
from fracas_dnd5e.reader.scores import modifier, read_scores
from fracas_dnd5e.reader.wording import Json, listed, pattern
from fracas_dnd5e.terms import DAMAGE_TYPES, ConditionName, CreatureType, Skill

_LABELS = {"ac": "Armor Class", "hp": "Hit Points", "cr": "Challenge"}
_NOTHING = ("", "-", "--", "—", "none")
_NONMAGICAL = (
    "TYPES(?: damage)? from non-?magical (?:attacks|weapons)"
    "(?: (?:that aren't|not made with) (silvered|adamantine)(?: weapons)?)?"
)


class Header:
    """Fills in `block`. What it cannot place goes to `left`, and what it guesses to `doubts`."""

    def __init__(self, layout: Layout, left: list[str], doubts: list[str]) -> None:
        self.block: Json = {"name": layout.name}
        self._layout, self._left, self._doubts = layout, left, doubts
        self._kind(layout.kind.lower())
        try:
            scores, saves = read_scores(layout.scores, doubts)
        except BadInput as error:
            raise BadInput(f"line {layout.line}: {layout.name}: {error}") from None
        self.block["abilities"] = scores
        self.block["saves"] = {key: n for key, n in saves.items() if n != modifier(scores[key])}
        self._numbers()
        self._each("speed", self._speed)
        self._each("saves", self._save)
        self._each("skills", self._skill)
        self._each("senses", self._sense)
        self._each("gear", self._gear)
        for key in ("vulnerabilities", "resistances", "immunities"):
            self._defences(key)
        if (languages := layout.fields.get("languages")) and languages.text.lower() not in _NOTHING:
            self.block["languages"] = languages.text
        if "speed" not in self.block:
            doubts.append("it has no walking Speed; 0 ft is used")
            self.block["speed"] = 0

    def _text(self, key: str) -> str:
        line = self._layout.fields.get(key)
        return line.text.lower() if line else ""

    def _leave(self, key: str, words: str) -> None:
        self._left.append(f"{_LABELS.get(key, key.title())}: {words}")

    def _kind(self, text: str) -> None:
        size = re.match(SIZES, text)
        kind = re.search(rf"\b({'|'.join(get_args(CreatureType))})s?\b", text.partition(",")[0])
        self.block |= {
            "size": size[0] if size else "medium",
            "type": kind[1] if kind else "humanoid",
        }
        if not (size and kind):
            self._doubts.append(f"read as a {self.block['size']} {self.block['type']}")
        tags = re.match(r"[^,(]*\(([^()]{1,80})\)", text)
        self.block["tags"] = [slug(each) for each in listed(tags[1] if tags else "") if slug(each)]
        if "swarm of" in text:
            self.block["tags"].append("swarm")

    def _match(self, key: str, written: str) -> re.Match[str]:
        if not (found := re.match(written, self._text(key))):
            line, label = self._layout.fields.get(key), _LABELS.get(key, key.title())
            where = f"line {line.number if line else self._layout.line}"
            raise BadInput(f"{where}: {label} should be a number, not {quoted(self._text(key))}")
        return found

    def _numbers(self) -> None:
        block = self.block
        armor = self._match("ac", r"(\d{1,3})\b ?(.*)")
        block["ac"] = int(armor[1])
        if re.search(r"\d", armor[2]):
            self._leave("ac", armor[0])
        elif armor[2]:
            for each in listed(armor[2].strip("()")):
                self._gear(each)
        dice = r"(?:\((\d{1,3}d\d{1,3})(?: ?[-+] ?\d+)?\))?"
        points = self._match("hp", rf"(?:\d{{1,4}}/)?(\d{{1,2}},\d{{3}}|\d{{1,6}})\b ?{dice}(.*)")
        block["hp"] = int(points[1].replace(",", ""))
        if points[2]:
            block["hit_dice"] = points[2]
        if points[3].strip(" .") or points.start(1):
            self._leave("hp", points[0])
        if self._text("initiative"):
            block["initiative"] = int(self._match("initiative", r"[-+]?\d{1,2}\b")[0])
        rating = self._text("cr").replace("⁄", "/")
        if found := re.match(r"(1/[248]|0?\.\d{1,3}|\d{1,2})(?![\d/])", rating):
            block["cr"] = float(Fraction(found[1]))
            if xp := re.search(r"xp (\d[\d,]{0,7})|(\d[\d,]{0,7}) ?xp", rating[found.end() :]):
                block["xp"] = int((xp[1] or xp[2]).replace(",", ""))
        else:
            self._doubts.append("it has no Challenge Rating; 0 is used")

    def _each(self, key: str, read: Callable[[str], bool]) -> None:
        for item in re.findall(r"(?:[^,;()]|\([^()]{0,200}\))+", self._text(key)):
            if (words := item.strip()) not in _NOTHING and not read(words):
                self._leave(key, words)

    def _speed(self, words: str) -> bool:
        written = (
            r"(?:(walk|fly|swim|climb|burrow)\w* )?(\d{1,3}) ?(?:ft\.?|feet|')?( \(hover\))?\.?"
        )
        found = re.fullmatch(written, words)
        if not found:
            return False
        if found[1] in (None, "walk"):
            return bool(self.block.setdefault("speed", int(found[2])) == int(found[2]))
        speeds = self.block.setdefault("speeds", {})
        speeds |= {found[1]: int(found[2])} | ({"hover": True} if found[3] else {})
        return True

    def _save(self, words: str) -> bool:
        if found := re.fullmatch(r"(str|dex|con|int|wis|cha)[a-z]* ?([-+]) ?(\d{1,2})\.?", words):
            self.block["saves"][found[1]] = int(found[2] + found[3])
        return bool(found)

    def _skill(self, words: str) -> bool:
        found = re.fullmatch(r"([a-z ]{1,20}?) ?([-+]) ?(\d{1,2})\.?", words)
        if not found or slug(found[1]) not in get_args(Skill):
            return False
        self.block.setdefault("skills", {})[slug(found[1])] = int(found[2] + found[3])
        return True

    def _sense(self, words: str) -> bool:
        if found := re.fullmatch(r"passive perception:? (\d{1,2})\.?", words):
            usual = modifier(self.block["abilities"]["wis"])
            if (bonus := int(found[1]) - 10) != self.block.get("skills", {}).get(
                "perception", usual
            ):
                self._doubts.append(f"passive Perception is taken from its bonus, not {bonus + 10}")
            return True
        kinds = "darkvision|blindsight|tremorsense|truesight"
        if not (
            found := re.fullmatch(rf"({kinds}) (\d{{1,4}}) ?(?:ft\.?|feet)(?: \((.*)\))?", words)
        ):
            return False
        self.block.setdefault("senses", {})[found[1]] = int(found[2])
        if found[3] == "unimpeded by magical darkness":
            sight = {"name": "Devil’s Sight", "modifiers": [{"on": "has", "of": ["devils-sight"]}]}
            self.block.setdefault("traits", []).append(sight)
        return found[3] in (None, "unimpeded by magical darkness")

    def _gear(self, words: str) -> bool:
        if (item := slug(re.sub(r"s? \(\d+\)", "", words))) and item != "natural-armor":
            self.block.setdefault("gear", []).append(item)
        return True

    def _defences(self, key: str) -> None:
        for group in self._text(key).split(";"):
            found = pattern(_NONMAGICAL + r"\.?").fullmatch(group.strip())
            if found and key != "vulnerabilities":
                # In `fire, bludgeoning, ... from nonmagical attacks`, fire is resisted outright.
                for kind in listed(found[1]):
                    physical = kind in ("bludgeoning", "piercing", "slashing")
                    self.block.setdefault(f"nonmagical_{key}" if physical else key, []).append(kind)
                if found[2]:
                    self.block["overcome_by"] = found[2]
            elif re.search(r"\b(?:from|while|that|when)\b", re.sub(r"\([^()]*\)", "", group)):
                self._leave(key, group.strip())
            else:
                for words in listed(group.strip(" .")):
                    self._defence(key, words.removesuffix(" damage"))

    def _defence(self, key: str, words: str) -> None:
        if words in DAMAGE_TYPES:
            self.block.setdefault(key, []).append(words)
        elif key == "immunities" and words in get_args(ConditionName):
            self.block.setdefault("condition_immunities", []).append(words)
        elif words not in _NOTHING:
            self._leave(key, words)
