"""Zones that stand between creatures, as walls, cages and wards do: what the rules ask of them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar

from fracas.geometry.grid import Body, Cell, Cells
from fracas.movement import Walk
from fracas.offers import Offer
from fracas.zones import Zone
from fracas_dnd5e import book
from fracas_dnd5e.schema.actions import Action
from fracas_dnd5e.schema.lasting import MakeZone
from fracas_dnd5e.state import Combatant, Fight

if TYPE_CHECKING:
    from fracas_dnd5e.use import Use

SKY = 1000


class Barrier(MakeZone):
    """A step that makes such a zone overrides what it needs. The first nine are pure."""

    bears_weight: ClassVar[bool] = True
    """Whether one whom it keeps out comes to rest on top of it."""

    def parts(self, fight: Fight, zone: Zone, a: Body, b: Body) -> bool:
        """Whether it is Total Cover between the two."""
        return False

    def forbids(self, fight: Fight, zone: Zone, me: Combatant, at: Body, action: Action) -> bool:
        """Whether it stops that action from being aimed there."""
        return False

    def shelters(self, fight: Fight, zone: Zone, a: Body, b: Body) -> bool:
        """Whether it is Three-Quarters Cover between the two."""
        return False

    def hides(self, fight: Fight, zone: Zone, viewer: Combatant, target: Combatant) -> bool:
        """Whether it keeps that viewer from seeing the target."""
        return False

    def hinder(self, fight: Fight, zone: Zone, me: Combatant, walk: Walk[Combatant]) -> None:
        """Bar cells to the walk, or raise its price."""

    def bars_height(self, fight: Fight, zone: Zone, me: Combatant, height: int) -> bool:
        """Whether it keeps one from going straight up or down to there."""
        return False

    def excludes(self, fight: Fight, zone: Zone, other: Zone) -> bool:
        """Whether the other zone does not reach into it."""
        return False

    def keeps_out(self, fight: Fight, zone: Zone, other: Zone) -> Cells:
        """The cells that the other zone does not reach because of it."""
        shuts_out = self.excludes(fight, zone, other) and _meet_in_height(fight, zone, other)
        return fight.zone_cells(zone) if shuts_out else 0

    def offers(self, fight: Fight, zone: Zone, me: Combatant) -> Iterable[Offer[Combatant]]:
        return ()

    def lets_teleport(self, fight: Fight, zone: Zone, me: Combatant, to: Cell | None) -> bool:
        """It may roll. With no cell, the way leads off the map."""
        return True

    def suffer(self, zone: Zone, use: Use) -> None:
        """An area has covered some of it."""

    def tend(self, fight: Fight, zone: Zone) -> None:
        """Something has moved or changed."""


def _meet_in_height(fight: Fight, zone: Zone, other: Zone) -> bool:
    """Ruling: a gap goes from top to bottom, so what is high over a zone's base makes none."""
    reach = int(zone.params["tall"])
    mine, theirs = (
        fight.by_id[each.around].height if each.around else int(each.params["height"])
        for each in (zone, other)
    )
    return -int(other.params["tall"]) - reach <= mine - theirs <= reach


def standing(fight: Fight) -> list[tuple[Barrier, Zone]]:
    return [(book.ground_of(z), z) for z in fight.state.zones if "barrier" in z.params]  # type: ignore[misc]


def between(fight: Fight, a: Body, b: Body) -> str:
    for each, zone in standing(fight):
        if each.parts(fight, zone, a, b):
            return f"behind {zone.name}"
    return ""


def in_the_way(fight: Fight, me: Combatant, at: Body, action: Action) -> str:
    for each, zone in standing(fight):
        if each.forbids(fight, zone, me, at, action):
            return f"beyond reach because of {zone.name}"
    return ""


def hinder(fight: Fight, me: Combatant, walk: Walk[Combatant]) -> None:
    for each, zone in standing(fight):
        each.hinder(fight, zone, me, walk)


def barred(fight: Fight, me: Combatant) -> Cells:
    hinder(fight, me, walk := Walk[Combatant](0, bool))
    return walk.barred


def lets_rise(fight: Fight, me: Combatant, height: int) -> bool:
    return not any(each.bars_height(fight, zone, me, height) for each, zone in standing(fight))


def shut_in(fight: Fight, me: Combatant) -> bool:
    """Whatever has a roof over it has walls round it too."""
    return not lets_rise(fight, me, me.height + SKY)


def stopped_at(fight: Fight, me: Combatant, height: int) -> int:
    """How near to that height it gets, if it is lifted or falls."""
    if not fight.state.zones:
        return height
    inside, way = shut_in(fight, me), 1 if height > me.height else -1
    firm = [(each, zone) for each, zone in standing(fight) if inside or each.bears_weight]
    for onward in range(me.height + way, height + way, way) if firm else ():
        if any(each.bars_height(fight, zone, me, onward) for each, zone in firm):
            return onward - way
    return height


def let_teleport(fight: Fight, me: Combatant, to: Cell | None) -> bool:
    for each, zone in standing(fight):
        if not each.lets_teleport(fight, zone, me, to):
            fight.note(f"{zone.name} stops {me.name} from teleporting", me)
            return False
    return True


def shade(fight: Fight, other: Zone, found: list[tuple[Barrier, Zone]]) -> None:
    """Keep a zone out of wherever those barriers do not let it reach."""
    if "mundane" in other.params:
        return
    if found or other.gaps:
        cells = 0
        for each, zone in found:
            if zone is not other:
                cells |= each.keeps_out(fight, zone, other)
        other.gaps = list(fight.board.grid.unpack(cells))
    if book.ground_of(other).mundane:  # only its making is magic
        other.cells, other.gaps = [at for at in other.cells if at not in other.gaps], []
        other.params["mundane"] = 1


def tend(fight: Fight) -> None:
    found = standing(fight)
    for other in fight.state.zones:
        shade(fight, other, found)
    for each, zone in found:
        if zone in fight.state.zones:
            each.tend(fight, zone)
