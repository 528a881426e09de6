"""A link holds a whole document in its fragment, which never reaches a server."""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

from fracas.errors import BadInput

PREFIX = "fight="
_WHOLE = "Ask for the whole link again, or for the fight as a file"


def pack(document: bytes, base: str) -> str:
    """Deflate with its checksum, in URL-safe base 64."""
    packed = urlsafe_b64encode(zlib.compress(document, 9)).decode().rstrip("=")
    # Chat apps drop a closing `-` or `_` as punctuation, so a link ends with a letter of its own.
    return f"{base.partition('#')[0]}#{PREFIX}{packed}Z"


def is_link(text: str) -> bool:
    return text.lstrip()[:1] != "{" and (f"#{PREFIX}" in text or "://" in text[:12])


def unpack(link: str, limit: int) -> bytes:
    _, found, packed = link.partition(f"#{PREFIX}")
    if not found:
        raise BadInput(f"this link holds no fight: it has no #{PREFIX} part. {_WHOLE}")
    packed = "".join(packed.split()).rstrip(".,;:!?)>]'\"")  # as pasted from a message
    if not re.fullmatch(r"[\w-]*", packed, re.ASCII):
        raise BadInput(f"this link is damaged: it has characters that do not belong. {_WHOLE}")
    inflater = zlib.decompressobj()
    try:
        document = inflater.decompress(urlsafe_b64decode(packed + "A" * (-len(packed) % 4)), limit)
    except zlib.error:
        raise BadInput(f"this link is damaged or cut short: its checksum fails. {_WHOLE}") from None
    if len(document) >= limit:
        raise BadInput(f"this link holds more than {limit // 1_000_000} MB")
    if not inflater.eof:
        raise BadInput(f"this link is cut short, as chat apps do to long ones. {_WHOLE}")
    return document
