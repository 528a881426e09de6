"""Breaking through walls. Ruling: a wall's sections are the map's 10 ft squares."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from fracas.events import Modifier
from fracas.geometry.areas import Shape
from fracas.geometry.grid import Cell, Cells, Footprint
from fracas.models import Model, at_most
from fracas.offers import Area, Offer, Order, Setting
from fracas.questions import Option
from fracas.zones import Zone
from fracas_dnd5e import book, casting, d20, damage, economy, lasting
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.deeds import Deed
from fracas_dnd5e.moments import Test
from fracas_dnd5e.performers import performs, tailors
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.schema.steps import Attack, Damage
from fracas_dnd5e.spells.zoning import own_zones
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL, DamageType
from fracas_dnd5e.use import Use

_WALL = "wall"


class Sections(Model):
    ac: int = Field(ge=1, le=30, title="AC")
    hp: int = Field(ge=1, le=999, title="Hit Points")
    immunities: Annotated[tuple[DamageType, ...], at_most(13)] = ()
    vulnerabilities: Annotated[tuple[DamageType, ...], at_most(13)] = ()

    def describe(self) -> str:
        return f"each 10 ft has AC {self.ac} and {self.hp} HP"


def _section(fight: Fight, cell: Cell) -> Cells:
    return fight.board.grid.covered(Footprint((cell[0] // 2 * 2, cell[1] // 2 * 2), 2))


def _knock_out(fight: Fight, zone: Zone, cells: Cells) -> None:
    zone.cells = [cell for cell in zone.cells if not fight.board.grid.has(cells, cell)]
    fight.note(f"{zone.name} is breached")
    if not zone.cells:
        fight.end_zone(zone)


def wound(use: Use, zone: Zone, made: Sections, cells: Cells, parts: dict[str, int]) -> Cells:
    """Damage each section that has one of the cells, and give those that fall."""
    fight, fallen, whole = use.fight, 0, use.fight.zone_cells(zone)
    amount = damage.against_objects(use) * sum(
        each * (kind not in made.immunities) * (1 + (kind in made.vulnerabilities))
        for kind, each in parts.items()
    )
    for x, y in dict.fromkeys((x // 2, y // 2) for x, y in fight.board.grid.unpack(cells & whole)):
        key = f"hp {x},{y}"
        left = int(zone.params.get(key, made.hp // (1 + ("thin" in zone.params)))) - amount
        zone.params[key] = left
        fight.note(f"A section of {zone.name} takes {amount}, and has {max(0, left)} HP", use.me)
        fallen |= _section(fight, (2 * x, 2 * y)) & whole if left <= 0 else 0
    if fallen:
        _knock_out(fight, zone, fallen)
    return fallen


def _harm(use: Use, steps: Iterable[Step]) -> dict[str, int]:
    parts: dict[str, int] = {}
    for step in steps:
        if isinstance(step, Damage) and not step.when and step.to == "target":
            rolled = (use.shared or {}).get(id(step))
            if rolled is None:
                rolled = damage.roll(use, use.dice(step).times(1 + use.doubled), "Damage")
            kind = step.type or str(use.params.get("option", ""))
            parts[kind] = parts.get(kind, 0) + rolled
    return parts


def blast(zone: Zone, use: Use) -> None:
    """An object fails every save."""
    at_once = (each for step in use.steps for each in step.inner())
    if parts := _harm(use, at_once):
        book.ground_of(zone).wound(use, zone, use.area, parts)  # type: ignore[attr-defined]


def _strike(fight: Fight, zone: Zone, deed: Deed, order: Order[Combatant]) -> None:
    me, wall, attack = order.actor, book.ground_of(zone), deed.action.steps[0]
    assert isinstance(attack, Attack)
    use = casting.begin(fight, me, deed, [])
    economy.pay(fight, me, deed)
    if deed.known and not casting.cast(use, deed):
        return
    test = Test("attack", me, use=use, number=wall.sections.ac, melee=not deed.action.range)  # type: ignore[attr-defined]
    own = [Modifier(deed.label, use.bonus(attack.bonus))]
    if d20.judge(d20.gather(fight, test, own).roll(fight, "Attack")):
        use.doubled = test.critical
        wall.wound(use, zone, order.area, _harm(use, attack.on_hit))  # type: ignore[attr-defined]
        lasting.settle(fight)


def _offer(fight: Fight, zone: Zone, me: Combatant, deed: Deed) -> Offer[Combatant]:
    def why_not_at(cell: Cell) -> str:
        return "" if cell in zone.cells else f"{zone.name} is not there"

    return Offer(
        f"breach-{fight.state.zones.index(zone) + 1}",
        f"Attack {zone.name}",
        partial(_strike, fight, zone, deed),
        cost=economy.cost_text(fight, me, deed),
        aim=Area(Shape("box", 1), deed.action.furthest // CELL, why_not_at=why_not_at),
        why_not=economy.why_not(fight, me, deed),
        icon="broadsword",
        text="Pick a square of it.",
    )


def offers(fight: Fight, zone: Zone, me: Combatant) -> Iterator[Offer[Combatant]]:
    own = (each for each in book.of(fight, me).deeds if each.payer.cost == "action")
    ways = sorted(
        (each for each in own if each.action.is_attack),
        key=lambda each: bool(economy.why_not(fight, me, each)),
    )
    if by_key := {each.key: each for each in ways}:
        made = _offer(fight, zone, me, ways[0])
        made.settings = (Setting("with", "With", tuple(Option(d.key, d.label) for d in ways)),)
        made.tailor = lambda settings: _offer(fight, zone, me, by_key[settings["with"]])
        yield made


class Shake(Step):
    """The walls of stone and ice in the spell's area take that much Bludgeoning damage."""

    do: Literal["shake"]
    amount: int = Field(ge=1, le=999)
    once: ClassVar[bool] = True
    heads_itself: ClassVar[bool] = True

    def describe(self) -> str:
        return f"structures take {self.amount} damage"


@performs(Shake)
def _shake(step: Shake, use: Use) -> None:
    fight = use.fight
    for ground in own_zones(use)[:1]:
        for zone in [each for each in _breakable(fight) if "force" not in each.params]:
            parts = {"bludgeoning": step.amount}
            book.ground_of(zone).wound(use, zone, fight.zone_cells(ground), parts)  # type: ignore[attr-defined]


class Unmake(Step):
    """In `first`. The action may be aimed at a wall, a cage or a sphere, in place of a creature."""

    do: Literal["unmake"]
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return "or it destroys a creation of force, or 10 ft of another wall"


def _breakable(fight: Fight, cell: Cell | None = None) -> list[Zone]:
    found = (
        z
        for z in fight.state.zones
        if "force" in z.params
        or (getattr(book.ground_of(z), "sections", None) and "undispellable" not in z.params)
    )
    return [z for z in found if not cell or fight.board.grid.has(fight.zone_cells(z), cell)]


@tailors(Unmake)
def _at_a_wall(step: Unmake, draft: Draft) -> None:
    fight, kinds = draft.fight, (Option("creature", "A creature"), Option(_WALL, "A wall or cage"))
    if _breakable(fight) and draft.ask("at", "Aim at", kinds) == _WALL:
        draft.offer.aim = Area(
            Shape("box", 1),
            draft.deed.action.furthest // CELL,
            why_not_at=lambda cell: "" if _breakable(fight, cell) else "no wall is there",
        )


@performs(Unmake)
def _unmake(step: Unmake, use: Use) -> None:
    fight = use.fight
    if use.settings.get("at") != _WALL or not (cell := use.cell):
        return
    use.targets.clear()
    use.area = 0
    near = sorted(_breakable(fight), key=lambda z: z not in _breakable(fight, cell))
    for zone in near[:1]:
        if "force" not in zone.params:
            _knock_out(fight, zone, _section(fight, cell))
        elif "link" in zone.params:
            lasting.drop_concentration(fight, fight.by_id[zone.source or ""])
        else:
            fight.end_zone(zone)
