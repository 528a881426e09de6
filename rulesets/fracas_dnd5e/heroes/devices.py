"""What becomes of a scroll or a wand that is used."""

from math import atan2, pi
from typing import Literal

from fracas.dice import Dice
from fracas.models import Id, slug
from fracas_dnd5e import d20, economy, numbers, space
from fracas_dnd5e.moments import Context
from fracas_dnd5e.schema.rules import Behaviour, on
from fracas_dnd5e.schema.steps import DC
from fracas_dnd5e.terms import ABILITIES, CELL, Ability, Feet, Skill, titled

RUINED = "ruined "
"""With an item's id, the key in a creature's memory that takes the item off its sheet."""
FAST_HANDS = "Fast Hands: "
"""Before the name of an action that a Thief takes as a Bonus Action."""
_COMPASS = ("east", "southeast", "south", "southwest", "west", "northwest", "north", "northeast")


class Scroll(Behaviour):
    """Named as the action that reads it. One whose casting is interrupted is kept."""

    behaviour: Literal["scroll"]
    pool: Id
    ability: Ability | None = None
    skill: Skill | None = None
    dc: DC = None

    def describe(self) -> str:
        if not self.ability:
            return "It crumbles once the spell is cast."
        what = titled(self.skill or ABILITIES[self.ability])
        return f"It is wasted without a DC {self.dc} {what} check."

    def _is_read(self, c: Context) -> bool:
        payer = c.moment.use.payer
        return bool(payer and payer.name.removeprefix(FAST_HANDS) == self.name)

    @on("casting")
    def decipher(self, c: Context) -> None:
        if not self.ability or not self._is_read(c):
            return
        if not d20.check(c.fight, c.me, self.ability, self.skill, self.dc or 10).success:
            c.moment.cancelled = True
            self.crumble(c)

    @on("acted")
    def crumble(self, c: Context) -> None:
        if self._is_read(c):
            c.fight.change(c.me, self.pool, -1, f"uses up a {self.name}")


class Wand(Behaviour):
    behaviour: Literal["wand"]
    pool: Id
    regains: Dice = Dice.of(1, 6) + 1

    def describe(self) -> str:
        return f"It regains {self.regains} charges a day. At the last one, a 1 on a d20 ruins it."

    @on("acted")
    def drain(self, c: Context) -> None:
        fight, me, payer = c.fight, c.me, c.moment.use.payer
        if not payer or payer.spends != self.pool:
            return
        thrifty = numbers.has(fight, me, "keeps-charges")
        if thrifty and fight.roll(Dice.of(1, 6), "Use Magic Device", me).total == 6:
            fight.change(me, self.pool, payer.price, "keeps the charges")
        if not me.pools[self.pool] and fight.roll(Dice.of(1, 20), "Last charge", me).total == 1:
            me.memory[RUINED + slug(self.name)] = 1
            fight.note(f"{me.name}’s {self.name} crumbles to ashes", me)

    @on("long-rest")
    def recharge(self, c: Context) -> None:
        """Ruling: a Long Rest takes in one dawn."""
        fight, me = c.fight, c.me
        if me.pools[self.pool] < (most := economy.pool_size(fight, me, self.pool)):
            amount = fight.roll(self.regains, self.name, me).total
            fight.change(me, self.pool, amount, "regains {} charges", maximum=most)


class SensesEnemies(Behaviour):
    behaviour: Literal["senses-enemies"]
    feet: Feet

    def describe(self) -> str:
        return f"it knows which way the nearest enemy within {self.feet} ft is, seen or not"

    @on("begins")
    @on("turn-start")
    @on("moved")
    def point(self, c: Context) -> None:
        fight, me = c.fight, c.me
        foe = min(fight.enemies(me), key=lambda each: space.apart(me, each), default=None)
        if not foe or not (fight.theater or space.apart(me, foe) * CELL <= self.feet):
            fight.note(f"{me.name} senses no enemy within {self.feet} ft", me)
            return
        east, south = (foe.at[i] - me.at[i] + (foe.size - me.size) / 2 for i in (0, 1))
        way = f"to the {_COMPASS[round(4 * atan2(south, east) / pi)]}"
        known = not fight.theater and (east or south)
        fight.note(f"{me.name} senses the nearest enemy {way if known else 'close by'}", me)
