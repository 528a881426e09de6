"""Conjured steeds, and riding them.

Ruling: a rider moves at the steed's speeds, and the steed's token keeps beside the rider's.
"""

from typing import Literal

from fracas.effects import Effect
from fracas.models import Name
from fracas_dnd5e import common, d20, damage, economy, lasting, numbers, space
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.moments import Context
from fracas_dnd5e.monsters.acting import afflict
from fracas_dnd5e.performers import performs, tailors
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.schema.rules import Behaviour, Clause, modifies, on
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.use import Use

_RIDING = "riding"
_STAY_ON_DC = 10


def _seat(fight: Fight, steed: Combatant) -> Effect | None:
    return next(iter(lasting.holding(fight, steed, _RIDING)), None)


def _half_speed(fight: Fight, me: Combatant) -> int:
    return numbers.speed(fight, me) // 2


def _bring(fight: Fight, one: Combatant, other: Combatant) -> None:
    if space.apart(one, other) > 1:
        fight.place(one, fight.room_near(other.at, one.size, one) or one.at)
    one.height = space.ground(fight, one.at, one.size) + space.altitude(fight, other)


class Mount(Step):
    """In an action of the aura round a steed."""

    do: Literal["mount"]

    def describe(self) -> str:
        return "half your Speed gets you on; you then move at its speeds"


@tailors(Mount)
def _may_mount(step: Mount, draft: Draft) -> None:
    fight, me, zone = draft.fight, draft.me, draft.deed.held.zone
    steed, half = fight.by_id[(zone and zone.around) or me.id], _half_speed(fight, me)
    reasons = (
        "it is already riding" * (_RIDING in me.conditions),
        f"{steed.name} has a rider" * bool(_seat(fight, steed)),
        f"{steed.name} is Prone" * ("prone" in steed.conditions),
        "it is Incapacitated" * numbers.incapacitated(me),
        "too little movement is left" * (not 0 < half <= economy.movement_left(fight, me)),
    )
    offer = draft.offer
    offer.why_not = offer.why_not or next(filter(None, reasons), "")
    offer.role, offer.cost = "other", f"{half} ft"


@performs(Mount)
def _mount(step: Mount, use: Use) -> None:
    fight, me, zone = use.fight, use.me, use.held.zone
    if not (zone and zone.around):
        return
    steed, own = fight.by_id[zone.around], me.moved + _half_speed(fight, me)
    spur = {"name": "Spur the Steed", "cost": "free", "uses": 1, "per": "turn"}
    spur |= {
        "summary": "The steed takes the Dash, Disengage or Dodge action",
        "requires": ["self.can-act"],
        "options": [{"name": "Dash"}, {"name": "Disengage"}, {"name": "Dodge"}],
        "steps": [{"do": "spur"}],
    }
    down = {"name": "Dismount", "cost": "free", "steps": [{"do": "dismount"}]}
    summary = f"It moves at the speeds of {steed.name}, which only Dashes, Disengages or Dodges"
    rules = {"traits": [{"behaviour": "rider"}], "actions": [spur, down], "summary": summary}
    afflict(fight, steed, me, "Riding", ends_on=["source-dies"], **rules)
    if seat := _seat(fight, steed):  # its own movement waits, while the steed's is used
        seat.params["moved"], me.moved = own, 0


class Dismount(Step):
    do: Literal["dismount"]

    def describe(self) -> str:
        return "half your own Speed gets you off"


@performs(Dismount)
def _dismount(step: Dismount, use: Use) -> None:
    if use.held.effect:
        lasting.end(use.fight, use.held.effect)
        use.me.moved += _half_speed(use.fight, use.me)


class Spur(Step):
    do: Literal["spur"]

    def describe(self) -> str:
        return "the steed takes that action"


@performs(Spur)
def _spur(step: Spur, use: Use) -> None:
    action = use.params["option"]
    common.take(use.fight, use.context.source if action == "dodge" else use.me, action)  # type: ignore[arg-type]


class Rider(Behaviour):
    """In an effect whose source is the steed."""

    behaviour: Literal["rider"]
    name: Name = "Rider"

    def describe(self) -> str:
        return "it moves at its steed’s speeds"

    @modifies("speed")
    def ride(self, c: Context) -> Clause:
        pace = numbers.speed(c.fight, c.source)
        return Clause(on="speed", of=("walk",), least=pace, times=0)

    @modifies("speed")
    def soar(self, c: Context) -> Clause | None:
        pace = numbers.speed(c.fight, c.source, "fly")
        return Clause(on="speed", of=("fly",), set=pace) if pace else None

    @on("turn-start")
    def take_the_reins(self, c: Context) -> None:
        c.held.params["moved"] = 0

    @on("moved")
    def lead(self, c: Context) -> None:
        _bring(c.fight, c.source, c.me)
        c.held.params["at"] = str(c.source.at)

    @on("turn-start", "others")
    def control(self, c: Context) -> None:
        """A controlled steed has had its move and its action, on the rider's turn."""
        if c.other is c.source and not numbers.incapacitated(c.me):
            steed = c.source
            steed.pools["action"] = 0
            steed.moved = max(economy.movement(c.fight, steed, mode) for mode in ("walk", "fly"))

    @on("moved", "others")
    @on("acted", "anyone")
    @on("turn-end", "anyone")
    def stay_on(self, c: Context) -> None:
        fight, me, steed, params = c.fight, c.me, c.source, c.held.params
        prone = " ".join(each.id for each in (me, steed) if "prone" in each.conditions)
        apart, newly_prone = space.apart(me, steed) > 1, prone and prone != params.get("prone")
        was_moved, params["prone"] = params.get("at") != str(steed.at), prone
        params["at"] = str(steed.at)
        if not c.held.effect or not (apart or newly_prone):
            return
        willing = fight.flow.is_turn_of(steed) and not newly_prone
        if apart and not was_moved:  # the rider was taken off it
            lasting.end(fight, c.held.effect)
        elif willing or d20.save(fight, me, "dex", _STAY_ON_DC):
            _bring(fight, me, steed)
        else:
            lasting.end(fight, c.held.effect)
            lasting.impose(fight, me, "prone")

    @on("begins")
    def settle_in(self, c: Context) -> None:
        c.held.params["at"] = str(c.source.at)

    @on("ends")
    def alight(self, c: Context) -> None:
        me, steed = c.me, c.source
        if c.fight.flow.is_turn_of(me) and me.moved:
            spent = [{"on": "cannot", "of": ["action", "move"]}]
            summary, until = "It has had this round’s move and action", "end-of-its-next-turn"
            afflict(c.fight, me, steed, "Ridden", summary=summary, until=until, modifiers=spent)
        me.moved, me.dashes = int(c.held.params.get("moved", 0)), 0


class LifeBond(Behaviour):
    """In an effect whose source is the steed's master."""

    behaviour: Literal["life-bond"]
    name: Name = "Life Bond"

    def describe(self) -> str:
        return "within 5 ft of its master, it regains what a spell of level 1 or more gives them"

    @on("healed", "others")
    def share(self, c: Context) -> None:
        master, use = c.source, c.moment.use
        near = c.fight.theater or space.apart(c.me, master) <= 1
        if c.other is master and near and use and use.params.get("slot") and "spell" in use.params:
            lacking = numbers.max_hp(c.fight, master) - master.pools["hp"]
            damage.heal(c.fight, c.me, min(c.moment.amount, lacking), master)
