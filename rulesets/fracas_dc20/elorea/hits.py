"""Partial, Heavy and Critical Hits: what each deals, and the attacker's bonus effect."""

from functools import lru_cache
from math import fsum

from fracas import odds
from fracas.dice import Dice
from fracas.questions import Option, Question
from fracas_dc20 import conditions, hands, riders
from fracas_dc20.elorea import deaths_door
from fracas_dc20.elorea.conditions import AILMENTS
from fracas_dc20.elorea.statblocks import dodge
from fracas_dc20.profile import MISS, Hit, Hits
from fracas_dc20.state import Attack, Combatant, Fight, half

PARTIAL = Hit("Partial Hit", "")
HIT = Hit("hit", "success", lands=True)
HEAVY = Hit("Heavy Hit", "success", lands=True, fives=1)
CRITICAL = Hit("Critical Hit", "critical", lands=True, critical=True)

_D6 = Dice.of(1, 6)
_DAMAGE = Option("damage", "+1d6 damage")
_PUSH = Option("push", "Push", "It is pushed 1 Space away, if there is room.")
_EFFECTS = tuple(
    Option(kind, *AILMENTS[kind][:2])
    for kind in ("dazed", "impaired", "exposed", "prone", "slowed")
)
"""In the order that the app likes them: with 3 AP, a creature attacks once rather than twice."""
_WORTH_THE_D6 = 5


def rate(natural: int, margin: int, martial: bool, helpless: bool) -> Hit:
    if natural == 1:
        return MISS
    if natural == 20 or margin >= 10:
        return CRITICAL
    if margin >= 5:
        return HEAVY
    if margin >= 0:
        return HIT
    return PARTIAL if martial and margin >= -5 else MISS


@lru_cache(maxsize=256)
def _means(damage: Dice) -> dict[Hit, float]:
    """A Heavy Hit is taken with its d6."""
    totals = [(max(0, total), share) for total, share in odds.totals(damage).items()]
    full = fsum(total * share for total, share in totals)
    partial = fsum(half(total) * share for total, share in totals)
    most = max(0, damage.maximum)
    return {MISS: 0, PARTIAL: partial, HIT: full, HEAVY: full + odds.mean(_D6), CRITICAL: most}


def mean(fight: Fight, attack: Attack, hit: Hit) -> float:
    damage, added = attack.technique.damage, attack.added
    return _means(damage + added if added.terms or added.bonus else damage)[hit]


def land(fight: Fight, attack: Attack, hit: Hit) -> None:
    me, target, damage = attack.attacker, attack.target, attack.technique.damage
    bonus, note = "", ""
    if hit is CRITICAL:
        amount, note = max(0, (damage + attack.added).maximum), "maximum"
    else:
        if attack.rolled is None:
            attack.rolled = fight.roll(damage, "Damage", me).total if damage.terms else damage.bonus
        more = fight.roll(attack.added, "Bonus damage", me).total if attack.added.terms else 0
        amount = max(0, attack.rolled + more)
    if hit is PARTIAL:
        amount, note = half(amount), "half"
    elif hit is HEAVY and not deaths_door.is_fatal(target, amount):
        bonus = _choose(fight, me, target, amount)
        if bonus == _DAMAGE.id:
            amount += fight.roll(_D6, "Heavy Hit damage", me).total
    deaths_door.harm(fight, target, amount, attack.technique.damage_type, me, note)
    if hit is CRITICAL and target.present:
        bonus = _choose(fight, me, target, None)
    if bonus == _PUSH.id:
        riders.push(fight, me, target, 1)
    elif bonus == "disarm" and target.held:
        hands.drop(fight, target, target.held[0])
    elif bonus in AILMENTS:
        conditions.inflict(fight, target, bonus, me)


def _choose(fight: Fight, me: Combatant, target: Combatant, heavy_damage: int | None) -> str:
    """A Heavy Hit, whose damage is rolled and not yet dealt, may take a d6 instead of an effect."""
    hp, held = target.pools["hp"], target.conditions
    effects = [option for option in _EFFECTS if option.id != "prone" or "prone" not in held]
    disarm = [Option("disarm", "Disarm", f"It drops its {w.name}.") for w in hands.holding(target)]
    liked = (*effects[:1], *disarm[:1], *effects[1:])
    advice = next((option.id for option in liked if option.id not in held), _PUSH.id)
    options = (*effects, _PUSH, *disarm[:1])
    if heavy_damage is None:
        text = f"{target.name} has {hp} HP left. Pick a bonus effect."
        return fight.ask(me, Question("critical-hit", "Critical Hit", text, options, advice))
    if hp and (hp - heavy_damage <= _WORTH_THE_D6 or "dazed" in held):
        advice = _DAMAGE.id
    text = f"{heavy_damage} damage to {target.name}, who has {hp} HP. Add 1d6, or a bonus effect."
    return fight.ask(me, Question("heavy-hit", "Heavy Hit", text, (_DAMAGE, *options), advice))


def defence(me: Combatant, which: str) -> int:
    if which != "PD":
        return me.stats.numbers.second
    return me.stats.numbers.pd + (dodge(me.stats) if "dodging" in me.conditions else 0)


HITS = Hits(
    rate,
    mean,
    land,
    defence,
    saves_on_a_miss=False,
    fumble_exposes=False,
    crowding=False,
    versatile=0,
)
