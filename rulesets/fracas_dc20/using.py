"""Offers to use a weapon, maneuver, spell or item, and carrying them out."""

from collections.abc import Iterator, Mapping
from functools import lru_cache, partial

from fracas.effects import Until
from fracas.offers import Offer, Order, Preview, Role
from fracas.ruleset import AnyRuleset
from fracas_dc20 import aiming, attacks, cards, checks, choices, economy, hands, riders, support
from fracas_dc20.choices import Declared
from fracas_dc20.gear import UNARMED
from fracas_dc20.powers import REACTIONS
from fracas_dc20.profile import profile
from fracas_dc20.state import Combatant, Fight, Triggered, hooks
from fracas_dc20.techniques import FREE, OFF_HAND, THROW, Price, Technique


def known(me: Combatant) -> Iterator[Technique]:
    """What is worth listing, with the weapons in hand first."""
    later = []
    for forms in me.stats.techniques.values():
        made = hands.form(me, forms) if len(forms) > 1 else forms[0]
        if made.does in REACTIONS or (made.source == "item" and not me.pools.get(made.id)):
            continue
        if made.source == "weapon" and made.weapon:
            if made.weapon.id in me.dropped:
                continue
            if not hands.wields(me, made.weapon):
                later += [made] * (made.id == made.weapon.id)
                continue
            if made.weapon is UNARMED and (me.held or me.stats.spells or me.stats.weapons):
                later.append(made)
                continue
        yield made
    yield from later


def offers(fight: Fight, me: Combatant) -> tuple[list[Offer[Combatant]], list[Offer[Combatant]]]:
    """Those to list first, and those to list last: items, spare weapons and bare hands."""
    usual: list[Offer[Combatant]] = []
    rare: list[Offer[Combatant]] = []
    for made in known(me):
        spare = made.source == "item" or made.weapon is UNARMED or not hands.wields(me, made.weapon)
        spare = spare or OFF_HAND + made.id in me.stats.techniques
        listed = rare if spare and usual else usual
        listed.append(offer(fight, me, made, price(me, made), False, {}))
    return usual, rare


def price(me: Combatant, made: Technique) -> Price:
    """On its own turn, before enhancements. A Swift Strike has paid for one attack."""
    return FREE if "rushing" in me.conditions and _rushed(made) else made.price


def _rushed(made: Technique) -> bool:
    return made.source == "weapon" and not made.ranged and not made.id.startswith(OFF_HAND)


def offer(
    fight: Fight,
    me: Combatant,
    base: Technique,
    price: Price,
    reaction: bool,
    chosen: Mapping[str, str],
) -> Offer[Combatant]:
    def perform(order: Order[Combatant]) -> None:
        declared = choices.declare(me, base, price, order.settings)
        if "rushing" in me.conditions and _rushed(base) and not reaction:
            fight.clear(me, "rushing")
        use(fight, me, declared, order.targets, reaction)

    def preview(order: Order[Combatant], target: Combatant) -> Preview:
        declared = choices.declare(me, base, price, order.settings)
        return foresee(fight, me, declared, target, order.targets, reaction)

    made, cost, *_ = choices.declare(me, base, price, chosen)
    settings = choices.settings(base, me.stats.point, me.stats.ap, me.stats.mastery)
    if base.does in choices.ROLLED and not reaction:
        settings += choices.boost_settings(fight, me)
    role: Role = "attack" if made.hostile else "other" if made.does == "rush" else "aid"
    return Offer(
        base.id,
        base.name,
        perform,
        role,
        str(cost),
        aiming.aim(fight, me, made),
        why_not_use(fight, me, base, cost),
        base.icon if base.icon in _pictures(fight.rules) else _ICONS[base.source],
        cards.text(made, bool(profile(fight).damage_types)),
        None if made.does == "rush" else preview,
        settings,
        tailor=partial(offer, fight, me, base, price, reaction) if settings else None,
    )


_ICONS = {
    "weapon": "broadsword",
    "maneuver": "sword-spin",
    "spell": "magic-swirl",
    "item": "swap-bag",
}
"""For an entry whose own picture the page has not loaded with the game's."""


@lru_cache(maxsize=16)
def _pictures(rules: AnyRuleset) -> frozenset[str]:
    library = rules.library()
    listed = (each for kind in rules.kinds if kind != "creatures" for each in library.all(kind))
    return frozenset((*rules.icons, *(each.icon for each in listed)))


def why_not_use(fight: Fight, me: Combatant, made: Technique, cost: Price) -> str:
    return economy.why_not_pay(fight, me, cost) or why_not_wield(fight, me, made)


def why_not_wield(fight: Fight, me: Combatant, made: Technique) -> str:
    if made.does == "rush" and "rushing" in me.conditions:
        return "its attack has yet to be made"
    if (weapon := made.weapon) is None:
        return ""
    if made.id.startswith(OFF_HAND) and hands.wields(me, weapon):
        if any(action.startswith(OFF_HAND) for action in me.taken):
            return "it is once a turn"
        if all(key == weapon.id for key in me.swung):
            return "it follows an attack with another weapon"
    if not hands.wields(me, weapon):
        if weapon.hands > me.stats.hands:
            return "it needs both hands, and one holds a shield"
        if not (profile(fight).minor_actions and weapon.hands <= hands.free(me)):
            return f"the {weapon.name} is not in hand: draw it"
    return f"the {weapon.name} needs reloading" if weapon.id in me.unloaded else ""


def foresee(
    fight: Fight,
    me: Combatant,
    declared: Declared,
    target: Combatant,
    aimed: list[Combatant],
    reaction: bool,
) -> Preview:
    made = declared.technique
    if not made.hostile:
        return support.preview(fight, me, declared, target, reaction)
    caught = aiming.caught(fight, me, made, aimed)
    if target in aimed and target not in caught:
        return Preview(None, 0, "Spared")
    if made.does == "attack":
        odds = attacks.preview(fight, me, made, target, caught, declared.boost, reaction=reaction)
        if made.area == "arc" and (others := [c.name for c in caught if c is not target]):
            return odds._replace(summary=f"{odds.summary} · also {', '.join(others)}")
        return odds
    effect, dc = made.effects[0], checks.save_dc(me)
    chance = checks.takes_hold(fight, me, effect, target)
    return Preview(chance, 0, f"DC {dc} {cards.rider(effect)}", verb="to take hold")


def use(
    fight: Fight, me: Combatant, declared: Declared, aimed: list[Combatant], reaction: bool
) -> None:
    made, parts, weapon = declared.technique, profile(fight), declared.technique.weapon
    economy.pay(fight, me, declared.price, "" if reaction else made.id)
    if made.source == "item":
        if not attacks.provoke(fight, me, f"using a {made.name}"):
            return
        fight.change(me, made.id, -1, f"uses up {{}} {made.name}")
    if weapon and not hands.wields(me, weapon):
        if not attacks.provoke(fight, me, "drawing a weapon"):
            return
        hands.take(fight, me, weapon, "draws")
    targets = [each for each in aiming.caught(fight, me, made, aimed) if each.present]
    mana = max(declared.price.mp, made.price.mp)  # a held spell was paid for earlier
    if made.source == "spell" and parts.duel and parts.duel(fight, me, made, mana, targets):
        return
    if made.does == "rush":
        me.bought += parts.pace.speed(fight, me)
        fight.apply(me, "rushing", me, Until("turn-end", me.id))
    elif not targets:
        fight.note(f"{made.name} catches nobody", me)
    elif made.does == "attack":
        attacks.resolve(fight, me, made, targets, declared.boost, reaction=reaction)
    elif made.does == "afflict":
        for target in targets:
            for effect in made.effects:
                riders.resolve(fight, me, made, effect, target)
    else:
        support.resolve(fight, me, declared, targets[0], reaction)
    for part in made.manual:
        fight.note(part, me, ruling=True)
    if weapon and "reload" in weapon.properties and weapon.id not in me.unloaded:
        me.unloaded.append(weapon.id)
    if weapon and made.id == THROW + weapon.id and targets:
        hands.drop(fight, me, weapon.id, targets[0].at)
    if made.source == "spell" and not parts.acting_reveals:
        fight.clear(me, "hidden")
    if not reaction:
        _trigger(fight, me, made, targets)


def _trigger(fight: Fight, me: Combatant, made: Technique, targets: list[Combatant]) -> None:
    if made.source == "spell":
        hooks.fire(fight, Triggered("casts", me))
    if made.does == "attack":
        hooks.fire(fight, Triggered("attacks", me))
        for target in targets:
            hooks.fire(fight, Triggered("ally-attacked", target))
