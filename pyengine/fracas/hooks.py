"""How traits and conditions take part in other rules.

A ruleset defines its own moments as plain classes, such as an attack being made. A hook names
the moment, the `role` that its owner has in it (an attribute of the moment, or `bystander` for
anyone on the map), and the behaviour or condition that its owner must have. Only the hooks of
those taking part are looked at, however many the game defines.
"""

from collections.abc import Callable
from operator import itemgetter
from typing import Any, TypeVar

from fracas.events import Modifier
from fracas.fight import AnyFight
from fracas.state import Creature

BYSTANDER = "bystander"
EVERYONE = "*"

Trigger = TypeVar("Trigger", bound=Callable[[Any, Any, Any], None])
Query = TypeVar("Query", bound=Callable[[Any, Any, Any], Modifier | None])

_Hook = tuple[int, Callable[[Any, Any, Any], Any]]
_Call = tuple[int, Callable[[Any, Any, Any], Any], Creature[Any]]


class _Index:
    def __init__(self) -> None:
        self._hooks: dict[type, dict[str, dict[str, list[_Hook]]]] = {}
        self._found: dict[tuple[type, str, tuple[str, ...], tuple[str, ...]], list[_Hook]] = {}

    def add(self, moment: type, role: str, having: str, stage: int) -> Callable[[Any], Any]:
        def register(hook: Any) -> Any:
            roles = self._hooks.setdefault(moment, {})
            roles.setdefault(role, {}).setdefault(having, []).append((stage, hook))
            self._found.clear()
            return hook

        return register

    def _of(self, moment: type, role: str, me: Creature[Any]) -> list[_Hook]:
        key = (moment, role, me.stats.hook_keys, me.conditions)
        if (found := self._found.get(key)) is None:
            named = self._hooks[moment][role]
            names = dict.fromkeys((EVERYONE, *me.stats.hook_keys, *me.conditions))
            found = self._found[key] = [hook for name in names for hook in named.get(name, ())]
        return found

    def calls(self, fight: AnyFight, moment: object) -> list[_Call]:
        kind = type(moment)
        calls: list[_Call] = []
        for role in self._hooks.get(kind, ()):
            if role == BYSTANDER:
                if (self, kind) not in fight.listeners:
                    fight.listeners[self, kind] = [
                        (*hook, me) for me in fight.creatures for hook in self._of(kind, role, me)
                    ]
                calls += [call for call in fight.listeners[self, kind] if call[2].present]
            elif (me := getattr(moment, role)) is not None:
                for stage, hook in self._of(kind, role, me):
                    calls.append((stage, hook, me))
        if len(calls) > 1:
            calls.sort(key=itemgetter(0))
        return calls


class Hooks:
    """Each hook takes `(fight, me, moment)`. Lower stages run first."""

    def __init__(self) -> None:
        self._triggers = _Index()
        self._queries = _Index()

    def on(
        self, moment: type, role: str, having: str = EVERYONE, stage: int = 0
    ) -> Callable[[Trigger], Trigger]:
        """Register a trigger, which may roll, ask and change state."""
        return self._triggers.add(moment, role, having, stage)

    def modifies(
        self, moment: type, role: str, having: str = EVERYONE, stage: int = 0
    ) -> Callable[[Query], Query]:
        """Register a query, which changes nothing and returns a labelled modifier or None."""
        return self._queries.add(moment, role, having, stage)

    def fire(self, fight: AnyFight, moment: object) -> None:
        for _, hook, me in self._triggers.calls(fight, moment):
            hook(fight, me, moment)

    def modifiers(self, fight: AnyFight, moment: object) -> list[Modifier]:
        calls = self._queries.calls(fight, moment)
        return [found for _, hook, me in calls if (found := hook(fight, me, moment)) is not None]
