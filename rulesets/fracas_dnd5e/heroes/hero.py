"""A hero is written as its choices. Reading it gives the stat block that they come to."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import Field, ValidationInfo, model_serializer

from fracas.content import Entry, Library
from fracas.errors import unknown
from fracas.models import Id, Model, at_most, slug
from fracas_dnd5e.heroes import schema
from fracas_dnd5e.heroes.alterations import ClassCasting
from fracas_dnd5e.heroes.schema import USUAL, Arms, Items, Level, Plus, Skills, listed
from fracas_dnd5e.schema.actions import Action
from fracas_dnd5e.schema.blocks import Block, Experience
from fracas_dnd5e.schema.rules import Traits
from fracas_dnd5e.schema.vocabulary import Register, Tagged
from fracas_dnd5e.terms import Ability

ClassId = Annotated[Id, listed("classes")]
SubclassId = Annotated[Id | None, listed("subclasses")]
SpellIds = Annotated[tuple[Annotated[Id, listed("spells")], ...], at_most(60)]
Score = Annotated[int | None, Field(ge=3, le=20)]


class Levels(Model):
    hero_class: ClassId = Field(alias="class", title="Class")
    level: Level = 1
    subclass: SubclassId = None


class Scores(Model):
    strength: Score = Field(default=None, alias="str", title="Strength")
    dexterity: Score = Field(default=None, alias="dex", title="Dexterity")
    constitution: Score = Field(default=None, alias="con", title="Constitution")
    intelligence: Score = Field(default=None, alias="int", title="Intelligence")
    wisdom: Score = Field(default=None, alias="wis", title="Wisdom")
    charisma: Score = Field(default=None, alias="cha", title="Charisma")


class Hero(Entry):
    """What is left blank takes its class's default. A list that is too short is filled up."""

    hero_class: ClassId = Field(alias="class", title="Class")
    level: Level = Field(default=1, description="In that class")
    subclass: SubclassId = None
    species: Annotated[Id, listed("species")] = "human"
    background: Annotated[Id | None, listed("backgrounds")] = None
    size: Annotated[Literal["small", "medium"] | None, USUAL] = None
    armor: Annotated[Id | None, listed("armor")] = None
    armor_plus: Plus = 0
    shield: Annotated[Literal["none", "plain", "+1", "+2", "+3"] | None, USUAL] = None
    hp: int | None = Field(default=None, ge=1, le=999, title="Hit Points", description="If rolled")
    spell_ability: Annotated[Literal["int", "wis", "cha"] | None, USUAL] = Field(
        default=None, description="For the spells of its species and feats"
    )
    exhaustion: int = Field(default=0, ge=0, le=5)
    experience: Experience = 0
    abilities: Scores | None = Field(default=None, title="Scores, before increases")
    multiclass: Annotated[tuple[Levels, ...], at_most(11)] = Field(
        default=(), title="Other classes"
    )
    increases: Annotated[tuple[Ability, ...], at_most(30)] = Field(
        default=(), description="Each is +1: three from its background, then those of its feats"
    )
    feats: Annotated[tuple[Annotated[Id, listed("feats")], ...], at_most(16)] = ()
    options: Annotated[tuple[Annotated[Id, listed("options")], ...], at_most(30)] = Field(
        default=(), description="Its lineage, invocations, Metamagic and the like"
    )
    skills: Skills = ()
    expertise: Skills = ()
    weapons: Arms = ()
    masteries: Annotated[tuple[Annotated[Id, listed("weapons")], ...], at_most(12)] = ()
    spells: SpellIds = Field(default=(), description="Its classes’ cantrips and prepared spells")
    feature_spells: SpellIds = Field(default=(), description="Chosen for a feat or a feature")
    items: Items = ()
    scrolls: SpellIds = ()
    favorites: SpellIds = Field(default=(), description="The spells that lead its action bar")
    traits: Traits = Field(default=(), title="Traits of your own")
    actions: Annotated[tuple[Action, ...], at_most(20)] = Field(
        default=(), title="Actions of your own"
    )

    @property
    def classes(self) -> tuple[Levels, ...]:
        first = {"class": self.hero_class, "level": self.level, "subclass": self.subclass}
        return (Levels.model_validate(first), *self.multiclass)

    def changed(self, **fields: Any) -> dict[str, Any]:
        """As it would be written, with those choices made instead."""
        return {"kind": "hero"} | self.model_dump(mode="json", exclude_defaults=True) | fields


class HeroAction(Action):
    icon: Id = "magic-swirl"
    or_abilities: Annotated[tuple[Ability, ...], at_most(6)] = ()
    """Those that it may use instead, should a changed score make one of them better."""


class HeroBlock(Block):
    actions: Annotated[tuple[HeroAction, ...], at_most(80)] = ()
    favorites: tuple[str, ...]
    """The keys of the actions and spells that are offered first."""
    spellcasting: Annotated[tuple[ClassCasting, ...], at_most(12)] = ()
    choices: Hero
    title: str
    """Such as `Dwarf Fighter 5`."""
    levels: dict[str, int]
    taken: tuple[str, ...]
    """The ids of its subclasses, feats and options, defaults included."""
    wielded: dict[str, schema.Weapon]
    """By the key of its action."""
    ac_added: int
    """The part of its AC that comes from a Shield, items and features."""
    summary: tuple[tuple[str, str], ...]
    """What was chosen, for its sheet."""

    @model_serializer
    def _as_choices(self) -> dict[str, Any]:
        return self.choices.changed(id=self.id)

    def revised(self, **fields: Any) -> Self:
        chosen: dict[str, Any] = {
            key: fields[key] for key in ("name", "exhaustion", "experience") if key in fields
        }
        return super().revised(**{"choices": self.choices.model_copy(update=chosen)} | fields)


_KINDS: Register[type[Model]] = Register("kind")
_KINDS.add("stat-block", Block)
_KINDS.add("hero", Hero)


class _BlockOrHero(Tagged):
    """With no `kind`, one that has a `class` is a hero."""

    def _read(self, written: Any, info: ValidationInfo) -> Any:
        if not isinstance(written, Mapping):
            return super()._read(written, info)
        keys = {str(key).strip().lower(): key for key in written}
        usual = "hero" if "class" in keys else "stat-block"
        kind = slug(str(written.get(keys.get("kind"), usual))[:80])
        rest = {key: each for key, each in written.items() if key != keys.get("kind")}
        if kind == "stat-block":
            return Block.model_validate(rest, context=info.context)
        if kind != "hero":
            raise ValueError(str(unknown("kind", kind, ("stat-block", "hero"))))
        from fracas_dnd5e.heroes.building import build

        assert isinstance(info.context, Library)
        return build(Hero.model_validate(rest, context=info.context), info.context)


KINDS = {
    "creatures": Annotated[Block, _BlockOrHero(_KINDS, "kind")],
    "classes": schema.HeroClass,
    "subclasses": schema.Subclass,
    "species": schema.Species,
    "backgrounds": schema.Background,
    "feats": schema.Feat,
    "options": schema.Feat,
    "weapons": schema.Weapon,
    "armor": schema.Armor,
    "items": schema.Item,
}
