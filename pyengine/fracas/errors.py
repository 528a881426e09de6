"""Errors that a user can act on. Anything else that is raised is a fault in Fracas."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

T = TypeVar("T")


class FracasError(ValueError):
    """The message names the cause, and is fit to show as it is."""


class BadInput(FracasError):
    """A file, link, line or name that cannot be understood."""


class Refused(FracasError):
    """A command that the rules do not allow now. Nothing has changed."""


def quoted(text: object) -> str:
    """A user's text, cut short and with control characters escaped."""
    shown = str(text)
    return repr(shown if len(shown) <= 60 else shown[:57] + "...")


def unknown(what: str, name: str, known: Iterable[str]) -> BadInput:
    """The error for a name that is not known, pointing to the nearest one that is."""
    from difflib import get_close_matches  # slow to import in the browser, and rarely needed

    names = list(known)
    message = f"unknown {what} {quoted(name)}"
    if close := get_close_matches(name[:80].lower(), names, n=1, cutoff=0.5):
        return BadInput(f"{message}; did you mean {close[0]!r}?")
    if not names:
        return BadInput(f"{message}; there are none")
    listed = ", ".join(names[:12]) + (", ..." if len(names) > 12 else "")
    return BadInput(f"{message}; choose from {listed}")


def look_up(what: str, name: str, known: Mapping[str, T]) -> T:
    """The entry of that name, in any letter case."""
    if name in known:
        return known[name]
    for key, value in known.items():
        if key.casefold() == name.casefold():
            return value
    raise unknown(what, name, known)


def one_of(what: str, name: str, known: Iterable[str]) -> str:
    """The name as it is spelled among those known."""
    return look_up(what, name, {each: each for each in known})
