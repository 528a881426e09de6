"""The small forms that make a hero, and those of what it does between fights."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import Field

from fracas.content import Library
from fracas.dice import Dice
from fracas.models import Id, Model, Name
from fracas.ruleset import Activity, Generator
from fracas_dnd5e.heroes.hero import ClassId, HeroBlock
from fracas_dnd5e.heroes.schema import Level, listed
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import Bonus, Skill

_NAMES = (
    *("Alder", "Brenna", "Corin", "Dessa", "Edric", "Fenna", "Garrick", "Hesper", "Ilya", "Joss"),
    *("Kestrel", "Linnet", "Maro", "Nessa", "Orrin", "Petra", "Quill", "Rowan", "Sable", "Tamsin"),
)


class NewHero(Model):
    hero_class: ClassId = Field(alias="class", title="Class")
    species: Annotated[Id, listed("species")] = "human"
    level: Level = 1
    name: Name | None = Field(default=None, description="Leave it blank to be given one")


class PaperHero(Model):
    name: Name
    ac: int = Field(ge=0, le=40, title="Armor Class")
    hp: int = Field(ge=1, le=9999, title="Hit Points")
    initiative: Bonus = Field(default=0, title="Initiative bonus")
    level: Level = Field(default=1, description="For the encounter’s difficulty")


class LevelUp(Model):
    hero_class: Annotated[Id | None, listed("classes")] = Field(
        default=None, alias="class", title="Class", description="If not its first"
    )
    feat: Annotated[Id | None, listed("feats")] = Field(
        default=None, description="If this level gives one"
    )


class Roll(Model):
    roll: Literal[
        Skill,
        "strength-check", "dexterity-check", "constitution-check",
        "intelligence-check", "wisdom-check", "charisma-check",
        "strength-save", "dexterity-save", "constitution-save",
        "intelligence-save", "wisdom-save", "charisma-save",
    ] = "perception"  # fmt: skip
    dc: int = Field(default=15, ge=1, le=40, title="DC")


def _new_hero(values: NewHero, library: Library, roll: Callable[[Dice], int]) -> dict[str, Any]:
    taken = {each.name for each in library.own("creatures")}
    names = [each for each in _NAMES if each not in taken] or _NAMES
    name = values.name or names[(roll(Dice.of(1, 100)) - 1) % len(names)]
    return {"kind": "hero"} | values.model_dump(exclude_defaults=True) | {"name": name}


def _paper_hero(values: PaperHero, _: Library, __: Callable[[Dice], int]) -> dict[str, Any]:
    note = "The player rolls from the sheet, and the game master enters the result."
    return values.model_dump() | {
        "hero": True,
        "actions": [{"name": "Use the sheet", "note": note}],
    }


def _level_up(fight: Fight, values: LevelUp, me: Combatant) -> None:
    from fracas_dnd5e.heroes import camp

    camp.level_up(fight, values, me)


def _why_no_level(_: Fight, me: Combatant) -> str:
    if not isinstance(me.stats, HeroBlock):
        return "it has no class"
    return "it is level 20" * (me.stats.level == 20)


def _roll(fight: Fight, values: Roll, *members: Combatant) -> None:
    from fracas_dnd5e.heroes import camp

    camp.roll(fight, values, *members)


GENERATORS = (
    Generator(
        "hero",
        "Build a hero",
        "Everything else is chosen to suit the class. Edit the hero to change any of it.",
        _new_hero,
        NewHero,
    ),
    Generator(
        "paper",
        "Hero on paper",
        "For a player who keeps their own sheet and rolls their own attacks.",
        _paper_hero,
        PaperHero,
    ),
)
ACTIVITIES = (
    Activity("group-roll", "Everyone rolls", "Each makes the same check or save.", _roll, Roll),
    Activity("roll", "Check or save", "One D20 Test.", _roll, Roll, lambda fight, me: ""),
    Activity(
        "level-up",
        "Level up",
        "Gain a level, with the fixed Hit Points. Change the sheet afterwards for other choices.",
        _level_up,
        LevelUp,
        _why_no_level,
    ),
)
