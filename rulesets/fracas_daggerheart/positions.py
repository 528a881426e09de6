"""Steps that move creatures, or bring new ones in."""

from dataclasses import replace

from fracas import movement
from fracas.geometry.grid import Cell, Footprint, distance
from fracas.movement import Walk, no_room, spread
from fracas_daggerheart import aims, conditions, spotlight
from fracas_daggerheart.state import Call, Character, Fight
from fracas_daggerheart.vocabulary import SQUARES, Move, Push, Summon

_MOST_SUMMONED, _MOST_IN_A_FIGHT = 16, 80


def walk(me: Character, budget: int, *, moved: bool = False) -> Walk[Character]:
    return Walk(budget, lambda c: c.side != me.side and c.state == "up", moved=moved)


def can_close_in(fight: Fight, me: Character, target: Character, reach: int, budget: int) -> bool:
    if not fight.out_of_reach(me, target, reach):
        return True
    if "restrained" in me.conditions or distance(me, target) > reach + budget:
        return False
    return walk(me, budget).route_to(fight, me, target, reach) is not None


def close_in(fight: Fight, me: Character, target: Character, reach: int, budget: int) -> bool:
    """Walk until the target is in reach, if that can be done."""
    if not fight.out_of_reach(me, target, reach):
        return True
    going = walk(me, budget)
    if "restrained" in me.conditions or not (route := going.route_to(fight, me, target, reach)):
        return False
    going.travel(fight, me, route)
    conditions.reveal(fight, me)
    return True


def push(use: "aims.Use", step: Push, found: list[Character]) -> None:
    fight, me = use.fight, use.me
    for target in found:
        if me is None or fight.theater:
            fight.note(f"{target.name} is thrown to {step.to.replace('-', ' ').title()} range")
            if fight.theater and step.to != "melee":
                fight.seat(target)
        elif step.to != "melee":
            burst = use.power.feature.aim.at == "group" and use.cell
            source = replace(me, at=burst, size=1) if burst else me
            cells = SQUARES[step.to] - distance(source, target) * (not step.further)
            movement.push(fight, target, source if distance(source, target) else me, cells)
        elif distance(me, target) > 1:
            beside = fight.board.grid.unpack(fight.board.grid.around(me, 1, target.size))
            free = [
                at
                for at in beside
                if not no_room(fight, target, at) and fight.sees(me, Footprint(at, target.size))
            ]
            if free:
                fight.place(target, min(free, key=lambda at: spread(at, target.at)), me)


def move(use: "aims.Use", step: Move, found: list[Character]) -> None:
    fight, me = use.fight, use.me
    if me is None or me.state != "up":
        return
    if "restrained" in me.conditions:
        fight.note(f"{me.name} is Restrained, and stays put", me)
    elif step.to == "target":
        if found:
            close_in(fight, me, found[0], 1, 2 * max(aims.reach(me, use.power), SQUARES["close"]))
    elif fight.theater:
        fight.note(f"{me.name} moves clear", me)
        fight.seat(me)
    else:
        spot = use.cell and step.to == "place" and fight.room_near(use.cell, me.size, but=me)
        cells = [spot] if spot else fight.board.grid.unpack(use.area)
        if free := [at for at in cells if not no_room(fight, me, at)]:
            fight.place(me, max(free, key=lambda at: spread(at, me.at)), me)
            conditions.reveal(fight, me)
        else:
            fight.note(f"There is no room for {me.name} there", me)


def kin(fight: Fight, me: Character, target: Character) -> list[Character]:
    """The others of its kind who could join a Group Attack on the target."""
    return [
        each
        for each in fight.allies(me)
        if each.stats.id == me.stats.id
        and (fight.theater or distance(each, target) <= SQUARES["close"])
        and each.id not in fight.flow.taken
    ]


def gather(use: "aims.Use", found: list[Character]) -> bool:
    """Ruling: only those who find room beside the target take part, and each is spotlighted."""
    fight, me = use.fight, use.me
    if me is None or not found:
        return False
    target, budget = found[0], 2 * SQUARES["close"]
    joined = [e for e in (me, *kin(fight, me, target)) if close_in(fight, e, target, 1, budget)]
    for each in joined:
        if each is not me:
            spotlight.count(fight, each)
    use.crowd = len(joined)
    fight.note(f"{use.crowd} attack as one" if joined else "None of them can get there", me)
    return bool(joined)


def _arrival(fight: Fight, anchor: Character, heroes: list[Character], cells: int) -> Cell:
    """A place that far from the nearest hero and in their sight, as near the anchor as may be."""
    grid = fight.board.grid
    free = fight.board.gait(1).places & ~fight.occupied()
    for apart in range(min(cells, SQUARES["far"]), 1, -1) if heroes else ():
        inner = outer = 0
        for hero in heroes:
            inner |= grid.around(hero, apart - 1)
            outer |= grid.around(hero, apart)
        ring = sorted(grid.unpack(free & outer & ~inner), key=lambda at: spread(at, anchor.at))
        for at in ring[:20]:
            if any(fight.sees(hero, Footprint(at)) for hero in heroes):
                return at
    return anchor.at


def summon(use: "aims.Use", step: Summon, number: int) -> None:
    fight, me = use.fight, use.me
    heroes = aims.foes(fight, me)
    number *= sum(each.stats.is_hero for each in fight.creatures) if step.per_hero else 1
    anchor = me or next((c for c in fight.creatures if not c.stats.is_hero), None)
    if anchor is None or step.creature not in fight.library.ids("creatures"):
        text = f"This fight has no {step.creature}: the game master brings in {number}"
        fight.note(text, me, ruling=True)
        return
    block, made = fight.library.creature(step.creature), []
    if step.replace and me and me.present:
        me.pools["hp"] = 0
        fight.set_state(me, "dead", None, f"becomes {block.name}")
        conditions.lapse(fight, "source-defeated", me)
    at = _arrival(fight, anchor, heroes, SQUARES[step.range]) if step.range else anchor.at
    for arrived in range(number):
        crowded = arrived == _MOST_SUMMONED or len(fight.creatures) >= _MOST_IN_A_FIGHT
        if crowded or fight.room_near(at, block.footprint) is None:
            fight.note(f"There is no room for {number - arrived} more", me, ruling=True)
            break
        made.append(fight.spawn(block, anchor.side, at).id)
    if step.spotlight and made and not block.is_hero:
        fight.flow.calls.append(Call(made, len(made)))
