"""Glyph of Warding: a rune that bursts, or a spell that waits for an intruder."""

from dataclasses import replace
from typing import ClassVar, Literal

from pydantic import Field

from fracas.geometry.areas import area
from fracas.questions import Option
from fracas_dnd5e import book, casting, deeds, targeting, zones
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.deeds import Deed
from fracas_dnd5e.performers import performs, tailors
from fracas_dnd5e.schema.actions import Choice, Region, Step, Steps, describe
from fracas_dnd5e.schema.lasting import MakeZone
from fracas_dnd5e.schema.phrases import holds
from fracas_dnd5e.schema.revisions import revised
from fracas_dnd5e.schema.spells import Longer, Spell
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.use import Use

_RUNE = Option("rune", "An explosive rune")
_SLOTS = Option("lowest", "The lowest"), Option("highest", "The highest that the glyph can hold")


class Glyph(MakeZone):
    """A setting lists the spells that it can store. Storing one spends a slot for it too."""

    do: Literal["glyph"]  # type: ignore[assignment]


def _storable(fight: Fight, me: Combatant, level: int) -> dict[str, Deed]:
    return {
        deed.key: deed
        for deed in book.of(fight, me).deeds
        if deed.known
        and isinstance(spell := deed.action, Spell)
        and spell.level <= level
        and not (spell.minutes or spell.narrative or spell.teleports)
        and (spell.area or (spell.furthest and spell.targets == 1))
        and (not deed.takes_slot or casting.slots_for(fight, me, deed))
    }


def _contents(fight: Fight, me: Combatant, level: int) -> dict[str, tuple[Deed, Choice | None]]:
    """Each spell, once for each of its options. The first of them goes by the spell's own key."""
    found: dict[str, tuple[Deed, Choice | None]] = {}
    for key, deed in _storable(fight, me, level).items():
        first, *others = deed.action.options or (None,)
        found[key] = deed, first
        found |= {f"{key}-{each.key}": (deed, each) for each in others if each}
    return found


@tailors(Glyph)
def _ask_spell(step: Glyph, draft: Draft) -> None:
    level = getattr(draft.deed.action, "level", 0) + draft.upcast
    spells = [
        Option(key, f"{deed.label}: {option.name}" if option else deed.label)
        for key, (deed, option) in _contents(draft.fight, draft.me, level).items()
    ]
    draft.ask("store", "Holds", (_RUNE, *spells))
    if spells:
        draft.ask("stored-slot", "Its spell’s slot", _SLOTS)


@performs(Glyph)
def _inscribe(step: Glyph, use: Use) -> None:
    fight, me, key = use.fight, use.me, use.settings.get("store", _RUNE.id)
    zone, most = zones.make(use, step), int(use.params.get("slot", 0))
    deed, option = _contents(fight, me, most).get(key, (None, None))
    if deed:
        stored = casting.begin(fight, me, deed, [])
        stored.params |= {"option": option.key} if option else {}
        slots = [each for each in casting.slots_for(fight, me, deed) if each[1] <= most]
        if slots and use.settings.get("stored-slot") == "highest":
            casting.use_slot(stored, *slots[-1][:2])
        if casting.cast(stored, deed):
            zone.params |= {f"stored {name}": each for name, each in stored.params.items()}
    elif key != _RUNE.id:
        fight.note(f"{me.name} has no slot left to store a spell, so the glyph is a rune", me)


class Discharge(Step):
    """In a glyph's trigger."""

    do: Literal["discharge"]
    area: Region
    steps: Steps = Field(min_length=1)
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return f"its stored spell, or in a {self.area.describe()}: {describe(self.steps)}"


def _release(use: Use, params: dict[str, int | str]) -> None:
    """It lasts its whole duration, and any area is centred on the intruder."""
    fight, intruder = use.fight, use.target
    spell = deeds.spell(fight.library, str(params["spell"]))
    whole = (Longer(slot=1, lasts=spell.concentration, concentration=False),)
    spell = revised(spell, longer=whole) if spell.concentration else spell
    cast = Use(fight, use.me, spell, [intruder], params=params)
    if spell.area:
        targeting.aim_at(cast, intruder)
        cast.cell = intruder.at
    fight.acted(use.me, spell.name, cast.targets, cast.area)
    if spell.area or holds((each for each in spell.affects if each != "seen"), cast.context):
        cast.resolve()


@performs(Discharge)
def _discharge(step: Discharge, use: Use) -> None:
    fight, zone = use.fight, use.held.zone
    if not zone or zone not in fight.state.zones:
        return
    fight.end_zone(zone)
    stored = {k.removeprefix("stored "): v for k, v in zone.params.items() if " " in k}
    if "spell" in stored:
        _release(use, stored)
        return
    x, y = zones.centre(zone)
    cells = area(fight.board, targeting.shape_of(fight, use.me, step.area), use.me, (x + 1, y + 1))
    burst = replace(use, cell=(x + 1, y + 1), shared={}, blow={})
    caught = targeting.caught(burst, step.area, (), fight.within(cells), None)
    fight.acted(use.me, "Explosive Rune", caught, cells)
    for each in caught:
        burst.run_on(each, step.steps)
