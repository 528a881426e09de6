"""What many fights came to. All is whole counts, so any split into batches adds up the same."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from math import sqrt
from typing import Any, NamedTuple, TypeVar

K = TypeVar("K")
_Z = 1.96


def _added(ours: Mapping[K, int], theirs: Mapping[K, int]) -> dict[K, int]:
    return {key: ours.get(key, 0) + theirs.get(key, 0) for key in {**ours, **theirs}}


class Supply(NamedTuple):
    """A pool that outlasts the turn."""

    label: str
    start: int
    left: int = 0
    """At the end, over all fights."""


def _pooled(ours: Mapping[str, Supply], theirs: Mapping[str, Supply]) -> dict[str, Supply]:
    return {key: each._replace(left=each.left + theirs[key].left) for key, each in ours.items()}


@dataclass(slots=True)
class Fate:
    """One creature's totals; or those of all of one kind that joined a side on the way."""

    name: str
    side: str
    icon: str
    joined: bool = False
    dropped: int = 0
    died: int = 0
    dealt: int = 0
    taken: int = 0
    supplies: dict[str, Supply] = field(default_factory=dict)

    def __add__(self, other: "Fate") -> "Fate":
        return replace(
            self,
            dropped=self.dropped + other.dropped,
            died=self.died + other.died,
            dealt=self.dealt + other.dealt,
            taken=self.taken + other.taken,
            supplies=_pooled(self.supplies, other.supplies),
        )


@dataclass(slots=True)
class Repertoire:
    """What one kind of creature can do."""

    manual: tuple[str, ...] = ()
    """The parts that are left to the game master."""
    unused: dict[str, str] = field(default_factory=dict)
    """By id, the label of each of its own actions that no fight has used."""

    def __add__(self, other: "Repertoire") -> "Repertoire":
        return replace(self, unused={k: v for k, v in self.unused.items() if k in other.unused})


def _joined(ours: Mapping[str, Any], theirs: Mapping[str, Any]) -> dict[str, Any]:
    return {**ours, **{k: ours[k] + each if k in ours else each for k, each in theirs.items()}}


@dataclass(slots=True)
class Forecast:
    """Totals over some fights. The first side in `wins` is the heroes'."""

    fights: int = 0
    wins: dict[str, int] = field(default_factory=dict)
    stalled: int = 0
    rounds: int = 0
    turns: int = 0
    attacks: int = 0
    seconds: float = 0.0
    lengths: dict[int, int] = field(default_factory=dict)
    """How many fights took each number of rounds."""
    creatures: dict[str, Fate] = field(default_factory=dict)
    supplies: dict[str, Supply] = field(default_factory=dict)
    """The fight's own."""
    repertoires: dict[str, Repertoire] = field(default_factory=dict)
    """By the stat block's name."""
    harms: dict[int, int] = field(default_factory=dict)
    """How many fights went how badly for the heroes. Higher is worse."""
    examples: dict[int, int] = field(default_factory=dict)
    """The number of the first fight with each of those harms."""

    def __add__(self, other: "Forecast") -> "Forecast":
        if not (self.fights and other.fights):
            return self if self.fights else other
        firsts = {k: min(n, self.examples.get(k, n)) for k, n in other.examples.items()}
        return Forecast(
            self.fights + other.fights,
            _added(self.wins, other.wins),
            self.stalled + other.stalled,
            self.rounds + other.rounds,
            self.turns + other.turns,
            self.attacks + other.attacks,
            self.seconds + other.seconds,
            _added(self.lengths, other.lengths),
            _joined(self.creatures, other.creatures),
            _pooled(self.supplies, other.supplies),
            _joined(self.repertoires, other.repertoires),
            _added(self.harms, other.harms),
            self.examples | firsts,
        )

    @property
    def heroes(self) -> str:
        return next(iter(self.wins), "")

    @property
    def party(self) -> list[Fate]:
        """The heroes who were there from the outset."""
        return [f for f in self.creatures.values() if f.side == self.heroes and not f.joined]

    def interval(self, count: int) -> tuple[float, float]:
        """Wilson's 95% interval for the chance of what happened in that many fights."""
        fights, spread = self.fights or 1, _Z * _Z
        half = _Z * sqrt(count * (fights - count) / fights + spread / 4)
        low, high = ((count + spread / 2 + way) / (fights + spread) for way in (-half, half))
        return max(0, low), min(1, high)

    @property
    def worst(self) -> int:
        """The fight that went worst: by defeat, then deaths, falls and hit points lost."""
        return self.examples[max(self.examples)]

    @property
    def typical(self) -> int:
        """The fight halfway along that order."""
        passed = 0
        for harm in sorted(self.harms):
            if 2 * (passed := passed + self.harms[harm]) >= self.fights:
                break
        return self.examples[harm]

    def spent(self, supplies: Mapping[str, Supply]) -> Iterable[tuple[Supply, float]]:
        """Those that are drawn on, each with how much lower it ends on average."""
        drops = ((each, each.start - each.left / self.fights) for each in supplies.values())
        return [(each, drop) for each, drop in drops if drop >= 0.05]

    def unplayed(self) -> dict[str, dict[str, list[str]]]:
        """For each kind of creature, what the app cannot play and what it never chose."""
        return {
            name: {"manual": list(each.manual), "unused": list(each.unused.values())}
            for name, each in self.repertoires.items()
            if each.manual or each.unused
        }

    def report(self) -> dict[str, object]:
        """What `fracas simulate --json` prints. Counts of fights are whole; the rest are means."""
        fights = self.fights or 1

        def spent(supplies: Mapping[str, Supply]) -> dict[str, float]:
            return {key: each.start - each.left / fights for key, each in supplies.items()}

        creatures = {
            key: {"name": fate.name, "side": fate.side, "dropped": fate.dropped, "died": fate.died}
            | {"dealt": fate.dealt / fights, "taken": fate.taken / fights}
            | {"spent": spent(fate.supplies)}
            for key, fate in sorted(self.creatures.items())
        }
        return {
            "fights": self.fights,
            "wins": self.wins,
            "stalled": self.stalled,
            "rounds": self.rounds / fights,
            "turns": self.turns / fights,
            "attacks": self.attacks / fights,
            "seconds": self.seconds,
            "intervals": {side: list(self.interval(count)) for side, count in self.wins.items()},
            "lengths": {str(length): count for length, count in sorted(self.lengths.items())},
            "creatures": creatures,
            "spent": spent(self.supplies),
            "unplayed": self.unplayed(),
        }
