"""An item's description, with Foundry's links and roll macros written out as words."""

import html
import re
from collections.abc import Sequence

from fracas.records import Record
from fracas_dnd5e.importing.foundry.activities import NAMES, Activity
from fracas_dnd5e.importing.foundry.actor import Actor, Item
from fracas_dnd5e.importing.foundry.formulas import Unworkable
from fracas_dnd5e.importing.sheet import plain
from fracas_dnd5e.terms import DAMAGE_TYPES

_SECRET = re.compile(r"<section[^<>]{0,99}secret[^<>]{0,99}>(.*?)(?:</section>|$)", re.S)
_LABEL = r"(?:\{([^{}]{0,200})\})?"
_LINK = re.compile(rf"[@&](\w{{1,20}})\[([^\[\]]{{0,300}})\]{_LABEL}")
_MACRO = re.compile(rf"\[\[(/?\w{{0,20}}) ?([^\[\]]{{0,300}})\]\]{_LABEL}")


def harm(parts: Sequence[tuple[str, str]]) -> str:
    """Such as `1d10+8 Slashing damage plus 2d4 Fire damage`."""
    return " plus ".join(f"{dice} {kind} damage" for dice, kind in parts)


def _link(found: re.Match[str]) -> str:
    kind, target, label = found.groups("")
    if kind.lower() == "embed":
        return "(the text is in a Foundry compendium)"
    words = [each for each in target.split() if "=" not in each] or target.split("=")[-1:]
    return label or " ".join(words).rpartition(".")[2]


class Description:
    def __init__(self, actor: Actor, item: Item, activities: Sequence[Activity]) -> None:
        self._actor, self._item, self._activities = actor, item, activities
        written = item.description
        # Older monsters keep their rules in a secret section, and newer ones advice on Foundry.
        secrets = [each for each in _SECRET.findall(written) if "Foundry Note" not in each]
        written = " ".join(secrets) if secrets and not actor.is_hero else _SECRET.sub("", written)
        written = _LINK.sub(_link, written.replace("&amp;Reference", "&Reference"))
        self.rolls_attack = "[[/attack" in written and "[[/damage" in written
        self.text = plain(_MACRO.sub(self._macro, written))

    def _activity(self, words: str, *types: str) -> Activity | None:
        named = re.search(r"activity=(\w+)", words)
        found = (
            a for a in self._activities if (a.id == named[1].lower() if named else a.type in types)
        )
        return next(found, None) or next(iter(self._activities), None)

    def _macro(self, found: re.Match[str]) -> str:
        verb, words, label = found.groups("")
        ways = {"lookup": self._lookup, "/item": self._named, "/attack": self._attack}
        ways |= {"/damage": self._damage, "/save": self._save}
        try:
            made = ways[verb](words) if verb in ways else ""
        except Unworkable:
            made = ""
        wanted = label if verb == "/item" and label else made or label
        return html.escape(wanted or words, quote=False)

    def _named(self, words: str) -> str:
        ids = re.findall(r"\w+", words.lower())
        name = next((each.name for each in self._actor.items if each.id in ids), "")
        return name or re.sub(r" activity=.*", "", words).strip('"')

    def _lookup(self, words: str) -> str:
        actor, path = self._actor, words.partition(" ")[0].removeprefix("@").lower()
        ability = actor.casting_ability
        if path == "name":
            return actor.sheet.name.lower() if "lowercase" in words else actor.sheet.name
        if path == "item.name":
            return self._item.name
        if path in ("attributes.spell.dc", "attributes.spelldc"):
            return str(actor.spell_dc(ability))
        if path == "attributes.spell.attack":
            return str(actor.proficiency + actor.modifier(ability))
        if "activity=" in words and (activity := self._activity(words)):
            if path == "save.dc.value":
                return str(activity.dc)
            value = activity.data.get(path) or self._item.system.get(path)
            if isinstance(value, str | int | float):
                return {"radius": "Emanation"}.get(str(value), str(value))
        return actor.lookup(path) or ""

    def _attack(self, words: str) -> str:
        if not (activity := self._activity(words, "attack")):
            return ""
        return activity.attack if "extended" in words else f"{activity.to_hit:+}"

    def _damage(self, words: str) -> str:
        activity = self._activity(words, "attack", "damage", "save")
        activity = activity or Activity(self._actor, self._item, Record({}))
        pieces = [re.sub("^(?:formula|type)=", "", each).strip('"') for each in words.split()]
        kinds = [each for each in pieces if each.lower() in DAMAGE_TYPES]
        formula = [p for p in pieces if not (p.isalpha() or "=" in p)]
        parts = (
            [(activity.rolled("".join(formula)), " or ".join(kinds))]
            if formula
            else activity.damage
        )
        return f"Hit: {harm(parts)}" if "extended" in words else harm(parts).removesuffix(" damage")

    def _save(self, words: str) -> str:
        activity = self._activity(words, "save")
        ability = re.search(r"\b(str|dex|con|int|wis|cha)[a-z]*\b", words.lower())
        dc = re.search(r"(?:^| |dc=)(\d{1,2})\b", words)
        key = ability[1] if ability else activity.save_ability if activity else ""
        number = dc[1] if dc else activity and activity.dc
        return f"DC {number} {NAMES.get(key, key)}" + " saving throw" * ("long" in words)
