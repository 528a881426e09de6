"""Orders that are no attack, move or spell; and orders for a whole side at once."""

from collections.abc import Iterator
from functools import partial

from fracas.doors import door_offers
from fracas.geometry.grid import distance
from fracas.offers import Offer, Order, Targets
from fracas_bx import classes, movement, powers, saving, senses, wounds
from fracas_bx.means import Means
from fracas_bx.orders import Orders
from fracas_bx.state import Combatant, Deed, Fight
from fracas_bx.vocabulary import Attack

ICONS = (
    "broadsword", "walking-boot", "return-arrow", "run", "sprint", "shield", "halt", "punch",
    "crossed-slashes", "claw-slashes", "thrown-charcoal", "fire-breath", "magic-swirl", "cycle",
    "holy-symbol", "rally-the-troops", "hourglass", "hood", "slap", "wasp-sting", "sight-disabled",
    "mirror-mirror", "flat-hammer", "open-treasure-chest", "upgrade", "surprised",
)  # fmt: skip
_DISMISSIBLE = ("concentrating", "anti-magic", "levitating", "shapeshifted", "gaseous", "jarred")


def offers(orders: Orders) -> Iterator[Offer[Combatant]]:
    fight, me = orders.fight, orders.me
    busy = orders.too_soon or ("it has already declared an action" if me.turn.used else "")

    def deed(action: str, label: str, icon: str, text: str, why_not: str = "") -> Offer[Combatant]:
        declare = partial(_declare, orders)
        return Offer(
            action, label, declare, "other", "Action", None, busy or why_not, icon, text, quiet=True
        )

    if me.tags & {"thief", "halfling"} and "hidden" not in me.conditions:
        why_not = "not in melee" * bool(orders.foes) or "it must keep still" * (
            me.id in fight.flow.moves
        )
        yield deed("hide", "Hide", "hood", "Roll to hide. A hidden thief can back-stab.", why_not)
    if "stung" in me.conditions:
        yield deed("pull-stinger", "Pull out the stinger", "wasp-sting", "It takes the round.")
    if fight.state.effects and any("asleep" in friend.conditions for friend in fight.allies(me)):
        wake = deed("wake", "Wake", "slap", "Slap a sleeper awake.")
        wake.aim = Targets(partial(_why_not_wake, fight, me))
        yield wake
    yield from _stances(fight, me)
    if any(kind in me.conditions for kind in _DISMISSIBLE):
        text = "End the spell that it is keeping up."
        yield Offer(
            "dismiss",
            "Dismiss spell",
            partial(_dismiss, fight, me),
            "other",
            "Free",
            icon="magic-swirl",
            text=text,
        )
    stuck = "it cannot move" * (not orders.pace) or "it has declared a move" * (
        me.id in fight.flow.moves
    )
    flee = deed(
        "flee", "Flee the fight", "run", "Run until out of sight. Foes get +2 meanwhile.", stuck
    )
    flee.perform, flee.role = partial(_flee, orders), "flee"
    yield flee


def _stances(fight: Fight, me: Combatant) -> Iterator[Offer[Combatant]]:
    listed = []
    if (
        "averting" in me.conditions
        or "mirror" in me.conditions
        or any(map(powers.gazes, fight.enemies(me)))
    ):
        listed.append(("avert-eyes", "averting", "Avert eyes"))
        if me.pools.get("mirror") or "mirror" in me.conditions:
            listed.append(("mirror", "mirror", "Use a mirror"))
    if "subduing" in fight.rules.chosen and me.stats.is_hero:
        listed.append(("subdue", "subduing", "Strike to subdue"))
    for action, kind, label in listed:
        rule = fight.rules.conditions[kind]
        label = f"Stop: {label.lower()}" if kind in me.conditions else label
        yield Offer(
            action,
            label,
            partial(_toggle, fight, me, kind),
            "other",
            "Free",
            icon=rule.icon,
            text=rule.text,
        )


def _toggle(fight: Fight, me: Combatant, kind: str, _: object) -> None:
    if kind in me.conditions:
        wounds.lift(fight, me, kind)
        return
    for other in ("averting", "mirror") if kind != "subduing" else ():
        wounds.lift(fight, me, other)
    wounds.afflict(fight, me, kind)


def _dismiss(fight: Fight, me: Combatant, _: object) -> None:
    for effect in [e for e in fight.state.effects if e.source == me.id and e.params.get("held")]:
        wounds.finish(fight, effect)
    for kind in _DISMISSIBLE:
        wounds.lift(fight, me, kind)


def _why_not_wake(fight: Fight, me: Combatant, other: Combatant) -> str:
    if "asleep" not in other.conditions:
        return "not asleep"
    return fight.out_of_reach(movement.declared_place(fight, me), other, 1)


def _declare(orders: Orders, order: Order[Combatant]) -> None:
    offer, targets = order.offer, order.targets
    orders.begin(" ".join([offer.label.lower(), *(target.name for target in targets)]))
    orders.declare(Deed(orders.me.id, offer.id, offer.label, "melee", [t.id for t in targets]))


def _flee(orders: Orders, _: object) -> None:
    orders.begin("flee")
    wounds.afflict(orders.fight, orders.me, "fleeing")
    orders.close()


def resolve(fight: Fight, me: Combatant, deed: Deed) -> None:
    targets = [fight.by_id[target] for target in deed.targets]
    if deed.action.startswith("door-"):
        for offer in door_offers(fight, me):
            if (offer.id, offer.label) == (deed.action, deed.label):
                fight.acted(me, offer.label)
                offer.perform(Order(me, offer))
                return
    elif deed.action == "pull-stinger":
        fight.acted(me, deed.label)
        wounds.lift(fight, me, "stung")
        return
    elif deed.action == "wake" and not fight.out_of_reach(me, targets[0], 1):
        fight.acted(me, deed.label, targets)
        wounds.lift(fight, targets[0], "asleep")
        return
    elif deed.action == "hide" and not senses.in_melee_with(fight, me):
        fight.acted(me, deed.label)
        outdoors = "wilderness" in fight.rules.chosen
        odds = (90, 100) if outdoors else (2, 6)
        if "thief" in me.tags:
            odds = classes.HIDE_IN_SHADOWS[min(14, me.level) - 1], 100
        if saving.chance_in(fight, me, "Hide", *odds):
            wounds.afflict(fight, me, "hidden")
        return
    fight.note(f"{me.name} can no longer do that: {deed.label}", me)


# One order for a whole side


def _waiting(fight: Fight, me: Combatant) -> list[Combatant]:
    return [each for each in fight.rules.acting(fight) if each.side == me.side]


def best_attack(orders: Orders, target: Combatant) -> Means | None:
    """Its best weapon against that foe. Nothing that is thrown away is picked for it."""
    usable = [
        (orders.preview(each.action, None, target).worth, -index, each)
        for index, each in enumerate(orders.known.values())
        if isinstance(each.action, Attack) and not each.item and not each.id.startswith("throw-")
        if not orders.why_not(each) and not orders.why_not_at(each.action, target)
    ]
    armed = [each for each in usable if each[2].id != "unarmed"] or usable
    return max(armed)[2] if armed else None


def set_on(fight: Fight, me: Combatant, targets: list[Combatant], weapon: str = "") -> bool:
    """Declare all its attacks on the first of the targets that it can get at."""
    for target in targets:
        declared = False
        while not me.turn.closed:
            orders = Orders(fight, me)
            each = orders.known.get(weapon) if weapon and not declared else None
            each = (
                (None if orders.why_not(each) or orders.why_not_at(each.action, target) else each)
                if each and isinstance(each.action, Attack)
                else best_attack(orders, target)
            )
            if each is None:
                break
            orders.attack(each, target, told=declared)
            declared = True
        if declared:
            me.turn.closed = True
            return True
    return False


def _nearest_first(fight: Fight, me: Combatant, first: str) -> list[Combatant]:
    foes = [foe for foe in fight.enemies(me) if foe.fighting]
    return sorted(foes, key=lambda foe: (foe.id != first, distance(me, foe)))[:6]


def _repeat(fight: Fight, order: Order[Combatant]) -> None:
    for me in _waiting(fight, order.actor):
        if me.last_order and not me.turn.used:
            weapon, target = me.last_order
            foes = _nearest_first(fight, me, target)
            if not (set_on(fight, me, foes, weapon) or set_on(fight, me, foes)):
                fight.note(f"{me.name} can attack nobody, and needs an order", me)


def _all_attack(fight: Fight, order: Order[Combatant]) -> None:
    for me in _waiting(fight, order.actor):
        if not set_on(fight, me, [order.target, *_nearest_first(fight, me, "")]):
            fight.note(f"{me.name} can attack nobody, and needs an order", me)


def _all_wait(fight: Fight, order: Order[Combatant]) -> None:
    fight.flow.just_closed = None
    for me in _waiting(fight, order.actor):
        Orders(fight, me).end()


def group_offers(orders: Orders) -> Iterator[Offer[Combatant]]:
    fight, me = orders.fight, orders.me
    side = [each for each in fight.creatures if each.side == me.side and each.able]
    waiting = [each for each in side if not each.turn.closed]
    repeatable = any(each.last_order and not each.turn.used for each in waiting)
    yield Offer(
        "repeat",
        "Repeat last round",
        partial(_repeat, fight),
        "other",
        "Everyone",
        None,
        orders.too_soon or ("" if repeatable else "nobody who is left has an attack to repeat"),
        "cycle",
        "All who have yet to declare attack as they last did.",
        quiet=True,
    )
    if len(side) > 1:
        foe = Targets[Combatant](lambda other: "on this side" * (other.side == me.side))
        yield Offer(
            "all-attack",
            "All attack",
            partial(_all_attack, fight),
            "other",
            "Everyone",
            foe,
            orders.too_soon,
            "rally-the-troops",
            "All who have yet to declare attack this foe, or else the nearest.",
            quiet=True,
        )
        yield Offer(
            "all-wait",
            "All: nothing yet" if orders.early else "All wait",
            partial(_all_wait, fight),
            "other",
            "Everyone",
            icon="hourglass",
            text="The rest declare nothing.",
            quiet=True,
        )
