"""What a creature can do about effects: escape them, shake a friend out of one, or let go."""

from collections.abc import Iterator
from functools import partial

from fracas.effects import Effect
from fracas.geometry.areas import Shape
from fracas.geometry.grid import Cell, Footprint
from fracas.geometry.paths import Flood
from fracas.offers import Area, Offer, Order
from fracas.zones import Zone
from fracas_dnd5e import (
    barriers,
    book,
    common,
    d20,
    economy,
    elevation,
    lasting,
    numbers,
    space,
    zones,
)
from fracas_dnd5e.schema.lasting import Escape
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL, COSTS, SKILL_ABILITY, Cost


def way_out(effect: Effect) -> Escape | None:
    rule = book.rule_of(effect)
    if rule and rule.escape:
        return rule.escape
    return Escape() if effect.kind == "grappled" else None


def _struggle(fight: Fight, me: Combatant, effect: Effect) -> None:
    """With whichever of the skills it is best at."""
    escape = way_out(effect)
    assert escape
    dc = escape.dc or int(effect.params.get("dc", 10))
    if escape.ability or not escape.skills:
        test = d20.check(fight, me, escape.ability or "str", None, dc, purpose="escape")
    else:
        skill = max(escape.skills, key=lambda s: d20.skill_bonus(fight, me, SKILL_ABILITY[s], s))
        test = d20.check(fight, me, SKILL_ABILITY[skill], skill, dc, purpose="escape")
    if test.success:
        lasting.end(fight, effect)


def _helpable(fight: Fight, other: Combatant) -> Effect | None:
    for effect in fight.state.effects if other.conditions else ():
        escape = way_out(effect)
        if effect.target == other.id and (
            "shaken" in lasting.endings_of(effect) or (escape and escape.by_others)
        ):
            return effect
    return None


def _free(fight: Fight, order: Order[Combatant]) -> None:
    if effect := _helpable(fight, order.target):
        if "shaken" in lasting.endings_of(effect):
            lasting.end(fight, effect)
        else:
            _struggle(fight, order.actor, effect)


def _let_go(fight: Fight, me: Combatant, _: Order[Combatant]) -> None:
    for effect in lasting.holding(fight, me):
        lasting.end(fight, effect)


def offers(fight: Fight, me: Combatant) -> Iterator[Offer[Combatant]]:
    spent, pay = (
        economy.cannot_pay(fight, me, "action"),
        partial(economy.spend, fight, me, "action"),
    )
    holds = [effect for effect in fight.state.effects if effect.target == me.id and way_out(effect)]
    for index, effect in enumerate(holds):
        name = (effect.look or fight.rules.conditions[effect.kind]).name
        struggle = partial(_struggle, effect=effect)
        what = common.Common(
            "", "other", "breaking-chain", f"A check to stop being {name}.", struggle, lambda *_: ""
        )
        yield common.offer(
            fight,
            me,
            "escape" + f"-{index + 1}" * bool(index),
            f"Escape: {name}",
            what,
            COSTS["action"],
            spent,
            pay,
        )
    if any(other is not me and _helpable(fight, other) for other in fight.creatures):
        yield common.on_neighbour(
            fight,
            me,
            "free",
            "Wake or free",
            "hand",
            "End an effect that a helping hand can end.",
            lambda other: (
                "" if other is not me and _helpable(fight, other) else "not in need of it"
            ),
            partial(_free, fight),
        )
    if lasting.holding(fight, me):
        yield Offer(
            "let-go",
            "Let go",
            partial(_let_go, fight, me),
            cost="Free",
            icon="hand",
            text="Release all that you grapple.",
            any_time=True,
        )
    if "concentrating" in me.conditions:
        yield Offer(
            "drop-concentration",
            "Drop Concentration",
            lambda _: lasting.drop_concentration(fight, me),
            cost="Free",
            icon="meditation",
            text=fight.condition(me, "concentrating").text,
            any_time=True,
        )


def _moved(zone: Zone) -> str:
    """It is in `flow.once` for each cell that the zone has been moved this turn."""
    return f"moved {zone.name} {zone.source}"


def _relevel(fight: Fight, zone: Zone, to: Cell) -> None:
    """It goes up or down to whatever is there, if it would otherwise pass over or under that."""
    ground, now = book.ground_of(zone), int(zone.params["height"])
    there = space.ground(fight, to) if ground.rolls else elevation.floor_at(fight, to)
    misses = not ground.margin and abs(there - now) > int(zone.params["tall"])
    if ground.rolls or misses:
        far = ground.moves // CELL
        zone.params["height"] = max(now - far, min(there, now + far))


def _steer(fight: Fight, zone: Zone, cost: Cost, order: Order[Combatant]) -> None:
    assert order.cell
    economy.spend(fight, order.actor, cost)
    fight.flow.once += [_moved(zone)] * len(zones.path(zone, order.cell))
    if not fight.theater:
        _relevel(fight, zone, order.cell)
    zones.move(fight, zone, order.cell)
    zones.take_in(fight, zone, 0 if book.ground_of(zone).margin else order.area)
    lasting.settle(fight)


def _can_roll(fight: Fight, zone: Zone, feet: int, to: Cell) -> bool:
    """Straight, and so over a pit; or else round whatever is in its way."""
    grid, start = fight.board.grid, Footprint(zones.centre(zone))
    solid = fight.occupied(None) & ~grid.pack((start.at, to))
    is_clear = not solid & grid.pack(zones.path(zone, to)) and fight.sees(start, Footprint(to))
    if is_clear and not barriers.between(fight, start, Footprint(to)):
        return True
    ways = Flood(fight.board, grid.one(start.at), 1, budget=feet // CELL, solid=solid, rough_cost=1)
    return grid.has(ways.reached, to)


def _too_far(fight: Fight, zone: Zone, feet: int, to: Cell) -> str:
    if len(zones.path(zone, to)) * CELL > feet:
        return f"it moves at most {feet} ft"
    ground, start = book.ground_of(zone), Footprint(zones.centre(zone))
    if fight.theater:
        return ""
    if ground.firm and (wall := barriers.between(fight, start, Footprint(to))):
        return f"that spot is {wall}"
    return "something is in its way" * (ground.rolls and not _can_roll(fight, zone, feet, to))


def _steering(fight: Fight, me: Combatant, zone: Zone) -> Offer[Combatant]:
    """One that acts on all in its way may go in several legs, so as to be led round friends."""
    ground, grid = book.ground_of(zone), fight.board.grid
    gone, winds = CELL * fight.flow.once.count(_moved(zone)), zones.awaits_entry(fight, zone)
    left = (ground.strides * numbers.speed(fight, me) if ground.strides else ground.moves) - gone
    cost: Cost = "free" if gone and winds else ground.move_cost
    why_not = economy.cannot_pay(fight, me, cost)
    why_not = why_not or "it has moved this turn" * bool(gone and not (winds and left > 0))
    is_new = f"made {zone.name} {me.id}" in fight.flow.once
    why_not = why_not or "it can be moved only on a later turn" * is_new
    blind = "link" in zone.params and numbers.has(fight, me, "borrowed-eyes")  # it sees from there
    far = ground.tether // CELL or grid.width + grid.height
    return Offer(
        f"move-{zone.kind}",
        f"Move {zone.name}",
        partial(_steer, fight, zone, cost),
        "other",
        COSTS[cost],
        Area(Shape("cube", 1), far, why_not_at=partial(_too_far, fight, zone, left), blind=blind),
        why_not,
        lasting.ICON,
        f"Up to {max(0, left)} ft{', in as many straight legs as you like' * winds}.",
    )


def zone_offers(fight: Fight, me: Combatant) -> Iterator[Offer[Combatant]]:
    for barrier, zone in barriers.standing(fight):
        yield from barrier.offers(fight, zone, me)
    own = {z.kind: z for z in fight.state.zones if z.source == me.id and book.ground_of(z).moves}
    for zone in own.values():
        yield _steering(fight, me, zone)
