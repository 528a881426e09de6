"""Blur, Mirror Image and Invisibility, and spells that need someone to see."""

from copy import copy
from typing import ClassVar, Literal

from pydantic import Field

from fracas.dice import Dice
from fracas.geometry.grid import Cell
from fracas.models import Name
from fracas.offers import Area, Targets
from fracas_dnd5e import book, lasting, numbers, senses, space
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.moments import Attempt, Context
from fracas_dnd5e.performers import performs, tailors
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.schema.rules import Behaviour, on
from fracas_dnd5e.schema.spells import Spell
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL

Words = tuple[str, ...]
_LEAST_TO_DIVERT = 3


@predicate("pierces-illusion", "{who} [perceives/does not perceive] it by Blindsight or Truesight")
def _pierces(c: Context, who: Combatant | None, _: Words) -> bool:
    if not who:
        return False
    feet = max(1, space.apart(who, c.me) * (not c.fight.theater)) * CELL
    true = numbers.sense(c.fight, who, "truesight") * (not numbers.cannot(c.fight, who, "see"))
    return max(true, numbers.sense(c.fight, who, "blindsight")) >= feet


class Duplicates(Behaviour):
    """In an effect."""

    behaviour: Literal["duplicates"]
    name: Name = "Duplicates"
    count: int = Field(ge=1, le=9)

    def describe(self) -> str:
        return f"it has {self.count} duplicates, each of which takes a hit on a 3 or more on a d6"

    @on("was-hit")
    def divert(self, c: Context) -> None:
        fight, effect, attacker = c.fight, c.held.effect, c.other
        if not (effect and attacker and c.moment.success):
            return
        if "blinded" in attacker.conditions or _pierces(c, attacker, ()):
            return
        left = int(effect.params.get("duplicates", self.count))
        faces = [fight.roll(Dice.of(1, 6), c.held.label, c.me).total for _ in range(left)]
        if max(faces) >= _LEAST_TO_DIVERT:
            c.moment.forced, effect.params["duplicates"] = False, (left := left - 1)
            c.moment.use.params["diverted"] = 1
            fight.note(f"A duplicate is destroyed in {c.me.name}’s place; {left} left", c.me)
            if not left:
                lasting.end(fight, effect)
            elif effect.look:
                text = self.model_copy(update={"count": left}).describe()
                effect.look = effect.look._replace(text=f"{text.capitalize()}.")


@predicate("another-spell", "it [casts/does not cast] another spell")
def _another_spell(c: Context, who: Combatant | None, _: Words) -> bool:
    """Other than the casting that has just put the effect on it."""
    if not (isinstance(c.moment, Attempt) and isinstance((use := c.moment.use).action, Spell)):
        return False
    return use.params.get("spell") != c.held.params.get("spell") or c.me not in use.targets


def sees_place(fight: Fight, me: Combatant, at: Cell) -> bool:
    """As it would see a plain creature there, walls aside."""
    marker = copy(me)
    marker.at, marker.size, marker.conditions = at, 1, ()
    marker.height = space.ground(fight, at)
    return senses.can_see(fight, me, marker)


@predicate("sighted", "{who} [can/cannot] see")
def _sighted(c: Context, who: Combatant | None, _: Words) -> bool:
    """A glowing thing in its own space, which only fog and magical Darkness would hide."""
    if not who or numbers.cannot(c.fight, who, "see"):
        return False
    grounds = (book.ground_of(zone) for zone in c.fight.zones_at(who))
    murky = any(each.obscures == "heavy" or each.light == "magical-dark" for each in grounds)
    return not murky or sees_place(c.fight, who, who.at)


class AimInSight(Step):
    """In `first`."""

    do: Literal["aim-in-sight"]
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return "aimed at a place that you can see"


@tailors(AimInSight)
def _in_sight(step: AimInSight, draft: Draft) -> None:
    fight, me, offer = draft.fight, draft.me, draft.offer
    if fight.theater:
        offer.why_not = offer.why_not or "it cannot see" * (not sees_place(fight, me, me.at))
    elif isinstance(aim := offer.aim, Targets):  # it is placed by a creature
        usual = aim.why_not
        aim.why_not = lambda c: usual(c) or "out of sight" * (not sees_place(fight, me, c.at))
    elif isinstance(aim, Area):
        walled = aim.why_not_at

        def why_not_at(cell: Cell) -> str:
            unseen = "" if sees_place(fight, me, cell) else "it cannot see that spot"
            return (walled(cell) if walled else "") or unseen

        aim.why_not_at = why_not_at


performs(AimInSight)(lambda step, use: None)
