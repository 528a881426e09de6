"""The actions on offer: a stat block's own, with Multiattack, and those that anyone can take."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from fracas.doors import door_offers
from fracas.effects import Until
from fracas.offers import Offer, Order, Preview, Role, Targets
from fracas_dnd5e import economy, hiding
from fracas_dnd5e.conditions import speed
from fracas_dnd5e.resolution import Use
from fracas_dnd5e.statblocks import Action
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL, COSTS, CommonAction, Cost

# A stat block's own actions


def _continues_multiattack(me: Combatant, action: Action) -> bool:
    made = me.attacks_made
    return bool(made and me.stats.multiattack) and me.stats.multiattack_allows([*made, action.id])


def own_offers(fight: Fight, me: Combatant) -> Iterator[Offer[Combatant]]:
    for action in me.stats.actions:
        attacks, why_not = me.stats.attacks_with(action.id), economy.why_not(me, action.cost)
        cost = f"Action, {attacks} attacks" if attacks > 1 else COSTS[action.cost]
        if _continues_multiattack(me, action):
            cost = f"Attack {len(me.attacks_made) + 1} of {attacks}"
            why_not = why_not if "incapacitated" in me.conditions else ""
        if action.carried:
            cost += f", {me.pools[action.id]} left"
            why_not = why_not or ("" if me.pools[action.id] else "it has none left")
        ranged = "thrown-spear" if action.reach else "high-shot"
        yield Offer(
            action.id,
            action.name,
            partial(_use, fight, action),
            "attack",
            cost,
            Targets(
                partial(_why_not_target, fight, me, action.furthest // CELL),
                (action.range or action.furthest) // CELL,
            ),
            why_not,
            ranged if action.range else "broadsword",
            preview=partial(_preview, fight, action),
        )


def _why_not_target(fight: Fight, me: Combatant, cells: int, target: Combatant) -> str:
    return "the attacker" if target is me else fight.out_of_reach(me, target, cells)


def _preview(fight: Fight, action: Action, order: Order[Combatant], target: Combatant) -> Preview:
    return Use(fight, order.actor, action, target).preview()


def _use(fight: Fight, action: Action, order: Order[Combatant]) -> None:
    me = order.actor
    if _continues_multiattack(me, action):
        me.attacks_made.append(action.id)
    else:
        me.pools[action.cost] = 0
        if action.cost == "action":
            me.attacks_made = [action.id]
    Use(fight, me, action, order.target).resolve()


# Actions that anyone can take


def _dash(fight: Fight, me: Combatant) -> None:
    me.dashes += 1
    fight.note(f"{me.name} gains {speed(me)} ft of movement", me)


def _disengage(fight: Fight, me: Combatant) -> None:
    fight.apply(me, "disengaged", me, Until("turn-end", me.id))


def _dodge(fight: Fight, me: Combatant) -> None:
    fight.apply(me, "dodging", me, Until("turn-start", me.id))


def _needs_speed(fight: Fight, me: Combatant) -> str:
    return "" if speed(me) else "its Speed is 0"


def _why_not_disengage(fight: Fight, me: Combatant) -> str:
    return "it has already Disengaged" if "disengaged" in me.conditions else ""


class _Common(NamedTuple):
    label: str
    role: Role
    icon: str
    text: str
    do: Callable[[Fight, Combatant], None]
    why_not: Callable[[Fight, Combatant], str]


COMMON: dict[CommonAction, _Common] = {
    "dash": _Common(
        "Dash", "dash", "sprint", "Gain your Speed in extra movement.", _dash, _needs_speed
    ),
    "disengage": _Common(
        "Disengage",
        "other",
        "run",
        "Provoke no Opportunity Attacks for the rest of this turn.",
        _disengage,
        _why_not_disengage,
    ),
    "dodge": _Common(
        "Dodge",
        "other",
        "dodging",
        "Until your next turn, attackers that you can see have Disadvantage.",
        _dodge,
        _needs_speed,
    ),
    "hide": _Common(
        "Hide",
        "other",
        "hood",
        f"From behind cover, pass a DC {hiding.DC} Stealth check to become Invisible.",
        hiding.hide,
        hiding.why_not_hide,
    ),
}
_SEARCH = _Common(
    "Search",
    "other",
    "magnifying-glass",
    "Make a Perception check to find hidden enemies.",
    hiding.search,
    lambda fight, me: "",
)


def _take(fight: Fight, common: _Common, cost: Cost, order: Order[Combatant]) -> None:
    order.actor.pools[cost] = 0
    common.do(fight, order.actor)


def _offer(
    fight: Fight, me: Combatant, offer_id: str, label: str, common: _Common, cost: Cost
) -> Offer[Combatant]:
    why_not = economy.why_not(me, cost) or common.why_not(fight, me)
    take = partial(_take, fight, common, cost)
    return Offer(
        offer_id, label, take, common.role, COSTS[cost], None, why_not, common.icon, common.text
    )


def common_offers(fight: Fight, me: Combatant) -> Iterator[Offer[Combatant]]:
    quick = {}
    for offer_id, label, action in me.stats.quick_actions:
        yield (offer := _offer(fight, me, offer_id, label, COMMON[action], "bonus-action"))
        if not offer.why_not:
            quick[action] = offer_id
    for action, common in COMMON.items():
        offer = _offer(fight, me, action, common.label, common, "action")
        if offer.why_not and action in quick:
            offer.why_not += f", but {quick[action]} does this as a Bonus Action"
        yield offer
    if fight.state.effects and hiding.hidden_from(fight, me):
        yield _offer(fight, me, "search", _SEARCH.label, _SEARCH, "action")
    if fight.field.map.doors:
        yield from _door_offers(fight, me)


def _door_offers(fight: Fight, me: Combatant) -> Iterator[Offer[Combatant]]:
    """One object interaction a turn is free; another takes the Utilize action."""

    def pay() -> None:
        if me.interacted:
            me.pools["action"] = 0
        me.interacted = True

    if me.interacted or "incapacitated" in me.conditions:
        return door_offers(fight, me, "Action", economy.why_not(me, "action"), pay)
    return door_offers(fight, me, pay=pay)
