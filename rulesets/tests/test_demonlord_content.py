"""Stat blocks, gear, and how the app plays them."""

import pytest
from demonlord_scenes import (
    BRUTE,
    HERO,
    SWORD,
    TO_THE_GM,
    both_profiles,
    core,
    damage,
    edge,
    finish_round,
    scene,
)

import fracas
from fracas import registry
from fracas.events import Acted
from fracas.testing import Scene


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
        ({"power": 0, "spells": ["prayer"]}, "needs Power 1"),
        ({"weapons": [SWORD | {"name": "Run"}]}, "clashes"),
    ],
)
def test_faulty_homebrew_is_refused_with_its_cause(hero, cause):
    with pytest.raises(fracas.BadInput, match=cause):
        scene(hero).play()


def block(profile="core", **written):
    hero = {"kind": "hero", "name": "Ada", "path": "rogue", "weapons": ["sword"]}
    return registry.ruleset("demonlord")(profile).library().read("creatures", hero | written)


@pytest.mark.parametrize(
    ("path", "gain", "power"),
    [("warrior", 5, 0), ("priest", 4, 1), ("rogue", 3, 0), ("magician", 2, 1)],
)
def test_health_and_power_follow_from_strength_and_path(path, gain, power):
    first, second = (block(path=path, strength=11, level=level) for level in (1, 2))
    assert (first.health, second.health, second.power) == (11 + gain, 11 + 2 * gain, power)


def test_the_other_derived_numbers():
    ada = block(intellect=13, agility=9)
    assert (ada.perception, ada.defense, ada.speed, ada.modifier("agility")) == (13, 9, 10, -1)
    assert [block(health=health).healing_rate for health in (3, 7, 8, 23)] == [1, 1, 2, 5]
    assert block(agility=24, armor=["hard-leather"]).defense == 25


@pytest.mark.parametrize(
    ("armor", "defense"),
    [
        *(("soft-leather", 13), ("hard-leather", 14), ("brigandine", 13), ("mail", 15)),
        *(("scale", 16), ("plate-and-mail", 17), ("full-plate", 18), ("small-shield", 13)),
        ("mail large-shield", 17),
    ],
)
def test_armor_on_agility_twelve(armor, defense):
    assert block(agility=12, armor=armor.split()).defense == defense


@pytest.mark.parametrize(
    ("weapon", "two_handed", "summary", "reach"),
    [
        ("sword", False, "+0 · 1d6+2", 1),
        ("battle-axe", False, "+0 · 1d6+2", 1),
        ("battle-axe", True, "+0 · 1d6+3", 1),
        ("mace", False, "+0 · 1d6", 1),
        ("small-sword", False, "+2 · 1d6", 1),
        ("dagger", False, "+2 · 1d3", 1),
        ("greatsword", True, "+0 with 1 bane · 3d6", 1),
        ("bow", False, "+2 · 1d6", 100),
        ("crossbow", False, "+2 · 2d6", 100),
    ],
)
def test_weapons_on_agility_twelve(weapon, two_handed, summary, reach):
    table = core({"agility": 12, "weapons": [weapon], "two_handed": two_handed})
    table.play()
    shown = table.preview("ada", weapon, "brute").summary.replace(" against Defense 12", "")
    assert (shown, table.offer("ada", weapon).aim.reach) == (summary, reach)


CASTINGS = """1
2 1
3 2 1
4 2 1 1
5 2 2 1 1
6 3 2 2 1 1
7 3 2 2 2 1 1
8 3 2 2 2 1 1 1
9 3 3 2 2 2 1 1 1
10 3 3 3 2 2 1 1 1 1
11 3 3 3 3 2 1 1 1 1 1"""


@pytest.mark.parametrize(("power", "row"), list(enumerate(CASTINGS.splitlines())))
def test_castings_by_power_and_rank(power, row):
    spells = [{"kind": "healing", "name": f"Rank {n}", "rank": n} for n in range(power + 1)]
    assert " ".join(map(str, block(power=power, spells=spells).castings.values())) == row


def test_magic_dart_never_misses():
    table = core({"spells": ["magic-dart"]})
    table.play("ada use magic-dart other", d3=[3])
    assert (damage(table, "other"), len(table.rolls), table["ada"].pools["magic-dart"]) == (4, 1, 1)


@pytest.mark.parametrize(("face", "d6"), [(10, []), (11, [3]), (17, [3]), (18, [3, 3])])
def test_flame_missile_is_will_against_agility_with_a_die_more_on_twenty(face, d6):
    table = core({"will": 12, "spells": ["flame-missile"]}, {"agility": 13})
    table.play("ada use flame-missile brute", d20=[face], d6=d6)
    assert damage(table, "brute") == sum(d6)


def test_minor_healing_is_half_the_healing_rate():
    table = core({"health": 20, "spells": ["minor-healing"]})
    table.play("gm damage ada 9", "ada use minor-healing ada")
    assert damage(table, "ada") == 7


def test_a_blast_afflicts_only_those_who_fail():
    table = core({"spells": ["grave-roots"]}, at=(9, 9))
    table.play("gm place other 10,9", "ada use grave-roots 10,10", d6=[4], d20=[9, 10])
    assert [(damage(table, who), table[who].conditions) for who in ("brute", "other")] == [
        (4, ("immobilized",)),
        (2, ()),
    ]


@pytest.mark.parametrize(
    ("spell", "summary", "attacked"),
    [
        ("whetstone-psalm", "+0 against Defense 12 · 1d6+1d6+2", 0),
        ("saints-favor", "+0 with 1 boon", 0),
        ("candle-ward", "+0 against", -1),
    ],
)
def test_wards(spell, summary, attacked):
    table = core({"power": 2, "spells": [spell]})
    table.play(f"ada use {spell} ada")
    assert table.preview("ada", "sword", "brute").summary.startswith(summary)
    assert edge(table, "brute", "sword", "ada") == attacked


def having(*traits, **more):
    table = core(brute={"traits": list(traits), **more})
    table.play()
    return table


def test_a_pack_hunter_needs_a_friend_beside_its_prey():
    table = having("pack-hunter")
    assert edge(table, "brute", "sword", "ada") == 0
    table.play("gm place other 2,3")
    assert edge(table, "brute", "sword", "ada") == 1


@pytest.mark.parametrize(
    ("trait", "line"), [("frenzied", "gm damage brute 15"), ("ambusher", "gm add ada prone")]
)
def test_traits_that_add_a_die(trait, line):
    table = having(trait)
    assert table.preview("brute", "sword", "ada").summary.endswith("· 1d6+2")
    table.play(line)
    assert table.preview("brute", "sword", "ada").summary.endswith("· 1d6+1d6+2")


def test_regeneration_and_draining_heal():
    table = having("regenerating", weapons=[SWORD | {"drains": True}])
    table.play("gm damage brute 10", *TO_THE_GM, "brute use sword ada", d20=[16], d6=[5])
    finish_round(table)
    assert damage(table, "brute") == 10 - 3 - 2


def test_the_volatile_burst_on_their_neighbours():
    table = having("volatile")
    table.play("gm damage brute 30", d6=[4], d20=[9])
    assert (damage(table, "ada"), damage(table, "bo")) == (4, 0)


def test_the_nimble_provoke_nothing():
    table = having("nimble")
    table.play(*TO_THE_GM, "brute move 9,2")
    assert table.question is None


def test_a_riposte_answers_a_miss():
    table = having("riposte")
    table.play("ada use sword brute", "answer yes", d20=[1, 16], d6=[1])
    assert (damage(table, "ada"), table["brute"].pools["extra"]) == (3, 0)


def test_a_bodyguard_hinders_an_attack_on_its_neighbour():
    table = having("bodyguard")
    table.play("gm place other 3,3", "ada use sword other", "answer yes", d20=[12], d6=[1])
    assert (table.rolls[0].result, table["brute"].pools["extra"]) == ("miss", 0)


@both_profiles
@pytest.mark.parametrize(
    ("creature", "deeds"),
    [
        ("toll-crossbowman", {"Crossbow", "Reload"}),
        ("hook-pole-reaver", {"Hook Pole (Unbalancing)"}),
        ("disgraced-duelist", {"Disarm"}),
        ("leech-doctor", {"Close Wounds", "Noon Glare"}),
        ("censer-imp", {"Distract", "Reeking Coal"}),
        ("mire-troll", {"Knock down", "Claws"}),
        ("reed-hag", {"Puppet Strings", "Leaden Lullaby"}),
    ],
)
def test_the_app_uses_what_makes_a_creature_different(profile, creature, deeds):
    table = Scene("demonlord", profile=profile)
    table.add("ada", HERO | {"health": 300, "speed": 0, "weapons": [SWORD]}, "heroes", (2, 2))
    table.add("it", creature, "foes", (9, 2))
    table.add("friend", BRUTE | {"speed": 0}, "foes", (10, 5), pools={"hp": 1})
    table.play()
    while table.table.fight.state.round < 12 and not table.table.outcome:
        table.table.do("auto" if table.question or table.acting != ["ada"] else "ada end")
    assert deeds <= {e.action for e in table.table.log if isinstance(e, Acted) and e.by == "it"}


@both_profiles
def test_each_profile_has_its_content(profile):
    library = registry.ruleset("demonlord")(profile).library()
    assert sum(not each.is_hero for each in library.all("creatures")) >= 15
    assert len(library.all("spells")) >= 12
    parties = [fracas.parse(path.read_bytes()) for path in registry.parties("demonlord").values()]
    camps = [party.camp().fight() for party in parties if party.profile == profile]
    assert sorted([me.stats.level for me in camp.creatures] for camp in camps) == [[2] * 4, [5] * 4]


def test_the_herald_blasts_a_line_of_heroes_then_strikes_two_a_turn():
    table = core(at=(19, 0))
    table.add("it", "herald-of-the-last-bell", "foes", (8, 2))
    table.table.do("dice d20 always 15")
    table.play("dice d6 always 1", "gm place bo 1,2", *TO_THE_GM)
    table.play("brute end", "other end", "auto")
    assert (damage(table, "ada"), table["it"].pools["storm-lance"]) == (2, 0)
    finish_round(table)
    table.play("gm place it 2,3", "gm set it cracked-bell 0", *TO_THE_GM, "brute end", "other end")
    table.play("auto", "auto")
    assert (damage(table, "ada"), damage(table, "bo")) == (2 + 6, 2 + 6)


def next_deed(table, *lines):
    """What the app has the brute do, once everyone else has had a chance to go first."""
    table.play(*lines)
    seen = len(table.table.log)
    while not (deeds := [e for e in table.table.log[seen:] if isinstance(e, Acted)]):
        table.table.do("auto" if table.acting[0] == "brute" else f"{table.acting[0]} end")
    return deeds[0].action


def test_the_app_finds_hides_mounts_escapes_and_concentrates():
    assert next_deed(core(), "gm add ada hidden") == "Find"
    assert next_deed(core(brute={"habit": "hide"}), "gm add brute heavily-obscured") == "Hide"

    table = core(at=(18, 2))
    table.add("horse", "warhorse", "foes", (18, 3), conditions=["stunned"])
    assert next_deed(table) == "Mount"

    table = core({"weapons": ["pike"]}, {"speed": 0}, at=(5, 2))
    assert next_deed(table, "gm add brute grabbed") == "Escape"

    table = core(brute={"power": 1, "spells": ["noon-glare"]})
    table.add("third", BRUTE, "foes", (19, 17))
    table.play(*TO_THE_GM, "brute use noon-glare ada", d20=[10])
    finish_round(table)
    assert next_deed(table) == "Concentrate"
