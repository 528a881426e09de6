"""Spells that take hold by degrees, outlast their casting, or reach past death."""

from dataclasses import replace
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from fracas.models import Id, Name, at_most
from fracas_dnd5e import d20, damage, dying, economy, lasting, numbers, summons
from fracas_dnd5e.deeds import Deed
from fracas_dnd5e.moments import Context
from fracas_dnd5e.monsters.acting import afflict
from fracas_dnd5e.performers import FORETELLERS, PERFORMERS, foretells, performs
from fracas_dnd5e.schema.actions import Amount, Step, Steps, describe
from fracas_dnd5e.schema.rules import Behaviour, on
from fracas_dnd5e.schema.steps import Damage
from fracas_dnd5e.schema.vocabulary import predicate, value
from fracas_dnd5e.spells.zoning import own_zones
from fracas_dnd5e.state import Combatant
from fracas_dnd5e.terms import Ability, DamageType, titled
from fracas_dnd5e.use import Use

Words = tuple[str, ...]
_NEEDED = 3


def _saves(c: Context, ability: Ability) -> bool:
    assert c.held.effect
    use = Use.resumed(c.fight, c.source, c.held.label, c.held.params)
    c.fight.acted(c.me, f"Save against {c.held.label}")
    against = lasting.kinds_of(c.held.effect)
    return d20.save(c.fight, c.me, ability, use.dc(None), use, against=against)


class BestOfFive(Behaviour):
    """In an effect. With no `lost` steps, three failures only end the saves."""

    behaviour: Literal["best-of-five"]
    name: Name = "Best of five"
    lost: Steps = Field(default=(), description="These replace the effect")
    stubborn: bool = Field(default=False, description="Any other cure takes a save too")

    def describe(self) -> str:
        lost = describe(self.lost) or "it stays"
        cure = "; any cure takes a save too" * self.stubborn
        saves = "a Constitution save as each of its turns ends"
        return f"{saves}: 3 successes end it; at 3 failures, {lost}{cure}"

    @on("turn-end")
    def struggle(self, c: Context) -> None:
        effect, params = c.held.effect, c.held.params
        if not effect or params.get("failures") == _NEEDED:
            return
        tally = "successes" if _saves(c, "con") else "failures"
        params[tally] = count = int(params.get(tally, 0)) + 1
        c.fight.note(f"{c.me.name} has {count} of {_NEEDED} {tally}", c.me)
        if count == _NEEDED and (tally == "successes" or self.lost):
            had = [*c.fight.state.effects]
            if tally == "failures":
                Use.resumed(c.fight, c.source, c.held.label, params).run_on(c.me, self.lost)
            shrugged = tally == "failures" and c.me.present and had == c.fight.state.effects
            if not shrugged:  # one who is immune to what comes next is not freed by failing
                lasting.end(c.fight, effect)

    @on("ends")
    def cling(self, c: Context) -> None:
        effect = c.held.effect
        beaten = c.held.params.get("successes") == _NEEDED
        if effect and self.stubborn and not beaten:
            c.fight.add_effect(effect)  # so that the save is made under it
            if _saves(c, "con"):
                effect.params["successes"] = _NEEDED
                lasting.end(c.fight, effect)


class SaveAgain(Step):
    """In an effect's trigger, or in an action that it gives."""

    do: Literal["save-again"]
    ability: Ability

    def describe(self) -> str:
        return "repeats the save, and ends the effect on a success"


@performs(SaveAgain)
def _save_again(step: SaveAgain, use: Use) -> None:
    if effect := use.held.effect:  # in a trigger, the user is the effect's source
        bearer = Context(use.fight, use.fight.by_id[effect.target], held=use.held)
        if _saves(bearer, step.ability):
            lasting.end(use.fight, effect)


foretells(SaveAgain)(lambda step, use: use.me.pools["hp"] / 10)


class ForGood(Step):
    """What its steps leave is no part of the spell. With none, the spell's zones become so."""

    do: Literal["for-good"]
    steps: Steps = ()
    dispellable: bool = False

    def describe(self) -> str:
        return f"{describe(self.steps) or 'it stays'}, for good"


@performs(ForGood)
def _for_good(step: ForGood, use: Use) -> None:
    loosed = ("link",) if step.dispellable else ("link", "spell", "slot", "magical")
    over = {} if step.dispellable else {"over": 1}
    for zone in () if step.steps else own_zones(use):
        zone.params = {key: each for key, each in zone.params.items() if key not in loosed}
    params = {key: each for key, each in use.params.items() if key not in loosed} | over
    replace(use, params=params).run_on(use.target, step.steps)


foretells(ForGood)(lambda step, use: use.worth(step.steps))


@predicate("ran-out", "the spell [has/has not] lasted its whole duration")
def _ran_out(c: Context, who: Combatant | None, _: Words) -> bool:
    effect = c.held.effect
    return bool(
        effect and ("ran-out" in effect.params or (effect.until and effect.until.count < 1))
    )


class Crumble(Step):
    do: Literal["crumble"]
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return "turns to dust"


@performs(Crumble)
def _crumble(step: Crumble, use: Use) -> None:
    use.target.memory["no-body"] = 1
    dying.kill(use.fight, use.target, use.me)
    use.fight.note(f"{use.target.name} {step.describe()}", use.me)


class ClaimCorpse(Step):
    do: Literal["claim-corpse"]
    creature: Id
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return f"if it dies, it rises as your {titled(self.creature)} as your next turn starts"


@performs(ClaimCorpse)
def _claim(step: ClaimCorpse, use: Use) -> None:
    if use.target.state == "dead":
        rising = {"behaviour": "rising-corpse", "corpse": use.target.id, "creature": step.creature}
        afflict(use.fight, use.me, use.me, "Raising a Corpse", stacks=True, traits=[rising])


class RisingCorpse(Behaviour):
    behaviour: Literal["rising-corpse"]
    name: Name = "Rising corpse"
    corpse: Name
    creature: Id

    def describe(self) -> str:
        return f"a {titled(self.creature)} rises as its next turn starts"

    @on("turn-start")
    def rise(self, c: Context) -> None:
        if (corpse := c.fight.by_id.get(self.corpse)) and corpse.state == "dead":
            corpse.memory["no-body"] = 1
            summons.summon(c.fight, c.me, self.creature, corpse.at)
        if c.held.effect:
            lasting.end(c.fight, c.held.effect)


@value("survivable")
def _survivable(c: Context, _: Words) -> int:
    """The damage just dealt, but less than the target's Hit Point maximum."""
    dealt = sum(c.use.dealt.values()) if c.use else 0
    return min(dealt, numbers.max_hp(c.fight, c.other or c.me) - 1)


class AptDamage(Step, Amount):
    """Ruling: of the types on offer, the one that hurts the target most is picked."""

    do: Literal["apt-damage"]
    types: Annotated[tuple[DamageType, ...], at_most(13)] = Field(min_length=1)
    joins_blow: ClassVar[bool] = True
    is_harm: ClassVar[bool] = True

    def describe(self) -> str:
        return f"{self.amount_text} {' or '.join(self.types)}, whichever hurts most"

    def against(self, use: Use) -> Damage:
        kind = max(self.types, key=lambda each: damage.share(use, each))
        return Damage(do="damage", dice=self.dice, plus=self.plus, upcast=self.upcast, type=kind)


performs(AptDamage)(lambda step, use: PERFORMERS[Damage](step.against(use), use))
foretells(AptDamage)(lambda step, use: FORETELLERS[Damage](step.against(use), use))


@predicate("magic-action", "it [is/is not] the Magic action")
def _magic_action(c: Context, who: Combatant | None, _: Words) -> bool:
    """On a ban of `magic`."""
    return isinstance(c.moment, Deed) and economy.is_magic_action(c.moment)
