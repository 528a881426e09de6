"""Spells that stay on the map: light, silence, clouds, webs and walls."""

from typing import NamedTuple

from fracas.dice import Dice
from fracas.doors import why_it_cannot_shut
from fracas.effects import Until
from fracas.geometry.grid import Cell, Cells, Footprint
from fracas.zones import Look, Zone
from fracas_bx import saving, senses, steps, tables, weather, wounds
from fracas_bx.light import DARKS, LIGHTS, square
from fracas_bx.state import ROUND_END, Combatant, Fight, Result
from fracas_bx.vocabulary import Conjure, Power
from fracas_bx.wounds import Harm


class Kind(NamedTuple):
    name: str
    text: str
    look: Look = "plain"


KINDS = {
    "light": Kind("Light", "cancels a darkness that it touches", "light"),
    "daylight": Kind("Daylight", "is full daylight, and cancels a darkness", "light"),
    "darkness": Kind("Darkness", "blinds all without infravision, and cancels a light", "dark"),
    "blackness": Kind("Blackness", "blinds all, and cancels a light", "dark"),
    "silence": Kind("Silence", "stops all casting", "fog"),
    "cloudkill": Kind(
        "Cloudkill",
        "drifts 20 ft a round, deals 1, and kills those under 5 HD who fail a save",
        "poison",
    ),
    "web": Kind("Web", "holds whoever enters; fire burns it away for 1d6", "growth"),
    "insects": Kind(
        "Insect Plague", "moves 20 ft toward foes, and routs those of up to 2 HD", "fog"
    ),
    "mud": Kind("Mud", "cuts movement to a tenth", "growth"),
    "thicket": Kind("Thicket", "stops all but the huge", "growth"),
    "wall-of-fire": Kind("Wall of Fire", "stops those under 4 HD, and deals the rest 1d6", "fire"),
    "wall-of-ice": Kind("Wall of Ice", "stops those under 4 HD, and deals the rest 1d6", "frost"),
    "wall-of-stone": Kind("Wall of Stone", "stops everyone", "stone"),
    "ward": Kind("Protection from Evil", "wards the caster’s side", "light"),
    "banishing": Kind(
        "Dispel Evil", "destroys undead and enchanted foes, or routs those that save", "light"
    ),
    "calm": Kind("Calm", "ends a storm"),
    "heat": Kind("Extreme heat", "halves movement, and dries mud"),
    "fog": Kind("Fog", "halves movement, and limits sight to 20 ft", "fog"),
    "gale": Kind("High winds", "halves movement, and stops missiles and flight"),
    "rain": Kind("Rain", "gives missiles −2"),
    "snow": Kind("Snow", "halves movement, and limits sight to 20 ft", "frost"),
    "wizard-lock": Kind(
        "Wizard Lock", "keeps a door shut to all but arcane casters 3 levels above its own"
    ),
    "held-door": Kind("Held door", "keeps a door shut to all without 3 more HD than the caster"),
}
_LOCKS = ("held-door", "wizard-lock")
_HAZARDS = ("web", "cloudkill", "wall-of-fire", "wall-of-ice")
_DRIFT = 4
_D6 = Dice.of(1, 6)


def conjure(fight: Fight, use: steps.Use, step: Conjure, around: Combatant | None) -> None:
    me, power, kind = use.me, use.action, step.zone
    cells = use.area & ~fight.occupied() if kind.startswith("wall-") else use.area
    opposed = DARKS if kind in LIGHTS else LIGHTS if kind in DARKS else ()
    endless = not (step.turns or step.rounds)
    met = (z for z in fight.state.zones if z.kind in opposed and fight.zone_cells(z) & cells)
    if cancelled := next((z for z in met if z.until or endless), None):
        fight.end_zone(cancelled)
        return
    if kind in weather.KINDS:
        ended = (*weather.KINDS, "mud") if kind == "heat" else weather.KINDS
        for old in [
            z for z in fight.state.zones if z.kind in ended and fight.zone_cells(z) & cells
        ]:
            fight.end_zone(old)
    rounds = steps.rounds(fight, use, step)
    zone = Zone(kind=kind, name=KINDS[kind].name, source=me.id, look=KINDS[kind].look)
    zone.until = Until(ROUND_END, count=rounds) if rounds else None
    zone.params = {"level": me.level, "held": int(isinstance(power, Power) and power.concentration)}
    if around and isinstance(power, Power):
        zone.around, zone.reach = around.id, power.size // square(fight)
    else:
        zone.cells = list(fight.board.grid.unpack(cells))
    if kind.startswith("wall-") or kind == "thicket":
        zone.solid = True
        zone.spares = [each.id for each in fight.creatures if passes(kind, each)]
    for door in doors_in(fight, use) if kind in _LOCKS else ():
        fight.set_door(door, False)
    fight.add_zone(zone)
    for caught in _inside(fight, zone) if kind in ("web", "banishing") else ():
        _enter(fight, zone, caught)


def _inside(fight: Fight, zone: Zone) -> list[Combatant]:
    """With no map, an aura reaches everyone."""
    if fight.theater and zone.around:
        return [me for me in fight.creatures if me.present]
    return fight.within(fight.zone_cells(zone))


def doors_in(fight: Fight, use: steps.Use) -> list[int]:
    """The doors beside the aimed cell that nobody stands in."""
    doors = fight.field.doors_beside(Footprint(use.cell)) if use.cell and not fight.theater else []
    return [door for door in doors if not why_it_cannot_shut(fight, door)]


def holds_door(fight: Fight, me: Combatant, door: int) -> Zone | None:
    for zone in fight.state.zones:
        if (
            zone.kind in _LOCKS
            and zone.source != me.id
            and any(door in fight.field.doors_beside(Footprint(cell)) for cell in zone.cells)
        ):
            able = zone.kind == "held-door" or "arcane" in me.tags
            return None if able and me.level >= int(zone.params["level"]) + 3 else zone
    return None


def passes(kind: str, me: Combatant) -> bool:
    if kind == "thicket":
        return "huge" in me.tags or "flying" in me.tags
    return kind != "wall-of-stone" and me.rank >= 4


def hazards(fight: Fight, me: Combatant) -> Cells:
    """The cells that it would rather walk round, unless it is among them already."""
    cells = 0
    for zone in fight.state.zones:
        if zone.kind in _HAZARDS and not (
            found := fight.zone_cells(zone)
        ) & fight.board.grid.covered(me):
            cells |= found
    return cells


def entered(fight: Fight, me: Combatant, met: list[Zone]) -> None:
    """It has taken a step. `met` holds the zones that this move has already run into."""
    for zone in fight.zones_at(me):
        if zone not in met and me.present:
            met.append(zone)
            _enter(fight, zone, me)


def _enter(fight: Fight, zone: Zone, me: Combatant) -> None:
    by = fight.by_id.get(zone.source or "")
    if zone.kind == "web" and f"web-{zone.cells[:1]}" not in me.faced:
        me.faced.append(f"web-{zone.cells[:1]}")
        rounds = steps.rounds_in_web(me) or (
            fight.roll(Dice.of(2, 4), "Turns to break free", me).total * tables.ROUNDS_A_TURN
        )
        wounds.afflict(fight, me, "webbed", by, rounds, level=zone.params["level"])
    elif zone.kind == "banishing" and by and me.side != by.side and me.fighting:
        if senses.is_any(fight, me, ("enchanted", "undead")):
            if saving.saves(fight, me, saving.Peril("spells", by, spell=True)):
                wounds.afflict(fight, me, "fleeing", by)
            else:
                wounds.kill(fight, me, by, "is destroyed")
    elif zone.kind in ("wall-of-fire", "wall-of-ice"):
        fire = zone.kind == "wall-of-fire"
        harm = Harm("fire" if fire else "cold", magic=True, spell=True)
        if not wounds.shrugs_off(fight, me, harm):
            amount = wounds.rated(me, harm, *wounds.roll_damage(fight, by, _D6))
            amount *= 1 + senses.is_any(fight, me, ("undead", "icy") if fire else ("fiery",))
            wounds.deal(fight, Result("damage", zone.source, me.id, amount, harm.kind or ""))


def ignite(fight: Fight, cells: int) -> None:
    """Fire has touched these cells, so any web there burns for two rounds."""
    for zone in fight.state.zones:
        if zone.kind == "web" and fight.zone_cells(zone) & cells and zone.look != "fire":
            zone.look, zone.until = "fire", Until(ROUND_END, count=2)
            fight.note("The web catches fire")
            for me in fight.within(fight.zone_cells(zone)):
                wounds.strike(fight, None, me, _D6, Harm("fire"))
                if "webbed" in me.conditions:
                    wounds.afflict(fight, me, "webbed", None, 2)


def _drift(fight: Fight, zone: Zone, origin: Cell, sign: int) -> None:
    """Move it up to 20 ft away from a cell, or toward it, until the floor ends."""
    grid = fight.board.grid
    for _ in range(_DRIFT if zone.cells and not fight.theater else 0):
        middle = [round(sum(cell[i] for cell in zone.cells) / len(zone.cells)) for i in (0, 1)]
        gap = [middle[i] - origin[i] for i in (0, 1)]
        dx, dy = (sign * round(each / max(1, *map(abs, gap))) for each in gap)
        if not grid.has(fight.board.floor, (middle[0] + dx, middle[1] + dy)):
            return
        moved = ((x + dx, y + dy) for x, y in zone.cells)
        zone.cells = [cell for cell in moved if grid.inside(cell)]


def tick(fight: Fight) -> None:
    for zone in list(fight.state.zones):
        by = fight.by_id.get(zone.source or "")
        if zone not in fight.state.zones or by is None:
            continue
        if zone.kind == "cloudkill":
            for me in fight.within(fight.zone_cells(zone)):
                if me.tags & {"proof-poison", "proof-gas"} or "anti-magic" in me.conditions:
                    continue
                wounds.strike(fight, by, me, Dice(bonus=1), Harm("gas", magic=True, spell=True))
                peril = saving.Peril("death", by, nature="poison", spell=True)
                if me.present and me.rank < 5 and not saving.saves(fight, me, peril):
                    wounds.kill(fight, me, by, "dies of poison")
            _drift(fight, zone, by.at, 1)
        elif zone.kind == "banishing":  # for those who came other than by walking
            for me in _inside(fight, zone):
                _enter(fight, zone, me)
        elif zone.kind == "insects":
            for me in fight.within(fight.zone_cells(zone)):
                if me.rank <= 2 and me.fighting:
                    wounds.afflict(fight, me, "fleeing", by)
            if foes := [foe for foe in fight.enemies(by) if foe.fighting]:
                _drift(fight, zone, foes[0].at, -1)
