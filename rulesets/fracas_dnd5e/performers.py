"""How a step is tied to its rules. Each function takes the step and the `Use`."""

from collections.abc import Callable
from typing import Any, TypeVar

from fracas_dnd5e.schema.actions import Step

Rule = Callable[[Any, Any], Any]
R = TypeVar("R", bound=Rule)

PERFORMERS: dict[type[Step], Rule] = {}
FORETELLERS: dict[type[Step], Rule] = {}
PREVIEWERS: dict[type[Step], Rule] = {}
ADVISERS: dict[type[Step], Rule] = {}
TAILORS: dict[type[Step], Rule] = {}
VARIERS: dict[type[Step], Rule] = {}


def _into(table: dict[type[Step], Rule], kinds: tuple[type[Step], ...]) -> Callable[[R], R]:
    def register(rule: R) -> R:
        table.update(dict.fromkeys(kinds, rule))
        for kind in kinds if table is TAILORS else ():
            kind.tailored = True
        return rule

    return register


def performs(*kinds: type[Step]) -> Callable[[R], R]:
    """It does the step, to `use.target`."""
    return _into(PERFORMERS, kinds)


def foretells(*kinds: type[Step]) -> Callable[[R], R]:
    """Pure. It gives the step's worth in Hit Points, without which the app never picks it."""
    return _into(FORETELLERS, kinds)


def previews(*kinds: type[Step]) -> Callable[[R], R]:
    """Pure. It gives the `Preview` of an action that begins with the step."""
    return _into(PREVIEWERS, kinds)


def tailors(*kinds: type[Step]) -> Callable[[R], R]:
    """Pure. It takes an `actions.Draft`, not a use, and adds settings or changes the aim."""
    return _into(TAILORS, kinds)


def advises(*kinds: type[Step]) -> Callable[[R], R]:
    """Pure. It says whether a reaction with the step is worth taking, or None for no opinion."""
    return _into(ADVISERS, kinds)


def varies(*kinds: type[Step]) -> Callable[[R], R]:
    """Pure. It lists the ways to take a reaction, the best first, for `use.settings["way"]`."""
    return _into(VARIERS, kinds)
