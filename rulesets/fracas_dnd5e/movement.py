"""Moving by each kind of speed, and all that a move sets off on the way."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from fracas.effects import Until
from fracas.geometry.grid import Cell, Footprint, distance
from fracas.movement import Walk
from fracas.offers import MOVE, Offer, Order, Setting
from fracas.questions import Option
from fracas_dnd5e import (
    actions,
    barriers,
    book,
    economy,
    forced,
    hiding,
    jumping,
    lasting,
    numbers,
    reactions,
    space,
    triggers,
    zones,
)
from fracas_dnd5e.schema.steps import Move
from fracas_dnd5e.state import Combatant, Fight, Interlude
from fracas_dnd5e.terms import CELL, Mode, titled
from fracas_dnd5e.use import Use
from fracas_dnd5e.walks import dragged_by, modes, walk_of

_NO_SPEED = "its Speed is 0"
_HEIGHTS = (0, 5, 10, 15, 20, 30, 40, 60, 90, 120)


def _step_of(granted: Interlude) -> Move | None:
    return book.read_steps(granted.move)[0] if granted.move else None  # type: ignore[return-value]


def move_offer(
    fight: Fight, me: Combatant, granted: Interlude | None = None, mode: str = ""
) -> Offer[Combatant]:
    step, ways = _step_of(granted) if granted else None, modes(fight, me)
    mode = mode or (step and step.mode) or ways[0]
    pace = numbers.speed(fight, me, "walk" if mode == "jump" else mode)  # type: ignore[arg-type]
    left = granted.movement if granted else economy.movement_left(fight, me, mode)  # type: ignore[arg-type]
    walk, prone = walk_of(fight, me, left, mode, step), "prone" in me.conditions
    why_not = "" if pace else _NO_SPEED
    if me.id in fight.state.inside:
        why_not = "it is inside another creature"
    made = Offer(
        MOVE,
        "Crawl" if prone else "Move" if mode == "walk" else titled(mode),
        partial(_move, fight, mode, granted),
        "move",
        f"{left} ft",
        walk,
        why_not or ("too little movement is left" if walk.budget < walk.cost else ""),
        "walking-boot",
        "Every foot costs one extra." if prone else "Split it round your actions as you like.",
    )
    if len(ways) > 1 and not (step and step.mode):
        made.settings = (Setting("mode", "Speed", tuple(Option(m, titled(m)) for m in ways)),)
        made.tailor = lambda settings: move_offer(fight, me, granted, settings["mode"])
    return made


def _pay(me: Combatant, granted: Interlude | None, feet: int) -> None:
    if granted:
        granted.movement = max(0, granted.movement - feet)
    else:
        me.moved += feet


def _move(fight: Fight, mode: str, granted: Interlude | None, order: Order[Combatant]) -> None:
    me, walk, route = order.actor, order.offer.aim, order.route
    assert isinstance(walk, Walk) and route
    step = _step_of(granted) if granted else None
    through, asked = step.through if step else (), []
    aloft, was_at = space.altitude(fight, me), me.at
    dragged = dragged_by(fight, me)

    def provoke(enemy: Combatant) -> None:
        if enemy not in asked:
            asked.append(enemy)
            reactions.opportunity_attack(fight, enemy, me)

    def arrive() -> None:
        if fight.field.map.heights and mode != "jump":
            floor = space.ground(fight, me.at, me.size)
            stays_up = mode == "fly" or forced.PERCHED in me.conditions
            me.height = max(me.height, floor) if stays_up else floor + min(0, aloft)
        for other in fight.within(fight.board.grid.covered(me)) if granted and through else ():
            assert granted
            if (
                other is not me
                and other.id not in granted.passed
                and other.id not in fight.state.inside
            ):
                granted.passed.append(other.id)
                use = Use.resumed(fight, me, granted.label, granted.params)
                use.heading = granted.label
                use.run_on(other, through)
            aside = step and step.displaces and other is not me
            if aside and other.present and other.id not in fight.state.inside:
                fight.make_room(other)
        zones.notice(fight)
        triggers.fire(fight, "stepped", me)

    for effect in lasting.holding(fight, me) if dragged else ():
        effect.params["dragged"] = 1
    watched = fight.state.zones or (
        "stepped" in fight.at_work
        and ("stepped" in book.roster(fight).watchers or book.entries(fight, me, "stepped"))
    )
    me.moving = mode
    spent = walk.travel(
        fight, me, route, provoke, arrive if watched or through or fight.field.map.heights else None
    )
    me.moving = ""
    _pay(me, granted, spent * CELL)
    path = route.cells[: route.costs.index(spent) + 1]
    me.run_up = me.run_up[:-1] + path if me.run_up[-1:] == [was_at] else path
    if walk.diagonals is not None:
        me.diagonals += sum(a[0] != b[0] and a[1] != b[1] for a, b in pairwise(path))
    if dragged:
        _drag(fight, me, path)
    if fight.field.map.heights:
        me.height = max(me.height, space.ground(fight, me.at, me.size) + min(0, aloft))
        forced.keep_up(fight, me)
    if granted and step and step.mode == "jump":
        granted.movement = 0
    triggers.fire(fight, "moved", me)
    if fight.state.effects:
        hiding.notice(fight, but=me)
    actions.tidy(fight)


def _drag(fight: Fight, me: Combatant, path: list[Cell]) -> None:
    """Whoever it holds keeps the same place beside it, or the nearest to that."""
    grid, was_at = fight.board.grid, path[0]
    for effect in lasting.holding(fight, me):
        held = fight.by_id[effect.target]
        wanted = (held.at[0] + me.at[0] - was_at[0], held.at[1] + me.at[1] - was_at[1])
        free = fight.board.gait(held.size).places & ~grid.touching(fight.occupied(held), held.size)
        if not distance(held, Footprint(was_at, me.size)):  # it is held within its space
            free = fight.board.gait(held.size).places & grid.around(me, 0, held.size)
        near = grid.unpack(free & grid.around(me, int(effect.params.get("reach", 1)), held.size))
        at = min(near, key=lambda c: abs(c[0] - wanted[0]) + abs(c[1] - wanted[1]), default=held.at)
        if effect.params.pop("dragged", 0) and at != held.at:
            dx, dy = held.at[0] - was_at[0], held.at[1] - was_at[1]
            beside = ((x + dx, y + dy) for x, y in path[1:-1])
            passed = [each for each in beside if grid.has(fight.board.gait(held.size).places, each)]
            fight.place(held, at, me)
            held.height = space.ground(fight, at, held.size) + max(0, space.altitude(fight, me))
            zones.drag_through(fight, held, [*passed, at])


def _effort(me: Combatant, mode: Mode) -> int:
    """Swimming on its walking Speed costs double."""
    return 2 if "ethereal" in me.conditions else 2 if mode == "walk" else 1


def _change_height(
    fight: Fight, mode: Mode, granted: Interlude | None, order: Order[Combatant]
) -> None:
    """Leaving a reach upward provokes as any move does."""
    me = order.actor
    cells = int(order.setting("feet")) // CELL * (-1 if mode == "burrow" else 1)
    change, home = cells - space.altitude(fight, me), me.height
    threat = walk_of(fight, me, 0, mode).threat
    for enemy in fight.enemies(me) if threat else ():
        reach = threat(enemy) if threat else 0
        near, me.height = space.apart(me, enemy) <= reach, home + change
        leaves, me.height = cells < 0 or space.apart(me, enemy) > reach, home
        if reach and near and leaves:
            reactions.opportunity_attack(fight, enemy, me)
    if me.state == "up" and me.height == home and numbers.speed(fight, me, mode):
        _pay(me, granted, abs(change) * CELL * _effort(me, mode))
        inside = [fight.by_id[each] for each, host in fight.state.inside.items() if host == me.id]
        for each in (me, *inside, *(dragged_by(fight, me) if cells >= 0 else ())):
            each.height = max(
                each.height + change, space.ground(fight, each.at, each.size) + min(0, cells)
            )
        fight.note(
            f"{me.name} is {abs(cells) * CELL} ft {'under' if cells < 0 else 'above'} the ground"
            if cells
            else f"{me.name} is on the ground",
            me,
        )
        triggers.fire(fight, "moved", me)
    actions.tidy(fight)


def height_offers(
    fight: Fight, me: Combatant, granted: Interlude | None = None
) -> Iterator[Offer[Combatant]]:
    ways = modes(fight, me) if not fight.theater and me.id not in fight.state.inside else []
    stroke = "swim" if "swim" in ways else "walk"
    upward = stroke if fight.scene.underwater and "fly" not in ways else "fly"
    for mode in ways:
        if mode in (upward, "burrow"):
            now = abs(space.altitude(fight, me)) * CELL
            left = granted.movement if granted else economy.movement_left(fight, me, mode)
            left = left // _effort(me, mode) // CELL * CELL
            listed = {*_HEIGHTS, now + left, max(0, now - left)} if mode == upward else {0, 5}
            listed |= {
                abs(c.height - me.height + now // CELL) * CELL
                for c in fight.enemies(me)
                if mode == upward
            }
            floor, upright = space.ground(fight, me.at, me.size), 1 if mode == upward else -1
            options = [
                Option(str(feet), f"{feet} ft" if feet else "Ground")
                for feet in sorted(listed)
                if 0 < abs(feet - now) <= left
                and barriers.lets_rise(fight, me, floor + feet // CELL * upright)
            ]
            yield Offer(
                "rise" if mode == upward else "dig",
                {"fly": "Rise or land", "burrow": "Dig or surface"}.get(mode, "Swim up or down"),
                partial(_change_height, fight, mode, granted),
                cost="Movement",
                why_not=""
                if options
                else "the way is barred"
                if left
                else "too little movement is left",
                icon="feathered-wing" if mode == upward else "dig-hole",
                text="Straight up or down. Underground, it has Total Cover.",
                settings=(
                    Setting(
                        "feet",
                        "Height" if mode == upward else "Depth",
                        tuple(options) or (Option(str(now), "Stay"),),
                    ),
                ),
            )


def _jump_offer(fight: Fight, me: Combatant) -> Offer[Combatant]:
    """A Long Jump clears Difficult Terrain and gaps. Without a run-up it is half as long."""
    feet = min(jumping.long(fight, me), economy.movement_left(fight, me)) // CELL * CELL
    walk, why_not = walk_of(fight, me, feet, "jump"), "" if feet else "it cannot jump even 5 ft"
    text = "As many feet as your Strength after a 10 ft run, or else half."
    return Offer(
        "long-jump",
        "Long Jump",
        partial(_move, fight, "jump", None),
        "other",
        f"{feet} ft",
        walk,
        why_not,
        "jump-across",
        text,
    )


def _leap(fight: Fight, feet: int, order: Order[Combatant]) -> None:
    me = order.actor
    me.moved, me.run_up = me.moved + feet, []
    fight.apply(me, "leaping", me, Until("any-end"), jumped=feet // CELL)
    me.height = barriers.stopped_at(fight, me, me.height + feet // CELL)
    fight.note(f"{me.name} jumps {feet} ft up", me)


def _high_jump_offer(fight: Fight, me: Combatant) -> Offer[Combatant]:
    feet = min(jumping.high(fight, me), economy.movement_left(fight, me)) // CELL * CELL
    return Offer(
        "high-jump",
        "High Jump",
        partial(_leap, fight, feet),
        cost=f"{feet} ft",
        why_not="" if feet else "it cannot jump even 5 ft up",
        icon="jump-across",
        text="3 ft plus your Strength modifier after a 10 ft run, or else half. From the top, make"
        " one attack or step onto a ledge.",
    )


def _stand(fight: Fight, order: Order[Combatant]) -> None:
    order.actor.moved += numbers.speed(fight, order.actor) // 2
    lasting.cure(fight, order.actor, "prone")


def stand_offer(fight: Fight, me: Combatant) -> Offer[Combatant]:
    pace, left = numbers.speed(fight, me), economy.movement_left(fight, me)
    short = f"it takes {pace // 2} ft, with {left} ft left" if left < pace // 2 else ""
    if ban := numbers.cannot(fight, me, "stand"):
        short = f"{ban} forbids it"
    text = "Spend half your Speed to stop being Prone."
    return Offer(
        "stand",
        "Stand up",
        partial(_stand, fight),
        "ready",
        f"{pace // 2} ft",
        None,
        short if pace else _NO_SPEED,
        "person",
        text,
    )


def other_offers(fight: Fight, me: Combatant) -> Iterator[Offer[Combatant]]:
    yield from height_offers(fight, me)
    held, grid = "" if numbers.speed(fight, me) else _NO_SPEED, fight.board.grid
    if "prone" not in me.conditions:
        if not numbers.immune(fight, me, "prone"):
            text = "Harder to hit from afar, and easier from beside you."
            yield Offer(
                "drop-prone",
                "Drop prone",
                lambda _: _drop_prone(fight, me),
                "other",
                "Free",
                None,
                held,
                "falling",
                text,
            )
        near = grid.around(me, 4) & fight.board.difficult
        if not space.altitude(fight, me) and me.id not in fight.state.inside:
            if near or fight.field.map.heights:
                yield _jump_offer(fight, me)
            if fight.field.map.heights or any(c.height > me.height for c in fight.enemies(me)):
                yield _high_jump_offer(fight, me)
    if at_edge(fight, me) or (me.temperament or me.stats.temperament) == "coward":
        yield flee_offer(fight, me)


def flee_offer(fight: Fight, me: Combatant) -> Offer[Combatant]:
    why_not = "" if numbers.speed(fight, me) else _NO_SPEED
    why_not = why_not or "it is not at the map’s edge" * (not at_edge(fight, me))
    if not why_not and not economy.movement_left(fight, me, modes(fight, me)[0]):
        why_not = "too little movement is left"
    if not why_not and fight.state.zones and barriers.shut_in(fight, me):
        why_not = "it is shut in"
    text = "Leave the map, and the fight."
    return Offer(
        "flee", "Flee", lambda _: _flee(fight, me), "flee", "5 ft", None, why_not, "run", text
    )


def _drop_prone(fight: Fight, me: Combatant) -> None:
    lasting.impose(fight, me, "prone", me)


def at_edge(fight: Fight, me: Combatant) -> bool:
    grid, (x, y) = fight.board.grid, me.at
    return fight.theater or not (x and y) or x + me.size == grid.width or y + me.size == grid.height


def _flee(fight: Fight, me: Combatant) -> None:
    threat = walk_of(fight, me, 0, modes(fight, me)[0]).threat
    for enemy in fight.enemies(me):
        if threat and me.state == "up" and 0 < space.apart(me, enemy) <= threat(enemy):
            reactions.opportunity_attack(fight, enemy, me)
    if me.state == "up" and numbers.speed(fight, me):
        lasting.dismiss(fight, me, "flees")
