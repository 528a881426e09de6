"""The base of everything that crosses a boundary, and its errors in plain words."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)
from pydantic_core import ErrorDetails, PydanticSerializationError, to_json

from fracas.errors import BadInput, quoted, unknown

FORMAT = 1
"""The version of encounter files, saves, links and parties."""

STRICT = ConfigDict(extra="forbid")
"""For `__pydantic_config__` on saved dataclasses: a renamed field must not vanish in silence."""

_PLAIN = {
    **dict.fromkeys(("missing", "missing_argument"), "this is required"),
    "unexpected_keyword_argument": "there is no such field",
    "string_too_short": "this cannot be blank",
    "recursion_loop": "this is nested too deeply",
}
_SHAPES = {
    **dict.fromkeys(("tuple_type", "list_type"), "should be a list in [ ]"),
    **dict.fromkeys(("model_type", "dict_type", "dataclass_type"), "should be an object in { }"),
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "should be a whole number"),
    "model_attributes_type": "should be an object in { }",
    "string_type": "should be text in quotes",
}


def slug(name: str) -> str:
    """The id for a name: lower case, with hyphens."""
    plain = re.sub("['’]", "", unicodedata.normalize("NFC", name).lower())
    return re.sub(r"[\W_]+", "-", plain).strip("-")


def one_line(text: str) -> str:
    plain = re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", unicodedata.normalize("NFC", text))
    return " ".join(plain.split())


def _name(text: str) -> str:
    if not (made := one_line(text)):
        raise ValueError("this cannot be blank")
    return made


def at_most(count: int) -> Any:
    """Bounds a list. Checking stops at the first bad item, so a huge list is refused quickly."""
    return Field(max_length=count, fail_fast=True)


def _small(part: Any) -> Any:
    try:
        size = len(to_json(part))
    except PydanticSerializationError:
        raise ValueError("this is nested too deeply, or is not JSON") from None
    if size > 300_000:
        raise ValueError("this part is larger than 300 KB")
    return part


SMALL = BeforeValidator(_small)
"""For parts with unbounded lists. pydantic keeps a kilobyte for each bad item that it finds."""


def _id(text: str) -> str:
    if not (made := slug(text)):
        raise ValueError(f"{quoted(text)} needs a letter or a digit")
    return made


Id = Annotated[str, Field(max_length=80), AfterValidator(_id)]
Name = Annotated[str, Field(min_length=1, max_length=80), AfterValidator(_name)]
Text = Annotated[str, Field(max_length=2000), AfterValidator(one_line)]


class Model(BaseModel):
    """Immutable, with keys in any letter case, and strict about keys that it does not know."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        defer_build=True,
        str_strip_whitespace=True,
        serialize_by_alias=True,
        allow_inf_nan=False,
    )

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return data
        names = [field.alias or name for name, field in cls.model_fields.items()]
        tidy = {}
        for key, value in data.items():
            name = key if key in names else slug(str(key)[:100]).replace("-", "_")
            if name not in names:
                raise unknown("field", str(key), names)
            if name in tidy:
                raise ValueError(f"the field {name!r} is given twice")
            tidy[name] = value
        return tidy


def place(location: tuple[int | str, ...]) -> str:
    """A field's place as users would write it: `creatures[1].at`."""
    parts = (f"[{part}]" if isinstance(part, int) else f".{part}" for part in location)
    return one_line("".join(parts).lstrip("."))[:200]


def _cause(error: ErrorDetails) -> str:
    """What is wrong, in JSON's words rather than Python's."""
    kind, given, limits = error["type"], error["input"], error.get("ctx", {})
    if kind == "value_error":
        return error["msg"].removeprefix("Value error, ")
    if kind == "too_long":
        return f"may have at most {limits['max_length']:,} entries"
    if kind == "too_short":
        return f"needs at least {limits['min_length']}"
    if kind == "union_tag_not_found":
        return f"the field {limits['discriminator']} is required"
    if kind == "union_tag_invalid":
        tags = re.findall("'(.*?)'", limits["expected_tags"])
        return str(unknown(limits["discriminator"].strip("'"), limits["tag"], tags))
    if kind in _PLAIN:
        return _PLAIN[kind]
    cause = _SHAPES.get(kind) or one_line(error["msg"].replace("Input should", "should"))[:300]
    if given is None:
        return f"{cause}, not null"
    return f"{cause}, not {quoted(given)}" if isinstance(given, str | int | float) else cause


@contextmanager
def reading(*location: int | str) -> Iterator[None]:
    """Turn a validation failure into one message that names the field and the cause."""
    try:
        yield
    except ValidationError as error:
        first = error.errors(include_url=False)[0]
        cause = _cause(first)
        where = place((*location, *first["loc"]))
        raise BadInput(f"{where}: {cause}" if where else cause) from None
    except BadInput as error:
        if not location:
            raise
        raise BadInput(f"{place(location)}: {error}") from None
