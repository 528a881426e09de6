"""Turns taps and drags into commands. It draws nothing."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from fracas import Table, doors
from fracas.geometry.grid import Cell, Footprint, distance
from fracas.movement import Walk
from fracas.offers import END, Area, Offer, Targets
from fracas.state import Creature
from fracas.tactics import smart
from fracas_web.play.aiming import Intent, Proposal, anchor, propose, usual_attack, usual_move

_IN_THE_WAY = (
    "A clear line.",
    "Half is covered.",
    "Three-quarters is covered.",
    "No line of sight.",
)


class Controls:
    """The choices made since the last command. A new one is made after each."""

    def __init__(self, table: Table, send: Callable[[str], None], preferred: str = "") -> None:
        self.table, self.send = table, send
        waiting = [] if table.asking or table.app_to_play else table.acting
        self.playable = {me.id: me for me in waiting if me.side not in table.seats.app}
        self.actor: Creature[Any] | None = self.playable.get(preferred) or next(
            iter(self.playable.values()), None
        )
        self.intent: Intent | None = None
        self.proposal: Proposal | None = None
        self.unfolded = False
        """Whether the chosen action's options are on show."""
        self.faces: list[int] = []
        """Real dice, as they are tapped in."""
        self.ruler: list[Cell] | None = None
        """While measuring, the ends that have been picked."""
        self.cursor: Cell | None = None
        """The square that the keys have reached, to be kept in view."""
        self._offers: dict[str, list[Offer[Any]]] = {}

    def offers_of(self, creature_id: str) -> list[Offer[Any]]:
        if creature_id not in self._offers:
            self._offers[creature_id] = self.table.offers(creature_id)
        return self._offers[creature_id]

    @property
    def offers(self) -> list[Offer[Any]]:
        return self.offers_of(self.actor.id) if self.actor else []

    @property
    def actions(self) -> list[Offer[Any]]:
        """The buttons in the dock, in the order of the number keys."""
        hidden = Walk if self.table.fight.theater else ()
        return [o for o in self.offers if o.id != END and not isinstance(o.aim, hidden)]

    @cached_property
    def dice_wanted(self) -> list[int]:
        """The sides of each real die that the open question asks for."""
        dice = self.table.asking.question.dice if self.table.asking else None
        return [term.sides for term in dice.terms for _ in range(term.number)] if dice else []

    @property
    def aim(self) -> object:
        return self.proposal.offer.aim if self.proposal and self.proposal.offer else None

    @property
    def aimed_at(self) -> str:
        """The last target picked, or the enemy that a move is to reach."""
        return [self.intent.closing_on, *self.intent.targets][-1] if self.intent else ""

    def cancel(self) -> None:
        self.faces.clear()
        self.intend(None)

    def intend(self, intent: Intent | None) -> None:
        self.intent, self.proposal, self.ruler, self.cursor = intent, None, None, None
        if intent:
            offer = next((o for o in self.offers_of(intent.actor) if o.id == intent.offer), None)
            self.proposal = propose(self.table, intent, offer and offer.under(intent.settings))

    def measure(self, cell: Cell | None = None) -> None:
        """With no cell, take up the ruler or put it down."""
        ends, fight = self.ruler, self.table.fight
        self.intend(None)
        if fight.theater or not (cell or ends is None):
            return
        self.ruler = [*(ends if ends and len(ends) < 2 else ()), cell] if cell else []
        self.proposal = Proposal("Measure", "Tap two squares.")
        if len(self.ruler) == 2:
            one, other = map(Footprint, self.ruler)
            self.proposal.title = fight.rules.length(distance(one, other))
            self.proposal.detail = _IN_THE_WAY[fight.cover(one, other)]

    def confirm(self, *, anyway: bool = False) -> bool:
        proposal = self.proposal
        if line := proposal and (proposal.line or proposal.anyway * anyway):
            self.send(line)
        return bool(line)

    def choose(self, creature_id: str, offer_id: str) -> None:
        """A tap on an action. One that needs no aim is done at once."""
        before = self.intent
        if before and (before.actor, before.offer) == (creature_id, offer_id):
            if not self.confirm():
                self.intend(None)
            return
        offer = next((o for o in self.offers_of(creature_id) if o.id == offer_id), None)
        if offer is None:
            return
        intent = Intent(creature_id, offer_id, follows=True)
        if before and offer.role == "attack" and isinstance(aim := offer.aim, Targets):
            kept = before.targets or [before.closing_on]
            intent.targets = [t for t in kept[:1] if t and not aim.why_not(self.table[t])]
        self.intend(intent)
        if offer.aim is None and not offer.settings:
            self.confirm()

    def suggest(self) -> None:
        """Propose what the app would do, to be confirmed like any other choice."""
        if self.actor:
            side = [me for me in self.playable.values() if me.side == self.actor.side]
            order = self.table.rules.decide(self.table.fight, side, smart)
            self.select(order.actor.id)
            targets = [] if order.cell else [target.id for target in order.targets]
            self.intend(Intent(order.actor.id, order.offer.id, targets, order.cell, order.settings))

    def select(self, creature_id: str) -> bool:
        """Make it the one whose actions are shown, if it may act."""
        if creature_id in self.playable:
            self.actor = self.playable[creature_id]
            self.intend(None)
        return creature_id in self.playable

    def pass_on(self, creature_id: str) -> None:
        """Show the next of those who may act, if this one is among them."""
        if creature_id in (ids := list(self.playable)):
            self.select(ids[(ids.index(creature_id) + 1) % len(ids)])

    def tap_token(self, creature_id: str, cell: Cell | None = None) -> None:
        intent, aim, tapped = self.intent, self.aim, self.table[creature_id]
        if self.ruler is not None:
            self.measure(cell or tapped.at)
        elif intent and intent.closing_on == creature_id:
            self.confirm()
        elif not tapped.present and self.table.fight.theater:
            self.intend(None)
        elif not tapped.present or self._wants_square(tapped):
            self.tap_cell(cell or tapped.at)
        elif intent and isinstance(aim, Targets) and self._is_aiming_at(intent, tapped):
            self._pick(intent, aim, creature_id)
        elif self.select(creature_id):
            return
        elif self.actor and tapped.side != self.actor.side:
            self.intend(usual_attack(self.table, self.actor, self.offers, tapped))
        else:
            self.intend(None)

    def _wants_square(self, under: Creature[Any]) -> bool:
        """An area can be aimed at anyone's square, and a move at one that is to be vacated."""
        intent, aim, fight = self.intent, self.aim, self.table.fight
        if intent and intent.follows and isinstance(aim, Walk) and under.id != intent.actor:
            return fight.board.grid.has(aim.reach(fight, self.table[intent.actor])[1], under.at)
        return isinstance(aim, Area)

    def _is_aiming_at(self, intent: Intent, tapped: Creature[Any]) -> bool:
        """An attack that only a tap suggested gives way to a tap on anyone else."""
        if intent.follows:
            return tapped.id != intent.actor or bool(
                self.proposal and tapped.id in self.proposal.legal
            )
        return tapped.id in intent.targets

    def _pick(self, intent: Intent, aim: Targets[Any], target: str) -> None:
        full = len(intent.targets) >= aim.count
        if target in intent.targets and (full or not aim.repeat):
            self.confirm()
            return
        intent.targets = [target] if full else [*intent.targets, target]
        self.intend(intent)

    def _spot(self, intent: Intent, cell: Cell) -> Cell:
        if isinstance(self.aim, Area):
            return cell
        return anchor(self.table, self.table[intent.actor], cell)

    def tap_cell(self, cell: Cell) -> None:
        intent = self.intent
        if not self.table.fight.board.grid.inside(cell):
            self.intend(None)
        elif self.ruler is not None:
            self.measure(cell)
        elif intent and intent.cell == self._spot(intent, cell):
            self.confirm()
        elif intent and intent.follows and isinstance(self.aim, Walk | Area):
            self.point(cell)
        elif self.actor and not (intent and isinstance(self.aim, Targets)):
            to = anchor(self.table, self.actor, cell)
            self.intend(usual_move(self.table, self.actor, self.offers, to))
        else:
            self.intend(None)

    def point(self, cell: Cell) -> bool:
        """The mouse is over a square. Returns whether that changes anything."""
        intent = self.intent
        if not (intent and intent.follows and isinstance(self.aim, Walk | Area)):
            return False
        if not self.table.fight.board.grid.inside(cell) or intent.cell == self._spot(intent, cell):
            return False
        intent.cell = self._spot(intent, cell)
        self.intend(intent)
        return True

    def drag(self, creature_id: str, to: Cell) -> None:
        me, intent = self.table[creature_id], self.intent
        if intent and intent.follows and intent.actor == me.id and isinstance(self.aim, Walk):
            intent.cell = to
        elif to == me.at:
            intent = None
        elif self.select(creature_id):
            intent = usual_move(self.table, me, self.offers, to)
        else:
            intent = Intent(creature_id, "", cell=to)
        self.intend(intent)

    def drop(self) -> None:
        """A plain legal move is made at once. Anything dearer waits to be confirmed."""
        offer = self.proposal.offer if self.proposal else None
        if offer and self.intent and (offer.role == "move" or self.intent.follows):
            self.confirm()

    def tap_door(self, index: int) -> None:
        if self.actor and any(offer.id == doors.offer_id(index) for offer in self.offers):
            self.choose(self.actor.id, doors.offer_id(index))
            return
        is_open = index in self.table.fight.state.open_doors
        verb, line = ("Close", "closed") if is_open else ("Open", "open")
        detail = "Nobody who is acting can reach it, so this is the game master’s doing."
        self.intend(None)
        self.proposal = Proposal(
            f"{verb} the door", detail, f"gm door {index + 1} {line}", confirm=verb
        )

    def tap_face(self, face: int) -> None:
        self.faces.append(face)
        if len(self.faces) >= len(self.dice_wanted):
            self.send("answer " + " ".join(map(str, self.faces)))
