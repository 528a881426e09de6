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

Imposable = Literal[
    "blinded", "deafened", "incapacitated", "invisible", "paralyzed", "petrified",
    "poisoned", "prone", "restrained", "stunned", "unconscious",
]  # fmt: skip
"""The conditions whose rules are carried out."""

ConditionName = Literal[Imposable, "charmed", "exhaustion", "frightened", "grappled"]
"""All fifteen, since a stat block may be immune to any."""

Cost = Literal["action", "bonus-action"]
"""Each is also the pool that pays it."""
COSTS: dict[Cost, str] = {"action": "Action", "bonus-action": "Bonus Action"}

CommonAction = Literal["dash", "disengage", "dodge", "hide"]

Bonus = Annotated[int, Field(ge=-20, le=40)]
Feet = Annotated[int, Field(ge=0, le=5280, multiple_of=CELL)]
