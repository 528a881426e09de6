"""Spell Scrolls, as a hero's actions."""

from collections import Counter
from typing import Any

from fracas.errors import BadInput
from fracas.models import slug
from fracas_dnd5e.heroes.career import Career
from fracas_dnd5e.heroes.magic import Repertoire, highest
from fracas_dnd5e.schema.spells import Spell
from fracas_dnd5e.terms import Ability

_DC = (13, 13, 13, 15, 15, 17, 17, 18, 18, 19)
"""By the spell's level. Its attack bonus is 8 less."""
Written = list[dict[str, Any]]


def _reader(career: Career, repertoire: Repertoire, spell: Spell) -> tuple[Ability, dict[str, Any]]:
    """The ability that it casts the spell with, and the check that it must pass first, if any."""
    ways = [
        (highest(path.level, magic), magic.ability)
        for path, magic in repertoire.casters.items()
        if repertoire.lists(path) & {*spell.classes}
    ]
    if ways and spell.level <= max(ways)[0]:
        return max(ways)[1], {}
    if career.has("use-magic-device"):
        check = {"ability": "int", "skill": "arcana", "dc": 10 + spell.level}
        return "int", check if spell.level > 1 else {}
    if not ways:
        raise BadInput(f"scrolls: {spell.name} is not on the list of any of its classes")
    return max(ways)[1], {"ability": max(ways)[1], "dc": 10 + spell.level}


def written(career: Career, repertoire: Repertoire) -> tuple[Written, Written, Written]:
    """The actions, resources and traits."""
    actions, stock, traits = Written(), Written(), Written()
    for spell_id, count in Counter(career.hero.scrolls).items():
        spell = repertoire.spell(spell_id)
        if spell.minutes:
            raise BadInput(f"scrolls: {spell.name} takes too long to cast in a fight")
        ability, check = _reader(career, repertoire, spell)
        pool = f"{spell.name} scrolls"
        cast = {"do": "cast", "spells": [spell_id], "ability": ability, "dc": _DC[spell.level]}
        action = {"name": f"Scroll of {spell.name}", "cost": spell.cost, "steps": [cast]}
        actions.append(action | {"requires": [f"self.pool:{slug(pool)}"]})
        stock.append({"name": pool, "count": count, "per": "never"})
        traits.append({"behaviour": "scroll", "name": action["name"], "pool": pool, **check})
    return actions, stock, traits
