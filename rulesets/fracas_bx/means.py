"""All that a creature can attack with, cast or use, and how much of each is left."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from fracas_bx import classes, gear, senses, weather
from fracas_bx.conditions import cause
from fracas_bx.statblocks import Character, Memorised, Monster
from fracas_bx.state import Combatant, Fight
from fracas_bx.vocabulary import Attack, Damage, Item, Perform, Power, Spell, Summon

SILVER_ARROWS = "silver-arrows"
TURN_UNDEAD = Power.model_construct(
    name="Turn Undead", aim="around", range=120, affects="foes",
    steps=(Perform.model_construct(do="perform", feat="turn"),),
)  # fmt: skip

POSSESS = Power.model_construct(
    name="Possess", range=120, steps=(Perform.model_construct(do="perform", feat="possess"),)
)


class Means(NamedTuple):
    id: str
    action: Attack | Power
    icon: str
    pool: str = ""
    """The pool that each use takes one from."""
    tally: str = ""
    """Or its key in `spent`, which may reach `limit`."""
    limit: int = 0
    spell: Spell | None = None
    item: bool = False


def spell(fight: Fight, spell_id: str) -> Spell:
    found = fight.library.get("spells", spell_id)
    assert isinstance(found, Spell)
    return found


def item(fight: Fight, item_id: str) -> Item:
    found = fight.library.get("items", item_id)
    assert isinstance(found, Item)
    return found


def starting_pools(stats: Character) -> dict[str, int]:
    pools = Counter(each.pool for each in stats.spells)
    for supply in stats.supplies:
        pools[supply.item] += supply.count
    return dict(pools)


def _of_character(fight: Fight, stats: Character) -> Iterator[Means]:
    weapons = {weapon.name: weapon for weapon in stats.weapons}
    carried = {supply.item for supply in stats.supplies}
    for attack in stats.attacks:
        weapon = weapons.get(attack.name) or weapons.get(attack.name.removeprefix("Throw "))
        if weapon is None:
            yield Means(attack.id, attack, "punch")
        elif attack.ammo or (not weapon.melee and _launcher(attack)):
            counted = attack.ammo if attack.ammo and attack.ammo in carried else ""
            yield Means(attack.id, attack, weapon.icon, counted)
            if attack.ammo == "arrows" and SILVER_ARROWS in carried:
                silver: dict[str, Any] = {
                    "name": f"{attack.name}, Silver Arrow",
                    "qualities": (*attack.qualities, "silver"),
                }
                made = Attack.model_construct(
                    **{key: getattr(attack, key) for key in Attack.model_fields} | silver
                )
                yield Means(made.id, made, weapon.icon, SILVER_ARROWS)
        else:
            yield Means(attack.id, attack, weapon.icon, "", gear.weapon_id(attack), weapon.count)
    if stats.calling == "cleric":
        yield Means(TURN_UNDEAD.id, TURN_UNDEAD, "holy-symbol")
    for each in dict.fromkeys(stats.spells):
        yield from _of_spell(fight, each, either_way=classes.magic(stats.calling) == "divine")
    for supply in stats.supplies:
        thing = item(fight, supply.item)
        for action in (thing.attack, thing.power):
            if action:
                yield Means(action.id, action, thing.icon, supply.item, item=True)


def _launcher(attack: Attack) -> bool:
    """A missile weapon with no named ammunition is thrown, unless it outranges any javelin."""
    return attack.ranges is not None and attack.ranges.long > 90


def _of_spell(fight: Fight, each: Memorised, *, either_way: bool) -> Iterator[Means]:
    found = spell(fight, each.spell)
    for form in found.ways:
        if either_way or form.reversed == each.reversed:
            yield Means(form.id, form, found.icon, each.pool, spell=found)


def _of_monster(fight: Fight, me: Combatant, body: Monster) -> Iterator[Means]:
    for attack in body.attacks:
        icon = "thrown-charcoal" if attack.missile else "broadsword"
        icon = "claw-slashes" if "natural" in attack.qualities and not attack.missile else icon
        yield Means(attack.id, attack, icon, "", attack.id, attack.uses)
    if body is not me.nature:
        return
    for power in body.powers:
        if power.when == "action":
            blast = any(isinstance(step, Damage) for step in power.steps)
            # A creature's breaths, of whatever kind, share their daily uses.
            tally = "breath" if power.id.endswith("breath") else power.id
            yield Means(
                power.id, power, "fire-breath" if blast else "magic-swirl", "", tally, power.uses
            )
    for spell_id, copies in Counter(me.spells).items():
        for found in _of_spell(fight, Memorised.model_construct(spell=spell_id), either_way=False):
            yield found._replace(pool="", tally=found.pool, limit=copies)


def repertoire(fight: Fight, me: Combatant) -> dict[str, Means]:
    key = ("means", me.id, me.body.id, len(me.spells), jarred := "jarred" in me.conditions)
    if key not in fight.listeners:
        body = me.body
        listed = (
            _of_character(fight, body)
            if isinstance(body, Character)
            else _of_monster(fight, me, body)
        )
        found = {POSSESS.id: Means(POSSESS.id, POSSESS, "magic-lamp")} if jarred else {}
        for each in listed:
            found.setdefault(each.id, each)
        fight.listeners[key] = found
    known: dict[str, Means] = fight.listeners[key]
    return known


def left(me: Combatant, means: Means) -> int | None:
    """None where there is no limit."""
    if (
        me.ruined
        and not means.limit
        and isinstance(means.action, Attack)
        and gear.weapon_id(means.action) in me.ruined
    ):
        return 0
    if means.pool:
        return me.pools[means.pool]
    if means.limit:
        return means.limit - me.spent.get(means.tally, 0) - me.ruined.count(means.tally)
    return None


def _used_up(me: Combatant, means: Means) -> bool:
    """A character's weapon is used up only by throwing it."""
    action = means.action
    return not (
        isinstance(me.body, Character) and isinstance(action, Attack) and not action.missile
    )


def spend(fight: Fight, me: Combatant, means: Means) -> None:
    me.last_used[means.id] = fight.state.round
    if means.spell and means.pool:
        fight.change(me, means.pool, -1, f"uses up {means.spell.plain_name}")
    elif means.item:
        fight.change(me, means.pool, -1, f"uses one: {item(fight, means.pool).name}")
    elif means.pool:
        me.pools[means.pool] = max(0, me.pools[means.pool] - 1)
    elif means.limit and _used_up(me, means):
        me.spent[means.tally] = me.spent.get(means.tally, 0) + 1


def routine_left(fight: Fight, me: Combatant) -> list[str]:
    """Its first action of the round settles which routine the rest come from."""
    known, used = repertoire(fight, me), me.turn.used
    if not used:
        return list(known)
    done = [known[each].action for each in used if each in known]
    if not done or (isinstance(done[0], Power) and done[0].routine is None):
        return []
    if done[0].routine is None or isinstance(me.body, Character):
        listed = [done[0].id] * (1 + ("fast" in me.flags))
    else:
        chosen = next((action.routine for action in done if action.routine), None)
        listed = [
            each.id
            for each in known.values()
            if each.action.routine is not None
            and (chosen is None or each.action.routine in (0, chosen))
            for _ in range(times(fight, me, each))
        ]
    for each in used:
        if each in listed:
            listed.remove(each)
    return listed


def times(fight: Fight, me: Combatant, means: Means) -> int:
    """How often it can be used in this round."""
    action = means.action
    count = action.count
    if "heads" in me.tags:
        count = max(1, count - (me.max_hp - me.pools["hp"]) // 8)
    if fight.state.effects or me.spent:
        gripping = (e for e in fight.state.effects if e.source == me.id and e.kind == "constricted")
        count -= sum(e.params.get("limb") == action.id for e in gripping)
        count -= me.spent.get(f"severed-{action.id}", 0)
    count *= 1 + ("fast" in me.flags and isinstance(action, Attack))
    remaining = left(me, means)
    return max(0, count if remaining is None or not _used_up(me, means) else min(count, remaining))


def company(fight: Fight, me: Combatant) -> list[Combatant]:
    """Those of its kind, itself first, that are free to act with it."""
    alike = (c for c in fight.allies(me) if c.stats.id == me.stats.id)
    return [me, *(c for c in alike if c.able and not c.turn.closed and not c.turn.used)]


def why_not(fight: Fight, me: Combatant, means: Means) -> str:
    """Why it cannot be used now, whatever the target."""
    action, remaining = means.action, left(me, means)
    if remaining is not None and remaining <= 0:
        return "it has been cast" if means.spell else "there is none left"
    if isinstance(action, Attack):
        return _why_no_attack(fight, me, means, action)
    if action is POSSESS:
        return "it is in another body" * bool(gear.holding(fight, me, "possessed"))
    if means.spell or action is TURN_UNDEAD:
        if barred := cause(me.conditions, "mute"):
            return barred
        if means.spell and senses.in_zone(fight, me, "silence"):
            return "not in silence"
    elif means.item and "enthralled" in me.conditions:
        return "not while enthralled"
    elif action.hostile and (barred := cause(me.conditions, "meek")):
        return barred
    if action.aim in ("foe", "group", "area") and senses.blind(fight, me):
        return "it cannot see"
    if action.needs == "storm" and (not fight.scene.storm or weather.over(fight, me) == "calm"):
        return "it needs a storm"
    if action.needs == "outdoors" and "wilderness" not in fight.rules.chosen:
        return "it works only outdoors"
    if means.spell and _calls_elemental(action) and means.id in me.last_used:
        return "only one from each plane in a day"
    wait = me.last_used.get(means.id, -99) + action.every - fight.state.round
    return f"not for {wait} more rounds" if action.every > 1 and wait > 0 else ""


def _calls_elemental(power: Power) -> bool:
    return any(isinstance(step, Summon) and "elemental" in step.creature for step in power.steps)


def _why_no_attack(fight: Fight, me: Combatant, means: Means, attack: Attack) -> str:
    if me.conditions and (barred := cause(me.conditions, "meek")):
        return barred
    if isinstance(me.nature, Monster) and me.nature.morale == 2:
        return "with a morale of 2 it never fights"
    if fight.state.zones:
        if senses.blind(fight, me):
            return "it cannot see"
        if attack.missile and weather.over(fight, me) == "gale":
            return "not in high winds"
    if fight.state.effects:
        if gear.holding(fight, me, "latched"):
            return "it is latched onto its victim"
        for effect in fight.effects_on(me, "swallowed"):
            if attack.missile or "blunt" in attack.qualities:
                return "only a sharp weapon can be used from inside"
            if effect.params.get("dagger") and "dagger" not in attack.id:
                return "only a dagger can be used from inside"
    if (
        "reload" in attack.qualities
        and "reload" in fight.rules.chosen
        and me.last_used.get(means.id, -9) == fight.state.round - 1
    ):
        return "it is being reloaded"
    if (
        "stampede" in attack.qualities
        and sum(c.stats.id == me.stats.id for c in fight.allies(me)) < 19
    ):
        return "it needs a herd of 20"
    return ""
