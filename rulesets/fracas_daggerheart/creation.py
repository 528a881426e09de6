"""Makes a hero of any level from a few picks, taking the app's advice for the rest."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Annotated, Any

from pydantic import Field

from fracas import odds
from fracas.content import Library, by_id
from fracas.dice import Dice
from fracas.errors import BadInput
from fracas.models import Model, Name
from fracas.ruleset import Generator
from fracas_daggerheart import levels
from fracas_daggerheart.options import Armor, Class, Consumable, Heritage, Subclass, Weapon
from fracas_daggerheart.statblocks import Experience, Hero, Traits, tier_of
from fracas_daggerheart.vocabulary import TRAITS, Trait

_SPREAD = (2, 1, 1, 0, 0, -1)
_LATER_EXPERIENCES = {1: "Road-Wise", 4: "Seen Worse", 7: "Living Legend"}
_ROLLED: dict[str, Any] = {"unset": "At random"}


class Picks(Model):
    name: Name = "New Hero"
    level: int = Field(default=1, ge=1, le=10)
    calling: Annotated[Class, by_id("classes")] | None = Field(
        default=None, title="Class", json_schema_extra=_ROLLED
    )
    subclass: Annotated[Subclass, by_id("subclasses")] | None = Field(
        default=None, json_schema_extra=_ROLLED
    )
    ancestry: Annotated[Heritage, by_id("ancestries")] | None = Field(
        default=None, json_schema_extra=_ROLLED
    )
    community: Annotated[Heritage, by_id("communities")] | None = Field(
        default=None, json_schema_extra=_ROLLED
    )


def _weapon(library: Library, trait: Trait, tier: int, *, caster: bool) -> Weapon | None:
    able = [
        each
        for each in levels.listed(library, "weapons", Weapon)
        if each.tier <= tier and not each.secondary and (caster or each.type == "physical")
    ]
    return max(able, key=lambda w: (w.trait == trait, w.tier, odds.mean(w.damage)), default=None)


def make(picks: Picks, library: Library, roll: Callable[[Dice], int]) -> dict[str, Any]:
    def any_of(entries: Sequence[levels.E]) -> levels.E:
        return entries[roll(Dice.of(1, len(entries))) - 1]

    classes = {each.id: each for each in levels.listed(library, "classes", Class)}
    subclass, tier = picks.subclass, tier_of(picks.level)
    calling = (
        picks.calling or (subclass and classes.get(subclass.of)) or any_of([*classes.values()])
    )
    if subclass and subclass.of != calling.id:
        raise BadInput(f"subclass: {subclass.name} is no subclass of {calling.name}")
    paths = [s for s in levels.listed(library, "subclasses", Subclass) if s.of == calling.id]
    subclass = subclass or (any_of(paths) if paths else None)
    cast = subclass.spellcast if subclass else None
    best = cast or calling.trait or ("strength" if calling.evasion < 10 else "agility")
    order = [best, *(trait for trait in TRAITS if trait != best)]
    weapon = _weapon(library, best, tier, caster=cast is not None)
    suits = [each for each in levels.listed(library, "armor", Armor) if each.tier == tier]
    suits.sort(key=attrgetter("major"))
    potion = [
        c for c in levels.listed(library, "consumables", Consumable) if c.id == "mending-draught"
    ]
    hero = Hero.model_construct(
        kind="hero",
        name=picks.name,
        icon=calling.icon,
        calling=calling,
        subclass=subclass,
        ancestry=picks.ancestry or any_of(levels.listed(library, "ancestries", Heritage)),
        community=picks.community or any_of(levels.listed(library, "communities", Heritage)),
        traits=Traits(**dict(zip(order, _SPREAD, strict=True))),
        evasion=calling.evasion,
        hp=calling.hp,
        experiences=(Experience(name=calling.name), Experience(name="Old Friends")),
        weapons=(weapon,) if weapon else (),
        armor=suits[len(suits) * (2 if best == "strength" else 1) // 4] if suits else None,
        items=tuple(potion),
    )
    advice = attrgetter("advice")
    hero = levels.take_card(library, levels.take_card(library, hero, advice), advice)
    while hero.level < picks.level:
        hero = levels.level_up(library, hero, advice, _LATER_EXPERIENCES.get(hero.level, ""))
    return hero.model_dump(mode="json", exclude={"id"}, exclude_defaults=True)


HERO = Generator("hero", "Build a hero", "A hero of any level, ready to play.", make, Picks)
