"""A deed is one way to use an action: what happens, what pays for it, and whose magic it is."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from fracas.content import Library
from fracas.offers import Role
from fracas_dnd5e.moments import NOTHING, Held
from fracas_dnd5e.schema.actions import Action
from fracas_dnd5e.schema.blocks import RESERVED, Block
from fracas_dnd5e.schema.revisions import revised
from fracas_dnd5e.schema.spells import Known, Spell, Spellcasting
from fracas_dnd5e.schema.steps import Cast, UseAction
from fracas_dnd5e.terms import titled


@dataclass(slots=True, eq=False)
class Deed:
    key: str
    label: str
    action: Action
    payer: Action
    """Its cost and limits are this one's: the action itself, or one that only leads to it."""
    held: Held = NOTHING
    casting: Spellcasting | None = None
    known: Known | None = None
    face: tuple[Role, str] | None = None
    """Its offer's role and icon, once they have been worked out."""
    params: Mapping[str, int | str] | None = None
    """What its use starts with, when a feature has changed how the spell is cast."""
    off_hand: bool = False

    @property
    def takes_slot(self) -> bool:
        known, spell = self.known, self.action
        return bool(known and isinstance(spell, Spell) and spell.level) and not (
            known and (known.at_will or (known.uses and not known.or_slot))
        )


def plain(action: Action, held: Held = NOTHING) -> Deed:
    return Deed(action.key, action.name, action, action, held)


def spell(library: Library, spell_id: str) -> Spell:
    """One that is not in the library is still cast and paid for, and left to the game master."""
    if library.has("spells", spell_id):
        found = library.get("spells", spell_id)
        assert isinstance(found, Spell)
        return found
    note = "The game master runs this spell"
    return Spell(id=spell_id, name=titled(spell_id), level=0, components=(), note=note)


def cast_by(library: Library, stats: Block, step: Cast) -> Iterator[Deed]:
    own = next(iter(stats.spellcasting), None)
    alike = own if own and step.ability in (None, own.ability) else None
    casting = Spellcasting(
        ability=step.ability or (own.ability if own else "cha"),
        dc=step.dc or (alike.dc if alike else None),
        attack=alike.attack if alike else None,
        level=own.level if own else None,
        waives=("material",) if step.components else ("verbal", "somatic", "material"),
    )
    for each in step.spells:
        known = Known(
            spell=each, level=step.level, at_will=True, self_only=step.self_only, steps=step.steps
        )
        cast = known.changed(spell(library, each))
        if kept := tuple(option for option in cast.options if option.key in step.options):
            cast = revised(cast, options=kept, summary="")
        if step.size and cast.area:
            cast = revised(cast, area=revised(cast.area, size=step.size))
        yield Deed(each, cast.name, cast, cast, NOTHING, casting, known)


def _spells(library: Library, stats: Block) -> Iterator[Deed]:
    taken = {*RESERVED, *(action.key for action in stats.all_actions)}
    for casting in stats.spellcasting:
        for known in casting.spells:
            key, cast = known.spell, spell(library, known.spell)
            cast = known.changed(cast)
            while key in taken:
                key += "-spell"
            taken.add(key)
            yield Deed(key, cast.name, cast, cast, NOTHING, casting, known)


def kept_spells(library: Library, block_id: str) -> Iterator[Deed]:
    """The block's own spells, at its own numbers, for while it is in another form."""
    own = library.creature(block_id)
    assert isinstance(own, Block)
    for deed in _spells(library, own):
        assert deed.casting
        dc = deed.casting.dc or 8 + own.proficiency + own.modifier(deed.casting.ability)
        level = deed.casting.level or own.level or max(1, int(own.cr))
        deed.casting = deed.casting.model_copy(update={"dc": dc, "level": level})
        yield deed


def through(library: Library, stats: Block, action: Action, held: Held) -> Iterator[Deed]:
    """An action that only uses another, or casts a spell, is offered as that."""
    steps, inner = (*action.first, *action.steps, *action.then), []
    if len(steps) == 1 and not (step := steps[0]).when and not action.options:
        if isinstance(step, Cast) and step.count == 1:
            inner = list(cast_by(library, stats, step))
        elif isinstance(step, UseAction) and step.count == 1 and not action.trigger:
            inner = [plain(each) for each in stats.all_actions if each.key in step.of]
            inner *= len(inner) == len(step.of)
    for each in inner:
        key = f"{action.key}-{each.key}" if len(inner) > 1 else action.key
        label = action.name if action.name == each.label else f"{action.name}: {each.label}"
        yield Deed(key, label, each.action, action, held, each.casting, each.known)
    if not inner:
        yield plain(action, held)


def of_block(library: Library, stats: Block) -> list[Deed]:
    own = (deed for each in stats.all_actions for deed in through(library, stats, each, NOTHING))
    found, first = [*own, *_spells(library, stats)], getattr(stats, "favorites", ())
    return sorted(found, key=lambda deed: (*first, deed.key).index(deed.key))
