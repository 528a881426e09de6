"""How the app plays DC20, leaving a fight, and what the screens are told."""

import pytest
from dc20_scenes import BETA, BOW, OGRE, SWORD, beta, caster, ends, refused, scene

from fracas.geometry.grid import distance
from fracas.spectators import spectacle
from fracas_dc20 import DC20

both = pytest.mark.parametrize("made", [scene, beta])
ARCHER = {"weapons": [BOW | {"range": 10, "long_range": 20}]}


def foe(table):
    return table.table.fight.creatures[1]


def app_turn(table, *lines):
    """What Mira does with her turn, with every roll a 2."""
    table.play("dice d20 always 2", *lines)
    taken = []
    while table.acting == ["mira"] and not table.table.outcome:
        taken = table["mira"].taken[:]
        table.play("auto")
        while table.question:
            table.play("auto")
    return taken


def test_temperament_follows_from_the_stat_block():
    heroes = {"brute": {"weapons": [SWORD]}, "skirmisher": ARCHER, "caster": caster("fire-bolt")}
    for expected, hero in heroes.items():
        assert scene(hero)["mira"].stats.temperament == expected


@both
@pytest.mark.parametrize("hero", [ARCHER, caster("fire-bolt", weapons=[])])
def test_a_skirmisher_or_a_caster_backs_off_and_still_attacks(made, hero):
    table = made(hero, None, None, (5, 2))
    table.play("gm place mira 7,2")
    assert {"bow", "fire-bolt"} & set(app_turn(table))
    assert distance(table["mira"], foe(table)) > 3


def test_a_brute_closes_in_where_a_skirmisher_would_shoot():
    gaps = {}
    for temperament in ("brute", "skirmisher"):
        table = scene({"weapons": [SWORD | {"damage": "d6"}, BOW]}, brute_at=(6, 2))
        app_turn(table, f"gm temperament mira {temperament}")
        gaps[temperament] = distance(table["mira"], foe(table))
    assert gaps["brute"] == 1 and gaps["skirmisher"] >= 4


@both
@pytest.mark.parametrize(("hp", "state"), [(4, "fled"), (9, "up")])
def test_a_coward_flees_once_it_has_lost_half_its_hp(made, hp, state):
    table = made(None, None, {"hp": hp})
    app_turn(table, "gm temperament mira coward")
    assert table["mira"].state == state


def test_fleeing_needs_the_edge_and_provokes():
    table = scene()
    table.play("gm temperament mira coward")
    refused(table, "mira use flee", "not at the map’s edge")
    table.play("gm place mira 0,2", "gm place brute 1,2", "mira use flee")
    assert table.question == ("brute", ["opportunity-attack", "no"])
    table.play("answer no")
    assert table["mira"].state == "fled"


def test_a_healer_walks_into_range_of_a_friend_on_deaths_door():
    table = scene(caster("heal", "fire-bolt", weapons=[]), brute_at=(9, 2))
    app_turn(table, "gm set finn hp 0")
    assert table["finn"].pools["hp"] > 0


def test_the_worth_of_healing_counts_what_doomed_takes_off():
    table = beta({"items": ["healing-potion"]}, pools={"hp": 4})
    table.play()
    assert table.preview("mira", "healing-potion", "mira").worth == 2
    table.play("gm add mira doomed")
    assert table.preview("mira", "healing-potion", "mira").worth == 1


def test_a_fireball_goes_where_it_catches_two_enemies_and_no_friend():
    table = beta(caster("fireball", weapons=[]), ogre_at=(6, 2))
    table.add("imp", OGRE, "foes", (6, 3), initiative=1)
    table.play("gm place finn 7,2", "dice d20 always 15", "auto")
    table.play("answer ogre")  # who takes the bonus damage
    hurt = [
        each for each in ("ogre", "imp", "finn") if table[each].pools["hp"] < table[each].full_hp
    ]
    assert hurt == ["ogre", "imp"]


@both
def test_the_app_does_not_attack_one_who_is_hidden(made):
    table = made()
    app_turn(table, f"gm add {foe(table).id} hidden")
    assert table.table.fight.attacks == 0 and not [r for r in table.rolls if r.purpose == "Attack"]


def test_one_immune_to_fire_leaves_its_flames_alone():
    immune = {"resistances": [{"damage_type": "fire", "then": "immune"}]}
    assert "douse" in app_turn(beta(), "gm add mira burning")
    assert "douse" not in app_turn(beta(immune), "gm add mira burning")


@both
@pytest.mark.parametrize(
    ("kind", "at", "shown"),
    [("hidden", (3, 2), False), ("invisible", (3, 2), True), ("invisible", (5, 2), False)],
)
def test_the_players_are_not_shown_an_unseen_foe(made, kind, at, shown):
    table = made(None, None, None, at)
    table.play()
    assert foe(table).id in spectacle(table.table).view.tokens
    table.play(f"gm add {foe(table).id} {kind}")
    assert (foe(table).id in spectacle(table.table).view.tokens) == shown


@both
def test_low_cover_takes_2_from_an_attack(made):
    rows = ["....c" + "." * 15 if y == 2 else "." * 20 for y in range(20)]
    table = made(ARCHER, None, None, (5, 2), map={"rows": rows})
    table.play()
    modifiers = table.preview("mira", "bow", foe(table).id).modifiers
    assert [each.value for each in modifiers if each.label == "Half cover"] == [-2]


def test_a_dismissed_creature_lets_go_of_its_grapple_and_its_spell():
    table = beta(caster("bless"))
    table.add("imp", OGRE, "foes", (9, 9), initiative=1)
    table.play("gm place finn 2,3", "dice d20 always 15", "mira use bless finn", *ends("mira"))
    table.play("gm add finn grappled")
    assert {"blessed", "grappled"} <= set(table["finn"].conditions)
    table.play("gm dismiss ogre", "gm dismiss mira")
    assert not {"blessed", "grappled"} & set(table["finn"].conditions)


@pytest.mark.parametrize(
    ("profile", "cost", "damage"),
    [("elorea", "2 AP", "1d6 damage"), (BETA, "1 AP", "1 fire damage")],
)
def test_a_card_has_the_profiles_own_cost_and_damage(profile, cost, damage):
    rules = DC20(profile)
    cards = {
        entry.id: rules.card(entry)
        for kind in rules.kinds
        if kind != "creatures"
        for entry in rules.library().all(kind)
    }
    assert all(cards.values())
    assert cards["fire-bolt"].facts == (("Cost", cost),)
    assert damage in cards["fire-bolt"].sections[0].items[0][1]
    assert "the weapon’s damage" in cards["heroic-bash"].sections[0].items[0][1]


@pytest.mark.parametrize(("at", "drunk"), [((3, 2), False), ((19, 2), True)])
def test_no_potion_is_drunk_that_would_cost_more_than_it_heals(at, drunk):
    heavy = {"weapons": [SWORD | {"damage": 8}]}
    table = beta({"items": ["healing-potion"], "weapons": []}, heavy, {"hp": 0}, at)
    app_turn(table)
    assert table["mira"].pools["healing-potion"] == (not drunk)
