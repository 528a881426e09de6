"""What heroes are made from: classes, species, backgrounds, feats, equipment and magic items."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, JsonValue

from fracas.content import Automation, Entry
from fracas.dice import Dice
from fracas.models import Id, Model, Name, Text, at_most
from fracas_dnd5e.schema.blocks import DamageTypes, Senses
from fracas_dnd5e.terms import Ability, DamageType, Feet, Mastery, Property, Size, Skill


def listed(kind: str) -> Any:
    """For an id that a form offers as a list of that kind's entries."""
    return Field(json_schema_extra={"listed": kind, "unset": "The usual"})


USUAL: Any = Field(json_schema_extra={"unset": "The usual"})
"""For a choice that is made for the hero if it is left empty."""


Level = Annotated[int, Field(ge=1, le=20)]
Ids = Annotated[tuple[Id, ...], at_most(80)]
Abilities = Annotated[tuple[Ability, ...], at_most(6)]
Skills = Annotated[tuple[Skill, ...], at_most(18)]
Formula = Annotated[
    str,
    Field(max_length=80),
    BeforeValidator(lambda given: str(given) if isinstance(given, int) else given),
]
"""A number, or one that `formulas` works out."""
Written = Annotated[tuple[dict[str, JsonValue], ...], at_most(16)]
"""Parts of a stat block with formulas in them. They are checked as a hero is built."""
Kinds = Annotated[tuple[Annotated[str, Field(max_length=80)], ...], at_most(12)]
"""Of weapon. Each is words that must all fit, such as `martial light` or `unarmed`."""
Training = Literal["light", "medium", "heavy", "shield"]
Plus = Annotated[int, Field(ge=0, le=3, description="1 to 3 if it is magical")]


class Choose(Model):
    """Feats or options, of any of those groups."""

    of: Ids = Field(min_length=1)
    count: Formula = "1"
    default: Ids = ()


class ChooseSkills(Model):
    count: int = Field(ge=1, le=18)
    of: Skills = Field(default=(), description="If not any")


class Granted(Model):
    """A spell that is always prepared. With no `spell`, the hero chooses `count` of them."""

    spell: Id | None = None
    at: Level = Field(default=1, description="The level from which it has it")
    count: Formula = "1"
    lists: Ids = Field(default=(), description="The classes whose spells it may choose, or any")
    lowest: int = Field(default=0, ge=0, le=9)
    highest: Formula = "0"
    default: Ids = ()
    uses: Formula = Field(default="0", description="Castings with no slot")
    per: Literal["day", "short-rest"] = "day"
    slots: bool = Field(default=True, description="Slots can cast it, as well as its free castings")
    at_will: bool = False
    only: Literal["ritual", "action"] | None = Field(default=None, description="What may be chosen")
    as_ritual: bool = Field(default=False, description="It is not prepared, and only a Ritual")
    self_only: bool = False


class Unarmored(Model):
    """A base Armor Class, without armor. Only the best counts."""

    base: Formula
    shield: bool = True


class Wield(Model):
    """A better way to use some weapons. Of abilities and dice, the best counts."""

    of: Kinds
    ability: Ability | None = None
    dice: Formula = ""
    to_hit: int = Field(default=0, ge=0, le=10)
    damage: int = Field(default=0, ge=0, le=10)
    attacks: int = Field(default=1, ge=1, le=4)
    proficient: bool = False
    masteries: Annotated[tuple[Mastery, ...], at_most(8)] = Field(
        default=(), description="That may replace one that it can use"
    )
    types: DamageTypes = Field(default=(), description="That it may deal in place of its own")


class Raise(Model):
    """With no `points`, every one of the abilities rises by `each`."""

    of: Abilities = ()
    points: int = Field(default=0, ge=0, le=6)
    each: int = Field(default=2, ge=1, le=30, description="The most that one ability gains")
    most: int = Field(default=20, ge=1, le=30)


class Feature(Model):
    """A later feature of the same name takes its place."""

    name: Name
    icon: Id | None = Field(
        default=None, description="Of its actions", json_schema_extra={"format": "icon"}
    )
    level: Level = Field(default=1, description="In its class; otherwise the hero’s")
    needs: Ids = Field(
        default=(), description="no-armor, no-shield, no-heavy-armor, armor, or a feat or option"
    )
    note: Text = ""
    card: Text = Field(default="", description="In place of the wording of all but its actions")
    manual: Annotated[tuple[Text, ...], at_most(4)] = ()

    modifiers: Written = ()
    triggers: Written = ()
    traits: Written = ()
    actions: Written = ()
    resources: Written = ()
    aura: dict[str, JsonValue] | None = None

    choose: Choose | None = None
    feats: Ids = ()
    options: Ids = Field(default=(), description="Chosen for it")
    spells: Annotated[tuple[Granted, ...], at_most(20)] = ()
    alters: Written = Field(default=(), description="Lasting changes to its spells")
    spell_lists: Ids = Field(default=(), description="More classes whose spells it may prepare")
    borrowed: Formula = Field(default="0", description="How many may be from those; 0 for all")
    skills: Skills = ()
    choose_skills: ChooseSkills | None = None
    expertise: ChooseSkills | None = None
    saves: Abilities = ()
    armor: Annotated[tuple[Training, ...], at_most(4)] = ()
    weapons: Kinds = ()
    masteries: Formula = "0"
    masteries_of: Kinds = Field(default=(), description="If not any that it is proficient with")
    wield: Wield | None = None
    attacks: int = Field(default=1, ge=1, le=4, description="In the Attack action")
    as_attack: Ids = Field(default=(), description="Actions that can replace one of those")
    raises: Raise | None = None
    unarmored: Unarmored | None = None
    ac: Formula = "0"
    hp: Formula = "0"
    initiative: Formula = "0"
    speed: Formula = "0"
    speeds: Annotated[tuple[Literal["fly", "swim", "climb"], ...], at_most(3)] = ()
    senses: Senses | None = None
    resistances: Annotated[tuple[Formula, ...], at_most(13)] = ()
    attunements: int = Field(default=3, ge=3, le=6)


Column = Annotated[dict[Level, int | Formula], Field(max_length=20)]
"""A value from each level at which it changes."""


class Source(Entry):
    """Whatever gives a hero features."""

    numbers: Annotated[dict[Formula, Column], Field(max_length=20)] = Field(default_factory=dict)
    features: Annotated[tuple[Feature, ...], at_most(60)] = ()

    @property
    def automation(self) -> Automation:
        return "partial" if any(each.manual for each in self.features) else super().automation

    def numbers_at(self, level: int) -> dict[str, int | str]:
        return {
            name: column[max(reached)] if (reached := [n for n in column if n <= level]) else 0
            for name, column in self.numbers.items()
        }


class Arm(Model):
    weapon: Annotated[Id, listed("weapons")]
    plus: Plus = 0
    ability: Annotated[Ability | None, USUAL] = Field(default=None, description="Given a choice")
    count: int | None = Field(
        default=None, ge=1, le=99, description="How many it carries, or pieces of ammunition"
    )


def _named(key: str) -> BeforeValidator:
    return BeforeValidator(lambda given: {key: given} if isinstance(given, str) else given)


class Carried(Model):
    item: Annotated[Id, listed("items")]
    count: int = Field(default=1, ge=0, le=20)


Arms = Annotated[tuple[Annotated[Arm, _named("weapon")], ...], at_most(10)]
Items = Annotated[tuple[Annotated[Carried, _named("item")], ...], at_most(16)]


class Kit(Model):
    """What a hero of the class carries unless it chooses, from that level."""

    level: Level = 1
    needs: Ids = Field(default=(), description="Options that it must have taken")
    armor: Id = "no-armor"
    shield: bool = False
    weapons: Arms = ()
    items: Items = ()


class Magic(Model):
    """Its class's `numbers` must have `cantrips` and `prepared`."""

    ability: Ability
    progression: Literal["full", "half", "pact"] = "full"
    cantrips: Ids = Field(default=(), description="Defaults, the best first")
    spells: Ids = Field(default=(), description="Defaults, in the order in which they are gained")


class Proficiencies(Model):
    armor: Annotated[tuple[Training, ...], at_most(4)] = ()
    weapons: Kinds = ()
    choose_skills: ChooseSkills | None = None


class HeroClass(Source):
    hit_die: Literal[6, 8, 10, 12]
    primary: Abilities = Field(min_length=1, description="Multiclassing needs 13 in each")
    either_primary: bool = Field(default=False, description="One of them is enough")
    abilities: Abilities = Field(min_length=6, description="All six, the most useful first")
    saves: Abilities
    first: Proficiencies = Field(title="As a first class")
    later: Proficiencies = Field(default_factory=Proficiencies, title="As a later class")
    skills: Skills = Field(default=(), description="Those that it likes best")
    background: Annotated[Id, listed("backgrounds")] = "soldier"
    subclass: Annotated[Id | None, listed("subclasses")] = None
    kits: Annotated[tuple[Kit, ...], at_most(8)] = ()
    magic: Magic | None = None
    improvements: Annotated[tuple[Level, ...], at_most(10)] = (4, 8, 12, 16)
    boon: Id = "boon-of-combat-prowess"

    def figures(self) -> dict[str, JsonValue]:
        return {"hit_die": self.hit_die, "features": len({each.name for each in self.features})}


class Subclass(Source):
    of: Annotated[Id, listed("classes")] = Field(title="Class")


class Species(Source):
    sizes: Annotated[tuple[Size, ...], at_most(3)] = Field(default=("medium",), min_length=1)
    speed: Feet = 30


class Background(Source):
    abilities: Abilities = Field(min_length=3)


class Feat(Source):
    """A feat, or any other option: an invocation, a lineage, a kind of Metamagic."""

    group: Id = "general"
    level: Level = Field(default=1, description="For an option, in the class that offers it")
    needs: Ids = Field(default=(), description="Features or options that it must have")
    needs_13: Abilities = Field(default=(), description="In any one of these")
    repeatable: bool = False

    def figures(self) -> dict[str, JsonValue]:
        return {"group": self.group, "level": self.level}


class Item(Source):
    """Its features may name `{count}`, which is how many are carried."""

    attunement: bool = False
    spellcaster: bool = Field(default=False, description="Only a spellcaster can attune to it")
    consumable: bool = False


class Weapon(Entry):
    icon: Id = Field(default="broadsword", json_schema_extra={"format": "icon"})
    martial: bool = False
    ranged: bool = False
    dice: Dice
    type: DamageType
    versatile: Dice | None = None
    range: Feet | None = None
    long_range: Feet | None = None
    properties: Annotated[tuple[Property, ...], at_most(12)] = ()
    mastery: Mastery | None = None
    couched: bool = Field(default=False, description="It is not Two-Handed for one who is Riding")

    def fits(self, kinds: tuple[str, ...], *more: str) -> bool:
        words = {self.id, *self.properties, *more, "ranged" if self.ranged else "melee"}
        if "unarmed" in words:
            words.discard("melee")
        else:
            words |= {"weapon", "martial" if self.martial else "simple"}
        return any(words.issuperset(kind.split()) for kind in kinds)

    def figures(self) -> dict[str, JsonValue]:
        return {"damage": f"{self.dice} {self.type}", "mastery": self.mastery}


class MainWeapon(Weapon):
    """The first melee weapon that a hero lists, which is of the kind `main` as well."""

    def fits(self, kinds: tuple[str, ...], *more: str) -> bool:
        return super().fits(kinds, "main", *more)


class Armor(Entry):
    icon: Id = Field(default="breastplate", json_schema_extra={"format": "icon"})
    weight: Literal["none", "light", "medium", "heavy"]
    ac: int = Field(ge=1, le=30, title="Armor Class")
    strength: int = Field(default=0, ge=0, le=30, description="With less, Speed falls by 10 ft")
    noisy: bool = Field(default=False, description="Disadvantage on Stealth")

    def figures(self) -> dict[str, JsonValue]:
        return {"ac": self.ac, "weight": self.weight}
