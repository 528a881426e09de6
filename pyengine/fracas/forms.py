"""Forms as data, derived from a ruleset's pydantic models, for any screen to draw."""

from typing import Any, Literal, NamedTuple

from pydantic import JsonValue

from fracas.content import adapter

Kind = Literal["text", "dice", "icon", "number", "flag", "choice", "group", "list", "either", "raw"]

_MAX_DEPTH = 20


class FormField(NamedTuple):
    """A `group` has `fields`; a `list` has one, for its items; `either` has a group for each tag.

    A `raw` value is one that no form can show. It is kept as it is.
    """

    key: str
    label: str
    kind: Kind
    hint: str = ""
    required: bool = False
    default: JsonValue = None
    choices: tuple[JsonValue, ...] = ()
    fields: tuple["FormField", ...] = ()
    tag: str = ""
    """The key whose value says which of an `either`'s groups applies."""
    listed: str = ""
    """The kind of content whose id may stand in place of the value."""
    unset: str = "None"
    """What leaving it empty is called."""

    def blank(self) -> JsonValue:
        """A value to start filling in."""
        if self.kind == "either":
            return {**_as_dict(self.fields[0].blank()), self.tag: self.fields[0].key}
        if self.kind == "group":
            return {field.key: field.blank() for field in self.fields if field.required}
        if self.kind == "list":
            return [self.fields[0].blank()] * self.required
        return self.choices[0] if self.choices else None


def _as_dict(value: JsonValue) -> dict[str, JsonValue]:
    return value if isinstance(value, dict) else {}


def describe(model: Any) -> FormField:
    """The form for a model, or for a tagged union of models."""
    schema = adapter(model).json_schema()
    return _field("", schema, schema.get("$defs", {}), required=True, depth=0)


def _field(key: str, own: dict[str, Any], defs: Any, *, required: bool, depth: int) -> FormField:
    schema = own
    if len(options := [o for o in own.get("anyOf", ()) if o.get("type") != "null"]) == 1:
        schema = options[0] | own
    if "$ref" in schema:
        schema = defs[schema["$ref"].rpartition("/")[2]] | schema
    plain = key.replace("_", " ").replace("-", " ")
    title = own.get("title", plain.title())
    label = plain.capitalize() if title == plain.title() else title
    hint, default = own.get("description", ""), own.get("default")
    field = FormField(key, label, "raw", hint, required, default, listed=schema.get("listed", ""))
    field = field._replace(unset=schema.get("unset", field.unset))
    if depth > _MAX_DEPTH:
        return field

    def inner(name: str, part: dict[str, Any], needed: bool) -> FormField:
        return _field(name, part, defs, required=needed, depth=depth + 1)

    if tagged := schema.get("discriminator"):
        # Models that hold each other would otherwise be described a number of times that is
        # exponential in the depth.
        if (known := (depth, *tagged["mapping"].values())) not in defs:
            defs[known] = tuple(
                inner(n, {"$ref": ref}, True) for n, ref in tagged["mapping"].items()
            )
        return field._replace(kind="either", fields=defs[known], tag=tagged["propertyName"])
    if "enum" in schema:
        return field._replace(kind="choice", choices=tuple(schema["enum"]))
    if "properties" in schema:
        fields = tuple(
            inner(name, part, name in schema.get("required", ()))
            for name, part in schema["properties"].items()
            if "const" not in part and name != "id"
        )
        return field._replace(kind="group", fields=fields)
    if "items" in schema:
        item = inner("", schema["items"], True)
        needed = required and bool(schema.get("minItems"))
        return field._replace(kind="list", fields=(item,), required=needed)
    kinds: dict[str, Kind] = {
        "dice": "dice",
        "icon": "icon",
        "string": "text",
        "integer": "number",
        "number": "number",
        "boolean": "flag",
    }
    return field._replace(kind=kinds.get(schema.get("format") or schema.get("type", ""), "raw"))
