"""Short and long rests. Every hero takes the same two downtime moves."""

from functools import partial
from typing import Literal

from pydantic import Field

from fracas.dice import Dice
from fracas.models import Model
from fracas.ruleset import Activity
from fracas_daggerheart import resources
from fracas_daggerheart.statblocks import Hero
from fracas_daggerheart.state import Character, Fight

Downtime = Literal["tend-to-wounds", "clear-stress", "repair-armor", "prepare"]
_D4 = Dice.of(1, 4)
_EVERYTHING = 12


class Moves(Model):
    first: Downtime = Field(default="tend-to-wounds", title="First downtime move")
    second: Downtime = Field(default="repair-armor", title="Second downtime move")


def _take(fight: Fight, me: Character, hero: Hero, move: Downtime, *, long: bool) -> None:
    if move == "prepare":
        resources.gain_hope(fight, me, 2 if len(fight.creatures) > 1 else 1)
        return
    purpose = move.replace("-", " ").capitalize()
    amount = _EVERYTHING if long else fight.roll(_D4 + hero.tier, purpose, me).total
    if move == "tend-to-wounds":
        fight.restore(me, amount, hero.hp, me)
    elif move == "clear-stress":
        resources.clear_stress(fight, me, amount)
    else:
        fight.change(me, "armor", amount, "clears {} Armor Slots", maximum=hero.armor)


def _rest(fight: Fight, moves: Moves, *, long: bool) -> None:
    heroes = [(me, me.stats) for me in fight.creatures if isinstance(me.stats, Hero)]
    for me, hero in heroes:
        for move in (moves.first, moves.second):
            _take(fight, me, hero, move, long=long)
    resources.gain_fear(fight, fight.roll(_D4 + len(heroes) * long, "Fear", None).total)


RESTS = (
    Activity(
        "short-rest",
        "Short rest",
        "Each move clears 1d4 + tier. The GM gains 1d4 Fear.",
        partial(_rest, long=False),
        Moves,
    ),
    Activity(
        "long-rest",
        "Long rest",
        "Each move clears everything. The GM gains 1d4 Fear, and one for each hero.",
        partial(_rest, long=True),
        Moves,
    ),
)
