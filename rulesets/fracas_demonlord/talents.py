"""The talents of the four paths, and the traits of the game master's creatures."""

from collections.abc import Sequence

from fracas.dice import Dice
from fracas.events import Modifier
from fracas.geometry.grid import distance
from fracas_demonlord import afflictions, economy, rolls, wounds
from fracas_demonlord.gear import Weapon
from fracas_demonlord.statblocks import Hero, Monster
from fracas_demonlord.state import (
    Character,
    Fight,
    Harmed,
    Rolling,
    RollMade,
    RoundEnding,
    hooks,
    words,
)
from fracas_demonlord.terms import SHORT_RANGE

TEXTS = {
    "weapon-training": "Attacks with weapons are made with 1 {boon}.",
    "combat-prowess": "Weapons deal 1d6 extra damage.",
    "forceful-strike": "Weapons deal another 1d6 on 20+.",
    "swift-attack": "A weapon attack, other than a charge, is a simple action.",
    "combat-expertise": "An attack deals 1d6 more, or is followed by one on another target.",
    "trickery": "Once a round, make one d20 roll with 1 {boon}.",
    "tricky-strike": "An attack made with Trickery deals 1d6 extra damage.",
    "exploit-opportunity": "Once a round, an attack roll of 20+ grants another turn.",
    "ready-prayer": "Its {triggered} gives 1 {boon} to a friend’s d20 roll within 5 yards.",
    "frightening": "On first seeing it, fail a Will {resistance} and be frightened for 1d3 +"
    " Insanity rounds.",
    "horrifying": "On first seeing it, fail a Will {resistance} and gain 1 Insanity. Ordinary"
    " creatures attack it with 1 {bane}.",
    "pack-hunter": "It attacks with 1 {boon} when a friend of its is beside the target.",
    "frenzied": "While it is injured, its weapons deal 1d6 extra damage.",
    "regenerating": "It heals 2 as each round ends.",
    "volatile": "As it dies, those beside it take 1d6 unless they make an Agility {resistance}.",
    "nimble": "Its movement triggers no free attacks.",
    "ambusher": "Its weapons deal 1d6 more from hiding, and to the prone, grabbed or surprised.",
    "riposte": "When a melee weapon misses it, it may make a free attack.",
    "bodyguard": "Its {triggered} puts 1 {bane} on an attack against a friend beside it.",
    "double-attack": "After attacking with a weapon, it may attack a different target.",
    "steed": "A smaller friend can ride it.",
}
NAMES = {"ready-prayer": "Prayer", "tricky-strike": "Trickery’s damage"}

_D6 = Dice.of(1, 6)
EXPERTISE = _D6.labelled("Combat Expertise")
_PROWESS, _FORCEFUL = _D6.labelled("Combat Prowess"), _D6.labelled("Forceful Strike")
_TRICKY, _NOTHING = _D6.labelled("Trickery"), Dice()
_EASY_PREY = frozenset({"prone", "grabbed", "surprised"})


def weapon_damage(stats: Hero | Monster, weapon: Weapon) -> Dice:
    dice = weapon.damage
    if stats.two_handed and weapon.hands == "one" and not weapon.range:
        dice += 1
    return dice + _PROWESS if "combat-prowess" in stats.hook_keys else dice


def tricky_damage(me: Character, modifiers: Sequence[Modifier]) -> Dice:
    tricky = "tricky-strike" in me.stats.hook_keys and rolls.TRICKERY in modifiers
    return _TRICKY if tricky else _NOTHING


def passing_damage(me: Character, target: Character, modifiers: Sequence[Modifier]) -> Dice:
    """What is added to this one attack with a weapon."""
    has, reasons = me.stats.hook_keys, []
    if "frenzied" in has and wounds.INJURED.holds(me):
        reasons.append("Frenzied")
    if "ambusher" in has and ("hidden" in me.conditions or afflictions.among(target, _EASY_PREY)):
        reasons.append("Ambusher")
    if "whetted" in me.conditions:
        reasons.append("Whetted")
    return sum(map(_D6.labelled, reasons), tricky_damage(me, modifiers))


def on_20(stats: Hero | Monster, weapon: Weapon) -> Dice | None:
    own = weapon.on_20 and weapon.on_20.labelled("20+")
    return (own or Dice()) + _FORCEFUL if "forceful-strike" in stats.hook_keys else own


@hooks.modifies(RollMade, "roller", "weapon-training")
def weapon_training(fight: Fight, me: Character, roll: RollMade) -> Modifier | None:
    return Modifier("Weapon Training", edge=1) if roll.weapon else None


@hooks.modifies(RollMade, "roller", "pack-hunter")
def pack_hunter(fight: Fight, me: Character, roll: RollMade) -> Modifier | None:
    if (target := roll.target) and any(distance(ally, target) == 1 for ally in fight.allies(me)):
        return Modifier("Pack hunter", edge=1)
    return None


def _sway(fight: Fight, me: Character, rolling: Rolling, key: str, modifier: Modifier) -> None:
    """Offer to spend the triggered action on someone's roll."""
    plain = rolls.chance(rolling.modifiers, rolling.number)
    swayed = rolls.chance([*rolling.modifiers, modifier], rolling.number)
    stakes = (
        f"{rolling.made.roller.name} has a {plain:.0%} chance, or {swayed:.0%} with this. It takes"
        f" {me.name}’s {words(fight).triggered}."
    )
    if fight.confirm(me, key, f"Use {modifier.label}", stakes, advice=swayed != plain):
        economy.spend_extra(me)
        fight.note(f"{me.name} uses {modifier.label}", me)
        rolling.modifiers.append(modifier)


@hooks.on(Rolling, "bystander", "ready-prayer")
def prayer(fight: Fight, me: Character, rolling: Rolling) -> None:
    roller = rolling.made.roller
    near = roller.side == me.side and not fight.out_of_reach(me, roller, SHORT_RANGE)
    if near and economy.has_extra(me):
        _sway(fight, me, rolling, "prayer", Modifier("Prayer", edge=1))


@hooks.on(Rolling, "bystander", "bodyguard")
def bodyguard(fight: Fight, me: Character, rolling: Rolling) -> None:
    ward, hostile = rolling.made.target, rolling.made.roller.side != me.side
    beside = ward and ward.side == me.side and distance(me, ward) == 1
    if beside and hostile and economy.has_extra(me) and not rolling.made.seeking:
        _sway(fight, me, rolling, "bodyguard", Modifier("Bodyguard", edge=-1))


@hooks.on(RoundEnding, "who", "regenerating")
def regenerate(fight: Fight, me: Character, _: RoundEnding) -> None:
    if me.pools["hp"] < me.stats.health:
        fight.acted(me, "Regenerates")
        wounds.heal(fight, me, 2, me)


@hooks.on(Harmed, "target", "volatile")
def burst(fight: Fight, me: Character, _: Harmed) -> None:
    if me.state != "dead":
        return
    near = [c for c in fight.creatures if c.present and not fight.out_of_reach(me, c, 1)]
    if near:
        fight.acted(me, "Bursts", near)
        amount = rolls.damage(fight, me, _D6)
        for other in near:
            stakes = f"to avoid {amount} damage"
            if other.present and not rolls.challenge(
                fight, other, "agility", stakes, resisting=True
            ):
                wounds.harm(fight, other, amount, me)
