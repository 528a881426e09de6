"""The Spell Duel: a caster's reaction that may stop another's spell."""

from fracas.events import Modifier
from fracas.geometry.grid import distance
from fracas.questions import NO, Option, Question
from fracas_dc20 import checks, economy
from fracas_dc20.state import Combatant, Fight
from fracas_dc20.techniques import Price, Technique

_RANGE = 5


def challenge(
    fight: Fight, caster: Combatant, spell: Technique, mana: int, targets: list[Combatant]
) -> bool:
    """Whether the spell is stopped. It has one challenger at most: the first who accepts."""
    for me in fight.enemies(caster):
        if me.stats.spells and any(distance(me, c) <= _RANGE for c in (caster, *targets)):
            prices = (Price(spell.price.ap, 0, n) for n in range(1, me.stats.mastery + 1))
            able = [price for price in prices if not economy.why_not_pay(fight, me, price)]
            if able and (price := _ask(fight, me, caster, spell, mana, able)):
                return _duel(fight, me, caster, spell, mana, price)
    return False


def _sides(
    fight: Fight, me: Combatant, caster: Combatant, mine: int, theirs: int
) -> tuple[checks.Check, checks.Check]:
    """The caster's check, then the challenger's. Neither counts towards the penalty."""
    found = checks.spell(fight, caster, reaction=True), checks.spell(fight, me, reaction=True)
    for check, mana in zip(found, (theirs, mine), strict=True):
        check.modifiers += [Modifier("MP spent", 2 * mana)] * bool(mana)
    return found


def _ask(
    fight: Fight, me: Combatant, caster: Combatant, spell: Technique, mana: int, able: list[Price]
) -> Price | None:
    def option(price: Price) -> Option:
        stops = 1 - checks.contest_chance(*_sides(fight, me, caster, price.mp, mana))
        return Option(str(price.mp), f"Duel for {price}", f"{stops:.0%} to stop it")

    text = f"{caster.name} is casting {spell.name} with {mana} MP. {me.name} can try to stop it."
    wise = mana > 0 and me.pools["ap"] - spell.price.ap >= 2
    advice = str(min(mana, able[-1].mp)) if wise else NO
    options = (*map(option, able), Option(NO, "No")) if fight.tape else ()
    answer = fight.ask(me, Question("spell-duel", "Spell Duel", text, options, advice))
    return None if answer == NO else able[int(answer) - 1]


def _duel(
    fight: Fight, me: Combatant, caster: Combatant, spell: Technique, mana: int, price: Price
) -> bool:
    fight.acted(me, "Spell Duel", [caster])
    economy.pay(fight, me, price)
    lead = checks.contest(fight, "Spell Duel", *_sides(fight, me, caster, price.mp, mana))
    fight.note(f"{spell.name} {'goes through' if lead > 0 else 'is stopped'}", caster)
    if not lead:
        fight.note("The tie lets wild magic loose: the game master says what it does", ruling=True)
    return lead <= 0
