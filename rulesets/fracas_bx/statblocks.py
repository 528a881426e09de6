"""Characters and monsters, as packs and homebrew write them."""

from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, JsonValue, ValidationInfo, model_validator

from fracas.content import Library, StatBlock, Temperament, by_id
from fracas.dice import Dice
from fracas.models import Id, Model, Name, at_most
from fracas_bx import classes, tables
from fracas_bx.traits import Trait
from fracas_bx.vocabulary import Attack, ConditionId, Energy, Feet, Nature, Power, Sorts, Weapon

MAX_HP = 999
MAX_COUNT = 9999

Score = Annotated[int, Field(ge=3, le=18)]
SaveNumber = Annotated[int, Field(ge=2, le=20)]
Coins = Annotated[int, Field(ge=0, le=10**9)]
Plus = Annotated[int, Field(ge=-3, le=5)]
Alignment = Literal["lawful", "neutral", "chaotic"]
Armour = Literal["none", "leather", "chainmail", "plate"]
Letters = Annotated[str, Field(pattern="^[A-V]{0,6}$")]

OTHER_ACTIONS = (
    "move", "retreat", "hold", "end", "flee", "hide", "wake", "repeat", "all-attack",
    "all-wait", "full-attack", "avert-eyes", "mirror", "subdue", "pull-stinger", "search",
    "level-up", "dismiss",
)  # fmt: skip
_UNDEAD_IMMUNITIES = ("poison", "disease", "sleep", "charm", "hold", "mind")


def _listed(kind: str) -> AfterValidator:
    def check(entry_id: str, info: ValidationInfo) -> str:
        if isinstance(info.context, Library):
            info.context.get(kind, entry_id)
        return entry_id

    return AfterValidator(check)


class Abilities(Model):
    strength: Score = 10
    intelligence: Score = 10
    wisdom: Score = 10
    dexterity: Score = 10
    constitution: Score = 10
    charisma: Score = 10


class Saves(Model):
    death: SaveNumber = 12
    wands: SaveNumber = 13
    paralysis: SaveNumber = 14
    breath: SaveNumber = 15
    spells: SaveNumber = 16

    @staticmethod
    def of(row: tuple[int, ...]) -> "Saves":
        return Saves(**dict(zip(Saves.model_fields, row, strict=True)))


class Money(Model):
    pp: Coins = 0
    gp: Coins = 0
    ep: Coins = 0
    sp: Coins = 0
    cp: Coins = 0


class Memorised(Model):
    """One copy of a spell. Its id alone will do."""

    spell: Annotated[Id, _listed("spells")]
    reversed: bool = Field(default=False, description="Clerics choose as they cast")

    @model_validator(mode="before")
    @classmethod
    def _from_id(cls, data: Any) -> Any:
        return {"spell": data} if isinstance(data, str) else data

    @model_validator(mode="after")
    def _reversible(self, info: ValidationInfo) -> Self:
        if self.reversed and isinstance(info.context, Library):
            spell = info.context.get("spells", self.spell)
            if not any(form.reversed for form in getattr(spell, "forms", ())):
                raise ValueError(f"{spell.name} has no reversed form")
        return self

    @property
    def pool(self) -> str:
        return f"spell-{self.spell}{'-reversed' * self.reversed}"


class Supply(Model):
    item: Annotated[Id, _listed("items")]
    count: int = Field(default=1, ge=0, le=MAX_COUNT)


def _check_names(actions: tuple[Attack | Power, ...]) -> None:
    taken = ["", *OTHER_ACTIONS]
    for action in actions:
        if action.id in taken or action.id.startswith(("door-", "then-")):
            raise ValueError(f"the attack {action.name!r} needs a name of its own")
        taken.append(action.id)


UNARMED = Attack.model_construct(
    name="Unarmed", damage=Dice.of(1, 2), routine=None, qualities=("blunt", "natural")
)


def attacks_with(weapon: Weapon) -> list[Attack]:
    """Its melee attack and its missile attack, as far as it has them."""
    name, alike = weapon.name, ("damage", "kind", "bonus", "qualities")
    made = Attack.model_construct(name=name, routine=None, **{k: getattr(weapon, k) for k in alike})
    shot = {"ranges": weapon.ranges, "ammo": weapon.ammo}
    if not weapon.ranges:
        return [made]
    if weapon.melee:
        return [made, made.model_copy(update=shot | {"name": f"Throw {name}"})]
    return [made.model_copy(update=shot)]


class Character(StatBlock):
    kind: Literal["character"]
    calling: classes.Calling = Field(default="fighter", title="Class")
    level: int = Field(default=1, ge=1, le=14)
    alignment: Alignment = "lawful"
    pronouns: Name | None = None
    abilities: Abilities = Abilities()
    hp: int = Field(ge=1, le=MAX_HP, title="Hit points")
    xp: int | None = Field(default=None, ge=0, le=10**8, title="XP")
    armour: Armour = "none"
    armour_bonus: Plus = 0
    shield: bool = False
    shield_bonus: Plus = 0
    weapons: Annotated[tuple[Annotated[Weapon, by_id("weapons")], ...], at_most(12)] = ()
    spells: Annotated[tuple[Memorised, ...], at_most(40)] = ()
    supplies: Annotated[tuple[Supply, ...], at_most(30)] = ()
    gear: Annotated[tuple[Name, ...], at_most(200)] = Field(default=(), title="Other gear")
    money: Money = Money()
    afflictions: Annotated[tuple[ConditionId, ...], at_most(12)] = ()
    ac: int | None = Field(default=None, ge=-10, le=12, title="AC", description="If not worked out")
    thac0: int | None = Field(
        default=None, ge=1, le=20, title="THAC0", description="If not its class’s"
    )
    saves: Saves | None = Field(default=None, description="If not its class’s")
    movement: Feet | None = Field(default=None, description="Feet a round, if not by armour")
    xp_bonus: int | None = Field(
        default=None, ge=-100, le=100, title="XP bonus", description="In %"
    )
    next_level: int | None = Field(default=None, ge=1, le=10**8, title="XP for the next level")

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if self.level > (most := classes.top_level(self.calling)):
            raise ValueError(f"a {self.calling} stops at level {most}")
        _check_names(self.attacks)
        return self

    @property
    def is_hero(self) -> bool:
        return True

    @cached_property
    def temperament(self) -> Temperament | None:
        if self.calling == "magic-user":
            return "caster"
        return "skirmisher" if self.attacks[0].missile else None

    @cached_property
    def attacks(self) -> tuple[Attack, ...]:
        return (*(attack for weapon in self.weapons for attack in attacks_with(weapon)), UNARMED)

    @property
    def infravision(self) -> int:
        return 60 * (self.calling in ("dwarf", "elf"))

    @cached_property
    def shield_worth(self) -> int:
        return 1 + self.shield_bonus if self.shield else 0

    @cached_property
    def armour_class(self) -> int:
        if self.ac is not None:
            return self.ac
        worn = tables.ARMOUR_CLASS[self.armour] - self.armour_bonus
        return worn - self.shield_worth - tables.ability_modifier(self.abilities.dexterity)

    @cached_property
    def speed(self) -> int:
        return tables.MOVEMENT_IN_ARMOUR[self.armour] if self.movement is None else self.movement

    @property
    def experience(self) -> int:
        return classes.threshold(self.calling, self.level) or 0 if self.xp is None else self.xp

    @property
    def xp_percent(self) -> int:
        if self.xp_bonus is not None:
            return self.xp_bonus
        return classes.xp_bonus(self.calling, dict(self.abilities))

    def thac0_at(self, level: int) -> int:
        """A stated THAC0 keeps its distance from the class's."""
        usual, now = (classes.thac0(self.calling, each) for each in (self.level, level))
        return max(1, min(20, now + (self.thac0 or usual) - usual))

    def saves_at(self, level: int) -> Saves:
        usual, now = (classes.saves(self.calling, each) for each in (self.level, level))
        own = [number for _, number in self.saves] if self.saves else usual
        moved = (a + b - c for a, b, c in zip(own, now, usual, strict=True))
        return Saves.of(tuple(max(2, min(20, number)) for number in moved))

    @cached_property
    def own_saves(self) -> Saves:
        return self.saves_at(self.level)

    @cached_property
    def own_thac0(self) -> int:
        return self.thac0_at(self.level)

    @cached_property
    def tags(self) -> frozenset[str]:
        extra = {
            "halfling": ("small", "dwarfish"),
            "dwarf": ("dwarfish",),
            "elf": ("arcane",),
            "magic-user": ("arcane",),
        }.get(self.calling, ())
        return frozenset(("person", "character", self.calling, *extra))

    def figures(self) -> dict[str, JsonValue]:
        numbers = {"ac": self.armour_class, "thac0": self.own_thac0, "hp": self.hp}
        return {**numbers, "morale": None, "xp": None}


class Monster(StatBlock):
    kind: Literal["monster"]
    ac: int = Field(ge=-10, le=9, title="Armour Class", description="Descending")
    hit_dice: int = Field(ge=0, le=40, title="Hit Dice", description="0 is half a die, 1d4")
    hit_modifier: int = Field(default=0, ge=-7, le=99, description="The +1 of 4+1 Hit Dice")
    stars: int = Field(default=0, ge=0, le=9, description="The asterisks after its Hit Dice")
    hp: int | None = Field(default=None, ge=1, le=MAX_HP, title="Hit points, if not rolled")
    thac0: int | None = Field(default=None, ge=1, le=20, title="THAC0, if not by Hit Dice")
    attacks: Annotated[tuple[Attack, ...], at_most(8)] = ()
    powers: Annotated[tuple[Power, ...], at_most(8)] = ()
    movement: Feet = Field(default=30, description="Feet a round")
    flying: Feet = 0
    swimming: Feet = 0
    saves: Saves | None = Field(default=None, description="If not by Hit Dice")
    saves_as: int | None = Field(
        default=None, ge=0, le=40, description="Hit Dice, if not its own; 0 is a normal human"
    )
    save_bonus: int = Field(default=0, ge=0, le=10)
    spell_save_bonus: int = Field(default=0, ge=0, le=10)
    morale: int = Field(ge=2, le=12)
    led_morale: int | None = Field(
        default=None, ge=2, le=12, title="Morale with a leader or in a lair"
    )
    alignment: Alignment = "neutral"
    xp: int = Field(default=0, ge=0, le=100_000, title="XP")
    treasure: Letters = Field(default="", description="The letters of its types")
    hoard: Letters = Field(default="", description="Types found only in its lair or the wilderness")
    gold: int = Field(default=0, ge=0, le=10**6, description="Gold pieces added to its hoard")
    sack: Dice | None = Field(default=None, description="Hundreds of gp, out of its lair")
    sorts: Sorts = Field(default=(), description="Large is above human size; huge, an ogre’s")
    squares: int = Field(default=1, ge=1, le=6, title="Squares across")
    infravision: Feet = Field(default=60, description="A human has none")
    surprises: int = Field(default=2, ge=0, le=6, description="Its chance in 6")
    sleeps: int = Field(default=0, ge=0, le=100, description="In %, when surprise is rolled")
    harmed_only_by: Annotated[
        tuple[Literal["magic", "silver", "fire", "cold"], ...], at_most(4)
    ] = ()
    immune: Annotated[tuple[Nature, ...], at_most(13)] = ()
    breathes: Annotated[tuple[Energy, ...], at_most(2)] = Field(
        default=(), description="Unharmed by it, but for spells, against which it always saves"
    )
    regenerates: int = Field(default=0, ge=0, le=20, description="Hit points a round")
    spell_levels: Annotated[tuple[Annotated[int, Field(ge=0, le=6)], ...], at_most(6)] = Field(
        default=(), description="How many random magic-user spells it has of each level"
    )
    spell_chance: int = Field(default=100, ge=1, le=100, description="That it has any, in %")
    traits: Annotated[tuple[Trait, ...], at_most(8)] = ()

    @model_validator(mode="after")
    def _distinct_actions(self) -> Self:
        _check_names((*self.attacks, *self.powers))
        return self

    @property
    def footprint(self) -> int:
        return self.squares

    @cached_property
    def temperament(self) -> Temperament | None:
        """None is a coward, since morale says when monsters run."""
        if self.attacks and self.attacks[0].missile:
            return "skirmisher"
        return "brute" if {"animal", "slime"}.intersection(self.sorts) else None

    @property
    def armour_class(self) -> int:
        return self.ac

    @cached_property
    def gazes(self) -> bool:
        return any(each.when == "each-round" and each.nature == "sight" for each in self.powers)

    @cached_property
    def hp_dice(self) -> Dice:
        if self.hp:
            return Dice(bonus=self.hp)
        return (Dice.of(self.hit_dice, 8) if self.hit_dice else Dice.of(1, 4)) + self.hit_modifier

    @cached_property
    def own_thac0(self) -> int:
        return self.thac0 or tables.monster_thac0(self.hit_dice + (self.hit_modifier > 0))

    @cached_property
    def own_saves(self) -> Saves:
        hit_dice = self.hit_dice if self.saves_as is None else self.saves_as
        return self.saves or Saves.of(tables.monster_saves(hit_dice))

    @cached_property
    def tags(self) -> frozenset[str]:
        """Its sorts and traits, and `proof-` before each immunity."""
        immune = [*self.immune, *_UNDEAD_IMMUNITIES * ("undead" in self.sorts)]
        immune += ["sight"] * ("echoes" in self.traits)
        implied = ["flying"] * bool(self.flying) + ["arcane"] * bool(self.spell_levels)
        implied += ["large"] * ("huge" in self.sorts) + ["dwarfish"] * ("small" in self.sorts)
        return frozenset((*self.sorts, *self.traits, *implied, *(f"proof-{n}" for n in immune)))

    def figures(self) -> dict[str, JsonValue]:
        return {"ac": self.ac, "thac0": self.own_thac0, "morale": self.morale, "xp": self.xp}


Block = Annotated[Character | Monster, Field(discriminator="kind")]
