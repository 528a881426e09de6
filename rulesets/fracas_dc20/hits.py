"""Partial, Heavy and Critical Hits: what each deals, and the attacker's bonus effect."""

from enum import IntEnum

from fracas import odds
from fracas.dice import Dice
from fracas.events import Tone
from fracas.movement import push
from fracas.questions import Option, Question
from fracas_dc20 import conditions, health
from fracas_dc20.statblocks import Weapon
from fracas_dc20.state import Combatant, Fight, half


class Grade(IntEnum):
    MISS = 0
    PARTIAL = 1
    HIT = 2
    HEAVY = 3
    CRITICAL = 4


RESULTS: dict[Grade, tuple[str, Tone]] = {
    Grade.MISS: ("miss", "failure"),
    Grade.PARTIAL: ("Partial Hit", ""),
    Grade.HIT: ("hit", "success"),
    Grade.HEAVY: ("Heavy Hit", "success"),
    Grade.CRITICAL: ("Critical Hit", "critical"),
}

_D6 = Dice.of(1, 6)
_DAMAGE = Option("damage", "+1d6 damage")
_PUSH = Option("push", "Push", "It is pushed 1 Space away, if there is room.")
_EFFECTS = tuple(
    Option(kind, *conditions.CONDITIONS[kind][:2])
    for kind in ("dazed", "impaired", "exposed", "prone", "slowed")
)
"""In the order that the app likes them: with 3 AP, a creature attacks once rather than twice."""
_WORTH_THE_D6 = 5


def grade(natural: int, margin: int) -> Grade:
    """`margin` is the total less the defence."""
    if natural == 1:
        return Grade.MISS
    if natural == 20 or margin >= 10:
        return Grade.CRITICAL
    if margin >= 5:
        return Grade.HEAVY
    if margin >= 0:
        return Grade.HIT
    return Grade.PARTIAL if margin >= -5 else Grade.MISS


def mean_damage(damage: Dice) -> tuple[float, ...]:
    """For each grade, a Heavy Hit taking its d6."""
    totals = [(max(0, total), share) for total, share in odds.totals(damage).items()]
    full = sum(total * share for total, share in totals)
    partial = sum(half(total) * share for total, share in totals)
    return 0, partial, full, full + odds.mean(_D6), max(0, damage.maximum)


def land(fight: Fight, me: Combatant, weapon: Weapon, target: Combatant, hit: Grade) -> None:
    bonus, note = "", ""
    if hit is Grade.CRITICAL:
        amount, note = max(0, weapon.damage.maximum), "maximum"
    else:
        amount = max(0, fight.roll(weapon.damage, "Damage", me).total)
    if hit is Grade.PARTIAL:
        amount, note = half(amount), "half"
    elif hit is Grade.HEAVY and not health.is_fatal(target, amount):
        bonus = _choose(fight, me, target, amount)
        if bonus == _DAMAGE.id:
            amount += fight.roll(_D6, "Heavy Hit damage", me).total
    health.harm(fight, target, amount, me, note)
    if weapon.inflicts and hit >= Grade.HIT:
        conditions.inflict(fight, target, weapon.inflicts, me)
    if hit is Grade.CRITICAL and target.present:
        bonus = _choose(fight, me, target, None)
    if bonus == _PUSH.id:
        _push(fight, me, target)
    elif bonus in conditions.CONDITIONS:
        conditions.inflict(fight, target, bonus, me)


def _choose(fight: Fight, me: Combatant, target: Combatant, heavy_damage: int | None) -> str:
    """A Heavy Hit, whose damage is rolled and not yet dealt, may take a d6 instead of an effect."""
    hp, held = target.pools["hp"], target.conditions
    effects = [option for option in _EFFECTS if option.id != "prone" or "prone" not in held]
    advice = next((option.id for option in effects if option.id not in held), _PUSH.id)
    options = (*effects, _PUSH)
    if heavy_damage is None:
        text = f"{target.name} has {hp} HP left. Pick a bonus effect."
        return fight.ask(me, Question("critical-hit", "Critical Hit", text, options, advice))
    if hp and (hp - heavy_damage <= _WORTH_THE_D6 or "dazed" in held):
        advice = _DAMAGE.id
    text = f"{heavy_damage} damage to {target.name}, who has {hp} HP. Add 1d6, or a bonus effect."
    return fight.ask(me, Question("heavy-hit", "Heavy Hit", text, (_DAMAGE, *options), advice))


def _push(fight: Fight, me: Combatant, target: Combatant) -> None:
    if target.present:
        before = target.at
        push(fight, target, me, 1)
        if target.at == before:
            fight.note(f"There is no room to push {target.name}", me)
