"""What a screen gives the shell, and what it may ask of the browser in return."""

from collections.abc import Awaitable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from htpy import Node
from markupsafe import Markup

Keyed = list[tuple[str, Markup]]
"""Elements by their id. Only those that differ from the last paint are touched."""

Marks = dict[str, str]
"""A class for each of some keyed elements, such as `actor`. Changing it redraws nothing."""

Regions = dict[str, Markup | Keyed | Marks]
"""The contents of the frame's elements, by their id; and last of all, any `marks`."""

Cell = tuple[int, int]
Reply = Awaitable[None] | None


class Stage(NamedTuple):
    """The map on a screen, for the camera."""

    width: int
    height: int
    focus: Sequence[Cell] = ()
    """Cells to keep in view."""
    glides: Mapping[str, Sequence[Cell]] = {}
    """The path that each token, by element id, has just taken."""
    whole: bool = False
    """Whether to open on all of the map, however small that makes a cell."""


class StorageError(Exception):
    """The browser refused to store something."""


class Store(Protocol):
    def get(self, key: str) -> str | None: ...
    def put(self, key: str, value: str) -> None: ...
    def remove(self, key: str) -> None: ...
    def names(self) -> Iterable[str]: ...


class Journal(Protocol):
    """Roomy, slow storage for the older parts of a fight."""

    def put(self, fight: str, part: str, index: int, text: str) -> None: ...
    async def before(self, fight: str, part: str, index: int) -> dict[int, str]: ...
    def remove(self, fight: str) -> None: ...


class Host(Protocol):
    store: Store
    journal: Journal
    address: str
    """The app's own URL, without a fragment."""

    @property
    def width(self) -> int:
        """Of the window, in pixels."""

    async def load(self, bundle: str) -> None: ...
    async def copy(self, text: str) -> bool: ...
    def set_fragment(self, fragment: str, *, replace: bool) -> None: ...
    def set_theme(self, theme: str) -> None: ...
    def download(self, name: str, text: str) -> None: ...


class Screen:
    """An element's `data-do="verb"` calls `on_verb` with its `data-arg`, then its value or form."""

    title = "Fracas"

    def frame(self) -> Node:
        """Drawn once."""
        raise NotImplementedError

    def regions(self) -> Regions:
        return {}

    def stage(self) -> Stage | None:
        return None

    def wait(self) -> int | None:
        """Milliseconds until `on_tick` is wanted."""
        return None

    def key(self, name: str) -> bool:
        """Handle a key such as `n` or `ctrl+z`; False leaves it to the browser."""
        return False

    def recover(self) -> None:
        """A handler has failed. Drop whatever it left half done."""

    def leave(self) -> None:
        """Another screen is about to be shown."""

    def handler(self, verb: str) -> Any:
        return find_handler(self, verb)


def find_handler(owner: object, verb: str) -> Any:
    return getattr(owner, f"on_{verb.replace('-', '_')}", None)
