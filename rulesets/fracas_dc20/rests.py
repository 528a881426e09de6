"""Rests, each of which refills some pools."""

from functools import partial

from fracas.ruleset import Activity, NoValues
from fracas_dc20 import health
from fracas_dc20.state import EXHAUSTION, Fight

_PHRASES = {
    "sp": "regains {} SP",
    "mp": "regains {} MP",
    "grit": "regains {} Grit",
    EXHAUSTION: "loses {} Exhaustion",
}


def short(text: str, *pools: str) -> Activity:
    return Activity(
        "short-rest", "Short rest", f"One hour. {text}", partial(_rest, "an hour", pools)
    )


def long(text: str, *pools: str) -> Activity:
    rest = partial(_rest, "eight hours", pools)
    return Activity("long-rest", "Long rest", f"Eight hours. {text}", rest)


def _rest(length: str, pools: tuple[str, ...], fight: Fight, _: NoValues) -> None:
    fight.note(f"The party rests for {length}")
    for me in fight.creatures:
        full = fight.rules.starting_pools(me.stats)
        for pool in pools if me.present else ():
            if not (missing := full.get(pool, 0) - me.pools.get(pool, 0)):
                continue
            if pool == "hp":
                health.heal(fight, me, missing, me)
            else:
                fight.change(me, pool, missing, _PHRASES[pool])
