"""Potions that give the effect of a spell."""

from typing import Any, Literal

from pydantic import Field

from fracas.models import Id, Model
from fracas_dnd5e import deeds
from fracas_dnd5e.heroes.alterations import rewritten
from fracas_dnd5e.performers import foretells, performs
from fracas_dnd5e.schema.actions import Step, Steps
from fracas_dnd5e.schema.lasting import Apply, lasts
from fracas_dnd5e.terms import Duration, titled
from fracas_dnd5e.use import Use


class SpellEffect(Step):
    """The spell is not cast: it needs no Concentration, and nothing follows its end."""

    do: Literal["spell-effect"]
    spell: Id
    option: Id | None = None
    until: Duration = Field(title="Lasts")

    def describe(self) -> str:
        return f"the effect of {titled(self.option or self.spell)}{lasts(self.until)}"


def _steps(step: SpellEffect, use: Use) -> Steps:
    def change(part: Model) -> dict[str, Any]:
        if not isinstance(part, Apply) or part.until:
            return {}
        return {"until": step.until, "triggers": tuple(t for t in part.triggers if t.on != "ends")}

    spell = rewritten(deeds.spell(use.fight.library, step.spell), change)
    return (
        *spell.steps,
        *(s for each in spell.options if each.key == step.option for s in each.steps),
    )


@performs(SpellEffect)
def _take_effect(step: SpellEffect, use: Use) -> None:
    use.params["magical"] = 1
    use.run(_steps(step, use))


@foretells(SpellEffect)
def _foretell(step: SpellEffect, use: Use) -> float:
    return use.worth(_steps(step, use))
