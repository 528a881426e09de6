"""Ties DC20's rules to the kernel."""

from collections.abc import Iterator, Sequence
from types import MappingProxyType
from typing import ClassVar

from fracas.display import Meter, Sheet, Strip
from fracas.offers import Offer, Order
from fracas.ruleset import Policy, Ruleset
from fracas.tactics import smart
from fracas.turns import TurnOrder
from fracas_dc20 import actions, attacks, economy, health, initiative, moves, screen
from fracas_dc20.conditions import CONDITIONS, STATUSES
from fracas_dc20.rests import RESTS
from fracas_dc20.statblocks import AnyBlock, Hero, Npc
from fracas_dc20.state import DEATH_SAVES, FATAL_FAILURES, Combatant, Fight
from fracas_dc20.tactics import Tactician


class DC20(Ruleset[Combatant, TurnOrder]):
    id = "dc20"
    name = "DC20"
    tagline = "Four Action Points a turn, and even a near miss hurts"
    showcase = "the-sunken-shrine"
    notice = (
        "DC20 belongs to The Dungeon Coach. Fracas carries out the game's mechanics only, and"
        " includes none of its text or monsters."
    )
    profiles: ClassVar[dict[str, str]] = {
        "elorea": "House rules: 2 AP attacks, rolled damage, Partial Hits and a free half move"
    }
    kinds = MappingProxyType({"creatures": AnyBlock})
    conditions = CONDITIONS
    statuses = STATUSES
    activities = RESTS
    icons = (
        *("broadsword", "high-shot", "daggers", "walking-boot", "person"),
        *("sprint", "dodging", "run", "high-five"),
    )
    creature_type = Combatant
    flow_type = TurnOrder

    def starting_pools(self, stats: Hero | Npc) -> dict[str, int]:
        pools = {"hp": stats.hp, "ap": stats.ap}
        if isinstance(stats, Hero):
            pools |= {"grit": stats.grit, DEATH_SAVES: FATAL_FAILURES}
        return pools

    def setup(self, fight: Fight) -> None:
        initiative.roll(fight)

    def acting(self, fight: Fight) -> list[Combatant]:
        return fight.flow.acting(fight)

    def advance(self, fight: Fight) -> None:
        if fight.flow.current:
            last = fight.by_id[fight.flow.current]
            economy.forget_turn(last)
            fight.announce("turn-end", last)
        me = fight.flow.pass_on(fight)
        if not me.present:
            fight.announce("turn-start", me)  # the Help that it gave still runs out
            return
        fight.begin_turn(me)
        economy.forget_turn(me)
        health.settle(fight, me)
        if health.on_deaths_door(me):
            fight.turns -= 1  # a forecast counts the turns begun above 0 HP
            health.death_save(fight, me)
        economy.refill(fight, me)

    def offers(self, fight: Fight, me: Combatant) -> Iterator[Offer[Combatant]]:
        yield from attacks.attack_offers(fight, me)
        yield from moves.move_offers(fight, me)
        yield from actions.action_offers(fight, me)

    def decide(self, fight: Fight, actors: Sequence[Combatant], policy: Policy) -> Order[Combatant]:
        me = actors[0]
        return Tactician(fight, me).decide() if policy is smart else policy(fight, me)

    def damage(self, fight: Fight, target: Combatant, amount: int, kind: str) -> None:
        health.harm(fight, target, amount, None)

    def heal(self, fight: Fight, target: Combatant, amount: int) -> None:
        fight.restore(target, amount, target.stats.hp, None)
        health.settle(fight, target)

    def reconcile(self, fight: Fight, creature: Combatant) -> None:
        health.settle(fight, creature)

    def length(self, cells: int) -> str:
        return screen.spaces(cells)

    def meters(self, fight: Fight, creature: Combatant) -> list[Meter]:
        return screen.meters(creature)

    def strip(self, fight: Fight) -> Strip:
        return screen.strip(fight)

    def sheet(self, stats: Hero | Npc) -> Sheet:
        return screen.sheet(stats)
