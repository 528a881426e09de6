"""The seven colors of Prismatic Spray and Prismatic Wall."""

from functools import cache
from math import fsum
from typing import Literal

from fracas.content import adapter
from fracas.dice import Dice
from fracas.geometry.grid import Body, Cells
from fracas.zones import Zone
from fracas_dnd5e import barriers, casting, lasting
from fracas_dnd5e.moments import Context, Test
from fracas_dnd5e.performers import foretells, performs, tailors
from fracas_dnd5e.schema.actions import Action, Step, Steps
from fracas_dnd5e.schema.spells import Spell
from fracas_dnd5e.schema.steps import Save
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.spells import walls
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.use import Use

COLORS = ("red", "orange", "yellow", "green", "blue", "indigo", "violet")
_HARMS = ("fire", "acid", "lightning", "poison", "cold")
_BROKEN_BY_DAMAGE = {"red": ("cold", 25), "yellow": ("force", 60), "blue": ("fire", 25)}
_BROKEN_BY_SPELL = {
    "orange": ("gust-of-wind", "wind-wall"),
    "green": ("passwall",),
    "indigo": ("daylight",),
}
_TEXT = (
    "12d6 fire, acid, lightning, poison or cold (half on a success), or Restrained and perhaps"
    " Petrified, or Blinded and perhaps sent to another plane"
)


@cache
def _rays() -> tuple[Step, ...]:
    """What failing the save against each color does."""
    stone = {"do": "apply", "condition": "petrified"}
    lost = {"do": "save", "ability": "wis", "on_fail": [{"do": "depart"}]}
    written: list[object] = [{"do": "damage", "dice": "12d6", "type": kind} for kind in _HARMS]
    written += [
        {
            "do": "apply",
            "condition": "restrained",
            "traits": [
                {"behaviour": "best-of-five", "lost": [{"do": "for-good", "steps": [stone]}]}
            ],
        },
        {
            "do": "apply",
            "condition": "blinded",
            "triggers": [{"on": "source-turn-start", "steps": [{"do": "remove"}, lost]}],
        },
    ]
    rays: tuple[Step, ...] = adapter(Steps).validate_python(written)
    return rays


def _save(*colors: int) -> Save:
    return Save(do="save", ability="dex", half=True, on_fail=tuple(_rays()[n] for n in colors))


class Ray(Step):
    do: Literal["prismatic-ray"]

    def describe(self) -> str:
        return f"Dexterity save or, by a d8, {_TEXT}; on an 8, two rays"


@performs(Ray)
def _ray(step: Ray, use: Use) -> None:
    def roll() -> int:
        return use.fight.roll(Dice.of(1, 8), "Prismatic ray", use.target).total - 1

    colors = [roll()]
    if colors == [len(COLORS)]:
        # A die that is scripted to show 8 for ever must not stall the fight.
        rolls = (color for _ in range(40) if (color := roll()) < len(COLORS))
        colors = [next(rolls, 0), next(rolls, 0)]
    use.fight.note(f"{use.target.name}: {' and '.join(COLORS[n] for n in colors)}", use.me)
    if len(set(colors)) < len(colors):
        use.shared = None
    use.run([_save(*colors)])


@foretells(Ray)
def _foretell(step: Ray, use: Use) -> float:
    return fsum(use.worth([_save(n)]) for n in range(len(COLORS))) / len(COLORS) * 9 / 8


class Layers(Step):
    """In the wall's trigger."""

    do: Literal["prismatic-layers"]

    def describe(self) -> str:
        return f"for each layer in turn, a Dexterity save or {_TEXT}"


def _reached_through(fight: Fight, test: object) -> Zone | None:
    """The wall that a melee attack is being made across, by one whom it does not spare."""
    if not (isinstance(test, Test) and test.melee and test.other):
        return None
    for wall, zone in barriers.standing(fight):
        hostile = test.roller.side != fight.by_id[zone.source or ""].side
        is_prism = isinstance(wall, PrismaticWall) and hostile
        if is_prism and wall.lies_between(fight, zone, test.roller, test.other):  # type: ignore[attr-defined]
            return zone
    return None


@predicate("reaches-through", "it [reaches/does not reach] through a Prismatic Wall")
def _reaches_through(c: Context, who: Combatant | None, _: tuple[str, ...]) -> bool:
    return bool(_reached_through(c.fight, c.moment))


@performs(Layers)
def _layers(step: Layers, use: Use) -> None:
    reached = _reached_through(use.fight, use.moment)
    for color in range(int((reached or use.held).params.get("layer", 0)), len(COLORS)):
        use.run_on(use.target, [_save(color)])


class PrismaticWall(walls.Wall):
    do: Literal["prismatic-wall"]  # type: ignore[assignment]

    def describe(self) -> str:
        return (
            f"{super().describe()}; it stops shots and spells. Its layers fall in turn to 25 cold,"
            " a strong wind, 60 force, Passwall, 25 fire, Daylight and Dispel Magic"
        )

    def forbids(self, fight: Fight, zone: Zone, me: Combatant, at: Body, action: Action) -> bool:
        layer = COLORS[int(zone.params.get("layer", 0)) :]
        shot = action.is_attack and bool(action.range)
        stopped = (shot and ("orange" if action.magical else "red") in layer) or (
            isinstance(action, Spell) and "indigo" in layer
        )
        return stopped and self.lies_between(fight, zone, me, at)

    def suffer(self, zone: Zone, use: Use) -> None:
        if use.params.get("spell") in _BROKEN_BY_SPELL.get(
            COLORS[int(zone.params.get("layer", 0))], ()
        ):
            _break_layer(use.fight, zone)
        else:
            super().suffer(zone, use)

    def wound(self, use: Use, zone: Zone, cells: Cells, parts: dict[str, int]) -> None:
        kind, needed = _BROKEN_BY_DAMAGE.get(COLORS[int(zone.params.get("layer", 0))], ("", 1))
        zone.params["taken"] = taken = int(zone.params.get("taken", 0)) + parts.get(kind, 0)
        if kind and taken >= needed:
            _break_layer(use.fight, zone)


@predicate("through-the-prism", "it [is/is not] a spell from beyond a Prismatic Wall")
def _through_the_prism(c: Context, who: Combatant | None, _: tuple[str, ...]) -> bool:
    """For a Cone, a Line or an Emanation, which is aimed at nobody, and for one that lasts."""
    if not (use := c.use):
        return False
    spell = casting.ongoing(c.fight, use.params) if use.held.zone else use.action
    if not (isinstance(spell, Spell) and (area := spell.area)):
        return False
    prisms = ((w, z) for w, z in barriers.standing(c.fight) if isinstance(w, PrismaticWall))
    return area.shape in ("cone", "line", "emanation") and any(
        wall.forbids(c.fight, zone, use.me, c.me, spell) for wall, zone in prisms
    )


def _break_layer(fight: Fight, zone: Zone) -> None:
    layer = int(zone.params.get("layer", 0))
    fight.note(f"The {COLORS[layer]} layer of {zone.name} is destroyed")
    zone.params |= {"layer": layer + 1, "taken": 0}
    if COLORS[layer + 1] == "violet":
        for each in fight.state.zones:
            if (each.kind, each.source) == (zone.kind, zone.source):
                each.params.pop("undispellable", None)


tailors(PrismaticWall)(walls.tailor)


@performs(PrismaticWall)
def _wall(step: PrismaticWall, use: Use) -> None:
    fight, older = use.fight, len(use.fight.state.zones)
    if use.targets and not fight.theater:
        fight.note(f"{use.action.name} fails: {use.targets[0].name} is in its space", use.me)
        return
    walls.raise_wall(step, use)
    for zone in fight.state.zones[older:]:
        zone.params["undispellable"] = 1
    lasting.settle(fight)
