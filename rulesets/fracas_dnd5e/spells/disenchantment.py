"""What antimagic takes from magic items: their bonuses to hit, damage, AC, saves and scores."""

import re
from collections.abc import Callable, Iterator
from typing import Any, Literal

from fracas.dice import Dice
from fracas.models import Name
from fracas_dnd5e import numbers
from fracas_dnd5e.heroes.career import Career
from fracas_dnd5e.moments import Context
from fracas_dnd5e.schema.rules import Behaviour, Clause, Stat, modifies
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.state import Combatant
from fracas_dnd5e.terms import ABILITIES, Ability


@predicate("magic-weapon", "it [is/is not] an attack with a magic weapon")
def _is_magic_weapon(c: Context, who: Combatant | None, _: tuple[str, ...]) -> bool:
    action = c.use.action if c.use and "spell" not in c.use.params else None
    return bool(action and action.magical and action.is_attack and action.ability)


def _plus(c: Context) -> int:
    """A weapon's name ends in its bonus."""
    if not c.use or not _is_magic_weapon(c, None, ()):
        return 0
    found = re.search(r"\+(\d)$", c.use.action.name)
    return int(found[1]) if found else 0


def _worn(c: Context) -> Iterator[Any]:
    """The features of its items."""
    library = c.fight.library
    for key in c.me.stats.gear if c.me.stats.hero else ():
        if key in library.ids("items"):
            yield from library.get("items", key).features  # type: ignore[attr-defined]


def _less(stat: Stat, amount: int) -> Clause | None:
    return Clause(on=stat, dice=Dice((), -amount)) if amount else None


def _bare_scores(c: Context) -> dict[Ability, int]:
    """A hero's before any item raises them."""
    stats = c.me.stats
    if _bare_scores not in stats.derived:
        hero = getattr(stats, "choices", None)
        raised = hero and any(each.raises for each in _worn(c))
        stats.derived[_bare_scores] = (
            Career(hero, c.fight.library).scores if hero and raised else {}
        )
    return stats.derived[_bare_scores]  # type: ignore[no-any-return]


def _sapping(ability: Ability) -> Callable[[Any, Context], Clause | None]:
    @modifies("score")
    def sap(self: Any, c: Context) -> Clause | None:
        own = c.me.stats.scores[ability]
        lost = own - _bare_scores(c).get(ability, own)
        return Clause(on="score", of=(ability,), dice=Dice((), -lost)) if lost else None

    return sap


class Disenchanting(Behaviour):
    """In a zone."""

    behaviour: Literal["disenchanting"]
    name: Name = "Disenchanting"

    def describe(self) -> str:
        return "magic weapons, armor and other worn items lose their bonuses"

    sap_str, sap_dex, sap_con, sap_int, sap_wis, sap_cha = map(_sapping, ABILITIES)

    @modifies("attack")
    @modifies("damage")
    def blunt(self, c: Context) -> Clause | None:
        return _less("attack", _plus(c))

    @modifies("attacked")
    @modifies("damage-taken")
    def blunt_from_outside(self, c: Context) -> Clause | None:
        outside = c.other and not numbers.has(c.fight, c.other, "antimagic")
        return _less("attacked", _plus(c)) if outside else None

    @modifies("ac")
    def strip(self, c: Context) -> Clause | None:
        if not (hero := getattr(c.me.stats, "choices", None)):
            return None
        shield = int(hero.shield) if (hero.shield or "").startswith("+") else 0
        added = shield + sum(int(each.ac) for each in _worn(c) if each.ac.isdecimal())
        return _less("ac", hero.armor_plus + min(added, getattr(c.me.stats, "ac_added", 0)))

    @modifies("save")
    def expose(self, c: Context) -> Clause | None:
        worn = [each.name for each in _worn(c)]
        given = (each.rules() for each in c.me.stats.traits if each.name in worn)
        clauses = (clause for rules in given if rules for clause in rules.modifiers)
        return _less("save", sum(each.dice.bonus for each in clauses if each.on == "save"))
