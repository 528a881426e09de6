"""A tiny game for testing the kernel: turns in listed order, a d20 to hit, and three reactions."""

from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from pydantic import Field

from fracas import odds
from fracas.content import StatBlock
from fracas.dice import Dice
from fracas.display import Group, Meter, Report, Sheet, Slot, Strip
from fracas.doors import door_offers
from fracas.effects import Condition, Until
from fracas.events import Modifier
from fracas.geometry.areas import Shape
from fracas.hooks import BYSTANDER, Hooks
from fracas.imports import Imported, pack
from fracas.models import Model
from fracas.movement import Walk
from fracas.offers import Area, Offer, Preview, Setting, Targets
from fracas.questions import Option, Question
from fracas.ruleset import Activity, Generator, Ruleset
from fracas.state import Creature, Saved

D20, D4 = Dice.of(1, 20), Dice.of(1, 4)
hooks = Hooks()


class Block(StatBlock):
    hp: int = Field(default=10, ge=1, le=999)
    armour: int = 10
    speed: int = 4
    size: int = 1
    reach: int = 1
    damage: Dice = Dice.of(1, 6)
    traits: tuple[str, ...] = ()

    @property
    def footprint(self):
        return self.size

    def behaviours(self):
        return self.traits

    def figures(self):
        return {"hp": self.hp}


@dataclass(slots=True, eq=False, kw_only=True)
class Piece(Creature[Block]):
    pass


@dataclass(slots=True)
class Turn(Saved):
    who: str | None = None
    next: int = 0
    moves: int = 0
    acted: bool = False


@dataclass(slots=True)
class Strike:
    attacker: Piece
    target: Piece
    parried: bool = False


@dataclass(slots=True)
class Harm:
    target: Piece
    amount: int


@hooks.modifies(Strike, "attacker", "dazed")
def dazed(fight, me, strike):
    return Modifier("Dazed", -2)


@hooks.modifies(Strike, BYSTANDER, "banner")
def banner(fight, me, strike):
    return Modifier("Banner", 1) if me.side == strike.attacker.side else None


@hooks.on(Strike, "target", "parry")
def parry(fight, me, strike):
    strike.parried = fight.confirm(me, "parry", "Parry", "Turn the blow aside?")


@hooks.on(Harm, "target", "brace")
def brace(fight, me, harm):
    if fight.confirm(me, "brace", "Brace", f"Halve {harm.amount} damage?"):
        harm.amount //= 2


class Nights(Model):
    nights: int = Field(default=1, ge=1, le=9)


def sleep(fight, values):
    for me in fight.creatures:
        fight.restore(me, values.nights * 2, me.stats.hp, me)


def train(fight, values, me):
    gain = fight.roll(D4, "Training", me).total
    options = (Option("hp", "Toughness"), Option("speed", "Speed"))
    field = fight.ask(me, Question("train", "Train", "In what?", options, "hp"))
    me.stats = me.stats.model_copy(update={field: getattr(me.stats, field) + gain})


def why_no_training(fight, me):
    return "too big" * (me.size > 1)


def recruit(values, library, roll):
    return {"name": "Recruit", "hp": values.nights + roll(D4)}


class Weather(Model):
    rain: bool = False


class Toy(Ruleset[Piece, Turn]):
    id, name, tagline, notice = "toy", "Toy", "For tests", ""
    kinds: ClassVar = {"creatures": Block}
    conditions: ClassVar = {
        "dazed": Condition("Dazed", "-2 to hit.", "cowled"),
        "stunned": Condition("Stunned", "Dazed too.", "cowled", implies=("dazed",)),
    }
    damage_types = ("fire",)
    activities = (
        Activity("sleep", "Sleep", "2 HP a night.", sleep, Nights),
        Activity("train", "Train", "Gain d4.", train, for_one=why_no_training),
    )
    generators = (Generator("recruit", "Recruit", "", recruit, Nights),)
    scene_type, formats = Weather, "a roster"
    creature_type, flow_type = Piece, Turn

    def read(self, source):
        """`ROSTER`, then a name and its hit points on each line."""
        heading, *lines = source.text.strip().splitlines()
        if heading != "ROSTER":
            return None
        blocks = [dict(zip(("name", "hp"), line.split(), strict=False)) for line in lines]
        guessed = tuple(f"{block['name']} has no HP" for block in blocks if "hp" not in block)
        return Imported("A roster", pack("toy", "Roster", {"creatures": blocks}), guessed)

    def gm_offers(self, fight):
        def smite(order):
            fight.note(order.setting("cry"))
            self.damage(fight, order.target, 1 + fight.scene.rain, "")

        cry = (Setting("cry", "Cry"),)
        yield Offer("smite", "Smite", smite, aim=Targets(lambda _: ""), settings=cry)
        yield Offer("loot", "Loot", lambda _: fight.note("3 coins"), afterwards=True)

    def reports(self, fight):
        living = " ".join(me.name for me in fight.creatures if me.present)
        return [Report("living", "The living", lambda: f"{living}\r\n", "living.txt")]

    def starting_pools(self, stats):
        return {"hp": stats.hp}

    def setup(self, fight):
        fight.state.round = 1

    def acting(self, fight):
        who = fight.flow.who
        return [fight.by_id[who]] if who and fight.by_id[who].state == "up" else []

    def advance(self, fight):
        turn = fight.flow
        if turn.next == len(fight.creatures):
            turn.next, fight.state.round = 0, fight.state.round + 1
        me, turn.next = fight.creatures[turn.next], turn.next + 1
        turn.who, turn.moves, turn.acted = me.id, me.stats.speed, False
        if me.state == "up":
            fight.begin_turn(me)

    def offers(self, fight, me):
        spent, reach = "it has acted" * fight.flow.acted, me.stats.reach
        aim = Targets(lambda it: "itself" if it is me else fight.out_of_reach(me, it, reach), reach)
        style = Setting("style", "Style", (Option("plain", "Plain"), Option("stun", "Stun")))
        strike, preview = partial(self._strike, fight), partial(self._preview, fight)
        yield Offer(
            "strike", "Strike", strike, "attack", "", aim, spent, preview=preview, settings=(style,)
        )
        if "mage" in me.stats.traits:
            blast = Area(Shape("sphere", 2), 8)
            yield Offer("blast", "Blast", partial(self._blast, fight), "other", "", blast, spent)
        walk = Walk(
            fight.flow.moves,
            blocks=lambda other: other.side != me.side,
            threat=lambda other: int("guard" in other.stats.traits),
        )
        yield Offer("move", "Move", partial(self._move, fight), "move", aim=walk)
        yield Offer("dash", "Dash", partial(self._dash, fight), "dash", why_not=spent)
        yield from door_offers(fight, me)
        yield Offer("end", "End turn", partial(self._end, fight), "end")

    def _preview(self, fight, order, target):
        bonus = sum(each.value for each in hooks.modifiers(fight, Strike(order.actor, target)))
        chance = odds.expected(D20, lambda face: face + bonus >= target.stats.armour)
        return Preview(chance, chance * odds.mean(order.actor.stats.damage), "")

    def _strike(self, fight, order):
        fight.flow.acted = True
        if self._attack(fight, order.actor, order.target) and order.setting("style") == "stun":
            fight.apply(order.target, "stunned", order.actor, Until("turn-end", order.target.id))

    def _attack(self, fight, me, target):
        strike = Strike(me, target)
        fight.attacks += 1
        roll = fight.roll(D20, "Attack", me, hooks.modifiers(fight, strike), target=target)
        if roll.total < target.stats.armour:
            return False
        hooks.fire(fight, strike)
        if not strike.parried:
            self.damage(fight, target, fight.roll(me.stats.damage, "Damage", me).total, "")
        return not strike.parried

    def _blast(self, fight, order):
        fight.flow.acted = True
        amount = fight.roll(D4, "Damage", order.actor).total
        for target in order.targets:
            self.damage(fight, target, amount, "fire")

    def _move(self, fight, order):
        def seize(enemy):
            if fight.confirm(enemy, "seize", "Seize the chance", "Strike as it leaves?"):
                self._attack(fight, enemy, order.actor)

        def burn():
            if any(zone.kind == "fire" for zone in fight.zones_at(order.actor)):
                self.damage(fight, order.actor, 4, "fire")

        spent = order.offer.aim.travel(fight, order.actor, order.route, seize, burn)
        fight.flow.moves = max(0, fight.flow.moves - spent)

    def _dash(self, fight, order):
        fight.flow.acted = True
        fight.flow.moves += order.actor.stats.speed

    def _end(self, fight, order):
        fight.announce("turn-end", order.actor)
        fight.flow.who = None

    def damage(self, fight, target, amount, kind):
        hooks.fire(fight, harm := Harm(target, amount))
        if target.present:
            fight.hurt(target, harm.amount, None, kind)
            self.reconcile(fight, target)

    def heal(self, fight, target, amount):
        fight.restore(target, amount, target.stats.hp, None)

    def reconcile(self, fight, creature):
        fight.set_state(creature, "up" if creature.pools["hp"] else "dead")

    def length(self, cells):
        return f"{cells} paces"

    def meters(self, fight, creature):
        return [Meter("hp", "HP", creature.pools["hp"], creature.stats.hp)]

    def strip(self, fight):
        slots = tuple(Slot(me.id) for me in fight.creatures)
        return Strip(f"Round {fight.state.round}", (Group("", slots),))

    def sheet(self, stats):
        return Sheet("", (("HP", str(stats.hp)),))
