"""Reads pasted 2014 and 2024 stat blocks into homebrew creatures."""

from fracas.content import Library
from fracas.errors import BadInput, quoted
from fracas.imports import Imported, Reading, Source, pack
from fracas.models import reading, slug
from fracas_dnd5e import importing
from fracas_dnd5e.reader.layout import Layout, layouts
from fracas_dnd5e.reader.repairs import pasted_lines

MAX_BLOCKS = 100
MAX_CHARACTERS = 1_000_000


def read(source: Source, library: Library) -> Reading | None:
    """None unless the text holds a 5e stat block, or is another tool's file of them."""
    if imported := importing.read(source, library):
        return imported
    if source.text.lstrip()[:2] in ('{"', "{\n", "[{", "[\n"):
        return None
    if not (found := layouts(pasted_lines(source.text[:MAX_CHARACTERS]))):
        return None
    if len(found) > MAX_BLOCKS or len(source.text) > MAX_CHARACTERS:
        limit = f"{MAX_BLOCKS} stat blocks and {MAX_CHARACTERS:,} characters"
        raise BadInput(f"this is too much at once; the limit is {limit}")
    return _creatures(found, library)


def _creatures(found: list[Layout], library: Library) -> Reading:
    # The grammar is slow to load, and most of what is opened is something else.
    from fracas_dnd5e.reader.creature import Creature

    written, blocks, warnings = {}, [], []
    for layout in found:
        if slug(layout.name) in written:
            raise BadInput(f"line {layout.line}: {quoted(layout.name)} is here twice; rename one")
        creature = Creature(layout)
        with reading(f"line {layout.line}, {layout.name}"):
            block = library.read("creatures", creature.block)
        written[block.id] = creature.block
        blocks.append(block)
        said = [*creature.speaker.doubts]
        if skipped := layout.skipped:
            more = f" and {len(skipped) - 1} more" * (len(skipped) > 1)
            said.append(f"skipped line {skipped[0].number} ({quoted(skipped[0].text)}){more}")
        said += [f"left to the game master: {quoted(each)[1:-1]}" for each in block.manual]
        warnings += [f"{layout.name}: {each}" for each in dict.fromkeys(said)]
        yield len(blocks) / len(found)
    many = len(found) > 1
    name = f"{found[0].name} and {len(found) - 1} more" if many else found[0].name
    what = f"{len(found)} 5e stat blocks" if many else "A 5e stat block"
    made = pack("dnd5e", name[:80], {"creatures": list(written.values())})
    return Imported(what, made, tuple(warnings), checked={"creatures": blocks})
