"""What a screen gives the shell, and what it may ask of the browser in return."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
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
ARROWS = {"arrowleft": (-1, 0), "arrowright": (1, 0), "arrowup": (0, -1), "arrowdown": (0, 1)}
"""The step that each of those keys takes on a map."""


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
    drawing: bool = False
    """Whether one pointer draws, through `on_stroke`. Two fingers, or another button, still pan."""


class Upload(NamedTuple):
    """A file that was picked, dropped or pasted."""

    name: str
    size: int
    read: Callable[[], Awaitable[bytes]]


class Picture(NamedTuple):
    data: bytes
    width: int
    height: int
    """Both in pixels, as it was before any shrinking."""


class StorageError(Exception):
    """The browser refused to store something."""


class WorkerError(Exception):
    """A worker failed, or was stopped."""


class Worker(Protocol):
    def ask(self, request: str) -> Awaitable[str]:
        """What `forecast.worker.answer` makes of it, off the page's thread. One at a time."""

    def stop(self) -> None:
        """Drop what it is doing. It can be asked again."""


class Store(Protocol):
    def get(self, key: str) -> str | None: ...
    def put(self, key: str, value: str) -> None: ...
    def remove(self, key: str) -> None: ...
    def names(self) -> Iterable[str]: ...


Part = tuple[str, int, str]
"""Of a fight's history: which list it is from, its place there, and its JSON."""


class Journal(Protocol):
    """Roomy, slow storage for a fight's history."""

    def put(self, fight: str, part: str, index: int, text: str) -> None: ...
    async def before(self, fight: str, part: str, index: int) -> dict[int, str]: ...
    async def whole(self, fight: str) -> list[Part]: ...
    def remove(self, fight: str) -> None: ...

    async def put_all(self, fight: str, parts: Sequence[Part]) -> None:
        """All or none. Raises `StorageError`."""


class Gallery(Protocol):
    """Roomy storage for pictures, by id."""

    async def shrink(self, data: bytes, longest: int, *, anew: bool) -> Picture | None:
        """No side longer than that; None if it cannot be decoded. `anew` always encodes again."""

    async def put(self, picture_id: str, data: bytes) -> None:
        """It can be drawn from now on. Raises `StorageError` if it will not outlast the page."""

    async def get(self, picture_id: str) -> bytes | None: ...
    async def ids(self, *, lasting: bool = False) -> list[str]: ...
    async def remove(self, picture_id: str) -> None: ...


class Host(Protocol):
    store: Store
    journal: Journal
    address: str
    """The app's own URL, without a fragment."""

    @property
    def width(self) -> int:
        """Of the window, in pixels."""

    @property
    def gallery(self) -> Gallery: ...
    @property
    def can_share(self) -> bool:
        """Whether the system has a share sheet."""

    async def share(self, title: str, link: str) -> bool:
        """False if the sheet could not be shown. Closing it is no failure."""

    @property
    def evicts(self) -> bool:
        """Whether this is Safari's engine in a tab, which erases a site that goes unvisited."""

    def persist(self) -> Awaitable[bool]:
        """Ask the browser never to clear our storage. It is asked even if nothing awaits this."""

    async def persisted(self) -> bool: ...

    def guard(self, unsaved: bool) -> None:
        """Whether the browser should ask before it closes the page."""

    def workers(self, game: str) -> Sequence[Worker]:
        """As many as the machine can spare."""

    async def load(self, bundle: str) -> None: ...
    async def copy(self, text: str) -> bool: ...
    def set_fragment(self, fragment: str, *, replace: bool) -> None: ...
    def set_theme(self, theme: str) -> None: ...
    def download(self, name: str, text: str) -> None: ...


class Screen:
    """An element's `data-do="verb"` calls `on_verb` with its `data-arg`, then its value or form."""

    title = "Fracas"
    summons = ""
    """A selector for what takes the focus after the next paint, if keys are in use."""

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

    def home(self) -> str:
        """A selector for where the focus rests: after a key, and when what held it has gone."""
        return "#viewport"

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
