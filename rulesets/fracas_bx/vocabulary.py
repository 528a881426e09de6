"""The closed vocabulary of attacks, powers and spells: a list of steps, taken for each target."""

from functools import cached_property
from itertools import groupby
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, JsonValue, model_validator

from fracas.content import Automation, Entry
from fracas.dice import Dice
from fracas.errors import unknown
from fracas.models import Id, Model, Name, Text, at_most, slug
from fracas_bx.conditions import CONDITIONS
from fracas_bx.tables import FEET_A_SQUARE


def _condition(name: str) -> str:
    if name not in CONDITIONS:
        raise unknown("condition", name, CONDITIONS)
    return name


ConditionId = Annotated[
    Id, AfterValidator(_condition), Field(json_schema_extra={"enum": [*CONDITIONS]})
]
Feet = Annotated[int, Field(ge=0, le=1000)]
SaveName = Literal["death", "wands", "paralysis", "breath", "spells"]
Energy = Literal["fire", "cold", "lightning", "acid", "gas", "holy"]
Nature = Literal[Energy, "poison", "disease", "sleep", "charm", "hold", "mind", "sight"]
"""What a creature can be immune to."""
Sort = Literal[
    "person", "undead", "enchanted", "animal", "snake", "slime", "fiery", "icy", "shapechanger",
    "elf", "arcane", "small", "dwarfish", "large", "huge", "flying", "wading", "armoured",
    "unengaged", "character",
]  # fmt: skip
Sorts = Annotated[tuple[Sort, ...], at_most(8)]
Feat = Literal[
    "die", "rust", "dissolve-armour", "dissolve-leather", "stick", "sap-strength", "blink",
    "dispel", "revive", "raise", "animate", "teleport", "shift", "open", "polymorph", "shapeshift",
    "turn", "depart", "reel", "harden", "calm", "veil", "project", "possess", "lift",
    "far-teleport", "risky-teleport",
]  # fmt: skip
ZoneKind = Literal[
    "light", "daylight", "darkness", "blackness", "silence", "cloudkill", "web", "insects", "mud",
    "thicket", "wall-of-fire", "wall-of-ice", "wall-of-stone", "ward", "banishing", "held-door",
    "wizard-lock", "calm", "heat", "fog", "gale", "rain", "snow",
]  # fmt: skip


class Only(Model):
    """The later steps are for these targets alone."""

    do: Literal["only"]
    any_of: Sorts = ()
    none_of: Sorts = ()
    max_hd: float | None = Field(default=None, ge=0, le=99, description="4.1 is 4+1 Hit Dice")
    natural: int = Field(default=0, ge=0, le=20, description="The least that the d20 must show")
    margin: int = Field(default=0, ge=0, le=20, description="Or by how much the attack must hit")
    one_in: int = Field(default=1, ge=1, le=100)


class Afresh(Model):
    """The steps after it are taken whatever came of those before."""

    do: Literal["afresh"]


class Save(Model):
    """A target that saves, or is immune to its `nature`, is spared the later steps."""

    do: Literal["save"]
    against: SaveName
    bonus: int = Field(default=0, ge=-10, le=10)
    per_level: bool = Field(default=False, description="+1 for each level of the caster")
    nature: Nature | None = None


class Damage(Model):
    do: Literal["damage"]
    dice: Dice = Dice()
    kind: Energy | None = None
    per_level: bool = False
    own_hp: bool = Field(default=False, description="As much as the user’s current hit points")
    half: bool = Field(default=False, description="A save only halves it")


class Heal(Model):
    do: Literal["heal"]
    dice: Dice
    or_ends: Annotated[tuple[ConditionId, ...], at_most(8)] = ()


class Lasting(Model):
    """With no `rounds` or `turns` it has no end."""

    rounds: Dice | None = None
    turns: Dice | None = None
    per_level: bool = Field(default=False, description="One more turn for each level")


class Apply(Lasting):
    do: Literal["apply"]
    condition: ConditionId
    damage: Dice | None = Field(default=None, description="Each round, from the next")
    kind: Energy | None = None
    amount: Dice | None = Field(default=None, description="Images; or the damage that severs it")
    fatal: bool = Field(default=False, description="The target dies when it runs out")
    if_saved: bool = Field(default=False, description="Only for a target that saved")


class End(Model):
    do: Literal["end"]
    conditions: Annotated[tuple[ConditionId, ...], at_most(8)]
    if_saved: bool = False
    single: bool = Field(default=False, description="Only the first that it has")


class Slay(Model):
    do: Literal["slay"]
    by_poison: bool = False


class Drain(Model):
    do: Literal["drain"]
    levels: int = Field(default=1, ge=1, le=4)
    halfway: bool = Field(default=False, description="XP falls to the middle of the new level")


class Swallow(Model):
    do: Literal["swallow"]
    damage: Dice | None = Field(default=None, description="Each round. With none it is carried")
    inner_ac: int | None = Field(default=None, ge=-10, le=9)
    dagger_only: bool = False
    drowns: int = Field(default=0, ge=0, le=60, description="Rounds until it dies")


class Summon(Lasting):
    do: Literal["summon"]
    creature: Id
    other: Id | None = Field(default=None, description="As likely to come instead")
    count: Dice = Dice(bonus=1)
    delay: Dice | None = Field(default=None, description="Rounds until they arrive")


class Conjure(Lasting):
    do: Literal["conjure"]
    zone: ZoneKind


class Perform(Model):
    """One of the named behaviours."""

    do: Literal["perform"]
    feat: Feat


Step = Annotated[
    Only
    | Afresh
    | Save
    | Damage
    | Heal
    | Apply
    | End
    | Slay
    | Drain
    | Swallow
    | Summon
    | Conjure
    | Perform,
    Field(discriminator="do"),
]
Steps = Annotated[tuple[Step, ...], at_most(10)]


class Action(Model):
    name: Name
    count: int = Field(default=1, ge=1, le=12, title="Times a round")
    routine: int | None = Field(
        default=None, ge=0, le=8, description="Those of one number go together; 0 goes with any"
    )
    uses: int = Field(default=0, ge=0, le=99, description="In one fight, if it is limited")
    odds: int = Field(
        default=0, ge=0, le=12, description="The app uses it on this many rounds in 12"
    )
    together: int = Field(default=1, ge=1, le=20, description="How many of them act as one")
    steps: Steps = ()

    @cached_property
    def id(self) -> str:
        return slug(self.name)

    @cached_property
    def passages(self) -> tuple[tuple[Step, ...], ...]:
        """Its steps, cut at each `afresh`."""
        runs = groupby(self.steps, lambda step: isinstance(step, Afresh))
        return tuple(tuple(run) for cut, run in runs if not cut)


class Ranges(Model):
    short: Feet
    medium: Feet
    long: Feet

    @model_validator(mode="after")
    def _ascending(self) -> Self:
        if not 10 <= self.short <= self.medium <= self.long:
            raise ValueError("the ranges must rise from short to long, and be 10 ft or more")
        return self


Quality = Literal[
    "slow", "two-handed", "blunt", "silver", "wooden", "brace", "charge", "reload", "trample",
    "stampede", "boulder", "natural", "follows", "repeats-last", "ignores-armour", "on-the-held",
    "first-charge",
]  # fmt: skip


class Attack(Action):
    """It needs an attack roll. Its steps follow a hit."""

    routine: int | None = Field(
        default=1, ge=0, le=8, description="Those of one number go together; 0 goes with any"
    )
    damage: Dice | None = None
    times: int = Field(default=1, ge=1, le=10, description="Multiplies the damage")
    kind: Energy | None = None
    bonus: int = Field(default=0, ge=-3, le=5, title="Magic bonus")
    ranges: Ranges | None = Field(default=None, description="In feet; for a missile")
    range: Feet = Field(default=0, description="For a missile with no range bands")
    reach: Feet = Field(default=5, description="In melee")
    qualities: Annotated[tuple[Quality, ...], at_most(8)] = ()
    ammo: Id | None = Field(default=None, description="The item that each attack uses up")

    @cached_property
    def missile(self) -> bool:
        return bool(self.ranges or self.range)

    @cached_property
    def squares(self) -> int:
        feet = self.ranges.long if self.ranges else self.range or self.reach
        return max(1, feet // FEET_A_SQUARE)


class Power(Action):
    """A spell, breath, gaze or potion."""

    aim: Literal["self", "friend", "foe", "group", "area", "around", "corpse"] = Field(
        default="foe", description="A group is the target and those of its side in range"
    )
    when: Literal["action", "each-round", "struck", "cut", "hurt"] = "action"
    range: Feet = 5
    shape: Literal["sphere", "cube", "cone", "line", "bolt", "wall"] = "sphere"
    size: Feet = Field(default=0, description="The radius, side or length of an area")
    width: Feet = Field(default=5, description="Of a line, or of a cone’s far end")
    affects: Literal["all", "foes", "friends", "everyone"] = Field(
        default="all", description="Everyone is for a boon: the user too, and it is no attack"
    )
    touch: bool = Field(default=False, description="It needs a melee attack roll")
    darts: bool = Field(default=False, description="One target, and two more every five levels")
    hit_dice: Dice | None = Field(default=None, description="Of creatures, the weakest first")
    hit_dice_by_level: bool = False
    number: Dice | None = Field(default=None, description="Of creatures, the nearest first")
    group_hd: int = Field(default=99, ge=1, le=99, description="A stronger target is taken alone")
    nature: Nature | None = None
    once: bool = Field(default=False, description="Each creature faces it once in a fight")
    opening: bool = Field(default=False, description="The app always starts with it")
    every: int = Field(default=1, ge=1, le=60, description="Rounds between uses")
    needs: Literal["storm", "outdoors"] | None = None
    concentration: bool = False
    reversed: bool = False

    @cached_property
    def squares(self) -> int:
        return max(1, self.range // FEET_A_SQUARE)

    @cached_property
    def hostile(self) -> bool:
        if self.aim in ("area", "around"):
            aimed_at_creatures = not any(isinstance(s, Summon | Perform) for s in self.steps)
            return self.affects == "foes" or (self.affects == "all" and aimed_at_creatures)
        return self.aim in ("foe", "group")


class Spell(Entry):
    icon: Id = Field(default="magic-swirl", json_schema_extra={"format": "icon"})
    magic: Literal["divine", "arcane"]
    level: int = Field(ge=1, le=6)
    note: Text = Field(default="", description="What it does outside a fight")
    forms: Annotated[tuple[Power, ...], at_most(10)] = Field(
        default=(), description="Each way to cast it. With none it only uses its slot"
    )

    @property
    def automation(self) -> Automation:
        if any(form.steps for form in self.forms):
            return super().automation
        return "manual" if self.manual else "narrative"

    @cached_property
    def plain_name(self) -> str:
        """Without the list that tells two spells of one name apart."""
        return self.name.partition(" (")[0]

    @cached_property
    def ways(self) -> tuple[Power, ...]:
        return self.forms or (Power(name=self.plain_name, aim="self"),)

    def figures(self) -> dict[str, JsonValue]:
        return {"level": self.level, "magic": self.magic}


class Weapon(Entry):
    icon: Id = Field(default="broadsword", json_schema_extra={"format": "icon"})
    damage: Dice
    melee: bool = True
    ranges: Ranges | None = Field(default=None, description="In feet, if it is thrown or shot")
    qualities: Annotated[tuple[Quality, ...], at_most(8)] = ()
    kind: Energy | None = None
    ammo: Id | None = Field(default=None, description="The item that it shoots")
    bonus: int = Field(default=0, ge=-3, le=5, title="Magic bonus")
    count: int = Field(default=1, ge=1, le=99, title="How many are carried")

    def figures(self) -> dict[str, JsonValue]:
        return {"damage": str(self.damage)}


class Item(Entry):
    """Something that is counted, and used up."""

    icon: Id = Field(default="round-bottom-flask", json_schema_extra={"format": "icon"})
    attack: Attack | None = None
    power: Power | None = None
