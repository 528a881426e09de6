"""An actor's spells: items of their own, or from version 4 the `cast` activities of a feature."""

import re

from fracas.content import Library
from fracas.imports import some
from fracas.models import slug
from fracas.records import Record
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


def _cached_for(spell: Item) -> str:
    """Foundry keeps a copy of the spell of each `cast` activity. This is that activity's place."""
    marks = [spell.document.text("flags.dnd5e.cachedFor")]
    marks += [each.text("origin") for each in spell.document.parts("effects") if _is_change(each)]
    places = (re.search(r"\.item\.\w+\.activity\.\w+$", each[-200:].lower()) for each in marks)
    return next((each[0] for each in places if each), "")


def _is_change(effect: Record) -> bool:
    return effect.text("_id").lower() == "dnd5espellchange"


def _casts(actor: Actor, item: Item) -> list[Activity]:
    return [each for each in activities_of(actor, item) if each.type == "cast"]


def _limit(activity: Activity) -> Json:
    try:
        limit = activity.limit
    except Unworkable as error:
        activity.actor.sheet.left.append(f"{activity.item.name}: {error}; it has one use")
        return {"uses": 1}
    if not limit:
        return {"at_will": True}
    count = re.search(r"\b(\d{1,6})/", limit)
    per = {"per": "short-rest"} if "Short" in limit else {}
    return {"uses": min(9, int(count[1])) if count else 1} | per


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


class Spellbook:
    def __init__(self, actor: Actor, library: Library) -> None:
        self._actor, self._library = actor, library
        self._casts = {item: _casts(actor, item) for item in actor.items if item.type != "spell"}
        self._copies: dict[Activity, Item] = {}
        self._own = self._not_copies()
        self._lists = _lists(actor)

    def _not_copies(self) -> list[Item]:
        """A copy that has lost its mark is known by where it came from."""
        casts = [each for listed in self._casts.values() for each in listed]
        places = {f".item.{each.item.id}.activity.{each.id}": each for each in casts}
        marked = [(spell, _cached_for(spell)) for spell in self._actor.of_type("spell")]
        self._copies = {places[place]: spell for spell, place in marked if place in places}
        bare_casts = {e.data.text("spell.uuid"): e for e in casts if e not in self._copies}
        own = []
        for spell, place in (each for each in marked if each[1] not in places):
            source = spell.document.text("_stats.compendiumSource", "flags.core.sourceId")
            if source in bare_casts and source and (place or not self._actor.is_hero):
                self._copies[bare_casts.pop(source)] = spell
            elif place:
                self._actor.sheet.missing.append(f"what casts {spell.name[:60]}")
            else:
                own.append(spell)
        return own

    def covers(self, item: Item) -> bool:
        """Whether it is a Spellcasting feature whose text `fill` makes needless."""
        return item in self._lists and bool(self._actor.is_hero or self._own or self._casts[item])

    def _id(self, name: str) -> str:
        """The SRD drops the wizards' names, as from Melf's Acid Arrow."""
        key, short = slug(bare(name)), slug(re.sub(r"^\w+['’]s ", "", bare(name)))
        has = self._library.has
        return (short if not has("spells", key) and has("spells", short) else key)[:80]

    def _cast(self, activity: Activity) -> Json | None:
        copy, uuid = self._copies.get(activity), activity.data.text("spell.uuid")
        after = activity.item.description.partition(f"{uuid}]{{")[2] if uuid else ""
        link = after[:80].partition("}")[0]
        if not (key := self._id(copy.name if copy else link or activity.data.text("name"))):
            left = self._actor.sheet.left
            left.append(f"{activity.item.name}: a spell that is only a link, {uuid}")
            return None
        level, least = activity.data.whole("spell.level"), copy.system.whole("level") if copy else 0
        raised = level > (least or int(self._library.glance_at("spells", key, "level") or 0))
        return {"spell": key} | ({"level": level} if raised else {}) | _limit(activity)

    def fill(self) -> None:
        actor, usual = self._actor, self._actor.casting_ability
        lists: dict[str, dict[str, Json]] = {}
        lead, unprepared = "", []
        for item in self._lists:
            lead += Description(actor, item, activities_of(actor, item)).text * (not actor.is_hero)
            for activity in self._casts[item]:
                if spell := self._cast(activity):
                    ability = activity.data.text("spell.ability").lower()
                    lists.setdefault(ability or usual, {}).setdefault(spell["spell"], spell)
        for item in self._own:
            way = item.system.text("method", "preparation.mode").lower()
            ready = item.system.flag("prepared", "preparation.prepared", default=True)
            if (
                way in ("", "prepared", "spell")
                and item.system.whole("level")
                and actor.is_hero
                and not ready
            ):
                unprepared.append(item.name)
            elif key := self._id(item.name):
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
                actor.sheet.doubts.append(
                    f"it has no spellcasting ability; {ability.upper()} is used"
                )
            attack = (
                actor.proficiency + actor.modifier(ability) + actor.bonus("bonuses.rsak.attack")
            )
            casting = {"ability": ability, "dc": actor.spell_dc(ability), "attack": attack, **slots}
            casting |= {"waives": waived(lead), "spells": list(spells.values())}
            actor.sheet.give(spellcasting=[casting])
            slots = {}
