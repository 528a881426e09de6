"""What Clerics, Druids and Paladins share: stronger cantrips and strikes, and tended zones."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from pydantic import Field

from fracas.models import Id
from fracas.questions import NO, Option, Question
from fracas_dnd5e import damage, deeds, numbers, space
from fracas_dnd5e.heroes.alterations import Alteration
from fracas_dnd5e.moments import Context
from fracas_dnd5e.performers import foretells, performs
from fracas_dnd5e.schema.blocks import DamageTypes
from fracas_dnd5e.schema.rules import Behaviour, on, recasts
from fracas_dnd5e.schema.spells import Spell
from fracas_dnd5e.schema.steps import Damage
from fracas_dnd5e.terms import CELL, Feet, titled
from fracas_dnd5e.use import Use

_VITAL_FEET = 60
_LEAST_RANGE = 10


class KeenestDamage(Damage):
    do: Literal["keenest-damage"]  # type: ignore[assignment]
    or_types: DamageTypes = Field(description="It deals whichever does the most")

    def describe(self) -> str:
        return " or ".join((super().describe(), *self.or_types))


def _keenest(step: KeenestDamage, use: Use) -> Damage:
    kind = max((step.type or "", *step.or_types), key=lambda each: damage.share(use, each))
    return Damage.model_validate({"do": "damage", "dice": step.dice, "type": kind or None})


performs(KeenestDamage)(lambda step, use: use.run([_keenest(step, use)]))
foretells(KeenestDamage)(lambda step, use: use.worth([_keenest(step, use)]))


def recast(c: Context, by: Behaviour, change: Callable[[Spell], Spell]) -> None:
    """Swap the spell that is being offered for its changed self, which is worked out once."""
    deed, cache = c.moment.deed, c.me.stats.derived
    old, new = cache.get((by, deed.key), (None, None))
    if old is not deed.action:
        old, new = cache[by, deed.key] = deed.action, change(deed.action)
    c.moment.deed = replace(deed, action=new, payer=new if deed.payer is old else deed.payer)


class _OfCantrips(Behaviour):
    of: Id = Field(title="Class")

    def covers(self, c: Context, spell: Spell) -> bool:
        """A cantrip on the class's list, or one that the class's features give."""
        castings = numbers.own_block(c.fight, c.me).spellcasting
        given = (
            k.spell for each in castings if getattr(each, "of", "") == self.of for k in each.spells
        )
        return not spell.level and (self.of in spell.classes or spell.id in given)


class PotentCantrips(_OfCantrips):
    behaviour: Literal["potent-cantrips"]
    bonus: int = Field(ge=-5, le=10)
    feet: Feet = Field(default=0, description="Added to a range of 10 ft or more")

    def describe(self) -> str:
        far = f", and those with a range reach {self.feet} ft further" * bool(self.feet)
        return f"Its {titled(self.of)} cantrips deal {self.bonus:+} damage{far}."

    @recasts
    def strengthen(self, c: Context) -> None:
        if self.covers(c, spell := c.moment.deed.action):
            feet = self.feet * ((spell.range or 0) >= _LEAST_RANGE)
            recast(c, self, Alteration(damage=self.bonus, range=feet).of)


class VitalCantrips(_OfCantrips):
    behaviour: Literal["vital-cantrips"]
    hp: int = Field(ge=0, le=99)

    def describe(self) -> str:
        return (
            f"When its {titled(self.of)} cantrip deals damage, it or a creature within"
            f" {_VITAL_FEET} ft gains {self.hp} Temporary HP."
        )

    @on("dealt")
    def give(self, c: Context) -> None:
        fight, me, use = c.fight, c.me, c.use
        if not use or not any(c.moment.taken.values()) or "vital" in use.params:
            return
        if not (spell := use.params.get("spell")):
            return
        if not self.covers(c, deeds.spell(fight.library, str(spell))):
            return
        use.params["vital"] = 1
        near = [
            each
            for each in (me, *fight.allies(me))
            if each.temp_hp < self.hp
            and (each is me or not space.out_of_reach(fight, me, each, _VITAL_FEET // CELL))
        ]
        if near:
            options = (*(Option(each.id, each.name) for each in near), Option(NO, "No"))
            advice = min(near, key=lambda each: each.pools["hp"] + each.temp_hp).id
            text = f"Who gains {self.hp} Temporary HP?"
            if (answer := fight.ask(me, Question("vital", self.name, text, options, advice))) != NO:
                damage.give_temp_hp(fight, fight.by_id[answer], self.hp)


class KeepsZone(Behaviour):
    """In an effect, which the bearer's zone of the same name then depends on."""

    behaviour: Literal["keeps-zone"]

    def describe(self) -> str:
        return "its area lasts as long as this does"

    @on("begins")
    def bind(self, c: Context) -> None:
        for zone in c.fight.state.zones:
            if zone.around == c.me.id and zone.name == self.name:
                zone.params["active"] = 1

    @on("ends")
    @on("dies")
    def release(self, c: Context) -> None:
        for zone in list(c.fight.state.zones):
            if zone.source == c.me.id and zone.name == self.name:
                c.fight.end_zone(zone)
