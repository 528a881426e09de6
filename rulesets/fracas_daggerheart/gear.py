"""What a hero changes in a fight with no roll: their loadout, their weapons, their Rally Die."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from fracas.offers import Offer, Order, Setting
from fracas.questions import Option
from fracas_daggerheart import conditions, duality, resources
from fracas_daggerheart.options import Weapon
from fracas_daggerheart.statblocks import LOADOUT, Hero
from fracas_daggerheart.state import Character, Fight
from fracas_daggerheart.vocabulary import Cost

_GROUP = "Other"
_A_STRESS = Cost(stress=1)


def sheet(me: Character) -> Hero:
    assert isinstance(me.stats, Hero)
    return me.stats


def in_hand(me: Character, hero: Hero) -> tuple[list[str], list[str]]:
    """The ids of the cards in its loadout, and of the weapons that it holds."""
    return me.swapped or ([card.id for card in hero.loadout], [w.id for w in hero.weapons])


def offers(fight: Fight, me: Character, hero: Hero) -> Iterator[Offer[Character]]:
    if hero.vault or me.swapped:
        yield from _recall(fight, me, hero)
    stowed = [w for w in hero.weapons + hero.stowed if w.id not in in_hand(me, hero)[1]]
    if stowed:
        yield Offer(
            "swap-weapon",
            "Swap weapon",
            partial(_swap, fight, hero),
            cost="1 Stress",
            why_not=resources.why_not_pay(fight, me, _A_STRESS),
            icon="switch-weapon",
            text="Take up a stowed weapon, and put away what leaves no hand for it.",
            settings=(Setting("weapon", "Take up", tuple(Option(w.id, w.name) for w in stowed)),),
            group=_GROUP,
        )
    if "rally" in me.conditions:
        yield Offer(
            "rally-stress",
            "Rally: clear Stress",
            partial(_rally, fight),
            cost="Rally Die",
            why_not="" if resources.room(fight, me, "stress") else "no Stress is marked",
            icon="rally-the-troops",
            text="Roll the Rally Die, and clear that much Stress.",
            any_time=True,
            group=_GROUP,
        )


def _rally(fight: Fight, order: Order[Character]) -> None:
    me = order.actor
    cleared = fight.roll(duality.rally_die(fight, me), "Rally Die", me).total
    fight.clear(me, "rally")
    resources.gain(fight, me, "stress", cleared)


def _recall(fight: Fight, me: Character, hero: Hero) -> Iterator[Offer[Character]]:
    loadout, held = in_hand(me, hero)
    cards = {card.id: card for card in hero.loadout + hero.vault}
    vault = sorted((c for c in cards.values() if c.id not in loadout), key=lambda c: c.recall)
    if not vault:
        return

    def recall(order: Order[Character]) -> None:
        card, out = cards[order.setting("card")], order.setting("for")
        resources.pay(fight, me, Cost(stress=card.recall))
        me.swapped = [*(each for each in loadout if each != out), card.id], held
        vaulted = f", and puts {cards[out].name} in the vault" if out else ""
        fight.note(f"{me.name} recalls {card.name}{vaulted}", me)
        refit(fight, me)

    def priced(chosen: dict[str, str]) -> Offer[Character]:
        price = cards[chosen.get("card", vault[0].id)].recall
        why_not = resources.why_not_pay(fight, me, Cost(stress=price))
        return replace(offer, cost=f"{price} Stress" if price else "Free", why_not=why_not)

    wanted = tuple(Option(c.id, c.name, f"Recall Cost {c.recall}") for c in vault)
    out = Setting("for", "In place of", tuple(Option(c, cards[c].name) for c in loadout[::-1]))
    offer = Offer(
        "recall",
        "Recall a card",
        recall,
        icon="card-exchange",
        text="Mark its Recall Cost in Stress to bring a card from the vault into the loadout.",
        settings=(Setting("card", "Card", wanted), *[out] * (len(loadout) >= LOADOUT)),
        tailor=priced,
        group=_GROUP,
    )
    yield priced({})


def wielding(hero: Hero, loadout: list[str], held: list[Weapon], new: Weapon) -> list[Weapon]:
    """The weapons in hand once it is taken up: one primary, one secondary, and two hands."""
    both = sorted([new, *[w for w in held if w.secondary != new.secondary][:1]], key=_is_secondary)
    return [new] if hero.kit_with(loadout, [w.id for w in both]).overburdened else both


def _is_secondary(weapon: Weapon) -> bool:
    return weapon.secondary


def _swap(fight: Fight, hero: Hero, order: Order[Character]) -> None:
    me, arms = order.actor, {weapon.id: weapon for weapon in hero.weapons + hero.stowed}
    (loadout, held), new = in_hand(me, hero), arms[order.setting("weapon")]
    resources.pay(fight, me, _A_STRESS)
    me.swapped = loadout, [w.id for w in wielding(hero, loadout, [arms[w] for w in held], new)]
    fight.note(f"{me.name} takes up {new.name}", me)
    refit(fight, me)


def refit(fight: Fight, me: Character) -> None:
    """Slots that came with a card or a shield go with it. Ruling: new ones start marked."""
    for pool, most in (("hp", me.kit.hp), ("stress", me.kit.stress), ("armor", me.kit.armor)):
        me.pools[pool] = min(me.pools[pool], most)
    resources.vulnerable_while_spent(fight, me)


def change_sheet(me: Character, hero: Hero) -> None:
    """Between fights. What was marked stays marked."""
    before = me.kit
    me.stats, me.swapped = hero, None
    for pool in ("hp", "stress", "armor"):
        left = me.pools[pool] + getattr(hero.kit, pool) - getattr(before, pool)
        me.pools[pool] = max(min(me.pools[pool], pool == "hp"), left)


def carried(fight: Fight, me: Character, hero: Hero) -> Hero:
    """The sheet with all that a fight has changed and the next one must know."""
    loadout, held = in_hand(me, hero)
    cards, arms = hero.loadout + hero.vault, hero.weapons + hero.stowed
    items, spent, powers = list(hero.items), [], me.kit.powers
    for key, times in me.used.items():
        if key.startswith("item-"):
            for item in [each for each in items if f"item-{each.id}" == key][:times]:
                items.remove(item)
        elif key not in powers or powers[key].feature.per != "scene":
            spent += [key] * times
    rules = (conditions.rule_of(e) for e in fight.state.effects if e.target == me.id)
    lasting = {r.written: r for r in rules if r and {"rest", "session"} & set(r.until)}
    ordered = sorted((w for w in arms if w.id in held), key=lambda w: held.index(w.id))
    return hero.changed(
        loadout=tuple(card for card in cards if card.id in loadout),
        vault=tuple(card for card in cards if card.id not in loadout),
        weapons=tuple(ordered),
        stowed=tuple(weapon for weapon in arms if weapon.id not in held),
        items=tuple(items),
        spent=tuple(spent),
        lingering=tuple(lasting.values())[:20] if fight.state.step else hero.lingering,
        rally=duality.rally_die(fight, me).maximum if fight.state.step else hero.rally,
    )
