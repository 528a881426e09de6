"""Zones that act by themselves: they strike, wear out or go off."""

from dataclasses import replace
from typing import ClassVar, Literal

from pydantic import Field

from fracas.geometry.grid import Body, Footprint
from fracas.questions import Option
from fracas.zones import Zone
from fracas_dnd5e import barriers, book, targeting, zones
from fracas_dnd5e.moments import Context, Held
from fracas_dnd5e.performers import performs
from fracas_dnd5e.schema.actions import Step, Steps, describe
from fracas_dnd5e.schema.phrases import When, holds, said
from fracas_dnd5e.schema.rules import Behaviour, Clause, modifies
from fracas_dnd5e.schema.vocabulary import predicate
from fracas_dnd5e.spells.walls import at_height
from fracas_dnd5e.spells.zoning import grown, tended, towers, zones_of
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import CELL, ROUNDS, Feet
from fracas_dnd5e.use import Use

Words = tuple[str, ...]
_WEAKEST = Option("the-weakest", "The weakest")


class InZone(Step):
    """Runs steps on those in the spell's zone. Given a `most`, the user picks."""

    do: Literal["in-zone"]
    reach: Feet = Field(default=0, description="How far beyond it")
    most: int | None = Field(default=None, ge=1, le=50)
    affects: When = ()
    steps: Steps = Field(min_length=1)
    once: ClassVar[bool] = True
    heads_itself: ClassVar[bool] = True

    def describe(self) -> str:
        whom = f"up to {self.most}" if self.most else "all"
        where = f"within {self.reach} ft of it" if self.reach else "in it"
        return f"to {whom} {where}{said(self.affects, ', where ')}: {describe(self.steps)}"


def _is_sheltered(fight: Fight, me: Combatant, zone: Zone) -> bool:
    """By Total Cover from its middle. A storm or a wave comes from overhead."""
    if towers(zone) or "barrier" in zone.params:
        origin: Body = at_height(me, me.height + barriers.SKY)
    else:
        origin = Footprint(zones.centre(zone))
    return not fight.theater and bool(barriers.between(fight, origin, me))


@performs(InZone)
def _in_zone(step: InZone, use: Use) -> None:
    fight, me = use.fight, use.me
    for zone in tended(use):
        cells, floor = grown(fight, fight.zone_cells(zone), step.reach), int(zone.params["height"])
        caught = [
            each
            for each in fight.within(cells)
            if abs(each.height - floor) <= max(int(zone.params["tall"]), step.reach // CELL)
            and book.is_exposed(fight, each, zone)
            and not _is_sheltered(fight, each, zone)
            and holds(step.affects, Context(fight, me, each))
        ]
        if step.most:
            caught.sort(key=lambda c: (c.state != "up", c.pools["hp"]))
            caught = targeting.choose(use, caught, step.most, _WEAKEST)
        if caught and use.heading:
            fight.acted(me, use.heading, caught)
            use.heading = ""
        held = Held(zone.name, use.held.effect, zone)
        inner = replace(use, targets=caught, area=cells, shared={}, blow={}, held=held)
        for each in [me] if all(each.once for each in step.steps) else caught:
            inner.run_on(each, step.steps)


class WearOut(Step):
    """In a zone's trigger, after its damage."""

    do: Literal["wear-out"]
    after: int = Field(ge=1, le=999)
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return f"it vanishes once it has dealt {self.after} damage"


@performs(WearOut)
def _wear_out(step: WearOut, use: Use) -> None:
    fight, zone = use.fight, use.held.zone
    if zone and zone in fight.state.zones:
        zone.params["dealt"] = dealt = int(zone.params.get("dealt", 0)) + sum(use.dealt.values())
        if dealt >= step.after:
            for each in list(fight.state.zones):
                if (each.kind, zones.centre(each)) == (zone.kind, zones.centre(zone)):
                    fight.end_zone(each)


class GoOff(Step):
    """In a zone's trigger: the zone ends, and the steps are run at its middle."""

    do: Literal["go-off"]
    steps: Steps = Field(min_length=1)
    once: ClassVar[bool] = True

    def describe(self) -> str:
        return f"it goes off: {describe(self.steps)}"


@performs(GoOff)
def _go_off(step: GoOff, use: Use) -> None:
    if (zone := use.held.zone) and zone in use.fight.state.zones:
        use.fight.end_zone(zone)
        x, y = zones.centre(zone)
        replace(use, cell=(x + 1, y + 1)).run_on(use.me, step.steps)


class AsItsHost(Step):
    """In an aura's trigger: the steps come from whoever the aura is round, not from its maker."""

    do: Literal["as-its-host"]
    steps: Steps = Field(min_length=1)

    def describe(self) -> str:
        return describe(self.steps)


@performs(AsItsHost)
def _as_its_host(step: AsItsHost, use: Use) -> None:
    host = use.fight.by_id.get((use.held.zone and use.held.zone.around) or "", use.me)
    if host is not use.target:
        replace(use, me=host).run_on(use.target, step.steps)


class Gale(Behaviour):
    behaviour: Literal["gale"]
    name: str = "Gale"

    def describe(self) -> str:
        return "no ranged attack with a weapon can hit, into it or out of it"

    @modifies("attack")
    @modifies("attacked")
    def scatter(self, c: Context) -> Clause:
        return Clause(on="attack", grant="fail", when=("ranged", "weapon"))


@predicate("in-its-zone", "{who} [is/is not] in the spell’s area")
def _in_its_zone(c: Context, who: Combatant | None, _: Words) -> bool:
    own = zones_of(c.fight, c.source, c.held.params)
    return bool(who) and any(zone in own for zone in c.fight.zones_at(who or c.me))


@predicate("in-area-of", "{who} [is/is not] in the area of {Names}", bool)
def _in_area_of(c: Context, who: Combatant | None, words: Words) -> bool:
    return any(zone.kind in words for zone in c.fight.zones_at(who)) if who else False


@predicate("holds-someone", "the spell [holds/holds no] one")
def _holds_someone(c: Context, who: Combatant | None, _: Words) -> bool:
    link = c.held.params.get("link")
    return any(e.params.get("link") == link for e in c.fight.state.effects if link)


@predicate("spell-turn", "it [is/is not] the spell’s turn {}", str.isdecimal)
def _spell_turn(c: Context, who: Combatant | None, words: Words) -> bool:
    """In an effect that lasts so many rounds. It was cast on turn 1."""
    effect = c.held.effect
    if not (effect and effect.until and (rule := book.rule_of(effect)) and rule.until in ROUNDS):
        return False
    return str(ROUNDS[rule.until] - effect.until.count + 1) in words
