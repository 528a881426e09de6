"""Events in words."""

from collections.abc import Mapping

from fracas import events
from fracas.events import Event, Modifier, Part, Roll


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def count(number: int, noun: str) -> str:
    """`1 yard`, or `3 yards`."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def modifier_text(modifier: Modifier) -> str:
    """`+2 Cover`, or `▲ Pack Tactics` for an edge."""
    arrows = ("▲" if modifier.edge > 0 else "▼") * min(abs(modifier.edge), 6)
    value = signed(modifier.value) if modifier.value else ""
    return " ".join(filter(None, (value, arrows, modifier.label)))


def sum_text(roll: Roll) -> str:
    """`14 + 5 = 19`."""
    numbers = [part.value for part in roll.parts] + [m.value for m in roll.modifiers if m.value]
    if len(numbers) < 2:
        return str(roll.total)
    rest = "".join(f" {'−' if number < 0 else '+'} {abs(number)}" for number in numbers[1:])
    return f"{numbers[0]}{rest} = {roll.total}"


def against_text(roll: Roll) -> str:
    """`against AC 16`."""
    target = " ".join(filter(None, (roll.against, "" if roll.number is None else str(roll.number))))
    return f"against {target}" if target else ""


def _part_text(part: Part) -> str:
    return f"{part.label} {len(part.faces)}d{part.sides}: {' '.join(map(str, part.faces))}".strip()


def narrate(event: Event, names: Mapping[str, str]) -> str:
    by = names.get(event.by or "", "")
    target = names.get(getattr(event, "target", None) or "", "")
    match event:
        case events.Roll():
            detail = [*map(_part_text, event.parts), *map(modifier_text, event.modifiers)]
            total = " ".join(filter(None, (sum_text(event), against_text(event))))
            result = f": {event.result}" if event.result else ""
            heading = ", ".join(filter(None, (by, event.purpose))) + (target and f" at {target}")
            return f"{heading}: {total}{result} ({'; '.join(detail)})"
        case events.Acted():
            aimed = ", ".join(names.get(each, each) for each in event.targets)
            return f"{by}: {event.action}" + (aimed and f" → {aimed}")
        case events.Moved():
            x, y = event.path[-1] if event.path else ("?", "?")
            verb = f"moves {event.length}" if event.length else "is moved"
            return f"{target} {verb} to {x},{y}"
        case events.Damaged():
            harm = " ".join(filter(None, (str(event.amount), event.kind, "damage")))
            return f"{target} takes {harm}" + (event.note and f" ({event.note})")
        case events.Healed():
            return f"{target} heals {event.amount}"
        case events.PoolChanged() | events.StateChanged():
            return f"{target} {event.phrase}".strip()
        case events.ConditionChanged():
            return f"{target} {'gains' if event.gained else 'loses'} {event.name}"
        case events.Phase() | events.Note():
            return event.text
