"""Arcane Lock and Knock. Ruling: the map's doors have no other locks."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from fracas.doors import offer_id
from fracas.geometry.grid import Cell, Footprint, distance
from fracas.questions import Option
from fracas.zones import Zone
from fracas_dnd5e import zones
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.barriers import Barrier
from fracas_dnd5e.performers import performs, tailors
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.state import Fight
from fracas_dnd5e.terms import CELL, ROUNDS
from fracas_dnd5e.use import Use

_OTHER = Option("other", "Something that is not on the map")


def _place(fight: Fight, door: int) -> Cell:
    x, y = fight.field.map.doors[door].at[:2]
    return int(x), int(y)


def _ask_door(draft: Draft, doors: Iterable[int]) -> None:
    places = {offer_id(door): _place(draft.fight, door) for door in doors}
    options = (Option(key, f"The door at {x},{y}") for key, (x, y) in places.items())
    draft.ask("door", "On", (*options, _OTHER))
    draft.offer.aim, draft.offer.role = None, "other"


def _chosen(use: Use) -> int | None:
    doors = range(len(use.fight.field.map.doors))
    return next((door for door in doors if offer_id(door) == use.settings.get("door")), None)


class Lock(Barrier):
    do: Literal["lock-door"]  # type: ignore[assignment]

    def describe(self) -> str:
        return "only your side can open the door"

    def tend(self, fight: Fight, zone: Zone) -> None:
        params = zone.params
        if "knocked" in params and fight.state.round >= int(params["until round"]):
            params["door"] = params.pop("knocked")


@tailors(Lock)
def _shut_doors(step: Lock, draft: Draft) -> None:
    fight = draft.fight
    near = () if fight.theater else fight.field.doors_beside(draft.me)
    _ask_door(draft, (door for door in near if door not in fight.state.open_doors))


@performs(Lock)
def _lock(step: Lock, use: Use) -> None:
    fight, me = use.fight, use.me
    if (door := _chosen(use)) is None:
        fight.note(f"{me.name} locks it by magic", me)
        return
    grid = fight.board.grid
    near = grid.unpack(grid.around(Footprint(_place(fight, door)), 2) & fight.board.floor)
    doorway = (at for at in near if door in fight.field.doors_beside(Footprint(at)))
    zone = zones.make(use, step, cells=grid.pack(doorway) | grid.covered(me))
    zone.params["door"] = door
    zone.spares = [each.id for each in fight.creatures if each.side == me.side]


class Unlock(Step):
    do: Literal["unlock-door"]
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return "a lock opens, or an Arcane Lock gives way for 10 minutes"


@tailors(Unlock)
def _locked_doors(step: Unlock, draft: Draft) -> None:
    fight, me, far = draft.fight, draft.me, draft.deed.action.furthest // CELL

    def is_near(zone: Zone) -> bool:
        places = map(Footprint, zone.cells)
        return any(distance(me, at) <= far and fight.sees(me, at) for at in places)

    locks = (zone for zone in fight.state.zones if "door" in zone.params and is_near(zone))
    _ask_door(draft, (int(zone.params["door"]) for zone in locks))


@performs(Unlock)
def _unlock(step: Unlock, use: Use) -> None:
    fight, door = use.fight, _chosen(use)
    for zone in [z for z in fight.state.zones if z.params.get("door", "") == door]:
        zone.params["knocked"] = zone.params.pop("door")
        zone.params["until round"] = fight.state.round + ROUNDS["10-minutes"]
    fight.note("A loud knock sounds, and the lock gives way", use.me)
