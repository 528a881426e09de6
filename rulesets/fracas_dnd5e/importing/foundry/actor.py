"""An actor's stored data, and the values that Foundry derives from it for formulas."""

import re
from fractions import Fraction
from functools import cached_property

from fracas.errors import BadInput, quoted
from fracas.models import slug
from fracas.records import Record
from fracas_dnd5e.importing.foundry import formulas
from fracas_dnd5e.importing.sheet import Sheet, proficiency
from fracas_dnd5e.reader.layout import MAX_PART
from fracas_dnd5e.reader.scores import ABILITIES

MAX_ITEMS = 1500


class Item:
    def __init__(self, document: Record) -> None:
        self.document, self.system = document, document.part("system", "data")
        self.name, self.type = document.text("name")[:200], document.text("type").lower()
        if not slug(self.name.partition("(")[0]):
            known = self.system.text("identifier")[:60].replace("-", " ").title()
            self.name = known if slug(known) else f"Unnamed {slug(self.type)[:20] or 'item'}"
        self.key = slug(self.system.text("identifier") or self.name)
        self.id = document.text("_id").lower()

    @property
    def kind(self) -> str:
        """Such as `heavy` or `martialm`."""
        return self.system.text("type.value", "armor.type", "weaponType").lower()

    @cached_property
    def description(self) -> str:
        return self.system.text("description.value")[: 10 * MAX_PART]

    @property
    def properties(self) -> list[str]:
        if isinstance(held := self.system.get("properties"), Record):
            return [key for key in held.fields if held.flag(key)]
        return [each.lower() for each in self.system.texts("properties")]

    @property
    def is_attuned(self) -> bool:
        """Or needs no attunement."""
        needs = self.system.text("attunement").lower() in ("1", "required")
        return not needs or self.system.flag("attuned")

    @property
    def is_worn(self) -> bool:
        """A feature always is."""
        return self.system.flag("equipped", default=self.type not in ("consumable", "loot"))

    @property
    def levels(self) -> int:
        return max(0, min(20, self.system.whole("levels", default=1)))

    def advancement(self, kind: str) -> list[Record]:
        steps = self.system.members("advancement")
        return [each for each in steps if each.text("type").lower() == kind]


class Actor:
    def __init__(self, document: Record) -> None:
        self.document, self.system = document, document.part("system", "data")
        self.sheet = Sheet(document.text("name"))
        if len(document.items("items")) > MAX_ITEMS:
            raise BadInput(f"it has more than {MAX_ITEMS:,} items")
        self.items = [Item(each) for each in document.parts("items")]
        self.classes = self.of_type("class")
        first = self.system.text("details.originalClass").lower()
        self.classes.sort(key=lambda each: each.id != first)
        kind = document.text("type").lower()
        self.is_hero = kind == "character" or (not kind and bool(self.classes))
        self.level = sum(each.levels for each in self.classes)
        self.race = next((each.system for each in self.of_type("race")), Record({}))

    def of_type(self, *types: str) -> list[Item]:
        return [each for each in self.items if each.type in types]

    @cached_property
    def rating(self) -> float:
        text = self.system.text("details.cr") or "0"
        if not re.fullmatch(r"1/[248]|\d{0,2}\.?\d{1,3}", text):
            raise BadInput(f"details.cr should be a number, not {quoted(text)}")
        return float(Fraction(text))

    @property
    def proficiency(self) -> int:
        return proficiency(self.level if self.is_hero else max(self.rating, self.level))

    def modifier(self, ability: str) -> int:
        return (self.system.whole(f"abilities.{ability}.value", default=10) - 10) // 2

    @property
    def casting_ability(self) -> str:
        given = [self.system.text("attributes.spellcasting")]
        given += [
            each.system.text("spellcasting.ability") for each in self.of_type("class", "subclass")
        ]
        return next((each.lower() for each in given if each.lower() in ABILITIES), "")

    def spell_dc(self, ability: str) -> int:
        return 8 + self.proficiency + self.modifier(ability) + self.bonus("bonuses.spell.dc")

    def bonus(self, *paths: str) -> int:
        """The sum of the formulas there. What is not a plain number goes to the game master."""
        total = 0
        for path in paths:
            try:
                total += formulas.number(self.system.text(path), self.lookup)
            except formulas.Unworkable:
                if (note := f"Bonus: {self.system.text(path)} to {path}") not in self.sheet.left:
                    self.sheet.left.append(note)
        return total

    def lookup(self, path: str) -> str | None:
        """What `@path` stands for in a formula."""
        value: object = None
        match path.split("."):
            case ["prof"] | ["attributes", "prof"]:
                value = self.proficiency
            case ["abilities", ability, "mod"] if ability in ABILITIES:
                value = self.modifier(ability)
            case ["abilities", ability, "dc"] if ability in ABILITIES:
                value = 8 + self.proficiency + self.modifier(ability)
            case ["attributes", "spellmod"] | ["attributes", "spell", "mod"]:
                value = self.modifier(self.casting_ability)
            case ["details", "level"]:
                value = self.level
            case ["classes", key, "levels"]:
                value = next((each.levels for each in self.classes if each.key == key), 0)
            case ["scale", owner, name, *rest]:
                value = self._scale(owner, name, rest)
            case _:
                value = self.system.get(path)
        text = str(value)
        return text if re.fullmatch(r"-?\d{1,6}(?:\.\d{1,6})?|\d{0,3}d\d{1,3}", text) else None

    def _scale(self, owner: str, name: str, rest: list[str]) -> str | None:
        """A number or dice from a class's or a species' table."""
        for item in (each for each in self.items if each.key == owner):
            of = slug(item.system.text("classIdentifier")) or item.key
            level = next((each.levels for each in self.classes if each.key == of), self.level)
            for step in item.advancement("scalevalue"):
                if slug(step.text("configuration.identifier", "title")) != name:
                    continue
                rows = (step.part(f"configuration.scale.{n}") for n in range(level, -1, -1))
                row = next(filter(None, rows), Record({}))
                if rest in (["faces"], ["number"]):
                    return row.text(rest[0])
                count = "" if rest == ["die"] else row.text("number")
                return f"{count}d{row.text('faces')}" if row.get("faces") else row.text("value")
        return None
