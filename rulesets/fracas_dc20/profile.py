"""The parts in which the profiles differ. A variant replaces one of them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from fracas.display import Meter
from fracas.effects import Effect, Status, Until
from fracas.events import Tone
from fracas.offers import Offer
from fracas.ruleset import Activity
from fracas_dc20.statblocks import Block
from fracas_dc20.state import Attack, Combatant, Fight
from fracas_dc20.techniques import Price, Technique


class Ailment(NamedTuple):
    """A condition and its rules."""

    name: str
    text: str
    icon: str
    edges: Mapping[str, int] = {}
    """ADV or DisADV, by the tag of a roll. `@source` or `@other` says whom it must involve."""
    flags: tuple[str, ...] = ()
    implies: tuple[str, ...] = ()
    severe: "tuple[int, Ailment] | None" = None
    """What it also does from that many stacks."""


class Hit(NamedTuple):
    name: str
    tone: Tone
    lands: bool = False
    fives: int = 0
    """Each full 5 over the defence."""
    critical: bool = False


MISS = Hit("miss", "failure")


class Hits(NamedTuple):
    rate: Callable[[int, int, bool, bool], Hit]
    """From the die, the margin, whether it is martial, and whether the target is helpless."""
    mean: Callable[[Fight, Attack, Hit], float]
    land: Callable[[Fight, Attack, Hit], None]
    defence: Callable[[Combatant, str], int]
    saves_on_a_miss: bool
    """Whether an effect with a save is resolved apart from its attack."""
    fumble_exposes: bool
    crowding: bool
    """Whether shooting from inside an enemy's reach has DisADV."""
    versatile: int


class Health(NamedTuple):
    pools: Callable[[Block], dict[str, int]]
    meters: Callable[[Fight, Combatant], list[Meter]]
    lowest: Callable[[Block], int]
    harm: Callable[[Fight, Combatant, int, str, Combatant | None], None]
    """Damage that is not a hit."""
    settle: Callable[[Fight, Combatant, Combatant | None], None]
    """Brings life, death and AP into line with the pools."""
    max_ap: Callable[[Combatant], int]
    grit_on_saves: bool


class Pace(NamedTuple):
    speed: Callable[[Fight, Combatant], int]
    allowance: Callable[[Fight, Combatant], int]
    """The Spaces that it may move this turn with no more AP."""
    for_sale: Callable[[Fight, Combatant], int]
    """The Spaces that a move may buy with AP as it goes."""
    costs: Callable[[Fight, Combatant], tuple[int, int]]
    """Of a Space, and of a difficult one."""
    text: str


class Turns(NamedTuple):
    start: Callable[[Fight, Combatant], None]
    end: Callable[[Fight, Combatant], None]
    end_round: Callable[[Fight], None] | None
    duration: Callable[[Fight, Combatant, Combatant], Until]
    """Of a condition on a target, from a source."""
    why_not_end: Callable[[Fight, Combatant], str]
    prompt: Callable[[Fight, Combatant], str]


@dataclass(frozen=True, slots=True, kw_only=True)
class Profile:
    blocks: Any
    ailments: Mapping[str, Ailment]
    statuses: Mapping[str, Status]
    damage_types: tuple[str, ...]
    hits: Hits
    health: Health
    pace: Pace
    turns: Turns
    actions: Callable[[Fight, Combatant], Iterator[Offer[Combatant]]]
    holdable: Callable[[Fight, Combatant, Price], Iterator[Offer[Combatant]]]
    """Those of the actions that can be readied, each at that price rather than 1 AP."""
    held_move: Callable[[Fight, Combatant], Offer[Combatant]]
    """A readied move, as it is taken."""
    rests: tuple[Activity, ...]
    initiative: Callable[[Fight], None]
    before_initiative: Callable[[Fight], None] | None = None
    helps: Callable[[Effect, tuple[str, ...], Combatant | None, bool], bool]
    """Whether a Help Die fits a roll, from its tags, its target and whether it is in turn."""
    opportunist: Callable[[Fight, Combatant, Combatant], bool]
    """Whether the first could make an opportunity attack on the second, AP aside."""
    opportunity_price: Price
    duel: Callable[[Fight, Combatant, Technique, int, list[Combatant]], bool] | None
    """Takes the spell, its MP and its targets, and returns whether it was stopped."""
    most_advantage: int
    buys_advantage: bool
    check_penalty: bool
    flanking: bool
    hold_at_full_cost: bool
    minor_actions: bool
    """Whether handling things is a minor action, or part of an attack, and provokes."""
    acting_reveals: bool
    """Whether actions that cost AP end hiding, rather than attacks and spells."""


def profile(fight: Fight) -> Profile:
    parts: Profile = fight.rules.parts  # type: ignore[attr-defined]
    return parts
