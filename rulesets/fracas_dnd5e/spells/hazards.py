"""Zones that act by themselves: they drift, strike, wear out or go off."""

from dataclasses import replace
from math import fsum
from typing import ClassVar, Literal

from pydantic import Field

from fracas.geometry.grid import Cell, Cells, Footprint, distance
from fracas.movement import spread
from fracas.questions import Option
from fracas.zones import Zone
from fracas_dnd5e import barriers, book, d20, lasting, targeting, zones
from fracas_dnd5e.moments import Context, Held
from fracas_dnd5e.monsters.acting import COMPASS, pick
from fracas_dnd5e.performers import performs
from fracas_dnd5e.schema.actions import Step, Steps, describe
from fracas_dnd5e.schema.lasting import MakeZone
from fracas_dnd5e.schema.phrases import When, holds, said
from fracas_dnd5e.schema.rules import Behaviour, Clause, modifies
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.state import Combatant, Fight, Params
from fracas_dnd5e.terms import CELL, ROUNDS, Feet, titled
from fracas_dnd5e.use import Use

Words = tuple[str, ...]
_WEAKEST = Option("the-weakest", "The weakest")


def zones_of(fight: Fight, maker: Combatant, params: Params) -> list[Zone]:
    """Those that the same casting made, but for any halo round them."""
    mark = params.get("spell"), params.get("link")
    return [
        zone
        for zone in fight.state.zones
        if zone.source == maker.id
        and (zone.params.get("spell"), zone.params.get("link")) == mark
        and not isinstance(book.ground_of(zone), Halo)
    ]


def own_zones(use: Use) -> list[Zone]:
    """An effect that is just ending still knows the casting, though its steps do not."""
    return zones_of(use.fight, use.me, use.held.params if use.held.effect else use.params)


def _tended(use: Use) -> list[Zone]:
    """An effect that tends a zone ends once the zone is gone."""
    found = own_zones(use)
    if not found and use.held.effect:
        lasting.end(use.fight, use.held.effect)
    return found


def grown(fight: Fight, cells: Cells, feet: int) -> Cells:
    for _ in range(feet // CELL):
        cells |= fight.board.gait(1).step(cells)
    return cells


class Halo(MakeZone):
    """A second zone, round the one that the spell has made."""

    do: Literal["halo"]  # type: ignore[assignment]
    feet: Feet
    hollow: bool = False
    one_side: bool = Field(default=False, description="Only on the chosen side of a wall")

    def describe(self) -> str:
        side = " on one side" * self.one_side
        return f"within {self.feet} ft of it{side}: {self.ground_text}"


def surround(step: Halo, use: Use, zone: Zone, side: Cells = -1) -> None:
    core = use.fight.board.grid.pack(zone.cells)
    cells = grown(use.fight, core, step.feet) & (side | core if step.one_side else -1)
    if cells := cells & ~core if step.hollow else cells:
        made = zones.make(replace(use, cell=zones.centre(zone)), step, cells=cells)
        made.params |= {key: zone.params[key] for key in ("height", "tall")}


@performs(Halo)
def _halo(step: Halo, use: Use) -> None:
    for zone in own_zones(use)[-1:]:
        surround(step, use, zone)


class InZone(Step):
    """Runs steps on those in the spell's zone. Given a `most`, the user picks."""

    do: Literal["in-zone"]
    reach: Feet = Field(default=0, description="How far beyond it")
    most: int | None = Field(default=None, ge=1, le=50)
    affects: When = ()
    steps: Steps = Field(min_length=1)
    once: ClassVar[bool] = True
    heads_itself: ClassVar[bool] = True

    def describe(self) -> str:
        whom = f"up to {self.most}" if self.most else "all"
        where = f"within {self.reach} ft of it" if self.reach else "in it"
        return f"to {whom} {where}{said(self.affects, ', where ')}: {describe(self.steps)}"


@performs(InZone)
def _in_zone(step: InZone, use: Use) -> None:
    fight, me = use.fight, use.me
    for zone in _tended(use):
        cells, floor = grown(fight, fight.zone_cells(zone), step.reach), int(zone.params["height"])
        caught = [
            each
            for each in fight.within(cells)
            if abs(each.height - floor) <= max(int(zone.params["tall"]), step.reach // CELL)
            and book.is_exposed(fight, each, zone)
            and holds(step.affects, Context(fight, me, each))
        ]
        if step.most:
            caught.sort(key=lambda c: (c.state != "up", c.pools["hp"]))
            caught = targeting.choose(use, caught, step.most, _WEAKEST)
        if caught and use.heading:
            fight.acted(me, use.heading, caught)
            use.heading = ""
        held = Held(zone.name, use.held.effect, zone)
        inner = replace(use, targets=caught, area=cells, shared={}, blow={}, held=held)
        for each in [me] if all(each.once for each in step.steps) else caught:
            inner.run_on(each, step.steps)


class Drift(Step):
    do: Literal["drift"]
    feet: Feet
    steered: bool = Field(default=False, description="The user picks among the ways that lead off")
    carries: bool = Field(default=False, description="Those inside go with it")
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return f"it moves {self.feet} ft away from you{', with all in it' * self.carries}"


def _way(step: Drift, use: Use, zone: Zone) -> Cell:
    fight, me, (x, y), far = use.fight, use.me, zones.centre(zone), step.feet // CELL
    ends = {name: (x + dx * far, y + dy * far) for name, (dx, dy) in COMPASS.items()}
    ox, oy = x - me.at[0], y - me.at[1]
    lead = {n: (dx * ox + dy * oy) / (dx * dx + dy * dy) ** 0.5 for n, (dx, dy) in COMPASS.items()}
    names = sorted(ends, key=lambda name: -lead[name])
    if not step.steered:
        return ends[names[0]]

    def gain(name: str) -> float:
        met = fight.within(zones.cells_at(fight, zone, ends[name]))
        return fsum(2 if each.side == me.side else -1 for each in met)

    names = sorted((name for name in names if lead[name] > 0 or not (ox or oy)), key=gain)
    options = [Option(name, titled(name)) for name in names]
    return ends[pick(fight, me, zone.name, "Which way does it drift?", options)]


def _short_of_walls(fight: Fight, zone: Zone, to: Cell) -> Cell:
    """Ruling: a cloud stops when its middle meets a wall."""
    board, here = fight.board, zones.centre(zone)
    start = Footprint(here)
    for x, y in zones.path(zone, to):
        ahead = Footprint((2 * x - here[0], 2 * y - here[1]))  # a spell's wall fills its square
        is_open = board.grid.inside((x, y)) and board.grid.has(board.floor, (x, y))
        if not (is_open and fight.sees(start, Footprint((x, y)))):
            break
        if board.grid.inside(ahead.at) and barriers.between(fight, start, ahead):
            break
        here = x, y
    return here


@performs(Drift)
def _drift(step: Drift, use: Use) -> None:
    fight = use.fight
    for zone in _tended(use):
        if fight.theater:
            fight.note(f"{zone.name} drifts {step.feet} ft away", use.me, ruling=True)
            continue
        (x, y), to = zones.centre(zone), _way(step, use, zone)
        if not step.carries and (to := _short_of_walls(fight, zone, to)) == (x, y):
            continue
        riders = [c for c in fight.creatures if step.carries and book.is_under(fight, c, zone)]
        zones.move(fight, zone, to)
        grid = fight.board.grid
        for each in riders:
            i = min(max(each.at[0] + to[0] - x, 0), grid.width - 1)
            j = min(max(each.at[1] + to[1] - y, 0), grid.height - 1)
            fight.place(each, fight.room_near((i, j), each.size, each) or each.at, use.me)


class Subside(Step):
    do: Literal["subside"]
    feet: Feet

    once: ClassVar[bool] = True

    def describe(self) -> str:
        return f"it is {self.feet} ft lower"


@performs(Subside)
def _subside(step: Subside, use: Use) -> None:
    for zone in _tended(use):
        zone.params["tall"] = tall = max(0, int(zone.params["tall"]) - step.feet // CELL)
        use.fight.note(f"{zone.name} is {(tall + 1) * CELL} ft high", use.me)


class WearOut(Step):
    """In a zone's trigger, after its damage."""

    do: Literal["wear-out"]
    after: int = Field(ge=1, le=999)
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return f"it vanishes once it has dealt {self.after} damage"


@performs(WearOut)
def _wear_out(step: WearOut, use: Use) -> None:
    fight, zone = use.fight, use.held.zone
    if zone and zone in fight.state.zones:
        zone.params["dealt"] = dealt = int(zone.params.get("dealt", 0)) + sum(use.dealt.values())
        if dealt >= step.after:
            for each in list(fight.state.zones):
                if (each.kind, zones.centre(each)) == (zone.kind, zones.centre(zone)):
                    fight.end_zone(each)


class GoOff(Step):
    """In a zone's trigger: the zone ends, and the steps are run at its middle."""

    do: Literal["go-off"]
    steps: Steps = Field(min_length=1)
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return f"it goes off: {describe(self.steps)}"


@performs(GoOff)
def _go_off(step: GoOff, use: Use) -> None:
    if (zone := use.held.zone) and zone in use.fight.state.zones:
        use.fight.end_zone(zone)
        x, y = zones.centre(zone)
        replace(use, cell=(x + 1, y + 1)).run_on(use.me, step.steps)


class AsItsHost(Step):
    """In an aura's trigger: the steps come from whoever the aura is round, not from its maker."""

    do: Literal["as-its-host"]
    steps: Steps = Field(min_length=1)

    def describe(self) -> str:
        return describe(self.steps)


@performs(AsItsHost)
def _as_its_host(step: AsItsHost, use: Use) -> None:
    host = use.fight.by_id.get((use.held.zone and use.held.zone.around) or "", use.me)
    if host is not use.target:
        replace(use, me=host).run_on(use.target, step.steps)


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


class Gale(Behaviour):
    behaviour: Literal["gale"]
    name: str = "Gale"

    def describe(self) -> str:
        return "no ranged attack with a weapon can hit, into it or out of it"

    @modifies("attack")
    @modifies("attacked")
    def scatter(self, c: Context) -> Clause:
        return Clause(on="attack", grant="fail", when=("ranged", "weapon"))


@predicate("at-its-heart", "{who} [is/is not] beside its middle")
def _at_its_heart(c: Context, who: Combatant | None, _: Words) -> bool:
    if not (who and c.held.zone):
        return False
    x, y = zones.centre(c.held.zone)
    return not distance(who, Footprint((x - 1, y - 1), 2)) or spread(who.at, (x, y)) <= 2


@predicate("in-its-zone", "{who} [is/is not] in the spell’s area")
def _in_its_zone(c: Context, who: Combatant | None, _: Words) -> bool:
    own = zones_of(c.fight, c.source, c.held.params)
    return bool(who) and any(zone in own for zone in c.fight.zones_at(who or c.me))


@predicate("in-area-of", "{who} [is/is not] in the area of {Names}", bool)
def _in_area_of(c: Context, who: Combatant | None, words: Words) -> bool:
    return any(zone.kind in words for zone in c.fight.zones_at(who)) if who else False


@predicate("holds-someone", "the spell [holds/holds no] one")
def _holds_someone(c: Context, who: Combatant | None, _: Words) -> bool:
    link = c.held.params.get("link")
    return any(e.params.get("link") == link for e in c.fight.state.effects if link)


@predicate("spell-turn", "it [is/is not] the spell’s turn {}", str.isdecimal)
def _spell_turn(c: Context, who: Combatant | None, words: Words) -> bool:
    """In an effect that lasts so many rounds. It was cast on turn 1."""
    effect = c.held.effect
    if not (effect and effect.until and (rule := book.rule_of(effect)) and rule.until in ROUNDS):
        return False
    return str(ROUNDS[rule.until] - effect.until.count + 1) in words
