"""The game's own armor, for a file that names a suit and leaves out its numbers."""

from fracas.content import Library
from fracas.models import slug
from fracas_dnd5e.heroes.schema import Armor


def armor_named(library: Library, *names: str) -> Armor | None:
    keys = (slug(name + word) for name in names for word in ("", " armor"))
    found = next((library.get("armor", key) for key in keys if library.has("armor", key)), None)
    assert found is None or isinstance(found, Armor)
    return found
