"""New Encounter: pick a game, add creatures, place them."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from htpy import Node

import fracas
from fracas import forms, registry
from fracas.geometry.grid import Cell
from fracas.geometry.maps import MAX_SIDE
from fracas.models import slug
from fracas.movement import no_room
from fracas_web.play.session import Session
from fracas_web.prepare import builder_layout
from fracas_web.prepare.draft import SIDES, Draft
from fracas_web.prepare.editor import Editing, Editor
from fracas_web.screen import Regions, Screen, Stage, StorageError
from fracas_web.shelf import PARTY
from fracas_web.widgets import button

if TYPE_CHECKING:
    from fracas_web.app import App


@lru_cache(maxsize=64)
def _party(text: str | bytes) -> fracas.Party | None:
    try:
        found = fracas.parse(text)
    except fracas.FracasError:  # opening it from the home screen says why
        return None
    return found if isinstance(found, fracas.Party) else None


class Builder(Screen, Editing):
    """Each game and profile has its own draft, kept with its homebrew from visit to visit."""

    title = "New encounter · Fracas"

    def __init__(self, app: "App", draft: Draft) -> None:
        self.app, self.draft = app, draft
        self.side = SIDES[0]
        self.search = ""
        self.selected = ""
        self.dragged: Cell | None = None
        self._discarded = draft.written
        self._editing: tuple[Draft, str] | None = None
        """What the editor holds, so that a form closed by mistake opens as it was left."""

    @staticmethod
    async def open(app: "App", ruleset_id: str = "", profile: str | None = None) -> "Builder":
        if not ruleset_id:
            ruleset_id, _, profile = app.shelf.setting("game").partition(":")
        return Builder(app, await Builder._draft(app, ruleset_id, profile))

    @staticmethod
    async def _draft(app: "App", ruleset_id: str, profile: str | None) -> Draft:
        ruleset_id = ruleset_id if ruleset_id in app.games else next(iter(app.games))
        await app.engine(ruleset_id)
        profiles = registry.ruleset(ruleset_id).profiles
        profile = profile if profile and profile in profiles else next(iter(profiles))
        app.remember("game", f"{ruleset_id}:{profile}")
        try:
            return Draft(json.loads(app.shelf.setting(f"draft:{ruleset_id}:{profile}")))
        except (ValueError, LookupError, TypeError):  # none yet, or one that no longer reads
            return Draft.blank(ruleset_id, profile)

    def frame(self) -> Node:
        return builder_layout.frame()

    def regions(self) -> Regions:
        return builder_layout.regions(self)

    def stage(self) -> Stage:
        return Stage(self.draft.map.width, self.draft.map.height, whole=True)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        try:
            yield
            rules = self.draft.rules
            self.app.shelf.set(f"draft:{rules.id}:{rules.profile}", json.dumps(self.draft.written))
        except fracas.FracasError as error:
            self.app.say(str(error))
        except StorageError:
            self.app.say("Storage is full or blocked, so this draft will not outlast the page")

    async def on_game(self, _: str, ruleset_id: str) -> None:
        self.draft, self.selected = await self._draft(self.app, ruleset_id, None), ""

    def on_name(self, _: str, name: str) -> None:
        with self._changing():
            self.draft.change(name=" ".join(name.split())[:80] or "New encounter")

    async def on_profile(self, _: str, profile: str) -> None:
        self.draft, self.selected = await self._draft(self.app, self.draft.rules.id, profile), ""

    def on_variant(self, variant: str, wanted: str) -> None:
        others = [each for each in self.draft.rules.chosen if each != variant]
        with self._changing():
            self.draft.change(variants=others + [variant] * (wanted == "true"))

    async def on_map(self, _: str, choice: str) -> None:
        """Open ground, named by its kind, or a sample's map, named `game/sample`."""
        ruleset_id, is_sample, sample_id = choice.partition("/")
        drawn = self.draft.map
        written: dict[str, Any] = {"width": drawn.width, "height": drawn.height, "ground": choice}
        if is_sample:
            await self.app.engine(ruleset_id)
            written = json.loads(registry.samples(ruleset_id)[sample_id].read_bytes())["map"]
        with self._changing():
            if choice:
                self.draft.set_map(written)

    def on_resize(self, side: str, length: str) -> None:
        with self._changing():
            if not length.isdecimal() or not 1 <= int(length) <= MAX_SIDE:
                raise fracas.BadInput(f"a map's {side} is from 1 to {MAX_SIDE} squares")
            self.draft.set_map(self.draft.written["map"] | {side: int(length)})

    def on_side(self, side: str) -> None:
        self.side = side

    def on_app(self, side: str, wanted: str) -> None:
        others = [each for each in self.draft.written["played_by_app"] if each != side]
        with self._changing():
            self.draft.change(played_by_app=others + [side] * (wanted == "true"))

    def on_search(self, _: str, text: str) -> None:
        self.search = text

    def on_add(self, block: str) -> None:
        with self._changing():
            self.draft.add({"id": block, "from": block}, self.side)

    def parties(self) -> dict[str, fracas.Party]:
        """The saved and the ready-made parties that can join this draft."""
        rules, shelf = self.draft.rules, self.app.shelf
        labels = (label for label in shelf.labels(PARTY) if label.ruleset == rules.id)
        saved = (shelf.get(PARTY, label.id) for label in labels)
        texts: dict[str, str | bytes] = {record[0].id: record[1] for record in saved if record}
        texts |= {name: path.read_bytes() for name, path in registry.parties(rules.id).items()}
        default = next(iter(rules.profiles))
        found = {name: _party(text) for name, text in texts.items()}
        return {k: p for k, p in found.items() if p and (p.profile or default) == rules.profile}

    def on_add_party(self, name: str) -> None:
        with self._changing():
            if party := self.parties().get(name):
                self.draft.add_party(party, self.side)

    def on_starts_with(self, condition: str, chosen: str = "") -> None:
        """Give the selected creature the condition chosen, or take away the one named."""
        listed = self.draft.written["creatures"]
        held = next(each for each in listed if each["id"] == self.selected).get("conditions", [])
        others = [each for each in held if each not in (condition, chosen)]
        with self._changing():
            self.draft.edit(self.selected, conditions=others + [chosen] * bool(chosen))

    def on_clear(self, _: str) -> None:
        self._discard("Map cleared", creatures=[], pools={})

    def on_forget(self, block: str) -> None:
        """Delete a creature of your own, and take it off the map."""
        written = self.draft.written
        own = [entry for entry in written["homebrew"]["creatures"] if entry["id"] != block]
        placed = [each for each in written["creatures"] if each["from"] != block]
        self.app.dialog, self._editing = None, None
        homebrew = written["homebrew"] | {"creatures": own}
        self._discard("Creature deleted", creatures=placed, homebrew=homebrew)

    def _discard(self, message: str, **fields: Any) -> None:
        self.selected, self._discarded = "", self.draft.written
        with self._changing():
            self.draft.change(**fields)
            self.app.say(message, button("Undo", "restore", kind="quiet"))

    def on_restore(self, _: str) -> None:
        with self._changing():
            self.draft, self.selected = Draft(self._discarded), ""
            self.app.say("Restored")

    def on_token(self, creature_id: str, _: Cell | None = None) -> None:
        self.selected = "" if creature_id == self.selected else creature_id

    def on_cell(self, cell: Cell) -> None:
        if self.selected and (fight := self.draft.fight):
            with self._changing():
                if why_not := no_room(fight, fight.by_id[self.selected], cell):
                    raise fracas.Refused(why_not)
                self.draft.edit(self.selected, at=cell)

    def on_drag(self, creature_id: str, cell: Cell) -> None:
        self.selected, self.dragged = creature_id, cell

    def on_drop(self) -> None:
        cell, self.dragged = self.dragged, None
        if cell:
            self.on_cell(cell)

    def on_rename(self, creature_id: str, name: str) -> None:
        with self._changing():
            self.draft.edit(creature_id, name=name.strip() or None)

    def on_reside(self, side: str) -> None:
        with self._changing():
            self.draft.edit(self.selected, side=side)

    def on_remove(self, creature_id: str) -> None:
        self.selected = ""
        with self._changing():
            self.draft.remove(creature_id)

    def key(self, name: str) -> bool:
        steps = {
            "arrowleft": (-1, 0),
            "arrowright": (1, 0),
            "arrowup": (0, -1),
            "arrowdown": (0, 1),
        }
        if not self.selected or not self.draft.fight:
            return False
        if name in steps:
            x, y = self.draft.fight.by_id[self.selected].at
            self.on_cell((x + steps[name][0], y + steps[name][1]))
        elif name in ("delete", "backspace"):
            self.on_remove(self.selected)
        elif name == "escape":
            self.selected = ""
        else:
            return False
        return True

    def on_create(self, block: str) -> None:
        """Open the form: empty, on one of your own creatures, or on a copy of a built-in one."""
        own = block in {entry["id"] for entry in self.draft.written["homebrew"]["creatures"]}
        if self._editing != (self.draft, block):
            value = self.draft.library.creature(block).model_dump(mode="json") if block else None
            if value and not own:
                value |= {"id": None, "name": f"{value['name'][:70]} (copy)"}
            form = forms.describe(self.draft.rules.kinds["creatures"])
            self.editor = Editor(form, value, self.draft.library)
            self._editing = (self.draft, block)
        self.app.dialog = lambda: builder_layout.creature_form(self.editor, block if own else "")

    def on_keep(self, _: str, __: object) -> None:
        entry = self.editor.written()
        try:
            if "id" not in entry and slug(entry.get("name", "")) in self.draft.library.ids(
                "creatures"
            ):
                raise fracas.BadInput("name: there is already a creature of that name")
            block = self.draft.keep_homebrew("creatures", entry)
        except fracas.FracasError as error:
            self.editor.refuse(error)
            return
        self.app.dialog, self.search, self._editing = None, "", None
        with self._changing():
            if "id" not in entry:
                self.draft.add({"id": block, "from": block}, self.side)

    def on_start(self, _: str) -> None:
        try:
            Session.begin(self.app, self.draft.encounter())
        except fracas.FracasError as error:
            self.app.say(str(error))
