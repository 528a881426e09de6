"""The core words of `when`, `affects`, `requires` and `plus`."""

from __future__ import annotations

from collections.abc import Callable
from typing import cast, get_args

from fracas.geometry.grid import Footprint, distance
from fracas_dnd5e import book, lasting, numbers, senses, space
from fracas_dnd5e.moments import Attempt, Context, Harm, Test
from fracas_dnd5e.schema.vocabulary import Accepts, predicate, value
from fracas_dnd5e.state import Combatant
from fracas_dnd5e.terms import ABILITIES, CELL, DAMAGE_TYPES, SIZE_RANK, Ability, Property, Size

Words = tuple[str, ...]


def _among(*words: str) -> Accepts:
    return words.__contains__


def _number(word: str) -> bool:
    return word.isascii() and word.isdigit() and len(word) < 6


def _of_creature(
    word: str,
    text: str,
    check: Callable[[Context, Combatant, Words], object],
    accepts: Accepts = None,
) -> None:
    """It is false where there is no such creature."""
    predicate(word, "{who} " + text, accepts)(
        lambda c, who, words: who is not None and check(c, who, words)
    )


def _of_moment(
    word: str, text: str, check: Callable[[Context, Words], object], accepts: Accepts = None
) -> None:
    predicate(word, text, accepts)(lambda c, _, words: check(c, words))


def _from(c: Context, source: Combatant, target: Combatant, kinds: Words) -> bool:
    return any(
        e.source == source.id for kind in kinds for e in lasting.imposing(c.fight, target, kind)
    )


def _ally_beside(c: Context, who: Combatant, _: Words) -> bool:
    return any(
        ally is not who
        and space.apart(ally, who) <= 1
        and not numbers.incapacitated(ally)
        and c.fight.sees(ally, who)
        for ally in c.fight.allies(c.me)
    )


def _charged(c: Context, who: Combatant, words: Words) -> bool:
    """Ruling: a run is straight toward it while each step gets a cell nearer."""
    me, steps = c.me, int(words[0]) // CELL
    gaps = [distance(Footprint(at, me.size), who) for at in me.run_up[-steps - 1 :]]
    return len(gaps) > steps and gaps[0] - gaps[-1] >= steps and me.run_up[-1] == me.at


def _within(c: Context, who: Combatant, words: Words) -> bool:
    is_roll = isinstance(c.moment, Test)  # an attack is staged at a distance, even with no map
    return (c.fight.theater and not is_roll) or space.apart(c.me, who) * CELL <= int(words[0])


def _in_sunlight(c: Context, who: Combatant, _: Words) -> bool:
    if any(book.ground_of(zone).sunlight for zone in c.fight.zones_at(who)):
        return True
    return c.fight.scene.sunlight and senses.light_on(c.fight, who) == "bright"


IS, HAS, CAN = "[is/is not] ", "[has/lacks] ", "[can/cannot] "
_of_creature(
    "has", IS + "{Names}", lambda c, who, words: any(each in who.conditions for each in words), bool
)
_of_creature(
    "has-mine", IS + "{Names} by it", lambda c, who, words: _from(c, c.me, who, words), bool
)
_of_creature(
    "type", IS + "{Names}", lambda c, who, words: {*numbers.types(c.fight, who)} & {*words}, bool
)
_of_creature(
    "size",
    IS + "{Names} or smaller",
    lambda c, who, words: numbers.size(c.fight, who) <= SIZE_RANK[cast(Size, words[0])],
    _among(*SIZE_RANK),
)
_of_creature(
    "cr",
    "[has/lacks] a Challenge Rating of {} or less",
    lambda c, who, words: not who.stats.hero and who.stats.cr <= int(words[0]),
    _number,
)
_of_creature("creature", IS + "a {}", lambda c, who, words: who.stats.id in words, bool)
_of_creature(
    "immune-to",
    IS + "immune to being {}",
    lambda c, who, words: numbers.immune(c.fight, who, words[0]),
    bool,
)
_of_creature("bloodied", IS + "Bloodied", lambda c, who, _: numbers.bloodied(c.fight, who))
_of_creature("hurt", IS + "hurt", lambda c, who, _: who.pools["hp"] < numbers.max_hp(c.fight, who))
_of_creature(
    "hp",
    "has [at most/over] {} HP",
    lambda c, who, words: who.pools["hp"] <= int(words[0]),
    _number,
)
_of_creature("down", IS + "at 0 HP", lambda c, who, _: not who.pools["hp"])
_of_creature("enemy", IS + "an enemy", lambda c, who, _: who.side != c.me.side)
_of_creature("ally", IS + "an ally", lambda c, who, _: who.side == c.me.side and who is not c.me)
_of_creature("friend", IS + "on its side", lambda c, who, _: who.side == c.me.side)
_of_creature("me", IS + "itself", lambda c, who, _: who is c.me)
_of_creature("is-source", IS + "the source", lambda c, who, _: who is c.source)
_of_creature(
    "source-side", IS + "on the source’s side", lambda c, who, _: who.side == c.source.side
)
_of_creature("within", IS + "within {} ft", _within, _number)
_of_creature("in-space", IS + "in its space", lambda c, who, _: _within(c, who, ("0",)))
_of_creature("seen", CAN + "be seen", lambda c, who, _: senses.in_view(c.fight, c.me, who))
_of_creature("sees-me", CAN + "see it", lambda c, who, _: senses.in_view(c.fight, who, c.me))
_of_creature("hears", CAN + "hear", lambda c, who, _: not numbers.cannot(c.fight, who, "hear"))
_of_creature(
    "light",
    IS + "in {} light",
    lambda c, who, words: senses.light_on(c.fight, who) in words,
    _among("bright", "dim", "dark"),
)
_of_creature("sunlight", IS + "in sunlight", _in_sunlight)
_of_creature("in-water", IS + "in water", lambda c, who, _: space.in_water(c.fight, who))
_of_creature("airborne", IS + "in the air", lambda c, who, _: space.altitude(c.fight, who) > 0)
_of_creature("holding", IS + "grappling", lambda c, who, _: lasting.holding(c.fight, who))
_of_creature(
    "held-by-me", IS + "Grappled by it", lambda c, who, _: _from(c, c.me, who, ("grappled",))
)
_of_creature("holds-me", IS + "grappling it", lambda c, who, _: _from(c, who, c.me, ("grappled",)))
_of_creature("ally-beside", IS + "within 5 ft of one of its allies", _ally_beside)
_of_creature("its-turn", IS + "taking its turn", lambda c, who, _: c.fight.flow.is_turn_of(who))
_of_creature("can-act", CAN + "act", lambda c, who, _: not numbers.incapacitated(who))
_of_creature("can-move", CAN + "move", lambda c, who, _: numbers.speed(c.fight, who))
_of_creature("pool", HAS + "{} left", lambda c, who, words: who.pools.get(words[0]), bool)
_of_creature("charged", "[was/was not] charged from {} ft", _charged, _number)
_of_creature("armed", IS + "armed", lambda c, who, _: not numbers.cannot(c.fight, who, "wield"))
_of_creature("free-hand", HAS + "a free hand", lambda c, who, _: lasting.free_hands(c.fight, who))
_of_creature(
    "graspable",
    IS + "at most one size larger",
    lambda c, who, _: numbers.size(c.fight, who) <= numbers.size(c.fight, c.me) + 1,
)
_of_creature(
    "took",
    "[has/has not] used {} this turn",
    lambda c, who, words: {*words} & {*who.attacks_made},
    bool,
)


def _test(c: Context) -> Test | None:
    """The roll in question: the one being made, or else the one that the steps hang on."""
    if isinstance(c.moment, Test):
        return c.moment
    return c.use.save or c.use.attack if c.use else None


def _attack(c: Context) -> Test | None:
    moment = c.moment
    if c.use and c.use.attack:
        return c.use.attack
    found = moment.attack if isinstance(moment, Harm) else moment
    return found if isinstance(found, Test) and found.kind == "attack" else None


def _spell(c: Context, words: Words) -> bool:
    spell = c.use and c.use.params.get("spell")
    return bool(spell) and (not words or spell in words)


def _harm(c: Context) -> dict[str, int]:
    return c.moment.parts if isinstance(c.moment, Harm) else c.use.dealt if c.use else {}


def _failed_by(c: Context, words: Words) -> bool:
    save = c.use and c.use.save
    return bool(save and (not save.roll or save.number - save.total >= int(words[0])))


def _dropped(c: Context, _: Words) -> bool:
    if isinstance(harm := c.moment, Harm):
        return harm.hp_before > 0 and not harm.target.pools["hp"]
    return bool(c.use and c.use.dropped)


_of_moment(
    "sees-source",
    "it " + CAN + "see the source",
    lambda c, _: c.source.present and senses.in_view(c.fight, c.me, c.source),
)
_of_moment("in-lair", "it " + IS + "in its lair", lambda c, _: c.fight.scene.lair)
_of_moment("underwater", "it " + IS + "underwater", lambda c, _: c.fight.scene.underwater)
_of_moment(
    "round", "it " + IS + "round {}", lambda c, words: str(c.fight.state.round) in words, _number
)
_of_moment("melee", "it " + IS + "a melee attack", lambda c, _: (roll := _attack(c)) and roll.melee)
_of_moment(
    "ranged", "it " + IS + "a ranged attack", lambda c, _: (roll := _attack(c)) and not roll.melee
)
_of_moment("attack", "it " + IS + "an attack", lambda c, _: _attack(c))
_of_moment("weapon", "it " + IS + "a weapon attack", lambda c, _: _attack(c) and not _spell(c, ()))
_of_moment("spell", "it " + IS + "{Names|a spell}", _spell, lambda _: True)
_of_moment("magical", "it " + IS + "magical", lambda c, _: c.use and c.use.is_magical)
_of_moment(
    "advantage",
    "the roll [had/lacked] Advantage",
    lambda c, _: (roll := _attack(c) or _test(c)) and roll.edge > 0,
)
_of_moment(
    "disadvantage",
    "the roll [had/lacked] Disadvantage",
    lambda c, _: (roll := _attack(c) or _test(c)) and roll.edge < 0,
)
_of_moment(
    "critical", "it " + IS + "a Critical Hit", lambda c, _: (roll := _attack(c)) and roll.critical
)
_of_moment(
    "test",
    "the roll " + IS + "a {}",
    lambda c, words: (roll := _test(c)) and roll.kind in words,
    _among("attack", "save", "check"),
)
_of_moment(
    "failing", "the roll " + IS + "failing", lambda c, _: (roll := _test(c)) and not roll.success
)
_of_moment(
    "natural",
    "the d20 " + IS + "{}",
    lambda c, words: (roll := _test(c)) and str(roll.natural) in words,
    _number,
)
_of_moment(
    "ability",
    "it [uses/does not use] {}",
    lambda c, words: (roll := _test(c)) and roll.ability in words,
    _among(*ABILITIES),
)
_of_moment(
    "purpose",
    "it " + IS + "for {}",
    lambda c, words: (roll := _test(c)) and {roll.purpose, roll.skill} & {*words},
    bool,
)
_of_moment(
    "against",
    "it " + IS + "against being {}",
    lambda c, words: (roll := _test(c)) and {*roll.against} & {*words},
    bool,
)
_of_moment(
    "damage",
    "the damage " + IS + "{}",
    lambda c, words: any(_harm(c).get(each) for each in words),
    _among(*DAMAGE_TYPES),
)
_of_moment("failed-by", "the save [fails/does not fail] by {} or more", _failed_by, _number)
_of_moment("dropped", "this [drops/does not drop] it to 0 HP", _dropped)
_of_moment(
    "action",
    "it " + IS + "with {Names}",
    lambda c, words: c.use and c.use.action.key in words,
    bool,
)
_of_moment(
    "property",
    "the weapon " + IS + "{}",
    lambda c, words: c.use and {*c.use.action.properties} & {*words},
    _among(*get_args(Property)),
)
_of_moment(
    "option",
    "{} " + IS + "chosen",
    lambda c, words: (
        (c.held.params.get("option") or (c.use and c.use.params.get("option"))) in words
    ),
    bool,
)
_of_moment(
    "opportunity", "it " + IS + "an Opportunity Attack", lambda c, _: c.use and c.use.opportunity
)
_of_moment(
    "slot",
    "the slot " + IS + "level {} or higher",
    lambda c, words: _param(c, "slot") >= int(words[0]),
    _number,
)
_of_moment(
    "components",
    "it " + IS + "cast with components",
    lambda c, _: isinstance(c.moment, Attempt) and c.moment.use.noticed,
)


_of_moment(
    "chosen-skill",
    "it " + IS + "with the chosen skill",
    lambda c, _: (roll := _test(c)) and roll.skill == c.held.params.get("skill", roll.skill),
)


def _param(c: Context, key: str) -> int:
    """A modifier reads its effect's; a step reads its use's."""
    own = c.held.params if key in c.held.params or not c.use else c.use.params
    return int(own.get(key, 0))


def _sum(parts: dict[str, int], kinds: Words) -> int:
    return sum(amount for kind, amount in parts.items() if not kinds or kind in kinds)


def _modifier(ability: Ability) -> None:
    value(ability)(lambda c, words: numbers.modifier(c.fight, c.source if words else c.me, ability))


for _ability in ABILITIES:
    _modifier(_ability)  # `cha:source` is that of the effect's or aura's maker
value("spell")(lambda c, _: _param(c, "modifier") or (c.use.modifier if c.use else 0))
value("proficiency")(lambda c, _: c.me.stats.proficiency)
value("level")(lambda c, _: c.me.stats.level or max(1, int(c.me.stats.cr)))
value("slot")(lambda c, _: _param(c, "slot"))
value("upcast")(lambda c, words: _param(c, "upcast") * _times(words))
value("dealt")(lambda c, words: _sum(c.use.dealt, words) if c.use else 0)
value("amount")(lambda c, words: _sum(_harm(c), words))
value("pool")(lambda c, words: sum(c.me.pools.get(each, 0) for each in words))
value("exhaustion")(lambda c, words: numbers.exhaustion(c.fight, c.me) * _times(words))


def _times(words: Words) -> int:
    return int(words[0]) if words and _number(words[0]) else 1
