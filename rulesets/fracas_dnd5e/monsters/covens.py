"""Hags who work magic together."""

from fracas_dnd5e import space
from fracas_dnd5e.moments import Context
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.state import Combatant
from fracas_dnd5e.terms import CELL


@predicate("in-a-coven", "{who} [has/lacks] two hag allies within {} ft", str.isdecimal)
def _in_a_coven(c: Context, who: Combatant | None, words: tuple[str, ...]) -> bool:
    if not who:
        return False
    hags = (each for each in c.fight.allies(who) if "hag" in each.stats.id.split("-"))
    gaps = (space.apart(who, each) * CELL * (not c.fight.theater) for each in hags)
    return sum(gap <= int(words[0]) for gap in gaps) >= 2
