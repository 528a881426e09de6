"""The actions that anyone can take."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from fracas.doors import door_offers, offer_id
from fracas.effects import Until
from fracas.offers import Offer, Order, Role, Setting, Targets
from fracas.questions import Option
from fracas_dnd5e import book, d20, dying, economy, hiding, lasting, numbers, space, triggers
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import COSTS, CommonAction, Cost, titled

_FIRST_AID_DC = 10


def _dash(fight: Fight, me: Combatant) -> None:
    me.dashes += 1
    fight.note(f"{me.name} gains {numbers.speed(fight, me)} ft of movement", me)


def _disengage(fight: Fight, me: Combatant) -> None:
    fight.apply(me, "disengaged", me, Until("any-end"))


def _dodge(fight: Fight, me: Combatant) -> None:
    fight.apply(me, "dodging", me, Until("start", me.id))


def _needs_speed(fight: Fight, me: Combatant) -> str:
    return "" if numbers.speed(fight, me) or numbers.speed(fight, me, "fly") else "its Speed is 0"


def _why_not_disengage(fight: Fight, me: Combatant) -> str:
    return "it has already Disengaged" if "disengaged" in me.conditions else ""


class Common(NamedTuple):
    label: str
    role: Role
    icon: str
    text: str
    do: Callable[[Fight, Combatant], None]
    why_not: Callable[[Fight, Combatant], str]


COMMON: dict[CommonAction, Common] = {
    "dash": Common(
        "Dash", "dash", "sprint", "Gain your Speed in extra movement.", _dash, _needs_speed
    ),
    "disengage": Common(
        "Disengage",
        "other",
        "run",
        "Provoke no Opportunity Attacks for the rest of this turn.",
        _disengage,
        _why_not_disengage,
    ),
    "dodge": Common(
        "Dodge",
        "other",
        "dodging",
        "Until your next turn, attackers that you can see have Disadvantage.",
        _dodge,
        _needs_speed,
    ),
    "hide": Common(
        "Hide",
        "other",
        "hood",
        "From behind cover, pass a DC 15 Stealth check to become Invisible.",
        hiding.hide,
        hiding.why_not_hide,
    ),
}
_SEARCH = Common(
    "Search",
    "other",
    "magnifying-glass",
    "Make a Perception check to find hidden enemies.",
    hiding.search,
    lambda fight, me: "",
)


def take(fight: Fight, me: Combatant, action: CommonAction) -> None:
    """At no cost, as part of something else."""
    if why_not := COMMON[action].why_not(fight, me):
        fight.note(f"{me.name} cannot {COMMON[action].label}: {why_not}", me)
    else:
        COMMON[action].do(fight, me)


def only_dashes(fight: Fight, me: Combatant) -> str:
    return "it can only Dash" * numbers.has(fight, me, "only-dashes")


def offer(
    fight: Fight,
    me: Combatant,
    key: str,
    label: str,
    what: Common,
    cost: str,
    why_not: str,
    pay: Callable[[], None],
) -> Offer[Combatant]:
    def perform(_: Order[Combatant]) -> None:
        pay()
        what.do(fight, me)
        triggers.fire(fight, "common-action", me)

    why_not = why_not or what.why_not(fight, me)
    if "has:only-dashes" in fight.at_work and what is not COMMON["dash"]:
        why_not = why_not or only_dashes(fight, me)
    return Offer(key, label, perform, what.role, cost, None, why_not, what.icon, what.text)


def on_neighbour(
    fight: Fight,
    me: Combatant,
    key: str,
    label: str,
    icon: str,
    text: str,
    unfit: Callable[[Combatant], str],
    do: Callable[[Order[Combatant]], None],
) -> Offer[Combatant]:
    """An action on someone within 5 ft."""

    def perform(order: Order[Combatant]) -> None:
        economy.spend(fight, me, "action")
        do(order)

    aim = Targets[Combatant](lambda other: unfit(other) or space.out_of_reach(fight, me, other, 1))
    why_not = economy.cannot_pay(fight, me, "action") or only_dashes(fight, me)
    return Offer(key, label, perform, "other", COSTS["action"], aim, why_not, icon, text)


def _help_offers(fight: Fight, me: Combatant) -> Iterator[Offer[Combatant]]:
    until = Until("start", me.id)

    def distract(order: Order[Combatant]) -> None:
        lasting.impose(fight, order.target, "distracted", me, until)

    def assist(order: Order[Combatant]) -> None:
        lasting.impose(
            fight, order.target, "assisted", me, until, {"skill": order.setting("skill")}
        )

    def first_aid(order: Order[Combatant]) -> None:
        if d20.check(fight, me, "wis", "medicine", _FIRST_AID_DC).success and order.target.present:
            if order.target.pools["hp"]:
                dying.wake(fight, order.target)
            dying.stabilize(fight, order.target)

    def not_down(other: Combatant) -> str:
        return (
            ""
            if other.state == "down" and "stable" not in other.conditions
            else "not in need of it"
        )

    text = "The next attack by one of your allies against an enemy beside you has Advantage."
    yield on_neighbour(
        fight,
        me,
        "help",
        "Help attack",
        "hand",
        text,
        lambda c: "no enemy" * (c.side == me.side),
        distract,
    )
    if skills := tuple(Option(each, titled(each)) for each in me.stats.skills):
        text = "An ally’s next check with a skill that you are proficient in has Advantage."
        made = on_neighbour(
            fight,
            me,
            "help-check",
            "Help check",
            "hand",
            text,
            lambda c: "no ally" * (c is me or c.side != me.side),
            assist,
        )
        made.settings = (Setting("skill", "Skill", skills),)
        yield made
    if fight.state.effects and not all(map(not_down, fight.creatures)):
        text = "A DC 10 Medicine check makes the dying Stable, or wakes one who was knocked out."
        yield on_neighbour(
            fight, me, "first-aid", "First aid", "bandage-roll", text, not_down, first_aid
        )


def mercy_offer(fight: Fight, me: Combatant) -> Offer[Combatant]:
    def toggle(_: Order[Combatant]) -> None:
        if "merciful" in me.conditions:
            lasting.cure(fight, me, "merciful")
        else:
            lasting.impose(fight, me, "merciful")

    label = "Strike to kill" if "merciful" in me.conditions else "Strike to knock out"
    return Offer(
        "spare",
        label,
        toggle,
        cost="Free",
        icon="knockout",
        text=fight.rules.conditions["merciful"].text,
    )


def offers(fight: Fight, me: Combatant, quick: dict[str, str]) -> Iterator[Offer[Combatant]]:
    """`quick` holds the offer, if any, that does each as a Bonus Action."""
    spent, pay = (
        economy.cannot_pay(fight, me, "action"),
        partial(economy.spend, fight, me, "action"),
    )
    for action, what in COMMON.items():
        made = offer(fight, me, action, what.label, what, COSTS["action"], spent, pay)
        if made.why_not and action in quick:
            made.why_not += f", but {quick[action]} does this as a Bonus Action"
        yield made
    yield from _help_offers(fight, me)
    if fight.state.effects and hiding.hidden_from(fight, me):
        yield offer(fight, me, "search", _SEARCH.label, _SEARCH, COSTS["action"], spent, pay)
    if fight.field.map.doors:
        locks = (z for z in fight.state.zones if "door" in z.params and me.id not in z.spares)
        locked = {offer_id(int(zone.params["door"])): zone.name for zone in locks}
        for made in _door_offers(fight, me):
            if made.id in locked:
                made.why_not = f"{locked[made.id]} holds it shut"
            for _, context in book.clauses(fight, me, "has:gaseous"):
                made.why_not = f"{context.held.label} forbids it"
            yield made


def _door_offers(fight: Fight, me: Combatant) -> Iterator[Offer[Combatant]]:
    """One object interaction a turn is free; another takes the Utilize action."""

    quick = me.pools["bonus-action"] and numbers.has(fight, me, "fast-hands")
    cost: Cost = "bonus-action" if quick else "action"

    def pay() -> None:
        if me.interacted:
            economy.spend(fight, me, cost)
        me.interacted = True

    if me.interacted or "incapacitated" in me.conditions:
        return door_offers(fight, me, COSTS[cost], economy.cannot_pay(fight, me, cost), pay)
    return door_offers(fight, me, pay=pay)
