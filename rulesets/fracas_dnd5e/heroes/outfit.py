"""What a hero wears and wields, and the Armor Class and attacks that follow.

Ruling: weapons are drawn and stowed as the attacks need, so only a Shield keeps a hand busy.
"""

from collections.abc import Sequence
from typing import Any

from fracas import odds
from fracas.content import adapter
from fracas.dice import Dice
from fracas.errors import BadInput
from fracas.models import reading, slug
from fracas_dnd5e.heroes import formulas
from fracas_dnd5e.heroes.career import Career, Gained
from fracas_dnd5e.heroes.schema import Arm, Armor, Item, Kit, MainWeapon, Weapon, Wield
from fracas_dnd5e.schema.blocks import UNARMED
from fracas_dnd5e.terms import ABILITIES, Ability

_AMMUNITION = 20
_FIST = {
    "id": "unarmed-strike",
    "name": "Unarmed Strike",
    "icon": "punch",
    "dice": "1",
    "type": "bludgeoning",
    "properties": ["unarmed"],
}


class Outfit:
    def __init__(self, career: Career) -> None:
        self.career, hero = career, career.hero
        kits = (k for k in career.first.kits if k.level <= career.level)
        kit = [Kit(), *(k for k in kits if all(map(career.has, k.needs)))][-1]
        self.armor = career.get("armor", hero.armor or kit.armor, Armor)
        self.is_armored = self.armor.weight != "none"
        if hero.armor_plus and not self.is_armored:
            raise BadInput("armor_plus: it wears no armor")
        self.arms = [
            (a, career.get("weapons", a.weapon, Weapon)) for a in hero.weapons or kit.weapons
        ]
        big = [weapon for _, weapon in self.arms if "two-handed" in weapon.properties]
        self.shield = hero.shield != "none" and bool(hero.shield or (kit.shield and not big))
        big = [weapon for weapon in big if not weapon.couched]
        if self.shield and big and hero.weapons:
            raise BadInput(f"weapons: a {big[0].name} needs both hands, and one holds a Shield")
        if self.shield:
            self.arms = [each for each in self.arms if each[1] not in big]
        self.items: dict[str, tuple[Item, int]] = {}
        for each in hero.items or kit.items:
            item, had = self.items.get(each.item) or (career.get("items", each.item, Item), 0)
            if each.count:
                self.items[each.item] = item, had + each.count
        for item, count in self.items.values():
            career.equip(item, count)
        self.features = [g for g in career.gained if all(map(self._meets, g.feature.needs))]
        self.training = {each for g in self.features for each in g.feature.armor}
        self.proficient = tuple(each for g in self.features for each in g.feature.weapons)
        self.masteries = self._masteries()
        self.wielded: dict[str, Weapon] = {}
        self._check_attunement()

    def _meets(self, need: str) -> bool:
        return {
            "armor": self.is_armored,
            "no-armor": not self.is_armored,
            "no-shield": not self.shield,
            "no-heavy-armor": self.armor.weight != "heavy",
        }.get(need) or self.career.has(need)

    def _check_attunement(self) -> None:
        attuned = [item for item, _ in self.items.values() if item.attunement]
        if len(attuned) > (most := max(g.feature.attunements for g in self.features)):
            raise BadInput(f"items: {len(attuned)} need attunement, and it can attune to {most}")
        for item in (each for each in attuned if each.spellcaster and not self.career.casts):
            raise BadInput(f"items: only a spellcaster can attune to a {item.name}")

    def _masteries(self) -> list[Weapon]:
        """Those chosen, and then the weapons that it carries."""
        career = self.career
        room = [
            g.feature for g in self.features for _ in range(career.count(g, g.feature.masteries))
        ]
        room.sort(key=lambda each: not each.masteries_of)
        chosen = [career.get("weapons", each, Weapon) for each in career.hero.masteries]
        found: list[Weapon] = []
        for weapon in (*chosen, *(weapon for _, weapon in self.arms)):
            fitting = [each for each in room if weapon.fits(each.masteries_of or self.proficient)]
            if weapon not in found and fitting:
                room.remove(fitting[0])
                found.append(weapon)
            elif weapon not in found and weapon in chosen:
                raise BadInput(f"masteries: it has no Weapon Mastery left for a {weapon.name}")
        return found

    @property
    def ac(self) -> int:
        career, hero, dex = self.career, self.career.hero, self.career.modifier("dex")
        worn = self.armor.ac + {"heavy": 0, "medium": min(2, dex)}.get(self.armor.weight, dex)
        bare = (
            career.count(g, way.base)
            for g in self.features
            if (way := g.feature.unarmored) and (way.shield or not self.shield)
        )
        found = worn + hero.armor_plus if self.is_armored else max((worn, *bare))
        return found + self.ac_added

    @property
    def ac_added(self) -> int:
        """To whichever base it uses."""
        career, hero, found = self.career, self.career.hero, 0
        if self.shield and "shield" in self.training:
            found += 2 + (int(hero.shield) if hero.shield and hero.shield[0] == "+" else 0)
        return found + sum(career.count(g, g.feature.ac) for g in self.features)

    @property
    def slowed_by(self) -> int:
        return 10 * (self.career.scores["str"] < self.armor.strength)

    def traits(self) -> list[dict[str, Any]]:
        found = []
        if self.armor.noisy:
            noisy = {"on": "check", "of": ["stealth"], "grant": "disadvantage"}
            found.append({"name": self.armor.name, "modifiers": [noisy]})
        if self.is_armored and self.armor.weight not in self.training:
            clumsy = {"on": "d20", "of": ["str", "dex"], "grant": "disadvantage"}
            mute = {"on": "cannot", "of": ["cast"]}
            found.append({"name": "No armor training", "modifiers": [clumsy, mute]})
        return found

    def gear(self) -> list[str]:
        worn = [self.armor.id] * self.is_armored + ["shield"] * self.shield
        return list(dict.fromkeys([*worn, *(weapon.id for _, weapon in self.arms), *self.items]))

    # Attacks

    def _ways(self, weapon: Weapon) -> list[tuple[Gained, Wield]]:
        ways = ((g, g.feature.wield) for g in self.features)
        return [(g, w) for g, w in ways if w and weapon.fits(w.of)]

    def _abilities(self, weapon: Weapon) -> list[Ability]:
        able: list[Ability] = ["dex" if weapon.ranged else "str"]
        able += ["dex", "str"] if "finesse" in weapon.properties else []
        able += [way.ability for _, way in self._ways(weapon) if way.ability]
        return list(dict.fromkeys(able))

    def _ability(self, weapon: Weapon, chosen: Ability | None = None) -> Ability:
        """Unless it chooses, the best. To one who Rages, Strength is worth 1 more."""
        able = self._abilities(weapon)
        if chosen and chosen not in able:
            raise BadInput(f"weapons: it cannot use {ABILITIES[chosen]} with a {weapon.name}")
        rages = self.career.has("rage")
        return chosen or max(able, key=lambda a: self.career.modifier(a) + (rages and a == "str"))

    def _dice(self, weapon: Weapon, own: Dice) -> Dice:
        found = [own]
        for gained, way in self._ways(weapon):
            with reading(gained.feature.name):
                if text := formulas.filled(way.dice, self.career.words(gained)):
                    found.append(adapter(Dice).validate_python(text))
        return max(found, key=odds.mean)

    def _attack(self, arm: Arm, weapon: Weapon) -> dict[str, Any]:
        career, ability, has = self.career, self._ability(weapon, arm.ability), weapon.properties
        ways = [way for _, way in self._ways(weapon)]
        mastered = any(each.id == weapon.id for each in self.masteries)
        skilled = weapon.fits((*self.proficient, "unarmed")) or any(w.proficient for w in ways)
        added = career.modifier(ability) + arm.plus
        to_hit = added + career.proficiency * skilled + sum(way.to_hit for way in ways)
        added += sum(way.damage for way in ways)
        one_hand = dice = self._dice(weapon, weapon.dice)
        if weapon.versatile and not self.shield:
            dice = self._dice(weapon, weapon.versatile)
        if not dice.terms and "unarmed" not in has:  # a fixed amount takes no ability modifier
            added -= career.modifier(ability)
        damage: dict[str, Any] = {
            "do": "weapon-damage",
            "dice": str(dice + added),
            "type": weapon.type,
        }
        damage |= {"one_hand": str(one_hand + added)} if one_hand != dice else {}
        others = [each for way in ways for each in way.types]
        swaps = [each for way in ways for each in way.masteries if mastered]
        if swaps or (mastered and weapon.mastery == "topple"):
            damage |= {"do": "mastered-damage", "or_masteries": swaps}
        written: dict[str, Any] = {
            "name": weapon.name + f" +{arm.plus}" * bool(arm.plus),
            "icon": weapon.icon,
            "ability": ability,
            "or_abilities": [] if arm.ability else self._abilities(weapon),
            "properties": has,
            "magical": bool(arm.plus),
            "mastery": weapon.mastery if mastered else None,
            "range": weapon.range,
            "long_range": weapon.long_range,
            "reach": None if weapon.ranged else 10 if "reach" in has else 5,
            "steps": [{"do": "attack", "bonus": to_hit, "on_hit": [damage | {"or_types": others}]}],
        }
        if weapon.range:
            written["carried"] = arm.count or (_AMMUNITION if "ammunition" in has else 1)
        if weapon.couched:
            written["requires"] = ["not self.holding or " * (not self.shield) + "self.has:riding"]
        elif "two-handed" in has:
            written["requires"] = ["not self.holding"]
        elif "ammunition" in has and self.shield:
            raise BadInput(f"weapons: loading a {weapon.name} needs the hand that holds a Shield")
        return written

    def attacks(self, others: Sequence[str]) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
        """Its weapons as actions, and its Attack action, in which `others` may take a place."""
        fist = Weapon.model_validate(_FIST)
        most = max(g.feature.attacks for g in self.features)
        actions: dict[str, dict[str, Any]] = {}
        counts = dict.fromkeys((*UNARMED, *others), most)
        loading = []
        for arm, kind in (*self.arms, (Arm(weapon=fist.id), fist)):
            for _ in range(1 if kind.range else min(2, arm.count or 1)):
                melee = [each for each in self.wielded.values() if not each.ranged]
                is_main = not (melee or kind.ranged or kind is fist)
                weapon = MainWeapon.model_construct(**dict(kind)) if is_main else kind
                made = self._attack(arm, weapon)
                made["name"] = "Second " * (slug(made["name"]) in actions) + made["name"]
                if (key := slug(made["name"])) in actions:
                    raise BadInput(f"weapons: {weapon.name} is listed more than twice")
                actions[key], self.wielded[key] = made, weapon
                counts[key] = max((most, *(way.attacks for _, way in self._ways(weapon))))
                loading += [key] * ("loading" in weapon.properties)
        counts |= dict.fromkeys(loading, 1)
        if max(counts.values()) == 1:
            return list(actions.values()), []
        counts = dict(sorted(counts.items(), key=lambda each: each[0] not in actions))
        if most > 1 and set(counts.values()) == {most}:
            return list(actions.values()), [{"count": most, "of": list(counts)}]
        parts = [{"count": 1, "of": list(counts)}]
        parts += [{"count": most - 1, "of": [k for k, n in counts.items() if n > 1]}] * (most > 1)
        if better := [key for key, count in counts.items() if count > most]:
            parts.append({"count": 1, "of": better, "routine": 2})
            parts.append(
                {"count": max(counts.values()) - 1, "of": [*better, *others], "routine": 2}
            )
        return list(actions.values()), parts

    def holds(self) -> list[dict[str, Any]]:
        """Grapple and Shove, where something better than Strength sets their DC."""
        from fracas_dnd5e.actions import unarmed

        ability = self._ability(fist := Weapon.model_validate(_FIST))
        usual = (deed.action.model_dump(exclude_defaults=True) for deed in unarmed())
        needed = ability != "str" or self.career.has("grappler")
        own = {"ability": ability, "or_abilities": self._abilities(fist), "icon": "grab"}
        return [each | own for each in usual if needed]
