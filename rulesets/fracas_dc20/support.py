"""Healing, Bless, and sustaining a spell."""

from functools import lru_cache
from math import fsum

from fracas.dice import Dice
from fracas.effects import Until
from fracas.narration import signed
from fracas.offers import Preview
from fracas_dc20 import checks, conditions, economy, health
from fracas_dc20.choices import Declared
from fracas_dc20.state import Combatant, Fight
from fracas_dc20.techniques import ONE_AP

_DC = 15


def _healing(least: int, natural: int, total: int) -> int:
    return least + (1 + (total - _DC) // 5 if total >= _DC else 0) + 2 * (natural == 20)


def healing(
    fight: Fight, me: Combatant, declared: Declared, target: Combatant, reaction: bool = False
) -> float:
    """The mean of the HP that the target would regain."""
    made, missing = declared.technique, health.max_hp(fight, target) - target.pools["hp"]
    least = made.amount - conditions.stacks(fight, target, "doomed")
    if made.does == "restore":
        return max(0, min(least, missing))
    check = checks.spell(fight, me, declared.boost, made.attribute, reaction=reaction)
    return _mean_healing(least, missing, *check.net, check.extra)


@lru_cache(maxsize=1024)
def _mean_healing(least: int, missing: int, bonus: int, edge: int, extra: Dice) -> float:
    return fsum(
        share * max(0, min(missing, _healing(least, die, die + more + bonus)))
        for die, more, share in checks.outcomes(edge, extra)
    )


def preview(
    fight: Fight, me: Combatant, declared: Declared, target: Combatant, reaction: bool
) -> Preview:
    made = declared.technique
    worth = 0 if made.does == "bless" else healing(fight, me, declared, target, reaction)
    if made.does == "restore":
        return Preview(None, worth, f"Restores {made.amount} HP")
    check = checks.spell(fight, me, declared.boost, made.attribute, reaction=reaction)
    summary = f"{signed(check.bonus)} against DC {_DC} · "
    if made.does == "heal":
        summary += f"{made.amount} HP, or {made.amount + 1} and more on a success"
    else:
        summary += "a d6, or a d8 on a success, or a d10 by 5"
    return Preview(min(1, check.chance(_DC)), worth, summary, check.modifiers, "to succeed")


def resolve(
    fight: Fight, me: Combatant, declared: Declared, target: Combatant, reaction: bool
) -> None:
    made = declared.technique
    if made.does == "restore":
        health.heal(fight, target, made.amount, me)
        return
    roll = checks.spell(fight, me, declared.boost, made.attribute, reaction=reaction).roll(
        fight, "Spell Check"
    )
    checks.judge(roll, "DC", _DC)
    if made.does == "heal":
        health.heal(fight, target, _healing(made.amount, roll.natural, roll.total), me)
        return
    sides = 6 + 2 * (roll.total >= _DC) + 2 * (roll.total >= _DC + 5)
    if made.sustained:
        fight.apply(target, "blessed", me, sides=sides, to=declared.blessing, sustained=made.name)
    else:
        until = Until("turn-start", me.id)
        fight.apply(target, "blessed", me, until, sides=sides, to=declared.blessing)
    fight.note(f"{target.name}’s {made.name} die is a d{sides}", me)


def sustain(fight: Fight, me: Combatant) -> None:
    """As its turn starts: 1 AP for each spell, or the spell ends."""
    kept = [e for e in fight.state.effects if e.source == me.id and "sustained" in e.params]
    for name in dict.fromkeys(effect.params["sustained"] for effect in kept):
        effects, ap = [e for e in kept if e.params["sustained"] == name], me.pools["ap"]
        whom = ", ".join(fight.by_id[effect.target].name for effect in effects)
        text = f"{name} stays on {whom} for 1 of {me.name}’s {ap} AP."
        able = me.present and not economy.why_not_pay(fight, me, ONE_AP)
        if able and fight.confirm(me, "sustain", "Sustain", text, advice=ap > 2):
            fight.note(f"{me.name} sustains {name} for 1 AP", me)
            economy.pay(fight, me, ONE_AP, "sustain")
        else:
            conditions.end(fight, effects)
