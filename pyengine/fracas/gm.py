"""The game master's commands, and queued dice. Most also work while a question is open."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, get_args
from urllib.parse import unquote

from fracas import commands, doors, events, reminders
from fracas.arena import bounded
from fracas.content import Temperament
from fracas.dice import MAX_SIDES, Dice
from fracas.errors import BadInput, Refused, look_up, one_of
from fracas.fight import AnyFight
from fracas.models import one_line, slug
from fracas.movement import no_room
from fracas.own_conditions import with_own
from fracas.state import Queued
from fracas.turns import TurnOrder

MAX_REMINDERS = 1000
_SWITCH = {"on": True, "off": False}


def _amount(word: str) -> int:
    if (amount := commands.number(word, "the amount")) < 0:
        raise BadInput(f"the amount cannot be negative, as {amount} is")
    return amount


def _several(fight: AnyFight, who: str, otherwise: str = "") -> list[Any]:
    targets = list(dict.fromkeys(commands.creature(fight, each) for each in who.split(",")))
    for target in targets:
        if not target.present:
            raise Refused(f"{target.name} is out of the fight{otherwise}")
    return targets


def _damage(fight: AnyFight, who: str, amount: str, kind: str = "") -> None:
    targets, dealt = _several(fight, who), _amount(amount)
    kind = kind and one_of("damage type", kind, fight.rules.damage_types)
    for target in targets:
        if target.present:
            fight.rules.damage(fight, target, dealt, kind)


def _heal(fight: AnyFight, who: str, amount: str) -> None:
    for target in _several(fight, who, "; set its hp to bring it back"):
        fight.rules.heal(fight, target, _amount(amount))


def _set(fight: AnyFight, *words: str) -> None:
    rules, value = fight.rules, commands.number(words[-1], "the value")
    target = commands.creature(fight, words[0]) if len(words) == 3 else None
    pools = target.pools if target else fight.state.pools
    meters = rules.meters(fight, target) if target else rules.shared_meters(fight)
    pool = bounded(meters, pools, words[-2], value)
    meter = next(meter for meter in meters if meter.id == pool)
    shown = f"{meter.maximum - value} marked" if meter.marked else str(value)
    phrase = f"has {meter.label} set to {shown}" if target else f"{meter.label} is set to {shown}"
    change, pools[pool] = value - pools[pool], value
    fight.emit(events.PoolChanged(None, target and target.id, pool, change, value, phrase))
    if target:
        rules.reconcile(fight, target)


def _condition(fight: AnyFight, word: str) -> str:
    return one_of("condition", word, with_own(fight.rules.conditions, fight.library))


def _add(fight: AnyFight, who: str, condition: str, rounds: str = "0") -> None:
    targets, kind, lasting = _several(fight, who), _condition(fight, condition), _amount(rounds)
    for target in targets:
        reminders.give(fight, target, kind, lasting)


def _effect(fight: AnyFight, who: str, written: str, rounds: str = "0") -> None:
    if not slug(name := one_line(unquote(written))[:80]):
        raise BadInput("an effect's name needs a letter or a digit")
    for target in _several(fight, who):
        if len(fight.state.reminders) >= MAX_REMINDERS:
            raise Refused(f"a fight may have at most {MAX_REMINDERS:,} named effects")
        reminders.add(fight, target, f"_{slug(name)}", name, _amount(rounds))
        fight.emit(events.ConditionChanged(None, target.id, f"_{slug(name)}", name, True))


def _remove(fight: AnyFight, who: str, condition: str) -> None:
    target = commands.creature(fight, who)
    is_condition = condition.casefold() in target.conditions
    if not is_condition and (
        named := reminders.forget(fight, target, f"_{slug(unquote(condition))}")
    ):
        fight.emit(events.ConditionChanged(None, target.id, named.kind, named.name, False))
        reminders.lift(fight, target, named)
        return
    kind = condition if condition in target.conditions else _condition(fight, condition)
    if not fight.effects_on(target, kind):
        cause = "has it through another condition" if kind in target.conditions else "is without it"
        raise Refused(f"cannot remove {kind}: {target.name} {cause}")
    fight.rules.remove_condition(fight, target, kind)


def _dismiss(fight: AnyFight, who: str) -> None:
    for target in _several(fight, who):
        fight.rules.dismiss(fight, target)


def _order(fight: AnyFight, who: str, place: str) -> None:
    target, flow, number = commands.creature(fight, who), fight.flow, _amount(place)
    if not isinstance(flow, TurnOrder):
        raise Refused(f"{fight.rules.name} has no order of turns")
    if target.id not in flow.order:
        raise Refused(f"{target.name} takes no turn of its own")
    if not 1 <= number <= len(flow.order):
        raise BadInput(f"the place runs from 1 to {len(flow.order)}, not {number}")
    flow.order.remove(target.id)
    flow.order.insert(number - 1, target.id)
    fight.note(f"{target.name} takes place {number} in the order")


def _hide(fight: AnyFight, who: str, *, hidden: bool) -> None:
    for target in _several(fight, who):
        target.hidden = hidden
        fight.note(f"{target.name} is {'hidden from' if hidden else 'shown to'} the players")


def _side(fight: AnyFight, who: str, side: str) -> None:
    for target in _several(fight, who):
        target.side = _named_side(fight, side)
        fight.note(f"{target.name} now fights for {target.side}")


def _temperament(fight: AnyFight, who: str, word: str) -> None:
    chosen = look_up("temperament", word, {"usual": None} | {t: t for t in get_args(Temperament)})
    for target in _several(fight, who):
        target.temperament = chosen
        fight.note(f"The app plays {target.name} as {f'a {chosen}' if chosen else 'usual'}")


def _named_side(fight: AnyFight, side: str) -> str:
    return look_up("side", slug(side), {slug(side): side for side in fight.sides})


def _height(fight: AnyFight, who: str, cells: str) -> None:
    target = commands.creature(fight, who)
    target.height = fight.field.map.ground_at(target.at) + _amount(cells)
    fight.note(f"{target.name} is {fight.rules.length(_amount(cells))} above the ground")


def _roll(fight: AnyFight, *words: str) -> None:
    fight.roll(Dice.parse(" ".join(words)), "".join(words), None)


def _fog(fight: AnyFight, wanted: str) -> None:
    fight.state.fog = look_up("choice", wanted, _SWITCH)
    fight.note(f"The players see {'what the party sees' if fight.state.fog else 'the whole map'}")


def _place(fight: AnyFight, who: str, where: str) -> None:
    target, at = commands.creature(fight, who), commands.cell(where)
    if why_not := no_room(fight, target, at):
        raise Refused(f"cannot place {target.name}: {why_not}")
    fight.state.inside.pop(target.id, None)
    fight.place(target, at)


def _door(fight: AnyFight, which: str, position: str) -> None:
    numbers = {str(index + 1): index for index in range(len(fight.field.map.doors))}
    index = look_up("door", which, numbers)
    is_open = look_up("position", position, {"open": True, "closed": False})
    if not is_open and (why_not := doors.why_it_cannot_shut(fight, index)):
        raise Refused(f"cannot close the door: {why_not}")
    fight.set_door(index, is_open)
    fight.note(f"A door {'opens' if is_open else 'closes'}")


def _spawn(fight: AnyFight, block: str, side: str, where: str) -> None:
    at = commands.cell(where)
    if not fight.board.grid.inside(at):
        raise Refused(f"{at[0]},{at[1]} is off the map")
    fight.spawn(fight.library.creature(slug(block)), _named_side(fight, side), at)


def _theater(fight: AnyFight, wanted: str) -> None:
    fight.set_theater(look_up("choice", wanted, _SWITCH))
    fight.note("The map is put away" if fight.theater else "The map is back")


def _draw(fight: AnyFight) -> None:
    if fight.rules.outcome(fight):
        raise Refused("the fight is over")
    fight.rules.call_off(fight)


def _resume(fight: AnyFight) -> None:
    if not fight.state.called_off:
        raise Refused("the fight was not called a draw")
    fight.state.called_off = False
    fight.note("The fight goes on")


_VERBS: dict[str, tuple[Callable[..., None], tuple[int, ...], str]] = {
    "damage": (_damage, (2, 3), "gm damage ID N [TYPE]"),
    "heal": (_heal, (2,), "gm heal ID N"),
    "set": (_set, (2, 3), "gm set [ID] POOL N"),
    "add": (_add, (2, 3), "gm add ID CONDITION [ROUNDS]"),
    "effect": (_effect, (2, 3), "gm effect ID NAME [ROUNDS]"),
    "remove": (_remove, (2,), "gm remove ID CONDITION"),
    "place": (_place, (2,), "gm place ID X,Y"),
    "door": (_door, (2,), "gm door N open|closed"),
    "spawn": (_spawn, (3,), "gm spawn CREATURE SIDE X,Y"),
    "dismiss": (_dismiss, (1,), "gm dismiss ID"),
    "order": (_order, (2,), "gm order ID PLACE"),
    "side": (_side, (2,), "gm side ID SIDE"),
    "temperament": (_temperament, (2,), "gm temperament ID brute|skirmisher|caster|coward|usual"),
    "height": (_height, (2,), "gm height ID CELLS"),
    "hide": (partial(_hide, hidden=True), (1,), "gm hide ID"),
    "show": (partial(_hide, hidden=False), (1,), "gm show ID"),
    "roll": (_roll, tuple(range(1, 40)), "gm roll 2d6+3"),
    "fog": (_fog, (1,), "gm fog on|off"),
    "theater": (_theater, (1,), "gm theater on|off"),
    "draw": (_draw, (0,), "gm draw"),
    "resume": (_resume, (0,), "gm resume"),
}


def _queue_dice(fight: AnyFight, words: list[str]) -> None:
    found = re.fullmatch(r"d([0-9]{1,4})", words[0].lower()) if words else None
    if not found or not 1 <= (sides := int(found[1])) <= MAX_SIDES:
        raise BadInput("write it like: dice d20 15 3, or: dice d6 always 4")
    always = len(words) > 1 and words[1].lower() == "always"
    listed = ",".join(words[1 + always :]).replace(",", " ").split()
    faces = [commands.number(word, "a face") for word in listed]
    if wrong := [face for face in faces if not 1 <= face <= sides]:
        raise BadInput(f"a d{sides} cannot show {wrong[0]}")
    if always and len(faces) != 1:
        raise BadInput(f"write it like: dice d{sides} always 1")
    waiting = fight.state.dice.pop(sides, None)
    if faces:
        earlier = waiting.faces if waiting and not waiting.always and not always else []
        fight.state.dice[sides] = Queued(earlier + faces, always)


def is_edit(words: list[str]) -> bool:
    """Whether the line is for `edit`. `gm use` takes one of the game's own offers instead."""
    opening = [word.lower() for word in words[:2]]
    return opening[:1] in (["gm"], ["dice"]) and opening != ["gm", "use"]


def needs_a_lull(words: list[str]) -> bool:
    """A rule that is part-way through has its map and its creatures in hand."""
    first, second, *_ = (word.lower() for word in [*words, ""])
    return first == "gm" and second in ("spawn", "theater", "order", "side", "draw")


def edit(fight: AnyFight, words: list[str]) -> None:
    """Carry out a line that starts with `gm` or `dice`."""
    if words[0].lower() == "dice":
        _queue_dice(fight, words[1:])
        return
    run, counts, usage = look_up("gm command", words[1] if words[1:] else "", _VERBS)
    if len(words) - 2 not in counts:
        raise BadInput(f"write it like: {usage}")
    fight.note("Game master", ruling=True)
    run(fight, *words[2:])
