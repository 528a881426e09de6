"""Predicates and values: the short phrases in `when`, `affects`, `requires` and `plus`."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, Field

from fracas.errors import BadInput, quoted
from fracas.models import at_most, slug
from fracas_dnd5e.schema.vocabulary import PREDICATES, VALUES, Check
from fracas_dnd5e.terms import titled

_SUBJECTS = {"": "other", "self": "me", "source": "source"}
_CALLED = {"other": "the target", "me": "it", "source": "the source"}


class _Term(NamedTuple):
    wanted: bool
    subject: str
    check: Check
    arguments: tuple[str, ...]
    text: str


@lru_cache(maxsize=1024)
def _split(phrase: str) -> tuple[str, tuple[str, ...]]:
    word, _, rest = phrase.partition(":")
    return word.strip(), tuple(slug(each) for each in rest.split("|")) if rest else ()


@lru_cache(maxsize=4096)
def _terms(phrase: str) -> tuple[_Term, ...]:
    terms = []
    for part in phrase.split(" or "):
        head, arguments = _split(part.removeprefix("not "))
        subject, _, word = head.rpartition(".")
        if subject not in _SUBJECTS:
            raise BadInput(f"{quoted(part)} may start with 'self.' or 'source.' only")
        check, text, accepts = PREDICATES[word]
        if not all(map(accepts, arguments or ("",))) if accepts else arguments:
            raise BadInput(f"{quoted(part)} has the wrong thing after {word!r}")
        terms.append(_Term(not part.startswith("not "), _SUBJECTS[subject], check, arguments, text))
    return tuple(terms)


def holds(phrases: Iterable[str], context: Any) -> bool:
    """Whether every one of the predicates is true."""
    for phrase in phrases:
        for wanted, subject, check, arguments, _ in _terms(phrase):
            if (not check(context, getattr(context, subject), arguments)) is not wanted:
                break
        else:
            return False
    return True


def total(values: Iterable[str], context: Any) -> int:
    """The sum of the values. A leading `-` takes one away."""
    found = 0
    for phrase in values:
        word, arguments = _split(phrase.removeprefix("-"))
        found += VALUES[word](context, arguments) * (-1 if phrase[0] == "-" else 1)
    return found


def _said(term: _Term) -> str:
    """In a predicate's text, `[is/is not]` holds the words for true and for false."""
    listed = " or ".join(each.replace("-", " ") for each in term.arguments)
    text = term.text.replace("{who}", _CALLED[term.subject]).replace("{}", listed)
    names = " or ".join(map(titled, term.arguments))
    text = re.sub(r"{Names(?:\|(.*?))?}", lambda found: names or found[1] or "", text)
    before, bracket, rest = text.partition("[")
    if not bracket:
        return text.strip() if term.wanted else f"not {text}".strip()
    words, _, after = rest.partition("]")
    return f"{before}{words.split('/')[not term.wanted]}{after}".strip()


@lru_cache(maxsize=1024)
def _in_words(phrase: str) -> str:
    return " or ".join(map(_said, _terms(phrase)))


def said(phrases: Iterable[str], lead: str = " if ") -> str:
    text = " and ".join(map(_in_words, phrases))
    return text and lead + text


def _predicate(written: str) -> str:
    phrase = " ".join(written.lower().split())
    try:
        _terms(phrase)
    except BadInput as error:
        raise ValueError(str(error)) from None
    return phrase


def _value(written: str) -> str:
    phrase = "".join(written.lower().split())
    try:
        VALUES[_split(phrase.removeprefix("-"))[0]]
    except BadInput as error:
        raise ValueError(str(error)) from None
    return phrase


When = Annotated[
    tuple[Annotated[str, Field(max_length=200), AfterValidator(_predicate)], ...],
    at_most(8),
    Field(description="All must hold, such as: size:large, not type:undead, self.bloodied"),
]
Values = Annotated[
    tuple[Annotated[str, Field(max_length=80), AfterValidator(_value)], ...],
    at_most(6),
    Field(description="Numbers to add, such as: str, spell, proficiency, level, dealt"),
]
