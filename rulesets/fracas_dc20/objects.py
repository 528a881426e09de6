"""Drawing, dropping, picking up and reloading weapons; doors and devices."""

from collections.abc import Iterator, Mapping
from functools import partial

from fracas.doors import door_offers
from fracas.geometry.grid import Footprint
from fracas.offers import Offer, Order, Setting
from fracas.questions import Option
from fracas_dc20 import attacks, economy, hands
from fracas_dc20.gear import Weapon
from fracas_dc20.profile import profile
from fracas_dc20.state import Combatant, Fight
from fracas_dc20.techniques import FREE, ONE_AP, Price

_MINOR_PARTS = 2
_STOW = Setting("stow", "Stow it instead", (Option("no", "no"), Option("yes", "yes")))
_RELOAD_WITH = (Option("ap", "AP"), Option("sp", "SP"))


def why_not_minor(fight: Fight, me: Combatant, parts: int = 1) -> str:
    used = profile(fight).minor_actions and me.minor + parts > _MINOR_PARTS
    return economy.why_not_pay(fight, me) or ("the minor action is used up" if used else "")


def light_cost(fight: Fight) -> str:
    return "Minor" if profile(fight).minor_actions else "Free"


def device(fight: Fight, me: Combatant, price: Price, action: str, label: str) -> Offer[Combatant]:
    """`action` and `label` are the profile's words for working one."""

    def work(_: Order[Combatant]) -> None:
        economy.pay(fight, me, price, action)
        if attacks.provoke(fight, me, "working a device"):
            fight.note(f"{me.name} works a device: the game master says what it does", ruling=True)

    return Offer(
        action,
        label,
        work,
        cost=str(price),
        why_not=economy.why_not_pay(fight, me, price),
        icon="lever",
        text="Work a lever or other device. The game master says what it does.",
    )


def doors(fight: Fight, me: Combatant) -> Iterator[Offer[Combatant]]:
    def open_or_close() -> None:
        me.minor += 1

    if fight.field.map.doors:
        yield from door_offers(
            fight, me, light_cost(fight), why_not_minor(fight, me), open_or_close
        )


def offers(fight: Fight, me: Combatant) -> Iterator[Offer[Combatant]]:
    yield from doors(fight, me)
    if stowed := hands.stowed(me):
        yield _take(fight, me, "draw", stowed, {})
    if lying := [me.stats.arm[key] for key in me.dropped if _beside(fight, me, key)]:
        yield _take(fight, me, "pick-up", lying, {})
    if any(key in me.held or not me.stats.arm[key].hands for key in me.unloaded):
        yield _reload(fight, me, {})
    if me.held:
        yield _let_go(fight, me, {})


def _let_go(fight: Fight, me: Combatant, chosen: Mapping[str, str]) -> Offer[Combatant]:
    key, stow = chosen.get("weapon") or me.held[0], chosen.get("stow") == "yes"
    minor = stow and profile(fight).minor_actions
    price = ONE_AP if stow and not minor else FREE

    def perform(_: Order[Combatant]) -> None:
        economy.pay(fight, me, price, "drop")
        me.minor += minor
        if stow:
            me.held.remove(key)
            fight.note(f"{me.name} stows the {me.stats.arm[key].name}", me)
        else:
            hands.drop(fight, me, key)

    return Offer(
        "drop",
        "Stow" if stow else "Drop",
        perform,
        cost="Minor" if minor else str(price),
        why_not=why_not_minor(fight, me) if minor else economy.why_not_pay(fight, me, price),
        icon="drop-weapon",
        text="Put a weapon away." if stow else "Let a weapon fall where you stand.",
        settings=(_which(hands.holding(me)), _STOW),
        tailor=partial(_let_go, fight, me),
    )


def _beside(fight: Fight, me: Combatant, key: str) -> bool:
    return not fight.out_of_reach(me, Footprint(me.dropped[key]), 1)


def _which(weapons: list[Weapon]) -> Setting:
    return Setting("weapon", "Weapon", tuple(Option(each.id, each.name) for each in weapons))


def _take(
    fight: Fight, me: Combatant, action: str, weapons: list[Weapon], chosen: Mapping[str, str]
) -> Offer[Combatant]:
    weapon = me.stats.arm[chosen.get("weapon") or weapons[0].id]
    minor = profile(fight).minor_actions
    price, parts = FREE if minor else ONE_AP, 1 + (hands.free(me) < weapon.hands)
    label, verb, doing = _WORDS[action]

    def perform(_: Order[Combatant]) -> None:
        economy.pay(fight, me, price, action)
        me.minor += parts
        if attacks.provoke(fight, me, doing):
            hands.take(fight, me, weapon, verb)

    return Offer(
        action,
        f"{label} {weapon.name}" if len(weapons) == 1 else label,
        perform,
        cost="Minor" if minor else str(price),
        why_not=economy.why_not_pay(fight, me, price) or why_not_minor(fight, me, parts),
        icon="switch-weapon",
        text=f"Take the {weapon.name} in hand, stowing whatever is in the way.",
        settings=(_which(weapons),) * (len(weapons) > 1),
        tailor=partial(_take, fight, me, action, weapons),
    )


_WORDS = {
    "draw": ("Draw", "draws", "drawing a weapon"),
    "pick-up": ("Pick up", "picks up", "picking something up"),
}


def _reload(fight: Fight, me: Combatant, chosen: Mapping[str, str]) -> Offer[Combatant]:
    ways = _RELOAD_WITH if me.pools["ap"] or "sp" not in me.pools else _RELOAD_WITH[::-1]
    price = Price(sp=1) if chosen.get("pay", ways[0].id) == "sp" else ONE_AP

    def perform(_: Order[Combatant]) -> None:
        economy.pay(fight, me, price, "reload")
        key = next(key for key in me.unloaded if hands.wields(me, me.stats.arm[key]))
        me.unloaded.remove(key)

    return Offer(
        "reload",
        "Reload",
        perform,
        "ready",
        str(price),
        why_not=economy.why_not_pay(fight, me, price),
        icon="crossbow",
        text="Make the weapon ready to shoot again.",
        settings=(Setting("pay", "Pay with", ways),) * ("sp" in me.pools),
        tailor=partial(_reload, fight, me),
    )
