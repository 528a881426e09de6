"""Makes local storage's 5 MB go further: when a write does not fit, values are compressed."""

import binascii
import zlib
from collections.abc import Iterable
from contextlib import suppress

from fracas_web.screen import StorageError, Store

_MARK = "deflated:"
_WORTH_IT, _HUGE, _LARGEST = 2000, 500_000, 50_000_000
_CROWDED = 4_000_000
"""Characters, of the five million or so that a browser allows."""


def _body(text: str) -> int:
    """Where what follows the first line starts. That line stays plain, for the home screen."""
    return text.find("\n") + 1


def _is_squeezed(text: str) -> bool:
    return text.startswith(_MARK, _body(text))


def squeezed(text: str) -> str:
    start = _body(text)
    packed = zlib.compress(text[start:].encode(errors="surrogatepass"))
    return text[:start] + _MARK + binascii.b2a_base64(packed, newline=False).decode()


def _expanded(text: str) -> str:
    """What does not inflate is left as it is, to be exported."""
    if _is_squeezed(text):
        start, inflater = _body(text), zlib.decompressobj()
        with suppress(ValueError, zlib.error):
            data = inflater.decompress(binascii.a2b_base64(text[start + len(_MARK) :]), _LARGEST)
            if inflater.eof:
                return text[:start] + data.decode(errors="surrogatepass")
    return text


class SqueezingStore:
    """It touches only keys with the prefix, since other sites may share the origin."""

    def __init__(self, store: Store, prefix: str) -> None:
        self._store, self._prefix = store, prefix

    def get(self, key: str) -> str | None:
        text = self._store.get(key)
        return text and _expanded(text)

    def first_line(self, key: str) -> str | None:
        text = self._store.get(key)
        return text and text.partition("\n")[0]

    def remove(self, key: str) -> None:
        self._store.remove(key)

    def names(self) -> Iterable[str]:
        return [key for key in self._store.names() if key.startswith(self._prefix)]

    def _fits(self, key: str, value: str) -> bool:
        try:
            self._store.put(key, value)
        except StorageError:
            return False
        return True

    def put(self, key: str, value: str) -> None:
        """Others are squeezed first, so that the fight in play stays quick to save."""
        if len(value) > _HUGE and "\n" not in value:  # a bestiary would crowd out all else
            value = squeezed(value)
        if self._fits(key, value):
            return
        others = {name: self._store.get(name) or "" for name in self.names() if name != key}
        for name, text in sorted(others.items(), key=lambda each: -len(each[1])):
            if len(text) < _WORTH_IT or _is_squeezed(text):
                continue
            smaller = squeezed(text)
            if len(smaller) >= len(text) or self._store.get(name) != text:  # another tab wrote it
                continue
            if not self._fits(name, smaller):
                break
            if self._fits(key, value):
                return
        small = len(value) < _WORTH_IT or _is_squeezed(value)
        self._store.put(key, value if small else squeezed(value))

    @property
    def crowded(self) -> bool:
        """Whether there is little left to gain by squeezing."""
        texts = (self._store.get(name) or "" for name in self.names())
        return sum(len(text) for text in texts if _is_squeezed(text)) > _CROWDED
