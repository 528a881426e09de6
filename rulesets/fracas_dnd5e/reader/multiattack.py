"""Multiattack, as counts of actions."""

import re

from fracas.models import slug
from fracas_dnd5e.reader.spells import spell_named
from fracas_dnd5e.reader.wording import Json, Speaker, Unread, bare, count, listed, pattern

Routine = list[tuple[int, list[str]]]

_ALTERNATIVE = r",? or (?:it )?(?=makes |uses )|\. (?:or|alternatively,) (?:@|it) (?:can )?(?=make)"
_NEXT = (
    r"(?:,? and |, |\. )(?:(?:it|@) )?(?:then )?"
    r"(?=makes |uses |can use |(?:one|two|three|four|five|six) )"
)


def read_multiattack(speaker: Speaker, text: str, spells: list[str]) -> list[Json]:
    """`spells` are those of its Spellcasting."""
    text, *swaps = re.split(r"\. (?:it|@) can (?=replace )", text.removesuffix("."))
    if not text.startswith("@ "):
        raise Unread
    reader = _Reader(speaker, spells)
    routines = [reader.routine(each) for each in re.split(_ALTERNATIVE, text[2:])]
    for swap in swaps:
        routines = [made for routine in routines for made in reader.replaced(routine, swap)]
    return [
        {"count": times, "of": keys, "routine": number}
        for number, routine in enumerate(routines, 1)
        for times, keys in routine
        if times
    ]


class _Reader:
    def __init__(self, speaker: Speaker, spells: list[str]) -> None:
        self.speaker, self.spells = speaker, spells

    def keys(self, names: str) -> list[str]:
        keys = []
        for name in listed(re.sub(r"\([ab]\) |^either | if available$", "", names)):
            if name == "spellcasting" and self.spells:
                keys += self.spells
            elif name.startswith("spellcasting to cast "):
                keys.append(spell_named(name.removeprefix("spellcasting to cast "))["spell"])
            else:
                keys.append(self.speaker.action(name))
        return keys

    def attacks(self, kind: str) -> list[str]:
        """Its melee attacks, its ranged ones, or all."""
        wanted = re.compile(rf"(?=[\w ]{{0,10}}{kind})[\w ]{{5,25}} attack", re.I)
        parts = (part for part in self.speaker.layout.parts if part.section == "action")
        return [
            slug(bare(p.name)) for p in parts if p.name != "Multiattack" and wanted.match(p.text)
        ]

    def routine(self, text: str) -> Routine:
        total = pattern("makes? COUNT (?:melee |ranged )?attacks(?::|,|—) ?(?=COUNT with)")
        stated = total.search(text)
        parts = [self.part(each) for each in re.split(_NEXT, total.sub("makes ", text))]
        if stated and count(stated[1]) != sum(n for n, _ in parts[-text.count(" with ") :]):
            raise Unread
        return parts

    def part(self, text: str) -> tuple[int, list[str]]:
        if found := pattern("(?:uses|can use) (.+?)( twice)?").fullmatch(text):
            return 2 if found[2] else 1, self.keys(found[1])
        text = re.sub("^makes? ", "", text)
        found = pattern("COUNT (?:(melee|ranged) |weapon )?attacks?").fullmatch(text)
        if found and (keys := self.attacks(found[2] or "")):
            return count(found[1]), keys
        for written in (
            "COUNT (?:other )?attacks, using (.+) in any combination",
            "COUNT (?:(?:melee |ranged )?attacks? )?with (.+)",
            "COUNT (.+) attacks?",
        ):
            if found := pattern(written).fullmatch(text):
                return count(found[1]), self.keys(found[2])
        raise Unread

    def replaced(self, routine: Routine, text: str) -> list[Routine]:
        written = (
            "replace (?:(one|two|any)|the NAME) attacks? with (?:a use of (.+)|an? (.+) attack)"
        )
        if not (found := pattern(written).fullmatch(text)):
            raise Unread
        many, name, used, made = found.groups()
        others = self.keys(used or made)
        if many == "any" or name:
            only = name and self.speaker.action(name)
            return [
                [(n, keys + others if not only or only in keys else keys) for n, keys in routine]
            ]
        if len(routine) > 1:
            raise Unread
        ((times, keys),) = routine
        if many == "one":
            return [[(times - 1, keys), (1, keys + others)]]
        return [routine, [(times - 2, keys), (1, others)]]
