"""The greater cures and protections."""

from typing import Literal

from pydantic import Field

from fracas.dice import Dice
from fracas.effects import Effect
from fracas.models import Name
from fracas_dnd5e import book, damage, lasting, numbers, reactions
from fracas_dnd5e.moments import Context
from fracas_dnd5e.monsters.acting import trait_of
from fracas_dnd5e.performers import foretells, performs
from fracas_dnd5e.schema.actions import Amount, Step
from fracas_dnd5e.schema.lasting import Apply, lasts
from fracas_dnd5e.schema.rules import Behaviour, Clause, modifies, on
from fracas_dnd5e.schema.vocabulary import value
from fracas_dnd5e.spells.wishes import Feeble
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL, Duration
from fracas_dnd5e.use import Use

_OUTSIDERS = {"celestial", "elemental", "fey", "fiend", "undead"}
_MENDS = {
    "scores": "ends what lowers its ability scores",
    "maximum": "ends what lowers its Hit Point maximum",
    "bonds": "ends magic that has it Paralyzed or Restrained",
    "enchantment": "ends the hold on it of any Celestial, Elemental, Fey, Fiend or Undead",
}
_LEAST_GLIB = 15


class Mend(Step):
    do: Literal["mend"]
    what: Literal["scores", "maximum", "bonds", "enchantment"]

    def describe(self) -> str:
        return _MENDS[self.what]

    def is_needed(self, fight: Fight, target: Combatant) -> bool:
        own = (each for each in fight.state.effects if each.target == target.id)
        drained = self.what == "maximum" and target.memory.get("drained")
        return bool(drained) or any(_mends(fight, self.what, each) for each in own)


def _is_magic(effect: Effect) -> bool:
    return bool({"spell", "magical"} & effect.params.keys())


def _mends(fight: Fight, what: str, effect: Effect) -> bool:
    kinds, rule = {*lasting.kinds_of(effect)}, book.rule_of(effect)
    if what == "bonds":
        return _is_magic(effect) and bool(kinds & {"paralyzed", "restrained"})
    if what == "enchantment":
        source = fight.by_id.get(effect.source or "")
        holds = kinds & {"charmed", "frightened"} or (rule and rule.controlled)
        return bool(holds and source and _OUTSIDERS & {*numbers.types(fight, source)})
    stat = "score" if what == "scores" else "max-hp"
    if what == "scores" and trait_of(effect, Feeble):
        return True
    clauses = rule.modifiers if rule and not rule.form else ()
    return any(each.on == stat and each.dice.bonus < 0 for each in clauses)


@performs(Mend)
def _mend(step: Mend, use: Use) -> None:
    fight, target = use.fight, use.target
    for effect in [each for each in fight.state.effects if each.target == target.id]:
        if _mends(fight, step.what, effect):
            lasting.end(fight, effect)
    if step.what == "maximum":
        target.max_hp_change += int(target.memory.pop("drained", 0))
        fight.note(f"{target.name}’s Hit Point maximum is {numbers.max_hp(fight, target)}", use.me)


class SlipFree(Step):
    do: Literal["slip-free"]

    def describe(self) -> str:
        return "spends 5 ft of movement to escape any grapple, and all that holds it without magic"


def _bonds(use: Use) -> list[Effect]:
    held = (e for k in ("grappled", "restrained") for e in lasting.imposing(use.fight, use.me, k))
    slipped = (e for e in held if e.kind == "grappled" or not _is_magic(e))  # no magic slows it
    return [] if use.me.id in use.fight.state.inside else list(slipped)


@performs(SlipFree)
def _slip_free(step: SlipFree, use: Use) -> None:
    use.me.moved += CELL
    for effect in _bonds(use):
        lasting.end(use.fight, effect)


foretells(SlipFree)(lambda step, use: 99 * bool(_bonds(use)))


class LastHitPoint(Behaviour):
    """In an effect."""

    behaviour: Literal["last-hit-point"]
    name: Name = "Last Hit Point"

    def describe(self) -> str:
        return "the first time that it would drop to 0 HP it drops to 1, and this ends"

    @on("dropping")
    def hold_on(self, c: Context) -> None:
        if not c.me.pools["hp"] and c.held.effect:
            c.me.pools["hp"] = 1
            c.fight.note(f"{c.held.label} keeps {c.me.name} at 1 HP", c.me)
            lasting.end(c.fight, c.held.effect)


@value("lacking")
def _lacking(c: Context, _: tuple[str, ...]) -> int:
    target = c.other or c.me
    return numbers.max_hp(c.fight, target) - target.pools["hp"]


class ShareHealing(Step):
    """Ruling: each target is healed in full, in the order picked, while the total lasts."""

    do: Literal["share-healing"]
    total: int = Field(ge=1, le=9999)

    def describe(self) -> str:
        return f"{self.total} HP are shared out, filling each in the order picked"


@performs(ShareHealing)
def _share(step: ShareHealing, use: Use) -> None:
    left = int(use.params.get("healing-left", step.total))
    given = min(left, _lacking(use.context, ()))
    use.params["healing-left"] = left - given
    damage.heal(use.fight, use.target, given, use.me, use)


foretells(ShareHealing)(lambda step, use: 0.7 * _lacking(use.context, ()))


class Fortify(Step, Amount):
    do: Literal["fortify"]
    until: Duration

    def describe(self) -> str:
        return f"its Hit Points and their maximum rise by {self.amount_text}{lasts(self.until)}"


@performs(Fortify)
def _fortify(step: Fortify, use: Use) -> None:
    amount = use.roll(step, "Hit Points")
    more = [{"on": "max-hp", "dice": str(amount)}]
    written = {"do": "apply", "name": use.action.name, "until": step.until, "modifiers": more}
    before = numbers.max_hp(use.fight, use.target)
    lasting.apply(use, Apply.model_validate(written))
    if (gain := numbers.max_hp(use.fight, use.target) - before) > 0:  # two castings do not add up
        damage.heal(use.fight, use.target, gain, None)


class SpringUp(Step):
    do: Literal["spring-up"]

    def describe(self) -> str:
        return "may stand up as a Reaction"


@performs(SpringUp)
def _spring_up(step: SpringUp, use: Use) -> None:
    if reactions.offer(use.fight, use.target, "stand", "Stand up", "Spend the Reaction to stand?"):
        lasting.cure(use.fight, use.target, "prone")


class Ordeal(Behaviour):
    """In an effect."""

    behaviour: Literal["ordeal"]
    name: Name = "Ordeal"
    penalty: int = Field(ge=1, le=10)

    def describe(self) -> str:
        return f"−{self.penalty} on D20 Tests, less 1 for each Long Rest"

    @modifies("d20")
    def weigh(self, c: Context) -> Clause:
        return Clause(on="d20", dice=Dice((), int(c.held.params.get("rests", 0)) - self.penalty))

    @on("long-rest")
    def ease(self, c: Context) -> None:
        c.held.params["rests"] = rests = int(c.held.params.get("rests", 0)) + 1
        if rests >= self.penalty and c.held.effect:
            lasting.end(c.fight, c.held.effect)


class Glib(Behaviour):
    behaviour: Literal["glib"]
    name: Name = "Glib"

    def describe(self) -> str:
        return f"its d20 shows at least {_LEAST_GLIB} on a Charisma check"

    @on("rolled")
    def talk(self, c: Context) -> None:
        test = c.moment
        if test.kind == "check" and test.ability == "cha" and test.natural < _LEAST_GLIB:
            test.add(c.held.label, _LEAST_GLIB - test.natural)
