"""A character's features that Fracas has rules for, matched by name and fitted to its numbers."""

from typing import Any

from fracas.content import Library
from fracas.errors import BadInput
from fracas.imports import some
from fracas.models import Model, reading, slug
from fracas_dnd5e.heroes.building import rules_of
from fracas_dnd5e.heroes.career import SUBCLASS_LEVEL, Career, Gained
from fracas_dnd5e.heroes.hero import Hero
from fracas_dnd5e.heroes.schema import Feat, Item
from fracas_dnd5e.importing.foundry.actor import Actor
from fracas_dnd5e.reader.scores import ABILITIES


def _career(actor: Actor, library: Library) -> Career | None:
    """The nearest hero that Fracas can build. Its own choices and scores will not be used."""
    classes: list[dict[str, Any]] = []
    for each in actor.classes:
        if each.key in library.ids("classes"):
            own = (
                s for s in actor.of_type("subclass") if s.system.text("classIdentifier") == each.key
            )
            subclass = next((s.key for s in own if s.key in library.ids("subclasses")), None)
            subclass = subclass if each.levels >= SUBCLASS_LEVEL else None
            classes.append({"class": each.key, "level": each.levels, "subclass": subclass})
    if not (actor.is_hero and classes):
        return None
    species = next(
        (r.key for r in actor.of_type("race") if r.key in library.ids("species")), "human"
    )
    written = {"name": "Hero", **classes[0], "multiclass": classes[1:], "species": species}
    try:
        with reading():
            hero = Hero.model_validate(written | {"abilities": dict.fromkeys(ABILITIES, 13)})
            return Career(hero, library)
    except BadInput:
        return None


def _written(part: Model) -> dict[str, Any]:
    """Only the actions of a hero that Fracas builds have icons."""
    return part.model_dump(mode="json", exclude_defaults=True, exclude={"icon"})


class Borrowed:
    def __init__(self, actor: Actor, library: Library) -> None:
        self._actor, self._career = actor, _career(actor, library)
        self._features: dict[str, list[Gained]] = {}
        if career := self._career:
            self._match(career, library)

    @property
    def names(self) -> list[str]:
        return list(self._features)

    @property
    def with_rules(self) -> list[str]:
        """Those whose Active Effects would count twice."""
        return [
            name
            for name, gained in self._features.items()
            if any(g.feature.modifiers or g.feature.traits or g.feature.aura for g in gained)
        ]

    def _match(self, career: Career, library: Library) -> None:
        actor = self._actor
        names = [slug(each.name) for each in actor.of_type("feat")]
        career.level = career.origin.level = min(20, actor.level)
        for guessed in (each for each in career.taken if each.id not in names):
            for word in guessed.numbers:  # such as a dragonborn's damage type
                career.origin.numbers.pop(word, None)
        for name in names:
            if name in library.ids("feats") and not any(f.id == name for f in career.taken):
                career.gain(career.get("feats", name, Feat), career.origin)
        for each in actor.of_type("consumable"):
            if (name := slug(each.name)) in library.ids("items"):
                count = max(1, min(20, each.system.whole("quantity")))
                career.equip(career.get("items", name, Item), count)
                names.append(name)
        for gained in career.gained:
            whole = isinstance(gained.source, Feat | Item)
            name = gained.source.id if whole else slug(gained.feature.name)
            if name in names and gained.feature.name not in (
                e.feature.name for e in self._features.get(name, ())
            ):
                self._features.setdefault(name, []).append(gained)
        for name, features in list(self._features.items()):
            try:
                rules_of(career, features)
                fits = not any(g.feature.wield for g in features) or name == "archery"
            except BadInput:
                fits = False
            if not fits:
                del self._features[name]

    def _meets(self, need: str) -> bool:
        worn = {each.kind for each in self._actor.of_type("equipment") if each.is_worn}
        armored = bool(worn & {"light", "medium", "heavy"})
        return {
            "armor": armored,
            "no-armor": not armored,
            "no-shield": "shield" not in worn,
            "no-heavy-armor": "heavy" not in worn,
        }.get(need, need in self._features)

    def give(self) -> None:
        """Once the sheet has its scores."""
        if not (career := self._career) or not self._features:
            return
        sheet = self._actor.sheet
        career.scores = {key: sheet.scores[key] for key in career.scores}
        used = [g for g in career.gained if any(g in each for each in self._features.values())]
        rules = rules_of(career, [g for g in used if all(map(self._meets, g.feature.needs))])
        sheet.give(
            resistances=rules["resistances"],
            **{key: [*map(_written, rules[key])] for key in ("traits", "actions", "resources")},
        )
        sheet.left += [part for each in used for part in each.feature.manual]
        older = [
            each.name
            for each in self._actor.of_type("feat")
            if slug(each.name) in self._features and each.system.text("source.rules") != "2024"
        ]
        if older:
            sheet.doubts.append(f"played by the 2024 rules: {some(older)}")
