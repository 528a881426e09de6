"""Spells on the dead. A setting lists the corpses within reach, in place of an aim."""

from collections.abc import Callable
from typing import Literal

from pydantic import Field

from fracas.content import adapter
from fracas.dice import Dice
from fracas.effects import Effect
from fracas.questions import Option
from fracas_dnd5e import book, dying, lasting, numbers, space, zones
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.monsters.acting import trait_of
from fracas_dnd5e.performers import foretells, performs, tailors
from fracas_dnd5e.schema.actions import Action, Step, Steps, describe
from fracas_dnd5e.schema.lasting import Swallow
from fracas_dnd5e.spells.dispelling import is_curse
from fracas_dnd5e.spells.dooms import RisingCorpse
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL, ROUNDS, CreatureType, Duration
from fracas_dnd5e.use import Use

Fits = Callable[[Fight, Combatant], bool]
_SPECIES = (
    "Dragonborn",
    "Dwarf",
    "Elf",
    "Gnome",
    "Goliath",
    "Halfling",
    "Human",
    "Orc",
    "Tiefling",
)
_LINGERING = {
    "blinded", "charmed", "deafened", "exhaustion", "frightened", "paralyzed", "petrified",
    "poisoned", "stunned",
}  # fmt: skip


def _corpses(fight: Fight, me: Combatant, action: Action, fits: Fits) -> list[Combatant]:
    """Friends first. Once the fight is over, the caster can walk to any."""
    anywhere = fight.theater or fight.rules.outcome(fight) is not None
    found = (
        each
        for each in fight.creatures
        if each.state == "dead"
        and fits(fight, each)
        and (anywhere or not space.out_of_reach(fight, me, each, action.furthest // CELL))
    )
    return sorted(found, key=lambda each: each.side != me.side)


def _ask_corpse(draft: Draft, fits: Fits, lacking: str) -> None:
    offer = draft.offer
    offer.aim = None
    if found := _corpses(draft.fight, draft.me, draft.deed.action, fits):
        draft.ask("corpse", "On", (Option(each.id, each.name) for each in found))
    else:
        offer.why_not = offer.why_not or lacking


def _chosen(use: Use, fits: Fits) -> Combatant | None:
    found = _corpses(use.fight, use.me, use.action, fits)
    named = (each for each in found if each.id == use.settings.get("corpse", each.id))
    return next(named, None)


class Revive(Step):
    """It comes back Prone."""

    do: Literal["revive"]
    within: Duration | None = Field(default=None, description="Of its death, if there is a limit")
    whole: bool = Field(default=False, description="It has all its Hit Points, rather than 1")
    bodiless: bool = Field(default=False, description="It needs no body")
    not_type: CreatureType | None = Field(default=None, description="That it cannot raise")
    only_type: CreatureType | None = Field(default=None, description="If it can raise no other")
    steps: Steps = Field(default=(), description="On the one who comes back")

    def describe(self) -> str:
        when = f" within {self.within}".replace("-", " ") * bool(self.within)
        then = f", and {describe(self.steps)}" * bool(self.steps)
        return f"one who died{when} comes back with {'all its' if self.whole else 1} HP{then}"

    def fits(self, fight: Fight, corpse: Combatant) -> bool:
        memory = corpse.memory
        dead_for = int(memory.get("reposed", fight.state.round)) - int(memory.get("died", 0))
        if self.within and dead_for > ROUNDS.get(self.within, 0):
            return False
        has_body = self.bodiless or "no-body" not in memory
        alive = numbers.max_hp(fight, corpse) > 0
        types = numbers.types(fight, corpse)
        suited = self.not_type not in types and self.only_type in (None, *types)
        return has_body and alive and suited


@tailors(Revive)
def _ask_whom(step: Revive, draft: Draft) -> None:
    _ask_corpse(draft, step.fits, "no body that it could raise is within reach")


def _afflict_again(fight: Fight, me: Combatant, rounds: int) -> None:
    """The conditions and curses that it died with and that still last, but one Exhaustion level."""
    effects = adapter(list[Effect]).validate_json(str(me.memory.pop("died with", "[]")))
    spared = next((each for each in effects if each.kind == "exhaustion"), None)
    for effect in effects:
        rule, until = book.rule_of(effect), effect.until
        if until:
            until.count -= rounds
        lasts = (not until or until.count > 0) and effect is not spared
        lingers = is_curse(effect) or _LINGERING & {*lasting.kinds_of(effect)}
        if lasts and lingers and not (rule and (rule.controlled or isinstance(rule, Swallow))):
            fight.add_effect(effect)


@performs(Revive)
def _revive(step: Revive, use: Use) -> None:
    fight = use.fight
    if not (me := _chosen(use, step.fits)):
        return
    me.pools["hp"] = numbers.max_hp(fight, me) if step.whole else 1
    fight.set_state(me, "up", use.me, "comes back to life")
    dying.wake(fight, me)
    dead_for = fight.state.round - int(me.memory.get("died", 0))
    for key in ("died", "reposed", "no-body", "raises-dead-round"):
        me.memory.pop(key, None)
    zones.raise_auras(fight, me)
    _afflict_again(fight, me, dead_for)
    lasting.impose(fight, me, "prone")
    use.run_on(me, step.steps)


@foretells(Revive)
def _foretell(step: Revive, use: Use) -> float:
    corpse = _chosen(use, step.fits)
    return 20 * bool(corpse and corpse.side == use.me.side)


class NewSpecies(Step):
    do: Literal["new-species"]

    def describe(self) -> str:
        return "a d10 picks its species"


@performs(NewSpecies)
def _new_species(step: NewSpecies, use: Use) -> None:
    """A 1 is rolled again, but a die that is scripted to show it must not stall the fight."""
    faces = (use.fight.roll(Dice.of(1, 10), "Species", use.me).total for _ in range(40))
    species = _SPECIES[next((face for face in faces if face > 1), 2) - 2]
    use.fight.note(f"{use.target.name}’s new species: {species}", use.me, ruling=True)


class Preserve(Step):
    do: Literal["preserve"]

    def describe(self) -> str:
        return "a corpse cannot become Undead, and time stands still for raising it"


def _is_decaying(fight: Fight, corpse: Combatant) -> bool:
    return not {"no-body", "reposed"} & corpse.memory.keys()


tailors(Preserve)(lambda step, draft: _ask_corpse(draft, _is_decaying, "no corpse is within reach"))


@performs(Preserve)
def _preserve(step: Preserve, use: Use) -> None:
    fight = use.fight
    if corpse := _chosen(use, _is_decaying):
        corpse.memory["reposed"] = fight.state.round
        corpse.memory.pop("raises-dead-round", None)
        for effect in list(fight.state.effects):
            if (rising := trait_of(effect, RisingCorpse)) and rising.corpse == corpse.id:
                lasting.end(fight, effect)
        fight.note(f"{corpse.name}’s body is at rest", use.me)


class UseCorpse(Step):
    """On a summoned Undead. Ruling: with no such corpse on the map, the caster has brought one."""

    do: Literal["use-corpse"]

    def describe(self) -> str:
        return "a Small or Medium Humanoid’s corpse within range is used up"


def _is_fit_to_animate(fight: Fight, corpse: Combatant) -> bool:
    shaped = corpse.stats.type == "humanoid" and corpse.stats.size in ("small", "medium")
    return shaped and not corpse.stats.hero and _is_decaying(fight, corpse)


@performs(UseCorpse)
def _use_corpse(step: UseCorpse, use: Use) -> None:
    for corpse in _corpses(use.fight, use.me, use.action, _is_fit_to_animate)[-1:]:
        corpse.memory["no-body"] = 1
        use.fight.note(f"{corpse.name}’s body rises as {use.target.name}", use.me)
