"""The map editor. Every change is saved, so that a reload comes back to it."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from htpy import Node

import fracas
from fracas import pictures
from fracas.geometry.maps import MAX_SIDE, Map
from fracas_web.maps import album, aligning, editor_layout, sketch
from fracas_web.maps.ready import ready_maps
from fracas_web.maps.sketch import Spot
from fracas_web.maps.strokes import Kit, Stroke
from fracas_web.screen import Regions, Screen, Stage, StorageError

if TYPE_CHECKING:
    from fracas_web.app import App

_IN_PROGRESS = "map-in-progress"
_UNDOS = 200
_RANGES = {"size": (1, 5), "level": (0, 9), "bright": (0, 60), "dim": (0, 60), "squares": (1, 20)}
_NUDGE = 0.04
_WAYS = {"left": (-1, 0), "right": (1, 0), "top": (0, -1), "bottom": (0, 1)}


class MapEditor(Screen):
    """`done` is given the new map, or the very one that came in if the user cancels.

    It may raise `FracasError` to refuse the map, and the editor then stays open.
    """

    title = "Map · Fracas"

    def __init__(
        self, app: "App", written_map: dict[str, Any], done: Callable[[dict[str, Any]], None]
    ) -> None:
        self.app, self._given, self._done = app, written_map, done
        self.map = self._start = sketch.opened(written_map)
        start_id = pictures.identify(self._start.model_dump_json().encode())
        self._unfinished = f"{_IN_PROGRESS}:{start_id}"
        self.past: list[Map] = []
        self.future: list[Map] = []
        self.kit = Kit()
        self.preview = ""
        self.unsaved = False
        self._stroke: Stroke | None = None
        self._layout = editor_layout.Layout(self)
        self._take_up()

    def _take_up(self) -> None:
        """Go on with the work that was left unfinished on this same map."""
        try:
            left = json.loads(self.app.shelf.setting(self._unfinished))
            self.map = sketch.opened(left["map"])
        except (ValueError, LookupError, TypeError):  # there is none, or it no longer reads
            return
        self.past = [self._start] * (self.map != self._start)

    # What the shell reads

    def frame(self) -> Node:
        return editor_layout.frame()

    def regions(self) -> Regions:
        return self._layout.regions()

    def stage(self) -> Stage:
        return Stage(self.map.width, self.map.height, whole=True, drawing=self.kit.draws)

    def recover(self) -> None:
        self._stroke, self.preview = None, ""

    def key(self, name: str) -> bool:
        tools = list(editor_layout.TOOLS)
        if name == "ctrl+z":
            self.on_undo()
        elif name in ("ctrl+shift+z", "ctrl+y"):
            self.on_redo()
        elif name == "escape":
            self.recover()
            self.kit = self.kit._replace(aligning=False)
        elif name in tuple("1234567890"):
            self.on_kit(f"tool {tools[(int(name) - 1) % 10]}")
        else:
            return False
        return True

    # Changing the map

    @contextmanager
    def _trying(self) -> Iterator[None]:
        try:
            yield
        except fracas.FracasError as error:
            self.app.say(str(error))

    def use(self, drawn: Map) -> None:
        if drawn != self.map:
            self.past, self.future = [*self.past[-_UNDOS:], self.map], []
            self._show(drawn)

    def _show(self, drawn: Map) -> None:
        self.recover()
        self.map = drawn
        self.kit = self.kit._replace(aligning=self.kit.aligning and bool(drawn.picture))
        text = drawn.model_dump_json(exclude_defaults=True)
        try:
            self.app.shelf.set(self._unfinished, f'{{"map":{text}}}')
            self.unsaved = False
        except StorageError:
            self.unsaved = True

    def on_undo(self, _: str = "") -> None:
        if self.past:
            self.future.append(self.map)
            self._show(self.past.pop())

    def on_redo(self, _: str = "") -> None:
        if self.future:
            self.past.append(self.map)
            self._show(self.future.pop())

    def on_kit(self, choice: str) -> None:
        """`NAME VALUE`, any number of times."""
        words = choice.split()
        settings: dict[str, Any] = {"aligning": False} if words[0] == "tool" else {}
        for name, value in zip(words[::2], words[1::2], strict=True):
            if name in _RANGES:
                settings[name] = min(_RANGES[name][1], max(_RANGES[name][0], int(value)))
            else:
                settings[name] = value == "yes" if name == "aligning" else value
        self.kit = self.kit._replace(**settings)
        self.recover()

    def on_stroke(self, phase: str, spot: Spot) -> bool:
        """Returns whether there is anything new to draw."""
        before = self.preview
        if phase == "cancel" or not self.kit.draws:
            self.recover()
        elif phase in ("start", "hover"):
            stroke = Stroke(self.kit, self.map, spot)
            self._stroke, self.preview = stroke if phase == "start" else None, stroke.preview()
        elif underway := self._stroke:
            underway.reach(spot)
            if phase == "end":
                self.recover()
                with self._trying():
                    self.use(underway.result())
                    self.kit = self.kit._replace(aligning=False)
                return True
            self.preview = underway.preview()
        return self.preview != before

    def on_set(self, choice: str) -> None:
        """The `ground`, or the ambient `light`."""
        name, value = choice.split()
        self.use(sketch.changed(self.map, **{name: value}))

    def _resize(self, width: int, height: int, shift: tuple[int, int] = (0, 0)) -> None:
        with self._trying():
            if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
                raise fracas.BadInput(f"a map’s sides are from 1 to {MAX_SIDE} squares")
            self.use(sketch.resized(self.map, width, height, shift))

    def on_resize(self, side: str, length: str) -> None:
        size = {"width": self.map.width, "height": self.map.height}
        size[side] = int(length) if length.isdecimal() and len(length) < 9 else 0
        self._resize(size["width"], size["height"])

    def on_edge(self, choice: str) -> None:
        """Add a line of squares at one edge, or with -1 take one away."""
        edge, change = choice.split()
        dx, dy = _WAYS[edge]
        wider, taller = abs(dx) * int(change), abs(dy) * int(change)
        shift = (wider * (dx < 0), taller * (dy < 0))
        self._resize(self.map.width + wider, self.map.height + taller, shift)

    def on_ready_maps(self, _: str) -> None:
        self.app.dialog = editor_layout.ready_dialog

    def on_ready(self, name: str) -> None:
        self.app.dialog = None
        self.use(ready_maps()[name])

    def on_blank(self, _: str) -> None:
        self.use(Map(width=self.map.width, height=self.map.height, ground=self.map.ground))

    # The picture

    async def on_picture(self, _: str, name: str, data: bytes) -> None:
        kept = await album.keep(self.app, data, album.MAP_PIXELS)
        named = aligning.from_name(name, kept.width, kept.height)
        picture = aligning.placed(kept.id, *named or aligning.guess(kept.width, kept.height))
        width, height = aligning.squares(picture)
        # Another picture of the same place, by night or in winter, keeps the walls.
        again = self.map.picture and (self.map.width, self.map.height) == (width, height)
        self.use(
            sketch.changed(self.map if again else Map(width=width, height=height), picture=picture)
        )
        self.kit = self.kit._replace(tool="picture", aligning=not named and not again)
        self.app.dialog = None
        if not kept.lasts:
            self.app.say(album.NOT_KEPT)
        elif named:
            self.app.say(f"{width} by {height} squares, going by the file’s name")

    def on_across(self, _: str, text: str) -> None:
        with self._trying():
            try:
                across = float(text)
            except ValueError:
                across = 0
            if not 1 <= across <= MAX_SIDE:
                raise fracas.BadInput(f"a picture is from 1 to {MAX_SIDE} squares across")
            if self.map.picture:
                self.use(
                    sketch.with_picture(self.map, aligning.stretched(self.map.picture, across))
                )
                self.kit = self.kit._replace(aligning=False)

    def on_nudge(self, way: str) -> None:
        """The grid goes that way, and so the picture the other."""
        if was := self.map.picture:
            dx, dy = _WAYS[way]
            left, top = round(was.left - dx * _NUDGE, 4), round(was.top - dy * _NUDGE, 4)
            with self._trying():
                self.use(sketch.changed(self.map, picture=dict(was) | {"left": left, "top": top}))

    def on_no_picture(self, _: str) -> None:
        self.use(sketch.changed(self.map, picture=None))

    # Leaving

    def on_download(self, _: str) -> None:
        self.app.download("Map.json", fracas.dump(fracas.MapFile(map=self.map)))

    def _finish(self, written: dict[str, Any]) -> None:
        with self._trying():
            self._done(written)
            if self.app.shelf.setting(self._unfinished):
                self.app.shelf.forget(self._unfinished)

    def on_done(self, _: str) -> None:
        self._finish(self._given if self.map == self._start else sketch.written(self.map))

    def on_cancel(self, _: str) -> None:
        if self.map == self._start:
            self._finish(self._given)
        else:
            self.app.dialog = editor_layout.discard_dialog

    def on_discard(self, _: str) -> None:
        self._finish(self._given)
