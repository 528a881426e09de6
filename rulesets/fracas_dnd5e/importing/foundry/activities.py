"""What an item does. From version 4 that is in its `activities`; before, in the item itself."""

import re
from functools import cached_property

from fracas.records import Record
from fracas_dnd5e.importing.foundry import formulas
from fracas_dnd5e.importing.foundry.actor import Actor, Item
from fracas_dnd5e.importing.foundry.numbers import feet
from fracas_dnd5e.reader.scores import ABILITIES
from fracas_dnd5e.terms import ABILITIES as ABILITY_NAMES

NAMES = {str(key): name for key, name in ABILITY_NAMES.items()}
_ATTACKS = ("mwak", "rwak", "msak", "rsak")
_SECTIONS = {
    **{each: each for each in ("action", "bonus", "reaction", "legendary", "lair")},
    "mythic": "other",
}


def activities_of(actor: Actor, item: Item) -> list["Activity"]:
    if listed := item.system.members("activities"):
        # The keys' order may be any. One with a name of its own is a variant of the usual one.
        listed.sort(key=lambda each: (each.whole("sort"), bool(each.get("name"))))
        return [Activity(actor, item, each) for each in listed]
    older = item.system.get("actionType") or item.system.get("activation.type")
    return [Activity(actor, item, item.system)] if older else []


class Activity:
    def __init__(self, actor: Actor, item: Item, data: Record) -> None:
        self.actor, self.item, self.data = actor, item, data
        self.is_older = data is item.system
        self.id = data.text("_id").lower()
        self._way = data.text("actionType").lower()
        older = "attack" if self._way in _ATTACKS else "save" * bool(self.save_ability)
        self.type = older if self.is_older else data.text("type").lower()
        usual = "action" if self.type == "attack" else ""
        self.section = _SECTIONS.get(data.text("activation.type").lower() or usual, "trait")
        self.price = data.whole("activation.value", "activation.cost", default=1)

    def lookup(self, path: str) -> str | None:
        return str(self.actor.modifier(self.ability)) if path == "mod" else self.actor.lookup(path)

    def number(self, formula: str) -> int:
        return formulas.number(formula, self.lookup)

    # Attacks

    @cached_property
    def way(self) -> str:
        """Foundry's code for it: melee or ranged, and weapon or spell."""
        if self._way in _ATTACKS:
            return self._way
        said = self.data.text("attack.type.value").lower()
        spans = self.item.system.part("range")
        natural = self.item.kind == "natural" and spans.get("value") and not spans.get("reach")
        ranged = said == "ranged" if said else self.item.kind in ("simpler", "martialr") or natural
        spell = self.data.text("attack.type.classification").lower() == "spell"
        return f"{'r' if ranged else 'm'}{'s' if spell else 'w'}ak"

    @cached_property
    def ability(self) -> str:
        given = self.data.text("attack.ability", "ability").lower()
        if given in (*ABILITIES, "none"):
            return given
        if given == "spellcasting" or self.way[1] == "s":
            return self.actor.casting_ability or "int"
        if "fin" in self.item.properties or (self.item.kind == "natural" and not self.is_older):
            return max(("str", "dex"), key=self.actor.modifier)
        thrown = "thr" in self.item.properties and self.item.kind.endswith("m")
        return "dex" if self.way[0] == "r" and not thrown else "str"

    @property
    def magic(self) -> int:
        return self.number(self.item.system.text("magicalBonus")) * self.item.is_attuned

    @property
    def _is_proficient(self) -> bool:
        item, trained = self.item, self.actor.system.texts("traits.weaponProf.value")
        usual = not self.actor.is_hero or item.type != "weapon" or item.kind == "natural"
        usual = usual or item.kind[:3] in trained or item.system.text("type.baseItem") in trained
        return item.system.flag("proficient", default=usual)

    @property
    def to_hit(self) -> int:
        own = self.number(self.data.text("attack.bonus", "attackBonus"))
        if self.data.flag("attack.flat"):
            return own
        own += self.actor.modifier(self.ability) + self.actor.proficiency * self._is_proficient
        return own + self.magic + self.actor.bonus(f"bonuses.{self.way}.attack")

    @property
    def _spans(self) -> Record:
        own = self.item.type != "weapon" or self.data.flag("range.override")
        return (self.data if own else self.item.system).part("range")

    def _feet(self, key: str) -> int:
        return feet(self._spans.number(key), self._spans.text("units"))

    @property
    def attack(self) -> str:
        """Such as `Melee Attack Roll: +4, reach 5 ft`."""
        near, far, has = self._feet("value"), self._feet("long"), self.item.properties
        reach = self._feet("reach") or (10 if "rch" in has else 5)
        distance = f"range {near or 5}{f'/{far}' * (far > near)} ft"
        if self.way[0] == "r" and not ("thr" in has and self.item.kind.endswith("m")):
            kind, span = "Ranged", distance
        elif near > reach and ("thr" in has or far or self._feet("reach")):
            kind, span = "Melee or Ranged", f"reach {reach} ft or {distance}"
        else:
            kind, span = "Melee", f"reach {max(reach, near)} ft"
        return f"{kind} {'Spell ' * (self.way[1] == 's')}Attack Roll: {self.to_hit:+}, {span}"

    # Damage

    def rolled(self, formula: str) -> str:
        dice, fixed = formulas.roll(formula, self.lookup)
        return "+".join(dice) + f"{fixed:+}" * bool(fixed) if dice else str(max(0, fixed))

    @staticmethod
    def _formula(part: Record) -> str:
        if part.flag("custom.enabled"):
            return part.text("custom.formula")
        sides = part.whole("denomination")
        dice = f"{part.whole('number', default=1)}d{sides}" * bool(sides)
        return " + ".join(filter(None, (dice, part.text("bonus"))))

    @property
    def damage(self) -> list[tuple[str, str]]:
        """Each part's dice and type."""
        return self._damage("")

    @property
    def in_two_hands(self) -> str:
        """A versatile weapon's dice. Where the file leaves them blank, the next die up."""
        own = self.item.system.get("damage.versatile")
        if isinstance(own, str):
            formula = own
        elif isinstance(own, Record) and (own.flag("custom.enabled") or own.whole("denomination")):
            formula = self._formula(own)
        else:
            usual = next(iter(self._parts()), ("", ""))[0]
            formula = re.sub(
                r"(?<=d)(4|6|8|10)\b", lambda die: str(int(die[0]) + 2), usual, count=1
            )
        return next(iter(self._damage(formula)), ("", ""))[0]

    def _damage(self, first: str) -> list[tuple[str, str]]:
        """`first` takes the place of the first part's formula."""
        if parts := self._parts():
            formula, kind = parts[0]
            if first:
                formula = first + " + @mod" * (not self.is_older and "@mod" not in first)
            if self.type == "attack":
                formula += f" + {self.magic + self.actor.bonus(f'bonuses.{self.way}.damage')}"
            parts[0] = formula, kind
        return [(self.rolled(formula), kind.title()) for formula, kind in parts]

    def _parts(self) -> list[tuple[str, str]]:
        parts: list[tuple[str, str]] = []
        base = self.item.system.part("damage.base")
        if self.type == "attack" and self.data.flag("damage.includeBase", default=True) and base:
            formula = self._formula(base)
            if re.search(r"d\d", formula) and "@mod" not in formula:
                formula += " + @mod"
            parts.append((formula, " or ".join(base.texts("types"))))
        for each in self.data.items("damage.parts")[:20]:
            if isinstance(each, list):
                pair = Record(dict(zip(("formula", "type"), each, strict=False)), "damage.parts")
                parts.append((pair.text("formula"), pair.text("type")))
            else:
                part = each if isinstance(each, Record) else Record(each, "damage.parts")
                parts.append((self._formula(part), " or ".join(part.texts("types"))))
        return [each for each in parts if each[0]]

    # Saving throws

    @property
    def save_ability(self) -> str:
        return next((each.lower() for each in self.data.texts("save.ability")), "")

    @property
    def dc(self) -> int:
        if self.is_older:
            way, stated = self.data.text("save.scaling").lower(), self.data.text("save.dc")
        else:
            way = self.data.text("save.dc.calculation").lower()
            stated = self.data.text("save.dc.formula")
        if way in ABILITIES:
            return 8 + self.actor.proficiency + self.actor.modifier(way)
        if way.startswith("spell") or not stated:
            return self.actor.spell_dc(self.actor.casting_ability)
        return self.number(stated)

    @property
    def targets(self) -> str:
        """Such as `each creature in a 15-foot Cone`."""
        area = self.data.part("target" if self.is_older else "target.template")
        shape, near = area.text("type").lower(), self._feet("value")
        if shape not in ("cone", "cube", "line", "radius", "sphere", "cylinder"):
            return f"one creature within {near or 5} feet"
        size = feet(self.number(area.text("size", "value")), area.text("units"))
        if shape == "line":
            width = feet(area.number("width"), area.text("units")) or 5
            return f"each creature in a {size}-foot-long, {width}-foot-wide Line"
        if shape in ("sphere", "cylinder") and near:
            centre = f"centered on a point within {near} feet"
            return f"each creature in a {size}-foot-radius {shape.title()} {centre}"
        shape = shape if shape in ("cone", "cube") else "emanation"
        return f"each creature in a {size}-foot {shape.title()}"

    # Uses

    @property
    def limit(self) -> str:
        """As a stat block puts it after a name, such as `Recharge 5-6`."""
        if least := self.item.system.whole("recharge.value"):
            return f"Recharge {least}{'-6' * (least < 6)}"
        for uses in (self.data.part("uses"), self.item.system.part("uses")):
            if not (count := self.number(uses.text("max"))):
                continue
            periods = {
                e.text("period").lower(): e for e in uses.parts("recovery") if not uses.get("per")
            }
            if "recharge" in periods:
                least = periods["recharge"].whole("formula", default=6)
                return f"Recharge {least}{'-6' * (least < 6)}"
            if "sr" in (*periods, uses.text("per").lower()):
                rest = "Recharges after a Short or Long Rest"
                return rest if count == 1 else f"{rest}, {count}/Day"
            if periods.keys() & {"turn", "turnstart", "turnend"}:
                return f"{count}/Turn"
            return f"{count}/Day"
        return ""
