"""Opens what the command line names."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import typer

from fracas import BadInput, Encounter, Fault, FracasError, Save, Table, load
from fracas.documents import MAX_BYTES
from fracas.errors import quoted
from fracas_cli.terminal import complain


@contextmanager
def opened(source: str) -> Iterator[tuple[Encounter | Save, Table]]:
    """The document, and its fight. A fault ends the command, with a report."""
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
        told = reported(table.fault(error))
        if isinstance(document, Save):  # it can be damaged in ways that only show in play
            raise BadInput(f"this saved fight is damaged, or {told}") from error
        complain(told)
        raise typer.Exit(1) from error


def reported(fault: Fault) -> str:
    """Write its report, and say what happened and where that is."""
    from importlib.metadata import version
    from tempfile import NamedTemporaryFile

    when = f" on {quoted(fault.command)}" if fault.command else ""
    told = f"Fracas has a fault{when} ({fault}). The fight is as it was before"
    try:
        with NamedTemporaryFile("w", prefix="fracas-fault-", suffix=".json", delete=False) as file:
            file.write(fault.report(version("fracas")))
    except OSError:
        return f"{told}\n{fault.trace}"
    return f"{told}. Report it with this file, which `fracas repeat` runs again: {file.name}"


def read_bytes(name: str, limit: int = MAX_BYTES) -> bytes:
    """A file, or standard input for `-`."""
    try:
        if name == "-":
            data = sys.stdin.buffer.read(limit + 1) if sys.stdin else b""
        else:
            with Path(name).open("rb") as file:
                data = file.read(limit + 1)
    except OSError as error:
        raise BadInput(f"cannot read {name}: {error.strerror}") from None
    if len(data) > limit:
        raise BadInput(f"{name} is larger than {limit // 1_000_000} MB")
    return data


def read_script(name: str) -> str:
    """Bytes that are not UTF-8 do no harm in a comment; in a command, that line is refused."""
    return read_bytes(name).decode("utf-8-sig", errors="replace")
