"""Keeping a spell's effect going, and ending it."""

from collections.abc import Iterator
from functools import partial

from fracas.effects import Effect
from fracas.offers import Offer, Order, Setting
from fracas.questions import Option
from fracas_demonlord import economy, rolls
from fracas_demonlord.state import Character, Fight, Harmed, hooks, lasting


def _cast_by(fight: Fight, me: Character) -> list[Effect]:
    return [e for e in fight.state.effects if e.source == me.id and "spell" in e.params]


def kept_up(fight: Fight, me: Character) -> list[Effect]:
    """The effects of the spell that it is concentrating on, its own mark included."""
    spells = [mark.params.get("spell") for mark in fight.effects_on(me, "concentrating")]
    return [effect for effect in _cast_by(fight, me) if effect.params["spell"] in spells]


def begin(fight: Fight, me: Character, spell: str) -> None:
    spans = [e.until.count for e in _cast_by(fight, me) if e.until and e.params["spell"] == spell]
    if spans:
        fight.apply(me, "concentrating", me, lasting(max(spans) - 1), spell=spell)


def stop(fight: Fight, me: Character) -> None:
    for effect in kept_up(fight, me):
        fight.end(effect)
    fight.clear(me, "concentrating")


def lapse(fight: Fight, me: Character) -> None:
    """It is out of the fight, so whatever it could have concentrated on ends."""
    upheld = [spell.id for spell in me.stats.spells if getattr(spell, "concentration", False)]
    for effect in _cast_by(fight, me):
        if effect.params["spell"] in upheld:
            fight.end(effect)


@hooks.on(Harmed, "target")
def shaken(fight: Fight, me: Character, _: Harmed) -> None:
    if me.state != "up" and me.stats.spells:
        lapse(fight, me)
    elif "concentrating" in me.conditions and not rolls.challenge(
        fight, me, "will", "to keep concentrating"
    ):
        stop(fight, me)


def concentrate_offers(fight: Fight, me: Character) -> Iterator[Offer[Character]]:
    if "concentrating" in me.conditions:
        text, extend = "Keep the spell going through the next round.", partial(_extend, fight)
        offer = Offer("concentrate", "Concentrate", extend, icon="meditation", text=text)
        yield economy.priced(fight, me, "complex", offer)


def _extend(fight: Fight, order: Order[Character]) -> None:
    for effect in kept_up(fight, order.actor):
        if effect.until:
            effect.until.count = max(effect.until.count, lasting(1).count)
    fight.note("The spell lasts through the next round", order.actor)


def end_effect_offers(fight: Fight, me: Character) -> Iterator[Offer[Character]]:
    def end(order: Order[Character]) -> None:
        for effect in _cast_by(fight, me):
            if effect.params["spell"] == order.setting("spell"):
                fight.end(effect)

    live = [effect.params["spell"] for effect in _cast_by(fight, me)]
    if listed := tuple(Option(s.id, s.name) for s in me.stats.spells if s.id in live):
        text, which = "End the effect of a spell of yours.", (Setting("spell", "Spell", listed),)
        offer = Offer("end-effect", "End an effect", end, icon="cancel", text=text, settings=which)
        yield economy.priced(fight, me, "complex", offer)
