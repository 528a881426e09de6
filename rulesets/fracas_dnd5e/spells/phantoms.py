"""Things with no body that their caster moves about: a hand, a servant, lights, an image."""

from typing import ClassVar, Literal

from pydantic import Field

from fracas.geometry.grid import Cell, Footprint, distance
from fracas.offers import Area
from fracas.questions import NO, Option, Question
from fracas.zones import Zone
from fracas_dnd5e import book, lasting, zones
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.barriers import Barrier
from fracas_dnd5e.performers import performs, tailors
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.schema.steps import Damage
from fracas_dnd5e.spells.tricks import door_options, swing
from fracas_dnd5e.spells.zoning import zones_of
from fracas_dnd5e.state import Fight
from fracas_dnd5e.terms import CELL, Feet
from fracas_dnd5e.use import Use

_PATTERNS: dict[str, tuple[str, tuple[Cell, ...]]] = {
    "square": ("A square, 20 ft a side", ((-2, -2), (2, -2), (-2, 2), (2, 2))),
    "row": ("A row, west to east", ((-6, 0), (-2, 0), (2, 0), (6, 0))),
    "column": ("A row, north to south", ((0, -6), (0, -2), (0, 2), (0, 6))),
    "together": ("All in one place", ((0, 0),)),
}


class Phantom(Barrier):
    """A marker that stops nothing. When the last of them goes, so does its spell."""

    do: Literal["phantom"]  # type: ignore[assignment]
    leash: Feet = Field(default=0, description="It vanishes if it is further from its maker")
    handles: bool = Field(default=False, description="It may work a door beside where it arrives")
    frail: bool = Field(default=False, description="An area that deals damage destroys it")
    fourfold: bool = Field(default=False, description="Up to four, set out in a chosen pattern")

    def describe(self) -> str:
        parts = (
            f"{'up to four markers' if self.fourfold else 'a marker'} on the map",
            self.ground_text + f" for {self.margin} ft" * bool(self.margin),
            "it can open or shut a door beside it" * self.handles,
            f"it vanishes beyond {self.leash} ft from you" * bool(self.leash),
            "an area’s damage destroys it" * self.frail,
        )
        return "; ".join(filter(None, parts))

    def tend(self, fight: Fight, zone: Zone) -> None:
        gap = distance(fight.by_id[zone.source or ""], Footprint(zones.centre(zone)))
        if self.leash and not fight.theater and gap * CELL > self.leash:
            _vanish(fight, zone)

    def suffer(self, zone: Zone, use: Use) -> None:
        if self.frail and any(isinstance(each, Damage) for s in use.steps for each in s.inner()):
            _vanish(use.fight, zone)


def _vanish(fight: Fight, zone: Zone) -> None:
    maker = fight.by_id[zone.source or ""]
    fight.end_zone(zone)
    if "spell" in zone.params and not zones_of(fight, maker, zone.params):
        lasting.end_spell(fight, maker, zone.params["spell"])


def _ask_pattern(draft: Draft) -> None:
    draft.ask("pattern", "Pattern", (Option(key, each[0]) for key, each in _PATTERNS.items()))


@tailors(Phantom)
def _tailor_phantom(step: Phantom, draft: Draft) -> None:
    draft.offer.role = "other"
    if step.fourfold:
        _ask_pattern(draft)
    if isinstance(aim := draft.offer.aim, Area) and not step.frail:
        aim.why_not = None  # it takes up no room


def _places(step: Phantom, use: Use) -> list[Cell]:
    """Ruling: a place of the pattern that is walled off, or out of range, falls on its middle."""
    fight, (x, y) = use.fight, use.cell or use.me.at
    pattern = _PATTERNS[use.settings.get("pattern", "together")][1]

    def is_open(at: Cell) -> bool:
        near = not step.leash or distance(use.me, Footprint(at)) * CELL <= step.leash
        inside = fight.board.grid.inside(at) and fight.board.grid.has(fight.board.floor, at)
        return near and inside and fight.sees(Footprint((x, y)), Footprint(at))

    wanted = ((x + dx, y + dy) for dx, dy in pattern)
    return list(dict.fromkeys(at if is_open(at) else (x, y) for at in wanted))


def _handle(use: Use, zone: Zone) -> None:
    fight = use.fight
    doors = [] if fight.theater else fight.field.doors_beside(Footprint(zones.centre(zone)))
    if options := tuple(door_options(fight, use.me, doors)):
        asked = Question("door", zone.name, "Work a door?", (*options, Option(NO, "No")), NO)
        if (answer := fight.ask(use.me, asked)) != NO:
            swing(fight, use.me, answer)


@performs(Phantom)
def _conjure(step: Phantom, use: Use) -> None:
    middle = x, y = use.cell or use.me.at
    for use.cell in _places(step, use):  # noqa: B020
        zone = zones.make(use, step)
        zone.params |= {"aim x": x, "aim y": y}
        if step.handles and not step.frail:  # a servant waits for its first command
            _handle(use, zone)
    use.cell = middle


class Relocate(Step):
    """In an action that the spell's effect gives: its zone goes to the space aimed at."""

    do: Literal["relocate"]
    feet: Feet = Field(default=0, description="The most from where it was")
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return "moves it there" + f", up to {self.feet} ft" * bool(self.feet)


@tailors(Relocate)
def _tailor_relocate(step: Relocate, draft: Draft) -> None:
    offer, own = draft.offer, zones_of(draft.fight, draft.me, draft.deed.held.params)
    offer.role = "other"
    if not own:
        offer.why_not = offer.why_not or "it is gone"
        return
    if getattr(book.ground_of(own[0]), "fourfold", False):
        _ask_pattern(draft)
    if isinstance(aim := offer.aim, Area):
        params, walled = own[0].params, aim.why_not_at
        was = Footprint(
            (int(params.get("aim x", params["x"])), int(params.get("aim y", params["y"])))
        )

        def why_not_at(cell: Cell) -> str:
            if step.feet and distance(was, Footprint(cell)) * CELL > step.feet:
                return f"it moves at most {step.feet} ft"
            return walled(cell) if walled else ""

        aim.why_not, aim.why_not_at = None, why_not_at


@performs(Relocate)
def _relocate(step: Relocate, use: Use) -> None:
    fight, own = use.fight, zones_of(use.fight, use.me, use.params)
    if not own or not use.cell:
        return
    ground = book.ground_of(own[0])
    if isinstance(ground, Phantom) and ground.fourfold:
        for zone in own:
            fight.state.zones.remove(zone)
            fight.forget()
        _conjure(ground, use)
        return
    own[0].params |= {"aim x": use.cell[0], "aim y": use.cell[1]}
    zones.move(fight, own[0], use.cell)
    if getattr(ground, "handles", False) and own[0] in fight.state.zones:
        _handle(use, own[0])
