"""Heroes between fights: gaining a level, rolling a check or a save, and gear that was lost."""

from typing import Any

from fracas.errors import BadInput, Refused
from fracas_dnd5e import d20, lasting
from fracas_dnd5e.heroes.career import Career
from fracas_dnd5e.heroes.devices import RUINED
from fracas_dnd5e.heroes.hero import HeroBlock
from fracas_dnd5e.heroes.outfit import Outfit
from fracas_dnd5e.heroes.requests import LevelUp, Roll
from fracas_dnd5e.schema.blocks import Block
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import SKILL_ABILITY


def _rebuilt(fight: Fight, old: HeroBlock, **fields: Any) -> HeroBlock:
    made = fight.library.read("creatures", old.choices.changed(id=old.id, **fields))
    assert isinstance(made, HeroBlock)
    return made


def without_ruined(fight: Fight, me: Combatant, block: Block) -> Block:
    if not isinstance(block, HeroBlock):
        return block
    items = Outfit(Career(block.choices, fight.library)).items
    kept = [
        {"item": key, "count": n * (RUINED + key not in me.memory)} for key, (_, n) in items.items()
    ]
    return _rebuilt(fight, block, items=kept)


def _names(block: Block) -> list[str]:
    return [each.name for each in block.traits] + [each.name for each in block.actions]


def level_up(fight: Fight, values: LevelUp, me: Combatant) -> None:
    """What the level adds is added to what is left: it is no rest."""
    old = me.stats
    assert isinstance(old, HeroBlock)
    hero, wanted = old.choices, values.hero_class or old.choices.hero_class
    others = [each.model_dump(exclude_defaults=True) for each in hero.multiclass]
    fields: dict[str, Any] = {"multiclass": others, "hp": None}
    if wanted == hero.hero_class:
        fields["level"] = hero.level + 1
    elif wanted in old.levels:
        next(each for each in others if each["class"] == wanted)["level"] = old.levels[wanted] + 1
    else:  # its scores must not be dealt out afresh to suit the new class
        others.append({"class": wanted})
        fields["abilities"] = Career(hero, fight.library).base_scores()
    fields["feats"] = [*hero.feats, *filter(None, [values.feat])]
    try:
        new = _rebuilt(fight, old, **fields)
        if hero.hp:
            fields["hp"] = hero.hp + new.hp - _rebuilt(fight, old, hp=None).hp
            new = _rebuilt(fight, old, **fields)
    except BadInput as error:
        raise Refused(str(error)) from None
    before, me.stats = fight.rules.starting_pools(old), new
    fight.forget()
    me.pools = {
        key: max(0, me.pools.get(key, 0) + size - before.get(key, 0))
        for key, size in fight.rules.starting_pools(new).items()
    }
    fight.note(f"{me.name} is now a {new.title}, with a maximum of {new.hp} HP", me)
    gained = dict.fromkeys(each for each in _names(new) if each not in _names(old))
    spells = [fight.library.get("spells", s).name for s in new.spell_ids if s not in old.spell_ids]
    if news := [*gained, *spells]:
        fight.note(f"New: {', '.join(news)}", me)


def roll(fight: Fight, values: Roll, *members: Combatant) -> None:
    """With no member, everyone rolls."""
    what, _, kind = values.roll.rpartition("-")
    rolling, passed = members or [me for me in fight.creatures if me.state == "up"], 0
    for me in rolling:
        for _ in range(me.stats.exhaustion):
            lasting.impose(fight, me, "exhaustion")
        named: Any = what[:3]
        if kind == "save":
            passed += d20.save(fight, me, named, values.dc)
        elif kind == "check":
            passed += d20.check(fight, me, named, None, values.dc).success
        else:
            skill: Any = values.roll
            passed += d20.check(fight, me, SKILL_ABILITY[skill], skill, values.dc).success
    if len(rolling) > 1:
        fight.note(f"{passed} of {len(rolling)} succeed")
