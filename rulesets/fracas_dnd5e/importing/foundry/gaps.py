"""What Foundry always writes, and this file lacks. Anything that is read has its line here."""

from collections.abc import Iterator

from fracas.records import Record
from fracas_dnd5e.importing.foundry.actor import Actor, Item
from fracas_dnd5e.importing.foundry.numbers import SENSES, SKILLS

_DOCUMENT = {
    "items": "items",
    "effects": "effects",
}
_ACTOR = {
    "saving throws": "abilities.*.proficient",
    "skills": " ".join(f"skills.{code}.value" for code in SKILLS),
    "how Armor Class is worked out": "attributes.ac.calc|attributes.ac.value",
    "initiative bonus": "attributes.init.bonus",
    "senses": " ".join(f"attributes.senses.ranges.{s}|attributes.senses.{s}" for s in SENSES),
    "damage defences": "traits.di.value traits.dr.value traits.dv.value",
    "condition immunities": "traits.ci.value",
    "languages": "traits.languages.value traits.languages.custom",
}
_MONSTER = {"Hit Dice": "attributes.hp.formula"}
_HERO = {"weapon proficiencies": "traits.weaponProf.value", "XP": "details.xp.value"}
_KIND = "type.value|weaponType|armor.type"
_ITEMS = {
    "weapon": {
        "kind": f"{_KIND} type.baseItem|baseItem",
        "range": "range.value range.long",
        "properties": "properties",
        "quantity": "quantity",
    },
    "equipment": {
        "kind": _KIND,
        "Armor Class": "armor.value",
        "properties": "properties|stealth",
        "being equipped": "equipped",
    },
    "consumable": {"quantity": "quantity"},
    "spell": {"level": "level"},
    "class": {"levels": "levels"},
}
_OLDER = {
    "action": "actionType activation.type",
    "ability": "ability",
    "damage": "damage.parts",
    "area": "target.type target.value",
    "uses": "uses.max uses.per",
    "saving throw": "save.ability save.dc save.scaling",
}
"""Of a weapon or a feature, before version 4."""
_NEWER = {"uses": "uses.recovery.*.period", "action": "activities.*.type activities.*._id"}
_NEWER_WEAPON = {
    "reach": "range.reach",
    "damage": "damage.base.number damage.base.denomination damage.base.types",
}
_DAMAGE = {"damage": "damage.parts.*.number damage.parts.*.denomination damage.parts.*.types"}
_ACTIVITIES = {
    "attack": {"ability": "attack.ability", **_DAMAGE},
    "damage": _DAMAGE,
    "save": {"saving throw": "save.ability save.dc.calculation", "area": "target.template"}
    | _DAMAGE,
    "cast": {"spells": "spell.uuid spell.level", "uses": "uses.recovery"},
}
_EFFECT = {"changes": "changes.*.key|system.changes.*.key changes.*.value|system.changes.*.value"}


def gaps(actor: Actor) -> Iterator[str]:
    newer = any(each.system.states("activities") for each in actor.items)
    usual = _ACTOR | (_HERO if actor.is_hero else _MONSTER)
    if actor.is_hero and any(each.system.get("mastery") for each in actor.items):
        usual["weapon masteries"] = "traits.weaponProf.mastery.value"
    if newer and actor.system.get("resources.legact.max", "resources.legres.max"):
        usual["whether it has a lair"] = "resources.lair.value source.rules"
    yield from actor.document.lacks(_DOCUMENT)
    yield from actor.system.lacks(usual)
    for effect in actor.document.parts("effects"):
        yield from (f"{effect.text('name', 'label')[:60]}’s {e}" for e in effect.lacks(_EFFECT))
    for item in actor.items:
        yield from (f"{item.name[:60]}’s {each}" for each in _of_item(item, newer=newer))


def _of_item(item: Item, *, newer: bool) -> Iterator[str]:
    yield from item.document.lacks({"name": "name", "type": "type"})
    usual = dict(_ITEMS.get(item.type, {}))
    if item.type in ("weapon", "feat"):
        yield from item.document.lacks({"effects": "effects.*.transfer"})
        usual |= {"description": "description.value"} | (_NEWER if newer else _OLDER)
    if newer and item.type == "weapon":
        usual |= _NEWER_WEAPON | {"mastery": "mastery"}
    yield from item.system.lacks(usual)
    if item.type != "spell":
        yield from (e for effect in item.document.parts("effects") for e in effect.lacks(_EFFECT))
        yield from _of_uses(item.system)
        for activity in item.system.members("activities"):
            yield from activity.lacks(_ACTIVITIES.get(activity.text("type").lower(), {}))
            yield from _of_uses(activity)
            if activity.get("target.template.type"):
                yield from activity.lacks({"area": "target.template.size"})


def _of_uses(owner: Record) -> Iterator[str]:
    """Foundry leaves a formula out where none was typed, so only the rest can show a gap."""
    if isinstance(owner.get("uses.recovery"), list):
        for each in owner.parts("uses.recovery"):
            unrolled = each.text("period") == "recharge" and not each.states("formula")
            yield from ["uses"] * (unrolled or not owner.states("uses.max"))
