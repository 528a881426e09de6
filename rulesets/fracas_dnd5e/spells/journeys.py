"""Far teleports, and ways off the field. Ruling: whoever goes elsewhere has left the fight."""

from typing import ClassVar, Literal

from fracas.dice import Dice
from fracas.geometry.areas import Shape
from fracas.geometry.grid import Footprint
from fracas.movement import no_room
from fracas.offers import Area
from fracas.questions import Option
from fracas_dnd5e import barriers, damage, forced, lasting, space
from fracas_dnd5e.actions import Draft
from fracas_dnd5e.moments import Context
from fracas_dnd5e.monsters import trees
from fracas_dnd5e.performers import foretells, performs, tailors
from fracas_dnd5e.schema.actions import Step, Steps, describe
from fracas_dnd5e.schema.vocabulary import predicate, value
from fracas_dnd5e.spells.enclosures import is_sealed_in
from fracas_dnd5e.spells.zoning import own_zones
from fracas_dnd5e.state import Combatant, Interlude
from fracas_dnd5e.terms import CELL, Feet
from fracas_dnd5e.use import Use

_HERE, _ALONE = "here", "nobody"
_DESTINATIONS = {
    "circle": ("A permanent circle or linked object", (0, 0, 0)),
    _HERE: ("A place in sight", (5, 13, 24)),
    "familiar": ("Very familiar", (5, 13, 24)),
    "seen": ("Seen casually", (33, 43, 53)),
    "described": ("Viewed once or described", (43, 53, 73)),
    "false": ("A false destination", (50, 100, 100)),
}
"""The highest d100 rolls that are a mishap, a similar area and off target."""
_MISHAPS = 20


class Depart(Step):
    do: Literal["depart"]

    def describe(self) -> str:
        return "is gone from the fight"


@performs(Depart)
def _depart(step: Depart, use: Use) -> None:
    """A cage tests only those who try to leave it, not those who are sent away."""
    fight, me = use.fight, use.target
    if (way := use.held.params).get("exit x") is not None:
        forced.teleport(fight, me, (int(way["exit x"]), int(way["exit y"])))
        return
    is_sent = me.side != use.me.side and not use.held.zone and not is_sealed_in(fight, me)
    if is_sent or forced.may_teleport(fight, me, None):
        lasting.dismiss(fight, me)


@foretells(Depart)
def _foretell(step: Depart, use: Use) -> float:
    return use.target.pools["hp"] * (use.target.side != use.me.side and not use.held.zone)


class LinkPlants(Step):
    """In `then`: whoever departs by the spell's zone may come out by a tree of the map instead."""

    do: Literal["link-plants"]

    def describe(self) -> str:
        return "it may lead to a tree on the map"


@tailors(LinkPlants)
def _ask_tree(step: LinkPlants, draft: Draft) -> None:
    found = () if draft.fight.theater else trees.standing(draft.fight.field)
    if listed := [Option(f"tree-{x}-{y}", f"The tree at {x},{y}") for x, y in found]:
        draft.ask("to", "To", (Option("afar", "A plant far away"), *listed))


@performs(LinkPlants)
def _link_plants(step: LinkPlants, use: Use) -> None:
    _, *at = use.settings.get("to", "afar").split("-")
    for zone in own_zones(use)[-1:] if at else ():
        zone.params |= {"exit x": int(at[0]), "exit y": int(at[1])}


class BlindTeleport(Step):
    """To the space aimed at, seen or not, with a friend from within 5 ft."""

    do: Literal["blind-teleport"]
    feet: Feet
    mishap: Steps = ()
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return (
            f"teleports up to {self.feet} ft, through anything and with a friend within 5 ft; if"
            f" the space is taken it fails, and each takes {describe(self.mishap)}"
        )


@tailors(BlindTeleport)
def _anywhere(step: BlindTeleport, draft: Draft) -> None:
    fight, me = draft.fight, draft.me
    if draft.offer.aim:
        draft.offer.aim = Area(Shape("box", me.size), step.feet // CELL, blind=True)
    friends = (c for c in fight.creatures if c.present and c.side == me.side and c is not me)
    if near := [Option(c.id, c.name) for c in friends if not space.out_of_reach(fight, me, c, 1)]:
        draft.ask("with", "With", (Option(_ALONE, "Nobody"), *near))


@performs(BlindTeleport)
def _blind_teleport(step: BlindTeleport, use: Use) -> None:
    fight, me, at = use.fight, use.me, use.cell
    friend = fight.by_id.get(use.settings.get("with", ""))
    use.area = 0
    if not at:
        if forced.teleport_clear(fight, me, step.feet) and friend:
            forced.teleport_clear(fight, friend, step.feet)
        return
    there = fight.zones_at(Footprint(at, me.size))
    walled = any(
        z in there and getattr(each, "stops", 0) is True for each, z in barriers.standing(fight)
    )
    if walled or no_room(fight, me, at):
        fight.note(f"{use.action.name} fails: the space is taken", me)
        use.shared = {}
        for each in filter(None, (me, friend)):
            use.run_on(each, step.mishap)
        return
    forced.teleport(fight, me, at)
    if friend and me.at == at:
        forced.teleport(fight, friend, at)


@value("shunted")
def _shunted(c: Context, _: tuple[str, ...]) -> int:
    """The feet that it was moved, on coming back from another plane to a space that is taken."""
    return int(c.held.params.get("shunted", 0))


@predicate("was-shunted", "its space [is/is not] taken")
def _was_shunted(c: Context, who: Combatant | None, words: tuple[str, ...]) -> bool:
    return bool(_shunted(c, words))


class Tire(Step):
    do: Literal["tire"]
    feet: Feet

    def describe(self) -> str:
        return f"spends {self.feet} ft of movement"


@performs(Tire)
def _tire(step: Tire, use: Use) -> None:
    use.me.moved += step.feet


class FarTeleport(Step):
    """In `then`: the user and the targets go together."""

    do: Literal["far-teleport"]

    def describe(self) -> str:
        return "all teleport; a d100 decides how well, and a mishap deals each 3d10 force"


@tailors(FarTeleport)
def _ask_where(step: FarTeleport, draft: Draft) -> None:
    draft.ask("to", "To", (Option(key, label) for key, (label, _) in _DESTINATIONS.items()))


@performs(FarTeleport)
def _far_teleport(step: FarTeleport, use: Use) -> None:
    fight, me, to = use.fight, use.me, use.settings.get("to", "circle")
    party, face = list(dict.fromkeys([me, *use.targets])), 100
    mishap, similar, off = _DESTINATIONS[to][1]
    for _ in range(_MISHAPS if off else 0):
        if (face := fight.roll(Dice.of(1, 100), use.action.name, me).total) > mishap:
            break
        hurt = fight.roll(Dice.of(3, 10), "Mishap", me).total
        for each in party:
            damage.deal(fight, each, {"force": hurt}, None)
    if face <= similar:
        fight.note("They arrive somewhere that is only like the place", me, ruling=True)
    elif face <= off:
        miles = fight.roll(Dice.of(2, 12), "Miles off target", me).total
        fight.note(f"They arrive {miles} miles from the place", me, ruling=True)
    for each in reversed(party):
        if to == _HERE and face > off and not fight.theater:
            fight.flow.interludes.append(Interlude(each.id, use.action.name, teleport=5280))
        elif (to != _HERE or face <= off) and forced.may_teleport(fight, each, None):
            lasting.dismiss(fight, each)
