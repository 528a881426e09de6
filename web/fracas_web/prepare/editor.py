"""Draws any form that a ruleset describes, and keeps the value being filled in."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, cast

import htpy as h
from htpy import Node
from markupsafe import Markup

from fracas.content import Library
from fracas.forms import FormField
from fracas_web.widgets import PORTRAITS, button, dialog, field, flag, glyph, in_words, select, tool

Path = tuple[str | int, ...]
_NONE = "-"
_FEWEST_FOLDED = 4


def _words(value: object) -> str:
    return str(value).replace("-", " ").capitalize()


def _is_unused(form: FormField, value: Any) -> bool:
    is_blank = not form.default and value in ([], {}, "")
    return not form.required and (value is None or value == form.default or is_blank)


class Editor:
    """The value is plain JSON, as a file would have it. Validation is left to the ruleset."""

    def __init__(
        self, form: FormField, value: Any = None, library: Library | None = None, kind: str = ""
    ) -> None:
        """With its `kind`, the named parts of other entries can be copied in, such as actions."""
        self._form, self._library, self._kind = form, library, kind
        self._borrowing = self._lender = ""
        """The list that is being copied into, and the entry that was picked to copy from."""
        self.value: Any = form.blank() if value is None else value
        self.error = ""
        self._unused: dict[int, tuple[object, set[str]]] = {}
        """By a group's identity: the group, and the fields that it came with and did not use."""
        self._unfolded: set[int] = set()
        self._names: dict[str, dict[str, str]] = {}
        for each in form.fields if value is None and form.kind == "group" else ():
            if each.required and (listed := self._listed(each)):
                cast(dict[str, Any], self.value)[each.key] = next(iter(listed))

    def _find(self, path: Path) -> tuple[Any, FormField]:
        """The object or list that holds the path's last part, made if need be, and its field."""
        holder, form = self.value, self._form
        for depth, part in enumerate(path):
            form = self._variant(form, holder)
            form = form.fields[0] if isinstance(part, int) else _named(form, part)
            if depth < len(path) - 1:
                if isinstance(part, str) and holder.get(part) is None:
                    holder[part] = form.default or ([] if form.kind == "list" else form.blank())
                holder = holder[part]
        return holder, form

    @staticmethod
    def _variant(form: FormField, value: Any) -> FormField:
        if form.kind != "either":
            return form
        # A tag that goes without saying is known by the fields that come with it.
        return next((f for f in form.fields if f.key == value.get(form.tag)), None) or max(
            form.fields, key=lambda group: sum(each.key in value for each in group.fields)
        )

    def change(self, name: str, text: str) -> None:
        path = tuple(json.loads(name))
        holder, form = self._find(path)
        if form.kind == "flag":
            holder[path[-1]] = text == "true"
        elif form.kind == "choice" and text:
            holder[path[-1]] = next(each for each in form.choices if str(each) == text)
        elif text.strip() or isinstance(holder, list):
            holder[path[-1]] = text
        else:
            holder.pop(path[-1], None)

    def retag(self, name: str, tag: str) -> None:
        """Switch to another of a union's forms, keeping the fields that both have alike."""
        path = tuple(json.loads(name))
        holder, form = self._find(path)
        value = holder[path[-1]] if path else holder
        chosen = _named(form, tag)
        shapes = {each.key: _shape(each) for each in self._variant(form, value).fields}
        keys = {each.key for each in chosen.fields if shapes.get(each.key) == _shape(each)}
        kept = {key: held for key, held in value.items() if key in keys}
        value.clear()
        self._unused[id(value)] = value, set()
        value.update({**chosen.blank(), **kept, form.tag: tag})  # type: ignore[dict-item]

    def add(self, name: str) -> None:
        path = tuple(json.loads(name))
        holder, form = self._find((*path, 0) if self._find(path)[1].kind == "list" else path)
        if isinstance(holder, list):
            holder.append(next(iter(self._listed(form)), None) or form.blank())
        else:
            holder[path[-1]] = form.blank()

    def _listed(self, form: FormField) -> dict[str, str]:
        """The names of the entries that can be picked for the field, by id."""
        if self._library and form.listed and form.listed not in self._names:
            self._names[form.listed] = self._library.names(form.listed)
        return self._names.get(form.listed, {})

    def _entry(self, form: FormField, entry_id: str) -> dict[str, Any]:
        assert self._library is not None
        return self._library.get(form.listed, entry_id).model_dump(mode="json")

    def _picked(self, form: FormField, value: Any) -> str:
        """The id of the listed entry that the value is, if it is one."""
        key = str(value.get("id") if isinstance(value, dict) else value)
        known = key in self._listed(form) and value in (key, self._entry(form, key))
        return key if known else ""

    def pick(self, name: str, entry_id: str) -> None:
        """Take a listed entry; or with no id, a copy of the present one to change."""
        path = tuple(json.loads(name))
        holder, form = self._find(path)
        held = holder[path[-1]] if isinstance(holder, list) else holder.get(path[-1])
        written: Any = self._entry(form, held) if isinstance(held, str) else held or form.blank()
        if entry_id == _NONE:
            holder.pop(path[-1], None)
        else:
            holder[path[-1]] = entry_id or written | {"id": None}

    def borrow(self, key: str, lender: str = "") -> None:
        self._borrowing, self._lender = key, lender

    def _lent(self) -> list[dict[str, Any]]:
        if not (self._library and self._lender):
            return []
        written = self._library.get(self._kind, self._lender).model_dump(mode="json")
        return [each for each in written.get(self._borrowing) or () if isinstance(each, dict)]

    def copy_in(self, index: int) -> None:
        self.value[self._borrowing] = [
            *(self.value.get(self._borrowing) or ()),
            self._lent()[index],
        ]
        self.borrow("")

    def _copier(self, form: FormField, path: Path) -> Node:
        item = form.fields[0]
        is_named = not item.listed and any(each.key == "name" for each in item.fields)
        if not (self._library and self._kind and is_named and len(path) == 1):
            return None
        if self._borrowing != form.key:
            about = f"Copy into {form.label}"
            return button("Copy from…", "form-borrow", form.key, "quiet", aria_label=about)
        names = sorted(self._library.names(self._kind).items(), key=lambda each: each[1])
        wired = {"data_change": "form-borrow", "data_arg": form.key}
        lent = [button(each["name"], "form-copy", str(n)) for n, each in enumerate(self._lent())]
        return h.div(".lent")[
            field("Copy from", select(self._lender, [("", "Choose…"), *names], **wired)),
            lent or (self._lender and h.small[f"It has no {form.label.lower()} to copy."]),
        ]

    def remove(self, name: str) -> None:
        path = tuple(json.loads(name))
        del self._find(path)[0][path[-1]]

    def fold(self, name: str) -> None:
        """Show a group's unused fields, or put away those that are still unused."""
        path = tuple(json.loads(name))
        group = id(self._find(path)[0][path[-1]] if path else self.value)
        if group in self._unfolded:
            del self._unused[group]
        self._unfolded ^= {group}

    def _folded(self, group: FormField, value: Any, path: Path) -> set[str]:
        """A copy shows what it uses. A creature's own numbers, and what is new, show in full."""
        if not value or not (path or self._kind not in ("", "creatures")):
            return set()
        if id(value) not in self._unused:
            given = (each for each in group.fields if each.key in value and each.kind != "raw")
            keys = {each.key for each in given if _is_unused(each, value[each.key])}
            self._unused[id(value)] = value, keys if len(keys) >= _FEWEST_FOLDED else set()
        return self._unused[id(value)][1]

    def refuse(self, error: Exception) -> None:
        self.error = in_words(error)

    def written(self) -> Any:
        """The value without the fields that were left empty."""

        def tidy(value: Any) -> Any:
            if isinstance(value, dict):
                return {key: tidy(held) for key, held in value.items() if held is not None}
            return [tidy(held) for held in value] if isinstance(value, list) else value

        return tidy(self.value)

    def draw(self) -> Node:
        return h.div(".form")[list(self._fields(self._form, self.value, ()))]

    def dialog(
        self,
        title: str,
        verb: str,
        arg: str,
        label: str,
        above: Node = None,
        *,
        beside: Node = None,
        card: Node = None,
    ) -> Markup:
        """The form, with a button that sends `verb`."""
        error = self.error and h.p(".cause", role="alert")[self.error]
        footer = h.footer[error, beside, h.button(".button.primary")[label]]
        form = h.form(data_submit=verb, data_arg=arg)[above, self.draw(), footer]
        if card:
            return dialog(
                title,
                [form, h.aside(".live-card", aria_label="Card", tabindex=0)[card]],
                "wide carded",
            )
        return dialog(title, form, "wide" if self._form.fields else "")

    def _fields(self, form: FormField, value: Any, path: Path) -> Iterator[Node]:
        group = self._variant(form, value)
        if form.kind == "either":
            options = ((each.key, _words(each.key)) for each in form.fields)
            chooser = select(group.key, options, data_change="retag", data_arg=json.dumps(path))
            yield field(_words(form.tag), chooser)
        simple_first = sorted(
            group.fields,
            key=lambda f: (bool(f.fields), f.key == "manual", bool(f.fields) and not f.required),
        )
        folded, is_open = self._folded(group, value, path), id(value) in self._unfolded

        def controls(fields: Iterable[FormField]) -> Iterator[Node]:
            return (self._control(f, value.get(f.key), (*path, f.key)) for f in fields)

        yield from controls(each for each in simple_first if each.key not in folded)
        if rest := [each for each in simple_first if each.key in folded]:
            some = ", ".join(each.label for each in rest[:3])
            label = "Fewer settings" if is_open else f"{len(rest)} more settings: {some}…"
            toggle = button(
                label, "form-fold", json.dumps(path), "quiet", aria_expanded=flag(is_open)
            )
            yield h.div(".list")[toggle]
            yield from controls(rest if is_open else ())

    def _control(self, form: FormField, value: Any, path: Path) -> Node:
        name, label = json.dumps(path), form.label
        value = form.default if value is None else value
        if form.kind == "raw":
            return None
        if listed := self._listed(form):
            optional = not form.required and form.default is None
            chosen = _NONE if optional and value is None else self._picked(form, value)
            names = [*[(_NONE, form.unset)] * optional, *listed.items()]
            names += [("", "Your own…")] * (bool(form.fields) or not chosen)
            chooser = select(chosen, names, data_change="pick", data_arg=name)
            picker = field(label, chooser, form.hint)
            own = None if chosen else self._control(form._replace(listed=""), value, path)
            return h.div(".list")[picker, own] if own else picker
        if form.kind == "list":
            items = [
                h.div(".item")[
                    self._control(
                        form.fields[0]._replace(label=f"{label} {n + 1}"), item, (*path, n)
                    ),
                    tool("trash", f"Remove {label} {n + 1}", "form-remove", json.dumps((*path, n))),
                ]
                for n, item in enumerate(value or ())
            ]
            more = button(
                [glyph("plus"), "Add"], "form-add", name, "quiet", aria_label=f"Add to {label}"
            )
            return h.fieldset(".list")[
                h.legend[label],
                form.hint and h.small[form.hint],
                items,
                h.div(".adding")[more, self._copier(form, path)],
            ]
        if form.fields:
            if value is None and not form.required:
                more = button([glyph("plus"), label], "form-add", name, "quiet")
                return h.div(".list")[more]
            optional = not form.required and form.default is None
            remove = optional and tool("trash", f"Remove {label}", "form-remove", name)
            return h.fieldset(".form")[
                h.legend[label], list(self._fields(form, value or {}, path)), remove
            ]
        wired = {"data_change": "form", "data_arg": name}
        shown = "" if value is None else str(value).removesuffix(".0" * isinstance(value, float))
        if form.kind == "flag":
            box = h.input(type="checkbox", checked=bool(value), **wired)
            return h.label(".check")[box, h.span[label, form.hint and h.small[form.hint]]]
        if form.kind in ("choice", "icon"):
            choices = form.choices or tuple(dict.fromkeys((shown, *PORTRAITS)))
            options = [("", form.unset)] * (form.default is None and not form.required)
            options += [(str(each), _words(each)) for each in choices]
            return field(label, select(shown, options, **wired), form.hint)
        control = h.input(
            value=shown,
            type="number" if form.kind == "number" else "text",
            step="any" if form.kind == "number" else None,
            required=form.required,
            placeholder="2d6+3" if form.kind == "dice" else None,
            data_input="form",
            data_arg=name,
        )
        return field(label, control, form.hint)


def _shape(form: FormField) -> tuple[str, ...]:
    """Empty for a plain value, which any plain field can hold until it is checked."""
    if form.kind == "list":
        return ("list", *_shape(form.fields[0]))
    return (form.kind,) if form.kind in ("group", "either", "raw") else ()


def _named(form: FormField, key: str) -> FormField:
    return next(each for each in form.fields if each.key == key)


class Editing:
    """For a screen that shows an `Editor`: routes the form's events to it."""

    editor: Editor

    def on_form(self, name: str, text: str) -> None:
        self.editor.change(name, text)

    def on_pick(self, name: str, entry_id: str) -> None:
        self.editor.pick(name, entry_id)

    def on_retag(self, name: str, tag: str) -> None:
        self.editor.retag(name, tag)

    def on_form_add(self, name: str) -> None:
        self.editor.add(name)

    def on_form_borrow(self, key: str, lender: str = "") -> None:
        self.editor.borrow(key, lender)

    def on_form_copy(self, index: str) -> None:
        self.editor.copy_in(int(index))

    def on_form_fold(self, name: str) -> None:
        self.editor.fold(name)

    def on_form_remove(self, name: str) -> None:
        self.editor.remove(name)
