"""The round: initiative, then a list of steps that a profile lays out, taken one at a time."""

from collections.abc import Callable, Iterator

from fracas.dice import Dice
from fracas_bx import attacks, morale, movement, orders, wounds
from fracas_bx.state import ROUND_END, Combatant, Fight, Step, StepKind

Layout = Callable[[list[list[str]], list[str]], Iterator[Step]]
"""Takes the sides in blocks of equal initiative, highest first, and those that are parties."""

HEADINGS: dict[StepKind, str] = {
    "declare": "Declare",
    "monsters": "Monsters",
    "movement": "Movement",
    "missiles": "Missiles",
    "melee": "Melee",
    "results": "Results",
    "morale": "Morale",
    "slow": "Slow weapons",
}
_D6 = Dice.of(1, 6)


def referee(blocks: list[list[str]], parties: list[str]) -> Iterator[Step]:
    """Parties declare everything first. Monsters act as they go, unless they are tied."""
    if parties:
        yield Step("declare", parties)
    for sides in blocks:
        tied, monsters = len(sides) > 1, [side for side in sides if side not in parties]
        if monsters:
            yield Step("declare" if tied else "monsters", monsters)
        if tied or not monsters:
            yield Step("movement", sides)
            yield Step("missiles", sides, tied)
            yield Step("melee", sides, tied)
        if tied:
            yield Step("results", sides)
        if monsters:
            yield Step("morale", monsters)
    for sides in blocks:
        yield Step("slow", sides, len(sides) > 1)
        if len(sides) > 1:
            yield Step("results", sides)


def acting(fight: Fight) -> list[Combatant]:
    step = fight.flow.step
    if step is None or step.kind not in ("declare", "monsters"):
        return []
    return [me for me in fight.creatures if not me.closed and me.side in step.sides and me.able]


def advance(fight: Fight, layout: Layout) -> None:
    """Do the next one thing, passing over steps with nothing left in them."""
    flow = fight.flow
    if flow.step is None:
        _new_round(fight, layout)
    while step := flow.step:
        if _take(fight, step):
            return
        flow.cursor += 1
    fight.announce(ROUND_END)


def _initiative(fight: Fight, side: str) -> int:
    for me in fight.creatures if fight.state.round == 1 else ():
        if me.side == side and me.initiative is not None:
            fight.note(f"Initiative for {side}: {me.initiative}")
            return me.initiative
    return fight.roll(_D6, f"Initiative for {side}", None, side=side).total


def _new_round(fight: Fight, layout: Layout) -> None:
    flow = fight.flow
    fight.state.round += 1
    fight.phase(f"Round {fight.state.round}")
    flow.initiative, flow.steps, flow.cursor = {}, [], 0
    flow.moves, flow.doors, flow.strikes = {}, [], []
    for me in fight.creatures:
        me.begun = me.closed = me.moved = False
        me.used = []
    standing = {me.side for me in fight.creatures if me.present}
    for side in fight.sides:
        if side in standing:
            flow.initiative[side] = _initiative(fight, side)
    blocks = [
        [side for side, rolled in flow.initiative.items() if rolled == score]
        for score in sorted(set(flow.initiative.values()), reverse=True)
    ]
    if fight.log is not None:
        order = (" and ".join(sides) + " at the same time" * (len(sides) > 1) for sides in blocks)
        fight.note(f"Order: {', then '.join(order)}")
    with_characters = {me.side for me in fight.creatures if me.stats.is_hero}
    flow.steps = list(layout(blocks, [side for side in flow.initiative if side in with_characters]))


def _head(fight: Fight, step: Step) -> None:
    if not step.headed:
        step.headed = True
        fight.phase(HEADINGS[step.kind])


def _take(fight: Fight, step: Step) -> bool:
    """Whether the step had anything in it to do, or anyone to wait for."""
    flow = fight.flow
    match step.kind:
        case "declare" | "monsters":
            if waiting := bool(acting(fight)):
                _head(fight, step)
            return waiting
        case "movement":
            return _next_move(fight, step) or _next_door(fight, step)
        case "missiles" | "melee" | "slow":
            return _next_strike(fight, step)
        case "results":
            if not flow.held:
                return False
            _head(fight, step)
            while flow.held:
                wounds.land(fight, flow.held.pop(0))
            return True
        case "morale":
            if not step.sides:
                return False
            for side in step.sides:
                morale.check(fight, side)
            step.sides = []
            return True


def _next_move(fight: Fight, step: Step) -> bool:
    moves = fight.flow.moves
    for who in list(moves):
        if (me := fight.by_id[who]).side in step.sides:
            move = moves.pop(who)
            if me.able and (move.closing_on is None or _must_close(fight, me, move.closing_on)):
                _head(fight, step)
                movement.resolve(fight, me, move)
                return True
    return False


def _must_close(fight: Fight, me: Combatant, foe_id: str) -> bool:
    foe = fight.by_id[foe_id]
    return not foe.present or bool(fight.out_of_reach(me, foe, 1))


def _next_door(fight: Fight, step: Step) -> bool:
    doors = fight.flow.doors
    for use in list(doors):
        if (me := fight.by_id[use.by]).side in step.sides:
            doors.remove(use)
            if me.able:
                _head(fight, step)
                orders.resolve_door(fight, me, use)
                return True
    return False


def _next_strike(fight: Fight, step: Step) -> bool:
    strikes = fight.flow.strikes
    for strike in list(strikes):
        if strike.step == step.kind and (me := fight.by_id[strike.by]).side in step.sides:
            strikes.remove(strike)
            if me.able:
                _head(fight, step)
                attacks.resolve(fight, me, strike, tied=step.tied)
                return True
    return False
