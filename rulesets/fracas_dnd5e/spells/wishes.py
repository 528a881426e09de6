"""Wish: copying a lesser spell, and the strain of anything greater."""

from typing import ClassVar, Literal

from pydantic import Field

from fracas.dice import Dice
from fracas.models import Name
from fracas.questions import Option
from fracas_dnd5e import damage, deeds
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.moments import Context
from fracas_dnd5e.performers import performs, tailors
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.schema.rules import Behaviour, Clause, modifies, on
from fracas_dnd5e.schema.spells import Spell
from fracas_dnd5e.schema.steps import Cast
from fracas_dnd5e.spells.aims import is_chosen
from fracas_dnd5e.use import Use

_FEEBLE = 3


class CopySpell(Step):
    """It takes no slot, components or time."""

    do: Literal["copy-spell"]
    level: int = Field(ge=0, le=9, description="The highest")

    once: ClassVar[bool] = True

    def describe(self) -> str:
        return f"casts any spell of level {self.level} or lower"


@tailors(CopySpell)
def _ask_spell(step: CopySpell, draft: Draft) -> None:
    library, offer = draft.fight.library, draft.offer
    levels, names = library.glance("spells", "level"), library.names("spells")
    listed = sorted((-int(n), names[key], key) for key, n in levels.items() if int(n) <= step.level)
    key = draft.ask("spell", "To copy", (Option(key, name) for _, name, key in listed))
    if is_chosen(step, draft) and (spell := deeds.spell(library, key)).trigger:
        offer.why_not = offer.why_not or f"{spell.name} needs a moment to answer"


@performs(CopySpell)
def _copy(step: CopySpell, use: Use) -> None:
    if key := use.settings.get("spell"):
        own = {"ability": use.params.get("ability"), "dc": use.dc(None), "components": False}
        use.run([Cast.model_validate({"do": "cast", "spells": [key], **own})])


class Strained(Behaviour):
    """In an effect that a spell has left on its own caster."""

    behaviour: Literal["strained"]
    name: Name = "Strained"

    def describe(self) -> str:
        return "each later spell costs it 1d10 Hit Points a level"

    @on("acted")
    def pay(self, c: Context) -> None:
        use, params = c.moment.use, c.held.params
        level = isinstance(use.action, Spell) and int(use.params.get("slot", 0))
        if "begun" in params and level:
            hurt = c.fight.roll(Dice.of(level, 10), f"{c.held.label} damage", c.me).total
            damage.deal(c.fight, c.me, {damage.DIRECT: hurt}, None)
        params["begun"] = 1


class Feeble(Behaviour):
    behaviour: Literal["feeble"]
    name: Name = "Feeble"

    def describe(self) -> str:
        return f"its Strength is {_FEEBLE}"

    @modifies("score")
    def weaken(self, c: Context) -> Clause:
        lost = max(0, c.me.stats.scores["str"] - _FEEBLE)
        return Clause(on="score", of=("str",), dice=Dice((), -lost))
