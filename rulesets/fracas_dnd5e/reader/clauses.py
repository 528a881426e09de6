"""Reads an action clause by clause. It stops at the first sentence that it cannot finish."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from fracas_dnd5e.reader.wording import Json, Speaker, Unread, pattern

Handler = TypeVar("Handler", bound=Callable[..., None])

_CLAUSES: list[tuple[str, Callable[..., None]]] = []
_JOINT = re.compile(r"(\.(?: |$)|$)|[,;]? and |[,;] |—| ")


def clause(written: str) -> Callable[[Handler], Handler]:
    """Register `handler(draft, *groups)`. Of the clauses that match, the longest is taken."""

    def register(handler: Handler) -> Handler:
        _CLAUSES.append((written + r"(?![\w'-])", handler))
        return handler

    return register


@dataclass
class Draft:
    """An action as far as it has been read, and where the next clause belongs."""

    speaker: Speaker
    name: str
    action: Json = field(default_factory=lambda: {"steps": []})
    into: list[Json] | None = None
    """The list that the next step joins; None where the text leaves that unclear."""
    save: Json | None = None
    last: Json | None = None
    """The latest lasting effect."""
    throughout: list[str] = field(default_factory=list)
    """The predicates on every step until the next label."""
    room: int = 0
    """How many it can have swallowed, if the text has said."""
    # The rest hold until the sentence ends.
    when: list[str] = field(default_factory=list)
    fresh: list[Json] = field(default_factory=list)
    """The lasting effects that a duration would apply to."""
    within: Json | None = None
    """The effect that `While Poisoned, ...` is adding to."""
    until: str | None = None
    closes: bool = False
    """Whether `into` ends with the sentence, as after `or be knocked prone`."""

    def __post_init__(self) -> None:
        self.into = self.action["steps"]

    @property
    def aimed(self) -> bool:
        return bool({"reach", "range", "area"} & set(self.action))

    def add(self, step: Json, *when: str) -> Json:
        if self.into is None or self.within is not None:
            raise Unread
        if needs := [*self.throughout, *self.when, *when]:
            step["when"] = needs
        self.into.append(step)
        return step

    def on_target(self, step: Json, *when: str) -> Json:
        if not self.aimed:
            raise Unread
        return self.add(step, *when)

    def apply(self, **fields: object) -> Json:
        timed = {"until": self.until} if self.until else {}
        self.last = self.on_target({"do": "apply", **fields, **timed})
        self.fresh.append(self.last)
        return self.last

    def effect(self) -> Json:
        """The lasting effect that the text is still speaking of."""
        if not (found := self.within or self.last):
            raise Unread
        return found

    def modify(self, *modifiers: Json) -> None:
        own = next((each for each in self.fresh if "name" in each), None)
        effect = self.within or own or self.apply(name=self.name)
        effect.setdefault("modifiers", []).extend(modifiers)

    def end_sentence(self) -> None:
        if self.until and not self.fresh:
            raise Unread
        self.when, self.fresh, self.within, self.until = [], [], None, None
        if self.closes:
            self.into, self.closes = None, False


def _consume(draft: Draft, text: str) -> int:
    """How much of the text was read, in whole sentences."""
    at = done = 0
    while at < len(text):
        matches = [(m, h) for written, h in _CLAUSES if (m := pattern(written).match(text, at))]
        if not matches:
            return done
        found, handler = max(matches, key=lambda each: each[0].end())
        if not (joint := _JOINT.match(text, found.end())):
            return done
        try:
            handler(draft, *found.groups(""))
            at = joint.end()
            if joint[1] is not None:
                draft.end_sentence()
                done = at
        except Unread:
            return done
    return done


def read_clauses(speaker: Speaker, name: str, text: str) -> tuple[Draft, str]:
    """What the plain text says, and the rest of it from the first sentence that is unclear."""
    draft = Draft(speaker, name)
    if (done := _consume(draft, text)) < len(text):
        draft = Draft(speaker, name)
        _consume(draft, text[:done])
    return draft, text[done:]
