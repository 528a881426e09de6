"""A creature's book: every rule that it is under, from traits, effects and zones, by key.

It is worked out again only when the creature's effects or stat block change, so a rule that
nobody in the fight has costs one failed look-up.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from typing import Any

from fracas.content import adapter
from fracas.effects import Effect
from fracas.models import reading, slug
from fracas.zones import Zone
from fracas_dnd5e import deeds
from fracas_dnd5e.deeds import Deed
from fracas_dnd5e.moments import NOTHING, Context, Held
from fracas_dnd5e.schema.actions import Step, Steps
from fracas_dnd5e.schema.lasting import (
    Apply,
    MakeZone,
    condition_pack,
    condition_rules,
)
from fracas_dnd5e.schema.phrases import holds
from fracas_dnd5e.schema.rules import Behaviour, Clause, ConditionRules, Rules
from fracas_dnd5e.state import Combatant, Fight

Entry = tuple[Any, Held]
"""A Clause, a Trigger, a Deed with a cue, a behaviour's method, or an Ending; and why it holds."""

_BY_SOURCE = ("charmed", "frightened", "grappled", "vexed", "distracted", "assisted")
_ENDS_AT = {
    "damaged": ("damaged",),
    "attacks": ("hit", "missed"),
    "deals-damage": ("dealt",),
    "casts": ("casting",),
    "healed": ("healed",),
}
END, REPEAT = "end", "repeat"
"""Endings: the effect ends at this event, or its save is repeated."""


@lru_cache(maxsize=1024)
def read_steps(written: str) -> tuple[Step, ...]:
    with reading("state", "steps"):
        steps: tuple[Step, ...] = adapter(Steps).validate_json(written)
    return steps


def write_steps(steps: Iterable[Step]) -> str:
    return f"[{','.join(step.model_dump_json(exclude_defaults=True) for step in steps)}]"


def rule_of(effect: Effect) -> Apply | None:
    """The step that made it, unless it is a bare condition."""
    written = effect.params.get("rule")
    return read_steps(written)[0] if written else None  # type: ignore[return-value]


def ground_of(zone: Zone) -> MakeZone:
    return read_steps(zone.params["rule"])[0]  # type: ignore[return-value]


@lru_cache(maxsize=1024)
def _listed(kind: str) -> ConditionRules | None:
    return condition_rules(kind) if kind in condition_pack() else None


def _is_outdone(effects: Sequence[Effect], effect: Effect) -> bool:
    """Whether another of its name was cast with a higher slot."""
    slot = int(effect.params.get("slot", 0))
    return bool(slot) and any(
        each.kind == effect.kind and int(each.params.get("slot", 0)) > slot for each in effects
    )


class Book:
    __slots__ = ("attack", "by", "conditions", "deeds", "library", "melee", "stats", "watched")

    def __init__(self, fight: Fight, me: Combatant, base: "Book | None" = None) -> None:
        self.library, self.stats, self.conditions = fight.library, me.stats, me.conditions
        self.by: dict[str, Sequence[Entry]] = {**base.by} if base else {}
        self.deeds: Sequence[Deed] = base.deeds if base else ()
        """What it can choose to do on its own, as against at a cue."""
        self.melee: Sequence[Deed] = base.melee if base else ()
        """What it can make an Opportunity Attack with, the longest reach first."""
        self.attack: Deed | None = base.attack if base else None
        """Its first that takes an action and is no spell."""
        self.watched: Sequence[str] = base.watched if base else ()
        """The events that it waits for when they happen to others."""

    def put(self, key: str, thing: Any, held: Held) -> None:
        keys: Iterable[str] = (key,)
        if " " in key:
            whose, _, event = key.partition(" ")
            keys = [event] * (whose != "others") + [f"others {event}"] * (whose != "own")
            if whose != "own" and event not in self.watched:
                self.watched = (*self.watched, event)
        elif key == "d20":
            keys = ("attack", "save", "check")
        elif key in ("cannot", "has") and isinstance(thing, Clause):
            keys = [f"{key}:{each}" for each in thing.of]
        elif key in ("initiative", "attacked"):  # events have these names too
            keys = ("initiative-roll" if key == "initiative" else "attacked-by",)
        for each in keys:
            self.by[each] = (*self.by.get(each, ()), (thing, held))

    def add_deed(self, deed: Deed) -> None:
        if cues := deed.action.cues or deed.payer.cues:
            for key in dict.fromkeys(f"{cue.whose} {cue.on}" for cue in cues):
                self.put(key, deed, deed.held)
        elif all(each.key != deed.key for each in self.deeds):
            self.deeds = (*self.deeds, deed)
            action = deed.action
            is_spell = deed.known or (action.magical and "spell" in deed.held.params)
            if action.is_attack and deed.payer.cost == "action" and not is_spell:
                self.attack = self.attack or deed
                if action.reach:
                    self.melee = sorted((*self.melee, deed), key=lambda d: -(d.action.reach or 0))

    def add_trait(self, trait: Behaviour, held: Held, *, actions: bool) -> None:
        for key, name in trait.hooked:
            self.put(key, getattr(trait, name), held)
        if rules := trait.rules():
            self.add(rules, held, actions=actions)

    def add(self, rules: Rules, held: Held, *, actions: bool = True) -> None:
        for clause in rules.modifiers:
            self.put(clause.on, clause, held)
        for trigger in rules.triggers:
            for event in (trigger.on, *trigger.also_on):
                self.put(f"{trigger.whose} {event}", trigger, held)
        for trait in rules.traits:
            self.add_trait(trait, held, actions=actions)
        for action in rules.actions if actions else ():
            for deed in deeds.through(self.library, self.stats, action, held):
                self.add_deed(deed)

    def add_kept(self, block_id: str) -> None:
        """What a form leaves it: the flag `own-spells`, or `kept-KEY` for one feature or spell."""
        own: Any = self.library.creature(block_id)
        for trait in own.traits:
            if f"has:kept-{slug(trait.name)}" in self.by:
                self.add_trait(trait, Held(trait.name), actions=False)
        for action in (each for each in own.all_actions if f"has:kept-{each.key}" in self.by):
            for deed in deeds.through(self.library, own, action, NOTHING):
                self.add_deed(deed)
        for deed in deeds.kept_spells(self.library, block_id):
            if "has:own-spells" in self.by or f"has:kept-{deed.key}" in self.by:
                self.add_deed(deed)

    def add_endings(self, endings: Iterable[str], held: Held) -> None:
        for ending in endings:
            for event in _ENDS_AT.get(ending, ()):
                self.by[event] = (*self.by.get(event, ()), (END, held))

    def add_effects(self, fight: Fight, effects: Sequence[Effect]) -> None:
        """Of effects with one name, the most potent counts, or else the latest; each still ends."""
        counted: set[object] = set()
        latest = effects[::-1]
        if len(latest) > 1:
            latest = sorted(latest, key=partial(_is_outdone, latest))
        for effect in latest:
            look, rule = effect.look or fight.rules.conditions[effect.kind], rule_of(effect)
            held, kinds = Held(look.name, effect), [effect.kind, *look.implies]
            if rule:
                self.add_endings(rule.ends_on, held)
                if rule.away:
                    self.put("away", rule, held)
                if rule.repeat_save:
                    self.put(f"own {rule.repeat_save}", REPEAT, held)
                name = rule.written if rule.condition else rule.name
                if rule.stacks or name not in counted:
                    counted.add(name)
                    self.add(rule, held)
            for kind in kinds:
                if not (listed := _listed(kind)):
                    continue
                if listed.implies:
                    kinds += [each for each in listed.implies if each not in kinds]
                self.add_endings(listed.ends_on, held)
                if (key := (kind, kind in _BY_SOURCE and effect.source)) not in counted:
                    counted.add(key)
                    self.add(
                        listed, held if listed.name == held.label else Held(listed.name, effect)
                    )


def _own(fight: Fight, me: Combatant) -> Book:
    stats = me.stats
    found: Book | None = stats.derived.get(Book)
    if found is None or found.library is not fight.library:
        found = stats.derived[Book] = Book(fight, me)
        found.conditions = ()
        for trait in stats.traits:
            found.add_trait(trait, Held(trait.name), actions=False)
        for deed in deeds.of_block(fight.library, stats):
            found.add_deed(deed)
    return found


def of(fight: Fight, me: Combatant) -> Book:
    """The kernel makes a new `conditions` tuple whenever the creature's effects change."""
    found: Book | None = me.book
    if found is None or found.conditions is not me.conditions or found.stats is not me.stats:
        found = _own(fight, me)
        if me.conditions:
            found = Book(fight, me, found)
            found.add_effects(fight, [e for e in fight.state.effects if e.target == me.id])
            if me.true_form:
                found.add_kept(me.true_form)
        me.book = found
    return found


def zone_book(fight: Fight, zone: Zone) -> Book:
    found: Book | None = fight.kept.get(key := (zone, zone.params["rule"], zone.name))
    if found is None:
        found = fight.kept[key] = Book(fight, fight.creatures[0])
        found.add(ground_of(zone), Held(zone.name, zone=zone), actions=False)
    return found


def is_working(fight: Fight, zone: Zone) -> bool:
    owner = fight.by_id[zone.around] if zone.around and zone.params.get("active") else None
    return not owner or (owner.state == "up" and "incapacitated" not in owner.conditions)


def is_under(fight: Fight, me: Combatant, zone: Zone) -> bool:
    """Whether it is in the zone, and of those whom the zone affects."""
    return bool(fight.zone_cells(zone) & fight.board.grid.covered(me)) and _feels(fight, me, zone)


def all_under(fight: Fight, zone: Zone) -> list[Combatant]:
    return [me for me in fight.within(fight.zone_cells(zone)) if _feels(fight, me, zone)]


def is_level_with(fight: Fight, me: Combatant, zone: Zone) -> bool:
    floor = fight.by_id[zone.around].height if zone.around else int(zone.params["height"])
    return abs(me.height - floor) <= int(zone.params["tall"])


def _feels(fight: Fight, me: Combatant, zone: Zone) -> bool:
    if not me.present:
        return False
    maker = fight.by_id.get(zone.source or "", me)
    if not (is_level_with(fight, me, zone) and is_working(fight, zone)):
        return False
    if (fight.state.inside or "away" in fight.at_work) and not is_exposed(fight, me, zone):
        return False
    affects = ground_of(zone).affects
    return not affects or holds(
        affects, Context(fight, maker, me, None, None, Held("", None, zone))
    )


def is_exposed(fight: Fight, me: Combatant, zone: Zone) -> bool:
    """Whether it is neither inside a creature nor on another plane than the zone."""
    if me.id in fight.state.inside and me.id != zone.source:
        return False
    host = fight.by_id.get(zone.around or "")
    return ("away" in of(fight, me).by) == bool(host and "away" in of(fight, host).by)


def entries(fight: Fight, me: Combatant, key: str) -> Sequence[Entry]:
    index: Roster = fight.memo or roster(fight)
    if key not in index.keys:
        return ()
    book = me.book
    if book is None or book.conditions is not me.conditions or book.stats is not me.stats:
        book = of(fight, me)
    found: Sequence[Entry] = book.by.get(key, ())
    if key in index.zoned:
        names = []
        for zone, more in index.zoned[key]:
            overlaps = zone.name in names and isinstance(more[0][0], Clause)
            if not overlaps and is_under(fight, me, zone):
                names.append(zone.name)
                found = (*found, *more)
    return found


def clauses(
    fight: Fight,
    me: Combatant,
    key: str,
    other: Combatant | None = None,
    moment: Any = None,
    use: Any = None,
) -> list[tuple[Clause, Context]]:
    """The modifiers of that kind that apply just now."""
    if key not in (fight.memo or roster(fight)).keys:
        return []
    found: list[tuple[Clause, Context]] = []
    for thing, held in entries(fight, me, key):
        context = Context(fight, me, other, moment, use, held)
        clause = thing if type(thing) is Clause else thing(context)
        if clause and (not clause.when or holds(clause.when, context)):
            found.append((clause, context))
    return found


class Roster:
    """Who takes an interest in what others do."""

    __slots__ = ("each_turn", "keys", "legendary", "lit", "longest", "veiled", "watchers", "zoned")

    def __init__(self, fight: Fight) -> None:
        self.watchers: dict[str, list[Combatant]] = {}
        self.legendary: list[Combatant] = []
        self.each_turn: list[Combatant] = []
        self.lit: list[Combatant] = []
        self.longest = 0
        """The longest reach, in feet, of an attack that an effect may have given."""
        self.keys: set[str] = set()
        """Every key of any creature's or zone's book, and every event that is watched."""
        for me in [me for me in fight.creatures if me.conditions or me.stats.is_eventful]:
            own = of(fight, me)
            self.keys.update(by := own.by)
            for event in own.watched:
                self.keys.add(event)
                self.watchers.setdefault(event, []).append(me)
            if own.melee and (reach := own.melee[0].action.reach or 0) > self.longest:
                self.longest = reach
            if me.stats.legendary:
                self.legendary.append(me)
            if "has:reactive" in by or me.stats.pools_per("turn"):
                self.each_turn.append(me)
            if "light" in by or "has:glow" in by:
                self.lit.append(me)
        self.zoned: dict[str, list[tuple[Zone, Sequence[Entry]]]] = {}
        """What each zone has under each key."""
        self.veiled = False
        """Whether any zone bears on sight."""
        for zone in fight.state.zones:
            ground = ground_of(zone)
            self.veiled |= bool(ground.obscures or ground.light or "barrier" in zone.params)
            for key, entries in zone_book(fight, zone).by.items():
                self.keys.add(key)
                self.zoned.setdefault(key, []).append((zone, entries))


def roster(fight: Fight) -> Roster:
    """Hot paths write `fight.memo or roster(fight)`, to save the call."""
    found: Roster | None = fight.memo
    if found is None:
        found = fight.memo = Roster(fight)
        fight.at_work = found.keys
    return found
