"""What happens in a fight, as triggers and modifiers see it.

An event happens to one creature, and may have an other party:

| Event | Happens to | Other party | Moment | A trigger may |
|---|---|---|---|---|
| `initiative` | each, once the order is rolled or as it joins | | | |
| `round-start`, `turn-start`, `turn-end` | each; whose turn it is | | | |
| `source-turn-start`, `source-turn-end` | the bearer of an effect or zone | its maker | | |
| `attacking`, `attacked` | attacker; target, before the roll | each other | Test | change `other`, cancel |
| `rolled` | the roller of any d20, before the outcome | | Test | `add`, reroll |
| `failed-save` | the roller | who forced it | Test | `add`, set `forced` |
| `was-hit` | the target, before damage | attacker | Test | raise `number`, cancel |
| `hit` | the attacker, once the hit stands | target | Test | add damage steps to the blow |
| `missed`, `was-missed` | attacker; target | each other | Test | `missed` may `add` |
| `struck` | the target, after a hit has landed | attacker | Test | |
| `dealing`, `taking` | dealer; target, before Resistance | each other | Harm | change `parts` |
| `dealt`, `damaged` | dealer; target, afterwards, even if it came to 0 | each other | Harm | |
| `rolling-damage`, `rolled-damage` | who rolls a spell's damage, before and after | | DamageRoll | change `dice`; add to `roll` |
| `rolled-dice` | who has rolled any damage, or a step's amount, for which `kind` is empty | | DamageRoll | change `roll` |
| `dropping` | who has just reached 0 HP | dealer | Harm | give a Hit Point back |
| `dies`, `kills` | the dead, still in place; the killer | each other | | |
| `healed` | the target, before it lands | healer | Healing | change `amount` |
| `casting` | the caster, before the slot is spent | | Attempt | cancel |
| `targeted` | each target of a spell or action | the user | Attempt | cancel, change `target` |
| `acted` | the user, afterwards | its first target | Attempt | |
| `common-action` | who has taken Dash, Disengage, Dodge, Hide or Search | | | |
| `stepped`, `moved` | who has walked into a new place; ended a move | | | |
| `enter` | who enters a zone, or is reached by it | its maker | | |
| `falling` | who is about to land from 10 ft or more | itself | | |
| `begins`, `ends` | the bearer of that one effect | its maker | | |
| `short-rest`, `long-rest` | each who rests | | | |
"""  # noqa: E501

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from fracas.dice import Dice
from fracas.effects import Effect
from fracas.events import Modifier, Roll
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import Ability

if TYPE_CHECKING:
    from fracas.zones import Zone
    from fracas_dnd5e.use import Use


@dataclass(slots=True, eq=False)
class Held:
    """Why a creature has some rule: a trait, an effect on it, or a zone that it is in."""

    label: str
    effect: Effect | None = None
    zone: "Zone | None" = None
    shared: dict[int, int] | None = None
    """Damage that is rolled once, while a zone strikes several at a time."""

    @property
    def params(self) -> dict[str, int | str]:
        """The `dc`, `attack`, `modifier`, `slot` and so on that it was made with. Saved."""
        made = self.effect or self.zone
        return made.params if made else {}


NOTHING = Held("")


@dataclass(slots=True)
class Context:
    """What a predicate, a value or a behaviour's method looks at."""

    fight: Fight
    me: Combatant
    other: Combatant | None = None
    moment: Any = None
    use: "Use | None" = None
    held: Held = NOTHING

    @property
    def source(self) -> Combatant:
        """The maker of the effect or zone; for a trait, its owner."""
        made = self.held.effect or self.held.zone
        return self.fight.by_id.get(made.source or "", self.me) if made else self.me


@dataclass(slots=True)
class Test:
    """A D20 Test, from gathering its modifiers to its outcome."""

    kind: Literal["attack", "save", "check"]
    roller: Combatant
    other: Combatant | None = None
    """The target of an attack, or whoever forces a save."""
    ability: Ability | None = None
    purpose: str = ""
    """`initiative`, `death`, `concentration`, `escape`, `sight` or `hearing`."""
    use: "Use | None" = None
    number: int = 0
    """The AC or DC; 0 if there is none."""
    melee: bool = False
    against: tuple[str, ...] = ()
    """The conditions that a save would avoid or end."""
    skill: str = ""
    edge: int = 0
    """1 with Advantage and -1 with Disadvantage. Any amount of both comes to 0."""
    forced: bool | None = None
    """The outcome, where something settles it whatever the die shows."""
    least_critical: int = 20
    always_critical: bool = False
    roll: Roll | None = None
    natural: int = 0
    faces: tuple[int, ...] = ()
    """Of its d20s, once one has been rolled again."""

    __test__ = False  # for pytest, which goes by the name

    @property
    def total(self) -> int:
        return self.roll.total if self.roll else 0

    def passes(self, natural: int, total: int) -> bool:
        """Only on an attack roll do a 20 and a 1 settle it."""
        if self.forced is not None:
            return self.forced
        if self.kind == "attack" and (natural == 1 or natural >= self.least_critical):
            return natural != 1
        return total >= self.number

    @property
    def success(self) -> bool:
        return self.passes(self.natural, self.roll.total if self.roll else 0)

    @property
    def telling(self) -> bool:
        """Whether a hit would be a Critical Hit."""
        return self.always_critical or self.natural >= self.least_critical

    @property
    def critical(self) -> bool:
        return self.telling and self.kind == "attack" and self.success

    def add(self, label: str, amount: int) -> None:
        """Change the total after the roll."""
        if self.roll:
            self.roll.add(Modifier(label, amount))


@dataclass(slots=True)
class Harm:
    """One instance of damage, however many types it has. The empty type is untyped."""

    target: Combatant
    by: Combatant | None
    parts: dict[str, int]
    use: "Use | None" = None
    attack: Test | None = None
    taken: dict[str, int] = field(default_factory=dict)
    """What got through of each type."""
    hp_before: int = 0
    left_over: int = 0
    """Beyond what brought the target to 0 Hit Points."""

    @property
    def critical(self) -> bool:
        return bool(self.attack and self.attack.critical)


@dataclass(slots=True)
class DamageRoll:
    use: "Use"
    kind: str
    dice: Dice
    roll: Roll | None = None


@dataclass(slots=True)
class Healing:
    target: Combatant
    by: Combatant | None
    amount: int
    use: "Use | None" = None


@dataclass(slots=True)
class Attempt:
    """An action or a spell that is under way."""

    use: "Use"
    target: Combatant | None = None
    cancelled: bool = False
    again: bool = False
    """Whether an earlier ray or dart of the same use was aimed at that target."""
