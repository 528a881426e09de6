"""Small rules of the first spells, about sleep, pain, fright and the dying."""

from dataclasses import replace
from typing import Literal

from fracas.geometry.grid import Footprint, distance
from fracas_dnd5e import casting, dropping, economy, numbers, targeting, walks
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.moments import Context, Harm
from fracas_dnd5e.monsters.acting import walk
from fracas_dnd5e.performers import performs, tailors
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.spells.revisions import revised
from fracas_dnd5e.state import Combatant, Interlude
from fracas_dnd5e.use import Use, cantrip_tier


@predicate("never-sleeps", "{who} [is/is not] an elf, or immune to Exhaustion")
def _never_sleeps(c: Context, who: Combatant | None, _: tuple[str, ...]) -> bool:
    if not who:
        return False
    return "elf" in numbers.types(c.fight, who) or numbers.immune(c.fight, who, "exhaustion")


@predicate("got-through", "[some/none] of it gets through")
def _got_through(c: Context, who: Combatant | None, _: tuple[str, ...]) -> bool:
    return isinstance(c.moment, Harm) and any(c.moment.taken.values())


class TakeFlight(Step):
    do: Literal["take-flight"]

    def describe(self) -> str:
        return "must spend its Reaction, if it has one, to move as far from you as it can"


@performs(TakeFlight)
def _take_flight(step: TakeFlight, use: Use) -> None:
    fight, me = use.fight, use.target
    if not economy.can_react(fight, me):
        return
    economy.spend(fight, me, "reaction")
    feet = numbers.speed(fight, me, walks.modes(fight, me)[0])
    fight.note(f"{me.name} spends its Reaction to flee up to {feet} ft", me)
    granted = Interlude(me.id, use.action.name, movement=feet)
    walk(fight, me, lambda at: -distance(Footprint(at, me.size), use.me), granted)


class DropHeld(Step):
    do: Literal["drop-held"]

    def describe(self) -> str:
        return "drops what it holds"


performs(DropHeld)(lambda step, use: dropping.let_fall(use.fight, use.target))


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
