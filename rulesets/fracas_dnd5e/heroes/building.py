"""From a hero's choices to its stat block."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, get_args

from fracas.content import Library, adapter
from fracas.errors import BadInput
from fracas.models import reading, slug
from fracas_dnd5e.heroes import formulas, scrolls
from fracas_dnd5e.heroes.career import Career, Gained
from fracas_dnd5e.heroes.devices import FAST_HANDS
from fracas_dnd5e.heroes.hero import Hero, HeroAction, HeroBlock
from fracas_dnd5e.heroes.magic import Repertoire
from fracas_dnd5e.heroes.outfit import Outfit
from fracas_dnd5e.heroes.schema import ChooseSkills, Item
from fracas_dnd5e.schema.blocks import Resource, Senses
from fracas_dnd5e.schema.rules import Traits
from fracas_dnd5e.terms import ABILITIES, SKILL_ABILITY, Skill, titled

_NO_ICON = Hero.model_fields["icon"].default
_USEFUL: tuple[Skill, ...] = ("perception", "stealth", "athletics", "acrobatics", "insight")


def _allot(
    where: str, choices: Iterable[ChooseSkills], wanted: Sequence[Skill], usual: Sequence[Skill]
) -> list[Skill]:
    """Give each skill one of the choices, moving earlier ones aside where that makes room."""
    room = [each.of for each in choices for _ in range(each.count)]
    holder: dict[int, Skill] = {}

    def place(skill: Skill, tried: set[int]) -> bool:
        for index, allowed in enumerate(room):
            if index not in tried and (not allowed or skill in allowed):
                tried.add(index)
                if index not in holder or place(holder[index], tried):
                    holder[index] = skill
                    return True
        return False

    for skill in dict.fromkeys((*wanted, *usual)):
        if not place(skill, set()) and skill in wanted:
            raise BadInput(f"{where}: it has no choice left that allows {titled(skill)}")
    return list(holder.values())


def _skills(career: Career, features: Sequence[Gained]) -> tuple[dict[Skill, int], list[Skill]]:
    hero, all_of = career.hero, [each.feature for each in features]
    liked = [*hero.expertise, *(s for path in career.classes if path.of for s in path.of.skills)]
    liked += [*_USEFUL, *get_args(Skill)]
    known = [skill for each in all_of for skill in each.skills]
    known += _allot(
        "skills",
        (each.choose_skills for each in all_of if each.choose_skills),
        [each for each in hero.skills if each not in known],
        [each for each in liked if each not in known],
    )
    for skill in (each for each in hero.expertise if each not in known):
        raise BadInput(f"expertise: it is not proficient in {titled(skill)}")
    choices = (each.expertise for each in all_of if each.expertise)
    expert = _allot("expertise", choices, hero.expertise, [s for s in liked if s in known])
    return {
        skill: career.modifier(SKILL_ABILITY[skill]) + career.proficiency * (1 + (skill in expert))
        for skill in sorted(known)
    }, sorted(expert)


def _hit_points(career: Career) -> tuple[int, str]:
    """With the fixed value for each level after the first; and its Hit Point Dice."""
    dice = [path.of.hit_die for path in career.classes if path.of for _ in range(path.level)]
    rolls = [dice[0], *(sides // 2 + 1 for sides in dice[1:])]
    written = "+".join(f"{count}d{sides}" for sides, count in Counter(dice).items())
    return sum(max(1, roll + career.modifier("con")) for roll in rolls), written


def rules_of(career: Career, features: Sequence[Gained]) -> dict[str, list[Any]]:
    """The features' traits, actions and resources. Of two with one name, the later counts."""
    traits, actions, resources, resisted, used = {}, {}, {}, [], []
    for gained in features:
        feature, words = gained.feature, career.words(gained)
        icon = feature.icon or gained.source.icon
        icon = (gained.path.of or career.species).icon if icon == _NO_ICON else icon
        own = {
            key: held
            for key in ("modifiers", "triggers", "aura", "note")
            if (held := getattr(feature, key))
        }
        own |= {"card": feature.card} if own and feature.card else {}
        with reading(feature.name):
            written = [
                {"name": feature.name} | each for each in (*[own] * bool(own), *feature.traits)
            ]
            for each in adapter(Traits).validate_python(formulas.filled(written, words)):
                traits[each.name, type(each)] = each
            for each in formulas.filled(feature.actions, words):
                action = HeroAction.model_validate({"name": feature.name, "icon": icon} | each)
                actions[action.key] = action
                used += [action] * isinstance(gained.source, Item)
            for each in formulas.filled(feature.resources, words):
                resource = Resource.model_validate({"name": feature.name} | each)
                if resource.per != "earned" or resource.name not in resources:
                    resources[resource.name] = resource  # a Human Champion still wakes inspired
            resisted += formulas.filled(feature.resistances, words)
    return {
        "used": used,
        "traits": list(traits.values()),
        "actions": list(actions.values()),
        "resources": list(resources.values()),
        "resistances": list(dict.fromkeys(resisted)),
    }


def _borrowed(repertoire: Repertoire) -> list[tuple[str, str]]:
    """Too many are pointed out and not refused, since a stored hero must open."""
    return [
        (name, f"{len(ids)} of {most} spells from other lists{over}")
        for name, (ids, most) in repertoire.borrowed.items()
        for over in [f": {len(ids) - most} more than the rules allow" * (len(ids) > most)]
    ]


def _summary(career: Career, outfit: Outfit, expert: Sequence[Skill]) -> list[tuple[str, str]]:
    feats = Counter(each.name for each in career.taken if career.is_feat(each))
    lines = {
        "Subclass": [each.name for each in career.subclasses],
        "Background": [career.background.name],
        "Feats": [name + f" × {count}" * (count > 1) for name, count in feats.items()],
        "Options": [each.name for each in career.taken if not career.is_feat(each)],
        "Expertise": [titled(each) for each in expert],
        "Weapon Mastery": [each.name for each in outfit.masteries],
    }
    return [(name, ", ".join(parts)) for name, parts in lines.items() if parts]


def _body(career: Career, outfit: Outfit) -> dict[str, Any]:
    hero, species, features = career.hero, career.species, outfit.features

    def added(key: str) -> int:
        return sum(career.count(each, getattr(each.feature, key)) for each in features)

    if hero.size and hero.size not in species.sizes:
        raise BadInput(f"size: {species.name} is {' or '.join(species.sizes)}")
    hp, hit_dice = _hit_points(career)
    speed = species.speed + added("speed") - outfit.slowed_by
    senses = [each.feature.senses for each in features if each.feature.senses]
    saves = {ability for each in features for ability in each.feature.saves}
    return {
        "size": hero.size or species.sizes[0],
        "hp": hero.hp or hp + added("hp"),
        "hit_dice": hit_dice,
        "ac": outfit.ac,
        "initiative": career.modifier("dex") + added("initiative"),
        "speed": speed,
        "speeds": {mode: speed for each in features for mode in each.feature.speeds},
        "senses": {n: max((getattr(s, n) for s in senses), default=0) for n in Senses.model_fields},
        "abilities": career.scores,
        "saves": {a: career.modifier(a) + career.proficiency for a in ABILITIES if a in saves},
        "gear": outfit.gear(),
        "hands": 2 - outfit.shield,
    }


def build(hero: Hero, library: Library) -> HeroBlock:
    career = Career(hero, library)
    outfit = Outfit(career)
    features = outfit.features
    rules, repertoire = rules_of(career, features), Repertoire(career, features)
    as_attack = [key for each in features for key in each.feature.as_attack]
    weapons, attacks = outfit.attacks(as_attack)
    skills, expert = _skills(career, features)
    readings, stock, reading_rules = scrolls.written(career, repertoire)
    if career.has("fast-hands"):
        used = [*(a.model_dump() for a in rules["used"] if a.key not in as_attack), *readings]
        slow = [each for each in used if each["cost"] == "action"]
        readings += [a | {"cost": "bonus-action", "name": FAST_HANDS + a["name"]} for a in slow]
    own = [each.model_dump(exclude_defaults=True) for each in hero.actions]
    fist = [] if career.has("martial-arts") else [weapons.pop()]
    classes = [(path.of, path.level) for path in career.classes if path.of]
    sources = {each.source.id: each.source for each in features}.values()
    left = [part for each in (hero, *sources) for part in each.manual]
    left += [part for each in features for part in each.feature.manual]
    left += [
        f"{name} allows only {most} spells from other lists: replace {len(ids) - most}"
        for name, (ids, most) in repertoire.borrowed.items()
        if len(ids) > most
    ]
    written = {
        **_body(career, outfit),
        "id": hero.id or slug(hero.name) or "hero",
        "name": hero.name,
        "icon": hero.icon if hero.icon != _NO_ICON else career.first.icon,
        "manual": list(dict.fromkeys(left))[:40],
        "hero": True,
        "level": career.level,
        "tags": [career.species.id],
        "exhaustion": hero.exhaustion,
        "experience": hero.experience,
        "skills": skills,
        "resistances": rules["resistances"],
        "resources": [*rules["resources"], *stock],
        "spellcasting": repertoire.written(),
        "traits": [*rules["traits"], *outfit.traits(), *reading_rules, *hero.traits],
        "multiattack": attacks,
        "actions": [*weapons, *rules["actions"], *readings, *own, *fist, *outfit.holds()],
        "favorites": repertoire.favorites(),
        "choices": hero.model_copy(update={"id": ""}),
        "title": f"{career.species.name} {' / '.join(f'{of.name} {n}' for of, n in classes)}",
        "levels": {of.id: level for of, level in classes},
        "taken": [each.id for each in (*career.subclasses, *career.taken)],
        "wielded": outfit.wielded,
        "ac_added": outfit.ac_added,
        "summary": _summary(career, outfit, expert) + _borrowed(repertoire),
    }
    with reading():
        return HeroBlock.model_validate(written, context=library)
