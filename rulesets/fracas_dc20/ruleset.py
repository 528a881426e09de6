"""Ties DC20's rules to the kernel."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from fracas.content import Entry
from fracas.display import Meter, Sheet, Strip
from fracas.effects import Condition
from fracas.geometry.grid import distance
from fracas.offers import Offer, Order
from fracas.ruleset import Policy, Ruleset
from fracas.tactics import smart
from fracas_dc20 import conditions, hands, health, initiative, moves, rounds, screen, tactics, using
from fracas_dc20.gear import Armor, Weapon
from fracas_dc20.powers import Item, Maneuver, Spell
from fracas_dc20.statblocks import Block
from fracas_dc20.state import EXHAUSTION, FATAL_EXHAUSTION, Combatant, Fight, Flow, spaces
from fracas_dc20.variants import PROFILES, VARIANTS


class DC20(Ruleset[Combatant, Flow]):
    id = "dc20"
    name = "DC20"
    tagline = "Four Action Points a turn, and even a near miss hurts"
    showcase = "the-sunken-shrine"
    notice = (
        "DC20 belongs to The Dungeon Coach. Fracas carries out the game's mechanics only, and"
        " includes none of its text or monsters."
    )
    profiles: ClassVar[dict[str, str]] = {
        "elorea": "House rules: 2 AP attacks, rolled damage, Partial Hits and a free half move",
        "beta-0.10": "As published: 1 AP attacks, flat damage, reactions cost AP, teams alternate",
    }
    variants: ClassVar[dict[str, str]] = {name: each.text for name, each in VARIANTS.items()}
    icons = (
        "bandage-roll", "body-swapping", "breaking-chain", "charm", "claws", "daggers",
        "distraction", "dragon-breath", "drop-weapon", "fangs", "flame", "grab", "hidden",
        "high-five", "lever", "person", "push", "root-tip", "run", "screaming", "shouting",
        "spider-web", "stone-bust", "stopwatch", "swap-bag", "switch-weapon", "terror",
        "walking-boot", "worried-eyes",
    )  # fmt: skip
    creature_type = Combatant
    flow_type = Flow

    def __init__(self, profile: str | None = None, variants: Iterable[str] = ()) -> None:
        super().__init__(profile, variants)
        parts = PROFILES[self.profile]
        for name in self.chosen:
            parts = replace(parts, **VARIANTS[name].parts)
        self.parts = parts
        self.kinds = {
            "creatures": parts.blocks,
            "weapons": Weapon,
            "armor": Armor,
            "maneuvers": Maneuver,
            "spells": Spell,
            "items": Item,
        }
        self.conditions = {
            kind: Condition(each.name, each.text, each.icon, each.implies)
            for kind, each in parts.ailments.items()
        }
        self.statuses, self.activities = parts.statuses, parts.rests
        self.damage_types = parts.damage_types

    @classmethod
    def variants_of(cls, profile: str) -> Mapping[str, str]:
        return {name: each.text for name, each in VARIANTS.items() if each.profile == profile}

    def starting_pools(self, stats: Block) -> dict[str, int]:
        n = stats.numbers
        spent = {pool: n for pool, n in (("sp", n.sp), ("mp", n.mp), ("grit", n.grit)) if n}
        return {"hp": n.hp, "ap": n.ap} | spent | self.parts.health.pools(stats) | stats.carried

    def prepare(self, creature: Combatant, given: Mapping[str, int]) -> None:
        creature.full_hp, creature.hp_given = creature.stats.numbers.hp, "hp" in given
        creature.at_deaths_door = creature.pools["hp"] <= 0
        hands.arm(creature)

    def setup(self, fight: Fight) -> None:
        if self.parts.before_initiative:
            self.parts.before_initiative(fight)
        self.parts.initiative(fight)

    def join(self, fight: Fight, creature: Combatant) -> None:
        initiative.join(fight, creature)

    def acting(self, fight: Fight) -> list[Combatant]:
        return fight.flow.acting(fight)

    def advance(self, fight: Fight) -> None:
        rounds.advance(fight)

    def offers(self, fight: Fight, me: Combatant) -> Iterator[Offer[Combatant]]:
        usual, rare = using.offers(fight, me)
        walking, fleeing = moves.move_offers(fight, me), moves.flee_offers(fight, me)
        for group in (usual, walking, self.parts.actions(fight, me), rare, fleeing):
            for offer in group:
                yield rounds.followed_up(fight, offer)
        yield from initiative.swap_offers(fight, me)
        yield rounds.end_offer(fight, me)

    def decide(self, fight: Fight, actors: Sequence[Combatant], policy: Policy) -> Order[Combatant]:
        me = actors[0]
        return tactics.decide(fight, me) if policy is smart else policy(fight, me)

    def dismiss(self, fight: Fight, creature: Combatant) -> None:
        super().dismiss(fight, creature)
        rounds.tidy(fight)

    def damage(self, fight: Fight, target: Combatant, amount: int, kind: str) -> None:
        self.parts.health.harm(fight, target, amount, kind, None)
        rounds.tidy(fight)

    def heal(self, fight: Fight, target: Combatant, amount: int) -> None:
        health.heal(fight, target, amount, None)

    def reconcile(self, fight: Fight, creature: Combatant) -> None:
        self.parts.health.settle(fight, creature, None)
        rounds.tidy(fight)

    def add_condition(self, fight: Fight, target: Combatant, kind: str) -> None:
        conditions.add_by_hand(fight, target, kind)
        rounds.tidy(fight)

    def remove_condition(self, fight: Fight, target: Combatant, kind: str) -> None:
        fight.clear(target, kind)
        if kind == EXHAUSTION:
            target.pools[EXHAUSTION] = FATAL_EXHAUSTION
        rounds.tidy(fight)

    def length(self, cells: int) -> str:
        return spaces(cells)

    def meters(self, fight: Fight, creature: Combatant) -> list[Meter]:
        return screen.meters(fight, creature)

    def strip(self, fight: Fight) -> Strip:
        return screen.strip(fight)

    def notices(self, fight: Fight, me: Combatant, other: Combatant) -> bool:
        """One who is merely unseen gives itself away from the next Space."""
        unseen = "invisible" in other.conditions or "blinded" in me.conditions
        return "hidden" not in other.conditions and (not unseen or distance(me, other) <= 1)

    def card(self, entry: Entry) -> Sheet | None:
        return screen.card(self.parts, entry)

    def sheet(self, stats: Block) -> Sheet:
        return screen.sheet(self.parts, stats)
