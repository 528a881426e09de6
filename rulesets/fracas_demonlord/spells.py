"""Casting: each spell has its own castings, which a rest brings back."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from fracas import odds
from fracas.dice import Dice
from fracas.events import Modifier
from fracas.geometry.areas import Shape
from fracas.narration import count
from fracas.offers import Area, Offer, Order, Preview, Targets
from fracas_demonlord import (
    attacks,
    concentration,
    economy,
    riders,
    rolls,
    talents,
    wounds,
)
from fracas_demonlord.spellbook import WARDS, Blast, Bolt, Darts, Healing, Spell, Ward
from fracas_demonlord.state import Character, Fight, RollMade, lasting, words

_WORTH_OF_A_BOON = 3.5 / 20


def spell_offers(fight: Fight, me: Character) -> Iterator[Offer[Character]]:
    for spell in me.stats.spells:
        yield economy.priced(fight, me, spell.action, spell_offer(fight, me, spell))


def spell_offer(fight: Fight, me: Character, spell: Spell) -> Offer[Character]:
    """The casting, with no price yet."""

    def cast(order: Order[Character]) -> None:
        if offer.role == "attack" and not attacks.goes_ahead(fight, me):
            return
        fight.change(me, spell.id, -1, "expends a casting")
        upkeep = isinstance(spell, Bolt | Blast | Ward) and spell.concentration
        if upkeep:
            concentration.stop(fight, me)
        effect(order)
        if upkeep:
            concentration.begin(fight, me, spell.id)
        if offer.role == "attack":
            fight.clear(me, "hidden")
        for part in spell.manual:
            fight.note(part, me, ruling=True)

    why_not = "" if me.pools[spell.id] else "no castings are left until a rest"
    text = spell.text(words(fight))
    offer = Offer(spell.id, spell.name, cast, "attack", "", None, why_not, spell.icon, text)
    if isinstance(spell, Darts):
        effect, offer.preview = partial(_darts, fight, spell), partial(_preview_darts, spell)
        free = spell.targets >= spell.darts
        reach = partial(attacks.why_not, fight, me, spell.range)
        offer.aim = Targets(reach, spell.range, min(spell.darts, spell.targets), repeat=True)
        offer.text += "" if free else " Spare darts go round the targets in the order picked."
    elif isinstance(spell, Bolt):
        effect, offer.preview = partial(_bolt, fight, spell), partial(_preview_bolt, fight, spell)
        offer.aim = Targets(partial(_why_not_bolt, fight, me, spell), spell.range)
        offer.settings = attacks.trickery_settings(me)
    elif isinstance(spell, Blast):
        effect, offer.preview = partial(_blast, fight, spell), partial(_preview_blast, fight, spell)
        shape, spared = Shape(spell.shape, spell.size), partial(attacks.why_charmed, fight, me)
        offer.aim = Area(shape, spell.range * (spell.shape == "sphere"), spared)
    else:
        offer.role = "aid"
        offer.aim = Targets(partial(fight.out_of_reach, me, reach=spell.range), spell.range)
        if isinstance(spell, Healing):
            effect, offer.preview = partial(_heal, fight, spell), partial(_preview_healing, spell)
        else:
            effect = partial(_ward, fight, spell)
            offer.preview = partial(_preview_ward, fight, spell)
    return offer


def _shares(spell: Darts, named: list[Character]) -> Counter[Character]:
    """Darts that were given no target go round those that were named, from the first."""
    return Counter(named[dart % len(named)] for dart in range(spell.darts))


def _volley(spell: Darts, darts: int) -> Dice:
    return spell.damage.times(darts) + spell.damage.bonus * (darts - 1)


def _preview_darts(spell: Darts, order: Order[Character], target: Character) -> Preview:
    named = order.targets if target in order.targets else [target]
    darts = _shares(spell, named)[target]
    dice = _volley(spell, darts)
    worth = min(odds.mean(dice), target.pools["hp"]) / named.count(target)  # for each naming
    return Preview(None, worth, f"{count(darts, 'dart')}, never missing · {dice}")


def _darts(fight: Fight, spell: Darts, order: Order[Character]) -> None:
    """Ruling: the darts that go to one creature land as one blow."""
    me = order.actor
    for target, darts in _shares(spell, order.targets).items():
        wounds.harm(fight, target, rolls.damage(fight, me, _volley(spell, darts), target), me)


def _why_not_bolt(fight: Fight, me: Character, spell: Bolt, target: Character) -> str:
    deaf = spell.heard and "deafened" in target.conditions
    return "deafened" if deaf else attacks.why_not(fight, me, spell.range, target)


def _preview_bolt(fight: Fight, spell: Bolt, order: Order[Character], target: Character) -> Preview:
    me, rider = order.actor, spell.inflicts
    made = RollMade(me, spell.attribute, target, spell.against)
    modifiers = _bolt_modifiers(fight, made, order)
    dice = _bolt_damage(me, spell, modifiers)
    worth = odds.mean(dice) if dice else 0.0
    if rider and not (spell.concentration and "concentrating" in me.conditions):
        worth += riders.worth(target, rider.affliction) / (2 if rider.resisted_by else 1)
    effect = ", ".join(str(each) for each in (dice, rider and rider.affliction) if each)
    return rolls.forecast(fight, made, modifiers, worth, effect)


def _bolt_damage(me: Character, spell: Bolt, modifiers: list[Modifier]) -> Dice | None:
    return spell.damage + talents.tricky_damage(me, modifiers) if spell.damage else None


def _bolt_modifiers(fight: Fight, made: RollMade, order: Order[Character]) -> list[Modifier]:
    """Ruling: cover hinders a spell only if the target would dodge it."""
    assert made.target
    cover = rolls.cover(fight, made.roller, made.target) if made.against == "agility" else []
    return [*rolls.modifiers_for(fight, made), *attacks.declared(order), *cover]


def _bolt(fight: Fight, spell: Bolt, order: Order[Character]) -> None:
    me, target = order.actor, order.target
    made = RollMade(me, spell.attribute, target, spell.against)
    modifiers = _bolt_modifiers(fight, made, order)
    result = rolls.d20(fight, made, "Attack", modifiers, has_20=bool(spell.on_20))
    if not result.success:
        return
    dice = _bolt_damage(me, spell, modifiers)
    if result.twenty_plus and spell.on_20:
        dice = (dice or Dice()) + spell.on_20.labelled("20+")
    if dice:
        wounds.harm(fight, target, rolls.damage(fight, me, dice), me)
    if spell.inflicts:
        riders.inflict(fight, me, spell.inflicts, target, spell.id)


def _preview_blast(
    fight: Fight, spell: Blast, order: Order[Character], target: Character
) -> Preview:
    made = RollMade(target, spell.resisted_by, resisting=True)
    effect = ", ".join(str(each) for each in (spell.damage, spell.inflicts) if each)
    resists = rolls.forecast(fight, made, rolls.modifiers_for(fight, made), 0, effect)
    fails = 1 - (resists.chance or 0)
    worth = odds.mean(spell.damage) * (1 + fails) / 2 if spell.damage else 0.0
    worth += fails * riders.worth(target, spell.inflicts) if spell.inflicts else 0
    summary = f"Resists with {spell.resisted_by.title()} {resists.summary}"
    return Preview(fails, worth, summary, resists.modifiers, "for full effect")


def _blast(fight: Fight, spell: Blast, order: Order[Character]) -> None:
    me = order.actor
    amount = rolls.damage(fight, me, spell.damage) if spell.damage else 0
    stakes = f"to halve {amount} damage" if amount else "to resist"
    for target in order.targets:
        if not target.present:
            continue
        resisted = rolls.challenge(fight, target, spell.resisted_by, stakes, resisting=True)
        if amount and resisted:
            wounds.harm(fight, target, amount // 2, me, f"half of {amount}")
        elif amount:
            wounds.harm(fight, target, amount, me)
        if spell.inflicts and not resisted:
            riders.suffer(fight, target, spell.inflicts, me, spell=spell.id)


def _healed(spell: Healing, target: Character) -> int:
    return max(1, target.stats.healing_rate * spell.halves // 2) if spell.halves else 0


def _preview_healing(spell: Healing, order: Order[Character], target: Character) -> Preview:
    amount = _healed(spell, target)
    cured = [kind for kind in spell.cures if kind in target.conditions][:1]
    summary = ", ".join([f"Heals {amount}", *(f"ends {kind}" for kind in cured)])
    return Preview(None, wounds.worth_of_healing(target, amount) + 2 * len(cured), summary)


def _heal(fight: Fight, spell: Healing, order: Order[Character]) -> None:
    target = order.target
    if amount := _healed(spell, target):
        wounds.heal(fight, target, amount, order.actor)
    for effect in [each for kind in spell.cures for each in fight.effects_on(target, kind)][:1]:
        fight.end(effect)


def _preview_ward(fight: Fight, spell: Ward, order: Order[Character], target: Character) -> Preview:
    summary = f"It {words(fight).say(WARDS[spell.grants])}"
    busy = spell.concentration and "concentrating" in order.actor.conditions
    if busy or target.state != "up" or spell.grants in target.conditions:
        return Preview(None, 0, summary)
    blow = odds.mean(talents.weapon_damage(target.stats, target.stats.weapons[0]))
    if spell.grants == "prayer":
        turn = economy.turn(fight, target)
        attacks_to_come = int(turn.actions > 0 and not turn.complex_used)
    else:
        attacks_to_come = min(3, spell.rounds + spell.concentration)
    return Preview(None, attacks_to_come * blow * _WORTH_OF_A_BOON, summary)


def _ward(fight: Fight, spell: Ward, order: Order[Character]) -> None:
    fight.apply(order.target, spell.grants, order.actor, lasting(spell.rounds), spell=spell.id)
