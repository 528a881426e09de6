"""Brings the page into line with a screen's regions, touching only what has changed."""

from typing import Any

import js
from markupsafe import Markup
from pyodide.ffi import to_js

from fracas_web.screen import Keyed, Marks, Regions

_INSIDE = to_js({"morphStyle": "innerHTML"}, dict_converter=js.Object.fromEntries)

_IN_USE = ":focus-within, :active, dialog"
"""What must be morphed, to keep the focus or a press. Replacing the rest is faster."""
_TOP = 8
"""A list with `data-rewinds` scrolls back to its top when any of its first few changes."""


class Painter:
    def __init__(self) -> None:
        self._shown: Regions = {}
        self._marks: Marks = {}
        self._find = js.document.getElementById
        self._morph = js.Idiomorph.morph

    def reset(self, root: str, frame: str) -> None:
        self._find(root).innerHTML = frame
        self._shown, self._marks = {}, {}

    def paint(self, regions: Regions) -> set[str]:
        """Returns the regions that changed."""
        changed = set()
        for name, content in regions.items():
            before = self._shown.get(name)
            if isinstance(content, dict):
                self._mark(content)
                continue
            if content == before:
                continue
            changed.add(name)
            self._shown[name] = content
            if isinstance(content, list):
                self._paint_list(name, before if isinstance(before, list) else [], content)
            elif before and (element := self._find(name)).matches(_IN_USE):
                self._morph(element, str(content), _INSIDE)
            else:
                self._find(name).innerHTML = str(content)
        return changed

    def _mark(self, marks: Marks) -> None:
        for key, mark in self._marks.items():
            if marks.get(key) != mark and (element := self._find(key)):
                element.classList.remove(mark)
        for key, mark in marks.items():
            if self._marks.get(key) != mark:
                self._find(key).classList.add(mark)
        self._marks = dict(marks)

    def _paint_list(self, name: str, before: Keyed, after: Keyed) -> None:
        parent, old, new = self._find(name), dict(before), dict(after)
        kept = [key for key in old if key in new]
        self._marks = {k: mark for k, mark in self._marks.items() if old.get(k) == new.get(k)}
        if parent.hasAttribute("data-rewinds") and list(old)[:_TOP] != list(new)[:_TOP]:
            parent.scrollTop = 0
        if not kept:
            parent.innerHTML = "".join(new.values())
            return
        for key in old.keys() - new.keys():
            self._find(key).remove()
        in_place = iter(kept)
        next_kept, previous = next(in_place, None), None
        placed: set[str] = set()
        for key, html in after:
            if key == next_kept:
                next_kept = next((other for other in in_place if other not in placed), None)
            else:
                self._insert(parent, previous, key if key in old else None, html)
                placed.add(key)
            if key in old and old[key] != html:
                if (element := self._find(key)).matches(_IN_USE):
                    self._morph(element, str(html))
                else:
                    element.outerHTML = str(html)
            previous = key

    def _insert(self, parent: Any, after: str | None, moved: str | None, html: Markup) -> None:
        anchor, where = (self._find(after), "afterend") if after else (parent, "afterbegin")
        if moved:
            anchor.insertAdjacentElement(where, self._find(moved))
        else:
            anchor.insertAdjacentHTML(where, str(html))
