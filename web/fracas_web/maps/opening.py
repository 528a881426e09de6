"""The ways to a map for New Encounter: the editor, and files."""

from typing import TYPE_CHECKING, Any

import htpy as h
from markupsafe import Markup

import fracas
from fracas import pictures
from fracas.geometry.maps import Map
from fracas_web.board import terrain
from fracas_web.maps import album, sketch
from fracas_web.maps.editor import MapEditor
from fracas_web.prepare.builder import Builder
from fracas_web.widgets import button, dialog

if TYPE_CHECKING:
    from fracas_web.app import App


async def _builder(app: "App") -> Builder:
    return app.screen if isinstance(app.screen, Builder) else await Builder.open(app)


async def edit(app: "App", *, replace: bool = False) -> MapEditor:
    """Open the editor on the map of the encounter that is being put together."""
    if isinstance(app.screen, MapEditor):
        return app.screen
    builder = await _builder(app)
    editor = MapEditor(app, builder.draft.written["map"], builder.use_map)
    app.show(editor, "map", replace=replace)
    return editor


class MapPreview:
    """Shows what was understood of a map's file, before it is used."""

    def __init__(self, app: "App", what: str, name: str, drawn: Map, warnings: list[str]) -> None:
        self.app, self._map = app, drawn
        doors = terrain.lines(door.at for door in drawn.doors)
        inside = "".join(terrain.layers(drawn).values())
        inside += f'{terrain.plan(drawn)}<path class="doorways" d="{doors}"/>'
        facts = {
            "Squares": f"{drawn.width} × {drawn.height}",
            "Walls": f"{len(drawn.walls):,}",
            "Doors": f"{len(drawn.doors):,}",
            "Lights": f"{len(drawn.lights):,}",
        }
        notes = h.details(".notes", open=len(warnings) <= 4)[
            h.summary[f"To check: {len(warnings)}"], h.ul[[h.li[each] for each in warnings]]
        ]
        body = h.form(data_submit="accept")[
            h.p(".muted")[f"{what}. Nothing has been changed yet."],
            h.div(".map-preview")[
                terrain.sheet(drawn, inside),
                h.dl[[h.div[h.dt[label], h.dd[value]] for label, value in facts.items()]],
            ],
            bool(warnings) and notes,
            h.footer[
                button("Cancel", "close"),
                h.button(".button.primary", autofocus=True)["Use this map"],
            ],
        ]
        self._drawn = dialog(name, body, "wide")

    @staticmethod
    async def _open(
        app: "App", what: str, file: fracas.MapFile, picture: bytes, warnings: list[str]
    ) -> None:
        drawn = file.map
        if picture:
            try:
                kept = await album.keep(app, picture, album.MAP_PIXELS, anew=False)
            except fracas.BadInput as error:
                drawn, warnings = album.renamed(drawn, None), [f"Left out: {error}.", *warnings]
            else:
                drawn = album.renamed(drawn, kept.id)
                warnings = [f"{album.NOT_KEPT}."] * (not kept.lasts) + warnings
        elif drawn.picture and drawn.picture.id not in await app.host.gallery.ids():
            warnings = ["It names a picture that it does not hold.", *warnings]
        preview = MapPreview(app, what, file.name, drawn, warnings)
        app.dialog, app.asker = preview.show, preview

    @staticmethod
    async def of_uvtt(app: "App", data: bytes | str, name: str) -> None:
        from fracas import uvtt

        found, picture = uvtt.read(data, name)
        assert isinstance(found.document, fracas.MapFile)
        await MapPreview._open(app, found.what, found.document, picture, list(found.warnings))

    @staticmethod
    async def of_file(app: "App", file: fracas.MapFile) -> None:
        held = file.map.picture and file.pictures.get(file.map.picture.id)
        await MapPreview._open(
            app, "A Fracas map", file, pictures.decoded(held) if held else b"", []
        )

    def show(self) -> Markup:
        return self._drawn

    async def on_accept(self, _: str, __: Any) -> None:
        if isinstance(editor := self.app.screen, MapEditor):
            self.app.dialog = None
            editor.use(sketch.opened(self._map))
            return
        try:
            (await _builder(self.app)).use_map(sketch.written(self._map), evict=True)
        except fracas.FracasError as error:
            self.app.complain("This map cannot be used", error)
