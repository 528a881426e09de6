"""An actor's weapons and features, as a stat block's traits and actions.

An item's own numbers win over those in its description, which supplies what else it does.
"""

import re
from collections.abc import Collection
from typing import get_args

from fracas.imports import some
from fracas.models import slug
from fracas_dnd5e.importing.foundry.activities import NAMES, Activity, activities_of
from fracas_dnd5e.importing.foundry.actor import Actor, Item
from fracas_dnd5e.importing.foundry.descriptions import Description, harm
from fracas_dnd5e.importing.foundry.formulas import Unworkable
from fracas_dnd5e.importing.foundry.spells import Spellbook
from fracas_dnd5e.importing.mending import DICE, HIT, rolls
from fracas_dnd5e.importing.sheet import TWO_HANDS
from fracas_dnd5e.reader.layout import Layout
from fracas_dnd5e.reader.wording import Json, Speaker, bare
from fracas_dnd5e.schema.blocks import UNARMED
from fracas_dnd5e.terms import Mastery

_PROPERTIES = {
    "amm": "ammunition", "fin": "finesse", "hvy": "heavy", "lgt": "light", "lod": "loading",
    "rch": "reach", "thr": "thrown", "two": "two-handed", "ver": "versatile",
}  # fmt: skip
_ORIGINS = ("class", "subclass", "race", "background", "spell")
_ATTACKS = {"extra-attack": 2, "two-extra-attacks": 3, "three-extra-attacks": 4}
_LEGENDARY = re.compile(r"legendary-(?:actions|resistance)\b")


class Inventory:
    def __init__(self, actor: Actor, spells: Spellbook) -> None:
        self._actor, self._sheet, self._spells = actor, actor.sheet, spells
        self._weapons: list[str] = []

    def fill(self, played: Collection[str]) -> None:
        """`played` are the features that the game's own rules already cover."""
        carried, attacks = [], 1
        for item in self._actor.items:
            key = slug(item.name)
            if self._actor.is_hero and slug(bare(item.name)) in _ATTACKS:
                attacks = max(attacks, _ATTACKS[slug(bare(item.name))])
            elif item.type in _ORIGINS or key in played or _LEGENDARY.match(key):
                continue
            elif item.type in ("weapon", "feat") or "mgc" in item.properties or self._potion(item):
                if not self._spells.covers(item):
                    self._item(item)
            elif item.key not in self._sheet.settled.get("gear", ()):
                carried.append(item.name)
        self._legendary()
        fighter = sum(each.levels for each in self._actor.classes if each.key == "fighter")
        if attacks > 1 and self._weapons:
            count = max(attacks, 2 + (fighter >= 11) + (fighter >= 20))
            self._sheet.settled["multiattack"] = [
                {"count": count, "of": [*self._weapons, *UNARMED]}
            ]
        if carried:
            self._sheet.unkept.append(f"other gear ({some(carried)})")

    @staticmethod
    def _potion(item: Item) -> bool:
        return item.type == "consumable" and bool(
            item.system.get("rarity") or item.kind == "poison"
        )

    def _legendary(self) -> None:
        """By the 2024 rules, a creature has one more of each in its lair."""
        system = self._actor.system
        lair = system.flag("resources.lair.value") and system.text("source.rules") == "2024"
        for key, code in (("legendary", "legact"), ("legendary_resistance", "legres")):
            if uses := system.whole(f"resources.{code}.max"):
                self._sheet.settled[key] = {"uses": uses} | ({"in_lair": uses + 1} if lair else {})
        if uses := system.whole("resources.legact.max"):
            self._sheet.add("legendary", "", f"Legendary Action Uses: {uses}.")
        resists = any(slug(each.name).startswith("legendary-res") for each in self._actor.items)
        if resists and "legendary_resistance" not in self._sheet.settled:
            self._sheet.left.append("Legendary Resistance: the file does not say how many uses")

    def _item(self, item: Item) -> None:
        activities = activities_of(self._actor, item)
        said = Description(self._actor, item, activities)
        rolled = (each for kind in ("attack", "save") for each in activities if each.type == kind)
        main = next(rolled, None) or next(iter(activities), None)
        if main is None or (main.section == "trait" and self._actor.is_hero):
            self._sheet.add("trait", item.name, said.text or "see the item in Foundry")
            return
        name, text = item.name, said.text
        try:
            limits = [main.limit] + [f"Costs {main.price} Actions"] * (
                main.section == "legendary" and main.price > 1
            )
            if any(limits):
                own = re.sub(r"(?i) ?\((?:recharge|costs|\d/day)[^()]*\)", "", name)
                name = f"{own} ({', '.join(filter(None, limits))})"
            if main.type == "attack":
                text = self._attack(main, said)
            elif main.type == "save" and main.section != "trait":
                text = self._save(main, text)
        except Unworkable as error:
            self._sheet.left.append(f"{item.name}: {error}. {text}")
            return
        if main.type == "attack":
            # `Longsword (+1)` and `Longsword` are two weapons, and brackets are for limits.
            name = re.sub(r"\(([-+]\d)\)", r"\1", name)
            if self._actor.is_hero and slug(bare(name)) in self._weapons:
                return
            self._weapons += [slug(bare(name))] * (main.section == "action")
            self._sheet.amended[bare(name)] = self._weapon(main)
        self._sheet.add(main.section, name, text)

    def _attack(self, activity: Activity, said: Description) -> str:
        if said.rolls_attack:
            return said.text
        item, damage, rest = activity.item, activity.damage, said.text
        if stated := HIT.search(rest):
            before, rest = rest[: stated.start()], rest[stated.end() :]
            bonus = re.search(r"[-+]\d+", before)
            if bonus and int(bonus[0]) != activity.to_hit:
                self._differs(item, f"{bonus[0]} to hit", f"{activity.to_hit:+}")
            # A later part that the text makes conditional is not dealt on every hit.
            later = re.sub(r"[ ()]", "", rest.lower())
            damage[1:] = [(d, kind) for d, kind in damage[1:] if d + kind.lower() not in later]
            if not damage:
                return f"{activity.attack}. {stated[0]}{rest}"
        elif "Hit:" in rest and not damage:
            return f"{activity.attack}. {rest[rest.index('Hit:') :]}"
        elif item.system.get("type.baseItem") and "mgc" not in item.properties:
            rest = "."  # it only describes an ordinary weapon
        else:
            rest = f". {rest.partition('Hit:')[2].strip() or rest}"
        if activity.save_ability and "DC" not in rest:
            rest += f" It calls for a DC {activity.dc} {NAMES.get(activity.save_ability)} save."
        elif activity.save_ability:
            rest = self._with_dc(activity, rest)
        return f"{activity.attack}. Hit: {harm(damage)}{rest}"

    def _weapon(self, activity: Activity) -> Json:
        """What a character's features need to know of a weapon."""
        item, actor = activity.item, self._actor
        fields: Json = {"magical": True} if "mgc" in item.properties or activity.magic else {}
        if not (actor.is_hero and item.type == "weapon"):
            return fields
        has = [_PROPERTIES[each] for each in item.properties if each in _PROPERTIES]
        fields["properties"] = ["unarmed"] if item.key == "unarmed-strike" else has
        fields |= {"ability": activity.ability} if activity.ability != "none" else {}
        mastered = actor.system.texts("traits.weaponProf.mastery.value")
        mastery = item.system.text("mastery").lower()
        if item.system.text("type.baseItem") in mastered and mastery in get_args(Mastery):
            fields["mastery"] = mastery
        if "thrown" in has and "range" in activity.attack and "ret" not in item.properties:
            fields["carried"] = max(1, min(99, item.system.whole("quantity")))
        if "versatile" in has and self._sheet.settled.get("hands", 2) > 1:
            try:
                fields[TWO_HANDS] = activity.in_two_hands
            except Unworkable:
                self._sheet.doubts.append(f"its {item.name} deals its one-handed damage")
        return fields

    def _differs(self, item: Item, said: str, used: str) -> None:
        self._sheet.doubts.append(f"{item.name} says {said}, but rolls {used}, which is used")

    def _with_dc(self, activity: Activity, text: str) -> str:
        stated = set(re.findall(r"\bDC (\d+)", text))
        if len(stated) != 1 or stated == {str(activity.dc)}:
            return text
        self._differs(activity.item, f"DC {min(stated)}", f"DC {activity.dc}")
        return re.sub(r"\bDC \d+", f"DC {activity.dc}", text)

    def _save(self, activity: Activity, text: str) -> str:
        text, damage = self._with_dc(activity, text), activity.damage
        stated = list(re.finditer(rf"{DICE}(?= \w+ damage)", text))
        if len(stated) == len(damage) == 1 and stated[0][1].replace(" ", "") != damage[0][0]:
            self._differs(activity.item, stated[0][1], damage[0][0])
            text = text.replace(stated[0][0], damage[0][0])
        if not damage or rolls(Speaker(Layout(self._sheet.name, 0, "")), text):
            return text
        half = activity.data.text("damage.onSave") == "half" or " half " in text.lower()
        self._sheet.left += [
            f"{activity.item.name}: its save and damage are rolled. {text}"
        ] * bool(text)
        return (
            f"{NAMES.get(activity.save_ability)} Saving Throw: DC {activity.dc},"
            f" {activity.targets}. Failure: {harm(damage)}.{' Success: Half damage.' * half}"
        )
