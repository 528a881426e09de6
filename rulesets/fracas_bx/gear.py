"""Armour Class and movement as they stand, and gear that rusts or dissolves."""

from fracas_bx import conditions, saving, senses, tables, weather
from fracas_bx.statblocks import Character
from fracas_bx.state import Combatant, Fight
from fracas_bx.vocabulary import Attack

ARMOUR, SHIELD = "armour", "shield"
_FLY = 120


def weapon_id(attack: Attack) -> str:
    return attack.id.removeprefix("throw-")


def plus(me: Combatant, attack: Attack) -> int:
    return attack.bonus - me.dulled.count(weapon_id(attack)) if attack.bonus else 0


def _shield(me: Combatant) -> int:
    body = me.body
    if not isinstance(body, Character) or SHIELD in me.ruined:
        return 0
    return body.shield_worth - me.dulled.count(SHIELD)


def sheet_class(me: Combatant) -> int:
    """Its Armour Class by its gear alone."""
    body = me.body
    found = body.armour_class
    if isinstance(body, Character) and (me.ruined or me.dulled):
        lost = 9 - tables.ARMOUR_CLASS[body.armour] + body.armour_bonus
        found += lost if ARMOUR in me.ruined else me.dulled.count(ARMOUR)
        found += body.shield_worth - _shield(me)
    return found


def worn_class(me: Combatant) -> int:
    """Its Armour Class against nobody in particular."""
    found = sheet_class(me)
    if me.conditions:
        found -= sum(each.value for each in conditions.modifiers(me.conditions, "armour"))
        if "clumsy" in me.conditions and isinstance(body := me.body, Character):
            found += tables.ability_modifier(body.abilities.dexterity) - me.modifier("dexterity")
    return found


def armour_class(fight: Fight, target: Combatant, attacker: Combatant, attack: Attack) -> int:
    if "ignores-armour" in attack.qualities:
        return 9
    for effect in fight.effects_on(attacker, "swallowed") if attacker.conditions else ():
        if "inner-ac" in effect.params:
            return int(effect.params["inner-ac"])
    found, body = worn_class(target), target.body
    if isinstance(body, Character):
        used = target.turn.used
        if body.shield and (
            "retreating" in target.conditions
            or any("two-handed" in a.qualities and a.id in used for a in body.attacks)
            or (unaware(fight, target, attacker) and "thief" in attacker.tags)
        ):
            found += _shield(target)
        found -= 2 * (body.calling == "halfling" and "large" in attacker.tags)
    elif deafened(fight, target):
        found = 8
    if "shielded" in target.conditions:
        found = min(found, 2 if attack.missile else 4)
    return min(found, -2) if "gaseous" in target.conditions else found


def unaware(fight: Fight, target: Combatant, attacker: Combatant) -> bool:
    if "surprised" in target.conditions or "dozing" in target.conditions:
        return True
    return bool(attacker.conditions) and senses.why_unseen(fight, target, attacker) == "unseen"


def deafened(fight: Fight, me: Combatant) -> bool:
    return "echoes" in me.tags and "flying" not in me.tags and senses.in_zone(fight, me, "silence")


def holding(fight: Fight, me: Combatant, *kinds: str) -> list[Combatant]:
    """Those whom it has latched onto or grips, once for each hold."""
    effects = fight.state.effects
    return [fight.by_id[e.target] for e in effects if e.source == me.id and e.kind in kinds]


def pace(fight: Fight, me: Combatant) -> int:
    """Its encounter movement rate, in squares."""
    body, flags = me.body, me.flags
    if "still" in flags or (
        fight.state.effects and holding(fight, me, "latched", "constricted", "grabbed")
    ):
        return 0
    grounded = weather.over(fight, me) == "gale"
    if isinstance(body, Character):
        feet = body.speed
    else:
        swims = body.swimming and (not body.movement or senses.in_water(fight, me))
        feet = max(body.swimming if swims else body.movement, body.flying * (not grounded))
    if me.conditions:
        feet = max(feet, _FLY * ("flying" in me.conditions and not grounded))
        feet = feet * (1 + ("fast" in flags)) // (1 + ("slow" in flags))
    if (
        fight.state.zones
        and senses.in_zone(fight, me, "mud")
        and not senses.is_any(fight, me, ("flying",))
    ):
        feet //= 10
    feet //= 1 + weather.slows(fight, me)
    return max(1, feet // tables.FEET_A_SQUARE) if feet else 0


def corrode(fight: Fight, me: Combatant, piece: str, name: str, bonus: int) -> None:
    """Metal crumbles; a magic piece has 10% a plus to be spared, and otherwise loses a plus."""
    bonus -= me.dulled.count(piece)
    if bonus <= 0:
        ruin(fight, me, piece, f"{name} crumbles to rust")
    elif not saving.chance_in(fight, me, f"{name.capitalize()} resists rust", 10 * bonus, 100):
        me.dulled.append(piece)
        fight.note(f"{me.name}’s {name} loses a plus", me)


def ruin(fight: Fight, me: Combatant, piece: str, what_happens: str) -> None:
    me.ruined.append(piece)
    fight.flow.last_blood = fight.state.round
    fight.note(f"{me.name}’s {what_happens}", me)


def _afloat(fight: Fight, me: Combatant) -> bool:
    return bool(me.conditions) and (
        "levitating" in me.conditions
        or any(e.params.get("height") for e in fight.effects_on(me, "lifted"))
    )


def out_of_melee(fight: Fight, me: Combatant, target: Combatant) -> str:
    """Why no blow can reach it, distance aside."""
    if (_afloat(fight, target) and not senses.is_any(fight, me, ("flying",))) or (
        _afloat(fight, me) and not senses.is_any(fight, target, ("flying",))
    ):
        return "floating out of reach" if _afloat(fight, target) else "too far below"
    if saving.keeps_out(fight, target, me):
        return "warded against enchanted creatures"
    return ""
