"""Ties Daggerheart's rules to the kernel."""

from collections.abc import Iterator, Sequence
from types import MappingProxyType

from fracas.display import Meter, Sheet, Strip
from fracas.offers import Offer, Order
from fracas.ruleset import Policy, Ruleset
from fracas_daggerheart import attacks, death, moves, resources, screen, spotlight, tactics
from fracas_daggerheart.conditions import CONDITIONS
from fracas_daggerheart.rests import RESTS
from fracas_daggerheart.statblocks import Adversary, Block, Hero
from fracas_daggerheart.state import MAX_FEAR, Character, Fight, Spotlight

_STARTING_HOPE = 2


class Daggerheart(Ruleset[Character, Spotlight]):
    id = "daggerheart"
    name = "Daggerheart"
    tagline = "No rounds: Hope and Fear pass the spotlight"
    showcase = "the-barrow-oak"
    notice = (
        "Daggerheart is a trademark of Critical Role, LLC. Fracas carries out the game's mechanics"
        " only; its heroes and adversaries are its own."
    )
    kinds = MappingProxyType({"creatures": Block})
    conditions = CONDITIONS
    damage_types = ("physical", "magic", "direct")
    activities = RESTS
    icons = (
        *("broadsword", "high-shot", "magic-swirl", "walking-boot"),
        *("sprint", "breaking-chain", "halt"),
    )
    creature_type = Character
    flow_type = Spotlight

    def starting_pools(self, stats: Hero | Adversary) -> dict[str, int]:
        pools = {"hp": stats.hp, "stress": stats.stress}
        if isinstance(stats, Hero):
            pools |= {"hope": _STARTING_HOPE, "armor": stats.armor, "scars": 0}
        return pools

    def shared_pools(self, creatures: Sequence[Character]) -> dict[str, int]:
        return {"fear": min(MAX_FEAR, sum(me.stats.is_hero for me in creatures))}

    def setup(self, fight: Fight) -> None:
        spotlight.to_players(fight)

    def acting(self, fight: Fight) -> list[Character]:
        return spotlight.acting(fight)

    def advance(self, fight: Fight) -> None:
        (spotlight.to_players if fight.flow.gm else spotlight.to_gm)(fight)

    def offers(self, fight: Fight, me: Character) -> Iterator[Offer[Character]]:
        if me.stats.is_hero:
            cost = "Action roll"
        else:
            cost = "1 Fear" if spotlight.costs_fear(fight, me) else "Spotlight"
        yield from attacks.attack_offers(fight, me, cost)
        yield from moves.move_offers(fight, me, cost)

    def decide(self, fight: Fight, actors: Sequence[Character], policy: Policy) -> Order[Character]:
        return tactics.decide(fight, actors, policy)

    def damage(self, fight: Fight, target: Character, amount: int, kind: str) -> None:
        death.harm(fight, target, amount, kind, None, direct=kind == "direct")

    def heal(self, fight: Fight, target: Character, amount: int) -> None:
        fight.restore(target, amount, target.stats.hp, None)
        self.reconcile(fight, target)

    def reconcile(self, fight: Fight, creature: Character) -> None:
        if creature.pools["hp"]:
            fight.set_state(creature, "up")
        elif creature.state == "up":
            fight.set_state(creature, "down" if creature.stats.is_hero else "dead")
        if creature.stats.is_hero:
            creature.pools["hope"] = min(creature.pools["hope"], resources.hope_slots(creature))
        resources.vulnerable_while_spent(fight, creature)

    def length(self, cells: int) -> str:
        return f"{cells} square{'s' * (cells != 1)}"

    def meters(self, fight: Fight, creature: Character) -> list[Meter]:
        return screen.meters(creature)

    def shared_meters(self, fight: Fight) -> list[Meter]:
        return [Meter("fear", "Fear", fight.state.pools["fear"], MAX_FEAR)]

    def strip(self, fight: Fight) -> Strip:
        return screen.strip(fight)

    def sheet(self, stats: Hero | Adversary) -> Sheet:
        return screen.sheet(stats)
