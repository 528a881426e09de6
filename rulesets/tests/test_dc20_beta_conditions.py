"""Beta 0.10: conditions and Death's Door."""

import pytest
from dc20_scenes import beta, caster, edge, ends, hp, left, party, refused

from fracas_dc20 import checks

ROUND = ends("mira", "ogre", "finn")
ROLLS = (
    "attack",
    "attacked",
    "shot",
    "might",
    "charisma",
    "might-save",
    "agility-save",
    "mind-save",
)


def afflicted(*kinds, **fields):
    table = beta(**fields)
    table.play(*(f"gm add mira {kind}" for kind in kinds))
    return table


def meter(table, who, name):
    return next(
        each for each in table.table.rules.meters(table.table.fight, table[who]) if each.id == name
    )


@pytest.mark.parametrize(
    ("kinds", "changed"),
    [
        (["exposed"] * 2, {"attacked": 2, "shot": 2}),
        (["hindered"] * 2, {"attack": -2}),
        (["impaired"] * 2, {"might": -2}),
        (["dazed"] * 2, {"charisma": -2}),
        (["weakened"] * 2, {"might-save": -2, "agility-save": -2}),
        (["disoriented"] * 2, {"mind-save": -2}),
        (["immobilized"], {"agility-save": -1}),
        (["grappled"], {"agility-save": -1}),
        (["restrained"], {"attack": -1, "attacked": 1, "shot": 1, "agility-save": -1}),
        (["prone"] * 2, {"attack": -1, "attacked": 1, "shot": -1}),
        (["blinded"], {"attack": -1, "attacked": 1, "shot": 1}),
        (["invisible"], {"attack": 1, "attacked": -1, "shot": -1}),
        (["intimidated"], {"attack": -1, "might": -1, "charisma": -1}),
        (["frightened"], {"attack": -1, "might": -1, "charisma": -1}),
        *[([kind], {}) for kind in ("taunted", "deafened", "incapacitated")],
        (["stunned"] * 3, {}),
        *[
            (kinds, {"attacked": 1, "shot": 1, "might-save": None, "agility-save": None})
            for kinds in (["paralyzed"], ["petrified"], ["stunned"] * 4)
        ],
    ],
)
def test_what_each_condition_does_to_each_roll(kinds, changed):
    weapons = [{"name": "Club"}, {"name": "Sling", "ranged": True, "range": 9}]
    table = afflicted(
        *kinds, ogre={"weapons": weapons}, ogre_at=(3 if "grappled" in kinds else 6, 2)
    )
    table.play("gm place ogre 6,2")
    fight = table.table.fight
    saves = (checks.saving(fight, table["mira"], kind) for kind in ("might", "agility", "mental"))
    found = [
        edge(table.preview("mira", "unarmed-strike", "ogre")),
        *(edge(table.preview("ogre", weapon, "mira")) for weapon in ("club", "sling")),
        *(edge(table.preview("mira", action, "ogre")) for action in ("shove", "taunt")),
        *(save and save.edge for save in saves),
    ]
    assert dict(zip(ROLLS, found, strict=True)) == dict.fromkeys(ROLLS, 0) | changed


def test_bleeding_and_burning_stack_and_hurt_as_the_turn_starts():
    proof = {"resistances": [{"damage_type": "fire", "flat": 1}]}
    table = afflicted("bleeding", "bleeding", *["burning"] * 3, hero=proof)
    assert meter(table, "mira", "burning").value == 3
    table.play(*ROUND)
    assert hp(table, "mira") == 11 - 2 - 2
    table.play("gm heal mira 1", "mira use douse mira")
    assert left(table, "mira", "ap") == (3,)
    table.play(*ROUND)
    assert (hp(table, "mira"), table["mira"].conditions) == (7, ("burning",))


@pytest.mark.parametrize(
    ("kinds", "reached"),
    [
        ([], 5),
        (["slowed"], 2),
        (["slowed"] * 2, 1),
        (["prone"], 2),
        (["blinded"], 2),
        (["exhaustion"] * 2, 3),
    ],
)
def test_how_far_one_ap_goes(kinds, reached):
    table = afflicted(*kinds, ogre_at=(19, 19))
    refused(table, f"mira move {3 + reached},2", "too far")
    table.play(f"mira move {2 + reached},2")
    assert left(table, "mira", "ap") == (3,)


def test_standing_up_takes_two_spaces_of_a_move():
    table = afflicted("prone", ogre_at=(19, 19))
    table.play("mira use stand")
    assert (left(table, "mira", "ap"), meter(table, "mira", "move").value) == ((3,), 3)


@pytest.mark.parametrize("kind", ["immobilized", "grappled", "restrained", "incapacitated"])
def test_some_conditions_stop_movement(kind):
    refused(afflicted(kind), "mira move 2,3", "cannot move")


@pytest.mark.parametrize(
    "kinds", [["incapacitated"], ["paralyzed"], ["petrified"], ["unconscious"], ["stunned"] * 4]
)
def test_the_incapacitated_can_only_end_their_turn(kinds):
    table = afflicted(*kinds, map={"doors": [{"at": [2, 2, 3, 2]}]})
    assert {o.id for o in table.table.offers("mira") if not o.why_not} <= {"end", "swap-slot"}


def test_stunned_takes_current_and_maximum_ap_until_the_sources_next_turn():
    table = beta(caster("lightning-bolt"), ogre_at=(9, 2))
    table.play("mira use lightning-bolt ogre effect=1", "gm add ogre stunned", d20=[2, 1])
    assert meter(table, "ogre", "ap")[2:4] == (2, 2)
    table.play(*ROUND)
    assert meter(table, "ogre", "ap")[2:4] == (3, 3)


def test_exhaustion_lowers_checks_saves_speed_and_save_dc_but_not_defence_or_grit():
    table = afflicted("exhaustion", "exhaustion")
    table.play(
        "mira use blade ogre effect=1",
        "mira end",
        "ogre use club mira effect=1",
        d20=[2, 20, 2, 20],
    )
    numbers = [(roll.total, roll.number) for roll in table.rolls]
    assert numbers == [(2 + 4 - 2, 12), (21, 14 - 2), (6, 12), (20 + 4 - 2, 14)]
    assert (meter(table, "mira", "grit").maximum, table.badges("mira")) == (3, {"exhaustion"})


def test_exhaustion_kills_at_six_and_otherwise_lasts_until_a_long_rest():
    table = afflicted(*["exhaustion"] * 5)
    assert party(table).do("short-rest")[0].camp().fight().by_id["mira"].exhaustion == 5
    assert party(table).do("long-rest")[0].camp().fight().by_id["mira"].exhaustion == 0
    table.play("gm add mira exhaustion")
    assert table["mira"].state == "dead"


def test_doomed_lowers_hp_its_maximum_and_healing():
    table = afflicted("doomed", "doomed")
    assert meter(table, "mira", "hp")[2:4] == (9, 9)
    table.play("gm damage mira 5", "gm heal mira 3")
    assert hp(table, "mira") == 5


@pytest.mark.parametrize("kind", ["paralyzed", "unconscious"])
@pytest.mark.parametrize(("x", "result"), [(3, "Critical Hit"), (4, "hit")])
def test_attacks_from_beside_the_helpless_are_critical(kind, x, result):
    table = afflicted(kind, ogre={"weapons": [{"name": "Pike", "range": 2}]}, ogre_at=(x, 2))
    table.play("mira end", "dice d20 always 8", "ogre use pike mira")
    assert table.rolls[0].result == result


def test_the_unconscious_drop_what_they_hold_and_stay_prone():
    table = afflicted("unconscious")
    table.play("gm remove mira unconscious")
    assert (table["mira"].conditions, table["mira"].held) == (("prone",), [])


@pytest.mark.parametrize(("kind", "taken"), [("bludgeoning", 8), ("fire", 2)])
def test_the_petrified_take_double_bludgeoning_and_half_of_the_rest(kind, taken):
    table = afflicted("petrified")
    table.play(f"gm damage mira 4 {kind}")
    assert hp(table, "mira") == 11 - taken


@pytest.mark.parametrize(("kind", "stopped"), [("frightened", True), ("intimidated", False)])
def test_only_the_frightened_cannot_approach(kind, stopped):
    table = afflicted(kind, ogre_at=(6, 2))
    walk = table.offer("mira", "move").aim
    assert bool(walk.route(table.table.fight, table["mira"], (3, 2))[1]) == stopped


def test_the_terrified_must_flee_and_may_dodge_only_when_cornered():
    table = afflicted("terrified", ogre_at=(4, 2), map={"walls": [[0, 5, 20, 5]]})
    for line in ("mira use dodge", "mira use taunt ogre", "mira end", "mira move 2,3"):
        refused(table, line, "Terrified")
    table.play("mira move 0,2", "mira use dodge", "mira end")
    assert table.acting == ["ogre"]


def test_the_charmed_cannot_harm_the_source_who_has_adv_on_charisma_checks():
    table = afflicted("charmed")
    refused(table, "mira use blade ogre", "Charmed")
    assert [edge(table.preview("ogre", "taunt", each)) for each in ("mira", "finn")] == [1, 0]


def test_the_tethered_stay_within_the_distance():
    table = afflicted("tethered", ogre_at=(4, 2))
    refused(table, "mira move 0,2", "within 3 Spaces of Ogre")
    table.play("mira move 1,2")


@pytest.mark.parametrize(
    ("points", "badges"),
    [(9, set()), (8, {"bloodied"}), (5, {"bloodied"}), (4, {"bloodied", "well-bloodied"})],
)
def test_bloodied_is_at_half_and_well_bloodied_at_a_quarter(points, badges):
    table = beta(ogre={"hp": 16})
    table.play(f"gm set ogre hp {points}")
    assert table.badges("ogre") == badges


# Death's Door


def test_deaths_door_uses_negative_hp():
    table = beta(pools={"hp": 2})
    table.play("gm damage mira 3")
    mira = table["mira"]
    assert (hp(table, "mira"), mira.state, mira.exhaustion) == (-1, "up", 1)
    assert meter(table, "mira", "ap")[2:4] == (1, 1)
    table.play("gm damage mira 2")
    assert (table["mira"].state, table["mira"].exhaustion) == ("up", 1)
    table.play("gm damage mira 1")
    assert (hp(table, "mira"), table["mira"].state) == (-4, "dead")


def test_healing_to_one_gives_the_ap_back_and_each_visit_exhausts():
    table = beta(pools={"hp": 1})
    table.play("gm damage mira 2", "gm heal mira 1")
    assert left(table, "mira", "hp", "ap") == (0, 1)
    table.play("gm heal mira 1")
    assert left(table, "mira", "hp", "ap") == (1, 4)
    table.play("gm damage mira 1")
    assert table["mira"].exhaustion == 2


def test_a_monster_dies_at_zero():
    table = beta()
    table.play("gm damage ogre 30")
    assert table.table.outcome == "heroes"


@pytest.mark.parametrize(
    ("natural", "points", "bleeding", "out"),
    [
        *[(1, -2, 2, True), (2, -2, 2, False), (6, -2, 2, False), (7, -2, 1, False)],
        *[(10, -2, 1, False), (11, -2, 0, False), (15, -2, 0, False), (16, -1, 0, False)],
        (20, 1, 0, False),
    ],
)
def test_a_death_save_is_a_bare_d20_less_exhaustion(natural, points, bleeding, out):
    table = beta(pools={"hp": 1})
    table.play("gm damage mira 3", *ROUND, d20=[natural])
    stacks = len(table.table.fight.effects_on(table["mira"], "bleeding"))
    assert (hp(table, "mira"), stacks) == (points, bleeding)
    assert ("unconscious" in table["mira"].conditions) == out
    table.play("gm heal mira 5")
    assert "unconscious" not in table["mira"].conditions


def test_bleeding_comes_before_the_death_save():
    table = beta(pools={"hp": 1})
    table.play("gm damage mira 4", "gm add mira bleeding", *ROUND)
    assert (table["mira"].state, table.rolls) == ("dead", [])


def test_a_hero_who_comes_to_the_fight_on_deaths_door_has_one_ap_and_keeps_its_exhaustion():
    table = beta(pools={"hp": -1, "exhaustion": 5})
    table.play(d20=[12])
    assert (left(table, "mira", "ap"), table["mira"].exhaustion) == ((1,), 1)
    table.play("gm remove mira exhaustion")
    assert (table["mira"].exhaustion, table["mira"].conditions) == (0, ())


# Too slow for one AP, and the game master's hand


@pytest.mark.parametrize(
    ("kinds", "line"),
    [(["slowed"] * 5, "mira move 3,2"), (["prone", *["exhaustion"] * 4], "mira use stand")],
)
def test_two_ap_pay_for_what_one_move_cannot(kinds, line):
    table = afflicted(*kinds, ogre_at=(19, 19))
    table.play(line)
    assert left(table, "mira", "ap") == (2,)


@pytest.mark.parametrize("kind", ["stunned", "surprised", "exhaustion"])
def test_removing_a_condition_takes_effect_at_once(kind):
    table = afflicted(kind, kind, ogre_at=(19, 19))
    table.reload()
    table.play(f"gm remove mira {kind}")
    assert (meter(table, "mira", "ap")[2:4], table.badges("mira")) == ((4, 4), set())
    assert table.offer("mira", "move").aim.budget == 5


def test_the_death_threshold_grows_with_combat_mastery():
    table = beta({"level": 5}, pools={"hp": 1})
    table.play("gm damage mira 6")
    assert (hp(table, "mira"), table["mira"].state) == (-5, "up")
    table.play("gm damage mira 1")
    assert table["mira"].state == "dead"
