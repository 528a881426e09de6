"""What one hero does between fights: level up, swap cards, change gear, begin a project."""

from functools import partial
from typing import Annotated

from pydantic import Field

from fracas.content import by_id
from fracas.errors import Refused
from fracas.models import Model, Name
from fracas.questions import Option, Question
from fracas.ruleset import Activity
from fracas_daggerheart import gear, levels, sheets
from fracas_daggerheart.options import Armor, Consumable, Weapon
from fracas_daggerheart.statblocks import LOADOUT, MOST_GOLD, Hero, Project
from fracas_daggerheart.state import Character, Fight

_MOST_STOWED, _MOST_OF_AN_ITEM = 2, 5


class LevelUp(Model):
    experience: Name = Field(
        default="Hard-Won Lessons", title="New Experience", description="At levels 2, 5 and 8"
    )


class Gold(Model):
    handfuls: int = Field(default=0, ge=-MOST_GOLD, le=MOST_GOLD, description="Below 0 to spend")
    bags: int = Field(default=0, ge=-19, le=19)
    chests: int = Field(default=0, ge=-1, le=1)


class Equip(Model):
    weapon: Annotated[Weapon, by_id("weapons")] | None = None
    armor: Annotated[Armor, by_id("armor")] | None = None
    consumable: Annotated[Consumable, by_id("consumables")] | None = None


class NewProject(Model):
    name: Name = "A project"
    countdown: int = Field(default=4, ge=1, le=99, description="The downtime moves that it takes")


def _a_hero(_: Fight, me: Character) -> str:
    return "" if me.stats.is_hero else f"{me.name} is no hero"


def _can_level(fight: Fight, me: Character) -> str:
    top = isinstance(me.stats, Hero) and me.stats.level == levels.TOP_LEVEL
    return f"{me.name} is at level {levels.TOP_LEVEL}" if top else _a_hero(fight, me)


def _has_a_vault(fight: Fight, me: Character) -> str:
    return "" if isinstance(me.stats, Hero) and me.stats.vault else f"{me.name}’s vault is empty"


def _level_up(fight: Fight, values: LevelUp, me: Character) -> None:
    ask = partial(fight.ask, me)
    hero = levels.level_up(fight.library, gear.sheet(me), ask, values.experience)
    gear.change_sheet(me, hero)
    fight.note(f"{me.name} reaches level {hero.level}, in tier {hero.tier}", me)


def _swap_cards(fight: Fight, _: object, me: Character) -> None:
    hero, ask = gear.sheet(me), partial(fight.ask, me)
    card = levels.pick_entry(ask, "recall", "Which card joins the loadout?", hero.vault)
    full = len(hero.loadout) >= LOADOUT
    out = [levels.pick_entry(ask, "vault", "In place of which?", hero.loadout)] if full else []
    loadout = (*(each for each in hero.loadout if each not in out), card)
    vault = (*(each for each in hero.vault if each is not card), *out)
    gear.change_sheet(me, hero.changed(loadout=loadout, vault=vault))
    fight.note(f"{me.name} readies {card.name}", me)


def _gold(fight: Fight, values: Gold, me: Character) -> None:
    hero = gear.sheet(me)
    purse = hero.gold + values.handfuls + 10 * values.bags + 100 * values.chests
    if purse < 0:
        raise Refused(f"{me.name} has too little gold: {sheets.gold(hero.gold)}")
    if purse > MOST_GOLD:
        raise Refused(f"{me.name} cannot carry a second chest")
    me.stats = hero.changed(gold=purse)
    fight.note(f"{me.name}’s gold: {sheets.gold(purse)}", me)


def _equip(fight: Fight, values: Equip, me: Character) -> None:
    hero = gear.sheet(me)
    if not (given := [each for each in (values.weapon, values.armor, values.consumable) if each]):
        raise Refused("pick a weapon, armor or a consumable")
    for each in (values.weapon, values.armor):
        if each and each.tier > hero.tier:
            raise Refused(f"{each.name} is of tier {each.tier}, and {me.name} of tier {hero.tier}")
    if new := values.weapon:
        old = [weapon for weapon in hero.weapons + hero.stowed if weapon.id != new.id]
        hero = hero.changed(stowed=(*(w for w in hero.stowed if w.id != new.id), new))
        held = gear.wielding(hero, [c.id for c in hero.loadout], list(hero.weapons), new)
        stowed = [weapon for weapon in old if weapon not in held]
        while len(stowed) > _MOST_STOWED:
            options = tuple(Option(weapon.id, weapon.name) for weapon in stowed)
            text = "Only two can be stowed. Which is left behind?"
            gone = fight.ask(me, Question("drop", "Inventory", text, options, options[-1].id))
            stowed = [weapon for weapon in stowed if weapon.id != gone]
        hero = hero.changed(weapons=tuple(held), stowed=tuple(stowed))
    if item := values.consumable:
        if hero.items.count(item) >= _MOST_OF_AN_ITEM or len(hero.items) >= 30:
            raise Refused(f"{me.name} can carry no more of {item.name}")
        hero = hero.changed(items=(*hero.items, item))
    gear.change_sheet(me, hero.changed(armor=values.armor or hero.armor))
    fight.note(f"{me.name} takes {' and '.join(each.name for each in given)}", me)


def _begin_project(fight: Fight, values: NewProject, me: Character) -> None:
    hero = gear.sheet(me)
    if len(hero.projects) >= 12:
        raise Refused(f"{me.name} has too many projects")
    project = Project(name=values.name, left=values.countdown)
    me.stats = hero.changed(projects=(*hero.projects, project))
    fight.note(f"{me.name} begins {values.name}, with a countdown of {values.countdown}", me)


ACTIVITIES = (
    Activity(
        "level-up",
        "Level up",
        "Two advancements and a domain card.",
        _level_up,
        LevelUp,
        _can_level,
    ),
    Activity(
        "swap-cards",
        "Swap cards",
        "Move a card from the vault to the loadout, as is free during a rest.",
        _swap_cards,
        for_one=_has_a_vault,
    ),
    Activity("equip", "Equip", "Take a weapon, armor or a consumable.", _equip, Equip, _a_hero),
    Activity(
        "gold", "Gold", "Ten handfuls make a bag, and ten bags a chest.", _gold, Gold, _a_hero
    ),
    Activity(
        "project",
        "Start a project",
        "It advances with each Work on a Project move in a long rest.",
        _begin_project,
        NewProject,
        _a_hero,
    ),
)
