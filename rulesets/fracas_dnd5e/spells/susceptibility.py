"""Whom a spell can put to sleep, and what damage breaks one."""

from fracas_dnd5e import numbers
from fracas_dnd5e.moments import Context, Harm
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.state import Combatant


@predicate("never-sleeps", "{who} [is/is not] an elf, or immune to Exhaustion")
def _never_sleeps(c: Context, who: Combatant | None, _: tuple[str, ...]) -> bool:
    if not who:
        return False
    return "elf" in numbers.types(c.fight, who) or numbers.immune(c.fight, who, "exhaustion")


@predicate("got-through", "[some/none] of it gets through")
def _got_through(c: Context, who: Combatant | None, _: tuple[str, ...]) -> bool:
    return isinstance(c.moment, Harm) and any(c.moment.taken.values())
