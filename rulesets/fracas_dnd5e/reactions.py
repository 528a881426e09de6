"""Reactions, and all else that is optional at some moment. Each is offered only when legal."""

from __future__ import annotations

from dataclasses import replace

import fracas_dnd5e.use as uses
from fracas.geometry.grid import rise
from fracas.geometry.maps import MAX_SIDE
from fracas.questions import NO, Option, Question
from fracas_dnd5e import book, casting, economy, lasting, numbers, senses, space, sparing, targeting
from fracas_dnd5e.deeds import Deed
from fracas_dnd5e.moments import Attempt, Context, Harm, Test
from fracas_dnd5e.performers import VARIERS
from fracas_dnd5e.schema.actions import Event
from fracas_dnd5e.schema.phrases import holds
from fracas_dnd5e.schema.steps import Adjust
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL, COSTS


def offer(
    fight: Fight, me: Combatant, key: str, title: str, text: str, advice: bool = True
) -> bool:
    """Ask whether it spends its Reaction on this, and spend it if so."""
    if not economy.can_react(fight, me) or not fight.confirm(me, key, title, text, advice=advice):
        return False
    if not economy.can_react(fight, me):  # the game master stepped in while it was asked
        return False
    me.pools["reaction"] -= 1
    return True


def _situation(context: Context) -> str:
    moment = context.moment
    if isinstance(moment, Test) and moment.roll:
        total = "a natural 20" if moment.natural == 20 else moment.total
        if moment.kind == "attack" and moment.other:
            verb = "hits" if moment.success else "misses"
            who = f"{moment.roller.name} {verb} {moment.other.name}"
            return f"{who} with {total} against AC {moment.number}. "
        return f"{moment.roller.name} has {moment.total} against DC {moment.number}. "
    if isinstance(moment, Attempt):
        return f"{moment.use.me.name} is using {moment.use.action.name}. "
    if isinstance(moment, Harm):
        return f"{moment.target.name} takes {sum((moment.taken or moment.parts).values())} damage. "
    return ""


def _at_stake(context: Context, deed: Deed, advised: bool) -> str:
    """What has happened and what would come of reacting go first. They replace its trigger."""
    action, lead = deed.action, _situation(context)
    does = action.text
    if lead and action.cues and not action.card:
        does = does.partition(". ")[2]
    if any(isinstance(each, Adjust) and each.what == "ac" for each in action.steps):
        lead += f"With {deed.label} it would {'miss' if advised else 'still hit'}. "
    cost = COSTS[deed.payer.cost].lower().replace("free", "no action")
    return f"{lead}Use it, for {'a ' * (cost != 'no action')}{cost}? {does}".rstrip()


def _applies(context: Context, event: Event) -> bool:
    """An earlier reaction may have left nothing to react to."""
    moment = context.moment
    if event in ("was-hit", "failed-save", "missed"):
        return bool(moment.success == (event == "was-hit"))
    if event == "damaged":
        return any(moment.taken.values())
    return not (isinstance(moment, Attempt) and (moment.cancelled or moment.again))


def offer_deed(context: Context, deed: Deed, event: Event) -> None:
    fight, me, action = context.fight, context.me, deed.action
    if fight.declining:
        return
    cues = (cue for cue in action.cues or deed.payer.cues if cue.on == event)
    smites = event == "hit" and deed.known and not action.furthest  # whatever the hit reached
    smites = smites or action.at_other
    target = context.other if smites or (action.furthest and not action.area) else me
    if (
        not target
        or not _applies(context, event)
        or not any(holds(cue.when, context) for cue in cues)
    ):
        return
    if target is not me and not target.present:
        return
    if economy.why_not(fight, me, deed):
        if allowed := made_possible(fight, me, deed):
            deed = allowed
        elif not _refuelled_for(context, deed):
            return
    if target is not me and not smites and targeting.why_not(fight, me, deed, target):
        return
    use = casting.begin(fight, me, deed, [target])
    use.respond_to(event, context)
    wanted = use.is_advised()
    if fight.tape:
        wanted = _ask(use, deed, _at_stake(context, deed, wanted), wanted)
    if wanted and not economy.why_not(fight, me, deed):
        if action.area:
            targeting.aim_at(use, context.other or me)
        fight.acted(me, deed.label, use.targets * (target is not me), use.area)
        casting.perform(use, deed)


def refuelled(context: Context, pool: str, purpose: str) -> bool:
    """Offer to refill an empty pool by a spell slot, as Font of Inspiration does at any moment."""
    from fracas_dnd5e import actions

    fight, me = context.fight, context.me
    for deed in book.of(fight, me).deeds if fight.tape else ():
        fills = any(getattr(each, "pool", "") == pool for each in deed.action.steps)
        if not (fills and actions.takes_no_action(deed)):
            continue
        if (made := actions.offer(fight, me, deed)).why_not or len(made.settings) != 1:
            continue
        slots = made.settings[0].options
        ways = {f"{deed.key}-{each.id}" if n else deed.key: each for n, each in enumerate(slots)}
        options = (*(Option(key, each.label) for key, each in ways.items()), Option(NO, "No"))
        text = f"{_situation(context)}Spend a spell slot, to be able to use {purpose}?"
        if (answer := fight.ask(me, Question(deed.key, deed.label, text, options, NO))) != NO:
            use = casting.begin(fight, me, deed, [me])
            use.settings = {made.settings[0].key: ways[answer].id}
            fight.acted(me, deed.label)
            casting.perform(use, deed)
    return bool(me.pools.get(pool))


def _refuelled_for(context: Context, deed: Deed) -> bool:
    fight, me, pool = context.fight, context.me, deed.payer.spends
    if not (fight.tape and me.stats.hero and pool) or me.pools.get(pool) != 0:
        return False
    if deed.payer.cost == "reaction" and not economy.can_react(fight, me):
        return False
    return refuelled(context, pool, deed.label) and not economy.why_not(fight, me, deed)


def made_possible(fight: Fight, me: Combatant, deed: Deed) -> Deed | None:
    """The spell as its caster's features could still cast it: by Subtle Spell, in Silence."""
    if not (deed.known and book.entries(fight, me, "recast")):
        return None
    if deed.payer.cost == "reaction" and not economy.can_react(fight, me):
        return None
    from fracas_dnd5e.actions import as_changed

    changed = as_changed(fight, me, deed)
    if changed.payer.cost != deed.payer.cost or economy.why_not(fight, me, changed):
        return None
    how = str((changed.params or {}).get("metamagic", "")).title()
    return replace(changed, label=f"{how} {deed.label}".strip())


def _ask(use: uses.Use, deed: Deed, text: str, advice: bool) -> bool:
    """A spell that grows with its slot has an option for each slot, and a step for each way."""
    fight, me = use.fight, use.me
    slots = casting.slots_for(fight, me, deed) if casting.grows(deed.action) else []
    ways = [Option(pool, label) for pool, _, label in slots] or [
        way for s in deed.action.steps if type(s) in VARIERS for way in VARIERS[type(s)](s, use)
    ]
    if len(ways) < 2:
        return fight.confirm(me, deed.key, deed.label, text, advice=advice)
    ids = [deed.key, *(f"{deed.key}-{way.id}" for way in ways[1:])]
    options = (
        *(Option(key, way.label) for key, way in zip(ids, ways, strict=True)),
        Option(NO, "No"),
    )
    answer = fight.ask(
        me, Question(deed.key, deed.label, text, options, deed.key if advice else NO)
    )
    if answer == NO:
        return False
    if slots:
        casting.use_slot(use, *slots[ids.index(answer)][:2])
    else:
        use.settings = {"way": ways[ids.index(answer)].id}
    return True


def _weapon(fight: Fight, me: Combatant) -> Deed | None:
    for deed in book.of(fight, me).melee:
        if me.conditions and economy.has_dropped(fight, me, deed.action):
            continue
        if deed.payer.is_plain or not economy.used_up(fight, me, deed.payer):
            return deed
    return None


def longest_reach(fight: Fight) -> int:
    """No `threat` is more than this."""
    roster = book.roster(fight)
    if "reach" in roster.keys:
        return MAX_SIDE
    if (key := (longest_reach, len(fight.creatures))) not in fight.kept:
        fight.kept[key] = max([numbers.own_block(fight, c).longest_reach for c in fight.creatures])
    feet: int = max(roster.longest, fight.kept[key])
    return feet // CELL


def threat(fight: Fight, mover: Combatant, enemy: Combatant) -> int:
    """The reach, in cells, that the mover provokes it by leaving; 0 if it cannot strike."""
    if not enemy.pools["reaction"] or not (deed := _weapon(fight, enemy)):
        return 0
    plain = not (enemy.conditions or mover.conditions or enemy.stats.traits)
    if plain and mover.height == enemy.height and senses.all_is_plain(fight):
        return (deed.action.reach or 0) // CELL
    cells = numbers.reach(fight, enemy, deed.action.reach or 0) // CELL
    if enemy.conditions or mover.conditions or mover.height != enemy.height or fight.state.zones:
        if not economy.can_react(fight, enemy) or space.cut_off(fight, enemy, mover):
            return 0
        if any(each.source == mover.id for each in lasting.imposing(fight, enemy, "grappled")):
            return 0  # it is dragged along
        bans = ("opportunity-attack", "attack")
        if rise(enemy, mover) > cells or any(numbers.cannot(fight, enemy, b, mover) for b in bans):  # type: ignore[arg-type]
            return 0
    return cells if enemy.state == "up" and senses.can_see(fight, enemy, mover) else 0


def opportunity_attack(fight: Fight, me: Combatant, mover: Combatant) -> None:
    deed = _weapon(fight, me)
    if not deed or targeting.why_not(fight, me, deed, mover):
        return
    use, text = casting.begin(fight, me, deed, [mover]), ""
    use.opportunity = True
    if fight.tape:
        odds = use.preview(mover)
        text = (
            f"{mover.name} is leaving {me.name}’s reach. Spend the Reaction on one {deed.label}"
            f" attack? {odds.chance:.0%} to hit, {odds.summary}."
        )
    advice = not (mover.conditions and sparing.would_wake(fight, mover))
    wanted = fight.confirm(me, "opportunity-attack", "Opportunity Attack", text, advice=advice)
    # The game master may have moved or removed either while the question was open.
    able = mover.present and economy.can_react(fight, me)
    if wanted and able and not targeting.why_not(fight, me, deed, mover):
        me.pools["reaction"] -= 1
        economy.use_up(fight, me, deed.payer)
        fight.acted(me, f"Opportunity Attack: {deed.label}", [mover])
        use.resolve()
