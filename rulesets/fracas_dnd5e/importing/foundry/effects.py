"""Active Effects, which change an actor's numbers without being stored in them."""

import re
from collections.abc import Collection, Iterator

from fracas.models import slug
from fracas.records import Record
from fracas_dnd5e.importing.foundry import formulas
from fracas_dnd5e.importing.foundry.actor import Actor

_MODES = {"1": "multiply", "2": "add", "3": "downgrade", "4": "upgrade", "5": "override"}
_NUMBERS = re.compile(
    r"abilities\.\w+\.(?:value|proficient)|skills\.\w+\.value|attributes\.(?:ac\.flat|hp\.max"
    r"|movement\.(?:walk|fly|swim|climb|burrow)|senses\.(?:ranges\.)?\w+(?:vision|sight|sense))"
)
_FORMULAS = re.compile(
    r"attributes\.(?:(?:ac|init|movement)\.bonus|hp\.bonuses\.\w+)|abilities\.\w+\.bonuses\.save"
    r"|skills\.\w+\.bonuses\.check|bonuses\.(?:[mr][ws]ak\.\w+|spell\.dc|abilities\.(?:save|skill))"
    r"|attributes\.ac\.(?:calc|formula)|attributes\.movement\.hover"
    r"|(?:armor\.)?magicalbonus"
)
_LISTS = re.compile(r"traits\.(?:d[irv]|ci|languages|\w+prof)\.value|properties")
_NO_MATTER = re.compile(r"name|img|description\.|rarity|price\.|tools\.|attributes\.encumbrance")


def _name(effect: Record) -> str:
    return effect.text("name", "label")


def _active(actor: Actor, skipped: Collection[str]) -> Iterator[tuple[Record, Record]]:
    """Each effect, and the data that it changes."""
    own = actor.document.parts("effects")
    for effect in own:
        origin = effect.text("origin").lower().rpartition(".")[2]
        item = next((each for each in actor.items if origin and each.id == origin), None)
        if not item or (item.is_worn and item.is_attuned and slug(item.name) not in skipped):
            yield effect, actor.system
    copied = set(map(_name, own))  # before version 3, an item's effects were copied to the actor
    for item in (each for each in actor.items if each.type != "spell"):
        for effect in item.document.parts("effects"):
            if effect.text("type").lower() == "enchantment":
                origin = effect.text("origin").lower()
                if origin and not origin.endswith(f".{item.id}"):
                    yield effect, item.system
            elif (
                effect.flag("transfer")
                and _name(effect) not in copied
                and item.is_worn
                and item.is_attuned
                and slug(item.name) not in skipped
            ):
                yield effect, actor.system


def apply(actor: Actor, skipped: Collection[str]) -> None:
    """`skipped` are the features that the game's own rules play."""
    for effect, data in _active(actor, skipped):
        if effect.flag("disabled"):
            continue
        changes = effect.parts("changes", "system.changes")
        unread = [each.text("key") for each in changes if not _change(actor, data, each)]
        if unread := [*unread, *effect.texts("statuses")]:
            actor.sheet.left.append(f"{_name(effect)}: this effect changes {', '.join(unread)}")


def _change(actor: Actor, data: Record, change: Record) -> bool:
    key = re.sub(r"^(?:system|data)\.", "", change.text("key").lower())
    if key == "name" and data is not actor.system:
        item = next(each for each in actor.items if each.system is data)
        said = change.text("value")[:200]
        item.name = (said.replace("{}", item.name) if "{}" in said else f"{item.name} {said}")[:200]
    if not key or _NO_MATTER.match(key):
        return True
    if isinstance(change.get("value"), list | Record):
        return False
    mode, value = _MODES.get(change.text("mode"), change.text("type")), change.text("value")
    if _LISTS.fullmatch(key) and mode == "add":
        kept = [each for each in data.texts(key) if f"-{each}" != value]
        data.put(key, kept + [value] * (not value.startswith("-")))
    elif _FORMULAS.fullmatch(key) and mode in ("add", "override", "upgrade"):
        before = data.text(key) if mode == "add" else ""
        data.put(key, f"{before} + {value}" if before else value)
    elif _NUMBERS.fullmatch(key) and mode in _MODES.values():
        try:
            new = formulas.number(value, actor.lookup)
        except formulas.Unworkable:
            return False
        old = data.whole(key, default=actor.race.whole(key.removeprefix("attributes.")))
        if key == "attributes.hp.max" and not old:
            return False
        results = {"add": old + new, "multiply": old * new, "override": new}
        data.put(key, (results | {"upgrade": max(old, new), "downgrade": min(old, new)})[mode])
    else:
        return False
    return True
