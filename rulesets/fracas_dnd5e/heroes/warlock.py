"""What a Warlock's features and invocations do that data cannot say."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, ClassVar, Literal, TypeVar

from pydantic import Field

from fracas.dice import Dice
from fracas.events import Modifier
from fracas.geometry.grid import Cell, Footprint
from fracas.models import slug
from fracas.offers import Area, Offer, Targets
from fracas.questions import Option
from fracas_dnd5e import damage, lasting, numbers, space
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.heroes.words import is_outright
from fracas_dnd5e.moments import Context
from fracas_dnd5e.performers import performs, tailors
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.schema.rules import Behaviour, Clause, modifies, on, recasts
from fracas_dnd5e.schema.steps import Push
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL
from fracas_dnd5e.use import Use

T = TypeVar("T")
_GAZE_FEET = 60


class Repel(Step):
    do: Literal["repel"]

    def describe(self) -> str:
        return "may be pushed 10 ft"


@tailors(Repel)
def _offer_push(step: Repel, draft: Draft) -> None:
    draft.ask("push", "Push", (Option("10", "10 ft"), Option("5", "5 ft"), Option("0", "No")))


@performs(Repel)
def _repel(step: Repel, use: Use) -> None:
    if feet := int(use.settings.get("push", 10)):
        use.run([Push(do="push", feet=feet)])


class Afterwards(Step):
    """Its action is offered only once the fight is over."""

    do: Literal["afterwards"]
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return "once the fight is over"


@tailors(Afterwards)
def _offer_afterwards(step: Afterwards, draft: Draft) -> None:
    draft.offer.afterwards, draft.offer.role = True, "other"


@performs(Afterwards)
def _wait(step: Afterwards, use: Use) -> None:
    use.fight.note(f"{use.me.name} spends a minute on the rite", use.me)


class DrinkLife(Step):
    """Ruling: it deals whichever type does the most."""

    do: Literal["drink-life"]
    joins_blow: ClassVar[bool] = True

    def describe(self) -> str:
        return "1d6 necrotic, psychic or radiant, and it may spend a Hit Point Die to heal"


@performs(DrinkLife)
def _drink(step: DrinkLife, use: Use) -> None:
    fight, me, name = use.fight, use.me, use.action.name
    kind = max(("necrotic", "psychic", "radiant"), key=partial(damage.share, use))
    use.add(kind, damage.roll(use, Dice.of(1 + use.doubled, 6), name))
    left, most = me.pools.get("hit-dice", 0), numbers.max_hp(fight, me)
    if not left or not me.stats.hit_dice or me.pools["hp"] >= most:
        return
    dice = sorted(term.sides for term in me.stats.hit_dice.terms for _ in range(term.number))
    sides = dice[min(left, len(dice)) - 1]
    text = f"{me.name} has {me.pools['hp']} of {most} HP. Spend a d{sides} Hit Point Die to heal?"
    if fight.confirm(me, slug(name), name, text, advice=numbers.bloodied(fight, me)):
        me.pools["hit-dice"] -= 1
        constitution = Modifier("Constitution", numbers.modifier(fight, me, "con"))
        die = Dice((), sides) if numbers.has(fight, me, "full-hit-dice") else Dice.of(1, sides)
        roll = fight.roll(die, "Hit Point Die", me, [constitution])
        damage.heal(fight, me, max(1, roll.total), me)


class Protectors(Behaviour):
    """Ruling: the page has its own name, and then those of the first heroes on its side."""

    behaviour: Literal["protectors"]
    names: int = Field(ge=1, le=10)

    def describe(self) -> str:
        return (
            f"Once a day, one of the {self.names} named in its book who drops to 0 HP, and is not"
            " killed outright, has 1 HP instead."
        )

    @on("dropping", "anyone")
    def protect(self, c: Context) -> None:
        fight, me, fallen, key = c.fight, c.me, c.moment.target, slug(self.name)
        party = (e for e in fight.creatures if e.side == me.side and e.stats.hero and e is not me)
        if fallen not in [me, *party][: self.names] or fallen.pools["hp"] or not me.pools.get(key):
            return
        if not is_outright(Context(fight, fallen, moment=c.moment), fallen, ()):
            me.pools[key], fallen.pools["hp"] = 0, 1
            fight.note(f"{self.name} keeps {fallen.name} up, with 1 HP", fallen)


@contextmanager
def _standing(me: Combatant, where: Combatant) -> Iterator[None]:
    kept, there = (me.at, me.height), (where.at, where.height)
    me.at, me.height = there
    try:
        yield
    finally:
        if (me.at, me.height) == there:  # unless something has moved it meanwhile
            me.at, me.height = kept


def _cast_from(fight: Fight, me: Combatant, host: Combatant, offer: Offer[Combatant]) -> None:
    def there(rule: Callable[..., T]) -> Callable[..., T]:
        def judged(*given: Any) -> T:
            with _standing(me, host):
                return rule(*given)

        return judged

    offer.perform, aim = there(offer.perform), offer.aim
    offer.preview = offer.preview and there(offer.preview)
    if isinstance(aim, Targets):
        aim.why_not = there(aim.why_not)
    elif isinstance(aim, Area) and aim.shape.from_caster:
        aim.origin = host
    elif isinstance(aim, Area):
        reach, walled = aim.reach, aim.why_not_at and there(aim.why_not_at)

        def why_not_at(cell: Cell) -> str:
            found = fight.out_of_reach(host, Footprint(cell), reach)
            return f"that spot is {found}" if found else walled(cell) if walled else ""

        aim.reach, aim.blind, aim.why_not_at = reach + _GAZE_FEET // CELL, True, why_not_at


def _host(fight: Fight, me: Combatant) -> Combatant | None:
    shared = lasting.holding(fight, me, "shared-senses")
    return fight.by_id[shared[-1].target] if shared else None


@predicate("host-has", "whoever bears its Shared Senses [has/lacks] {}", bool)
def _host_has(c: Context, who: Combatant, words: tuple[str, ...]) -> bool:
    if not (host := _host(c.fight, c.me)) or _host(c.fight, host):
        return False
    return any(numbers.has(c.fight, host, each) for each in words)


class TwoMinds(Behaviour):
    behaviour: Literal["two-minds"]

    def describe(self) -> str:
        return (
            "It has the special senses of whoever bears its Shared Senses, and within 60 ft can"
            " cast spells from that creature’s space."
        )

    def _sense(self, c: Context, name: str) -> Clause | None:
        if not (host := _host(c.fight, c.me)):
            return None
        gazes_too = _host(c.fight, host)  # perhaps back, and borrowed senses are not passed on
        feet = getattr(host.stats.senses, name) if gazes_too else numbers.sense(c.fight, host, name)
        return Clause(on="sense", of=(name,), set=feet) if feet else None

    @modifies("sense")
    def darkvision(self, c: Context) -> Clause | None:
        return self._sense(c, "darkvision")

    @modifies("sense")
    def blindsight(self, c: Context) -> Clause | None:
        return self._sense(c, "blindsight")

    @modifies("sense")
    def tremorsense(self, c: Context) -> Clause | None:
        return self._sense(c, "tremorsense")

    @modifies("sense")
    def truesight(self, c: Context) -> Clause | None:
        return self._sense(c, "truesight")

    @recasts
    def offer(self, c: Context) -> None:
        host, spell = _host(c.fight, c.me), c.moment.deed.action
        if not host or c.fight.theater or space.apart(c.me, host) * CELL > _GAZE_FEET:
            return
        options = (Option("here", "Its own space"), Option("there", host.name))
        aimed = (spell.furthest or spell.area) and not spell.teleports
        if aimed and c.moment.ask("from", "From", options) == "there":
            c.moment.afterwards.append(partial(_cast_from, c.fight, c.me, host))
