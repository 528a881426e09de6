"""Attacks with weapons: on a turn, or free when an enemy walks out of reach."""

from collections.abc import Iterator, Sequence
from functools import partial

from fracas import odds
from fracas.effects import Until
from fracas.events import Modifier
from fracas.geometry.grid import distance
from fracas.geometry.sight import Cover
from fracas.narration import signed
from fracas.offers import Offer, Order, Preview, Setting, Targets
from fracas_demonlord import afflictions, economy, rolls, talents, terms, wounds
from fracas_demonlord.statblocks import Rider, Weapon
from fracas_demonlord.state import ROUND_END, Character, Fight, RollMade

_COVER = {
    Cover.HALF: Modifier("Half cover", edge=-1),
    Cover.THREE_QUARTERS: Modifier("Three-quarters cover", edge=-2),
}


def attack_offers(fight: Fight, me: Character) -> Iterator[Offer[Character]]:
    cost: economy.Cost = "simple" if "swift-attack" in me.stats.hook_keys else "complex"
    for weapon in me.stats.weapons:
        reach = me.stats.reach(weapon)
        offer = Offer(
            weapon.id,
            weapon.name,
            partial(attack, fight, weapon),
            "attack",
            aim=Targets(partial(why_not, fight, me, reach), reach),
            icon="high-shot" if weapon.range else "broadsword",
            preview=partial(preview, fight, weapon),
            settings=settings(me),
        )
        yield economy.priced(fight, me, cost, offer)


def settings(me: Character) -> tuple[Setting, ...]:
    return (talents.TRICKERY_SETTING,) if talents.has_trickery(me) else ()


def why_not(fight: Fight, me: Character, reach: int, target: Character) -> str:
    return "the attacker" if target is me else fight.out_of_reach(me, target, reach)


def _modifiers(fight: Fight, me: Character, weapon: Weapon, target: Character) -> list[Modifier]:
    in_reach = not weapon.range or distance(me, target) <= me.size
    roll = RollMade(me, me.stats.attribute_for(weapon), target, in_reach)
    found = rolls.modifiers_for(fight, roll)
    if weapon.assets:
        found.append(Modifier(weapon.name, edge=weapon.assets))
    if weapon.range and (cover := _COVER.get(fight.cover(me, target))):
        found.append(cover)
    return found


def _ordered(
    fight: Fight, weapon: Weapon, order: Order[Character], target: Character
) -> list[Modifier]:
    found = _modifiers(fight, order.actor, weapon, target)
    return [*found, talents.TRICKERY] if order.setting("trickery") == "yes" else found


def preview(
    fight: Fight,
    weapon: Weapon,
    order: Order[Character],
    target: Character,
    also: Sequence[Modifier] = (),
) -> Preview:
    modifiers = [*_ordered(fight, weapon, order, target), *also]
    defense, dice = afflictions.defense(target), talents.weapon_damage(order.actor.stats, weapon)
    chance = rolls.chance(modifiers, defense)
    worth = chance * odds.mean(dice)
    if weapon.on_20:
        worth += rolls.chance(modifiers, rolls.twenty_plus(defense)) * odds.mean(weapon.on_20)
    bonus, edge = rolls.net(modifiers)
    summary = f"{signed(bonus)}{terms.edge(edge)} against {terms.DEFENSE} {defense} · {dice}"
    return Preview(chance, worth, summary, modifiers)


def attack(
    fight: Fight, weapon: Weapon, order: Order[Character], also: Sequence[Modifier] = ()
) -> None:
    target = order.target
    _strike(fight, order.actor, weapon, target, [*_ordered(fight, weapon, order, target), *also])


def _strike(
    fight: Fight, me: Character, weapon: Weapon, target: Character, modifiers: list[Modifier]
) -> None:
    fight.attacks += 1
    roll = rolls.d20(fight, me, "Attack", modifiers, target)
    defense, dice = afflictions.defense(target), talents.weapon_damage(me.stats, weapon)
    if roll.total < defense:
        roll.judge(terms.DEFENSE, defense, "miss", "failure")
        return
    if weapon.on_20 and roll.total >= rolls.twenty_plus(defense):
        roll.judge(terms.DEFENSE, defense, "hit, 20+", "critical")
        dice += weapon.on_20.labelled("20+")
    else:
        roll.judge(terms.DEFENSE, defense, "hit", "success")
    wounds.harm(fight, target, max(0, fight.roll(dice, "Damage", me).total), me)
    if weapon.inflicts and target.state == "up":
        _inflict(fight, me, weapon.inflicts, target)


def _inflict(fight: Fight, me: Character, rider: Rider, target: Character) -> None:
    """It lasts "1 round": to the end of the next one. Prone lasts until the target stands."""
    kind = rider.affliction
    if kind == "prone" and kind in target.conditions:
        return
    if not rolls.reaction(fight, target, rider.resisted_by, f"not to be {kind}"):
        fight.apply(target, kind, me, None if kind == "prone" else Until(ROUND_END, count=2))


def threat(me: Character) -> int:
    """The reach of its free attack, made with its first melee weapon; 0 if it cannot make one."""
    melee = me.stats.melee
    return me.stats.reach(melee[0]) if melee and economy.has_extra(me) else 0


def free_attack(fight: Fight, mover: Character, me: Character) -> None:
    weapon, defense = me.stats.melee[0], afflictions.defense(mover)
    stakes = (
        f"{mover.name} is leaving {me.name}’s reach. {weapon.name}:"
        f" {rolls.chance(_modifiers(fight, me, weapon, mover), defense):.0%} to hit for"
        f" {talents.weapon_damage(me.stats, weapon)}. It takes this round’s extra action."
    )
    if not fight.confirm(me, "free-attack", "Make a free attack", stakes):
        return
    if mover.present and threat(me):  # the game master may have stepped in meanwhile
        economy.spend_extra(me)
        fight.acted(me, f"Free attack: {weapon.name}", [mover])
        modifiers = _modifiers(fight, me, weapon, mover)
        rolls.offer_trickery(fight, me, modifiers, afflictions.defense(mover), "to hit")
        _strike(fight, me, weapon, mover, modifiers)
