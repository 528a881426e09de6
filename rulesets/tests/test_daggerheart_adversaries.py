"""The roles' features, the GM's moves, environments and battle points."""

import pytest
from daggerheart_scenes import (
    BARE,
    BRUTE,
    HERO,
    SWORD,
    fear,
    having,
    left,
    rulings,
    scene,
)

import fracas
from fracas import registry
from fracas.testing import Scene

RAT = BRUTE | {
    "role": "minion",
    "hp": 1,
    "minion": 3,
    "difficulty": 10,
    "major": None,
    "severe": None,
}
RAT |= {"attacks": [{"name": "Bite", "damage": "4"}]}


def rats(*places):
    made = Scene("daggerheart")
    made.add("mira", HERO | BARE, "heroes", (2, 2))
    made.add("rat", RAT, "foes", (3, 2))
    for number, at in enumerate(places):
        made.add(f"rat{number}", "rat", "foes", at)
    return made


@pytest.mark.parametrize(("face", "dead"), [(2, 2), (3, 3), (8, 4)])
def test_each_three_damage_fells_one_more_minion_in_range(face, dead):
    table = rats((3, 3), (2, 3), (1, 1), (5, 5))
    table.play("mira use sword rat", d12=[9, 5], d8=[face])
    assert sum(each.state == "dead" for each in table.table.fight.creatures) == dead


def test_a_group_attack_sums_the_damage_of_those_within_close_range():
    table = rats((8, 2), (9, 2))
    table.play("gm set fear 3", "mira end", "rat use group-attack mira", d20=[15])
    assert (table.rolls[-1].total, left(table, "mira", "hp"), fear(table)) == (8, 4, 2)
    assert (table["rat0"].at[0], table.acting) == (3, ["rat1"])


def test_a_horde_deals_full_damage_until_half_is_marked():
    table = scene(BARE, {"hp": 5, "horde": "1d4+1"})
    table.play("gm set brute hp 3", "mira end", "brute use club mira", d20=[15], d8=[1, 2])
    assert table.rolls[-1].total == 3


def test_a_slow_adversary_acts_on_every_second_spotlight():
    table = scene(brute={"slow": True})
    for _ in range(2):
        table.play("mira end")
        assert "Slow" in table.offer("brute", "club").why_not
        table.play(
            "brute use wind-up",
            "other end",
            "mira end",
            "brute use club mira",
            "other end",
            d20=[2],
        )


def test_a_fear_feature_costs_fear_on_top_of_the_spotlight_and_the_budget_counts_it():
    roar = {"cost": {"fear": 2}, "steps": [{"do": "gain", "pool": "stress"}]}
    table = scene(brute=having(roar), scene={"tension": "standard"})
    table.play("mira end", "other use club finn", d20=[2])
    assert table.offer("brute", "trick").why_not == "it takes 3 Fear"
    table.play("gm set fear 3", "brute use trick")
    spent = table.table.rules.shared_meters(table.table.fight)[1]
    assert (fear(table), spent.value, spent.label) == (0, 3, "Fear spent (budget 2–4)")


@pytest.mark.parametrize(
    ("tension", "label"),
    [("incidental", "0–1"), ("minor", "1–3"), ("major", "4–8"), ("climactic", "6–12")],
)
def test_a_scenes_fear_budget(tension, label):
    table = scene(scene={"tension": tension})
    table.play()
    assert (
        table.table.rules.shared_meters(table.table.fight)[1].label
        == f"Fear spent (budget {label})"
    )


def test_a_narrated_move_is_free_only_as_the_gms_first():
    table = scene()
    table.play("mira end", "gm use narrate what=The%20roof%20sags")
    assert (fear(table), "The roof sags" in rulings(table)) == (2, True)
    table.play("gm use narrate", "brute end", "gm use narrate")
    with pytest.raises(fracas.Refused, match="no Fear"):
        table.play("gm use narrate")


HEX = having(
    {
        "aim": {"at": "one"},
        "steps": [{"do": "apply", "name": "Hexed", "bonuses": [{"to": "defence", "amount": -2}]}],
    }
)


@pytest.mark.parametrize(
    ("lines", "after"),
    [(["gm use end-effect brute"], 1), (["mira end", "brute use clear-as-hexed"], 2)],
)
def test_a_heros_temporary_effect_ends_for_a_fear_or_a_spotlight(lines, after):
    table = scene(HEX)
    table.play("mira use trick brute")
    table.reload()
    assert "Difficulty 13" in table.preview("mira", "sword", "brute").summary
    badge = table.table.view().tokens["brute"].badges[0]
    assert (badge.name, "−2" in badge.text) == ("Hexed", True)
    table.play(*lines)
    assert (table.badges("brute"), fear(table)) == (set(), after)


@pytest.mark.parametrize(
    ("ending", "keeps", "ends"),
    [
        ("source-severe", "gm damage brute 19", "gm damage brute 20"),
        ("source-major", "gm damage brute 7", "gm damage brute 8"),
        ("source-defeated", "gm damage brute 20", "gm set brute hp 0"),
        ("clears-hp", "gm heal finn 1", "gm heal mira 1"),
        ("marks-hp", "gm damage mira 0", "gm damage mira 1 direct"),
        ("acts", "mira use reaction-roll", "mira use roll"),
    ],
)
def test_a_condition_ends_as_its_feature_says(ending, keeps, ends):
    grip = {
        "aim": {"at": "one"},
        "steps": [{"do": "apply", "conditions": ["vulnerable"], "until": [ending]}],
    }
    table = scene(brute=having(grip), pools={"hp": 4})
    table.play("mira end", "brute use trick mira", "other end", keeps)
    assert table.badges("mira") == {"vulnerable"}
    table.play(ends)
    assert table.badges("mira") == set()


def test_a_leaders_call_spotlights_an_ally_for_no_fear_at_half_damage():
    call = {"steps": [{"do": "spotlight", "who": "allies", "within": "far", "half_damage": True}]}
    table = scene(brute=having(call))
    table.play(
        "gm set fear 0",
        "mira end",
        "brute use trick",
        "other use club finn",
        "answer no",
        d20=[15],
        d8=[6, 6],
    )
    assert (left(table, "finn", "hp"), table.acting) == (5, ["mira", "finn"])


def test_a_phase_change_keeps_the_fight_going_and_takes_the_spotlight():
    rise = {"do": "summon", "creature": "barrow-oak", "replace": True, "spotlight": True}
    table = scene(brute={"hp": 1} | having({"trigger": "defeated", "steps": [rise]}))
    table.play("gm set other hp 0", "gm set fear 0", "mira use sword brute", d12=[9, 5], d8=[1])
    assert table.acting == ["barrow-oak-1"]


def test_two_that_hurt_back_do_not_do_so_for_ever():
    thorns = having(
        {"trigger": "damaged", "steps": [{"do": "damage", "dice": "1", "direct": True}]}
    )
    table = scene(thorns, thorns)
    table.play("mira use sword brute", d12=[9, 5], d8=[1])
    assert (left(table, "mira", "hp"), left(table, "brute", "hp")) == (5, 7)


def test_a_defence_is_offered_only_when_it_could_turn_the_blow():
    for face, asked in ((11, "slip-aside"), (12, "armor-slot")):
        table = scene({"loadout": ["slip-aside"]})
        table.play("mira end", "brute use club mira", d20=[face])
        assert table.question[1][0] == asked


def test_an_environments_action_is_a_gm_move_against_its_own_difficulty():
    table = scene(BARE, scene={"environment": "barrow-field"})
    table.play("gm set fear 3", "mira end", "gm use restless-turf mira", d12=[5, 4], d8=[5])
    assert (table.rolls[0].number, left(table, "mira", "hp"), fear(table)) == (11, 4, 2)
    assert (table.badges("mira"), table.offer("brute", "club").cost) == ({"restrained"}, "1 Fear")


def test_an_environments_passive_bears_on_whom_it_names():
    table = scene(scene={"environment": "sinking-wreck"})
    table.play("mira use roll", d12=[9, 5])
    assert table.rolls[0].total == 14


@pytest.mark.parametrize(
    ("roles", "settings", "spent", "allowed"),
    [
        ("solo leader bruiser horde", {}, 14, 14),
        ("ranged skulk standard social support", {}, 8, 15),
        ("minion " * 4 + "leader", {"challenge": "easier"}, 4, 13),
        ("minion " * 5 + "leader", {"challenge": "harder"}, 5, 16),
        ("solo solo solo", {}, 15, 12),
        ("solo", {"extra_damage": True}, 5, 12),
    ],
)
def test_battle_points(roles, settings, spent, allowed):
    for level, lower_tier in ((1, 0), (2, 1)):
        table = Scene("daggerheart", scene=settings)
        for n in range(4):
            table.add(f"h{n}", HERO | {"level": level}, "heroes", (0, n))
        for n, role in enumerate(roles.split()):
            table.add(f"a{n}", BRUTE | {"role": role}, "foes", (5, n))
        budget = table.table.rules.budget(table.table.fight)
        assert (budget.spent, budget.allowed) == (spent, allowed + lower_tier)


def test_a_harder_hitting_scene_adds_a_d4():
    table = scene(BARE | {"weapons": [SWORD]}, scene={"extra_damage": True})
    table.play("mira end", "brute use club mira", d20=[15], d8=[1, 1], d4=[3])
    assert table.rolls[-1].total == 5


def test_what_ships():
    library = registry.ruleset("daggerheart")().library()
    foes = [each for each in library.all("creatures") if not each.is_hero]
    assert len({(each.tier, each.role) for each in foes}) == 40
    assert sorted(e.level for e in library.all("creatures") if e.is_hero) == [1] * 6 + [5] * 6
    assert len(library.all("cards")) >= 40
    assert len({card.domain for card in library.all("cards")}) == 9
    for kind in registry.ruleset("daggerheart").kinds:
        for entry in library.all(kind):
            assert entry.automation == "full"
            for step in (step for each in entry.features for step in each.steps):
                assert step.do != "summon" or library.creature(step.creature)


def test_every_card_and_subclass_can_be_played_to_the_end_of_a_fight():
    library = registry.ruleset("daggerheart")().library()
    cards, paths = library.ids("cards"), library.all("subclasses")
    for n in range(13):
        path = paths[n % len(paths)]
        hero = {
            "loadout": cards[n * 5 : n * 5 + 5],
            "subclass": path.id,
            "calling": path.of,
            "rank": 3,
        }
        table = scene(hero, pools={"hope": 6, "hp": 4}, friend=(2, 3))
        table.play("gm place other 3,3")
        for offer in table.table.offers("mira"):
            if offer.group in ("Domain cards", "Class"):
                before = table.table.log
                aim = "finn" if offer.role == "aid" else "brute"
                table.play(f"mira use {offer.id} {aim if offer.aim else ''}")
                assert table.question or len(table.table.log) > len(before) + 1, offer.id
                table.play("undo")
        assert not fracas.simulate(table.table.arena.encounter, 2, seed=1).stalled
