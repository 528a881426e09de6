"""Ties Daggerheart's rules to the kernel."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from fracas.content import Entry
from fracas.display import Budget, Meter, Ring, Sheet, Strip
from fracas.offers import Offer, Order
from fracas.ruleset import Policy, Ruleset
from fracas_daggerheart import (
    actions,
    aims,
    battle_points,
    camp,
    conditions,
    countdowns,
    creation,
    gear,
    gm_moves,
    harm,
    moves,
    options,
    reactions,
    resources,
    rests,
    screen,
    sheets,
    spotlight,
    tactics,
    teamwork,
)
from fracas_daggerheart.kit import Kit
from fracas_daggerheart.statblocks import Adversary, Block, Environment, Hero, Scene
from fracas_daggerheart.state import MAX_FEAR, Blow, Character, Countdown, Fight, Spotlight, scene

if TYPE_CHECKING:
    from fracas.imports import Reading, Source

_STARTING_HOPE = 2


class Daggerheart(Ruleset[Character, Spotlight]):
    id = "daggerheart"
    name = "Daggerheart"
    tagline = "No rounds: Hope and Fear pass the spotlight"
    showcase = "the-barrow-oak"
    rounds = "GM turns"
    notice = (
        "Daggerheart is a trademark of Critical Role, LLC. Fracas carries out the game's mechanics"
        " only; its heroes, cards and adversaries are its own."
    )
    formats = (
        "the SRD’s JSON lists (adversaries, environments, cards, classes, heritage and equipment)"
        " and a pasted stat block"
    )
    variants = MappingProxyType(
        {
            "massive-damage": "Twice the Severe threshold marks 4 HP",
            "spotlight-tokens": "Each hero has three actions, refilled when everyone is out",
        }
    )
    kinds = MappingProxyType(
        {
            "creatures": Block,
            "environments": Environment,
            "cards": options.Card,
            "classes": options.Class,
            "subclasses": options.Subclass,
            "ancestries": options.Heritage,
            "communities": options.Heritage,
            "weapons": options.Weapon,
            "armor": options.Armor,
            "consumables": options.Consumable,
        }
    )
    conditions = conditions.CONDITIONS
    damage_types = ("physical", "magic", "both", "direct")
    activities = rests.ACTIVITIES + camp.ACTIVITIES
    generators = (creation.HERO,)
    icons = (
        *("broadsword", "high-shot", "magic-swirl", "walking-boot", "sprint", "breaking-chain"),
        *("halt", "scroll-unfurled", "sparkles", "hourglass", "hood", "three-friends", "aura"),
        *("rolling-dices", "team-idea", "dodging", "switch-weapon", "rally-the-troops"),
        *("card-exchange", "falling", "sunrise", "fist", "run"),
    )
    scene_type = Scene
    creature_type = Character
    flow_type = Spotlight

    def read(self, source: "Source") -> "Reading | None":
        from fracas_daggerheart.importing.reader import read

        return read(source)

    def starting_pools(self, stats: Hero | Adversary) -> dict[str, int]:
        pools = {"hp": stats.kit.hp, "stress": stats.kit.stress}
        if isinstance(stats, Hero):
            pools |= {"hope": _STARTING_HOPE, "armor": stats.kit.armor, "scars": 0}
        return pools

    def shared_pools(self, creatures: Sequence[Character]) -> dict[str, int]:
        return {"fear": min(MAX_FEAR, sum(me.stats.is_hero for me in creatures))}

    def prepare(self, creature: Character, given: Mapping[str, int]) -> None:
        if isinstance(hero := creature.stats, Hero):
            creature.used = {key: hero.spent.count(key) for key in hero.spent}

    def setup(self, fight: Fight) -> None:
        settings = scene(fight)
        for each in settings.countdowns:
            countdowns.add(
                fight, Countdown(each.name, each.start, each.start, each.ticks, each.loop)
            )
        if settings.environment:
            fight.note(f"The place: {settings.environment.name}")
            _remind(fight, settings.environment.name, settings.environment.kit)
            reactions.fire_environment(fight, "scene-start", None, Blow(None, None))
        for me in list(fight.creatures):
            self.join(fight, me)
        (spotlight.to_gm if settings.ambush else spotlight.to_players)(fight)

    def join(self, fight: Fight, creature: Character) -> None:
        if next(c for c in fight.creatures if c.stats.id == creature.stats.id) is creature:
            _remind(fight, creature.stats.name, creature.kit)
        if isinstance(hero := creature.stats, Hero):
            for rule in hero.lingering:
                conditions.impose(fight, creature, rule, "Effect", None, aims.USUAL_DIFFICULTY)
            if hero.rally:
                fight.apply(creature, "rally", sides=hero.rally)
        reactions.fire(fight, "scene-start", creature, None, Blow(creature, None))

    def carry_over(self, fight: Fight, me: Character) -> Hero | Adversary:
        return gear.carried(fight, me, me.stats) if isinstance(me.stats, Hero) else me.stats

    def acting(self, fight: Fight) -> list[Character]:
        return spotlight.acting(fight)

    def advance(self, fight: Fight) -> None:
        if fight.flow.gm:
            spotlight.to_players(fight)
        else:
            spotlight.to_gm(fight, free=not fight.flow.calls)

    def offers(self, fight: Fight, me: Character) -> Iterator[Offer[Character]]:
        powers = me.kit.actions
        yield from (actions.offer(fight, me, p) for p in powers if p.group != "Other")
        yield from moves.move_offers(fight, me)
        yield from teamwork.offers(fight, me)
        if isinstance(me.stats, Hero):
            yield from gear.offers(fight, me, me.stats)
            for fists in (actions.offer(fight, me, p) for p in powers if p.group == "Other"):
                fists.role = "other"  # so that a tap on a foe never picks it over a weapon
                yield fists
        yield from moves.last_offers(fight, me)

    def gm_offers(self, fight: Fight) -> Iterator[Offer[Any]]:
        return gm_moves.offers(fight)

    def dismiss(self, fight: Fight, creature: Character) -> None:
        super().dismiss(fight, creature)
        spotlight.leave(fight, creature)

    def decide(self, fight: Fight, actors: Sequence[Character], policy: Policy) -> Order[Character]:
        return tactics.decide(fight, actors, policy)

    def damage(self, fight: Fight, target: Character, amount: int, kind: str) -> None:
        blow = Blow(None, target, amount=amount, direct=kind == "direct")
        blow.type = "magic" if kind == "magic" else "both" if kind == "both" else "physical"
        harm.deal(fight, blow)

    def heal(self, fight: Fight, target: Character, amount: int) -> None:
        resources.gain(fight, target, "hp", amount)

    def reconcile(self, fight: Fight, creature: Character) -> None:
        if creature.pools["hp"]:
            fight.set_state(creature, "up")
        elif creature.state == "up":
            fight.set_state(creature, "down" if creature.stats.is_hero else "dead")
            conditions.lapse(fight, "source-defeated", creature)
        if creature.stats.is_hero:
            creature.pools["hope"] = min(creature.pools["hope"], resources.hope_slots(creature))
        resources.vulnerable_while_spent(fight, creature)

    def length(self, cells: int) -> str:
        return f"{cells} square{'s' * (cells != 1)}"

    def meters(self, fight: Fight, creature: Character) -> list[Meter]:
        return screen.meters(fight, creature)

    def shared_meters(self, fight: Fight) -> list[Meter]:
        return screen.shared_meters(fight)

    def strip(self, fight: Fight) -> Strip:
        return screen.strip(fight)

    def rings(self, fight: Fight, me: Character) -> Sequence[Ring]:
        return screen.RINGS

    def budget(self, fight: Fight) -> Budget | None:
        return battle_points.budget(fight)

    def sheet(self, stats: Hero | Adversary) -> Sheet:
        return sheets.sheet(stats)

    def as_it_stands(self, fight: Fight, me: Character) -> Hero | Adversary:
        return self.carry_over(fight, me) if me.swapped or me.used else me.stats

    def card(self, entry: Entry) -> Sheet | None:
        return sheets.card(entry)

    def notices(self, fight: Fight, me: Character, other: Character) -> bool:
        return "hidden" not in other.conditions


def _remind(fight: Fight, name: str, kit: Kit) -> None:
    """What is always on, and not automatic, would otherwise be passed over in silence."""
    for power in kit.powers.values():
        if power.feature.manual and power.feature.trigger in ("passive", "called"):
            text = f"{name}’s {power.feature.name} is left to the game master"
            fight.note(f"{text}: {power.feature.manual}", ruling=True)
