"""Weapons that have fallen from a creature's hands, and lie where it stood."""

from typing import Literal

from fracas.geometry.grid import Footprint, distance
from fracas.models import Name
from fracas_dnd5e import book, lasting, numbers
from fracas_dnd5e.moments import Context
from fracas_dnd5e.schema.rules import Behaviour, on
from fracas_dnd5e.state import Combatant, Fight


def let_go(fight: Fight, me: Combatant) -> None:
    """What a spell has put in its hand, such as a Flame Blade, vanishes."""
    for clause, context in book.clauses(fight, me, "has:hands"):
        if clause.dice.bonus < 0 and context.held.effect:
            lasting.end(fight, context.held.effect)


def let_fall(fight: Fight, me: Combatant) -> None:
    let_go(fight, me)
    if "empty-handed" not in me.conditions and any(map(me.stats.wields, me.stats.actions)):
        lasting.impose(fight, me, "empty-handed", params={"x": me.at[0], "y": me.at[1]})


def take_up(fight: Fight, me: Combatant) -> None:
    """Ruling: this is part of its turn, and costs nothing. Out of reach, its first weapon is the
    one that it held, and it draws the others."""
    if numbers.incapacitated(me) or not fight.flow.is_turn_of(me):
        return
    for effect in fight.effects_on(me, "empty-handed"):
        x, y = (int(effect.params.get(axis, me.at[i])) for i, axis in enumerate("xy"))
        held = next(filter(me.stats.wields, me.stats.actions), None)
        if fight.theater or not held or distance(me, Footprint((x, y), me.size)) <= 1:
            lasting.end(fight, effect)
        elif "weapon" not in effect.params:
            effect.params["weapon"] = held.key
            fight.note(f"{me.name}’s {held.name} lies at {x},{y}", me)


class EmptyHanded(Behaviour):
    behaviour: Literal["empty-handed"]
    name: Name = "Empty-handed"

    def describe(self) -> str:
        return "Takes its weapon up again on its turn, if that is within 5 ft."

    @on("turn-start")
    @on("stepped")
    def rearm(self, c: Context) -> None:
        take_up(c.fight, c.me)
