"""Ties 5e's rules to the kernel."""

from collections.abc import Iterator, Sequence
from types import MappingProxyType

from fracas.display import Meter, Sheet, Strip
from fracas.offers import Offer, Order
from fracas.ruleset import Policy, Ruleset
from fracas.tactics import smart
from fracas.turns import TurnOrder
from fracas_dnd5e import (
    actions,
    damage,
    dying,
    economy,
    initiative,
    movement,
    screen,
    tactics,
    traits,  # noqa: F401 (importing it registers its hooks)
)
from fracas_dnd5e.conditions import CONDITIONS, impose
from fracas_dnd5e.rests import RESTS
from fracas_dnd5e.statblocks import Block
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL, DAMAGE_TYPES


class Dnd5e(Ruleset[Combatant, TurnOrder]):
    id = "dnd5e"
    name = "5e"
    tagline = "Roll Initiative, then move, act and react"
    showcase = "ambush-at-the-ford"
    notice = (
        "This work includes material from the System Reference Document 5.2.1 (“SRD 5.2.1”) by"
        " Wizards of the Coast LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2.1 is"
        " licensed under the Creative Commons Attribution 4.0 International License, available at"
        " https://creativecommons.org/licenses/by/4.0/legalcode. We changed the material: its"
        " rules and stat blocks are recast as code and data, and described in our own words."
    )
    kinds = MappingProxyType({"creatures": Block})
    conditions = CONDITIONS
    damage_types = DAMAGE_TYPES
    activities = RESTS
    icons = (
        *("broadsword", "high-shot", "thrown-spear", "walking-boot", "person", "falling"),
        *("sprint", "run", "dodging", "hood", "magnifying-glass"),
    )
    creature_type = Combatant
    flow_type = TurnOrder

    def starting_pools(self, stats: Block) -> dict[str, int]:
        pools = {"hp": stats.hp, **economy.FRESH}
        pools |= {action.id: action.carried for action in stats.actions if action.carried}
        if stats.hit_dice:
            pools["hit-dice"] = stats.hit_dice_count
        return pools

    def setup(self, fight: Fight) -> None:
        initiative.roll(fight)

    def acting(self, fight: Fight) -> list[Combatant]:
        return fight.flow.acting(fight)

    def advance(self, fight: Fight) -> None:
        initiative.next_turn(fight)

    def offers(self, fight: Fight, me: Combatant) -> Iterator[Offer[Combatant]]:
        yield from actions.own_offers(fight, me)
        yield from movement.move_offers(fight, me)
        yield from actions.common_offers(fight, me)
        yield initiative.end_offer(fight, me)

    def decide(self, fight: Fight, actors: Sequence[Combatant], policy: Policy) -> Order[Combatant]:
        return (tactics.decide if policy is smart else policy)(fight, actors[0])

    def damage(self, fight: Fight, target: Combatant, amount: int, kind: str) -> None:
        damage.deal(fight, target, {kind: amount}, None)

    def heal(self, fight: Fight, target: Combatant, amount: int) -> None:
        damage.heal(fight, target, amount, None)

    def add_condition(self, fight: Fight, target: Combatant, kind: str) -> None:
        impose(fight, target, kind, None)

    def reconcile(self, fight: Fight, creature: Combatant) -> None:
        if creature.pools["hp"]:
            dying.wake(fight, creature)
        elif creature.state == "up":
            dying.drop(fight, creature, None)

    def length(self, cells: int) -> str:
        return f"{cells * CELL} ft"

    def meters(self, fight: Fight, creature: Combatant) -> list[Meter]:
        return screen.meters(creature)

    def strip(self, fight: Fight) -> Strip:
        return screen.strip(fight)

    def sheet(self, stats: Block) -> Sheet:
        return screen.sheet(stats)
