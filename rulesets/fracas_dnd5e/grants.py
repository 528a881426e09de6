"""Steps that give the user something more to do: a move, a teleport, an action or a spell."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fracas_dnd5e import book, casting, common, deeds, economy, forced, numbers, space, targeting
from fracas_dnd5e.deeds import Deed
from fracas_dnd5e.performers import foretells, performs
from fracas_dnd5e.schema.steps import Cast, Move, Teleport, UseAction
from fracas_dnd5e.state import Combatant
from fracas_dnd5e.terms import CELL

if TYPE_CHECKING:
    from fracas_dnd5e.use import Use


def _feet(step: Move, use: Use) -> int:
    modes = ("walk", "fly", "swim") if step.mode in (None, "jump") else (step.mode,)
    pace = max(numbers.speed(use.fight, use.me, mode) for mode in modes)  # type: ignore[arg-type]
    return pace and (step.feet or int(pace * step.share)) // CELL * CELL


@performs(Move)
def _move(step: Move, use: Use) -> None:
    me = use.me
    if not (feet := _feet(step, use)) or economy.movement_left(use.fight, me) < step.spends:
        use.fight.note(f"{me.name} cannot move", me)
        return
    me.moved += step.spends
    granted = use.grant()
    granted.movement, granted.move = feet, book.write_steps([step])


@foretells(Move)
def _foretell_move(step: Move, use: Use) -> float:
    kept, worth = use.target, 0.0
    for use.target in use.fight.enemies(use.me) if step.through else ():  # noqa: B020
        if (
            space.apart(use.me, use.target) + use.me.size + use.target.size - 1
            <= _feet(step, use) // CELL
        ):
            worth = max(worth, use.worth(step.through))
    use.target = kept
    return worth


@performs(Teleport)
def _teleport(step: Teleport, use: Use) -> None:
    region = use.action.area
    if use.cell and region and region.shape == "space":
        forced.teleport(use.fight, use.target, use.cell, step.feet)
    elif use.fight.theater:
        forced.teleport_clear(use.fight, use.target, step.feet)
    else:
        use.grant().teleport = step.feet


def _open_to(step: UseAction | Cast, use: Use) -> list[Deed]:
    fight, me = use.fight, use.me
    if isinstance(step, Cast):
        return list(deeds.cast_by(fight.library, me.stats, step))
    named = [each for each in book.of(fight, me).deeds if each.payer.key in step.of]
    return [each for each in named if not economy.used_up(fight, me, each.payer, each.held)]


def _at_once(use: Use, deed: Deed, target: Combatant) -> None:
    fight, me = use.fight, use.me
    inner = casting.begin(fight, me, deed, [target])
    inner.moment = use.moment
    economy.use_up(fight, me, deed.payer, deed.held)
    fight.acted(me, deed.label, [target] * (target is not me))
    if not deed.known or casting.cast(inner, deed):
        inner.resolve()


@performs(UseAction, Cast)
def _take(step: UseAction | Cast, use: Use) -> None:
    """With nothing to choose it happens at once, on whoever the use is about."""
    fight, me, options = use.fight, use.me, _open_to(step, use)
    names = step.of if isinstance(step, UseAction) else step.spells
    if len(names) == step.count == 1 and not use.interlude:
        if names[0] in common.COMMON and not options:
            common.take(fight, me, names[0])
            return
        other = use.target if use.target is not me else use.provoker
        for deed in options[:1]:
            if (deed.known and deed.known.self_only) or not (
                deed.action.furthest or deed.action.area
            ):
                _at_once(use, deed, me)
                return
            if other and not deed.action.area:
                if other.present and not targeting.why_not(fight, me, deed, other):
                    _at_once(use, deed, other)
                return
    granted = use.grant()
    granted.count += step.count
    if isinstance(step, Cast):
        granted.cast = book.write_steps([step])
    else:
        granted.of += step.of


@foretells(UseAction, Cast)
def _foretell_take(step: UseAction | Cast, use: Use) -> float:
    """By the best of them, on the nearest enemy, if the use can get it within reach."""
    fight, me = use.fight, use.me
    enemy = min(fight.enemies(me), key=lambda each: space.apart(me, each), default=None)
    if not enemy or use.moment is _NESTED:
        return 0
    steps = (*use.action.first, *use.action.steps)
    closes = sum(_feet(each, use) for each in steps if isinstance(each, Move)) // CELL
    best = 0.0
    for deed in _open_to(step, use):
        action, inner = deed.action, casting.begin(fight, me, deed, [enemy])
        far = action.furthest + (action.area.size if action.area else 0)
        inner.moment = _NESTED
        if not action.helpful and space.apart(me, enemy) - closes <= far // CELL:
            best = max(best, inner.preview(enemy).worth)
    return best * step.count * (0.95 if closes else 1)


_NESTED = object()
"""Stops actions that name each other from being foretold for ever."""
