"""The short rest and the long rest. Neither does the other's work, and a party may take both."""

from fracas.ruleset import Activity, NoValues
from fracas_dc20 import health
from fracas_dc20.statblocks import Hero
from fracas_dc20.state import Fight


def _short_rest(fight: Fight, _: NoValues) -> None:
    fight.note("The party rests for an hour")
    for me in fight.creatures:
        if isinstance(me.stats, Hero) and me.present:
            fight.change(me, "grit", me.stats.grit, "regains {} Grit", maximum=me.stats.grit)


def _long_rest(fight: Fight, _: NoValues) -> None:
    fight.note("The party rests for eight hours")
    for me in fight.creatures:
        if me.present and me.pools["hp"] < me.stats.hp:
            fight.restore(me, me.stats.hp, me.stats.hp, me)
            health.settle(fight, me)


RESTS = (
    Activity("short-rest", "Short rest", "One hour. All Grit returns.", _short_rest),
    Activity("long-rest", "Long rest", "Eight hours. All HP return, but no Grit.", _long_rest),
)
