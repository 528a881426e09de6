"""The published game's heroes, and its monsters by level."""

from dataclasses import replace
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from fracas.dice import Dice
from fracas.events import Modifier
from fracas.models import Model, at_most
from fracas_dc20.beta.conditions import AILMENTS
from fracas_dc20.gear import Attribute, DamageType, Enhancement, Rider, Weapon
from fracas_dc20.roles import Foe, Hero
from fracas_dc20.statblocks import Block, Numbers
from fracas_dc20.techniques import Technique, published_attack

# From Novice, then levels 0 to 10. Half a point of damage is Impact.
_DEFENCE = (10, 11, 12, 12, 13, 13, 15, 15, 16, 16, 17, 18)
_ATTACK = (2, 3, 4, 4, 5, 5, 7, 7, 8, 8, 9, 10)
_HP = {
    "starter-pack": (7, 11, 13, 15, 19, 20, 24, 25, 28, 30, 34, 36),
    "bestiary": (5, 8, 10, 13, 15, 18, 21, 23, 25, 27, 29, 31),
}
_DAMAGE = {
    "starter-pack": (0.5, 1, 1, 1.5, 2, 2.5, 2.5, 3, 3.5, 4, 4, 5),
    "bestiary": (1, 1, 1.5, 2, 3, 3.5, 4.5, 5, 5.5, 6.5, 7, 8),
}
_HARDER = Enhancement(name="Damage", damage=1)
_DAZE = Enhancement(name="Daze", effect=Rider(save="might", inflicts=("dazed",)))
_FURTHER = {False: Enhancement(name="Reach", reach=1), True: Enhancement(name="Range", reach=5)}
STAMINA_TRIGGERS = {
    "hit": "it hits with a martial attack",
    "wounded": "it takes damage",
    "maneuver": "it hits with a maneuver",
}


class Resistance(Model):
    damage_type: DamageType
    flat: int = Field(default=0, ge=-20, le=20, description="Taken off. Negative for Vulnerability")
    then: Literal["nothing", "half", "double", "immune"] = "nothing"

    def __str__(self) -> str:
        parts = [f"{-self.flat:+}"] * bool(self.flat) + [self.then] * (self.then != "nothing")
        return f"{self.damage_type} {', then '.join(parts)}"


class Published(Block):
    second_defence = "AD"
    point = Dice(bonus=1)
    inflictable = frozenset(AILMENTS)

    resistances: Annotated[tuple[Resistance, ...], at_most(12)] = ()

    @staticmethod
    def is_bloodied(hp: int, most: int) -> bool:
        return hp * 2 <= most

    @property
    def on_martial_path(self) -> bool:
        """It makes opportunity attacks."""
        raise NotImplementedError

    @property
    def reduces_damage(self) -> bool:
        raise NotImplementedError

    @property
    def usual_damage(self) -> float:
        return 1

    def weapon_attack(self, weapon: Weapon) -> Technique:
        damage, impact = weapon.damage, "impact" in weapon.properties
        if damage is None:
            usual = max(1, self.usual_damage)
            damage, impact = Dice(bonus=int(usual)), impact or usual % 1 > 0
        bought = (*filter(None, [weapon.style]), _HARDER, _FURTHER[weapon.ranged], _DAZE)
        made = published_attack(weapon, 1, damage, "PD" if weapon.against == "PD" else "AD", bought)
        return replace(made, impact=impact)

    def adapt(self, published: Technique) -> Technique:
        return replace(published, against="PD" if published.against in ("PD", "") else "AD")

    def notes(self) -> list[tuple[str, str]]:
        found = [("Martial Path", "It makes opportunity attacks.")] * self.on_martial_path
        if self.reduces_damage:
            found.append(("Damage Reduction", "Half physical damage, short of a Heavy Hit."))
        if self.resistances:
            found.append(("Damage taken", f"{'; '.join(map(str, self.resistances))}."))
        return found


class BetaHero(Published, Hero):
    kind: Literal["hero"]
    level: int = Field(default=1, ge=1, le=10)
    stamina_trigger: Literal["hit", "wounded", "maneuver"] | None = Field(
        default=None, description="What gives back half its SP, once a round"
    )

    @model_validator(mode="after")
    def _under_the_cap(self) -> Self:
        if self.prime > (cap := 3 + self.level // 5):
            raise ValueError(f"attributes: at level {self.level} none may be above {cap}")
        return self

    @property
    def on_martial_path(self) -> bool:
        return self.martial

    @cached_property
    def reduces_damage(self) -> bool:
        return any(each.reduction for each in self.armor)

    def derive(self) -> Numbers:
        scores = self.attributes
        return self.hero_numbers(
            second=scores.might + scores.charisma + sum(each.ad for each in self.armor),
            grit=max(0, 2 + scores.charisma),
            speed=max(0, self.speed - sum(each.slows for each in self.armor)),
        )

    def to_hit(self, attribute: Attribute) -> list[Modifier]:
        return [Modifier("Prime", self.prime), Modifier("Combat Mastery", self.mastery)]

    def behaviours(self) -> tuple[str, ...]:
        return (*self.traits, f"stamina-{self.stamina_trigger}")

    def notes(self) -> list[tuple[str, str]]:
        if not self.stamina_trigger:
            return super().notes()
        text = f"Once a round, half its SP return when {STAMINA_TRIGGERS[self.stamina_trigger]}."
        return [*super().notes(), ("Stamina", text)]


class Monster(Published, Foe):
    kind: Literal["monster"]
    level: int = Field(default=1, ge=-1, le=10, description="−1 for a Novice")
    ap: int = Field(
        default=4, ge=1, le=10, title="Action Points", description="A Starter Pack Novice has 2"
    )
    ad: int | None = Field(default=None, ge=1, le=40, title="AD", description="Blank: by level")
    table: Literal["starter-pack", "bestiary"] = Field(
        default="starter-pack", description="The Bestiary has fewer HP and more damage"
    )
    martial: bool = Field(default=True, title="Makes opportunity attacks")
    reduction: bool = Field(default=False, title="Physical Damage Reduction")

    @property
    def role(self) -> str:
        return "Monster"

    @property
    def on_martial_path(self) -> bool:
        return self.martial

    @property
    def reduces_damage(self) -> bool:
        return self.reduction

    @property
    def usual_damage(self) -> float:
        return _DAMAGE[self.table][self.level + 1]

    @property
    def bonus(self) -> int:
        return _ATTACK[self.level + 1] if self.attack is None else self.attack

    def derive(self) -> Numbers:
        row = self.level + 1
        return Numbers(
            hp=self.hp or _HP[self.table][row],
            pd=self.pd or _DEFENCE[row],
            second=self.ad or _DEFENCE[row],
            save_dc=10 + self.bonus,
            speed=self.speed,
            ap=min(2, self.ap) if self.usual_damage < 1 else self.ap,
            sp=self.sp,
            mp=self.mp,
        )

    def to_hit(self, attribute: Attribute) -> list[Modifier]:
        return [Modifier("Attack", self.bonus)]


AnyBlock = Annotated[BetaHero | Monster, Field(discriminator="kind")]
