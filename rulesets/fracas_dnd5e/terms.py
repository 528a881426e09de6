"""The game's fixed lists of words, and the bounds on its numbers."""

from typing import Annotated, Literal, get_args

from pydantic import Field

CELL = 5
"""Feet."""

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
ABILITIES: dict[Ability, str] = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}

Skill = Literal[
    "acrobatics", "animal-handling", "arcana", "athletics", "deception", "history",
    "insight", "intimidation", "investigation", "medicine", "nature", "perception",
    "performance", "persuasion", "religion", "sleight-of-hand", "stealth", "survival",
]  # fmt: skip

SKILL_ABILITY: dict[Skill, Ability] = {
    "athletics": "str",
    **dict.fromkeys(("acrobatics", "sleight-of-hand", "stealth"), "dex"),
    **dict.fromkeys(("arcana", "history", "investigation", "nature", "religion"), "int"),
    **dict.fromkeys(("animal-handling", "insight", "medicine", "perception", "survival"), "wis"),
    **dict.fromkeys(("deception", "intimidation", "performance", "persuasion"), "cha"),
}

DamageType = Literal[
    "acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic",
    "piercing", "poison", "psychic", "radiant", "slashing", "thunder",
]  # fmt: skip
DAMAGE_TYPES: tuple[str, ...] = get_args(DamageType)

CreatureType = Literal[
    "aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey",
    "fiend", "giant", "humanoid", "monstrosity", "ooze", "plant", "undead",
]  # fmt: skip

Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
SIZE_RANK: dict[Size, int] = {size: rank for rank, size in enumerate(get_args(Size))}

ConditionName = Literal[
    "blinded", "charmed", "deafened", "exhaustion", "frightened", "grappled", "incapacitated",
    "invisible", "paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned",
    "unconscious",
]  # fmt: skip

Cost = Literal["action", "bonus-action", "reaction", "free", "legendary", "lair"]
COSTS: dict[Cost, str] = {
    "action": "Action",
    "bonus-action": "Bonus Action",
    "reaction": "Reaction",
    "free": "Free",
    "legendary": "Legendary Action",
    "lair": "Lair Action",
}

Mode = Literal["walk", "fly", "swim", "climb", "burrow"]
Period = Literal["day", "short-rest", "round", "turn"]
"""When uses come back: a Long Rest, any rest, the start of its own turn, or of anyone's."""

Duration = Literal[
    "start-of-its-next-turn", "end-of-its-next-turn",
    "start-of-your-next-turn", "end-of-your-next-turn", "end-of-this-turn", "end-of-round",
    "1-round", "6-rounds", "1-minute", "10-minutes",
    "1-hour", "2-hours", "4-hours", "8-hours", "24-hours",
]  # fmt: skip
"""`its` is the target's, and `your` the user's. Time is counted in the user's turns."""
ROUNDS: dict[Duration, int] = {
    "1-round": 1,
    "6-rounds": 6,
    "1-minute": 10,
    "10-minutes": 100,
    "1-hour": 600,
    "2-hours": 1200,
    "4-hours": 2400,
    "8-hours": 4800,
    "24-hours": 14400,
}

Property = Literal[
    "ammunition", "finesse", "heavy", "light", "loading", "reach", "thrown", "two-handed",
    "versatile", "unarmed", "silvered", "adamantine",
]  # fmt: skip
Mastery = Literal["cleave", "graze", "nick", "push", "sap", "slow", "topple", "vex"]

CommonAction = Literal["dash", "disengage", "dodge", "hide"]

Bonus = Annotated[int, Field(ge=-20, le=40)]
Feet = Annotated[int, Field(ge=0, le=5280, multiple_of=CELL)]


_SMALL = ("of", "and", "the", "with", "without", "from", "to", "or")


def titled(word: str) -> str:
    first, *rest = word.split("-")
    return " ".join([first.title(), *(each if each in _SMALL else each.title() for each in rest)])
