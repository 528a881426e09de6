"""Unusual ways of moving, and of moving others."""

from typing import ClassVar, Literal

from pydantic import Field

from fracas.dice import Dice
from fracas.geometry.grid import Cell, Footprint
from fracas.models import Name
from fracas.movement import no_room, spread
from fracas.questions import Option
from fracas_dnd5e import (
    barriers,
    book,
    damage,
    economy,
    forced,
    lasting,
    numbers,
    space,
    triggers,
    zones,
)
from fracas_dnd5e.moments import Context
from fracas_dnd5e.monsters.acting import COMPASS, afflict, approach, pick
from fracas_dnd5e.monsters.holds import land
from fracas_dnd5e.performers import foretells, performs
from fracas_dnd5e.schema.actions import Step, Steps, describe
from fracas_dnd5e.schema.rules import Behaviour, Rules, on
from fracas_dnd5e.schema.steps import Move
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.state import Combatant, Fight, Interlude
from fracas_dnd5e.terms import CELL, DamageType, Feet, titled
from fracas_dnd5e.use import Use

Through = Literal["walls", "rock", "cracks", "gaps"]
_THROUGH = {
    "walls": "walls and objects, at double cost",
    "rock": "natural rock",
    "cracks": "shut doors and any gap",
    "gaps": "gaps too narrow for its size",
}


class Rush(Step):
    do: Literal["rush"]
    share: float = Field(default=1, gt=0, le=4, description="Of its Speed")
    swims: bool = False

    def describe(self) -> str:
        far = {1: "its Speed", 0.5: "half its Speed"}.get(self.share, f"{self.share:g} × its Speed")
        return f"{'swims' if self.swims else 'moves'} up to {far} toward the target"


def _pace(step: Rush, use: Use) -> int:
    if step.swims and not space.in_water(use.fight, use.me):
        return 0
    return int(numbers.speed(use.fight, use.me, "swim" if step.swims else "walk") * step.share)


@performs(Rush)
def _rush(step: Rush, use: Use) -> None:
    move = book.write_steps([Move(do="move", mode="swim" if step.swims else None)])
    granted = Interlude(use.me.id, use.action.name, movement=_pace(step, use), move=move)
    approach(use.fight, use.me, use.target, granted)


@foretells(Rush)
def _worth_rushing(step: Rush, use: Use) -> float:
    gaps = [space.apart(use.me, enemy) for enemy in use.fight.enemies(use.me)]
    far = _pace(step, use) > 0 and min(gaps, default=0) > (use.me.stats.longest_reach // CELL or 1)
    return far / max(1, space.apart(use.me, use.target))


class Slip(Step):
    """Straight on, the way that the option names, to the first place where it fits."""

    do: Literal["slip"]
    through: Through

    def describe(self) -> str:
        return f"spends movement to pass through {_THROUGH[self.through]}"


def _beyond(fight: Fight, me: Combatant, way: Cell, through: Through) -> tuple[Cell, int] | None:
    """The place, and the feet that it costs."""
    grid, doors = fight.board.grid, range(len(fight.field.map.doors))
    gait = (fight.field.board(doors) if through == "cracks" else fight.board).gait(1)
    lanes = list(grid.unpack(grid.covered(me)))
    rock = {cell for cell, kind in fight.field.map.terrain() if kind.name == "rock"}
    at, feet, barred = me.at, 0, barriers.barred(fight, me)
    while True:
        ahead = [(x + way[0], y + way[1]) for x, y in lanes]
        pairs = zip(lanes, ahead, strict=True)
        clear = [to for cell, to in pairs if grid.has(gait.step(grid.one(cell)), to)]
        if through == "rock":
            pairs = zip(lanes, ahead, strict=True)
            clear += [
                to
                for cell, to in pairs
                if to in rock or (cell in rock and grid.has(gait.places, to))
            ]
        # Coming out of a solid cell costs nothing extra; going into one, or through a wall, does.
        rough = any(
            to not in clear and (grid.has(gait.places, cell) or not grid.has(gait.places, to))
            for cell, to in zip(lanes, ahead, strict=True)
        )
        feet += CELL * (1 + (through == "walls" and rough))
        at, lanes = (at[0] + way[0], at[1] + way[1]), ahead if through == "walls" else clear
        lanes = [cell for cell in lanes if grid.inside(cell)]
        if not lanes or feet > economy.movement_left(fight, me, _mode(fight, me)):
            return None
        if barred & grid.pack(lanes):
            return None
        if not no_room(fight, me, at):
            return at, feet


def _mode(fight: Fight, me: Combatant) -> Literal["fly", "walk"]:
    return "fly" if numbers.speed(fight, me, "fly") > numbers.speed(fight, me) else "walk"


@performs(Slip)
def _slip(step: Slip, use: Use) -> None:
    fight, me = use.fight, use.me
    way = COMPASS.get(str(use.params.get("option")))
    if not (found := way and _beyond(fight, me, way, step.through)):
        fight.note(f"{me.name} cannot get through that way", me)
        return
    me.moved += found[1]
    fight.place(me, found[0], me)
    lasting.settle(fight)
    triggers.fire(fight, "moved", me)


class Passage(Behaviour):
    """Ruling: it never stops inside an object, so that never harms it."""

    behaviour: Literal["passage"]
    name: Name = "Amorphous"
    through: Through

    def describe(self) -> str:
        return f"Passes through {_THROUGH[self.through]}."

    def rules(self) -> Rules:
        action = {
            "name": "Pass Through",
            "cost": "free",
            "steps": [{"do": "slip", "through": self.through}],
            "summary": "Spends movement to go straight on, to the first place where it fits",
            "options": [{"name": titled(way)} for way in list(COMPASS)[::2]],
        }
        flags = [{"on": "has", "of": ["incorporeal"]}] * (self.through == "walls")
        return Rules.model_validate({"actions": [action], "modifiers": flags})


class SureFooting(Behaviour):
    behaviour: Literal["sure-footing"]
    name: Name = "Web Walker"
    ground: Literal["web", "ice"]

    def describe(self) -> str:
        return "Webs neither hold nor slow it." if self.ground == "web" else "Ice does not slow it."

    def rules(self) -> Rules | None:
        when = ["action:web|web-strand or spell:web"]
        free = {"modifiers": [{"on": "save", "grant": "succeed", "when": when}]}
        return Rules.model_validate(free) if self.ground == "web" else None

    @on("turn-start")
    @on("turn-end", "others")
    def tread(self, c: Context) -> None:
        for zone in c.fight.state.zones:
            own = zone.kind == "web" if self.ground == "web" else zone.look == "frost"
            if own and not zone.solid and c.me.id not in zone.spares:
                zone.spares.append(c.me.id)


class SearingPassage(Behaviour):
    behaviour: Literal["searing-passage"]
    name: Name = "Fire Form"
    dice: Dice
    type: DamageType

    def describe(self) -> str:
        return f"Deals {self.dice} {self.type}, once a turn, to each whose space it enters."

    @on("stepped")
    def sear(self, c: Context) -> None:
        fight, me = c.fight, c.me
        for other in fight.within(fight.board.grid.covered(me)):
            if other is not me and fight.flow.first_time(f"{self.name} {me.id} {other.id}"):
                hurt = fight.roll(self.dice, f"{self.name} damage", me).total
                damage.deal(fight, other, {self.type: hurt}, me)


@predicate("has-movement", "{who} [has/lacks] {} ft of movement left", str.isdecimal)
def _has_movement(c: Context, who: Combatant | None, words: tuple[str, ...]) -> bool:
    return bool(who and economy.movement_left(c.fight, who) >= int(words[0]))


class Leap(Step):
    """Ruling: it lands on the target, and then stands in the nearest free place."""

    do: Literal["leap"]
    steps: Steps = Field(min_length=1, description="On each creature under it")

    def describe(self) -> str:
        return f"lands on it, for 5 ft of movement; each under it: {describe(self.steps)}"


@performs(Leap)
def _leap(step: Leap, use: Use) -> None:
    fight, me, (x, y), grid = use.fight, use.me, use.target.at, use.fight.board.grid

    def under(at: Cell) -> list[Combatant]:
        there = fight.within(grid.covered(Footprint(at, me.size)))
        return [
            c for c in there if c is not me and numbers.size(fight, c) <= numbers.size(fight, me)
        ]

    def rank(at: Cell) -> tuple[int, int]:
        return sum(1 if c.side == me.side else -1 for c in under(at)), spread(at, me.at)

    places = [(x - i, y - j) for i in range(me.size) for j in range(me.size)]
    fitting = [at for at in places if grid.inside(at) and fight.board.fits(at, me.size)]
    at = min(fitting, key=rank, default=use.target.at)
    me.moved, use.shared = me.moved + CELL, {}
    for each in [use.target] if fight.theater else under(at):
        use.run_on(each, step.steps)
    fight.place(me, fight.room_near(at, me.size, me) or me.at, me)
    lasting.settle(fight)


@foretells(Leap)
def _worth_leaping(step: Leap, use: Use) -> float:
    return use.worth(step.steps)


class Send(Step):
    do: Literal["send"]
    feet: Feet

    def describe(self) -> str:
        return f"it teleports up to {self.feet} ft"


@performs(Send)
def _send(step: Send, use: Use) -> None:
    if not use.fight.theater:
        use.fight.flow.interludes.append(
            Interlude(use.target.id, use.action.name, teleport=step.feet)
        )


class Pursue(Step):
    do: Literal["pursue"]

    def describe(self) -> str:
        return "teleports to its side"


@performs(Pursue)
def _pursue(step: Pursue, use: Use) -> None:
    forced.teleport(use.fight, use.me, use.target.at)


class SetDown(Step):
    """Ruling: the user picks among three places, rather than any."""

    do: Literal["set-down"]
    feet: Feet
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return f"it reappears within {self.feet} ft of its captor"


@performs(SetDown)
def _set_down(step: SetDown, use: Use) -> None:
    fight, me, target = use.fight, use.me, use.target
    if me.state == "up" and target.present and not fight.theater:
        places = {"stay": "Where it was", "near": f"Beside {me.name}", "far": "Far away"}
        options = [Option(*each) for each in places.items()]
        answer = pick(fight, me, "Return", f"Where does {target.name} reappear?", options)
        if answer != "stay":
            land(fight, me, target, me if answer == "near" else None, step.feet // CELL)


class Phase(Step):
    do: Literal["phase"]

    def describe(self) -> str:
        return "crosses to the Ethereal Plane, or back"


@performs(Phase)
def _phase(step: Phase, use: Use) -> None:
    if "ethereal" in use.target.conditions:
        lasting.cure(use.fight, use.target, "ethereal")
    else:
        place = "on another plane, the Ethereal"
        afflict(use.fight, use.me, use.target, "Ethereal", icon="ghost", away=True, place=place)


class Whirled(Behaviour):
    """In an effect that a zone imposed: the bearer goes where the zone goes."""

    behaviour: Literal["whirled"]
    name: Name = "Whirled"

    def describe(self) -> str:
        return "it is carried along"

    @on("turn-end", "anyone")
    def carry(self, c: Context) -> None:
        fight, me = c.fight, c.me
        for zone in fight.state.zones:
            own = zone.params.get("link") == c.held.params.get("link", "")
            if own and zone not in fight.zones_at(me):
                fight.place(me, fight.room_near(zones.centre(zone), me.size, me) or me.at)
