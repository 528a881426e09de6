"""The steps that happen at once. Each describes itself; `resolution/` carries them out."""

from functools import cached_property
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from fracas.models import Id, Model, Text, at_most
from fracas.narration import signed
from fracas_dnd5e.schema.actions import Amount, Region, Step, Steps, describe
from fracas_dnd5e.schema.phrases import When, said
from fracas_dnd5e.terms import (
    ABILITIES,
    Ability,
    Bonus,
    DamageType,
    Duration,
    Feet,
    Mode,
    Skill,
    titled,
)

DC = Annotated[int | None, Field(ge=1, le=40, title="DC", description="If not the spell save DC")]
Ids = Annotated[tuple[Id, ...], at_most(20)]


def either(ids: tuple[str, ...]) -> str:
    return " or ".join(map(titled, ids))


def _also(lead: str, steps: tuple[Step, ...]) -> str:
    return f"; {lead}{describe(steps)}" if steps else ""


class Attack(Step):
    do: Literal["attack"]
    bonus: Bonus | None = Field(
        default=None, title="Bonus to hit", description="If not the spell’s"
    )
    on_hit: Steps = Field(min_length=1)
    on_miss: Steps = ()
    is_attack: ClassVar[bool] = True

    @cached_property
    def hit_text(self) -> str:
        return describe(self.on_hit)

    def describe(self) -> str:
        roll = "Spell attack" if self.bonus is None else f"{signed(self.bonus)} to hit"
        return f"{roll}: {self.hit_text}{_also('on a miss, ', self.on_miss)}"


class Save(Step):
    do: Literal["save"]
    ability: Ability
    or_ability: Ability | None = Field(default=None, description="The target uses the better")
    dc: DC = None
    on_fail: Steps = ()
    on_success: Steps = ()
    half: bool = Field(default=False, description="A success still takes half the damage")
    immune_after: bool = Field(default=False, description="A success makes it immune to this")
    ignores_cover: bool = False
    edge: Literal["advantage", "disadvantage"] | None = None
    edge_when: When = ()
    fails: When = Field(default=(), description="When it fails with no roll, as the willing may")
    succeeds: When = Field(default=(), description="When it succeeds with no roll")
    joins_blow: ClassVar[bool] = True

    @cached_property
    def against(self) -> tuple[str, ...]:
        """The effects and conditions that a success avoids."""
        steps = (each for step in self.on_fail for each in step.inner())
        found = ((getattr(each, "kind", ""), *getattr(each, "also", ())) for each in steps)
        return tuple(kind for kinds in found for kind in kinds if kind)

    @cached_property
    def text(self) -> str:
        return self.describe()

    def describe(self) -> str:
        which = " or ".join(ABILITIES[each] for each in (self.ability, self.or_ability) if each)
        text = f"{f'DC {self.dc} ' * bool(self.dc)}{which} save or {describe(self.on_fail)}"
        text += " (half damage on a success)" * self.half
        text += " (immune after a success)" * self.immune_after
        for phrases, verb in ((self.fails, "fails"), (self.succeeds, "succeeds")):
            text += f" ({verb}{said(phrases)})" * bool(phrases)
        text += f" (with {self.edge.title()}{said(self.edge_when)})" if self.edge else ""
        return text + _also("on a success, ", self.on_success)


class Check(Step):
    do: Literal["check"]
    ability: Ability
    skill: Skill | None = None
    dc: DC = None
    on_fail: Steps = ()
    on_success: Steps = ()

    def describe(self) -> str:
        text = f"{f'DC {self.dc} ' * bool(self.dc)}{titled(self.skill or ABILITIES[self.ability])}"
        failed = _also("on a failure, ", self.on_fail)
        return f"{text} check{_also('on a success, ', self.on_success)}{failed}"


class Damage(Step, Amount):
    do: Literal["damage"]
    type: DamageType | None = Field(default=None, description="If none, that of the hit it adds to")
    chosen: bool = Field(default=False, description="Its type is the option that was picked")
    drains: bool = Field(default=False, description="The Hit Point maximum falls by as much")
    direct: bool = Field(default=False, description="Hit Points are lost, and nothing lessens it")
    joins_blow: ClassVar[bool] = True
    is_harm: ClassVar[bool] = True

    def describe(self) -> str:
        kind: str = "Hit Points lost" if self.direct else self.type or "damage"
        kind += " of the chosen type" * self.chosen
        return f"{self.amount_text} {kind}{' (lowers the Hit Point maximum)' * self.drains}"


class Heal(Step, Amount):
    do: Literal["heal"]
    times: float = Field(default=1, gt=0, le=10)
    least: int = Field(default=0, ge=0, le=999, description="However low the roll")

    def describe(self) -> str:
        amount = f"{self.times:g} × " * (self.times != 1) + self.amount_text
        return f"regains {amount} HP" if amount[-1].isdigit() else f"regains HP: {amount}"


class TempHp(Step, Amount):
    do: Literal["temp-hp"]
    least: int = Field(default=0, ge=0, le=999, description="However low the roll")

    def describe(self) -> str:
        return f"{self.amount_text} Temporary HP"


class MaxHp(Step, Amount):
    """Lowers the Hit Point maximum until a Long Rest."""

    do: Literal["max-hp"]

    def describe(self) -> str:
        return f"Hit Point maximum falls by {self.amount_text}"


class Remove(Step):
    """With no conditions, in a trigger, it ends the effect that holds the trigger."""

    do: Literal["remove"]
    conditions: Ids = ()
    mine: bool = Field(default=False, description="Only what the user imposed")

    def describe(self) -> str:
        return f"ends {', '.join(map(titled, self.conditions)) or 'this effect'}"


class Push(Step):
    do: Literal["push"]
    feet: Feet

    def describe(self) -> str:
        return f"pushed {self.feet} ft"


class Pull(Step):
    do: Literal["pull"]
    feet: Feet

    def describe(self) -> str:
        return f"pulled {self.feet} ft"


class Teleport(Step):
    """The user goes to the space that the action was aimed at, or else picks one afterwards."""

    do: Literal["teleport"]
    feet: Feet
    grants: ClassVar[bool] = True
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return f"teleports up to {self.feet} ft"


class Move(Step):
    """The user may move at once, apart from its turn's movement."""

    do: Literal["move"]
    share: float = Field(default=1, gt=0, le=4, description="Of its Speed")
    feet: Feet | None = Field(default=None, description="In place of a share")
    mode: Mode | Literal["jump"] | None = None
    spends: Feet = Field(default=0, description="Of its turn’s movement")
    provokes: bool = True
    through: Steps = Field(default=(), description="On each creature whose space it enters")
    displaces: bool = Field(default=False, description="They step aside, so it may stop there")
    grants: ClassVar[bool] = True
    once: ClassVar[bool] = True

    def describe(self) -> str:
        far = (
            f"{self.feet} ft"
            if self.feet
            else {1: "its Speed", 0.5: "half its Speed"}.get(self.share)
        )
        text = f"may {self.mode or 'move'} up to {far or f'{self.share:g} × its Speed'}"
        text += f" for {self.spends} ft of movement" * bool(self.spends)
        text += ", forcing aside those in its way" * self.displaces
        return (
            text + " without provoking" * (not self.provokes) + _also("in its way, ", self.through)
        )


class UseAction(Step):
    """The user takes others of its actions, or common ones, at no further cost."""

    do: Literal["use"]
    of: Ids = Field(min_length=1)
    count: int = Field(default=1, ge=1, le=10)
    grants: ClassVar[bool] = True
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return f"uses {either(self.of)}{f' {self.count} times' * (self.count > 1)}"


class Cast(Step):
    """The user casts one of the spells with no slot, by its Spellcasting unless told otherwise."""

    do: Literal["cast"]
    spells: Ids = Field(min_length=1)
    level: int | None = Field(default=None, ge=1, le=9)
    ability: Ability | None = None
    dc: DC = None
    count: int = Field(default=1, ge=1, le=10)
    self_only: bool = False
    components: bool = Field(default=True, description="Whether it must speak and gesture")
    steps: Steps = Field(default=(), description="In place of the spell’s own")
    options: Ids = Field(default=(), description="Of the spell’s, if not all")
    size: Feet | None = Field(default=None, ge=5, description="Of its area, if not the spell’s")
    grants: ClassVar[bool] = True
    once: ClassVar[bool] = True

    def describe(self) -> str:
        text = f"casts {either(self.spells)}{f' at level {self.level}' * bool(self.level)}"
        text += f" {self.count} times" * (self.count > 1) + " on itself" * self.self_only
        text += f" ({either(self.options)} only)" * bool(self.options)
        text += f" in an area of {self.size} ft" * bool(self.size)
        return text + f" (DC {self.dc})" * bool(self.dc) + _also("its own way: ", self.steps)


class Summon(Step):
    """They take their turns right after the user's, and vanish with its Concentration."""

    do: Literal["summon"]
    creatures: Ids = Field(min_length=1, description="The user picks one kind")
    count: int = Field(default=1, ge=1, le=12)
    upcast: int = Field(default=0, ge=0, le=4, description="More for each slot level above")
    until: Duration | None = None
    bound: bool = Field(default=True, description="They vanish if the user dies")
    own_initiative: bool = False
    steps: Steps = Field(default=(), description="On each of them")
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return f"summons {self.count} × {either(self.creatures)}{_also('each: ', self.steps)}"


class Burst(Step):
    """Runs steps on everyone round the target; `to = "self"` centres it on the user."""

    do: Literal["burst"]
    heads_itself: ClassVar[bool] = True
    area: Region
    affects: When = ()
    steps: Steps = Field(min_length=1)
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return (
            f"in a {self.area.describe()}{said(self.affects, ', where ')}: {describe(self.steps)}"
        )


class Branch(Step):
    """Its `when` picks between the two lists, and is judged once."""

    do: Literal["branch"]
    then: Steps = ()
    otherwise: Steps = ()
    joins_blow: ClassVar[bool] = True
    is_harm: ClassVar[bool] = True
    judges_itself: ClassVar[bool] = True

    def describe(self) -> str:
        return f"{describe(self.otherwise) or 'nothing'}, or instead {describe(self.then)}"


class Outcome(Model):
    upto: int = Field(ge=1, le=100, title="Up to")
    steps: Steps = ()


class Chance(Step):
    do: Literal["chance"]
    die: int = Field(ge=2, le=100)
    outcomes: Annotated[tuple[Outcome, ...], at_most(20)] = Field(min_length=1)

    def describe(self) -> str:
        rows = (f"up to {each.upto}, {describe(each.steps) or 'nothing'}" for each in self.outcomes)
        return f"roll a d{self.die}: {'; '.join(rows)}"


class Adjust(Step, Amount):
    """Changes the moment that was reacted to. `cancel` stops a spell, an attack or damage."""

    do: Literal["adjust"]
    what: Literal["ac", "roll", "reroll", "succeed", "damage", "halve", "cancel"]
    once: ClassVar[bool] = True

    def describe(self) -> str:
        amount = "+" * (not self.amount_text.startswith("-")) + self.amount_text
        return {
            "ac": f"{amount} AC against that attack",
            "roll": f"{amount} to that roll",
            "reroll": "that d20 is rolled again",
            "succeed": "succeeds instead",
            "damage": f"{amount} to that damage",
            "halve": "that damage is halved",
            "cancel": "that has no effect",
        }[self.what]


class Slay(Step):
    do: Literal["slay"]
    outright: bool = Field(default=True, description="It dies, rather than dropping to 0 HP")

    def describe(self) -> str:
        return "dies" if self.outright else "drops to 0 HP"


class Stabilize(Step):
    do: Literal["stabilize"]

    def describe(self) -> str:
        return "becomes Stable"


class Restore(Step, Amount):
    """Adds to a pool, such as a resource, an action's uses, or `action` itself."""

    do: Literal["restore"]
    pool: Id

    def describe(self) -> str:
        return f"regains {self.amount_text} {titled(self.pool)}"


class Note(Step):
    """Tells the game master what is theirs to do."""

    do: Literal["note"]
    text: Text = Field(min_length=1)
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return self.text.removesuffix(".")
