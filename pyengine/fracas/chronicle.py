"""A fight written up: who did how much, and the whole log as Markdown."""

import re
from collections import Counter
from typing import NamedTuple

from fracas import events
from fracas.display import Report
from fracas.models import one_line
from fracas.narration import narrate
from fracas.table import Table


class Tally(NamedTuple):
    name: str
    side: str
    dealt: int
    taken: int
    healing: int
    felled: int
    standing: str


HEADINGS = ("Creature", "Side", "Dealt", "Taken", "Healing given", "Felled", "At the end")


def tallies(table: Table) -> list[Tally]:
    counts, fallen = Counter[tuple[str, str | None]](), set[str]()
    last_blow: dict[str, str | None] = {}
    for event in table.log:
        if isinstance(event, events.Damaged):
            counts["dealt", event.by] += event.amount
            counts["taken", event.target] += event.amount
            last_blow[event.target] = event.by
        elif isinstance(event, events.Healed):
            counts["healing", event.by] += event.amount
        elif isinstance(event, events.StateChanged):
            if event.state in ("down", "dead") and event.target not in fallen:
                counts["felled", event.by or last_blow.get(event.target)] += 1
                fallen.add(event.target)
            elif event.state == "up":
                fallen.discard(event.target)
    found = []
    for me in table.fight.creatures:
        hp = table.rules.health(table.fight, me)
        standing = f"{hp.label} {hp.shown}/{hp.maximum}" if me.state == "up" else me.state
        dealt, taken, healing, felled = (counts[key, me.id] for key in Tally._fields[2:6])
        found.append(Tally(me.name, me.side, dealt, taken, healing, felled, standing))
    return found


def _plain(text: object) -> str:
    """So that no name becomes a link, a picture, a tag or a heading."""
    return re.sub(r"[\\`*_\[\]<>|#&~@$]|:(?=//)|(?<=www)\.|^[-+]", r"\\\g<0>", one_line(str(text)))


def inert(line: str) -> str:
    """For Markdown that a program reads too. Only what would make a tag, link or code changes."""
    starts = r"<(?=[^\s\d])|`|\](?=[(\[\]:])|:(?=//)|(?<=www)\."
    return re.sub(rf"(?i)(\\.)|{starts}", lambda found: found[1] or f"\\{found[0]}", line)


def markdown(table: Table) -> str:
    names = {me.id: me.name for me in table.fight.creatures}
    ended = f" Outcome: {table.outcome}." if table.outcome else ""
    lines = [
        f"# {_plain(table.arena.encounter.name)}",
        "",
        _plain(f"{table.rules.name}.{ended}"),
        "",
    ]
    rows = [HEADINGS, ("---",) * len(HEADINGS), *([*map(_plain, row)] for row in tallies(table))]
    lines += [f"| {' | '.join(row)} |" for row in rows]
    for step in table.steps:
        indent = ""
        for event in step:
            said = _plain(narrate(event, names))
            if isinstance(event, events.Phase):
                lines += ["", f"{'###' if event.by else '##'} {said}"]
                indent = ""
                continue
            lines += [""] * (not lines[-1].lstrip().startswith("- "))
            heads = isinstance(event, events.Acted)
            lines.append(f"- {said}" if heads else f"{indent}- {said}")
            indent = "  " if heads else indent
    return "\n".join(lines) + "\n"


def reports(table: Table) -> list[Report]:
    """The game's own, and the log."""
    file = f"{table.arena.encounter.name}.md"
    return [*table.rules.reports(table.fight), Report("log", "Log", lambda: markdown(table), file)]
