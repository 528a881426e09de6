"""Gazes, songs, auras, curses and changes of shape."""

import pytest
from dnd5e_lab import DUMMY, STOUT, Lab, weapon

from fracas import events
from fracas.testing import Scene

SAVED = DUMMY | {"saves": {}}
BYSTANDER = {"far": (DUMMY, (29, 0))}


@pytest.mark.parametrize(
    ("monster", "line", "first", "second"),
    [
        ("basilisk", "petrifying-gaze", "restrained", "petrified"),
        ("medusa", "petrifying-gaze", "restrained", "petrified"),
        ("gorgon", "petrifying-breath", "restrained", "petrified"),
        ("cockatrice", "petrifying-bite", "restrained", "petrified"),
        ("brass-dragon-wyrmling", "sleep-breath", "incapacitated", "unconscious"),
        ("silver-dragon-wyrmling", "paralyzing-breath", "incapacitated", "paralyzed"),
    ],
)
def test_a_second_failure_is_worse_and_a_success_ends_it(monster, line, first, second):
    for die in (1, 20):
        lab = Lab(monster, SAVED, others=BYSTANDER)
        lab.play(f"it use {line} foe", "it end", d20=[*[10] * ("bite" in line), 1])
        assert lab.badges("foe") == {first}
        lab.play("foe end", d20=[die])
        assert second in lab.badges("foe") if die == 1 else not lab.badges("foe")
        assert "restrained" not in lab.badges("foe")


@pytest.mark.parametrize(
    ("monster", "line", "dc"), [("homunculus", "bite", 12), ("pseudodragon", "sting", 12)]
)
def test_failing_by_five_puts_to_sleep_until_hurt(monster, line, dc):
    for short in (4, 5):
        lab = Lab(monster, SAVED)
        lab.play(f"it use {line} foe", d20=[*[10] * (line == "bite"), dc - short])
        assert ("unconscious" in lab.badges("foe")) == (short == 5)
    lab.play("gm damage foe 1")
    assert lab.badges("foe") == {"poisoned", "prone"}


def test_a_pseudodragons_victim_wakes_with_the_end_of_the_poison():
    lab = Lab("pseudodragon")
    lab.play("it use sting foe", "gm remove foe poisoned")
    assert lab.badges("foe") == {"prone"}


def test_weakening_breath_lessens_all_damage():
    harm = {
        "name": "Hex",
        "cost": "free",
        "range": 30,
        "steps": [{"do": "damage", "dice": "1d6+7"}],
    }
    sword = weapon("Sword", "1d6+8", "slashing", reach=5)
    lab = Lab("gold-dragon-wyrmling", DUMMY | {"actions": [sword, harm]})
    lab.play("it use weakening-breath foe", "it end", "foe use sword it", "foe use hex it")
    assert lab.lost("it") == (10 - 2) + (9 - 2)


def test_the_app_does_not_waste_an_imps_action_on_a_disguise():
    lab = Lab("imp")
    lab.play("auto")
    assert not any(each.endswith("-form") for each in lab.badges("it"))


@pytest.mark.parametrize(
    ("monster", "feet", "dc", "condition", "spared"),
    [
        ("ghast", 5, 10, "poisoned", True), ("hezrou", 10, 16, "poisoned", False),
        ("pit-fiend", 20, 21, "frightened", True), ("sea-hag", 30, 11, "frightened", True),
    ],
)  # fmt: skip
def test_an_aura_tests_those_who_start_a_turn_in_it(monster, feet, dc, condition, spared):
    lab = Lab(monster, gap=feet // 5 + 1)
    lab.play("it end")
    assert not lab.badges("foe") and not lab.badges("it")
    lab = Lab(monster, DUMMY | {"saves": {"con": 5, "wis": 5}}, feet // 5)
    lab.play("it end", d20=[1])
    assert (lab.badges("foe"), lab.save.number) == ({condition}, dc)
    lab.play("foe end", "it end", d20=[20])
    rolls = len(lab.rolls)
    lab.play("foe end", "it end")
    assert (len(lab.rolls) == rolls) == spared


def test_a_sea_hag_in_disguise_frightens_nobody():
    lab = Lab("sea-hag")
    lab.play("it use illusory-appearance", "it end")
    assert not lab.badges("foe")


@pytest.mark.parametrize(
    ("monster", "lost", "friend"),
    [("azer-sentinel", 2, 0), ("salamander", 4, 0), ("balor", 6, 6), ("remorhaz", 6, 6)],
)
def test_a_fiery_aura_burns_as_its_turn_ends(monster, lost, friend):
    lab = Lab(monster, others={"pal": (DUMMY, (9, 7)), "far": (DUMMY, (11, 8))})
    lab.play("it end")
    assert [lab.lost(each) for each in ("foe", "pal", "far")] == [lost, friend, 0]
    assert [each.by for each in lab.events(events.Acted)] == ["it"]


def test_a_hobgoblin_captain_heartens_those_within_ten_feet():
    for x, edge in ((11, {"Aura of Authority": 1}), (12, {})):
        lab = Lab("hobgoblin-captain", gap=9, others={"pal": (DUMMY, (x, 8))})
        assert lab.edges("pal", "bow", "foe") == edge


def test_a_chain_devil_stares_down_whoever_starts_a_turn_near():
    lab = Lab("chain-devil", gap=6)
    lab.play("it end", "answer unnerving-gaze")
    assert (lab.badges("foe"), lab.save.number) == ({"frightened"}, 15)
    lab.play("foe end", "gm place foe 16,8", "it end")
    assert (lab.badges("foe"), lab.question) == (set(), None)


@pytest.mark.parametrize(("monster", "blow"), [("clay-golem", 9), ("flesh-golem", 10)])
def test_a_berserk_golem_turns_on_the_nearest(monster, blow):
    lab = Lab(monster, gap=9, first="foe", others={"pal": (DUMMY, (6, 8))})
    lab.play("gm set it hp 20", "foe end", d6=[5])
    assert lab.lost("pal") == 0
    lab.play("it end", "pal end", "foe end", d6=[6])
    assert lab.lost("pal") == 2 * blow
    lab.play("gm heal it 200")
    lab.until("it")
    assert (lab.lost("pal"), lab.badges("it")) == (2 * blow, set())


def test_a_hastened_clay_golem_slams_three_times():
    lab = Lab("clay-golem")
    lab.play("it use slam foe", "it use slam foe")
    lab.refuses("it use slam foe")
    lab.until("it")
    lab.play("it use hasten", *["it use slam foe"] * 3)
    assert (lab.offer("it", "move").cost, "disengaged" in lab.badges("it")) == ("60 ft", True)


def test_a_harpys_song_draws_its_hearers_in():
    lab = Lab("harpy", gap=9, others={"ada": (DUMMY | {"type": "beast"}, (18, 12))})
    lab.play("it use luring-song", "it end")
    assert (lab["foe"].at[0], lab.badges("ada")) == (12, set())
    lab.refuses("foe move 13,8")
    rolls = len(lab.rolls)
    lab.play("gm damage foe 1")
    assert len(lab.rolls) == rolls + 1
    lab.play("it use drop-concentration")
    assert lab.badges("foe") == set()


@pytest.mark.parametrize(
    ("dice", "at", "lost"), [([4], (12, 8), 0), ([5, 3], (18, 8), 0), ([7], (12, 8), 10)]
)
def test_gibbering_takes_the_turn_away(dice, at, lost):
    lab = Lab("gibbering-mouther", gap=3, others={"ada": (DUMMY, (12, 9))})
    lab.play("it end", d8=dice)
    if lab.question:
        lab.play("answer no")
    assert (lab["foe"].at, lab.lost("ada")) == (at, lost)
    lab.refuses("foe use sword ada")


def test_a_ghost_possesses_until_the_body_drops():
    lab = Lab("ghost", DUMMY | {"hero": True}, others={"ada": (DUMMY, (9, 9))})
    lab.play("it use possession foe")
    assert (lab["foe"].side, lab.save.number) == ("monsters", 13)
    lab.until("ada")
    lab.refuses("ada use sword it")
    lab.play("gm damage foe 2000")
    assert (lab["foe"].side, lab.badges("it"), lab["it"].at != lab["foe"].at) == (
        "party",
        set(),
        True,
    )


def test_an_aboleth_dominates_and_feeds():
    lab = Lab("aboleth", others=BYSTANDER)
    lab.play("it use dominate-mind foe", "gm damage it 10", "it end")
    assert lab["foe"].side == "monsters"
    lab.play("foe end", "it use psychic-drain foe")
    assert (lab.lost("foe"), lab.lost("it")) == (6, 8)


WERES = [
    ("werebear", "bite", 2, 40), ("wereboar", "gore", 1, 40), ("wererat", "bite", 1, 30),
    ("weretiger", "bite", 2, 40), ("werewolf", "bite", 1, 40),
]  # fmt: skip


@pytest.mark.parametrize(("monster", "bite", "size", "speed"), WERES)
def test_a_lycanthrope_bites_only_as_a_beast_and_its_curse_turns_the_fallen(
    monster, bite, size, speed
):
    lab = Lab(monster, DUMMY | {"hero": True}, others=BYSTANDER)
    lab.refuses(f"it use {bite} foe", "only while")
    lab.play(f"it use shape-shift option={monster[4:]}-form", f"it use {bite} foe")
    assert (lab["it"].size, lab.offer("it", "move").cost) == (size, f"{speed} ft")
    lab.play("gm damage foe 2000")
    foe = lab["foe"]
    assert (foe.stats.id, foe.pools["hp"], foe.side, foe.state) == (monster, 10, "monsters", "up")


@pytest.mark.parametrize(
    ("monster", "form", "size", "feet"),
    [
        ("doppelganger", "small-humanoid", 1, 30), ("night-hag", "small-humanoid", 1, 30),
        ("oni", "medium-humanoid", 1, 30), ("imp", "raven-form", 1, 60), ("imp", "rat-form", 1, 20),
        ("quasit", "bat-form", 1, 40), ("mimic", "small-object", 1, 20),
        ("succubus", "medium-humanoid", 1, 30), ("vampire", "bat-form", 1, 30),
        ("vampire", "mist-form", 1, 20),
    ],
)  # fmt: skip
def test_shape_shifting_changes_size_and_speed_and_can_be_undone(monster, form, size, feet):
    lab = Lab(monster)
    before = lab["it"].size, lab.offer("it", "move").cost
    lab.play(f"it use shape-shift option={form}")
    assert (lab["it"].size, lab.offer("it", "move").cost) == (size, f"{feet} ft")
    lab.until("it")
    lab.play(f"it use shape-shift option={'vampire' if monster == 'vampire' else 'true'}-form")
    assert (lab["it"].size, lab.offer("it", "move").cost) == before


def test_a_mimic_is_sticky_only_as_an_object():
    lab = Lab("mimic", first="foe")
    lab.play("foe use sword it", "foe end")
    assert lab.badges("foe") == set()
    lab.play("it use shape-shift option=medium-object", "it end", "foe use sword it")
    assert lab.badges("foe") == {"grappled"}
    lab.play("foe end", "it use bite foe")
    assert lab.lost("foe") == 2 * 2 + 3 + 2


def test_a_half_dragon_takes_after_the_dragon_that_is_chosen():
    lab = Lab("half-dragon")
    lab.play("answer cold", "gm damage it 10 cold", "gm damage it 10 fire", "it use claw foe")
    assert (lab.lost("it"), lab.lost("foe"), lab.last("attack").total) == (15, 6 + 4, 17)
    lab = Lab("half-dragon", STOUT | {"vulnerabilities": ["acid"]})
    lab.play("answer acid", "it use dragons-breath foe")
    assert (lab.lost("foe"), lab.save.number) == (16 // 2 * 2, 14)


def test_a_sphinx_roars_in_order():
    lab = Lab("sphinx-of-valor")
    for now, not_yet in (("first", "second"), ("second", "third"), ("third", "first")):
        lab.refuses(f"it use {not_yet}-roar")
        lab.play(f"it use {now}-roar", "gm set it action 1")
    lab.refuses("it use third-roar")


@pytest.mark.parametrize(("hp", "asked"), [(1000, True), (1001, False)])
def test_a_rampage_needs_a_victim_that_was_already_bloodied(hp, asked):
    lab = Lab("gnoll-warrior")
    lab.play(f"gm set foe hp {hp}", "it use rend foe")
    assert (lab.question is not None) == asked


@pytest.mark.parametrize(
    ("monster", "action", "most", "fate"),
    [
        ("solar", "slaying-bow", 100, "dead"),
        ("sea-hag", "death-glare", 20, "down"),
        ("incubus", "nightmare", 20, "up"),
    ],
)
def test_the_weak_are_struck_down_outright(monster, action, most, fate):
    for hp in (most, most + 1):
        lab = Lab(monster, DUMMY | {"hero": True}, others=BYSTANDER)
        lab.play(f"gm set foe hp {hp}", "gm add foe frightened", f"it use {action} foe")
        felled = lab["foe"].state == "dead" or "unconscious" in lab.badges("foe")
        assert (felled, lab["foe"].state) == ((True, fate) if hp == most else (False, "up"))


@pytest.mark.parametrize(
    ("monster", "action", "loss"),
    [("bearded-devil", "infernal-glaive", 2), ("horned-devil", "infernal-tail", 6)],
)
def test_an_infernal_wound_bleeds_until_stanched(monster, action, loss):
    lab = Lab(monster)
    lab.play(f"it use {action} foe")
    before = lab.lost("foe")
    lab.play("it end", "foe use escape", d20=[17])
    assert (lab.lost("foe"), lab.badges("foe")) == (before + loss, set())


@pytest.mark.parametrize(
    ("monster", "action"), [("frost-giant", "war-cry"), ("unicorn", "shimmering-shield")]
)
def test_a_monster_heartens_a_friend(monster, action):
    lab = Lab(monster, first="foe", others={"pal": (DUMMY, (10, 9))})
    lab.play("foe end")
    lab.play(f"it use {action} pal")
    assert (lab["pal"].temp_hp, lab.badges("pal")) == (9 if action == "war-cry" else 6, {action})


def test_a_magmin_lights_up_and_a_shadow_hides_in_the_dark():
    dark = {"width": 30, "height": 20, "light": "dark"}
    lab = Lab("magmin", gap=6, map=dark)
    assert "Unseen target" in lab.edges("foe", "bow", "it")
    lab.play("it use ignited-illumination")
    assert "Unseen target" not in lab.edges("foe", "bow", "it")
    Lab("shadow").refuses("it use shadow-stealth", "light")
    lab = Lab("shadow", gap=6, map=dark)
    lab.play("it use shadow-stealth", d20=[15])
    assert ("hidden" in lab.badges("it"), lab["it"].pools["action"]) == (True, 1)


@pytest.mark.parametrize(
    ("monster", "action", "setup", "dice"),
    [
        ("swarm-of-rats", "bites", ["gm set it hp 7"], (1, 4)),
        ("blood-hawk", "beak", ["gm set foe hp 1000"], (1, 8)),
        ("chimera", "bite", ["gm add foe prone"], (4, 6)),
        ("goblin-warrior", "scimitar", ["gm add foe prone"], (1, 4)),
    ],
)
def test_damage_that_depends_on_the_moment(monster, action, setup, dice):
    lab = Lab(monster)
    lab.play(*setup, f"it use {action} foe")
    part = lab.rolls[-1].parts[0]
    assert (len(part.faces), part.sides) == dice


def test_a_wisp_vanishes_until_it_attacks():
    lab = Lab("will-o-wisp")
    lab.play("it use vanish")
    assert "invisible" in lab.badges("it")
    lab.play("it use shock foe")
    assert lab.badges("it") == set()


def test_a_vampire_does_nothing_as_mist():
    lab = Lab("vampire", others=BYSTANDER)
    lab.play("it use shape-shift option=mist-form", "gm damage it 10 fire")
    assert lab.lost("it") == 5
    lab.until("it")
    for key in ("grave-strike", "bite", "charm"):
        assert "Mist Form" in lab.offer("it", key).why_not


def test_a_pit_fiend_swaps_only_one_of_its_fireballs():
    lab = Lab("pit-fiend", gap=12)
    lab.play("it use hellfire-spellcasting option=fireball-and-hold-monster", "it use fireball foe")
    assert (lab.lost("foe"), lab.save.number) == (10 * 2, 21)
    assert [offer.id for offer in lab.table.offers("it")] == ["hold-monster", "end"]


def test_an_invisible_stalker_is_unseen_from_initiative_on():
    scene = Scene("dnd5e")
    scene.add("it", "invisible-stalker", "monsters", (2, 2))
    scene.add("foe", DUMMY, "party", (8, 2), initiative=0)
    scene.play(d20=[3, 18])
    assert (scene.rolls[0].natural, "invisible" in scene["it"].conditions) == (18, True)


def test_the_lured_save_again_before_walking_into_harm():
    burn = {"on": "enter", "steps": [{"do": "damage", "dice": "3", "type": "fire"}]}
    flames = {"name": "Flames", "range": 90, "area": {"shape": "cube", "size": 20}}
    flames["steps"] = [{"do": "zone", "triggers": [burn]}]
    lab = Lab("harpy", DUMMY | {"actions": [flames], "saves": {}}, gap=9, first="foe")
    lab.play("foe use flames 12,6", "foe end")

    lab.play("it use luring-song", "it end", d20=[1, 20])

    assert (lab["foe"].at, lab.badges("foe"), lab.lost("foe")) == ((18, 8), set(), 0)


def test_a_commoner_may_be_trained_in_any_skill():
    lab = Lab("commoner")

    lab.play("it use training option=religion", "gm use check it of=religion", d20=[3, 9])

    assert lab.rolls[-1].total == 11


def test_a_wisps_light_vanishes_with_it():
    lab = Lab("will-o-wisp", map={"width": 30, "height": 20, "light": "dark"})
    assert lab.edges("it", "shock", "foe") == {}

    lab.play("it use vanish")

    assert lab.table.view().gloom[1] == lab.table.fight.board.grid.all


@pytest.mark.parametrize(("feet", "caught"), [(60, True), (90, False)])
def test_a_djinnis_whirlwind_is_60_ft_high(feet, caught):
    lab = Lab("djinni", DUMMY | {"speeds": {"fly": 90, "hover": True}}, gap=9, first="foe")

    lab.play(f"foe use rise feet={feet}", "foe end", "it use create-whirlwind 19,9")

    assert ("restrained" in lab.badges("foe")) == caught
