"""All the features that a creature has, indexed once by what sets them off and what they change."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from fracas.dice import Dice
from fracas.models import slug
from fracas_daggerheart import wording
from fracas_daggerheart.options import Card, Weapon
from fracas_daggerheart.vocabulary import (
    FACTS,
    USED_AT_WILL,
    Aim,
    Attack,
    Bonus,
    Damage,
    Feature,
    Stat,
    Trigger,
)

if TYPE_CHECKING:
    from fracas_daggerheart.statblocks import Adversary, Hero, Strike

MOST_SLOTS, HANDS = 12, 2
_TAKEN = (
    "move", "end", "sprint", "hide", "roll", "reaction-roll", "group-roll", "tag-team", "recall",
    "swap-weapon", "rally-stress", "interrupt", "wind-up", "narrate", "countdown", "tick", "fall",
    "end-effect", "new-session", "flee",
)  # fmt: skip
"""The ids of the offers that are no feature's."""
_NUMBERED = re.compile(r"door-\d+|clear-(hidden|restrained|vulnerable)(-\d+)?")


class Power(NamedTuple):
    """A feature as one creature has it."""

    id: str
    feature: Feature
    group: str
    icon: str = ""
    weapon: "Weapon | Strike | None" = None
    """What it is an attack with, or a feature of."""
    stock: int = 0
    """How many there are, of a consumable."""
    item: str = ""
    basic: bool = False
    """Whether it is the plain attack with its weapon."""
    text: str = ""


class Kit:
    def __init__(self) -> None:
        self.powers: dict[str, Power] = {}
        self.actions: list[Power] = []
        self.reactions: dict[Trigger, list[Power]] = {}
        self.bonuses: dict[Stat, list[tuple[Power, Bonus]]] = {}
        self.weapons: tuple[Weapon | Strike, ...] = ()
        self.hp = self.stress = self.armor = 0
        self.overburdened = ""
        self.facts: frozenset[str] = frozenset()

    def add(
        self,
        group: str,
        features: Iterable[Feature],
        *,
        icon: str = "",
        weapon: "Weapon | Strike | None" = None,
        stock: int = 0,
        item: str = "",
        basic: bool = False,
    ) -> None:
        for feature in features:
            stem = slug(feature.name) or "feature"
            key, number = stem, 1
            while key in self.powers or key in _TAKEN or _NUMBERED.fullmatch(key):
                key = f"{stem}-v{(number := number + 1)}"
            text = "" if basic else wording.feature(feature)
            power = Power(key, feature, group, icon, weapon, stock, item, basic, text)
            self.powers[key] = power
            if feature.trigger in USED_AT_WILL:
                self.actions += [power] * (feature.automation != "narrative")
            elif feature.trigger == "passive":
                for bonus in feature.bonuses:
                    self._always(power, bonus)
            else:
                self.reactions.setdefault(feature.trigger, []).append(power)

    def _always(self, power: Power, bonus: Bonus) -> None:
        if settled := FACTS.intersection(bonus.when):
            if not settled <= self.facts:
                return
            left = tuple(test for test in bonus.when if test not in settled)
            bonus = bonus.model_copy(update={"when": left})
        self.bonuses.setdefault(bonus.to, []).append((power, bonus))

    def fixed(self, stat: Stat) -> int:
        """What is always added to a number."""
        return sum(bonus.amount.bonus for _, bonus in self.bonuses.get(stat, ()) if not bonus.when)


@cache
def _plain_attack(name: str) -> Feature:
    steps = (Attack(do="attack", standard=True), Damage(do="damage", on="hit"))
    return Feature(name=name, aim=Aim(at="one"), steps=steps)


def _arm(kit: Kit, weapon: "Weapon | Strike", group: str = "Attacks") -> None:
    kit.add(group, [_plain_attack(weapon.name)], weapon=weapon, basic=True)


def adversary_kit(block: "Adversary", features: Iterable[Feature]) -> Kit:
    kit = Kit()
    kit.weapons, kit.hp, kit.stress = block.attacks, block.hp, block.stress
    for strike in block.attacks:
        _arm(kit, strike)
    kit.add("Features", features)
    return kit


def hero_kit(hero: "Hero", loadout: tuple[Card, ...], weapons: tuple[Weapon, ...]) -> Kit:
    kit = Kit()
    domains = Counter(card.domain for card in loadout)
    facts = [f"four-{domain}" for domain, cards in domains.items() if cards >= 4]
    kit.facts = frozenset([*facts, *["wearing-armor"] * bool(hero.armor)])
    trait = "strength" if hero.traits.strength >= hero.traits.finesse else "finesse"
    fists = Weapon.model_construct(
        id="unarmed", name="Unarmed", icon="fist", trait=trait, damage=Dice.of(1, 4), burden=0
    )
    kit.weapons = weapons or (fists,)
    for weapon in kit.weapons:
        _arm(kit, weapon)
    for weapon in weapons:
        kit.add("Equipment", weapon.features, icon=weapon.icon, weapon=weapon)
    for card in loadout:
        kit.add("Domain cards", card.features, icon=card.icon)
    if hero.calling:
        kit.add("Class", hero.calling.every_feature, icon=hero.calling.icon)
    if hero.subclass:
        kit.add("Class", hero.subclass.up_to(hero.rank), icon=hero.subclass.icon)
    if second := hero.multiclass:
        foundation = second.subclass.features if second.subclass else ()
        kit.add("Class", second.calling.features + foundation, icon=second.calling.icon)
    for heritage in filter(None, (hero.ancestry, hero.community)):
        kit.add("Heritage", heritage.features, icon=heritage.icon)
    if hero.armor:
        kit.add("Equipment", hero.armor.features, icon=hero.armor.icon)
    for item in {item.id: item for item in hero.items}.values():
        stock = sum(each.id == item.id for each in hero.items)
        kit.add("Consumables", item.features, icon=item.icon, stock=stock, item=item.id)
    kit.add("Features", hero.features)
    if weapons:
        _arm(kit, fists, "Other")
    kit.hp = max(1, min(MOST_SLOTS, hero.hp + kit.fixed("hp-slots")))
    kit.stress = max(1, min(MOST_SLOTS, hero.stress + kit.fixed("stress-slots")))
    score = (hero.armor.score if hero.armor else 0) + kit.fixed("armor-score")
    kit.armor = max(0, min(MOST_SLOTS, score))
    if (hands := sum(w.burden for w in weapons)) > HANDS and "ignore-burden" not in kit.bonuses:
        kit.overburdened = f"{' and '.join(w.name for w in weapons)} take {hands} hands"
    return kit
