"""Divine Intervention, and the healing of the Life Domain."""

from typing import ClassVar, Literal

from pydantic import Field

from fracas.dice import Dice
from fracas.models import Id
from fracas.questions import Option, Question
from fracas_dnd5e import damage, deeds, numbers
from fracas_dnd5e.moments import Context
from fracas_dnd5e.performers import foretells, performs
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.schema.rules import Behaviour, on
from fracas_dnd5e.schema.steps import Cast
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import Ability, titled
from fracas_dnd5e.use import Use

_WISH = "wish"
_WISH_RESTS = Dice.of(2, 4)


@predicate("with-slot", "it [is/is not] a spell being cast with a slot")
def _with_slot(c: Context, who: Combatant, words: tuple[str, ...]) -> bool:
    return bool(c.use and (c.use.pool or "recalled" in c.use.params))


class Intervene(Step):
    """Asks for a level and then a spell, so that only that level's spells are read."""

    do: Literal["intervene"]
    of: Id = Field(title="Class")
    highest: int = Field(ge=0, le=9)
    ability: Ability
    wish: Id | None = Field(default=None, description="A resource that Wish takes 2d4 from")
    once: ClassVar[bool] = True

    def describe(self) -> str:
        wish = ", or Wish and then nothing for 2d4 Long Rests" * bool(self.wish)
        return (
            f"casts any {titled(self.of)} spell of level {self.highest} or lower that is not a"
            f" Reaction, with no slot or materials{wish}"
        )


def _prayed_for(step: Intervene, use: Use) -> str:
    fight, title = use.fight, use.action.name
    levels = [Option(str(n), f"Level {n}" if n else "Cantrip") for n in range(step.highest, -1, -1)]
    levels += [Option(_WISH, "Wish")] * bool(step.wish)
    level = fight.ask(use.me, Question("level", title, "Which level?", (*levels,), levels[0].id))
    if level == _WISH:
        return level
    ids = (key for key, each in fight.library.glance("spells", "level").items() if each == level)
    spells = (deeds.spell(fight.library, each) for each in sorted(ids))
    options = tuple(
        Option(each.id, each.name)
        for each in spells
        if step.of in each.classes and each.cost != "reaction" and not each.trigger
    )
    if not options:
        return ""
    return fight.ask(use.me, Question("spell", title, "Which spell?", options, options[0].id))


@performs(Intervene)
def _intervene(step: Intervene, use: Use) -> None:
    fight, me, spell = use.fight, use.me, _prayed_for(step, use)
    if spell == _WISH and step.wish in me.pools:
        rests = fight.roll(_WISH_RESTS, "Long Rests to wait", me).total
        fight.change(me, str(step.wish), -rests, "must wait {} Long Rests")
    if spell:
        use.run([Cast(do="cast", spells=(spell,), ability=step.ability)])


class PreserveLife(Step):
    do: Literal["preserve-life"]
    total: int = Field(ge=1, le=999)

    def describe(self) -> str:
        return f"{self.total} HP are shared out, taking none above half its maximum"


def _short_of_half(fight: Fight, target: Combatant) -> int:
    return max(0, numbers.max_hp(fight, target) // 2 - target.pools["hp"])


@performs(PreserveLife)
def _preserve(step: PreserveLife, use: Use) -> None:
    """It asks only when there is not enough for everyone."""
    fight, target, left = use.fight, use.target, int(use.params.get("life-left", step.total))
    later = use.targets[use.targets.index(target) + 1 :] if target in use.targets else []
    wants = [_short_of_half(fight, each) for each in later]
    given = min(left, _short_of_half(fight, target))
    if given > 1 and given + sum(wants) > left:
        even = min(given, max(1, left // (1 + len(later)), left - sum(wants)))
        amounts = sorted({1, even, given, *range(5, given, 5 if given < 40 else 10)})
        options = tuple(Option(str(each), f"{each} HP") for each in amounts)
        text = f"How many of the {left} HP go to {target.name}?"
        given = int(fight.ask(use.me, Question("share", use.action.name, text, options, str(even))))
    use.params["life-left"] = left - given
    if given:
        damage.heal(fight, target, given, use.me, use)


@foretells(PreserveLife)
def _foretell_preserve(step: PreserveLife, use: Use) -> float:
    fight, friends = use.fight, (c for c in use.fight.creatures if c.side == use.me.side)
    wanted = sum(_short_of_half(fight, each) for each in friends if each.present)
    share = _short_of_half(fight, use.target) * min(1, step.total / max(1, wanted))
    return share * (3 if use.target.state == "down" else 0.7)


class BlessedHealer(Behaviour):
    behaviour: Literal["blessed-healer"]

    def describe(self) -> str:
        return "After healing another with a spell slot, it regains 2 HP plus the slot’s level."

    @on("healed", "others")
    def notice(self, c: Context) -> None:
        healing, use = c.moment, c.use
        lacks = healing.target.pools["hp"] < numbers.max_hp(c.fight, healing.target)
        if use and _with_slot(c, c.me, ()) and healing.by is c.me and lacks and healing.amount > 0:
            use.params["healed-another"] = 1

    @on("acted")
    def mend(self, c: Context) -> None:
        fight, me, params = c.fight, c.me, c.moment.use.params
        if params.pop("healed-another", 0) and me.pools["hp"] < numbers.max_hp(fight, me):
            fight.acted(me, self.name)
            damage.heal(fight, me, 2 + int(params["slot"]), me)
