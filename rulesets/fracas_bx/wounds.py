"""Hit points, from their rolling to death at 0, and the rest that brings them back."""

from pydantic import Field

from fracas.dice import Dice
from fracas.effects import Until
from fracas.models import Model
from fracas.ruleset import Activity
from fracas_bx.statblocks import Monster
from fracas_bx.state import ROUND_END, Blow, Fight


def roll_hit_points(fight: Fight) -> None:
    for me in fight.creatures:
        if me.unrolled and isinstance(me.stats, Monster):
            rolled = max(1, fight.roll(me.stats.hp_dice, "Hit points", me).total)
            me.unrolled = False
            me.pools.update({"hp": rolled if me.present else 0, "max-hp": rolled})


def land(fight: Fight, blow: Blow) -> None:
    target, by = fight.by_id[blow.target], fight.by_id[blow.by] if blow.by else None
    if not target.present:
        return
    fight.hurt(target, blow.damage, by)
    if not target.pools["hp"]:
        fight.set_state(target, "dead", by)
    elif blow.paralysis:
        fight.apply(target, "paralysed", by, Until(ROUND_END, count=blow.paralysis))


class Days(Model):
    days: int = Field(default=1, ge=1, le=60, title="Full days of rest")


def _rest(fight: Fight, rest: Days) -> None:
    for me in fight.creatures:
        if me.present and me.pools["hp"] < me.max_hp:
            fight.restore(me, fight.roll(Dice.of(rest.days, 3), "Rest", me).total, me.max_hp, me)


REST = Activity("rest", "Rest", "Each full day of rest heals 1d3 hit points.", _rest, Days)
