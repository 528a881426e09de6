"""The words in which every feature is written, whoever has it and wherever it came from.

Steps are a flat list. A roll decides, for each target, whether the feature hit, and a later step
says with `on` which targets it is for.
"""

from collections import Counter
from functools import cached_property, lru_cache
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field

from fracas.content import Automation
from fracas.dice import Dice
from fracas.models import Id, Model, Name, at_most

Range = Literal["melee", "very-close", "close", "far", "very-far"]
SQUARES: dict[Range, int] = {"melee": 1, "very-close": 3, "close": 6, "far": 12, "very-far": 60}

Trait = Literal["agility", "strength", "finesse", "instinct", "presence", "knowledge"]
TRAITS: tuple[Trait, ...] = get_args(Trait)
RollTrait = Literal[Trait, "spellcast"]
DamageType = Literal["physical", "magic", "both"]
Standard = Literal["hidden", "restrained", "vulnerable"]
Pool = Literal["hp", "stress", "armor", "hope", "fear"]
Period = Literal["scene", "rest", "long-rest", "session"]


def _modest(dice: Dice) -> Dice:
    many = sum(term.number for term in dice.terms) > 30 or len(dice.terms) > 3
    if many or abs(dice.bonus) > 999 or any(t.sides > 100 or t.keep for t in dice.terms):
        raise ValueError("write at most 30 plain dice of up to 100 sides, plus at most 999")
    return dice


Amount = Annotated[Dice, AfterValidator(_modest)]
Prose = Annotated[str, Field(max_length=6000)]
Count = Annotated[int, Field(ge=0, le=12)]
Edge = Annotated[int, Field(ge=-1, le=1, description="1 is advantage, -1 disadvantage")]
Difficulty = Annotated[int, Field(ge=0, le=40, description="0 is the usual one")]
ONE = Dice(bonus=1)

Fact = Literal[
    "wearing-armor", "four-arcana", "four-blade", "four-bone", "four-codex", "four-grace",
    "four-midnight", "four-sage", "four-splendor", "four-valor",
]  # fmt: skip
"""A test that a hero's sheet settles, such as four cards of a domain in the loadout."""
FACTS: frozenset[str] = frozenset(get_args(Fact))
Test = Literal[
    "hero", "adversary", "hidden", "flying", "wounded", "half-marked", "above",
    "within-melee", "within-very-close", "within-close", "within-far", "within-very-far",
    "target-vulnerable", "target-restrained", "target-held", "target-marked", "target-hopeless",
    "target-caster", "target-alone", "target-in-company", "not-source",
    "pack", "flanked", "supported", "crowded",
    "attack", "standard", "primary", "advantage", "physical", "magic",
    "minor", "major", "severe", "marks-hp", "marks-two", "marks-two-or-fewer",
    "marks-one-or-fewer", "armor-used", "no-armor-used",
    "success", "failure", "with-hope", "with-fear", "critical",
    "vulnerable", "two-hp-left", "one-hp-left", "two-hope", "no-stress", "full-stress",
    "beyond-melee", "target-two-hp-left", "sneaking", "melee-weapon", "indirect", Fact,
]  # fmt: skip
Tests = Annotated[tuple[Test, ...], at_most(6)]

Stat = Literal[
    RollTrait, "attack", "action", "reaction", "attacked", "reroll", "to-fear", "to-hope",
    "hope-die", "fear-die", "no-hope",
    "defence", "half-defence", "halves-defence", "thresholds", "severe-threshold",
    "armor-score", "hp-slots", "stress-slots", "proficiency",
    "damage", "damage-instead", "double-damage", "half-damage", "severe-damage", "direct",
    "both-types", "extra-die", "exploding", "ones-count-as", "reroll-up-to", "damage-die",
    "all-magic",
    "resist-physical", "resist-magic", "immune-physical", "immune-magic",
    "reduction", "halved", "lower-severity", "intercept", "armor-steps", "no-armor",
    "never-restrained", "never-hidden", "speed", "targets", "ignore-burden",
    "spotlights", "slow", "minion", "costly", "stress-spotlight",
]  # fmt: skip
Scale = Literal[
    RollTrait, "level", "tier", "proficiency", "armor-score", "marked-hp", "finesse-or-agility"
]


class Bonus(Model):
    """A change to one number, or a rule switched on."""

    to: Stat
    amount: Amount = Dice()
    plus: Scale | None = Field(default=None, description="A number of its owner's, added")
    share: Literal["whole", "half", "twice"] = Field(default="whole", description="Of that number")
    times: Scale | None = Field(default=None, description="That many of the dice")
    edge: Edge = 0
    when: Tests = ()


Bonuses = Annotated[tuple[Bonus, ...], at_most(10)]


class Cost(Model):
    stress: Count = 0
    hope: Count = 0
    fear: Count = 0
    hp: Count = 0
    armor: Count = 0

    @cached_property
    def parts(self) -> tuple[tuple[Pool, int], ...]:
        return tuple((pool, getattr(self, pool)) for pool in get_args(Pool) if getattr(self, pool))

    def __add__(self, other: "Cost") -> "Cost":
        return _sum(self.parts, other.parts)


@lru_cache(maxsize=256)
def _sum(*costs: tuple[tuple[Pool, int], ...]) -> Cost:
    total = Counter[str]()
    for parts in costs:
        total.update(dict(parts))
    return Cost.model_construct(None, **total)


class Step(Model):
    on: Literal["always", "hit", "miss"] = Field(
        default="always", description="A failed reaction roll counts as a hit"
    )
    who: Literal["targets", "me", "foes", "allies", "party", "near-target", "blast"] = Field(
        default="targets", description="A blast is the target and every creature near it"
    )
    within: Range = Field(default="close", description="For any but targets and me")
    when: Tests = ()


class Attack(Step):
    do: Literal["attack"]
    trait: RollTrait | None = Field(default=None, description="A hero's; blank for the weapon's")
    standard: bool = Field(default=False, description="It counts as the standard or weapon attack")


class Roll(Step):
    """A hero's action roll that is no attack."""

    do: Literal["roll"]
    trait: RollTrait
    difficulty: Difficulty = 0


class Save(Step):
    do: Literal["reaction-roll"]
    traits: Annotated[tuple[Trait, ...], at_most(6)] = ()
    difficulty: Difficulty = 0


class Damage(Step):
    do: Literal["damage"]
    dice: Amount | None = Field(default=None, description="Blank for standard or weapon damage")
    type: DamageType | None = None
    direct: bool = False
    proficiency: bool = Field(default=False, description="Roll the dice once for each Proficiency")
    times: Literal["spellcast", "half-proficiency"] | None = Field(
        default=None, description="In place of Proficiency"
    )
    half_on_miss: bool = False
    share: Literal["half-taken", "major-threshold"] | None = Field(
        default=None, description="Added: half the damage just taken, or the target's threshold"
    )


class Lose(Step):
    """Mark Hit Points, Stress or Armor Slots, or lose Hope or Fear."""

    do: Literal["lose"]
    pool: Pool
    amount: Amount = ONE
    per_hp: bool = Field(default=False, description="Once for each Hit Point just marked")
    otherwise: Cost = Field(default=Cost(), description="If it has none: marked, or Fear gained")


class Gain(Step):
    """Clear Hit Points, Stress or Armor Slots, or gain Hope or Fear."""

    do: Literal["gain"]
    pool: Literal[Pool, "hp-or-stress"]
    amount: Amount = ONE
    each: bool = Field(default=False, description="Once for each target that the step is for")


Ending = Literal[
    "cleared", "acts", "rolls", "attacks", "hits", "is-hit", "deals-damage", "rolls-hope",
    "succeeds-with-hope", "fear-is-rolled", "clears-hp", "clears-stress", "marks-hp",
    "source-major", "source-severe", "source-defeated", "scene", "rest", "session",
    "rolls-agility", "rolls-strength", "rolls-finesse", "rolls-instinct", "rolls-presence",
    "rolls-knowledge",
]  # fmt: skip


class Apply(Step):
    do: Literal["apply"]
    conditions: Annotated[tuple[Standard, ...], at_most(3)] = ()
    name: Name | None = Field(default=None, description="Of a condition of its own")
    bonuses: Bonuses = ()
    until: Annotated[tuple[Ending, ...], at_most(5)] = ("cleared",)
    escape: Annotated[tuple[Trait, ...], at_most(6)] = Field(
        default=(), description="The traits that can clear it; blank for any"
    )
    difficulty: Difficulty = 0
    toll: Cost = Field(default=Cost(), description="Marked or lost with each action roll")
    burn: Amount | None = Field(default=None, description="Damage with each action roll")
    burn_type: DamageType = "magic"
    only_one: bool = Field(default=False, description="It ends on whoever had it before")

    @cached_property
    def written(self) -> str:
        return self.model_dump_json(exclude_defaults=True, exclude={"on", "who", "within", "when"})


class Cleanse(Step):
    do: Literal["cleanse"]


class Push(Step):
    """Knock back to a range, or pull in to Melee."""

    do: Literal["push"]
    to: Range
    further: bool = Field(default=False, description="Measured from where the target stood")


class Move(Step):
    do: Literal["move"]
    to: Literal["target", "place", "through"] = "target"


class Summon(Step):
    do: Literal["summon"]
    creature: Id
    count: Amount = ONE
    per_hero: bool = False
    range: Range | None = Field(default=None, description="From the heroes; blank for beside it")
    spotlight: bool = False
    replace: bool = Field(default=False, description="The summoner leaves the fight")


class Spotlight(Step):
    """Spotlights that cost no more Fear: its own, or those of allies."""

    do: Literal["spotlight"]
    count: Amount = ONE
    half_damage: bool = False


class Gather(Step):
    """Those of its kind within Close range of the target close in and attack as one."""

    do: Literal["gather"]


class Spread(Step):
    """The attack that has just hit is used against these too, with the same rolls."""

    do: Literal["spread"]
    half: bool = Field(default=False, description="For half the damage")


class Chance(Step):
    """The rest happens only if the die shows enough."""

    do: Literal["chance"]
    die: int = Field(default=6, ge=2, le=100)
    least: int = Field(ge=1, le=100)


class Pay(Step):
    """The rest happens only if its user chooses to pay."""

    do: Literal["pay"]
    cost: Cost


class Rally(Step):
    do: Literal["rally"]


AnyStep = (
    Attack | Roll | Save | Damage | Lose | Gain | Apply | Cleanse | Push | Move | Summon
    | Spotlight | Gather | Spread | Chance | Pay | Rally
)  # fmt: skip


class Aim(Model):
    at: Literal["none", "one", "all", "group", "front", "line", "place"] = Field(
        default="none", description="With none, an action is for its user, a reaction for its cause"
    )
    whom: Literal["foes", "allies", "anyone"] = "foes"
    range: Range | None = Field(default=None, description="Blank for that of its weapon")
    count: int = Field(default=1, ge=1, le=20)
    radius: Range = Field(default="very-close", description="Of a group")
    needs: Tests = ()


Ticks = Literal["standard", "progress", "consequence", "attack", "fear", "wounds", "manual"]
Loop = Literal["once", "loop", "growing", "shrinking"]


class Clock(Model):
    start: Amount
    ticks: Ticks = "standard"
    loop: Loop = "once"


Trigger = Literal[
    "action", "quick", "passive", "called", "scene-start", "spotlighted", "rest",
    "attacking", "rolling", "rolled", "damaging", "hits", "misses", "deals-damage",
    "targeted", "is-attacked", "is-hit", "is-missed", "taking-damage", "damaged", "defeated",
    "foe-rolling", "foe-rolled", "foe-leaves", "foe-taking-damage",
    "ally-taking-damage", "ally-damaged", "ally-defeated",
]  # fmt: skip
USED_AT_WILL = ("action", "quick", "called")


class Feature(Model):
    name: Name
    trigger: Trigger = Field(
        default="action",
        description="Quick takes no spotlight; called is used whenever the game master says",
    )
    when: Tests = ()
    marked: int = Field(default=0, ge=0, le=99, description="Only with this many HP marked")
    cost: Cost = Cost()
    optional: bool = Field(default=False, description="Ask first, even though it is free")
    uses: Count = Field(default=0, description="0 for no limit")
    per: Period = "scene"
    kept_on_failure: bool = Field(default=False, description="A failed roll spends no use")
    aim: Aim = Aim()
    countdown: Clock | None = Field(default=None, description="The steps wait for it")
    bonuses: Bonuses = Field(default=(), description="Always if passive; else for that one roll")
    steps: Annotated[tuple[Annotated[AnyStep, Field(discriminator="do")], ...], at_most(16)] = ()
    text: Prose = Field(default="", description="Shown in place of the generated text")
    manual: Prose = Field(default="", title="Left to the game master")

    @cached_property
    def automation(self) -> Automation:
        if self.steps or self.bonuses:
            return "partial" if self.manual else "full"
        return "manual" if self.manual else "narrative"

    def takes_spotlight(self, *, hero: bool) -> bool:
        """Ruling: what a hero does with no roll keeps the spotlight."""
        return self.trigger == "action" and (self.rolls or not hero)

    @cached_property
    def gathers(self) -> bool:
        return any(isinstance(step, Gather) for step in self.steps)

    @cached_property
    def rolls(self) -> bool:
        """Whether a hero who uses it makes an action roll."""
        return any(isinstance(step, Attack | Roll) for step in self.steps)


Features = Annotated[tuple[Feature, ...], at_most(24)]
