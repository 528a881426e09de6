"""What a creature can be told to do. Every order is declared, and carried out in its step."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from fracas.doors import door_offers
from fracas.geometry.grid import Footprint, distance
from fracas.geometry.paths import Route
from fracas.offers import END, MOVE, Offer, Order, Preview, Setting, Targets
from fracas.questions import Option
from fracas_bx import attacks, gear, means, movement, senses, wounds, zones
from fracas_bx.conditions import cause
from fracas_bx.means import Means
from fracas_bx.state import Combatant, Deed, Fight, Move, StepKind
from fracas_bx.vocabulary import Attack

_Reach = Literal["now", "by-closing", "if-it-comes", "never"]
IF_IT_COMES = "only if it comes nearer"
_WORTH_IF_IT_COMES = 0.5
_BEHIND = Setting(
    "backstab",
    "Back-stab",
    (
        Option("auto", "If the foe is surprised, or cannot see the thief"),
        Option("yes", "The foe is unaware"),
    ),
)
FULL_ATTACK = "full-attack"


def is_party(fight: Fight, side: str) -> bool:
    return any(me.home == side and me.stats.is_hero for me in fight.creatures)


class Orders:
    """One creature's moves and attacks at one moment."""

    def __init__(self, fight: Fight, me: Combatant) -> None:
        self.fight, self.me = fight, me
        step = fight.flow.step
        self.early = step is not None and step.kind == "intent"
        self.classic = fight.rules.profile == "classic"
        self.foes = [] if "hidden" in me.conditions else senses.in_melee_with(fight, me)
        self.pace = gear.pace(fight, me)
        self.walk = movement.planned_walk(
            fight, me, self.pace // (2 if self.foes else 1), self.foes
        )
        self.walk.moved = me.turn.moved
        self.known = means.repertoire(fight, me)
        self.routine = means.routine_left(fight, me)
        self.too_soon = "only spells and moves out of melee are declared now" * self.early
        self._routes: dict[tuple[str, int], Route | None] = {}

    def begin(self, declared: str) -> None:
        """What monsters declare stays out of the log."""
        fight, me = self.fight, self.me
        fight.flow.just_closed = None
        if not me.turn.begun:
            me.turn.begun = True
            fight.turns += 1
        if declared and fight.log is not None and is_party(fight, me.side):
            fight.note(f"{me.name} will {declared}", me)

    def close(self) -> None:
        self.me.turn.closed = True
        self.fight.flow.just_closed = self.me.id

    def declare(self, deed: Deed) -> None:
        self.fight.flow.deeds.append(deed)
        self.me.turn.used.append(deed.action)
        if not means.routine_left(self.fight, self.me):
            self.close()

    def end_offer(self) -> Offer[Combatant]:
        over = self.fight.flow.just_closed == self.me.id
        text = "Finish the turn that it has just taken." if over else "Do nothing more this round."
        label = "End turn"
        if self.early and not over:
            label, text = "Nothing yet", "Declare no spell, and no move out of melee."
        return Offer(END, label, self.end, "end", "Free", icon="halt", text=text, any_time=over)

    def end(self, _: object = None) -> None:
        flow, turn = self.fight.flow, self.me.turn
        if flow.just_closed == self.me.id:
            flow.just_closed = None
        elif self.early:
            turn.passed = True
        else:
            self.begin("" if turn.begun else "wait")
            turn.closed = True

    def why_not(self, each: Means) -> str:
        if why := means.why_not(self.fight, self.me, each):
            return why
        if each.id not in self.routine or not means.times(self.fight, self.me, each):
            return (
                "used up for this round"
                if each.id in self.me.turn.used
                else "not with what it has declared"
            )
        if (needed := each.action.together) > 1 and len(
            means.company(self.fight, self.me)
        ) < needed:
            return f"it takes {needed} of them together"
        return ""

    def enlist(self, each: Means) -> None:
        """Those who act as one with it do nothing else."""
        if each.action.together > 1:
            for other in means.company(self.fight, self.me)[1 : each.action.together]:
                other.turn.closed = True

    # Attacks

    def attack_offers(self) -> Iterator[Offer[Combatant]]:
        if len(whole := self.whole_routine()) > 1:
            yield self.full_attack_offer(whole)
        for each in self.known.values():
            if isinstance(each.action, Attack):
                yield self.attack_offer(each, each.action)

    def full_attack_offer(self, whole: list[Means]) -> Offer[Combatant]:
        first = whole[0].action
        assert isinstance(first, Attack)
        return Offer(
            FULL_ATTACK,
            "All attacks",
            self._attack_with_all,
            "attack",
            f"{len(whole)} attacks",
            Targets(partial(self.why_not_at, first), first.squares),
            self.too_soon,
            "crossed-slashes",
            ", ".join(dict.fromkeys(each.action.name for each in whole)) + ", all on one foe.",
            partial(self._preview_all, whole),
            quiet=True,
        )

    def attack_offer(self, each: Means, attack: Attack) -> Offer[Combatant]:
        me = self.me
        left = means.left(me, each) if each.pool or attack.uses else None
        cost = "Attack, slow" if "slow" in attack.qualities else "Attack"
        return Offer(
            each.id,
            attack.name,
            partial(self._attack, each),
            "attack",
            cost if left is None else f"{cost} · {left} left",
            Targets(partial(self.why_not_at, attack), attack.squares),
            self.too_soon or self.why_not(each),
            each.icon,
            preview=partial(self.preview, attack),
            settings=(_BEHIND,) * ("thief" in me.tags and not attack.missile),
            quiet=True,
            group="Items" if each.item else "Attacks",
        )

    def whole_routine(self) -> list[Means]:
        """Every attack that is left of its first usable routine."""
        fight, me = self.fight, self.me
        usable = [
            each
            for each in self.known.values()
            if isinstance(each.action, Attack) and (not me.body.is_hero or "fast" in me.flags)
            if "on-the-held" not in each.action.qualities and not self.why_not(each)
        ]
        if not usable or usable[0].action.routine is None or me.body.is_hero:
            return (
                usable[:1] * (self.routine.count(usable[0].id) if me.turn.used else 2)
                if usable
                else []
            )
        chosen = next((each.action.routine for each in usable if each.action.routine), 0)
        return [
            each
            for each in usable
            if each.action.routine in (0, chosen)
            for _ in range(
                self.routine.count(each.id) if me.turn.used else means.times(fight, me, each)
            )
        ]

    @property
    def _may_close(self) -> bool:
        turn = self.me.turn
        return bool(self.pace) and not (turn.moved or turn.used or self.foes or self.fight.theater)

    def _closing_route(self, target: Combatant, reach: int) -> Route | None:
        if not self._may_close or distance(self.me, target) > self.walk.budget + reach:
            return None
        if (target.id, reach) not in self._routes:
            self._routes[target.id, reach] = self.walk.route_to(self.fight, self.me, target, reach)
        return self._routes[target.id, reach]

    def reach(self, attack: Attack, target: Combatant) -> _Reach:
        """Melee may be declared on a foe that either of the two could close with in time."""
        fight, me = self.fight, self.me
        place = movement.declared_place(fight, me)
        if not attacks.out_of_reach(fight, me, place, attack, target):
            return "now"
        if attack.missile:
            return "never"
        if self._closing_route(target, attack.squares):
            return "by-closing"
        rolled = fight.flow.initiative
        mine, its = rolled.get(me.side, 0), rolled.get(target.side, 0)
        ahead = its == mine or (its > mine and is_party(fight, me.side) and not self.classic)
        comes = ("slow" in attack.qualities and its <= mine) or ahead
        between = gear.pace(fight, target) + (self.walk.budget if self._may_close else 0)
        if (
            comes
            and target.able
            and target.side != me.side
            and distance(place, target) <= between + 1
            and fight.sees(place, target)
        ):
            return "if-it-comes"
        return "never"

    def why_not_at(self, attack: Attack, target: Combatant) -> str:
        fight, me = self.fight, self.me
        if why := attacks.barred(fight, me, attack, target):
            return why
        if "two-foes" in me.tags:
            aimed = {
                deed.targets[0] for deed in fight.flow.deeds if deed.by == me.id and deed.targets
            }
            if len(aimed | {target.id}) > 2:
                return "a third foe, and it can fight only two"
        if self.reach(attack, target) != "never":
            return ""
        if self._may_close and not attack.missile:
            return f"out of reach, even after a move of {fight.rules.length(self.walk.budget)}"
        return attacks.out_of_reach(fight, me, movement.declared_place(fight, me), attack, target)

    def preview(self, attack: Attack, order: Order[Combatant] | None, target: Combatant) -> Preview:
        place = movement.declared_place(self.fight, self.me)
        choice = attacks.BACKSTAB if order and order.settings.get("backstab") == "yes" else ""
        found = attacks.preview(self.fight, self.me, place, attack, target, choice)
        reach = "now" if attack.missile else self.reach(attack, target)
        if reach == "by-closing" and (route := self._closing_route(target, attack.squares)):
            return found._replace(path=route.cells)
        if reach == "if-it-comes":
            summary = f"{found.summary} · {IF_IT_COMES}"
            return found._replace(worth=found.worth * _WORTH_IF_IT_COMES, summary=summary)
        return found

    def _preview_all(self, whole: list[Means], _: Order[Combatant], target: Combatant) -> Preview:
        kinds = {m.id: m.action for m in whole if isinstance(m.action, Attack)}
        each = {key: self.preview(attack, None, target) for key, attack in kinds.items()}
        first = each[whole[0].id]
        worth = sum(round(each[m.id].worth * 1000) for m in whole) / 1000
        return first._replace(
            worth=worth, summary=f"{len(whole)} attacks, the first: {first.summary}"
        )

    def _attack(self, each: Means, order: Order[Combatant]) -> None:
        choice = attacks.BACKSTAB if order.setting("backstab") == "yes" else ""
        self.attack(each, order.target, choice, waived=order.waived)

    def _attack_with_all(self, order: Order[Combatant]) -> None:
        for index, each in enumerate(self.whole_routine()):
            self.attack(each, order.target, waived=order.waived, told=index > 0)

    def attack(
        self,
        each: Means,
        target: Combatant,
        choice: str = "",
        *,
        waived: bool = False,
        told: bool = False,
    ) -> None:
        fight, me, attack = self.fight, self.me, each.action
        assert isinstance(attack, Attack)
        closes = self._may_close and self.reach(attack, target) in ("by-closing", "if-it-comes")
        verb = "shoot at" if attack.missile else "close with and attack" if closes else "attack"
        self.begin("" if told else f"{verb} {target.name} ({attack.name})")
        self.enlist(each)
        if closes or (self._may_close and not attack.missile and not waived):
            route = self._closing_route(target, attack.squares)
            route = route or movement.towards(fight, me, self.walk, target) or Route([me.at], [0])
            self._go(Move(route.cells, self.walk.budget, target.id, attack.squares))
        step: StepKind = "missiles" if attack.missile else "melee"
        if "slow" in attack.qualities or (
            "repeats-last" in attack.qualities and each.id in me.turn.used
        ):
            step = "slow"
        me.last_order = [each.id, target.id]
        self.declare(
            Deed(me.id, each.id, attack.name, step, [target.id], choice=choice, waived=waived)
        )

    # Movement

    def move_offers(self) -> Iterator[Offer[Combatant]]:
        fight, me, length = self.fight, self.me, self.fight.rules.length
        if me.turn.moved:
            why_not = "its movement for this round is settled"
        elif not self.pace:
            why_not = cause(me.conditions, "still") or "it cannot move"
        else:
            why_not = "movement comes before attacks" if me.turn.used else ""
        if self.early and not (self.foes and self.classic):
            why_not = why_not or self.too_soon
        elif self.classic and self.foes and not self.early:
            why_not = why_not or "a move out of melee is declared before initiative"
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
            length(self.pace),
            movement.planned_walk(fight, me, self.pace, self.foes),
            why_not or ("" if self.foes else "it is not in melee"),
            "sprint",
            "Run from melee at full rate: no attack, and foes get +2 and ignore a shield.",
            quiet=True,
        )
        text = "Stay here, so that a melee attack waits for its target to come."
        why_not = self.too_soon or why_not
        yield Offer(
            "hold",
            "Hold ground",
            self._hold,
            "other",
            "Move",
            None,
            why_not,
            "shield",
            text,
            quiet=True,
        )

    def _go(self, move: Move) -> None:
        self.me.turn.moved = True
        self.me.turn.passed |= self.early
        self.fight.flow.moves[self.me.id] = move

    def _travel(self, order: Order[Combatant], verb: str, budget: int) -> None:
        route, me = order.route, self.me
        assert route is not None
        way, there = "", Footprint(route.cells[-1], me.size)
        if self.fight.log is not None and (foes := self.fight.enemies(me)):
            foe = min(foes, key=lambda each: min(distance(me, each), distance(there, each)))
            gap = distance(there, foe) - distance(me, foe)
            way = f" {'toward' if gap < 0 else 'away from' if gap else 'around'} {foe.name}"
        self.begin(f"{verb} {self.fight.rules.length(route.cost)}{way}")
        self._go(
            Move(route.cells, max(budget, route.cost), leaves_melee=bool(self.foes) or order.waived)
        )

    def _move(self, order: Order[Combatant]) -> None:
        self._travel(order, "withdraw" if self.foes else "move", self.walk.budget)

    def _retreat(self, order: Order[Combatant]) -> None:
        self._travel(order, "retreat", self.pace)
        wounds.afflict(self.fight, self.me, "retreating", self.me, 1)
        self.close()

    def _hold(self, order: Order[Combatant]) -> None:
        self.begin("hold this ground")
        self.me.turn.moved = True

    # Doors

    def door_offers(self) -> list[Offer[Combatant]]:
        fight, me = self.fight, self.me
        why_not = self.too_soon or ("it has already attacked" if me.turn.used else "")
        with movement.as_declared(fight, me.side):
            found = list(door_offers(fight, me, "Instead of attacking", why_not))
        for offer in found:
            offer.perform, offer.quiet = self._use_door, True
            if zones.holds_door(fight, me, int(offer.id.partition("-")[2]) - 1):
                offer.why_not = "a spell holds it shut"
        return found

    def _use_door(self, order: Order[Combatant]) -> None:
        offer = order.offer
        self.begin(offer.label.lower().replace(" ", " the "))
        self.declare(Deed(self.me.id, offer.id, offer.label, "movement"))
