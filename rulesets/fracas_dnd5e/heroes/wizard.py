"""Arcane Recovery, and what an Evoker does to its spells."""

from dataclasses import replace
from typing import ClassVar, Literal

from pydantic import Field

from fracas.dice import Dice
from fracas.events import Modifier
from fracas.models import Id, slug
from fracas.offers import Offer
from fracas.questions import NO, Option, Question
from fracas_dnd5e import casting, damage, economy, saves, senses
from fracas_dnd5e.actions import Recast
from fracas_dnd5e.heroes import sparing
from fracas_dnd5e.heroes.alterations import deals_damage
from fracas_dnd5e.heroes.words import is_class_spell
from fracas_dnd5e.moments import Context
from fracas_dnd5e.performers import foretells, performs
from fracas_dnd5e.schema.actions import Step, Steps
from fracas_dnd5e.schema.rules import Behaviour, on, recasts, releases
from fracas_dnd5e.schema.spells import School, Spell
from fracas_dnd5e.schema.steps import Attack
from fracas_dnd5e.state import Combatant
from fracas_dnd5e.terms import DamageType
from fracas_dnd5e.use import Use

_HIGHEST = 5
"""Of the slots that can be recovered, or overchannelled."""


class ArcaneRecovery(Behaviour):
    behaviour: Literal["arcane-recovery"]
    levels: int = Field(ge=1, le=20)

    def describe(self) -> str:
        return (
            f"Once a day, a Short Rest gives back slots whose levels add up to {self.levels},"
            " none of them above level 5."
        )

    @on("short-rest")
    def recover(self, c: Context) -> None:
        fight, me, key, left = c.fight, c.me, slug(self.name), self.levels
        while left and (left < self.levels or me.pools.get(key)):
            pools = {n: f"slot-{n}" for n in range(min(left, _HIGHEST), 0, -1)}
            options = [
                Option(pool, f"Level {level}")
                for level, pool in pools.items()
                if me.pools.get(pool, 1) < economy.pool_size(fight, me, pool)
            ]
            if not options:
                return
            text = f"Recover a spell slot? {left} of {self.levels} levels left."
            question = Question(key, self.name, text, (*options, Option(NO, "No")), options[0].id)
            if (answer := fight.ask(me, question)) == NO:
                return
            level = int(answer.removeprefix("slot-"))
            me.pools[key], left = 0, left - level
            fight.change(me, answer, 1, f"recovers a level {level} slot")


class HalfDamage(Step):
    """Written in an attack's `on_miss`."""

    do: Literal["half-damage"]
    joins_blow: ClassVar[bool] = True

    def describe(self) -> str:
        return "half the damage"


def _of_a_hit(use: Use) -> Steps:
    return next((each.on_hit for each in use.steps if isinstance(each, Attack)), ())


@performs(HalfDamage)
def _half(step: HalfDamage, use: Use) -> None:
    saves.halved(use, _of_a_hit(use))


@foretells(HalfDamage)
def _foretell_half(step: HalfDamage, use: Use) -> float:
    return use.worth(each for each in _of_a_hit(use) if each.is_harm) / 2


class SculptSpells(Behaviour):
    """Ruling: it spares allies, and asks which only if it cannot spare them all."""

    behaviour: Literal["sculpt-spells"]

    def describe(self) -> str:
        return (
            "An Evocation spares allies that it can see, up to 1 more than the spell’s level: they"
            " make their saves and take no damage."
        )

    def _allies(self, c: Context, spell: object) -> list[Combatant]:
        if not isinstance(spell, Spell) or spell.school != "evocation":
            return []
        allies = sparing.allies(c.fight, c.me) if sparing.forces_save(c.me, spell) else []
        return [each for each in allies if senses.in_view(c.fight, c.me, each)]

    @recasts
    def foretell(self, c: Context) -> None:
        recast: Recast = c.moment
        if allies := self._allies(c, recast.deed.action):
            recast.deed = sparing.foretold(recast.deed, allies)

    @on("casting")
    @releases
    def sculpt(self, c: Context) -> None:
        use: Use = c.moment.use
        if allies := self._allies(c, use.action):
            level = int(use.params["slot"]) if getattr(use.action, "level", 0) else 0
            sparing.choose(use, self.name, allies, 1 + level)


class SpellBonus(Behaviour):
    """Ruling: it goes on the first damage roll that it can."""

    behaviour: Literal["spell-bonus"]
    amount: int = Field(ge=0, le=20)
    of: Id | None = Field(default=None, title="Class")
    school: School | None = None
    type: DamageType | None = None

    def describe(self) -> str:
        kind = " ".join(each.title() for each in (self.of, self.school, self.type) if each)
        return f"+{self.amount} to one damage roll of each {kind} spell."

    @on("casting")
    def ready(self, c: Context) -> None:
        use: Use = c.moment.use
        if self.of and not is_class_spell(c, c.me, (self.of,)):
            return
        if isinstance(use.action, Spell) and self.school in (None, use.action.school):
            c.me.memory[f"spell-bonus {self.name} {use.action.id}"] = 1

    @on("rolled-damage")
    def add(self, c: Context) -> None:
        key = f"spell-bonus {self.name} {c.moment.use.params.get('spell')}"
        if c.moment.kind and self.type in (None, c.moment.kind) and c.me.memory.pop(key, 0):
            c.moment.roll.add(Modifier(self.name, self.amount))


class Overchannel(Behaviour):
    """The pool of the same name counts its uses since the last Long Rest."""

    behaviour: Literal["overchannel"]

    def describe(self) -> str:
        return (
            "A Wizard spell cast with a slot of level 1 to 5 may deal its most damage that turn."
            " The second time in a day it takes 2d12 for each level, then 3d12, and so on."
        )

    def _dice(self, c: Context) -> int:
        """For each level of the slot."""
        used = economy.pool_size(c.fight, c.me, "overchannel") - c.me.pools["overchannel"]
        return used and used + 1

    @recasts
    def offer(self, c: Context) -> None:
        recast: Recast = c.moment
        deed, spell = recast.deed, recast.deed.action
        if not isinstance(spell, Spell) or spell.level > _HIGHEST or not deed.takes_slot:
            return
        if getattr(deed.casting, "of", "") != "wizard" or not deals_damage(spell):
            return
        dice = self._dice(c)
        label = f"Yes, and take {dice}d12 a level" if dice else "Yes"
        if recast.ask("overchannel", self.name, (Option(NO, "No"), Option("yes", label))) == NO:
            return
        recast.deed = replace(deed, params={**(deed.params or {}), "overchannel": 1})
        use = casting.begin(c.fight, c.me, deed, [], recast.slot)

        def refuse(offer: Offer[Combatant]) -> None:
            offer.why_not = offer.why_not or "Overchannel needs a slot of level 1 to 5"

        if not use.pool or use.pool.startswith("spell-") or int(use.params["slot"]) > _HIGHEST:
            recast.afterwards.append(refuse)

    @on("casting")
    def begin(self, c: Context) -> None:
        if "overchannel" in (params := c.moment.use.params):
            c.fight.flow.once.append(f"overchannel {c.me.id} {params['spell']}")

    @on("rolling-damage")
    def maximise(self, c: Context) -> None:
        key = f"overchannel {c.me.id} {c.moment.use.params['spell']}"
        if c.moment.kind and key in c.fight.flow.once:
            c.moment.dice = Dice((), c.moment.dice.maximum)

    @on("acted")
    def backlash(self, c: Context) -> None:
        fight, me, params = c.fight, c.me, c.moment.use.params
        if "overchannel" not in params:
            return
        count = self._dice(c) * int(params["slot"])
        me.pools["overchannel"] = max(0, me.pools["overchannel"] - 1)
        if count:
            fight.acted(me, self.name)
            amount = fight.roll(Dice.of(count, 12), "Necrotic damage", me).total
            cushion = min(me.temp_hp, amount)
            me.temp_hp -= cushion
            damage.deal(fight, me, {damage.DIRECT: amount - cushion}, None)
