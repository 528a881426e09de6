"""Spells that give or take part of a turn: Haste, Slow, Fear and the curses."""

from typing import Literal

from pydantic import Field

from fracas.dice import Dice
from fracas.geometry.grid import Footprint, distance
from fracas.models import Name
from fracas.movement import Walk
from fracas.questions import Option
from fracas_dnd5e import book, common, dropping, economy, lasting, movement, numbers
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.moments import Context
from fracas_dnd5e.performers import foretells, performs, tailors
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.schema.blocks import UNARMED
from fracas_dnd5e.schema.rules import Behaviour, on
from fracas_dnd5e.schema.spells import Spell
from fracas_dnd5e.schema.steps import UseAction
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.state import Combatant, Fight, Params
from fracas_dnd5e.use import Use

_HASTED = {
    "attack": "One attack",
    "dash": "Dash",
    "disengage": "Disengage",
    "hide": "Hide",
    "utilize": "Utilize",
}


class Hasten(Step):
    do: Literal["hasten"]

    def describe(self) -> str:
        return "one attack, Dash, Disengage, Hide or Utilize"


@tailors(Hasten)
def _ask_action(step: Hasten, draft: Draft) -> None:
    action = draft.ask("action", "Action", (Option(*each) for each in _HASTED.items()))
    if ban := numbers.cannot(draft.fight, draft.me, "action"):
        draft.offer.why_not = draft.offer.why_not or f"{ban} forbids it"
    if what := common.COMMON.get(action):  # type: ignore[call-overload]
        draft.offer.why_not = draft.offer.why_not or what.why_not(draft.fight, draft.me)


def _one_attack(use: Use) -> UseAction:
    """A spell's attack takes the Magic action, so it is not among them."""
    own = (
        deed.key
        for deed in book.of(use.fight, use.me).deeds
        if deed.action.is_attack
        and deed.payer.cost == "action"
        and not (deed.known or "spell" in deed.held.params)
    )
    return UseAction.model_construct(do="use", of=(*own, *UNARMED))


@performs(Hasten)
def _hasten(step: Hasten, use: Use) -> None:
    action = use.settings.get("action", "attack")
    if action == "attack":
        use.run([_one_attack(use)])
    elif action == "utilize":
        use.me.interacted = False
        use.fight.note(f"{use.me.name} may use one more object", use.me)
    else:
        common.take(use.fight, use.me, action)  # type: ignore[arg-type]


foretells(Hasten)(lambda step, use: use.worth([_one_attack(use)]))


class SlowGestures(Behaviour):
    behaviour: Literal["slow-gestures"]
    name: Name = "Slow gestures"
    percent: int = Field(ge=1, le=100)

    def describe(self) -> str:
        return f"a spell with a Somatic component fails {self.percent}% of the time"

    @on("casting")
    def fumble(self, c: Context) -> None:
        """Unlike a countered spell, it has spent its slot."""
        fight, me, use = c.fight, c.me, c.moment.use
        spell = use.action
        gestures = use.noticed and isinstance(spell, Spell) and "somatic" in spell.components
        if not gestures or c.moment.cancelled:
            return
        if fight.roll(Dice.of(1, 100), c.held.label, me).total <= self.percent:
            c.moment.cancelled = True
            if use.pool:
                fight.change(me, use.pool, -1, "wastes a spell slot")
                use.pool = ""


class MustDodge(Step):
    do: Literal["must-dodge"]

    def describe(self) -> str:
        return "its action this turn is Dodge"


@performs(MustDodge)
def _must_dodge(step: MustDodge, use: Use) -> None:
    economy.spend(use.fight, use.target, "action")
    common.take(use.fight, use.target, "dodge")


@predicate("can-flee", "{who} [has/has not] somewhere further to go")
def _can_flee(c: Context, who: Combatant | None, _: tuple[str, ...]) -> bool:
    if not who or numbers.incapacitated(who):
        return False
    fight, offer = c.fight, movement.move_offer(c.fight, who)
    if fight.theater or offer.why_not or not isinstance(offer.aim, Walk):
        return not offer.why_not
    places = fight.board.grid.unpack(offer.aim.reach(fight, who)[1])
    gap = distance(who, c.source)
    return any(distance(Footprint(at, who.size), c.source) > gap for at in places)


class Routed(Behaviour):
    """In an effect that disarms it."""

    behaviour: Literal["routed"]
    name: Name = "Routed"

    def describe(self) -> str:
        return "its weapon stays where it dropped it"

    @on("begins")
    def drop(self, c: Context) -> None:
        c.held.params.update({"x": c.me.at[0], "y": c.me.at[1]})
        if c.held.effect and "disarmed" in lasting.kinds_of(c.held.effect):
            dropping.let_go(c.fight, c.me)

    @on("ends")
    def miss_it(self, c: Context) -> None:
        leave_weapon(c.fight, c.me, c.held.params)


def leave_weapon(fight: Fight, me: Combatant, dropped: Params) -> None:
    """It is free to take the weapon up, from where that fell."""
    if any(map(me.stats.wields, me.stats.actions)):
        place: Params = {key: dropped[key] for key in ("x", "y", "weapon") if key in dropped}
        lasting.impose(fight, me, "empty-handed", params=place)
        dropping.take_up(fight, me)


@predicate("by-its-weapon", "{who} [is/is not] within 5 ft of it")
def _by_its_weapon(c: Context, who: Combatant | None, _: tuple[str, ...]) -> bool:
    x, y = (int(c.held.params.get(axis, c.me.at[i])) for i, axis in enumerate("xy"))
    return c.fight.theater or distance(c.me, Footprint((x, y), c.me.size)) <= 1
