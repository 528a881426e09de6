"""What a creature can be told to do. An order is declared, or in a monsters' block done at once."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from fracas.doors import door_offers
from fracas.effects import Until
from fracas.geometry.grid import distance
from fracas.geometry.paths import Route
from fracas.offers import END, MOVE, Offer, Order, Preview, Targets
from fracas_bx import attacks, morale, movement
from fracas_bx.statblocks import Attack
from fracas_bx.state import ROUND_END, Combatant, DoorUse, Fight, Move, StepKind, Strike

ICONS = ("broadsword", "bow-arrow", "walking-boot", "return-arrow", "run", "shield", "halt")

_Reach = Literal["now", "by-closing", "if-it-comes", "never"]
_WORTH_IF_IT_COMES = 0.5


def attacks_left(me: Combatant) -> list[Attack]:
    """Its first attack of the round settles which routine the rest come from."""
    if not me.used:
        return list(me.stats.attacks)
    left = next(list(r) for r in me.stats.routines if any(a.id == me.used[0] for a in r))
    for used in me.used:
        if spent := next((attack for attack in left if attack.id == used), None):
            left.remove(spent)
    return left


class Orders:
    """One creature's offers at one moment."""

    def __init__(self, fight: Fight, me: Combatant) -> None:
        self.fight, self.me = fight, me
        step = fight.flow.step
        self.at_once = step is not None and step.kind == "monsters"
        self.foes = movement.in_melee_with(fight, me)
        self.walk = movement.planned_walk(fight, me, me.pace // (2 if self.foes else 1), self.foes)
        self._routes: dict[str, Route | None] = {}

    def offers(self) -> Iterator[Offer[Combatant]]:
        yield from self._attack_offers()
        yield from self._move_offers()
        if self.fight.field.map.doors:
            yield from self._door_offers()
        over = self.fight.flow.just_closed == self.me.id
        text = "Finish the turn that it has just taken." if over else "Do nothing more this round."
        yield Offer(
            END, "End turn", self._end, "end", "Free", icon="halt", text=text, any_time=over
        )

    def _begin(self, declared: str) -> None:
        fight, me = self.fight, self.me
        fight.flow.just_closed = None
        if not me.begun:
            me.begun = True
            fight.begin_turn(me, "" if self.at_once else f"{me.name} declares")
        if declared and not self.at_once:
            fight.note(f"{me.name} will {declared}", me)

    def _close(self) -> None:
        self.me.closed = True
        self.fight.flow.just_closed = self.me.id

    def _end(self, order: Order[Combatant]) -> None:
        if self.fight.flow.just_closed == self.me.id:
            self.fight.flow.just_closed = None
            return
        self._begin("" if self.me.begun else "wait")
        self.me.closed = True

    # Attacks

    def _attack_offers(self) -> Iterator[Offer[Combatant]]:
        me, left = self.me, [attack.id for attack in attacks_left(self.me)]
        if "retreating" in me.conditions:
            barred = "there is no attack in a retreat"
        else:
            barred = "with a morale of 2 it never fights" if morale.never_fights(me) else ""
        for attack in me.stats.attacks:
            spent = "used up for this round" if attack.id in me.used else "not in the same routine"
            yield Offer(
                attack.id,
                attack.name,
                partial(self._attack, attack),
                "attack",
                "Attack, slow" if attack.slow else "Attack",
                Targets(partial(self._why_not, attack), attack.reach),
                barred or ("" if attack.id in left else spent),
                "bow-arrow" if attack.ranges else "broadsword",
                preview=partial(self._preview, attack),
                quiet=True,
            )

    @property
    def _may_close(self) -> bool:
        return not (self.me.moved or self.me.used or self.foes)

    def _closing_route(self, target: Combatant) -> Route | None:
        if not self._may_close or distance(self.me, target) > self.walk.budget + 1:
            return None
        if target.id not in self._routes:
            self._routes[target.id] = self.walk.route_to(self.fight, self.me, target, 1)
        return self._routes[target.id]

    def _reach(self, attack: Attack, target: Combatant) -> _Reach:
        """Melee may be declared on a foe that either of the two could close with in time."""
        fight, me = self.fight, self.me
        place = movement.declared_place(fight, me)
        apart = distance(place, target)
        if attack.ranges:
            return "never" if attacks.out_of_reach(fight, place, attack, target) else "now"
        if apart <= 1 and fight.sees(place, target):
            return "now"
        if self._closing_route(target):
            return "by-closing"
        rolled = fight.flow.initiative
        moves_first = rolled.get(target.side, 0) >= rolled.get(me.side, 0)
        comes = (attack.slow or moves_first) and not self.at_once and target.side != me.side
        between = target.pace + (self.walk.budget if self._may_close else 0)
        if comes and target.able and apart <= between + 1 and fight.sees(place, target):
            return "if-it-comes"
        return "never"

    def _why_not(self, attack: Attack, target: Combatant) -> str:
        if target is self.me:
            return "the attacker"
        if self._reach(attack, target) != "never":
            return ""
        place = movement.declared_place(self.fight, self.me)
        if self._may_close and not attack.ranges:
            return f"out of reach, even after a move of {self.fight.rules.length(self.walk.budget)}"
        return attacks.out_of_reach(self.fight, place, attack, target)

    def _preview(self, attack: Attack, order: Order[Combatant], target: Combatant) -> Preview:
        place = movement.declared_place(self.fight, self.me)
        found = attacks.preview(self.fight, self.me, place, attack, target)
        reach = "now" if attack.ranges else self._reach(attack, target)
        if reach == "by-closing" and (route := self._closing_route(target)):
            return found._replace(path=route.cells)
        if reach == "if-it-comes":
            summary = f"{found.summary} · only if it comes nearer"
            return found._replace(worth=found.worth * _WORTH_IF_IT_COMES, summary=summary)
        return found

    def _attack(self, attack: Attack, order: Order[Combatant]) -> None:
        fight, me, target = self.fight, self.me, order.target
        reach = self._reach(attack, target)
        closes = reach in ("by-closing", "if-it-comes") and self._may_close
        self._begin(f"{'close with and ' * closes}attack {target.name} ({attack.name})")
        if closes:
            route = self._closing_route(target) or movement.towards(fight, me, self.walk, target)
            route = route or Route([me.at], [0])
            self._go(route, Move(route.cells, self.walk.budget, closing_on=target.id))
        me.used.append(attack.id)
        if not attacks_left(me):
            self._close()
        if self.at_once and not attack.slow:
            attacks.make(fight, me, attack, target, tied=False)
            return
        if self.at_once:
            fight.note(f"{me.name} will attack {target.name} last ({attack.name})", me)
        step: StepKind = "slow" if attack.slow else "missiles" if attack.ranges else "melee"
        fight.flow.strikes.append(Strike(me.id, attack.id, target.id, step, order.waived))

    # Movement

    def _move_offers(self) -> Iterator[Offer[Combatant]]:
        fight, me, length = self.fight, self.me, self.fight.rules.length
        if me.moved:
            why_not = "its movement for this round is settled"
        else:
            why_not = "movement comes before attacks" if me.used else ""
        if self.foes:
            label, icon = "Fighting withdrawal", "return-arrow"
            text = "Back out of melee at half rate, still able to attack."
        else:
            label, icon, text = "Move", "walking-boot", "Move once, before any attack."
        cost = length(self.walk.budget)
        yield Offer(MOVE, label, self._move, "move", cost, self.walk, why_not, icon, text)
        yield Offer(
            "retreat",
            "Retreat",
            self._retreat,
            "other",
            length(me.pace),
            movement.planned_walk(fight, me, me.pace, self.foes),
            why_not or ("" if self.foes else "it is not in melee"),
            "run",
            "Run from melee at full rate: no attack, and foes get +2 and ignore a shield.",
            quiet=True,
        )
        if not self.at_once:
            text = "Stay here, so that a melee attack waits for its target to come."
            yield Offer(
                "hold", "Hold ground", self._hold, "other", "Move", None, why_not, "shield", text,
                quiet=True,
            )  # fmt: skip

    def _go(self, route: Route, move: Move) -> None:
        self.me.moved = True
        if self.at_once:
            self.walk.travel(self.fight, self.me, route)
        else:
            self.fight.flow.moves[self.me.id] = move

    def _travel(self, order: Order[Combatant], verb: str, budget: int) -> None:
        route = order.route
        assert route is not None
        self._begin(f"{verb} to {route.cells[-1][0]},{route.cells[-1][1]}")
        if self.at_once and verb != "move":
            self.fight.acted(self.me, order.offer.label)
        leaves = bool(self.foes) or order.waived
        self._go(route, Move(route.cells, max(budget, route.cost), leaves_melee=leaves))

    def _move(self, order: Order[Combatant]) -> None:
        self._travel(order, "withdraw" if self.foes else "move", self.walk.budget)

    def _retreat(self, order: Order[Combatant]) -> None:
        self._travel(order, "retreat", self.me.pace)
        self.fight.apply(self.me, "retreating", self.me, Until(ROUND_END))
        self._close()

    def _hold(self, order: Order[Combatant]) -> None:
        self._begin("hold this ground")
        self.me.moved = True

    # Doors

    def _door_offers(self) -> list[Offer[Combatant]]:
        why_not = "it has already attacked" if self.me.used else ""
        with movement.as_declared(self.fight, self.me.side):
            found = list(door_offers(self.fight, self.me, "Instead of attacking", why_not))
        for offer in found:
            offer.perform, offer.quiet = self._use_door, True
        return found

    def _use_door(self, order: Order[Combatant]) -> None:
        use = DoorUse(self.me.id, order.offer.id, order.offer.label)
        self._begin(use.label.lower().replace(" ", " the "))
        self._close()
        if self.at_once:
            resolve_door(self.fight, self.me, use)
        else:
            self.fight.flow.doors.append(use)


def resolve_door(fight: Fight, me: Combatant, use: DoorUse) -> None:
    for offer in door_offers(fight, me):
        if (offer.id, offer.label) == (use.offer, use.label):
            fight.acted(me, offer.label)
            offer.perform(Order(me, offer))
            return
    fight.note(f"{me.name} can no longer {use.label.lower().replace(' ', ' the ')}", me)
