"""Keeping up a Rage, and what it can do for a Barbarian."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from pydantic import Field

from fracas.dice import Dice
from fracas.effects import Until
from fracas.questions import NO, Option, Question
from fracas_dnd5e import actions, book, casting, d20, economy, numbers, space, targeting
from fracas_dnd5e.deeds import Deed
from fracas_dnd5e.heroes.words import ATTACKED, is_outright
from fracas_dnd5e.moments import Context
from fracas_dnd5e.monsters.acting import approach
from fracas_dnd5e.performers import performs, varies
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.schema.rules import Behaviour, Clause, modifies, on
from fracas_dnd5e.schema.steps import Move
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.state import Combatant, Fight, Interlude
from fracas_dnd5e.terms import CELL, ROUNDS, SKILL_ABILITY
from fracas_dnd5e.use import Use

RAGING = "raging"
_PRIMAL = ("acrobatics", "intimidation", "perception", "stealth", "survival")


def _extend(fight: Fight, me: Combatant) -> None:
    for effect in fight.effects_on(me, RAGING) if fight.flow.is_turn_of(me) else ():
        fresh = fight.state.round - int(effect.params.get("since", 0)) < ROUNDS["10-minutes"] - 1
        if fresh and effect.until and effect.until.moment == "end":
            effect.until = Until("end", me.id, 2)


class KeepsRaging(Behaviour):
    behaviour: Literal["keeps-raging"]

    def describe(self) -> str:
        return "attacking an enemy, or forcing one to save, keeps it going for up to 10 minutes"

    @on("begins")
    def begin(self, c: Context) -> None:
        c.held.params["since"] = c.fight.state.round

    @on("attacking")
    def attack(self, c: Context) -> None:
        if c.other and c.other.side != c.me.side:
            _extend(c.fight, c.me)

    @on("rolled", "others")
    @on("failed-save", "others")
    def force(self, c: Context) -> None:
        test = c.moment
        if test.kind == "save" and test.other is c.me and test.roller.side != c.me.side:
            _extend(c.fight, c.me)


@predicate("rage-fades", "its Rage [needs/does not need] keeping up")
def _fades(c: Context, who: Combatant, words: tuple[str, ...]) -> bool:
    return any(e.until and e.until.moment == "end" for e in c.fight.effects_on(c.me, RAGING))


class ExtendRage(Step):
    do: Literal["extend-rage"]
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return "its Rage lasts until the end of its next turn"


@performs(ExtendRage)
def _extend_rage(step: ExtendRage, use: Use) -> None:
    _extend(use.fight, use.me)
    use.fight.note(f"{use.me.name} keeps up the Rage", use.me)


class FirstAttack(Behaviour):
    """Notes an attack roll, whatever paid for it, for the predicate `has-attacked`."""

    behaviour: Literal["first-attack"]

    def describe(self) -> str:
        return "Its first attack roll of a turn is its last chance to be Reckless."

    @on("hit")
    @on("missed")
    def note(self, c: Context) -> None:
        c.fight.flow.first_time(f"{ATTACKED} {c.me.id}")


def is_primal(me: Combatant, skill: str | None) -> bool:
    """Whether Primal Knowledge could make a Strength check of it."""
    return RAGING in me.conditions and skill in _PRIMAL


class PrimalKnowledge(Behaviour):
    behaviour: Literal["primal-knowledge"]

    def describe(self) -> str:
        return (
            "While raging, Acrobatics, Intimidation, Perception, Stealth and Survival use Strength."
        )

    @modifies("check")
    def swap(self, c: Context) -> Clause | None:
        if not is_primal(c.me, c.moment.skill):
            return None
        usual = SKILL_ABILITY[c.moment.skill]
        gain = numbers.modifier(c.fight, c.me, "str") - numbers.modifier(c.fight, c.me, usual)
        return Clause(on="check", grant="advantage", dice=Dice((), gain)) if gain > -3 else None


class RelentlessRage(Behaviour):
    """The pool of the same name counts its uses since the last rest."""

    behaviour: Literal["relentless-rage"]
    hp: int = Field(ge=1, le=999)

    def describe(self) -> str:
        return (
            f"Dropping to 0 HP while raging, it has {self.hp} HP instead on a DC 10 Constitution"
            " save. The DC rises by 5 each time, until a rest."
        )

    @on("dropping")
    def endure(self, c: Context) -> None:
        fight, me, key = c.fight, c.me, "relentless-rage"
        if RAGING in me.conditions and me.pools.get(key) and not me.pools["hp"]:
            if is_outright(c, me, ()):
                return
            dc = 10 + 5 * (economy.pool_size(fight, me, key) - me.pools[key])
            me.pools[key] -= 1
            fight.acted(me, self.name)
            if d20.save(fight, me, "con", dc):
                fight.restore(me, self.hp, numbers.max_hp(fight, me), me)


class Retaliate(Step):
    do: Literal["retaliate"]

    def describe(self) -> str:
        return "it makes one melee attack"


def _blows(use: Use) -> dict[str, Use]:
    """Its melee attacks, the most promising first, and then the other uses of an Unarmed Strike."""
    fight, me, target = use.fight, use.me, use.target

    def open_to(among: Iterable[Deed]) -> list[tuple[str, Use]]:
        return [
            (deed.key, casting.begin(fight, me, deed, [target]))
            for deed in among
            if not economy.used_up(fight, me, deed.payer)
            and not economy.has_dropped(fight, me, deed.action)
            and not targeting.why_not(fight, me, deed, target)
        ]

    known = book.of(fight, me)
    strikes = sorted(open_to(known.melee), key=lambda each: -each[1].preview(target).worth)
    own = {deed.key: deed for deed in known.deeds}
    return dict(strikes + open_to(own.get(deed.key, deed) for deed in actions.unarmed()))


@varies(Retaliate)
def _ways(step: Retaliate, use: Use) -> list[Option]:
    return [Option(key, blow.action.name) for key, blow in _blows(use).items()]


@performs(Retaliate)
def _retaliate(step: Retaliate, use: Use) -> None:
    blows = _blows(use)
    if blow := blows.get(use.settings.get("way") or next(iter(blows), "")):
        blow.resolve()


class FollowUp(Step):
    do: Literal["follow-up"]

    def describe(self) -> str:
        return "it may move half its Speed straight toward the target, without provoking"


@performs(FollowUp)
def _follow(step: FollowUp, use: Use) -> None:
    fight, me, target = use.fight, use.me, use.target
    feet = numbers.speed(fight, me) // 2
    if feet < CELL or fight.theater or space.apart(me, target) <= 1:
        return
    feet = min(feet, (space.apart(me, target) - 1) * CELL) // CELL * CELL
    ways = {f"follow-{n}" if n < feet else "follow": n for n in range(feet, 0, -CELL)}
    options = (*(Option(key, f"{n} ft") for key, n in ways.items()), Option(NO, "No"))
    question = Question("follow", use.action.name, f"Follow {target.name}?", options, "follow")
    if (answer := fight.ask(me, question)) != NO:
        most = numbers.speed(fight, me) // 2 if answer == "follow" else ways[answer]
        move = book.write_steps([Move(do="move", provokes=False)])
        approach(fight, me, target, Interlude(me.id, use.action.name, movement=most, move=move))
