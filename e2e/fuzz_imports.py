"""The fuzz run's rows for other tools' files and pasted text, seeded with the tests' own."""

import ast
import inspect
import json
import re
from functools import cache

import trying
from fuzz import Parser

import fracas
from fracas.reports import import_report
from fracas_dnd5e.heroes import formulas
from fracas_dnd5e.importing.foundry import formulas as foundry_formulas

files = trying.tests_own("rulesets/tests/foreign_files")
bx = trying.tests_own("rulesets/tests/test_bx_files")
daggerheart = trying.tests_own("rulesets/tests/test_daggerheart_import")
cellar = trying.tests_own("pyengine/tests/test_uvtt").cellar


def imported(data):
    """It is previewed and kept in a tab, and the first creature that it brings fights."""
    found = fracas.convert(data)
    import_report(found)
    document = trying.reopened(found.document)
    tab = trying.new_tab()
    tab.app.remember("game", getattr(document, "ruleset", ""))
    page = tab.give("file", data if isinstance(data, bytes) else data.encode())
    assert "cannot be opened" not in page or fracas.documents.is_own(data), "the page refuses it"
    page = tab.do("accept", "", *[{}] * isinstance(document, fracas.MapFile))
    assert "cannot be kept" not in page, "what was previewed cannot be kept"
    if isinstance(document, fracas.Encounter):
        trying.play(fracas.Table(document, seed=1), 12)
    elif isinstance(document, fracas.Pack):
        for entry in found.entries().get("creatures", [])[:1]:
            trying.duel(document.ruleset, document.profile, document.homebrew, entry.id)


def texts(*written):
    return [each if isinstance(each, str) else json.dumps(each) for each in written]


def _blocks():
    return [path.read_text() for path in sorted(trying.ROOT.glob("rulesets/tests/dnd5e_blocks/*"))]


def _initiative():
    backup = {"ImprovedInitiative.Creatures.x": json.dumps(files.INITIATIVE)}
    backup["PersistentCharacters.y"] = {"Name": "Ada", "StatBlock": files.INITIATIVE}
    return texts(files.INITIATIVE, [files.INITIATIVE, files.INITIATIVE | {"Name": "Other"}], backup)


@cache
def _sentences():
    """The features' texts that the importer's tests use."""
    nodes = ast.walk(ast.parse(inspect.getsource(daggerheart)))
    said = {node.value for node in nodes if isinstance(node, ast.Constant)}
    return sorted(each for each in map(str, said) if re.fullmatch(r"[A-Z].{30,}\.", each))


def _pasted():
    kinds, head = ("Action", "Passive", "Reaction"), files.PASTED_OX.partition("***Gore")[0]
    said = (f"{head}Trick - {kinds[n % 3]}: {text}" for n, text in enumerate(_sentences()))
    return [files.PASTED_OX] * 30 + [*said]


def _lists():
    made = []
    for number, text in enumerate(_sentences()):
        some = [{"name": "Trick", "kind": "Action", "text": text}]
        blow = {"range": "Melee", "damage": "1d8+2", "damageType": "phy"}
        foe = {"role": "Solo", "difficulty": 12, "thresholds": [5, 9], "hp": 5, "stress": 3}
        foe |= {"attackBonus": "+1", "attack": {"name": "Horn", **blow}, "motives": ["Wallow"]}
        shapes = (
            foe | {"tier": 1, "features": some, "experiences": [{"name": "Mud", "bonus": 2}]},
            {"tier": 1, "type": "Event", "impulses": "Sink", "difficulty": 11, "features": some},
            {"domain": "Arcana", "level": 1, "type": "Spell", "recallCost": 1, "text": text},
            {"domain": "Codex", "level": 1, "type": "Grimoire", "recallCost": 1, "text": text},
            blow | {"tier": 1, "trait": "Agility", "burden": 1, "feature": f"Keen: {text}"},
            {"tier": 1, "baseThresholds": [5, 11], "baseScore": 3, "feature": f"Stiff: {text}"},
            {"startingEvasion": 9, "startingHitPoints": 6, "domains": ["Blade", "Bone"]}
            | {"hopeFeature": some, "classFeatures": some},
            {"classRef": "warden", "spellcastTrait": "Instinct", "foundationFeatures": some},
            {"traits": "Wet", "feature": some[0], "sourcePage": 1},
            {"description": "Tall", "features": some, "sourcePage": 1},
            {"kind": "consumable", "roll": 1, "text": text},
        )
        made.append([{"name": "Mire Ox", **shapes[number % len(shapes)]}])
    return texts(*made)


def hero_formula(text):
    formulas.count(text, {"level": 5, "wis": -1, "zero": 0, "die": "d6"})


def foundry_formula(text):
    foundry_formulas.roll(text, {"mod": "3", "prof": "2", "scale.rogue.sneak": "3d6"}.get)


HERO_FORMULAS = ("{level}", "{5*level-1}", "{wis|1}", "{level/2+wis|zero}", "3")
FOUNDRY_FORMULAS = (
    *("1d6 + @mod", "(floor(@prof / 2))d8[fire] - 1", "@scale.rogue.sneak", "max(1, @mod * 2)"),
)
PARSERS = [
    Parser("import-5e-text", _blocks, imported),
    Parser("import-5e-initiative", _initiative, imported),
    Parser("import-5e-tetra", lambda: texts(files.TETRA), imported),
    Parser("import-5e-foundry", lambda: texts(files.FOUNDRY_3, files.FOUNDRY_5), imported),
    Parser("import-5e-foundry-hero", lambda: texts(files.FOUNDRY_HERO), imported),
    Parser("import-5e-note", lambda: [files.NOTE], imported),
    Parser("import-bx-note", lambda: [files.BFRPG], imported),
    Parser("import-bx-handoff", lambda: [bx.handoff()] * 5 + ["Goblin 3 dungeon 30"], imported),
    Parser("import-bx-party", lambda: [bx.PARTY], imported),
    Parser("import-daggerheart-text", _pasted, imported),
    Parser("import-daggerheart-list", _lists, imported),
    Parser("import-uvtt", lambda: texts(cellar()), imported, 2),
    Parser("formula-hero", lambda: HERO_FORMULAS, hero_formula, 5),
    Parser("formula-foundry", lambda: FOUNDRY_FORMULAS, foundry_formula, 5),
]
