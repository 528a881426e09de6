"""Greater Restoration, when the caster leaves it to find what is wrong."""

from typing import Literal

from fracas.questions import Option
from fracas_dnd5e.monsters.acting import pick
from fracas_dnd5e.performers import foretells, performs
from fracas_dnd5e.schema.actions import Choice, Step
from fracas_dnd5e.schema.steps import Remove
from fracas_dnd5e.spells.boons import Mend
from fracas_dnd5e.spells.dispelling import LiftCurses, curses
from fracas_dnd5e.use import Use

_GRAVE = {"petrified": 30, "broken-mind": 20, "charmed": 10}
"""In Hit Points, to the app. It spends the slot on nothing less."""


class Diagnose(Step):
    """In an option: of the action's other options, one that has something to cure is run."""

    do: Literal["diagnose"]

    def describe(self) -> str:
        return "whichever of the others would help"


def _helps(step: Step, use: Use) -> bool:
    if isinstance(step, Remove):
        return any(kind in use.target.conditions for kind in step.conditions)
    if isinstance(step, LiftCurses):
        return bool(curses(use.fight, use.target))
    return isinstance(step, Mend) and step.is_needed(use.fight, use.target)


def _cures(use: Use) -> list[Choice]:
    found = (each for each in use.action.options if any(_helps(s, use) for s in each.steps))
    return sorted(found, key=lambda each: -_GRAVE.get(each.key, 0))


@performs(Diagnose)
def _diagnose(step: Diagnose, use: Use) -> None:
    if not (cures := {each.key: each for each in _cures(use)}):
        use.fight.note(f"{use.target.name} has nothing that it cures", use.me)
        return
    options = [Option(key, each.name) for key, each in cures.items()]
    use.run(cures[pick(use.fight, use.me, "Ailment", "Which does it remove?", options)].steps)


@foretells(Diagnose)
def _foretell(step: Diagnose, use: Use) -> float:
    return max((_GRAVE.get(each.key, 0) for each in _cures(use)), default=0)
