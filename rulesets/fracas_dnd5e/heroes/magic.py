"""A hero's spell slots and spells, class by class."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from fracas.errors import BadInput
from fracas.models import reading
from fracas_dnd5e.heroes import formulas
from fracas_dnd5e.heroes.alterations import Alteration, deals_damage
from fracas_dnd5e.heroes.career import Career, Gained, Path
from fracas_dnd5e.heroes.schema import Granted, Magic
from fracas_dnd5e.schema.spells import Spell

SLOTS = (
    "", "2", "3", "42", "43", "432", "433", "4331", "4332", "43331", "43332", "433321", "433321",
    "4333211", "4333211", "43332111", "43332111", "433321111", "433331111", "433332111",
    "433332211",
)  # fmt: skip
"""By caster level, one digit for each spell level."""

Spells = dict[str, dict[str, Any]]
"""By id. A second way to cast a spell has more words after the id."""
_AT_WILL = " at will"
_BANDS = ((0, 0), (1, 1), (2, 3), (4, 9))
_LISTS = ("bard", "cleric", "druid", "paladin", "ranger", "sorcerer", "warlock", "wizard")


def _caster_level(level: int, magic: Magic) -> int:
    return {"full": level, "half": (level + 1) // 2, "pact": 0}[magic.progression]


def highest(level: int, magic: Magic) -> int:
    """The highest level of spell that it can prepare."""
    if magic.progression == "pact":
        return min(5, (level + 1) // 2)
    return len(SLOTS[_caster_level(level, magic)])


def _is(spell: Spell, only: str | None) -> bool:
    quick = spell.cost == "action" and not spell.minutes
    return {"ritual": spell.ritual, "action": quick, None: True}[only]


class Repertoire:
    def __init__(self, career: Career, features: Sequence[Gained]) -> None:
        self.career, self.features = career, features
        self.casters = {p: p.of.magic for p in career.classes if p.of and p.of.magic}
        self.known: dict[Path, Spells] = {path: {} for path in (*self.casters, career.origin)}
        self.borrowed: dict[str, tuple[list[str], int]] = {}
        """By feature, the spells that it has from other lists, and how many it may have."""
        self._listed = set(career.library.ids("spells"))
        hero = career.hero
        self._wanted = [self.spell(each) for each in dict.fromkeys(hero.spells)]
        self._for_features = [self.spell(each) for each in dict.fromkeys(hero.feature_spells)]
        grants = [(g, s) for g in features for s in g.feature.spells if s.at <= g.path.level]
        for gained, granted in grants:
            if granted.spell:
                self._grant(gained, granted, granted.spell)
        self._wanted = [each for each in self._wanted if not self._is_prepared(each.id)]
        for gained, granted in grants:
            if not granted.spell and not granted.as_ritual:
                self._choose(gained, granted)
        self._wanted = [each for each in self._wanted if not self._is_prepared(each.id)]
        for path, magic in self.casters.items():
            self._prepare(path, magic)
        for gained, granted in grants:
            if granted.as_ritual:
                self._choose(gained, granted)
        for spell in self._wanted:
            raise BadInput(f"spells: {spell.name} {self._why_not(spell)}")
        for spell in self._for_features:
            raise BadInput(f"feature_spells: no feat or feature has room for {spell.name}")
        for gained in features:
            with reading(gained.feature.name):
                for each in formulas.filled(gained.feature.alters, career.words(gained)):
                    self._alter(gained, Alteration.model_validate(each))

    def spell(self, spell_id: str) -> Spell:
        return self.career.get("spells", spell_id, Spell)

    def _is_prepared(self, spell_id: str) -> bool:
        found = (spells.get(spell_id) for spells in self.known.values())
        return any(each and (each.get("or_slot") or not each.get("uses")) for each in found)

    def lists(self, path: Path) -> set[str]:
        more = (name for g in self.features if g.path is path for name in g.feature.spell_lists)
        return {path.of.id if path.of else "", *more}

    def _why_not(self, spell: Spell) -> str:
        paths = [path for path in self.casters if self.lists(path) & {*spell.classes}]
        if not paths:
            return "is not on the list of any of its classes"
        if all(spell.level > highest(path.level, self.casters[path]) for path in paths):
            return f"is of level {spell.level}, which it cannot prepare yet"
        return f"is one more {'spell' if spell.level else 'cantrip'} than it can prepare"

    def _grant(self, gained: Gained, granted: Granted, spell_id: str) -> None:
        spells = self.known.get(gained.path, self.known[self.career.origin])
        if granted.at_will:
            free = {"spell": spell_id, "at_will": True, "self_only": granted.self_only}
            spells[spell_id + _AT_WILL] = free
            if granted.slots:
                spells.setdefault(spell_id, {"spell": spell_id})
            return
        known = spells.setdefault(spell_id, {"spell": spell_id, "ritual_only": granted.as_ritual})
        if uses := self.career.count(gained, granted.uses):
            known["uses"] = min(9, known.get("uses", 0) + uses)
            known |= {"per": granted.per, "or_slot": granted.slots and bool(self.casters)}

    def _alter(self, gained: Gained, change: Alteration) -> None:
        """Ruling: of cantrips, it takes the first that the hero lists and that lacks it."""
        paths = self.known if change.every else {gained.path} & self.known.keys()
        suited = [
            (spells, key)
            for path, spells in self.known.items()
            for key, known in spells.items()
            if path in paths and known["spell"] in self._listed
            if change not in known.get("alterations", ())
            and change.suits(self.spell(known["spell"]))
        ]
        listed = [*self.career.hero.spells]
        listed += self.casters[gained.path].cantrips if gained.path in self.casters else ()
        suited.sort(key=lambda each: [*listed, each[1]].index(each[1]))
        if (
            not (suited or change.spell or change.every)
            and gained.source.id in self.career.hero.options
        ):
            raise BadInput("it needs a cantrip of its class that it suits, and has none left")
        for spells, key in suited if change.spell or change.every else suited[:1]:
            changed = spells[key] | {"alterations": (*spells[key].get("alterations", ()), change)}
            spells[f"{key} {change.label}" if change.variant else key] = changed

    def _pick(
        self,
        wanted: list[Spell],
        usual: Iterable[str],
        count: int,
        lists: set[str],
        levels: range,
        only: str | None = None,
    ) -> list[str]:
        """Those wanted that fit, and then defaults."""
        found = [s for s in wanted if s.level in levels and lists & {*s.classes} and _is(s, only)]
        found = found[:count]
        wanted[:] = [each for each in wanted if each not in found]
        picked = [each.id for each in found]
        spoken_for = {each.id for each in (*self._wanted, *found)}
        for each in usual:
            if len(picked) >= count:
                break
            is_new = each in self._listed and each not in spoken_for and not self._is_prepared(each)
            is_new = is_new and all(each + _AT_WILL not in own for own in self.known.values())
            if is_new and self._level({"spell": each}) in levels:
                picked.append(each)
                spoken_for.add(each)
        return picked

    def _choose(self, gained: Gained, granted: Granted) -> None:
        count, top = (self.career.count(gained, n) for n in (granted.count, granted.highest))
        levels, lists = range(granted.lowest, top + 1), {*granted.lists} or self.lists(gained.path)
        lists = {*_LISTS} if "any" in lists else lists
        wanted = self._for_features
        for each in self._pick(wanted, granted.default, count, lists, levels, granted.only):
            self._grant(gained, granted, each)

    def _prepare(self, path: Path, magic: Magic) -> None:
        assert path.of
        cantrips, prepared = (int(path.numbers.get(n, 0)) for n in ("cantrips", "prepared"))
        levels = range(1, highest(path.level, magic) + 1)
        picked = self._pick(self._wanted, magic.cantrips, cantrips, {path.of.id}, range(1))
        picked += self._pick(self._wanted, (), prepared, self.lists(path), levels)
        limits = [g for g in self.features if g.path is path and g.feature.borrowed != "0"]
        most, usual = sum(self.career.count(g, g.feature.borrowed) for g in limits), magic.spells
        if limits:
            spare = max(0, most - len(self._foreign(path, picked)))
            dropped = self._foreign(path, [each for each in usual if each not in picked])[spare:]
            usual = tuple(each for each in usual if each not in dropped)
        for each in picked:
            self.known[path].setdefault(each, {"spell": each})
        left = prepared - sum(self._level({"spell": each}) > 0 for each in picked)
        for each in (filled := self._pick([], usual, left, self.lists(path), levels)):
            self.known[path].setdefault(each, {"spell": each})
        if limits:
            self.borrowed[limits[0].feature.name] = self._foreign(path, picked + filled), most

    def _foreign(self, path: Path, ids: Iterable[str]) -> list[str]:
        """Those that are not on its class's own list."""
        own = path.of.id if path.of else ""
        return [
            each for each in ids if each in self._listed and own not in self.spell(each).classes
        ]

    def favorites(self) -> list[str]:
        """Unless it chooses: a cantrip, and a low, a middling and its highest spell, that hurt."""
        hero, known = self.career.hero, [s for own in self.known.values() for s in own.values()]
        ids = [each["spell"] for each in known if each["spell"] in self._listed]
        for each in (each for each in hero.favorites if each not in ids):
            raise BadInput(f"favorites: it does not have {self.spell(each).name}")
        magic = self.career.first.magic
        if hero.favorites or not magic or magic.progression == "half":
            return list(hero.favorites)
        liked = (
            each for each in (*hero.spells, *magic.cantrips, *magic.spells, *ids) if each in ids
        )
        spells = [self.spell(each) for each in dict.fromkeys(liked)]
        hurting = [s for s in spells if s.cost == "action" and not s.minutes and deals_damage(s)]
        bands = ([s for s in hurting if low <= s.level <= high] for low, high in _BANDS)
        return [max(band, key=lambda each: each.level).id for band in bands if band]

    def _level(self, known: dict[str, Any]) -> int:
        return int(self.career.library.glance_at("spells", known["spell"], "level") or 0)

    def _ways(self, spells: Spells) -> Iterator[dict[str, Any]]:
        """What it has at will is listed a second time only if a slot would do more."""
        for key, known in spells.items():
            if not (free := spells.get(key + _AT_WILL)):
                yield known
            elif key in self._listed and (free["self_only"] or self.spell(key).grows):
                named = Alteration(spell=key, label="(with a slot)")
                yield known | {"alterations": (*known.get("alterations", ()), named)}

    def written(self) -> list[dict[str, Any]]:
        """As a stat block's `spellcasting`. The shared slots go with the first class."""
        level = sum(_caster_level(path.level, magic) for path, magic in self.casters.items())
        slots, found = [int(digit) for digit in SLOTS[level]], []
        for path, spells in self.known.items():
            ability, magic = self.career.casting_ability(path), self.casters.get(path)
            listed = sorted(self._ways(spells), key=self._level)
            casting: dict[str, Any] = {"ability": ability, "slots": slots, "spells": listed}
            casting["of"] = path.of.id if path.of else ""
            if magic and magic.progression == "pact":
                count = 1 + sum(path.level >= each for each in (2, 11, 17))
                casting |= {"pact_slots": count, "pact_level": highest(path.level, magic)}
            if magic or spells:
                found.append(casting)
                slots = []
        return found
