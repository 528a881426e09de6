"""An encounter file: the game, the map, and who stands where."""

import re
import unicodedata
from collections import Counter
from contextlib import suppress
from typing import Annotated, Any, Self
from unicodedata import normalize

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    JsonValue,
    StringConstraints,
    field_validator,
    model_validator,
)

from fracas.content import Temperament
from fracas.errors import quoted
from fracas.geometry.grid import Cell
from fracas.geometry.maps import Map
from fracas.models import FORMAT, SMALL, Id, Model, Name, Text, at_most, slug
from fracas.pictures import PictureId, Pictures

MAX_CREATURES = 500
MAX_NESTING = 100
RESERVED = ("answer", "auto", "dice", "gm", "redo", "undo")


def _usable_in_scripts(text: str) -> str:
    text = unicodedata.normalize("NFC", text)
    if not re.fullmatch(r"\w[\w.-]{0,79}", text):
        raise ValueError(f"{quoted(text)} must be one word of letters, digits and hyphens")
    if text.lower() in RESERVED:
        raise ValueError(f"{text!r} is a command, so it cannot be an id")
    return text


def _shallow(entry: Any) -> Any:
    level = [entry]
    for _ in range(MAX_NESTING):
        parts = (each.values() if isinstance(each, dict) else each for each in level)
        if not (
            level := [each for part in parts for each in part if isinstance(each, dict | list)]
        ):
            return entry
    raise ValueError(f"this is nested more than {MAX_NESTING} deep")


CreatureId = Annotated[str, AfterValidator(_usable_in_scripts)]
Number = Annotated[int, Field(ge=-100_000, le=100_000)]
Pools = Annotated[dict[Id, Number], at_most(100)]
_WrittenEntry = Annotated[dict[str, JsonValue], SMALL, AfterValidator(_shallow)]
WrittenHomebrew = Annotated[dict[Id, Annotated[list[_WrittenEntry], at_most(2000)]], at_most(100)]


_Verbatim = Annotated[str, StringConstraints(strip_whitespace=False, max_length=300_000)]
Sources = Annotated[dict[Name, _Verbatim], at_most(10)]
"""Imported files by name, exactly as they came, so that they can be written back."""


class Versioned(Model):
    """A document that users keep."""

    format: int = Field(default=FORMAT, ge=1)

    @model_validator(mode="wrap")
    @classmethod
    def _not_from_the_future(cls, data: Any, read: Any) -> Any:
        version = 0
        with suppress(AttributeError, StopIteration, TypeError, ValueError, OverflowError):
            version = int(float(next(v for key, v in data.items() if slug(key) == "format")))
        if version > FORMAT:
            raise ValueError(
                f"this was made by a newer Fracas (format {version}; this one reads up to"
                f" {FORMAT}). Update Fracas to open it"
            )
        return read(data)


class MapFile(Versioned):
    """A map on its own. With a `ruleset` and `creatures` added, it is an encounter."""

    name: Name = "Map"
    map: Map
    pictures: Pictures = Field(default_factory=dict)


class Member(Model):
    """A creature apart from any map."""

    id: CreatureId
    block: Id = Field(alias="from")
    name: Name | None = None
    pools: Pools = Field(default_factory=dict)
    """What is left of those pools that do not start full."""


class Placement(Member):
    side: Name
    at: Cell
    initiative: Number | None = None
    hidden: bool = False
    temperament: Annotated[Temperament, BeforeValidator(lambda word: slug(str(word)))] | None = None
    conditions: Annotated[tuple[Id, ...], at_most(20)] = ()


class Encounter(Versioned):
    ruleset: Id
    name: Name = "Encounter"
    description: Text = ""
    seed: int | None = Field(default=None, ge=-(2**63), lt=2**63)
    profile: Name | None = None
    variants: Annotated[tuple[Id, ...], at_most(100)] = ()
    map: Map
    creatures: Annotated[tuple[Placement, ...], at_most(MAX_CREATURES)] = Field(min_length=1)
    pools: Pools = Field(default_factory=dict)
    """Pools that belong to the whole fight."""
    played_by_app: Annotated[tuple[Name, ...], at_most(MAX_CREATURES)] = ()
    """Sides that the page plays. A script plays every side itself."""
    theater: bool = False
    """Whether it starts with the map put away."""
    scene: _WrittenEntry = Field(default_factory=dict)
    """The game's own settings for it."""
    homebrew: WrittenHomebrew = Field(default_factory=dict)
    sources: Sources = Field(default_factory=dict)
    portraits: Annotated[dict[Id, PictureId], at_most(2000)] = Field(default_factory=dict)
    """The picture on the tokens of each of these stat blocks."""
    pictures: Pictures = Field(default_factory=dict)
    """Only files hold these. A link has none, and the page keeps them apart."""

    @property
    def picture_ids(self) -> list[str]:
        """All that it names, whether or not it holds them."""
        backdrop = [self.map.picture.id] if self.map.picture else []
        return list(dict.fromkeys([*backdrop, *self.portraits.values()]))

    @field_validator("creatures")
    @classmethod
    def _one_spelling_a_side(cls, creatures: tuple[Placement, ...]) -> tuple[Placement, ...]:
        first: dict[str, str] = {}

        def spelling(side: str) -> str:
            return first.setdefault(normalize("NFKC", side).casefold().rstrip("."), side)

        return tuple(each.model_copy(update={"side": spelling(each.side)}) for each in creatures)

    @model_validator(mode="after")
    def _distinct(self) -> Self:
        ids = Counter(creature.id.casefold() for creature in self.creatures)
        if twice := [name for name, count in ids.items() if count > 1]:
            raise ValueError(f"creatures: two have the id {twice[0]!r}")
        if any(creature.side.casefold() == "draw" for creature in self.creatures):
            raise ValueError("creatures: 'draw' is an outcome, so it cannot be a side")
        return self
