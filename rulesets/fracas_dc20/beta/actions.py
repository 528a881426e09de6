"""The published actions, other than attacking and moving."""

from collections.abc import Iterator, Mapping
from functools import partial

from fracas.effects import Effect, Until
from fracas.geometry.grid import distance
from fracas.offers import Offer, Order, Setting, Targets
from fracas.questions import Option
from fracas_dc20 import conditions, contests, economy, moves, objects, readying
from fracas_dc20.beta import feats, turns
from fracas_dc20.state import Combatant, Fight
from fracas_dc20.techniques import ONE_AP, Price

_HELP_DICE = (8, 6, 4)
_NEAREST = Option("nearest", "an attack on the enemy nearest them")
_CHECK = Option("check", "a check that is not an attack")
_STANCES = {
    "dodge": (
        "dodging",
        "The next attack or grapple against you has DisADV",
        "Every attack and grapple against you has DisADV",
    ),
    "disengage": (
        "run",
        "Opportunity attacks against you have DisADV",
        "You provoke no opportunity attacks",
    ),
}
_FULL = Setting("full", "Full", (Option("no", "no"), Option("yes", "for 2 AP")))


def offers(fight: Fight, me: Combatant) -> Iterator[Offer[Combatant]]:
    dodge, helping, *others = plain = list(holdable(fight, me, ONE_AP))
    yield from (dodge, _stance(fight, me, "disengage", ONE_AP, {}), helping)
    yield from readying.offers(fight, me, "hold", "Hold action", plain)
    yield from others
    yield from contests.release_offers(fight, me)
    yield from objects.offers(fight, me)


def holdable(fight: Fight, me: Combatant, price: Price) -> Iterator[Offer[Combatant]]:
    yield _stance(fight, me, "dodge", price, {})
    yield _help(fight, me, price, {})
    beside = [c for c in fight.creatures if c.conditions and distance(me, c) <= 1]
    if any("burning" in each.conditions for each in beside):
        yield _douse(fight, me, price)
    if any("bleeding" in each.conditions for each in beside):
        yield contests.offer(fight, me, feats.MEDICINE, price, "", {})
    yield from contests.grapple_offers(fight, me, price, *feats.GRAPPLING)
    for feat in feats.AGAINST_ENEMIES:
        yield contests.offer(fight, me, feat, price, "", {})
    watcher = next((e for e in fight.enemies(me) if turns.sees(fight, e, me)), None)
    seen = f"{watcher.name} can see it" if watcher else ""
    yield contests.offer(fight, me, contests.HIDE, price, seen, {})
    yield objects.device(fight, me, price, "object", "Object")


def _stance(
    fight: Fight, me: Combatant, action: str, base: Price, chosen: Mapping[str, str]
) -> Offer[Combatant]:
    full, dodge = chosen.get("full") == "yes", action == "dodge"
    price, (icon, *texts) = Price(base.ap + full), _STANCES[action]
    kind = "dodging" if dodge else "disengaged" if full else "disengaging"

    def perform(_: Order[Combatant]) -> None:
        economy.pay(fight, me, price, action)
        once = {"once": 1} if dodge and not full else {}
        fight.apply(me, kind, me, Until("turn-start", me.id), **once)

    cornered = dodge and not moves.can_flee(fight, me)
    why_not = economy.why_not_pay(fight, me, price, fleeing=cornered)
    return Offer(
        action,
        action.title(),
        perform,
        cost=str(price),
        why_not=why_not or ("it does not stack" if kind in me.conditions else ""),
        icon=icon,
        text=f"{texts[full]}, until your next turn.",
        settings=(_FULL,),
        tailor=partial(_stance, fight, me, action, base),
    )


def _help(fight: Fight, me: Combatant, price: Price, chosen: Mapping[str, str]) -> Offer[Combatant]:
    sides = _HELP_DICE[min(me.taken.count("help"), len(_HELP_DICE) - 1)]
    enemies, wanted = fight.enemies(me), chosen.get("with", _NEAREST.id)

    def quarry(ally: Combatant) -> Combatant | None:
        if wanted == _NEAREST.id:
            return min(enemies, key=lambda enemy: distance(ally, enemy), default=None)
        return None if wanted == _CHECK.id else fight.by_id[wanted]

    def why_not(ally: Combatant) -> str:
        if reason := contests.why_not_help(fight, me, ally):
            return reason
        if (enemy := quarry(ally)) and min(distance(me, ally), distance(me, enemy)) > 1:
            return f"more than 1 Space away, and so is {enemy.name}"
        return ""

    def perform(order: Order[Combatant]) -> None:
        ally, enemy = order.target, quarry(order.target)
        economy.pay(fight, me, price, "help")
        until = Until("turn-start", me.id)
        fight.apply(ally, "helped", me, until, sides=sides, against=enemy.id if enemy else "")
        fight.note(f"A d{sides} for {f'an attack on {enemy.name}' if enemy else 'a check'}", me)

    named = (e for e in enemies if e.id.lower() not in (_NEAREST.id, _CHECK.id))
    attacks = (Option(enemy.id, f"an attack on {enemy.name}") for enemy in named)
    return Offer(
        "help",
        "Help",
        perform,
        "aid",
        str(price),
        Targets(why_not),
        economy.why_not_pay(fight, me, price),
        "high-five",
        f"An ally adds a d{sides} to one roll before your next turn. For an attack, be within"
        " 1 Space of them or of their target.",
        settings=(Setting("with", "With", (_NEAREST, _CHECK, *attacks)),),
        tailor=partial(_help, fight, me, price),
    )


def helps(die: Effect, tags: tuple[str, ...], target: Combatant | None, in_turn: bool) -> bool:
    against = die.params.get("against")
    if against is None:  # the game master's
        return "check" in tags
    return (
        "attack" in tags and bool(target and target.id == against)
        if against
        else "non-attack" in tags
    )


def _douse(fight: Fight, me: Combatant, price: Price) -> Offer[Combatant]:
    def why_not(target: Combatant) -> str:
        if "burning" not in target.conditions:
            return "not Burning"
        return "" if target is me else fight.out_of_reach(me, target, 1)

    def perform(order: Order[Combatant]) -> None:
        economy.pay(fight, me, price, "douse")
        conditions.end(fight, fight.effects_on(order.target, "burning")[:1])

    return Offer(
        "douse",
        "Put out flames",
        perform,
        "aid",
        cost=str(price),
        aim=Targets(why_not),
        why_not=economy.why_not_pay(fight, me, price),
        icon="flame",
        text="Remove 1 Burning from yourself or someone beside you.",
    )
