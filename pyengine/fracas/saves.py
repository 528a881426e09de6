"""A saved fight. It holds the state itself, so fixing a rule never rewrites a fight."""

from pydantic import Field, JsonValue

from fracas.encounter import Encounter, Versioned
from fracas.history import History, Pending
from fracas.tape import Seats


class Save(Versioned):
    encounter: Encounter
    """How it began, with the map and the homebrew in use."""
    state: dict[str, JsonValue]
    pending: Pending | None = None
    seats: Seats = Field(default_factory=Seats)
    held: bool = False
    """Automatic play is waiting for a person to go on."""
    history: History = Field(default_factory=History)
