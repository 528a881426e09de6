"""Reads and writes what users keep and share: encounters, saves, parties and links."""

import json
import os
from pathlib import Path
from typing import Any

from fracas import links, registry
from fracas.encounter import Encounter, Versioned
from fracas.errors import BadInput, look_up
from fracas.models import reading
from fracas.parties import Party
from fracas.saves import Save
from fracas.table import Table

MAX_BYTES = 20_000_000
DEFAULT_BASE = "http://127.0.0.1:8747/"
"""Where `fracas serve` answers."""

_STEPS_IN_A_LINK = 3


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        keys = [key for key, _ in pairs]
        twice = next(key for key, kept in zip(keys, [*found, None], strict=False) if key != kept)
        raise BadInput(f"the field {twice!r} is given twice")
    return found


def parse(data: bytes | str) -> Encounter | Save | Party:
    """The document in a file's contents, or in a link."""
    if len(data) > MAX_BYTES:
        raise BadInput(f"this is larger than {MAX_BYTES // 1_000_000} MB")
    if isinstance(data, str):
        data = links.unpack(data, MAX_BYTES) if links.is_link(data) else data.encode()
    if not data.strip():
        raise BadInput("this is empty")
    try:
        written = json.loads(data, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise BadInput(f"{place}: this is not valid JSON ({error.msg.lower()})") from None
    except UnicodeDecodeError:
        raise BadInput("this is not UTF-8 text; save it as UTF-8") from None
    except RecursionError:
        raise BadInput("this is nested too deeply") from None
    except ValueError as error:
        raise BadInput(str(error).partition(":")[0]) from None
    if not isinstance(written, dict):
        raise BadInput('this should be one JSON object, like {"ruleset": ...}')
    keys = {key.strip().lower() for key in written}
    with reading():
        if keys & {"encounter", "state"}:
            return Save.model_validate(written)
        return (Party if "members" in keys else Encounter).model_validate(written)


def dump(document: Versioned) -> str:
    """Compact JSON. It always states its format."""
    return document.model_dump_json()


def sample(sample_id: str) -> Encounter:
    paths = {name: p for game in registry.index() for name, p in registry.samples(game).items()}
    found = parse(look_up("file or sample", sample_id, paths).read_bytes())
    assert isinstance(found, Encounter)
    return found


def load(source: str | os.PathLike[str]) -> Encounter | Save:
    """An encounter file, a saved fight, a share link or a sample's id."""
    name = os.fspath(source)
    if links.is_link(name):
        found = parse(name)
    elif not os.path.exists(name):
        found = sample(name)
    else:
        try:
            with Path(name).open("rb") as file:
                found = parse(file.read(MAX_BYTES + 1))
        except OSError as error:
            raise BadInput(f"cannot read {name}: {error.strerror}") from None
    if isinstance(found, Party):
        raise BadInput("this is a party, not a fight; add it to an encounter in the app")
    return found


def link(source: Encounter | Save | Table, base: str = DEFAULT_BASE) -> str:
    """A link that opens the same fight. It leaves out undo and all but the end of the log."""
    table = source if isinstance(source, Table) else Table(source)
    shared = source if isinstance(source, Encounter) else None
    document = shared or table.save(table.history.latest(_STEPS_IN_A_LINK, 0, 0))
    return links.pack(dump(document).encode(), base)
