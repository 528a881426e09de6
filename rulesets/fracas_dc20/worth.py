"""What the app thinks that using a technique on one creature is worth, for each AP."""

from math import fsum

from fracas import odds
from fracas.offers import Order
from fracas_dc20 import aiming, choices, hands, using
from fracas_dc20.choices import Declared
from fracas_dc20.profile import profile
from fracas_dc20.state import Combatant, Fight
from fracas_dc20.techniques import FREE, Technique

# In AP
_SP, _MP, _ITEM = 0.25, 0.45, 0.5
_PENALTY = 0.4
"""What a check costs the checks that follow it."""
# In points of published damage
_CONDITIONS = {
    "bleeding": 1.6, "blinded": 2.0, "burning": 1.6, "charmed": 2.0, "frightened": 2.0,
    "paralyzed": 5.0, "petrified": 5.0, "restrained": 2.5, "stunned": 1.6, "terrified": 4.0,
    "prone": 1.3, "slowed": 0.5,
}  # fmt: skip
_ANY_CONDITION, _PUSH, _BLESSING = 1.0, 0.6, 2.6
_SAVES_FAILED = 0.55
_FRIENDLY_FIRE = 2.0


def of(fight: Fight, order: Order[Combatant], target: Combatant) -> float:
    me = order.actor
    base = hands.form(me, me.stats.techniques[order.offer.id])
    price = FREE if order.offer.cost == str(FREE) else base.price
    declared = choices.declare(me, base, price, order.settings)
    made, (ap, sp, mp) = declared.technique, declared.price
    caught = aiming.caught(fight, me, made, [target]) if made.area == "arc" else [target]
    value = fsum(_value(fight, order, declared, each) for each in caught)
    cost = ap + _SP * sp + _MP * mp + _ITEM * (made.source == "item")
    if profile(fight).check_penalty and me.pools["ap"] > ap:
        cost += _PENALTY
    return value / max(0.5, cost)


def _value(fight: Fight, order: Order[Combatant], declared: Declared, target: Combatant) -> float:
    me, made, hp = order.actor, declared.technique, target.pools["hp"]
    point = odds.mean(me.stats.point)
    if made.does == "bless":
        first = not any(e.kind == "blessed" and e.source == me.id for e in fight.state.effects)
        fighter = (
            target is not me and not target.stats.spells and "blessed" not in target.conditions
        )
        return _BLESSING * point * (first and fighter and hp > 0 and me.pools["ap"] > 2)
    if not made.hostile and hp * 2 > target.full_hp:
        return 0
    preview = using.foresee(fight, me, declared, target, order.targets, False)
    if not made.hostile:
        return preview.worth * point * (1 if hp > 0 else 3)
    if preview.chance is None:
        return 0
    left = max(1, hp - profile(fight).health.lowest(target.stats))
    harm = min(preview.worth, left * (1 + preview.chance) / 2)  # the rest would be wasted
    value = harm * (1 + harm / left / 2)
    if preview.worth < left:
        value += point * _effects(fight, made, target, preview.chance)
    return -_FRIENDLY_FIRE * value if target.side == me.side else value


def _effects(fight: Fight, made: Technique, target: Combatant, chance: float) -> float:
    total = 0.0
    for effect in made.effects:
        fresh = (kind for kind in effect.inflicts[:1] if kind not in target.conditions)
        value = fsum(_CONDITIONS.get(kind, _ANY_CONDITION) for kind in fresh) + _PUSH * bool(
            effect.push
        )
        if made.does == "afflict":
            total += 1.5 * value * chance
        elif effect.save:
            total += value * _SAVES_FAILED * (1 if profile(fight).hits.saves_on_a_miss else chance)
        else:
            total += value * chance
    return total
