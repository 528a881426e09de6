"""The user's own pictures: taking them in, putting them back in files, and clearing them out."""

import json
import time
from collections.abc import Collection
from typing import TYPE_CHECKING, NamedTuple

import fracas
from fracas import pictures
from fracas.geometry.maps import Map
from fracas_web.screen import StorageError
from fracas_web.shelf import UNUSED_PICTURES, compact

if TYPE_CHECKING:
    from fracas_web.app import App

MAP_PIXELS, TOKEN_PIXELS = 4096, 384
"""The longest side that is kept. A tablet's browser draws nothing much larger than the first."""
_GRACE = 24 * 3600
"""Seconds for which an unused picture stays, since an Undo in some tab may want it back."""
NOT_KEPT = "Storage is full or blocked, so the picture will not outlast the page"


class Kept(NamedTuple):
    id: str
    width: int
    height: int
    """Both in pixels, before shrinking."""
    lasts: bool


async def keep(app: "App", data: bytes, longest: int, *, anew: bool = True) -> Kept:
    """`anew` drops whatever else the file held, such as where a photograph was taken."""
    if not pictures.media_type(data):
        raise fracas.BadInput(pictures.NOT_A_PICTURE)
    if not (shrunk := await app.host.gallery.shrink(data, longest, anew=anew)):
        raise fracas.BadInput("its picture is damaged, or too large for this browser to read")
    picture_id, lasts = pictures.identify(shrunk.data), True
    wanted(app, [picture_id])
    try:
        await app.host.gallery.put(picture_id, shrunk.data)
    except StorageError:
        lasts = False
    return Kept(picture_id, shrunk.width, shrunk.height, lasts)


def renamed(drawn: Map, picture_id: str | None) -> Map:
    """With its picture under that id, or without it."""
    backdrop = drawn.picture and picture_id and drawn.picture.model_copy(update={"id": picture_id})
    return drawn.model_copy(update={"picture": backdrop or None})


async def take_in(
    app: "App", document: fracas.Encounter | fracas.Save
) -> tuple[fracas.Encounter | fracas.Save, str]:
    """The document with its pictures put in storage, and anything that the user should know.

    Each is kept under the hash of what it is, whatever the file calls it.
    """
    encounter = document.encounter if isinstance(document, fracas.Save) else document
    backdrop = encounter.map.picture.id if encounter.map.picture else None
    here, names, note = await app.host.gallery.ids(), dict[str, str](), ""
    for name in encounter.picture_ids:
        if name in encounter.pictures:
            longest = MAP_PIXELS if name == backdrop else TOKEN_PIXELS
            try:
                kept = await keep(
                    app, pictures.decoded(encounter.pictures[name]), longest, anew=False
                )
            except fracas.BadInput:
                note = "One of this file’s pictures is damaged, so the fight goes on without it"
            else:
                names[name], note = kept.id, note if kept.lasts else NOT_KEPT
        elif name not in here:
            note = "This fight’s pictures did not come with it. To see them, ask for it as a file"
    blocks = {placed.block for placed in encounter.creatures}
    own = {
        block: name
        for block, name in app.shelf.portraits(encounter.ruleset).items()
        if block in blocks
    }
    given = {block: names.get(name, name) for block, name in encounter.portraits.items()}
    drawn = renamed(encounter.map, backdrop and names.get(backdrop, backdrop))
    encounter = encounter.model_copy(
        update={"map": drawn, "portraits": own | given, "pictures": {}}
    )
    if isinstance(document, fracas.Save):
        return document.model_copy(update={"encounter": encounter}), note
    return encounter, note


async def with_pictures(app: "App", text: str) -> str:
    """A document's JSON, holding the pictures that it names. A damaged one is left as it is."""
    try:
        written = json.loads(text)
        owner = written.get("encounter", written)
        backdrop = owner["map"].get("picture")
        named = [*([backdrop["id"]] if backdrop else []), *owner.get("portraits", {}).values()]
        held = {str(name): await app.host.gallery.get(str(name)) for name in named}
    except (ValueError, LookupError, TypeError, AttributeError):
        return text
    if not all(held.values()):
        app.say("This browser does not have all of the pictures, so the file lacks some")
    owner["pictures"] = {name: pictures.encoded(data) for name, data in held.items() if data}
    return compact(written)


def _unused(app: "App") -> dict[str, float]:
    """Since when each has been unused."""
    try:
        return {
            name: float(at) for name, at in json.loads(app.shelf.setting(UNUSED_PICTURES)).items()
        }
    except (ValueError, TypeError, AttributeError):
        return {}


def wanted(app: "App", picture_ids: Collection[str]) -> None:
    """These are about to be used, so their time as unused starts again."""
    if picture_ids:
        unused = {name: at for name, at in _unused(app).items() if name not in picture_ids}
        app.remember(UNUSED_PICTURES, json.dumps(unused))


async def sweep(app: "App") -> None:
    """A picture is in use for as long as any record or setting has its id in it."""
    unnamed = set(await app.host.gallery.ids())
    for text in app.shelf.everything(but=UNUSED_PICTURES):
        unnamed -= {name for name in unnamed if name in text}
    now, before = time.time(), _unused(app)
    since = {name: before.get(name, now) for name in sorted(unnamed)}
    waiting = {name: at for name, at in since.items() if now - at < _GRACE}
    if waiting != before:
        app.remember(UNUSED_PICTURES, json.dumps(waiting))
    for name in since.keys() - waiting.keys():
        await app.host.gallery.remove(name)


async def set_portrait(app: "App", name: str, data: bytes | None) -> None:
    """Give `GAME/BLOCK` that picture, or none, and tell the screen."""
    game, _, block = name.partition("/")
    kept = None if data is None else await keep(app, data, TOKEN_PIXELS)
    try:
        app.shelf.set_portrait(game, block, kept.id if kept else "")
    except StorageError:
        app.say(NOT_KEPT)
    if kept and not kept.lasts:
        app.say(NOT_KEPT)
    app.handle("pictured", block, kept.id if kept else "")
