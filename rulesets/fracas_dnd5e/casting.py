"""Using a deed, and what is special when it is a spell: slots, components and Concentration."""

from __future__ import annotations

from collections.abc import Sequence
from operator import itemgetter

import fracas_dnd5e.use as uses
from fracas_dnd5e import book, deeds, economy, hiding, lasting, numbers, targeting, triggers
from fracas_dnd5e.deeds import Deed
from fracas_dnd5e.moments import Attempt, Context
from fracas_dnd5e.schema.actions import Action
from fracas_dnd5e.schema.phrases import holds, said
from fracas_dnd5e.schema.spells import Component, Spell
from fracas_dnd5e.state import Combatant, Fight, Params

Slot = tuple[str, int, str]
"""A pool, its level and its label."""
_LENT = ("dc", "attack", "modifier", "slot", "upcast", "option")
"""What a summoned creature's own actions take from the spell."""
_SLOTS = [(f"slot-{level}", level, f"Level {level}") for level in range(10)]
_PLENTY = 100_000


def grows(action: Action) -> bool:
    """Whether a higher slot makes any difference to it."""
    return isinstance(action, Spell) and action.grows


def slots_for(fight: Fight, me: Combatant, deed: Deed) -> list[Slot]:
    """The slots that it has left for the spell, the lowest first."""
    spell = deed.action
    if not deed.takes_slot or not isinstance(spell, Spell):
        return []
    found = [each for each in _SLOTS[spell.level :] if each[0] in me.pools]
    if deed.known and deed.known.or_slot:
        free = f"spell-{spell.id}", spell.level, "Without a slot"
        if f"slot {me.id}" in fight.flow.once:
            return [free] if me.pools.get(free[0]) else []
        found.insert(0, free)
    for casting in me.stats.spellcasting:
        if casting.pact_slots and casting.pact_level >= spell.level:
            found.append(
                ("pact-slot", casting.pact_level, f"Pact slot, level {casting.pact_level}")
            )
    return sorted([slot for slot in found if me.pools.get(slot[0])], key=itemgetter(1))


def _needs(deed: Deed, component: Component) -> bool:
    spell, waived = deed.action, deed.casting.waives if deed.casting else ()
    return isinstance(spell, Spell) and component in spell.components and component not in waived


def why_not(fight: Fight, me: Combatant, deed: Deed) -> str:
    spell, known = deed.action, deed.known
    assert isinstance(spell, Spell) and known
    if spell.level and f"quickened {me.id}" in fight.flow.once:
        return "only cantrips can follow a Quickened Spell"
    ban = numbers.cannot(fight, me, "cast")
    if ban := ban or (numbers.cannot(fight, me, "verbal") if _needs(deed, "verbal") else ""):
        return f"{ban} forbids it"
    if (needs := deed.casting and deed.casting.requires) and not holds(
        needs, Context(fight, me, me)
    ):
        return said(needs, "only while ")
    if known.self_only and not holds(spell.affects, Context(fight, me, me)):
        return said(spell.affects, "only if ")
    gestures = me.stats.hero and (_needs(deed, "somatic") or _needs(deed, "material"))
    if gestures and not lasting.free_hands(fight, me):  # a monster casts as its block says
        return "it needs a free hand"
    is_slow = spell.minutes and deed.payer is spell and not economy.is_granted(fight, me, deed)
    if is_slow and fight.rules.outcome(fight) is None:
        return f"it takes {spell.minutes} min to cast"
    if _needs(deed, "material") and me.pools.get("materials", _PLENTY) < spell.material_cost:
        return f"it lacks components worth {spell.material_cost} GP"
    if known.ritual_only and not known.at_will:
        return "it can cast it only as a Ritual"
    if known.uses and not known.at_will:
        if me.pools.get(f"spell-{known.spell}"):
            return ""
        if not known.or_slot:
            return "it has none left"
    if deed.takes_slot and not is_held(fight, me, deed):
        if f"slot {me.id}" in fight.flow.once and fight.rules.outcome(fight) is None:
            return "it has already spent a spell slot this turn"
        if not slots_for(fight, me, deed):
            return f"it has no slot of level {spell.level} or higher left"
    return ""


def is_held(fight: Fight, me: Combatant, deed: Deed) -> int:
    """The level at which the spell was cast beforehand, if it is being released from Ready."""
    now = economy.interlude(fight, me)
    return int(now.params.get("held", 0)) if now and deed.key in now.of else 0


def use_slot(use: uses.Use, pool: str, level: int) -> None:
    assert isinstance(use.action, Spell)
    use.pool = pool
    level += int(use.params.get("raised", 0))
    use.params |= {"slot": level, "upcast": level - use.action.level}


def begin(
    fight: Fight, me: Combatant, deed: Deed, targets: Sequence[Combatant], slot: str = ""
) -> uses.Use:
    """The use, ready to be previewed or performed. `slot` is a level or `pact`."""
    use = uses.Use(fight, me, deed.action, [*targets])
    use.held, use.payer = deed.held, deed.payer
    for _, lent in book.clauses(fight, me, "has:borrowed-numbers") if me.conditions else ():
        use.params |= {key: each for key, each in lent.held.params.items() if key in _LENT}
    if deed.held.effect:
        use.params |= uses.inherited(deed.held.params)
    if me.conditions and "score" in fight.at_work and me.stats.hero and not deed.known:
        from fracas_dnd5e.heroes.blows import with_best_ability

        use.action = with_best_ability(fight, me, use.action)
    if me.conditions and deed.action.is_attack and not deed.known and "spell" not in use.params:
        for rearm, held in book.entries(fight, me, "weapon"):
            use.action = rearm(Context(fight, me, use.target, None, use, held)) or use.action
    if (casting := deed.casting) and deed.known and isinstance(spell := deed.action, Spell):
        modifier = numbers.modifier(fight, me, casting.ability)
        dc = casting.dc or 8 + me.stats.proficiency + modifier
        use.params |= {"spell": spell.id, **(deed.params or {})}
        use.params |= {
            "dc": numbers.save_dc(fight, me, dc, use),
            "attack": dc - 8 if casting.attack is None else casting.attack,
            "modifier": modifier,
            "ability": casting.ability,
            "level": casting.level or me.stats.level or max(1, int(me.stats.cr)),
        }
        if me.conditions and any(targeting.courier(fight, me, spell, each) for each in targets):
            use.params["afar"] = 1  # nothing between the caster and the target is cover
        use_slot(use, "", (readied := is_held(fight, me, deed)) or deed.known.level or spell.level)
        slots = [] if readied else slots_for(fight, me, deed)
        wanted = "pact-slot" if slot == "pact" else f"slot-{slot}"
        if slots:
            use_slot(use, *next((each for each in slots if each[0] == wanted), slots[0])[:2])
    return use


def cast(use: uses.Use, deed: Deed) -> bool:
    """Say the words and spend the slot. A spell that is stopped keeps its slot."""
    fight, me = use.fight, use.me
    if _needs(deed, "verbal"):
        hiding.give_away(fight, me)
    use.noticed = any(_needs(deed, each) for each in ("verbal", "somatic", "material"))
    if use.pool.startswith("spell-"):
        use.pool = ""
    if use.pool:
        fight.flow.once.append(f"slot {me.id}")
    elif deed.known and deed.known.uses and not deed.known.at_will:
        fight.change(me, f"spell-{deed.known.spell}", -1, f"spends a use of {deed.action.name}")
    attempt = Attempt(use)
    if use.concentration and "concentrating" in me.conditions:
        lasting.drop_concentration(fight, me)
        attempt.cancelled = numbers.incapacitated(me)  # by the end of its own Haste
    triggers.fire(fight, "casting", me, None, attempt)
    if attempt.cancelled or me.state != "up":
        fight.note(f"{me.name}’s {deed.action.name} fails", me)
        if use.pool:
            fight.flow.once.remove(f"slot {me.id}")
        return False
    if use.pool:
        level = int(use.params["slot"]) - int(use.params.get("raised", 0))
        fight.change(me, use.pool, -1, f"spends a level {level} slot")
    if isinstance(spell := deed.action, Spell) and spell.consumes and _needs(deed, "material"):
        if "materials" in me.pools:
            fight.change(me, "materials", -spell.material_cost, "uses up {} GP of components")
        elif spell.material_cost:
            fight.note(f"{me.name} uses up {spell.material_cost} GP of components", me)
    return True


def ongoing(fight: Fight, params: Params) -> Spell | None:
    """The spell that an effect or a zone is part of, if that is still going on."""
    if "spell" not in params or "over" in params:
        return None
    spell = deeds.spell(fight.library, str(params["spell"]))
    return None if spell.instantaneous else spell


def perform(use: uses.Use, deed: Deed) -> None:
    fight, me = use.fight, use.me
    held = deed.known and is_held(fight, me, deed)
    economy.pay(fight, me, deed)
    for target in use.targets if deed.known and me.conditions else ():
        if familiar := targeting.courier(fight, me, deed.action, target):
            familiar.pools["reaction"] -= 1
            fight.note(f"{familiar.name} delivers the touch", familiar)
    for rule, under in book.entries(fight, me, "release") if held else ():
        rule(Context(fight, me, None, Attempt(use), use, under))
    if not deed.known or held or cast(use, deed):
        use.resolve()
