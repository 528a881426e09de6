"""The predicates that heroes' features need."""

from fracas_dnd5e import damage, economy, lasting, numbers, space
from fracas_dnd5e.moments import Context, Harm, Test
from fracas_dnd5e.schema.blocks import UNARMED
from fracas_dnd5e.schema.steps import Cast
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.state import Combatant
from fracas_dnd5e.terms import CELL

Words = tuple[str, ...]
FINISHED = "finished"
"""Among its attacks made, once it has given up the rest of them."""
ATTACKED = "rolled an attack"
"""In `flow.once`, before its id, for an attack that its action may not show."""
_STONE = "_:#RO"


def _digits(word: str) -> bool:
    return word.isascii() and word.isdigit() and len(word) < 6


@predicate("never", "never")
def _never(c: Context, who: Combatant, words: Words) -> bool:
    return False


@predicate("its-roll", "it [made/did not make] the roll")
def _its_roll(c: Context, who: Combatant, words: Words) -> bool:
    return isinstance(c.moment, Test) and c.moment.roller is c.me


@predicate("short-by", "the roll [fails/does not fail] by at most {}", _digits)
def _short_by(c: Context, who: Combatant, words: Words) -> bool:
    test = c.moment
    if not isinstance(test, Test) or not test.roll or test.forced is not None:
        return False
    return not test.success and test.number - test.total <= int(words[0])


@predicate("fell-short", "the roll [fails/does not fail]")
def _fell_short(c: Context, who: Combatant, words: Words) -> bool:
    return bool(_short_by(c, who, ("999",)))


@predicate("turnable", "{} [could/could not] turn a roll made within 60 ft its way", _digits)
def _turnable(c: Context, who: Combatant, words: Words) -> bool:
    test = c.moment
    if not isinstance(test, Test) or not test.roll or not test.number:
        return False
    if not c.fight.theater and space.apart(c.me, test.roller) * CELL > 60:
        return False
    wanted = test.roller.side == c.me.side
    turned = test.total + int(words[0]) * (1 if wanted else -1)
    return test.success != wanted and test.passes(test.natural, turned) == wanted


@predicate("unhindered", "[nothing/something] gives the roll Disadvantage")
def _unhindered(c: Context, who: Combatant, words: Words) -> bool:
    test = c.moment
    if not isinstance(test, Test):
        return False
    return all(each.edge >= 0 for each in test.roll.modifiers) if test.roll else test.edge >= 0


@predicate("by-hit", "an attack roll [hit/did not hit]")
def _by_hit(c: Context, who: Combatant, words: Words) -> bool:
    return isinstance(c.moment, Harm) and bool(c.moment.attack and c.moment.attack.success)


@predicate("wounding", "it [dealt/did not deal] damage")
def _wounding(c: Context, who: Combatant, words: Words) -> bool:
    return bool(c.use and any(c.use.dealt.values()))


@predicate("will-wound", "the hit [deals/does not deal] damage")
def _will_wound(c: Context, who: Combatant, words: Words) -> bool:
    use = c.use
    return bool(use and any(n > 0 and damage.share(use, kind) for kind, n in use.blow.items()))


@predicate("outright", "it [kills/does not kill] outright")
def is_outright(c: Context, who: Combatant, words: Words) -> bool:
    return isinstance(c.moment, Harm) and c.moment.left_over >= numbers.max_hp(c.fight, c.me)


@predicate("weapon-kind", "the weapon [is/is not] {}", bool)
def _weapon_kind(c: Context, who: Combatant, words: Words) -> bool:
    """Each argument is a kind, as `Weapon.fits` has them."""
    weapon = c.use and getattr(c.me.stats, "wielded", {}).get(c.use.action.key)
    return bool(weapon and weapon.fits(tuple(each.replace("-", " ") for each in words)))


@predicate("class-spell", "it [is/is not] a {} spell", bool)
def is_class_spell(c: Context, who: Combatant, words: Words) -> bool:
    """One that an item casts is not."""
    use = c.use
    if not use or (use.payer and any(isinstance(each, Cast) for each in use.payer.steps)):
        return False
    own = (each for each in c.me.stats.spellcasting if getattr(each, "of", "") in words)
    cast = use.params.get("spell") or use.params.get("guided-by")
    return any(known.spell == cast for each in own for known in each.spells)


@predicate("its-harm", "it [dealt/did not deal] the damage")
def _its_harm(c: Context, who: Combatant, words: Words) -> bool:
    return isinstance(c.moment, Harm) and c.moment.by is c.me


@predicate("just-used", "{who} [has/has not] used {} this turn", bool)
def _just_used(c: Context, who: Combatant, words: Words) -> bool:
    return bool(who) and any(f"used {who.id} {each}" in c.fight.flow.once for each in words)


@predicate("granted-by", "it [is/is not] part of {}", bool)
def _granted_by(c: Context, who: Combatant, words: Words) -> bool:
    now = economy.interlude(c.fight, c.me)
    return bool(now and now.label.lower().replace(" ", "-") in words)


@predicate("has-acted", "{who} [has/has not] attacked or used magic with its action")
def _has_acted(c: Context, who: Combatant, words: Words) -> bool:
    return bool(who and who.attacks_made and FINISHED not in who.attacks_made)


@predicate("has-attacked", "{who} [has/has not] made an attack roll this turn")
def _has_attacked(c: Context, who: Combatant, words: Words) -> bool:
    if who and f"{ATTACKED} {who.id}" in c.fight.flow.once:
        return True
    made = {*who.attacks_made} - {*UNARMED} if who else set()
    return bool(made) and any(each.is_attack and each.key in made for each in who.stats.actions)


@predicate("mid-attack", "{who} [has/lacks] attacks left in its action")
def _mid_attack(c: Context, who: Combatant, words: Words) -> bool:
    made = who.attacks_made if who else []
    return bool(made) and economy.attacks_with(c.fight, who, *made) > len(made)


@predicate("has-moved", "{who} [has/has not] moved this turn")
def _has_moved(c: Context, who: Combatant, words: Words) -> bool:
    return bool(who and who.moved)


@predicate("has-spent", "{who} [has/has not] spent {}", bool)
def _has_spent(c: Context, who: Combatant, words: Words) -> bool:
    return bool(who) and any(
        who.pools.get(each, 1) < economy.pool_size(c.fight, who, each) for each in words
    )


@predicate("has-left", "{who} [has/lacks] that many left: {}", bool)
def _has_left(c: Context, who: Combatant, words: Words) -> bool:
    """A pool, and then a number."""
    return bool(who) and _digits(words[-1]) and who.pools.get(words[0], 0) >= int(words[-1])


@predicate("ally-down", "{who} [has/lacks] an ally at 0 HP")
def _ally_down(c: Context, who: Combatant, words: Words) -> bool:
    return bool(who) and any(o.side == who.side and o.state == "down" for o in c.fight.creatures)


@predicate("carries", "{who} [carries/does not carry] a {}", bool)
def _carries(c: Context, who: Combatant, words: Words) -> bool:
    return bool(who and {*words} & {*who.stats.gear})


@predicate("has-marked", "{who} [has/has not] left {} on someone", bool)
def _has_marked(c: Context, who: Combatant, words: Words) -> bool:
    return bool(who) and any(lasting.holding(c.fight, who, each) for each in words)


@predicate("room-to-grow", "{who} [has/lacks] the room to be Large")
def _room_to_grow(c: Context, who: Combatant, words: Words) -> bool:
    at = who and c.fight.room_near(who.at, 2, who)
    return bool(at and all(-1 <= at[i] - who.at[i] <= 0 for i in (0, 1)))


@predicate("touches-stone", "{who} [touches/does not touch] stone")
def _touches_stone(c: Context, who: Combatant, words: Words) -> bool:
    drawn = c.fight.field.map
    if not who or c.fight.theater:
        return bool(who)
    (x, y), rows = who.at, drawn.rows
    here = rows[y][x] if rows else "."
    near = "".join(row[max(0, x - 1) : x + 2] for row in rows[max(0, y - 1) : y + 2])
    on_it = here in _STONE or (here == "." and drawn.ground == "stone")
    return (on_it and not space.altitude(c.fight, who)) or bool({*near} & {*"#RO"})


@predicate("half-covered", "{who} [has/lacks] Half Cover")
def _half_covered(c: Context, who: Combatant, words: Words) -> bool:
    return bool(who and (found := space.cover(c.fight, c.me, who)) and found.value == 2)


@predicate("can-cast", "{who} [can/cannot] cast spells")
def _can_cast(c: Context, who: Combatant, words: Words) -> bool:
    return bool(who) and not numbers.cannot(c.fight, who, "cast")


@predicate("can-speak", "{who} [can/cannot] speak a spell’s words")
def _can_speak(c: Context, who: Combatant, words: Words) -> bool:
    return bool(who) and not numbers.cannot(c.fight, who, "verbal")


@predicate("in-attack-action", "it [is/is not] part of its Attack action")
def _in_attack_action(c: Context, who: Combatant, words: Words) -> bool:
    paid = bool(c.use and c.use.payer and c.use.payer.cost == "action")
    return paid and c.fight.flow.is_turn_of(c.me) and not economy.interlude(c.fight, c.me)


@predicate("marked-here", "whoever bears its {} [is/is not] on its plane", bool)
def _marked_here(c: Context, who: Combatant, words: Words) -> bool:
    fight = c.fight
    marked = (fight.by_id[e.target] for each in words for e in lasting.holding(fight, c.me, each))
    return any(space.is_away(fight, each) == space.is_away(fight, c.me) for each in marked)
