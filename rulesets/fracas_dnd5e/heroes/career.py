"""Which features a hero has, with every open choice made, and the scores that they come to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar, cast

from fracas.content import Entry, Library
from fracas.errors import BadInput
from fracas.models import reading, slug
from fracas_dnd5e.heroes import formulas
from fracas_dnd5e.heroes.hero import Hero, Levels
from fracas_dnd5e.heroes.schema import (
    Background,
    Choose,
    Feat,
    Feature,
    HeroClass,
    Item,
    Raise,
    Source,
    Species,
    Subclass,
)
from fracas_dnd5e.terms import ABILITIES, Ability, titled

E = TypeVar("E", bound=Entry)
MOST_LEVELS = 20
SUBCLASS_LEVEL = 3
_BOON_LEVEL = 19
_STANDARD_ARRAY = (15, 14, 13, 12, 10, 8)
_QUALIFYING = 13
_MOST_FEATS = 100
_ANY_FEAT = ("epic-boon", "general", "origin", "fighting-style")
_IMPROVEMENT = "ability-score-improvement"


@dataclass(eq=False)
class Path:
    """A class, or else the hero's origins or one item: what its features' formulas refer to."""

    level: int
    of: HeroClass | None = None
    before: int = 0
    """Levels in earlier classes. Ruling: classes were taken in the order listed."""
    numbers: dict[str, int | str] = field(default_factory=dict)


@dataclass(eq=False)
class Gained:
    feature: Feature
    path: Path
    at: int
    """The hero's level when it was gained."""
    source: Source
    numbers: dict[str, int | str] = field(default_factory=dict)


class Career:
    def __init__(self, hero: Hero, library: Library) -> None:
        self.hero, self.library = hero, library
        self.level = sum(each.level for each in hero.classes)
        if self.level > MOST_LEVELS:
            raise BadInput(f"level: its levels add up to {self.level}, and the most is 20")
        self.gained: list[Gained] = []
        self.taken: list[Feat] = []
        self.subclasses: list[Subclass] = []
        self.classes: list[Path] = []
        self.scores: dict[Ability, int] = {}
        self._open: list[Gained] = []
        self._through: list[tuple[Source, Feat]] = []
        self._picks = [self.get("feats", each, Feat) for each in hero.feats]
        self._picks += [self.get("options", each, Feat) for each in hero.options]
        for each in hero.classes:
            self._add_class(each)
        self.first = cast(HeroClass, self.classes[0].of)
        self.origin = Path(self.level)
        self.species = self.get("species", hero.species, Species)
        self.background = self.get(
            "backgrounds", hero.background or self.first.background, Background
        )
        self.gain(self.background, self.origin)
        self.gain(self.species, self.origin)
        self._make_choices()
        self._raise_scores()
        self._check_prerequisites()

    def get(self, kind: str, entry_id: str, model: type[E]) -> E:
        with reading(kind):
            found = self.library.get(kind, entry_id)
        assert isinstance(found, model)
        return found

    @property
    def proficiency(self) -> int:
        return 2 + (self.level - 1) // 4

    @property
    def casts(self) -> bool:
        """Whether it has any spell that is not an item's."""
        given = any(g.feature.spells for g in self.gained if not isinstance(g.source, Item))
        return given or any(path.of and path.of.magic for path in self.classes)

    def modifier(self, ability: Ability) -> int:
        return (self.scores[ability] - 10) // 2

    def casting_ability(self, path: Path) -> Ability:
        if path.of and path.of.magic:
            return path.of.magic.ability
        mental: tuple[Ability, ...] = ("int", "wis", "cha")
        return self.hero.spell_ability or max(mental, key=self.scores.__getitem__)

    def words(self, gained: Gained) -> formulas.Words:
        path = gained.path
        words: dict[str, int | str] = {"level": path.level, "total": self.level}
        words["pb"] = self.proficiency
        if self.scores:
            words |= {str(each): self.modifier(each) for each in ABILITIES}
            words |= {f"{each}_score": score for each, score in self.scores.items()}
            if raised := gained.numbers.get("raised"):
                words["raised_score"] = words[f"{raised}_score"]
            words["spell"] = spell = self.modifier(self.casting_ability(path))
            words["dc"] = 8 + self.proficiency + spell
            if isinstance(gained.source, Item) and not self.casts:
                words |= {"spell": 0, "dc": 8 + self.proficiency}
        return words | path.numbers | gained.numbers

    def count(self, gained: Gained, formula: str) -> int:
        if formula == "0":
            return 0
        with reading(gained.feature.name):
            return formulas.count(formula, self.words(gained))

    def has(self, name: str) -> bool:
        """A feat, an option or a feature."""
        if name == "spellcasting":
            magics = (path.of.magic for path in self.classes if path.of)
            return any(magic and magic.progression != "pact" for magic in magics)
        return any(each.id == name for each in self.taken) or any(
            slug(each.feature.name) == name for each in self.gained
        )

    # Features

    def _add_class(self, levels: Levels) -> None:
        of = self.get("classes", levels.hero_class, HeroClass)
        if any(each.of is of for each in self.classes):
            raise BadInput(f"multiclass: {of.name} is listed twice")
        path = Path(levels.level, of, sum(each.level for each in self.classes))
        trained = of.later if self.classes else of.first
        saves = () if self.classes else of.saves
        self.classes.append(path)
        self._add(Feature(name=of.name, saves=saves, **dict(trained)), path, of)
        self.gain(of, path)
        if levels.subclass and levels.level < SUBCLASS_LEVEL:
            raise BadInput(f"subclass: a {of.name} has none until level {SUBCLASS_LEVEL}")
        if (named := levels.subclass or of.subclass) and levels.level >= SUBCLASS_LEVEL:
            subclass = self.get("subclasses", named, Subclass)
            if subclass.of != of.id:
                raise BadInput(f"subclass: {subclass.name} is for a {titled(subclass.of)}")
            self.subclasses.append(subclass)
            self.gain(subclass, path)
        for level in (each for each in (*of.improvements, _BOON_LEVEL) if each <= path.level):
            default = (of.boon,) * (level == _BOON_LEVEL) + (_IMPROVEMENT,)
            choose = Choose(of=_ANY_FEAT, default=default)
            self._add(Feature(name=f"Level {level} feat", level=level, choose=choose), path, of)

    def gain(self, source: Source, path: Path, at: int = 0) -> None:
        path.numbers |= source.numbers_at(path.level)
        latest = {each.name: each for each in source.features if each.level <= path.level}
        if isinstance(source, Subclass):
            self.gained = [
                g for g in self.gained if g.path is not path or g.feature.name not in latest
            ]
        for feature in latest.values():
            self._add(feature, path, source, at)

    def equip(self, item: Source, count: int) -> None:
        self.gain(item, Path(self.level, numbers={"count": count}))
        for rise in (each.raises for each in item.features if each.raises):
            self._increase(self.scores, rise, [], None)

    def _add(self, feature: Feature, path: Path, source: Source, at: int = 0) -> None:
        gained = Gained(feature, path, at or path.before + feature.level, source)
        self.gained.append(gained)
        if feature.choose:
            self._open.append(gained)
        self._picks[:0] = [self.get("options", each, Feat) for each in feature.options]
        for each in feature.feats:
            self._take(self.get("feats", each, Feat), gained)

    # Feats and options

    def is_feat(self, feat: Feat) -> bool:
        return feat.group in _ANY_FEAT

    def _take(self, feat: Feat, by: Gained) -> None:
        if len(self.taken) >= _MOST_FEATS:
            raise BadInput(f"feats: {feat.name} leads to more than {_MOST_FEATS} feats and options")
        self.taken.append(feat)
        self._through.append((by.source, feat))
        self.gain(feat, self.origin if self.is_feat(feat) else by.path, by.at)

    def _why_not(self, feat: Feat, by: Gained | None) -> str:
        level = self.level if not by else by.at if self.is_feat(feat) else by.path.level
        if not feat.repeatable and any(each.id == feat.id for each in self.taken):
            return "can be taken only once"
        if by and isinstance(by.source, Feat) and (by.source, feat) in self._through:
            return f"can be taken only once through {by.source.name}"
        if level < feat.level:
            return f"needs level {feat.level}"
        return next((f"needs {titled(each)}" for each in feat.needs if not self.has(each)), "")

    def _defaults(self, choose: Choose) -> Iterator[Feat]:
        feats = self.library.ids("feats")
        for each in choose.default:
            yield self.get("feats" if each in feats else "options", each, Feat)

    def _make_choices(self) -> None:
        """The narrowest choices go first, so that a feat uses up no more than it must."""
        while self._open:
            by = min(self._open, key=lambda g: (len(cast(Choose, g.feature.choose).of), -g.at))
            self._open.remove(by)
            choose = cast(Choose, by.feature.choose)
            for _ in range(min(_MOST_FEATS, self.count(by, choose.count))):
                wanted = [each for each in self._picks if each.group in choose.of]
                if choose.of == _ANY_FEAT:
                    wanted.sort(key=lambda each: -each.level)
                if feat := next((each for each in wanted if not self._why_not(each, by)), None):
                    self._picks.remove(feat)
                else:
                    usual = [each for each in self._defaults(choose) if not self._why_not(each, by)]
                    again = choose.of == _ANY_FEAT
                    feat = next((e for e in usual if again or e not in self.taken), None)
                    feat = feat or next(iter(usual), None)
                if feat:
                    self._take(feat, by)
        for feat in self._picks:
            why_not = self._why_not(feat, None) or "is more than this hero has the choices for"
            raise BadInput(f"{'feats' if self.is_feat(feat) else 'options'}: {feat.name} {why_not}")

    # Ability scores

    def base_scores(self) -> dict[Ability, int]:
        """The standard array, with what multiclassing needs placed first."""
        needed = [a for path in self.classes if path.of for a in self._primary(path.of)]
        order = list(dict.fromkeys([*needed * (len(self.classes) > 1), *self.first.abilities]))
        order += [each for each in ABILITIES if each not in order]
        given = self.hero.abilities.model_dump(exclude_none=True) if self.hero.abilities else {}
        left = list(_STANDARD_ARRAY)
        for score in given.values():
            left.remove(min(left, key=lambda each: abs(each - score)))
        scores = {each: given.get(each) or left.pop(0) for each in order}
        return dict(sorted(scores.items(), key=lambda each: -each[1]))

    def _primary(self, of: HeroClass) -> Sequence[Ability]:
        if of.either_primary:
            return [min(of.primary, key=self.first.abilities.index)]
        return of.primary

    def _raise_scores(self) -> None:
        scores, wanted = self.base_scores(), list(self.hero.increases)
        self._increase(scores, Raise(of=self.background.abilities, points=3), wanted, None)
        for gained in sorted(self.gained, key=lambda each: each.at):
            if rise := gained.feature.raises:
                self._increase(scores, rise, wanted, gained)
        if wanted:
            raise BadInput(f"increases: it lists {len(wanted)} more than this hero has")
        self.scores = scores

    def _increase(
        self, scores: dict[Ability, int], rise: Raise, wanted: list[Ability], by: Gained | None
    ) -> None:
        before, name = dict(scores), by.source.name if by else self.background.name
        for each in () if rise.points else rise.of:
            scores[each] = max(scores[each], min(rise.most, scores[each] + rise.each))
        for left in range(rise.points, 0, -1):
            able = [
                each
                for each in scores
                if each in (rise.of or scores)
                and scores[each] < min(rise.most, before[each] + rise.each)
            ]
            if wanted and wanted[0] not in able:
                raise BadInput(f"increases: {name} cannot raise {ABILITIES[wanted[0]]} there")
            if not able:
                return
            # A last point is better spent where it raises a modifier.
            odd = [each for each in able[:3] if scores[each] % 2 and left == 1 and by]
            chosen = wanted.pop(0) if wanted else (odd if rise.points > 1 and odd else able)[0]
            scores[chosen] += 1
            if by:
                by.numbers["raised"] = chosen

    def _check_prerequisites(self) -> None:
        def lacking(abilities: Sequence[Ability]) -> list[str]:
            return [ABILITIES[each] for each in abilities if self.scores[each] < _QUALIFYING]

        for of in (path.of for path in self.classes if path.of and len(self.classes) > 1):
            short = lacking(of.primary)
            if len(short) == len(of.primary) if of.either_primary else short:
                names = (" or " if of.either_primary else " and ").join(short)
                raise BadInput(f"multiclass: a {of.name} with another class needs {names} 13")
        for feat in self.taken:
            if feat.needs_13 and len(short := lacking(feat.needs_13)) == len(feat.needs_13):
                raise BadInput(f"feats: {feat.name} needs {' or '.join(short)} 13")
