"""The log as cards: one for each step, with every roll's dice, modifiers and target number."""

from functools import lru_cache
from itertools import chain, repeat

import htpy as h
from htpy import Node
from markupsafe import Markup

from fracas import Table, events
from fracas.events import Event, Modifier, Roll
from fracas.fight import GM
from fracas.narration import against_text, modifier_text, narrate, sum_text
from fracas_web.screen import Keyed
from fracas_web.widgets import button, markup, tool

_PAGE = 30
_OPENING = 8
"""Steps drawn as a fight opens, which is as many as fit. More are added as it goes on."""


@lru_cache(maxsize=512)
def _die(sides: int, face: int, dropped: bool) -> Markup:
    return markup(h.span(class_=f"die d{sides}{' dropped' * dropped}", title=f"d{sides}")[face])


@lru_cache(maxsize=512)
def chip(modifier: Modifier) -> Markup:
    weight = modifier.edge or modifier.value
    kind = "chip" + (" for" if modifier.edge > 0 else " against" if weight < 0 else "")
    return markup(h.span(class_=kind)[modifier_text(modifier)])


def _dice(part: events.Part, tint: int) -> Markup:
    """Where one die of several was kept, the others are dimmed."""
    size = abs(part.value)
    kept = part.faces.index(size) if len(part.faces) > 1 and size in part.faces else None
    faces = (_die(part.sides, f, kept not in (None, n)) for n, f in enumerate(part.faces))
    label = Markup("<small>%s</small>") % part.label if part.label else ""
    return Markup('<span class="dice tint-%d">%s%s</span>') % (tint, label, Markup().join(faces))


class Log:
    def __init__(self, *, editable: bool = True) -> None:
        self._editable = editable
        self._names = {GM: "Game master"}
        self._first: int | None = None
        self._length = _PAGE
        self._drawn: dict[int, tuple[list[Event], Markup, Markup]] = {}

    def _roll(self, roll: Roll, leader: str | None) -> Node:
        who = self._names.get(roll.by or "", "") if roll.by != leader else ""
        result = roll.result and h.span(class_=f"result {roll.tone}")[roll.result]
        rivals = len(roll.parts) > 1 and all(part.label for part in roll.parts[:2])
        rivals = rivals and roll.parts[0].sides == roll.parts[1].sides
        tints = chain((1, 2) if rivals else (), repeat(0))  # like dice that differ only in name
        shown = [*map(_dice, roll.parts, tints), *(chip(m) for m in roll.modifiers if m.label)]
        dice = sum(len(part.faces) for part in roll.parts)
        bare = dice <= 1 and all(m.label in ("", roll.purpose) for m in roll.modifiers)
        return h.div(class_="roll" if roll.result else "roll sum")[
            h.p[
                h.span(".purpose")[": ".join(filter(None, (who, roll.purpose)))],
                " ",
                h.b[sum_text(roll)],
                f" {against_text(roll)} ",
                result,
            ],
            None if bare else Markup('<p class="breakdown">%s</p>') % Markup().join(shown),
        ]

    def _line(self, event: Event, leader: str | None) -> Node:
        if isinstance(event, Roll):
            return self._roll(event, leader)
        if isinstance(event, events.Acted):
            aimed = ", ".join(self._names.get(each, each) for each in dict.fromkeys(event.targets))
            name = self._names.get(event.by, event.by)
            return h.h4[name, " ", h.span[event.action + (aimed and f" → {aimed}")]]
        if isinstance(event, events.Moved) and event.length:
            return h.p(".moved")[f"{self._names.get(event.target, '')} moves {event.length}"]
        if isinstance(event, events.Moved):
            return h.p(".moved")[f"{self._names.get(event.target, '')} is moved"]
        ruling = isinstance(event, events.Note) and event.ruling
        return h.p(class_="ruling" if ruling else event.type)[narrate(event, self._names)]

    def _body(self, step: list[Event]) -> Markup:
        """Headings stand between cards; a lone move is a line, and not a card."""
        parts: list[Node] = []
        card: list[Node] = []
        leader, plain = None, True
        for event in [*step, None]:
            if event is None or isinstance(event, events.Phase):
                parts.append(bool(card) and h.div(class_="aside" if plain else "card")[card])
                parts.append(h.h3[event.text] if event else None)
                card, leader, plain = [], None, True
                continue
            leader = event.by if isinstance(event, events.Acted) else leader
            plain = plain and isinstance(event, events.Moved | events.ConditionChanged)
            card.append(self._line(event, leader))
        return markup(parts)

    def _entry(self, number: int, step: list[Event]) -> tuple[list[Event], Markup, Markup]:
        known = self._drawn.get(number)
        if known is None or (known[0] is not step and known[0] != step):
            body = self._body(step)
            rolled = self._editable and any(isinstance(e, Roll) and e.parts for e in step)
            edit = rolled and _EDIT % number
            whole = Markup('<div id="step-%d">%s%s</div>') % (number, body, edit or "")
            known = self._drawn[number] = (step, body, whole)
        return known

    def show_more(self) -> None:
        self._first, self._length = 0, self._length + _PAGE

    def cards(self, table: Table) -> Keyed:
        steps, start = table.steps, table.history.log_start
        end = start + len(steps)
        opening = max(0, end - _OPENING)
        self._first = opening if self._first is None else min(self._first, opening)
        numbers = range(max(start, self._first, end - self._length), end)
        names = {me.id: me.name for me in table.fight.creatures}
        found = self.draw(names, [(n, steps[n - start]) for n in numbers])
        return [("earlier", _EARLIER)] * (numbers.start > start) + found

    def draw(self, names: dict[str, str], steps: list[tuple[int, list[Event]]]) -> Keyed:
        self._names |= names
        self._drawn = {number: self._entry(number, step) for number, step in steps}
        return [(f"step-{number}", whole) for number, (_, _, whole) in self._drawn.items()]

    def latest(self, count: int) -> Keyed:
        """The cards among the last steps, for the map while the log is out of sight."""
        recent = list(self._drawn.items())[max(0, len(self._drawn) - count) :]
        cards = [(f"latest-{n}", body) for n, (_, body, _) in recent if 'class="card"' in body]
        return [(key, Markup('<div id="%s">%s</div>') % (key, body)) for key, body in cards[-3:]]


_EDIT = markup(tool("edit", "Edit roll", "edit-roll", "%d"))
_EARLIER = markup(button("Show earlier", "earlier", kind="quiet", id="earlier"))
