"""Casting: each spell has its own castings, which a rest brings back."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from fracas import odds
from fracas.dice import Dice
from fracas.events import Modifier
from fracas.geometry.areas import Shape
from fracas.narration import signed
from fracas.offers import Area, Offer, Order, Preview, Targets
from fracas_demonlord import attacks, economy, rolls, talents, terms, wounds
from fracas_demonlord.spellbook import Blast, Darts, Spell
from fracas_demonlord.state import Character, Fight

_WORTH_OF_AN_ASSET = 3.5 / 20


def spell_offers(fight: Fight, me: Character) -> Iterator[Offer[Character]]:
    for spell in me.stats.spells:
        if isinstance(spell, Darts):
            why_not = partial(attacks.why_not, fight, me, spell.range)
            offer = _offer(fight, me, spell, partial(_darts, fight, spell))
            offer.aim = Targets(why_not, spell.range, spell.darts, repeat=True)
            offer.preview = partial(_preview_darts, spell)
        elif isinstance(spell, Blast):
            offer = _offer(fight, me, spell, partial(_blast, fight, spell))
            offer.aim = Area(Shape("cone", spell.cone))
            offer.preview = partial(_preview_blast, fight, spell)
        else:
            offer = _offer(fight, me, spell, partial(_pray, fight))
            offer.aim = Targets(partial(fight.out_of_reach, me, reach=spell.range), spell.range)
            offer.role, offer.preview = "aid", partial(_preview_prayer, fight)
        yield economy.priced(fight, me, spell.action, offer)


def _offer(
    fight: Fight, me: Character, spell: Spell, effect: Callable[[Order[Character]], None]
) -> Offer[Character]:
    def cast(order: Order[Character]) -> None:
        fight.change(me, spell.key, -1, "expends a casting")
        effect(order)
        for part in spell.manual:
            fight.note(part, me, ruling=True)

    why_not = "" if me.pools[spell.key] else "no castings are left until a rest"
    return Offer(spell.key, spell.name, cast, "attack", "", None, why_not, spell.icon, spell.text)


def _shares(spell: Darts, named: list[Character]) -> Counter[Character]:
    """Darts that were given no target follow the first."""
    return Counter(named + named[:1] * (spell.darts - len(named)))


def _volley(spell: Darts, darts: int) -> Dice:
    return spell.damage.times(darts) + spell.damage.bonus * (darts - 1)


def _preview_darts(spell: Darts, order: Order[Character], target: Character) -> Preview:
    named = order.targets if target in order.targets else [*order.targets, target]
    darts = _shares(spell, named)[target]
    dice = _volley(spell, darts)
    worth = min(odds.mean(dice), target.pools["hp"]) / named.count(target)  # for each naming
    return Preview(None, worth, f"{terms.count(darts, 'dart')}, never missing · {dice}")


def _darts(fight: Fight, spell: Darts, order: Order[Character]) -> None:
    """Ruling: the darts that go to one creature land as one blow."""
    me = order.actor
    for target, darts in _shares(spell, order.targets).items():
        roll = fight.roll(_volley(spell, darts), terms.count(darts, "dart"), me, target=target)
        wounds.harm(fight, target, max(0, roll.total), me)


def _preview_blast(
    fight: Fight, spell: Blast, order: Order[Character], target: Character
) -> Preview:
    halves, modifiers = rolls.reaction_odds(fight, target, spell.halved_by)
    bonus, edge = rolls.net(modifiers)
    roll = f"{spell.halved_by.title()} {signed(bonus)}{terms.edge(edge)}"
    summary = f"{roll} against {rolls.REACTION_TARGET} halves" if modifiers else "Cannot resist"
    worth = odds.mean(spell.damage) * (1 - halves / 2)
    return Preview(1 - halves, worth, f"{summary} · {spell.damage}", modifiers, "for full damage")


def _blast(fight: Fight, spell: Blast, order: Order[Character]) -> None:
    me = order.actor
    amount = max(0, fight.roll(spell.damage, "Damage", me).total)
    stakes = f"to halve {amount} damage"
    for target in order.targets:
        if target.present and rolls.reaction(fight, target, spell.halved_by, stakes):
            wounds.harm(fight, target, amount // 2, me, f"half of {amount}")
        else:
            wounds.harm(fight, target, amount, me)


def _preview_prayer(fight: Fight, order: Order[Character], target: Character) -> Preview:
    """It is worth something to a creature that has yet to attack this round."""
    turn = fight.flow.turn_of(target)
    to_come = not turn.complex_used if turn else not target.gone
    useful = to_come and target.state == "up" and "prayer" not in target.conditions
    blow = odds.mean(talents.weapon_damage(target.stats, target.stats.weapons[0]))
    summary = f"Its next d20 roll this round is made{terms.edge(1)}"
    return Preview(None, useful * blow * _WORTH_OF_AN_ASSET, summary, [Modifier("Prayer", edge=1)])


def _pray(fight: Fight, order: Order[Character]) -> None:
    fight.apply(order.target, "prayer", order.actor)
