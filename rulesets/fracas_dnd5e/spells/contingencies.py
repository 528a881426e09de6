"""Contingency: a spell that is paid for now, and takes effect on its caster later."""

from typing import Any, Literal

from pydantic import Field

from fracas.questions import Option
from fracas_dnd5e import book, casting, lasting
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.deeds import Deed
from fracas_dnd5e.performers import performs, tailors
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.schema.lasting import Apply
from fracas_dnd5e.schema.spells import Spell
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.use import Use

_NONE = Option("none", "One that the game master runs")
_CUES: dict[str, tuple[str, dict[str, Any]]] = {
    "bloodied": ("it is Bloodied", {"on": "damaged", "when": ["self.bloodied", "not self.down"]}),
    "damaged": ("it takes damage", {"on": "damaged", "when": ["got-through", "not self.down"]}),
    "said": ("the game master says", {}),
}


class Contingent(Step):
    """Settings pick the spell, which spends its lowest slot too, and what sets it off."""

    do: Literal["contingent"]
    level: int = Field(ge=0, le=9, description="The highest")

    def describe(self) -> str:
        return f"a spell of level {self.level} or lower waits to take effect on you"


def _storable(fight: Fight, me: Combatant, level: int) -> dict[str, Deed]:
    found = {}
    for deed in book.of(fight, me).deeds:
        if deed.known and isinstance(spell := deed.action, Spell) and spell.level <= level:
            quick = spell.cost == "action" and not (spell.minutes or spell.narrative)
            on_itself = not spell.area and (spell.helpful or not spell.furthest)
            paid = not deed.takes_slot or casting.slots_for(fight, me, deed)
            if quick and paid and (on_itself or _moves_it(spell)):
                found[deed.key] = deed
    return found


def _moves_it(spell: Spell) -> bool:
    return any("teleport" in getattr(step, "do", "") for step in spell.steps)


@tailors(Contingent)
def _ask(step: Contingent, draft: Draft) -> None:
    spells = _storable(draft.fight, draft.me, step.level)
    draft.ask("store", "Holds", (_NONE, *(Option(key, d.label) for key, d in spells.items())))
    draft.ask("when", "When", (Option(key, cue[0].capitalize()) for key, cue in _CUES.items()))


@performs(Contingent)
def _prepare(step: Contingent, use: Use) -> None:
    fight, me = use.fight, use.me
    written: dict[str, Any] = {"do": "apply", "name": use.action.name}
    if deed := _storable(fight, me, step.level).get(use.settings.get("store", "")):
        stored, spell = casting.begin(fight, me, deed, []), deed.action
        assert isinstance(spell, Spell)
        if not casting.cast(stored, deed):
            return
        cast = {"do": "cast", "spells": [spell.id], "level": stored.params["slot"] or None}
        steps = [{"do": "remove"}, cast | {"components": False, "self_only": not _moves_it(spell)}]
        told, cue = _CUES[use.settings.get("when", "said")]
        written |= {
            "summary": f"{spell.name} takes effect on it when {told}",
            "triggers": [cue | {"steps": steps}] * bool(cue),
            "actions": [{"name": "Set Off Contingency", "cost": "free", "steps": steps}],
        }
    lasting.apply(use, Apply.model_validate(written))
