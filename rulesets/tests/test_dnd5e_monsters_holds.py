"""Monsters that hold, swallow and cling."""

import pytest
from dnd5e_lab import DUMMY, STOUT, Lab, weapon
from dnd5e_scenes import caster

from fracas import events


def offer_id(lab, who, start):
    return next(offer.id for offer in lab.table.offers(who) if offer.id.startswith(start))


@pytest.mark.parametrize(
    ("dice", "kind", "free"),
    [
        ("4", "slashing", False),
        ("5", "slashing", True),
        ("3", "fire", True),
        ("9", "poison", False),
    ],
)
def test_a_web_holds_until_it_is_destroyed(dice, kind, free):
    lab = Lab("giant-spider", DUMMY | {"actions": [weapon("Knife", dice, kind, reach=5)]}, 5)
    lab.play("it use web foe", "it end")
    lab.reload()
    lab.play(f"foe use {offer_id(lab, 'foe', 'attack-the-web')}")
    assert ("restrained" not in lab.badges("foe")) == free
    assert (not lab.table.fight.state.zones) == free


def test_a_friend_cuts_a_ropers_tentacle():
    lab = Lab("roper", gap=9, others={"ada": (DUMMY, (19, 8))})
    lab.play("it use tentacle foe", "it end", "foe end")
    assert lab.badges("foe") == {"grappled", "poisoned"}
    lab.play(f"ada use {offer_id(lab, 'ada', 'attack-the-tentacle')}", "answer sword")
    assert (lab.badges("foe"), lab.last("attack").number, lab.lost("it")) == (set(), 20, 0)


@pytest.mark.parametrize(
    ("monster", "hold", "x"), [("roper", "tentacle", 11), ("ettercap", "web-strand", 10)]
)
def test_reel(monster, hold, x):
    lab = Lab(monster, gap=8 if monster == "roper" else 6)
    lab.play(f"it use {hold} foe", f"it use reel {'foe' * (monster != 'roper')}")
    assert lab["foe"].at[0] == x


def test_an_erinyes_has_one_rope():
    lab = Lab("erinyes", gap=5, others={"ada": (DUMMY, (14, 12))})
    lab.play("it use entangling-rope foe", "gm set it action 1", "it use entangling-rope ada")
    assert ("restrained" in lab.badges("foe"), "restrained" in lab.badges("ada")) == (False, True)
    lab.play("it use release-the-rope ada")
    assert lab.badges("ada") == set()


def test_a_web_walker_is_not_webbed():
    lab = Lab("giant-spider", "ettercap")
    lab.play("it use web foe")
    assert lab.badges("foe") == set()


def test_ice_does_not_slow_a_white_dragon():
    ice = {"do": "zone", "difficult": True, "look": "frost"}
    sleet = DUMMY | {
        "actions": [
            {"name": "Sleet", "range": 90, "area": {"shape": "sphere", "size": 40}, "steps": [ice]}
        ]
    }
    for monster, allowed in (("white-dragon-wyrmling", True), ("red-dragon-wyrmling", False)):
        lab = Lab(monster, sleet, 12, first="foe")
        lab.play("foe use sleet 9,8", "foe end")
        (lab.play if allowed else lab.refuses)("it move 5,8 mode=walk")


def test_a_stirge_rides_along_and_drinks_until_pulled_off():
    lab = Lab("stirge")
    lab.play("it use proboscis foe", "it end", "foe use disengage", "foe move 15,8", "foe end")
    assert (lab.lost("foe"), lab["it"].at[0] >= 14) == (5 + 4, True)
    lab.refuses("it use proboscis foe", "attached")
    lab.play("it end", "foe use pull-off-the-stirge", "foe end")
    assert lab.lost("foe") == 9


def test_a_cloaker_blinds_its_victim_and_shares_its_wounds():
    lab = Lab("cloaker", others={"ada": (DUMMY, (10, 9))})
    lab.play("it use attach foe", "gm damage it 11 fire", "gm set it action 1")
    assert (lab.lost("it"), lab.lost("foe"), "blinded" in lab.badges("foe")) == (5, 9 + 5, True)
    lab.refuses("it use attach ada", "attached")
    lab.play("it use detach")
    assert lab.badges("foe") == set()


@pytest.mark.parametrize(
    ("size", "prone", "blind"),
    [("medium", True, True), ("medium", False, False), ("large", True, False)],
)
def test_a_darkmantle_covers_a_head_only_with_advantage(size, prone, blind):
    lab = Lab("darkmantle", DUMMY | {"size": size})
    lab.play(*["gm add foe prone"] * prone, "it use crush foe")
    assert (lab.last("attack").total, lab.lost("foe")) == (15, 5)
    assert ({"blinded", "suffocating"} <= lab.badges("foe")) == blind
    assert lab.edges("it", "crush", "foe")["Crush"] == 1
    lab.refuses("it move 5,8", "Speed is 0")


def test_a_darkmantles_darkness_blinds_darkvision():
    lab = Lab("darkmantle", DUMMY | {"senses": {"darkvision": 60}}, 6)
    lab.play("it use darkness-aura")
    assert lab.edges("foe", "bow", "it") == {"Unseen target": -1}


def test_a_rug_smothers_and_its_victim_suffocates():
    lab = Lab("animated-rug-of-smothering")
    lab.play("it use smother foe option=batter", "gm set it action 1")
    assert (lab.last("attack").total, lab.lost("foe"), lab.badges("foe")) == (15, 7, set())
    lab.play("it use smother foe option=wrap", "it end", "foe end")
    assert lab.lost("foe") == 14
    assert lab.badges("foe") == {"grappled", "blinded", "restrained", "suffocating", "exhaustion"}
    lab.refuses("it use smother foe", "grappling")
    lab.play("it use let-go")
    assert lab.badges("foe") == set()


@pytest.mark.parametrize(
    ("monster", "hold", "acid", "threshold", "dc"),
    [
        ("behir", "constrict", 12, 30, 14), ("purple-worm", "bite", 10, 30, 21),
        ("remorhaz", "bite", 12, 30, 15), ("tarrasque", "bite", 32, 60, 20),
        ("kraken", "tentacle", 14, 50, 25),
    ],
)  # fmt: skip
def test_swallowing_digests_until_enough_damage_is_done_inside(monster, hold, acid, threshold, dc):
    blows = [
        weapon(n, str(threshold - less), "force", reach=5) for n, less in (("Stab", 1), ("Hack", 0))
    ]
    lab = Lab(monster, DUMMY | {"actions": blows})
    lab.play(
        f"it use {hold} foe",
        "it use swallow foe",
        *["gm set it legendary-resistance 0"] * (threshold > 30),
    )
    lab.until("foe")
    lab.play("foe use stab it", d20=[19, 19])
    lab.until("it")
    assert acid in [each.amount for each in lab.events(events.Damaged) if each.target == "foe"][-3:]
    assert "swallowed" in lab.badges("foe")
    lab.until("foe")
    lab.play("foe use hack it", "foe end", d20=[19, 19, 1])
    assert (lab.save.number, lab.badges("foe")) == (dc, {"prone"})


def test_a_giant_frog_spits_its_meal_out_a_turn_later():
    lab = Lab("giant-frog", DUMMY | {"size": "small"})
    lab.play("it use bite foe", "gm set it action 1", "it use swallow foe", "it end", "foe end")
    lab.refuses("it use bite foe", "inside")
    lab.play("it end")
    assert (lab.lost("foe"), lab.badges("foe")) == (4 + 4, {"prone"})


def test_a_giant_toad_digests_as_its_turn_ends():
    lab = Lab("giant-toad")
    lab.play("it use bite foe", "gm set it action 1", "it use swallow foe", "it end")
    assert (lab.lost("foe"), lab.badges("foe")) == (8 + 6, {"swallowed", "blinded", "restrained"})


@pytest.mark.parametrize(
    ("foe", "lost", "inside"),
    [(DUMMY, 6, True), (STOUT, 3, False), (DUMMY | {"size": "huge"}, 0, False)],
)
def test_a_gelatinous_cube_engulfs_whoever_it_slides_over(foe, lost, inside):
    lab = Lab("gelatinous-cube", foe)
    lab.play("it use engulf")
    if not lost:
        lab.refuses("it move 11,8")
        return
    lab.play("it move 11,8")
    assert (lab.lost("foe"), lab.save.number, "engulfed" in lab.badges("foe")) == (lost, 12, inside)


def test_a_friend_is_burnt_pulling_someone_out_of_a_cube():
    lab = Lab("gelatinous-cube", others={"ada": (DUMMY, (13, 8))})
    lab.play("it use engulf", "it move 11,8")
    lab.until("ada")
    lab.play(f"ada use {offer_id(lab, 'ada', 'pull-out')} it", d20=[12])
    assert (lab.badges("foe"), lab.lost("ada")) == (set(), 6)


def test_a_water_elemental_holds_two_or_one_that_is_large():
    others = {"ada": (DUMMY, (10, 9)), "bo": (DUMMY, (11, 8))}
    lab = Lab(
        "water-elemental",
        DUMMY | {"traits": [{"name": "Amphibious", "note": "Gills"}]},
        others=others,
    )
    lab.play("it move 10,8", "it use whelm")
    held = [lab.badges(each) - {"grappled"} for each in ("foe", "ada", "bo")]
    assert held == [{"restrained"}, {"restrained", "suffocating"}, set()]


def test_a_kraken_flings_one_foe_at_another():
    lab = Lab("kraken", others={"ada": (STOUT, (21, 8)), "far": (DUMMY, (22, 12))})
    lab.play("it use tentacle foe", "it use fling foe")
    assert lab.question == ("it", ["ada", "foe"])
    lab.play("answer ada")
    assert (lab.lost("foe"), lab.lost("ada"), lab.save.number) == (18 + 8, 4, 25)
    assert (lab.badges("foe"), lab["foe"].at[0]) == ({"prone"}, 20)


def test_a_roc_drops_its_prey_from_the_air():
    lab = Lab("roc")
    lab.play("it use talons foe", "it use swoop", "it use rise feet=60")
    assert (lab.lost("foe"), lab.badges("foe")) == (17 + 6 * 2, {"prone"})


def test_the_app_never_throws_its_last_weapon():
    lab = Lab("kobold-warrior", gap=12, it={"pools": {"dagger": 1}})
    while lab.acting == ["it"]:
        lab.play("auto")
    assert lab["it"].pools["dagger"] == 1


def test_a_unicorn_blesses_only_another():
    lab = Lab("unicorn", others={"pal": (DUMMY, (10, 9))})
    lab.refuses("it use unicorns-blessing it", "itself")
    lab.play("it use unicorns-blessing pal")
    assert lab["it"].pools["unicorns-blessing"] == 2


def test_one_check_frees_a_darkmantles_victim():
    lab = Lab("darkmantle")
    lab.play("it use crush foe", "gm set it action 1", "it use crush foe", "it end")
    lab.play("foe use escape", d20=[13])
    assert lab.badges("foe") == set()


def test_the_app_reels_in_what_a_roper_has_caught():
    lab = Lab("roper", gap=10)
    while lab.acting == ["it"]:
        lab.play("auto")
    assert lab["foe"].at[0] - lab["it"].at[0] <= 5


def test_an_erinyes_rope_keeps_its_damage_and_is_lost_when_cut():
    axe = weapon("Axe", "45", "slashing", reach=5)
    lab = Lab("erinyes", DUMMY | {"actions": [axe]}, 5)
    for _ in range(2):
        lab.play("it use entangling-rope foe", "it end")
        lab.play(f"foe use {offer_id(lab, 'foe', 'attack-the-rope')}", "foe end")
    assert lab.badges("foe") == set()
    lab.refuses("it use entangling-rope foe", "rope")


def test_a_mouthers_ground_slows_all_but_itself():
    lab = Lab("gibbering-mouther", STOUT, 3)
    lab.play("it move 5,8", "gm place it 9,8", "it end")
    lab.refuses("foe move 8,8", "too far")
    lab.play("foe move 10,8")


def test_a_siege_monster_deals_double_damage_to_an_object():
    lab = Lab("erinyes", "earth-elemental")
    lab.play("it use entangling-rope foe", d20=[1])
    lab.until("foe")

    lab.play(f"foe use {offer_id(lab, 'foe', 'attack-the')}", "answer slam", d20=[15, 2])

    assert "The Rope has 72 HP left" in lab.notes  # 90, less twice 2 + 2 + 5


def test_climbing_out_of_a_corpse_takes_movement():
    lab = Lab("purple-worm", DUMMY | {"speed": 60}, others={"pal": ("rat", (0, 0))})
    lab.play("it use bite foe", "it use swallow foe", "gm damage it 999")

    assert (lab.offer("foe", "move").cost, lab.badges("foe")) == ("40 ft", {"prone"})


def test_a_vampire_familiar_has_ten_daggers_to_throw():
    lab = Lab("vampire-familiar", gap=3)

    lab.play("it use umbral-dagger foe")

    assert lab["it"].pools["umbral-dagger"] == 9


@pytest.mark.parametrize(
    ("monster", "action"),
    [("mummy", "rotting-fist"), ("lamia", "corrupting-touch"), ("rakshasa", "cursed-touch")],
)
def test_remove_curse_lifts_a_monsters_curse(monster, action):
    lab = Lab(monster, others={"ada": (caster("remove-curse"), (11, 8))})
    lab.play(f"it use {action} foe")
    assert lab.badges("foe")
    lab.until("ada")

    lab.play("ada use remove-curse foe")

    assert not lab.badges("foe")
