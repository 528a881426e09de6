import pytest

import fracas
from fracas.testing import Scene

SWORD = {"name": "Sword", "damage": "1d6+2"}
BOW = {"name": "Bow", "damage": "1d6", "range": 100}
HERO = {"kind": "hero", "path": "priest", "defense": 16, "health": 12, "weapons": [SWORD, BOW]}
BRUTE = {"kind": "creature", "defense": 12, "health": 30, "weapons": [SWORD]}
CASTER = {"power": 1, "spells": ["mystic-darts", "prayer", "fire-blast"]}
ALL_WAIT = ("ada end", "bo end", "brute end", "other end")


def scene(hero=None, brute=None, at=(3, 2), **fields):
    """Ada beside a brute, with a friend of each standing well off."""
    made = Scene("demonlord", **fields)
    made.add("ada", HERO | (hero or {}), "heroes", (2, 2))
    made.add("bo", HERO, "heroes", (0, 19))
    made.add("brute", BRUTE | (brute or {}), "foes", at)
    made.add("other", BRUTE, "foes", (19, 19))
    return made


def damage(table, who):
    return table[who].stats.health - table[who].pools["hp"]


def finish_round(table, **dice):
    this_round = table.table.fight.state.round
    for die, faces in dice.items():
        table.table.do(f"dice {die} {' '.join(map(str, faces))}")
    while table.table.fight.state.round == this_round:
        table.table.do(f"{table.acting[0]} end")
    table.play()


def refused(table, line, why):
    with pytest.raises(fracas.Refused, match=why):
        table.play(line)


def test_the_designers_example_of_play():
    def hero(path, defense, health, weapon, **more):
        numbers = {"defense": defense, "health": health, "weapons": [weapon]}
        return {"kind": "hero", "path": path, "level": 2, **numbers, **more}

    axe, mace = {"name": "Axe", "damage": "1d6+2"}, {"name": "Mace", "damage": "1d6"}
    blade = {"name": "Short Sword", "damage": "1d6", "finesse": True}
    table = Scene("demonlord", map={"blocked": [[10, 8]]})
    table.add("joe", hero("warrior", 15, 23, axe, strength=13, speed=12), "party", (5, 0))
    table.add("bobby", hero("magician", 10, 13, mace, **CASTER), "party", (7, 0))
    table.add("mindy", hero("rogue", 14, 16, blade, agility=13), "party", (10, 0), pools={"hp": 10})
    table.add("stacee", hero("priest", 13, 19, mace, strength=11, **CASTER), "party", (3, 0))
    for name, at in (("a", (5, 6)), ("b", (8, 8)), ("c", (2, 8))):
        table.add(name, "cultist", "cult", at)
    table.add("leader", "cult-leader", "cult", (10, 9))

    table.play(
        *("joe use charge a", "bobby use mystic-darts a a leader", "mindy use wait", "stacee end"),
        *("leader use wait", "b use charge joe side=east", "c use charge joe side=west", "c end"),
        *("stacee use prayer mindy", "stacee use charge c side=north-west"),
        *("mindy move 11,9", "mindy use short-sword leader", "mindy end"),
        *("leader use withdraw 9,9", "leader use fire-blast 11,9", "leader end"),
        d20=[12, 8, 17, 5, 9, 10],
        d6=[5, 5, 4, 6, 2, 2, 2, 3, 3, 6, 2, 2, 3, 4, 4],
    )

    totals = [roll.total for roll in table.rolls]
    assert totals == [15, 12, 10, 2, 7, 16, 5, 3, 18, 2, 11, 13]
    taken = {"joe": 5, "mindy": 11, "bobby": 0, "stacee": 0, "b": 0, "c": 0, "leader": 4}
    assert {who: damage(table, who) for who in taken} == taken
    assert (table["a"].state, table.badges("mindy")) == ("dead", {"injured"})
    assert [table[who].at for who in ("joe", "b", "c", "stacee")] == [
        (5, 5),
        (6, 5),
        (4, 5),
        (3, 4),
    ]
    assert table.table.fight.state.round == 2
    assert table.acting == ["joe", "bobby", "mindy", "stacee"]


def test_fast_turns_come_before_slow_ones_and_players_before_the_gm():
    table = scene()
    table.play()
    assert table.acting == ["ada", "bo"]
    table.play("bo move 1,19", "ada use wait")
    assert table.acting == ["brute", "other"]
    table.play("other move 18,19", "brute end")
    assert table.acting == ["ada"]
    table.play("ada end")
    assert table.acting == ["brute"]


def test_a_fast_turn_has_one_action():
    table = scene()
    table.play("ada move 2,3")
    refused(table, "ada use sword brute", "only one action")


def test_a_slow_turn_has_two_actions_and_only_one_may_be_complex():
    table = scene()
    table.play(*ALL_WAIT, "ada use sword brute", d20=[1])
    refused(table, "ada use run 2,3", "only one action a round may be complex")
    refused(table, "bo move 1,19", "not Bo’s turn")
    table.play("ada move 2,3")
    refused(table, "ada move 2,2", "both actions are spent")


def test_a_fifth_level_warrior_attacks_twice_on_a_slow_turn():
    table = scene({"path": "warrior", "level": 5})
    table.play(*ALL_WAIT, *["ada use sword brute"] * 2, d20=[11, 11], d6=[1, 2, 3, 1, 4, 5])
    assert damage(table, "brute") == (2 + 3 + 2) + (4 + 5 + 2)


def test_an_advance_covers_speed_and_a_run_twice_that():
    table = scene()
    refused(table, "bo move 11,19", "too far")
    table.play("bo use run 18,19")
    assert table["bo"].at == (18, 19)


def test_friends_block_the_way_unless_they_are_prone():
    table = Scene("demonlord", map={"width": 6, "height": 1})
    for name, side, x in (("ada", "heroes", 0), ("bo", "heroes", 1), ("brute", "foes", 5)):
        table.add(name, HERO if side == "heroes" else BRUTE, side, (x, 0))
    refused(table, "ada move 2,0", "no way")
    table.play("gm add bo prone", "ada move 2,0")
    assert table["ada"].at == (2, 0)


def test_leaving_reach_offers_one_free_attack_a_round():
    table = scene()
    table.play("gm place bo 4,2", "ada move 2,8", d20=[16], d6=[4])
    assert table.question == ("brute", ["free-attack", "no"])
    table.reload()
    table.play("answer free-attack")
    assert (table["ada"].at, table.badges("ada")) == ((2, 8), {"injured"})
    table.play("bo move 9,2")
    assert (table.question, table["bo"].at) == (None, (9, 2))
    finish_round(table)
    assert table["brute"].pools["extra"] == 1


def test_withdrawing_is_one_safe_yard():
    table = scene()
    refused(table, "ada use withdraw 0,2", "too far")
    table.play("ada use withdraw 1,2")
    assert (table.question, table["ada"].at) == (None, (1, 2))


def test_a_charge_shows_its_route_and_its_complication():
    table = scene(at=(13, 2))
    table.play()
    preview = table.preview("ada", "charge", "brute")
    assert (preview.path[0], preview.path[-1]) == ((2, 2), (12, 2))
    assert preview.chance == pytest.approx((9 - 3.5) / 20)
    table.play("gm place brute 14,2")
    refused(table, "ada use charge brute", "beyond a charge of 10 yards")


def test_a_free_attack_that_trips_stops_a_charge():
    trip = SWORD | {"inflicts": {"affliction": "prone"}}
    table = scene(brute={"weapons": [trip]})
    table.play("gm place other 2,9", "ada use charge other", "answer yes", d20=[16, 9], d6=[1])
    assert (table["ada"].at[1], table["ada"].conditions) == (3, ("prone",))
    assert damage(table, "other") == 0


def test_complications_left_over_subtract_the_highest_die():
    table = scene({"path": "warrior"})
    afflicted = (f"gm add ada {kind}" for kind in ("impaired", "impaired", "poisoned", "fatigued"))
    table.play(*afflicted, "ada use sword brute", d20=[16], d6=[2, 5])
    assert (table.rolls[0].total, table.rolls[0].result) == (11, "miss")


def test_trickery_can_be_kept_for_a_reaction_roll():
    table = scene({"path": "rogue"}, CASTER)
    table.play("ada use sword brute trickery=no", "bo end", d20=[1])
    table.play("brute use fire-blast ada", d6=[3, 4, 4, 2], d20=[8])
    assert table.question == ("ada", ["trickery", "no"])
    table.play("answer trickery")
    assert (damage(table, "ada"), table["ada"].pools["trickery"]) == (5, 0)


def test_cover_hinders_a_shot():
    table = scene(at=(8, 2), map={"walls": [[8, 0, 8, 2.5]]})
    table.play()
    assert table.preview("ada", "bow", "brute").chance == pytest.approx((9 - 3.5) / 20)


@pytest.mark.parametrize(
    ("total", "defense", "extra"),
    [(20, 16, False), (21, 16, True), (19, 10, False), (20, 15, True)],
)
def test_twenty_plus_must_also_beat_the_target_by_five(total, defense, extra):
    table = scene({"strength": 12, "weapons": [SWORD | {"on_20": "1d6"}]}, {"defense": defense})
    table.play("ada use sword brute", d20=[total - 2], d6=[1] + [6] * extra)
    assert damage(table, "brute") == 3 + 6 * extra


def test_defenseless_sets_armor_rating_to_five_and_leaves_speed_alone():
    table = scene(brute={"defense": 16})
    table.play("gm add brute defenseless", "ada use sword brute", "bo end", d20=[6], d6=[1])
    assert damage(table, "brute") == 3
    assert table.offer("brute", "move").aim.budget == 10
    refused(table, "brute use sword ada", "defenseless")
    table.play("gm remove brute defenseless")
    assert table.preview("ada", "sword", "brute").chance == pytest.approx(5 / 20)


def test_the_prone_are_easier_to_hit_in_reach_and_harder_beyond():
    table = scene()
    table.play("gm add brute prone")
    assert table.preview("ada", "sword", "brute").chance == pytest.approx((9 + 3.5) / 20)
    assert table.preview("bo", "bow", "brute").chance == pytest.approx((9 - 3.5) / 20)


@pytest.mark.parametrize(
    ("action", "extra", "may_move"), [("extra", 0, True), ("simple", 1, False)]
)
def test_standing_takes_the_extra_action_or_a_simple_one(action, extra, may_move):
    table = scene()
    table.play("gm add bo prone")
    refused(table, "bo move 6,19", "too far")
    table.play(f"bo use stand action={action}")
    assert (table["bo"].conditions, table["bo"].pools["extra"]) == ((), extra)
    assert (not table.offer("bo", "move").why_not) == may_move


@pytest.mark.parametrize("kind", ["slowed", "frightened", "stunned", "surprised"])
def test_some_afflictions_forbid_a_fast_turn(kind):
    table = scene()
    table.play(f"gm add ada {kind}")
    assert table.acting == ["bo"]


def test_the_dazed_may_advance_once_and_make_no_free_attack():
    table = scene()
    table.play("gm add brute dazed", "gm add ada dazed", *ALL_WAIT, "ada move 2,8")
    assert table.question is None
    refused(table, "ada move 2,9", "dazed")


def test_a_blast_catches_friends_and_the_stunned_cannot_halve_it():
    table = scene(CASTER)
    table.play("gm place bo 4,2", "gm add brute stunned")
    table.play("ada use fire-blast 5,2", d6=[1, 2, 4], d20=[10])
    assert (damage(table, "bo"), damage(table, "brute")) == (3, 7)


def test_spare_darts_follow_the_first_and_power_one_gives_one_casting():
    table = scene(CASTER)
    table.play("ada use mystic-darts brute other", d6=[1, 2, 6])
    assert (damage(table, "brute"), damage(table, "other")) == (3, 6)
    finish_round(table)
    refused(table, "ada use mystic-darts brute", "no castings")


def test_an_unused_prayer_lapses_with_the_round():
    table = scene(CASTER)
    table.play("ada use prayer bo")
    assert table["bo"].conditions == ("prayer",)
    finish_round(table)
    assert table["bo"].conditions == ()


def test_injured_then_incapacitated_then_dead():
    table = scene()
    table.play("gm damage ada 5")
    assert table["ada"].conditions == ()
    table.play("gm damage ada 1")
    assert table.badges("ada") == {"injured"}
    table.play("gm damage ada 6")
    assert table["ada"].state == "down"
    assert {"prone", "disabled", "defenseless"} <= set(table["ada"].conditions)
    table.play("gm damage ada 1")
    assert table["ada"].state == "dead"


def test_one_blow_of_full_health_kills_outright():
    table = scene()
    table.play("gm damage ada 12")
    assert table["ada"].state == "dead"


@pytest.mark.parametrize(
    ("fates", "state", "conditions"),
    [
        ([6], "up", {"impaired"}),
        ([1], "down", {"dying", "unconscious"}),
        ([1, 3, 1], "dead", set()),
        ([2, 5], "down", {"disabled", "defenseless"}),
        ([2, 5, 3], "down", {"unconscious"}),
        ([2, 2, 1, 6, 2, 2], "down", {"disabled", "defenseless"}),
    ],
)
def test_fate_rolls(fates, state, conditions):
    table = scene()
    table.play("gm damage ada 6", "gm damage ada 6")
    for fate in fates:
        finish_round(table, d6=[fate])
    assert (table["ada"].state, table["ada"].pools["hp"]) == (state, int(state == "up"))
    assert set(table["ada"].conditions) - {"injured", "prone"} == conditions


def test_recovering_leaves_a_hero_impaired_for_six_rounds():
    table = scene()
    table.play("gm set ada hp 0")
    finish_round(table, d6=[6])
    for _ in range(6):
        assert "impaired" in table["ada"].conditions
        finish_round(table)
    assert "impaired" not in table["ada"].conditions


def test_healing_brings_the_dying_back_still_prone():
    table = scene()
    table.play("gm set ada hp 0")
    finish_round(table, d6=[1])
    table.play("gm heal ada 7")
    assert (table["ada"].state, table["ada"].conditions) == ("up", ("prone",))


@pytest.mark.parametrize(("full_day", "hp"), [(False, 4), (True, 7)])
def test_a_rest_heals_the_healing_rate_and_restores_castings(full_day, hp):
    table = scene(CASTER)
    table.play("gm set ada hp 1", "ada use prayer bo")
    party = fracas.Party.of(table.table.fight, table.table.arena.encounter, "heroes", "Ours")
    pools = party.do("rest", {"full_day": full_day})[0].members[0].pools
    assert (pools["hp"], pools["prayer"]) == (hp, 1)


def test_the_app_goes_fast_to_strike_and_slow_to_close_in():
    table = scene({"weapons": [SWORD]})
    table.play("auto", d20=[1])
    assert table.rolls[0].by == "ada"
    table = scene({"weapons": [SWORD]}, at=(18, 2))
    table.play("auto", "bo end", "brute end", "other end", "auto", "auto", d20=[1], d6=[1])
    assert (table.rolls[0].by, table["ada"].at[0]) == ("ada", 17)


@pytest.mark.parametrize(
    ("hero", "cause"),
    [
        ({"power": 1, "spells": ["fire-blat"]}, "did you mean 'fire-blast'"),
        ({"spells": ["prayer"]}, "needs Power 1"),
        ({"weapons": [SWORD | {"name": "Run"}]}, "clashes"),
    ],
)
def test_faulty_homebrew_is_refused_with_its_cause(hero, cause):
    with pytest.raises(fracas.BadInput, match=cause):
        scene(hero).play()
