"""A hero's weapon damage: one hand or two, a choice of type, and the feats that change its dice."""

from typing import Annotated, Literal

from pydantic import Field

from fracas import odds
from fracas.dice import Dice
from fracas.events import Modifier, Roll
from fracas.models import Model, at_most
from fracas.questions import Option
from fracas_dnd5e import damage, lasting, numbers, triggers
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.heroes.alterations import rewritten
from fracas_dnd5e.heroes.hero import HeroAction
from fracas_dnd5e.moments import DamageRoll
from fracas_dnd5e.performers import foretells, performs, tailors
from fracas_dnd5e.schema.actions import Action
from fracas_dnd5e.schema.blocks import DamageTypes
from fracas_dnd5e.schema.steps import Attack, Damage
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import Mastery
from fracas_dnd5e.use import Use

_LEAST_FACE = 3


class WeaponDamage(Damage):
    do: Literal["weapon-damage"]  # type: ignore[assignment]
    one_hand: Dice | None = Field(default=None, description="If thrown, or a hand is busy")
    or_types: DamageTypes = Field(default=(), description="It deals whichever does the most")

    def describe(self) -> str:
        others = "".join(f" or {each}" for each in self.or_types)
        return (
            f"{super().describe()}{others}{f' ({self.one_hand} in one hand)' * bool(self.one_hand)}"
        )


class MasteredDamage(WeaponDamage):
    """Its offer has a setting for the mastery property."""

    do: Literal["mastered-damage"]  # type: ignore[assignment]
    or_masteries: Annotated[tuple[Mastery, ...], at_most(8)] = ()


@tailors(MasteredDamage)
def _choose_mastery(step: MasteredDamage, draft: Draft) -> None:
    names = dict.fromkeys(filter(None, (draft.deed.action.mastery, *step.or_masteries)))
    declined = ["none"] * ("topple" in names)  # a Prone target is harder to shoot
    draft.ask("mastery", "Mastery", (Option(each, each.title()) for each in (*names, *declined)))


def with_best_ability(fight: Fight, me: Combatant, action: Action) -> Action:
    """A Finesse, Monk or pact weapon, once scores have changed. Rage is worth 1, as on a sheet."""
    if not isinstance(action, HeroAction) or not (own := action.ability):
        return action
    able, rages = (own, *action.or_abilities), "rages" in me.pools
    if all(numbers.score(fight, me, each) == me.stats.scores[each] for each in able):
        return action
    best = max(able, key=lambda each: numbers.modifier(fight, me, each) + (rages and each == "str"))
    shift = me.stats.modifier(best) - me.stats.modifier(own)  # the change itself is added in play

    def change(part: Model) -> dict[str, object]:
        if isinstance(part, Attack) and part.bonus is not None:
            return {"bonus": part.bonus + shift}
        if isinstance(part, WeaponDamage):
            return {"dice": part.dice + shift}
        return {"ability": best} if isinstance(part, HeroAction) else {}

    return action if best == own else rewritten(action, change)


def _in_both_hands(use: Use) -> bool:
    able = {"two-handed", "versatile"} & {*use.action.properties}
    is_melee = use.attack.melee if use.attack else bool(use.action.reach)
    return bool(able) and is_melee and lasting.free_hands(use.fight, use.me) > 1


def _dice(step: WeaponDamage, use: Use) -> Dice:
    dice = use.dice(step)
    if step.one_hand and not _in_both_hands(use):
        dice = Dice(step.one_hand.terms, dice.bonus)
    if ability := use.action.ability:
        dice += numbers.modifier(use.fight, use.me, ability) - use.me.stats.modifier(ability)
    if use.bare:
        dice += -max(0, use.modifier)
    return dice.times(2) if use.doubled else dice


def _type(step: WeaponDamage, use: Use) -> str:
    if not step.or_types:
        return step.type or ""
    return max((step.type or "", *step.or_types), key=lambda kind: damage.share(use, kind))


def _lift(use: Use, dice: Dice, roll: Roll) -> int:
    """What Great Weapon Fighting adds. Ruling: it is for the weapon's own dice."""
    great = numbers.has(use.fight, use.me, "great-weapon-fighting") and _in_both_hands(use)
    own = roll.parts[: len(dice.terms)] if great else ()
    return sum(odds.tally(p.faces, lambda face: max(0, _LEAST_FACE - face)) for p in own)


@performs(WeaponDamage, MasteredDamage)
def _strike(step: WeaponDamage, use: Use) -> None:
    """Ruling: Savage Attacker is used on the turn's first hit with a weapon."""
    fight, me, dice, kind = use.fight, use.me, _dice(step, use), _type(step, use)
    use.bare = False  # the modifier is already off the dice, so that the log adds up
    purposes = [f"{kind.title()} damage"]
    savage = "unarmed" not in use.action.properties and numbers.has(fight, me, "savage-attacker")
    if savage and dice.terms and fight.flow.first_time(f"savage-attacker {me.id}"):
        purposes.append("Savage Attacker")
    rolls = [damage.throw(use, dice, each, final=False) for each in purposes]
    if "rolled-dice" in fight.at_work and not fight.declining:
        best = max(rolls, key=lambda each: each.total + _lift(use, dice, each))
        damage.announce(use, kind or "damage", dice, best)
    for roll in rolls:
        if more := _lift(use, dice, roll):
            roll.add(Modifier("Great Weapon Fighting", more))
        elif "rolled-damage" in fight.at_work and "spell" not in use.params:
            triggers.fire(fight, "rolled-damage", me, None, DamageRoll(use, "", dice, roll))
    use.add(kind, max(roll.total for roll in rolls))


@foretells(WeaponDamage, MasteredDamage)
def _foretell(step: WeaponDamage, use: Use) -> float:
    return max(0, odds.mean(_dice(step, use))) * damage.share(use, _type(step, use))
