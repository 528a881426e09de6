"""Mage Armor, Sanctuary, and Protection from Evil and Good."""

from typing import Literal

from pydantic import Field

from fracas.models import Name
from fracas.questions import NO
from fracas_dnd5e import d20, numbers, targeting
from fracas_dnd5e.heroes.hero import HeroBlock
from fracas_dnd5e.moments import Context
from fracas_dnd5e.schema.rules import Behaviour, Clause, modifies, on
from fracas_dnd5e.schema.steps import Branch
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.state import Combatant
from fracas_dnd5e.use import Use

_SHIELD = 2
_OTHERWORLDLY = {"aberration", "celestial", "elemental", "fey", "fiend", "undead"}


@predicate("wears-armor", "{who} [wears/wears no] armor")
def _wears_armor(c: Context, who: Combatant | None, _: tuple[str, ...]) -> bool:
    return bool(who and {*who.stats.gear} & {*c.fight.library.ids("armor")} - {"no-armor"})


class BaseArmor(Behaviour):
    """It is one more way to work out AC, so it counts only where it is the best."""

    behaviour: Literal["base-armor"]
    name: Name = "Base Armor"
    ac: int = Field(ge=1, le=30, title="AC", description="Before Dexterity")

    def describe(self) -> str:
        return f"its base AC is {self.ac} + Dexterity"

    @modifies("ac")
    def clothe(self, c: Context) -> Clause:
        stats = c.me.stats
        added = (
            stats.ac_added if isinstance(stats, HeroBlock) else _SHIELD * ("shield" in stats.gear)
        )
        base = self.ac + numbers.modifier(c.fight, c.me, "dex")
        return Clause.model_construct(on="ac", set=base + added)


class Sanctuary(Behaviour):
    """In a spell's effect. Ruling: a spell with several rays or darts takes one save."""

    behaviour: Literal["sanctuary"]
    name: Name = "Sanctuary"

    def describe(self) -> str:
        return (
            "whoever aims an attack or a damaging spell at it makes a Wisdom save, or must pick"
            " another target or lose it"
        )

    def _turn_aside(self, c: Context, use: Use) -> Combatant | None:
        """Whom it is aimed at in the end."""
        fight, foe, key = c.fight, use.me, f"sanctuary {c.me.id}"
        if key not in use.params:
            ward = Use.resumed(fight, c.source, c.held.label, c.held.params)
            dares = d20.save(fight, foe, "wis", int(c.held.params["dc"]), ward)
            use.params[key] = c.me.id if dares else self._instead(c, use)
        return fight.by_id.get(str(use.params[key]))

    def _instead(self, c: Context, use: Use) -> str:
        if use.opportunity or use.moment:  # a Reaction has only the one who provoked it
            return NO
        kind = c.held.effect.kind if c.held.effect else ""
        warded = [each for each in c.fight.creatures if each is c.me or kind in each.conditions]
        text = f"{use.me.name} cannot bring itself to harm {c.me.name}. Whom instead?"
        other = targeting.another(use, text, warded)
        return other.id if other else NO

    @on("targeted")
    def against_a_spell(self, c: Context) -> None:
        attempt, use = c.moment, c.moment.use
        steps = (each for step in use.steps for each in step.inner())
        harms = any(each.is_harm and not isinstance(each, Branch) for each in steps)
        if harms and "spell" in use.params and use.action.furthest and not use.action.area:
            attempt.target = self._turn_aside(c, use)
            if not attempt.target:
                c.fight.note(f"{use.me.name}’s {use.action.name} comes to nothing", use.me)

    @on("attacked")
    def against_an_attack(self, c: Context) -> None:
        test = c.moment
        if other := self._turn_aside(c, test.use):
            test.other = other
        else:
            test.forced = False


@predicate("otherworldly", "{who} [is/is not] otherworldly")
def _otherworldly(c: Context, who: Combatant | None, _: tuple[str, ...]) -> bool:
    return bool(who and _OTHERWORLDLY & {*numbers.types(c.fight, who)})
