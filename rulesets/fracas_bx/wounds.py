"""Damage and what resists it, death, and the landing of every other result."""

from dataclasses import dataclass

from fracas.dice import Dice
from fracas.effects import Effect, Until
from fracas.errors import Refused
from fracas.events import Modifier
from fracas_bx import classes, tables
from fracas_bx.conditions import flags
from fracas_bx.statblocks import Character, Monster
from fracas_bx.state import ROUND_END, Combatant, Fight, Result

_STACKING = frozenset(
    ("constricted", "latched", "weakened", "stung", "burning", "effect", "poisoned")
)
_CHARMS = ("charmed", "enthralled", "possessed")
_UNHEALING = frozenset(("rotting", "withering", "raised"))
_SPAWN = {"divides": "black-pudding-spawn", "divides-when-cut": "ochre-jelly-spawn"}


@dataclass(slots=True)
class Harm:
    """What damage is made of."""

    kind: str | None = None
    magic: bool = False
    silver: bool = False
    spell: bool = False
    weapon: bool = False
    oil: bool = False


def proof(target: Combatant, harm: Harm) -> str:
    """Why it takes no damage at all; empty if it does."""
    nature, kind = target.nature, harm.kind
    if kind == "holy":
        return "" if "undead" in target.tags else "holy water harms only the undead"
    if "petrified" in target.conditions:
        return "it is stone"
    if (
        kind == "fire"
        and not harm.magic
        and ("mundane-fire" in target.tags or "fire-warded" in target.conditions)
    ):
        return "mundane fire does not harm it"
    if harm.oil and "oil-proof" in target.tags:
        return "burning oil does not harm it"
    if "projected" in target.tags:
        return "nothing is there"
    if "gaseous" in target.conditions and not harm.magic:
        return "only magic harms it"
    if not isinstance(nature, Monster):
        return ""
    if kind and (f"proof-{kind}" in nature.tags or (kind in nature.breathes and not harm.spell)):
        return f"{kind} does not harm it"
    if (only := nature.harmed_only_by) and not (
        kind in only or (harm.magic and "magic" in only) or (harm.silver and "silver" in only)
    ):
        return f"only {' or '.join(only)} harms it"
    return ""


def halved(target: Combatant, harm: Harm) -> bool:
    tags = target.tags
    return "half-damage" in tags or ("half-from-silver" in tags and harm.silver and not harm.magic)


def roll_damage(
    fight: Fight, by: Combatant | None, dice: Dice, modifiers: list[Modifier] | None = None
) -> tuple[int, list[int]]:
    """The total, which is at least 1, and the faces."""
    if not dice.terms and not modifiers:
        return max(1, dice.bonus), []
    roll = fight.roll(dice, "Damage", by, modifiers or ())
    return max(1, roll.total), [face for part in roll.parts for face in part.faces]


def rated(target: Combatant, harm: Harm, amount: int, faces: list[int]) -> int:
    if f"{harm.kind}-warded" in target.conditions:
        amount -= sum(face > 1 for face in faces)
    if harm.kind == "fire" and "flammable" in target.tags:
        amount += len(faces)
    return max(1, amount // 2 if halved(target, harm) else amount)


def shrugs_off(fight: Fight, target: Combatant, harm: Harm) -> bool:
    """Say so if it is unharmed, and let it divide if that is its way."""
    if not (why := proof(target, harm)):
        return False
    fight.note(f"{target.name} is unharmed: {why}", target)
    if "divides" in target.tags and harm.kind != "holy":
        bring(fight, _SPAWN["divides"], target, 1)
    elif "divides-when-cut" in target.tags and (harm.weapon or harm.kind == "lightning"):
        count = fight.roll(Dice.of(1, 4) + 1, "Jellies", target).total
        deal(fight, Result("slay", None, target.id, kind="splits apart"))
        bring(fight, _SPAWN["divides-when-cut"], target, count)
    return True


def strike(fight: Fight, by: Combatant | None, target: Combatant, dice: Dice, harm: Harm) -> None:
    """Roll plain damage and deal it."""
    if not shrugs_off(fight, target, harm):
        amount = rated(target, harm, *roll_damage(fight, by, dice))
        deal(fight, Result("damage", by.id if by else None, target.id, amount, harm.kind or ""))


def bring(fight: Fight, block: str, by: Combatant, count: int) -> list[Combatant]:
    come: list[Combatant] = []
    try:
        for _ in range(min(count, 40)):
            come.append(fight.spawn(fight.library.creature(block), by.side, by.at))
    except Refused as full:
        fight.note(str(full).capitalize(), by)
    return come


def roll_hit_points(fight: Fight, me: Combatant) -> None:
    if me.unrolled and isinstance(me.stats, Monster):
        dice = me.stats.hp_dice
        rolled = max(1, fight.roll(dice, "Hit points", me).total if dice.terms else dice.bonus)
        me.unrolled = False
        me.pools.update({"hp": rolled if me.present else 0, "max-hp": rolled})


def deal(fight: Fight, result: Result) -> None:
    """Land it now; or on tied initiative, once everyone has acted."""
    step = fight.flow.step
    if step and step.tied and not fight.flow.victor:
        fight.flow.held.append(result)
    else:
        land(fight, result)


def land(fight: Fight, result: Result) -> None:
    target, by = fight.by_id[result.target], fight.by_id.get(result.by or "")
    if not target.present:
        return
    if result.what in ("damage", "subdue", "slay", "drain"):
        fight.flow.last_blood = fight.state.round
    match result.what:
        case "damage":
            _damage(fight, by, target, result)
        case "subdue":
            target.subdual += result.amount
            fight.note(f"{target.name} takes {result.amount} subdual damage", by)
            if target.subdual >= target.pools["hp"]:
                afflict(fight, target, "surrendered", by)
        case "heal":
            if barred := _UNHEALING.intersection(target.conditions):
                fight.note(f"Magic cannot heal {target.name}, who is {min(barred)}", by)
            else:
                fight.restore(target, result.amount, target.max_hp, by)
        case "apply":
            afflict(fight, target, result.kind, by, result.amount, **result.params)
        case "end":
            lift(fight, target, result.kind)
        case "slay":
            kill(fight, target, by, result.kind)
        case "drain":
            _drain(fight, by, target, result)
        case "engulf":
            if by and by.present and by.id not in fight.state.inside:
                fight.engulf(target, by)
                afflict(fight, target, result.kind, by, result.amount, **result.params)


def _damage(fight: Fight, by: Combatant | None, target: Combatant, result: Result) -> None:
    amount, searing = result.amount, result.kind in ("fire", "acid")
    if result.kind == "fire" and "slimed" in target.conditions:
        amount = max(1, amount // 2)
        lift(fight, target, "slimed")
    fight.hurt(target, amount, by, result.kind)
    target.wounded_in = target.wounded_in or max(1, fight.state.round)
    target.burned += amount * searing
    target.turn.jolted = True
    if (
        by
        and "infectious" in by.tags
        and result.params.get("natural")
        and "character" in target.tags
    ):
        target.bitten += amount
        if 2 * target.bitten > target.max_hp and target.pools["hp"]:
            afflict(fight, target, "lycanthropy", by)
    lift(fight, target, "concentrating")
    if target.pools["hp"]:
        lift(fight, target, "asleep")
        return
    if by and "illusory" in by.tags:
        faint(fight, target, by)
    elif "troll" in target.tags and not searing and target.burned < target.max_hp:
        if target.state == "up":
            fight.set_state(target, "down", by, "falls, and starts to knit together")
            rounds = fight.roll(Dice.of(2, 6), "Rounds until it rises", target).total
            afflict(fight, target, "regrowing", None, rounds)
    elif "mist" in target.tags:
        fight.set_state(target, "fled", by, "turns to mist, and flees to its coffin")
        release_holds(fight)
    else:
        kill(fight, target, by)


def faint(fight: Fight, target: Combatant, by: Combatant) -> None:
    target.pools["hp"] = max(1, target.pools["hp"])
    turns = fight.roll(Dice.of(1, 4), "Turns in a faint", by).total
    afflict(fight, target, "unconscious", by, turns * tables.ROUNDS_A_TURN)


def kill(fight: Fight, target: Combatant, by: Combatant | None, how: str = "") -> None:
    lift(fight, target, "concentrating")
    target.pools["hp"], target.form = 0, None
    target.death, target.died_in = how, fight.state.round
    fight.set_state(target, "dead", by, how)
    release_holds(fight)


def _drain(fight: Fight, by: Combatant | None, target: Combatant, result: Result) -> None:
    was, stats = target.level, target.stats
    if result.amount >= was:
        kill(fight, target, by, "is drained of all life")
        return
    lost = max(result.amount, round(target.max_hp * result.amount / was))
    lost = min(lost, target.max_hp - 1)
    target.levels -= result.amount
    now = target.level
    if isinstance(stats, Character):
        target.extra_hp -= lost
        low, high = (classes.threshold(stats.calling, each) or 0 for each in (now, now + 1))
        target.extra_xp = (
            (low + high) // 2 if result.kind == "halfway" else low
        ) - stats.experience
        _forget_spells(fight, target, stats)
    else:
        target.pools["max-hp"] -= lost
    target.pools["hp"] = max(1, target.pools["hp"] - lost)
    fight.note(f"{target.name} is drained to level {now}, and loses {lost} hit points for good", by)


def _forget_spells(fight: Fight, me: Combatant, stats: Character) -> None:
    room = [*classes.slots(stats.calling, me.level), *[0] * 6]
    for pool, each in {each.pool: each for each in stats.spells}.items():
        level = int(str(fight.library.get("spells", each.spell).figures()["level"]))
        me.pools[pool] = min(me.pools[pool], room[level - 1])
        room[level - 1] -= me.pools[pool]


def afflict(
    fight: Fight,
    target: Combatant,
    kind: str,
    by: Combatant | None = None,
    rounds: int = 0,
    /,
    **params: int | str,
) -> None:
    """Give it a condition, in place of any earlier one of that kind unless they add up."""
    if not target.present or ("bound" in flags((kind,)) and by and not by.present):
        return
    older = [] if kind in _STACKING else fight.effects_on(target, kind)
    fight.apply(target, kind, by, Until(ROUND_END, count=rounds) if rounds else None, **params)
    for effect in older:
        fight.end(effect)
    if kind == "striking":
        target.enchanted = ""
    if kind == "conjured":
        target.faced.append(kind)
    if kind in _CHARMS and by:
        target.side = by.side
        cancel_orders(fight, target)
    if not target.able:
        lift(fight, target, "concentrating")
        release_holds(fight)


def cancel_orders(fight: Fight, me: Combatant) -> None:
    fight.flow.moves.pop(me.id, None)
    fight.flow.deeds[:] = [deed for deed in fight.flow.deeds if deed.by != me.id]
    me.turn.closed = True


def lift(fight: Fight, target: Combatant, kind: str) -> None:
    """End that condition, and whatever brings it with it."""
    if kind in target.conditions:
        for effect in [e for e in fight.state.effects if e.target == target.id]:
            if kind in (effect.kind, *fight.rules.conditions[effect.kind].implies):
                finish(fight, effect)


def finish(fight: Fight, effect: Effect) -> None:
    """End one effect, and undo what it changed."""
    if effect not in fight.state.effects:
        return
    me = fight.by_id[effect.target]
    fight.end(effect)
    if effect.kind in _CHARMS and "charmed" not in me.conditions:
        me.side = me.home
        cancel_orders(fight, me)
    elif effect.kind in ("polymorphed", "shapeshifted"):
        me.form = None
    elif effect.kind in ("swallowed", "carried"):
        fight.release(me)
    elif effect.kind == "weakened":
        me.spent["strength"] = len(fight.effects_on(me, "weakened"))
    elif effect.kind in ("conjured", "projected"):
        kill(fight, me, None, "vanishes")
    elif effect.kind == "jarred":
        for hold in [e for e in fight.state.effects if (e.kind, e.source) == ("possessed", me.id)]:
            finish(fight, hold)
    elif effect.kind == "lifted":
        fall(fight, me, int(effect.params.get("height", 0)), fight.by_id.get(effect.source or ""))
        _let_go(fight, effect)
    elif effect.kind == "regrowing":
        me.pools["hp"] = max(1, min(3, me.max_hp - me.burned))
        fight.set_state(me, "up", None, "rises again")
    elif effect.kind == "concentrating":
        _lose_concentration(fight, me)


def fall(fight: Fight, me: Combatant, feet: int, by: Combatant | None) -> None:
    if feet >= 10 and me.present and "flying" not in me.tags and "flying" not in me.conditions:
        fight.note(f"{me.name} falls {feet} ft", by)
        strike(fight, by, me, Dice.of(feet // 10, 6), Harm())


def _let_go(fight: Fight, effect: Effect) -> None:
    """Its caster has nothing left to concentrate on."""
    if effect.params.get("held") and effect.source:
        lift(fight, fight.by_id[effect.source], "concentrating")


def _lose_concentration(fight: Fight, me: Combatant) -> None:
    for zone in list(fight.state.zones):
        if zone.source == me.id and zone.params.get("held"):
            fight.end_zone(zone)
    for effect in list(fight.state.effects):
        if effect.source == me.id and effect.params.pop("held", 0):
            servant = fight.by_id[effect.target]
            rivals = [side for side in fight.sides if side != me.side]
            if servant.tags & {"illusory", "fleeting"} or effect.kind != "conjured" or not rivals:
                finish(fight, effect)
            else:
                servant.side = servant.home = rivals[0]
                cancel_orders(fight, servant)
                fight.note(f"{servant.name} breaks free, and turns on {me.name}", servant)


def release_holds(fight: Fight) -> None:
    """End whatever needs a source that can no longer keep it up."""
    for effect in list(fight.state.effects):
        source = fight.by_id.get(effect.source or "")
        if source and "bound" in flags((effect.kind,)):
            outlasts = effect.kind in ("swallowed", "enthralled", "projected")
            if source.state == "up" if outlasts else source.fighting:
                continue
            kin = [each for each in fight.allies(source) if each.stats.id == source.stats.id]
            if effect.kind == "enthralled" and kin and effect.params.get("shared"):
                effect.source = kin[0].id
            else:
                finish(fight, effect)
