"""Spells that sense where creatures of some kind are."""

from typing import Literal

from fracas_dnd5e.moments import Context
from fracas_dnd5e.performers import performs
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.state import Combatant
from fracas_dnd5e.use import Use


class Sensed(Step):
    do: Literal["sensed"]

    def describe(self) -> str:
        return "you sense where it is"


@performs(Sensed)
def _sensed(step: Sensed, use: Use) -> None:
    use.fight.note(f"{use.me.name} senses where {use.target.name} is", use.me)


@predicate("venomous", "{who} [is/is not] poisonous")
def _venomous(c: Context, who: Combatant | None, _: tuple[str, ...]) -> bool:
    """Ruling: it is if one of its actions, spells aside, deals Poison damage or poisons."""
    steps = (
        step for action in (who.stats.all_actions if who else ()) for step in action.every_step()
    )
    return any(
        getattr(step, "type", "") == "poison" or getattr(step, "condition", "") == "poisoned"
        for step in steps
    )
