"""Creatures whose turns are not their own: berserk, lured, bewildered, possessed or cursed."""

from typing import Literal

from pydantic import Field

from fracas.dice import Dice
from fracas.geometry.grid import Cell, Footprint, distance
from fracas.models import Id, Name
from fracas_dnd5e import book, economy, lasting, numbers, senses, space, targeting
from fracas_dnd5e.moments import Context
from fracas_dnd5e.monsters.acting import COMPASS, afflict, approach, best_move, strike, walk
from fracas_dnd5e.performers import performs
from fracas_dnd5e.schema.actions import Step
from fracas_dnd5e.schema.rules import Behaviour, on
from fracas_dnd5e.schema.steps import Damage
from fracas_dnd5e.state import Combatant, Fight
from fracas_dnd5e.terms import titled
from fracas_dnd5e.use import Use


class Berserk(Behaviour):
    behaviour: Literal["berserk"]
    name: Name = "Berserk"

    def describe(self) -> str:
        return (
            "Starting a turn Bloodied, it goes berserk on a d6 of 6. Until it is no longer"
            " Bloodied, it then attacks the nearest creature that it sees, friend or foe."
        )

    @on("turn-start")
    def rage(self, c: Context) -> None:
        fight, me = c.fight, c.me
        if not numbers.bloodied(fight, me):
            lasting.cure(fight, me, "berserk")
        elif "berserk" not in me.conditions and fight.roll(Dice.of(1, 6), self.name, me).total == 6:
            afflict(fight, me, me, "Berserk", icon="enrage", note="It attacks whoever is nearest")
        if "berserk" not in me.conditions or numbers.incapacitated(me):
            return
        standing = (each for each in fight.creatures if each is not me and each.state == "up")
        seen = (each for each in standing if senses.in_view(fight, me, each))
        if victim := min(seen, key=lambda each: space.apart(me, each), default=None):
            approach(fight, me, victim)
            while strike(fight, me, victim):
                pass
        me.pools["action"], me.attacks_made = 0, []


def _is_perilous(fight: Fight, me: Combatant, way: list[Cell]) -> bool:
    """Whether it leads into a zone that deals damage."""
    here = fight.zones_at(me)
    ahead = (z for at in way for z in fight.zones_at(Footprint(at, me.size)) if z not in here)
    steps = (step for z in ahead for each in book.ground_of(z).triggers for step in each.steps)
    return any(isinstance(each, Damage) for step in steps for each in step.inner())


class Lured(Behaviour):
    """In an effect that repeats a save."""

    behaviour: Literal["lured"]
    name: Name = "Lured"

    def describe(self) -> str:
        return "it walks toward the singer, and saves again when another hurts it or its way would"

    @on("turn-start")
    def follow(self, c: Context) -> None:
        fight, me = c.fight, c.me
        order = best_move(fight, me, lambda at: distance(Footprint(at, me.size), c.source))
        if order and order.route and _is_perilous(fight, me, order.route.cells):
            lasting.at_ending(c, book.REPEAT, "turn-start")
        if c.held.effect in fight.state.effects:
            approach(fight, me, c.source)
            me.moved = economy.movement(fight, me)

    @on("damaged")
    def start(self, c: Context) -> None:
        if c.other is not c.source:
            lasting.at_ending(c, book.REPEAT, "damaged")


class Wander(Step):
    do: Literal["wander"]

    def describe(self) -> str:
        return "spends its movement going a random way"


@performs(Wander)
def _wander(step: Wander, use: Use) -> None:
    fight, me = use.fight, use.target
    dx, dy = list(COMPASS.values())[fight.roll(Dice.of(1, 8), "Direction", me).total - 1]
    walk(fight, me, lambda at: -at[0] * dx - at[1] * dy)


class LashOut(Step):
    do: Literal["lash-out"]

    def describe(self) -> str:
        return "attacks a random creature within its reach"


@performs(LashOut)
def _lash_out(step: LashOut, use: Use) -> None:
    fight, me = use.fight, use.target
    for deed in book.of(fight, me).melee[:1]:
        near = [
            c for c in fight.creatures if c.present and not targeting.why_not(fight, me, deed, c)
        ]
        near = [c for c in near if deed.action.melee_at(5 * space.apart(me, c))]
        if len(near) > 1:
            near = [near[fight.roll(Dice.of(1, len(near)), "Random target", me).total - 1]]
        for victim in near:
            strike(fight, me, victim)
    me.attacks_made = []


class Possession(Behaviour):
    """In an effect: its maker is gone from the field for as long as it lasts."""

    behaviour: Literal["possession"]
    name: Name = "Possession"

    def describe(self) -> str:
        return "the possessor is inside it, out of reach, until it drops to 0 HP"

    @on("begins")
    def enter(self, c: Context) -> None:
        afflict(
            c.fight, c.me, c.source, "Possessing", icon="ghost", away=True, also=["incapacitated"]
        )
        c.fight.engulf(c.source, c.me)

    @on("dropping")
    def drive_out(self, c: Context) -> None:
        if c.held.effect:
            lasting.end(c.fight, c.held.effect)

    @on("ends")
    def leave(self, c: Context) -> None:
        lasting.cure(c.fight, c.source, "possessing")
        c.fight.release(c.source)
        c.me.memory[f"immune {c.source.id} possession"] = 1

    @on("dies", "others")
    def lapse(self, c: Context) -> None:
        if c.other is c.source:
            self.drive_out(c)


class Lycanthropy(Behaviour):
    behaviour: Literal["lycanthropy"]
    name: Name = "Lycanthropy"
    becomes: Id
    hp: int = Field(default=10, ge=1, le=999, title="Hit Points")

    def describe(self) -> str:
        return f"at 0 HP it rises as a {titled(self.becomes)} with {self.hp} HP, on the other side"

    @on("dropping")
    def turn(self, c: Context) -> None:
        fight, me = c.fight, c.me
        if c.held.effect:
            lasting.end(fight, c.held.effect)
        fight.restore(me, self.hp, numbers.max_hp(fight, me), c.source)
        afflict(fight, c.source, me, "Turned", icon="werewolf", form=self.becomes, controlled=True)
