"""Ending the magic of others: Dispel Magic and Remove Curse."""

from typing import Literal

from pydantic import Field

from fracas.effects import Effect
from fracas.geometry.grid import Footprint, distance
from fracas.questions import Option
from fracas.zones import Zone
from fracas_dnd5e import book, casting, d20, deeds, lasting
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.moments import Context
from fracas_dnd5e.monsters.acting import pick
from fracas_dnd5e.performers import foretells, performs, tailors
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.schema.spells import Spell
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL, Ability
from fracas_dnd5e.use import Use

Made = Effect | Zone
_CREATURE = Option("creature", "A creature")
_HIGHEST = 9
_SURE_LEVEL = 3
_ON_THE_CASTER = ("eyebite", "mislead")
"""Their range is Self, though most of what they leave is elsewhere."""
_CURSES = ("hex", "lycanthropy", "mummy-rot")
"""Those that do not say so in their name."""


def _casting_of(made: Made) -> tuple[object, ...]:
    return made.source, *(made.params.get(key) for key in ("spell", "link", "slot"))


def _is_handle(fight: Fight, effect: Effect) -> bool:
    """Whether it only lets a caster direct a spell that is somewhere else."""
    rule, spell = book.rule_of(effect), casting.ongoing(fight, effect.params)
    if not (rule and spell and effect.source == effect.target) or spell.id in _ON_THE_CASTER:
        return False
    kin = [each for each in fight.state.zones if _casting_of(each) == _casting_of(effect)]
    others = (e for e in fight.state.effects if e.target != effect.target)
    elsewhere = {each.kind for each in others if _casting_of(each) == _casting_of(effect)}
    return any(not zone.around for zone in kin) or bool(elsewhere and effect.kind not in elsewhere)


def unravel(fight: Fight, made: Made) -> None:
    """End it, with the rest of its zone, and whatever only served to direct it."""
    mark = _casting_of(made)
    handles = [e for e in fight.state.effects if _casting_of(e) == mark and _is_handle(fight, e)]
    if isinstance(made, Zone):
        place = made.params["x"], made.params["y"]
        for zone in [z for z in fight.state.zones if _casting_of(z) == mark]:
            if (zone.params["x"], zone.params["y"]) == place:
                lasting.end_zone(fight, zone)
        for effect in [e for e in fight.state.effects if made.around and not e.until]:
            if _casting_of(effect) == mark:  # only the aura kept it going
                lasting.end(fight, effect)
    elif made.source == made.target and made.params.get("spell") in _ON_THE_CASTER:
        lasting.end_spell(fight, fight.by_id[made.target], made.params["spell"])
    else:
        lasting.end(fight, made)
    for effect in handles:
        if not _is_handle(fight, effect):
            lasting.end(fight, effect)


def _can_end(fight: Fight, made: Made) -> bool:
    return "undispellable" not in made.params and bool(casting.ongoing(fight, made.params))


def _is_of_the_place(effect: Effect) -> bool:
    """Whether an area imposes it on all who are there, as Silence does."""
    return "save" not in effect.params and "leaves" in lasting.endings_of(effect)


def _upon(fight: Fight, target: Combatant) -> list[Made]:
    effects = (e for e in fight.state.effects if e.target == target.id and not _is_of_the_place(e))
    found: list[Made] = [effect for effect in effects if not _is_handle(fight, effect)]
    found += [zone for zone in fight.state.zones if zone.around == target.id]
    return [each for each in found if _can_end(fight, each)]


def _only_in_mind(fight: Fight, target: Combatant) -> tuple[Effect, Spell] | None:
    """A spell, such as Detect Magic, that is nothing in a fight but its Concentration."""
    for effect in fight.effects_on(target, "concentrating"):
        for deed in book.of(fight, target).deeds:
            spell = deed.action
            if (
                isinstance(spell, Spell)
                and spell.narrative
                and spell.name == effect.params.get("name")
            ):
                return effect, spell
    return None


def _on_the_map(fight: Fight, me: Combatant, feet: int) -> dict[str, Zone]:
    """One zone of each casting within range, by the id of its option."""
    found: dict[object, Zone] = {}
    for zone in fight.state.zones:
        places = (Footprint(at) for at in fight.board.grid.unpack(fight.zone_cells(zone)))
        near = (distance(me, at) * CELL <= feet and fight.sees(me, at) for at in places)
        if _can_end(fight, zone) and (fight.theater or any(near)):
            found.setdefault((_casting_of(zone), zone.params["x"], zone.params["y"]), zone)
    named: dict[str, Zone] = {}
    for zone in found.values():
        alike = sum(each.params["spell"] == zone.params["spell"] for each in named.values())
        named[str(zone.params["spell"]) + f"-{alike + 1}" * bool(alike)] = zone
    return named


class Dispel(Step):
    """A setting lists the spells on the map, any of which can stand in for the target."""

    do: Literal["dispel"]

    def describe(self) -> str:
        return "ends spells of up to the slot’s level; higher ones take a check, DC 10 + level"


@tailors(Dispel)
def _pick_spell(step: Dispel, draft: Draft) -> None:
    fight = draft.fight
    if found := _on_the_map(fight, draft.me, draft.deed.action.furthest):
        options = (
            Option(key, f"{fight.by_id[zone.source or ''].name}’s {zone.name}")
            for key, zone in found.items()
        )
        if draft.ask("at", "Aim at", (_CREATURE, *options)) != _CREATURE.id:
            draft.offer.aim = None


def _overcomes(use: Use, level: int) -> bool:
    if level <= max(_SURE_LEVEL, int(use.params.get("slot", 0))):
        return True
    ability: Ability = use.params.get("ability", "cha")  # type: ignore[assignment]
    return d20.check(use.fight, use.me, ability, None, 10 + level, purpose="dispel").success


@performs(Dispel)
def _dispel(step: Dispel, use: Use) -> None:
    fight = use.fight
    zone = _on_the_map(fight, use.me, use.action.furthest).get(use.settings.get("at", ""))
    castings: dict[object, list[Made]] = {}
    for made in [zone] if zone else _upon(fight, use.target):
        castings.setdefault(_casting_of(made), []).append(made)
    prisons = [] if zone else book.clauses(fight, use.target, "has:imprisoned")
    for effect in filter(None, [context.held.effect for _, context in prisons]):
        opens = int(use.params.get("slot", 0)) == _HIGHEST
        fight.note(f"Imprisonment {'is dispelled' if opens else 'holds'}", use.me)
        if opens:
            lasting.end(fight, effect)
    if not zone and (kept := _only_in_mind(fight, use.target)):
        if _overcomes(use, kept[1].level):
            fight.note(f"{kept[1].name} is dispelled", use.me)
            lasting.end(fight, kept[0])
    elif not (castings or prisons):
        fight.note(f"There is no spell on {use.target.name} to end", use.me)
    for parts in castings.values():
        spell = casting.ongoing(fight, parts[0].params)
        assert spell
        if _overcomes(use, int(parts[0].params.get("slot", spell.level))):
            fight.note(f"{spell.name} is dispelled", use.me)
            for made in parts:
                unravel(fight, made)
        else:
            fight.note(f"{spell.name} holds", use.me)
    lasting.settle(fight)


@foretells(Dispel)
def _foretell_dispel(step: Dispel, use: Use) -> float:
    """The enemy's spells are worth ending, and the user's own side's are not."""
    fight = use.fight
    return sum(
        4 * int(each.params.get("slot", 0)) * (-1 if maker.side == use.me.side else 1)
        for each in _upon(fight, use.target)
        if (maker := fight.by_id.get(each.source or ""))
    )


def is_curse(effect: Effect) -> bool:
    rule = book.rule_of(effect)
    flagged = rule and any(each.on == "has" and "curse" in each.of for each in rule.modifiers)
    named = {"curse", "cursed"} & {*effect.kind.split("-")} or effect.kind in _CURSES
    on_another = effect.source != effect.target
    return on_another and bool(flagged or named or effect.params.get("spell") in _CURSES)


def curses(fight: Fight, target: Combatant) -> list[Effect]:
    return [e for e in fight.state.effects if e.target == target.id and is_curse(e)]


class LiftCurses(Step):
    do: Literal["lift-curses"]
    one: bool = Field(default=False, description="Only one, of the user’s choice")

    def describe(self) -> str:
        return f"{'one' if self.one else 'every'} curse on it ends"


@performs(LiftCurses)
def _lift(step: LiftCurses, use: Use) -> None:
    fight, found = use.fight, curses(use.fight, use.target)
    if step.one and found:
        names = ((each.look or fight.rules.conditions[each.kind]).name for each in found)
        options = [Option(f"curse-{n}", name) for n, name in enumerate(names, 1)]
        chosen = pick(fight, use.me, "Curse", "Which curse ends?", options)
        found = [each for each, option in zip(found, options, strict=True) if option.id == chosen]
    for effect in found:
        unravel(fight, effect)


@foretells(LiftCurses)
def _foretell_lift(step: LiftCurses, use: Use) -> float:
    count = len(curses(use.fight, use.target))
    return 8 * (min(1, count) if step.one else count)


@predicate("of-school", "it [is/is not] a spell of {}", bool)
def _of_school(c: Context, who: Combatant | None, words: tuple[str, ...]) -> bool:
    spell = c.use and c.use.params.get("spell")
    return bool(spell) and deeds.spell(c.fight.library, str(spell)).school in words
