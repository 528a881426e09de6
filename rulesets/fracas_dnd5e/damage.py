"""Damage is dealt by the hit: its typed parts are adjusted apart, then taken as one amount."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from fracas import odds
from fracas.dice import Dice
from fracas.events import Roll
from fracas_dnd5e import book, dying, lasting, numbers, triggers
from fracas_dnd5e.moments import DamageRoll, Harm, Healing
from fracas_dnd5e.state import Combatant, Fight

if TYPE_CHECKING:
    from fracas_dnd5e.use import Use

DIRECT = "direct"
"""In place of a type, for Hit Points that are simply lost."""
_REASONS = (("", "vulnerable"), ("resistant", "resistant and vulnerable"))


def roll(use: Use, dice: Dice, purpose: str, kind: str = "") -> int:
    return throw(use, dice, purpose, kind).total


def announce(use: Use, kind: str, dice: Dice, roll: Roll) -> None:
    """The last chance to roll a die of it again."""
    if not use.fight.declining:
        triggers.fire(use.fight, "rolled-dice", use.me, None, DamageRoll(use, kind, dice, roll))


def throw(use: Use, dice: Dice, purpose: str, kind: str = "", *, final: bool = True) -> Roll:
    """Unless it is `final`, the caller announces it."""
    if use.me.conditions and dice.terms and not use.blow:  # once for each blow, before any halving
        for clause, context in book.clauses(use.fight, use.me, "has:damage-roll"):
            dice += clause.dice.labelled(context.held.label)
    if "average-damage" in use.fight.rules.chosen and not use.me.stats.hero:
        dice = Dice((), int(odds.mean(dice)))
    if "spell" not in use.params:
        roll = use.fight.roll(dice, purpose, use.me)
    else:
        moment = DamageRoll(use, kind, dice)
        triggers.fire(use.fight, "rolling-damage", use.me, None, moment)
        roll = moment.roll = use.fight.roll(moment.dice, purpose, use.me)
        triggers.fire(use.fight, "rolled-damage", use.me, None, moment)
    if "rolled-dice" in use.fight.at_work and final:
        announce(use, kind or "damage", dice, roll)
    return roll


def against_objects(use: Use) -> int:
    """What its damage to an object is multiplied by."""
    return 1 + numbers.has(use.fight, use.me, "siege")


def _is_mundane(harm: Harm) -> bool:
    """Whether it is from an attack that older stat blocks shrug off."""
    use = harm.use
    if not use or not use.attack or use.is_magical:
        return False
    special = harm.target.stats.overcome_by in use.action.properties
    return not special and not numbers.has(use.fight, use.me, "magic-weapons")


def _has(fight: Fight, harm: Harm, key: str, kind: str) -> bool:
    found = book.clauses(fight, harm.target, key, harm.by, harm, harm.use)
    return bool(found) and any(kind in clause.of or "all" in clause.of for clause, _ in found)


def _stance(fight: Fight, harm: Harm, kind: str) -> tuple[bool, bool, bool]:
    """Whether it is immune, resistant and vulnerable."""
    stats, at_work = harm.target.stats, fight.at_work
    ruled = "immunity" in at_work or "resistance" in at_work or "vulnerability" in at_work
    if kind == DIRECT or not (ruled or kind in stats.minded_damage):
        return False, False, False
    immune = kind in stats.immunities or (kind in stats.nonmagical_immunities and _is_mundane(harm))
    resists = kind in stats.resistances or (
        kind in stats.nonmagical_resistances and _is_mundane(harm)
    )
    weak = kind in stats.vulnerabilities
    if ruled:
        immune = immune or _has(fight, harm, "immunity", kind)
        resists = resists or _has(fight, harm, "resistance", kind)
        weak = weak or _has(fight, harm, "vulnerability", kind)
    if resists and harm.by and kind in ("bludgeoning", "piercing", "slashing"):
        resists = not numbers.has(fight, harm.by, "irresistible")
    return immune, resists, weak


def share(use: Use, kind: str) -> float:
    """How much of that type gets through to the use's target, rounding aside."""
    immune, resists, weak = _stance(use.fight, Harm(use.target, use.me, {}, use, use.attack), kind)
    return 0 if immune else (0.5 if resists else 1) * (1 + weak)


def _adjust(fight: Fight, harm: Harm) -> str:
    """Fill in what is taken, and say why that differs. Amounts come before Resistance."""
    for clause, context in book.clauses(
        fight, harm.target, "damage-taken", harm.by, harm, harm.use
    ):
        if kind := next(
            (k for k in harm.parts if not clause.of or {k, "all"} & {*clause.of}), None
        ):
            dice = Dice(clause.dice.terms, numbers.flat(clause, context))
            harm.parts[kind] += fight.roll(dice, context.held.label, harm.target).total
    notes = []
    for kind, amount in harm.parts.items():
        immune, resists, weak = _stance(fight, harm, kind)
        harm.taken[kind] = taken = 0 if immune else max(0, amount) // (1 + resists) * (1 + weak)
        reason = "immune" if immune else _REASONS[resists][weak]
        if len(harm.parts) > 1:
            notes.append(f"{taken} {kind}" + (reason and f", {reason}"))
        elif reason:
            notes.append(reason)
    return " + ".join(notes)


def deal(
    fight: Fight,
    target: Combatant,
    parts: Mapping[str, int],
    by: Combatant | None,
    use: Use | None = None,
) -> dict[str, int]:
    """`parts` holds one hit's damage by type, and so does the result: what got through."""
    if not target.present:
        return {}
    harm = Harm(target, by, dict(parts), use, use.attack if use else None)
    if "dealing" in fight.at_work or "taking" in fight.at_work:
        if by:
            triggers.fire(fight, "dealing", by, target, harm)
        triggers.fire(fight, "taking", target, by, harm)
        if not target.present:
            return {}
    note = _adjust(fight, harm)
    harm.hp_before = before = target.pools["hp"]
    lost = total = sum(harm.taken.values())
    if target.temp_hp and (cushion := min(target.temp_hp, total - harm.taken.get(DIRECT, 0))):
        target.temp_hp -= cushion
        lost -= cushion
        note = ", ".join(filter(None, (note, f"{cushion} off Temporary HP")))
    kind = next(iter(parts)) if len(parts) == 1 else ""
    fight.hurt(target, total, by, kind * (kind != DIRECT), note=note, lost=lost)
    if total and not before:
        dying.hurt_at_zero(fight, target, lost, by, critical=harm.critical)
    elif lost and lost >= before:
        dying.reach_zero(fight, harm, lost - before)
    if total and target.conditions:
        lasting.check_concentration(fight, target, total)
    if total and by and fight.state.inside.get(by.id) == target.id:
        lasting.hurt_from_inside(fight, by, total)
    if "damaged" in fight.at_work and target.present:
        triggers.fire(fight, "damaged", target, by, harm)
    if "dealt" in fight.at_work and by:
        triggers.fire(fight, "dealt", by, target, harm)
    return harm.taken


def heal(
    fight: Fight, target: Combatant, amount: int, by: Combatant | None, use: Use | None = None
) -> None:
    if ban := by and numbers.cannot(fight, target, "heal"):  # the game master's word is final
        fight.note(f"{target.name} cannot regain Hit Points: {ban}", target)
        return
    healing = Healing(target, by, amount, use)
    for clause, context in book.clauses(fight, by, "healing", target, healing, use) if by else ():
        healing.amount += numbers.flat(clause, context)
    triggers.fire(fight, "healed", target, by, healing)
    fight.restore(target, healing.amount, numbers.max_hp(fight, target), by)
    if target.pools["hp"] and target.state == "down" and healing.amount > 0:
        dying.wake(fight, target)


def give_temp_hp(fight: Fight, target: Combatant, amount: int) -> None:
    """They never add up. Ruling: it keeps the larger."""
    if ban := numbers.cannot(fight, target, "temp-hp"):
        fight.note(f"{target.name} cannot gain Temporary HP: {ban}", target)
    else:
        target.temp_hp = max(target.temp_hp, amount)
        fight.note(f"{target.name} has {target.temp_hp} Temporary HP", target)


def drain(fight: Fight, target: Combatant, amount: int, by: Combatant | None) -> None:
    """Lower the Hit Point maximum. At 0 it dies."""
    if amount > 0 and target.present and not numbers.cannot(fight, target, "lose-max-hp"):
        target.max_hp_change -= amount
        target.memory["drained"] = int(target.memory.get("drained", 0)) + amount
        most = numbers.max_hp(fight, target)
        target.pools["hp"] = min(target.pools["hp"], most)
        fight.note(f"{target.name}’s Hit Point maximum falls to {most}", by)
        if not most:
            dying.kill(fight, target, by)
