"""Each kind of special attack and defence, with the values on the monster's page."""

import json

import pytest
from bx_scenes import (
    LOST,
    SHARED,
    WON,
    caster,
    finish_round,
    hp,
    lasts,
    needs_shared,
    refused,
    rolls,
    scene,
    told,
)

import fracas
from fracas.imports import convert
from fracas_bx import BX, classes, tables

LIBRARY = BX().library()
TOUGH = {"hp": 100}
MAGIC = {"name": "Sword", "damage": "1d8", "bonus": 1}


def reference(name):
    return json.loads((SHARED / f"reference/bx/json/{name}.json").read_text())


def struck(foe, attack, hero=None, **dice):
    """The monster makes that one attack, and the round stops before its effects."""
    table = scene(LOST, TOUGH | (hero or {}), foe, hp=40, friend=True)
    table.play("hilda end", "finn end")
    for die, faces in dice.items():
        table.table.do(f"dice {die} {' '.join(map(str, faces))}")
    table.table.do(f"foe use {attack} hilda")
    if table.acting == ["foe"] and table.table.fight.state.round == 1:
        table.table.do("foe end")
    table.play()
    return table


@needs_shared
def test_monsters_have_the_references_numbers_and_200_are_full():
    listed, full = reference("monsters")["monsters"], 0
    for its in listed:
        ours, dice = LIBRARY.creature(its["id"].replace("_", "-")), its["hit_dice"]
        full += ours.automation == "full"
        rolled = f"{dice['count']}d{dice['die']}{dice['modifier']:+}".removesuffix("+0")
        assert (ours.name, ours.own_thac0, ours.xp, ours.stars) == (
            its["name"],
            its["thac0"],
            its["xp"],
            dice["asterisks"],
        )
        assert str(ours.hp_dice) == str(dice["fixed_hp"] or rolled), ours.id
        assert its["ac"] in (ours.ac, None)
        assert its["morale"] in (ours.morale, None)
        assert dict(ours.own_saves) == its["saves"]["values"]
        assert its["movement"][0]["encounter_rate_feet"] in (
            ours.movement,
            ours.flying,
            ours.swimming,
        )
        assert set(ours.treasure) == set(its["treasure"]["letters"])
        assert set(its["defenses"]["harmed_only_by"]) == set(ours.harmed_only_by), ours.id
        dealt = {(a.count, f"{a.damage}{f'×{a.times}' * (a.times > 1)}") for a in ours.attacks}
        dealt |= {(1, str(s.dice)) for p in ours.powers for s in p.steps if s.do == "damage"}
        for attack in (a for routine in its["attacks"] for a in routine["attacks"]):
            if (
                attack["damage"]
                and "hull" not in str(attack["effects"])
                and ours.id != "bone-golem"
            ):
                assert (attack["count"], attack["damage"]) in dealt, (ours.id, attack["name"])
    assert (len(listed), full >= 200) == (233, True)


@needs_shared
def test_classes_spells_turning_and_xp_match_the_reference():
    for its in (each for each in reference("classes")["classes"] if each["max_level"]):
        calling = its["id"].replace("_", "-")
        assert classes.top_level(calling) == its["max_level"]
        for row in its["progression"]:
            level, dice = row["level"], row["hit_dice"]
            assert (classes.threshold(calling, level), classes.thac0(calling, level)) == (
                row["xp"],
                row["thac0"],
            )
            assert classes.saves(calling, level) == tuple(
                map(row["saves"].get, ("death", "wands", "paralysis", "breath", "spells"))
            )
            assert list(classes.slots(calling, level)) == [n for n in row["spell_slots"] if n]
            most = sum(classes.hit_die(calling, n + 1, 0).maximum for n in range(level))
            assert most == dice["count"] * dice["die"] + dice["bonus"]
    ours = sorted((s.plain_name, s.magic == "divine", s.level) for s in LIBRARY.all("spells"))
    listed = reference("spells")["spells"]
    assert ours == sorted((s["name"], s["spell_list"] == "cleric", s["level"]) for s in listed)
    reversible = {s.plain_name for s in LIBRARY.all("spells") if any(f.reversed for f in s.forms)}
    assert {s["name"] for s in listed if s["reversed_form"]} - reversible == {"Geas", "Quest"}
    marks = {None: "—", 0: "T", -1: "D"}
    for level, row in enumerate(reference("combat_tables")["turning"]["rows"], 1):
        for column, cell in row["cells"].items():
            needed = tables.turning(level, int(column[0]), "*" in column)
            assert marks.get(needed, str(needed)) == cell


@pytest.mark.parametrize("theater", [False, True])
def test_every_monster_finishes_a_fight(theater):
    heroes = fracas.parse(fracas.registry.parties("bx")["the-wyrm-hunters"].read_bytes())
    for number, block in enumerate(each for each in LIBRARY.all("creatures") if not each.is_hero):
        encounter = convert(
            f"{block.id} 2 dungeon 30", "bx", heroes if number % 2 else None
        ).document
        assert encounter.creatures[-1].block == block.id
        encounter = encounter.model_copy(update={"theater": theater})
        assert not fracas.simulate(encounter, 1, seed=1).stalled, block.id


@pytest.mark.parametrize(
    ("foe", "attack", "fails", "dice", "condition", "rounds"),
    [
        ("black-widow", "bite", 11, {}, "poisoned", 60),
        ("crab-spider", "bite", 9, {"d4": [3]}, "poisoned", 180),
        ("giant-rattler", "bite", 11, {"d6": [2]}, "poisoned", 120),
        ("sea-snake", "bite", 11, {"d4": [1]}, "poisoned", 240),
        ("centipede-giant", "bite", 11, {}, "sick", None),
        ("spitting-cobra", "spit", 11, {}, "blinded", None),
        ("tarantella", "bite", 11, {"d6": [1, 2]}, "dancing", 180),
        ("carcass-crawler", "tentacle", 13, {"d4": [1, 2]}, "paralysed", 180),
        ("cockatrice", "beak", 13, {}, "petrified", None),
        ("bull-shark", "ram", 13, {}, "stunned", 3),
        ("giant-vampire-bat", "bite", 13, {"d10": [7]}, "unconscious", 7),
    ],
)
def test_a_hit_and_a_failed_save_bring_a_condition(foe, attack, fails, dice, condition, rounds):
    table = struck(foe, attack, d20=[19, fails], **dice)
    assert lasts(table, "hilda", condition) == (rounds and rounds - 1)
    assert not struck(foe, attack, d20=[19, fails + 1])["hilda"].conditions


@pytest.mark.parametrize(("save", "state"), [(11, "dead"), (12, "up")])
def test_poison_kills_and_a_killer_bee_dies_of_its_sting(save, state):
    assert struck("pit-viper", "bite", d20=[19, save])["hilda"].state == state
    table = struck("killer-bee", "sting", d20=[19, save])
    assert (table["hilda"].state, table["foe"].state) == (state, "dead")


def test_slow_poison_kills_after_the_fight_unless_a_friend_cures_it():
    for answer, state in (("cure", "up"), ("no", "dead")):
        table = scene(
            LOST, TOUGH, "black-widow", friend=caster("neutralize-poison", calling="cleric")
        )
        table.play("hilda use all-wait", "foe use bite hilda", "gm damage foe 9", d20=[19, 1])
        table.play(f"answer {answer}")
        assert table["hilda"].state == state


@pytest.mark.parametrize(
    ("foe", "level", "now", "xp", "most", "thac0"),
    [
        ("wight", 4, 3, 6000, 30, 19),
        ("wraith", 4, 3, 4000, 30, 19),
        ("spectre", 8, 6, 32000, 30, 17),
    ],
)
def test_energy_drain_takes_levels_and_all_that_goes_with_them(foe, level, now, xp, most, thac0):
    table = struck(foe, "touch", {"level": level, "hp": 40}, d20=[19])
    kept = table.table.rules.carry_over(table.table.fight, table["hilda"])
    assert (kept.level, kept.xp, kept.hp, table["hilda"].thac0) == (now, xp, most, thac0)
    assert struck(foe, "touch", d20=[19])["hilda"].state == "dead"


@pytest.mark.parametrize(("save", "left"), [(14, 60), (15, 80)])
def test_a_dragons_breath_deals_its_hit_points_three_times_a_day(save, left):
    table = scene(LOST, TOUGH, "white-dragon", at=(12, 2), hp=40)
    table.table.do("dice d100 100")
    table.play("hilda end", "foe use breath hilda", d20=[save])
    assert hp(table, "hilda") == [left]
    for _ in range(2):
        table.play("gm heal hilda 99", "hilda end", "foe use breath hilda", d6=[])
    table.play("hilda end")
    refused(table, "foe use breath hilda", "none left")


def test_the_app_opens_with_a_dragons_breath():
    table = scene(LOST, TOUGH, "black-dragon", hp=3)
    table.play("hilda end", "auto", d100=[100])
    assert "Black Dragon: Breath" in told(table)


@pytest.mark.parametrize(
    ("foe", "weapon", "dealt"),
    [
        ("gargoyle", "silver-dagger", 0),
        ("gargoyle", MAGIC, 5),
        ("werewolf", "dagger", 0),
        ("werewolf", "silver-dagger", 4),
        ("wraith", "silver-dagger", 2),
        ("wraith", MAGIC, 5),
        ("mummy", MAGIC, 2),
        ("mummy", "torch", 2),
        ("mummy", "silver-dagger", 0),
        ("yellow-mould", MAGIC, 0),
        ("wood-golem", "torch", 0),
        ("grey-ooze", "torch", 0),
        ("hellhound-3", "torch", 0),
        ("red-dragon", "torch", 0),
        ("black-pudding", "torch", 4),
    ],
)
def test_what_harms_the_invulnerable(foe, weapon, dealt):
    table = scene(hero={"weapons": [weapon], "hp": 99}, foe=foe, hp=30)
    for line in (
        "dice d100 always 100",
        "dice d20 always 20",
        "dice d4 always 4",
        "dice d8 always 4",
    ):
        table.table.do(line)
    table.play(f"hilda use {'sword' if weapon is MAGIC else weapon} foe")
    assert hp(table, "foe") == [30 - dealt]


@pytest.mark.parametrize(
    ("foe", "dealt"),
    [("red-dragon", 10), ("fire-giant", 0), ("wood-golem", 25), ("hellhound-3", 20)],
)
def test_fire_ball_against_those_who_resist_or_fear_it(foe, dealt):
    table = scene(hero=caster("fire-ball", level=5), foe=foe, at=(12, 2), hp=40)
    for line in ("dice d100 always 100", "dice d20 always 1", "dice d6 always 4"):
        table.table.do(line)
    table.play("hilda use fire-ball foe")
    assert hp(table, "foe") == [40 - dealt]


def test_a_troll_regenerates_from_the_third_round_but_not_from_fire():
    table, seen = scene(foe="troll", hp=30), []
    table.play("gm damage foe 7", "gm damage foe 5 fire")
    for _ in range(6):
        finish_round(table)
        seen += hp(table, "foe")
    assert seen == [18, 18, 21, 24, 25, 25]


def test_a_troll_rises_again_unless_it_is_burned():
    table = scene(foe="troll", hp=30, more=[("skeleton", (9, 9))])
    table.play("gm damage foe 30", d6=[1, 1])
    finish_round(table)
    assert table["foe"].state == "down"
    finish_round(table)
    assert table["foe"].state == "up"
    table.play("gm damage foe 30 fire")
    assert table["foe"].state == "dead"


def test_a_vampire_regenerates_turns_to_mist_and_burns_in_the_sun():
    table = scene(foe="vampire-7", hp=30)
    table.play("gm damage foe 10")
    finish_round(table)
    assert hp(table, "foe") == [23]
    table.play("gm damage foe 30")
    assert table["foe"].state == "fled"
    table = scene(foe="vampire-7", scene={"daylight": True})
    table.play(d20=[7])
    assert table["foe"].state == "dead"


def test_a_charm_turns_a_character_until_the_charmer_dies():
    assert struck("vampire-7", "gaze", d20=[18])["hilda"].side == "party"
    table = struck("vampire-7", "gaze", d20=[17])
    assert table["hilda"].side == "monsters"
    table.play("gm damage foe 99")
    assert (table["hilda"].side, table.table.outcome) == ("party", "party")


@pytest.mark.parametrize(
    ("foe", "natural", "hero", "swallowed"),
    [
        ("caecilia", 19, {}, True),
        ("caecilia", 18, {}, False),
        ("purple-worm", 8, {}, True),
        ("purple-worm", 7, {}, False),
        ("toad-giant", 20, {}, False),
        ("toad-giant", 20, {"calling": "halfling"}, True),
    ],
)
def test_swallowing_whole(foe, natural, hero, swallowed):
    assert (
        "hilda" in struck(foe, "bite", hero, d20=[natural]).table.fight.state.inside
    ) == swallowed


def test_the_swallowed_are_digested_cut_at_minus_4_and_come_out_when_it_dies():
    table = struck("caecilia", "bite", {"weapons": ["sword", "dagger"]}, d20=[19], d8=[1])
    refused(table, "hilda use sword foe", "only a dagger")
    assert ("Swallowed", -4, 0) in table.preview("hilda", "dagger", "foe").modifiers
    finish_round(table, d8=[5])
    table.play("gm damage foe 99")
    assert (hp(table, "hilda"), table.table.fight.state.inside, table["hilda"].conditions) == (
        [94],
        {},
        (),
    )


@pytest.mark.parametrize(
    ("foe", "attack", "die", "first", "later"),
    [
        ("stirge", "beak", "d3", [2], [3]),
        ("leech-giant", "bite", "d6", [2], [3]),
        ("rock-python", "bite", "d4", [1, 2, 2], [3, 4]),
    ],
)
def test_what_latches_on_harms_each_round_with_no_roll(foe, attack, die, first, later):
    table = struck(foe, attack, d20=[19], **{die: first})
    finish_round(table, **{die: later})
    assert hp(table, "hilda") == [100 - sum(first) - sum(later)]


def test_tentacles_hamper_until_they_are_severed():
    table = struck("octopus-giant", "tentacle", d20=[19])
    assert ("Tentacles", -1, 0) in table.preview("hilda", "sword", "foe").modifiers
    for damage, held in ((5, True), (6, False)):
        table.play("hilda use sword foe", "finn end", "foe end", d20=[19], d8=[damage])
        assert ("constricted" in table["hilda"].conditions) == held


@pytest.mark.parametrize(("second", "left"), [(19, 88), (1, 99)])
def test_a_bear_hugs_when_both_claws_hit(second, left):
    table = scene(LOST, TOUGH, "black-bear")
    hug = {"d8": [5, 5]} if second > 1 else {}
    table.play(
        "hilda end",
        "foe use full-attack hilda",
        d20=[19, second, 1],
        d3=[1] * (1 + (second > 1)),
        **hug,
    )
    assert hp(table, "hilda") == [left]


@pytest.mark.parametrize(
    ("foe", "attack", "at", "left"),
    [("gorgon", "gore", (11, 2), 96), ("gorgon", "gore", (6, 2), 98)],
)
def test_a_charge_of_20_yards_doubles_damage(foe, attack, at, left):
    table = scene(LOST, TOUGH, foe, at=at, variants=["wilderness"])
    table.play("hilda end", f"foe use {attack} hilda", d20=[19], d6=[1, 1, 5, 2])
    assert hp(table, "hilda") == [left]


@pytest.mark.parametrize(
    ("foe", "attack", "modifier"),
    [
        ("elephant", "trample", 4),
        ("berserker", "weapon", 2),
        ("cyclops", "club", -2),
        ("stirge", "beak", 2),
        ("orc", "weapon", 0),
    ],
)
def test_bonuses_to_hit(foe, attack, modifier):
    table = scene(foe=foe)
    table.play()
    assert sum(each.value for each in table.preview("foe", attack, "hilda").modifiers) == modifier


def test_a_scorpions_sting_follows_its_claws():
    table = scene(LOST, TOUGH, "scorpion-giant")
    table.play("hilda end", "foe use full-attack hilda", d20=[19, 1, 2])
    assert rolls(table, "Attack")[-1].total == 4


def test_the_displaced_and_the_invisible_are_harder_to_hit():
    table = scene(foe="pixie", more=[("warp-beast", (1, 2))])
    refused(table, "hilda use sword foe", "unseen")
    finish_round(table)
    assert [table.preview("hilda", "sword", who).modifiers[0].value for who in ("foe", "foe2")] == [
        -2,
        -2,
    ]


def test_a_gaze_petrifies_unless_eyes_are_averted_or_a_mirror_turns_it_back():
    table = scene(foe="basilisk")
    table.play("hilda end", d20=[13])
    assert "petrified" in table["hilda"].conditions
    table = scene(foe="basilisk")
    table.play("hilda use avert-eyes", "hilda end")
    found = [
        table.preview(*each).modifiers[0].value
        for each in (("hilda", "sword", "foe"), ("foe", "bite", "hilda"))
    ]
    assert (found, rolls(table, "Saving")) == ([-4, 2], [])
    table = scene(hero={"supplies": [{"item": "mirror"}]}, foe="medusa")
    table.play("hilda use mirror", "hilda end", d20=[1])
    assert table.table.outcome == "party"


@pytest.mark.parametrize(
    ("foe", "fails", "condition"),
    [("mummy", 13, "terrified"), ("harpy", 15, "enthralled"), ("troglodyte", 11, "nauseated")],
)
def test_a_presence_is_faced_once(foe, fails, condition):
    table = scene(foe=foe, friend=True)
    table.play("hilda use all-wait", d20=[fails, fails + 1])
    finish_round(table)
    finish_round(table)
    assert [condition in table[who].conditions for who in ("hilda", "finn")] == [True, False]
    assert len(rolls(table, "Saving")) == 2


@pytest.mark.parametrize(("x", "left"), [(6, 3), (7, 8)])
def test_a_salamanders_aura_reaches_20_ft_once_a_round(x, left):
    table = scene(foe="flame-salamander", at=(x, 2))
    table.table.do("dice d8 always 5")
    finish_round(table)
    assert hp(table, "hilda") == [left]


def test_puddings_and_jellies_divide():
    table = scene(foe="black-pudding", hp=40)
    table.play("hilda use sword foe", d20=[19])
    assert (hp(table, "foe"), table["black-pudding-spawn-1"].stats.hit_dice) == ([40], 2)
    table = scene(foe="ochre-jelly")
    table.play("hilda use sword foe", d20=[19], d4=[2])
    assert [me.state for me in table.table.fight.creatures[1:]] == ["dead", "up", "up", "up"]


@pytest.mark.parametrize(("damage", "bites"), [(7, 5), (8, 4), (16, 3)])
def test_a_hydra_loses_a_head_for_each_8_damage(damage, bites):
    table = scene(LOST, TOUGH, "hydra-5", hp=40)
    table.play(f"gm damage foe {damage}", "hilda end", "foe use full-attack hilda")
    assert len(rolls(table, "Attack")) == bites


def test_rust_eats_armour_and_blades_and_dulls_magic():
    table = struck("rust-monster", "feeler", {"weapons": [MAGIC, "mace", "club"]}, d20=[19])
    for weapon, dice in (("sword", {"d100": [11]}), ("mace", {}), ("club", {})):
        table.play(f"hilda use {weapon} foe", "finn end", "foe end", d20=[19], **dice)
    kept = table.table.rules.carry_over(table.table.fight, table["hilda"])
    assert (kept.armour_class, [(w.name, w.bonus) for w in kept.weapons]) == (
        9,
        [("Sword", 0), ("Club", 0)],
    )


@pytest.mark.parametrize(
    ("foe", "armour", "ac"),
    [("grey-ooze", "plate", 9), ("ochre-jelly", "plate", 3), ("ochre-jelly", "leather", 9)],
)
def test_acid_destroys_armour(foe, armour, ac):
    table = struck(foe, "touch", {"armour": armour}, d20=[20])
    assert table.table.rules.carry_over(table.table.fight, table["hilda"]).armour_class == ac


def test_some_golems_and_statues_answer_a_blow():
    table = scene(hero={"weapons": [MAGIC]}, foe="bronze-golem", hp=50)
    table.play("hilda use sword foe", d20=[20, 11], d6=[1, 2])
    assert hp(table, "hilda") == [5]
    table = scene(foe="iron-living-statue", hp=50)
    table.play("hilda use sword foe", "foe end", d20=[20, 15])
    refused(table, "hilda use sword foe", "none left")


def test_a_shadow_saps_strength():
    table = struck("shadow", "touch", {"abilities": {"strength": 13}}, d20=[19])
    assert (table["hilda"].modifier("strength"), lasts(table, "hilda", "weakened")) == (0, 479)


@pytest.mark.parametrize(("dice", "infected"), [([2, 3], False), ([3, 3], True)])
def test_losing_over_half_to_a_werewolf_infects(dice, infected):
    assert (
        "lycanthropy"
        in struck("werewolf", "bite", {"hp": 10}, d20=[19], d4=dice)["hilda"].conditions
    ) == infected


def test_a_lycanthropes_animals_come_in_1d4_rounds():
    table = scene(LOST, foe="wererat")
    table.play("hilda end", "foe use summon-animals", d2=[2], d4=[2])
    assert len(table.table.fight.creatures) == 2
    finish_round(table)
    assert [me.stats.id for me in table.table.fight.creatures[2:]] == ["giant-rat"] * 2


def test_a_mummys_rot_stops_magical_healing():
    table = scene(LOST, TOUGH | {"supplies": [{"item": "potion-of-healing"}]}, "mummy")
    table.play("hilda use potion-of-healing hilda", "foe use touch hilda", d20=[20, 19], d12=[9])
    assert hp(table, "hilda") == [91]


def test_a_blink_dog_is_gone_before_the_counter_attack():
    table = scene(LOST, foe="blink-dog")
    table.play("hilda use sword foe", "foe use bite hilda", d20=[2], d4=[2])
    assert (max(table["foe"].at), len(rolls(table, "Attack"))) >= (6, 1)
    assert [roll.by for roll in rolls(table, "Attack")] == ["foe"]


def test_a_rhagodessa_bites_the_grabbed_with_no_roll():
    table = scene(LOST, TOUGH, "rhagodessa")
    table.play("hilda end")
    refused(table, "foe use bite hilda", "not in its grip")
    table.play("foe use sucker hilda", "foe end", d20=[19])
    table.play("hilda end", "foe use bite hilda", "foe end", d8=[3, 4])
    assert hp(table, "hilda") == [93]


def test_it_takes_ten_bats_to_swarm():
    for count, legal in ((8, False), (9, True)):
        table = scene(foe="normal-bat", more=[("normal-bat", (x, 9)) for x in range(count)])
        table.play("hilda end")
        assert (not table.offer("foe", "swarm").why_not) == legal


@pytest.mark.parametrize(
    ("foe", "initiative", "first"),
    [
        ("pit-viper", (6, 1), "foe"),
        ("shrew-giant", (6, 1), "foe"),
        ("wood-golem", (3, 3), "hilda"),
        ("ogre", WON, "hilda"),
    ],
)
def test_some_have_their_own_initiative(foe, initiative, first):
    table = scene(initiative, foe=foe)
    table.play("hilda use sword foe")
    assert bool(rolls(table, "Attack")) == (first == "hilda")


@pytest.mark.parametrize(
    ("foe", "count", "kind", "needed"),
    [
        ("normal-wolf", 3, "", [8]),
        ("normal-wolf", 2, "", [6]),
        ("troll", 2, "fire", [8]),
        ("mako-shark", 2, "", []),
    ],
)
def test_morale_that_depends_on_the_fight(foe, count, kind, needed):
    table = scene(foe=foe, more=[(foe, (9, 3 * y)) for y in range(count)])
    table.play(f"gm damage foe 9 {kind}")
    finish_round(table)
    assert [roll.number for roll in rolls(table, "Morale")] == needed


@pytest.mark.parametrize(
    ("at", "natural", "carried"), [((9, 2), 18, True), ((9, 2), 17, False), ((3, 2), 18, False)]
)
def test_a_swoop_carries_off_small_prey_on_an_18(at, natural, carried):
    table = scene(LOST, TOUGH | {"calling": "halfling"}, "giant-hawk", at=at)
    table.play("hilda end", "foe use talons hilda", d20=[natural])
    assert ("carried" in table["hilda"].conditions) == carried


@pytest.mark.parametrize(("foe", "passes"), [("blink-dog", True), ("stirge", True), ("orc", False)])
def test_fliers_and_blink_dogs_pass_a_foe_in_a_corridor(foe, passes):
    rows = ["#" * 8] * 2 + ["." * 8] + ["#" * 8]
    table = scene(LOST, foe=foe, at=(5, 2), map={"width": 8, "height": 4, "rows": rows})
    table.play("hilda end")
    walk, fight = table.offer("foe", "move").aim, table.table.fight
    assert fight.board.grid.has(walk.reach(fight, table["foe"])[1], (0, 2)) == passes


def test_a_dragon_breathes_before_it_casts_and_may_be_asleep():
    table = scene(hero=TOUGH, foe="gold-dragon", at=(12, 2), hp=9)
    table.play("dice d12 always 6", "hilda end", "auto", "auto")
    assert "Breath" in told(table)
    for roll, asleep in ((50, True), (51, False)):
        table = scene(foe="white-dragon", scene={"surprise": "roll"})
        table.play(d100=[100, roll], d6=[6, 6])
        assert ("dozing" in table["foe"].conditions) == asleep


@pytest.mark.parametrize(
    ("foe", "attack", "condition", "rounds", "dice"),
    [
        ("green-slime", "touch", "slimed", 7, {"d20": [19], "d4": [2]}),
        ("oil-beetle", "oil-spray", "blistered", 8639, {"d20": [19]}),
        ("swamp-termite", "spray", "stunned", 59, {"d20": [11]}),
        ("shrew-giant", "bite", "fleeing", None, {"d20": [19, 11]}),
    ],
)
def test_other_afflictions(foe, attack, condition, rounds, dice):
    table = struck(foe, attack, {"movement": 0}, **dice)
    assert lasts(table, "hilda", condition) == rounds


def test_yellow_mould_puffs_half_the_time_that_it_is_struck():
    for roll, choking in ((6, True), (7, False)):
        table = scene(hero=TOUGH, foe="yellow-mould")
        table.play("dice d20 always 1", "hilda use sword foe", d12=[roll])
        assert ("choking" in table["hilda"].conditions) == choking


def test_an_air_elemental_sweeps_the_weak_aside_and_an_earth_one_hits_the_grounded_harder():
    assert struck("air-elemental-lesser", "blow", d20=[19, 11])["hilda"].at != (2, 2)
    assert struck("air-elemental-lesser", "blow", {"level": 2}, d20=[19])["hilda"].at == (2, 2)
    assert hp(struck("earth-elemental-lesser", "blow", d20=[19], d8=[1, 2]), "hilda") == [97]


def test_a_manticore_has_24_spikes_and_a_bone_golem_fights_two_foes():
    table = scene(LOST, {"hp": 999}, "manticore", at=(12, 2))
    for _ in range(4):
        table.play("hilda end", *["foe use tail-spike hilda"] * 6)
    table.play("hilda end")
    refused(table, "foe use tail-spike hilda", "none left")
    table = scene(LOST, foe="bone-golem", friend=True, more=[("orc", (4, 2))])
    table.play("hilda use all-wait", "foe use weapon hilda", "foe use weapon finn")
    refused(table, "foe use weapon foe2", "only two")


def test_a_storm_giant_needs_a_storm_and_five_rounds_for_each_bolt():
    calm = scene(LOST, TOUGH, "storm-giant", at=(8, 2))
    calm.play("hilda end")
    refused(calm, "foe use lightning-bolt hilda", "needs a storm")
    table = scene(LOST, TOUGH, "storm-giant", at=(8, 2), hp=40, scene={"storm": True})
    table.play("hilda end", "foe use lightning-bolt hilda", "foe end", d20=[15])
    table.play("hilda end")
    assert hp(table, "hilda") == [60]
    refused(table, "foe use lightning-bolt hilda", "4 more rounds")


def test_rats_flee_fire_and_wolfsbane_routs_a_werewolf():
    table = scene(foe="giant-rat", more=[("giant-rat", (9, 9))])
    table.play("gm damage foe 1 fire")
    finish_round(table)
    assert table.table.outcome == "party"
    table = scene(hero={"supplies": [{"item": "wolfsbane"}]}, foe="werewolf")
    table.play("hilda use wolfsbane foe", d20=[19, 9])
    assert table.table.outcome == "party"


@pytest.mark.parametrize(
    ("foe", "attack", "doubled"), [("elephant", "tusk", 0), ("gorgon", "gore", 1)]
)
def test_some_charge_only_to_open_a_fight(foe, attack, doubled):
    table = scene(LOST, TOUGH, foe, (8, 2), hp=40, variants=["wilderness"])
    table.play("dice d20 always 19", "dice d6 always 3", "hilda end", f"foe use {attack} hilda")
    while table.table.fight.state.round == 1:
        finish_round(table)
    assert told(table).count("Charge: double") == 1
    table.play("gm place foe 8,2", "hilda end", f"foe use {attack} hilda")
    while table.table.fight.state.round == 2:
        finish_round(table)
    assert told(table).count("Charge: double") == 1 + doubled


@pytest.mark.parametrize(
    ("foe", "attack"), [("frost-giant", "boulder"), ("manticore", "tail-spike")]
)
def test_a_monster_cannot_throw_at_a_foe_beside_it(foe, attack):
    table = scene(LOST, TOUGH, foe)
    table.play("hilda end")
    refused(table, f"foe use {attack} hilda", "too close")


def test_an_ogre_away_from_its_lair_carries_a_sack_of_gold():
    table = scene(foe="ogre")
    table.play("gm damage foe 5")
    table.play("hilda use search hoard=no", d6=[4])
    assert table["hilda"].loot == {"gp": 400}
