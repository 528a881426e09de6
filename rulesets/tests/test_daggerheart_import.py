"""Bringing in stat blocks and cards. The texts here are our own, in the book's usual patterns."""

import json
import time
from collections import Counter
from functools import cache
from pathlib import Path

import pytest
from daggerheart_scenes import BARE, HERO, card, fear, left, rulings, scene
from foreign_files import PASTED_OX

import fracas
from fracas import imports, registry

REFERENCE = Path(__file__).parents[2].parent / "shared/reference/daggerheart/json"
needs_reference = pytest.mark.skipif(not REFERENCE.exists(), reason="the SRD's lists are not here")


def imported(text):
    return imports.convert(text, "daggerheart")


def foe(text, kind="Action"):
    """The brute, with one feature read from its text."""
    block = PASTED_OX.split("***Gore")[0] + f"Trick - {kind}: {text}"
    return {"features": imported(block).document.homebrew["creatures"][0]["features"]}


def test_a_pasted_stat_block():
    ox = imported(PASTED_OX).entries()["creatures"][0]
    assert (ox.name, ox.tier, ox.role, ox.difficulty, ox.major, ox.severe) == (
        "Mire Ox",
        2,
        "bruiser",
        14,
        9,
        18,
    )
    assert (ox.hp, ox.stress, ox.attack, str(ox.attacks[0].damage)) == (7, 3, -1, "2d8+3")
    assert [(each.name, each.bonus) for each in ox.experiences] == [
        ("Wading", 2),
        ("Bad Temper", 3),
    ]
    assert ([each.automation for each in ox.features], ox.manual) == (
        ["full", "manual"],
        ("Brood",),
    )


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.translate(str.maketrans("", "", "*#>")),
        lambda text: f"```markdown\n{text}```\n",
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: "My monsters\n\n" + text.replace(" | ", "\n"),
        lambda text: text.replace("-1", "−1").replace(" - ", " – ").replace(" ", "\u00a0 "),
    ],
)
def test_a_block_reads_the_same_however_it_was_copied(change):
    assert imported(change(PASTED_OX)).document == imported(PASTED_OX).document


@pytest.mark.parametrize(
    ("gone", "why"),
    [
        ("**HP:** 7", "line 1: Mire Ox has no HP"),
        ("2d8+3 phy", "no attack"),
        (" - Action", "line 13: write a feature"),
        ("# MIRE OX", "line 3: the name"),
    ],
)
def test_a_broken_block_says_what_is_missing(gone, why):
    with pytest.raises(fracas.BadInput, match=why):
        imported(PASTED_OX.replace(gone, ""))


@pytest.mark.parametrize(
    "text",
    [
        "Goblin\nArmor Class 15\nHit Points 7",
        '[{"name": "Orc", "hp": 15, "tier": 1}]',
        "[]",
        "{",
        "[" * 5000,
        "Tier 1 Solo",
    ],
)
def test_other_input_is_not_claimed(text):
    assert registry.ruleset("daggerheart")().read(imports.source_of(text)) is None


@pytest.mark.parametrize("filler", ["a ", "Spend a Fear to a ", ". ", "a? ", "the target "])
def test_a_long_text_is_read_or_refused_quickly(filler):
    began = time.process_time()
    foe(filler * (5900 // len(filler)))
    with pytest.raises(fracas.BadInput, match="longer than"):
        foe(filler * 100_000)
    assert time.process_time() - began < 3


def test_an_attack_with_a_cost_damage_and_a_condition():
    text = (
        "Mark a Stress to make an attack against a target within Very Close range. On a success,"
        " deal 1d6+6 direct magic damage and the target is Restrained until they break free with a"
        " successful Presence Roll (12)."
    )
    table = scene(brute=foe(text))
    table.play("mira end", "brute use trick mira", "other end", d20=[9], d6=[1])
    assert (left(table, "mira", "hp"), left(table, "brute", "stress")) == (4, 2)
    table.play("mira use clear-restrained", d12=[7, 5])
    assert (table.rolls[-1].purpose, table.badges("mira")) == ("Presence roll", set())


def test_a_reaction_roll_for_targets_in_range():
    text = (
        "Spend a Fear to churn the mud. All targets within Far range must make a Strength Reaction"
        " Roll (13). Targets who fail take 1d4+6 direct physical damage and lose a Hope. Targets"
        " who succeed take half damage."
    )
    table = scene(brute=foe(text))
    table.play("mira end", "brute use trick", d12=[7, 5, 8, 5], d4=[1])
    assert (left(table, "mira", "hp", "hope"), left(table, "finn", "hp", "hope")) == (
        (4, 1),
        (5, 2),
    )
    assert fear(table) == 1


@pytest.mark.parametrize(("face", "stress"), [(4, 6), (5, 5)])
def test_a_reaction_fires_only_on_its_trigger(face, stress):
    text = (
        "When the Ox marks 2 or more HP from an attack within Melee range, the attacker"
        " must mark a Stress."
    )
    table = scene(brute=foe(text, "Reaction"))
    table.play("mira use sword brute", d12=[9, 5], d8=[face])
    assert left(table, "mira", "stress") == stress


def test_a_knockback_may_be_measured_from_where_the_target_stood():
    for words, column in (("", 6), (" of where they were", 7)):
        text = (
            "Make an attack against a target. On a success, knock them back to Very"
            f" Close range{words}."
        )
        table = scene(brute=foe(text))
        table.play("gm place mira 4,2", "mira end", "brute use trick mira", d20=[15])
        assert table["mira"].at == (column, 2)


def test_a_burst_knocks_its_targets_back_from_its_centre():
    text = (
        "Choose a point within Far range. All targets within Very Close range of that point are"
        " knocked back to Close range."
    )
    table = scene(brute=foe(text))
    table.play("gm place mira 12,2", "mira end", "brute use trick 11,2")
    assert table["mira"].at == (17, 2)


@pytest.mark.parametrize("first", [[], ["other use club finn"]])
def test_one_that_takes_a_fear_to_spotlight_takes_just_one(first):
    table = scene(brute=foe("You must spend a Fear to spotlight the Ox.", "Passive"))
    table.play("mira end", *first, "brute use club mira", d20=[2] * (1 + len(first)))
    assert fear(table) == 1


def test_a_flier_moves_farther_until_it_is_grounded():
    text = (
        "While flying, the Ox can move up to Far range instead of Close range before"
        " taking an action."
    )
    table = scene(brute=foe(text, "Passive"))
    table.play("mira end", "brute move 15,2", "brute end", "gm add brute grounded", "mira end")
    with pytest.raises(fracas.Refused, match="too far"):
        table.play("brute move 8,2")


def test_a_bonus_may_grow_with_marked_hit_points():
    text = (
        "Before rolling damage for the Ox's attack, you can mark a Stress to gain a bonus to the"
        " damage roll equal to the Ox's current number of marked HP."
    )
    table = scene(BARE, foe(text, "Reaction"))
    table.play(
        "gm set brute hp 5", "mira end", "brute use club mira", "answer trick", d20=[15], d8=[1, 1]
    )
    assert table.rolls[-1].total == 6


def test_a_half_understood_feature_is_partial_and_hands_over_the_rest():
    text = (
        "Make an attack against a target within Melee range. On a success, deal 1d4 physical"
        " damage. The target forgets one of their cards."
    )
    table = scene(BARE, foe(text))
    table.play("mira end", "brute use trick mira", d20=[15], d4=[1])
    assert (table["brute"].stats.features[0].automation, left(table, "mira", "hp")) == (
        "partial",
        5,
    )
    assert rulings(table).endswith("game master: The target forgets one of their cards.")


@pytest.mark.parametrize(
    "text",
    [
        "Spend a Fear to steal a weapon.",
        "Spend a Fear to make an attack against a target who has lied. On a success,"
        " deal 1d4 physical damage.",
        "Spend a Fear to deal 1d4 physical damage.",
    ],
)
def test_any_other_keeps_its_text_pays_its_cost_and_goes_to_the_game_master(text):
    table = scene(brute=foe(text))
    table.play("mira end", "brute use trick")
    assert (fear(table), text in rulings(table), left(table, "brute", "hp")) == (1, True, 9)


def test_a_passive_left_to_the_game_master_is_announced():
    table = scene(brute=foe("The Ox smells lies.", "Passive"))
    table.play()
    assert "The Ox smells lies." in rulings(table)


def test_a_card_from_one_json_object():
    text = (
        "Make a Spellcast Roll against a target within Far range. On a success, spend a Hope to"
        " deal d6+2 magic damage using your Proficiency."
    )
    card = {
        "Name": "Zap",
        "domain": "Arcana",
        "level": "1",
        "type": "Spell",
        "recallCost": "1",
        "text": text,
    }
    written = imported(json.dumps(card)).document.homebrew["cards"]
    table = scene({"loadout": written, "proficiency": 2})
    table.play("mira use zap brute", "answer zap", d12=[9, 5], d6=[3, 3])
    assert (left(table, "brute", "hp"), left(table, "mira", "hope")) == (7, 2)
    with pytest.raises(fracas.BadInput, match=r"entry 1 \(Zap\).*level"):
        imported(json.dumps(card | {"level": 11}))


@pytest.mark.parametrize(("kind", "hp"), [("physical", 5), ("magic", 4)])
def test_a_card_that_halves_one_type_of_damage(kind, hp):
    table = scene(BARE | card("Spend 2 Hope to halve incoming physical damage."))
    table.play(f"gm damage mira 12 {kind}", *["answer trick"] * (kind == "physical"))
    assert left(table, "mira", "hp") == hp


def test_a_card_that_turns_fear_into_hope():
    text = (
        "When you roll with Fear, you can mark a Stress to change it into a roll with Hope instead."
    )
    table = scene(card(text))
    table.play("mira use roll", "answer trick", d12=[5, 9])
    assert (left(table, "mira", "hope", "stress"), fear(table), table.acting[0]) == (
        (3, 5),
        2,
        "mira",
    )


def test_a_card_that_gives_advantage_on_one_attack():
    table = scene(card("Mark a Stress to gain advantage on an attack."))
    table.play("mira use trick", "mira use sword brute", d12=[8, 5], d6=[1], d8=[1])
    assert (table.rolls[0].total, table.badges("mira")) == (15, set())


@cache
def reference(name):
    return imported((REFERENCE / f"{name}.json").read_bytes())


@needs_reference
def test_all_reference_adversaries_have_the_right_numbers():
    listed = json.loads((REFERENCE / "adversaries.json").read_text())
    made = reference("adversaries").entries()["creatures"]
    assert len(made) == 129
    types = {"phy": "physical", "mag": "magic", "phy/mag": "both"}
    for given, foe in zip(listed, made, strict=True):
        keys, attack = ("name", "tier", "difficulty", "hp", "stress"), foe.attacks[0]
        assert [getattr(foe, key) for key in keys] == [given[key] for key in keys]
        assert [foe.major, foe.severe] == [
            n if n and n < 999 else None for n in given["thresholds"] or (0, 0)
        ]
        assert foe.attack == (0 if foe.id == "outer-realms-abomination" else given["attackBonus"])
        assert (str(attack.damage), attack.type) == (
            given["attack"]["damage"],
            types[given["attack"]["damageType"]],
        )
        assert (foe.role, attack.range) == (
            given["role"].lower(),
            given["attack"]["range"].lower().replace(" ", "-"),
        )
        assert foe.kit.fixed("minion") == (given.get("minionGroup") or 0)
        assert ("damage-instead" in foe.kit.bonuses) or foe.role != "horde"
        assert len(foe.experiences) == len(given["experiences"])


@needs_reference
def test_more_than_half_of_the_reference_features_are_automatic():
    foes = reference("adversaries").entries()["creatures"]
    counts = Counter(f.automation for each in foes for f in each.features if "(more)" not in f.name)
    assert (counts.total(), counts["narrative"]) == (417, 0)
    assert counts["full"] >= 260


@needs_reference
def test_every_automatic_option_of_a_hero_can_be_played():
    homebrew = {k: v for name in COUNTS for k, v in reference(name).document.homebrew.items()}
    sections = ("hope_feature", "features", "specialization", "mastery")
    features = {
        each["text"]: each
        for kind, entries in homebrew.items()
        for entry in entries * (kind != "environments")
        for section in sections
        for each in entry.get(section, ())
        if each.get("steps") or each.get("bonuses")
    }
    listed = list(features.values())
    assert len(listed) > 200
    for start in range(0, len(listed), 6):
        table = scene({"features": listed[start : start + 6]}, pools={"hope": 6})
        assert not fracas.simulate(table.table.arena.encounter, 2, seed=1).stalled


@needs_reference
def test_every_reference_adversary_finishes_a_fight():
    written = {each["id"]: each for each in reference("adversaries").document.homebrew["creatures"]}
    for key, block in written.items():
        heroes = [f"{name}{'-5' * (block['tier'] > 1)}" for name in ("brannoc", "isaura", "orrin")]
        placed = [
            {"id": h, "from": h, "side": "heroes", "at": (2, 3 + n)} for n, h in enumerate(heroes)
        ]
        placed += [{"id": f"foe{n}", "from": key, "side": "foes", "at": (7, 3 + n)} for n in (0, 1)]
        brought = fracas.packs.used({"creatures": list(written.values())}, [key])
        encounter = {
            "ruleset": "daggerheart",
            "map": {"width": 14, "height": 10},
            "creatures": placed,
        }
        encounter = fracas.Encounter.model_validate(encounter | {"homebrew": brought})
        assert not fracas.simulate(encounter, 1, seed=1).stalled, key


COUNTS = {
    "environments": 19, "domain-cards": 189, "weapons": 204, "armor": 34, "classes": 9,
    "subclasses": 18, "ancestries": 18, "communities": 9, "consumables": 60,
}  # fmt: skip


@needs_reference
@pytest.mark.parametrize("name", COUNTS)
def test_each_reference_list_imports_whole(name):
    [(kind, entries)] = reference(name).entries().items()
    assert (kind, len(entries)) == (name.removeprefix("domain-"), COUNTS[name])
    one = json.loads((REFERENCE / f"{name}.json").read_text())[0]
    assert imported(json.dumps(one)).entries()[kind][0].name == one["name"]


@needs_reference
@pytest.mark.parametrize("name", ["loot", "beastforms", "domains"])
def test_the_other_reference_lists_say_why_not(name):
    with pytest.raises(fracas.BadInput, match=name):
        reference(name)


@needs_reference
def test_heroes_built_from_imported_options_fight_in_imported_places():
    homebrew = {k: v for name in COUNTS for k, v in reference(name).document.homebrew.items()}
    rules = registry.ruleset("daggerheart")()
    library = rules.library(homebrew)
    for place, path in zip(library.own("environments"), library.own("subclasses"), strict=False):
        hero = rules.generators[0].run(library, {"subclass": path.id, "level": 5}, 1)
        table = scene(HERO | hero, scene={"environment": place.model_dump(mode="json")})
        assert not fracas.simulate(table.table.arena.encounter, 1, seed=1).stalled


def test_what_follows_then_keeps_the_condition_before_it():
    text = (
        "Make an attack against a target within Melee range. On a success, deal 1 physical damage."
        " A target who marks HP from this attack loses a Hope. The Ox then clears a HP."
    )
    for answer, hp in (("armor-slot", 8), ("no", 9)):
        table = scene(brute=foe(text))
        table.play("gm set brute hp 8", "gm use interrupt")
        table.play("brute use trick mira", f"answer {answer}", d20=[19])
        assert left(table, "brute", "hp") == hp


def test_nobody_is_asked_to_pay_for_damage_after_a_miss():
    text = (
        "Make an attack against up to three targets within Very Close range. Mark a Stress to deal"
        " 2d6 magic damage to targets the Ox succeeded against."
    )
    table = scene(brute=foe(text))
    table.play("gm use interrupt", "brute use trick mira", d20=[2])
    assert (table.question, left(table, "brute", "stress")) == (None, 3)


def test_json_with_a_comment_says_so():
    with pytest.raises(fracas.BadInput, match="line 1: this is not valid JSON"):
        imported('// mine\n[{"recallCost": 1}]')
