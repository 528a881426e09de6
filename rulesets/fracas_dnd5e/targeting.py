"""Whom an action may be aimed at, and whom its area catches."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

import fracas_dnd5e.use as uses
from fracas.geometry.areas import Shape, area
from fracas.geometry.grid import Cell, Footprint, distance, rise
from fracas.offers import Area, Targets
from fracas.questions import NO, Option, Question
from fracas_dnd5e import barriers, deeds, economy, elevation, numbers, sharing, space
from fracas_dnd5e.deeds import Deed
from fracas_dnd5e.moments import Context
from fracas_dnd5e.schema.actions import Action, Region
from fracas_dnd5e.schema.blocks import UNARMED
from fracas_dnd5e.schema.phrases import holds, said
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL

_FAMILIAR_FEET = 100
NEAREST = Option("the-nearest", "The nearest")


def forbidden(fight: Fight, me: Combatant, action: Action, target: Combatant) -> str:
    """One who is Charmed can neither attack the charmer nor aim harm at them."""
    charmed = "charmed" in me.conditions and not numbers.immune(fight, me, "charmed")
    if charmed and not action.helpful:
        for effect in fight.state.effects:
            kinds = (effect.kind, *(effect.look.implies if effect.look else ()))
            if effect.target == me.id and effect.source == target.id and "charmed" in kinds:
                return "its charmer"
    if me.conditions and not action.helpful and (ban := numbers.cannot(fight, me, "harm", target)):
        return f"no legal target, because of {ban}"
    return ""


def furthest(fight: Fight, me: Combatant, action: Action) -> int:
    """In cells."""
    if action.reach and not action.range and action.is_attack:
        return numbers.reach(fight, me, action.reach) // CELL
    return action.furthest // CELL


def courier(fight: Fight, me: Combatant, action: Action, target: Combatant) -> Combatant | None:
    """The familiar that would deliver a touch spell to one whom the caster cannot touch."""
    if "familiar-bond" not in me.conditions or not action.reach:
        return None
    for effect in fight.state.effects:
        pet = fight.by_id[effect.target]
        if effect.kind == "familiar" and effect.source == me.id and economy.can_react(fight, pet):
            near = space.apart(me, pet) * CELL <= _FAMILIAR_FEET and not space.is_away(fight, pet)
            if near and not space.out_of_reach(fight, pet, target, 1):
                return pet if space.out_of_reach(fight, me, target, 1) else None
    return None


def why_not(fight: Fight, me: Combatant, deed: Deed, target: Combatant) -> str:
    action = deed.action
    if target is me and not action.helpful:
        return "the attacker"
    found = space.out_of_reach(fight, me, target, furthest(fight, me, action))
    if found and not (deed.known and courier(fight, me, action, target)):
        return found
    if fight.state.zones and (found := barriers.in_the_way(fight, me, target, action)):
        return found
    if action.affects:
        context = Context(fight, me, target, held=deed.held)
        for phrase in action.affects:
            if not holds((phrase,), context):
                return said((phrase,), "no legal target: only if ")
    banned = "cannot:attack" in fight.at_work and (action.is_attack or action.key in UNARMED)
    if banned and (ban := numbers.cannot(fight, me, "attack", target)):
        return f"no legal target, because of {ban}"
    return forbidden(fight, me, action, target) if me.conditions else ""


def another(use: uses.Use, text: str, but: Iterable[Combatant] = ()) -> Combatant | None:
    """Ask its user for a new target among its enemies, if there is a legal one."""
    fight, me, deed = use.fight, use.me, deeds.plain(use.action)
    legal = [c for c in fight.enemies(me) if c not in but and not why_not(fight, me, deed, c)]
    if not legal:
        return None
    options = (*(Option(each.id, each.name) for each in legal), Option(NO, "Nobody"))
    answer = fight.ask(me, Question("new-target", use.action.name, text, options, legal[0].id))
    return next((each for each in legal if each.id == answer), None)


def shape_of(fight: Fight, me: Combatant, region: Region, upcast: int = 0) -> Shape:
    if region.shape == "space":
        return Shape("cube", 1)
    cells = (region.size + upcast * region.upcast) // CELL
    if region.shape == "emanation":
        return Shape("emanation", cells)
    square = "square-areas" in fight.rules.chosen
    return Shape(region.shape, max(1, cells), region.width // CELL, square=square)


def _walled_off(fight: Fight, me: Combatant, action: Action, cell: Cell) -> str:
    found = barriers.in_the_way(fight, me, Footprint(cell), action)
    found = found or ("" if action.teleports else barriers.between(fight, me, Footprint(cell)))
    return found and f"that spot is {found}"


def _too_far(fight: Fight, me: Combatant, action: Action, shape: Shape, cell: Cell) -> str:
    """Up or down; or else walled off."""
    if action.teleports:
        found = elevation.why_not_land(fight, me, action.furthest, cell)
    else:
        found = elevation.why_not_place(fight, me, action, shape, cell)
    return found or (_walled_off(fight, me, action, cell) if fight.state.zones else "")


def aim(
    fight: Fight, me: Combatant, deed: Deed, upcast: int = 0, level: int = 1
) -> Targets[Combatant] | Area | None:
    action = deed.action
    if deed.known and (deed.known.self_only or getattr(action, "narrative", False)):
        return None
    if region := action.area:
        barred = partial(forbidden, fight, me, action) if me.conditions else None
        walled = partial(_walled_off, fight, me, action) if fight.state.zones else None
        shape, far = shape_of(fight, me, region, upcast), max(1, action.furthest // CELL)
        if elevation.matters(fight, me) and (action.teleports or region.shape != "space"):
            walled = partial(_too_far, fight, me, action, shape)
        if region.shape == "space":
            if fight.theater:
                return None
            size = me.size if action.teleports else 1
            taken = partial(in_the_way, me)
            return Area(Shape("cube", size), action.furthest // CELL, taken, None, walled)
        if shape.kind == "cube" and not action.furthest:
            return Area(shape, shape.size, barred, None, partial(_adjoins, me, shape.size))
        # With no map, an aura may be round nobody else, so its maker can be the one named.
        is_aura = fight.theater and all(step.once for step in action.steps) and action.steps
        if shape.kind == "emanation" and (not shape.size or is_aura or sharing.sharers(fight, me)):
            shape = shape._replace(inner=True)
        return Area(shape, far, barred, None, None if shape.from_caster else walled)
    if not action.furthest:
        return None
    count = action.targets + upcast * action.upcast_targets
    if action.cantrip_targets:
        count += uses.cantrip_tier(level)
    near = (action.range or action.furthest) // CELL
    return Targets(partial(why_not, fight, me, deed), near, count, action.repeat)


def _adjoins(me: Combatant, size: int, corner: Cell) -> str:
    """A Cube that originates from the user."""
    return "the Cube must lie right beside it" * (distance(me, Footprint(corner, size)) != 1)


def in_the_way(me: Combatant, other: Combatant) -> str:
    return "" if other is me else "in that space"


def _point(use: uses.Use, region: Region) -> Footprint | None:
    """Where it spreads from, if not from its user. With no map, walls go by who is beyond them."""
    spreads = region.shape in ("sphere", "cylinder") and use.action.furthest
    if not (spreads and use.cell) or use.fight.theater:
        return None
    on_a_wall = any(use.cell in zone.cells for _, zone in barriers.standing(use.fight))
    return None if on_a_wall else Footprint(use.cell)


def _at_its_height(use: uses.Use, region: Region, centre: Combatant | None) -> elevation.Catches:
    fight, me, action, cell = use.fight, use.me, use.action, use.cell
    shape = shape_of(fight, me, region, use.upcast)
    tall = region.height // CELL if region.shape == "cylinder" else shape.size
    is_aimed = region is action.area
    origin = me if is_aimed and region.shape == "cube" and not action.furthest else centre
    if origin:
        is_thrown = is_aimed and region.shape in ("cone", "line")
        meets = elevation.tilted(fight, me, action, shape, cell) if is_thrown and cell else None
        return lambda other: rise(origin, other) <= tall and (not meets or meets(other))
    if is_aimed and cell:
        height = elevation.height_of(fight, me, action, shape, cell)
    else:
        height = elevation.floor_at(fight, cell)
    return lambda other: abs(other.height - height) <= tall


def caught(
    use: uses.Use,
    region: Region,
    affects: Iterable[str],
    among: Iterable[Combatant],
    centre: Combatant | None,
) -> list[Combatant]:
    """Those whom an area really touches: not too far above or below it, nor cut off from it."""
    fight, me = use.fight, use.me
    is_flat = "not airborne" in affects  # it lies on the ground, even under a flier
    uneven = not is_flat and elevation.matters(fight, me)
    reaches = _at_its_height(use, region, centre) if uneven else None
    found, point = [], _point(use, region) if fight.state.zones else None
    for other in among:
        if other is centre and region.shape == "emanation":
            continue
        near = not reaches or reaches(other)
        context = Context(fight, me, other, use.moment, use, use.held)
        parted = space.cut_off(fight, centre or me, other, None if centre else point)
        if near and not parted and holds(affects, context):
            found.append(other)
    return found


def _pushes(use: uses.Use) -> bool:
    steps = (each for step in use.steps for each in (step, *getattr(step, "on_fail", ())))
    return any(getattr(each, "do", "") in ("push", "blow") for each in steps)


def choose(use: uses.Use, among: list[Combatant], most: int, usual: Option) -> list[Combatant]:
    """Its user picks that many, if there are more. The `usual` answer takes them in order."""
    fight, left, chosen = use.fight, [*among], list[Combatant]()
    while len(chosen) < most < len(among):
        text = f"It can take {most - len(chosen)} more of those in the area. Whom?"
        options = (usual, *(Option(each.id, each.name) for each in left))
        answer = fight.ask(use.me, Question("targets", use.action.name, text, options, usual.id))
        if answer == usual.id:
            break
        chosen.append(fight.by_id[answer])
        left.remove(chosen[-1])
    return chosen + left[: most - len(chosen)]


def picked(use: uses.Use, among: list[Combatant]) -> list[Combatant]:
    """Of those in an area, as many as it can take, in the order in which it strikes them."""
    me, most = use.me, use.action.targets
    if 1 < most < len(among):
        among = choose(use, sorted(among, key=partial(distance, me)), most, NEAREST)
    if len(among) > 1 and _pushes(use):  # so that none is stopped by one who is about to move
        among = sorted(among, key=lambda each: -distance(me, each))
    return among


def aim_at(use: uses.Use, centre: Combatant) -> None:
    """Place the action's area with no one to ask: on that creature, or toward it."""
    fight, region = use.fight, use.action.area
    if region and region.shape != "space":
        use.cell = centre.at
        use.area = area(fight.board, shape_of(fight, use.me, region, use.upcast), use.me, centre.at)
        use.targets = fight.within(use.area)
