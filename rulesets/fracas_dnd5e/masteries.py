"""The eight weapon masteries. Nick is in `actions.py`, with the other weapon's attack."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from fracas.questions import NO, Option, Question
from fracas_dnd5e import d20, damage, forced, lasting, numbers, space, targeting
from fracas_dnd5e.schema.steps import Attack, Damage
from fracas_dnd5e.terms import SIZE_RANK

if TYPE_CHECKING:
    from fracas_dnd5e.use import Use


def follow(use: Use, step: Attack, *, hit: bool) -> None:
    fight, me, target, mastery = use.fight, use.me, use.target, use.action.mastery
    mastery = use.settings.get("mastery", mastery)  # type: ignore[assignment]
    hurt = hit and any(use.dealt.values())
    if mastery == "cleave" and hit and use.attack and use.attack.melee:
        _cleave(use)
    if not target.present:
        return
    if mastery == "graze" and not hit and use.modifier > 0:
        kind = next((each.type for each in step.on_hit if isinstance(each, Damage)), "")
        damage.deal(fight, target, {kind or "": use.modifier}, me, use)
    elif mastery == "sap" and hit:
        lasting.impose(fight, target, "sapped", me, lasting.until(use, "start-of-your-next-turn"))
    elif mastery == "slow" and hurt:
        lasting.impose(fight, target, "slowed", me, lasting.until(use, "start-of-your-next-turn"))
    elif mastery == "vex" and hurt:
        lasting.impose(fight, target, "vexed", me, lasting.until(use, "end-of-your-next-turn"))
    elif mastery == "topple" and hit and "prone" not in target.conditions:
        if not d20.save(fight, target, "con", use.dc(None), use, against=("prone",)):
            lasting.impose(fight, target, "prone", me)
    elif mastery == "push" and hit and numbers.size(fight, target) <= SIZE_RANK["large"]:
        wanted = fight.confirm(me, "push", "Push", f"Push {target.name} 10 ft away?")
        forced.push(fight, target, me, 10 * wanted)


def _cleave(use: Use) -> None:
    fight, me, key = use.fight, use.me, f"cleave {use.me.id}"
    reach = targeting.furthest(fight, me, use.action)
    others = [
        each
        for each in fight.enemies(me)
        if each is not use.target
        and not fight.out_of_reach(use.target, each, 1)
        and not space.out_of_reach(fight, me, each, reach)
    ]
    if not others or key in fight.flow.once:
        return
    options = (*(Option(each.id, each.name) for each in others), Option(NO, "No"))
    text = "Attack a second creature, without the ability modifier on the damage?"
    if (answer := fight.ask(me, Question("cleave", "Cleave", text, options, others[0].id))) != NO:
        fight.flow.once.append(key)
        second = replace(use, targets=[fight.by_id[answer]], bare=True, blow={}, attack=None)
        second.run_on(fight.by_id[answer], use.action.steps)
