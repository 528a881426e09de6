"""Heroes attack with the Duality Dice, adversaries with a d20."""

from collections.abc import Iterator
from functools import lru_cache, partial

from fracas import odds
from fracas.dice import Dice
from fracas.events import Modifier
from fracas.geometry.grid import distance
from fracas.narration import signed
from fracas.offers import Offer, Order, Preview, Targets
from fracas_daggerheart import damage, death, duality, resources, spotlight
from fracas_daggerheart.statblocks import SQUARES, AdversaryAttack, Attack, Hero, Weapon
from fracas_daggerheart.state import AttackHit, AttackMade, Character, Fight, hooks

_D20 = {0: Dice.of(1, 20), 1: Dice.of(2, 20, keep=1), -1: Dice.of(2, 20, keep=-1)}


def attack_offers(fight: Fight, me: Character, cost: str) -> Iterator[Offer[Character]]:
    stats = me.stats
    for attack in stats.weapons if isinstance(stats, Hero) else stats.attacks:
        stress = attack.stress if isinstance(attack, AdversaryAttack) else 0
        reach = SQUARES[attack.range]
        yield Offer(
            attack.id,
            attack.name,
            partial(_strike, fight, attack),
            "attack",
            f"{cost} + {stress} Stress" if stress else cost,
            Targets(partial(_why_not, fight, me, reach), reach),
            "not enough Stress left" if stress > me.pools["stress"] else "",
            "magic-swirl" if attack.type == "magic" else "high-shot" if reach > 3 else "broadsword",
            preview=partial(_preview, fight, attack),
        )


def _why_not(fight: Fight, me: Character, reach: int, target: Character) -> str:
    if target is me:
        return "the attacker"
    return "unconscious" if target.state == "down" else fight.out_of_reach(me, target, reach)


def _modifiers(fight: Fight, me: Character, attack: Attack, target: Character) -> list[Modifier]:
    stats = me.stats
    if isinstance(stats, Hero):
        assert isinstance(attack, Weapon)
        found = [Modifier(attack.trait.title(), stats.traits.of(attack.trait))]
        found += [Modifier(attack.name, attack.bonus)] * bool(attack.bonus)
    else:
        found = [Modifier("Attack", stats.attack)]
    if distance(me, target) > 1 and fight.cover(me, target):
        found.append(Modifier("Cover", edge=-1))
    return found + hooks.modifiers(fight, AttackMade(me, target))


def _damage_dice(me: Character, attack: Attack) -> Dice:
    stats = me.stats
    if isinstance(stats, Hero):
        return attack.damage.times(stats.proficiency)
    thinned = me.pools["hp"] * 2 <= stats.hp and attack is stats.attacks[0]
    return stats.horde if stats.horde and thinned else attack.damage


def _d20_hits(natural: int, total: int, evasion: int) -> bool:
    return natural == 20 or total >= evasion


@lru_cache(maxsize=512)
def _d20_chance(bonus: int, edge: int, evasion: int) -> float:
    return odds.expected(_D20[edge], lambda natural: _d20_hits(natural, natural + bonus, evasion))


def _preview(fight: Fight, attack: Attack, order: Order[Character], target: Character) -> Preview:
    me, (against, number) = order.actor, target.stats.defence
    modifiers, dice = _modifiers(fight, me, attack, target), _damage_dice(me, attack)
    bonus, edge = sum(modifier.value for modifier in modifiers), duality.net_edge(modifiers)
    chance = (duality.chance if me.stats.is_hero else _d20_chance)(bonus, edge, number)
    worth = chance * damage.mean_severity(dice, target.stats.major, target.stats.severe)
    summary = f"{signed(bonus)} against {against} {number} · {dice} {attack.type}"
    return Preview(chance, worth, summary, modifiers)


def _strike(fight: Fight, attack: Attack, order: Order[Character]) -> None:
    me, target = order.actor, order.target
    spotlight.take(fight, me)
    modifiers, against, rolled = _modifiers(fight, me, attack, target), target.stats.defence, None
    fight.attacks += 1
    if isinstance(attack, AdversaryAttack):
        resources.mark_stress(fight, me, attack.stress)
        roll = fight.roll(_D20[duality.net_edge(modifiers)], "Attack", me, modifiers, target=target)
        hit, critical = _d20_hits(roll.natural, roll.total, against[1]), roll.natural == 20
        if critical:
            roll.judge(*against, "critical hit", "critical")
        else:
            roll.judge(*against, "hit" if hit else "miss", "success" if hit else "failure")
    else:
        rolled = duality.action_roll(fight, me, "Attack", modifiers, against, target)
        hit, critical = rolled.success, rolled.critical
    fight.clear(me, "hidden")
    if hit:
        _land(fight, me, attack, target, critical=critical)
    spotlight.release(fight, me, rolled)


def _land(
    fight: Fight, me: Character, attack: Attack, target: Character, *, critical: bool
) -> None:
    amount = damage.roll_damage(fight, me, _damage_dice(me, attack), critical=critical)
    special = attack if isinstance(attack, AdversaryAttack) else None
    death.harm(fight, target, amount, attack.type, me, direct=bool(special and special.direct))
    if special and special.inflicts and target.state == "up":
        fight.apply(target, special.inflicts, me)
    hooks.fire(fight, AttackHit(me, target))


@hooks.on(AttackHit, "attacker", "momentum")
def momentum(fight: Fight, me: Character, attack: AttackHit) -> None:
    if attack.target.stats.is_hero:
        resources.gain_fear(fight)
