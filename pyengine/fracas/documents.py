"""Reads and writes what users keep and share: encounters, saves, parties and links."""

import json
import os
import re
from pathlib import Path
from typing import Any

from fracas import links, registry
from fracas.encounter import Encounter, Versioned
from fracas.errors import BadInput, FracasError, look_up, quoted
from fracas.models import reading
from fracas.packs import Pack
from fracas.parties import Party
from fracas.saves import Save
from fracas.table import Table

MAX_BYTES = 20_000_000
DEFAULT_BASE = "http://127.0.0.1:8747/"
"""Where `fracas serve` answers."""

_STEPS_IN_A_LINK = 3
_MAX_FIELDS = 10_000


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(pairs) > _MAX_FIELDS:
        raise BadInput(f"an object has more than {_MAX_FIELDS:,} fields")
    found = dict(pairs)
    if len(found) < len(pairs):
        keys = [key for key, _ in pairs]
        twice = next(key for key, kept in zip(keys, [*found, None], strict=False) if key != kept)
        raise BadInput(f"the field {quoted(twice)} is given twice")
    return found


def _text(data: bytes | str) -> str:
    if isinstance(data, str):
        return data.removeprefix("\ufeff")
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise BadInput("this is not UTF-8 text; save it as UTF-8") from None


def is_own(data: bytes | str) -> bool:
    """Whether it is meant to be a link or a file of Fracas's, however damaged."""
    text = data if isinstance(data, str) else data.decode(errors="replace").replace("\0", "")
    return links.is_link(text) or bool(re.search(r'"\s?ruleset\s?"\s{0,9}:', text, re.IGNORECASE))


def parse(data: bytes | str) -> Encounter | Save | Party | Pack:
    """The document in a file's contents, or in a link."""
    if len(data) > MAX_BYTES:
        raise BadInput(f"this is larger than {MAX_BYTES // 1_000_000} MB")
    text = _text(data)
    if links.is_link(text):
        text = _text(links.unpack(text, MAX_BYTES))
    if not text.strip():
        raise BadInput("this is empty")
    try:
        written = json.loads(text, object_pairs_hook=_without_repeats)
        if re.search(r"\\u[dD]|[\ud800-\udfff]", text):
            json.dumps(written, ensure_ascii=False).encode()  # or it could not be saved again
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise BadInput(
            f"{place}: this is not valid JSON ({error.msg.lower().removesuffix(' at')})"
        ) from None
    except RecursionError:
        raise BadInput("this is nested too deeply") from None
    except UnicodeEncodeError:
        raise BadInput("this has a damaged character: half of a surrogate pair") from None
    except BadInput:
        raise
    except ValueError:
        raise BadInput("this has a number with too many digits") from None
    if not isinstance(written, dict):
        raise BadInput('this should be one JSON object, like {"ruleset": ...}')
    keys = {key.strip().lower() for key in written}
    with reading():
        if keys & {"encounter", "state"}:
            return Save.model_validate(written)
        if "homebrew" in keys and not keys & {"members", "map", "creatures"}:
            return Pack.model_validate(written)
        return (Party if "members" in keys else Encounter).model_validate(written)


def dump(document: Versioned) -> str:
    """Compact JSON. It always states its format."""
    return document.model_dump_json()


def write(table: Table, path: str | os.PathLike[str]) -> None:
    """Save the fight to a file. If that fails, whatever the file held is still there."""
    history = table.history
    steps, points = len(history.log), len(history.past) + len(history.future)
    while len(data := dump(table.save(history.latest(steps, points, points))).encode()) > MAX_BYTES:
        if not steps and not points:
            raise FracasError(f"this fight is larger than {MAX_BYTES // 1_000_000} MB")
        steps, points = steps // 2, points // 2  # the oldest history goes, so that it opens again
    replace(path, data)


def replace(path: str | os.PathLike[str], data: bytes) -> None:
    """Write the whole file or nothing."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".fracas-{os.urandom(6).hex()}.tmp"
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise BadInput(f"cannot write {os.fspath(path)}: it is not a file that can be changed")
        file = draft.open("xb")
        try:
            with file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(f"cannot write {os.fspath(path)}: {error.strerror}") from None


def sample(sample_id: str) -> Encounter:
    paths: dict[str, Path] = {}
    for game in registry.index():
        paths |= registry.samples(game)
        if sample_id in paths:  # the other games need not be imported
            break
    found = parse(look_up("file or sample", sample_id, paths).read_bytes())
    assert isinstance(found, Encounter)
    return found


def load(source: str | os.PathLike[str]) -> Encounter | Save:
    """An encounter file, a saved fight, a share link or a sample's id."""
    name = os.fspath(source)
    if links.is_link(name):
        found = parse(name)
    elif not os.path.isfile(name) and re.fullmatch(r"[\w-]*", name):
        found = sample(name)
    else:
        try:
            with Path(name).open("rb") as file:
                found = parse(file.read(MAX_BYTES + 1))
        except OSError as error:
            raise BadInput(f"cannot read {name[:300]}: {error.strerror}") from None
    if isinstance(found, Party | Pack):
        what = type(found).__name__.lower()
        raise BadInput(f"this is a {what}, not a fight; add it to an encounter in the app")
    return found


def link(source: Encounter | Save | Table, base: str = DEFAULT_BASE) -> str:
    """A link that opens the same fight. It leaves out undo and all but the end of the log."""
    table = source if isinstance(source, Table) else Table(source)
    shared = source if isinstance(source, Encounter) else None
    document = shared or table.save(table.history.latest(_STEPS_IN_A_LINK, 0, 0))
    return links.pack(dump(document).encode(), base)
