"""The registers of steps, behaviours, predicates and values.

The vocabulary is closed, but any module of `PACKAGES` may add to it. Such a module is imported
only once content names something that it defines, so a start pays for what the fight uses.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, Generic, TypeVar

from pydantic import ValidationInfo
from pydantic_core import CoreSchema, core_schema

from fracas.errors import BadInput, unknown
from fracas.models import Model, slug

PACKAGES = ("monsters", "spells", "heroes")
T = TypeVar("T")


@cache
def _modules() -> dict[str, bytes]:
    """The source of each, or its bytecode where only that is shipped."""
    root = Path(__file__).parent.parent
    return {
        f"{root.name}.{package}.{path.stem}": path.read_bytes()
        for package in PACKAGES
        for path in sorted((root / package).glob("*.py*"))
        if path.stem != "__init__"
    }


def _mentioning(name: str) -> Iterator[str]:
    """The modules with that very string in them. Bytecode writes its length before it."""
    word = name.encode()
    written = b'"%s"' % word if __file__.endswith(".py") else b"%c%s" % (len(word) % 256, word)
    return (module for module, code in _modules().items() if written in code)


class Register(Generic[T]):
    def __init__(self, what: str) -> None:
        self.what = what
        self._known: dict[str, T] = {}

    def add(self, name: str, thing: T) -> None:
        if name in self._known:
            raise TypeError(f"the {self.what} {name!r} is defined twice")
        self._known[name] = thing

    def __getitem__(self, name: str) -> T:
        if name not in self._known:
            for module in _mentioning(name):
                import_module(module)
                if name in self._known:
                    break
            if name not in self._known and name not in self.all():
                raise unknown(self.what, name, self.all())
        return self._known[name]

    def all(self) -> dict[str, T]:
        for module in _modules():
            import_module(module)
        return self._known


class Tagged:
    """Annotates a field that holds any model of a register, chosen by its `tag` field."""

    def __init__(self, register: Register[Any], tag: str, default: str = "") -> None:
        self._register, self._tag, self._default = register, tag, default

    def _read(self, written: Any, info: ValidationInfo) -> Any:
        if isinstance(written, Model):
            return written
        if not isinstance(written, Mapping):
            raise ValueError("should be an object in { }")
        key = next((key for key in written if str(key).strip().lower() == self._tag), self._tag)
        if not (name := slug(str(written.get(key, self._default))[:80])):
            raise ValueError(f"the field {self._tag!r} is required")
        try:
            model = self._register[name]
        except BadInput as error:
            raise ValueError(str(error)) from None
        return model.model_validate({**written, key: name}, context=info.context)

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> CoreSchema:
        return core_schema.with_info_plain_validator_function(self._read)

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: Any) -> dict[str, Any]:
        """A tagged union of the whole register. The models refer to it, so each is drawn once."""
        maker = handler.generate_json_schema
        drawn, mapping = vars(maker).setdefault("drawn", set()), {}
        # Only the outermost field draws them, or the stack would deepen with every new word.
        outermost = not (waiting := vars(maker).setdefault("waiting", []))
        for name, model in self._register.all().items():
            model.model_rebuild()
            core = model.__pydantic_core_schema__
            top = core["schema"] if core["type"] == "definitions" else core
            ref = top.get("ref") or top["schema_ref"]
            if model not in drawn:
                drawn.add(model)
                waiting.append(core)
            mapping[name] = maker.get_cache_defs_ref_schema(ref)[1]["$ref"]
        while outermost and waiting:
            maker.generate_inner(waiting[0])
            del waiting[0]
        return {
            "oneOf": [{"$ref": ref} for ref in mapping.values()],
            "discriminator": {"propertyName": self._tag, "mapping": mapping},
        }


Check = Callable[[Any, Any, tuple[str, ...]], object]
Reckon = Callable[[Any, tuple[str, ...]], int]
Accepts = Callable[[str], bool] | None

PREDICATES: Register[tuple[Check, str, Accepts]] = Register("predicate")
VALUES: Register[Reckon] = Register("value")


def predicate(word: str, text: str, accepts: Accepts = None) -> Callable[[Check], Check]:
    """Register `check(context, subject, arguments)`, which is pure.

    `text` is for cards, with `{who}` for the subject and `{}`, or `{Names}` in capitals, for the
    arguments; `{Names|words}` says those words when there are none. `accepts` judges each
    argument, and is given the empty string when there are none. Without it, none is taken.
    """

    def register(check: Check) -> Check:
        PREDICATES.add(word, (check, text, accepts))
        return check

    return register


def value(word: str) -> Callable[[Reckon], Reckon]:
    """Register `reckon(context, arguments)`, a number that `plus` may name."""

    def register(reckon: Reckon) -> Reckon:
        VALUES.add(word, reckon)
        return reckon

    return register
