"""A creature's numbers as they are now. Rules read them here, never from the stat block."""

from fracas_dnd5e import book
from fracas_dnd5e.moments import Context
from fracas_dnd5e.schema.blocks import Block
from fracas_dnd5e.schema.phrases import total
from fracas_dnd5e.schema.rules import Ban, Clause
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import SIZE_RANK, Ability, Mode


def flat(clause: Clause, context: Context) -> int:
    """Its amount, dice aside."""
    return clause.dice.bonus + (total(clause.plus, context) if clause.plus else 0)


def _shrugs_off(clause: Clause, context: Context) -> bool:
    """Whether it is magic that would slow one whom no magic slows."""
    if not {"spell", "magical"} & context.held.params.keys():
        return False
    slows = flat(clause, context) < 0 or (clause.times is not None and clause.times < 1)
    return slows and has(context.fight, context.me, "defies-slowing")


def _changed(
    fight: Fight, me: Combatant, key: str, base: int, of: str = "", use: object = None
) -> int:
    """`set` raises the base, then amounts are added, then `times` multiplies."""
    if key not in (fight.memo or book.roster(fight)).keys:
        return base
    added, times, least = 0, 1.0, 0
    for clause, context in book.clauses(fight, me, key, None, None, use):
        if key == "speed" and _shrugs_off(clause, context):
            continue
        if not clause.of or of in clause.of:
            base = max(base, clause.set or 0)
            least = max(least, clause.least or 0)
            added += flat(clause, context)
            times *= 1 if clause.times is None else clause.times
    found = int((base + added) * times)
    return max(least, found) if least else found


def has(fight: Fight, me: Combatant, flag: str) -> bool:
    key = "has:" + flag
    return key in (fight.memo or book.roster(fight)).keys and bool(book.clauses(fight, me, key))


def count(fight: Fight, me: Combatant, flag: str) -> int:
    """The sum of the amounts with which it has that flag."""
    return sum(flat(*each) for each in book.clauses(fight, me, "has:" + flag))


def cannot(fight: Fight, me: Combatant, ban: Ban, other: Combatant | None = None) -> str:
    """The name of what forbids it; empty if nothing does."""
    if (key := "cannot:" + ban) not in (fight.memo or book.roster(fight)).keys:
        return ""
    found = book.clauses(fight, me, key, other)
    return found[0][1].held.label if found else ""


def incapacitated(me: Combatant) -> bool:
    return me.state != "up" or "incapacitated" in me.conditions


def own_block(fight: Fight, me: Combatant) -> Block:
    """Its own stat block, whatever form it is in."""
    return fight.library.creature(me.true_form) if me.true_form else me.stats  # type: ignore[return-value]


def types(fight: Fight, me: Combatant) -> tuple[str, ...]:
    """Its creature type, and its tags."""
    stats = own_block(fight, me) if me.true_form and has(fight, me, "keeps-type") else me.stats
    for effect in reversed(fight.state.effects) if me.conditions else ():
        if effect.target == me.id and (rule := book.rule_of(effect)) and rule.masks:
            return str(effect.params.get("option", stats.type)), *stats.tags
    return stats.type, *stats.tags


def ac(fight: Fight, me: Combatant) -> int:
    return _changed(fight, me, "ac", me.stats.ac) if "ac" in fight.at_work else me.stats.ac


def max_hp(fight: Fight, me: Combatant) -> int:
    return max(0, _changed(fight, me, "max-hp", own_block(fight, me).hp) + me.max_hp_change)


def bloodied(fight: Fight, me: Combatant) -> bool:
    return 2 * me.pools["hp"] <= max_hp(fight, me)


def score(fight: Fight, me: Combatant, ability: Ability) -> int:
    return max(0, _changed(fight, me, "score", me.stats.scores[ability], ability))


def modifier(fight: Fight, me: Combatant, ability: Ability) -> int:
    return (score(fight, me, ability) - 10) // 2


def bonus(fight: Fight, me: Combatant, ability: Ability, printed: int | None) -> int:
    """A save's or a skill's: a printed one moves with the ability's score."""
    if printed is not None and "score" not in fight.at_work:
        return printed
    now = modifier(fight, me, ability)
    return now if printed is None else printed + now - me.stats.modifier(ability)


def save_bonus(fight: Fight, me: Combatant, ability: Ability) -> int:
    return bonus(fight, me, ability, me.stats.saves.get(ability))


def save_dc(fight: Fight, me: Combatant, base: int, use: object = None) -> int:
    return _changed(fight, me, "save-dc", base, use=use)


def reach(fight: Fight, me: Combatant, base: int) -> int:
    return _changed(fight, me, "reach", base) if "reach" in fight.at_work else base


def sense(fight: Fight, me: Combatant, name: str) -> int:
    return _changed(fight, me, "sense", getattr(me.stats.senses, name), name)


def light(fight: Fight, me: Combatant) -> int:
    """How far it sheds Bright Light, in feet."""
    return _changed(fight, me, "light", 0)


def speed(fight: Fight, me: Combatant, mode: Mode = "walk") -> int:
    """A modifier that names a mode and no number grants it at the walking Speed."""
    base: int = me.stats.speed if mode == "walk" else getattr(me.stats.speeds, mode)
    if "speed" in fight.at_work or "cannot:move" in fight.at_work:
        if cannot(fight, me, "move"):
            return 0
        if mode != "walk":
            given = (c for c, _ in book.clauses(fight, me, "speed") if mode in c.of)
            bare = (c for c in given if not base or not (c.dice.bonus or c.plus or c.times))
            if not (base := max([base, *(c.set or me.stats.speed for c in bare)])):
                return 0
        return base and max(0, _changed(fight, me, "speed", base, mode))
    return base


def size(fight: Fight, me: Combatant) -> int:
    """Its rank among the sizes, from 0 for Tiny."""
    rank, grown = SIZE_RANK[me.stats.size], 0
    if not me.conditions:
        return rank
    for effect in fight.state.effects:
        if effect.target == me.id and (rule := book.rule_of(effect)):
            rank, grown = SIZE_RANK[rule.size] if rule.size else rank, rule.grows or grown
    return min(len(SIZE_RANK) - 1, max(0, rank + grown)) if grown else rank


def exhaustion(fight: Fight, me: Combatant) -> int:
    return len(fight.effects_on(me, "exhaustion"))


def immune(fight: Fight, me: Combatant, condition: str, by: Combatant | None = None) -> bool:
    if condition in me.stats.condition_immunities:
        return True
    found = book.clauses(fight, me, "immunity", by)
    return bool(found) and any(condition in clause.of for clause, _ in found)
