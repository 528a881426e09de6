"""Actions: one shape for a monster's attack, a spell, a class feature and an item's power."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from inspect import get_annotations
from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from pydantic import Field, model_validator

from fracas.dice import Dice
from fracas.models import Id, Model, Name, Text, at_most, slug
from fracas_dnd5e.schema import sayings
from fracas_dnd5e.schema.phrases import Values, When, said
from fracas_dnd5e.schema.vocabulary import Register, Tagged
from fracas_dnd5e.terms import Ability, Cost, Duration, Feet, Mastery, Period, Property, titled

Event = Literal[
    "initiative", "round-start", "turn-start", "turn-end", "source-turn-start", "source-turn-end",
    "attacking", "attacked", "rolled", "failed-save", "hit", "was-hit", "missed", "was-missed",
    "struck", "dealing", "taking", "dealt", "damaged", "dropping", "dies", "kills", "healed",
    "casting", "targeted", "acted", "stepped", "moved", "enter", "falling",
    "begins", "ends", "short-rest", "long-rest", "rolling-damage", "rolled-damage",
    "common-action", "rolled-dice",
]  # fmt: skip
"""`moments.py` says when each happens, and what it carries."""
Whose = Literal["own", "others", "anyone"]

STEPS: Register[type["Step"]] = Register("step")


class Step(Model):
    """Subclassing it with a `do: Literal[...]` adds a word to the vocabulary."""

    when: When = ()
    to: Literal["target", "self"] = "target"
    is_attack: ClassVar[bool] = False
    joins_blow: ClassVar[bool] = False
    """Whether damage gathered so far may wait for it, so as to land as one blow."""
    is_harm: ClassVar[bool] = False
    """Whether it still runs when a save lets only half the damage through."""
    once: ClassVar[bool] = False
    """Whether it needs no living target, as a zone or a summons does not."""
    grants: ClassVar[bool] = False
    """Whether it may open an interlude. Other steps after it wait for that to finish."""
    heads_itself: ClassVar[bool] = False
    """Whether it starts its own card in the log, and only when it catches someone."""
    judges_itself: ClassVar[bool] = False
    """Whether it runs whatever its `when` comes to."""
    tailored: ClassVar[bool] = False
    """Whether it has a say in its action's offer; see `performers.tailors`."""

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        if "do" in get_annotations(cls):
            STEPS.add(get_args(cls.model_fields["do"].annotation)[0], cls)

    def describe(self) -> str:
        raise NotImplementedError

    def inner(self) -> Iterator["Step"]:
        """Itself, and every step written directly or indirectly inside it."""
        yield self
        for _, held in self:
            for each in held if isinstance(held, tuple) else ():
                if isinstance(each, Step):
                    yield from each.inner()


Steps = Annotated[tuple[Annotated[Step, Tagged(STEPS, "do")], ...], at_most(12)]


def describe(steps: Iterable[Step]) -> str:
    """Such as `2d6+3 slashing + 1d8 radiant, and Prone`."""
    text, summing = "", False
    for step in steps:
        is_damage = getattr(step, "do", "") == "damage"
        if text:
            text += " + " if is_damage and summing else ", and "
        text += step.describe() + " (itself)" * (step.to == "self") + said(step.when)
        summing = is_damage
    return text


def _merged(dice: Dice) -> Dice:
    """`8d6+2d6` as `10d6`."""
    if len(dice.terms) == 2 and dice.terms[0][1:] == dice.terms[1][1:]:
        first, second = dice.terms
        return Dice((first._replace(number=first.number + second.number),), dice.bonus)
    return dice


class Amount(Model):
    dice: Dice = Field(default=Dice(), description="Such as 2d6+3, or a plain number")
    plus: Values = ()
    upcast: Dice | None = Field(default=None, description="Added for each slot level above")
    cantrip: bool = Field(default=False, description="More dice at levels 5, 11 and 17")

    def grown(self, tier: int, upcast: int) -> Dice:
        """Its dice after a cantrip has grown `tier` times, and from a slot `upcast` levels up."""
        dice = self.dice.times(1 + tier) if self.cantrip else self.dice
        if self.upcast and upcast:
            dice = _merged(dice + Dice(self.upcast.times(upcast).terms, self.upcast.bonus * upcast))
        return dice

    def text_with(self, dice: Dice) -> str:
        parts = [str(dice)] * (dice != Dice() or not self.plus)
        return " + ".join([*parts, *map(sayings.value, self.plus)]).replace("+ -", "- ")

    @property
    def amount_text(self) -> str:
        more = f" (+{self.upcast} a level)" if self.upcast else " (grows with level)" * self.cantrip
        return self.text_with(self.dice) + more


class Region(Model):
    """`space` is an empty spot to pick. An emanation of size 0 is the user's own space."""

    shape: Literal["cone", "line", "sphere", "cylinder", "cube", "emanation", "space", "wall"]
    size: Feet = Field(default=5, description="Its length, radius or side, in feet")
    width: Feet = Field(default=5, ge=5, le=100, description="Of a line")
    height: Feet = Field(default=40, ge=5, description="Of a cylinder")
    upcast: Feet = Field(default=0, description="Added to its size for each slot level above")

    def describe(self) -> str:
        if self.shape == "space":
            return "an empty space"
        if self.shape == "emanation" and not self.size:
            return "its own space"
        wide = f", {self.width} ft wide" * (self.shape == "line")
        wide += f", {self.height} ft high" * (self.shape == "cylinder")
        return f"{self.size} ft {self.shape.title()}{wide}"


class Cue(Model):
    """A moment to act on. When it is another creature's, that creature is the other party."""

    on: Event
    whose: Whose = "own"
    when: When = ()

    def describe(self) -> str:
        return sayings.event(self.on, self.whose) + said(self.when, ", if ")


class Choice(Model):
    name: Name
    steps: Steps = ()

    @cached_property
    def key(self) -> str:
        return slug(self.name)


class Action(Model):
    """With both a `reach` and a `range`, it is melee within reach and ranged beyond.

    With neither, and no area, it is used on oneself. With no steps at all, it is the game
    master's: the cost is paid and the note is shown.
    """

    name: Name
    cost: Cost = "action"
    price: int = Field(default=1, ge=1, le=99, description="Legendary uses, or of what it spends")
    trigger: Cue | None = Field(default=None, description="When it is offered, as a question")
    other_triggers: Annotated[tuple[Cue, ...], at_most(3)] = ()
    reach: Feet | None = Field(default=None, description="In feet, for melee or touch")
    range: Feet | None = Field(default=None, description="In feet")
    long_range: Feet | None = None
    area: Region | None = None
    targets: int = Field(default=1, ge=1, le=50, title="Most targets")
    upcast_targets: int = Field(default=0, ge=0, le=10, description="More for each level above")
    cantrip_targets: bool = Field(default=False, description="One more at levels 5, 11 and 17")
    repeat: bool = Field(default=False, description="One creature may be picked again, as by rays")
    affects: When = ()
    helpful: bool = Field(default=False, description="Meant for friends, the user included")
    requires: When = ()
    advice: When = Field(
        default=(), description="When the app uses it; if it has no aim, before all else"
    )
    at_other: bool = Field(default=False, description="A trigger’s other party is its target")
    recharge: int | None = Field(default=None, ge=2, le=6, description="The least on a d6")
    uses: int | None = Field(default=None, ge=1, le=99)
    per: Period = "day"
    spends: Id | None = Field(default=None, description="A resource, or another action’s uses")
    carried: int | None = Field(
        default=None, ge=1, le=99, description="How many it has; each throw uses one up"
    )
    multiattack_only: bool = False
    concentration: Duration | None = None
    magical: bool = False
    ability: Ability | None = Field(default=None, description="That its attack roll is made with")
    properties: Annotated[tuple[Property, ...], at_most(12)] = ()
    mastery: Mastery | None = None
    first: Steps = Field(default=(), description="Once, on the user, before the targets")
    steps: Steps = Field(default=(), description="On each target")
    then: Steps = Field(default=(), description="Once, on the user, afterwards")
    options: Annotated[tuple[Choice, ...], at_most(18)] = Field(
        default=(), description="The user picks one, whose steps follow the others"
    )
    summary: Text = Field(default="", description="For its card, in place of the steps’ wording")
    card: Text = Field(default="", description="In place of all that its card would say")
    note: Text = ""

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        if not slug(self.name):
            raise ValueError("its name needs a letter or a digit")
        if self.is_attack and not (self.reach or self.range or self.area):
            raise ValueError("give it a reach, a range or both")
        if self.long_range and not 0 < (self.range or 0) <= self.long_range:
            raise ValueError("a long range needs a range at or below it")
        if self.carried and not self.range:
            raise ValueError("only what has a range can be used up by throwing")
        if self.recharge and self.uses:
            raise ValueError("give it a recharge or uses, not both")
        if self.is_manual and not self.note and not getattr(self, "manual", ()):
            raise ValueError("give it steps, or a note for the game master")
        return self

    @cached_property
    def key(self) -> str:
        """Names its offer, and the pool of its uses."""
        return slug(self.name)

    @cached_property
    def is_manual(self) -> bool:
        return not (self.first or self.steps or self.then or self.options)

    @cached_property
    def reminder(self) -> str | None:
        """What is noted for the game master when it is used, if any of it is left to them."""
        return self.note if self.is_manual else None

    @cached_property
    def furthest(self) -> int:
        return max(self.reach or 0, self.long_range or self.range or 0)

    @cached_property
    def is_attack(self) -> bool:
        return bool(self.steps) and self.steps[0].is_attack

    @cached_property
    def stock(self) -> int:
        """The size of its own pool; 0 if it has none."""
        return self.carried or self.uses or bool(self.recharge) * 1

    @cached_property
    def is_plain(self) -> bool:
        """Whether nothing but its cost limits it."""
        return not (self.stock or self.spends or self.requires or self.multiattack_only)

    @cached_property
    def cues(self) -> tuple[Cue, ...]:
        return (self.trigger, *self.other_triggers) if self.trigger else ()

    def every_step(self) -> Iterator[Step]:
        chosen = (step for option in self.options for step in option.steps)
        for step in (*self.first, *self.steps, *self.then, *chosen):
            yield from step.inner()

    @cached_property
    def tailoring(self) -> tuple[Step, ...]:
        return tuple(step for step in self.every_step() if step.tailored)

    @cached_property
    def _growths(self) -> dict[tuple[int, int], dict[str, str]]:
        return {}

    def as_cast(self, text: str, tier: int, upcast: int) -> str:
        """Text about it, with the dice that this casting rolls in place of how they grow."""
        if (found := self._growths.get((tier, upcast))) is None:
            found = self._growths[tier, upcast] = {
                step.amount_text: step.text_with(step.grown(tier, upcast))
                for step in self.every_step()
                if isinstance(step, Amount) and (upcast if step.upcast else step.cantrip)
            }
        for written, rolled in found.items():
            text = text.replace(written, rolled)
        return text

    @cached_property
    def teleports(self) -> bool:
        return any(getattr(step, "do", "") == "teleport" for step in self.every_step())

    @cached_property
    def needs_its_space(self) -> bool:
        return "in-space" in self.affects or bool(self.area and not self.area.size)

    @cached_property
    def is_weapon(self) -> bool:
        """Whether it shows by itself that it is a made weapon; see `Block.wields`."""
        return self.is_attack and bool(self.mastery or set(self.properties) - {"unarmed"})

    def melee_at(self, feet: int) -> bool:
        return not self.range or feet <= (self.reach or 0)

    @property
    def limit_text(self) -> str:
        if self.recharge:
            return f"Recharge {self.recharge}{'–6' * (self.recharge < 6)}"
        return f"{self.uses}/{titled(self.per)}" if self.uses else ""

    @cached_property
    def text(self) -> str:
        if self.card:
            return self.card
        spans = [f"reach {self.reach} ft"] if self.reach else []
        if distance := getattr(self, "distance", None):
            spans.append(f"range: {distance}")
        elif self.range:
            spans.append(f"range {self.range}{f'/{self.long_range}' if self.long_range else ''} ft")
        aim = [" or ".join(spans), self.area.describe() if self.area else ""]
        aim += [
            f"up to {self.targets} targets" * (self.targets > 1),
            said(self.affects, "only if "),
        ]
        does = (
            describe(self.first),
            describe(self.steps),
            "; or ".join(f"{o.name}: {describe(o.steps)}".removesuffix(": ") for o in self.options),
            describe(self.then),
            f"{self.upcast_targets} more target{'s' * (self.upcast_targets > 1)} a slot level"
            * bool(self.upcast_targets),
            f"{self.area.upcast} ft larger a slot level" if self.area and self.area.upcast else "",
        )
        duration = getattr(self, "duration", None)
        sentences = (
            "; or ".join(cue.describe() for cue in self.cues),
            "" if self.is_attack else said(self.requires, "Only while "),
            ", ".join(filter(None, aim)),
            *((self.summary.removesuffix("."),) if self.summary else does),
            f"Duration: {duration}" * bool(duration),
            f"Mastery: {self.mastery.title()}" if self.mastery else "",
            f"Concentration, up to {self.concentration}".replace("-", " ")
            * bool(self.concentration),
            f"Spends {self.price} {titled(self.spends)}" if self.spends else "",
            f"Carries {self.carried}" if self.carried else "",
            said(self.requires, "Only while ") if self.is_attack else "",
            self.note.removesuffix("."),
        )
        return " ".join(f"{each[0].upper()}{each[1:]}." for each in sentences if each)
