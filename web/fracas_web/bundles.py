"""The parts of the app that the page loads when it needs them: the kernel, and each game."""

import gc
import json
from collections.abc import Callable
from functools import cache
from importlib import invalidate_caches
from pathlib import Path
from typing import Any


@cache
def _built(name: str) -> dict[str, Any]:
    """A file that the site build puts beside this module."""
    found: dict[str, Any] = json.loads(Path(__file__).with_name(name).read_bytes())
    return found


def catalog() -> dict[str, Any]:
    """What `fracas_web.catalog.catalog()` returned when the site was built."""
    return _built("catalog.json")


@cache
def _sprite() -> str:
    return Path(__file__).with_name("icons.svg").read_text()


def symbols(names: list[str]) -> str:
    """Those of the games' icons. They come with the kernel, and are too many to put on the page."""
    sprite, end = _sprite(), "</symbol>"
    starts = (sprite.find(f'<symbol id="i-{name}"') for name in names)
    return "".join(sprite[at : sprite.index(end, at) + len(end)] for at in starts if at >= 0)


@cache
def _import(name: str) -> None:
    invalidate_caches()
    # Importing makes many objects that live for good, and the collector would keep visiting them.
    gc.disable()
    try:
        from fracas import registry

        if name == "kernel":
            registry.use_index(_built("rulesets.json"))
        else:
            registry.ruleset(name)
        gc.freeze()
    finally:
        gc.enable()


def in_a_worker() -> Callable[[str], str]:
    """What answers a worker's requests. Its bundles are unpacked already."""
    _import("kernel")
    from fracas_web.forecast.worker import answer

    return answer


async def load(name: str) -> None:
    """Fetch and import `"kernel"`, or with it a game by its id. Call it as often as needed.

    `"qr"` makes the library for QR codes importable, and `"yaml"` PyYAML.
    An id that is no game's loads the kernel alone, which then has the words to refuse it.
    Raises ConnectionError if a download fails; a later call tries again.
    """
    from js import fracasLoader
    from pyodide.ffi import JsException

    games = [game for game in _built("rulesets.json") if game == name.casefold()]
    try:
        await fracasLoader.install("libraries", "kernel", *games, *{name} & {"qr", "yaml"})
    except JsException as error:
        raise ConnectionError(
            "Part of Fracas could not be downloaded. Check your connection, then reload the page."
        ) from error
    for bundle in ("kernel", *games):
        _import(bundle)
