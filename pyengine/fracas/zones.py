"""Lasting areas on the map, as data: a cloud, a wall, burning oil, an aura."""

from dataclasses import dataclass, field
from typing import Literal

from fracas.effects import Until
from fracas.geometry.grid import Cell
from fracas.models import STRICT

Look = Literal["plain", "fire", "frost", "poison", "fog", "dark", "light", "growth", "stone"]


@dataclass(slots=True, eq=False, kw_only=True)
class Zone:
    """The kernel draws it, ends it and makes walks obey it. All else that it does is the game's."""

    __pydantic_config__ = STRICT

    kind: str
    """The game's own id for it."""
    name: str
    cells: list[Cell] = field(default_factory=list)
    """To move it, assign a new list."""
    gaps: list[Cell] = field(default_factory=list)
    """Cells that it is kept out of for now."""
    around: str | None = None
    """The creature that an aura follows, in place of `cells`. It covers that creature too.

    With no map, it covers its `cells` as well.
    """
    reach: int = 0
    source: str | None = None
    until: Until | None = None
    params: dict[str, int | str] = field(default_factory=dict)
    look: Look = "plain"
    icon: str = ""
    difficult: bool = False
    solid: bool = False
    spares: list[str] = field(default_factory=list)
    """Those whom it neither slows nor stops."""
