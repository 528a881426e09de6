"""New Encounter's forms: content of your own, a creature that the game makes, and the scene."""

from copy import deepcopy
from typing import TYPE_CHECKING, Any

import htpy as h
from htpy import Node
from markupsafe import Markup

import fracas
from fracas import forms, own_conditions
from fracas.arena import fresh_seed
from fracas.content import written_id
from fracas.ruleset import Generator
from fracas_web.prepare.editor import Editing, Editor
from fracas_web.statblock import live_card
from fracas_web.widgets import (
    NOTHING_FOUND,
    button,
    choice,
    choices,
    dialog,
    glyph,
    search_box,
    select,
    tool,
)

if TYPE_CHECKING:
    from fracas_web.prepare.builder import Builder

_CREATURES = "creatures"
_MOST_LISTED = 48


def _one(kind: str) -> str:
    singular = kind[:-3] + "y" if kind.endswith("ies") and kind != "species" else kind
    if singular not in ("species", "gear"):
        singular = singular[:-2] if singular.endswith("sses") else singular.removesuffix("s")
    return _words(singular)


def _words(kind: str) -> str:
    return kind.removeprefix("own-").replace("-", " ")


class Workshop(Editing):
    def __init__(self, builder: "Builder") -> None:
        self._builder, self.app = builder, builder.app
        self._editing: object = None
        """What the editor holds, so that a form closed by mistake opens as it was left."""
        self._kind, self._search = _CREATURES, ""

    def _open(self, key: str, model: Any, value: Any, kind: str = "") -> None:
        draft = self._builder.draft
        if self._editing != (draft, key):
            self.editor = Editor(forms.describe(model), value, draft.library, kind)
            self._editing = (draft, key)

    def _ask(self, title: str, verb: str, arg: str, label: str, above: Node = None) -> None:
        self.app.dialog = lambda: self.editor.dialog(title, verb, arg, label, above)

    def _close(self) -> None:
        self.app.dialog, self._editing = None, None

    # Content of your own

    def on_content(self, _: str = "", kind: str = "") -> None:
        self._kind, self._search = kind or _CREATURES, ""
        self.app.dialog = self._content

    def on_sift(self, _: str, text: str) -> None:
        self._search = text

    def _names(self, kind: str) -> dict[str, str]:
        rules, library = self._builder.draft.rules, self._builder.draft.library
        if kind != own_conditions.KIND:
            return library.names(kind)
        return {k: e.name for k, e in own_conditions.with_own(rules.conditions, library).items()}

    def _written(self, kind: str, entry_id: str) -> dict[str, Any]:
        rules, library = self._builder.draft.rules, self._builder.draft.library
        if kind != own_conditions.KIND or library.has(kind, entry_id):
            return library.get(kind, entry_id).model_dump(mode="json")
        built_in = rules.conditions[entry_id]
        return {"name": built_in.name, "icon": built_in.icon, "includes": [entry_id]}

    def _content(self) -> Markup:
        draft, kind, wanted = self._builder.draft, self._kind, self._search.casefold().strip()
        own = {entry.id for entry in draft.library.own(kind)}
        found = [each for each in self._names(kind).items() if wanted in each[1].casefold()]
        rows = [
            choice(name, "Yours" if entry_id in own else "Copy it", "create", f"{entry_id} {kind}")
            for entry_id, name in found[:_MOST_LISTED]
        ]
        kinds = ((each, _words(each).capitalize()) for each in draft.rules.homebrew_kinds)
        body = [
            h.div(".setting")[
                select(kind, kinds, data_change="content", aria_label="Kind"),
                search_box("sift", self._search),
                button([glyph("plus"), f"New {_one(kind)}"], "create", f" {kind}"),
                tool("open", "Import", "ask-open"),
                any(draft.written["homebrew"].values())
                and tool("download", "Export all of yours as a pack", "export"),
            ],
            choices(rows) if rows else NOTHING_FOUND,
            len(found) > len(rows)
            and h.p(".muted")[f"Search for the other {len(found) - len(rows)}."],
        ]
        return dialog("Your own content", body, "wide tall")

    def on_create(self, name: str) -> None:
        """Open the form: empty, on an entry of your own, or on a copy of a built-in one."""
        entry_id, _, kind = name.partition(" ")
        draft, kind = self._builder.draft, kind or _CREATURES
        own = any(entry.id == entry_id for entry in draft.library.own(kind))
        value = self._written(kind, entry_id) if entry_id else None
        if value and not own:
            value |= {"id": None, "name": f"{value['name'][:70]} (copy)"}
        self._open(f"{kind} {entry_id}", draft.rules.homebrew_kinds[kind], value, kind)
        delete = own and button([glyph("trash"), "Delete"], "forget", f"{entry_id} {kind}")

        def form() -> Markup:
            card = live_card(draft.rules, draft.library, kind, self.editor.written())
            title, label = f"Your own {_one(kind)}", f"Save {_one(kind)}"
            return self.editor.dialog(title, "keep", kind, label, beside=delete, card=card)

        self.app.dialog = form

    def on_keep(self, kind: str, _: object) -> None:
        builder, entry, kind = self._builder, self.editor.written(), kind or _CREATURES
        try:
            if "id" not in entry and written_id(entry) in self._names(kind):
                raise fracas.BadInput("name: that name is taken")
            entry_id = builder.draft.keep(kind, entry)
        except fracas.FracasError as error:
            self.editor.refuse(error)
            return
        self._close()
        builder.kept(entry_id if "id" not in entry and kind == _CREATURES else "")
        if kind != _CREATURES:
            self.on_content(kind=kind)

    def on_forget(self, name: str) -> None:
        entry_id, _, kind = name.partition(" ")
        self._close()
        self._builder.forget(kind or _CREATURES, entry_id)

    # Creatures that the game makes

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
            block = draft.keep(_CREATURES, made | {"id": draft.unused_id(written_id(made))})
        except fracas.FracasError as error:
            self.editor.refuse(error)
            return
        self._close()
        self._builder.kept(block)

    # The scene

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
