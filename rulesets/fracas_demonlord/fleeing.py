"""Leaving the fight: over the map's edge, or by the game master's hand."""

from collections.abc import Iterator

from fracas.offers import Offer, Order
from fracas_demonlord import afflictions, attacks, concentration, economy, moves
from fracas_demonlord.state import Character, Fight, Settled, hooks, sources


def flee_offers(fight: Fight, me: Character) -> Iterator[Offer[Character]]:
    """Listed at the map's edge, and anywhere for a coward."""
    grid = fight.board.grid
    at_edge = fight.theater or grid.has(grid.rim(me.size), me.at)
    if not (at_edge or me.temperament == "coward"):
        return
    way = moves.walk(fight, me, 0)

    def flee(_: Order[Character]) -> None:
        assert way.mobility
        footing = me.at, me.state, way.mobility()
        for enemy in fight.enemies(me) if way.threat else ():
            reach = attacks.threat(fight, me, enemy) * (me.state == "up")
            if reach and not fight.out_of_reach(enemy, me, reach):
                attacks.free_attack(fight, me, enemy, "is fleeing")
        if (me.at, me.state, way.mobility()) == footing:
            for each in (me, *sources(fight, me, "mounted")):
                leave(fight, each, "flees")

    why_not = moves.why_stuck(fight, me) or afflictions.why_held(fight, me)
    yards = economy.of(fight).yards(afflictions.speed(fight, me), economy.turn(fight, me))
    if not at_edge:
        why_not = why_not or f"{me.name} is not at the map’s edge"
    elif yards < way.cost:
        why_not = why_not or "there is not a yard of movement left"
    text = "Step off the map’s edge, and out of the fight. It provokes free attacks."
    offer = Offer("flee", "Flee", flee, "flee", why_not=why_not, icon="sprint", text=text)
    yield economy.priced(fight, me, "move", offer)


def leave(fight: Fight, me: Character, phrase: str) -> None:
    """The spells that it keeps up end, and its rider is left standing."""
    concentration.lapse(fight, me)
    for effect in [e for e in fight.state.effects if e.kind == "mounted" and e.source == me.id]:
        fight.end(effect)
    fight.set_state(me, "fled", phrase=phrase)


def dismiss(fight: Fight, me: Character) -> None:
    leave(fight, me, "leaves the fight")
    hooks.fire(fight, Settled())
