"""A file's creatures as one pack."""

from collections.abc import Callable, Iterable
from typing import Any

from fracas.content import Library
from fracas.imports import Gathering, Reading
from fracas.records import Record
from fracas_dnd5e.importing.sheet import Sheet


def gathered(
    tool: str,
    given: Any,
    fill: Callable[[Record], Sheet],
    library: Library,
    remarks: Iterable[str] = (),
) -> Reading:
    """`given` is one creature or a list of them."""
    entries = given if isinstance(given, list) else [given]
    found = Gathering("dnd5e", tool, library, len(entries))
    for number, entry in enumerate(entries, 1):
        with found.entry(entry, f"entry {number}"):
            sheet = fill(Record(entry))
            found.keep(sheet.written(), sheet.doubts, sheet.unkept)
        yield number / len(entries)
    return found.imported(remarks)
