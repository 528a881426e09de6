"""Attacks with weapons: on a turn, with two at once, or free when an enemy walks out of reach."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from fracas import odds
from fracas.dice import Dice
from fracas.events import Modifier
from fracas.offers import Offer, Order, Preview, Setting, Targets
from fracas.questions import NO, Option
from fracas_demonlord import afflictions, economy, hands, options, riders, rolls, talents, wounds
from fracas_demonlord.gear import Weapon
from fracas_demonlord.state import (
    Character,
    Deed,
    Fight,
    Missed,
    RollMade,
    hooks,
    sources,
    words,
)

_NO_DICE = Dice()
_TRICKERY = Setting(
    "trickery", "Trickery", (Option("yes", "Use it on this roll"), Option(NO, "Keep it"))
)
_EXPERTISE = Setting(
    "expertise",
    "Combat Expertise",
    (Option("damage", "1d6 extra damage"), Option("second", "A second attack on another target")),
)


@dataclass(slots=True)
class Swing:
    """One attack with a weapon, from which come both its odds and its roll."""

    me: Character
    weapon: Weapon
    target: Character
    also: Sequence[Modifier] = ()
    extra: Dice = _NO_DICE
    option: str = ""
    off_hand: Weapon | None = None
    """A second weapon, whose damage joins the blow."""

    @property
    def made(self) -> RollMade:
        attribute = self.me.stats.attribute_for(self.weapon)
        return RollMade(self.me, attribute, self.target, weapon=self.weapon)

    def modifiers(self, fight: Fight) -> list[Modifier]:
        weapon, found = self.weapon, [*rolls.modifiers_for(fight, self.made), *self.also]
        if weapon.boons:
            found.append(Modifier(weapon.name, edge=weapon.boons))
        if option := options.ALL.get(self.option):
            found.append(Modifier(option.name, edge=-option.banes))
        return found + rolls.cover(fight, self.me, self.target) if weapon.range else found

    def damage(self, modifiers: Sequence[Modifier]) -> Dice:
        dice = talents.weapon_damage(self.me.stats, self.weapon) + self.extra
        if off := self.off_hand:
            dice += off.damage.labelled(off.name)
        return dice + talents.passing_damage(self.me, self.target, modifiers)

    def preview(self, fight: Fight) -> Preview:
        modifiers, made, rider = self.modifiers(fight), self.made, self.weapon.inflicts
        dice = self.damage(modifiers)
        worth = odds.mean(dice) + (riders.worth(self.target, rider.affliction) / 2 if rider else 0)
        shown = rolls.forecast(fight, made, modifiers, worth, dice)
        if more := talents.on_20(self.me.stats, self.weapon):
            high = rolls.chance(modifiers, rolls.twenty_plus(rolls.target_number(made)))
            return shown._replace(worth=shown.worth + high * odds.mean(more))
        return shown

    def strike(self, fight: Fight, *, ask: bool = False) -> None:
        """With `ask`, nobody has yet settled whether Trickery is used."""
        me, weapon, target = self.me, self.weapon, self.target
        modifiers, made = self.modifiers(fight), self.made
        if ask:
            rolls.offer_trickery(fight, made, modifiers, "to hit")
        dice, more = self.damage(modifiers), talents.on_20(me.stats, weapon)
        result = rolls.d20(fight, made, "Attack", modifiers, has_20=bool(more))
        for used in (weapon, self.off_hand):
            if used and used.reload and used.id not in me.unloaded:
                me.unloaded.append(used.id)
        if self.option == "guarded":
            fight.apply(me, "guarded", me)
        if not result.success:
            if not weapon.range:
                hooks.fire(fight, Missed(me, target))
            return
        if result.twenty_plus and more:
            dice += more
        amount = rolls.damage(fight, me, dice)
        wounds.harm(fight, target, amount, me)
        if weapon.drains and amount > 1 and 0 < me.pools["hp"] < me.stats.health:
            wounds.heal(fight, me, amount // 2, me)
        if weapon.inflicts:
            riders.inflict(fight, me, weapon.inflicts, target)
        for part in weapon.manual:
            fight.note(part, me, ruling=True)
        options.after_a_hit(fight, me, target, self.option)


def why_spared(fight: Fight, me: Character, target: Character) -> str:
    """Why it cannot attack that creature at any distance."""
    if target is me:
        return "the attacker"
    if "hidden" in target.conditions and target.side != me.side:
        return "hidden"
    return why_charmed(fight, me, target)


def why_charmed(fight: Fight, me: Character, target: Character) -> str:
    return f"the one who charmed {me.name}" if target in sources(fight, me, "charmed") else ""


def why_not(fight: Fight, me: Character, reach: int, target: Character) -> str:
    return why_spared(fight, me, target) or fight.out_of_reach(me, target, reach)


def trickery_settings(me: Character) -> tuple[Setting, ...]:
    return (_TRICKERY,) if rolls.has_trickery(me) else ()


def declared(order: Order[Character]) -> list[Modifier]:
    """The boons that come with the order itself."""
    found = [rolls.TRICKERY] if order.setting("trickery") == "yes" else []
    return found + rolls.prepared(order)


def goes_ahead(fight: Fight, me: Character) -> bool:
    """Let prepared actions interrupt an attack, and say whether it still happens."""
    was_able = afflictions.able(me)
    hooks.fire(fight, Deed(me, "attacks"))
    return me.state == "up" and (afflictions.able(me) or not was_able)


def ordered(
    weapon: Weapon, order: Order[Character], target: Character, also: Sequence[Modifier] = ()
) -> Swing:
    """Combat Expertise is a choice on a plain attack, and extra damage on any other action."""
    me, plain = order.actor, order.offer.id == weapon.id
    expert = "combat-expertise" in me.stats.hook_keys
    heavy = expert and (not plain or order.setting("expertise") == "damage")
    extra = talents.EXPERTISE if heavy else _NO_DICE
    return Swing(me, weapon, target, [*declared(order), *also], extra, order.setting("option"))


def _cost(me: Character) -> economy.Cost:
    return "simple" if "swift-attack" in me.stats.hook_keys else "complex"


def attack_offers(fight: Fight, me: Character) -> Iterator[Offer[Character]]:
    for weapon in hands.arsenal(me):
        offer = _attack_offer(fight, me, weapon, {})
        offer.tailor = partial(_attack_offer, fight, me, weapon)
        yield offer


def weapon_offer(fight: Fight, me: Character, weapon: Weapon, option: str = "") -> Offer[Character]:
    """The attack, with no price yet."""
    reach = options.reach(me.stats.reach(weapon), option)
    return Offer(
        weapon.id,
        f"{weapon.name} ({options.ALL[option].name})" if option in options.ALL else weapon.name,
        partial(_attack, fight, weapon),
        "attack",
        aim=Targets(partial(why_not, fight, me, reach), reach),
        why_not=hands.why_unready(fight, me, weapon),
        icon="high-shot" if weapon.range else "broadsword",
        preview=lambda order, target: ordered(weapon, order, target).preview(fight),
        settings=trickery_settings(me),
    )


def _attack_offer(
    fight: Fight, me: Character, weapon: Weapon, chosen: dict[str, str]
) -> Offer[Character]:
    offer = weapon_offer(fight, me, weapon, chosen.get("option", ""))
    offer.settings += (options.setting(words(fight), ranged=bool(weapon.range)),)
    cost = _cost(me)
    if (turn := fight.flow.turn_of(me)) and (struck := turn.struck):
        aim = offer.aim
        assert isinstance(aim, Targets)
        cost, usual = "free", aim.why_not
        aim.why_not = lambda target: "the first target" if target.id == struck else usual(target)
    elif "combat-expertise" in me.stats.hook_keys:
        offer.settings += (_EXPERTISE,)
    economy.priced(fight, me, cost, offer)
    offer.cost += "" if hands.at_hand(me, weapon) else " + draw"
    return offer


def _attack(fight: Fight, weapon: Weapon, order: Order[Character]) -> None:
    me, target = order.actor, order.target
    if turn := fight.flow.turn_of(me):
        twice = order.setting("expertise") == "second" or "double-attack" in me.stats.hook_keys
        turn.struck = target.id if twice and not turn.struck else ""
    hands.ready(fight, me, weapon)
    if goes_ahead(fight, me) and target.present:
        ordered(weapon, order, target).strike(fight)


def two_weapon_offers(fight: Fight, me: Character) -> Iterator[Offer[Character]]:
    pair = sorted(hands.held(me), key=lambda weapon: weapon.hands == "off")
    if len(pair) != 2:
        return
    main, off = pair

    def swings(order: Order[Character], targets: list[Character]) -> list[Swing]:
        if len(targets) == 1:
            both = ordered(main, order, targets[0], [Modifier("Two weapons", edge=-2)])
            both.off_hand = off
            return [both]
        also = [Modifier("Two targets", edge=-3)]
        second = Swing(me, off, targets[1], also + rolls.prepared(order))
        return [ordered(main, order, targets[0], also), second]

    def preview(order: Order[Character], target: Character) -> Preview:
        targets = order.targets if target in order.targets else [target]
        return swings(order, targets)[targets.index(target)].preview(fight)

    def perform(order: Order[Character]) -> None:
        for swing in swings(order, order.targets):
            if goes_ahead(fight, me) and swing.target.present:
                swing.strike(fight)

    reach, edge = min(map(me.stats.reach, pair)), words(fight).edge
    offer = Offer(
        "two-weapons",
        "Two weapons",
        perform,
        "attack",
        aim=Targets(partial(why_not, fight, me, reach), reach, 2),
        why_not=hands.why_unready(fight, me, main) or hands.why_unready(fight, me, off),
        icon="crossed-swords",
        text=f"One target{edge(-2)}, for the damage of both; or two targets, each{edge(-3)}.",
        preview=preview,
        settings=trickery_settings(me),
    )
    yield economy.priced(fight, me, _cost(me), offer)


def threat(fight: Fight, mover: Character, me: Character) -> int:
    """The reach of its free attack on the mover; 0 if it cannot make one."""
    if not (economy.has_extra(me) and (weapon := hands.wielded_in_melee(me))):
        return 0
    if (me.conditions or mover.conditions) and (
        why_spared(fight, me, mover) or mover in sources(fight, me, "outstepped")
    ):
        return 0
    return me.stats.reach(weapon)


def free_attack(
    fight: Fight, mover: Character, me: Character, cause: str = "is leaving its reach"
) -> None:
    weapon = hands.wielded_in_melee(me)
    assert weapon
    swing = Swing(me, weapon, mover)
    if fight.tape:
        stakes = (
            f"{mover.name} {cause}. {me.name}’s {weapon.name}: {swing.preview(fight).chance:.0%} to"
            f" hit for {swing.damage(())}. It takes this round’s {words(fight).triggered}."
        )
        if not fight.confirm(me, "free-attack", "Make a free attack", stakes):
            return
    if mover.present and threat(fight, mover, me):  # the game master may have stepped in
        economy.spend_extra(me)
        fight.acted(me, f"Free attack: {weapon.name}", [mover])
        swing.strike(fight, ask=True)


@hooks.on(Missed, "target", "riposte")
def riposte(fight: Fight, me: Character, miss: Missed) -> None:
    reach = threat(fight, miss.attacker, me)
    if reach and miss.attacker.side != me.side and not fight.out_of_reach(me, miss.attacker, reach):
        free_attack(fight, miss.attacker, me, "has missed")
