"""Keeping allies safe from one's own spell, as Careful Spell and Sculpt Spells do."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from fracas.questions import Option, Question
from fracas_dnd5e import space
from fracas_dnd5e.deeds import Deed
from fracas_dnd5e.heroes.alterations import parts
from fracas_dnd5e.schema.spells import Spell
from fracas_dnd5e.schema.steps import Save
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.use import Use

_SURE = "surely spared"


def forces_save(me: Combatant, spell: Spell) -> bool:
    known = me.stats.derived
    if (key := (forces_save, spell.id)) not in known:
        known[key] = any(isinstance(each, Save) for each in parts(spell))
    return bool(known[key])


def allies(fight: Fight, me: Combatant) -> list[Combatant]:
    """The fallen as well."""
    return [c for c in fight.creatures if c.present and c.side == me.side and c is not me]


def foretold(deed: Deed, among: Sequence[Combatant]) -> Deed:
    """For previews, which cannot tell whether there will be too many."""
    return replace(deed, params={**(deed.params or {}), "spared": " ".join(c.id for c in among)})


def choose(use: Use, title: str, among: Sequence[Combatant], most: int) -> None:
    """Those whom it catches come first, and then the nearest, who may yet walk into it."""
    spared = str(use.params.get(_SURE, "")).split()
    left = sorted((c for c in among if c.id not in spared), key=partial(space.apart, use.me))
    caught = [each for each in left if each in use.targets]
    chosen = [*caught, *(each for each in left if each not in caught)][:most]
    for place in range(most) if len(caught) > most else ():
        options = tuple(Option(each.id, each.name) for each in caught)
        weakest = min(caught, key=lambda each: each.pools["hp"])
        text = f"Whom does {use.action.name} spare? ({place + 1} of {most})"
        answer = use.fight.ask(use.me, Question("spare", title, text, options, weakest.id))
        chosen[place] = use.fight.by_id[answer]
        caught.remove(chosen[place])
    use.params["spared"] = use.params[_SURE] = " ".join([*spared, *(c.id for c in chosen)])
