"""Ways of holding on: clinging, engulfing, smothering and throwing."""

from typing import ClassVar, Literal

from pydantic import Field

from fracas.dice import Dice
from fracas.effects import Effect
from fracas.geometry.grid import Footprint, distance
from fracas.models import Name
from fracas.movement import spread
from fracas.questions import Option
from fracas_dnd5e import book, d20, damage, lasting, numbers, space
from fracas_dnd5e.moments import Context
from fracas_dnd5e.monsters.acting import pick, trait_of
from fracas_dnd5e.performers import foretells, performs
from fracas_dnd5e.schema.actions import Step, Steps, describe
from fracas_dnd5e.schema.lasting import Swallow
from fracas_dnd5e.schema.rules import Behaviour, on
from fracas_dnd5e.schema.steps import Ids, either
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL, SIZE_RANK, DamageType, Feet, titled
from fracas_dnd5e.use import Use

Words = tuple[str, ...]


class Clinging(Behaviour):
    """In an effect: its maker hangs on to the bearer, and lets go by moving off."""

    behaviour: Literal["clinging"]
    name: Name = "Attached"

    def describe(self) -> str:
        return "the attacker hangs on wherever it goes"

    @on("moved")
    @on("turn-end", "anyone")
    def follow(self, c: Context) -> None:
        rider = c.source
        if space.apart(c.me, rider) > 1 and (at := c.fight.room_near(c.me.at, rider.size, rider)):
            c.fight.place(rider, at)
            rider.height = c.me.height

    @on("moved", "others")
    def drop_off(self, c: Context) -> None:
        if c.held.effect and c.other is c.source and space.apart(c.me, c.source) > 1:
            lasting.end(c.fight, c.held.effect)


def _clung(fight: Fight, me: Combatant) -> list[Effect]:
    return [e for e in fight.state.effects if e.source == me.id and trait_of(e, Clinging)]


@predicate("clinging", "{who} [is/is not] attached")
def _is_clinging(c: Context, who: Combatant | None, _: Words) -> bool:
    return bool(who and _clung(c.fight, who))


@predicate("clung-to", "it [is/is not] attached to {who}")
def _is_clung_to(c: Context, who: Combatant | None, _: Words) -> bool:
    return any(who and effect.target == who.id for effect in _clung(c.fight, c.me))


class Detach(Step):
    do: Literal["detach"]

    def describe(self) -> str:
        return "lets go, for 5 ft of movement"


@performs(Detach)
def _detach(step: Detach, use: Use) -> None:
    use.me.moved += CELL
    for effect in _clung(use.fight, use.me):
        lasting.end(use.fight, effect)


class DrawIn(Step):
    do: Literal["draw-in"]

    def describe(self) -> str:
        return "pulled into its space"


@performs(DrawIn)
def _draw_in(step: DrawIn, use: Use) -> None:
    fight, me, target = use.fight, use.me, use.target
    if not fight.theater:
        own = fight.board.grid.unpack(fight.board.grid.covered(me))
        fight.place(target, min(own, key=lambda at: spread(at, target.at)), me)


class SharedPain(Behaviour):
    behaviour: Literal["shared-pain"]
    name: Name = "Shared Pain"

    def describe(self) -> str:
        return "damage to the attacker is halved, and it takes as much"

    @on("taking", "others")
    def share(self, c: Context) -> None:
        if c.other is c.source:
            c.moment.parts = {kind: amount // 2 for kind, amount in c.moment.parts.items()}
            damage.deal(c.fight, c.me, c.moment.parts, None)


class Suffocation(Behaviour):
    behaviour: Literal["suffocation"]
    name: Name = "Suffocating"

    def describe(self) -> str:
        return "a level of Exhaustion each turn, until it can breathe"

    @on("turn-end")
    def choke(self, c: Context) -> None:
        lasting.impose(c.fight, c.me, "exhaustion", params={"cause": self.behaviour})

    @on("ends")
    def breathe(self, c: Context) -> None:
        for effect in c.fight.effects_on(c.me, "exhaustion"):
            if (
                effect.params.get("cause") == self.behaviour
                and "suffocating" not in c.me.conditions
            ):
                lasting.end(c.fight, effect)


@predicate("breathes-water", "{who} [can/cannot] breathe water")
def _breathes_water(c: Context, who: Combatant | None, _: Words) -> bool:
    names = ("Amphibious", "Limited Amphibiousness", "Water Breathing")
    if who and numbers.has(c.fight, who, "breathes-water"):
        return True
    return who is not None and any(trait.name in names for trait in who.stats.traits)


def _inside(fight: Fight, me: Combatant) -> list[Effect]:
    own = (effect for effect in fight.state.effects if effect.source == me.id)
    return [effect for effect in own if isinstance(book.rule_of(effect), Swallow)]


@predicate("gorged", "{who} [has/does not have] someone inside")
def _gorged(c: Context, who: Combatant | None, _: Words) -> bool:
    return bool(who and _inside(c.fight, who))


@predicate("fits", "it [has/lacks] room: {} creatures, or one that is Large", str.isdecimal)
def _fits(c: Context, who: Combatant | None, words: Words) -> bool:
    fight, room = c.fight, int(words[0])
    held = [*_inside(fight, c.me), *lasting.holding(fight, c.me)]
    everyone = {*(fight.by_id[effect.target] for effect in held), who or c.me}
    large = SIZE_RANK["large"]
    return sum(room if numbers.size(fight, each) >= large else 1 for each in everyone) <= room


class HaulOut(Step):
    """The user tries to pull one creature out of the target."""

    do: Literal["haul-out"]
    dc: int = Field(ge=1, le=40, title="DC")
    dice: Dice
    type: DamageType

    def describe(self) -> str:
        return f"a DC {self.dc} Athletics check frees one, and costs {self.dice} {self.type}"


@performs(HaulOut)
def _haul_out(step: HaulOut, use: Use) -> None:
    fight, me = use.fight, use.me
    if inside := {effect.target: effect for effect in _inside(fight, use.target)}:
        options = [Option(each, fight.by_id[each].name) for each in inside]
        chosen = inside[pick(fight, me, "Pull out", "Whom?", options)]
        if d20.check(fight, me, "str", "athletics", step.dc).success:
            lasting.end(fight, chosen)
            hurt = fight.roll(step.dice, f"{titled(step.type)} damage", use.target).total
            damage.deal(fight, me, {step.type: hurt}, use.target)


class LetGo(Step):
    do: Literal["let-go"]
    of: Ids = Field(min_length=1, description="The effects of its own that end, on anyone")
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return f"releases whoever it has {either(self.of)}"


@performs(LetGo)
def _let_go(step: LetGo, use: Use) -> None:
    for kind in step.of:
        for effect in lasting.holding(use.fight, use.me, kind):
            lasting.end(use.fight, effect)


class Fling(Step):
    """Ruling: it is thrown at another creature, or as far as it will go."""

    do: Literal["fling"]
    feet: Feet
    steps: Steps = Field(min_length=1, description="On it, and on whoever it lands on")

    def describe(self) -> str:
        return f"thrown up to {self.feet} ft; it, and whoever it hits: {describe(self.steps)}"


@performs(Fling)
def _fling(step: Fling, use: Use) -> None:
    fight, me, thrown, cells = use.fight, use.me, use.target, step.feet // CELL
    near = (c for c in fight.enemies(me) if not space.out_of_reach(fight, me, c, cells))
    options = [Option(c.id, f"At {c.name}") for c in near if c is not thrown]
    answer = pick(fight, me, "Fling", "Where to?", [*options, Option(thrown.id, "Far away")])
    struck = fight.by_id[answer]
    lasting.cure(fight, thrown, "grappled", me)
    land(fight, me, thrown, struck if struck is not thrown else None, cells)
    use.shared = {}
    for each in dict.fromkeys((thrown, struck)):
        use.run_on(each, step.steps)


def land(fight: Fight, me: Combatant, moved: Combatant, by: Combatant | None, cells: int) -> None:
    """Put it beside `by`; or else as far from `me`, in sight and within `cells`, as can be."""
    grid, size = fight.board.grid, moved.size
    free = fight.board.gait(size).places & ~grid.touching(fight.occupied(moved), size)
    places = sorted(
        grid.unpack(free & grid.around(me, cells, size)),
        key=lambda at: (
            distance(by, Footprint(at, size)) if by else -distance(me, Footprint(at, size)),
            spread(at, moved.at),
        ),
    )
    if at := next((at for at in places if fight.sees(me, Footprint(at, size))), None):
        fight.place(moved, at, me)
        moved.height = space.ground(fight, at, size)
        lasting.settle(fight)


@foretells(Fling)
def _worth_flinging(step: Fling, use: Use) -> float:
    return use.worth(step.steps)
