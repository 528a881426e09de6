"""Reads and writes what users keep and share: encounters, saves, parties and links."""

import json
import os
import re
from itertools import islice
from pathlib import Path
from typing import Any

from fracas import links, registry
from fracas.encounter import Encounter, MapFile, Versioned
from fracas.errors import BadInput, FracasError, look_up, quoted
from fracas.faults import FaultReport
from fracas.models import reading
from fracas.packs import Pack
from fracas.parties import Party
from fracas.pictures import MAX_FILE
from fracas.saves import Save
from fracas.table import Table

MAX_BYTES = 20_000_000
DEFAULT_BASE = "http://127.0.0.1:8747/"
"""Where `fracas serve` answers."""

_OWN_KEYS = r'"\s?ruleset\s?"\s{0,9}:|"map"\s{0,9}:\s{0,9}\{\s{0,99}"width"'
_MAX_FIELDS = 10_000
MAX_VALUES = 2_000_000


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(pairs) > _MAX_FIELDS:
        raise BadInput(f"an object has more than {_MAX_FIELDS:,} fields")
    found = dict(pairs)
    if len(found) < len(pairs):
        keys = [key for key, _ in pairs]
        twice = next(key for key, kept in zip(keys, [*found, None], strict=False) if key != kept)
        raise BadInput(f"the field {quoted(twice)} is given twice")
    return found


def text_of(data: bytes | str) -> str:
    if isinstance(data, str):
        return data.removeprefix("\ufeff")
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise BadInput("this is not UTF-8 text; save it as UTF-8") from None


def is_own(data: bytes | str) -> bool:
    """Whether it is meant to be a link or a file of Fracas's, however damaged."""
    text = data if isinstance(data, str) else data.decode(errors="replace").replace("\0", "")
    return links.is_link(text) or bool(re.search(_OWN_KEYS, text, re.IGNORECASE))


def _too_many(text: str) -> bool:
    """Values, counted by the marks that are in no string. It is far quicker than reading them."""

    def is_crowded(marks: str) -> bool:
        return max(marks.count(","), marks.count("[") + marks.count("{")) > MAX_VALUES

    if len(text) <= MAX_VALUES or not is_crowded(text):
        return False
    plain = text.replace("\\\\", "").replace('\\"', "") if "\\" in text else text
    if plain.count('"') > 4 * MAX_VALUES:
        return True
    return is_crowded("".join(plain.split('"')[::2]))


def json_of(text: str) -> Any:
    """Every way in which it can fail is a `BadInput`."""
    if not text.strip():
        raise BadInput("this is empty")
    if _too_many(text):
        raise BadInput(f"this holds more than {MAX_VALUES:,} values")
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
    return written


def _too_large(data: bytes | str) -> bool:
    """Pictures do not count."""
    if not MAX_BYTES < len(data) <= MAX_FILE:
        return len(data) > MAX_FILE
    in_base_64 = re.finditer(r'"(?:iVBOR|/9j/|UklGR|R0lGO|AAAA)[^"]*+"', text_of(data))
    return (
        len(data) - sum(each.end() - each.start() for each in islice(in_base_64, 10_000))
        > MAX_BYTES
    )


def parse(data: bytes | str) -> Encounter | Save | Party | Pack | MapFile:
    """The document in a file's contents, or in a link."""
    if _too_large(data):
        raise BadInput(
            f"this is larger than {MAX_BYTES // 1_000_000} MB,"
            f" or {MAX_FILE // 1_000_000} MB with its pictures"
        )
    text = text_of(data)
    linked = links.is_link(text)
    written = json_of(text_of(links.unpack(text, MAX_BYTES)) if linked else text)
    if not isinstance(written, dict):
        raise BadInput('this should be one JSON object, like {"ruleset": ...}')
    if linked:
        from fracas.abridging import in_full

        written = in_full(written)
    keys = {key.strip().lower() for key in written}
    with reading():
        if keys & {"encounter", "state"}:
            return (FaultReport if "fault" in keys else Save).model_validate(written)
        if "homebrew" in keys and not keys & {"members", "map", "creatures"}:
            return Pack.model_validate(written)
        if "map" in keys and not keys & {"ruleset", "creatures"}:
            return MapFile.model_validate(written)
        return (Party if "members" in keys else Encounter).model_validate(written)


def dump(document: Versioned) -> str:
    """Compact JSON. It always states its format."""
    return document.model_dump_json()


def write(table: Table, path: str | os.PathLike[str]) -> None:
    """Save the fight to a file. If that fails, whatever the file held is still there."""
    replace(path, fitted(table).encode())


def fitted(table: Table) -> str:
    """The fight's JSON, with as much of its history as a file may hold."""
    history = table.history
    steps, points = len(history.log), len(history.past) + len(history.future)
    while True:
        text = dump(table.save(history.latest(steps, points, points)))
        if not (_too_large(text.encode()) or _too_many(text)):
            return text
        if not steps and not points:
            raise FracasError(f"this fight is larger than {MAX_BYTES // 1_000_000} MB")
        steps, points = steps // 2, points // 2  # the oldest history goes, so that it opens again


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
                found = parse(file.read(MAX_FILE + 1))
        except OSError as error:
            raise BadInput(f"cannot read {name[:300]}: {error.strerror}") from None
    if isinstance(found, MapFile):
        raise BadInput('this is a map, not a fight; give it a "ruleset" and "creatures"')
    if isinstance(found, Party | Pack):
        what = type(found).__name__.lower()
        raise BadInput(f"this is a {what}, not a fight; add it to an encounter in the app")
    return found


def link(source: Encounter | Save | Table, base: str = DEFAULT_BASE) -> str:
    """A link that opens the same fight. It leaves out the log, undo and pictures."""
    from fracas.abridging import abridged

    table = source if isinstance(source, Table) else Table(source)
    return links.pack(abridged(source if isinstance(source, Encounter) else table), base)
