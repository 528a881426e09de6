"""Conditions of the user's own, in any game: some of the game's under one name, and a reminder."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Field, create_model

from fracas.content import Entry, Library
from fracas.effects import Condition
from fracas.models import Id, at_most

KIND = "own-conditions"


class OwnCondition(Entry):
    icon: Id = Field(default="sands-of-time", json_schema_extra={"format": "icon"})
    includes: tuple[str, ...] = ()

    def shown(self, built_in: Mapping[str, Condition]) -> Condition:
        names = ", ".join(built_in[kind].name for kind in self.includes)
        said = [f"Counts as {names}."] * bool(names) + [*self.manual]
        return Condition(self.name, " ".join(said), self.icon)


@cache
def model(built_in: tuple[str, ...]) -> type[OwnCondition]:
    """For a game that has those conditions."""
    literal: Any = Literal
    one: Any = literal[tuple(sorted(built_in))] if built_in else str
    listed = Annotated[tuple[one, ...], at_most(8 * bool(built_in))]
    about = Field(default=(), title="Counts as", description="Their rules apply while it lasts")
    return create_model("OwnCondition", __base__=OwnCondition, includes=(listed, about))


def find(library: Library, kind: str) -> OwnCondition | None:
    found = library.get(KIND, kind) if library.has(KIND, kind) else None
    return found if isinstance(found, OwnCondition) else None


def with_own(built_in: Mapping[str, Condition], library: Library) -> dict[str, Condition]:
    """All that a game master can give, by id."""
    own = (each for each in library.own(KIND) if isinstance(each, OwnCondition))
    return {each.id: each.shown(built_in) for each in own} | dict(built_in)
