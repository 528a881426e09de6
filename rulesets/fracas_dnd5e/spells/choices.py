"""Predicates for the option that was picked when a spell was cast."""

from fracas.models import slug
from fracas_dnd5e.moments import Context, Harm, Test
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.state import Combatant
from fracas_dnd5e.terms import ABILITIES


@predicate("chosen-test", "it [uses/does not use] what was chosen")
def _chosen_test(c: Context, who: Combatant | None, _: tuple[str, ...]) -> bool:
    """The option is a skill or an ability."""
    if not isinstance(test := c.moment, Test):
        return False
    return c.held.params.get("option") in (
        test.skill,
        test.ability and slug(ABILITIES[test.ability]),
    )


@predicate("chosen-damage", "it [is/is not] of the chosen type")
def _chosen_damage(c: Context, who: Combatant | None, _: tuple[str, ...]) -> bool:
    return isinstance(c.moment, Harm) and bool(c.moment.parts.get(str(c.held.params.get("option"))))
