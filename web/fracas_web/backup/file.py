"""The backup file. Documents go in as text, so that damaged and newer ones are kept too."""

import re
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from fracas import BadInput, documents
from fracas.encounter import Versioned
from fracas.models import Model, at_most, reading
from fracas.pictures import MAX_FILE, PictureId
from fracas_web.shelf import LATEST_TIME

MAX_ENTRIES = 5000
"""Of records, of settings and of pictures, in one file."""
MAX_HISTORY = 200_000
RECORD_ID = r"[\w-]{1,40}"

_Text = Annotated[str, StringConstraints(strip_whitespace=False, max_length=50_000_000)]
_Line = Annotated[str, StringConstraints(strip_whitespace=False, max_length=300)]
_Time = Annotated[float, Field(ge=0, le=LATEST_TIME)]
_Part = tuple[Literal["log", "past"], Annotated[int, Field(ge=0, le=10**9)], _Text]


class Record(Model):
    kind: Literal["fight", "party", "encounter"]
    id: Annotated[str, StringConstraints(pattern=f"^{RECORD_ID}$")]
    name: _Line
    ruleset: _Line
    status: _Line
    saved_at: _Time
    revision: _Line
    document: _Text
    history: Annotated[tuple[_Part, ...], at_most(MAX_HISTORY)] = ()
    """A fight's journal."""
    thumbnail: _Text = ""
    party: _Text = ""
    """The saved party that it was made with."""


class Backup(Versioned):
    fracas_backup: _Time
    """When it was made, in seconds since 1970."""
    records: Annotated[tuple[Record, ...], at_most(MAX_ENTRIES)] = ()
    settings: Annotated[dict[_Line, _Text], at_most(MAX_ENTRIES)] = Field(default_factory=dict)
    """Homebrew, drafts and preferences, by their names on the shelf."""
    pictures: Annotated[dict[PictureId, str], at_most(MAX_ENTRIES)] = Field(default_factory=dict)


def is_backup(data: bytes | str) -> bool:
    """However damaged it is. Its mark comes first, unless some tool has moved it."""
    start = data[:400] if isinstance(data, str) else data[:400].decode(errors="replace")
    if re.search(r'"\s?fracas[ _-]?backup\s?"\s*:', start.replace("\0", ""), re.IGNORECASE):
        return True
    return '"fracas_backup":' in data if isinstance(data, str) else b'"fracas_backup":' in data


def read(data: bytes | str) -> Backup:
    if len(data) > MAX_FILE:
        raise BadInput(f"this is larger than {MAX_FILE // 1_000_000} MB")
    text = documents.text_of(data)
    try:
        written = documents.json_of(text)
    except BadInput as error:
        if text.lstrip()[:1] != "{" or text[-1000:].rstrip().endswith("}"):
            raise
        raise BadInput(f"it seems to be cut short, so copy it again: {error}") from None
    with reading():
        return Backup.model_validate(written)
