"""Ties Shadow of the Demon Lord's rules to the kernel."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import ClassVar

from fracas.display import Meter, Sheet, Strip
from fracas.offers import Offer, Order
from fracas.ruleset import Policy, Ruleset
from fracas_demonlord import (
    attacks,
    charge,
    economy,
    moves,
    pace,
    rounds,
    screen,
    spells,
    terms,
    wounds,
)
from fracas_demonlord.afflictions import CONDITIONS
from fracas_demonlord.rests import REST
from fracas_demonlord.spellbook import Spell
from fracas_demonlord.statblocks import Block, Hero, Monster
from fracas_demonlord.state import Character, Fight, Round

STATUSES = {"injured": wounds.INJURED}


class DemonLord(Ruleset[Character, Round]):
    id = "demonlord"
    name = "Shadow of the Demon Lord"
    tagline = "No initiative: go fast for one action, or slow for two"
    showcase = "the-burned-chapel"
    notice = (
        "Shadow of the Demon Lord is a trademark of Schwalb Entertainment, LLC. Fracas carries out"
        " the game's mechanics only; its heroes and creatures are its own."
    )
    profiles: ClassVar[Mapping[str, str]] = {
        "preview": "The designer’s preview: complex, simple and extra actions"
    }
    kinds = MappingProxyType({"creatures": Block, "spells": Spell})
    conditions = CONDITIONS
    statuses = STATUSES
    activities = (REST,)
    icons = (
        *("broadsword", "high-shot", "charging-bull", "walking-boot", "sprint", "dodging"),
        *("body-balance", "sands-of-time", "missile-swarm", "fire-wave", "prayer"),
    )
    creature_type = Character
    flow_type = Round

    def starting_pools(self, stats: Hero | Monster) -> dict[str, int]:
        pools = {"hp": stats.health, **stats.castings, "extra": 1}
        return pools | {"trickery": 1} if "trickery" in stats.hook_keys else pools

    def setup(self, fight: Fight) -> None:
        rounds.begin(fight)

    def acting(self, fight: Fight) -> list[Character]:
        return rounds.acting(fight)

    def advance(self, fight: Fight) -> None:
        rounds.advance(fight)

    def offers(self, fight: Fight, me: Character) -> Iterator[Offer[Character]]:
        yield from attacks.attack_offers(fight, me)
        yield from charge.charge_offers(fight, me)
        yield from spells.spell_offers(fight, me)
        yield from moves.move_offers(fight, me)
        yield economy.wait_offer(fight, me)
        yield economy.end_offer(fight, me)

    def decide(self, fight: Fight, actors: Sequence[Character], policy: Policy) -> Order[Character]:
        return pace.decide(fight, actors, policy)

    def damage(self, fight: Fight, target: Character, amount: int, kind: str) -> None:
        wounds.harm(fight, target, amount, None)

    def heal(self, fight: Fight, target: Character, amount: int) -> None:
        wounds.heal(fight, target, amount)

    def reconcile(self, fight: Fight, creature: Character) -> None:
        wounds.reconcile(fight, creature)

    def length(self, cells: int) -> str:
        return terms.count(cells, "yard")

    def meters(self, fight: Fight, creature: Character) -> list[Meter]:
        return screen.meters(fight, creature)

    def strip(self, fight: Fight) -> Strip:
        return screen.strip(fight)

    def sheet(self, stats: Hero | Monster) -> Sheet:
        return screen.sheet(stats)
