"""Spells as one hero casts them, where a feature has changed them for good."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any, TypeVar

from pydantic import Field

from fracas.content import adapter
from fracas.dice import Dice
from fracas.models import Id, Model, at_most
from fracas_dnd5e.schema.actions import Step, Steps
from fracas_dnd5e.schema.revisions import revised
from fracas_dnd5e.schema.spells import Known, Spell, Spellcasting
from fracas_dnd5e.schema.steps import Attack, Damage, Ids, Save, Summon, TempHp
from fracas_dnd5e.terms import Duration, Feet

M = TypeVar("M", bound=Model)


def _held(model: Model) -> Iterator[tuple[str, tuple[Model, ...]]]:
    for name in type(model).model_fields:
        held = getattr(model, name)
        if isinstance(held, tuple) and held and isinstance(held[0], Model):
            yield name, held


def parts(model: Model) -> Iterator[Model]:
    """Itself, and every step, trigger, modifier and action inside it."""
    yield model
    for _, held in _held(model):
        for each in held:
            yield from parts(each)


def rewritten(model: M, change: Callable[[Any], dict[str, Any]]) -> M:
    """`change` gives the new fields of each of its parts."""
    inner = {name: tuple(rewritten(e, change) for e in held) for name, held in _held(model)}
    made = revised(model, **inner)
    return revised(made, **change(made))


def _is_guided(part: Model) -> bool:
    """True Strike's step, whose module is loaded only with the spell."""
    return getattr(part, "do", "") == "guided-strike" and hasattr(part, "on_hit")


def deals_damage(spell: Spell) -> bool:
    return any(isinstance(each, Damage) or _is_guided(each) for each in parts(spell))


class Alteration(Model):
    """What a feature's `alters` holds, once its formulas are worked out."""

    spell: Id | None = Field(default=None, description="If not a cantrip that deals damage")
    every: bool = Field(default=False, description="All such cantrips, and not just one")
    variant: bool = Field(default=False, description="It is a second way to cast the spell")
    label: str = Field(default="", max_length=30, description="Follows the spell’s name")
    range: Feet = Field(default=0, description="Added, to a range of 10 ft or more")
    damage: int = Field(default=0, ge=-5, le=10, description="Added to each damage roll")
    on_hit: Steps = ()
    potent: bool = Field(default=False, description="A miss or a save still takes half the damage")
    utmost: bool = Field(default=False, description="Its Temporary Hit Points are not rolled")
    quick: bool = Field(default=False, description="It takes an action, and no minutes")
    no_material: bool = False
    lasts: Duration | None = Field(default=None, description="Its summons, with no Concentration")
    creatures: Ids = Field(default=(), description="More forms for a familiar")
    summoned: Steps = Field(default=(), description="On its familiar")

    def suits(self, spell: Spell) -> bool:
        if self.spell:
            return spell.id == self.spell
        attacks = any(isinstance(each, Attack) or _is_guided(each) for each in parts(spell))
        able = (attacks or not self.on_hit) and ((spell.range or 0) >= 10 or not self.range)
        return not spell.level and deals_damage(spell) and able

    def of(self, spell: Spell) -> Spell:
        return rewritten(spell, self._change)

    def _change(self, part: Model) -> dict[str, Any]:
        match part:
            case Spell():
                return self._change_spell(part)
            case Damage():
                return {"dice": part.dice + self.damage}
            case TempHp() if self.utmost:
                return {"dice": Dice((), part.dice.maximum)}
            case Save() if self.potent:
                return {"half": True}
            case Attack():
                return self._change_attack(part)
            case Summon():
                return {"until": self.lasts or part.until}
            case Step() if forms := getattr(part, "forms", ()):
                steps = (*getattr(part, "steps", ()), *self.summoned)
                return {"forms": (*self.creatures, *forms), "steps": steps}
            case Step() if _is_guided(part):
                more = [Damage(do="damage", dice=Dice((), self.damage))] * bool(self.damage)
                return self._change_attack(part, *more)
        return {}

    def _change_attack(self, part: Any, *more: Step) -> dict[str, Any]:
        half = adapter(Steps).validate_python([{"do": "half-damage"}] * self.potent)
        return {"on_hit": (*more, *part.on_hit, *self.on_hit), "on_miss": (*part.on_miss, *half)}

    def _change_spell(self, spell: Spell) -> dict[str, Any]:
        fields: dict[str, Any] = {"name": f"{spell.name} {self.label}".strip()}
        if self.range:
            fields["range"] = (spell.range or 0) + self.range
        if self.quick:
            fields |= {"minutes": 0, "cost": "action"}
        if self.no_material:
            fields["components"] = tuple(each for each in spell.components if each != "material")
        if self.lasts:
            fields["concentration"] = None
        return fields


class Prepared(Known):
    alterations: Annotated[tuple[Alteration, ...], at_most(20)] = ()

    def changed(self, spell: Spell) -> Spell:
        spell = super().changed(spell)
        for each in self.alterations:
            spell = each.of(spell)
        return spell


class ClassCasting(Spellcasting):
    of: str = Field(default="", description="Its class; empty for its species and feats")
    spells: Annotated[tuple[Prepared, ...], at_most(200)] = ()
