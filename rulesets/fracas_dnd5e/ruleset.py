"""Ties 5e's rules to the kernel."""

from collections.abc import Iterator, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING

from fracas.content import Entry
from fracas.display import Budget, Meter, Report, Sheet, Strip
from fracas.effects import Condition
from fracas.geometry.grid import Cells
from fracas.offers import END, Offer, Order, Role
from fracas.ruleset import Policy, Ruleset
from fracas.tactics import smart
from fracas_dnd5e import (
    actions,
    book,
    budget,
    common,
    damage,
    dying,
    economy,
    escapes,
    experience,
    gm,
    grants,  # noqa: F401 (importing those marked adds their words and rules)
    initiative,
    interludes,
    lasting,
    monsters,
    movement,
    numbers,
    predicates,  # noqa: F401
    readying,
    resolution,  # noqa: F401
    rites,
    saves,  # noqa: F401
    screen,
    senses,
    sharing,
    summons,  # noqa: F401
    tactics,
)
from fracas_dnd5e.heroes.hero import KINDS
from fracas_dnd5e.heroes.requests import ACTIVITIES, GENERATORS
from fracas_dnd5e.rests import RESTS
from fracas_dnd5e.schema.blocks import Block
from fracas_dnd5e.schema.lasting import condition_pack
from fracas_dnd5e.schema.spells import Spell
from fracas_dnd5e.state import Combatant, Fight, Flow, Scene
from fracas_dnd5e.terms import CELL, DAMAGE_TYPES

if TYPE_CHECKING:
    from fracas.imports import Reading, Source


class Dnd5e(Ruleset[Combatant, Flow]):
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
    formats = (
        "pasted 2014 or 2024 stat blocks, and files from Improved Initiative, Foundry, tetra-cube"
        " and Fantasy Statblocks"
    )
    variants = MappingProxyType(
        {
            "flanking": "Advantage in melee with an ally on the target’s far side",
            "delay": "A creature may put off its turn until after another’s",
            "group-initiative": "Monsters of one kind share one Initiative roll",
            "average-damage": "Monsters deal average damage",
            "alternate-diagonals": "Every second diagonal step costs 10 ft",
            "square-areas": "Spheres and Cylinders cover squares",
        }
    )
    kinds = MappingProxyType({"creatures": Block, "spells": Spell, "summons": Block} | KINDS)
    conditions = MappingProxyType(
        {
            kind: Condition(
                each["name"], each["text"], each["icon"], tuple(each.get("implies", ()))
            )
            for kind, each in condition_pack().items()
        }
    )
    damage_types = DAMAGE_TYPES
    activities = (*RESTS, *ACTIVITIES, experience.AWARD)
    generators = GENERATORS
    icons = (
        *("broadsword", "high-shot", "thrown-spear", "walking-boot", "person", "falling"),
        *("sprint", "run", "dodging", "hood", "magnifying-glass", "hand", "bandage-roll", "grab"),
        *("push", "breaking-chain", "meditation", "magic-swirl", "fire-breath", "feathered-wing"),
        *("dig-hole", "jump-across", "hourglass", "knockout"),
        *monsters.ICONS,
    )
    creature_type = Combatant
    flow_type = Flow
    scene_type = Scene

    def read(self, source: "Source") -> "Reading | None":
        from fracas_dnd5e.reader import read

        return read(source, self.library())

    def starting_pools(self, stats: Block) -> dict[str, int]:
        own = {key: pool.size * (pool.per != "earned") for key, pool in stats.pools.items()}
        return {"hp": stats.hp, **economy.FRESH} | own

    def setup(self, fight: Fight) -> None:
        initiative.roll(fight)

    def join(self, fight: Fight, creature: Combatant) -> None:
        initiative.join(fight, creature)

    def may_share(self, fight: Fight, me: Combatant) -> list[Combatant]:
        return sharing.hosts(fight, me)

    def carry_over(self, fight: Fight, me: Combatant) -> Block:
        own = numbers.own_block(fight, me)
        if any(key.startswith("ruined ") for key in me.memory):
            from fracas_dnd5e.heroes.camp import without_ruined

            own = without_ruined(fight, me, own)
        if fight.flow.order:
            from fracas_dnd5e.spells.aftermath import written_down

            own = experience.with_share(fight, me, written_down(fight, me, own))
        level = min(5, numbers.exhaustion(fight, me)) if fight.flow.order else own.exhaustion
        return own if level == own.exhaustion else own.revised(exhaustion=level)

    acting = staticmethod(initiative.acting)
    advance = staticmethod(initiative.advance)

    def offers(self, fight: Fight, me: Combatant) -> Iterator[Offer[Combatant]]:
        if fight.flow.interludes and (now := economy.interlude(fight, me)):
            yield from interludes.offers(fight, me, now)
            return
        yield from actions.own_offers(fight, me)
        yield movement.move_offer(fight, me)
        if "prone" in me.conditions:
            yield movement.stand_offer(fight, me)
        yield initiative.end_offer(fight, me)
        yield from self._other_offers(fight, me)

    def first_offer(self, fight: Fight, me: Combatant, role: Role) -> Offer[Combatant] | None:
        if not fight.flow.interludes and me.state == "up":
            if role == "attack" and (deed := book.of(fight, me).attack):
                if economy.why_not(fight, me, deed):
                    return None
                return fight.kept.get((me, deed)) or actions.keep_offer(fight, me, deed)
            if role == "end":
                kept: dict[str, Offer[Combatant]] = fight.kept
                return kept.get(END) or kept.setdefault(END, initiative.end_offer(fight, me))
            if role == "move":
                return None if (move := movement.move_offer(fight, me)).why_not else move
        return super().first_offer(fight, me, role)

    def _other_offers(self, fight: Fight, me: Combatant) -> Iterator[Offer[Combatant]]:
        quick: dict[str, str] = {}
        for deed in book.of(fight, me).deeds:
            for action, offer in actions.quick_offers(fight, me, deed):
                yield offer
                if not offer.why_not:
                    quick[action] = offer.id
        if fight.state.effects:
            yield from escapes.offers(fight, me)
        if fight.state.zones:
            yield from escapes.zone_offers(fight, me)
        if me.stats.spellcasting and (fight.state.effects or fight.state.zones):
            yield from rites.dismissal(fight, me)
        yield from common.offers(fight, me, quick)
        yield from movement.other_offers(fight, me)
        yield from actions.unarmed_offers(fight, me)
        yield from readying.offers(fight, me)
        if me.stats.hero:
            yield common.mercy_offer(fight, me)
        if "delay" in self.chosen:
            yield from initiative.delay_offers(fight, me)

    def decide(self, fight: Fight, actors: Sequence[Combatant], policy: Policy) -> Order[Combatant]:
        return (tactics.decide if policy is smart else policy)(fight, actors[0])

    def gm_offers(self, fight: Fight) -> Iterator[Offer[Combatant]]:
        return gm.offers(fight)

    def dismiss(self, fight: Fight, creature: Combatant) -> None:
        lasting.dismiss(fight, experience.write_off(creature), "leaves the fight")

    def damage(self, fight: Fight, target: Combatant, amount: int, kind: str) -> None:
        damage.deal(fight, target, {kind: amount}, None)

    def heal(self, fight: Fight, target: Combatant, amount: int) -> None:
        damage.heal(fight, target, amount, None)

    def add_condition(self, fight: Fight, target: Combatant, kind: str) -> None:
        lasting.impose(fight, target, kind)

    def remove_condition(self, fight: Fight, target: Combatant, kind: str) -> None:
        lasting.cure(fight, target, kind)

    def reconcile(self, fight: Fight, creature: Combatant) -> None:
        if creature.pools["hp"]:
            dying.wake(fight, creature)
        elif creature.state == "up":
            dying.drop(fight, creature, None)

    def length(self, cells: int) -> str:
        return f"{cells * CELL} ft"

    def meters(self, fight: Fight, creature: Combatant) -> list[Meter]:
        return screen.meters(fight, creature)

    def health(self, fight: Fight, creature: Combatant) -> Meter:
        return screen.health(fight, creature)

    def strip(self, fight: Fight) -> Strip:
        return screen.strip(fight)

    def gloom(self, fight: Fight) -> tuple[Cells, Cells]:
        return senses.gloom(fight)

    def dark_sight(self, fight: Fight, me: Combatant) -> int:
        return senses.dark_sight(fight, me)

    def lookouts(self, fight: Fight, me: Combatant) -> list[Combatant]:
        return senses.lookouts(fight, me)

    def notices(self, fight: Fight, me: Combatant, other: Combatant) -> bool:
        return senses.notices(fight, me, other)

    def card(self, entry: Entry) -> Sheet | None:
        from fracas_dnd5e.cards import card

        return card(entry)

    def budget(self, fight: Fight) -> Budget | None:
        return budget.of(fight)

    def reports(self, fight: Fight) -> list[Report]:
        return experience.reports(fight)

    def sheet(self, stats: Block) -> Sheet:
        return screen.sheet(stats)
