"""The charge: up to Speed of movement inside a complex melee attack, for one complication."""

from collections.abc import Iterator
from functools import partial

from fracas.events import Modifier
from fracas.geometry.grid import Footprint, distance
from fracas.geometry.paths import Route
from fracas.movement import Walk, spread
from fracas.offers import Offer, Order, Preview, Setting, Targets
from fracas.questions import Option
from fracas_demonlord import afflictions, attacks, economy, moves, terms
from fracas_demonlord.statblocks import Weapon
from fracas_demonlord.state import Character, Fight

CHARGE = "charge"

_COMPLICATION = (Modifier("Charge", edge=-1),)
_SIDES = {
    "north": (0, -1), "north-east": (1, -1), "east": (1, 0), "south-east": (1, 1),
    "south": (0, 1), "south-west": (-1, 1), "west": (-1, 0), "north-west": (-1, -1),
}  # fmt: skip
_SIDE = Setting(
    "side",
    "Side of the target",
    tuple(Option(side, side.capitalize()) for side in ("nearest", *_SIDES)),
)
_TEXT = f"Move up to your Speed, then attack{terms.edge(-1)}."


def charge_offers(fight: Fight, me: Character) -> Iterator[Offer[Character]]:
    way, held, melee = moves.walk(fight, me), moves.why_held(me), me.stats.melee
    for weapon in melee:
        reach = me.stats.reach(weapon)
        offer = Offer(
            CHARGE if weapon is melee[0] else f"{CHARGE}-{weapon.id}",
            f"Charge: {weapon.name}" if len(melee) > 1 else "Charge",
            partial(_charge, fight, way, weapon),
            "attack",
            aim=Targets(partial(_why_not, fight, me, way, reach), reach),
            why_not=held,
            icon="charging-bull",
            text=_TEXT,
            preview=partial(_preview, fight, way, weapon),
            settings=(*attacks.settings(me), _SIDE),
        )
        yield economy.priced(fight, me, "complex", offer)


def _why_not(
    fight: Fight, me: Character, way: Walk[Character], reach: int, target: Character
) -> str:
    if target is me:
        return "the attacker"
    if distance(me, target) <= way.budget + reach and way.route_to(fight, me, target, reach):
        return ""
    return f"beyond a charge of {fight.rules.length(way.budget)}"


def _route(
    fight: Fight, way: Walk[Character], weapon: Weapon, order: Order[Character], target: Character
) -> Route | None:
    """The cheapest way in, or the one that ends nearest to the side that was asked for."""
    me, grid = order.actor, fight.board.grid
    reach = me.stats.reach(weapon)
    if not (heading := _SIDES.get(order.setting("side"))):
        return way.route_to(fight, me, target, reach)
    before, beside, after = 1 - reach - me.size, (target.size - me.size) // 2, reach + target.size
    x, y = (target.at[i] + (before, beside, after - 1)[heading[i] + 1] for i in (0, 1))
    flood, ends = way.reach(fight, me)
    places = grid.unpack(ends & grid.around(target, reach, me.size))
    seeing = (at for at in places if fight.sees(Footprint(at, me.size), target))
    goal = min(seeing, key=lambda at: spread(at, (x, y)), default=None)
    return flood.route(goal) if goal else None


def _preview(
    fight: Fight, way: Walk[Character], weapon: Weapon, order: Order[Character], target: Character
) -> Preview:
    shown = attacks.preview(fight, weapon, order, target, _COMPLICATION)
    if not (route := _route(fight, way, weapon, order, target)):
        return shown
    provoked = {enemy.id for _, enemy in way.provoked(fight, order.actor, route)}
    risk = f" · risks {terms.count(len(provoked), 'free attack')}" if provoked else ""
    return shown._replace(summary=shown.summary + risk, path=route.cells)


def _charge(fight: Fight, way: Walk[Character], weapon: Weapon, order: Order[Character]) -> None:
    me, target = order.actor, order.target
    if route := _route(fight, way, weapon, order, target):
        moves.travel(fight, me, way, route)
    if me.state != "up" or not target.present:
        return
    short = fight.out_of_reach(me, target, me.stats.reach(weapon))
    if not order.waived and (short or afflictions.among(me, afflictions.NO_ACTIONS)):
        fight.note(f"{me.name}’s charge is stopped", me)
    else:
        attacks.attack(fight, weapon, order, _COMPLICATION)
