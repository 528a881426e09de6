"""What the household spells can do in a fight: work a door, and put out a flame or a fog."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from fracas.doors import offer_id, why_it_cannot_shut
from fracas.geometry.grid import Body, Footprint
from fracas.models import Name, at_most, slug
from fracas.questions import Option
from fracas_dnd5e import book, lasting, space
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.performers import performs, tailors
from fracas_dnd5e.schema.actions import Step, Steps, describe
from fracas_dnd5e.spells import flames
from fracas_dnd5e.spells.aims import is_chosen
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL
from fracas_dnd5e.use import Use

_CAN = {
    "open": "open a door",
    "shut": "shut a door",
    "light": "light a flame, or a friend’s torch",
    "snuff": "snuff a torch or a small fire",
}


def door_options(fight: Fight, me: Combatant, doors: list[int]) -> Iterator[Option]:
    """For those of the doors that can be swung. Each id starts with `open` or `shut`."""
    locked = [
        z.params["door"] for z in fight.state.zones if "door" in z.params and me.id not in z.spares
    ]
    for index in doors:
        verb = "shut" if index in fight.state.open_doors else "open"
        if index not in locked and not (verb == "shut" and why_it_cannot_shut(fight, index)):
            x, y = map(int, fight.field.map.doors[index].at[:2])
            yield Option(f"{verb}-{offer_id(index)}", f"{verb.title()} the door at {x},{y}")


def swing(fight: Fight, me: Combatant, option: str) -> None:
    verb, _, number = option.split("-")
    fight.set_door(int(number) - 1, verb == "open")
    fight.note(f"A door {verb}s", me)


def _doors_within(fight: Fight, me: Body, cells: int) -> list[int]:
    if fight.theater or not fight.field.map.doors:
        return []
    grid = fight.board.grid
    places = (Footprint(at) for at in grid.unpack(grid.around(me, cells - 1)))
    beside = ((place, fight.field.doors_beside(place)) for place in places)
    return sorted({i for place, doors in beside if doors and fight.sees(me, place) for i in doors})


class Trick(Step):
    """The spell has no aim. A setting lists all that it could do within its range."""

    do: Literal["trick"]
    can: Annotated[tuple[Literal["open", "shut", "light", "snuff"], ...], at_most(4)] = ()
    otherwise: Name = Field(default="Something harmless", description="Names the first choice")
    steps: Steps = Field(default=(), description="On the user, for the first choice")
    once: ClassVar[bool] = True

    def describe(self) -> str:
        first = self.otherwise + f": {describe(self.steps)}" * bool(self.steps)
        return "; or ".join([first, *(_CAN[each] for each in self.can)])


def _flame_option(fight: Fight, verb: str, number: int) -> str:
    return "{}-at-{}-{}".format(verb, *fight.field.map.lights[number].at)


def _choices(step: Trick, fight: Fight, me: Combatant, cells: int) -> Iterator[Option]:
    if "shut" in step.can or "open" in step.can:
        yield from door_options(fight, me, _doors_within(fight, me, cells))
    for each in fight.creatures:
        verb = "snuff" if "torchlit" in each.conditions else "light"
        has_one = verb == "snuff" or each.side == me.side
        if has_one and each.present and not space.out_of_reach(fight, me, each, cells):
            yield Option(f"{verb}-{each.id}", f"{verb.title()} {each.name}’s torch")
    for number, kind in flames.flames(fight, fight.board.grid.around(me, cells)):
        verb = "snuff" if flames.burns(fight, number) else "light"
        clear = fight.sees(me, Footprint(fight.field.map.lights[number].at))
        if clear and (verb, kind) != ("snuff", "lantern"):
            label = f"{verb.title()} the {flames.named(fight, number, kind)}"
            yield Option(_flame_option(fight, verb, number), label)


@tailors(Trick)
def _pick_trick(step: Trick, draft: Draft) -> None:
    found = _choices(step, draft.fight, draft.me, draft.deed.action.furthest // CELL)
    able = [each for each in found if each.id.partition("-")[0] in step.can]
    draft.ask("effect", "Effect", (Option(slug(step.otherwise), step.otherwise), *able))
    if is_chosen(step, draft):
        draft.offer.aim, draft.offer.role = None, "other"


@performs(Trick)
def _trick(step: Trick, use: Use) -> None:
    fight, chosen = use.fight, use.settings.get("effect", slug(step.otherwise))
    verb, _, whose = chosen.partition("-")
    every = flames.flames(fight, fight.board.grid.all)
    if chosen == slug(step.otherwise):
        use.run(step.steps)
    elif flame := next((f for f in every if _flame_option(fight, verb, f[0]) == chosen), None):
        flames.set_alight(fight, *flame, alight=verb == "light")
    elif verb == "light":
        lasting.impose(fight, fight.by_id[whose], "torchlit")
    elif verb == "snuff":
        lasting.cure(fight, fight.by_id[whose], "torchlit")
    else:
        swing(fight, use.me, chosen)


class ClearFog(Step):
    """Ruling: the gap stays for as long as the fog does."""

    do: Literal["clear-fog"]
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return "fog in the area is gone"


@performs(ClearFog)
def _clear_fog(step: ClearFog, use: Use) -> None:
    fight = use.fight
    for zone in [z for z in fight.state.zones if z.look == "fog" and book.ground_of(z).obscures]:
        if use.area & fight.zone_cells(zone):
            zone.cells = [cell for cell in zone.cells if not fight.board.grid.has(use.area, cell)]
            fight.note(f"{zone.name} is cleared there", use.me)
            if not zone.cells:
                lasting.end_zone(fight, zone)


class EndEarlier(Step):
    """In `first`."""

    do: Literal["end-earlier"]
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return "your earlier casting of it ends"


@performs(EndEarlier)
def _end_earlier(step: EndEarlier, use: Use) -> None:
    if "spell" in use.params:
        lasting.end_spell(use.fight, use.me, use.params["spell"])
