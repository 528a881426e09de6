"""The base of everything that crosses a boundary, and its errors in plain words."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from fracas.errors import BadInput, quoted, unknown

FORMAT = 1
"""The version of encounter files, saves, links and parties."""

STRICT = ConfigDict(extra="forbid")
"""For `__pydantic_config__` on saved dataclasses: a renamed field must not vanish in silence."""


def slug(name: str) -> str:
    """The id for a name: lower case, with hyphens."""
    plain = re.sub("['’]", "", unicodedata.normalize("NFC", name).lower())
    return re.sub(r"[\W_]+", "-", plain).strip("-")


def _one_line(text: str) -> str:
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split())


def _id(text: str) -> str:
    if not (made := slug(text)):
        raise ValueError(f"{quoted(text)} needs a letter or a digit")
    return made


Id = Annotated[str, Field(max_length=80), AfterValidator(_id)]
Name = Annotated[str, Field(min_length=1, max_length=80), AfterValidator(_one_line)]
Text = Annotated[str, Field(max_length=2000), AfterValidator(_one_line)]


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
            name = key if key in names else slug(key).replace("-", "_")
            if name not in names:
                raise unknown("field", key, names)
            if name in tidy:
                raise ValueError(f"the field {name!r} is given twice")
            tidy[name] = value
        return tidy


def place(location: tuple[int | str, ...]) -> str:
    """A field's place as users would write it: `creatures[1].at`."""
    parts = (f"[{part}]" if isinstance(part, int) else f".{part}" for part in location)
    return _one_line("".join(parts).lstrip("."))[:200]


@contextmanager
def reading(*location: int | str) -> Iterator[None]:
    """Turn a validation failure into one message that names the field and the cause."""
    try:
        yield
    except ValidationError as error:
        first = error.errors(include_url=False)[0]
        cause = first["msg"].removeprefix("Value error, ")
        if first["type"] == "missing":
            cause = "this is required"
        elif first["type"] != "value_error" and isinstance(first["input"], str | int | float):
            cause = f"{cause.replace('Input should', 'should')}, not {quoted(first['input'])}"
        where = place((*location, *first["loc"]))
        raise BadInput(f"{where}: {cause}" if where else cause) from None
    except BadInput as error:
        if not location:
            raise
        raise BadInput(f"{place(location)}: {error}") from None
