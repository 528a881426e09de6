"""Invisibility that is shared, and the Projected Image."""

from fracas.geometry.grid import distance
from fracas_bx import light, tables, wounds
from fracas_bx.state import Combatant, Fight, Result
from fracas_bx.steps import Use

_RADIUS, _IMAGE_TURNS = 10, 6


def _under_veil(fight: Fight, me: Combatant, middle: Combatant) -> bool:
    return distance(me, middle) <= max(1, _RADIUS // light.square(fight))


def veil(fight: Fight, use: Use, target: Combatant) -> None:
    for me in fight.creatures:
        near = me.side == target.side if fight.theater else _under_veil(fight, me, target)
        if near and me.present and "anti-magic" not in me.conditions:
            terms: dict[str, int | str] = {"level": use.me.level, "near": target.id}
            wounds.deal(fight, Result("apply", use.me.id, me.id, 0, "invisible", terms))


def unveil_strays(fight: Fight) -> None:
    """Called once a side's moves are all made, so that it can travel together."""
    for effect in [e for e in fight.state.effects if "near" in e.params and not fight.theater]:
        middle = fight.by_id[str(effect.params["near"])]
        if not _under_veil(fight, fight.by_id[effect.target], middle):
            wounds.finish(fight, effect)


def project(fight: Fight, use: Use, _: Combatant) -> None:
    me = use.me
    for image in wounds.bring(fight, "projected-image", me, 1):
        if use.cell and (at := fight.room_near(use.cell, image.size, but=image)):
            fight.place(image, at)
        rounds = _IMAGE_TURNS * tables.ROUNDS_A_TURN
        wounds.afflict(fight, image, "projected", me, rounds, level=me.level)
