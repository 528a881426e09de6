"""A familiar that attacks at its Warlock's word."""

from dataclasses import replace
from functools import partial
from typing import Any, Literal

from pydantic import Field

from fracas.models import Model
from fracas.offers import Preview, Targets
from fracas.questions import Option
from fracas_dnd5e import book, casting, damage, economy, lasting, numbers, space, targeting
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.deeds import Deed
from fracas_dnd5e.heroes.alterations import rewritten
from fracas_dnd5e.performers import foretells, performs, previews, tailors
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.schema.steps import DC, Damage, Save
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.use import Use

_BODILY = ("bludgeoning", "piercing", "slashing")


class FamiliarAttack(Step):
    """Ruling: it happens at once, and deals whichever type it may that does the most."""

    do: Literal["familiar-attack"]
    reaction: bool = Field(default=True, description="It takes the familiar’s Reaction")
    dc: DC = Field(default=None, description="Given, the familiar is invested with its power")

    def describe(self) -> str:
        invested = f", at DC {self.dc}, and may deal necrotic or radiant" * bool(self.dc)
        return f"its familiar attacks{' with its Reaction' * self.reaction}{invested}"


def _pet(fight: Fight, me: Combatant) -> Combatant | None:
    found = (fight.by_id[each.target] for each in lasting.holding(fight, me, "familiar"))
    return next((each for each in found if not numbers.incapacitated(each)), None)


def _attacks(fight: Fight, pet: Combatant) -> dict[str, Deed]:
    return {
        deed.key: deed
        for deed in book.of(fight, pet).deeds
        if deed.payer.cost == "action" and deed.action.furthest and deed.action.steps
        if not (deed.known or deed.action.helpful or deed.action.area)
        if not economy.used_up(fight, pet, deed.payer)
    }


@tailors(FamiliarAttack)
def _aim(step: FamiliarAttack, draft: Draft) -> None:
    fight, offer = draft.fight, draft.offer
    if not (pet := _pet(fight, draft.me)) or not (attacks := _attacks(fight, pet)):
        offer.why_not = offer.why_not or "it has no familiar that can attack"
        return
    if step.reaction and not economy.can_react(fight, pet):
        offer.why_not = offer.why_not or f"{pet.name} has no Reaction left"
    key = draft.ask("with", "With", (Option(k, each.label) for k, each in attacks.items()))
    cells = targeting.furthest(fight, pet, attacks[key].action)

    def why_not(target: Combatant) -> str:
        return "the attacker" if target is pet else space.out_of_reach(fight, pet, target, cells)

    offer.role, offer.aim = "attack", Targets(why_not, cells + space.apart(draft.me, pet))


def _invested(dc: int, use: Use, part: Model) -> dict[str, Any]:
    if isinstance(part, Damage) and part.type in _BODILY:
        return {"type": max((part.type, "necrotic", "radiant"), key=partial(damage.share, use))}
    return {"dc": dc} if isinstance(part, Save) else {}


def _begin(step: FamiliarAttack, use: Use) -> Use | None:
    fight = use.fight
    if not (pet := _pet(fight, use.me)) or use.target is use.me:
        return None
    if not (deed := _attacks(fight, pet).get(use.settings.get("with", ""))):
        return None
    if step.dc:
        deed = replace(deed, action=rewritten(deed.action, partial(_invested, step.dc, use)))
    return casting.begin(fight, pet, deed, [use.target])


@performs(FamiliarAttack)
def _attack(step: FamiliarAttack, use: Use) -> None:
    if inner := _begin(step, use):
        economy.spend(use.fight, inner.me, "reaction" if step.reaction else "free")
        economy.use_up(use.fight, inner.me, inner.action)
        use.fight.acted(inner.me, inner.action.name, inner.targets)
        inner.resolve()


@previews(FamiliarAttack)
def _preview(step: FamiliarAttack, use: Use) -> Preview:
    inner = _begin(step, use)
    return inner.preview(use.target) if inner else Preview(None, 0, use.action.text)


@foretells(FamiliarAttack)
def _foretell(step: FamiliarAttack, use: Use) -> float:
    return _preview(step, use).worth
