"""Martial attacks: the main attack, the off-hand attack and the opportunity attack."""

from collections.abc import Iterator
from functools import lru_cache, partial

from fracas import odds
from fracas.events import Modifier
from fracas.geometry.grid import distance
from fracas.geometry.sight import Cover
from fracas.narration import signed
from fracas.offers import Offer, Order, Preview, Targets
from fracas_dc20 import checks, economy, hits
from fracas_dc20.hits import Grade
from fracas_dc20.statblocks import Weapon
from fracas_dc20.state import AttackMade, Combatant, Fight, hooks

OFF_HAND = "off-hand-"
"""Starts the id of an off-hand attack."""

_COVER = {
    Cover.HALF: Modifier("Half cover", -2),
    Cover.THREE_QUARTERS: Modifier("Three-quarters cover", -5),
}
_LONG_RANGE = Modifier("Long range", edge=-1)
_mean_damage = lru_cache(maxsize=256)(hits.mean_damage)


def attack_offers(fight: Fight, me: Combatant) -> Iterator[Offer[Combatant]]:
    why_not = economy.why_not_pay(me, economy.ATTACK)
    for weapon in me.stats.attacks:
        icon = "high-shot" if weapon.ranged else "broadsword"
        yield _offer(fight, me, weapon, weapon.id, weapon.name, economy.ATTACK, why_not, icon)
    for weapon in me.stats.weapons:
        if weapon.off_hand:
            action, label = OFF_HAND + weapon.id, f"Off-hand {weapon.name}"
            why_not = economy.why_not_pay(me, economy.ACTION) or _why_not_off_hand(me, weapon)
            yield _offer(fight, me, weapon, action, label, economy.ACTION, why_not, "daggers")


def _offer(
    fight: Fight,
    me: Combatant,
    weapon: Weapon,
    action: str,
    label: str,
    cost: int,
    why_not: str,
    icon: str,
) -> Offer[Combatant]:
    def perform(order: Order[Combatant]) -> None:
        economy.pay(me, action, cost)
        _strike(fight, me, weapon, order.target)

    def why_not_target(target: Combatant) -> str:
        if target is me:
            return "the attacker"
        return fight.out_of_reach(me, target, weapon.long_range or weapon.range)

    def preview(_: Order[Combatant], target: Combatant) -> Preview:
        return _preview(fight, me, weapon, target, checks.help_die(fight, me))

    aim = Targets(why_not_target, weapon.range)
    return Offer(action, label, perform, "attack", f"{cost} AP", aim, why_not, icon, "", preview)


def _why_not_off_hand(me: Combatant, weapon: Weapon) -> str:
    if any(action.startswith(OFF_HAND) for action in me.taken):
        return "it is once a turn"
    if not any(other.id in me.taken for other in me.stats.attacks if other is not weapon):
        return "it follows an attack with another weapon"
    return ""


def opportunity_attack(fight: Fight, me: Combatant, target: Combatant) -> None:
    weapon, text = me.stats.melee, ""
    if fight.tape:
        odds_now = _preview(fight, me, weapon, target, 0)
        text = (
            f"{target.name} is moving away from {me.name}. A free attack with {weapon.name} is"
            f" {odds_now.chance:.0%} to hit: {odds_now.summary}."
        )
    taken = fight.confirm(me, "opportunity-attack", "Opportunity attack", text)
    if taken and me.present and target.present:
        fight.acted(me, f"Opportunity attack: {weapon.name}", [target])
        _strike(fight, me, weapon, target, reaction=True)


def _defence(target: Combatant, weapon: Weapon) -> int:
    stats = target.stats
    if weapon.against == "MD":
        return stats.md
    return stats.pd + (stats.dodge if "dodging" in target.conditions else 0)


def _modifiers(fight: Fight, me: Combatant, weapon: Weapon, target: Combatant) -> list[Modifier]:
    found = me.stats.to_hit(weapon)
    if cover := _COVER.get(fight.cover(me, target)):
        found.append(cover)
    if weapon.long_range and distance(me, target) > weapon.range:
        found.append(_LONG_RANGE)
    return found + hooks.modifiers(fight, AttackMade(me, target, weapon))


@lru_cache(maxsize=1024)
def _chances(edge: int, help_sides: int, lead: int) -> tuple[float, ...]:
    """Of each grade. `lead` is the attack's bonus less the defence."""

    def comes_to(wanted: Grade, natural: int, helped: int = 0) -> bool:
        return hits.grade(natural, natural + helped + lead) is wanted

    dice = checks.dice(edge, help_sides)
    return tuple(odds.expected(dice, partial(comes_to, grade)) for grade in Grade)


def _preview(
    fight: Fight, me: Combatant, weapon: Weapon, target: Combatant, help_sides: int
) -> Preview:
    modifiers, defence = _modifiers(fight, me, weapon, target), _defence(target, weapon)
    bonus = sum(modifier.value for modifier in modifiers)
    chances = _chances(checks.net_edge(modifiers), help_sides, bonus - defence)
    summary = f"{signed(bonus)}{f' +d{help_sides}' if help_sides else ''}"
    summary += f" against {weapon.against} {defence} · "
    if target.pools["hp"]:
        worth = sum(a * b for a, b in zip(chances, _mean_damage(weapon.damage), strict=True))
        summary += f"{weapon.damage} damage · {chances[Grade.PARTIAL]:.0%} Partial Hit"
    else:
        worth, summary = 0, summary + "no damage on Death’s Door"
    return Preview(sum(chances[Grade.HIT :]), worth, summary, modifiers)


def _strike(
    fight: Fight, me: Combatant, weapon: Weapon, target: Combatant, *, reaction: bool = False
) -> None:
    modifiers, defence = _modifiers(fight, me, weapon, target), _defence(target, weapon)
    fight.attacks += 1
    roll = checks.roll(fight, me, "Attack", modifiers, target, reaction=reaction)
    hit = hits.grade(roll.natural, roll.total - defence)
    roll.judge(weapon.against, defence, *hits.RESULTS[hit])
    if hit is not Grade.MISS and target.present:
        hits.land(fight, me, weapon, target, hit)
