"""Things that a spell sets on the map to strike from: a weapon, a ball of fire, a pack, a cloud."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from fracas.geometry.areas import Shape
from fracas.geometry.grid import Cell, Footprint, distance
from fracas.geometry.paths import Flood
from fracas.movement import spread
from fracas.offers import Area, Preview, Targets
from fracas.questions import Option
from fracas.zones import Zone
from fracas_dnd5e import book, numbers, space, targeting, zones
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.moments import Context
from fracas_dnd5e.performers import FORETELLERS, PREVIEWERS, foretells, performs, previews, tailors
from fracas_dnd5e.schema.actions import Step, Steps, describe
from fracas_dnd5e.schema.lasting import MakeZone
from fracas_dnd5e.schema.revisions import revised
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.spells.glamours import sees_place
from fracas_dnd5e.spells.zoning import zones_of
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL, Feet
from fracas_dnd5e.use import Use

Words = tuple[str, ...]
_PLACES = Option("creature", "Beside a creature"), Option("space", "In a space")


def _body(zone: Zone) -> Footprint:
    return Footprint(zones.centre(zone), int(zone.params.get("size", 1)))


def _side(step: MakeZone) -> int:
    return step.area.size // CELL if step.area and step.area.shape == "cube" else 1


def _beside(fight: Fight, target: Combatant, size: int, start: Cell) -> list[Cell]:
    """The places within 5 ft of it: the empty first, and then the nearest to `start`."""
    grid, body = fight.board.grid, fight.seated(target)
    near = grid.around(body, 1, size) & fight.board.gait(size).places
    taken = grid.touching(fight.occupied(None), size)
    places = (at for at in grid.unpack(near) if fight.sees(Footprint(at, size), body))
    return sorted(places, key=lambda at: (grid.has(taken, at), spread(at, start)))


class Conjure(MakeZone):
    """In `first`. It appears beside the target, or else in the space aimed at."""

    do: Literal["conjure"]  # type: ignore[assignment]


@tailors(Conjure)
def _ask_place(step: Conjure, draft: Draft) -> None:
    fight, me, far = draft.fight, draft.me, draft.deed.action.furthest // CELL
    if not fight.theater and draft.ask("at", "Place it", _PLACES) == "space":
        draft.offer.aim = Area(Shape("cube", _side(step)), far, lambda _: "in that space")
    elif not fight.theater:  # it may stand at the end of the range, with the target just beyond
        further = replace(draft.deed, action=revised(draft.deed.action, range=(far + 1) * CELL))
        draft.offer.aim = targeting.aim(fight, me, further)


@performs(Conjure)
def _conjure(step: Conjure, use: Use) -> None:
    fight, me, target = use.fight, use.me, use.targets[0] if use.targets else use.me
    places = _beside(fight, target, size := _side(step), me.at)
    if step.margin and not step.affects:  # it hurts friends too, so it goes where fewest are
        friends = (me, *fight.allies(me))
        empty = [at for at in places if not fight.within(fight.board.grid.one(at))]
        places = sorted(
            empty or places,
            key=lambda at: sum(distance(Footprint(at, size), each) <= 1 for each in friends),
        )
    in_range = (at for at in places if distance(me, Footprint(at)) * CELL <= use.action.furthest)
    at = use.cell or next(in_range, None) or next(iter(places), target.at)
    zone = zones.make(replace(use, cell=at), step)
    if not step.margin:  # one that attacks as it appears is moved only on later turns
        fight.flow.once.append(f"made {zone.name} {me.id}")
    if not (use.cell or step.margin):
        zone.params["height"] = target.height


@foretells(Conjure)
def _foretell_conjure(step: Conjure, use: Use) -> float:
    return float(FORETELLERS[MakeZone](step, use))


class Propel(Step):
    """What the spell has conjured goes up to the target, and its steps are run as in melee."""

    do: Literal["propel"]
    feet: Feet = Field(default=0, description="How far it may move first")
    rams: bool = Field(default=False, description="It rolls along the ground into their space")
    teleports: bool = Field(default=False, description="To any place that its maker can see")
    steps: Steps = Field(min_length=1)

    def describe(self) -> str:
        whom = "into a creature" if self.rams else "and strikes one within 5 ft of it"
        return f"it moves up to {self.feet} ft {whom}: " * bool(self.feet) + describe(self.steps)

    def landing(self, fight: Fight, zone: Zone, target: Combatant) -> Cell | None:
        """Where it would stop, if it can get there."""
        body, cells = _body(zone), self.feet // CELL - self.rams
        places = _beside(fight, target, body.size, body.at)
        if fight.theater:
            return next(iter(places), target.at)
        if self.rams and space.altitude(fight, target) > 0:
            return None
        if abs(target.height - int(zone.params["height"])) > cells + 1:
            return None
        if self.teleports:
            maker = fight.by_id[zone.source or ""]
            near = (at for at in places if distance(body, Footprint(at)) <= cells)
            seen = (at for at in near if fight.sees(maker, Footprint(at)))
            return next((at for at in seen if sees_place(fight, maker, at)), None)
        start = fight.board.grid.one(body.at)
        solid = fight.occupied(None) & ~start if self.rams else 0
        ways = Flood(fight.board, start, body.size, budget=cells, solid=solid, rough_cost=1)
        return next((at for at in places if fight.board.grid.has(ways.reached, at)), None)

    def in_melee(self, use: Use) -> Use:
        action = revised(use.action, range=None, long_range=None, reach=CELL)
        return replace(use, action=action, targets=[use.target], params=use.params | {"afar": 1})


@tailors(Propel)
def _aim_from_it(step: Propel, draft: Draft) -> None:
    fight, me, offer, deed = draft.fight, draft.me, draft.offer, draft.deed
    if not step.feet:
        return
    own = zones_of(fight, me, deed.held.params)
    offer.role, offer.why_not = "attack", offer.why_not or "it is gone" * (not own)
    offer.why_not = offer.why_not or "it has only just appeared" * (
        f"used {me.id} {deed.held.params.get('spell')}" in fight.flow.once
    )

    def why_not(target: Combatant) -> str:
        if target is me or not own:
            return "the attacker"
        if not step.landing(fight, own[-1], target):
            return f"beyond the reach of {own[-1].name}, which moves {step.feet} ft"
        ban = "" if step.rams else numbers.cannot(fight, me, "attack", target)
        return space.cut_off(fight, me, target) or (
            f"no legal target, because of {ban}"
            if ban
            else targeting.forbidden(fight, me, deed.action, target)
        )

    offer.aim = Targets(why_not, fight.board.grid.width + fight.board.grid.height)


@performs(Propel)
def _propel(step: Propel, use: Use) -> None:
    fight, target = use.fight, use.target
    for zone in zones_of(fight, use.me, use.params)[-1:] if target is not use.me else ():
        if step.feet and (at := step.landing(fight, zone, target)):
            zone.params["height"] = target.height
            if at != zones.centre(zone):
                zones.move(fight, zone, at)
        step.in_melee(use).run_on(target, step.steps)


foretells(Propel)(lambda step, use: step.in_melee(use).worth(step.steps))


@previews(Propel)
def _preview(step: Propel, use: Use) -> Preview:
    inner, first = step.in_melee(use), step.steps[0]
    if previewer := PREVIEWERS.get(type(first)):
        return previewer(first, inner)  # type: ignore[no-any-return]
    return Preview(None, inner.worth(step.steps), describe(step.steps))


class Bump(Step):
    """In `arrives`: it stops short of whoever is in that space, and the steps are run on them."""

    do: Literal["bump"]
    steps: Steps = ()

    def describe(self) -> str:
        return "it stops short of anyone" + f", and then {describe(self.steps)}" * bool(self.steps)


@performs(Bump)
def _bump(step: Bump, use: Use) -> None:
    fight, zone = use.fight, use.held.zone
    if not zone:
        return
    grid, body = fight.board.grid, _body(zone)
    level = (c for c in fight.creatures if c.height == zone.params["height"] and c.present)
    for each in [c for c in level if not distance(c, body) and book.is_exposed(fight, c, zone)][:1]:
        places = _beside(fight, each, body.size, use.me.at)
        if places and not fight.within(grid.covered(Footprint(places[0], body.size))):
            zones.move(fight, zone, places[0])
            if step.steps:
                fight.acted(use.me, zone.name, [each])
                use.run_on(each, step.steps)


@predicate("near-conjured", "{who} [is/is not] within {} ft of it", str.isdecimal)
def _near_conjured(c: Context, who: Combatant | None, words: Words) -> bool:
    own = zones_of(c.fight, c.source, c.held.params)
    return bool(who) and any(distance(who or c.me, _body(z)) * CELL <= int(words[0]) for z in own)


@predicate("sees-conjured", "it [can/cannot] see what was conjured")
def _sees_conjured(c: Context, who: Combatant | None, _: Words) -> bool:
    bodies = map(_body, zones_of(c.fight, c.source, c.held.params))
    return any(c.fight.sees(c.me, each) and sees_place(c.fight, c.me, each.at) for each in bodies)


class Overhang(MakeZone):
    """In `first`: the action is aimed under a zone that its first use makes over the user."""

    do: Literal["overhang"]  # type: ignore[assignment]

    def describe(self) -> str:
        return f"aimed under a {self.area.describe() if self.area else 'cloud'} over you"


@tailors(Overhang)
def _aim_under(step: Overhang, draft: Draft) -> None:
    fight, aim, held = draft.fight, draft.offer.aim, draft.deed.held
    if fight.theater or not (isinstance(aim, Area) and step.area):
        return
    own = zones_of(fight, draft.me, held.params) if held.effect else []
    middle, radius = zones.centre(own[0]) if own else draft.me.at, step.area.size // CELL
    usual = aim.why_not_at

    def why_not_at(cell: Cell) -> str:
        if spread(cell, middle) > radius**2:
            return "that spot is not under the cloud"
        return usual(cell) if usual else ""

    aim.why_not_at, aim.reach = why_not_at, distance(draft.me, Footprint(middle)) + radius


@performs(Overhang)
def _gather(step: Overhang, use: Use) -> None:
    if not use.held.effect:
        zones.make(replace(use, cell=use.me.at), step)


@predicate("wholly-inside", "{who} [is/is not] wholly inside")
def _wholly_inside(c: Context, who: Combatant | None, _: Words) -> bool:
    zone, grid = c.held.zone, c.fight.board.grid
    return bool(who and zone and not grid.covered(who) & ~c.fight.zone_cells(zone))


@predicate("under-its-zone", "{who} [is/is not] under the spell’s area")
def _under_its_zone(c: Context, who: Combatant | None, _: Words) -> bool:
    own = zones_of(c.fight, c.source, c.held.params)
    return bool(who) and any(book.is_under(c.fight, who or c.me, zone) for zone in own)
