"""An action on its way to being a command: what is picked so far, and what would come of it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any

from fracas import Refused, Table, commands
from fracas.geometry.grid import Cell, Cells, distance
from fracas.geometry.paths import Route
from fracas.movement import Walk, no_room, spread
from fracas.offers import Area, Offer, Order, Preview, Targets, check, legal_targets
from fracas.stakes import Reckoning, Stakes
from fracas.state import Creature

_MOST_NAMED = 3
_SLICE = 0.012
"""Seconds that one event may spend on odds. What is left over is done between paints."""
_CROWD = 30
"""With this many creatures a tap has no time to spare, so the odds follow its paint."""


@dataclass
class Intent:
    actor: str
    offer: str
    """Empty when the game master is putting the creature somewhere."""
    targets: list[str] = field(default_factory=list)
    cell: Cell | None = None
    settings: dict[str, str] = field(default_factory=dict)
    follows: bool = False
    """Whether the cell follows the mouse."""
    closing_on: str = ""
    """The enemy whose tap suggested this move."""


@dataclass
class Proposal:
    title: str
    detail: str = ""
    line: str = ""
    """The command, once it is complete and legal."""
    why_not: str = ""
    anyway: str = ""
    """The command that waives the reason."""
    confirm: str = "Confirm"
    offer: Offer[Any] | None = None
    previews: list[tuple[str, Preview]] = field(default_factory=list)
    legal: Sequence[str] = ()
    """The targets to light, nearest first. A friend can be attacked, but is never suggested."""
    caught: Sequence[str] = ()
    route: Route | None = None
    provoked: Sequence[tuple[Cell, str]] = ()
    area: Cells = 0
    stakes: dict[str, Stakes] = field(default_factory=dict)
    """Of those caught, by id; empty if none of them stands to be harmed."""
    is_reckoned: bool = False
    """Whether the stakes leave out nobody."""
    reckoning: Reckoning | None = None
    """Set while the stakes are still being worked out."""

    is_begun: bool = False

    def reckon(self) -> None:
        assert self.reckoning is not None
        self.is_begun = True
        until, found = perf_counter() + _SLICE, self.reckoning
        if not any(perf_counter() > until for _ in found.work):
            harms = any(each.damage or each.drop for each in found.found.values())
            self.stakes = found.found if harms else {}
            for place, who in enumerate(dict.fromkeys(self.caught)):
                name, preview = self.previews[place]
                if who in found.found and preview.chance is not None:
                    self.previews[place] = name, preview._replace(chance=found.found[who].chance)
            self.is_reckoned, self.reckoning = found.found.keys() == set(self.caught), None


def propose(table: Table, intent: Intent, offer: Offer[Any] | None) -> Proposal:
    me = table[intent.actor]
    if offer is None:
        return _placing(table, me, intent.cell or me.at)
    fight, aim = table.fight, offer.aim
    made = Proposal(offer.label, offer.text, offer=offer)
    if isinstance(aim, Targets):
        legal = sorted(legal_targets(fight, aim), key=lambda target: distance(me, target))
        made.legal = [t.id for t in legal if offer.role != "attack" or t.side != me.side]
    if hint := _still_needed(intent, offer, made):
        made.detail, made.why_not = hint, offer.why_not
        return made
    order, made.why_not = _checked(table, intent, offer, waived=False)
    if not made.why_not:
        made.line = order.line()
    elif commands.can_waive(fight, me):
        order, impossible = _checked(table, intent, offer, waived=True)
        made.anyway = "" if impossible else order.line()
    made.area, made.route = order.area, order.route
    made.caught = [target.id for target in order.targets]
    if offer.preview and (made.line or made.anyway):
        for target in dict.fromkeys(order.targets):
            made.previews.append((target.name, offer.preview(order, target)))
        if order.targets and offer.role != "aid":
            made.reckoning = Reckoning(table.arena, table.arena.snapshot(fight), order)
            if len(fight.creatures) < _CROWD:
                made.reckon()
    if isinstance(aim, Walk) and (route := order.route):
        made.provoked = [(route.cells[at], foe.name) for at, foe in aim.provoked(fight, me, route)]
        length, names = table.rules.length, dict.fromkeys(name for _, name in made.provoked)
        made.detail = f"{length(route.cost)}, with {length(aim.budget)} to spend"
        made.detail += f" · provokes {', '.join(names)}" if names else ""
        if intent.closing_on:
            made.title = f"{offer.label} to reach {table[intent.closing_on].name}"
    elif isinstance(aim, Targets):
        picked = Counter(order.targets).items()
        made.title += " → " + ", ".join(t.name + f" ×{n}" * (n > 1) for t, n in picked)
        if len(order.targets) < aim.count < len(fight.creatures):
            made.title += f" ({len(order.targets)} of {aim.count})"
    elif isinstance(aim, Area):
        made.detail = f"Catches {_crowd(me, order.targets)}"
    return made


def _crowd(me: Creature[Any], caught: Sequence[Creature[Any]]) -> str:
    """Its own side is always named."""
    if len(foes := [each for each in caught if each.side != me.side]) <= _MOST_NAMED:
        return ", ".join(dict.fromkeys(each.name for each in caught)) or "nobody"
    return ", ".join([f"{len(foes)} enemies", *(each.name for each in caught if each not in foes)])


def _still_needed(intent: Intent, offer: Offer[Any], made: Proposal) -> str:
    aim = offer.aim
    if isinstance(aim, Targets) and not intent.targets:
        if not made.legal:
            return "Nobody is in range."
        if aim.count >= len(made.legal) > 1 and not aim.repeat:
            return "Pick any of the lit targets."
        return "Pick a lit target." if aim.count == 1 else f"Pick up to {aim.count} lit targets."
    if isinstance(aim, Walk) and not intent.cell:
        return "Pick a square."
    if isinstance(aim, Area) and not intent.cell and aim.shape.kind != "emanation":
        return "Pick a direction." if aim.shape.from_caster else "Pick a square."
    return ""


def _checked(
    table: Table, intent: Intent, offer: Offer[Any], *, waived: bool
) -> tuple[Order[Any], str]:
    targets = [table[target] for target in intent.targets]
    order = Order(table[intent.actor], offer, targets, intent.cell, dict(intent.settings), waived)
    try:
        check(table.fight, order)
    except Refused as refusal:
        return order, str(refusal)
    return order, ""


def _placing(table: Table, me: Creature[Any], at: Cell) -> Proposal:
    why_not = no_room(table.fight, me, at)
    line = "" if why_not else f"gm place {me.id} {at[0]},{at[1]}"
    detail = "As the game master: it costs no movement and provokes nothing."
    return Proposal(f"Put {me.name} here", detail, line, why_not, confirm="Place")


def usual_attack(
    table: Table, me: Creature[Any], offers: list[Offer[Any]], enemy: Creature[Any]
) -> Intent | None:
    """What a tap on an enemy means: the best attack that reaches it, or the move that would."""
    attacks = [o for o in offers if o.role == "attack" and isinstance(o.aim, Targets)]
    ready = [(o, o.aim) for o in attacks if not o.why_not and isinstance(o.aim, Targets)]

    def worth(offer: Offer[Any]) -> float:
        return offer.preview(Order(me, offer, [enemy]), enemy).worth if offer.preview else 0

    # A spell with a few castings is never what a plain tap should spend, so the first wins ties.
    if legal := [offer for offer, aim in ready if not aim.why_not(enemy)]:
        usual = legal[0] if legal[0] is attacks[0] else max(legal, key=worth)
        return Intent(me.id, usual.id, [enemy.id])
    move = next((o for o in offers if o.role == "move" and not o.why_not), None)
    for _, aim in ready if move else ():
        assert move is not None and isinstance(move.aim, Walk)
        route = move.aim.route_to(table.fight, me, enemy, aim.reach)
        if route and route.cost:
            return Intent(me.id, move.id, cell=route.cells[-1], closing_on=enemy.id)
    return Intent(me.id, attacks[0].id, [enemy.id]) if attacks else None


def usual_move(
    table: Table, me: Creature[Any], offers: list[Offer[Any]], to: Cell
) -> Intent | None:
    """What a tap on a square means: the first way of walking that gets there."""
    walks = [(o, o.aim) for o in offers if isinstance(o.aim, Walk) and o.role in ("move", "dash")]
    for offer, walk in walks:
        if not offer.why_not and table.fight.board.grid.has(walk.reach(table.fight, me)[1], to):
            return Intent(me.id, offer.id, cell=to)
    return Intent(me.id, walks[0][0].id, cell=to) if walks else None


def anchor(table: Table, me: Creature[Any], tapped: Cell) -> Cell:
    """The top-left cell of the nearest free place in which a large creature covers `tapped`."""
    x, y = tapped
    places = [(x - dx, y - dy) for dx in range(me.size) for dy in range(me.size)]
    free = [at for at in places if at != me.at and not no_room(table.fight, me, at)]
    return min(free, key=lambda at: spread(at, me.at), default=tapped)
