"""Bringing creatures into a fight."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from fracas.errors import Refused
from fracas.geometry.grid import Cell
from fracas.questions import Option, Question
from fracas_dnd5e import lasting
from fracas_dnd5e.experience import write_off
from fracas_dnd5e.performers import foretells, performs
from fracas_dnd5e.schema.steps import Summon
from fracas_dnd5e.state import Combatant, Fight, Params
from fracas_dnd5e.terms import titled

if TYPE_CHECKING:
    from fracas_dnd5e.use import Use


def summon(
    fight: Fight, maker: Combatant, block_id: str, near: Cell | None = None, *, follows: bool = True
) -> Combatant | None:
    """It takes its turn right after its maker's. None if there is no room."""
    flow = fight.flow
    flow.summoner = maker.id if follows else None
    try:
        block = fight.library.creature(block_id)
        return write_off(fight.spawn(block, maker.side, near or maker.at))
    except Refused as refusal:
        fight.note(str(refusal).capitalize(), maker)
        return None
    finally:
        flow.summoner = None


@performs(Summon)
def _summon(step: Summon, use: Use) -> None:
    fight, kind = use.fight, step.creatures[0]
    if len(step.creatures) > 1:
        options = tuple(Option(each, titled(each)) for each in step.creatures)
        kind = fight.ask(use.me, Question("summon", use.action.name, "Which?", options, kind))
    for _ in range(step.count + step.upcast * use.upcast):
        near = use.cell or use.target.at
        if made := summon(fight, use.me, kind, near, follows=not step.own_initiative):
            params: Params = {
                key: use.params[key] for key in ("link", "spell", "slot") if key in use.params
            }
            params |= {"bound": 1} if step.bound else {}
            lasting.impose(fight, made, "summoned", use.me, lasting.until(use, step.until), params)
            replace(use, targets=[made]).run_on(made, step.steps)


@foretells(Summon)
def _foretell(step: Summon, use: Use) -> float:
    return step.count * use.fight.library.creature(step.creatures[0]).hp / 4  # type: ignore[attr-defined,no-any-return]
