"""Rules that go by the option that was picked when a spell was cast."""

from typing import Literal

from fracas.models import slug
from fracas_dnd5e.moments import Context, Harm, Test
from fracas_dnd5e.performers import performs
from fracas_dnd5e.schema.actions import Amount, Step
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.state import Combatant
from fracas_dnd5e.terms import ABILITIES
from fracas_dnd5e.use import Use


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


class LessenChosen(Step, Amount):
    """In a `taking` trigger. It comes off the chosen type first, and then off the rest."""

    do: Literal["lessen-chosen"]

    def describe(self) -> str:
        return f"that damage is {self.amount_text} less"


@performs(LessenChosen)
def _lessen(step: LessenChosen, use: Use) -> None:
    if not isinstance(harm := use.moment, Harm):
        return
    left = use.roll(step, use.action.name)
    for kind in sorted(harm.parts, key=lambda each: each != use.params.get("option")):
        taken = max(0, min(left, harm.parts[kind]))
        harm.parts[kind] -= taken
        left -= taken
