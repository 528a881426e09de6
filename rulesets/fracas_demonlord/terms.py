"""The words that changed between the game's preview and its book."""

from typing import NamedTuple

from fracas.narration import count

SHORT_RANGE = 5
"""In yards, as published. Whatever the preview borrows keeps its published yards."""


def named(key: str) -> str:
    return key.replace("-", " ").capitalize()


class Words(NamedTuple):
    boon: str
    bane: str
    defense: str
    resistance: str
    """A roll against 10 to avoid something."""
    task: str
    """A roll against 10 to do something."""
    triggered: str

    def edge(self, net: int) -> str:
        """` with 2 boons`, or nothing when they cancel."""
        return f" with {count(abs(net), self.boon if net > 0 else self.bane)}" if net else ""

    def say(self, template: str) -> str:
        """Fill in one of our own texts, which name these words in braces."""
        return template.format(**self._asdict())


PREVIEW = Words(
    "asset", "complication", "Armor Rating", "reaction roll", "action roll", "extra action"
)
PUBLISHED = Words("boon", "bane", "Defense", "challenge roll", "challenge roll", "triggered action")
