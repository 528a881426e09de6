"""Gives each key to whom it is meant for, and keeps the focus on the page while keys are in use."""

from typing import Any

import js
from pyodide.ffi import create_proxy

from fracas_web.browser.viewport import Viewport
from fracas_web.screen import Screen

_FIELDS = "input, select, textarea"
_CONTROLS = f":is(button, a[href], summary, {_FIELDS}):not(:disabled, [tabindex='-1'])"
_CHOICES = ".action, button.record, .record > .cover"
_STEPS = {"arrowup": -1, "arrowleft": -1, "arrowdown": 1, "arrowright": 1}
_ZOOMS = {"+": "in", "=": "in", "-": "out", "f": "fit"}
_MODIFIERS = ("shift", "control", "meta", "alt", "capslock", "")
_ONCE = ("enter", "n", "p", "m", *"123456789")


def _name(event: Any, key: str) -> str:
    """Such as `ctrl+shift+z`. A digit or a sign is the same key however it is typed."""
    control, shift = bool(event.ctrlKey or event.metaKey), bool(event.shiftKey and key.isalpha())
    return "ctrl+" * control + "shift+" * shift + ("space" if key == " " else key)


def _focus(within: Any, *selectors: str) -> None:
    """The first that is there to be seen."""
    for selector in filter(None, selectors):
        if (element := within.querySelector(selector)) and element.getClientRects().length:
            element.focus()
            return


class Keyboard:
    def __init__(self, viewport: Viewport) -> None:
        self._viewport = viewport
        self._in_use = False
        """Whether a key has been pressed since a pointer last was."""
        self._home = ""
        self._homing = False
        js.addEventListener("pointerdown", create_proxy(lambda _: self._use(False)))
        js.addEventListener("focusin", create_proxy(self._on_focus))

    def _use(self, in_use: bool) -> None:
        if in_use != self._in_use:
            self._in_use = in_use
            js.document.documentElement.toggleAttribute("data-keys", in_use)

    def _on_focus(self, event: Any) -> None:
        if self._in_use and event.target.matches("#world button"):
            self._viewport.reveal(event.target)

    def press(self, event: Any, screen: Screen) -> bool:
        """Returns whether the screen took the key, and wants painting."""
        target, key = event.target, str(getattr(event, "key", "")).lower()
        if key in _MODIFIERS or event.altKey:
            return False
        name, placed_by_keys = _name(event, key), self._in_use
        typing = target.matches(_FIELDS) and not (
            key == "enter" and target.matches("#prompt :not(form *)")
        )
        self._use(self._in_use or not typing or key in ("tab", "escape"))
        if event.repeat and key in _ONCE and not typing:
            event.preventDefault()  # a held key must not play the next turn too
        elif self._browse(target, name):
            event.preventDefault()
        elif js.document.getElementById("dialog").open:
            pass
        elif typing:
            if key == "escape":
                target.blur()
                _focus(js.document, screen.home())
        elif key.isdigit() and (faces := js.document.querySelector("input[name=faces]")):
            faces.focus()  # and the digit lands in it
        elif name in ("enter", "space") and placed_by_keys and target.matches("a, button, summary"):
            # The next question reuses these buttons, and must start on its own advice.
            self._homing = bool(target.closest(".dock:has(.asking)"))
        elif name in ("arrowup", "arrowdown", "space") and target.closest(".side"):
            pass  # they scroll it
        elif screen.key(name):
            event.preventDefault()
            self._homing = True
            return True
        elif name in _ZOOMS:
            self._viewport.command(_ZOOMS[name])
        elif name in _STEPS and (row := target.closest("#actions")):
            self._step(list(row.querySelectorAll("button")), target, _STEPS[name])
        return False

    def _browse(self, target: Any, name: str) -> bool:
        """Up and Down go through a list and its search box, where Enter takes the first found."""
        if name not in ("arrowup", "arrowdown", "enter"):
            return False
        searching = target.matches("[type=search]")
        within = (searching or target.matches(_CHOICES)) and target.closest("dialog, .bestiary")
        if not within:
            return False
        if name != "enter":
            choices = list(within.querySelectorAll(f"[type=search], {_CHOICES}"))
            self._step(choices, target, _STEPS[name])
        elif searching and target.value and (first := within.querySelector(_CHOICES)):
            first.click()
        return bool(searching or name != "enter")

    @staticmethod
    def _step(elements: list[Any], target: Any, step: int) -> None:
        if target in elements:
            elements[(elements.index(target) + step) % len(elements)].focus()

    def opened(self, dialog: Any) -> None:
        """A finger is left to choose its field, or the on-screen keys would cover the rest."""
        if self._in_use or not js.matchMedia("(pointer: coarse)").matches:
            first = f".modal-body {_CONTROLS}" if self._in_use else ""
            _focus(dialog, "[autofocus]", ".form :is(input, select)", "[type=search]", first)

    def settle(self, screen: Screen) -> None:
        """After a paint, which may have taken away whatever held the focus."""
        summons, screen.summons = screen.summons, ""
        homing, self._homing = self._homing, False
        if not self._in_use:
            return
        held, dialog = js.document.activeElement, js.document.getElementById("dialog")
        lost = not held or held.matches("body, :disabled, dialog:not([open]) *")
        if dialog.open:
            if lost:
                self.opened(dialog)
            return
        home, before = screen.home(), self._home
        self._home = home
        if lost or homing or summons or (home != before and held.closest(".dock, #viewport")):
            _focus(js.document, summons, home, f"main {_CONTROLS}")
