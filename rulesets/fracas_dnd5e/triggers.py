"""Events: each runs the triggers, and offers the reactions, of those who wait for it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import fracas_dnd5e.use as uses
from fracas.zones import Zone
from fracas_dnd5e import book, lasting, reactions
from fracas_dnd5e.deeds import Deed
from fracas_dnd5e.moments import Context, Held
from fracas_dnd5e.schema.actions import Event
from fracas_dnd5e.schema.phrases import holds
from fracas_dnd5e.schema.rules import Trigger
from fracas_dnd5e.schema.steps import Save
from fracas_dnd5e.state import Combatant, Fight

MAX_DEPTH = 12
"""Triggers that set each other off stop here."""


def fire(
    fight: Fight, event: Event, me: Combatant, other: Combatant | None = None, moment: Any = None
) -> None:
    """`moments.py` lists the events. To a watcher, the other party is whom it happened to."""
    if event not in (fight.memo or book.roster(fight)).keys:
        return
    if own := book.entries(fight, me, event):
        run(fight, event, own, me, other, moment)
    if event in (fight.memo or book.roster(fight)).watchers:
        tell_watchers(fight, event, me, moment)


def tell_watchers(fight: Fight, event: Event, me: Combatant, moment: Any = None) -> None:
    for watcher in book.roster(fight).watchers.get(event, ()):
        if watcher is not me and watcher.present:
            run(fight, event, book.entries(fight, watcher, "others " + event), watcher, me, moment)


def still_holds(fight: Fight, held: Held) -> bool:
    if held.effect:
        return held.effect in fight.state.effects
    return not held.zone or held.zone in fight.state.zones


def run(
    fight: Fight,
    event: Event,
    entries: Iterable[book.Entry],
    me: Combatant,
    other: Combatant | None,
    moment: Any = None,
) -> None:
    flow = fight.flow
    if flow.depth >= MAX_DEPTH:
        return
    flow.depth += 1
    for thing, held in entries:
        if event not in ("ends", "dies") and not still_holds(fight, held):
            continue
        context = Context(fight, me, other, moment, getattr(moment, "use", None), held)
        if isinstance(thing, str):
            lasting.at_ending(context, thing, event)
        elif isinstance(thing, Deed):
            reactions.offer_deed(context, thing, event)
        elif isinstance(thing, Trigger):
            _pull(thing, event, context)
        else:
            thing(context)
    flow.depth -= 1


def strike_back(
    fight: Fight, entries: Iterable[book.Entry], me: Combatant, attacker: Combatant, moment: Any
) -> None:
    """A spell that answers a hit still does so when that very hit has ended it."""
    for thing, held in entries:
        if isinstance(thing, Trigger) and thing.to == "other" and not still_holds(fight, held):
            _pull(thing, "struck", Context(fight, me, attacker, moment, moment.use, held))


def _is_outdone(fight: Fight, zone: Zone, trigger: Trigger, me: Combatant) -> bool:
    """Where two castings of a spell overlap, only the more potent strikes, or else the later.

    Things that a spell conjures, such as two Flaming Spheres, each strike.
    """
    if "spell" not in zone.params or book.ground_of(zone).margin:
        return False
    if "link" not in zone.params and (not zone.until or str(book.ground_of(zone).do) == "halo"):
        return False  # each glyph goes off, and each guardian strikes
    alike = [z for z in fight.state.zones if z.name == zone.name and "spell" in z.params]
    if len(alike) < 2:
        return False
    steps = (each for step in trigger.steps for each in step.inner())
    return any(each.is_harm or isinstance(each, Save) for each in steps) and any(
        _potency(alike, each) > _potency(alike, zone) and book.is_under(fight, me, each)
        for each in alike
    )


def _potency(alike: list[Zone], zone: Zone) -> tuple[int, int, int]:
    """The areas of one Concentration spell are equals."""
    link = int(zone.params.get("link", 0))
    place = alike.index(zone) if zone in alike and not link else 0
    return int(zone.params.get("slot", 0)), link, place


def _pull(trigger: Trigger, event: Event, context: Context) -> None:
    fight, held = context.fight, context.held
    target = {"bearer": context.me, "other": context.other, "source": context.source}[trigger.to]
    if target is None or not holds(trigger.when, context):
        return
    if held.zone and _is_outdone(fight, held.zone, trigger, context.me):
        return
    key = f"{held.label} {context.source.id} {context.me.id}"
    if trigger.once_per_turn and not fight.flow.first_time(key):
        return
    use = uses.Use.resumed(fight, context.source, held.label, held.params, held)
    if event == "ends":  # what follows a spell is no part of it
        use.params.pop("link", None)
        use.params["over"] = 1
    use.shared = held.shared
    use.respond_to(event, context)
    use.heading = "" if use.parent else held.label
    use.run_on(target, trigger.steps)
