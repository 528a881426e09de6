"""The app brings back one who has left the plane on which its enemies are."""

from fracas.offers import Order, Targets, as_played, legal_targets
from fracas_dnd5e import actions, book, space
from fracas_dnd5e.deeds import Deed
from fracas_dnd5e.state import Combatant, Fight


def _leads_back(fight: Fight, me: Combatant, deed: Deed) -> bool:
    steps = [getattr(step, "do", "") for step in deed.action.steps]
    if "phase" in steps:
        return "ethereal" in me.conditions
    reasons = (held.effect for _, held in book.of(fight, me).by["away"])
    return steps[:1] == ["remove"] and deed.held.effect in reasons


def come_back(fight: Fight, me: Combatant) -> Order[Combatant] | None:
    """With those of its friends there whom it can take along."""
    if not space.is_away(fight, me) or all(space.is_away(fight, e) for e in fight.enemies(me)):
        return None
    ways = (deed for deed in book.of(fight, me).deeds if _leads_back(fight, me, deed))
    for offer in as_played(fight, me, (actions.offer(fight, me, deed) for deed in ways)):
        if offer.why_not:
            continue
        if not isinstance(offer.aim, Targets):
            return Order(me, offer)
        if along := [each for each in legal_targets(fight, offer.aim) if each.side == me.side]:
            return Order(me, offer, along[: offer.aim.count])
    return None
