"""The shapes in which a ruleset describes itself to any screen."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from fracas.geometry.grid import Cell


class Meter(NamedTuple):
    """A number with its bounds. The game master can set it if its id is a pool's."""

    id: str
    label: str
    value: int
    """What is left."""
    maximum: int
    style: Literal["bar", "pips", "number", "vague"] = "pips"
    """`vague` is drawn as a bar with no figures."""
    turn: bool = False
    """Spent turn by turn, so shown beside the actions. Other pools carry over between fights."""
    marked: bool = False
    """The game counts it upward, so the screen shows `maximum - value`."""
    minimum: int = 0
    unit: str = ""
    ceiling: int = 0
    """How far past the maximum it can be set by hand, where `reconcile` then raises the maximum."""
    spendable: bool = False
    """Shown beside the actions, though it carries over between fights."""

    public: bool = False
    """For one of the fight's own: whether the players' view shows it."""

    @property
    def shown(self) -> int:
        """The value as the game counts it."""
        return self.maximum - self.value if self.marked else self.value


class Slot(NamedTuple):
    creature: str
    note: str = ""
    """A few characters: an initiative score, or what it has declared."""
    done: bool = False


class Group(NamedTuple):
    label: str
    slots: tuple[Slot, ...]
    note: str = ""


class Strip(NamedTuple):
    """Whose turn it is, in the game's own shape. Every creature is in exactly one group."""

    title: str
    """Such as `Round 2`."""
    groups: tuple[Group, ...]
    steps: tuple[str, ...] = ()
    """The parts of the round, in a word or two each."""
    step: int = 0
    prompt: str = ""
    """One sentence that tells a newcomer what to do now."""


class Plan(NamedTuple):
    """Something declared and not yet done, to draw on the map."""

    by: str
    path: tuple[Cell, ...] = ()
    target: str | None = None


class Ring(NamedTuple):
    """A band of range, drawn round a creature."""

    label: str
    cells: int


class Budget(NamedTuple):
    """How hard a fight is by the game's own reckoning."""

    label: str
    """Such as `Battle points`."""
    spent: int
    allowed: int
    verdict: str = ""
    lines: tuple[str, ...] = ()
    """How the numbers come about."""


class Report(NamedTuple):
    """Text made from a fight, to copy; or to download, if it names a `file`."""

    id: str
    label: str
    write: Callable[[], str]
    file: str = ""


class Section(NamedTuple):
    title: str
    items: tuple[tuple[str, str], ...]
    """Each a name and its text."""


class Sheet(NamedTuple):
    """A stat block, generated from its mechanics."""

    subtitle: str
    facts: tuple[tuple[str, str], ...]
    """The few headline numbers, such as armour and speed."""
    scores: tuple[tuple[str, str], ...] = ()
    sections: tuple[Section, ...] = ()
