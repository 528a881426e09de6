"""The eight weapon masteries. Nick is in `actions.py`, with the other weapon's attack."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from fracas.questions import NO, Option, Question
from fracas_dnd5e import d20, damage, deeds, forced, lasting, numbers, space, targeting
from fracas_dnd5e.schema.steps import Attack, Damage
from fracas_dnd5e.state import Combatant
from fracas_dnd5e.terms import CELL, SIZE_RANK

if TYPE_CHECKING:
    from fracas_dnd5e.use import Use

_HOW_FAR = (Option("push", "10 ft"), Option("push-5", "5 ft"), Option(NO, "No"))
_PUSHED = {"push": 10, "push-5": 5, NO: 0}


def offer_another(use: Use, step: Attack) -> None:
    """Tactical Master, for an attack with no setting: one made by a Reaction or a spell."""
    own, key = use.action.mastery or "", "tactical-master"
    listed = (each for part in step.on_hit for each in getattr(part, "or_masteries", ()))
    if "mastery" in use.settings or not (others := [each for each in listed if each != own]):
        return
    ways = {f"{key}-{each}" if n else key: each for n, each in enumerate(others)}
    options = (*(Option(way, each.title()) for way, each in ways.items()), Option(NO, "No"))
    text = f"Replace {own.title()} for this attack?"
    if (answer := use.fight.ask(use.me, Question(key, "Tactical Master", text, options, NO))) != NO:
        use.settings = {**use.settings, "mastery": ways[answer]}


def follow(use: Use, step: Attack, *, hit: bool) -> list[Combatant]:
    """It gives those whom a Cleave could reach, for once the rest of the hit is over."""
    mastery = use.settings.get("mastery", use.action.mastery)
    if use.action.mastery == "nick" != mastery:
        use.fight.flow.once.append(f"no nick {use.me.id} {use.action.key}")
    if mastery == "cleave" and hit and use.attack and use.attack.melee:
        near = use.fight.enemies(use.me)
        return [
            c for c in near if c is not use.target and not use.fight.out_of_reach(use.target, c, 1)
        ]
    _affect(use, step, mastery, hit=hit)
    return []


def _affect(use: Use, step: Attack, mastery: str | None, *, hit: bool) -> None:
    fight, me, target = use.fight, use.me, use.target
    hurt = hit and any(use.dealt.values())
    if not target.present:
        return
    if mastery == "graze" and not hit and use.modifier > 0:
        fight.acted(me, "Graze", [target])
        kind = next((each.type for each in step.on_hit if isinstance(each, Damage)), "")
        damage.deal(fight, target, {kind or "": use.modifier}, me, use)
    elif mastery == "sap" and hit:
        lasting.impose(fight, target, "sapped", me, lasting.until(use, "start-of-your-next-turn"))
    elif mastery == "slow" and hurt:
        lasting.impose(fight, target, "slowed", me, lasting.until(use, "start-of-your-next-turn"))
    elif mastery == "vex" and hurt:
        lasting.impose(fight, target, "vexed", me, lasting.until(use, "end-of-your-next-turn"))
    elif mastery == "topple" and hit and "prone" not in target.conditions and _topples(use):
        trip = use.resumed(fight, me, "Topple", {})  # not magic, even with a magic weapon
        if not d20.save(fight, target, "con", use.dc(None), trip, against=("prone",)):
            lasting.impose(fight, target, "prone", me)
    elif mastery == "push" and hit and numbers.size(fight, target) <= SIZE_RANK["large"]:
        answer = fight.ask(
            me, Question("push", "Push", f"Push {target.name} away?", _HOW_FAR, "push")
        )
        forced.push(fight, target, me, _PUSHED[answer])


def _topples(use: Use) -> bool:
    """A hero's own attack has a setting for it. One made by a Reaction or a spell asks."""
    if "mastery" in use.settings or not use.action.tailoring:
        return True
    return use.fight.confirm(use.me, "topple", "Topple", f"Try to knock {use.target.name} Prone?")


def cleave(use: Use, near: list[Combatant]) -> None:
    fight, me, key, deed = use.fight, use.me, f"cleave {use.me.id}", deeds.plain(use.action)
    others = [
        each
        for each in near
        if each.state == me.state == "up"
        and not space.out_of_reach(
            fight, me, each, numbers.reach(fight, me, use.action.reach or 0) // CELL
        )
        and not targeting.why_not(fight, me, deed, each)
    ]
    if not others or key in fight.flow.once:
        return
    options = (*(Option(each.id, each.name) for each in others), Option(NO, "No"))
    text = "Attack a second creature, without the ability modifier on the damage?"
    if (answer := fight.ask(me, Question("cleave", "Cleave", text, options, others[0].id))) != NO:
        fight.flow.once.append(key)
        fight.acted(me, f"Cleave: {use.action.name}", [fight.by_id[answer]])
        again(use, fight.by_id[answer], bare=True)


def again(use: Use, target: Combatant, *, bare: bool) -> None:
    """One more attack with the same weapon."""
    replace(
        use, targets=[target], bare=bare, blow={}, attack=None, parent=None, payer=None
    ).resolve()
