"""An actor's spells: items of their own, or from version 4 the `cast` activities of a feature."""

import re

from fracas.content import Library
from fracas.imports import some
from fracas.models import slug
from fracas_dnd5e.heroes.magic import SLOTS
from fracas_dnd5e.importing.foundry.activities import Activity, activities_of
from fracas_dnd5e.importing.foundry.actor import Actor, Item
from fracas_dnd5e.importing.foundry.descriptions import Description
from fracas_dnd5e.importing.foundry.formulas import Unworkable
from fracas_dnd5e.importing.spell_lists import waived
from fracas_dnd5e.reader.scores import ABILITIES
from fracas_dnd5e.reader.wording import Json, bare

_SHARE = {"full": 1, "half": 2, "artificer": 2, "third": 3}


def _lists(actor: Actor) -> list[Item]:
    title = re.compile(r"(?:innate-)?spellcasting|pact-magic")
    return [each for each in actor.of_type("feat") if title.fullmatch(slug(bare(each.name)))]


def _own(actor: Actor) -> list[Item]:
    """Not the copies that Foundry keeps for `cast` activities."""
    return [s for s in actor.of_type("spell") if not s.document.get("flags.dnd5e.cachedFor")]


def _casts(actor: Actor, item: Item) -> list[Activity]:
    return [each for each in activities_of(actor, item) if each.type == "cast"]


def is_spell_list(actor: Actor, item: Item) -> bool:
    """Whether it is a Spellcasting feature whose text `fill` makes needless."""
    return item in _lists(actor) and bool(actor.is_hero or _own(actor) or _casts(actor, item))


def _id(name: str, known: list[str]) -> str:
    """The SRD drops the wizards' names, as from Melf's Acid Arrow."""
    key, short = slug(bare(name)), slug(re.sub(r"^\w+['’]s ", "", bare(name)))
    return (short if key not in known and short in known else key)[:80]


def _limit(activity: Activity) -> Json:
    try:
        limit = activity.limit
    except Unworkable as error:
        activity.actor.sheet.left.append(f"{activity.item.name}: {error}; it has one use")
        return {"uses": 1}
    if not limit:
        return {"at_will": True}
    count = re.search(r"(\d+)/", limit)
    per = {"per": "short-rest"} if "Short" in limit else {}
    return {"uses": min(9, int(count[1])) if count else 1} | per


def _cast(actor: Actor, activity: Activity, known: list[str]) -> Json | None:
    cached = f".item.{activity.item.id}.activity.{activity.id}"
    copies = (
        s
        for s in actor.of_type("spell")
        if s.document.text("flags.dnd5e.cachedFor").lower() == cached
    )
    copy, uuid = next(copies, None), activity.data.text("spell.uuid")
    link = re.search(
        re.escape(uuid) + r"\]\{([^{}]{1,80})\}", activity.item.system.text("description.value")
    )
    if not (
        key := _id(copy.name if copy else link[1] if link else activity.data.text("name"), known)
    ):
        actor.sheet.left.append(f"{activity.item.name}: a spell that is only a link, {uuid}")
        return None
    level = activity.data.whole("spell.level")
    raised = level > (copy.system.whole("level") if copy else 0)
    return {"spell": key} | ({"level": level} if raised else {}) | _limit(activity)


def _slots(actor: Actor) -> Json:
    casters = []
    for each in actor.classes:
        subclasses = [
            s for s in actor.of_type("subclass") if s.system.text("classIdentifier") == each.key
        ]
        ways = [
            item.system.text("spellcasting.progression").lower() for item in (*subclasses, each)
        ]
        if way := next((way for way in ways if way in (*_SHARE, "pact")), ""):
            modern = each.system.text("source.rules") == "2024"
            casters.append(("artificer" if way == "half" and modern else way, each.levels))
    level = actor.system.whole("attributes.spell.level", "details.spellLevel") * (not casters)
    shared = [each for each in casters if each[0] != "pact"]
    for way, levels in shared:
        up = way == "artificer" or (len(shared) == 1 and levels >= _SHARE[way])
        level += -(-levels // _SHARE[way]) if up else levels // _SHARE[way]
    usual = SLOTS[max(0, min(20, level))].ljust(9, "0")
    slots = []
    for rank, count in enumerate(usual, 1):
        stored = actor.system.part(f"spells.spell{rank}")
        slots.append(
            stored.whole("override", default=int(count) if level else stored.whole("value"))
        )
    while slots and not slots[-1]:
        slots.pop()
    found: Json = {"slots": slots} if slots else {}
    found |= {"level": min(20, level)} if level > 0 and not actor.is_hero else {}
    if pact := sum(levels for way, levels in casters if way == "pact"):
        many = 1 + sum(pact >= each for each in (2, 11, 17))
        found["pact_slots"] = actor.system.whole("spells.pact.override", default=many)
        found["pact_level"] = min(5, (pact + 1) // 2)
    return found


def fill(actor: Actor, library: Library) -> None:
    known, usual = library.ids("spells"), actor.casting_ability
    lists: dict[str, dict[str, Json]] = {}
    lead, unprepared = "", []
    for item in _lists(actor):
        lead += Description(actor, item, activities_of(actor, item)).text * (not actor.is_hero)
        for activity in _casts(actor, item):
            if spell := _cast(actor, activity, known):
                ability = activity.data.text("spell.ability").lower()
                lists.setdefault(ability or usual, {}).setdefault(spell["spell"], spell)
    for item in _own(actor):
        way = item.system.text("method", "preparation.mode").lower()
        ready = item.system.flag("prepared", "preparation.prepared", default=True)
        if (
            way in ("", "prepared", "spell")
            and item.system.whole("level")
            and actor.is_hero
            and not ready
        ):
            unprepared.append(item.name)
        elif key := _id(item.name, known):
            free = way in ("atwill", "innate") or item.system.text("uses.max") not in ("", "0")
            limit = _limit(Activity(actor, item, item.system)) if free else {}
            limit |= (
                {"or_slot": True} if "uses" in limit and way not in ("atwill", "innate") else {}
            )
            limit |= {"ritual_only": True} if way == "ritual" else {}
            ability = item.system.text("ability").lower()
            spells = lists.setdefault(ability if ability in ABILITIES else usual, {})
            spells[key] = spells.get(key, {"spell": key}) | limit
    if unprepared:
        actor.sheet.unkept.append(f"spells not prepared ({some(unprepared)})")
    slots = _slots(actor)
    for ability, spells in lists.items():
        if ability not in ABILITIES:
            ability = max(("int", "wis", "cha"), key=actor.modifier)
            actor.sheet.doubts.append(f"it has no spellcasting ability; {ability.upper()} is used")
        attack = actor.proficiency + actor.modifier(ability) + actor.bonus("bonuses.rsak.attack")
        casting = {"ability": ability, "dc": actor.spell_dc(ability), "attack": attack, **slots}
        casting |= {"waives": waived(lead), "spells": list(spells.values())}
        actor.sheet.give(spellcasting=[casting])
        slots = {}
