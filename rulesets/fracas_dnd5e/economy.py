"""What a turn gives to spend: an action, a Bonus Action, a Reaction and movement."""

from fracas_dnd5e.conditions import incapacitated, speed
from fracas_dnd5e.state import Combatant
from fracas_dnd5e.terms import Cost

FRESH = {"action": 1, "bonus-action": 1, "reaction": 1}
_SPENT = {"action": "its action is spent", "bonus-action": "its Bonus Action is spent"}


def refresh(me: Combatant) -> None:
    me.pools.update(FRESH)
    me.moved = me.dashes = 0
    me.attacks_made = []
    me.interacted = False


def why_not(me: Combatant, cost: Cost) -> str:
    if incapacitated(me):
        return "it is Incapacitated"
    return "" if me.pools[cost] else _SPENT[cost]


def can_react(me: Combatant) -> bool:
    return me.pools["reaction"] > 0 and not incapacitated(me)


def movement(me: Combatant) -> int:
    """This turn's whole allowance in feet, by its Speed as it is now."""
    return speed(me) * (1 + me.dashes)


def movement_left(me: Combatant) -> int:
    return max(0, movement(me) - me.moved)
