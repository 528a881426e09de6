"""Deflect Attacks, and carrying an ally on the Step of the Wind."""

from typing import ClassVar, Literal

from fracas.dice import Dice
from fracas.questions import NO, Option, Question
from fracas_dnd5e import numbers, senses, space
from fracas_dnd5e.moments import Context, Harm
from fracas_dnd5e.performers import performs
from fracas_dnd5e.schema.actions import Amount, Step
from fracas_dnd5e.schema.revisions import revised
from fracas_dnd5e.schema.rules import Behaviour, on
from fracas_dnd5e.schema.steps import DC, Damage, Save
from fracas_dnd5e.state import Combatant
from fracas_dnd5e.terms import CELL, DAMAGE_TYPES, SIZE_RANK
from fracas_dnd5e.use import Use

_FOCUS = "focus-points"


def _whom(c: Context, key: str, text: str, among: list[Combatant], advice: str) -> Combatant | None:
    options = (*(Option(each.id, each.name) for each in among), Option(NO, "No"))
    title = c.held.label or (c.use.action.name if c.use else "")
    answer = c.fight.ask(c.me, Question(key, title, text, options, advice)) if among else NO
    return None if answer == NO else c.fight.by_id[answer]


class DeflectAttack(Step, Amount):
    do: Literal["deflect-attack"]
    back: Dice
    dc: DC = None
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return (
            f"the damage falls by {self.amount_text}; at 0, a Focus Point turns {self.back} of it"
            f" on a creature that fails a DC {self.dc} Dexterity save"
        )


@performs(DeflectAttack)
def _deflect(step: DeflectAttack, use: Use) -> None:
    fight, me, harm = use.fight, use.me, use.moment
    if not isinstance(harm, Harm) or not harm.attack:
        return
    change = numbers.modifier(fight, me, "dex") - numbers.own_block(fight, me).modifier("dex")
    step = revised(step, dice=step.dice + change, back=step.back + change)  # as in Wild Shape
    left, own = max(0, use.roll(step, use.action.name)), next(iter(harm.parts))
    for kind, had in harm.parts.items():
        harm.parts[kind], left = max(0, had - left), max(0, left - had)
    if any(harm.parts.values()) or not me.pools.get(_FOCUS):
        return
    cells = (5 if harm.attack.melee else 60) // CELL
    near = [
        each
        for each in fight.enemies(me)
        if not space.out_of_reach(fight, me, each, cells) and senses.in_view(fight, me, each)
    ]
    advice = harm.attack.roller.id if harm.attack.roller in near else near[0].id if near else NO
    text = f"Spend a Focus Point to turn {step.back} damage on someone?"
    if target := _whom(use.context, "redirect", text, near, advice):
        fight.change(me, _FOCUS, -1, "spends a Focus Point")
        typed = {"type": own} if own in DAMAGE_TYPES else {}
        hurt = Damage.model_validate({"do": "damage", "dice": step.back, **typed})
        save = Save(do="save", ability="dex", dc=step.dc, on_fail=(hurt,))
        Use.resumed(fight, me, use.action.name, {}).run_on(target, (save,))


class BringsAlong(Behaviour):
    behaviour: Literal["brings-along"]

    def describe(self) -> str:
        return "it may take along an ally within 5 ft who is Large or smaller"

    @on("begins")
    def choose(self, c: Context) -> None:
        fight, me = c.fight, c.me
        near = [
            each
            for each in fight.creatures
            if each.present and each.side == me.side and each is not me and not fight.theater
            if space.apart(me, each) <= 1 and numbers.size(fight, each) <= SIZE_RANK["large"]
        ]
        if ally := _whom(c, "bring-along", "Take an ally with you this turn?", near, NO):
            c.held.params["ally"] = ally.id

    @on("moved")
    def carry(self, c: Context) -> None:
        ally = c.fight.by_id.get(str(c.held.params.get("ally")))
        if ally and ally.present and (at := c.fight.room_near(c.me.at, ally.size, ally)):
            c.fight.place(ally, at, c.me)
            ally.height = space.ground(c.fight, at, ally.size)
