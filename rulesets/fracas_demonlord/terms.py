"""The words that changed between the game's preview and its book."""

ASSET = "asset"
COMPLICATION = "complication"
DEFENSE = "Armor Rating"
REACTION_ROLL = "reaction roll"


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def edge(net: int) -> str:
    """` with 2 assets`, or nothing when they cancel."""
    return f" with {count(abs(net), ASSET if net > 0 else COMPLICATION)}" if net else ""
