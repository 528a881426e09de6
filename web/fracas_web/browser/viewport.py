"""The map's gestures: a tap, a drag that starts on a token, one finger to pan and two to pinch."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import dist, exp
from typing import Any

import js
from pyodide.ffi import to_js

from fracas_web.board.camera import Camera
from fracas_web.screen import Cell, Stage

_SLOP = 8
"""Pixels that a pointer may wander and still be a tap."""


@dataclass
class _Press:
    start: tuple[float, float]
    token: str = ""
    door: str = ""
    grip: Cell = (0, 0)
    """Which of a large token's cells is held."""
    moved: bool = False
    over: Cell | None = None
    draws: bool = False


def _options(values: object) -> Any:
    return to_js(values, dict_converter=js.Object.fromEntries)


class Viewport:
    def __init__(self, dispatch: Callable[..., None]) -> None:
        self._dispatch = dispatch
        self._camera: Camera | None = None
        self._corner = (0.0, 0.0)
        self._style = ""
        self._focus: Sequence[Cell] = ()
        self._pointers: dict[int, tuple[float, float]] = {}
        self._press: _Press | None = None
        self._hovered: Cell | None = None
        self._drawing = False
        self._world: Any = None
        self._still = js.matchMedia("(prefers-reduced-motion: reduce)")

    def reset(self) -> None:
        """The screen or the window's size has changed."""
        self._camera, self._style, self._focus = None, "", ()
        self._pointers, self._press = {}, None

    def show(self, stage: Stage | None) -> None:
        if stage is None:
            return
        camera, self._drawing = self._camera, stage.drawing
        if camera is None or (camera.columns, camera.rows) != (stage.width, stage.height):
            box = js.document.getElementById("viewport").getBoundingClientRect()
            self._corner, self._world = (box.left, box.top), js.document.getElementById("world")
            camera = self._camera = Camera(stage.width, stage.height, box.width, box.height)
            if stage.whole:
                camera.fit()
        if stage.focus != self._focus and not self._pointers:
            self._focus = stage.focus
            camera.show(stage.focus)
        self._apply()
        for element_id, path in () if self._still.matches else stage.glides.items():
            frames = _options([{"translate": f"{x}em {y}em"} for x, y in path])
            timing = _options({"duration": min(140 + 55 * len(path), 520), "easing": "ease-in-out"})
            js.document.getElementById(element_id).animate(frames, timing)

    def _apply(self) -> None:
        if camera := self._camera:
            style = (
                f"font-size:{camera.cell:.3f}px;width:{camera.columns}em;height:{camera.rows}em;"
                f"translate:{camera.x:.0f}px {camera.y:.0f}px"
            )
            if style != self._style:
                self._style = self._world.style.cssText = style

    def command(self, name: str) -> None:
        if camera := self._camera:
            if name == "fit":
                camera.fit()
            else:
                camera.zoom(1.3 if name == "in" else 1 / 1.3, camera.width / 2, camera.height / 2)
            self._apply()

    def reveal(self, element: Any) -> None:
        """Bring a token or a door into view."""
        if camera := self._camera:
            box = element.getBoundingClientRect()
            x, y = box.left + box.width / 2, box.top + box.height / 2
            camera.show([camera.cell_at(x - self._corner[0], y - self._corner[1])])
            self._apply()

    def _at(self, event: Any) -> tuple[float, float]:
        return event.clientX - self._corner[0], event.clientY - self._corner[1]

    def _stroke(self, phase: str, point: tuple[float, float]) -> None:
        if self._camera:
            self._dispatch("stroke", phase, self._camera.spot_at(*point))

    def leave(self, event: Any) -> None:
        if self._drawing and not self._pointers:
            self._stroke("cancel", self._at(event))

    def hold(self, event: Any) -> None:
        """Otherwise Chromium takes a quick drag for a fling, and the next tap for stopping it."""
        if self._pointers and event.cancelable:
            event.preventDefault()

    def menu(self, event: Any) -> None:
        if self._drawing:  # the right button pans, and a long press is part of a stroke
            event.preventDefault()

    def wheel(self, event: Any) -> None:
        if self._camera and not event.target.closest("#theater"):
            event.preventDefault()
            self._camera.zoom(exp(-max(-60, min(60, event.deltaY)) / 300), *self._at(event))
            self._apply()

    def down(self, event: Any) -> None:
        if not self._camera or event.target.closest(".map-tools, #theater, #way-back"):
            return
        if event.button and not (self._drawing or event.button == 1):
            return
        self._pointers[event.pointerId] = point = self._at(event)
        js.document.getElementById("viewport").setPointerCapture(event.pointerId)
        if len(self._pointers) > 1 or event.button:
            press, self._press = self._press, None
            if press and press.draws:
                self._stroke("cancel", point)
            return
        self._press = press = _Press(point, draws=self._drawing)
        if press.draws:
            self._stroke("start", point)
        elif token := event.target.closest("[data-token]"):
            x, y = map(int, token.dataset.at.split(","))
            press.token, press.over = token.dataset.token, (x, y)
            column, row = self._camera.cell_at(*point)
            press.grip = (max(0, column - x), max(0, row - y))
        elif door := event.target.closest("[data-door]"):
            press.door = door.dataset.door

    def move(self, event: Any) -> None:
        camera, press, point = self._camera, self._press, self._at(event)
        if not camera:
            return
        if (last := self._pointers.get(event.pointerId)) is None:
            if self._drawing:
                self._stroke("hover", point)
            elif (cell := camera.cell_at(*point)) != self._hovered:
                self._hovered = cell
                self._dispatch("point", cell)
            return
        if press and not press.moved and dist(point, press.start) < _SLOP:
            return
        self._pointers[event.pointerId] = point
        if press:
            press.moved = True
        if press and press.draws:
            self._stroke("move", point)
            return
        if press and press.token:
            column, row = camera.cell_at(*point)
            if (cell := (column - press.grip[0], row - press.grip[1])) != press.over:
                press.over = cell
                self._dispatch("drag", press.token, cell)
            return
        others = [at for key, at in self._pointers.items() if key != event.pointerId]
        fingers = len(self._pointers)
        camera.pan((point[0] - last[0]) / fingers, (point[1] - last[1]) / fingers)
        for other in others[:1]:
            middle = (point[0] + other[0]) / 2, (point[1] + other[1]) / 2
            camera.zoom(max(1, dist(point, other)) / max(1, dist(last, other)), *middle)
        self._apply()

    def up(self, event: Any) -> None:
        press, self._press = self._press, None
        if self._pointers.pop(event.pointerId, None) is None or not press or not self._camera:
            return
        if press.draws:
            ended = self._at(event) if press.moved else press.start
            self._stroke("cancel" if event.type == "pointercancel" else "end", ended)
        if press.draws or event.type == "pointercancel":
            return
        if press.moved:
            if press.token:
                self._dispatch("drop")
        elif press.token:
            self._dispatch("token", press.token, self._camera.cell_at(*press.start))
        elif press.door:
            self._dispatch("door", press.door)
        else:
            self._dispatch("cell", self._camera.cell_at(*press.start))
