"""Reads an encounter handoff, a party or a quick line, and lays the two sides out on a map."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil
from typing import Any, NamedTuple

from fracas import documents, packs
from fracas.content import Library
from fracas.encounter import Encounter
from fracas.errors import BadInput, quoted
from fracas.imports import Imported, Source
from fracas.models import slug
from fracas.parties import Party
from fracas.registry import parties
from fracas_bx import monster_blocks
from fracas_bx import party_file as reader
from fracas_bx.monster_blocks import MAX_GROUP, Band
from fracas_bx.party_file import at_line, tidy
from fracas_bx.ruleset import PARTY_FILE

READY_MADE = "the-lantern-company"
_MOST_SQUARES, _MARGIN = 200, 5
_LABEL = re.compile(r"(environment|distance|surprise|party|monsters|notes) ?(?::|$) ?(.*)", re.I)
_QUICK = re.compile(
    r"(?:/combat )?(.{1,80}?),? x?(\d{1,6}),? (dungeon|wilderness),? (\d{1,6}.{0,8})", re.I
)
_GROUNDS = {
    "desert": "sand",
    "snow": "snow",
    "arctic": "snow",
    "mountain": "earth",
    "barren": "earth",
    "hill": "earth",
}


class _Setting(NamedTuple):
    outdoors: bool
    squares: int
    scene: dict[str, Any]
    notes: str = ""
    terrain: str = ""


def read(source: Source, library: Library) -> Imported | None:
    text = source.text.strip()
    if len(text) < 200 and (quick := _QUICK.fullmatch(" ".join(text.split()))):
        return _quick(quick, source, library)
    if text.startswith(("{", "[")):
        return None
    top = text[:20_000].splitlines()
    handoff = any(slug(line[:100]).startswith("encounter-handoff") for line in top)
    if not handoff and not any(map(reader.is_head, top)) and slug(top[0][:100]) != "party":
        return None
    lines = reader.lines_of(source.raw)
    if handoff:
        return _handoff(lines, source, library)
    party, warnings = _party(reader.sheets(lines, library), source.raw, library)
    return Imported("A B/X party", party, tuple(warnings))


def _party(sheets: list[reader.Sheet], raw: str, library: Library) -> tuple[Party, list[str]]:
    warnings, members, blocks = [], [], []
    for sheet in sheets:
        if sheet.dead or not sheet.hp:
            warnings.append(
                f"{sheet.name} is {'dead' if sheet.dead else 'at 0 HP'}, and stays out of fights"
            )
            continue
        warnings += [f"{sheet.name}: {warning}" for warning in sheet.warnings]
        block = f"pc-{sheet.id}" if sheet.id in library.ids("creatures") else sheet.id
        blocks.append(sheet.written | {"id": block})
        members.append({"id": sheet.id, "from": block, "name": sheet.name, "pools": sheet.pools})
    if not members:
        raise BadInput("there is no living character; one begins like: - HILDA | Fighter | Level 1")
    name = f"{members[0]['name']}’s party"[-80:]
    written = {"members": members, "homebrew": {"creatures": blocks}, "sources": {PARTY_FILE: raw}}
    return Party.model_validate({"ruleset": "bx", "name": name, **written}), warnings


def _ready_made(warnings: list[str]) -> Party:
    party = documents.parse(parties("bx")[READY_MADE].read_bytes())
    assert isinstance(party, Party)
    warnings.append(f"No party was given, so a ready-made one fights: {party.name}")
    return party


def _squares(text: str, outdoors: bool, warnings: list[str]) -> int:
    found = re.fullmatch(
        rf"{reader.N} ?(feet|foot|ft|['’]|yards?|yds?)?\.?(?: ?\(.*\))?", text.lower()
    )
    if not found:
        raise BadInput(f"{quoted(text)} is not a distance, such as 30 feet")
    if outdoors and not found[2]:
        warnings.append(f"The distance is taken as {found[1]} yards, since it is outdoors")
    yards = (found[2] or "y" * outdoors).startswith("y")
    feet, square = reader.number(found[1]) * (3 if yards else 1), 15 if outdoors else 5
    if feet > _MOST_SQUARES * square:
        raise BadInput(f"the sides can start at most {_MOST_SQUARES * square:,} feet apart")
    return max(1, round(feet / square))


def _quick(found: re.Match[str], source: Source, library: Library) -> Imported:
    warnings: list[str] = []
    if not 1 <= (count := int(found[2])) <= MAX_GROUP:
        raise BadInput(f"there can be 1 to {MAX_GROUP} monsters, not {count}")
    band = Band(monster_blocks.find(library, found[1]), count)
    outdoors = found[3].lower() == "wilderness"
    setting = _Setting(outdoors, _squares(found[4], outdoors, warnings), {"surprise": "roll"})
    encounter = _encounter(source.party or _ready_made(warnings), [band], setting)
    return Imported("A B/X quick start", encounter, tuple(warnings), takes_party=True)


def _surprise(text: str, bands: list[Band]) -> dict[str, Any]:
    low = text.lower()
    words = slug(low).split("-")
    if words[0] in ("", "none", "no", "neither", "nobody", "n") or low.startswith("not "):
        return {}
    foes = {
        "monster",
        "enemy",
        "enemie",
        "foe",
        *(w for band in bands for w in slug(band.block.name).split("-")),
    }
    sides = [
        side
        for word in words
        if (
            side := "party"
            if word in ("party", "pcs", "characters")
            else "monsters" * bool({word, word[:-1]} & foes)
        )
    ]
    if "both" in words or (len(set(sides)) == 2 and "and" in words):
        return {"surprise": "both"}
    wins = re.search(r"\b(surprises|(has|have|gains?|wins?) (the )?surprise)\b", low)
    by = len(set(sides)) == 2 and re.search(r"surprised by\b", low)
    if not sides or "not" in words or (len(set(sides)) == 2 and not (wins or by)):
        raise BadInput("say who is surprised: none, party, monsters or both")
    side = {"party": "monsters", "monsters": "party"}[sides[0]] if wins else sides[0]
    rounds = re.search(r"\b(\d{1,3}) ?(round|rd)", low)
    if rounds and not int(rounds[1]):
        return {}
    return {"surprise": side, "surprise_rounds": int(rounds[1]) if rounds else 1}


def _sections(lines: list[str]) -> dict[str, tuple[str, range]]:
    """The value on each label's line, and the lines from it to the next label."""
    start = next(
        n for n, line in enumerate(lines) if slug(line[:100]).startswith("encounter-handoff")
    )
    marks: dict[str, tuple[int, str]] = {}
    for index in range(start + 1, len(lines)):
        with at_line(index, lines[index]):
            text = tidy(lines[index])
            if (label := _LABEL.fullmatch(text)) and not (
                label[1].lower() == "party" and "party" in marks and not label[2]
            ):
                if label[1].lower() in marks:
                    raise BadInput(f"{label[1].title()} is given twice")
                marks[label[1].lower()] = index, label[2]
            elif (
                slug(text)
                and not lines[index].startswith("```")
                and list(marks)[-1:] not in (["party"], ["monsters"], ["notes"])
            ):
                raise BadInput("expected Environment, Distance, Surprise, Party, Monsters or Notes")
    ends = [*[index for index, _ in marks.values()][1:], len(lines)]
    return {
        name: (value, range(index, end))
        for (name, (index, value)), end in zip(marks.items(), ends, strict=False)
    }


def _handoff(lines: list[str], source: Source, library: Library) -> Imported:
    parts, warnings = _sections(lines), list[str]()
    if "monsters" not in parts or not (
        bands := monster_blocks.bands(lines, parts["monsters"][1][1:], library, warnings)
    ):
        raise BadInput(
            "the handoff lists no monsters; under **Monsters:** each kind begins like: ## ORC x2"
        )

    @contextmanager
    def section(name: str, default: str) -> Iterator[str]:
        if name not in parts:
            warnings.append(f"No {name} is given, so it is taken as {default}")
        value, span = parts.get(name, (default, range(1)))
        with at_line(span[0], lines[span[0]]):
            yield value

    with section("environment", "dungeon") as text:
        if not (place := re.match(r"(dungeon|wilderness)\b(.*)", text.lower())):
            raise BadInput("the environment is dungeon or wilderness")
        outdoors = place[1] == "wilderness"
    with section("distance", "60 feet") as text:
        squares = _squares(text, outdoors, warnings)
    with section("surprise", "none") as text:
        scene = _surprise(text, bands)
    value, span = parts.get("notes", ("", range(0)))
    notes = " ".join([value, *(tidy(lines[index]) for index in span[1:])]).strip()
    span = parts.get("party", ("", range(0)))[1][1:]
    if party := source.party:
        warnings += [f"{party.name} fights in place of the handoff’s own party"] * bool(span)
    elif sheets := reader.sheets(lines, library, span):
        own = "".join(lines[sheets[0].lines["head"] : sheets[-1].last + 1]).replace("\r\n", "\n")
        party, more = _party(sheets, f"# Party\n\n{own.rstrip()}\n", library)
        warnings += more
    setting = _Setting(outdoors, squares, scene, notes[:2000], place[2])
    encounter = _encounter(party or _ready_made(warnings), bands, setting)
    return Imported("A B/X encounter handoff", encounter, tuple(warnings), takes_party=True)


def _ranks(sizes: list[int], file: int) -> list[tuple[int, int]]:
    """How far behind the front and how far along each stands, in ranks of `file` squares."""
    places, back, along, deepest = [], 0, 0, 0
    for size in sizes:
        if along and along + size > file:
            back, along, deepest = back + deepest, 0, 0
        places.append((back, along))
        along, deepest = along + size, max(deepest, size)
    return places


def _encounter(party: Party, bands: list[Band], setting: _Setting) -> Encounter:
    camp = party.camp().fight(0).creatures
    foes: list[dict[str, Any]] = []
    sizes, taken, own = [], {member.id.casefold() for member in party.members}, list[Any]()
    for band in bands:
        block = band.block
        if band.written:
            own.append(band.written | {"id": f"{block.id[:60]}-handoff-{len(own) + 1}"})
        for index in range(band.number):
            foe_id = next(
                made for n in range(1, 9999) if (made := f"{block.id[:60]}-{n}") not in taken
            )
            taken.add(foe_id)
            foe = {
                "id": foe_id,
                "from": own[-1]["id"] if band.written else block.id,
                "side": "monsters",
            }
            foes.append(foe | ({"pools": {"hp": band.hp[index]}} if band.hp else {}))
            sizes.append(block.footprint)
    if len(foes) > MAX_GROUP:
        raise BadInput(f"there can be at most {MAX_GROUP} monsters")
    file = max(5, ceil(sum(size * size for size in sizes) ** 0.5 * 1.5), ceil(len(camp) / 4))
    # The best armoured stand in front.
    order = sorted(range(len(camp)), key=lambda n: camp[n].stats.armour_class)
    ours = dict(
        zip(
            order,
            _ranks([camp[n].size for n in order], min(file, max(3, ceil(len(camp) / 2)))),
            strict=True,
        )
    )
    theirs = _ranks(sizes, file)
    front = _MARGIN + max(back + camp[n].size for n, (back, _) in ours.items()) - 1
    width = (
        front
        + setting.squares
        + max(back + size for (back, _), size in zip(theirs, sizes, strict=True))
        + _MARGIN
    )
    height = file + 2 * _MARGIN

    def top(places: Any) -> int:
        return int(height - 1 - max(along for _, along in places)) // 2

    placed = []
    for n, member in enumerate(party.members):
        at = front - ours[n][0] - camp[n].size + 1, top(ours.values()) + ours[n][1]
        placed.append(member.model_dump(exclude_defaults=True) | {"side": "party", "at": at})
    for foe, (back, along) in zip(foes, theirs, strict=True):
        placed.append(foe | {"at": (front + setting.squares + back, top(theirs) + along)})
    ground = next((g for word, g in _GROUNDS.items() if word in setting.terrain), "grass")
    names = (f"{band.block.name} ×{band.number}".removesuffix(" ×1") for band in bands)
    return Encounter.model_validate(
        {
            "ruleset": "bx",
            "name": ", ".join(names)[:80],
            "description": setting.notes,
            "profile": party.profile,
            "variants": ["wilderness"] * setting.outdoors,
            "scene": setting.scene,
            "map": {
                "width": width,
                "height": height,
                "ground": ground if setting.outdoors else "stone",
            },
            "creatures": placed,
            "played_by_app": ["monsters"],
            "homebrew": packs.merged(party.homebrew, {"creatures": own}),
            "sources": party.sources,
        }
    )
