"""Effects that change what a creature is: its shape, its size, its side, or being swallowed."""

from __future__ import annotations

from fracas.effects import Effect
from fracas.geometry.grid import Footprint, distance
from fracas.movement import misplaced
from fracas_dnd5e import book, lasting, numbers, space
from fracas_dnd5e.schema.blocks import Block
from fracas_dnd5e.schema.lasting import Apply, Swallow
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL


def begin(fight: Fight, me: Combatant, effect: Effect, rule: Apply) -> None:
    source = fight.by_id[effect.source or me.id]
    if rule.controlled:
        effect.params.setdefault("side", me.side)
        me.side = source.side
    if rule.reshapes:
        _reshape(fight, me)
    if isinstance(rule, Swallow):
        fight.engulf(me, source)
        me.height = source.height


def end(fight: Fight, me: Combatant, effect: Effect, rule: Apply) -> None:
    if "renewed" in effect.params:
        return
    if "side" in effect.params:
        me.side = str(effect.params["side"])
    if rule.reshapes:
        _reshape(fight, me)
    drawn_in = effect.kind == "grappled" and numbers.has(
        fight, fight.by_id[effect.source or me.id], "draws-in"
    )
    if (rule.away or drawn_in) and me.present and not fight.theater and misplaced(fight, me):
        was = me.at
        fight.make_room(me)
        effect.params["shunted"] = CELL * max(abs(me.at[i] - was[i]) for i in (0, 1))
    if isinstance(rule, Swallow):
        fight.release(me)
        if not fight.by_id[effect.source or me.id].present:
            lasting.impose(fight, me, "prone")
            if fight.flow.is_turn_of(me):
                me.moved += rule.exit
            elif rule.exit:
                me.memory["movement-owed"] = rule.exit


def _has_room(fight: Fight, me: Combatant, size: int) -> bool:
    """Growing shifts it a little, but never through a wall. With no room it keeps its space."""
    if not (at := fight.room_near(me.at, size, me)):
        return False
    if size < me.size or fight.theater or me.id in fight.state.inside:
        return True
    there = Footprint(at, size)
    return distance(me, there) <= size and fight.sees(me, there)


def _reshape(fight: Fight, me: Combatant) -> None:
    """The latest form counts. It keeps its own Hit Points, and its own pools wait for it."""
    own = numbers.own_block(fight, me)
    rules = (book.rule_of(effect) for effect in fight.state.effects if effect.target == me.id)
    forms = [rule.form for rule in rules if rule and rule.form]
    shape = fight.library.creature(forms[-1]) if forms else own
    assert isinstance(shape, Block)
    me.stats, me.true_form = shape, own.id if forms else None
    fresh = fight.rules.starting_pools(own) | fight.rules.starting_pools(shape)
    me.pools = {
        key: min(me.pools.get(key, size), size)
        if key not in own.pools and key != "hp"
        else me.pools[key]
        for key, size in fresh.items()
    }
    fight.forget()
    size, aloft = max(1, numbers.size(fight, me) - 1), space.altitude(fight, me)
    if size != me.size and _has_room(fight, me, size):
        me.size = size
        if me.id not in fight.state.inside:
            fight.make_room(me)
            me.height = space.ground(fight, me.at, size) + aloft
