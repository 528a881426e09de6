"""Sorcerous Burst and Chromatic Orb, which read the faces of their damage dice."""

from dataclasses import replace
from typing import ClassVar, Literal

from fracas import odds
from fracas.dice import Dice
from fracas.events import Part
from fracas.questions import NO, Option, Question
from fracas_dnd5e import damage, numbers, space
from fracas_dnd5e.performers import FORETELLERS, foretells, performs
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.schema.revisions import revised
from fracas_dnd5e.schema.steps import Damage
from fracas_dnd5e.state import Combatant
from fracas_dnd5e.terms import CELL, Feet
from fracas_dnd5e.use import Use

_MATCHED = "dice matched"


def _throw(step: Damage, use: Use, dice: Dice) -> list[Part]:
    """Add the dice to the blow, and give them. Average damage has none."""
    kind = step.type or str(use.params.get("option", ""))
    roll = damage.throw(use, dice, f"{kind.title()} damage", kind)
    use.add(kind, roll.total)
    return roll.parts


class BurstingDamage(Damage):
    do: Literal["bursting-damage"]  # type: ignore[assignment]

    def describe(self) -> str:
        more = "each highest face adds a die, up to your spellcasting modifier"
        return f"{super().describe()} ({more})"


@performs(BurstingDamage)
def _burst(step: BurstingDamage, use: Use) -> None:
    dice, left = use.dice(step).times(1 + use.doubled), use.modifier
    sides = max((term.sides for term in dice.terms), default=0)
    while True:
        highest = sum(odds.tally(p.faces, sides.__eq__) for p in _throw(step, use, dice))
        if (more := int(min(left, highest))) <= 0:
            return
        dice, left = Dice.of(more, sides), left - more


class MatchingDamage(Damage):
    """A `rebound` after its attack needs two of its dice to match."""

    do: Literal["matching-damage"]  # type: ignore[assignment]


@performs(MatchingDamage)
def _match(step: MatchingDamage, use: Use) -> None:
    parts = _throw(step, use, use.dice(step).times(1 + use.doubled))
    faces = [] if use.fight.declining else [face for part in parts for face in part.faces]
    use.params[_MATCHED] = int(len(set(faces)) < len(faces))


foretells(BurstingDamage, MatchingDamage)(lambda step, use: FORETELLERS[Damage](step, use))


class Rebound(Step):
    """After the action's attack. Ruling: the new attack is still made from where the caster is."""

    do: Literal["rebound"]
    feet: Feet
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return (
            f"if two damage dice match, it may attack a new target within {self.feet} ft of the"
            " last, as many times as the slot’s level"
        )


def _next_target(step: Rebound, use: Use, struck: list[Combatant]) -> Combatant | None:
    fight, me = use.fight, use.me
    near = [
        each
        for each in fight.creatures
        if each.present
        and each not in (me, *struck)
        and not space.out_of_reach(fight, struck[-1], each, step.feet // CELL)
        and not numbers.cannot(fight, me, "attack", each)
    ]
    if not near:
        return None
    near.sort(key=lambda each: (each.side == me.side, each.state != "up", each.pools["hp"]))
    options = (*(Option(each.id, each.name) for each in near), Option(NO, "No"))
    advice = NO if near[0].side == me.side else near[0].id
    text = "The dice match. Whom does it leap to?"
    return fight.by_id.get(fight.ask(me, Question("leap", use.action.name, text, options, advice)))


@performs(Rebound)
def _rebound(step: Rebound, use: Use) -> None:
    struck, leaps = [use.target], int(use.params.get("slot", 1))
    onward = replace(use, action=revised(use.action, range=use.action.furthest + leaps * step.feet))
    for _ in range(leaps):
        if not use.params.pop(_MATCHED, 0) or not (target := _next_target(step, use, struck)):
            return
        struck.append(target)
        use.fight.acted(use.me, f"{use.action.name} leaps", [target])
        onward.run_on(target, use.steps[:1])
