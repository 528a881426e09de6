"""Opens what the command line names."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fracas import BadInput, Encounter, FracasError, Save, Table, load
from fracas.documents import MAX_BYTES
from fracas.errors import quoted


@contextmanager
def opened(source: str) -> Iterator[tuple[Encounter | Save, Table]]:
    """The document, and its fight. A save can be damaged in ways that only show in play."""
    try:
        document = load(source)
        table = Table(document)
    except BadInput as error:
        if os.path.isfile(source):
            raise BadInput(f"{source}: {error}") from None
        raise
    try:
        yield document, table
    except (FracasError, OSError):
        raise
    except Exception as error:
        if isinstance(document, Encounter):
            raise
        cause = f"{type(error).__name__}: {quoted(error)}"
        raise BadInput(f"this saved fight is damaged, or Fracas has a fault ({cause})") from error


def read_bytes(name: str) -> bytes:
    """A file, or standard input for `-`."""
    try:
        if name == "-":
            data = sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
        else:
            with Path(name).open("rb") as file:
                data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(f"cannot read {name}: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise BadInput(f"{name} is larger than {MAX_BYTES // 1_000_000} MB")
    return data


def read_script(name: str) -> str:
    """Bytes that are not UTF-8 do no harm in a comment; in a command, that line is refused."""
    return read_bytes(name).decode("utf-8-sig", errors="replace")
