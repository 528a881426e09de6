"""Pictures of maps and creatures. A document names them by id, and a file may also hold them."""

import binascii
import re
from typing import Annotated

from pydantic import AfterValidator, StringConstraints

from fracas.errors import BadInput
from fracas.models import at_most

MAX_FILE = 200_000_000
"""Of a file with its pictures."""
MAX_PIXELS = 400_000_000
"""A small file can hold a picture that takes gigabytes to draw."""

_SIGNATURES = {
    "image/png": rb"\x89PNG\r\n\x1a\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/webp": rb"RIFF....WEBP",
    "image/gif": rb"GIF8[79]a",
    "image/avif": rb"....ftypavi[fs]",
}
NOT_A_PICTURE = "this is not a PNG, JPEG, WebP, GIF or AVIF picture"


def media_type(data: bytes) -> str:
    """Told from the first bytes, never from a name. Empty for all else, SVG included."""
    kinds = (kind for kind, start in _SIGNATURES.items() if re.match(start, data[:16], re.DOTALL))
    return next(kinds, "")


def identify(data: bytes) -> str:
    from hashlib import sha256  # seldom needed

    return sha256(data).hexdigest()[:16]


def encoded(data: bytes) -> str:
    return binascii.b2a_base64(data, newline=False).decode()


def decoded(text: str | bytes | memoryview) -> bytes:
    try:
        data = binascii.a2b_base64(text)
    except ValueError:
        raise BadInput("this picture is cut short, or is not in base 64") from None
    if not media_type(data):
        raise BadInput(NOT_A_PICTURE)
    return data


def _starts_well(text: str) -> str:
    decoded(text[:24])
    return text


PictureId = Annotated[str, StringConstraints(pattern="^[0-9a-f]{16}$")]
Pictures = Annotated[dict[PictureId, Annotated[str, AfterValidator(_starts_well)]], at_most(501)]
"""Each in base 64."""
