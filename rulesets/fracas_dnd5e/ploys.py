"""What the app knows of a stat block's deeds before it looks at the fight.

Each deed is previewed once against each kind of enemy, both unhurt and alone on open ground, so a
decision can shortlist two or three deeds without building the offers of all the rest.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from fracas.arena import Arena
from fracas.encounter import Encounter
from fracas.geometry.areas import Shape
from fracas.ground import ARMS_LENGTH
from fracas.offers import Area, Offer, Order, Targets
from fracas.state import State
from fracas_dnd5e import actions, book, economy, rites
from fracas_dnd5e.deeds import Deed
from fracas_dnd5e.performers import FORETELLERS
from fracas_dnd5e.schema.actions import Action
from fracas_dnd5e.schema.blocks import Block
from fracas_dnd5e.schema.lasting import MakeZone
from fracas_dnd5e.schema.spells import Spell
from fracas_dnd5e.state import Combatant, Fight, Flow
from fracas_dnd5e.terms import CELL, CommonAction

Need = Literal["", "hurt", "down", "dead", "ailing", "spell", "melee"]
"""What must be so in the fight before a deed is worth a look."""

A_USE = 2.0
_SLOT_GROWTH = 1.5
"""A slot costs its level to this power."""
_LIMITED = 1.15
"""What recharges is better used than kept."""
_FIXED_ZONE = 0.5
"""Enemies walk out of a zone that stays where it is put, and friends must walk round it."""
_SPREAD_THIN = 0.4
"""Of a boon for the whole party, most goes to those who have no use for it."""
_NEEDS: dict[str, Need] = {
    **dict.fromkeys(("heal", "share-healing", "lay-on-hands", "preserve-life"), "hurt"),
    "revive": "dead",
    "stabilize": "down",
    "dispel": "spell",
    "enchant-weapon": "melee",
    "imbued": "melee",
    "remove": "ailing",
}
_BLOWS = {"attack", "save", "damage", "weapon-damage", "mastered-damage", "half-damage"}
_FORESEEN = {*_BLOWS, "apply", "temp-hp", "zone", "branch"}
"""Steps whose worth does not hang on where everyone stands."""
_A_DOME = ("stops", "roofed", "ring")
_A_THROW = 6
"""In cells, as far as a javelin goes well."""
_A_PARTY, _ROWS_KEPT = 4, 64
_OPEN_GROUND = {"width": 16, "height": 8}


@dataclass(slots=True, eq=False)
class Ploy:
    """A deed that may be worth doing."""

    deed: Deed
    hostile: bool
    reach: int = 0
    """In cells, within which it works well."""
    far: int = 0
    """Beyond this it does not work at all."""
    shape: Shape | None = None
    count: int = 1
    """Its targets or rays."""
    price: float = 0
    """Of what it uses up, in Hit Points."""
    weight: float = 1
    times: int = 1
    """The first attack of a Multiattack stands for them all."""
    slot: int = 0
    need: Need = ""
    is_tabled: bool = False
    """Otherwise only a preview in the fight itself can tell its worth."""
    is_blow: bool = False
    """Whether it is mainly damage, so that its row is a fair guess whatever else is going on."""


def slot_price(level: int) -> float:
    return float(level**_SLOT_GROWTH)


def offer_of(fight: Fight, me: Combatant, deed: Deed) -> Offer[Combatant]:
    if deed.known and rites.concerns(deed, over=False):
        return rites.offer(fight, me, deed, {}, over=False)
    return actions.offer(fight, me, deed)


def _kinds(action: Action) -> set[str]:
    return {getattr(step, "do", "") for step in action.every_step()}


def _behaviours(action: Action) -> set[str]:
    traits = (each for step in action.steps for each in getattr(step, "traits", ()))
    return {getattr(each, "behaviour", "") for each in traits}


def _need(action: Action) -> Need:
    kinds = _kinds(action) | _behaviours(action)
    need: Need = next((need for kind, need in _NEEDS.items() if kind in kinds), "")
    return "" if need == "ailing" and "apply" in kinds else need


def _is_blink(deed: Deed) -> bool:
    """A teleport of its own, for a Bonus Action."""
    area = deed.action.area
    is_aimed = bool(area and area.shape == "space") and deed.action.teleports
    return is_aimed and deed.payer.cost == "bonus-action" and actions.is_listed(deed)


def ploy_of(fight: Fight, me: Combatant, deed: Deed, offer: Offer[Combatant]) -> Ploy:
    action, payer, aim, stats = deed.action, deed.payer, offer.aim, me.stats
    made = Ploy(deed, offer.role == "attack", weight=_LIMITED if payer.recharge else 1)
    if isinstance(aim, Targets):
        made.reach, made.count = aim.reach, aim.count
    elif isinstance(aim, Area) and not (action.area and action.area.shape == "space"):
        made.shape = aim.shape
        made.reach = aim.shape.size + aim.reach * (not aim.shape.from_caster)
    made.far = max(made.reach, action.furthest // CELL)
    if deed.takes_slot and isinstance(action, Spell):
        made.slot = action.level
        pact = max((each.pact_level for each in stats.spellcasting if each.pact_slots), default=0)
        made.price = pact if pact >= made.slot else slot_price(made.slot)  # it comes back sooner
        if deed.known and deed.known.or_slot:
            made.slot, made.price = 0, min(made.price, A_USE)
    elif stats.hero and (payer.spends or payer.uses):
        made.price = A_USE
    if payer.cost == "action":
        made.times = max(1, economy.attacks_with(fight, me, payer.key))
    made.need = "" if made.hostile else _need(action)
    return made


class Row(dict[Ploy, float]):
    """Each ploy's worth against one kind of creature, previewed when it is first asked for."""

    def __init__(self, trial: Fight, weapons: Sequence[Ploy]) -> None:
        self._trial, self._weapons, self.against = trial, weapons, trial.creatures[1].stats
        self._options: dict[Ploy, str] = {}

    def __missing__(self, ploy: Ploy) -> float:
        (me, other), action = self._trial.creatures, ploy.deed.action
        other.at = (me.size + (not action.melee_at(CELL)), 0)
        offer, who = offer_of(self._trial, me, ploy.deed), other if ploy.reach else me

        def worth(option: str) -> float:
            order = Order(me, offer, [who], None, {"option": option} if option else {})
            return max(0, offer.preview(order, who).worth) if offer.preview else 0

        worths = {key: worth(key) for key in [each.key for each in action.options] or [""]}
        best = self._options[ploy] = max(worths, key=worths.__getitem__)
        self[ploy] = worths[best]
        return worths[best]

    def best_option(self, ploy: Ploy) -> str:
        return self._options[ploy] if self[ploy] else ""

    @cached_property
    def prefers_melee(self) -> bool:
        best = {True: 0.0, False: 0.0}
        for ploy in self._weapons:
            melee = ploy.reach <= (_A_THROW if ploy.deed.action.reach else ARMS_LENGTH)
            best[melee] = max(best[melee], self[ploy] * ploy.times * ploy.count)
        return best[True] > 1.1 * best[False]


class Repertoire:
    """A pure function of the stat block, the library and the variants in play."""

    def __init__(self, fight: Fight, stats: Block) -> None:
        self.stats, self.library, self.chosen = stats, fight.library, fight.rules.chosen
        placed = [
            {"id": side, "from": stats.id, "side": side, "at": (x, 0)}
            for side, x in (("own", 0), ("other", 8))
        ]
        written = {"ruleset": fight.rules.id, "variants": sorted(self.chosen), "map": _OPEN_GROUND}
        self._arena = Arena(Encounter.model_validate(written | {"creatures": placed}), self.library)
        self._rows: dict[str, Row] = {}
        trial = self._trial(stats, "other")
        self.deeds = book.of(trial, me := trial.creatures[0]).deeds
        self.first = [deed for deed in self.deeds if deed.payer.advice]
        """Those with advice, which come before all else if they need no aim."""
        self.quick: dict[CommonAction, Deed] = {
            action: deed for deed in self.deeds for action in actions.quick_actions(deed)
        }
        self.armor = [d for d in self.deeds if d.known and "base-armor" in _behaviours(d.action)]
        self.domes: list[tuple[Deed, int]] = [
            (deed, getattr(step, "ring", 0))
            for deed in self.deeds
            for step in deed.action.steps
            if deed.action.concentration and all(getattr(step, key, 0) for key in _A_DOME)
        ]
        """Each with its width in feet."""
        self.shapes = [d for d in self.deeds if "wild-shape" in _kinds(d.action)]
        self.to_friend = Row(beside := self._trial(stats, "own"), ())
        beside.creatures[1].pools["hp"] = 1
        self.ploys = [p for p in self._list(trial, me) if p.hostile or self._may_help(p)]
        self.weapons = [p for p in self.ploys if p.is_blow and not (p.shape or p.slot or p.price)]
        self.reaches = [each.reach for each in self.ploys if each.hostile and not each.shape]
        self.shots = {
            each.deed.key
            for each in self.ploys
            if each.deed.action.is_attack and each.reach > _A_THROW
        }
        """The keys of its attacks from afar."""
        self.blinks = [deed for deed in self.deeds if _is_blink(deed)]
        self.by_cost: dict[str, list[Ploy]] = {}
        for each in self.ploys:
            self.by_cost.setdefault(each.deed.payer.cost, []).append(each)
        parts = {key for part in stats.multiattack for key in part.of}
        self.parts = [each for each in self.ploys if each.deed.payer.key in parts]
        """Those that may go on with a Multiattack."""

    def _may_help(self, ploy: Ploy) -> bool:
        if ploy.need or not ploy.is_tabled:
            return True
        return self.to_friend[ploy] * (_A_PARTY if ploy.shape else ploy.count) > ploy.price

    def _trial(self, other: Block, side: str) -> Fight:
        def fresh(key: str, stats: Block, x: int) -> Combatant:
            pools, whose = self._arena.rules.starting_pools(stats), side if x else "own"
            size = stats.footprint
            return Combatant(
                id=key, name=key, side=whose, stats=stats, at=(x, 0), size=size, pools=pools
            )

        pair = [fresh("me", self.stats, 0), fresh("other", other, self.stats.footprint)]
        return Fight(self._arena, State(0, pair, Flow()))

    def _list(self, trial: Fight, me: Combatant) -> Iterator[Ploy]:
        for deed in self.deeds:
            steps = [*deed.action.every_step()]
            kinds = {getattr(step, "do", "") for step in steps if type(step) in FORETELLERS}
            if not (kinds or deed.action.tailoring) or actions.quick_actions(deed):
                continue
            if (offer := offer_of(trial, me, deed)).role not in ("attack", "aid"):
                continue
            made = ploy_of(trial, me, deed, offer)
            zones = [step for step in steps if isinstance(step, MakeZone)]
            if made.hostile and any(not (each.follows or each.moves) for each in zones):
                made.weight *= _FIXED_ZONE
            if not (made.hostile or made.need) and (made.shape or made.count >= _A_PARTY):
                made.weight *= _SPREAD_THIN
            if deed.known or made.need or not kinds or kinds <= _FORESEEN:
                made.is_tabled = True
                made.is_blow = made.hostile and not zones and bool(kinds & _BLOWS - {"save"})
            yield made

    def against(self, enemy: Block) -> Row:
        found = self._rows.get(enemy.id)
        if found is None or found.against is not enemy:
            if len(self._rows) >= _ROWS_KEPT:
                self._rows.clear()
            found = self._rows[enemy.id] = Row(self._trial(enemy, "other"), self.weapons)
        return found


def of(fight: Fight, me: Combatant) -> Repertoire:
    found: Repertoire | None = me.stats.derived.get(Repertoire)
    if found is None or found.library is not fight.library or found.chosen != fight.rules.chosen:
        found = me.stats.derived[Repertoire] = Repertoire(fight, me.stats)
    return found
