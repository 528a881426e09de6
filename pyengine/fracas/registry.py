"""Finds games through the `fracas.rulesets` entry-point group."""

from collections.abc import Mapping
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from fracas.errors import look_up
from fracas.ruleset import AnyRuleset

_index: dict[str, str] = {}


def use_index(targets: Mapping[str, str]) -> None:
    """Take `id: "module:Class"` from here, as the browser does, instead of from entry points."""
    _index.clear()
    _index.update(targets)


def index() -> Mapping[str, str]:
    if not _index:
        from importlib.metadata import entry_points  # left out of the browser's standard library

        use_index({point.name: point.value for point in entry_points(group="fracas.rulesets")})
    return _index


def ruleset(ruleset_id: str) -> type[AnyRuleset]:
    module, _, name = look_up("ruleset", ruleset_id, index()).partition(":")
    found: type[AnyRuleset] = getattr(import_module(module), name)
    return found


def samples(ruleset_id: str) -> dict[str, Path]:
    """A game's sample encounters by id."""
    return _files(ruleset_id, "samples")


def parties(ruleset_id: str) -> dict[str, Path]:
    """A game's ready-made parties by id."""
    return _files(ruleset_id, "parties")


def _files(ruleset_id: str, kind: str) -> dict[str, Path]:
    """Found without importing the game, so that looking through them all is quick."""
    spec = find_spec(look_up("ruleset", ruleset_id, index()).partition(":")[0])
    if not (spec and spec.origin):  # the page has not loaded it
        return {}
    return {path.stem: path for path in sorted(Path(spec.origin).parent.glob(f"{kind}/*.json"))}
