"""The Ready action. Its Reaction comes right after the trigger, as an interlude."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Literal

from fracas.effects import Effect, Until
from fracas.models import Name
from fracas.offers import Offer, Order, Setting
from fracas.questions import Option
from fracas_dnd5e import (
    actions,
    book,
    casting,
    common,
    economy,
    lasting,
    numbers,
    reactions,
    senses,
    space,
    targeting,
)
from fracas_dnd5e.deeds import Deed
from fracas_dnd5e.moments import Context
from fracas_dnd5e.schema.rules import Behaviour, on
from fracas_dnd5e.state import Combatant, Fight, Interlude, Params
from fracas_dnd5e.terms import CELL, COSTS

_TRIGGERS = {
    "approaches": "An enemy moves within reach or range",
    "attacks": "An enemy attacks",
    "casts": "An enemy casts a spell",
    "ends-turn": "An enemy ends its turn",
    "called": "Something else, which the game master calls",
}
_TRIGGER = Setting("trigger", "When", tuple(Option(*each) for each in _TRIGGERS.items()))
_LOWEST = Option("lowest", "The lowest that will do")


def _deed(fight: Fight, me: Combatant, key: int | str) -> Deed | None:
    return next(
        (each for each in (*book.of(fight, me).deeds, *actions.unarmed()) if each.key == key), None
    )


def _ready(fight: Fight, order: Order[Combatant]) -> None:
    """A spell is cast now, and held with Concentration."""
    me, key = order.actor, order.setting("action")
    params: Params = {"action": key, "trigger": order.setting("trigger")}
    if (deed := _deed(fight, me, key)) and economy.why_not(fight, me, deed):
        deed = reactions.made_possible(fight, me, deed) or deed
    economy.spend(fight, me, "action")
    if deed and deed.known:
        use = casting.begin(fight, me, deed, [], order.setting("slot"))
        use.params["readying"] = 1
        if not casting.cast(use, deed):
            return
        lasting.concentrate(use, "1-round")
        params |= {"held": max(1, int(use.params["slot"])), "link": use.params["link"]}
    lasting.impose(fight, me, "readied", me, Until("start", me.id), params)


def _release(fight: Fight, me: Combatant, effect: Effect, at: Combatant | None) -> None:
    key = str(effect.params.get("action", "move"))
    granted = Interlude(me.id, "Readied action", params={"held": effect.params.get("held", 0)})
    if key == "move":
        granted.movement = numbers.speed(fight, me)
    else:
        granted.of, granted.count = [key], 1
    lasting.end(fight, effect)
    fight.flow.interludes.append(granted)
    deed = (found := _deed(fight, me, key)) and actions.as_changed(fight, me, found)
    single = deed and deed.action.furthest and not deed.action.area and deed.action.targets == 1
    if (
        deed
        and at
        and single
        and not deed.action.helpful
        and not targeting.why_not(fight, me, deed, at)
    ):
        fight.acted(me, f"Readied action: {deed.label}", [at])
        casting.perform(casting.begin(fight, me, deed, [at]), deed)
    actions.tidy(fight)


class Readied(Behaviour):
    behaviour: Literal["readied"]
    name: Name = "Readied"

    def describe(self) -> str:
        return "Takes its readied action as a Reaction."

    def _cue(self, c: Context, trigger: str) -> None:
        fight, me, other, effect = c.fight, c.me, c.other, c.held.effect
        if not (
            effect and other and effect.params.get("trigger") == trigger and other.side != me.side
        ):
            return
        deed = _deed(fight, me, effect.params["action"])
        if not senses.in_view(fight, me, other):
            return
        if trigger == "approaches":
            action = deed.action if deed else None
            feet = action and (action.range or action.reach or (action.area and action.area.size))
            if space.apart(me, other) * CELL > (feet or CELL) or not fight.flow.first_time(
                f"ready {me.id} {other.id}"
            ):
                return
        event = _TRIGGERS[trigger].replace("An enemy", other.name)
        text = f"{event}. Spend the Reaction on {deed.label if deed else effect.params['action']}?"
        if reactions.offer(fight, me, "readied", "Readied action", text):
            _release(fight, me, effect, other)

    @on("stepped", "others")
    def approached(self, c: Context) -> None:
        self._cue(c, "approaches")

    @on("acted", "others")
    def acted(self, c: Context) -> None:
        use = c.moment.use
        if "spell" in use.params:
            self._cue(c, "casts")
        if use.action.is_attack:
            self._cue(c, "attacks")

    @on("turn-end", "others")
    def waited(self, c: Context) -> None:
        self._cue(c, "ends-turn")


def _call(fight: Fight, effect: Effect, order: Order[Combatant]) -> None:
    economy.spend(fight, order.actor, "reaction")
    _release(fight, order.actor, effect, None)


def _with_slot(
    offer: Offer[Combatant], slots: dict[str, list[Option]], chosen: dict[str, str]
) -> Offer[Combatant]:
    own = slots.get(chosen.get("action", offer.settings[0].default))
    fits = not own or chosen.get("slot", _LOWEST.id) in (each.id for each in (_LOWEST, *own))
    return replace(offer, why_not="" if fits else "that spell cannot be cast with that slot")


def offers(fight: Fight, me: Combatant) -> Iterator[Offer[Combatant]]:
    spent = economy.cannot_pay(fight, me, "action")
    usable = [
        d
        for d in book.of(fight, me).deeds
        if d.payer.cost == "action"
        if spent or not economy.why_not(fight, me, d) or reactions.made_possible(fight, me, d)
    ]
    options = [Option(each.key, each.label) for each in usable]
    options += [
        Option("move", "Move"),
        *(Option(key, each.label) for key, each in common.COMMON.items()),
    ]
    options += [
        Option(each.key, each.label)
        for each in actions.unarmed()
        if all(o.id != each.key for o in options)
    ]
    text = "Pick an action and a trigger. Until your next turn, take it as a Reaction."
    settings = (Setting("action", "Action", tuple(options)), _TRIGGER)
    made = Offer(
        "ready",
        "Ready",
        partial(_ready, fight),
        "other",
        COSTS["action"],
        None,
        spent or common.only_dashes(fight, me),
        "hourglass",
        text,
        settings=settings,
    )
    slots = {d.key: [*map(actions.slot_option, casting.slots_for(fight, me, d))] for d in usable}
    if any(len(each) > 1 for each in slots.values()):
        every = sorted({option for each in slots.values() for option in each})
        made.settings += (Setting("slot", "Slot, for a spell", (_LOWEST, *every)),)
        made.tailor = partial(_with_slot, made, slots)
    yield made
    for effect in fight.effects_on(me, "readied")[:1] if me.conditions else ():
        why_not, text = economy.cannot_pay(fight, me, "reaction"), "Its trigger has happened."
        yield Offer(
            "take-readied",
            "Take readied action",
            partial(_call, fight, effect),
            "other",
            COSTS["reaction"],
            None,
            why_not,
            "hourglass",
            text,
            any_time=True,
        )
