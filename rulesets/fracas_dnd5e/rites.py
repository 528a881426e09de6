"""Spells that take longer than an action, Rituals, and casting once the fight is over."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from fracas.effects import Effect, Until
from fracas.offers import Offer, Order, Setting
from fracas.questions import Option
from fracas.zones import Zone
from fracas_dnd5e import actions, casting, economy, hiding, lasting, numbers, triggers
from fracas_dnd5e.deeds import Deed
from fracas_dnd5e.moments import Attempt
from fracas_dnd5e.schema.actions import Action
from fracas_dnd5e.schema.spells import Spell
from fracas_dnd5e.schema.steps import Summon
from fracas_dnd5e.state import Combatant, Fight, Params
from fracas_dnd5e.use import Use

Perform = Callable[[Order[Combatant]], None]

_RITUAL_MINUTES = 10
_TURNS_A_MINUTE = 10
_AN_ACTION = Action.model_construct(name="Magic")
_NO_ACTION = Action.model_construct(name="At leisure", cost="free")
_WAYS = {
    "usual": "As usual",
    "ritual": "As a Ritual",
    "before": "Before the fight",
    "ritual-before": "Before the fight, as a Ritual",
}


def _is_done_ahead(spell: Spell) -> bool:
    """It takes minutes, lasts all day, or brings a creature that stays."""
    stays = spell.instantaneous and any(isinstance(step, Summon) for step in spell.steps)
    return bool(spell.minutes or spell.lasts_all_day or stays)


@contextmanager
def _outside_the_turn(fight: Fight, me: Combatant, *, at_leisure: bool) -> Iterator[None]:
    """A slot that is spent at leisure is not the turn's one slot."""
    once, key = fight.flow.once, f"slot {me.id}"
    kept = [*once]
    if at_leisure and key in once:
        once.remove(key)
    try:
        yield
    finally:
        if at_leisure:
            once[:] = [*kept, *(each for each in once if each != key and each not in kept)]


def concerns(deed: Deed, *, over: bool, early: bool = False) -> bool:
    spell = deed.action
    if not isinstance(spell, Spell) or deed.payer is not spell:
        return False
    peaceful = spell.helpful or spell.is_manual or not (spell.furthest or spell.area)
    in_advance = _is_done_ahead(spell) or (spell.ritual and deed.takes_slot)
    in_advance = in_advance or (early and spell.lasts_an_hour)
    return bool(in_advance or (over and peaceful))


def _ways(fight: Fight, me: Combatant, deed: Deed, spell: Spell, *, over: bool) -> Iterator[str]:
    """Ruling: in round 1, what takes minutes or lasts all day may have been cast already."""
    assert deed.known
    ritual, early = spell.ritual and deed.takes_slot, fight.state.round == 1 and not over
    usual = not ritual or (not deed.known.ritual_only and bool(casting.slots_for(fight, me, deed)))
    ahead = _is_done_ahead(spell) or spell.lasts_an_hour
    wanted = (usual, ritual, usual and early and ahead, ritual and early)
    return (way for way, allowed in zip(_WAYS, wanted, strict=True) if allowed)


def _under_way(fight: Fight, me: Combatant, deed: Deed) -> Effect | None:
    found = (e for e in fight.effects_on(me, "casting") if e.params.get("deed") == deed.key)
    return next(found, None) if "casting" in me.conditions else None


def _go_on(fight: Fight, deed: Deed, way: str, turns: int, order: Order[Combatant]) -> None:
    me, until = order.actor, Until("end", order.actor.id, 2)
    economy.spend(fight, me, "action")
    hiding.give_away(fight, me)
    if effect := _under_way(fight, me, deed):
        effect.until, effect.params["turns"] = until, turns - 1
    else:
        lasting.concentrate(use := casting.begin(fight, me, deed, []), "24-hours")
        params: Params = {
            "deed": deed.key,
            "way": way,
            "turns": turns - 1,
            "link": use.params["link"],
        }
        lasting.impose(fight, me, "casting", me, until, params)
    fight.note(f"{deed.label} needs {turns - 1} more of {me.name}’s actions", me)


def offer(
    fight: Fight, me: Combatant, deed: Deed, chosen: Mapping[str, str], *, over: bool
) -> Offer[Combatant]:
    spell, begun = deed.action, None if over else _under_way(fight, me, deed)
    assert isinstance(spell, Spell) and deed.known
    ways = [str(begun.params["way"])] if begun else [*_ways(fight, me, deed, spell, over=over)]
    way = chosen["time"] if chosen.get("time") in ways else ways[0]
    made = _cast_as(fight, me, deed, chosen, way, over=over)
    early = [each for each in ways if "before" in each]
    is_usual = _is_done_ahead(spell) or spell.ritual
    if made.why_not and is_usual and early and way != early[0] and "time" not in chosen:
        # What the turn has spent is no bar to a casting that came before it.
        other = _cast_as(fight, me, deed, chosen, early[0], over=over)
        if not other.why_not and not numbers.incapacitated(me):
            made, ways = other, [*early, *(each for each in ways if each not in early)]
            made.label, made.role = f"{made.label}, before the fight", "other"
    if ways != ["usual"] and not begun:
        made.settings += (Setting("time", "Cast", tuple(Option(w, _WAYS[w]) for w in ways)),)
    made.tailor = partial(offer, fight, me, deed, over=over)
    return made


def _cast_as(
    fight: Fight, me: Combatant, deed: Deed, chosen: Mapping[str, str], way: str, *, over: bool
) -> Offer[Combatant]:
    spell, begun = deed.action, None if over else _under_way(fight, me, deed)
    assert isinstance(spell, Spell) and deed.known
    minutes, at_leisure = (
        spell.minutes + _RITUAL_MINUTES * ("ritual" in way),
        over or "before" in way,
    )
    paid = replace(deed, payer=_NO_ACTION if at_leisure else _AN_ACTION if minutes else spell)
    if "ritual" in way:
        paid.known = deed.known.model_copy(update={"at_will": True})
    with _outside_the_turn(fight, me, at_leisure=at_leisure):
        made = actions.offer(fight, me, paid, chosen.get("slot", ""), chosen)
    turns = int(begun.params["turns"]) if begun else minutes * _TURNS_A_MINUTE
    if turns > 1 and not at_leisure:
        made.perform, made.aim, made.preview = partial(_go_on, fight, paid, way, turns), None, None
        made.cost = f"Action, {turns} turns"
    elif minutes or at_leisure:
        made.perform = partial(_finish, fight, made.perform, begun, at_leisure=at_leisure)
    made.role = "other" if minutes or over else made.role
    made.afterwards, made.group = over, actions.group_of(spell)
    return made


def _finish(
    fight: Fight,
    perform: Perform,
    begun: Effect | None,
    order: Order[Combatant],
    *,
    at_leisure: bool,
) -> None:
    if begun:
        lasting.end(fight, begun)
    with _outside_the_turn(fight, order.actor, at_leisure=at_leisure):
        perform(order)


def _dismiss(fight: Fight, order: Order[Combatant]) -> None:
    """It is announced, so that those beyond a door that is gone come out at once."""
    me = order.actor
    lasting.end_spell(fight, me, order.setting("spell"))
    triggers.fire(fight, "acted", me, None, Attempt(Use.resumed(fight, me, order.offer.label, {})))


def dismissal(fight: Fight, me: Combatant) -> Iterator[Offer[Combatant]]:
    """Its spells that last a span of time with no Concentration."""
    made: list[Effect | Zone] = [*fight.state.effects, *fight.state.zones]
    own = [e for e in made if e.source == me.id and e.until and "link" not in e.params]
    spells = {s.id: s for each in own if (s := casting.ongoing(fight, each.params))}
    if spells:
        yield Offer(
            "dismiss-spell",
            "Dismiss a spell",
            partial(_dismiss, fight),
            cost="Free",
            why_not="it is Incapacitated" * ("incapacitated" in me.conditions),
            icon=lasting.ICON,
            text="End one of your spells early.",
            settings=(
                Setting("spell", "Spell", tuple(Option(k, s.name) for k, s in spells.items())),
            ),
        )
