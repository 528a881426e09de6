"""What is declared before a roll: enhancements, ADV bought with AP, and how it is all paid for."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from fracas.dice import Dice
from fracas.offers import Setting
from fracas.questions import Option
from fracas_dc20 import cards
from fracas_dc20.checks import PLAIN, Boost
from fracas_dc20.gear import Enhancement
from fracas_dc20.profile import profile
from fracas_dc20.state import Combatant, Fight, half
from fracas_dc20.techniques import Price, Technique

ROLLED = ("attack", "heal", "bless")
"""What a technique does, if it takes a check."""
_FEWEST_LISTED = 3
_REPEATABLE = ("damage", "reach", "width")
_NO_YES = (Option("no", "no"), Option("yes", "yes"))
_INSPIRED, _KEEN = Setting("d6", "Initiative d6", _NO_YES), Setting("keen", "Head Start", _NO_YES)
_BLESSINGS = Setting(
    "to",
    "Add to",
    (Option("attack", "attacks"), Option("non-attack", "checks"), Option("save", "saves")),
)
_PAY_MARTIAL = Setting("pay", "Pay with", (Option("sp", "SP first"), Option("ap", "AP")))
_PAY_SPELL = Setting(
    "pay",
    "Pay with",
    (Option("ap", "AP"), Option("mp", "MP first", "1 MP buys 2 AP of enhancements")),
)


class Declared(NamedTuple):
    technique: Technique
    price: Price
    boost: Boost = PLAIN
    blessing: str = "attack"


@lru_cache(maxsize=16)
def _advantage(ap: int) -> Setting:
    bought = (Option(str(n), f"{n} for {n} AP") for n in range(1, ap + 1))
    return Setting("adv", "ADV", (Option("0", "none"), *bought))


def boost_settings(fight: Fight, me: Combatant) -> tuple[Setting, ...]:
    found: tuple[Setting, ...] = (
        (_advantage(max(_FEWEST_LISTED, me.stats.ap - 1)),) if profile(fight).buys_advantage else ()
    )
    if me.conditions:
        found += (_INSPIRED,) * ("inspired" in me.conditions) + (_KEEN,) * ("keen" in me.conditions)
    return found


def boost(chosen: Mapping[str, str]) -> Boost:
    return Boost(int(chosen.get("adv", 0)), chosen.get("d6") == "yes", chosen.get("keen") == "yes")


@lru_cache(maxsize=1024)
def keyed(technique: Technique) -> dict[str, Enhancement]:
    """Its enhancements by the key of each one's setting, which says what it is for."""
    found: dict[str, Enhancement] = {}
    for each in technique.enhancements:
        if technique.weapon and each is technique.weapon.style:
            key = "style"
        elif each.effect or each.accuracy:
            key = "effect" if each.effect else "accuracy"
        else:
            key = next(key for key in _REPEATABLE if getattr(each, key))
        found[f"{key}-{len(found) + 1}" if key in found else key] = each
    return found


@lru_cache(maxsize=1024)
def settings(technique: Technique, point: Dice, ap: int, limit: int) -> tuple[Setting, ...]:
    found = []
    for key, each in keyed(technique).items():
        cost = "MP" if each.paid_in == "MP" else "SP or AP" if technique.martial else "AP"
        text = cards.enhancement(each, point)
        most = limit if each.paid_in == "MP" else ap - 1 + limit * (1 if technique.martial else 2)
        counts = range(1, (max(_FEWEST_LISTED, most) if key in _REPEATABLE else 1) + 1)
        bought = (Option(str(n), f"×{n} for {n} {cost}", text) for n in counts)
        found.append(Setting(key, each.name, (Option("0", "no", text), *bought)))
    if any(each.paid_in == "AP" for each in technique.enhancements) and technique.source != "item":
        found.append(_PAY_MARTIAL if technique.martial else _PAY_SPELL)
    if choice := next((each.inflicts for each in technique.effects if len(each.inflicts) > 1), ()):
        kinds = tuple(Option(kind, kind.title()) for kind in choice)
        found.append(Setting("inflict", "Inflict", kinds))
    return (*found, _BLESSINGS) if technique.does == "bless" else tuple(found)


def declare(me: Combatant, made: Technique, price: Price, chosen: Mapping[str, str]) -> Declared:
    if not chosen:
        return Declared(made, price)
    limit, pools = me.stats.mastery, me.pools
    most = min(pools.get("sp", 0), limit), min(pools.get("mp", 0), limit)
    return _declare(made, price, tuple(chosen.items()), me.stats.point, *most)


@lru_cache(maxsize=4096)
def _declare(
    made: Technique,
    price: Price,
    settings: tuple[tuple[str, str], ...],
    point: Dice,
    most_sp: int,
    most_mp: int,
) -> Declared:
    chosen = dict(settings)
    (ap, sp, mp), points, extra = price, 0, boost(chosen)
    for key, each in keyed(made).items():
        if count := int(chosen.get(key, 0)):
            made = _enhance(made, each, count, point)
            mp += count * (each.paid_in == "MP")
            points += count * (each.paid_in == "AP")
    if made.martial and chosen.get("pay") != "ap":
        stamina = max(0, min(points, most_sp - sp))
        sp, points = sp + stamina, points - stamina
    elif chosen.get("pay") == "mp":
        mana = max(0, min(half(points), most_mp - mp))
        mp, points = mp + mana, max(0, points - 2 * mana)
    if kind := chosen.get("inflict"):
        picked = (
            each.model_copy(update={"inflicts": (kind,)}) if kind in each.inflicts else each
            for each in made.effects
        )
        made = replace(made, effects=tuple(picked))
    total = Price(ap + points + extra.bought, sp, mp)
    return Declared(made, total, extra, chosen.get("to", "attack"))


def _enhance(made: Technique, each: Enhancement, count: int, point: Dice) -> Technique:
    """A spell's own damage reaches every target. A weapon's is a bonus, which reaches one."""
    more, reach = cards.points(each.damage * count, point), each.reach * count
    die = Dice.of(1, each.accuracy, label=each.name) if each.accuracy else Dice()
    return replace(
        made,
        damage=made.damage if made.martial else cards.added(made.damage, more),
        bonus=made.bonus + more if made.martial else made.bonus,
        range=made.range + reach,
        long_range=made.long_range and made.long_range + reach,
        across=made.across + each.width * count,
        accuracy=made.accuracy + die,
        effects=(*made.effects, each.effect) if each.effect else made.effects,
    )
