"""What every importer fills in: a creature in a stat block's words, for the reader to play."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from fracas.errors import BadInput, quoted
from fracas.imports import not_given
from fracas.lines import Line, lines_of
from fracas.models import one_line, slug
from fracas_dnd5e.importing import mending
from fracas_dnd5e.importing.spell_lists import restated
from fracas_dnd5e.reader.creature import Creature
from fracas_dnd5e.reader.layout import MAX_PART, Layout, Part
from fracas_dnd5e.reader.scores import ABILITIES, modifier
from fracas_dnd5e.reader.wording import Json

MAX_PARTS = 300
TWO_HANDS = "two hands"
"""Among a weapon's `amended` fields, its dice when it is held in both."""
_MOST_NOTES, _NOTE = 40, 2000
"""What a block's `manual` holds."""
_BARE = re.compile(r"(?:[a-zA-Z\d]{2,30}[,.]? ){0,20}[a-zA-Z\d]{1,30}\.?")
"""A name or a list that has nothing to tidy, as most of a file's text is."""
_PHYSICAL = re.compile(r", (?=(?:(?:bludgeoning|piercing|slashing|and),? ){1,4}(?:damage )?from )")


def plain(text: str) -> str:
    """On one line, with no Markdown or HTML."""
    if not text or _BARE.fullmatch(text):
        return text
    words = " ".join(line.text for line in lines_of(text[: 10 * MAX_PART]))
    return re.sub(r" (?=[.,](?: |,|$))", "", one_line(words))


def proficiency(rank: float) -> int:
    """By Challenge Rating or level."""
    return 2 + (max(1, int(rank)) - 1) // 4


@dataclass
class Given(Part):
    """Entries for the block's lists that need no reading."""

    entries: Mapping[str, list[Json]] = field(default_factory=dict)


class _Creature(Creature):
    def read(self, part: Part) -> None:
        if isinstance(part, Given):
            for key, entries in part.entries.items():
                for each in entries:
                    self.add(key, each)
            return
        actions, left = len(self.block.get("actions", ())), len(self.left)
        super().read(part)
        # Where only the start is understood, that is played, and the whole text is still shown.
        kept, made = self.left[left:], self.block.get("actions", [])[actions:]
        if part.name == "Multiattack" and "multiattack" not in self.block:
            super().read(replace(part, text=part.text.partition(". ")[0]))
        elif made and not made[0].get("steps") and part.section != "other":
            core = mending.core(part.text)
            if core and mending.rolls(self.speaker, core):
                unread = self.block["actions"].pop()
                super().read(replace(part, text=f"{core} And more."))
                self.block["actions"][-1]["note"] = unread["note"]
        self.left[left:] = kept


class Sheet:
    def __init__(self, name: str) -> None:
        self.doubts: list[str] = []
        self.left: list[str] = []
        """For the game master, each as `Name: text`."""
        self.unkept: list[str] = []
        """What has no place on a stat block, such as `description`."""
        self.missing: list[str] = []
        """What its tool always writes, and this file lacks."""
        self.name = one_line(name)[:72].strip()
        if not slug(self.name):
            self.name = "Unnamed creature"
            self.doubts.append("it has no name")
        self.kind = ""
        self.fields: dict[str, str] = {}
        """By the reader's labels, such as `ac` and `speed`."""
        self.scores = dict.fromkeys(ABILITIES, 10)
        self.parts: list[Part] = []
        self.settled: Json = {}
        """Fields of the block that are taken as they are."""
        self.amended: dict[str, Json] = {}
        """More fields for an action, by its name."""

    def set_scores(self, given: Iterable[int]) -> None:
        """From Strength to Charisma, with 0 for one that is missing."""
        scores = dict(zip(ABILITIES, given, strict=True))
        if missing := [key.upper() for key, score in scores.items() if not score]:
            self.doubts.append(f"it has no {', '.join(missing)} score; 10 is used")
        for key, score in scores.items():
            if not 0 <= score <= 30:
                raise BadInput(f"{key.upper()} is {score}, and scores run from 1 to 30")
            self.scores[key] = score or 10

    def modifier(self, ability: str) -> int:
        return modifier(self.scores[ability])

    def set_armor(self, value: str, note: str = "") -> None:
        if not value:
            value = str(10 + self.modifier("dex"))
            self.doubts.append(f"it has no Armor Class; {value} is used")
        elif not re.match(r"\d{1,2}(?![\d.,]\d|\d)", value):
            raise BadInput(f"Armor Class should be a number up to 40, not {quoted(value)}")
        self.fields["ac"] = value + (f" ({note.strip('() ')})" if note.strip("() ") else "")

    def set_hit_points(self, value: str, note: str = "") -> None:
        """`note` holds its Hit Dice, and whatever else is said."""
        dice = re.search(r"(\d{1,3})d(\d{1,3})(?: ?([-+]) ?(\d{1,4}))?", note := plain(note))
        if value in ("", "0"):
            value = "1"
            if dice:
                count, sides = int(dice[1]), int(dice[2])
                bonus = int(dice[3] + dice[4]) if dice[3] else count * self.modifier("con")
                value = str(max(1, count * (sides + 1) // 2 + bonus))
            self.doubts.append(f"it has no Hit Points; {value} is used")
        elif not re.match(r"(?:\d,\d{3}|\d{1,4})(?![\d.,]\d|\w)", value):
            raise BadInput(f"Hit Points should be a number up to 9,999, not {quoted(value)}")
        rest = (note.replace(dice[0], "") if dice else note).strip("() ")
        written = f" ({dice[0]})" if dice and "(" not in value else ""
        self.fields["hp"] = f"{value}{written} {rest}".strip()

    def set_defences(self, key: str, *groups: str) -> None:
        """A plain type is set apart, so that it counts even if the rest is not understood."""
        text = "; ".join(filter(None, groups)).lower()
        text = text.replace(
            "nonmagical/nonsilver weapons", "nonmagical weapons that aren't silvered"
        )
        self.fields[key] = ";".join(_PHYSICAL.sub(_apart, each, 1) for each in text.split(";"))

    def make_hero(self, level: int) -> None:
        self.fields["cr"] = "0"
        self.settled |= {"hero": True, "level": max(1, min(20, level))}

    def add(self, section: str, name: str, text: str) -> None:
        """A trait or an action, whose text may be Markdown or HTML."""
        name = plain(name).strip(" .,:")[:160]
        if len(name.partition("(")[0]) > 60 or not slug(name.partition("(")[0]):
            name, text = "", f"{name} {text}"
        if len(self.parts) + len(self.left) >= MAX_PARTS:
            raise BadInput(f"it has more than {MAX_PARTS} traits and actions")
        words = mending.mended(plain(text))
        if name and not words:
            self.doubts.append(f"{quoted(name)} has no text")
        if len(words) > MAX_PART:
            self.doubts.append(f"the text of {quoted(name)} is cut at {MAX_PART:,} characters")
            words = words[:MAX_PART]
        if re.fullmatch(r"(?:innate )?spell ?casting(?: \(psionics\))?", name, re.I):
            words = restated(name, text[:MAX_PART], words, self.left)
        if section == "action" and (choices := mending.breaths(words)):
            first, limit = choices[0][0], name.partition("(")[1] + name.partition("(")[2]
            for each, said in choices:
                self.add(section, f"{each} {limit}" if each == first else each, said)
                self.amended[each] = {"spends": slug(first)} if limit and each != first else {}
        elif name or words:
            self.parts.append(Part(section, name, words, len(self.parts) + 1))

    def give(self, **entries: list[Json]) -> None:
        self.parts.append(Given("given", "", "", 0, entries))

    def written(self) -> Json:
        """The block. This adds the reader's doubts to its own."""
        fields = {
            key: Line(0, plain(text)[:MAX_PART], False, "") for key, text in self.fields.items()
        }
        if speed := fields.get("speed"):
            fields["speed"] = speed._replace(
                text=re.sub(r"(?i),? it can hover", " (hover)", speed.text)
            )
        table = " ".join(f"{key} {score}" for key, score in self.scores.items())
        layout = Layout(self.name, 0, plain(self.kind), fields, table, self.parts)
        creature = _Creature(layout)
        self.doubts += [*not_given(self.missing), *creature.speaker.doubts]
        block = creature.block | self.settled
        for action in block.get("actions", ()):
            _amend(action, self.amended.get(action["name"], {}))
        notes = [*block["manual"], *(one_line(each)[:_NOTE] for each in self.left)]
        if len(notes) > _MOST_NOTES:
            names = ", ".join(each.partition(":")[0][:60] for each in notes[_MOST_NOTES - 1 :])
            notes[_MOST_NOTES - 1 :] = [f"More: see the original for {names}"[:_NOTE]]
        return {
            key: each for key, each in (block | {"manual": notes}).items() if each not in ([], {})
        }


def _apart(found: re.Match[str]) -> str:
    before = found.string[: found.start()]
    return ", " if re.search("bludgeoning|piercing|slashing", before) else "; "


def _amend(action: Json, fields: Json) -> None:
    """An attack with properties is a weapon's, whose dice some features roll again."""
    action |= {key: value for key, value in fields.items() if key != TWO_HANDS}
    if "range" not in action:
        action.pop("carried", None)  # its throw was not understood
    if "properties" in fields:
        hits = [step["on_hit"] for step in action.get("steps", ()) if step["do"] == "attack"]
        if hits and hits[0] and hits[0][0]["do"] == "damage":
            blow = hits[0][0]
            blow["do"] = "weapon-damage"
            if dice := fields.get(TWO_HANDS):
                blow |= {"dice": dice, "one_hand": blow["dice"]}
