"""Looks things up in another tool's data, which is seldom as tidy as its own manual says.

Keys match in any letter case, numbers may be text, and null or blank counts as absent.
"""

import re
from collections.abc import Mapping
from typing import Any

from fracas.errors import BadInput, quoted

MAX_ITEMS = 5000
"""In one list or object."""
_NUMBER = re.compile(r"[-+]?(?:\d{1,9}(?:\.\d*)?|\.\d+)(?:e[-+]?\d)?", re.I)


class Record:
    """A path is keys joined by dots. Of several paths, the first that has a value counts."""

    def __init__(self, given: Any, where: str = "") -> None:
        self._where = where
        if given is not None and not isinstance(given, dict):
            raise BadInput(f"{where or 'this'} should be an object, not {quoted(str(given))}")
        self.fields: dict[str, Any] = {
            key.strip().lower(): value for key, value in (given or {}).items()
        }

    def __bool__(self) -> bool:
        return bool(self.fields)

    def _place(self, path: str) -> str:
        return f"{self._where}.{path}".lstrip(".")

    def _child(self, key: str) -> "Record | None":
        if isinstance(held := self.fields.get(key), dict):
            held = self.fields[key] = Record(held, self._place(key))
        return held if isinstance(held, Record) else None

    def _find(self, paths: tuple[str, ...]) -> tuple[Any, str]:
        for path in paths:
            *keys, last = path.lower().split(".")
            at: Record | None = self
            for key in keys:
                at = at._child(key) if at else None
            value = at and (at._child(last) or at.fields.get(last))
            if isinstance(value, str):
                value = value.strip() or None
            if value is not None and not (isinstance(value, Record) and not value):
                return value, self._place(path)
        return None, self._place(paths[0])

    def get(self, *paths: str) -> Any:
        return self._find(paths)[0]

    def states(self, path: str) -> bool:
        """Whether the key is there, even if null or blank. `*` is every member of a list."""
        key, _, rest = path.lower().partition(".")
        if key not in self.fields or not rest or self.fields[key] is None:
            return key in self.fields
        if rest.startswith("*."):
            return all(each.states(rest[2:]) for each in self.members(key))
        child = self._child(key)
        return child is not None and child.states(rest)

    def lacks(self, usual: Mapping[str, str]) -> list[str]:
        """`usual` has what the tool always writes: paths, with `|` between alternatives."""
        return [
            what
            for what, paths in usual.items()
            if not all(any(map(self.states, each.split("|"))) for each in paths.split())
        ]

    def put(self, path: str, value: Any) -> None:
        key, _, rest = path.lower().partition(".")
        if not rest:
            self.fields[key] = value
            return
        if (child := self._child(key)) is None:
            child = self.fields[key] = Record({}, self._place(key))
        child.put(rest, value)

    def text(self, *paths: str) -> str:
        return _text(*self._find(paths))

    def number(self, *paths: str) -> float | None:
        value, place = self._find(paths)
        if value is None:
            return None
        if not _NUMBER.fullmatch(text := _text(value, place).replace("−", "-")):
            raise BadInput(f"{place} should be a number, not {quoted(text)}")
        return float(text)

    def whole(self, *paths: str, default: int = 0) -> int:
        found = self.number(*paths)
        return default if found is None else int(found)

    def flag(self, *paths: str, default: bool = False) -> bool:
        value = self.get(*paths)
        if value is None:
            return default
        return str(value).lower() not in ("false", "no", "0", "0.0", "null", "none")

    def part(self, *paths: str) -> "Record":
        value, place = self._find(paths)
        return value if isinstance(value, Record) else Record(value or None, place)

    def items(self, *paths: str) -> list[Any]:
        """A list. A lone value is a list of one."""
        value, place = self._find(paths)
        found = value if isinstance(value, list) else [] if value is None else [value]
        if len(found) > MAX_ITEMS:
            raise BadInput(f"{place} has more than {MAX_ITEMS:,} entries")
        return [each for each in found if each is not None]

    def texts(self, *paths: str) -> list[str]:
        place = self._find(paths)[1]
        return [text for each in self.items(*paths) if (text := _text(each, place))]

    def parts(self, *paths: str) -> list["Record"]:
        place = self._find(paths)[1]
        return [
            each if isinstance(each, Record) else Record(each, f"{place}[{index}]")
            for index, each in enumerate(self.items(*paths))
        ]

    def members(self, *paths: str) -> list["Record"]:
        """The objects of a list, or of an object that holds them by id."""
        if not isinstance(held := self.get(*paths), Record):
            return self.parts(*paths)
        if len(held.fields) > MAX_ITEMS:
            raise BadInput(f"{self._place(paths[0])} has more than {MAX_ITEMS:,} entries")
        return [each for key in held.fields if (each := held._child(key))]


def _text(value: Any, place: str) -> str:
    if isinstance(value, list | dict | Record):
        raise BadInput(f"{place} should be text or a number, not a list or an object")
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value).strip()
