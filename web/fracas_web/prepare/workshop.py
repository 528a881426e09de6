"""New Encounter's forms: a creature of your own, one that the game makes, and the scene."""

from copy import deepcopy
from typing import TYPE_CHECKING, Any

import htpy as h
from htpy import Node

import fracas
from fracas import forms
from fracas.arena import fresh_seed
from fracas.content import written_id
from fracas.ruleset import Generator
from fracas_web.prepare.editor import Editing, Editor
from fracas_web.widgets import button, glyph

if TYPE_CHECKING:
    from fracas_web.prepare.builder import Builder


class Workshop(Editing):
    def __init__(self, builder: "Builder") -> None:
        self._builder, self.app = builder, builder.app
        self._editing: object = None
        """What the editor holds, so that a form closed by mistake opens as it was left."""

    def _open(self, key: str, model: Any, value: Any) -> None:
        draft = self._builder.draft
        if self._editing != (draft, key):
            self.editor = Editor(forms.describe(model), value, draft.library)
            self._editing = (draft, key)

    def _ask(self, title: str, verb: str, arg: str, label: str, *parts: Node) -> None:
        self.app.dialog = lambda: self.editor.dialog(title, verb, arg, label, *parts)

    def _close(self) -> None:
        self.app.dialog, self._editing = None, None

    def on_create(self, block: str) -> None:
        """Open the form: empty, on one of your own creatures, or on a copy of a built-in one."""
        draft = self._builder.draft
        own = any(entry.id == block for entry in draft.library.own("creatures"))
        value = draft.library.creature(block).model_dump(mode="json") if block else None
        if value and not own:
            value |= {"id": None, "name": f"{value['name'][:70]} (copy)"}
        self._open(f"creature {block}", draft.rules.kinds["creatures"], value)
        delete = own and button([glyph("trash"), "Delete"], "forget", block)
        self._ask("Your own creature", "keep", "", "Save creature", None, delete)

    def on_keep(self, _: str, __: object) -> None:
        builder, entry = self._builder, self.editor.written()
        try:
            if "id" not in entry and written_id(entry) in builder.draft.library.ids("creatures"):
                raise fracas.BadInput("name: there is already a creature of that name")
            block = builder.draft.keep("creatures", entry)
        except fracas.FracasError as error:
            self.editor.refuse(error)
            return
        self._close()
        builder.kept(block if "id" not in entry else "")

    def on_forget(self, block: str) -> None:
        self._close()
        self._builder.forget(block)

    def _generator(self, generator_id: str) -> Generator:
        return next(g for g in self._builder.draft.rules.generators if g.id == generator_id)

    def on_generate(self, generator_id: str) -> None:
        """With nothing to choose, one tap makes it."""
        generator = self._generator(generator_id)
        self._open(f"generator {generator_id}", generator.values, None)
        self._ask(generator.label, "make", generator_id, "Make it", h.p[generator.text])
        if not generator.values.model_fields:
            self.on_make(generator_id, None)

    def on_make(self, generator_id: str, _: object) -> None:
        draft = self._builder.draft
        try:
            made = self._generator(generator_id).run(
                draft.library, self.editor.written(), fresh_seed()
            )
            block = draft.keep("creatures", made | {"id": draft.unused_id(written_id(made))})
        except fracas.FracasError as error:
            self.editor.refuse(error)
            return
        self._close()
        self._builder.kept(block)

    def on_scene(self, _: str) -> None:
        draft = self._builder.draft
        self._open("scene", draft.rules.scene_type, deepcopy(draft.written.get("scene", {})))
        self._ask("The scene", "set-scene", "", "Done")

    def on_set_scene(self, _: str, __: object) -> None:
        try:
            self._builder.draft.change(scene=self.editor.written())
        except fracas.FracasError as error:
            self.editor.refuse(error)
            return
        self._close()
        self._builder.kept("")
