"""Wish: copying a lesser spell, and the strain of anything greater."""

from functools import partial
from typing import ClassVar, Literal

from pydantic import Field

from fracas.dice import Dice
from fracas.geometry.grid import distance
from fracas.models import Name
from fracas.questions import Option
from fracas_dnd5e import damage, deeds, senses, targeting
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.moments import Context
from fracas_dnd5e.monsters.acting import afflict
from fracas_dnd5e.performers import performs, tailors
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.schema.rules import Behaviour, Clause, modifies, on
from fracas_dnd5e.schema.spells import Spell
from fracas_dnd5e.schema.steps import Cast
from fracas_dnd5e.spells.aims import is_chosen
from fracas_dnd5e.terms import DAMAGE_TYPES, titled
from fracas_dnd5e.use import Use

_FEEBLE = 3
_SETTINGS = {"damage": ("resist", "To resist"), "spell": ("immune", "To be immune to")}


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
    if "wished-out" in draft.me.conditions:
        offer.why_not = offer.why_not or "it can never cast it again"
    if is_chosen(step, draft) and (spell := deeds.spell(library, key)).trigger:
        offer.why_not = offer.why_not or f"{spell.name} needs a moment to answer"


@performs(CopySpell)
def _copy(step: CopySpell, use: Use) -> None:
    if key := use.settings.get("spell"):
        own = {"ability": use.params.get("ability"), "dc": use.dc(None), "components": False}
        use.run([Cast.model_validate({"do": "cast", "spells": [key], **own})])


class Proof(Step):
    """For the friends in sight: Resistance for good, or immunity to one spell for 8 hours."""

    do: Literal["proof"]
    against: Literal["damage", "spell"]
    most: int = Field(ge=1, le=50)

    def describe(self) -> str:
        what = "resist one damage type" if self.against == "damage" else "are immune to one spell"
        return f"up to {self.most} friends in sight {what}"


@tailors(Proof)
def _ask_what(step: Proof, draft: Draft) -> None:
    spells = draft.fight.library.names("spells")
    named = spells if step.against == "spell" else {each: titled(each) for each in DAMAGE_TYPES}
    draft.ask(*_SETTINGS[step.against], (Option(*each) for each in sorted(named.items())))


@performs(Proof)
def _proof(step: Proof, use: Use) -> None:
    fight, me = use.fight, use.me
    if not (what := use.settings.get(_SETTINGS[step.against][0])):
        return
    fields: dict[str, object] = {"icon": "magic-lamp", "stacks": True}
    if step.against == "damage":
        name, clause = f"Resists {titled(what)}", {"on": "resistance", "of": [what]}
    else:
        name = "Spell Immunity"
        clause = {"on": "has", "of": ["unaffected"], "when": [f"spell:{what}"]}
        told = f"{deeds.spell(fight.library, what).name} does nothing to it"
        fields |= {"until": "8-hours", "summary": told}
    friends = (c for c in fight.creatures if c.present and c.side == me.side)
    seen = sorted((c for c in friends if senses.in_view(fight, me, c)), key=partial(distance, me))
    for each in targeting.choose(use, seen, step.most, targeting.NEAREST):
        afflict(fight, me, each, name, modifiers=[clause], **fields)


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
