"""Duality rolls and all that is added to them, rolls together, range, and countdowns."""

from collections import Counter
from itertools import product

import pytest
from daggerheart_scenes import BARE, SWORD, fear, having, left, passive, rulings, scene

import fracas

WISE = {"experiences": [{"name": "Scout"}, {"name": "Thief", "bonus": 3}]}
RALLY = having(
    {
        "name": "Rally",
        "uses": 1,
        "per": "session",
        "steps": [{"do": "rally", "who": "party", "within": "far"}],
    }
)
OUTCOMES = {
    "fear-fail": [1, 2],
    "hope-fail": [2, 1],
    "fear": [8, 9],
    "hope": [9, 8],
    "crit": [1, 1],
}
# Against 13 with +0: 12 pairs match. Of the 78 sums of 13 or more 6 are pairs, and of the 66
# lower sums, 6. Hope and Fear share each of the rest equally.
IN_144 = {
    "critical success": 12,
    "success with Hope": 36,
    "success with Fear": 36,
    "failure with Hope": 30,
    "failure with Fear": 30,
}


def test_every_pair_of_faces_gives_the_exact_share_of_each_outcome():
    table, seen = scene(), Counter()
    for faces in product(range(1, 13), repeat=2):
        table.play("mira use roll trait=strength difficulty=13", d12=list(faces))
        seen[table.rolls[-1].result] += 1
        table.table.do("undo")
        table.table.do("dice d12")
    assert seen == IN_144


def test_seeded_rolls_come_up_as_often_as_the_exact_figures_say():
    table, seen = scene().table, Counter()
    table.start()
    for seed in range(1440):
        table.fight.state.seed = seed
        table.do("mira use roll trait=strength difficulty=13")
        seen[next(e for e in table.steps[-1] if e.type == "roll").result] += 1
        table.do("undo")
    assert sum((seen[k] - 10 * n) ** 2 / (10 * n) for k, n in IN_144.items()) < 18.5  # p = 0.001


def test_the_dice_are_shown_as_hope_and_fear():
    table = scene()
    table.play("mira use roll", d12=[9, 4])
    assert [(part.label, part.value) for part in table.rolls[0].parts] == [("Hope", 9), ("Fear", 4)]


@pytest.mark.parametrize(
    "trait", ["agility", "strength", "finesse", "instinct", "presence", "knowledge"]
)
def test_a_trait_roll_adds_its_trait_and_meets_the_named_difficulty(trait):
    table = scene({"traits": {trait: 2}})
    table.play(*[f"mira use roll trait={trait} difficulty={n}" for n in (17, 18)], d12=[9, 6] * 2)
    assert [roll.result for roll in table.rolls] == ["success with Hope", "failure with Hope"]


def test_a_spellcast_roll_uses_the_subclasss_trait_and_what_bears_on_that_trait():
    caster = {"subclass": "skyreader", "traits": {"knowledge": 1, "strength": 3}}
    table = scene(caster | passive({"to": "knowledge", "amount": 2}))
    table.play("mira use roll trait=spellcast", d12=[9, 5])
    assert table.rolls[0].total == 14 + 1 + 2


def test_hope_and_fear_over_the_cap_are_lost():
    table = scene(pools={"hope": 6})
    table.play("gm set fear 12", "mira use roll", "mira use roll", d12=[9, 5, 5, 9])
    assert (left(table, "mira", "hope"), fear(table)) == (6, 12)


@pytest.mark.parametrize(("faces", "result"), [([3, 11], "success"), ([4, 4], "critical success")])
def test_reaction_rolls_move_no_hope_fear_or_spotlight(faces, result):
    table = scene(pools={"stress": 5})
    table.play("gm set fear 4", "mira use reaction-roll trait=strength difficulty=12", d12=faces)
    assert (table.rolls[0].result, table.acting) == (result, ["mira", "finn"])
    assert (*left(table, "mira", "hope", "stress"), fear(table)) == (2, 5, 4)
    assert "help" not in [each.key for each in table.offer("mira", "reaction-roll").settings]


@pytest.mark.parametrize(
    ("face", "number", "result"), [(11, 12, "failure"), (12, 12, "success"), (20, 30, "success")]
)
def test_an_adversarys_reaction_roll_is_a_bare_d20(face, number, result):
    table = scene()
    table.play(f"brute use reaction-roll difficulty={number}", d20=[face])
    assert table.rolls[0].result == result


BLAST = having(
    {
        "aim": {"at": "all", "range": "very-close"},
        "steps": [
            {"do": "reaction-roll", "traits": ["agility"]},
            {"do": "damage", "on": "hit", "dice": "15", "half_on_miss": True},
        ],
    }
)


@pytest.mark.parametrize(("faces", "hp"), [([8, 5], 3), ([9, 5], 4), ([1, 1], 6)])
def test_a_critical_reaction_roll_escapes_even_what_a_success_suffers(faces, hp):
    table = scene(BARE, BLAST)
    table.play("mira end", "brute use trick", d12=faces)
    assert left(table, "mira", "hp") == hp


def test_a_forced_reaction_roll_offers_an_experience():
    table = scene(BARE | WISE, BLAST, pools={"hope": 1})
    table.play("mira end", "brute use trick", "answer experience", "answer 2", d12=[6, 5])
    assert (table.rolls[0].total, left(table, "mira", "hope", "hp")) == (15, (0, 4))


def test_each_experience_costs_a_hope():
    table = scene(WISE)
    table.play("mira use roll exp-scout=yes exp-thief=yes", d12=[5, 4])
    assert (table.rolls[0].total, left(table, "mira", "hope")) == (9 + 1 + 5, 1)
    with pytest.raises(fracas.Refused, match="not enough Hope"):
        table.play("mira use sword brute exp-scout=yes exp-thief=yes")


def test_an_adversarys_experience_costs_a_fear():
    table = scene(brute=WISE)
    table.play("mira end", "brute use club mira exp-thief=yes", d20=[2])
    assert (table.rolls[0].total, fear(table)) == (6, 1)


@pytest.mark.parametrize(
    ("marks", "call", "added"),
    [
        (["hidden"], "no", -4),
        (["hidden", "vulnerable"], "no", 0),
        (["vulnerable"], "advantage", 4),
        (["hidden", "vulnerable"], "advantage", 4),
    ],
)
def test_edges_cancel_one_for_one_and_never_stack(marks, call, added):
    table = scene()
    lines = [*(f"gm add brute {mark}" for mark in marks), f"mira use sword brute edge={call}"]
    table.play(*lines, d12=[2, 1], d6=[4] * bool(added))
    assert table.rolls[0].total == 4 + added


def test_only_the_highest_help_counts_and_disadvantage_does_not_cancel_it():
    table = scene()
    table.add("bo", "pike", "heroes", (9, 9))
    table.play("mira use roll help=finn+bo edge=disadvantage", d12=[2, 1], d6=[1, 3, 5])
    assert table.rolls[0].total == 3 + 1 - 1 + 5
    assert [left(table, who, "hope") for who in ("finn", "bo")] == [1, 1]


@pytest.mark.parametrize(("level", "die"), [(4, "d6"), (5, "d8")])
def test_rally_gives_everyone_a_die_once_a_session(level, die):
    table = scene(RALLY | {"level": level}, pools={"stress": 1})
    table.play("mira use rally", "finn use roll rally=roll", d12=[9, 5], **{die: [4]})
    assert (table.rolls[0].total, table.badges("finn")) == (19, set())
    table.play("mira use rally-stress", **{die: [3]})
    assert left(table, "mira", "stress") == 4
    assert "next session" in table.offer("mira", "rally").why_not
    table.play("gm use new-session", "mira use rally", "gm use new-session")
    assert (table.offer("mira", "rally").why_not, table.badges("finn")) == ("", set())


def test_a_rally_die_adds_to_damage_or_saves_a_reaction_roll():
    table = scene(BARE | RALLY, BLAST)
    table.play("mira use rally", "mira use sword brute rally=damage", d12=[9, 5], d8=[1], d6=[4])
    assert table.rolls[-1].total == 8
    table.play("gm add mira rally", "gm set mira hope 0", "finn end", "brute use trick", d12=[7, 5])
    table.play("answer rally-die", d6=[2])
    assert left(table, "mira", "hp") == 4


@pytest.mark.parametrize(("theirs", "total"), [([3, 9], 13), ([2, 3], 11)])
def test_a_group_action_adds_or_takes_one_and_only_the_leader_gains(theirs, total):
    table = scene(scene={"countdowns": [{"name": "Doom"}]})
    table.play("mira use group-roll finn", d12=[*theirs, 6, 5])
    assert (table.rolls[-1].total, clocks(table)) == (total, [3])
    assert (left(table, "mira", "hope"), left(table, "finn", "hope"), fear(table)) == (3, 2, 2)


def together(**fields):
    return scene(pools={"hope": 3, "stress": 4}, friend=(2, 3), **fields)


def test_a_tag_team_adds_its_damage_as_one_source_and_ticks_once():
    table = together(scene={"countdowns": [{"name": "Doom"}]})
    table.play("mira use tag-team brute", "answer finn", d12=[1, 2, 9, 5], d8=[1, 1])
    assert (left(table, "brute", "hp"), clocks(table), table.acting[0]) == (7, [3], "mira")
    assert (left(table, "mira", "hope"), left(table, "finn", "hope"), fear(table)) == (1, 3, 2)
    table.play("gm set mira hope 6")
    assert "next session" in table.offer("mira", "tag-team").why_not
    assert "not enough Hope" not in table.offer("finn", "tag-team").why_not


def test_a_tag_team_with_fear_gives_a_fear_for_each():
    table = together()
    table.play("mira use roll tag-team=finn", "answer mira", d12=[5, 9, 1, 2])
    assert (fear(table), left(table, "mira", "hope"), table.acting[0]) == (4, 0, "brute")


def test_a_critical_tag_team_is_critical_for_both():
    table = together()
    table.play(
        "gm set finn stress 3",
        "mira use tag-team brute",
        "answer mira",
        d12=[1, 1, 1, 2],
        d8=[1, 1],
    )
    assert [roll.total for roll in table.rolls[-2:]] == [12, 12]
    assert [left(table, who, "stress") for who in ("mira", "finn")] == [5, 4]


def test_a_tag_team_takes_three_hope_and_picks_its_damage_type():
    wand = {"weapons": [SWORD | {"type": "magic"}]}
    table = scene(wand, passive({"to": "resist-magic"}), friend=(2, 3))
    table.play()
    assert table.offer("mira", "tag-team").why_not == "not enough Hope left"
    lines = ("gm set mira hope 3", "mira use tag-team brute", "answer mira", "answer physical")
    table.play(*lines, d12=[9, 5, 1, 2], d8=[1, 1])
    assert left(table, "brute", "hp") == 7


@pytest.mark.parametrize(
    ("band", "squares"),
    [("melee", 1), ("very-close", 3), ("close", 6), ("far", 12), ("very-far", 60)],
)
def test_a_range_is_a_maximum_in_squares_with_diagonals_costing_one(band, squares):
    table = scene({"weapons": [SWORD | {"range": band}]}, map={"width": 64, "height": 64})
    table.play(f"gm place brute {3 + squares},{3 + squares}")
    with pytest.raises(fracas.Refused, match="out of range"):
        table.play("mira use sword brute")
    table.play(f"gm place brute {2 + squares},{2 + squares}", "mira use sword brute", d12=[2, 1])


def test_the_rings_name_the_bands_with_their_squares():
    table = scene()
    rings = table.table.rules.rings(table.table.fight, table["mira"])
    assert [ring.cells for ring in rings] == [1, 3, 6, 12]
    assert rings[1].label == "Very Close"


def test_partial_cover_is_disadvantage_and_total_cover_forbids_the_attack():
    table = scene({"weapons": [SWORD | {"range": "far"}]}, map={"walls": [[7, 0, 7, 2.6]]})
    table.play("gm place brute 7,2")
    assert ("Cover", 0, -1) in table.preview("mira", "sword", "brute").modifiers
    table.play("gm place brute 7,0")
    with pytest.raises(fracas.Refused, match="total cover"):
        table.play("mira use sword brute")


def test_one_hides_out_of_sight_until_attacking():
    table = scene(map={"walls": [[3, 0, 3, 8], [0, 8, 3, 8]]})
    table.play("mira use hide")
    assert (table.badges("mira"), table.offer("finn", "hide").why_not) == (
        {"hidden"},
        "a foe can see it",
    )
    table.play("gm place brute 2,3", "mira use sword brute", d12=[2, 1])
    assert table.badges("mira") == set()


def test_with_no_map_range_is_the_game_masters():
    table = scene(BARE, BLAST, theater=True)
    table.play("mira use sword other", "brute use trick mira", d12=[2, 1, 2, 1])
    assert (left(table, "mira", "hp"), left(table, "finn", "hp")) == (3, 6)


def clocks(table):
    return [
        m.value for m in table.table.rules.shared_meters(table.table.fight) if "countdown" in m.id
    ]


@pytest.mark.parametrize(
    ("ticks", "by"),
    [
        ("standard", [1] * 5),
        ("progress", [0, 0, 1, 2, 3]),
        ("consequence", [3, 2, 1, 0, 0]),
        ("manual", [0] * 5),
    ],
)
def test_countdowns_tick_by_the_outcome(ticks, by):
    for faces, ticked in zip(OUTCOMES.values(), by, strict=True):
        table = scene()
        table.play(f"gm use countdown start=8 ticks={ticks}", "mira use roll", d12=faces)
        assert clocks(table) == [8 - ticked]


@pytest.mark.parametrize(
    ("loop", "after"), [("once", []), ("loop", [2]), ("growing", [3]), ("shrinking", [1])]
)
def test_a_countdown_triggers_at_zero_and_may_loop(loop, after):
    table = scene()
    table.play(
        f"gm use countdown name=Flood start=2 loop={loop}", "mira use reaction-roll", "gm use tick"
    )
    assert (clocks(table), "triggers" in rulings(table)) == ([1], False)
    table.play("mira use roll", d12=[9, 5])
    assert (clocks(table), "Flood triggers" in rulings(table)) == (after, True)


def test_a_features_countdown_sets_it_off_and_stops_with_its_owner():
    doom = {"trigger": "scene-start", "countdown": {"start": "2", "loop": "loop"}}
    doom |= {"aim": {"at": "all", "range": "far"}, "steps": [{"do": "lose", "pool": "stress"}]}
    table = scene(brute=having(doom))
    table.play("mira use roll", d12=[9, 5])
    assert left(table, "finn", "stress") == 6
    table.play("mira use roll", d12=[9, 5])
    assert (left(table, "finn", "stress"), clocks(table)) == (5, [2])
    table.play("gm set brute hp 0")
    assert clocks(table) == []
