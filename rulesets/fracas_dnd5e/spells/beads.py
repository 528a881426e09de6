"""Delayed Blast Fireball: a bead that grows, and may be thrown."""

from typing import ClassVar, Literal

from fracas.geometry.grid import Footprint, distance
from fracas.movement import spread
from fracas_dnd5e import d20, lasting, zones
from fracas_dnd5e.moments import Context
from fracas_dnd5e.performers import performs
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.state import Combatant
from fracas_dnd5e.terms import CELL
from fracas_dnd5e.use import Use


class Swell(Step):
    """In an effect's trigger."""

    do: Literal["swell"]

    def describe(self) -> str:
        return "its damage grows as by a slot level"


@performs(Swell)
def _swell(step: Swell, use: Use) -> None:
    use.held.params["upcast"] = use.upcast + 1
    use.fight.note(f"{use.held.label} grows by a die", use.me)


class ThrowBead(Step):
    """In a zone's action."""

    do: Literal["throw-bead"]
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return "a Dexterity save moves it there; a failure, or striking someone, sets it off"


@performs(ThrowBead)
def _throw_bead(step: ThrowBead, use: Use) -> None:
    fight, zone = use.fight, use.held.zone
    if not zone or not use.cell:
        return
    if thrown := d20.save(fight, use.me, "dex", int(zone.params["dc"])):
        zone.params |= {"shape": "sphere", "size": (use.action.area.size // CELL)}  # type: ignore[union-attr]
        zones.move(fight, zone, use.cell)
    if not thrown or fight.within(fight.board.grid.one(use.cell)):
        lasting.drop_concentration(fight, fight.by_id[zone.source or ""])


@predicate("at-its-heart", "{who} [is/is not] beside its middle")
def _at_its_heart(c: Context, who: Combatant | None, _: tuple[str, ...]) -> bool:
    if not (who and c.held.zone):
        return False
    x, y = zones.centre(c.held.zone)
    return not distance(who, Footprint((x - 1, y - 1), 2)) or spread(who.at, (x, y)) <= 2
