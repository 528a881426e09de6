"""Conditions and other lasting things, as data."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from fracas.models import STRICT


class Condition(NamedTuple):
    """What a kind of effect is called. Its rules are hooks registered under its id."""

    name: str
    text: str
    icon: str
    implies: tuple[str, ...] = ()


class Status(NamedTuple):
    """Shown like a condition, but it follows from a creature's pools and is stored nowhere."""

    name: str
    text: str
    icon: str
    holds: Callable[[Any], bool]


@dataclass(slots=True)
class Until:
    """The effect ends the `count`th time that the ruleset announces `moment` for `who`."""

    __pydantic_config__ = STRICT

    moment: str
    who: str | None = None
    count: int = 1

    def passes(self, moment: str, who: str | None) -> bool:
        """Count the moment if it is the one awaited, and say whether that was the last."""
        if self.moment != moment or self.who != who:
            return False
        self.count -= 1
        return self.count <= 0


@dataclass(slots=True, eq=False)
class Effect:
    """One reason why a creature has a condition. The condition holds while any reason does."""

    __pydantic_config__ = STRICT

    kind: str
    target: str
    source: str | None = None
    until: Until | None = None
    params: dict[str, int | str] = field(default_factory=dict)
    look: Condition | None = None
    """Set where it is not, or not only, the condition that the ruleset lists for its kind."""
