"""Rust, acid and the touch of the dead."""

from typing import Literal

from pydantic import Field

from fracas.dice import Dice
from fracas.models import Id, Name
from fracas.questions import Option
from fracas_dnd5e import dying, numbers, space, summons
from fracas_dnd5e.moments import Context
from fracas_dnd5e.monsters.acting import afflict, pick, pick_creature, tally
from fracas_dnd5e.performers import foretells, performs
from fracas_dnd5e.schema.actions import Action, Step
from fracas_dnd5e.schema.rules import Behaviour, Rules, on
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL, Feet, titled
from fracas_dnd5e.use import Use

_SOFT_ARMOR = {"padded": 11, "leather": 11, "studded-leather": 12, "hide": 12}
_ARMOR = _SOFT_ARMOR | {
    "chain-shirt": 13, "scale-mail": 14, "breastplate": 14, "half-plate": 15,
    "ring-mail": 14, "chain-mail": 16, "splint": 17, "plate": 18,
}  # fmt: skip
_WOODEN = ("club", "greatclub", "quarterstaff", "sling", "shortbow", "longbow", "blowgun", "whip")
_RUINED = 5
_CORPSE_ROUNDS = 10


def _armor(me: Combatant) -> str:
    """What it wears, unless that is destroyed."""
    worn = (each.removesuffix("-armor") for each in me.stats.gear)
    kind = next((each for each in worn if each in _ARMOR), "")
    return kind if _ARMOR.get(kind, 0) - int(me.memory.get("corrode", 0)) > 10 else ""


def _is_mundane_weapon(me: Combatant, action: Action) -> bool:
    made = action.key in me.stats.gear or action.mastery or set(action.properties) - {"unarmed"}
    whole = int(me.memory.get(f"corrode {action.key}", 0)) < _RUINED
    return bool(made) and whole and action.is_attack and not action.magical


def metal(me: Combatant, *, magic: bool = False) -> list[Option]:
    worn = [Option("armor", "Its armor")] * (_armor(me) not in ("", *_SOFT_ARMOR))
    held = (
        each
        for each in me.stats.actions
        if _is_mundane_weapon(me, each) or (magic and each.magical and me.stats.wields(each))
    )
    wrought = (each for each in held if not {*each.key.split("-")} & {*_WOODEN})
    return worn + [Option(each.key, each.name) for each in wrought]


def _wear_armor(fight: Fight, by: Combatant, me: Combatant) -> None:
    worn, loss = tally(me, "corrode", 1), -1
    if not _armor(me):
        bare = 10 + me.stats.modifier("dex") + 2 * ("shield" in me.stats.gear)
        loss = bare - (me.stats.ac - worn + 1)
    fight.note(f"{me.name}’s armor is {f'at −{worn}' if _armor(me) else 'destroyed'}", by)
    penalty = {"on": "ac", "dice": str(loss)}
    afflict(
        fight, by, me, "Corroded Armor", icon="armor-downgrade", stacks=True, modifiers=[penalty]
    )


def _wear_weapon(fight: Fight, by: Combatant, me: Combatant, key: str) -> None:
    worn = tally(me, f"corrode {key}", 1)
    fight.note(
        f"{me.name}’s {titled(key)} is {f'at −{worn}' if worn < _RUINED else 'destroyed'}", by
    )
    change = {"dice": str(-worn)} if worn < _RUINED else {"grant": "fail"}
    penalty = {"on": "attack", "when": [f"action:{key}"], **change}
    afflict(
        fight, by, me, f"Corroded {titled(key)}"[:80], icon="shattered-sword", modifiers=[penalty]
    )


class Corrode(Step):
    do: Literal["corrode"]
    what: Literal["armor", "metal"]

    def describe(self) -> str:
        what = "its armor" if self.what == "armor" else "its metal armor or weapon"
        return f"{what} is at −1, and is destroyed at AC 10{' or −5' * (self.what == 'metal')}"


@performs(Corrode)
def _corrode(step: Corrode, use: Use) -> None:
    fight, target = use.fight, use.target
    options = (
        metal(target) if step.what == "metal" else [Option("armor", "")] * bool(_armor(target))
    )
    if options and (chosen := pick(fight, use.me, "Rust", "What rusts?", options)) != "armor":
        _wear_weapon(fight, use.me, target, chosen)
    elif options:
        _wear_armor(fight, use.me, target)


@foretells(Corrode)
def _worth_corroding(step: Corrode, use: Use) -> float:
    return 1


@predicate("bears-metal", "{who} [has/lacks] metal armor or a metal weapon")
def _bears_metal(c: Context, who: Combatant | None, _: tuple[str, ...]) -> bool:
    return bool(who and metal(who))


class CorrodesWeapons(Behaviour):
    behaviour: Literal["corrodes-weapons"]
    name: Name = "Corrosive Form"

    def describe(self) -> str:
        return "a nonmagical weapon that strikes it is at a further −1 to hit, and breaks at −5"

    @on("struck")
    def eat(self, c: Context) -> None:
        if c.other and c.use and c.use.action.reach and _is_mundane_weapon(c.other, c.use.action):
            _wear_weapon(c.fight, c.me, c.other, c.use.action.key)


class SapStrength(Step):
    do: Literal["sap-strength"]
    dice: Dice

    def describe(self) -> str:
        return f"its Strength falls by {self.dice}, and it dies at 0"


@performs(SapStrength)
def _sap_strength(step: SapStrength, use: Use) -> None:
    fight, target = use.fight, use.target
    loss = {
        "on": "score",
        "of": ["str"],
        "dice": str(-int(fight.roll(step.dice, "Strength", use.me).total)),
    }
    afflict(fight, use.me, target, "Weakened", icon="arm-sling", stacks=True, modifiers=[loss])
    if not numbers.score(fight, target, "str"):
        dying.kill(fight, target, use.me)


class RaisesDead(Behaviour):
    behaviour: Literal["raises-dead"]
    name: Name = "Create Specter"
    creature: Id
    feet: Feet
    limit: int = Field(ge=1, le=20)

    def describe(self) -> str:
        return f"Commands up to {self.limit} of those that it raises."

    def rules(self) -> Rules:
        action = {
            "name": self.name,
            "requires": ["self.near-corpse"],
            "steps": [{"do": "raise-corpse"}],
        }
        return Rules.model_validate({"actions": [action]})

    @on("dies", "others")
    def mark(self, c: Context) -> None:
        if c.other and c.other.stats.type == "humanoid":
            c.other.memory["raises-dead-round"] = c.fight.state.round


def _corpses(fight: Fight, me: Combatant) -> list[Combatant]:
    trait = next((each for each in me.stats.traits if isinstance(each, RaisesDead)), None)
    serving = sum(c.present and c.memory.get("raises-dead-by") == me.id for c in fight.creatures)
    if not trait or serving >= trait.limit:
        return []
    earliest = fight.state.round - _CORPSE_ROUNDS
    return [
        c
        for c in fight.creatures
        if c.state == "dead"
        and int(c.memory.get("raises-dead-round", earliest - 1)) >= earliest
        and (fight.theater or space.apart(me, c) * CELL <= trait.feet)
    ]


@predicate("near-corpse", "{who} [is/is not] near a Humanoid slain in the last minute")
def _near_corpse(c: Context, who: Combatant | None, _: tuple[str, ...]) -> bool:
    return bool(who and _corpses(c.fight, who))


class RaiseCorpse(Step):
    do: Literal["raise-corpse"]

    def describe(self) -> str:
        return "its spirit rises to serve"


@performs(RaiseCorpse)
def _raise(step: RaiseCorpse, use: Use) -> None:
    fight, me = use.fight, use.me
    if corpses := _corpses(fight, me):
        corpse = pick_creature(fight, me, "Raise", "Whose spirit?", corpses)
        del corpse.memory["raises-dead-round"]
        if risen := summons.summon(fight, me, me.stats.trait(RaisesDead).creature, corpse.at):
            risen.memory["raises-dead-by"] = me.id


@foretells(RaiseCorpse)
def _worth_raising(step: RaiseCorpse, use: Use) -> float:
    return 20
