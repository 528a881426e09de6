"""The compelled: as a round begins, whoever compels a creature dictates its fast turn."""

from fracas.geometry.grid import Footprint, distance
from fracas.movement import Walk
from fracas.offers import Offer, Order, Targets, carry_out, is_legal
from fracas.questions import Option, Question
from fracas_demonlord import attacks, charge, economy, moves
from fracas_demonlord.state import Character, Fight, sources

_MOST_TARGETS = 4


def _strikes(fight: Fight, me: Character, master: Character) -> dict[Option, Order[Character]]:
    offers: list[Offer[Character]] = [*attacks.attack_offers(fight, me)]
    offers.append(charge.charge_offer(fight, me, willing=False))
    found: dict[Option, Order[Character]] = {}
    for target in sorted(fight.enemies(master), key=lambda other: distance(me, other)):
        legal = [
            Order(me, offer, [target])
            for offer in offers
            if isinstance(offer.aim, Targets) and not (offer.why_not or offer.aim.why_not(target))
        ]
        if legal and len(found) < _MOST_TARGETS:
            found[Option(f"attack-{len(found) + 1}", f"Attack {target.name}")] = legal[0]
    return found


def _walks(fight: Fight, me: Character, master: Character) -> dict[Option, Order[Character]]:
    move = next(moves.move_offers(fight, me))
    assert isinstance(move.aim, Walk)
    move.aim.threat = None  # only willing movement provokes
    ends = sorted(
        fight.board.grid.unpack(move.aim.reach(fight, me)[1]),
        key=lambda at: distance(Footprint(at, me.size), master),
    )
    goals = {Option("away", "Move away"): ends[-1], Option("closer", "Come closer"): ends[0]}
    return {
        option: Order(me, move, cell=at)
        for option, at in goals.items()
        if not move.why_not and distance(Footprint(at, me.size), master) != distance(me, master)
    }


def dictate(fight: Fight, me: Character) -> None:
    master = next((each for each in sources(fight, me, "compelled") if each.state == "up"), None)
    if not master or me.state != "up" or economy.takes_slow_turn(me):
        return
    orders = _strikes(fight, me, master) | _walks(fight, me, master)
    listed = (*orders, Option("nothing", "Stand idle"))
    text = f"{master.name} dictates {me.name}’s fast turn."
    answer = fight.ask(master, Question("compel", "Compel", text, listed, listed[0].id))
    fight.note(f"{me.name} is compelled by {master.name}", master)
    order = next((order for option, order in orders.items() if option.id == answer), None)
    # The game master may have stepped in while the question was open.
    if order and me.state == "up" and is_legal(fight, order):
        carry_out(fight, order)
    economy.close_turn(fight)
    me.gone = True
