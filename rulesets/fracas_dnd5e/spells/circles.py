"""Places that are warded beforehand: Magic Circle, Tiny Hut and Rope Trick."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations
from typing import ClassVar, Literal

from pydantic import Field

from fracas.geometry.grid import Body, Cell, Footprint
from fracas.movement import Walk
from fracas.offers import Offer, Order
from fracas.questions import Option
from fracas.zones import Zone
from fracas_dnd5e import book, d20, economy, lasting, numbers, space, zones
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.barriers import Barrier
from fracas_dnd5e.moments import Context
from fracas_dnd5e.performers import performs, tailors
from fracas_dnd5e.schema.actions import Action
from fracas_dnd5e.schema.lasting import Apply, lasts
from fracas_dnd5e.schema.revisions import revised
from fracas_dnd5e.schema.spells import Spell
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.spells.enclosures import Globe, is_in, keep_to_its_side, would_cross
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import COSTS, ROUNDS, SIZE_RANK, Duration, Feet, titled
from fracas_dnd5e.use import Use

Words = tuple[str, ...]
_OUTSIDERS = ("celestial", "elemental", "fey", "fiend", "undead")
_WAYS = Option("out", "Keeps them out"), Option("in", "Keeps them in")
_HIDDEN_AWAY = Apply.model_validate(
    {
        "do": "apply",
        "name": "Up the Rope",
        "summary": "Nothing passes in or out of its hideaway",
        "away": True,
        "modifiers": [{"on": "cannot", "of": ["move"]}],
        "triggers": [
            {"on": "acted", "whose": "anyone", "also_on": ["turn-start"]}
            | {"when": ["not self.in-its-zone"], "steps": [{"do": "remove"}]}
        ],
        "actions": [{"name": "Climb Down", "cost": "free", "steps": [{"do": "remove"}]}],
    }
)


def _is_repelled(fight: Fight, zone: Zone, who: Combatant | None) -> bool:
    kinds = str(zone.params["kinds"]).split()
    return bool(who and {*kinds} & {*numbers.types(fight, who)})


class Circle(Barrier):
    do: Literal["warding-circle"]  # type: ignore[assignment]
    upcast: Duration | None = Field(default=None, description="Added for each slot level above")
    bears_weight: ClassVar[bool] = False

    def describe(self) -> str:
        return f"the chosen kinds cannot cross it{lasts(self.until)}; {self.ground_text}"

    def _stops(self, fight: Fight, zone: Zone, me: Combatant) -> bool:
        """Whether it is on the side from which it may not cross."""
        inside = book.is_under(fight, me, zone)
        return _is_repelled(fight, zone, me) and inside == (zone.params["keeps"] == "in")

    def hinder(self, fight: Fight, zone: Zone, me: Combatant, walk: Walk[Combatant]) -> None:
        grid, cells = fight.board.grid, fight.zone_cells(zone)
        above = me.height - int(zone.params["height"]) > int(zone.params["tall"])
        if self._stops(fight, zone, me) and not above:
            barred = grid.all & ~cells if zone.params["keeps"] == "in" else cells
            walk.barred |= barred & ~grid.covered(me)

    def bars_height(self, fight: Fight, zone: Zone, me: Combatant, height: int) -> bool:
        return self._stops(fight, zone, me) and would_cross(fight, zone, me, height)

    def lets_teleport(self, fight: Fight, zone: Zone, me: Combatant, to: Cell | None) -> bool:
        ends_in = to is not None and is_in(fight, zone, Footprint(to, me.size))
        if ends_in == is_in(fight, zone, me) or not self._stops(fight, zone, me):
            return True
        return d20.save(fight, me, "cha", int(zone.params["dc"]), zones.use_of(fight, zone, me.at))

    def tend(self, fight: Fight, zone: Zone) -> None:
        """What no immunity of those inside can stop: possession, and the reach of the trapped."""
        trap = zone.params["keeps"] == "in"
        for effect in list(fight.state.effects):
            target, by = fight.by_id[effect.target], fight.by_id.get(effect.source or "")
            rule, kinds = book.rule_of(effect), {*lasting.kinds_of(effect)}
            holds = (rule and rule.controlled) or (trap and kinds & {"charmed", "frightened"})
            key = f"seen by circle {zone.params['x']},{zone.params['y']}"
            if holds and by and key not in effect.params:
                effect.params[key] = 1
                guarded = book.is_under(fight, target, zone) != trap
                new = "drawn" in zone.params and (not trap or book.is_under(fight, by, zone))
                if new and guarded and _is_repelled(fight, zone, by):
                    fight.note(f"{zone.name} guards {target.name}", target)
                    lasting.end(fight, effect)
        zone.params["drawn"] = 1


@tailors(Circle)
def _ask_kinds(step: Circle, draft: Draft) -> None:
    kinds = (Option(each, titled(each)) for each in _OUTSIDERS)
    but = (Option(f"not-{each}", f"All but {titled(each)}") for each in _OUTSIDERS)
    several = (
        Option("-".join(each), ", ".join(map(titled, each)))
        for count in (2, 3)
        for each in combinations(_OUTSIDERS, count)
    )
    draft.ask("kind", "Against", (Option("all", "All five kinds"), *kinds, *but, *several))
    draft.ask("keeps", "Direction", _WAYS)
    draft.offer.role = "other"


@performs(Circle)
def _draw(step: Circle, use: Use) -> None:
    zone, chosen = zones.make(use, step), use.settings.get("kind", "all")
    named = chosen.split("-")
    kinds = [k for k in _OUTSIDERS if (k in named) != (named[0] in ("all", "not"))]
    zone.params |= {"kinds": " ".join(kinds), "keeps": use.settings.get("keeps", "out")}
    if zone.until and step.upcast:
        zone.until.count += use.upcast * ROUNDS.get(step.upcast, 0)
    step.tend(use.fight, zone)


@predicate("circled-from", "{who} [is/is not] of a kind kept out")
def _circled_from(c: Context, who: Combatant | None, _: Words) -> bool:
    zone = c.held.zone
    return bool(zone and zone.params["keeps"] == "out" and _is_repelled(c.fight, zone, who))


@predicate("circled-in", "it [is/is not] kept in, and {who} is outside")
def _circled_in(c: Context, who: Combatant | None, _: Words) -> bool:
    if not (who and (zone := c.held.zone) and zone.params["keeps"] == "in"):
        return False
    return _is_repelled(c.fight, zone, c.me) and not is_in(c.fight, zone, who)


class Hut(Globe):
    """Ruling: nothing but a spell of a higher level gets in, so a breath weapon does not."""

    do: Literal["hut"]  # type: ignore[assignment]

    def describe(self) -> str:
        return (
            f"a dome{lasts(self.until)} that only those in it can pass or see through; it stops"
            f" spells of level {self.level} or lower"
        )

    def stops(self, zone: Zone, params: dict[str, int | str]) -> bool:
        return int(params.get("slot", 0)) <= self.level

    def forbids(self, fight: Fight, zone: Zone, me: Combatant, at: Body, action: Action) -> bool:
        if is_in(fight, zone, me) == is_in(fight, zone, at):
            return False
        return action.level <= self.level if isinstance(action, Spell) else me.id not in zone.spares

    def hides(self, fight: Fight, zone: Zone, viewer: Combatant, target: Combatant) -> bool:
        return is_in(fight, zone, target) and not is_in(fight, zone, viewer)

    def hinder(self, fight: Fight, zone: Zone, me: Combatant, walk: Walk[Combatant]) -> None:
        if me.id not in zone.spares and not space.is_away(fight, me):
            keep_to_its_side(fight, zone, me, walk)

    def bars_height(self, fight: Fight, zone: Zone, me: Combatant, height: int) -> bool:
        stopped = me.id not in zone.spares and not space.is_away(fight, me)
        return stopped and would_cross(fight, zone, me, height)

    def offers(self, fight: Fight, zone: Zone, me: Combatant) -> Iterator[Offer[Combatant]]:
        if me.id == zone.source and self.light in ("dim", "dark"):
            yield Offer(
                "light-the-hut" if self.light == "dark" else "darken-the-hut",
                f"{'Light' if self.light == 'dark' else 'Darken'} {zone.name}",
                partial(self._switch, fight, zone),
                cost=COSTS["free"],
                why_not="it is Incapacitated" * numbers.incapacitated(me),
                icon=lasting.ICON,
                text="Inside it there is Dim Light or Darkness, as you command.",
            )

    def _switch(self, fight: Fight, zone: Zone, order: Order[Combatant]) -> None:
        zone.params["rule"] = revised(self, light="dim" if self.light == "dark" else "dark").written
        fight.forget()

    def tend(self, fight: Fight, zone: Zone) -> None:
        maker = fight.by_id[zone.source or ""]
        if not (fight.theater or is_in(fight, zone, maker)):
            fight.end_zone(zone)


@predicate("kept-out", "it [comes/does not come] from outside")
def _kept_out(c: Context, who: Combatant | None, _: Words) -> bool:
    zone, use = c.held.zone, c.use
    if not (zone and use and isinstance(hut := book.ground_of(zone), Hut)):
        return False
    own_weapon = use.me.id in zone.spares and "spell" not in use.params
    return not (own_weapon or is_in(c.fight, zone, use.me)) and hut.stops(zone, use.params)


@performs(Hut)
def _raise_hut(step: Hut, use: Use) -> None:
    fight, grid = use.fight, use.fight.board.grid
    cells = use.area | grid.covered(use.me)
    if too_big := [each for each in fight.within(cells) if grid.covered(each) & ~cells]:
        fight.note(f"{use.action.name} fails: {too_big[0].name} does not fit in it", use.me)
    else:
        zones.make(use, step, cells=cells).spares = [each.id for each in fight.within(cells)]
        lasting.settle(fight)


class Hideaway(Barrier):
    """Whoever stands in the zone can climb in, and keeps that place on the map."""

    do: Literal["hideaway"]  # type: ignore[assignment]
    holds: int = Field(ge=1, le=20, description="Medium or smaller creatures")
    climb: Feet = Field(description="The movement that it takes")

    def describe(self) -> str:
        return f"{self.climb} ft of movement leads to a hideaway for {self.holds}"

    def offers(self, fight: Fight, zone: Zone, me: Combatant) -> Iterator[Offer[Combatant]]:
        if not (book.is_under(fight, me, zone) or (fight.theater and not space.is_away(fight, me))):
            return
        inside = lasting.holding(fight, fight.by_id[zone.source or ""], _HIDDEN_AWAY.kind)
        reasons = (
            "it is too big" * (numbers.size(fight, me) > SIZE_RANK["medium"]),
            "it is full" * (len(inside) >= self.holds),
            "too little movement is left" * (economy.movement_left(fight, me) < self.climb),
        )
        yield Offer(
            f"climb-{fight.state.zones.index(zone) + 1}",
            "Climb the rope",
            partial(self._climb, fight, zone),
            cost=f"{self.climb} ft",
            why_not=next(filter(None, reasons), ""),
            icon=lasting.ICON,
            text="Nothing passes in or out of the hideaway.",
        )

    def _climb(self, fight: Fight, zone: Zone, order: Order[Combatant]) -> None:
        me, use = order.actor, zones.use_of(fight, zone, zones.centre(zone))
        me.moved += self.climb
        if not is_in(fight, zone, me):  # there is no map
            fight.shift(me, fight.room_near(zones.centre(zone), me.size, me) or me.at)
        use.target = me
        lasting.apply(use, _HIDDEN_AWAY)


@performs(Hideaway)
def _hang_rope(step: Hideaway, use: Use) -> None:
    use.cell = use.cell or use.me.at
    zones.make(use, step)
