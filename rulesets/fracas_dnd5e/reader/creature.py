"""One stat block as a creature. What is not wholly understood keeps its text, for the GM."""

import re
import textwrap
from collections.abc import Callable

from fracas.errors import BadInput
from fracas.models import reading, slug
from fracas_dnd5e.reader import aims, deeds, harms  # noqa: F401 (they register the clauses)
from fracas_dnd5e.reader.clauses import read_clauses
from fracas_dnd5e.reader.header import Header
from fracas_dnd5e.reader.layout import Layout, Part
from fracas_dnd5e.reader.multiattack import read_multiattack
from fracas_dnd5e.reader.spells import spellcasting
from fracas_dnd5e.reader.traits import known_trait
from fracas_dnd5e.reader.wording import Json, Speaker, Unread, bare, pattern
from fracas_dnd5e.schema.actions import Action
from fracas_dnd5e.schema.blocks import RESERVED

_COSTS = {"bonus": "bonus-action", "reaction": "reaction", "legendary": "legendary", "lair": "lair"}
_LIMITS: dict[str, Callable[..., Json]] = {
    "recharges? ([2-6])(?: ?- ?6)?": lambda least: {"recharge": int(least)},
    "N/day": lambda uses: {"uses": int(uses)},
    "N/turn": lambda uses: {"uses": int(uses), "per": "turn"},
    "recharges? after a short or long rest": lambda: {"uses": 1, "per": "short-rest"},
    "recharges? after a long rest": lambda: {"uses": 1},
    "costs N actions": lambda price: {"price": int(price)},
}
_LEGENDARY = (
    r"legendary action uses: N(?: \(N in lair\))?\.(?: immediately after another creature's turn,"
    r" @ can expend a use to take one of the following actions\. @ regains all expended uses"
    r" at the start of each of its turns\.)?|@ can take N legendary"
    r" actions, choosing from the options below\."
    r"(?: only one legendary action (?:option )?can be used at a time,? and only at the end of"
    r" another creature's turn\. @ regains spent legendary actions at the start of its turn\.)?"
)
_RESISTANCE = r"if @ fails a save, it can choose to succeed instead\.?"
_ICONS = {
    "aberration": "tentacles-skull", "beast": "paw-print", "celestial": "angel-wings",
    "construct": "golem-head", "dragon": "dragon-head", "elemental": "tornado", "fey": "fairy",
    "fiend": "devil-mask", "giant": "giant", "humanoid": "cowled", "monstrosity": "monster-grasp",
    "ooze": "slime", "plant": "evil-tree", "undead": "dread-skull",
}  # fmt: skip
_NOTE = 1900
"""The longest piece of text that fits in a note."""


def _pieces(text: str) -> list[str]:
    return textwrap.wrap(text, _NOTE) if len(text) > _NOTE else [text.strip()]


class Creature:
    """`block` is the result, with all that is `left` in its `manual`."""

    def __init__(self, layout: Layout) -> None:
        self.speaker = Speaker(layout)
        self.left: list[str] = []
        self.block = Header(layout, self.left, self.speaker.doubts).block
        self.block["icon"] = _ICONS[self.block["type"]]
        # A Multiattack may name spells, so it is read last.
        for part in sorted(layout.parts, key=lambda part: part.name.startswith("Multiattack")):
            self.read(part)
        if any(each.get("cost") == "legendary" for each in self.block.get("actions", ())):
            if "legendary" not in self.block:
                self.speaker.doubts.append("it is given the usual 3 Legendary Action uses")
            self.block.setdefault("legendary", {"uses": 3})
        self.block["manual"] = [piece for each in self.left for piece in _pieces(each)]

    def add(self, key: str, written: Json) -> None:
        self.block.setdefault(key, []).append(written)

    def leave(self, part: Part) -> None:
        self.left.append(f"{part.name or part.section.title()}: {part.text}")

    def read(self, part: Part) -> None:
        text = self.speaker.plain(part.text)
        name = bare(part.name)
        if not name:
            self._preamble(part, text)
        elif name.lower() == "multiattack":
            self._multiattack(part, text)
        elif self._spells(part, text) or self._resistance(part, text):
            pass
        elif part.section == "trait":
            self._trait(part, text)
        else:
            self._action(part, text)

    def _preamble(self, part: Part, text: str) -> None:
        found = pattern(_LEGENDARY).match(text) if part.section == "legendary" else None
        if found:
            self.block["legendary"] = {"uses": int(found[1] or found[3])}
            if found[2]:
                self.block["legendary"]["in_lair"] = int(found[2])
        if not found or found.end() < len(text):
            self.leave(part)

    def _multiattack(self, part: Part, text: str) -> None:
        spells = [s["spell"] for each in self.block.get("spellcasting", ()) for s in each["spells"]]
        try:
            parts = read_multiattack(self.speaker, text, spells)
            named = {key for each in parts for key in each["of"]}
            known = {*spells, *(slug(each["name"]) for each in self.block.get("actions", ()))}
            if "multiattack" in self.block or len(parts) > 8 or named - known:
                raise Unread
            self.block["multiattack"] = parts
            if "(" in part.name:
                self.leave(part)
        except Unread:
            self.leave(part)

    def _spells(self, part: Part, text: str) -> bool:
        remarks: list[str] = []
        if self._limits(part) or not (casting := spellcasting(text, remarks)):
            return False
        self.add("spellcasting", casting)
        self.left += remarks
        return True

    def _resistance(self, part: Part, text: str) -> bool:
        uses = re.search(r"\((\d)/day(?:, or (\d)/day in lair)?\)", part.name.lower())
        if not (uses and pattern(_RESISTANCE).fullmatch(text)):
            return False
        in_lair = {"in_lair": int(uses[2])} if uses[2] else {}
        self.block["legendary_resistance"] = {"uses": int(uses[1]), **in_lair}
        return True

    def _trait(self, part: Part, text: str) -> None:
        name = bare(part.name)
        if name == part.name and (trait := known_trait(self.speaker, name, text)):
            self.add("traits", {"name": name, **trait})
            return
        # The 2014 books list bonus actions among the traits.
        draft, rest = read_clauses(self.speaker, name, text)
        if draft.action.get("cost") and not rest:
            self._action(part, text)
        else:
            self.leave(part)

    def _limits(self, part: Part) -> Json | None:
        """What the brackets after its name say; None if that is not understood."""
        limits: Json = {}
        for words in re.findall(r"[^;,)]+", part.name.lower().partition("(")[2]):
            matches = (
                (pattern(each).fullmatch(words.strip()), make) for each, make in _LIMITS.items()
            )
            if not (made := next((make(*m.groups()) for m, make in matches if m), None)):
                return None
            limits |= made
        return limits

    def _action(self, part: Part, text: str) -> None:
        name, limits = self._free_name(part), self._limits(part)
        base: Json = {"name": name, "cost": _COSTS.get(part.section, "action")}
        draft, rest = read_clauses(self.speaker, name, text)
        action = base | draft.action | (limits or {})
        edge = action.pop("advantage", None)
        if part.section == "other" or not self._playable(action):
            action, rest, edge = base | (limits or {}), text, None
        if rest or limits is None or not text:
            action["note"] = _pieces(part.text)[0] or name
            if action.get("steps") and rest:
                reminder = {"do": "note", "text": f"{name}: part of this is the game master’s"}
                action["then"] = [*action.get("then", ()), reminder]
            self.leave(part)
        if edge:
            modifier = {
                "on": "attack",
                "grant": "advantage",
                "when": [f"action:{slug(name)}", *edge],
            }
            self.add("traits", {"name": name, "modifiers": [modifier]})
        self.add("actions", action)

    def _free_name(self, part: Part) -> str:
        """Its name, told apart from the common actions and from its other actions."""
        taken = {*RESERVED, *(slug(each["name"]) for each in self.block.get("actions", ()))}
        name = bare(part.name)
        names = (name, f"{name} ({part.section})", f"{name} (line {part.line})")
        return next((each for each in names if slug(each) not in taken), name)

    @staticmethod
    def _playable(action: Json) -> bool:
        steps = action["steps"]
        if any(step["do"] == "save" and not step["on_fail"] for step in steps):
            return False
        if action["cost"] == "reaction" and "trigger" not in action:
            return bool(steps) and steps[0]["do"] == "cast"
        try:
            with reading():
                Action.model_validate(action)
        except BadInput:
            return False
        return True
