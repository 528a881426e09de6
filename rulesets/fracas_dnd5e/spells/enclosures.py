"""Cages, spheres, shells and wards: zones whose edge is what matters."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from pydantic import Field

from fracas.geometry.grid import Body, Cell, Cells, Footprint, distance
from fracas.movement import Walk, spread
from fracas.offers import Area, Offer, Order
from fracas.questions import Option
from fracas.zones import Zone
from fracas_dnd5e import barriers, book, d20, lasting, numbers, space, zones
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.barriers import Barrier
from fracas_dnd5e.moments import Context
from fracas_dnd5e.performers import performs, tailors
from fracas_dnd5e.schema.actions import Action
from fracas_dnd5e.schema.lasting import lasts
from fracas_dnd5e.schema.phrases import holds, said
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.spells.aims import is_chosen
from fracas_dnd5e.spells.walls import at_height, behind, level_for, shunt, spreads
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL, Feet
from fracas_dnd5e.use import Use

_REACH_WEAPONS = ("glaive", "halberd", "lance", "pike", "whip")


def _is_level(fight: Fight, zone: Zone, body: Body) -> bool:
    """A bare place is at any height."""
    return not isinstance(body, Combatant) or book.is_level_with(fight, body, zone)


def is_in(fight: Fight, zone: Zone, body: Body) -> bool:
    covers = fight.zone_cells(zone) & fight.board.grid.covered(body)
    return bool(covers) and _is_level(fight, zone, body)


def would_cross(fight: Fight, zone: Zone, me: Combatant, height: int) -> bool:
    return is_in(fight, zone, me) != is_in(fight, zone, at_height(me, height))


def keep_to_its_side(fight: Fight, zone: Zone, me: Combatant, walk: Walk[Combatant]) -> None:
    if not _is_level(fight, zone, me):
        return
    grid, cells = fight.board.grid, fight.zone_cells(zone)
    walk.barred |= (grid.all & ~cells if is_in(fight, zone, me) else cells) & ~grid.covered(me)


class Ward(Barrier):
    do: Literal["ward"]  # type: ignore[assignment]
    teleports: Literal["any", "out", "never"] = Field(
        default="any", description="Which teleports and planar journeys it allows"
    )

    def describe(self) -> str:
        no = {"any": "", "out": "nobody teleports in", "never": "nobody teleports in or out"}
        rules = "; ".join(filter(None, (no[self.teleports], self.ground_text)))
        return f"the area is warded{lasts(self.until)}{f' ({rules})' * bool(rules)}"

    def hinder(self, fight: Fight, zone: Zone, me: Combatant, walk: Walk[Combatant]) -> None:
        """Nobody comes in by way of the Ethereal Plane."""
        proof = self.teleports != "any" and not self.follows
        if proof and space.is_away(fight, me) and not is_in(fight, zone, me):
            keep_to_its_side(fight, zone, me, walk)

    def lets_teleport(self, fight: Fight, zone: Zone, me: Combatant, to: Cell | None) -> bool:
        enters = to is not None and is_in(fight, zone, Footprint(to, me.size))
        leaves = self.teleports == "never" and is_in(fight, zone, me)
        if enters and leaves and not self.follows:
            return True  # from one place inside to another is neither in nor out
        return self.teleports == "any" or not (enters or leaves)


@performs(Ward)
def _ward(step: Ward, use: Use) -> None:
    own = use.fight.board.grid.covered(use.me)
    round_it = use.action.area and use.action.area.shape == "emanation"
    zones.make(use, step, cells=use.area | own if round_it else use.area)


def is_sealed_in(fight: Fight, me: Combatant) -> bool:
    wards = ((w, zone) for w, zone in barriers.standing(fight) if isinstance(w, Ward))
    return any(not ward.lets_teleport(fight, zone, me, None) for ward, zone in wards)


@predicate("sealed-in", "{who} [is/is not] where planar travel is blocked")
def _sealed_in(c: Context, who: Combatant | None, _: tuple[str, ...]) -> bool:
    return bool(who and is_sealed_in(c.fight, who))


class Globe(Barrier):
    do: Literal["globe"]  # type: ignore[assignment]
    level: int = Field(ge=0, le=9, description="The highest that it stops, before upcasting")

    def describe(self) -> str:
        return (
            f"spells of level {self.level} or lower (+1 a level) that are cast from outside"
            " touch nothing inside; it stays where it was cast"
        )

    def stops(self, zone: Zone, params: dict[str, int | str]) -> bool:
        most = self.level + int(zone.params.get("upcast", 0))
        return "spell" in params and int(params.get("slot", 0)) <= most

    def excludes(self, fight: Fight, zone: Zone, other: Zone) -> bool:
        """Ruling: a lasting spell comes from wherever its caster now is."""
        maker = fight.by_id.get(other.source or "")
        return bool(maker and self.stops(zone, other.params) and not is_in(fight, zone, maker))


@performs(Globe)
def _globe(step: Globe, use: Use) -> None:
    zones.make(use, step, cells=use.area | use.fight.board.grid.covered(use.me))
    lasting.settle(use.fight)


@predicate("outmatched", "it [is/is not] a lesser spell from outside")
def _outmatched(c: Context, who: Combatant | None, _: tuple[str, ...]) -> bool:
    zone, use = c.held.zone, c.use
    if not (zone and use and isinstance(globe := book.ground_of(zone), Globe)):
        return False
    return globe.stops(zone, use.params) and not is_in(c.fight, zone, use.me)


class Cage(Barrier):
    do: Literal["cage"]  # type: ignore[assignment]
    side: Feet = Field(ge=5)
    sealed: bool = Field(default=False, description="No attack or spell passes")

    def describe(self) -> str:
        passes = "nothing passes" if self.sealed else "nobody passes"
        return f"a {self.side} ft Cube that {passes}; teleporting out takes a Charisma save"

    def parts(self, fight: Fight, zone: Zone, a: Body, b: Body) -> bool:
        return self.sealed and is_in(fight, zone, a) != is_in(fight, zone, b)

    def forbids(self, fight: Fight, zone: Zone, me: Combatant, at: Body, action: Action) -> bool:
        """Ruling: bars half an inch apart stop a blow or a grab, but not a shot or a spell."""
        return not action.range and is_in(fight, zone, me) != is_in(fight, zone, at)

    def keeps_out(self, fight: Fight, zone: Zone, other: Zone) -> Cells:
        return behind(self.parts, fight, zone, other) if self.sealed else 0

    def hinder(self, fight: Fight, zone: Zone, me: Combatant, walk: Walk[Combatant]) -> None:
        keep_to_its_side(fight, zone, me, walk)

    def bars_height(self, fight: Fight, zone: Zone, me: Combatant, height: int) -> bool:
        digs = height < int(zone.params["height"]) and is_in(fight, zone, me)
        return digs or would_cross(fight, zone, me, height)

    def lets_teleport(self, fight: Fight, zone: Zone, me: Combatant, to: Cell | None) -> bool:
        stays = to is not None and is_in(fight, zone, Footprint(to))
        stays = stays and space.ground(fight, to or me.at) >= int(zone.params["height"])
        if stays or not is_in(fight, zone, me):
            return True
        return d20.save(fight, me, "cha", int(zone.params["dc"]), zones.use_of(fight, zone, me.at))


@tailors(Cage)
def _its_size(step: Cage, draft: Draft) -> None:
    if isinstance(aim := draft.offer.aim, Area) and is_chosen(step, draft):
        sides = (Option(str(feet), f"{feet} ft") for feet in range(step.side - CELL, 0, -CELL))
        side = draft.ask("side", "Size", (Option("whole", f"{step.side} ft"), *sides))
        feet = min(step.side, int(side)) if side.isdecimal() else step.side
        aim.shape = aim.shape._replace(size=feet // CELL)


@performs(Cage)
def _cage(step: Cage, use: Use) -> None:
    fight, zone = use.fight, zones.make(use, step, cells=use.area)
    side, cells = use.settings.get("side", ""), fight.zone_cells(zone)
    tall = (int(side) if side.isdecimal() else step.side) // CELL - 1
    zone.params |= {"undispellable": 1, "force": 1, "height": level_for(use, cells), "tall": tall}
    for me in fight.within(cells):
        if is_in(fight, zone, me) and fight.board.grid.covered(me) & ~cells:
            shunt(fight, me, cells)


class Bubble(Barrier):
    """It encloses the target alone."""

    do: Literal["bubble"]  # type: ignore[assignment]
    follows: bool = True

    def describe(self) -> str:
        return "nothing passes in or out, but Disintegrate destroys the sphere"

    def parts(self, fight: Fight, zone: Zone, a: Body, b: Body) -> bool:
        return (getattr(a, "id", "") == zone.around) != (getattr(b, "id", "") == zone.around)

    def keeps_out(self, fight: Fight, zone: Zone, other: Zone) -> Cells:
        inside = fight.zone_cells(zone)
        if not spreads(fight, other):
            return 0
        whole = fight.zone_cells(other) | fight.board.grid.pack(other.gaps)
        return whole & (~inside if other.around == zone.around else inside)

    def offers(self, fight: Fight, zone: Zone, me: Combatant) -> Iterator[Offer[Combatant]]:
        inner, carries = fight.by_id[zone.around or ""], zone.params.get("carrier") == me.id
        if fight.theater or me is inner or space.apart(me, inner) > 1 or space.is_away(fight, me):
            return
        reasons = (
            "it is Incapacitated" * numbers.incapacitated(me),
            "it needs a free hand" * (not lasting.free_hands(fight, me)),
            "it has had its object interaction" * me.interacted,
        )
        yield Offer(
            f"carry-{fight.state.zones.index(zone) + 1}",
            f"{'Put down' if carries else 'Pick up'} {zone.name}",
            partial(_take_up, fight, zone),
            cost="Free",
            why_not="" if carries else next(filter(None, reasons), ""),
            icon="grab",
            text="It weighs nothing, and goes where you walk.",
        )

    def tend(self, fight: Fight, zone: Zone) -> None:
        """It follows its carrier step by step, and is dropped by one who is thrown or felled."""
        params, inner = zone.params, fight.by_id[zone.around or ""]
        if not (me := fight.by_id.get(str(params.get("carrier")))):
            return
        was = int(params["carried x"]), int(params["carried y"])
        if numbers.incapacitated(me) or spread(was, me.at) > 2 or me.height != inner.height:
            del params["carrier"]
        elif distance(me, inner) != 1:
            fight.shift(inner, fight.room_near(was, inner.size, inner) or inner.at)
        params |= {"carried x": me.at[0], "carried y": me.at[1]}

    def lets_teleport(self, fight: Fight, zone: Zone, me: Combatant, to: Cell | None) -> bool:
        """Ruling: whoever teleports out leaves the sphere behind, and that ends it."""
        if me.id == zone.around:
            lasting.drop_concentration(fight, fight.by_id[zone.source or ""])
        return True


def _take_up(fight: Fight, zone: Zone, order: Order[Combatant]) -> None:
    me = order.actor
    if zone.params.pop("carrier", None) == me.id:
        fight.note(f"{me.name} puts {zone.name} down", me)
        return
    me.interacted = True
    zone.params |= {"carrier": me.id, "carried x": me.at[0], "carried y": me.at[1]}
    fight.note(f"{me.name} picks {zone.name} up", me)


@performs(Bubble)
def _bubble(step: Bubble, use: Use) -> None:
    if use.target.present:
        zone = zones.make(use, step)
        zone.reach = 0
        zone.params["force"] = 1


class Shell(Barrier):
    """Those whom it `affects` neither pass nor reach through it."""

    do: Literal["shell"]  # type: ignore[assignment]

    def describe(self) -> str:
        return (
            f"nobody passes its edge, or strikes through it without a longer reach"
            f"{said(self.affects)}; it ends if you force it over them"
        )

    def repels(self, fight: Fight, zone: Zone, me: Combatant) -> bool:
        maker = fight.by_id[zone.source or ""]
        living = me is not maker and holds(self.affects, Context(fight, maker, me))
        return living and not space.is_away(fight, me)

    def hinder(self, fight: Fight, zone: Zone, me: Combatant, walk: Walk[Combatant]) -> None:
        if self.repels(fight, zone, me):
            keep_to_its_side(fight, zone, me, walk)

    def bars_height(self, fight: Fight, zone: Zone, me: Combatant, height: int) -> bool:
        return self.repels(fight, zone, me) and would_cross(fight, zone, me, height)

    def forbids(self, fight: Fight, zone: Zone, me: Combatant, at: Body, action: Action) -> bool:
        named = action.key in me.stats.gear or action.key.rpartition("-")[2] in _REACH_WEAPONS
        weapon = named or "reach" in action.properties
        through = action.range or (weapon and action.furthest > CELL)
        across = is_in(fight, zone, me) != is_in(fight, zone, at)
        return across and not through and self.repels(fight, zone, me)

    def tend(self, fight: Fight, zone: Zone) -> None:
        maker = fight.by_id[zone.source or ""]
        near = (each for each in fight.creatures if each.present and is_in(fight, zone, each))
        inside = " ".join(each.id for each in near if self.repels(fight, zone, each))
        place, params = f"{maker.at}{maker.height or ''}", zone.params
        if params.get("place", place) != place and params["holds-in"] != inside:
            lasting.drop_concentration(fight, maker)
        params |= {"place": place, "holds-in": inside}


@performs(Shell)
def _shell(step: Shell, use: Use) -> None:
    step.tend(use.fight, zones.make(use, step))
