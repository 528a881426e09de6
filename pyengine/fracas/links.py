"""A link holds a whole document in its fragment, which never reaches a server."""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

from fracas.errors import BadInput

PREFIX = "fight="
_MARK = "(?:#|%23)fight(?:=|%3[Dd])"
_WHOLE = "Ask for the whole link again, or for the fight as a file"


def pack(document: bytes, base: str) -> str:
    """Deflate with its checksum, in URL-safe base 64."""
    packed = urlsafe_b64encode(zlib.compress(document, 9)).decode().rstrip("=")
    # Chat apps drop a closing `-` or `_` as punctuation, so a link ends with a letter of its own.
    return f"{base.partition('#')[0]}#{PREFIX}{packed}Z"


def is_link(text: str) -> bool:
    start = text.lstrip()[:12]
    return start[:1] != "{" and ("://" in start or re.search(_MARK, text) is not None)


def unpack(link: str, limit: int) -> bytes:
    # Mail and chat apps wrap a link, escape parts of it, and run other text on after it.
    found = re.search(rf"{_MARK}([\w-]*)(.?)", re.sub(r"[\s\\]+", "", link), re.ASCII)
    if not found:
        raise BadInput(f"this link holds no fight: it has no #{PREFIX} part. {_WHOLE}")
    packed, stray = found.groups()
    inflater = zlib.decompressobj()
    try:
        document = inflater.decompress(urlsafe_b64decode(packed + "A" * (-len(packed) % 4)), limit)
    except zlib.error:
        raise BadInput(f"this link is damaged or cut short: its checksum fails. {_WHOLE}") from None
    if len(document) >= limit:
        raise BadInput(f"this link holds more than {limit // 1_000_000} MB")
    if not inflater.eof and stray.strip(".,;:!?)>]'\"…"):
        raise BadInput(f"this link is damaged: {stray!r} does not belong in it. {_WHOLE}")
    if not inflater.eof and packed.endswith("Z"):  # it has its end, unless by chance
        raise BadInput(f"this link is damaged or cut short: it does not unpack. {_WHOLE}")
    if not inflater.eof:
        raise BadInput(f"this link is cut short, as chat apps do to long ones. {_WHOLE}")
    return document
