"""The charge: up to Speed of movement with a melee attack, shove or knock down, for a bane."""

from functools import partial

from fracas.events import Modifier
from fracas.geometry.grid import Footprint, distance
from fracas.geometry.paths import Route
from fracas.movement import Walk, spread
from fracas.narration import count
from fracas.offers import Offer, Order, Preview, Setting, Targets
from fracas.questions import Option
from fracas_demonlord import afflictions, attacks, economy, hands, maneuvers, moves, options
from fracas_demonlord.gear import Weapon
from fracas_demonlord.state import Character, Fight, Onward, words

CHARGE = "charge"

Blow = Weapon | str
"""A weapon, or the kind of an attack on an attribute."""

_BANE = (Modifier("Charge", edge=-1),)
_BODILY = (Option("shove", "A shove"), Option("knock-down", "A knock down"))
_SIDES = {
    "north": (0, -1), "north-east": (1, -1), "east": (1, 0), "south-east": (1, 1),
    "south": (0, 1), "south-west": (-1, 1), "west": (-1, 0), "north-west": (-1, -1),
}  # fmt: skip
_SIDE = Setting(
    "side",
    "Side of the target",
    tuple(Option(side, side.capitalize()) for side in ("nearest", *_SIDES)),
)


def charge_offer(fight: Fight, me: Character, *, willing: bool = True) -> Offer[Character]:
    melee = [weapon for weapon in hands.arsenal(me) if not weapon.range]
    melee.sort(key=lambda w: (bool(hands.why_unready(fight, me, w)), not hands.at_hand(me, w)))
    offer = _offer(fight, me, melee, {}, safe=not willing)
    offer.tailor = partial(_offer, fight, me, melee, safe=not willing)
    offer.settings = (
        Setting("with", "With", (*(Option(w.id, w.name) for w in melee), *_BODILY)),
        *attacks.trickery_settings(me),
        options.setting(words(fight), ranged=False),
        _SIDE,
    )
    return offer


def _offer(
    fight: Fight, me: Character, melee: list[Weapon], chosen: dict[str, str], *, safe: bool
) -> Offer[Character]:
    key, option = chosen.get("with", melee[0].id), chosen.get("option", "plain")
    blow: Blow = next((weapon for weapon in melee if weapon.id == key), key)
    if isinstance(blow, Weapon):
        reach = options.reach(me.stats.reach(blow), option)
        unready, draws = hands.why_unready(fight, me, blow), not hands.at_hand(me, blow)
    else:
        reach, unready, draws = me.size, "an option needs a weapon" * (option != "plain"), False
    way = moves.walk(fight, me, afflictions.speed(fight, me), safe=safe)
    later = ", and so is every other roll this round" * economy.of(fight).charge_lingers
    offer = Offer(
        CHARGE,
        "Charge",
        partial(_charge, fight, way, blow, reach),
        "attack",
        aim=Targets(partial(_why_not, fight, me, way, reach), reach),
        why_not=moves.why_stuck(fight, me) or unready,
        icon="charging-bull",
        text=f"Move up to your Speed and attack. The roll is made{words(fight).edge(-1)}{later}.",
        preview=partial(_preview, fight, way, blow, reach),
    )
    economy.priced(fight, me, "complex", offer)
    offer.cost += " + draw" * draws
    return offer


def _why_not(
    fight: Fight, me: Character, way: Walk[Character], reach: int, target: Character
) -> str:
    if spared := attacks.why_spared(fight, me, target):
        return spared
    if distance(me, target) <= way.budget + reach and way.route_to(fight, me, target, reach):
        return ""
    if afflictions.anchors(fight, me):
        return f"out of reach while {me.name} is grabbed"
    return f"beyond a charge of {fight.rules.length(way.budget)}"


def _route(
    fight: Fight, way: Walk[Character], reach: int, order: Order[Character], target: Character
) -> Route | None:
    """The cheapest way in, or the one that ends nearest to the side that was asked for."""
    me, grid = order.actor, fight.board.grid
    if not (heading := _SIDES.get(order.setting("side"))):
        return way.route_to(fight, me, target, reach)
    before, beside, after = 1 - reach - me.size, (target.size - me.size) // 2, reach + target.size
    x, y = (target.at[i] + (before, beside, after - 1)[heading[i] + 1] for i in (0, 1))
    flood, ends = way.reach(fight, me)
    places = grid.unpack(ends & grid.around(target, reach, me.size))
    seeing = (at for at in places if fight.sees(Footprint(at, me.size), target))
    goal = min(seeing, key=lambda at: spread(at, (x, y)), default=None)
    return flood.route(goal) if goal else None


def _bane(me: Character) -> tuple[Modifier, ...]:
    return () if "charging" in me.conditions else _BANE


def _preview(
    fight: Fight,
    way: Walk[Character],
    blow: Blow,
    reach: int,
    order: Order[Character],
    target: Character,
) -> Preview:
    if isinstance(blow, Weapon):
        shown = attacks.ordered(blow, order, target, _bane(order.actor)).preview(fight)
    else:
        shown = maneuvers.preview(fight, blow, order, target, _bane(order.actor))
    if not (route := _route(fight, way, reach, order, target)):
        return shown
    provoked = {enemy.id for _, enemy in way.provoked(fight, order.actor, route)}
    risk = f" · risks {count(len(provoked), 'free attack')}" if provoked else ""
    return shown._replace(summary=shown.summary + risk, path=route.cells)


def _charge(
    fight: Fight, way: Walk[Character], blow: Blow, reach: int, order: Order[Character]
) -> None:
    me, target, lingers = order.actor, order.target, economy.of(fight).charge_lingers
    if isinstance(blow, Weapon):
        hands.ready(fight, me, blow)
    if lingers:
        fight.apply(me, "charging", me)
    route = _route(fight, way, reach, order, target)
    spent = moves.travel(fight, me, way, route) if route else 0
    if me.state != "up" or not target.present:
        return
    if not order.waived and (fight.out_of_reach(me, target, reach) or not afflictions.able(me)):
        fight.note(f"{me.name}’s charge is stopped", me)
        return
    if not isinstance(blow, Weapon):
        maneuvers.attempt(fight, blow, order, _bane(me))
    elif attacks.goes_ahead(fight, me) and target.present:
        attacks.ordered(blow, order, target, _bane(me)).strike(fight)
    if lingers and spent < way.budget:
        economy.turn(fight, me).onward = Onward(way.budget - spent)
