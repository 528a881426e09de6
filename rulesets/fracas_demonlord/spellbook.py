"""Spells, as packs and homebrew write them. Each describes itself."""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field, JsonValue

from fracas.content import Entry, by_id
from fracas.dice import Dice
from fracas.models import slug
from fracas_demonlord import terms

Attribute = Literal["strength", "agility", "intellect", "will"]
Yards = Annotated[int, Field(ge=1, le=500, description="In yards")]

CASTINGS = (
    (1,),
    (2, 1),
    (3, 2, 1),
    (4, 2, 1, 1),
    (5, 2, 2, 1, 1),
    (6, 3, 2, 2, 1, 1),
    (7, 3, 2, 2, 2, 1, 1),
    (8, 3, 2, 2, 2, 1, 1, 1),
    (9, 3, 3, 2, 2, 2, 1, 1, 1),
    (10, 3, 3, 3, 2, 2, 1, 1, 1, 1),
    (11, 3, 3, 3, 3, 2, 1, 1, 1, 1, 1),
)
"""Of each known spell between rests, by Power and then by rank."""


class _Spell(Entry):
    rank: int = Field(default=1, ge=0, le=10)
    action: Literal["complex", "simple"] = "complex"

    @cached_property
    def key(self) -> str:
        """Names its action and its pool of castings."""
        return self.id or slug(self.name)

    def figures(self) -> dict[str, JsonValue]:
        return {"rank": self.rank, "action": self.action}


class Darts(_Spell):
    kind: Literal["darts"]
    darts: int = Field(ge=1, le=10)
    damage: Dice = Field(description="Of each dart")
    range: Yards

    @cached_property
    def text(self) -> str:
        return (
            f"Share {terms.count(self.darts, 'dart')} among creatures within"
            f" {terms.count(self.range, 'yard')}; each deals {self.damage} and never misses."
        )


class Blast(_Spell):
    kind: Literal["blast"]
    cone: int = Field(ge=1, le=30, description="Its length in yards")
    damage: Dice
    halved_by: Attribute = "agility"

    @cached_property
    def text(self) -> str:
        return (
            f"Everyone in a {self.cone}-yard cone takes {self.damage}, or half with a successful"
            f" {self.halved_by.title()} {terms.REACTION_ROLL}."
        )


class Prayer(_Spell):
    kind: Literal["prayer"]
    range: Yards

    @cached_property
    def text(self) -> str:
        return (
            f"One creature within {terms.count(self.range, 'yard')} makes its next d20 roll this"
            f" round{terms.edge(1)}."
        )


Spell = Annotated[Darts | Blast | Prayer, Field(discriminator="kind")]


KnownSpell = Annotated[Spell, by_id("spells")]
"""In a stat block: a spell's id, or a spell written out."""
