"""Resting heals by the healing rate, and brings back every casting."""

from pydantic import Field

from fracas.models import Model
from fracas.ruleset import Activity, NoValues
from fracas_demonlord import wounds
from fracas_demonlord.state import Fight


class Length(Model):
    full_day: bool = Field(default=False, description="Rest for 24 hours, and heal twice as much")


def _rest(fight: Fight, length: Length) -> None:
    for me in fight.creatures:
        wounds.heal(fight, me, me.stats.healing_rate * (2 if length.full_day else 1))
        for spell in me.stats.spells:
            castings = me.stats.castings[spell.id]
            fight.change(me, spell.id, castings, f"regains {spell.name}", maximum=castings)


REST = Activity(
    "rest", "Rest", "In 8 hours, heal a quarter of Health and regain all castings.", _rest, Length
)


def _come_round(fight: Fight, _: NoValues) -> None:
    for me in fight.creatures:
        if me.state == "down":
            wounds.heal(fight, me, 1)


COME_ROUND = Activity(
    "come-round", "Come round", "In 1d3 hours, the unconscious heal 1 and wake.", _come_round
)
