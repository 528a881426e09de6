"""Everything that a creature might do, in the order in which it is listed."""

from collections.abc import Iterator

from fracas.offers import Offer
from fracas_demonlord import (
    aid,
    attacks,
    charge,
    concentration,
    economy,
    fleeing,
    fortune,
    hands,
    hiding,
    maneuvers,
    mounts,
    moves,
    preparing,
    spells,
)
from fracas_demonlord.state import Character, Fight


def usual(fight: Fight, me: Character) -> Iterator[Offer[Character]]:
    """Those that the app weighs at every decision."""
    yield from attacks.attack_offers(fight, me)
    yield from hands.reload_offers(fight, me)
    yield charge.charge_offer(fight, me)
    yield economy.wait_offer(fight, me)
    yield from spells.spell_offers(fight, me)
    yield from attacks.two_weapon_offers(fight, me)
    yield from aid.rescue_offers(fight, me)
    yield from moves.move_offers(fight, me)
    yield from aid.potion_offers(fight, me)


def every(fight: Fight, me: Character) -> Iterator[Offer[Character]]:
    first, *others = usual(fight, me)
    yield first
    yield from preparing.prepared_offers(fight, me)
    yield from moves.onward_offers(fight, me)
    yield from maneuvers.grip_offers(fight, me)
    yield from concentration.concentrate_offers(fight, me)
    yield from hiding.find_offers(fight, me)
    yield from others
    yield moves.disengage_offer(fight, me)
    yield maneuvers.maneuver_offer(fight, me)
    yield aid.defend_offer(fight, me)
    yield aid.help_offer(fight, me)
    yield from preparing.prepare_offers(fight, me)
    yield from hiding.hide_offers(fight, me)
    yield from hands.draw_offers(fight, me)
    yield from mounts.mount_offers(fight, me)
    yield from concentration.end_effect_offers(fight, me)
    yield from moves.drop_offers(fight, me)
    yield from fleeing.flee_offers(fight, me)
    yield from fortune.fortune_offers(fight, me)
    yield economy.end_offer(fight, me)
