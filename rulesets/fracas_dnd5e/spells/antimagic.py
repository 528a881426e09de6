"""Antimagic Field: magic is kept out, and what is already there sleeps until it is free again."""

from typing import Literal

from fracas.effects import Condition, Effect
from fracas.models import Name
from fracas.zones import Zone
from fracas_dnd5e import book, casting, forced, lasting, numbers, zones
from fracas_dnd5e.moments import Context
from fracas_dnd5e.monsters.acting import trait_of
from fracas_dnd5e.performers import performs
from fracas_dnd5e.schema.lasting import Apply
from fracas_dnd5e.schema.rules import Behaviour, on
from fracas_dnd5e.spells.enclosures import Ward
from fracas_dnd5e.spells.suppression import bring_back, set_aside
from fracas_dnd5e.spells.transformations import Borrowed
from fracas_dnd5e.spells.zoning import zones_of
from fracas_dnd5e.state import Combatant, Fight, Params
from fracas_dnd5e.use import Use

_PROOF = ("antimagic-field", "prismatic-wall")


class Sleeping(Behaviour):
    """In the effect that stands in for a suppressed one."""

    behaviour: Literal["sleeping-magic"]
    name: Name = "Suppressed"

    def describe(self) -> str:
        return "it works again outside the antimagic"

    @on("ends")
    def wake(self, c: Context) -> None:
        fight, me, stand_in = c.fight, c.me, c.held.effect
        if stand_in and "was" in stand_in.params and not numbers.has(fight, me, "antimagic"):
            bring_back(fight, me, stand_in)
            me.temp_hp = max(me.temp_hp, int(stand_in.params.get("temp-hp", 0)))


def _wink_out(fight: Fight, me: Combatant, field: Zone) -> None:
    """A summoned creature is gone for as long as the field covers its place."""
    still = [{"on": "cannot", "of": ["move"]}]
    written = {"do": "apply", "name": "Winked Out", "away": True, "modifiers": still}
    rule = Apply.model_validate(written | {"ends_on": ["leaves"]})
    text = "It is gone until the antimagic leaves its place."
    look = Condition("Winked Out", text, "cancel", ("incapacitated",))
    params: Params = {"rule": rule.written, "link": field.params.get("link", 0)}
    fight.add_effect(Effect(rule.kind, me.id, field.source, None, params, look))


def _suppress(fight: Fight, me: Combatant, effect: Effect) -> None:
    waking = {"name": "Suppressed", "stacks": True, "traits": [{"behaviour": "sleeping-magic"}]}
    rule = Apply.model_validate({"do": "apply", **waking}).written
    set_aside(fight, effect, "suppressed", "It works again outside the antimagic.", rule)
    if trait_of(effect, Borrowed):  # a form's Temporary HP go with it
        fight.effects_on(me, "suppressed")[-1].params["temp-hp"], me.temp_hp = me.temp_hp, 0
    me.pools["hp"] = min(me.pools["hp"], numbers.max_hp(fight, me))
    forced.keep_up(fight, me)


def _keeps_time(fight: Fight, effect: Effect) -> bool:
    """Whether it only has a zone act on its caster's turns, wherever that caster stands."""
    rule = book.rule_of(effect)
    if not (rule and rule.triggers and not rule.away and effect.source == effect.target):
        return False
    own = zones_of(fight, fight.by_id[effect.target], effect.params)
    return not rule.condition and any(not zone.around for zone in own)


def _is_stifled(fight: Fight, effect: Effect) -> bool:
    if "spell" not in effect.params:
        return "magical" in effect.params and "over" not in effect.params
    spell = casting.ongoing(fight, effect.params)
    stifled = spell and spell.id not in _PROOF and effect.kind != "prone"
    return bool(stifled) and not _keeps_time(fight, effect)


class Antimagic(Ward):
    do: Literal["antimagic"]  # type: ignore[assignment]

    def describe(self) -> str:
        return (
            "inside it nobody casts, uses magic or teleports, no magic reaches anyone, and ongoing"
            " spells are suppressed"
        )

    def excludes(self, fight: Fight, zone: Zone, other: Zone) -> bool:
        return "magical" in other.params and other.params.get("spell") not in _PROOF

    def tend(self, fight: Fight, zone: Zone) -> None:
        for me in [each for each in fight.creatures if book.is_under(fight, each, zone)]:
            for effect in [e for e in fight.state.effects if e.target == me.id]:
                if not _is_stifled(fight, effect) or effect not in fight.state.effects:
                    continue
                if effect.kind == "summoned":
                    _wink_out(fight, me, zone)
                    break
                _suppress(fight, me, effect)


@performs(Antimagic)
def _antimagic(step: Antimagic, use: Use) -> None:
    zones.make(use, step).params["undispellable"] = 1
    lasting.settle(use.fight)
