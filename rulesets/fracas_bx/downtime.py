"""Between fights: rest, spells, levels, and new characters."""

from collections.abc import Callable
from typing import Any, Literal

from pydantic import Field

from fracas.content import Library
from fracas.dice import Dice
from fracas.models import Model, Name
from fracas.questions import Option, Question
from fracas.ruleset import Activity, Generator
from fracas_bx import aftermath, classes, tables
from fracas_bx.statblocks import Abilities, Character
from fracas_bx.state import Combatant, Fight
from fracas_bx.vocabulary import Spell


class Days(Model):
    days: int = Field(default=1, ge=1, le=60, title="Full days of rest")


def recall_afflictions(fight: Fight) -> None:
    for me in fight.creatures:
        if "recalled" not in me.faced and isinstance(me.stats, Character):
            me.faced.append("recalled")
            for kind in me.stats.afflictions:
                fight.apply(me, kind)


def _refresh(fight: Fight, me: Combatant) -> None:
    if isinstance(stats := me.stats, Character):
        for each in dict.fromkeys(stats.spells):
            me.pools[each.pool] = stats.spells.count(each)


def _rest(fight: Fight, rest: Days) -> None:
    recall_afflictions(fight)
    for me in fight.creatures:
        conditions = me.conditions
        days = rest.days // (
            10 if "rotting" in conditions else 2 if "withering" in conditions else 1
        )
        if days and me.pools["hp"] < me.max_hp and "petrified" not in conditions:
            fight.restore(me, fight.roll(Dice.of(days, 3), "Rest", me).total, me.max_hp, me)
        for kind, needed in (("sick", 10), ("raised", 14), ("diseased", 30)):
            if rest.days >= needed:
                fight.clear(me, kind)
        _refresh(fight, me)
    fight.note("Casters memorise the same spells again")


def _spell_list(library: Library, calling: str, level: int) -> list[Spell]:
    spells = (each for each in library.all("spells") if isinstance(each, Spell))
    return [each for each in spells if (each.magic, each.level) == (classes.magic(calling), level)]


_FAVOURITES = (
    "sleep", "magic-missile", "cure-light-wounds", "hold-person", "bless", "web", "mirror-image",
    "fire-ball", "lightning-bolt", "striking", "confusion", "cure-serious-wounds", "hold-monster",
    "raise-dead", "death-spell",
)  # fmt: skip


def _favourite(listed: list[Spell], slot: int) -> str:
    liked = [each for each in _FAVOURITES if any(spell.id == each for spell in listed)]
    return liked[slot % len(liked)] if liked else listed[0].id


def _why_no_spells(fight: Fight, me: Combatant) -> str:
    stats = me.stats
    return (
        ""
        if isinstance(stats, Character) and classes.slots(stats.calling, me.level)
        else "it has no spells"
    )


def _memorise(fight: Fight, _: Model, me: Combatant) -> None:
    stats = me.stats
    assert isinstance(stats, Character)
    chosen: list[Any] = []
    for level, count in enumerate(classes.slots(stats.calling, me.level), 1):
        listed = _spell_list(fight.library, stats.calling, level)
        options = [Option(spell.id, spell.plain_name) for spell in listed]
        for spell in listed if classes.magic(stats.calling) == "arcane" else ():
            options += [Option(f"{spell.id}-reversed", w.name) for w in spell.ways if w.reversed][
                :1
            ]
        before = [each.pool.removeprefix("spell-") for each in stats.spells]
        before = [each for each in before if any(option.id == each for option in options)]
        for slot in range(count):
            advice = before[slot] if slot < len(before) else _favourite(listed, slot)
            text = f"Spell {slot + 1} of {count} at level {level}."
            answer = fight.ask(
                me, Question("spell", f"{me.name} memorises", text, tuple(options), advice)
            )
            spell_id = answer.removesuffix("-reversed")
            chosen.append({"spell": spell_id, "reversed": spell_id != answer})
    for each in stats.spells:
        me.pools.pop(each.pool, None)
    made = fight.library.read("creatures", stats.model_dump(mode="json") | {"spells": chosen})
    assert isinstance(made, Character)
    me.stats = made
    _refresh(fight, me)
    fight.note(f"{me.name} memorises {len(chosen)} spell{'s' * (len(chosen) > 1)}", me)


ACTIVITIES = (
    Activity(
        "rest", "Rest", "Each full day heals 1d3 hit points, and spells come back.", _rest, Days
    ),
    Activity(
        "memorise",
        "Memorise spells",
        "Choose a spell for each slot.",
        _memorise,
        for_one=_why_no_spells,
    ),
    Activity(
        "level-up",
        "Level up",
        "Roll the new Hit Die.",
        lambda fight, _, me: aftermath.level_up(fight, me),
        for_one=aftermath.why_no_level,
    ),
)


class Recipe(Model):
    name: Name | None = Field(default=None, description="Left blank, one is drawn")
    calling: Literal["best", classes.Calling] = Field(
        default="best", title="Class", description="“best” suits the scores"
    )
    level: int = Field(default=1, ge=1, le=14)


_NAMES = (
    "Alaric", "Berrin", "Cressa", "Dunstan", "Edda", "Fulke", "Gerda", "Hob", "Isolde", "Joss",
    "Kenna", "Lorn", "Maud", "Nils", "Odo", "Perrin", "Quill", "Rhoswen", "Sefa", "Tam",
)  # fmt: skip
KITS: dict[str, tuple[str, tuple[str, ...], str]] = {
    "cleric": ("monk-face", ("mace", "sling"), "chainmail"),
    "dwarf": ("dwarf-face", ("war-hammer", "crossbow"), "chainmail"),
    "elf": ("woman-elf-face", ("sword", "short-bow"), "chainmail"),
    "fighter": ("visored-helm", ("sword", "short-bow"), "chainmail"),
    "halfling": ("robin-hood-hat", ("short-sword", "sling"), "leather"),
    "magic-user": ("wizard-face", ("dagger",), "none"),
    "thief": ("hooded-assassin", ("sword", "short-bow"), "leather"),
}
_AMMO = {"short-bow": ("arrows", 20), "crossbow": ("bolts", 30), "sling": ("sling-stones", 20)}


def _roll_character(
    recipe: Recipe, library: Library, roll: Callable[[Dice], int]
) -> dict[str, Any]:
    scores = {name: roll(Dice.of(3, 6)) for name in Abilities.model_fields}
    calling: str = recipe.calling
    if calling == "best":
        open_to = [
            c for c in classes.CLASSES if all(scores[s] >= 9 for s in classes.MINIMUMS.get(c, ()))
        ]
        calling = max(
            open_to,
            key=lambda c: (
                classes.xp_bonus(c, scores),
                scores[classes.PRIME.get(c, "strength")],
                roll(Dice.of(1, 6)),
            ),
        )
    for score in classes.MINIMUMS.get(calling, ()):
        while scores[score] < 9:
            scores[score] = roll(Dice.of(3, 6))
    level = min(recipe.level, classes.top_level(calling))
    constitution = tables.ability_modifier(scores["constitution"])
    icon, weapons, armour = KITS[calling]
    spells = [
        _favourite(_spell_list(library, calling, rank), slot)
        for rank, count in enumerate(classes.slots(calling, level), 1)
        for slot in range(count)
    ]
    return {
        "kind": "character",
        "name": recipe.name or _NAMES[roll(Dice.of(1, len(_NAMES))) - 1],
        "icon": icon,
        "calling": calling,
        "level": level,
        "alignment": ("lawful", "neutral")[roll(Dice.of(1, 2)) - 1],
        "abilities": scores,
        "hp": sum(
            max(1, roll(classes.hit_die(calling, n + 1, constitution))) for n in range(level)
        ),
        "armour": "plate" if armour == "chainmail" and level > 1 else armour,
        "shield": calling not in ("magic-user", "thief"),
        "weapons": list(weapons),
        "spells": spells,
        "supplies": [{"item": _AMMO[w][0], "count": _AMMO[w][1]} for w in weapons if w in _AMMO],
        "gear": {"cleric": ["holy symbol"], "thief": ["thieves’ tools"]}.get(calling, []),
        "money": {"gp": roll(Dice.of(3, 6))},
    }


GENERATORS = (
    Generator(
        "character",
        "Roll a character",
        "3d6 in order, with hit points and a kit.",
        _roll_character,
        Recipe,
    ),
)
