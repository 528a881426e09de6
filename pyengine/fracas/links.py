"""A link holds a whole document in its fragment, which never reaches a server."""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

from fracas.errors import BadInput

PREFIX = "fight="
_MARK = "(?:#|%23)fight(?:=|%3[Dd])"
_WHOLE = "Ask for the whole link again, or for the fight as a file"

_COMMON_WORDS = (
    b'"hidden":[false,"homebrew":{"creatures":[{"id":"kind":"text":"damage":"attacks":"speed":'
    b'"portraits":{"picture":{"id":"left":"top":"theater":true,"scene":{"variants":["profile":"'
    b'"zones":[{"cells":"open_doors":["inside":{"pending":{"line":"marks":[{"key":"asked":"held":'
    b'"effects":[{"kind":"source":"target":"until":{"moment":"turn-start","turn-end","params":{'
    b'"heights":["light":"dark","dim","lights":{"at":[["bright":["dim":["conditions":[[],[],["'
    b'"ground":"earth","grass","rows":["....","walls":[["doors":{"at":[["open":[false,'
    b'"props":{"icon":["glow":[true,false,false,"pools":[{"hp":"action":1,"reaction":1},{"hp":'
    b'"state":{"seed":"stats":[null,null,"size":[1,1,"initiative":["state":["up","dead","down",'
    b'"flow":{"order":["step":"round":"seats":{"app":["foes"]},"encounter":'
    b' with their from into of the and a {"format":1,"ruleset":"name":"The ","description":"'
    b'"map":{"width":"height":"creatures":{"id":["from":["name":[null,"side":["party","party",'
    b'"foes","foes"],"at":[[]]},"played_by_app":["foes"]'
)
"""Deflate starts out knowing these. Changing them breaks every link that has been shared."""


def pack(document: bytes, base: str) -> str:
    """Deflate with its checksum, in URL-safe base 64."""
    # Smaller blocks suit a document whose parts are unlike: rows of terrain, numbers, names.
    tries = (zlib.compressobj(9, memLevel=level, zdict=_COMMON_WORDS) for level in (2, 3, 4, 9))
    deflated = min((each.compress(document) + each.flush() for each in tries), key=len)
    packed = urlsafe_b64encode(deflated).decode().rstrip("=")
    # Chat apps drop a closing `-` or `_` as punctuation, so a link ends with a letter of its own.
    return f"{base.partition('#')[0]}#{PREFIX}{packed}Z"


def is_link(text: str) -> bool:
    start = text.lstrip()[:12]
    return start[:1] != "{" and ("://" in start or re.search(_MARK, text) is not None)


def unpack(link: str, limit: int) -> bytes:
    # Mail and chat apps wrap a link, escape parts of it, and run other text on after it.
    found = re.search(rf"{_MARK}([\w-]*)(.?)", re.sub(r"[\s\\]+", "", link), re.ASCII)
    if not found:
        raise BadInput(
            f"this link is cut short or holds no fight: it has no #{PREFIX} part. {_WHOLE}"
        )
    packed, stray = found.groups()
    inflater = zlib.decompressobj(zdict=_COMMON_WORDS)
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
