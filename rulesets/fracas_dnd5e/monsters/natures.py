"""Shapes, lineages and appetites."""

from functools import lru_cache
from typing import ClassVar, Literal

from pydantic import Field

from fracas.dice import Dice
from fracas.models import Name
from fracas.questions import Option
from fracas_dnd5e import lasting, numbers
from fracas_dnd5e.moments import Context, Harm
from fracas_dnd5e.monsters.acting import pick
from fracas_dnd5e.performers import foretells, performs
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.schema.rules import Behaviour, Clause, modifies, on
from fracas_dnd5e.schema.steps import Damage, Ids
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.state import Combatant
from fracas_dnd5e.use import Use

Words = tuple[str, ...]
_BREATHS = ("fire", "acid", "cold", "lightning", "poison")


class Revert(Step):
    """It comes before the options of a Shape-Shift, each of which applies one form."""

    do: Literal["revert"]
    forms: Ids = Field(min_length=1)

    def describe(self) -> str:
        return "leaves its present form"


@performs(Revert)
def _revert(step: Revert, use: Use) -> None:
    for form in step.forms:
        lasting.cure(use.fight, use.me, form)


@foretells(Revert)
def _worth_shifting(step: Revert, use: Use) -> float:
    """The app takes the first form at once, if an action needs it."""
    me, needed = use.me, f"self.has:{step.forms[0]}"
    if any(form in me.conditions for form in step.forms):
        return 0
    return 100 * any(each.startswith(needed) for a in me.stats.actions for each in a.requires)


def _origin(me: Combatant) -> str:
    return str(me.memory.get("draconic-origin", _BREATHS[0]))


class DraconicOrigin(Behaviour):
    behaviour: Literal["draconic-origin"]
    name: Name = "Draconic Origin"

    def describe(self) -> str:
        return f"It resists and deals one of {', '.join(_BREATHS)}, picked as the fight begins."

    @on("initiative")
    def choose(self, c: Context) -> None:
        options = [Option(each, each.title()) for each in _BREATHS]
        text = f"Which damage type does {c.me.name} resist and deal?"
        c.me.memory[self.behaviour] = pick(c.fight, c.me, self.name, text, options)

    @modifies("resistance")
    def resist(self, c: Context) -> Clause:
        return Clause(on="resistance", of=(_origin(c.me),))


class DraconicDamage(Step):
    do: Literal["draconic-damage"]
    dice: Dice
    joins_blow: ClassVar[bool] = True
    is_harm: ClassVar[bool] = True

    def describe(self) -> str:
        return f"{self.dice} of its origin’s type"


@lru_cache(maxsize=64)
def _typed(dice: str, kind: str) -> tuple[Damage]:
    return (Damage.model_validate({"do": "damage", "dice": dice, "type": kind}),)


@performs(DraconicDamage)
def _draconic_damage(step: DraconicDamage, use: Use) -> None:
    use.run(_typed(str(step.dice), _origin(use.me)))


@foretells(DraconicDamage)
def _worth_of_damage(step: DraconicDamage, use: Use) -> float:
    return use.worth(_typed(str(step.dice), _origin(use.me)))


@predicate("was-bloodied", "{who} [was/was not] already Bloodied")
def _was_bloodied(c: Context, who: Combatant | None, _: Words) -> bool:
    harm = c.moment
    if not (who and isinstance(harm, Harm) and any(harm.taken.values())):
        return False
    return 2 * harm.hp_before <= numbers.max_hp(c.fight, who)


@predicate("roars-left", "{who} [has/does not have] exactly {} Roars left", str.isdecimal)
def _roars_left(c: Context, who: Combatant | None, words: Words) -> bool:
    return bool(who and who.pools.get("roars") == int(words[0]))
