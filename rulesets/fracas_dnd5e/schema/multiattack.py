"""Multiattack and Extra Attack: which actions may share one action."""

from collections.abc import Sequence

from pydantic import Field

from fracas.models import Id, Model


class Attacks(Model):
    """One part of a Multiattack: `count` uses, each of any action or spell that it names."""

    count: int = Field(ge=1, le=10)
    of: tuple[Id, ...] = Field(min_length=1, max_length=30)
    routine: int = Field(default=1, ge=1, le=4, description="Each routine is a whole alternative")


class _Routine:
    def __init__(self, parts: Sequence[Attacks]) -> None:
        self.open_to: dict[str, int] = {}
        """For each action, the set of parts that name it, as bits."""
        for index, part in enumerate(parts):
            for name in part.of:
                self.open_to[name] = self.open_to.get(name, 0) | 1 << index
        self.room = [
            sum(part.count for index, part in enumerate(parts) if chosen >> index & 1)
            for chosen in range(1 << len(parts))
        ]

    def allows(self, keys: Sequence[str]) -> bool:
        """They fit unless some set of parts has too little room for those that only it names."""
        needs = [self.open_to.get(name, 0) for name in keys]
        return all(
            sum(not need & ~chosen for need in needs) <= room
            for chosen, room in enumerate(self.room)
        )


class Multiattack:
    def __init__(self, parts: Sequence[Attacks]) -> None:
        numbers = dict.fromkeys(part.routine for part in parts)
        self.parts = [[part for part in parts if part.routine == each] for each in numbers]
        self._routines = [_Routine(each) for each in self.parts]
        self._lengths: dict[tuple[str, ...], int] = {}

    def length(self, *keys: str) -> int:
        """How many uses the longest routine that allows these has; 0 if none does."""
        if (found := self._lengths.get(keys)) is None:
            fitting = (each.room[-1] for each in self._routines if each.allows(keys))
            found = self._lengths[keys] = max(fitting, default=0)
        return found
