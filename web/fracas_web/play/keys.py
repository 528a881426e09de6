"""What the keys do to the choice that is being made at the table."""

from typing import Any

from fracas.fight import GM
from fracas.geometry.grid import Cell, distance
from fracas.offers import END, Area, Targets
from fracas.state import Creature
from fracas_web.play.aiming import usual_attack, usual_move
from fracas_web.play.controls import Controls
from fracas_web.screen import ARROWS

_STRIDE = 5
"""Squares that an arrow goes with Shift."""


def press(controls: Controls, name: str) -> bool:
    """Returns whether the key means anything now."""
    actor, plain, shift = controls.actor, name.removeprefix("shift+"), name.startswith("shift+")
    if name == "escape":
        controls.cancel()
    elif name == "enter":
        return controls.confirm() or _aim_first(controls)
    elif name == "shift+enter":
        return controls.confirm(anyway=True)
    elif name in tuple("123456789"):
        return _number(controls, int(name))
    elif name == "m":
        controls.measure()
    elif not (actor or controls.intent or controls.ruler is not None):
        return False
    elif plain in ARROWS:
        _arrow(controls, *ARROWS[plain], _STRIDE if shift else 1)
    elif plain == "t":
        _next_target(controls, -1 if shift else 1)
    elif name == "space":
        _keep(controls)
    elif name == "backspace" and controls.intent and controls.intent.targets:
        controls.intent.targets.pop()
        controls.intend(controls.intent)
    elif name == "n" and actor:
        controls.choose(actor.id, END)
    elif name == "s":
        controls.suggest()
    elif name == "c" and actor:
        controls.pass_on(actor.id)
    else:
        return False
    return True


def _number(controls: Controls, number: int) -> bool:
    if asking := controls.table.asking:
        if asking.question.dice or number > len(asking.question.options):
            return False
        controls.send(f"answer {asking.question.options[number - 1].id}")
    elif controls.actor and number <= len(controls.actions):
        offer = controls.actions[number - 1]
        fresh = not (controls.intent and controls.intent.offer == offer.id)
        controls.choose(controls.actor.id, offer.id)
        if fresh and offer.aim:
            _aim_first(controls)
    return True


def _aim_first(controls: Controls) -> bool:
    """An action that has no aim yet takes the nearest."""
    intent, proposal = controls.intent, controls.proposal
    if not (intent and proposal) or intent.targets or intent.cell or proposal.line:
        return False
    if isinstance(controls.aim, Targets | Area):
        _next_target(controls, 1)
    return True


def _chooser(controls: Controls) -> Creature[Any]:
    """Whom the keys start from. The game master has no place, and borrows one."""
    if controls.intent and controls.intent.actor != GM:
        return controls.table[controls.intent.actor]
    return controls.actor or max(controls.table.fight.creatures, key=lambda me: me.present)


def _after(choices: list[Any], now: object, step: int) -> Any:
    place = choices.index(now) + step if now in choices else min(step, 0)
    return choices[place % len(choices)]


def _next_target(controls: Controls, step: int) -> None:
    """Through the lit targets, or else through the enemies, nearest first."""
    intent, aim, me = controls.intent, controls.aim, _chooser(controls)
    if intent and intent.follows and isinstance(aim, Targets):
        _step_lit(controls, aim, step)
        return
    others = (c for c in controls.table.fight.creatures if c.present and c.side != me.side)
    if not (enemies := sorted(others, key=lambda c: (c.state != "up", distance(me, c)))):
        return
    if intent and isinstance(aim, Area):
        _point(controls, _after(list(dict.fromkeys(c.at for c in enemies)), intent.cell, step))
    elif controls.actor:
        enemy = controls.table[_after([c.id for c in enemies], controls.aimed_at, step)]
        controls.intend(usual_attack(controls.table, controls.actor, controls.offers, enemy))


def _step_lit(controls: Controls, aim: Targets[Any], step: int) -> None:
    intent, proposal = controls.intent, controls.proposal
    assert intent is not None and proposal is not None
    kept = intent.targets[:-1]
    if free := [each for each in proposal.legal if aim.repeat or each not in kept]:
        intent.targets = [*kept, _after(free, controls.aimed_at, step)]
        controls.intend(intent)


def _keep(controls: Controls) -> None:
    """Keep this target and go on to another, or measure from here."""
    intent, aim, proposal = controls.intent, controls.aim, controls.proposal
    if controls.ruler:
        _measure(controls, controls.ruler[-1], controls.ruler[-1])
    elif intent and proposal and isinstance(aim, Targets) and len(intent.targets) < aim.count:
        again = intent.targets[-1:] if aim.repeat else []
        more = again or [each for each in proposal.legal if each not in intent.targets]
        intent.targets, intent.follows = intent.targets + more[:1], True
        controls.intend(intent)


def _point(controls: Controls, cell: Cell) -> None:
    assert controls.intent is not None
    controls.intent.cell = cell
    controls.intend(controls.intent)
    controls.cursor = cell


def _measure(controls: Controls, start: Cell, end: Cell) -> None:
    controls.ruler = [start]
    controls.measure(end)
    controls.cursor = end


def _arrow(controls: Controls, dx: int, dy: int, squares: int) -> None:
    """Step through the lit targets, or move the square that is aimed at."""
    intent, aim, ruler, me = controls.intent, controls.aim, controls.ruler, _chooser(controls)
    if isinstance(aim, Targets):
        _step_lit(controls, aim, dx + dy)
        return
    fight = controls.table.fight
    if fight.theater:
        return
    (x, y), grid = ruler[-1] if ruler else (intent and intent.cell) or me.at, fight.board.grid
    x, y = x + dx * squares, y + dy * squares
    cell = max(0, min(x, grid.width - 1)), max(0, min(y, grid.height - 1))
    if ruler is not None:
        _measure(controls, ruler[0] if ruler else me.at, cell)
    elif intent and aim and (intent.follows or isinstance(aim, Area)):
        _point(controls, cell)
    elif controls.actor:
        moved = cell != controls.actor.at
        controls.intend(
            usual_move(controls.table, controls.actor, controls.offers, cell) if moved else None
        )
        controls.cursor = cell
