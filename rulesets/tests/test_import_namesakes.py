"""An imported entry with a built-in one's name leaves that one as it is."""

import json

import pytest
from foreign_files import BFRPG, FOUNDRY_3, FOUNDRY_5, INITIATIVE, NOTE, TETRA

import fracas
from fracas import imports, registry

ADVERSARY = """{}
Tier 1 Leader
Difficulty: 12 | Thresholds: 6/11 | HP: 5 | Stress: 3
ATK: +1 | Twig: Melee | 1d6 phy
Whistle - Action: Spend a Fear to summon two Twig Gremlins, who appear at Close range.
"""


def convert(given):
    return fracas.convert(given if isinstance(given, str) else json.dumps(given))


@pytest.mark.parametrize(
    ("text", "game", "name"),
    [
        *((json.dumps(e), "dnd5e", "Ogre") for e in (INITIATIVE, TETRA, FOUNDRY_3, FOUNDRY_5)),
        (NOTE, "dnd5e", "Ogre"),
        (BFRPG, "bx", "Orc"),
    ],
    ids=range(6),
)
def test_a_namesake_leaves_the_built_in_creature_as_it_is(text, game, name):
    found = convert(text.replace("Mire Stalker", name).replace("Bog Wight", name))
    rules, (made,) = registry.ruleset(game)(), found.entries()["creatures"]
    library, key = rules.library(found.document.homebrew), name.lower()
    assert library.creature(key) == rules.library().creature(key)
    assert (made.name, made.icon) == (name, library.creature(key).icon)
    assert library.creature(f"{key}-imported").model_dump() == made.model_dump()
    assert fracas.parse(fracas.dump(found.document)) == found.document
    assert any("beside the built-in" in each for each in found.warnings)


def test_a_namesakes_id_is_not_that_of_another_in_the_file():
    found = convert([INITIATIVE | {"Name": name} for name in ("Ogre", "Ogre Imported")])
    assert [e.id for e in found.entries()["creatures"]] == ["ogre-imported-2", "ogre-imported"]


def test_imported_equipment_leaves_the_ready_made_heroes_as_they_are(monkeypatch):
    game = registry.ruleset("daggerheart")
    own = game().library().get("weapons", "dagger")
    written = own.model_dump(mode="json", exclude_defaults=True) | {"damage": "d20"}
    brought = imports.pack(game.id, "Dagger", {"weapons": [written]})
    monkeypatch.setattr(game, "read", lambda *_: imports.Imported("A weapon", brought))
    library = game().library(imports.read_as(game.id, imports.source_of("x")).document.homebrew)
    assert library.get("weapons", "dagger") == own
    assert [each.id for each in library.own("weapons")] == ["dagger-imported"]


def test_a_copy_of_a_built_in_creature_keeps_its_id(monkeypatch):
    game = registry.ruleset("bx")
    written = game().library().creature("orc").model_dump(mode="json", exclude_defaults=True)
    copy = imports.pack("bx", "Orc", {"creatures": [written | {"kind": "monster"}]})
    monkeypatch.setattr(game, "read", lambda *_: imports.Imported("A copy", copy))
    found = imports.read_as("bx", imports.source_of("orc"))
    assert (found.entries()["creatures"][0].id, found.warnings) == ("orc", ())


def test_a_summons_reaches_the_namesake_that_came_with_it():
    found = convert(ADVERSARY.format("Twig Gremlin") + ADVERSARY.format("Piper"))
    kept = registry.ruleset("daggerheart")().library(found.document.homebrew).own("creatures")
    for listed in (found.entries()["creatures"], kept):
        assert [e.features[0].steps[-1].creature for e in listed] == ["twig-gremlin-imported"] * 2


def test_a_subclass_belongs_to_the_namesake_that_came_with_it():
    calling = {"name": "Skald", "domains": ["blade", "grace"], "startingHitPoints": 9}
    path = {"name": "Crier", "classRef": "Skald", "foundationFeatures": []}
    found = convert([calling | {"startingEvasion": 9}, path]).entries()
    assert found["subclasses"][0].of == found["classes"][0].id == "skald-imported"
