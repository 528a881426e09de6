"""A range that grows with the caster's level, as that of Spare the Dying does."""

from dataclasses import replace
from typing import Literal

from fracas_dnd5e import casting, targeting
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.performers import performs, tailors
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.schema.revisions import revised
from fracas_dnd5e.use import cantrip_tier


class RangeDoubles(Step):
    """In `first`."""

    do: Literal["range-doubles"]

    def describe(self) -> str:
        return "its range doubles at levels 5, 11 and 17"


@tailors(RangeDoubles)
def _further(step: RangeDoubles, draft: Draft) -> None:
    fight, me, deed = draft.fight, draft.me, draft.deed
    level = int(casting.begin(fight, me, deed, []).params.get("level", 1))
    further = revised(deed.action, range=deed.action.furthest * 2 ** cantrip_tier(level))
    draft.offer.aim = targeting.aim(fight, me, replace(deed, action=further), draft.upcast, level)


performs(RangeDoubles)(lambda step, use: None)
