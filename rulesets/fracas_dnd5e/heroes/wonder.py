"""What the Wand of Wonder does at the point that it is aimed at."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar, Literal

from pydantic import Field

from fracas.dice import Dice
from fracas.errors import Refused
from fracas.geometry.areas import Shape, area
from fracas.geometry.grid import Cell, Footprint, distance
from fracas.models import Id
from fracas_dnd5e import casting, damage, deeds, lasting, numbers, space, targeting
from fracas_dnd5e.experience import write_off
from fracas_dnd5e.performers import performs
from fracas_dnd5e.schema.actions import Region, Step, Steps, describe
from fracas_dnd5e.schema.revisions import revised
from fracas_dnd5e.schema.steps import DC, Cast
from fracas_dnd5e.state import Combatant
from fracas_dnd5e.terms import CELL, Duration, Feet, titled
from fracas_dnd5e.use import Use


def _point(use: Use) -> Cell:
    return use.cell or (use.targets[0] if use.targets else use.me).at


def _by_lot(use: Use, among: Sequence[Combatant], count: int) -> list[Combatant]:
    if len(left := [*among]) <= count:
        return left
    dice = (Dice.of(1, len(left)) for _ in range(count))
    return [left.pop(use.fight.roll(each, "Who is affected", use.me).total - 1) for each in dice]


def _nearest(use: Use) -> Combatant:
    fight, point = use.fight, Footprint(_point(use))
    here = [c for c in fight.creatures if c.present and not space.cut_off(fight, use.me, c)]
    if fight.theater:
        return _by_lot(use, use.targets or here, 1)[0]
    least = min(distance(point, each) for each in here)
    return _by_lot(use, [each for each in here if distance(point, each) == least], 1)[0]


def _in_shape(use: Use, shape: Shape) -> tuple[Cell | None, int, list[Combatant]]:
    """Centred on the point, or running toward it. With no map, it holds those named."""
    fight, (x, y) = use.fight, _point(use)
    if fight.theater:
        return None, 0, [*use.targets]
    back = shape.size // 2 * (shape.kind == "cube")
    at = max(0, x - back), max(0, y - back)
    if shape.from_caster and not distance(use.me, Footprint(at)):
        return at, 0, []
    cells = area(fight.board, shape, use.me, at)
    return at, cells, fight.within(cells)


class OnNearest(Step):
    """Runs steps on the creature that is closest to the point. Ties are settled by lot."""

    do: Literal["on-nearest"]
    steps: Steps = Field(min_length=1)

    once: ClassVar[bool] = True

    def describe(self) -> str:
        return f"on the creature nearest the point: {describe(self.steps)}"


@performs(OnNearest)
def _on_nearest(step: OnNearest, use: Use) -> None:
    target = _nearest(use)
    replace(use, targets=[target], blow={}).run_on(target, step.steps)


class Unleash(Step):
    """Casts a spell with no choices: at the point, or else on the step's target."""

    do: Literal["unleash"]
    spell: Id
    dc: DC = None
    option: Id | None = None
    form: Id | None = Field(default=None, description="That the spell gives")
    rebounds: bool = Field(default=False, description="From one whom it cannot reshape")

    once: ClassVar[bool] = True

    def describe(self) -> str:
        return f"casts {titled(self.option or self.spell)}"


@performs(Unleash)
def _unleash(step: Unleash, use: Use) -> None:
    fight, me = use.fight, use.me
    cast = Cast(do="cast", spells=(step.spell,), dc=step.dc, components=False)
    deed = next(deeds.cast_by(fight.library, me.stats, cast))
    if ban := numbers.cannot(fight, me, "cast"):
        fight.note(f"{me.name} cannot cast {deed.label}: {ban}", me)
        return
    inner = casting.begin(fight, me, deed, [use.target])
    inner.params |= {"option": step.option} if step.option else {}
    inner.settings |= {"form": step.form} if step.form else {}
    if region := deed.action.area:
        _lay(use, inner, region)
    elif step.rebounds and (inner.ward() or numbers.cannot(fight, use.target, "shape-shift")):
        inner.targets = [me]
    fight.acted(me, deed.label, inner.targets, inner.area)
    if casting.cast(inner, deed):
        inner.resolve()


def _lay(use: Use, inner: Use, region: Region) -> None:
    """It spares nobody, and a Line stops at the point."""
    if region.shape == "line":
        region = revised(region, size=CELL * max(1, distance(use.me, Footprint(_point(use)))))
    most, inner.action = inner.action.targets, revised(inner.action, area=region, affects=())
    inner.cell, inner.area, among = _in_shape(use, targeting.shape_of(use.fight, use.me, region))
    inner.targets = _by_lot(use, among, most) if most > 1 else among


class Pelt(Step):
    """Bludgeoning damage that is shared evenly by all in a Line toward the point."""

    do: Literal["pelt"]
    dice: Dice
    times: int = Field(default=1, ge=1, le=100)
    feet: Feet = Field(ge=CELL, le=300)

    once: ClassVar[bool] = True

    def describe(self) -> str:
        return f"all in a {self.feet} ft Line share {self.dice} × {self.times} bludgeoning"


@performs(Pelt)
def _pelt(step: Pelt, use: Use) -> None:
    fight, me, line = use.fight, use.me, Region(shape="line", size=step.feet)
    _, cells, among = _in_shape(use, targeting.shape_of(fight, me, line))
    struck = targeting.caught(use, line, (), among, me)
    fight.acted(me, "A stream of gems", struck, cells)
    total = step.times * fight.roll(step.dice, f"Gems, × {step.times}", me).total
    for each in struck:
        damage.deal(fight, each, {"bludgeoning": total // len(struck)}, me, use)


class Stray(Step):
    """A creature appears by the point. Ruling: it is listed with the foes, and is fleeing."""

    do: Literal["stray"]
    creature: Id
    until: Duration | None = None

    once: ClassVar[bool] = True

    def describe(self) -> str:
        return f"a wild {titled(self.creature)} appears"


@performs(Stray)
def _stray(step: Stray, use: Use) -> None:
    fight = use.fight
    side = next((each.side for each in fight.enemies(use.me)), use.me.side)
    try:
        made = write_off(fight.spawn(fight.library.creature(step.creature), side, _point(use)))
    except Refused as refusal:
        fight.note(str(refusal).capitalize(), use.me)
        return
    lasting.impose(fight, made, "summoned", use.me, lasting.until(use, step.until))
    lasting.impose(fight, made, "fleeing")
    fight.note(f"{made.name} obeys nobody: the game master plays it", made, ruling=True)
