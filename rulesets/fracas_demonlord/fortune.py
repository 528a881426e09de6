"""Fortune turns a failure into a success, gives a friend 2 boons, or sets a d6 to 6."""

from collections.abc import Iterator
from functools import partial

from fracas.events import Modifier, Roll
from fracas.offers import Offer, Order, Targets
from fracas_demonlord.state import Character, Fight, words


def _spends(fight: Fight, me: Character, key: str, stakes: str, *, advice: bool) -> bool:
    if not (me.pools.get("fortune") and me.present):
        return False
    wanted = fight.confirm(me, f"fortune-{key}", "Spend Fortune", stakes, advice=advice)
    return wanted and bool(fight.change(me, "fortune", -1, "spends Fortune"))


def saves(fight: Fight, me: Character, roll: Roll, number: int) -> bool:
    """Whether a failed d20 roll is made a success."""
    stakes = f"{me.name}’s {roll.total} falls short of {number}. Fortune makes it a success."
    return _spends(fight, me, "success", stakes, advice=True)


def raise_a_six(fight: Fight, me: Character, roll: Roll, key: str, *, worth_it: int) -> None:
    """Offer to set the roll's lowest d6 to 6. The app does if that gains `worth_it` or more."""
    if fight.declining or not me.pools.get("fortune"):
        return
    plain = (p for p in roll.parts if p.sides == 6 and p.value == sum(p.faces))
    if gain := 6 - min((face for part in plain for face in part.faces), default=6):
        stakes = f"{roll.purpose}: a d6 shows {6 - gain}. Fortune makes it a 6."
        if _spends(fight, me, key, stakes, advice=gain >= worth_it):
            roll.add(Modifier("Fortune", gain))


def raise_a_boon(fight: Fight, me: Character, roll: Roll, number: int, needed: int) -> None:
    """Offer to set a boon's d6 to 6 where that reaches a 20+, which a bare success would not."""
    shown = roll.parts[1].value
    if roll.total < needed <= roll.total + 6 - shown:
        stakes = (
            f"{me.name}’s {roll.total} is short of the {needed} for a 20+ effect. Fortune makes the"
            f" {words(fight).boon}’s {shown} a 6."
        )
        if _spends(fight, me, "boon", stakes, advice=roll.total < number):
            roll.add(Modifier("Fortune", 6 - shown))


def fortune_offers(fight: Fight, me: Character) -> Iterator[Offer[Character]]:
    def why_not(other: Character) -> str:
        if other is me or not other.stats.is_hero:
            return "not another player"
        return "already fortunate" if "fortunate" in other.conditions else ""

    if me.pools.get("fortune"):
        yield Offer(
            "fortune",
            "Lend Fortune",
            partial(_lend, fight),
            cost="1 Fortune",
            aim=Targets(why_not),
            icon="clover",
            text=f"Another player’s next d20 roll this round is made{words(fight).edge(2)}.",
            any_time=True,
        )


def _lend(fight: Fight, order: Order[Character]) -> None:
    fight.change(order.actor, "fortune", -1, "spends Fortune")
    fight.apply(order.target, "fortunate", order.actor)
