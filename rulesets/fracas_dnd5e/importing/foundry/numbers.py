"""The top of an actor's stat block. Foundry stores little of it, and works out the rest."""

from collections import Counter
from typing import get_args

from fracas.content import Library
from fracas.errors import BadInput, quoted
from fracas.records import Record
from fracas_dnd5e.importing.armor import armor_named
from fracas_dnd5e.importing.foundry import formulas
from fracas_dnd5e.importing.foundry.actor import Actor, Item
from fracas_dnd5e.reader.scores import ABILITIES
from fracas_dnd5e.schema.blocks import MAX_EXPERIENCE
from fracas_dnd5e.terms import SKILL_ABILITY, Skill

_SIZES = {"sm": "small", "med": "medium", "lg": "large", "grg": "gargantuan"}
_ODD_CODES = {"intimidation": "itm", "perception": "prc", "performance": "prf"}
SKILLS: dict[str, Skill] = {
    (_ODD_CODES | {"sleight-of-hand": "slt"}).get(each, each[:3]): each for each in get_args(Skill)
}
SENSES = ("blindsight", "darkvision", "tremorsense", "truesight")
_SUITS = ("light", "medium", "heavy", "natural")
_UNARMORED = {
    "mage": "13 + @abilities.dex.mod",
    "draconic": "13 + @abilities.dex.mod",
    "unarmoredmonk": "10 + @abilities.dex.mod + @abilities.wis.mod",
    "unarmoredbarb": "10 + @abilities.dex.mod + @abilities.con.mod",
    "unarmoredbard": "10 + @abilities.dex.mod + @abilities.cha.mod",
}
_PHYSICAL = ("bludgeoning", "piercing", "slashing")
_BYPASSES = {"sil": " that aren't silvered", "ada": " that aren't adamantine"}
_FEET = {"m": 10 / 3, "km": 10_000 / 3, "mi": 5280}


def feet(distance: float | None, units: str) -> int:
    """As the system converts: 1.5 m is 5 ft."""
    return round((distance or 0) * _FEET.get(units.lower(), 1))


def fill(actor: Actor, library: Library) -> None:
    sheet, system = actor.sheet, actor.system
    sheet.set_scores(system.whole(f"abilities.{each}.value") for each in ABILITIES)
    sheet.kind = _kind(actor)
    if actor.is_hero:
        sheet.make_hero(actor.level)
        if (earned := system.whole("details.xp.value")) > 0:
            sheet.settled["experience"] = min(MAX_EXPERIENCE, earned)
    elif system.get("details.cr") is not None:
        sheet.fields["cr"] = system.text("details.cr")
    _armor(actor, library)
    _hit_points(actor)
    _distances(actor)
    _training(actor)
    for key, code in (("vulnerabilities", "dv"), ("resistances", "dr"), ("immunities", "di")):
        groups = _defences(system.part(f"traits.{code}"))
        sheet.set_defences(key, *groups, *_defences(system.part("traits.ci")) * (code == "di"))
    changed = system.part("traits.dm.amount")
    sheet.left += [f"Damage: {changed.text(k)} {k}" for k in changed.fields if changed.get(k)]
    known = system.part("traits.languages")
    custom = known.text("custom").replace(";", ",")
    tongues = [each.title() for each in known.texts("value") if each not in custom.lower()]
    if reach := known.whole("communication.telepathy.value"):
        custom += f"{', ' * bool(custom)}telepathy {reach} ft."
    sheet.fields["languages"] = ", ".join(filter(None, (*tongues, custom)))
    if level := system.whole("attributes.exhaustion"):
        sheet.settled["exhaustion"] = min(5, level)


def _kind(actor: Actor) -> str:
    size = actor.system.text("traits.size").lower()
    size = _SIZES.get(size, size)
    if isinstance(said := actor.system.get("details.type"), str):
        return f"{size} {said}"
    kind = actor.race.part("type") or actor.system.part("details.type")
    name = kind.text("custom") if kind.text("value") == "custom" else kind.text("value")
    swarm = "swarm of " * bool(kind.get("swarm"))
    return f"{size} {swarm}{name or 'humanoid' * actor.is_hero} ({kind.text('subtype')})"


def _protection(item: Item) -> int:
    return (
        item.system.whole("armor.value") + item.system.whole("armor.magicalBonus") * item.is_attuned
    )


def _complete(item: Item, library: Library) -> None:
    """Armor that the file only names has the game's own numbers."""
    usual = armor_named(library, item.system.text("type.baseItem", "baseItem"), item.key)
    if not item.kind and (usual or item.key == "shield"):
        item.system.put("type.value", usual.weight if usual else "shield")
    if item.system.get("armor.value") is None:
        item.system.put("armor.value", usual.ac if usual else 2 if item.kind == "shield" else 10)


def _armor(actor: Actor, library: Library) -> None:
    stored, dex = actor.system.part("attributes.ac"), actor.modifier("dex")
    worn = [each for each in actor.of_type("equipment") if each.is_worn]
    for each in worn:
        _complete(each, library)
    suits = [each for each in worn if each.kind in _SUITS][:1]
    shields = [each for each in worn if each.kind == "shield"][:1]
    armor, way = 10, stored.text("calc").lower()
    for suit in suits:
        cap = suit.system.whole("armor.dex", default=2 if suit.kind == "medium" else 99)
        armor, dex = _protection(suit), 0 if suit.kind == "heavy" else min(dex, cap)
        if "stealthdisadvantage" in suit.properties and actor.is_hero:
            noisy = {"on": "check", "of": ["stealth"], "grant": "disadvantage"}
            actor.sheet.give(traits=[{"name": suit.name[:80] or "Armor", "modifiers": [noisy]}])
    flat = stored.number("flat", "value")
    if not way and flat is not None and not suits:
        way = "flat"
        actor.sheet.doubts.append("it does not say how its AC is worked out; the flat one is used")
    own = {
        "attributes.ac.armor": armor,
        "attributes.ac.dex": dex,
        "attributes.ac.base": armor + dex,
    }
    if way in ("flat", "natural"):
        if flat is None:
            actor.sheet.set_armor("")
            return
        value = int(flat)
    elif way in ("", "default"):
        value = armor + dex
    elif formula := stored.text("formula") if way == "custom" else _UNARMORED.get(way):
        value = formulas.number(formula, lambda at: str(own[at]) if at in own else actor.lookup(at))
    else:
        raise BadInput(f"its Armor Class is worked out in an unknown way, {quoted(way)}")
    if way != "flat":
        value += sum(map(_protection, shields)) + actor.bonus("attributes.ac.bonus")
    actor.sheet.set_armor(str(value))
    held = (each for each in actor.of_type("weapon") if each.system.get("type.baseItem"))
    gear = (each.key[:80] for each in (*suits, *shields, *held))
    actor.sheet.settled["gear"] = list(dict.fromkeys(filter(None, gear)))[:40]
    if shields:
        actor.sheet.settled["hands"] = 1


def _hit_points(actor: Actor) -> None:
    stored, sheet = actor.system.part("attributes.hp"), actor.sheet
    most, now, dice = stored.whole("max"), stored.number("value"), Counter[int]()
    rolled = actor.bonus("attributes.hp.bonuses.overall")
    rolled += actor.bonus("attributes.hp.bonuses.level") * actor.level
    complete = bool(actor.classes)
    for each in actor.classes:
        die = each.system.text("hd.denomination", "hitDice").lower().removeprefix("d")
        taken = next((step.part("value") for step in each.advancement("hitpoints")), Record({}))
        if not (die in ("4", "6", "8", "10", "12") and taken):
            complete = False
            continue
        dice[int(die)] += each.levels
        for level in map(str, range(1, each.levels + 1)):
            fixed = {"max": int(die), "avg": int(die) // 2 + 1, "": int(die) // 2 + 1}
            gain = fixed.get(taken.text(level).lower()) or taken.whole(level)
            rolled += max(1, gain + actor.modifier("con"))
    if not most and complete:
        most = rolled
    elif not most and now:
        most = int(now)
        sheet.doubts.append(f"it has no Hit Point maximum; its current {most} is used")
    sheet.set_hit_points(str(most), stored.text("formula"))
    if dice and actor.is_hero:
        sheet.settled["hit_dice"] = "+".join(f"{n}d{sides}" for sides, n in dice.items())
    if now is not None and most and now != most:
        sheet.doubts.append(f"it was at {now:g} of {most} HP, and comes in unhurt")


def _distances(actor: Actor) -> None:
    """What a character leaves blank comes from its species."""

    def distance(group: str, key: str) -> int | None:
        paths = (f"{group}.ranges.{key}", f"{group}.{key}")
        for data in (actor.system.part("attributes"), actor.race):
            if data.get(*paths) is not None:
                value = formulas.number(data.text(*paths), actor.lookup)
                if (units := data.text(f"{group}.units")) in _FEET:
                    return feet(data.number(*paths), units)
                return value
        return None

    faster, speeds = actor.bonus("attributes.movement.bonus"), []
    for mode in ("walk", "burrow", "climb", "fly", "swim"):
        hovers = mode == "fly" and actor.system.flag("attributes.movement.hover")
        if (speed := distance("movement", mode)) is None and mode == "walk" and actor.is_hero:
            speed = 30
            actor.sheet.doubts.append("it has no Speed; 30 ft is used")
        if speed or (mode == "walk" and speed == 0):
            speeds.append(f"{mode} {speed + faster * bool(speed)} ft.{' (hover)' * hovers}")
    actor.sheet.fields["speed"] = ", ".join(speeds)
    senses = [f"{name} {reach} ft." for name in SENSES if (reach := distance("senses", name))]
    actor.sheet.fields["senses"] = ", ".join(
        [*senses, actor.system.text("attributes.senses.special")]
    )


def _training(actor: Actor) -> None:
    system, saves, skills = actor.system, [], []
    for key in ABILITIES:
        extra = int((system.number(f"abilities.{key}.proficient") or 0) * actor.proficiency)
        if extra := extra + actor.bonus(f"abilities.{key}.bonuses.save", "bonuses.abilities.save"):
            saves.append(f"{key} {actor.modifier(key) + extra:+}")
    least = 0.5 * actor.document.flag("flags.dnd5e.jackOfAllTrades")
    for code, skill in SKILLS.items():
        extra = int((system.number(f"skills.{code}.value") or least) * actor.proficiency)
        if extra := extra + actor.bonus(f"skills.{code}.bonuses.check", "bonuses.abilities.skill"):
            ability = system.text(f"skills.{code}.ability").lower() or SKILL_ABILITY[skill]
            skills.append(f"{skill.replace('-', ' ')} {actor.modifier(ability) + extra:+}")
    actor.sheet.fields |= {"saves": ", ".join(saves), "skills": ", ".join(skills)}
    bonus = actor.modifier(system.text("attributes.init.ability").lower() or "dex")
    bonus += actor.bonus("attributes.init.bonus")
    if alert := next((each for each in actor.of_type("feat") if each.key == "alert"), None):
        bonus += actor.proficiency if alert.system.text("source.rules") == "2024" else 5
    if bonus != actor.modifier("dex"):
        actor.sheet.fields["initiative"] = f"{bonus:+}"


def _defences(trait: Record) -> list[str]:
    kinds, bypasses = [each.lower() for each in trait.texts("value")], trait.texts("bypasses")
    physical = [each for each in _PHYSICAL if "physical" in kinds or (each in kinds and bypasses)]
    groups = [each for each in kinds if each not in (*physical, "physical")]
    if physical:
        unless = "".join(_BYPASSES.get(each, "") for each in bypasses)
        groups.append(f"{', '.join(physical)} from nonmagical attacks{unless}")
    return [*groups, trait.text("custom")]
