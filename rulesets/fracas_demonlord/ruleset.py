"""Ties Shadow of the Demon Lord's rules to the kernel."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import ClassVar, get_args

from fracas.content import Entry
from fracas.display import Meter, Sheet, Strip
from fracas.geometry.grid import distance
from fracas.narration import count
from fracas.offers import Offer, Order
from fracas.ruleset import Policy, Ruleset
from fracas_demonlord import (
    actions,
    afflictions,
    concentration,
    fleeing,
    hands,
    hiding,
    mounts,
    pace,
    rounds,
    screen,
    terms,
    wounds,
)
from fracas_demonlord.conditions import conditions
from fracas_demonlord.economy_preview import ComplexAndSimple
from fracas_demonlord.economy_published import ActionAndMove
from fracas_demonlord.gear import Affliction, Armor, Weapon
from fracas_demonlord.rests import COME_ROUND, REST
from fracas_demonlord.spellbook import Spell
from fracas_demonlord.statblocks import Block, Hero, Monster, PublishedBlock
from fracas_demonlord.state import Character, Fight, Round

STATUSES = {"injured": wounds.INJURED}
_PARTS = {
    "preview": (terms.PREVIEW, ComplexAndSimple(), Block),
    "core": (terms.PUBLISHED, ActionAndMove(), PublishedBlock),
}
_FROM_AN_ENEMY = ("charmed", "compelled", "grabbed", "feinted", "outstepped")
_REMOVED_SINGLY = frozenset(get_args(Affliction)) - {"prone"}


class DemonLord(Ruleset[Character, Round]):
    id = "demonlord"
    name = "Shadow of the Demon Lord"
    tagline = "No initiative: go fast to act first, or slow to do more"
    showcase = "the-burned-chapel"
    notice = (
        "Shadow of the Demon Lord is a trademark of Schwalb Entertainment, LLC. Fracas carries out"
        " the game's mechanics only; its heroes and creatures are its own."
    )
    profiles: ClassVar[Mapping[str, str]] = {
        "preview": "The designer’s preview: a slow turn is two actions, complex or simple",
        "core": "The published book: a slow turn is an action and a move, with boons and banes",
    }
    statuses = STATUSES
    activities = (REST, COME_ROUND)
    icons = (
        *("charging-bull", "walking-boot", "sprint", "dodging", "body-balance", "sands-of-time"),
        *("crossed-swords", "switch-weapon", "grab", "footsteps", "falling", "cavalry", "cancel"),
        *("meditation", "shaking-hands", "first-aid-kit", "health-potion", "knapsack", "hidden"),
        *("stopwatch", "magnifying-glass", "clover"),
    )
    creature_type = Character
    flow_type = Round

    def __init__(self, profile: str | None = None, variants: Iterable[str] = ()) -> None:
        super().__init__(profile, variants)
        self.words, self.economy, block = _PARTS[self.profile]
        self.kinds = {"creatures": block, "weapons": Weapon, "armor": Armor, "spells": Spell}
        self.conditions = conditions(self.words)

    def starting_pools(self, stats: Hero | Monster) -> dict[str, int]:
        pools = {"hp": stats.health, **stats.castings, "extra": 1}
        if stats.potions:
            pools["potions"] = stats.potions
        if isinstance(stats, Hero):
            pools |= {"fortune": stats.fortune, "insanity": 0}
        return pools | {"trickery": 1} if "trickery" in stats.hook_keys else pools

    def prepare(self, creature: Character, given: Mapping[str, int]) -> None:
        hands.arm(creature)

    def setup(self, fight: Fight) -> None:
        rounds.begin(fight)

    def acting(self, fight: Fight) -> list[Character]:
        return rounds.acting(fight)

    def advance(self, fight: Fight) -> None:
        rounds.advance(fight)

    def offers(self, fight: Fight, me: Character) -> Iterator[Offer[Character]]:
        return actions.every(fight, me)

    def decide(self, fight: Fight, actors: Sequence[Character], policy: Policy) -> Order[Character]:
        return pace.decide(fight, actors, policy)

    def dismiss(self, fight: Fight, creature: Character) -> None:
        fleeing.dismiss(fight, creature)

    def damage(self, fight: Fight, target: Character, amount: int, kind: str) -> None:
        wounds.harm(fight, target, amount, None)

    def heal(self, fight: Fight, target: Character, amount: int) -> None:
        wounds.heal(fight, target, amount)

    def reconcile(self, fight: Fight, creature: Character) -> None:
        wounds.reconcile(fight, creature)

    def add_condition(self, fight: Fight, target: Character, kind: str) -> None:
        """One that needs a source takes the nearest enemy, or the nearest steed."""
        if kind in wounds.FATES:
            wounds.impose_fate(fight, target, kind)
            return
        others = fight.enemies(target) if kind in _FROM_AN_ENEMY else []
        if kind == "mounted":
            others = [c for c in fight.allies(target) if not mounts.why_not(fight, target, c)]
        source = min(others, key=lambda other: distance(target, other), default=None)
        afflictions.afflict(fight, target, kind, source, None)

    def remove_condition(self, fight: Fight, target: Character, kind: str) -> None:
        first, *repeats = effects = fight.effects_on(target, kind)
        if kind in wounds.FATES or any("fate" in effect.params for effect in effects):
            wounds.lift_fate(fight, target, kind)
        elif kind == "concentrating":
            concentration.stop(fight, target)
        elif repeats and kind in _REMOVED_SINGLY:
            fight.end(first)
            fight.note(f"{target.name} is still {kind}: {len(repeats)} more to remove", target)
        else:
            fight.clear(target, kind)

    def length(self, cells: int) -> str:
        return count(cells, "yard")

    def meters(self, fight: Fight, creature: Character) -> list[Meter]:
        return screen.meters(fight, creature)

    def strip(self, fight: Fight) -> Strip:
        return screen.strip(fight)

    def notices(self, fight: Fight, me: Character, other: Character) -> bool:
        return hiding.notices(me, other)

    def card(self, entry: Entry) -> Sheet | None:
        return screen.card(self.words, self.economy, entry)

    def sheet(self, stats: Hero | Monster) -> Sheet:
        return screen.sheet(self.words, self.economy, stats)
