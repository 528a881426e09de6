"""Treasure by type. P to T are carried by each, U and V by a group; the rest are hoards."""

import tomllib
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

from fracas.dice import Dice
from fracas_bx import saving
from fracas_bx.statblocks import Money, Monster
from fracas_bx.state import Combatant, Fight

_GEMS = ((4, 10), (9, 50), (15, 100), (19, 500), (20, 1000))
_ARMS = ("sword", "armour", "weapon")


@cache
def _tables() -> dict[str, Any]:
    return tomllib.loads(
        (Path(__file__).parent / "content/treasure.toml").read_text(encoding="utf-8")
    )


def search(fight: Fight, me: Combatant, bodies: list[Combatant], *, hoards: bool) -> None:
    found: Counter[str] = Counter()
    at_home = fight.scene.lair or "wilderness" in fight.rules.chosen
    for block, number in Counter(body.stats.id for body in bodies).items():
        stats = fight.library.creature(block)
        if isinstance(stats, Monster):
            for letter in stats.treasure + stats.hoard * at_home:
                for _ in range(number if "P" <= letter <= "T" else hoards or letter > "T"):
                    _roll_type(fight, me, letter, found)
            found["gp"] += stats.gold * hoards
            if stats.sack and not fight.scene.lair:
                sacks = (fight.roll(stats.sack, "Sack of gold", me) for _ in range(number))
                found["gp"] += 100 * sum(sack.total for sack in sacks)
    listed = [
        f"{n:,} {name}" if name in Money.model_fields else f"{name} ×{n}".removesuffix(" ×1")
        for name, n in (+found).items()
    ]
    fight.note(f"{me.name} finds {', '.join(listed) or 'nothing of value'}", me)
    me.loot = dict(Counter(me.loot) + found)


def _roll_type(fight: Fight, me: Combatant, letter: str, found: Counter[str]) -> None:
    for chance, *parts in _tables()["types"][letter]:
        what = parts[0][2] if parts[0][2] in (*Money.model_fields, "gems", "jewellery") else "magic"
        if chance and not saving.chance_in(fight, me, f"Type {letter}: {what}", chance, 100):
            continue
        for text, times, kind in parts:
            dice = Dice.parse(text)
            count = times * (
                fight.roll(dice, f"Type {letter}: how many", me).total if dice.terms else dice.bonus
            )
            if kind in Money.model_fields:
                found[kind] += count
            else:
                for _ in range(count):
                    found.update(_one(fight, me, kind))


def _look_up(fight: Fight, me: Combatant, table: str) -> list[str]:
    rolled = fight.roll(Dice.of(1, 100), "Magic item", me).total
    return next(list(names) for most, *names in _tables()["magic"][table] if rolled <= most)


def _one(fight: Fight, me: Combatant, kind: str) -> list[str]:
    if kind == "gems":
        rolled = fight.roll(saving.D20, "Gem", me).total
        return [f"gem ({next(value for most, value in _GEMS if rolled <= most)} gp)"]
    if kind == "jewellery":
        return [f"jewellery ({100 * fight.roll(Dice.of(3, 6), 'Jewellery', me).total} gp)"]
    if kind == "arms":
        kind = _ARMS[fight.roll(Dice.of(1, 3), "Sword, armour or weapon", me).total - 1]
    elif kind in ("any", "no-weapon"):
        barred = ("sword", "weapon") if kind == "no-weapon" else ()
        tries = (_look_up(fight, me, "any")[0] for _ in range(10))
        kind = next((each for each in tries if each not in barred), "potion")
    return _look_up(fight, me, kind)
