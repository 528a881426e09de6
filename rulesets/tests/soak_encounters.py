"""The soak's encounters. Consecutive seeds go through all of a game's content in turn."""

import random
from contextlib import suppress
from functools import cache

from random_play import ROOM, with_cast

import fracas
from fracas import registry

HALL = {
    "width": 16,
    "height": 12,
    "rows": [
        "................",
        "..cc........~~..",
        "............~~..",
        ".....O..........",
        "................",
        "..%%......c.....",
        "..%%......c.....",
        "................",
        "................",
        "......::....X...",
        "................",
        "................",
    ],
    "walls": [[0, 9, 1, 9], [2, 9, 3, 9], [7, 0, 7, 2]],
    "doors": [{"at": [1, 9, 2, 9]}, {"at": [7, 2, 7, 4], "open": True}],
}
LEDGES = HALL | {"heights": ["0000000000011222"] * 5 + ["0000000000001111"] + ["0" * 16] * 6}
MAPS = (ROOM, HALL, LEDGES)


@cache
def library_of(game, profile):
    return registry.ruleset(game)(profile).library()


def in_turn(listed, seed):
    return listed[seed % len(listed)]


def dnd5e_hero(library, rng, of, level, first=()):
    """With a random species, spells, options, feats and items, as far as it may have them."""
    hero = {"name": "Hero", "class": of, "level": level}
    hero["species"] = rng.choice(library.ids("species"))
    spells = [s.id for s in library.all("spells") if of in s.classes and 2 * s.level <= level + 1]
    wishes = [("spells", each) for each in (*first, *rng.sample(spells, min(3, len(spells))))]
    wishes += [(kind, rng.choice(library.ids(kind))) for kind in ("options", "feats", "items")]
    for kind, wish in wishes:
        with suppress(fracas.BadInput):
            library.read("creatures", trial := hero | {kind: [*hero.get(kind, ()), wish]})
            hero = trial
    return hero


def dnd5e_heroes(library, seed, rng):
    """One of each class and level in turn, and one who has each spell in turn."""
    classes, spell = library.ids("classes"), in_turn(library.all("spells"), seed)
    level = in_turn(range(1, 21), seed // len(classes))
    casters = [each for each in spell.classes if each not in ("paladin", "ranger", "warlock")]
    lowest = 2 * spell.level - 1 if casters else 17
    caster = rng.choice(casters or spell.classes or classes)
    return [
        dnd5e_hero(library, rng, in_turn(classes, seed), level),
        dnd5e_hero(library, rng, caster, max(level, lowest), [spell.id]),
    ]


def bx_caster(library, seed, rng):
    """One who has each spell in turn, and a few others."""
    spell = in_turn(library.all("spells"), seed)
    others = rng.sample([each.id for each in library.all("spells") if each.magic == spell.magic], 4)
    calling = "cleric" if spell.magic == "divine" else "magic-user"
    hero = {"kind": "character", "calling": calling, "level": 14, "hp": 45}
    return hero | {"spells": [spell.id, *others]}


def generated_heroes(rules, library, seed, rng):
    """One from each of the game's generators that needs no choice, of a random level."""
    made = []
    for generator in rules.generators:
        with suppress(fracas.BadInput):
            made.append(generator.run(library, {"level": rng.randint(1, 10)}, seed))
    return made


def random_scene(rules, library, rng):
    fields = rules.scene_type.model_fields
    scene = {key: rng.random() < 0.2 for key, each in fields.items() if each.annotation is bool}
    if "environment" in fields and rng.random() < 0.5:
        scene["environment"] = rng.choice(library.ids("environments"))
    if "surprise" in fields:
        scene["surprise"] = "roll"
    return scene


def soak_encounter(game, profile, seed):
    rng, library = random.Random(f"{game} {profile} {seed}"), library_of(game, profile)
    rules, blocks = registry.ruleset(game)(profile), library.all("creatures")
    heroes, foes = [b for b in blocks if b.is_hero], [b for b in blocks if not b.is_hero]
    if game == "dnd5e":
        own = dnd5e_heroes(library, seed, rng)
        foes = [
            block for block in foes if own[0]["level"] / 4 <= block.cr + 0.25 <= own[1]["level"]
        ]
    else:
        own = generated_heroes(rules, library, seed, rng)
        own += [bx_caster(library, seed, rng)] if game == "bx" else []
    own = [hero | {"id": f"hero-{n}", "name": f"Hero {n}"} for n, hero in enumerate(own)]
    party = [hero["id"] for hero in own]
    party += [rng.choice(heroes or foes).id for _ in range(3 - len(own))]
    star = in_turn(blocks, seed)
    cast = [{"from": star.id, "side": "party" if star.is_hero else "foes"}]
    cast += [{"from": each, "side": "party"} for each in party]
    cast += [{"from": rng.choice(foes).id, "side": "foes"} for _ in range(2)]
    lamp = {"at": [rng.randrange(12), rng.randrange(10)], "bright": 3, "dim": 3}
    light = {"light": rng.choice(["bright", "bright", "dim", "dark"]), "lights": [lamp]}
    written = {
        "ruleset": game,
        "profile": profile,
        "seed": seed,
        "variants": [each for each in rules.variants_of(profile) if rng.random() < 0.15],
        "scene": random_scene(rules, library, rng),
        "map": rng.choice(MAPS) | light,
        "theater": rng.random() < 0.15,
        "homebrew": {"creatures": own},
    }
    return with_cast(written, cast, rng)
