"""Ties the rules of B/X to the kernel."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar

from fracas import odds
from fracas.content import Entry
from fracas.display import Meter, Plan, Report, Ring, Sheet, Strip
from fracas.geometry.grid import Cells
from fracas.offers import Offer, Order
from fracas.ruleset import Policy, Ruleset
from fracas_bx import (
    aftermath,
    cards,
    casting,
    downtime,
    light,
    manoeuvres,
    means,
    referee,
    screen,
    senses,
    sequence,
    stakes,
    tables,
    tactics,
    wounds,
)
from fracas_bx.conditions import CONDITIONS
from fracas_bx.orders import Orders
from fracas_bx.statblocks import MAX_HP, Block, Character, Monster
from fracas_bx.state import Combatant, Fight, Result, Round, Scene
from fracas_bx.vocabulary import Item, Spell, Weapon

if TYPE_CHECKING:
    from fracas.imports import Imported, Source

PARTY_FILE = "PARTY.md"
_REFEREE_ONLY = ("fixed-order", "declare-first", "spells-before-melee", "morale-first")


class BX(Ruleset[Combatant, Round]):
    id = "bx"
    name = "B/X"
    tagline = "Declare every action, then see what the dice allow"
    one_library = True
    showcase = "the-ossuary-gate"
    notice = (
        "The B/X rules, tables and creature statistics are Open Game Content, used under the Open"
        " Game License 1.0a. The licence and its copyright notice are under “Full licence texts”."
    )
    formats = (
        "an ENCOUNTER HANDOFF block, a PARTY.md, a line like “Goblin 3 dungeon 30”, or a Fantasy"
        " Statblocks note in the BFRPG layout"
    )
    profiles: ClassVar[dict[str, str]] = {
        "referee": "The party declares every action after initiative; melee comes before spells",
        "classic": "Only spells and moves out of melee are declared, before initiative",
    }
    variants: ClassVar[dict[str, str]] = {
        "wilderness": "Outdoors: a square is 5 yards, so ranges and movement are tripled",
        "ascending-ac": "Armour Class ascends, and attack rolls add a bonus",
        "thac0-direct": "THAC0 minus AC is not held between 2 and 20, as it is on the matrix",
        "flat-d6": "Every weapon of a character deals 1d6",
        "reroll-ties": "Tied initiative is rolled again",
        "no-disruption": "A caster who is hit keeps the spell",
        "effects-at-start": "Ongoing effects come at the start of the round",
        "reload": "A crossbow shoots only every second round",
        "subduing": "Characters may strike to subdue",
        "fixed-order": "The party always acts before the monsters; only a tie matters",
        "declare-first": "The party declares before initiative is rolled",
        "spells-before-melee": "Spells come before melee",
        "morale-first": "Monsters check morale before they act",
    }
    kinds = MappingProxyType(
        {"creatures": Block, "spells": Spell, "weapons": Weapon, "items": Item}
    )
    conditions = CONDITIONS
    damage_types = ("fire", "cold", "lightning", "acid", "holy", "magic", "silver", "mundane")
    activities = downtime.ACTIVITIES
    generators = downtime.GENERATORS
    icons = manoeuvres.ICONS
    creature_type = Combatant
    flow_type = Round
    scene_type = Scene

    @classmethod
    def variants_of(cls, profile: str) -> Mapping[str, str]:
        barred = _REFEREE_ONLY if profile == "classic" else ()
        return {name: text for name, text in cls.variants.items() if name not in barred}

    def read(self, source: "Source") -> "Imported | None":
        from fracas import notes
        from fracas_bx import handoff

        if blocks := notes.blocks(source.text):
            from fracas_bx import basic_fantasy

            return basic_fantasy.read(blocks, self.library())
        return handoff.read(source, self.library())

    def starting_pools(self, stats: Character | Monster) -> dict[str, int]:
        if isinstance(stats, Character):
            return {"hp": stats.hp} | means.starting_pools(stats)
        average = max(1, int(odds.mean(stats.hp_dice)))  # shown until the set-up rolls them
        return {"hp": average, "max-hp": average}

    def prepare(self, creature: Combatant, given: Mapping[str, int]) -> None:
        creature.home = creature.side
        if isinstance(creature.stats, Monster):
            if "max-hp" in given:
                creature.pools["hp"] = given.get("hp", given["max-hp"])
            elif "hp" in given:
                creature.pools["max-hp"] = min(MAX_HP, max(1, given["hp"]))
            else:
                creature.unrolled = True

    def setup(self, fight: Fight) -> None:
        downtime.recall_afflictions(fight)
        referee.set_up(fight)

    def join(self, fight: Fight, creature: Combatant) -> None:
        creature.turn.closed = True
        referee.ready(fight, creature)

    def acting(self, fight: Fight) -> list[Combatant]:
        waiting = sequence.acting(fight)
        return [] if waiting and aftermath.decided(fight) else waiting

    def advance(self, fight: Fight) -> None:
        if victor := aftermath.decided(fight):
            aftermath.wind_up(fight, victor)
        else:
            fight.flow.victor = None
            sequence.advance(fight)

    def offers(self, fight: Fight, me: Combatant) -> Iterator[Offer[Combatant]]:
        orders = Orders(fight, me)
        strikes, others = list(orders.attack_offers()), list(manoeuvres.group_offers(orders))
        yield from strikes[:1]
        yield from others[:2] if me.stats.is_hero else ()
        arms = [offer for offer in strikes[1:] if offer.id != "unarmed"]
        spells = list(casting.offers(orders))
        yield from (*spells, *arms) if "magic-user" in me.tags else (*arms, *spells)
        yield from orders.move_offers()
        if fight.field.map.doors:
            yield from orders.door_offers()
        yield from manoeuvres.offers(orders)
        yield from (offer for offer in strikes[1:] if offer.id == "unarmed")
        yield from others[2:] if me.stats.is_hero else others
        yield orders.end_offer()
        if fight.flow.victor:
            yield from aftermath.offers(fight, me)

    def dismiss(self, fight: Fight, creature: Combatant) -> None:
        wounds.cancel_orders(fight, creature)
        wounds.lift(fight, creature, "concentrating")
        super().dismiss(fight, creature)
        wounds.release_holds(fight)

    def gm_offers(self, fight: Fight) -> Iterable[Offer[Any]]:
        return referee.offers(fight)

    def outcome(self, fight: Fight) -> str | None:
        return aftermath.decided(fight) if fight.flow.victor else None

    def decide(self, fight: Fight, actors: Sequence[Combatant], policy: Policy) -> Order[Combatant]:
        return tactics.decide(fight, actors, policy)

    def see_through(self, fight: Fight, order: Order[Combatant]) -> None:
        stakes.see_through(fight, order)

    def carry_over(self, fight: Fight, me: Combatant) -> Character | Monster:
        return aftermath.carry_over(fight, me)

    def damage(self, fight: Fight, target: Combatant, amount: int, kind: str) -> None:
        """Damage of no type is the referee's word, and nothing resists it."""
        energy = None if kind in ("", "magic", "silver", "mundane") else kind
        harm = wounds.Harm(energy, kind not in ("silver", "mundane"), kind == "silver")
        if kind and amount:
            if why := wounds.proof(target, harm):
                fight.note(f"{target.name} is unharmed: {why}", target)
                return
            amount = wounds.rated(target, harm, amount, [])
        wounds.land(fight, Result("damage", None, target.id, amount, energy or ""))

    def heal(self, fight: Fight, target: Combatant, amount: int) -> None:
        fight.restore(target, amount, target.max_hp, None)
        self.reconcile(fight, target)

    def reconcile(self, fight: Fight, creature: Combatant) -> None:
        pools = creature.pools
        if pools["hp"] > creature.max_hp and "max-hp" in pools:  # the referee overrules the roll
            pools["max-hp"] = pools["hp"]
        if pools["hp"]:
            fight.clear(creature, "regrowing")
            fight.set_state(creature, "up")
        elif creature.state != "down":
            wounds.kill(fight, creature, None)

    def add_condition(self, fight: Fight, target: Combatant, kind: str) -> None:
        rivals = [me for me in fight.enemies(target) if me.side == me.home]
        charmer = rivals[0] if rivals and kind in ("charmed", "enthralled") else None
        wounds.afflict(fight, target, kind, charmer, int(kind in ("surprised", "retreating")))

    def remove_condition(self, fight: Fight, target: Combatant, kind: str) -> None:
        wounds.lift(fight, target, kind)

    def length(self, cells: int) -> str:
        return f"{cells * tables.FEET_A_SQUARE} {'yd' if 'wilderness' in self.chosen else 'ft'}"

    def meters(self, fight: Fight, creature: Combatant) -> list[Meter]:
        return screen.meters(fight, creature)

    def strip(self, fight: Fight) -> Strip:
        return screen.strip(fight)

    def plans(self, fight: Fight) -> list[Plan]:
        return screen.plans(fight)

    def rings(self, fight: Fight, me: Combatant) -> list[Ring]:
        return screen.rings(fight, me)

    def gloom(self, fight: Fight) -> tuple[Cells, Cells]:
        return light.gloom(fight)

    def dark_sight(self, fight: Fight, me: Combatant) -> int:
        return max(1, light.dark_sight(fight, me))

    def notices(self, fight: Fight, me: Combatant, other: Combatant) -> bool:
        return senses.notices(fight, me, other)

    def reports(self, fight: Fight) -> list[Report]:
        found = [Report("status", "Status block", partial(screen.status_block, fight))]
        if any(me.stats.is_hero for me in fight.creatures):
            found.append(Report("party", PARTY_FILE, partial(_party_file, fight), PARTY_FILE))
        return found

    def sheet(self, stats: Character | Monster) -> Sheet:
        return cards.sheet(stats, self.library())

    def as_it_stands(self, fight: Fight, me: Combatant) -> Character | Monster:
        supplies = getattr(me.stats, "supplies", ())
        emptied = any(not me.pools[supply.item] for supply in supplies)
        changed = emptied or me.levels or me.extra_xp or me.ruined or me.dulled or me.loot
        return me.form or (aftermath.carry_over(fight, me) if changed else me.stats)

    def card(self, entry: Entry) -> Sheet | None:
        return cards.card(entry)


def _party_file(fight: Fight) -> str:
    from fracas_bx import write_back

    return write_back.party_file(fight, fight.sources.get(PARTY_FILE))
