"""What a game supplies. The kernel assumes no rounds, no d20, and nothing about 0 hit points."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple

from fracas import own_conditions
from fracas.content import Entry, Homebrew, Library, StatBlock
from fracas.dice import Dice, draw
from fracas.display import Budget, Meter, Plan, Report, Ring, Sheet, Strip
from fracas.effects import Condition, Status
from fracas.errors import one_of
from fracas.fight import Fight
from fracas.geometry.grid import Cells
from fracas.models import Model, reading
from fracas.offers import Offer, Order, Role, Targets
from fracas.state import C, F

if TYPE_CHECKING:
    from fracas.imports import Imported, Reading, Source

DRAW = "draw"

Policy = Callable[[Fight[Any, Any], Any], Order[Any]]
"""Picks one creature's next order."""


class NoValues(Model):
    pass


class Activity(NamedTuple):
    """A command outside a fight, such as a rest. It runs on a fight that holds only the party.

    It may roll, ask and raise `Refused`. To change a sheet, it sets a creature's `stats`.
    """

    id: str
    label: str
    text: str
    run: Callable[..., None]
    """Takes the fight, an instance of `values`, and the member if it is `for_one`."""
    values: type[Model] = NoValues
    """What to ask for first. The interface draws it as a form."""
    for_one: Callable[[Any, Any], str] | None = None
    """Set if one member does it. Takes the fight and a member, and says why they cannot."""


class Generator(NamedTuple):
    """Makes a creature from a few choices."""

    id: str
    label: str
    text: str
    make: Callable[[Any, Library, Callable[[Dice], int]], Mapping[str, Any]]
    """Takes an instance of `values`, the library and a roller. Returns a written stat block."""
    values: type[Model] = NoValues

    def run(self, library: Library, values: Mapping[str, Any], seed: int) -> dict[str, Any]:
        drawn = count()

        def roll(dice: Dice) -> int:
            return dice.bonus + sum(
                term.value([draw(seed, 0, next(drawn), term.sides) for _ in range(term.number)])
                for term in dice.terms
            )

        with reading():
            given = self.values.model_validate(values, context=library)
        return dict(self.make(given, library, roll))


class Ruleset(ABC, Generic[C, F]):
    """One instance serves a profile and its variants, and holds nothing about any one fight.

    Beside the class's module, packs are read from `content/` and `content/<profile>/`, encounters
    from `samples/`, and ready-made parties from `parties/`.
    """

    id: ClassVar[str]
    name: ClassVar[str]
    tagline: ClassVar[str]
    """One short line on how its fights go."""
    notice: ClassVar[str]
    """What its licence asks to be shown."""
    profiles: ClassVar[Mapping[str, str]] = {"standard": "The rules as published"}
    """Each with one line on how it differs. The first is the default."""
    variants: ClassVar[Mapping[str, str]] = {}
    one_library: ClassVar[bool] = False
    """Whether all of its profiles have the same content."""
    showcase: ClassVar[str]
    """The id of the sample that the home screen leads with."""
    formats: ClassVar[str] = ""
    """What `read` takes, to finish the words "It reads"."""
    rounds: ClassVar[str] = "Rounds"
    """What its `state.round` counts."""
    icons: ClassVar[tuple[str, ...]] = ()
    """The game-icons.net names that its offers use. Those of content and conditions are found."""

    # A profile may replace any of the rest in `__init__`.

    kinds: Mapping[str, Any]
    """The model, or the tagged union of models, of each kind of content. `creatures` is needed."""
    conditions: Mapping[str, Condition] = {}
    statuses: Mapping[str, Status] = {}
    damage_types: tuple[str, ...] = ()
    activities: tuple[Activity, ...] = ()
    generators: tuple[Generator, ...] = ()
    scene_type: type[Model] = NoValues
    """An encounter's own settings, all with defaults."""
    creature_type: type[C]
    flow_type: type[F]
    """A dataclass whose fields all have defaults."""

    def __init__(self, profile: str | None = None, variants: Iterable[str] = ()) -> None:
        """Subclasses choose their parts here, once, from `profile` and `chosen`."""
        with reading("profile"):
            self.profile = one_of("profile", profile or next(iter(self.profiles)), self.profiles)
        with reading("variants"):
            names = self.variants_of(self.profile)
            self.chosen = tuple(one_of("variant", variant, names) for variant in variants)

    @classmethod
    def folder(cls) -> Path:
        return Path(sys.modules[cls.__module__].__file__ or "").parent

    @classmethod
    def variants_of(cls, profile: str) -> Mapping[str, str]:
        """Those of the variants that apply to a profile."""
        return cls.variants

    def shares(self, profile: str | None) -> bool:
        """Whether homebrew and parties made under that profile can be played under this one."""
        return (profile or next(iter(self.profiles))) == self.profile or self.one_library

    @property
    def homebrew_kinds(self) -> Mapping[str, Any]:
        """Its own `kinds`, and the conditions that a user may make in any game."""
        return {**self.kinds, own_conditions.KIND: own_conditions.model(tuple(self.conditions))}

    def library(self, homebrew: Homebrew | None = None) -> Library:
        content = self.folder() / "content"
        return Library((content, content / self.profile), self.homebrew_kinds, homebrew or {})

    def read(self, source: "Source") -> "Imported | Reading | None":
        """Import another tool's text. None if it is in none of this game's formats; `BadInput`
        if it is in one, and cannot be understood. Load the importer here, not at the top.
        Where a file can be long, give a `Reading`."""
        return None

    # The fight

    @abstractmethod
    def starting_pools(self, stats: Any) -> dict[str, int]:
        """A fresh creature's pools. An encounter or a saved party may then set some of them."""

    def shared_pools(self, creatures: Sequence[C]) -> dict[str, int]:
        """The pools that belong to the whole fight, as they start."""
        return {}

    def prepare(self, creature: C, given: Mapping[str, int]) -> None:
        """Fill in a new creature's own fields. `given` holds the pools that the encounter set."""

    @abstractmethod
    def setup(self, fight: Fight[C, F]) -> None:
        """The first step: roll whatever is rolled as a fight begins."""

    @abstractmethod
    def acting(self, fight: Fight[C, F]) -> Sequence[C]:
        """Who may give the next command. While there is nobody, `advance` is called."""

    @abstractmethod
    def advance(self, fight: Fight[C, F]) -> None:
        """One short step that needs no command: the next turn, phase or declared action."""

    @abstractmethod
    def offers(self, fight: Fight[C, F], me: C) -> Iterable[Offer[C]]:
        """What it could do if it were acting, the usual attack first, and always an `end`.

        Pure. It is called for any creature that is present; the kernel disables the offers of
        those who are not acting.
        """

    def first_offer(self, fight: Fight[C, F], me: C, role: Role) -> Offer[C] | None:
        """The first offer with that role, if it is enabled; an attack must be aimed at creatures.

        It is for `nearest`, so a game that builds only this one may also leave out its wording.
        """
        for offer in self.offers(fight, me):
            if offer.role == role and (role != "attack" or isinstance(offer.aim, Targets)):
                return None if offer.why_not else offer
        return None

    def outcome(self, fight: Fight[C, F]) -> str | None:
        """The winning side, `draw`, or None while the fight goes on."""
        if fight.rivals:
            one, other = fight.rivals
            if one.state == "up" and other.state == "up" and one.side != other.side:
                return None
        winner = None
        for creature in fight.creatures:
            if creature.state == "up":
                if winner is None:
                    winner = creature
                elif creature.side != winner.side:
                    if fight.state.called_off:
                        return DRAW
                    fight.rivals = winner, creature
                    return None
        if winner is None:
            return DRAW
        return winner.side if len(fight.sides) > 1 else None

    def call_off(self, fight: Fight[C, F]) -> None:
        """End it as a draw. A game with its own `outcome` reads `state.called_off` there."""
        fight.state.called_off, fight.rivals = True, None
        fight.note("Neither side can get the better of the other, and the fight ends in a draw")

    def join(self, fight: Fight[C, F], creature: C) -> None:
        """A creature has come in mid-fight. Give it its place in the round."""

    def may_share(self, fight: Fight[C, F], me: C) -> Sequence[C]:
        """Those in whose space it may stop. Pure, and asked for every move."""
        return ()

    def carry_over(self, fight: Fight[C, F], me: C) -> StatBlock:
        """The stat block with which it goes on to the next fight. Pure."""
        block: StatBlock = me.stats
        return block

    def decide(self, fight: Fight[C, F], actors: Sequence[C], policy: Policy) -> Order[C]:
        """The app's next order. Override it where the turn structure is itself a choice."""
        return policy(fight, actors[0])

    def see_through(self, fight: Fight[C, F], order: Order[C]) -> None:
        """Play an order to its end, for its odds. Override it where orders only declare."""
        order.offer.perform(order)

    # The game master

    def gm_offers(self, fight: Fight[C, F]) -> Iterable[Offer[Any]]:
        """Actions that belong to no creature, legal at any time. Their actor is `fight.gm`."""
        return ()

    def dismiss(self, fight: Fight[C, F], creature: C) -> None:
        """Take it out of the fight. Override it where others depend on its being there."""
        fight.set_state(creature, "fled", phrase="leaves the fight")

    @abstractmethod
    def damage(self, fight: Fight[C, F], target: C, amount: int, kind: str) -> None:
        """Damage from no creature, through all of the game's rules. `kind` may be empty."""

    @abstractmethod
    def heal(self, fight: Fight[C, F], target: C, amount: int) -> None: ...

    @abstractmethod
    def reconcile(self, fight: Fight[C, F], creature: C) -> None:
        """Bring its state into line with pools that were set by hand. It never rolls or asks."""

    def add_condition(self, fight: Fight[C, F], target: C, kind: str) -> None:
        """Override it where a condition can be resisted, or brings more with it."""
        fight.apply(target, kind)

    def remove_condition(self, fight: Fight[C, F], target: C, kind: str) -> None:
        fight.clear(target, kind)

    # The screen

    @abstractmethod
    def length(self, cells: int) -> str:
        """A distance in the game's own units, such as `30 ft`."""

    @abstractmethod
    def meters(self, fight: Fight[C, F], creature: C) -> Sequence[Meter]:
        """`hp` first, then one for each other pool, then any others worth showing."""

    def health(self, fight: Fight[C, F], creature: C) -> Meter:
        """The first of its meters. Every token needs it, so override it if the rest are slow."""
        return self.meters(fight, creature)[0]

    def shared_meters(self, fight: Fight[C, F]) -> Sequence[Meter]:
        return ()

    @abstractmethod
    def strip(self, fight: Fight[C, F]) -> Strip:
        """Also called while a step is paused part-way, the set-up included."""

    def plans(self, fight: Fight[C, F]) -> Sequence[Plan]:
        return ()

    def rings(self, fight: Fight[C, F], me: C) -> Sequence[Ring]:
        return ()

    def gloom(self, fight: Fight[C, F]) -> tuple[Cells, Cells]:
        """The cells to draw as dim, and as dark."""
        return 0, 0

    def dark_sight(self, fight: Fight[C, F], me: C) -> int:
        """How many cells it sees into the dark ones."""
        return 1

    def lookouts(self, fight: Fight[C, F], me: C) -> list[C]:
        """Others, or stand-ins placed elsewhere, through whose eyes it also sees."""
        return []

    def notices(self, fight: Fight[C, F], me: C, other: C) -> bool:
        """Whether it is aware of one whom no wall or darkness hides, for the players' view."""
        return True

    def card(self, entry: Entry) -> Sheet | None:
        """Any entry but a creature, generated from its mechanics, beside its form."""
        return None

    def budget(self, fight: Fight[C, F]) -> Budget | None:
        """For a fight that has not begun, in which the first side is the players'."""
        return None

    def reports(self, fight: Fight[C, F]) -> Sequence[Report]:
        """Also called on a party alone. One whose `file` is among `fight.sources` replaces that
        source when the party is saved."""
        return ()

    def as_it_stands(self, fight: Fight[C, F], me: C) -> StatBlock:
        """The stat block to show in a fight, where that changes what it holds or carries."""
        block: StatBlock = me.stats
        return block

    @abstractmethod
    def sheet(self, stats: Any) -> Sheet: ...


AnyRuleset = Ruleset[Any, Any]
