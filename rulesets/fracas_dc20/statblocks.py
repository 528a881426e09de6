"""What the heroes and foes of both profiles have in common."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Annotated, ClassVar, Literal, NamedTuple, Self, get_args

from pydantic import Field, JsonValue, model_validator

from fracas import odds
from fracas.content import StatBlock, Temperament, by_id
from fracas.dice import Dice
from fracas.errors import quoted
from fracas.events import Modifier
from fracas.models import Model, at_most
from fracas_dc20.gear import UNARMED, Attribute, Weapon
from fracas_dc20.powers import REACTIONS, Item, Maneuver, Power, Spell
from fracas_dc20.techniques import THROW, Technique, published_power

Score = Annotated[int, Field(ge=-5, le=8)]
Bonus = Annotated[int, Field(ge=-5, le=15)]
Trait = Literal["berserk", "life-drain", "pack-hunter", "regeneration", "skirmisher", "volatile"]
Habit = Literal["feint", "grapple", "hide", "intimidate", "shove", "taunt", "disarm"]

_TAKEN = re.compile(
    r"move|end|sprint|stand|dodge|disengage|help|hide|ready|hold|grapple|escape|release|shove"
    r"|disarm|feint|taunt|intimidate|medicine|douse|draw|drop|pick-up|reload|interact|object"
    r"|swap-slot|door-\d+|readied|flee|hp|ap|sp|mp|grit|death-saves|exhaustion|"
)
_THROWN = (5, 10)


class Attributes(Model):
    might: Score = 0
    agility: Score = 0
    charisma: Score = 0
    intelligence: Score = 0

    def of(self, attribute: Attribute) -> int:
        score: int = getattr(self, attribute)
        return score


class Skills(Model):
    acrobatics: Bonus = 0
    athletics: Bonus = 0
    awareness: Bonus = Field(default=0, description="Passive Awareness is 10 more")
    influence: Bonus = 0
    insight: Bonus = 0
    intimidation: Bonus = 0
    medicine: Bonus = 0
    stealth: Bonus = 0
    trickery: Bonus = 0


class Numbers(NamedTuple):
    hp: int
    pd: int
    second: int
    """MD or AD."""
    save_dc: int
    speed: int
    ap: int
    sp: int = 0
    mp: int = 0
    grit: int = 0


class Block(StatBlock):
    """A profile's subclass says what things cost and deal."""

    second_defence: ClassVar[str]
    point: ClassVar[Dice]
    """What one point of published damage comes to."""
    inflictable: ClassVar[frozenset[str]]

    level: int = Field(default=1, ge=0, le=20)
    attributes: Attributes = Attributes()
    speed: int = Field(default=5, ge=0, le=30, description="In Spaces")
    ap: int = Field(default=4, ge=1, le=10, title="Action Points")
    weapons: Annotated[tuple[Annotated[Weapon, by_id("weapons")], ...], at_most(8)] = Field(
        default=(), description="It starts with the first in hand, and more while hands are free"
    )
    maneuvers: Annotated[tuple[Annotated[Maneuver, by_id("maneuvers")], ...], at_most(12)] = ()
    spells: Annotated[tuple[Annotated[Spell, by_id("spells")], ...], at_most(16)] = ()
    items: Annotated[tuple[Annotated[Item, by_id("items")], ...], at_most(12)] = Field(
        default=(), description="List one twice to carry two"
    )
    skills: Skills = Field(default=Skills(), description="Added to the skill's attribute")
    traits: Annotated[tuple[Trait, ...], at_most(6)] = ()
    habit: Habit | None = Field(default=None, description="An action that the app likes to take")

    @model_validator(mode="after")
    def _usable(self) -> Self:
        ids = [each.id for each in (*self.maneuvers, *self.spells)] + list(self.carried)
        ids += [each.id for weapon in self.arms for each in self.weapon_attacks(weapon)]
        for each in ids:
            if _TAKEN.fullmatch(each):
                raise ValueError(f"{quoted(each)} cannot be told apart from the other actions")
            if ids.count(each) > 1:
                raise ValueError(f"two of its actions are called {quoted(each)}")
        for technique, *_ in self.techniques.values():
            bought = (each.effect for each in technique.enhancements if each.effect)
            for kind in (k for rider in (*technique.effects, *bought) for k in rider.inflicts):
                if kind not in self.inflictable:
                    raise ValueError(f"{technique.name}: this profile has no {kind} condition")
        return self

    # What a profile supplies

    def derive(self) -> Numbers:
        raise NotImplementedError

    def to_hit(self, attribute: Attribute) -> list[Modifier]:
        """The bonus of an Attack or Spell Check."""
        raise NotImplementedError

    def weapon_attack(self, weapon: Weapon) -> Technique:
        raise NotImplementedError

    def adapt(self, published: Technique) -> Technique:
        """A maneuver, spell or item as this profile has it."""
        raise NotImplementedError

    @staticmethod
    def is_bloodied(hp: int, most: int) -> bool:
        raise NotImplementedError

    def notes(self) -> list[tuple[str, str]]:
        """Lines for its stat block that only its profile has."""
        return []

    # What follows

    @cached_property
    def numbers(self) -> Numbers:
        return self.derive()

    @cached_property
    def mastery(self) -> int:
        return max(0, self.level + 1) // 2

    @cached_property
    def prime(self) -> int:
        return max(int(score) for _, score in self.attributes)

    @property
    def hands(self) -> int:
        return 2

    @property
    def role(self) -> str:
        return "NPC"

    @cached_property
    def point_worth(self) -> float:
        return odds.mean(self.point)

    @cached_property
    def effect_worth(self) -> float:
        """The app's rate for conditions, which keeps up with the blows of high levels."""
        return self.point_worth * max(1, self.level / 5)

    @cached_property
    def bonuses(self) -> dict[Attribute, int]:
        """What `to_hit` comes to."""
        return {key: sum(each.value for each in self.to_hit(key)) for key in get_args(Attribute)}

    @cached_property
    def heals(self) -> bool:
        powers = (*self.maneuvers, *self.spells, *self.items)
        return any(each.does in ("heal", "restore") for each in powers)

    @cached_property
    def shoots(self) -> bool:
        return any(weapon.ranged for weapon in self.arms)

    @cached_property
    def temperament(self) -> Temperament:
        if any(each.does == "attack" and each.range > 1 for each in self.spells):
            return "caster"
        return "skirmisher" if self.arms[0].ranged or "skirmisher" in self.traits else "brute"

    def behaviours(self) -> tuple[str, ...]:
        return self.traits

    def figures(self) -> dict[str, JsonValue]:
        hp, pd, second, *_ = self.numbers
        return {"level": self.level, "pd": pd, self.second_defence.lower(): second, "hp": hp}

    @cached_property
    def carried(self) -> dict[str, int]:
        return dict(Counter(item.id for item in self.items))

    @cached_property
    def arms(self) -> tuple[Weapon, ...]:
        """Its weapons, a twin renamed, and its bare hands unless it has claws of its own."""
        found: list[Weapon] = []
        for weapon in self.weapons or self.default_weapons():
            if any(weapon.id == other.id for other in found):
                twin = {"id": f"second-{weapon.id}", "name": f"Second {weapon.name}"}
                weapon = weapon.model_copy(update=twin)
            found.append(weapon)
        if all(weapon.hands or weapon.ranged for weapon in found):
            found.append(UNARMED)
        return tuple(found)

    def default_weapons(self) -> tuple[Weapon, ...]:
        return () if self.is_hero else (Weapon(id="strike", name="Strike", icon="claws", hands=0),)

    @cached_property
    def arm(self) -> dict[str, Weapon]:
        return {weapon.id: weapon for weapon in self.arms}

    def weapon_attacks(self, weapon: Weapon) -> Iterator[Technique]:
        yield (usual := self.weapon_attack(weapon))
        if "thrown" in weapon.properties:
            name, (near, far) = f"Throw {weapon.name}", _THROWN
            yield replace(
                usual, id=THROW + usual.id, name=name, ranged=True, range=near, long_range=far
            )

    @cached_property
    def techniques(self) -> dict[str, tuple[Technique, ...]]:
        """By id. A maneuver has a form for each weapon that could make it, the hardest first."""
        found = {t.id: (t,) for weapon in self.arms for t in self.weapon_attacks(weapon)}
        powers = (*self.maneuvers, *self.spells, *self.items)
        return found | {power.id: tuple(self._forms(power)) for power in powers}

    @cached_property
    def reactions(self) -> tuple[Technique, ...]:
        return tuple(forms[0] for forms in self.techniques.values() if forms[0].does in REACTIONS)

    @cached_property
    def strikes(self) -> tuple[Technique, ...]:
        """Its melee attacks, by longest reach and then best damage."""
        melee = (self.techniques[weapon.id][0] for weapon in self.arms if not weapon.ranged)
        return tuple(sorted(melee, key=lambda t: (-t.range, -odds.mean(t.damage))))

    def _forms(self, power: Power) -> Iterator[Technique]:
        made = self.adapt(published_power(power))
        if not isinstance(power, Maneuver) or power.does != "attack" or power.weapon == "none":
            yield made
            return
        attacks = [
            self.weapon_attack(w) for w in self.arms if power.weapon == "any" or not w.ranged
        ]
        for attack in sorted(attacks, key=lambda each: -odds.mean(each.damage)):
            yield replace(
                attack,
                id=made.id,
                name=made.name,
                icon=made.icon,
                source="maneuver",
                price=made.price,
                against=made.against,
                damage=attack.damage + made.damage,
                range=made.across if made.area == "arc" else attack.range,
                area=made.area,
                across=made.across,
                effects=attack.effects + made.effects,
                enhancements=attack.enhancements + made.enhancements,
                manual=attack.manual + made.manual,
            )
