"""Animate Objects and Arcane Hand: things that act only when the caster spends a Bonus Action."""

from typing import ClassVar, Literal

from fracas.models import Id, Name
from fracas.questions import Option
from fracas_dnd5e import book, casting, common, economy, forced, lasting, numbers
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.moments import Context
from fracas_dnd5e.performers import foretells, performs, tailors
from fracas_dnd5e.schema.actions import Step, Steps, describe
from fracas_dnd5e.schema.rules import Behaviour, on
from fracas_dnd5e.schema.steps import Move, Summon
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.state import Combatant, Interlude
from fracas_dnd5e.terms import CELL, Feet, titled
from fracas_dnd5e.use import Use

_COUNTS_AS = {"huge": 3, "large": 2}


class AnimateObjects(Step):
    do: Literal["animate-objects"]
    steps: Steps = ()
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return (
            "as many objects as your spellcasting modifier fight for you, a Large one counting as 2"
            f" and a Huge one as 3; each: {describe(self.steps)}"
        )


@tailors(AnimateObjects)
def _ask_sizes(step: AnimateObjects, draft: Draft) -> None:
    left = most = max(1, casting.begin(draft.fight, draft.me, draft.deed, []).modifier)
    for size, weight in _COUNTS_AS.items():
        counts = (Option(str(n), str(n)) for n in range(most // weight + 1))
        left -= weight * int(draft.ask(size, f"{titled(size)} objects", counts))
    if left < 0:
        draft.offer.why_not = draft.offer.why_not or f"they may count as at most {most} objects"


@performs(AnimateObjects)
def _animate(step: AnimateObjects, use: Use) -> None:
    counts = {size: int(use.settings.get(size, 0)) for size in _COUNTS_AS}
    counts["small"] = max(1, use.modifier) - sum(counts[s] * n for s, n in _COUNTS_AS.items())
    for size, count in counts.items():
        if count > 0:
            kind = (f"animated-object-{size}",)
            use.run([Summon(do="summon", creatures=kind, count=count, steps=step.steps)])


foretells(AnimateObjects)(lambda step, use: 8 * use.modifier)


class Commanded(Behaviour):
    """Ruling: the caster gives the order with any Bonus Action that its turn has left unspent."""

    behaviour: Literal["commanded"]
    name: Name = "Commanded"

    def describe(self) -> str:
        return "it only Dodges, unless its maker has a Bonus Action left to command it"

    @on("turn-start")
    def heed(self, c: Context) -> None:
        fight, maker, key = c.fight, c.source, "commanded in round"
        if not economy.cannot_pay(fight, maker, "bonus-action"):
            economy.spend(fight, maker, "bonus-action")
            maker.memory[key] = fight.state.round
        if maker.memory.get(key) != fight.state.round:
            c.me.pools["action"] = 0
            common.take(fight, c.me, "dodge")


class Wield(Step):
    """The user's summoned thing moves, and takes one action. It has no turn of its own."""

    do: Literal["wield"]
    thing: Id
    feet: Feet
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return f"the {titled(self.thing)} moves up to {self.feet} ft and acts"


def _thing(step: Wield, use: Use) -> Combatant | None:
    own = (use.fight.by_id[e.target] for e in lasting.holding(use.fight, use.me, "summoned"))
    return next((each for each in own if each.stats.id == step.thing), None)


@performs(Wield)
def _wield(step: Wield, use: Use) -> None:
    fight = use.fight
    if not (thing := _thing(step, use)):
        return
    if thing.id in fight.flow.order:
        fight.flow.order.remove(thing.id)
        thing.pools["hp"] = whole = numbers.max_hp(fight, use.me)
        thing.max_hp_change = whole - thing.stats.hp
    lasting.cure(fight, thing, "interposing")
    move = book.write_steps([Move(do="move", feet=step.feet, provokes=False)])
    own = [each.key for each in thing.stats.actions]
    fight.flow.interludes.append(
        Interlude(thing.id, thing.name, movement=step.feet, move=move, of=own, count=1)
    )


foretells(Wield)(lambda step, use: 15)


class Drive(Step):
    do: Literal["drive"]

    def describe(self) -> str:
        return "pushed 5 ft, and 5 ft more for each point of the spellcasting modifier; it follows"


@performs(Drive)
def _drive(step: Drive, use: Use) -> None:
    fight, me, target, (x, y) = use.fight, use.me, use.target, use.target.at
    forced.push(fight, target, me, CELL * (1 + max(0, use.modifier)))
    after = me.at[0] + target.at[0] - x, me.at[1] + target.at[1] - y
    if after != me.at:
        fight.place(me, fight.room_near(after, me.size, me) or me.at)


@predicate("its-summoner", "{who} [is/is not] its summoner")
def _its_summoner(c: Context, who: Combatant | None, _: tuple[str, ...]) -> bool:
    return bool(who and who.id in (e.source for e in c.fight.effects_on(c.me, "summoned")))
