"""Elorea's heroes and NPCs, and how it converts the published weapons, maneuvers and spells."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from fracas.dice import Dice
from fracas.events import Modifier
from fracas_dc20 import cards
from fracas_dc20.elorea.conditions import AILMENTS
from fracas_dc20.gear import Attribute, Weapon
from fracas_dc20.powers import REACTIONS
from fracas_dc20.roles import Foe, Hero
from fracas_dc20.statblocks import Block, Numbers
from fracas_dc20.techniques import OFF_HAND, ONE_AP, Price, Technique, published_attack

ATTACK_AP = 2


def help_die(stats: Block) -> int:
    return 4 + 2 * sum(stats.level >= first for first in (5, 9, 13))


def dodge(stats: Block) -> int:
    """What Dodge adds to its PD."""
    return max(0, stats.attributes.agility)


class Elorean(Block):
    second_defence = "MD"
    point = Dice.of(1, 6)
    inflictable = frozenset(AILMENTS)

    @staticmethod
    def is_bloodied(hp: int, most: int) -> bool:
        return hp * 2 < most

    def usual_damage(self, weapon: Weapon) -> Dice:
        return weapon.die

    def weapon_attack(self, weapon: Weapon) -> Technique:
        listed = weapon.damage
        damage = self.usual_damage(weapon) if not listed else listed if listed.terms else weapon.die
        return published_attack(weapon, ATTACK_AP, damage, "MD" if weapon.against == "MD" else "PD")

    def weapon_attacks(self, weapon: Weapon) -> Iterator[Technique]:
        yield from super().weapon_attacks(weapon)
        light = [each for each in self.arms if each.hands == 1 and not each.ranged]
        if weapon.off_hand or (self.hands == 2 and weapon in light[1:]):
            name, main = f"Off-hand {weapon.name}", self.weapon_attack(weapon)
            yield replace(main, id=OFF_HAND + main.id, name=name, icon="daggers", price=ONE_AP)

    def adapt(self, published: Technique) -> Technique:
        (ap, sp, mp), reaction = published.price, published.does in REACTIONS
        spell = published.source == "spell"
        if published.source == "item":
            price = Price(0 if reaction else ap)
        elif spell:
            price = Price(0, 0, max(1, mp)) if reaction else Price(ATTACK_AP, 0, mp)
        else:
            attacks = published.hostile or published.does == "rush"
            price = Price(0 if reaction else ATTACK_AP if attacks else ap, max(1, sp))
        against = published.against
        if against in ("AD", ""):
            against = "MD" if spell else "PD"
        damage = cards.points(published.damage.bonus, self.point)
        return replace(published, price=price, against=against, damage=damage)

    def notes(self) -> list[tuple[str, str]]:
        return [("Help Die", f"d{help_die(self)}.")]


class EloreaHero(Elorean, Hero):
    kind: Literal["hero"]
    level: int = Field(default=1, ge=1, le=20)

    def derive(self) -> Numbers:
        scores = self.attributes
        mystical = scores.charisma + scores.intelligence
        return self.hero_numbers(second=mystical, grit=max(1, scores.might), speed=self.speed)

    def to_hit(self, attribute: Attribute) -> list[Modifier]:
        score = self.attributes.of(attribute)
        return [Modifier("Combat Mastery", self.mastery), Modifier(attribute.title(), score)]


class Npc(Elorean, Foe):
    """Left blank, levels 0, 1 and 3 give the Minion, the Soldier and the Champion."""

    kind: Literal["npc"]
    md: int | None = Field(default=None, ge=1, le=40, title="MD", description="Blank: by level")
    hp_spread: int = Field(
        default=0, ge=0, le=100, title="HP spread", description="Either way, when HP are rolled"
    )

    def derive(self) -> Numbers:
        level = self.level
        pd = (10, 12, 13)[level] if level < 3 else 14 + (level - 3) // 2
        hp = (4, 10, 17)[level] if level < 3 else 25 + 8 * (level - 3)
        return Numbers(
            hp=self.hp or hp,
            pd=self.pd or pd,
            second=self.md or pd - 2,
            save_dc=10 + self.prime + self.mastery,
            speed=self.speed,
            ap=self.ap,
            sp=self.sp,
            mp=self.mp,
        )

    def usual_damage(self, weapon: Weapon) -> Dice:
        level = self.level
        return Dice.of(1, 6 + 2 * level) if level < 3 else Dice.of(1, 10) + (level - 1)

    def to_hit(self, attribute: Attribute) -> list[Modifier]:
        return [Modifier("Attack", 2 + self.level if self.attack is None else self.attack)]


AnyBlock = Annotated[EloreaHero | Npc, Field(discriminator="kind")]
