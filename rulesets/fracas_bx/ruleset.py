"""Ties the rules of B/X to the kernel."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import ClassVar

from fracas import odds
from fracas.display import Meter, Plan, Sheet, Strip
from fracas.offers import Offer, Order
from fracas.ruleset import DRAW, Policy, Ruleset
from fracas_bx import orders, screen, sequence, tables, tactics, wounds
from fracas_bx.conditions import CONDITIONS
from fracas_bx.statblocks import MAX_HP, Block, Character, Monster
from fracas_bx.state import Blow, Combatant, Fight, Round

_LAYOUTS: dict[str, sequence.Layout] = {"referee": sequence.referee}


class BX(Ruleset[Combatant, Round]):
    id = "bx"
    name = "B/X"
    tagline = "Declare every action, then see what the dice allow"
    showcase = "the-ossuary-gate"
    notice = (
        "The B/X rules, tables and creature statistics are Open Game Content, used under the Open"
        " Game License 1.0a. The licence and its copyright notice are under “Full licence texts”."
    )
    profiles: ClassVar[dict[str, str]] = {
        "referee": "The party declares every action after initiative is rolled"
    }
    variants: ClassVar[dict[str, str]] = {
        "daylight": "The fight is in full daylight, so goblins and orcs are at −1 to hit"
    }
    kinds = MappingProxyType({"creatures": Block})
    conditions = CONDITIONS
    activities = (wounds.REST,)
    icons = orders.ICONS
    creature_type = Combatant
    flow_type = Round

    def __init__(self, profile: str | None = None, variants: Iterable[str] = ()) -> None:
        super().__init__(profile, variants)
        self._layout = _LAYOUTS[self.profile]

    def starting_pools(self, stats: Character | Monster) -> dict[str, int]:
        if isinstance(stats, Character):
            return {"hp": stats.hp}
        average = max(1, int(odds.mean(stats.hp_dice)))  # shown until the set-up rolls them
        return {"hp": average, "max-hp": average}

    def prepare(self, creature: Combatant, given: Mapping[str, int]) -> None:
        if isinstance(creature.stats, Monster):
            if "max-hp" in given:
                creature.pools["hp"] = given.get("hp", given["max-hp"])
            elif "hp" in given:
                creature.pools["max-hp"] = min(MAX_HP, max(1, given["hp"]))
            else:
                creature.unrolled = True

    def setup(self, fight: Fight) -> None:
        wounds.roll_hit_points(fight)

    def acting(self, fight: Fight) -> list[Combatant]:
        return sequence.acting(fight)

    def advance(self, fight: Fight) -> None:
        sequence.advance(fight, self._layout)

    def offers(self, fight: Fight, me: Combatant) -> Iterator[Offer[Combatant]]:
        return orders.Orders(fight, me).offers()

    def outcome(self, fight: Fight) -> str | None:
        """A side that is wholly helpless has lost. Blows struck on a tie land first."""
        if fight.flow.held:
            return None
        winner = None
        for me in fight.creatures:
            if me.side != winner and me.able:
                if winner is not None:
                    return None
                winner = me.side
        if winner is None:
            return DRAW
        return winner if len(fight.sides) > 1 else None

    def decide(self, fight: Fight, actors: Sequence[Combatant], policy: Policy) -> Order[Combatant]:
        return tactics.decide(fight, actors, policy)

    def damage(self, fight: Fight, target: Combatant, amount: int, kind: str) -> None:
        wounds.land(fight, Blow(None, target.id, amount))

    def heal(self, fight: Fight, target: Combatant, amount: int) -> None:
        fight.restore(target, amount, target.max_hp, None)

    def reconcile(self, fight: Fight, creature: Combatant) -> None:
        creature.pools["hp"] = min(creature.pools["hp"], creature.max_hp)
        fight.set_state(creature, "up" if creature.pools["hp"] else "dead")

    def length(self, cells: int) -> str:
        return f"{cells * tables.FEET_A_SQUARE} ft"

    def meters(self, fight: Fight, creature: Combatant) -> list[Meter]:
        return screen.meters(creature)

    def strip(self, fight: Fight) -> Strip:
        return screen.strip(fight)

    def plans(self, fight: Fight) -> list[Plan]:
        return screen.plans(fight)

    def sheet(self, stats: Character | Monster) -> Sheet:
        return screen.sheet(stats)
