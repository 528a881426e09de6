"""What an attack or spell does besides damage: saves, conditions and pushes."""

from typing import cast, get_args

from fracas import movement
from fracas_dc20 import cards, checks, conditions
from fracas_dc20.gear import Rider, Save
from fracas_dc20.state import Combatant, Fight
from fracas_dc20.techniques import Technique


def resolve(fight: Fight, me: Combatant, made: Technique, effect: Rider, target: Combatant) -> None:
    short, dc = 0, checks.save_dc(me)
    if not target.present:
        return
    if effect.save and not (short := checks.save(fight, target, effect.save, dc, _stake(effect))):
        return
    params: dict[str, int | str] = {"sustained": made.name} if made.sustained else {}
    if effect.repeated and effect.save:
        params |= {"repeat": effect.save, "dc": dc}
    for kind in effect.inflicts[:1]:
        tether = {"spaces": effect.tether} if kind == "tethered" else {}
        conditions.inflict(fight, target, kind, me, **params, **tether)
    if effect.push:
        push(fight, me, target, effect.push + effect.further * (short // 5))


def _stake(effect: Rider) -> str:
    return f"being {cards.outcome(effect.model_copy(update={'inflicts': effect.inflicts[:1]}))}"


def push(fight: Fight, me: Combatant, target: Combatant, count: int) -> None:
    if target.present and count:
        before = target.at
        movement.push(fight, target, me, count)
        if target.at == before:
            fight.note(f"There is no room to push {target.name}", me)


def repeat_saves(fight: Fight, me: Combatant) -> None:
    for effect in [e for e in fight.state.effects if e.target == me.id and "repeat" in e.params]:
        kind, dc = effect.params["repeat"], int(effect.params.get("dc", 10))
        if effect in fight.state.effects and kind in get_args(Save):
            stake = f"staying {fight.rules.conditions[effect.kind].name}"
            if not checks.save(fight, me, cast(Save, kind), dc, stake):
                conditions.end(fight, [effect])
