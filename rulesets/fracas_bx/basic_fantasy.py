"""Monsters from Fantasy Statblocks notes in the Basic Fantasy (BFRPG) layout."""

import re
from collections.abc import Sequence
from typing import Any

from fracas import notes
from fracas.content import Library
from fracas.dice import Dice
from fracas.errors import BadInput, quoted
from fracas.imports import Gathering, Imported
from fracas.models import one_line, slug
from fracas.records import Record
from fracas_bx import tables
from fracas_bx.statblocks import OTHER_ACTIONS, Saves

Json = dict[str, Any]

_READ = {
    *("name", "ac", "hit_dice", "hp", "thaco", "attack", "damage", "speed", "jds", "moral", "xp"),
    *("morale", "loot", "traits", "actions", "stats", "modifier", "roll_jds", "roll-moral"),
    "subtype",
}
_DICE = re.compile(r"\d{0,2}d\d{1,3}(?: ?[-+] ?\d{1,2}(?![\dd]))?|(?<![\w+-])\d{1,2}(?= points?|$)")
_NATURAL = re.compile("claw|bite|talon|horn|hoo[fv]|tail|sting|beak|tusk|gore|fist|butt|tentacle")
_PARALYSIS = re.compile(
    r"living creatures hit by an? [\w' ]+ attack must save vs\.? paralysis or be paralyzed for"
    r" (\d{1,2}d\d{1,2}) turns\.( elves are immune to this paralysis\.)?"
)


def _is_ours(block: notes.Block) -> bool:
    given = Record(block.fields)
    layout = notes.flat(given.get("layout")).lower()
    return bool(re.search("bfrpg|basic fantasy", layout) or given.get("thaco", "jds"))


def read(blocks: Sequence[notes.Block], library: Library) -> Imported | None:
    if not any(map(_is_ours, blocks)):
        return None
    found = Gathering("bx", "a Basic Fantasy note", library)
    for block in blocks:
        with found.entry(block.fields, f"line {block.line}"):
            if not _is_ours(block):
                raise BadInput("it is not in the BFRPG layout")
            note = _Note(Record(block.fields))
            unkept = notes.other_keys(block.fields, _READ)
            unkept = ["number appearing" if each == "'nbr'" else each for each in unkept]
            found.keep(note.written, [*block.warnings, *note.doubts], unkept)
    return found.imported()


class _Note:
    def __init__(self, given: Record) -> None:
        self._given = given
        self.doubts: list[str] = []
        self.written: Json = {"kind": "monster", "name": self._text("name")[:72], "manual": []}
        if not self.written["name"]:
            raise BadInput("it needs a name, such as “name: Imp”")
        self.written["infravision"] = 0  # in Basic Fantasy, only those that are said to have it
        self._armour()
        self._hit_dice()
        self._movement()
        self._morale()
        self._saves()
        self._attacks()
        for each in given.items("traits"):
            self._trait(*map(one_line, notes.named(each)))
        if "paralysis" in (damage := self._text("damage")).lower() and not self._paralyses():
            self._leave("Damage", damage)
        if absent := [key for key in ("hp", "thaco", "xp") if not self._text(key)]:
            self.doubts.append(f"it has no {' or '.join(absent)}; its Hit Dice decide")
        if not self.written["attacks"]:
            self.doubts.append("it has no attack that deals damage")

    def _text(self, *keys: str) -> str:
        return one_line(notes.flat(self._given.get(*keys))).replace("’", "'").replace("−", "-")

    def _leave(self, name: str, text: str) -> None:
        self.written["manual"].append(f"{name}: {text}"[:2000])

    def _match(self, key: str, written: str, example: str) -> re.Match[str]:
        if not (text := self._text(key)[:200]):
            raise BadInput(f"it needs {key}, such as “{key}: {example}”")
        if not (found := re.fullmatch(written, text.lower())):
            raise BadInput(f"{key} should be like {example}, not {quoted(text)}")
        return found

    def _armour(self) -> None:
        """A lone number of 10 or more is ascending, as Basic Fantasy prints it."""
        found = self._match("ac", r"(-?\d{1,2})(?!\d)(?: ?\[ ?\d{1,2} ?\])? ?(.*)", "5 [14]")
        self.written["ac"] = ac = int(found[1])
        if ac > 9:
            self.written["ac"] = 19 - ac
            self.doubts.append(f"AC {ac} is taken to be ascending, so it is {19 - ac} [{ac}]")
        if found[2]:
            self._leave("Armour Class", found[0])

    def _hit_dice(self) -> None:
        feeble = r"1/2|½|1d\d(?: hp| hit points)?|1 (?:hp|hit point)"
        written = rf"({feeble}|\d{{1,2}}(?!\d)) ?([-+] ?\d{{1,2}})? ?(\**)"
        found = self._match("hit_dice", rf"{written} ?(?:\(\+\d+\))?(.*)", "2+1")
        dice = int(found[1]) if found[1].isdigit() else 0
        more, stars = int((found[2] or "0").replace(" ", "")), len(found[3])
        self.written |= {"hit_dice": dice, "hit_modifier": more, "stars": stars}
        if found[4]:
            self._leave("Hit Dice", found[0])
        for key, field, example in (("hp", "hp", "9"), ("thaco", "thac0", "18 [+2]")):
            if self._text(key):
                self.written[field] = int(self._match(key, r"(\d{1,3})(?: ?[\[(].*)?", example)[1])
        self.written["xp"] = tables.monster_xp(dice, more, stars)
        if self._text("xp"):
            xp = self._match("xp", r"(\d{1,3}(?:,\d{3})+|\d{1,6})(?![\d.])(.*)", "100")
            self.written["xp"] = int(xp[1].replace(",", ""))
            if xp[2]:
                self._leave("XP", xp[0])
        loot = self._text("loot")
        for part in loot.split(";"):
            key = "hoard" if "lair" in part.lower() else "treasure"
            letters = self.written.get(key, "") + "".join(re.findall(r"\b[A-V]\b", part))
            self.written[key] = letters[:6]
        if re.sub(r"\b(?:[A-V]|each|in lair|None)\b|[\s,;]", "", loot):
            self._leave("Treasure", loot)

    def _movement(self) -> None:
        """In feet a round, as in B/X. What is in brackets is a turning distance."""
        text = self._text("speed")
        rates = re.findall(
            r"(?:([a-z]{1,20}):? )?(\d{1,3}) ?(?:'|ft|feet)?",
            re.sub(r"\([^()]*\)", "", text.lower()),
        )
        ways = {"": "movement", "fly": "flying", "swim": "swimming"}
        odd = "(" in text or not rates
        for way, feet in rates:
            if way in ways and ways[way] not in self.written:
                self.written[ways[way]] = int(feet)
            else:
                odd = True
        if not text:
            self.doubts.append("it has no speed; 30 ft a round is used")
        elif odd:
            self._leave("Movement", text)
        if self.written.keys() & {"flying", "swimming"}:
            self.written.setdefault("movement", 0)

    def _morale(self) -> None:
        text = self._text("moral", "morale")
        found = re.match(r"\d{1,2}\b", text)
        self.written["morale"] = int(found[0]) if found else 7
        if not found:
            self.doubts.append("it has no morale; 7 is used")
        if text and not text.isdigit():
            self._leave("Morale", text)

    def _saves(self) -> None:
        if not self._text("jds"):
            self.doubts.append("it has no saves; those of its Hit Dice are used")
            return
        found = self._match("jds", r"\d{1,2}(?:[, /]+\d{1,2}){4}", "[12, 13, 14, 15, 16]")
        self.written["saves"] = dict(
            zip(Saves.model_fields, map(int, re.findall(r"\d+", found[0])), strict=True)
        )

    def _attacks(self) -> None:
        """Such as `2 claws/1 bite`, with damage for each blow, for each kind, or for `all`."""
        text, damage = self._text("attack").lower()[:200], self._text("damage").lower()[:200]
        if not text:
            self.doubts.append("it has no attack line; each of its actions is one blow a round")
            self._listed_attacks()
            return
        kinds = [
            (routine, int(found[1] or 1), found[2])
            for routine, choice in enumerate(text.split(" or "), 1)
            for each in re.split(r" ?[/,+] ?| and ", choice)
            if (found := re.fullmatch(r"(?:(\d{1,2}) ?[x×]? )?(\D.*)", each.strip()))
        ]
        pieces = [each for each in re.split(r" ?[/,;] ?| or ", damage) if each]
        rolled = [each for each in pieces if _DICE.search(each)]
        attacks: list[Json] = []
        blows, blow = sum(count for _, count, _ in kinds), 0
        for index, (routine, count, name) in enumerate(kinds):
            own = [each for each in rolled if name.removesuffix("s") in each]
            if not own and len(pieces) == blows:
                own = pieces[blow : blow + count]
            elif not own and len(pieces) == len(kinds):
                own = [pieces[index]]
            elif not own and len(rolled) == 1 and (not index or " all" in rolled[0]):
                own = rolled
            blow += count
            dice = {found[0].replace(" ", "") for each in own if (found := _DICE.search(each))}
            if len(dice) == 1:
                attacks.append(_attack(name, count, min(dice), attacks) | {"routine": routine})
        self.written["attacks"] = attacks
        names = "|".join(re.escape(name.removesuffix("s")) + "s?" for _, _, name in kinds)
        rest = re.sub(
            rf"{names}|or by weapon|\b(?:all|each|or|paralysis|points?)\b",
            "",
            _DICE.sub("", damage),
        )
        if len(attacks) < len(kinds) or not kinds or slug(rest):
            self._leave(
                "Attacks", f"{self._text('attack')}, for {self._text('damage') or 'no damage'}"
            )

    def _listed_attacks(self) -> None:
        """With no `attack` line, each of its `actions` is one blow."""
        attacks: list[Json] = []
        for name, text in map(notes.named, self._given.items("actions")):
            said = re.sub(r"(?i)d20 to hit,? ?", "", text)
            if found := _DICE.search(said.lower()):
                attacks.append(_attack(name, 1, found[0], attacks))
            if not found or found[0] != said:
                self._leave(name, text)
        self.written["attacks"] = attacks

    def _paralyses(self) -> bool:
        return any("steps" in each for each in self.written["attacks"])

    def _trait(self, name: str, text: str) -> None:
        """What B/X has a rule for is played. A text that says more is shown as well."""
        key, words, written = slug(name), text.lower().replace("’", "'"), self.written
        if not words:
            self.doubts.append(f"{quoted(name)} has no text")
        if found := _PARALYSIS.fullmatch(words):
            spared = ["undead", *["elf"] * bool(found[2])]
            for attack in written["attacks"]:
                attack["steps"] = [
                    {"do": "only", "none_of": spared},
                    {"do": "save", "against": "paralysis"},
                    {"do": "apply", "condition": "paralysed", "turns": found[1]},
                ]
            return
        if key in ("darkvision", "infravision") and (found := re.search(r"\d{1,3}", words)):
            written["infravision"] = int(found[0])
            return
        if key == "undead":
            written["sorts"] = ["undead"]
            if re.fullmatch(
                r"may be turned by clerics and (?:is|are) immune to sleep, charm,? and hold \w+\.",
                words,
            ):
                return
        elif found := re.search(r"surprise \w+ on (?:a )?1-([1-6]) on 1d6", words):
            written["surprises"], name = int(found[1]), f"{name} (the roll is automatic)"
        elif key == "regeneration" and (
            found := re.search(r"(\d{1,2}) hit points? [\w ]{0,12}(?:each|per) round", words)
        ):
            written["regenerates"], name = int(found[1]), f"{name} (the healing is automatic)"
        self._leave(name or "Trait", text)


def _attack(name: str, count: int, dice: str, earlier: Sequence[Json]) -> Json:
    title = one_line(name.removesuffix("s") if count > 1 else name).title()[:60] or "Attack"
    if slug(title) in (*OTHER_ACTIONS, *(slug(each["name"]) for each in earlier)):
        title = f"{title} {len(earlier) + 1}"
    natural = {"qualities": ["natural"]} if _NATURAL.search(name.lower()) else {}
    return {"name": title, "count": count, "damage": str(Dice.parse(dice)), **natural}
