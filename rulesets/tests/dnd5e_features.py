"""What the tests of the Bard, Cleric, Druid, Paladin and Ranger share."""

from dnd5e_heroes import DUMMY, hero
from dnd5e_scenes import scene

import fracas
from fracas_dnd5e import Dnd5e, numbers


def company(ada, foe=DUMMY, at=(3, 2), pools=None, **others):
    """Ada acts first, then the foe. Each other is `(block, at, hp)`; an ally's id starts with a."""
    table = scene()
    table.add("ada", ada, "party", (2, 2), initiative=20, pools=pools or {})
    table.add("foe", foe, "foes", at, initiative=15)
    for place, (name, (stats, where, *hp)) in enumerate(others.items()):
        side, left = "party" if name[0] == "a" else "foes", {"hp": hp[0]} if hp else {}
        table.add(name, stats, side, where, initiative=10 - place, pools=left)
    table.play()
    return table


def number(table, what, who, *more):
    return getattr(numbers, what)(table.table.fight, table[who], *more)


def notes(table):
    return " ".join(getattr(event, "text", "") for event in table.table.log)


def rested(ada, rest, **pools):
    """The party, once it has rested."""
    party = fracas.Party(
        ruleset="dnd5e",
        name="Ours",
        members=[{"id": "ada", "from": "ada", "pools": pools}],
        homebrew={"creatures": [{"id": "ada", "name": "Ada"} | ada]},
    )
    return party.do(rest, seed=1)[0]


def unproved(of, tests):
    """The features of the class, its subclass and its options that no test claims."""
    library = Dnd5e().library()
    sources = [own := library.get("classes", of), library.get("subclasses", own.subclass)]
    groups = {g for s in sources for f in s.features if f.choose for g in f.choose.of}
    sources += [each for each in library.all("options") if each.group in groups]
    shown = {name for test in tests.values() for name in getattr(test, "proves", ())}
    return {feature.name for each in sources for feature in each.features} - shown


def spells_of(of, level, **choices):
    """Those of its class, by id."""
    stats = Dnd5e().library().read("creatures", {"name": "Ada"} | hero(of, level, **choices))
    return {known.spell: known for known in stats.spellcasting[0].spells}
