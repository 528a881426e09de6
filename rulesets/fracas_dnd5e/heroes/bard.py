"""Jack of All Trades, Countercharm, Cutting Words against damage, and Words of Creation."""

from typing import ClassVar, Literal

from fracas import odds
from fracas.dice import Dice
from fracas.models import Id
from fracas.questions import NO, Option, Question
from fracas_dnd5e import economy, reactions, senses, space
from fracas_dnd5e.heroes.luck import Fortune
from fracas_dnd5e.moments import Context, Test
from fracas_dnd5e.performers import advises, performs
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.schema.phrases import holds
from fracas_dnd5e.schema.rules import Behaviour, on, releases
from fracas_dnd5e.schema.steps import Damage, Ids, either
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.state import Combatant
from fracas_dnd5e.terms import CELL, Feet
from fracas_dnd5e.use import Use

_CUTTING_FEET = 60


@predicate("untrained", "it [is/is not] with a skill that it lacks")
def _untrained(c: Context, who: Combatant, words: tuple[str, ...]) -> bool:
    test = c.moment
    return isinstance(test, Test) and bool(test.skill) and test.skill not in c.me.stats.skills


class SecondChance(Step):
    do: Literal["second-chance"]
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return "that roll is made again, with Advantage"


@performs(SecondChance)
def _second_chance(step: SecondChance, use: Use) -> None:
    if isinstance(test := use.moment, Test) and test.roll:
        test.edge = int(all(each.edge >= 0 for each in test.roll.modifiers))
        use.run([Fortune(do="fortune", what="again")])


advises(SecondChance)(lambda step, use: True)


class CutsDamage(Behaviour):
    """A roll that several targets share is cut for all of them."""

    behaviour: Literal["cuts-damage"]
    dice: Dice
    spends: Id

    def describe(self) -> str:
        return (
            f"As a Reaction, it may take {self.dice} from the damage roll of an enemy that it sees"
            f" within {_CUTTING_FEET} ft."
        )

    def _can_cut(self, c: Context) -> bool:
        fight, me, by, harm = c.fight, c.me, c.other, c.moment
        if not (by and c.use) or by.side == me.side:
            return False
        if harm.target.side != me.side or not economy.can_react(fight, me):
            return False
        harms = [each for each in c.use.action.every_step() if isinstance(each, Damage)]
        if harms and not any(each.dice.terms for each in harms):
            return False  # a fixed amount is no roll
        near = fight.theater or space.apart(me, by) * CELL <= _CUTTING_FEET
        return near and any(harm.parts.values()) and senses.in_view(fight, me, by)

    @on("dealing", "others")
    def cut(self, c: Context) -> None:
        fight, me, harm, use = c.fight, c.me, c.moment, c.use
        if not use or not self._can_cut(c) or f"cut {me.id}" in use.params:
            return
        shared, total = use.shared or {}, sum(harm.parts.values())
        if shared:
            use.params[f"cut {me.id}"] = 1
        if not (me.pools.get(self.spends) or reactions.refuelled(c, self.spends, self.name)):
            return
        spare = total - harm.target.pools["hp"] - harm.target.temp_hp
        saves = 0 <= spare < odds.mean(self.dice) or (bool(shared) and len(use.targets) > 2)
        text = (
            f"{use.me.name} is dealing {total} damage to {harm.target.name}. Spend the Reaction"
            f" and a die to take {self.dice} from the roll?"
        )
        if not reactions.offer(fight, me, "cutting-words", self.name, text, saves):
            return
        me.pools[self.spends] -= 1
        fight.acted(me, self.name, [use.me])
        cut, whole = fight.roll(self.dice, self.name, me).total, sum(shared.values())
        _lessen(shared, cut)
        _lessen(harm.parts, total - sum(shared.values()) // 2 if total < whole else cut)


def _lessen(amounts: dict[str, int] | dict[int, int], by: int) -> None:
    for key, had in amounts.items():
        amounts[key], by = max(0, had - by), max(0, by - had)  # type: ignore[index]


class SecondTarget(Behaviour):
    behaviour: Literal["second-target"]
    spells: Ids
    feet: Feet

    def describe(self) -> str:
        return f"{either(self.spells)} may take a second target within {self.feet} ft of the first."

    @on("casting")
    @releases
    def double(self, c: Context) -> None:
        fight, me, use = c.fight, c.me, c.moment.use
        if use.params.get("spell") not in self.spells or len(use.targets) != 1:
            return
        first = use.targets[0]
        near = [
            each
            for each in fight.creatures
            if each.present and each is not first and each.side == first.side
            if not space.out_of_reach(fight, first, each, self.feet // CELL)
            and holds(use.action.affects, Context(fight, me, each))
        ]
        if near:
            options = (*(Option(each.id, each.name) for each in near), Option(NO, "No"))
            text = f"Speak {use.action.name} to a second creature?"
            advice = min(near, key=lambda each: each.pools["hp"]).id
            answer = fight.ask(me, Question("second-target", self.name, text, options, advice))
            use.targets += [fight.by_id[answer]] if answer != NO else []
