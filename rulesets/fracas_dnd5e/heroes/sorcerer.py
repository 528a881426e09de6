"""Font of Magic: spell slots into Sorcery Points, and back."""

from typing import ClassVar, Literal

from pydantic import Field

from fracas.questions import Option
from fracas_dnd5e import economy
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.heroes.metamagic import POINTS
from fracas_dnd5e.moments import Context
from fracas_dnd5e.performers import performs, tailors
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.schema.rules import Behaviour, on
from fracas_dnd5e.state import Combatant
from fracas_dnd5e.use import Use

_SLOT_COSTS = {1: 2, 2: 3, 3: 5, 4: 6, 5: 7}


def _slots(me: Combatant) -> dict[str, tuple[str, int]]:
    """The pool and the level of each kind that it has, by the setting's value."""
    found = {str(level): (f"slot-{level}", level) for level in range(1, 10)}
    for each in me.stats.spellcasting:
        found |= {"pact": ("pact-slot", each.pact_level)} if each.pact_slots else {}
    return {key: each for key, each in found.items() if me.pools.get(each[0])}


class BurnSlot(Step):
    do: Literal["burn-slot"]
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return "spends a spell slot, for as many Sorcery Points as its level"


@tailors(BurnSlot)
def _offer_burn(step: BurnSlot, draft: Draft) -> None:
    options = [
        Option(key, f"Level {level}{', pact' * (key == 'pact')}")
        for key, (_, level) in _slots(draft.me).items()
    ]
    if options:
        draft.ask("level", "Slot", options)
    else:
        draft.offer.why_not = "it has no slot left"


@performs(BurnSlot)
def _burn(step: BurnSlot, use: Use) -> None:
    fight, me = use.fight, use.me
    if slot := _slots(me).get(use.settings.get("level", "")):
        fight.change(me, slot[0], -1, f"spends a level {slot[1]} slot")
        most = economy.pool_size(fight, me, POINTS)
        fight.change(me, POINTS, slot[1], "gains {} Sorcery Points", maximum=most)


class CreateSlot(Step):
    do: Literal["create-slot"]
    highest: int = Field(ge=1, le=5)
    once: ClassVar[bool] = True

    def describe(self) -> str:
        costs = (
            f"{n} for level {level}" for level, n in _SLOT_COSTS.items() if level <= self.highest
        )
        return f"spends Sorcery Points on a spell slot: {', '.join(costs)}"


@tailors(CreateSlot)
def _offer_slot(step: CreateSlot, draft: Draft) -> None:
    pools = draft.me.pools
    options = [
        Option(str(level), f"Level {level} ({cost} points)")
        for level, cost in _SLOT_COSTS.items()
        if level <= step.highest and cost <= pools.get(POINTS, 0) and f"slot-{level}" in pools
    ]
    if options:
        draft.ask("level", "Slot", options)
    else:
        draft.offer.why_not = "it has too few Sorcery Points left"


@performs(CreateSlot)
def _create(step: CreateSlot, use: Use) -> None:
    level = int(use.settings.get("level", 1))
    use.fight.change(use.me, POINTS, -_SLOT_COSTS[level], "spends {} Sorcery Points")
    use.fight.change(use.me, f"slot-{level}", 1, f"creates a level {level} slot")


class FontOfMagic(Behaviour):
    behaviour: Literal["font-of-magic"]

    def describe(self) -> str:
        return "The slots that it creates last until a Long Rest."

    @on("long-rest")
    def fade(self, c: Context) -> None:
        for pool, _ in _slots(c.me).values():
            c.me.pools[pool] = min(c.me.pools[pool], economy.pool_size(c.fight, c.me, pool))
