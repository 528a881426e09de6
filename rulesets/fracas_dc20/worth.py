"""What the app thinks that using a technique is worth, for each AP: at a glance, and exactly."""

from collections.abc import Sequence
from functools import lru_cache
from math import fsum

from fracas import odds
from fracas_dc20 import attacks, checks, support
from fracas_dc20.checks import Check
from fracas_dc20.choices import Declared
from fracas_dc20.profile import profile
from fracas_dc20.state import Combatant, Fight
from fracas_dc20.techniques import Price, Technique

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
_USUAL_EXCESS = 0.6
"""What Heavy and Critical Hits add to a blow that lands."""
_LEFT_ALONE = 0.15
"""What is left of an effect's worth on someone whom damage can harm no further."""


def _in_ap(made: Technique, price: Price) -> float:
    return price.ap + _SP * price.sp + _MP * price.mp + _ITEM * (made.source == "item")


def _cost(fight: Fight, me: Combatant, made: Technique, price: Price) -> float:
    cost = _in_ap(made, price)
    if me.pools["ap"] > price.ap and profile(fight).check_penalty:
        cost += _PENALTY
    return cost if cost > 0.5 else 0.5


@lru_cache(maxsize=1024)
def _on_paper(made: Technique) -> tuple[float, float]:
    """The damage of a blow that lands, and its effects in points."""
    return odds.mean(made.damage), fsum(
        _effect(effect.inflicts, effect.push) * (_SAVES_FAILED if effect.save else 1)
        for effect in made.effects
    )


def glance(
    fight: Fight, me: Combatant, made: Technique, price: Price, targets: Sequence[Combatant]
) -> list[float]:
    """From the stat blocks alone, to pick what deserves `of`. One figure for each target."""
    stats, cost = me.stats, _cost(fight, me, made, price)
    if not made.hostile:
        return [_aid(fight, me, made, each, made.amount + 1) / cost for each in targets]
    (damage, effects), point, found = _on_paper(made), stats.point_worth, []
    effects *= stats.effect_worth
    if made.does == "afflict":
        return [1.5 * effects / cost] * len(targets)
    damage, bonus = damage + _USUAL_EXCESS * point, stats.bonuses[made.attribute]
    lowest = profile(fight).health.lowest
    for target in targets:
        numbers, left = target.stats.numbers, target.pools["hp"] - lowest(target.stats)
        chance = (21 + bonus - (numbers.pd if made.against == "PD" else numbers.second)) / 20
        chance = 0.1 if chance < 0.1 else 0.95 if chance > 0.95 else chance
        found.append(_blow(chance, chance * damage, left, chance * effects) / cost)
    return found


def _blow(chance: float, harm: float, left: int, effects: float) -> float:
    """Damage beyond what is `left` is wasted, and coming near to it counts for more."""
    if left <= 0:
        return effects * _LEFT_ALONE
    useful = left * (1 + chance) / 2
    useful = harm if harm < useful else useful
    return useful * (1 + useful / left / 2) + (effects if harm < left else 0)


def _aid(fight: Fight, me: Combatant, made: Technique, target: Combatant, healed: float) -> float:
    hp, point = target.pools["hp"], me.stats.point_worth
    if made.does != "bless":
        return 0 if hp * 2 > target.full_hp else healed * point * (1 if hp > 0 else 3)
    if target is me or target.stats.spells or hp <= 0 or me.pools["ap"] <= 2:
        return 0
    blessings = (each for each in fight.state.effects if each.kind == "blessed")
    taken = any(each.source == me.id or each.target == target.id for each in blessings)
    return 0 if taken else _BLESSING * point


def of(
    fight: Fight,
    me: Combatant,
    declared: Declared,
    caught: list[Combatant],
    check: Check | None = None,
) -> float:
    """By the rules' own odds. `check` is an attack's, if it is already known."""
    made, total = declared.technique, 0.0
    if not caught:
        return 0
    if made.does == "attack":
        check = check or attacks.prepare(fight, me, made, caught, declared.boost)
    for target in caught:
        if not made.hostile:
            healed = made.does != "bless" and support.healing(fight, me, declared, target)
            total += _aid(fight, me, made, target, healed)
            continue
        if check:
            chance, harm, _ = attacks.expect(fight, me, made, target, target is caught[0], check)
        else:
            chance, harm = checks.takes_hold(fight, me, made.effects[0], target), 0
        left = target.pools["hp"] - profile(fight).health.lowest(target.stats)
        effects = _effects(fight, made, target, chance) if made.effects else 0
        value = _blow(chance, harm, left, me.stats.effect_worth * effects)
        total += -_FRIENDLY_FIRE * value if target.side == me.side else value
    if made.source == "item" and total > 0:
        total -= attacks.expected_blows(fight, me, attacks.watchers(fight, me))
    return total / _cost(fight, me, made, declared.price)


def _effect(inflicts: Sequence[str], push: int) -> float:
    return (_CONDITIONS.get(inflicts[0], _ANY_CONDITION) if inflicts else 0) + _PUSH * bool(push)


def _effects(fight: Fight, made: Technique, target: Combatant, chance: float) -> float:
    total = 0.0
    for effect in made.effects:
        stale = effect.inflicts and effect.inflicts[0] in target.conditions
        value = _effect(() if stale else effect.inflicts, effect.push)
        if made.does == "afflict":
            total += 1.5 * value * chance
        elif effect.save:
            total += value * _SAVES_FAILED * (1 if profile(fight).hits.saves_on_a_miss else chance)
        else:
            total += value * chance
    return total
