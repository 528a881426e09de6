"""Monsters that are hard to kill, and what they do when they are hit."""

import pytest
from dnd5e_lab import DUMMY, STOUT, Lab, weapon

HERO = DUMMY | {"hero": True, "hp": 40}


def hp(lab, who):
    return lab[who].pools["hp"]


@pytest.mark.parametrize(("kind", "left"), [("cold", 79), ("fire", 64), ("acid", 64)])
def test_a_troll_regenerates_unless_burnt(kind, left):
    lab = Lab("troll")
    lab.play(f"gm damage it 30 {kind}")
    lab.until("it")
    assert hp(lab, "it") == left
    lab.until("it")
    assert hp(lab, "it") == left + 15


@pytest.mark.parametrize(("kind", "state", "left"), [("cold", "up", 15), ("fire", "dead", 0)])
def test_a_troll_at_0_hp_dies_only_if_it_cannot_regenerate(kind, state, left):
    lab = Lab("troll", first="foe")
    lab.play("gm damage it 200 cold", f"gm damage it 1 {kind}")
    assert (hp(lab, "it"), "unconscious" in lab.badges("it")) == (0, True)
    lab.play("foe end")
    assert (lab["it"].state, hp(lab, "it")) == (state, left)
    assert "unconscious" not in lab.badges("it")


def test_an_oni_regenerates_only_above_0_hp():
    lab = Lab("oni", first="foe")
    lab.play("gm damage it 30 fire", "foe end")
    assert lab.lost("it") == 20
    lab.play("gm damage it 200 fire")
    assert lab["it"].state == "dead"


@pytest.mark.parametrize(("cut", "other", "limbs"), [(15, 40, 1), (14, 40, 0), (15, 31, 0)])
def test_a_bloodied_troll_loses_a_limb_to_a_deep_cut(cut, other, limbs):
    lab = Lab("troll")
    lab.play(f"gm damage it {cut} slashing", f"gm damage it {other} cold", "it end")
    assert lab.acting == (["troll-limb-1"] if limbs else ["foe"])
    assert ("exhaustion" in lab.badges("it")) == limbs
    lab.until("it")
    assert "exhaustion" not in lab.badges("it")


@pytest.mark.parametrize(
    ("die", "kind", "state"), [(17, "cold", "up"), (16, "cold", "dead"), (None, "radiant", "dead")]
)
def test_undead_fortitude_is_dc_5_plus_the_damage(die, kind, state):
    lab = Lab("zombie")  # Constitution +3
    lab.play(f"gm damage it 15 {kind}", **({"d20": [die]} if die else {}))
    assert (lab["it"].state, hp(lab, "it")) == (state, state == "up")


@pytest.mark.parametrize(
    ("monster", "kind"),
    [
        ("clay-golem", "acid"),
        ("flesh-golem", "lightning"),
        ("iron-golem", "fire"),
        ("shambling-mound", "lightning"),
    ],
)
def test_absorption_heals(monster, kind):
    lab = Lab(monster)
    lab.play("gm damage it 30 force", f"gm damage it 12 {kind}")
    assert lab.lost("it") == 18


def bites(lab):
    made = 0
    while not lab.offer("it", "bite").why_not:
        lab.play("it use bite foe")
        made += 1
    return made


@pytest.mark.parametrize(
    ("amount", "kind", "now", "later", "lost"),
    [(24, "cold", 5, 5, 24), (25, "cold", 4, 6, 5), (60, "cold", 4, 6, 40), (25, "fire", 4, 4, 25)],
)
def test_a_hydra_bites_once_for_each_head(amount, kind, now, later, lost):
    lab = Lab("hydra", first="foe")
    lab.play(f"gm damage it {amount - 5} {kind}", "gm damage it 5 cold", "foe end")
    assert bites(lab) == now
    lab.until("it")
    assert (bites(lab), lab.lost("it")) == (later, lost)


def test_a_hydra_dies_with_its_last_head():
    lab = Lab("hydra", first="foe")
    for _ in range(4):
        lab.play("gm damage it 25 fire")
        lab.until("foe")
    lab.play("gm damage it 25 fire")
    assert lab["it"].state == "dead"


def test_a_hydra_has_an_opportunity_attack_for_each_head():
    lab = Lab("hydra", DUMMY | {"speed": 200}, 2, first="foe")
    for _ in range(5):
        lab.play("foe move 12,8", "answer opportunity-attack", "foe move 11,8")
    lab.play("foe move 12,8")
    assert lab.question is None


@pytest.mark.parametrize("monster", ["black-pudding", "ochre-jelly"])
def test_an_ooze_splits_at_a_cut_that_does_it_no_harm(monster):
    lab = Lab(monster, first="foe")
    whole = hp(lab, "it")
    lab.play("foe use sword it", "answer split")
    halves = [lab["it"], lab[f"{monster}-1"]]
    assert [(each.size, each.pools["hp"]) for each in halves] == [(1, whole // 2)] * 2
    lab.play(f"gm set {monster}-1 hp 9", f"gm damage {monster}-1 1 slashing")
    assert lab.question is None


def test_an_ooze_splits_as_it_becomes_bloodied():
    lab = Lab("black-pudding")
    lab.play("gm damage it 33 force")
    assert lab.question is None
    lab.play("gm damage it 1 force", "answer split")
    assert hp(lab, "it") == 17


@pytest.mark.parametrize(("sunlight", "state"), [(False, "fled"), (True, "dead")])
def test_a_vampire_escapes_as_mist_but_not_from_the_sun(sunlight, state):
    lab = Lab("vampire", scene={"sunlight": sunlight})
    assert lab.lost("it") == 20 * sunlight
    lab.play("gm damage it 500 force")
    assert lab["it"].state == state


@pytest.mark.parametrize(("die", "back"), [(5, False), (6, True)])
def test_the_tarrasque_shrugs_off_or_reflects_a_ranged_spell(die, back):
    mage = DUMMY | {"spellcasting": [{"ability": "int", "spells": [{"spell": "fire-bolt"}]}]}
    lab = Lab("tarrasque", mage, 5, first="foe")
    lab.play("foe use fire-bolt it", d6=[die])
    assert (lab.lost("it"), lab.lost("foe")) == (0, 2 * back)


def test_a_rakshasa_is_proof_against_spells():
    spells = [{"spell": "fire-bolt"}, {"spell": "fireball", "at_will": True}]
    mage = DUMMY | {"spellcasting": [{"ability": "int", "dc": 40, "attack": 30, "spells": spells}]}
    lab = Lab("rakshasa", mage, 9, first="foe")
    lab.play("foe use fire-bolt it", "gm set foe action 1", "foe use fireball it")
    assert lab.lost("it") == 8 * 2 // 2


@pytest.mark.parametrize(
    ("monster", "feet", "lost", "dc"),
    [
        ("balor", 30, 36, 20), ("magmin", 10, 4, 11), ("ice-mephit", 5, 4, 10),
        ("dust-mephit", 5, 4, 10), ("magma-mephit", 5, 4, 11), ("steam-mephit", 5, 4, 10),
    ],
)  # fmt: skip
def test_a_death_burst_reaches_so_far(monster, feet, lost, dc):
    lab = Lab(monster, gap=feet // 5, others={"far": (DUMMY, (10 + feet // 5, 8))})
    lab.play("gm damage it 999 force")
    assert (lab.lost("foe"), lab.lost("far"), lab.save.number) == (lost, 0, dc)


@pytest.mark.parametrize(
    ("monster", "bonus"),
    [
        ("bandit-captain", 2), ("erinyes", 4), ("gladiator", 3), ("knight", 2), ("marilith", 5),
        ("noble", 2), ("warrior-veteran", 2),
    ],
)  # fmt: skip
def test_parry(monster, bonus):
    for short, lost in ((1, 0), (0, min(10, Lab(monster)["it"].stats.hp))):
        lab = Lab(monster, first="foe")
        lab.play("foe use sword it", "answer parry", d20=[lab["it"].stats.ac + bonus - 10 - short])
        assert (lab.lost("it"), lab["it"].pools["reaction"]) == (lost, 0)


@pytest.mark.parametrize(("die", "mine", "theirs"), [(9, 0, 8), (10, 10, 0)])
def test_a_riposte_follows_only_a_miss(die, mine, theirs):
    lab = Lab("pirate-captain", first="foe")  # AC 17
    lab.play("foe use sword it", "answer riposte", d20=[die, *[10] * bool(theirs)])
    assert (lab.lost("it"), lab.lost("foe")) == (mine, theirs)


@pytest.mark.parametrize("monster", ["mage", "archmage", "lich"])
def test_protective_magic_casts_shield(monster):
    lab = Lab(monster, first="foe")
    lab.play("foe use sword it", "answer protective-magic-shield", d20=[lab["it"].stats.ac - 6])
    assert lab.lost("it") == 0


def test_a_goblin_boss_puts_an_ally_in_its_place():
    lab = Lab("goblin-boss", first="foe", others={"pal": (DUMMY, (8, 8))})
    lab.play("foe use sword it", "answer redirect-attack")
    assert (lab.lost("it"), lab.lost("pal"), lab["it"].at, lab["pal"].at) == (0, 10, (8, 8), (9, 8))
    lab = Lab("goblin-boss", first="foe", others={"pal": (DUMMY, (7, 8))})
    lab.play("foe use sword it")
    assert lab.question is None


@pytest.mark.parametrize(("die", "mine", "theirs"), [(3, 1, 0), (4, 0, 8)])
def test_a_stone_giant_deflects_a_missile_and_may_throw_it_back(die, mine, theirs):
    lab = Lab("stone-giant", gap=4, first="foe")
    lab.play(
        "foe use bow it",
        "answer deflect-missile",
        *["answer foe"] * (not mine),
        d10=[die, *[2] * (not mine)],
    )
    assert (lab.lost("it"), lab.lost("foe")) == (mine, theirs)


def test_a_shield_guardian_shares_and_wards_off_its_masters_wounds():
    lab = Lab("shield-guardian", others={"pal": (DUMMY | {"ac": 16}, (10, 9))})
    lab.play("it use bind-the-amulet pal", "gm damage pal 9 fire")
    assert (lab.lost("pal"), lab.lost("it")) == (4, 5)
    lab.play("it end", "foe use sword pal", "answer protection")
    assert (lab.lost("pal"), "protected" in lab.badges("pal")) == (4, True)
    lab.play("gm place pal 22,9", "gm damage pal 9 fire")
    assert lab.lost("pal") == 13


def test_a_sphinx_of_wonder_lifts_a_failing_save():
    hexer = DUMMY | {"actions": [{"name": "Hex", "range": 90, "steps": [
        {"do": "save", "ability": "wis", "dc": 3, "on_fail": [{"do": "damage", "dice": "5"}]}
    ]}]}  # fmt: skip
    for x, lost in ((3, 0), (2, 5)):
        lab = Lab("sphinx-of-wonder", hexer, first="foe", others={"pal": (DUMMY, (x, 8))})
        lab.play("foe use hex pal", *["answer burst-of-ingenuity"] * (not lost))
        assert lab.lost("pal") == lost


def test_a_mummy_lord_whirls_away_and_blinds():
    lab = Lab("mummy-lord", first="foe", others={"far": (DUMMY, (9, 2))})  # AC 17
    lab.play("foe use sword it", "answer whirlwind-of-sand", "it use teleport 9,3", d20=[8])
    assert (lab.lost("it"), lab.badges("far"), lab.badges("foe")) == (0, {"blinded"}, set())


@pytest.mark.parametrize(("monster", "lost"), [("black-pudding", 2), ("gray-ooze", 0)])
def test_an_ooze_eats_a_weapon_in_five_blows(monster, lost):
    mace = weapon("Mace", "1", "bludgeoning", reach=5)
    lab = Lab(monster, DUMMY | {"actions": [mace], "gear": ["mace"]}, first="foe")
    for worn in range(5):
        lab.play("foe use mace it", "gm set foe action 1")
        assert lab.last("attack").total == 20 - worn
    lab.play("foe use mace it")
    assert (lab.lost("it"), lab.lost("foe")) == (5, 5 * lost)


def test_an_ooze_eats_armor_down_to_nothing():
    foe = DUMMY | {"ac": 14, "abilities": {"dex": 14}, "gear": ["studded-leather-armor"]}
    lab = Lab("gray-ooze", foe)
    for ac in (14, 13, 12, 12):
        lab.play("it use pseudopod foe", "gm set it action 1", d20=[19])
        assert lab.last("attack").number == ac


def test_a_rust_monster_rusts_only_metal():
    Lab("rust-monster", DUMMY | {"gear": ["leather-armor"]}).refuses("it use antennae foe", "metal")
    lab = Lab("rust-monster", DUMMY | {"ac": 16, "gear": ["chain-mail", "sword"]})
    lab.play("it use antennae foe", "answer armor", "it use bite foe")
    assert (lab.save.number, lab.last("attack").number) == (11, 15)
    lab.play("it end", "foe use sword it", "answer reflexive-antennae", "answer sword")
    assert "corroded-sword" in lab.badges("foe")
    lab = Lab("rust-monster", STOUT | {"gear": ["sword"]})
    lab.play("it use antennae foe")
    assert lab.badges("foe") == set()


def test_a_shadow_saps_strength_to_death():
    lab = Lab("shadow", DUMMY | {"abilities": {"str": 5}})
    lab.play("it use draining-swipe foe", "gm set it action 1", d4=[4])
    assert lab["foe"].state == "up"
    lab.play("it use draining-swipe foe", d4=[1])
    assert lab["foe"].state == "dead"


def test_a_wraith_raises_the_newly_slain():
    others = {"near": (DUMMY, (11, 9)), "far": (DUMMY, (12, 9))}
    lab = Lab("wraith", others=others)
    lab.play("gm damage far 5000")
    lab.refuses("it use create-specter")
    lab.play("gm damage near 5000", "it use create-specter", "gm set it action 1")
    assert (lab["specter-1"].side, lab["specter-1"].at) == ("monsters", (11, 9))
    lab.refuses("it use create-specter")


def test_a_wisp_feeds_on_the_dying():
    lab = Lab("will-o-wisp", HERO, others={"far": (DUMMY, (20, 8))})
    lab.refuses("it use consume-life foe", "0 HP")
    lab.play("gm damage foe 40", "gm damage it 10 force", "it use consume-life foe")
    assert (lab["foe"].state, lab.lost("it"), lab.save.number) == ("dead", 4, 10)


@pytest.mark.parametrize(
    ("monster", "action", "lost", "drained"),
    [("specter", "life-drain", 4, 4), ("wight", "life-drain", 4, 4), ("clay-golem", "slam", 9, 2)],
)
def test_a_drain_lowers_the_maximum(monster, action, lost, drained):
    lab = Lab(monster)
    lab.play(f"it use {action} foe")
    assert lab.lost("foe") == lost
    lab.play("gm heal foe 99")
    assert lab.lost("foe") == drained


def test_a_vampire_heals_by_what_it_drains():
    lab = Lab("vampire")
    lab.play(
        "gm damage it 20 force", "it use grave-strike foe", "it use bite foe", "gm heal foe 99"
    )
    assert (lab.lost("it"), lab.lost("foe")) == (14, 6)


def test_a_succubus_kisses_only_those_it_has_charmed():
    succubus = Lab("succubus")["it"].stats.model_dump(mode="json", exclude_defaults=True)
    charm = {
        "name": "Wink",
        "cost": "free",
        "range": 5,
        "steps": [{"do": "apply", "condition": "charmed"}],
    }
    for foe, lost in ((DUMMY, 6), (STOUT, 3)):
        lab = Lab(succubus | {"id": "it", "actions": [*succubus["actions"], charm]}, foe)
        lab.refuses("it use draining-kiss foe", "Charmed")
        lab.play("it use wink foe", "it use draining-kiss foe", "gm heal foe 99")
        assert (lab.lost("foe"), lab.save.number) == (lost, 15)
